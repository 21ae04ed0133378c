// The steps of shading that have files of their own.
#ifndef PLUMB_REF_GODOT_STEPS_H
#define PLUMB_REF_GODOT_STEPS_H

#include "godot/groups.h"

// A batch on its way through the lights. Each sample starts with its normal and roughness, and
// with sums of zero.
typedef struct lit_batch {
    group_set groups; // those whose colour matters; the others are left unset
    vec3w positions[PLUMB_BATCH_GROUPS];
    plumb_light_sample samples[PLUMB_BATCH_GROUPS];
    group_set with_turns; // the groups whose shadow filter has been given its angle
    vec2w turns[PLUMB_BATCH_GROUPS];
} lit_batch;

plumb_light_source PLUMB_KERNEL(plumb_godot_source)(const plumb_light *light);

// Sets `active`, `light` and `attenuation` in these groups. Returns those with an active lane.
group_set PLUMB_KERNEL(plumb_godot_reach)(const plumb_light *light, const vec3w *positions,
                                          plumb_light_sample *samples, group_set groups);

// Which lanes a shadow matters in.
typedef enum shadow_use {
    SHADOW_IN_FRONT, // those that face the light
    SHADOW_ALL_ROUND,
    SHADOW_FOR_SHADER,
} shadow_use;

// After plumb_godot_reach: lowers `attenuation` by the light's shadow, if it has one.
void PLUMB_KERNEL(plumb_godot_shadow)(const plumb_batch *batch, const plumb_light *light,
                                      const plumb_fragment *fragments, lit_batch *lit,
                                      group_set reached, shadow_use use);

// Under vertex_lighting, only the first directional light's shadow lowers the sums.
void PLUMB_KERNEL(plumb_godot_shadow_vertex_light)(const plumb_batch *batch,
                                                   const plumb_fragment *fragments, lit_batch *lit);

// Sums the built-in terms over the batch's lights. May lower result.w, under shadow_to_opacity.
void PLUMB_KERNEL(plumb_godot_direct_light)(const plumb_batch *batch, plumb_fragment *fragments,
                                            lit_batch *lit);

void PLUMB_KERNEL(plumb_godot_decals)(const plumb_batch *batch, plumb_fragment *fragments);

// Sets result.w, and discards what fails the scissor or the hash.
void PLUMB_KERNEL(plumb_godot_alpha)(const plumb_batch *batch, plumb_fragment *fragments);

// The light that arrives from all around, before AO.
typedef struct indirect_light {
    vec3w ambient[PLUMB_BATCH_GROUPS], mirrored[PLUMB_BATCH_GROUPS];
} indirect_light;

// The ambient colour, the sky, IRRADIANCE and RADIANCE together.
void PLUMB_KERNEL(plumb_godot_indirect_light)(const plumb_batch *batch,
                                              const plumb_fragment *fragments, const lit_batch *lit,
                                              indirect_light *out);

// Adds what the surfaces mirror of that light to each `result`.
void PLUMB_KERNEL(plumb_godot_reflect)(const plumb_batch *batch, plumb_fragment *fragments,
                                       const lit_batch *lit, const indirect_light *light);

void PLUMB_KERNEL(plumb_godot_light_vertices)(const plumb_batch *batch,
                                              const plumb_vertex *vertices, vec3w *diffuse,
                                              vec3w *specular, vec2w *sun_shares);

void PLUMB_KERNEL(plumb_godot_tonemap)(const plumb_environment *environment, vec3w *colors,
                                       int count);

PLUMB_INLINE void set_color(plumb_fragment *fragment, vec3w color)
{
    fragment->result.x = color.x;
    fragment->result.y = color.y;
    fragment->result.z = color.z;
}

// The direction that a normal map's texel stands for. Its blue is ignored.
PLUMB_INLINE vec3w mapped_direction(const plumb_fragment *fragment, vec3w normal, vec3w texel)
{
    const floatw x = texel.x * 2.0f - 1.0f;
    const floatw y = texel.y * 2.0f - 1.0f;
    const floatw z = sqrtw(maxw(1.0f - (x * x + y * y), 0.0f));
    return add3w(add3w(scale3w(fragment->tangent, x), scale3w(fragment->binormal, y)),
                 scale3w(normal, z));
}

PLUMB_INLINE vec3w mapped_normal(uint32_t writes, const plumb_fragment *fragment)
{
    vec3w normal = fragment->normal;
    if (writes & PLUMB_WRITES_NORMAL_MAP) {
        normal = mix3w(normal, mapped_direction(fragment, normal, fragment->surface.normal_map),
                       fragment->surface.normal_map_depth);
    }
    return normalize3w(normal);
}

#endif
