#include "raster/view.h"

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

static plumb_placement placement_of(const plumb_view *view, plumb_mat4 model, plumb_mat3 normal)
{
    const plumb_mat3 view_basis = plumb_mat4_basis(&view->view_matrix);
    return (plumb_placement){
        .model_matrix = model,
        .modelview_matrix = plumb_mat4_mul(&view->view_matrix, &model),
        .model_normal_matrix = normal,
        .modelview_normal_matrix = plumb_mat3_mul(&view_basis, &normal),
    };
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
    return placement_of(view, *transform,
                        is_stretched(&basis) ? plumb_mat3_inverse_transpose(&basis) : basis);
}

plumb_placement plumb_placement_of_instance(const plumb_view *view, const plumb_placement *node,
                                            const plumb_instance *instance, uint32_t index)
{
    const plumb_mat3 basis = plumb_mat4_basis(&instance->transform);
    plumb_placement placement =
        placement_of(view, plumb_mat4_mul(&node->model_matrix, &instance->transform),
                     plumb_mat3_mul(&node->model_normal_matrix, &basis));
    placement.instance_custom = instance->custom;
    placement.instance_id = (int32_t)index;
    return placement;
}

// The distances of a clip-space point, or the steps of a direction, inside the six planes.
static void plane_distances(plumb_vec4 clip, float out[6])
{
    out[0] = clip.w + clip.x;
    out[1] = clip.w - clip.x;
    out[2] = clip.w + clip.y;
    out[3] = clip.w - clip.y;
    out[4] = clip.w - clip.z;
    out[5] = clip.z;
}

bool plumb_box_may_show(const plumb_mat4 *to_clip, bool pancaked, plumb_vec3 least, plumb_vec3 most)
{
    const float low[4] = {least.x, least.y, least.z, 1};
    const float high[4] = {most.x, most.y, most.z, 1};
    float furthest_inside[6] = {0};
    for (int axis = 0; axis < 4; axis++) {
        float step[6];
        plane_distances(to_clip->columns[axis], step);
        for (int plane = 0; plane < 6; plane++) {
            const float reach = step[plane] * (step[plane] > 0 ? high[axis] : low[axis]);
            // The margin dwarfs the rounding of the vertex stage.
            furthest_inside[plane] += reach + fabsf(reach) * 1e-3f;
        }
    }
    const int near_plane = 4;
    for (int plane = 0; plane < 6; plane++) {
        if (furthest_inside[plane] < 0 && !(plane == near_plane && pancaked)) {
            return false;
        }
    }
    return true;
}

bool plumb_view_may_show(const plumb_view *view, const plumb_mat4 *modelview,
                         const plumb_mesh *mesh)
{
    const plumb_mat4 to_clip = plumb_mat4_mul(&view->projection_matrix, modelview);
    return plumb_box_may_show(&to_clip, view->pancaked, mesh->low, mesh->high);
}
