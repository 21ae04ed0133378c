#include "raster/lights.h"

#include <math.h>
#include <stdlib.h>

static plumb_light in_view_space(plumb_light light, const plumb_mat4 *view_matrix)
{
    plumb_mat4 rotation = *view_matrix;
    rotation.columns[3] = (plumb_vec4){0, 0, 0, 1};
    light.position = plumb_mat4_point(view_matrix, light.position);
    light.direction = plumb_vec3_normalize(plumb_mat4_point(&rotation, light.direction));
    return light;
}

static float sort_distance(const plumb_light *light)
{
    const float distance = plumb_vec3_length(light->position);
    return light->type == PLUMB_LIGHT_DIRECTIONAL || isnan(distance) ? 0 : distance;
}

// Godot's order, which shows when a light() assigns to its sums instead of adding to them.
static int compare_lights(const void *left, const void *right)
{
    const plumb_light *a = *(const plumb_light *const *)left;
    const plumb_light *b = *(const plumb_light *const *)right;
    if (a->type != b->type) {
        return a->type < b->type ? -1 : 1;
    }
    if (sort_distance(a) != sort_distance(b)) {
        return sort_distance(a) > sort_distance(b) ? -1 : 1;
    }
    return (a > b) - (a < b);
}

static bool add_spheres(plumb_light_list *list, plumb_arena *arena)
{
    const size_t count = (size_t)(list->count - list->directional_count);
    const size_t padded = count + PLUMB_MOST_LANES;
    float *x = PLUMB_NEW(arena, float, 4 * padded);
    if (!x) {
        return false;
    }
    float *y = x + padded;
    float *z = y + padded;
    float *radius_squared = z + padded;
    for (size_t i = 0; i < count; i++) {
        const plumb_light *light = list->all[list->directional_count + i];
        x[i] = light->position.x;
        y[i] = light->position.y;
        z[i] = light->position.z;
        // The margin covers the rounding of the lighting model's own test of range.
        radius_squared[i] = light->range * light->range * 1.001f;
    }
    list->center[0] = x;
    list->center[1] = y;
    list->center[2] = z;
    list->radius_squared = radius_squared;
    return true;
}

plumb_status plumb_light_list_init(plumb_light_list *list, const plumb_frame *frame,
                                   const plumb_view *view, plumb_arena *arena, plumb_error *err)
{
    plumb_light *lights = PLUMB_NEW(arena, plumb_light, frame->light_count);
    const plumb_light **all = PLUMB_NEW(arena, const plumb_light *, frame->light_count);
    if (!lights || !all) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *list = (plumb_light_list){.all = all};
    for (size_t i = 0; i < frame->light_count; i++) {
        lights[i] = in_view_space(frame->lights[i], &view->view_matrix);
        all[list->count++] = &lights[i];
        list->directional_count += lights[i].type == PLUMB_LIGHT_DIRECTIONAL;
        list->have_shadows |= lights[i].shadow != NULL;
    }
    qsort(all, frame->light_count, sizeof(const plumb_light *), compare_lights);
    return add_spheres(list, arena) ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
