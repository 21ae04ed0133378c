// The environment's fog, on surfaces.
#include "godot/sky.h"
#include "godot/terms.h"
#include "plumbline/lane_maths.h"

// Godot ignores less than this.
#define LEAST_HEIGHT_DENSITY 0.0001f

// The sky behind a point, blurred less the nearer the point is to the far plane.
static vec3w sky_behind(const plumb_view *view, const vec3w *position)
{
    const plumb_fog *fog = &view->environment.fog;
    if (!view->environment.radiance) {
        return grey3w(splatw(0.0f));
    }
    const floatw farness = (absw(position->z) - fog->near) / (fog->far - fog->near);
    const floatw layer = mixw((float)(PLUMB_RADIANCE_LAYERS - 1), 1.0f, farness);
    return PLUMB_KERNEL(plumb_godot_radiance)(view, position, layer);
}

PLUMB_INLINE vec3w fog_color(const plumb_batch *batch, const vec3w *position, floatw distance)
{
    const plumb_fog *fog = &batch->view->environment.fog;
    vec3w color = splat3w(fog->color);
    if (fog->aerial_perspective > 0) {
        color = mix3w(color, sky_behind(batch->view, position), fog->aerial_perspective);
    }
    for (int i = 0; fog->sun_scatter > LEAST_SUN_SCATTER && i < batch->light_count &&
                    batch->lights[i]->type == PLUMB_LIGHT_DIRECTIONAL;
         i++) {
        const plumb_light *sun = batch->lights[i];
        color = add_weighted(color, sun->color,
                             scattered_sunlight(fog, scale3w(*position, 1.0f / distance),
                                                plumb_vec3_scale(sun->direction, -1)));
    }
    return color;
}

PLUMB_INLINE floatw opacity_of(floatw optical_depth)
{
    return 1.0f - expw(-maxw(optical_depth, 0.0f));
}

PLUMB_INLINE floatw fog_amount(const plumb_view *view, const vec3w *position, floatw distance)
{
    const plumb_fog *fog = &view->environment.fog;
    floatw amount;
    if (fog->mode == PLUMB_FOG_DEPTH) {
        const floatw ramp = smoothstepw(fog->depth_begin, fog->depth_end, distance);
        amount = (fog->depth_curve == 1 ? ramp : poww(ramp, fog->depth_curve)) * fog->density;
    } else {
        amount = opacity_of(distance * fog->density);
    }
    if (__builtin_fabsf(fog->height_density) >= LEAST_HEIGHT_DENSITY) {
        const floatw height = transform_pointw(&view->inv_view_matrix, *position).y;
        amount = maxw(amount, opacity_of((fog->height - height) * fog->height_density));
    }
    return amount;
}

void PLUMB_KERNEL(plumb_godot_fog)(const plumb_batch *batch, plumb_fragment *fragments)
{
    for (plumb_fragment *fragment = fragments; fragment < fragments + batch->count; fragment++) {
        const floatw distance = length3w(fragment->vertex);
        const vec3w color =
            mix3w(xyzw(fragment->result), fog_color(batch, &fragment->vertex, distance),
                  fog_amount(batch->view, &fragment->vertex, distance));
        fragment->result = (vec4w){color.x, color.y, color.z, fragment->result.w};
    }
}
