// The maps of omni and spot lights. Each light gets a square of the atlas by how large it looks.
#include "raster/shadow_layout.h"
#include "raster/view.h"

#include <math.h>

enum {
    QUADRANTS = 4,
    QUADRANT_SIZE = PLUMB_ATLAS_SIZE / 2,
};

// In the order in which they are tried.
static const struct {
    int x, y, slots_across;
} quadrants[QUADRANTS] = {
    {QUADRANT_SIZE, 0, 2}, {0, 0, 2}, {0, QUADRANT_SIZE, 4}, {QUADRANT_SIZE, QUADRANT_SIZE, 8}};

// Whether the light's bounds, as a box along the world's axes, meet the view.
static bool is_in_view(const plumb_view *view, const plumb_light *light)
{
    const plumb_shadow_settings *settings = light->shadow_settings;
    const bool spot = light->type == PLUMB_LIGHT_SPOT;
    const float side = spot ? plumb_sin(plumb_radians(settings->angle_degrees)) : 1;
    const float extent[3] = {side, side, spot ? 0.5f : 1};
    plumb_vec3 reach = {0};
    for (int axis = 0; axis < 3; axis++) {
        const plumb_vec4 along = settings->transform.columns[axis];
        const plumb_vec3 size = {fabsf(along.x), fabsf(along.y), fabsf(along.z)};
        reach = plumb_vec3_add(reach, plumb_vec3_scale(size, extent[axis] * light->range));
    }
    const plumb_vec3 center =
        plumb_mat4_point(&settings->transform, (plumb_vec3){0, 0, (extent[2] - 1) * light->range});
    const plumb_mat4 to_clip = plumb_mat4_mul(&view->projection_matrix, &view->view_matrix);
    return plumb_box_may_show(&to_clip, false, plumb_vec3_sub(center, reach),
                              plumb_vec3_add(center, reach));
}

// Godot replaces the world's z of a point that is short of the near plane, and leaves it there if
// it is still short.
static plumb_vec3 on_near_plane(const plumb_view *view, float near, plumb_vec3 point)
{
    if (-plumb_mat4_point(&view->view_matrix, point).z < near) {
        point.z = -near;
    }
    const plumb_vec3 seen = plumb_mat4_point(&view->view_matrix, point);
    return -seen.z < near ? seen : plumb_vec3_scale(seen, near / -seen.z);
}

// The width of the light's sphere, or of its cone's base, as a share of the view.
static float coverage_of(const plumb_view *view, float near, const plumb_light *light)
{
    const bool spot = light->type == PLUMB_LIGHT_SPOT;
    const float angle = plumb_radians(light->shadow_settings->angle_degrees);
    const float radius = spot ? light->range * plumb_sin(angle) : light->range;
    const plumb_vec4 *columns = view->projection_matrix.columns;
    const float view_size = 1 / columns[0].x - 1 / columns[1].y;
    if (view->orthographic) {
        return 2 * radius / view_size;
    }
    const plumb_vec3 center = plumb_vec3_add(
        light->position,
        plumb_vec3_scale(light->direction, spot ? light->range * light->cos_angle : 0));
    const plumb_vec3 right = plumb_vec4_xyz(view->inv_view_matrix.columns[0]);
    const plumb_vec3 rim = plumb_vec3_add(center, plumb_vec3_scale(right, radius));
    const plumb_vec3 across =
        plumb_vec3_sub(on_near_plane(view, near, center), on_near_plane(view, near, rim));
    return 2 * plumb_vec3_length(across) / (near * view_size);
}

// Takes `count` adjacent slots of the smallest size that is large enough, or else of a smaller one.
static bool take_slots(int taken[QUADRANTS], float coverage, int count, plumb_region *out)
{
    const float wanted = floorf(coverage * QUADRANT_SIZE);
    for (int q = 0; q < QUADRANTS; q++) {
        const int across = quadrants[q].slots_across;
        const int size = QUADRANT_SIZE / across;
        const bool too_large = q + 1 < QUADRANTS && wanted <= (float)size / 2;
        if (too_large || taken[q] + count > across * across) {
            continue;
        }
        for (int i = 0; i < count; i++, taken[q]++) {
            out[i] = (plumb_region){quadrants[q].x + taken[q] % across * size,
                                    quadrants[q].y + taken[q] / across * size, size, size};
        }
        return true;
    }
    return false;
}

