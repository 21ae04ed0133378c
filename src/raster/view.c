#include "raster/view.h"

#include "plumbline/lanes.h"

#include <math.h>

// Godot's default. fmodf is exact.
#define TIME_ROLLOVER_SECONDS 3600.0f

// Reversed depth and negated y, as Godot hands it to a shader.
static plumb_mat4 projection_of(const plumb_camera *camera, float aspect)
{
    const float span = camera->far - camera->near;
    if (camera->ortho_size > 0) {
        const float scale = 2 / camera->ortho_size;
        return (plumb_mat4){{{scale / aspect, 0, 0, 0},
                             {0, -scale, 0, 0},
                             {0, 0, 1 / span, 0},
                             {0, 0, camera->far / span, 1}}};
    }
    const float half_angle = plumb_radians(camera->fov_degrees / 2);
    const float scale = plumb_cos(half_angle) / plumb_sin(half_angle);
    return (plumb_mat4){{{scale / aspect, 0, 0, 0},
                         {0, -scale, 0, 0},
                         {0, 0, camera->near / span, -1},
                         {0, 0, camera->near * (camera->far / span), 0}}};
}

plumb_view plumb_view_of_frame(const plumb_frame *frame)
{
    const plumb_vec2 size = {(float)frame->width, (float)frame->height};
    const plumb_mat4 projection = projection_of(&frame->camera, size.x / size.y);
    return (plumb_view){
        .view_matrix = plumb_mat4_inverse(&frame->camera.transform),
        .inv_view_matrix = frame->camera.transform,
        .main_cam_inv_view_matrix = frame->camera.transform,
        .projection_matrix = projection,
        .inv_projection_matrix = plumb_mat4_inverse(&projection),
        .orthographic = frame->camera.ortho_size > 0,
        .viewport_size = size,
        .samples = frame->samples,
        .time = fmodf(frame->time, TIME_ROLLOVER_SECONDS),
        .environment = frame->environment,
        .latitude = frame->latitude,
    };
}

static void set_model(const plumb_view *view, plumb_mat4 model, plumb_placement *out)
{
    out->model_matrix = model;
    out->modelview_matrix = plumb_mat4_mul(&view->view_matrix, &model);
}

static void set_normal(const plumb_view *view, plumb_mat3 normal, plumb_placement *out)
{
    const plumb_mat3 view_basis = plumb_mat4_basis(&view->view_matrix);
    out->model_normal_matrix = normal;
    out->modelview_normal_matrix = plumb_mat3_mul(&view_basis, &normal);
}

// Godot pays for an inverse transpose only when the least scale is below 0.9 of the greatest.
static bool is_stretched(const plumb_mat3 *basis)
{
    float least = INFINITY;
    float greatest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float scale = plumb_vec3_length(basis->columns[axis]);
        least = scale < least ? scale : least;
        greatest = scale > greatest ? scale : greatest;
    }
    return least / greatest < 0.9f;
}

plumb_placement plumb_placement_of_node(const plumb_view *view, const plumb_mat4 *transform)
{
    const plumb_mat3 basis = plumb_mat4_basis(transform);
    plumb_placement placement;
    set_model(view, *transform, &placement);
    set_normal(view, is_stretched(&basis) ? plumb_mat3_inverse_transpose(&basis) : basis,
               &placement);
    placement.instance_custom = (plumb_vec4){0};
    placement.instance_id = 0;
    return placement;
}

void plumb_place_instance(const plumb_view *view, const plumb_placement *node,
                          const plumb_instance *instance, uint32_t index, plumb_placement *out)
{
    set_model(view, plumb_mat4_mul(&node->model_matrix, &instance->transform), out);
    out->instance_custom = instance->custom;
    out->instance_id = (int32_t)index;
}

void plumb_place_instance_normals(const plumb_view *view, const plumb_placement *node,
                                  const plumb_instance *instance, plumb_placement *out)
{
    const plumb_mat3 basis = plumb_mat4_basis(&instance->transform);
    set_normal(view, plumb_mat3_mul(&node->model_normal_matrix, &basis), out);
}

// The most that one axis of a box adds to its distances inside four planes. The margin dwarfs the
// rounding of the vertex stage.
PLUMB_INLINE floatw reach_of(floatw steps, float low, float high)
{
    const floatw reach = steps * selectw(steps > 0.0f, high, low);
    return reach + absw(reach) * 1e-3f;
}

bool plumb_box_may_show(const plumb_mat4 *to_clip, bool pancaked, plumb_vec3 least, plumb_vec3 most)
{
    _Static_assert(PLUMB_LANES == 4, "a lane for each plane");
    const float low[4] = {least.x, least.y, least.z, 1};
    const float high[4] = {most.x, most.y, most.z, 1};
    floatw inside_sides = {0};
    floatw inside_ends = {0}; // the near plane, then the far one
    PLUMB_UNROLL
    for (int axis = 0; axis < 4; axis++) {
        const floatw column = loadw(&to_clip->columns[axis]);
        const floatw w = shuffle_quadsw(column, column, 3, 3, 3, 3);
        const floatw added = w + column;
        const floatw taken = w - column;
        const floatw sides = shuffle_quadsw(added, taken, 0, 1, 4, 5);
        const floatw ends = shuffle_quadsw(taken, column, 2, 2, 6, 6);
        inside_sides += reach_of(sides, low[axis], high[axis]);
        inside_ends += reach_of(ends, low[axis], high[axis]);
    }
    const maskw ends_that_count = {-!pancaked, 0, -1, 0};
    return !anyw((inside_sides < 0.0f) | ((inside_ends < 0.0f) & ends_that_count));
}

bool plumb_view_may_show(const plumb_view *view, const plumb_mat4 *modelview,
                         const plumb_mesh *mesh)
{
    const plumb_mat4 to_clip = plumb_mat4_mul(&view->projection_matrix, modelview);
    return plumb_box_may_show(&to_clip, view->pancaked, mesh->low, mesh->high);
}
