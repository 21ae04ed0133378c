// The steps of shading that the environment adds.
#ifndef PLUMB_REF_GODOT_SKY_H
#define PLUMB_REF_GODOT_SKY_H

#include "godot/groups.h"
#include "godot/noise.h"
#include "plumbline/latitude.h"

// The sky's light from a unit direction in its own space, without debanding.
vec3w PLUMB_KERNEL(plumb_godot_sky)(const plumb_latitude *latitude, const plumb_sky *sky,
                                    const vec3w *direction);

void PLUMB_KERNEL(plumb_godot_backdrop)(const plumb_view *view, const vec2w *fragcoords,
                                        vec3w *colors, int count);

// `layer` runs from 0 to 7, and blends between whole ones. The direction is in view space, and its
// length counts in the level of detail, as in Godot.
typedef struct radiance_query {
    vec3w direction;
    floatw layer;
} radiance_query;

// The radiance for each of these groups.
void PLUMB_KERNEL(plumb_godot_radiance)(const plumb_view *view, const radiance_query *queries,
                                        group_set groups, vec3w *out);

// Blends the environment's fog over each `result`.
void PLUMB_KERNEL(plumb_godot_fog)(const plumb_batch *batch, plumb_fragment *fragments);

// Green goes the other way.
PLUMB_INLINE vec3w debanded(const plumb_latitude *latitude, const plumb_sky *sky, vec3w color,
                            vec2w fragcoord)
{
    if (sky->debanding == 0) {
        return color;
    }
    const float error = latitude ? (float)latitude->error_side * 0x1p-22f : 0;
    const floatw noise = (gradient_noise(fragcoord, error) * 2.0f - 1.0f) * sky->debanding;
    return (vec3w){color.x + noise, color.y - noise, color.z + noise};
}

// Godot ignores less than this.
#define LEAST_SUN_SCATTER 0.001f

// The glow of fog about a sun, as a factor on the light's colour without pi.
PLUMB_INLINE floatw scattered_sunlight(const plumb_fog *fog, vec3w direction, plumb_vec3 to_sun)
{
    const floatw cosine = maxw(dot3w(direction, splat3w(to_sun)), 0.0f);
    const floatw squared = cosine * cosine;
    const floatw fourth = squared * squared;
    return fourth * fourth * (PLUMB_PI * fog->sun_scatter);
}

#endif
