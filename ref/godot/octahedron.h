// Octahedral maps of the sphere (Cigolle and others 2014), with a mirrored border for filtering.
#ifndef PLUMB_REF_GODOT_OCTAHEDRON_H
#define PLUMB_REF_GODOT_OCTAHEDRON_H

#include "plumbline/environment.h"
#include "plumbline/lane_gathers.h"
#include "plumbline/lane_maths.h"
#include "plumbline/lane_vectors.h"

#define OCTAHEDRON_SPAN (1.0f - 2.0f * PLUMB_RADIANCE_BORDER)

// From 0 to 1 across the map. The direction may have any length; with none, it gives a corner.
PLUMB_INLINE vec2w octahedral_uv(vec3w direction)
{
    const floatw scale = 1.0f / (absw(direction.x) + absw(direction.y) + absw(direction.z));
    const floatw x = direction.x * scale;
    const floatw y = direction.y * scale;
    const maskw front = direction.z >= 0.0f;
    const floatw u = selectw(front, x, selectw(x >= 0.0f, 1.0f - absw(y), absw(y) - 1.0f));
    const floatw v = selectw(front, y, selectw(y >= 0.0f, 1.0f - absw(x), absw(x) - 1.0f));
    return (vec2w){clampw(u, -1.0f, 1.0f) * (0.5f * OCTAHEDRON_SPAN) + 0.5f,
                   clampw(v, -1.0f, 1.0f) * (0.5f * OCTAHEDRON_SPAN) + 0.5f};
}

// Of unit length.
PLUMB_INLINE vec3w octahedral_direction(vec2w uv)
{
    const floatw u = (uv.x - 0.5f) * (2.0f / OCTAHEDRON_SPAN);
    const floatw v = (uv.y - 0.5f) * (2.0f / OCTAHEDRON_SPAN);
    const floatw inside_u = 2.0f * clampw(u, -1.0f, 1.0f) - u;
    const floatw inside_v = 2.0f * clampw(v, -1.0f, 1.0f) - v;
    const floatw x = selectw(absw(v) >= 1.0f, -inside_u, inside_u);
    const floatw y = selectw(absw(u) >= 1.0f, -inside_v, inside_v);
    const floatw z = 1.0f - absw(x) - absw(y);
    const floatw fold = maxw(-z, 0.0f);
    return normalize3w((vec3w){x - plumb_flip_sign(fold, x), y - plumb_flip_sign(fold, y), z});
}

// Godot's maps hold half floats, which Vulkan may round either way. This rounds towards zero, as
// Mesa does: it shows, at 0.3% over a chain of levels. It also keeps every texel finite.
PLUMB_INLINE floatw as_half(floatw value)
{
    const float greatest = 65504.0f;
    return (floatw)((uintw)clampw(value, -greatest, greatest) & 0xffffe000U);
}

PLUMB_INLINE vec3w lerp3w(vec3w a, vec3w b, floatw share)
{
    return add3w(a, scale3w(sub3w(b, a), share));
}

// Two texels side by side, blended.
PLUMB_INLINE vec3w read_texel_pair(const plumb_vec4 *texels, intw index, floatw share)
{
    floatw left[4];
    floatw right[4];
    gather_fourw(texels, (uintw)index, sizeof *texels, left);
    gather_fourw(texels + 1, (uintw)index, sizeof *texels, right);
    return lerp3w((vec3w){left[0], left[1], left[2]}, (vec3w){right[0], right[1], right[2]}, share);
}

PLUMB_INLINE vec3w read_shared_pair(const plumb_vec4 *pair, floatw share)
{
    return lerp3w(splat3w(plumb_vec4_xyz(pair[0])), splat3w(plumb_vec4_xyz(pair[1])), share);
}

// Bilinear, in each lane's own map. `uv` is from octahedral_uv, so the border holds every texel.
PLUMB_INLINE vec3w read_octahedral_map(const plumb_vec4 *texels, intw first, intw size, vec2w uv)
{
    const floatw x = uv.x * to_floatw(size) - 0.5f;
    const floatw y = uv.y * to_floatw(size) - 0.5f;
    const intw column = to_int_in_rangew(x);
    const intw row = to_int_in_rangew(y);
    const intw index = first + row * size + column;
    const floatw share = x - to_floatw(column);
    // A blurred map has few texels, so one often spans many pixels.
    if (allw(index == index[0])) {
        return lerp3w(read_shared_pair(&texels[index[0]], share),
                      read_shared_pair(&texels[index[0] + size[0]], share), y - to_floatw(row));
    }
    return lerp3w(read_texel_pair(texels, index, share),
                  read_texel_pair(texels, index + size, share), y - to_floatw(row));
}

#endif
