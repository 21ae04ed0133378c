// From coordinates to texels: wrapping, cube faces, and where a level lies.
#ifndef PLUMB_IMAGE_SAMPLING_ADDRESS_H
#define PLUMB_IMAGE_SAMPLING_ADDRESS_H

#include "image/texture_layout.h"
#include "plumbline/lane_gathers.h"
#include "plumbline/lane_halves.h"
#include "plumbline/lane_maths.h"
#include "plumbline/lane_vectors.h"

// Into [0, 1]. NaN gives 0, and so does infinity unless it is clamped.
PLUMB_INLINE floatw wrap_coordinate(floatw u, plumb_wrap wrap)
{
    if (wrap == PLUMB_WRAP_REPEAT) {
        return maxw(fractw(u), 0.0f);
    }
    if (wrap == PLUMB_WRAP_MIRROR) {
        // A texel owns its lower edge, which the mirror turns into its upper one: step one float
        // down from it.
        const floatw twice = 2.0f * fractw(0.5f * u);
        u = selectw(twice >= 1.0f, (floatw)((uintw)(2.0f - twice) - 1U), twice);
    }
    return saturatew(u);
}

// Positions count subtexels from the centre of the border texel. The whole part thus names the
// first of the two texels to mix, and the rest is the share of the second.
PLUMB_INLINE intw linear_position(floatw wrapped, floatw size_subtexels, plumb_wrap wrap)
{
    floatw position = wrapped * size_subtexels + (0.5f * SUBTEXELS + 0.5f);
    if (wrap != PLUMB_WRAP_REPEAT) {
        position = clampw(position, (float)SUBTEXELS, size_subtexels);
    }
    return to_int_in_rangew(position);
}

PLUMB_INLINE intw nearest_position(floatw wrapped, floatw size_subtexels)
{
    const floatw position = minw(wrapped * size_subtexels, size_subtexels - (float)SUBTEXELS);
    return (to_int_in_rangew(position) & -SUBTEXELS) + SUBTEXELS;
}

PLUMB_INLINE intw nearest_layer(floatw layer, int count)
{
    return to_int_in_rangew(clampw(roundw(layer), 0.0f, (float)(count - 1)));
}

// ---- Cubes

typedef struct cube_face {
    maskw is_y, is_z;
    floatw major; // the direction's largest component
} cube_face;

// Ties go to z, then y, as Vulkan prefers.
PLUMB_INLINE cube_face face_towards(vec3w direction)
{
    const maskw is_z = absw(direction.z) >= maxw(absw(direction.x), absw(direction.y));
    const maskw is_y = ~is_z & (absw(direction.y) >= absw(direction.x));
    const floatw major = selectw(is_z, direction.z, selectw(is_y, direction.y, direction.x));
    return (cube_face){is_y, is_z, canonicalw(major)};
}

PLUMB_INLINE intw face_index(cube_face face)
{
    return (face.is_y & 2) + (face.is_z & 4) + (intw)((uintw)face.major >> 31);
}

// A vector's parts rightwards, downwards and outwards on a face.
PLUMB_INLINE vec3w along_face(cube_face face, vec3w v)
{
    const floatw right = plumb_flip_sign(selectw(face.is_z, v.x, -v.z), face.major);
    const floatw out = selectw(face.is_z, v.z, selectw(face.is_y, v.y, v.x));
    return (vec3w){selectw(face.is_y, v.x, right),
                   selectw(face.is_y, plumb_flip_sign(v.z, face.major), -v.y),
                   plumb_flip_sign(out, face.major)};
}

// ---- Points

typedef struct texture_point {
    floatw u, v; // in [0, 1]
    intw layer;
    plumb_wrap wrap_u, wrap_v;
} texture_point;

PLUMB_INLINE texture_point cube_point(const plumb_texture *texture, const vec4w *at)
{
    const cube_face face = face_towards(xyzw(*at));
    const vec3w local = along_face(face, xyzw(*at));
    intw layer = face_index(face);
    if (texture->kind == PLUMB_TEXTURE_CUBE_ARRAY) {
        layer += 6 * nearest_layer(at->w, texture->size.layers / 6);
    }
    // Repeating lets the filter reach into the border, where the next face is.
    return (texture_point){.u = saturatew(0.5f * (local.x / local.z) + 0.5f),
                           .v = saturatew(0.5f * (local.y / local.z) + 0.5f),
                           .layer = layer,
                           .wrap_u = PLUMB_WRAP_REPEAT,
                           .wrap_v = PLUMB_WRAP_REPEAT};
}

PLUMB_INLINE texture_point flat_point(const plumb_sampler *sampler, const vec4w *at)
{
    const plumb_wrap *wrap = sampler->state.wrap;
    intw layer = {0};
    if (sampler->texture->kind == PLUMB_TEXTURE_ARRAY) {
        layer = nearest_layer(at->z, sampler->texture->size.layers);
    }
    return (texture_point){wrap_coordinate(at->x, wrap[0]), wrap_coordinate(at->y, wrap[1]), layer,
                           wrap[0], wrap[1]};
}

PLUMB_INLINE texture_point locate_point(const plumb_sampler *sampler, const vec4w *at)
{
    return texture_is_cube(sampler->texture) ? cube_point(sampler->texture, at)
                                             : flat_point(sampler, at);
}

// ---- Levels

// A texture_level in each lane.
typedef struct level_lanes {
    floatw width_subtexels, height_subtexels;
    intw pitch, first;
} level_lanes;

PLUMB_INLINE level_lanes level_of_each_lane(const plumb_texture *texture, intw level)
{
    floatw words[4];
    gather_fourw(texture->levels, (uintw)level, sizeof(texture_level), words);
    return (level_lanes){words[0], words[1], (intw)words[2], (intw)words[3]};
}

// The same where a quad's lanes agree.
PLUMB_INLINE level_lanes level_of_each_quad(const texture_level *levels, intw level)
{
    floatq quads[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int quad = 0; quad < PLUMB_QUADS; quad++) {
        quads[quad] = load_quad(&levels[level[4 * quad]]);
    }
    const floatw words = join_quadsw(quads);
    return (level_lanes){shuffle_quadsw(words, words, 0, 0, 0, 0),
                         shuffle_quadsw(words, words, 1, 1, 1, 1),
                         (intw)shuffle_quadsw(words, words, 2, 2, 2, 2),
                         (intw)shuffle_quadsw(words, words, 3, 3, 3, 3)};
}

PLUMB_INLINE intw whole_texels(floatw subtexels)
{
    return to_int_in_rangew(subtexels) >> SUBTEXEL_BITS;
}

// A 3D texture's slices at a level.
PLUMB_INLINE intw depth_at(const plumb_texture *texture, intw level)
{
    const floatw shrink = (floatw)((127 - level) << 23);
    return to_int_in_rangew(maxw((float)texture->size.layers * shrink, 1.0f));
}

PLUMB_INLINE intw layer_offset(const level_lanes *level, intw layer)
{
    return layer * dot_halvesw(level->pitch, whole_texels(level->height_subtexels) + 2);
}

// In the first layer. Here x and y start at 0 in the border.
PLUMB_INLINE intw texel_index(const level_lanes *level, intw x, intw y)
{
    return (level->first + x) + dot_halvesw(y, level->pitch);
}

#endif
