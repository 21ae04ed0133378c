// GLSL's texture functions over lanes, by the rules of the Vulkan specification. Any coordinate is
// safe, NaN included.
#ifndef PLUMBLINE_SAMPLING_H
#define PLUMBLINE_SAMPLING_H

#include "plumbline/lane_vectors.h"
#include "plumbline/texture.h"

typedef enum plumb_lod_mode {
    PLUMB_LOD_IMPLICIT,  // one level of detail for each quad, from its coordinates
    PLUMB_LOD_BIASED,    // the same, plus `lod`
    PLUMB_LOD_EXPLICIT,  // `lod`
    PLUMB_LOD_GRADIENTS, // from `dx` and `dy`
} plumb_lod_mode;

// Only the fields that the texture's kind and the mode need are read.
typedef struct plumb_lookup {
    plumb_lod_mode mode;
    vec4w at; // as GLSL's: u, v and layer; u, v, w; or a direction and layer
    floatw lod;
    vec3w dx, dy;
} plumb_lookup;

// A lookup's `at` in a 2D texture. Given only two fields, GCC clears all four first, and slowly.
PLUMB_INLINE vec4w flat_pointw(floatw u, floatw v)
{
    return (vec4w){u, v, splatw(0.0f), splatw(0.0f)};
}

// texture, textureLod and textureGrad.
void PLUMB_KERNEL(plumb_sample)(const plumb_sampler *sampler, const plumb_lookup *lookup,
                                vec4w *out);

// texture() for `count` groups of lanes: the same bits as a call for each, in less time. `out` may
// be `at`.
void PLUMB_KERNEL(plumb_sample_many)(const plumb_sampler *sampler, const vec4w *at, int count,
                                     vec4w *out);

// The same for lookups of any mode.
void PLUMB_KERNEL(plumb_sample_each)(const plumb_sampler *sampler, const plumb_lookup *lookups,
                                     int count, vec4w *out);

// textureGather of one channel, 0 to 3.
void PLUMB_KERNEL(plumb_sample_gather)(const plumb_sampler *sampler, const vec4w *at, int channel,
                                       vec4w *out);

// textureQueryLod.
void PLUMB_KERNEL(plumb_sample_query_lod)(const plumb_sampler *sampler, const vec4w *at,
                                          vec2w *out);

// texelFetch, given x, y, layer and level. Outside the texture every channel is 0.
void PLUMB_KERNEL(plumb_sample_fetch)(const plumb_texture *texture, const intw at[4], vec4w *out);

// texture(sampler2DArray or sampler3D, at)
PLUMB_INLINE vec4w texture3w(const plumb_sampler *sampler, vec3w at)
{
    plumb_lookup lookup;
    lookup.mode = PLUMB_LOD_IMPLICIT;
    lookup.at = (vec4w){at.x, at.y, at.z, splatw(0.0f)};
    vec4w texel;
    PLUMB_KERNEL(plumb_sample)(sampler, &lookup, &texel);
    return texel;
}

// texture(sampler2D, uv)
PLUMB_INLINE vec4w texturew(const plumb_sampler *sampler, vec2w uv)
{
    return texture3w(sampler, (vec3w){uv.x, uv.y, splatw(0.0f)});
}

// textureLod(sampler2DArray or sampler3D, at, lod); for a sampler2D, z is ignored.
PLUMB_INLINE vec4w texture_lodw(const plumb_sampler *sampler, vec3w at, floatw lod)
{
    plumb_lookup lookup;
    lookup.mode = PLUMB_LOD_EXPLICIT;
    lookup.at = (vec4w){at.x, at.y, at.z, splatw(0.0f)};
    lookup.lod = lod;
    vec4w texel;
    PLUMB_KERNEL(plumb_sample)(sampler, &lookup, &texel);
    return texel;
}

#endif
