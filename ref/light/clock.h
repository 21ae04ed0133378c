// The time of day, and the sun, moon, sky and ambient light that go with it.
#ifndef PLUMB_REF_LIGHT_CLOCK_H
#define PLUMB_REF_LIGHT_CLOCK_H

#include "plumbline/generator.h"

#define PLUMB_DEFAULT_HOUR 15.0f

// The scene's `clock`, from 0 to 24.
float plumb_read_hour(const plumb_node *scene);

// 0 by day and 1 at night. Lamps and window glow come on with it.
float plumb_darkness(float hour);

// Colours are sRGB.
typedef struct plumb_heavens {
    bool is_moon; // the one light in the sky is the sun or the moon, and is out when they swap
    plumb_vec3 towards, color;
    float energy;
    float halo_degrees;
    plumb_vec3 zenith, horizon, ambient;
    float ambient_energy;
} plumb_heavens;

plumb_heavens plumb_heavens_at(float hour);

// Gives the scene the parts of the hour's sky that it has none of its own for.
void plumb_make_heavens(plumb_making *making, const plumb_node *scene, float hour,
                        float shadow_distance);

static inline float plumb_mix(float from, float to, float share)
{
    return from * (1 - share) + to * share;
}

static inline plumb_vec3 plumb_mix_vec3(plumb_vec3 from, plumb_vec3 to, float share)
{
    return plumb_vec3_add(plumb_vec3_scale(from, 1 - share), plumb_vec3_scale(to, share));
}

// The colour "#rrggbb", given as 0xrrggbb.
#define PLUMB_RGB(hex)                                                                             \
    {                                                                                              \
        (float)((hex) >> 16) / 255, (float)((hex) >> 8 & 255) / 255, (float)((hex)&255) / 255      \
    }

// The nearest "#rrggbb" to a colour from 0 to 1. NULL when memory runs out.
json_t *plumb_json_hex(plumb_vec3 color);

#endif