static plumb_camera camera_of(const plumb_light *light, const plumb_mat4 *transform, float fov)
{
    return (plumb_camera){
        .transform = *transform, .fov_degrees = fov, .near = PLUMB_LAMP_NEAR, .far = light->range};
}

static bool add_spot(plumb_shadow_layout *layout, const plumb_light *light, plumb_shadow *shadow,
                     plumb_region place)
{
    const plumb_shadow_settings *settings = light->shadow_settings;
    const plumb_camera camera = camera_of(light, &settings->transform, 2 * settings->angle_degrees);
    plumb_shadow_split *split = &shadow->splits[0];
    split->bias = settings->bias / 100 * split->radius;
    return plumb_shadow_layout_add_map(layout, PLUMB_ATLAS_LAMPS, place, &camera, 1,
                                       &split->matrix);
}

static bool add_face(plumb_shadow_layout *layout, const plumb_light *light, int face,
                     plumb_region slot)
{
    // Each camera's right, up and back.
    static const plumb_mat4 turns[6] = {
        {{{0, 0, -1, 0}, {0, -1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 0, 1}}},
        {{{0, 0, 1, 0}, {0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}}},
        {{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}},
        {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}},
        {{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, 1}}},
        {{{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}},
    };
    const plumb_mat4 transform = plumb_mat4_mul(&light->shadow_settings->transform, &turns[face]);
    const plumb_camera camera = camera_of(light, &transform, 90);
    const int size = slot.width / 2;
    const plumb_region place = {slot.x + PLUMB_FACE_ACROSS(face % 3) * size,
                                slot.y + PLUMB_FACE_DOWN(face % 3) * size, size, size};
    return plumb_shadow_layout_add_map(layout, PLUMB_ATLAS_CUBES, place, &camera, 1, NULL);
}

static bool add_omni(plumb_shadow_layout *layout, const plumb_light *light, plumb_shadow *shadow,
                     const plumb_region slots[2])
{
    const plumb_mat4 to_light = plumb_mat4_inverse(&light->shadow_settings->transform);
    shadow->splits[0].matrix = plumb_mat4_mul(&to_light, &layout->view.inv_view_matrix);
    shadow->splits[0].bias = light->shadow_settings->bias;
    shadow->size = (float)slots[0].width;
    for (int face = 0; face < 6; face++) {
        if (!add_face(layout, light, face, slots[face / 3])) {
            return false;
        }
    }
    for (int half = 0; half < 2; half++) {
        plumb_shadow_map *map = PLUMB_APPEND(layout->arena, &layout->maps);
        if (!map) {
            return false;
        }
        shadow->corners[half] = (plumb_vec2){(float)slots[half].x, (float)slots[half].y};
        *map = (plumb_shadow_map){.atlas = PLUMB_ATLAS_LAMPS,
                                  .place = slots[half],
                                  .paraboloid_side = 2 * half - 1,
                                  .light = light};
    }
    return true;
}

static bool add_lamp(plumb_shadow_layout *layout, plumb_light *light, int taken[QUADRANTS])
{
    const bool omni = light->type == PLUMB_LIGHT_OMNI;
    const float coverage = coverage_of(&layout->view, layout->frame->camera.near, light);
    plumb_region slots[2] = {0};
    // As in Godot, a light that finds no room shines without a shadow.
    if (!take_slots(taken, coverage, omni ? 2 : 1, slots) ||
        plumb_shadow_layout_is_left_out(layout, light)) {
        return true;
    }
    plumb_shadow *shadow = plumb_shadow_layout_begin(layout, light);
    if (!shadow) {
        return false;
    }
    const plumb_shadow_settings *settings = light->shadow_settings;
    shadow->splits[0].radius = settings->blur * PLUMB_SHADOW_QUALITY_RADIUS;
    shadow->splits[0].normal_bias = settings->normal_bias * 10 / (float)slots[0].width;
    return omni ? add_omni(layout, light, shadow, slots)
                : add_spot(layout, light, shadow, slots[0]);
}

bool plumb_shadow_layout_add_lamps(plumb_shadow_layout *layout)
{
    int taken[QUADRANTS] = {0};
    // Godot serves the lights of a newly loaded scene from the last to the first.
    for (size_t i = layout->light_count; i > 0; i--) {
        plumb_light *light = &layout->lights[i - 1];
        if (light->type != PLUMB_LIGHT_DIRECTIONAL && light->shadow_settings &&
            light->range > PLUMB_LAMP_NEAR && is_in_view(&layout->view, light) &&
            !add_lamp(layout, light, taken)) {
            return false;
        }
    }
    return true;
}
