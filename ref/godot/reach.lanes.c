// How much of a light arrives at each point, and from where.
#include "godot/steps.h"
#include "plumbline/lane_maths.h"

#define LEAST_DISTANCE 1e-4f

// Finite, so that a weight of zero cancels it.
static float bounded(float value)
{
    const float limit = 1e30f;
    if (value > limit) {
        return limit;
    }
    return value < -limit ? -limit : value;
}

plumb_light_source PLUMB_KERNEL(plumb_godot_source)(const plumb_light *light)
{
    const bool directional = light->type == PLUMB_LIGHT_DIRECTIONAL;
    return (plumb_light_source){
        .light_color = {bounded(light->color.x * PLUMB_PI), bounded(light->color.y * PLUMB_PI),
                        bounded(light->color.z * PLUMB_PI)},
        .specular_amount = directional ? light->specular : 2.0f * light->specular,
        .light_is_directional = directional,
    };
}

// Within 1e-6 for normal floats, and several times quicker than a root and a division: a guess from
// the exponent bits, Kadlec's tuned step (2010), then one of Newton's.
PLUMB_INLINE floatw inverse_root(floatw x)
{
    floatw y = (floatw)(0x5f1ffff9U - ((uintw)x >> 1));
    y = 0.703952253f * y * (2.38924456f - x * y * y);
    return y * (1.5f - 0.5f * x * y * y);
}

// distance^-decay
PLUMB_INLINE floatw distance_falloff(floatw inverse_distance, float decay)
{
    if (decay == 1.0f) {
        return inverse_distance;
    }
    if (decay == 2.0f) {
        return inverse_distance * inverse_distance;
    }
    if (decay == 0.0f) {
        return splatw(1.0f);
    }
    return poww(inverse_distance, decay);
}

// Takes the falloff smoothly to zero at the light's range (Karis 2013).
PLUMB_INLINE floatw range_window(floatw share_squared)
{
    const floatw window = maxw(1.0f - share_squared * share_squared, 0.0f);
    return window * window;
}

static group_set reach_everywhere(const plumb_light *light, plumb_light_sample *samples,
                                  group_set groups)
{
    FOR_EACH_GROUP_IN(groups, group)
    {
        samples[group].active = splat_intw(-1);
        samples[group].light = negate3w(splat3w(light->direction));
        samples[group].attenuation = splatw(1.0f);
    }
    return groups;
}

static group_set reach_sphere(const plumb_light *light, const vec3w *positions,
                              plumb_light_sample *samples, group_set groups)
{
    const vec3w center = splat3w(light->position);
    const float inverse_range_squared = 1.0f / (light->range * light->range);
    const float decay = light->attenuation;
    group_set reached = 0;
    FOR_EACH_GROUP_IN(groups, group)
    {
        plumb_light_sample *sample = &samples[group];
        const vec3w offset = sub3w(center, positions[group]);
        const floatw distance_squared = dot3w(offset, offset);
        const floatw share_squared = distance_squared * inverse_range_squared;
        const maskw active = share_squared < 1.0f;
        sample->active = active;
        if (!anyw(active)) {
            continue;
        }
        reached |= 1U << group;
        const floatw inverse =
            inverse_root(maxw(distance_squared, LEAST_DISTANCE * LEAST_DISTANCE));
        sample->light = scale3w(offset, inverse);
        sample->attenuation = range_window(share_squared) * distance_falloff(inverse, decay);
    }
    return reached;
}

static group_set narrow_to_cone(const plumb_light *light, group_set in_range,
                                plumb_light_sample *samples)
{
    const vec3w backwards = negate3w(splat3w(light->direction));
    const float cos_angle = light->cos_angle;
    const float inverse_width = 1.0f / (1.0f - cos_angle);
    const float exponent = 1.0f / light->angle_attenuation;
    group_set reached = 0;
    FOR_EACH_GROUP_IN(in_range, group)
    {
        plumb_light_sample *sample = &samples[group];
        const floatw cosine = dot3w(sample->light, backwards);
        sample->active &= cosine > cos_angle;
        reached |= (group_set)anyw(sample->active) << group;
        const floatw rim = clampw((1.0f - cosine) * inverse_width, 1e-4f, 1.0f);
        sample->attenuation *= 1.0f - (exponent == 1.0f ? rim : poww(rim, exponent));
    }
    return reached;
}

group_set PLUMB_KERNEL(plumb_godot_reach)(const plumb_light *light, const vec3w *positions,
                                          plumb_light_sample *samples, group_set groups)
{
    if (light->type == PLUMB_LIGHT_DIRECTIONAL) {
        return reach_everywhere(light, samples, groups);
    }
    const group_set in_range = reach_sphere(light, positions, samples, groups);
    return light->type == PLUMB_LIGHT_SPOT ? narrow_to_cone(light, in_range, samples) : in_range;
}
