// Reading texels and mixing them. A weight of 0 changes no bit of a sum, so work that no lane needs
// can be skipped without the result depending on which lanes run together.
#ifndef PLUMB_IMAGE_SAMPLING_FILTER_H
#define PLUMB_IMAGE_SAMPLING_FILTER_H

#include "image/sampling_detail.h"
#include "plumbline/lane_gathers.h"
#include "plumbline/lane_halves.h"

// The 2x2 texels around a position.
typedef struct texel_patch {
    intw top_left, pitch;
    intw across, down; // in subtexels
} texel_patch;

PLUMB_INLINE texel_patch patch_at(const level_lanes *level, intw x, intw y)
{
    return (texel_patch){texel_index(level, x >> SUBTEXEL_BITS, y >> SUBTEXEL_BITS), level->pitch,
                         x & (SUBTEXELS - 1), y & (SUBTEXELS - 1)};
}

PLUMB_INLINE intw share_of(intw weight, intw subtexels)
{
    return (dot_halvesw(weight, subtexels) + SUBTEXELS / 2) >> SUBTEXEL_BITS;
}

// ---- 16-bit texels, mixed in exact integer arithmetic

// Each quad of pixels[i] is the red, green, blue and alpha of that quad's lane i.
typedef struct integer_sum {
    intw pixels[4];
} integer_sum;

PLUMB_INLINE integer_sum start_integer_sum(void)
{
    const intw bias = splat_intw(TEXEL_BIAS * FULL_WEIGHT);
    return (integer_sum){{bias, bias, bias, bias}};
}

// A column's weight, split between its top texel (the low half) and its bottom one.
PLUMB_INLINE intw column_weights(intw weight, intw down)
{
    const intw bottom = share_of(weight, down);
    return (weight - bottom) | bottom << 16;
}

// Copies lane i of each quad to the rest of that quad.
PLUMB_INLINE intw spread_lane(intw x, int i)
{
    switch (i) {
    case 0:
        return shuffle_quadsw(x, x, 0, 0, 0, 0);
    case 1:
        return shuffle_quadsw(x, x, 1, 1, 1, 1);
    case 2:
        return shuffle_quadsw(x, x, 2, 2, 2, 2);
    default:
        return shuffle_quadsw(x, x, 3, 3, 3, 3);
    }
}

typedef struct weighted_patch {
    intw top_left, pitch;
    intw left_weights, right_weights;
} weighted_patch;

PLUMB_INLINE weighted_patch weigh_patch(const texel_patch *patch, intw weight)
{
    const intw right = share_of(weight, patch->across);
    return (weighted_patch){patch->top_left, patch->pitch,
                            column_weights(weight - right, patch->down),
                            column_weights(right, patch->down)};
}

PLUMB_INLINE void add_integer_patch(integer_sum *sum, const plumb_texture *texture,
                                    const weighted_patch *patch, bool pitch_by_quad)
{
    // Reading lanes from memory is quicker than extracting them from a register.
    const volatile uint32_t *top_left = (const uint32_t *)&patch->top_left;
    const volatile uint32_t *pitch = (const uint32_t *)&patch->pitch;
    const uint64_t *texels = texture->texels;
    const uint64_t *below[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < 4; i++) {
        floatq top[PLUMB_QUADS];
        floatq bottom[PLUMB_QUADS];
        PLUMB_UNROLL
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            if (i == 0 || !pitch_by_quad) {
                below[quad] = texels + pitch[4 * quad + i];
            }
            const uint32_t index = top_left[4 * quad + i];
            top[quad] = load_quad(texels + index);
            bottom[quad] = load_quad(below[quad] + index);
        }
        intw columns[2];
        zip_halvesw((intw)join_quadsw(top), (intw)join_quadsw(bottom), columns);
        sum->pixels[i] += dot_halvesw(columns[0], spread_lane(patch->left_weights, i)) +
                          dot_halvesw(columns[1], spread_lane(patch->right_weights, i));
    }
}

// Dividing, where multiplying would be quicker, makes a stored byte exactly byte / 255.
PLUMB_INLINE vec4w finish_integer_sum(const integer_sum *sum)
{
    floatw channels[4];
    PLUMB_UNROLL
    for (int i = 0; i < 4; i++) {
        channels[i] = to_floatw(sum->pixels[i]) / ((float)UINT16_MAX * FULL_WEIGHT);
    }
    transpose_quadsw(channels);
    return (vec4w){channels[0], channels[1], channels[2], channels[3]};
}

// ---- Single texels, and float ones

PLUMB_INLINE vec4w read_float_texel(const plumb_texture *texture, intw index)
{
    floatw words[4];
    gather_fourw(texture->texels, (uintw)index, 4 * sizeof(float), words);
    return (vec4w){words[0], words[1], words[2], words[3]};
}

PLUMB_INLINE vec4w read_texel(const plumb_texture *texture, intw index)
{
    if (texture->is_float) {
        return read_float_texel(texture, index);
    }
    floatw words[4];
    gather_fourw(texture->texels, (uintw)index, 4 * sizeof(int16_t), words);
    const uintw red_green = (uintw)words[0] ^ (TEXEL_BIAS * 0x10001U);
    const uintw blue_alpha = (uintw)words[1] ^ (TEXEL_BIAS * 0x10001U);
    return (vec4w){to_floatw((intw)(red_green & UINT16_MAX)) / (float)UINT16_MAX,
                   to_floatw((intw)(red_green >> 16)) / (float)UINT16_MAX,
                   to_floatw((intw)(blue_alpha & UINT16_MAX)) / (float)UINT16_MAX,
                   to_floatw((intw)(blue_alpha >> 16)) / (float)UINT16_MAX};
}

PLUMB_INLINE vec4w select_texel(maskw mask, vec4w yes, vec4w no)
{
    return (vec4w){selectw(mask, yes.x, no.x), selectw(mask, yes.y, no.y),
                   selectw(mask, yes.z, no.z), selectw(mask, yes.w, no.w)};
}

// Exactly `a` where b equals it, and where t is 0 even if b is not finite.
PLUMB_INLINE vec4w move_towards(vec4w a, vec4w b, floatw t)
{
    const vec4w moved = {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t,
                         a.w + (b.w - a.w) * t};
    return select_texel(t == 0.0f, a, moved);
}

PLUMB_INLINE vec4w mix_float_row(const plumb_texture *texture, intw left, intw across)
{
    return move_towards(read_float_texel(texture, left), read_float_texel(texture, left + 1),
                        to_floatw(across) * (1.0f / SUBTEXELS));
}

PLUMB_INLINE vec4w mix_float_patch(const plumb_texture *texture, const texel_patch *patch)
{
    if (allw((patch->across | patch->down) == 0)) {
        return read_float_texel(texture, patch->top_left);
    }
    return move_towards(mix_float_row(texture, patch->top_left, patch->across),
                        mix_float_row(texture, patch->top_left + patch->pitch, patch->across),
                        to_floatw(patch->down) * (1.0f / SUBTEXELS));
}

#endif
