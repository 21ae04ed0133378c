// The environment's fog, on surfaces.
#include "godot/sky.h"
#include "godot/terms.h"
#include "plumbline/lane_maths.h"

// Godot ignores less than this.
#define LEAST_HEIGHT_DENSITY 0.0001f

// Mixes in the sky behind each point, blurred less the nearer the point is to the far plane.
static void add_sky_behind(const plumb_batch *batch, const plumb_fragment *fragments, vec3w *colors)
{
    const plumb_environment *environment = &batch->view->environment;
    const plumb_fog *fog = &environment->fog;
    radiance_query queries[PLUMB_BATCH_GROUPS];
    vec3w skies[PLUMB_BATCH_GROUPS];
    for (int group = 0; group < batch->count; group++) {
        const vec3w position = fragments[group].vertex;
        const floatw farness = (absw(position.z) - fog->near) / (fog->far - fog->near);
        queries[group].direction = position;
        queries[group].layer = mixw((float)(PLUMB_RADIANCE_LAYERS - 1), 1.0f, farness);
        skies[group] = grey3w(splatw(0.0f));
    }
    if (environment->radiance) {
        PLUMB_KERNEL(plumb_godot_radiance)(batch->view, queries, first_groups(batch->count), skies);
    }
    for (int group = 0; group < batch->count; group++) {
        colors[group] = mix3w(colors[group], skies[group], fog->aerial_perspective);
    }
}

static void find_colors(const plumb_batch *batch, const plumb_fragment *fragments,
                        const floatw *distances, vec3w *colors)
{
    const plumb_fog *fog = &batch->view->environment.fog;
    const int count = batch->count;
    const vec3w plain = splat3w(fog->color);
    for (int group = 0; group < count; group++) {
        colors[group] = plain;
    }
    if (fog->aerial_perspective > 0) {
        add_sky_behind(batch, fragments, colors);
    }
    for (int i = 0; fog->sun_scatter > LEAST_SUN_SCATTER && i < batch->light_count &&
                    batch->lights[i]->type == PLUMB_LIGHT_DIRECTIONAL;
         i++) {
        const plumb_vec3 color = batch->lights[i]->color;
        const plumb_vec3 to_sun = plumb_vec3_scale(batch->lights[i]->direction, -1);
        for (int group = 0; group < count; group++) {
            const vec3w direction = scale3w(fragments[group].vertex, 1.0f / distances[group]);
            colors[group] =
                add_weighted(colors[group], color, scattered_sunlight(fog, direction, to_sun));
        }
    }
}

PLUMB_INLINE floatw opacity_of(floatw optical_depth)
{
    return 1.0f - expw(-maxw(optical_depth, 0.0f));
}

static void find_amounts(const plumb_fog *fog, const floatw *distances, int count, floatw *amounts)
{
    if (fog->mode != PLUMB_FOG_DEPTH) {
        for (int group = 0; group < count; group++) {
            amounts[group] = opacity_of(distances[group] * fog->density);
        }
        return;
    }
    for (int group = 0; group < count; group++) {
        amounts[group] = smoothstepw(fog->depth_begin, fog->depth_end, distances[group]);
    }
    for (int group = 0; group < count; group++) {
        floatw ramp = amounts[group];
        // The power keeps 0 and 1, which is all there is before the fog begins and past its end.
        if (fog->depth_curve != 1 &&
            (!(fog->depth_curve > 0) || anyw((ramp != 0.0f) & (ramp != 1.0f)))) {
            ramp = poww(ramp, fog->depth_curve);
        }
        amounts[group] = ramp * fog->density;
    }
}

static void add_height_fog(const plumb_batch *batch, const plumb_fragment *fragments,
                           floatw *amounts)
{
    const plumb_fog *fog = &batch->view->environment.fog;
    for (int group = 0; group < batch->count; group++) {
        const floatw height =
            transform_pointw(&batch->view->inv_view_matrix, fragments[group].vertex).y;
        amounts[group] =
            maxw(amounts[group], opacity_of((fog->height - height) * fog->height_density));
    }
}

// Each step is a loop of its own, so that the groups' long chains of operations overlap.
void PLUMB_KERNEL(plumb_godot_fog)(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_fog *fog = &batch->view->environment.fog;
    const int count = batch->count;
    floatw distances[PLUMB_BATCH_GROUPS];
    floatw amounts[PLUMB_BATCH_GROUPS];
    vec3w colors[PLUMB_BATCH_GROUPS];
    for (int group = 0; group < count; group++) {
        distances[group] = length3w(fragments[group].vertex);
    }
    find_amounts(fog, distances, count, amounts);
    if (__builtin_fabsf(fog->height_density) >= LEAST_HEIGHT_DENSITY) {
        add_height_fog(batch, fragments, amounts);
    }
    find_colors(batch, fragments, distances, colors);
    for (int group = 0; group < count; group++) {
        vec4w *result = &fragments[group].result;
        const vec3w color = mix3w(xyzw(*result), colors[group], amounts[group]);
        *result = (vec4w){color.x, color.y, color.z, result->w};
    }
}
