// Reading the shadow atlases, for *.lanes.c files.
#ifndef PLUMBLINE_SHADOW_TEXELS_H
#define PLUMBLINE_SHADOW_TEXELS_H

#include "plumbline/lane_gathers.h"
#include "plumbline/lane_halves.h"
#include "plumbline/lane_vectors.h"
#include "plumbline/shadow.h"

_Static_assert(PLUMB_ATLAS_PAGE_SIZE == 64, "addresses are made with shifts");

// The four texels around a point. Finding several before reading any lets their loads overlap.
typedef struct plumb_footprint {
    intw corner; // the top left one: x in the low half, and y in the high
    vec2w at;    // from the centre of texel (0, 0)
} plumb_footprint;

#define plumb_page_of_texel(x, y) (((y) >> 6) * PLUMB_ATLAS_PAGES_ACROSS + ((x) >> 6))
#define plumb_place_in_page(x, y) (((y)&63) << 6 | ((x)&63))

static inline int32_t plumb_page_offset(plumb_shadow_reader *reader, plumb_atlas atlas, int page)
{
    if (__builtin_expect(reader->offsets[atlas][page] == PLUMB_PAGE_MISSING, 0)) {
        reader->load(reader, atlas, page);
    }
    return reader->offsets[atlas][page];
}

// Where each lane's texel is among the atlas's words. Lanes that are not wanted get the empty page,
// so they cause no drawing.
PLUMB_INLINE intw plumb_texel_placew(plumb_shadow_reader *reader, plumb_atlas atlas, intw x, intw y,
                                     maskw wanted)
{
    const intw page = plumb_page_of_texel(x, y);
    for (;;) {
        const intw offsets = gather_intw(reader->offsets[atlas], page) & wanted;
        const uint32_t missing = mask_bitsw(offsets == PLUMB_PAGE_MISSING);
        if (__builtin_expect(missing == 0, 1)) {
            return offsets + plumb_place_in_page(x, y);
        }
        reader->load(reader, atlas, page[__builtin_ctz(missing)]);
    }
}

// The rest of the page's row follows it.
static inline const uint32_t *plumb_texel_word(plumb_shadow_reader *reader, plumb_atlas atlas,
                                               int x, int y)
{
    const int32_t offset = plumb_page_offset(reader, atlas, plumb_page_of_texel(x, y));
    return &reader->words[atlas][offset + plumb_place_in_page(x, y)];
}

// `at` is in texels from the atlas's top left corner, and is clamped to the atlas.
PLUMB_INLINE plumb_footprint plumb_footprint_atw(vec2w at)
{
    const floatw x = clampw(at.x - 0.5f, 0.0f, PLUMB_ATLAS_SIZE - 1.0f);
    const floatw y = clampw(at.y - 0.5f, 0.0f, PLUMB_ATLAS_SIZE - 1.0f);
    const intw corner = to_int_in_rangew(x) | to_int_in_rangew(y) << 16;
    const intw last = splat_intw((PLUMB_ATLAS_SIZE - 2) * 0x10001);
    return (plumb_footprint){corner - excess_halvesw(corner, last), {x, y}};
}

// The shares of its right and its bottom texels.
PLUMB_INLINE vec2w plumb_footprint_sharesw(const plumb_footprint *of)
{
    return (vec2w){of->at.x - to_floatw(of->corner & 0xffff),
                   of->at.y - to_floatw(of->corner >> 16)};
}

// The words of a footprint, in rows. In a 16-bit atlas the first two hold all four texels.
typedef union plumb_footprint_words {
    intw words[4];
    uint32_t lanes[4][PLUMB_LANES];
} plumb_footprint_words;

PLUMB_INLINE void plumb_footprint_gatherw(const uint32_t *words, plumb_atlas atlas, intw place,
                                          plumb_footprint_words *out)
{
    gather_twow(words, (uintw)place, &out->words[0]);
    if (atlas == PLUMB_ATLAS_CUBES) {
        gather_twow(words + PLUMB_ATLAS_PAGE_SIZE, (uintw)place, &out->words[2]);
    }
}

// Each lane from its own page, and the few that lie across an edge a texel at a time.
static __attribute__((noinline, unused)) void
plumb_footprint_read_apartw(plumb_shadow_reader *reader, plumb_atlas atlas, const intw *corner,
                            maskw wanted, plumb_footprint_words *out)
{
    const intw left = *corner & 0xffff;
    const intw top = *corner >> 16;
    plumb_footprint_gatherw(reader->words[atlas], atlas,
                            plumb_texel_placew(reader, atlas, left, top, wanted), out);
    uint32_t across = mask_bitsw((((left & 63) == 63) | ((top & 63) == 63)) & wanted);
    for (; across != 0; across &= across - 1) {
        const int lane = __builtin_ctz(across);
        const int x = (*corner)[lane] & 0xffff;
        const int y = (*corner)[lane] >> 16;
        for (int i = 0; i < 2; i++) {
            const uint32_t upper = *plumb_texel_word(reader, atlas, x + i, y);
            const uint32_t lower = *plumb_texel_word(reader, atlas, x + i, y + 1);
            out->lanes[i][lane] =
                atlas == PLUMB_ATLAS_CUBES ? upper : (upper & 0xffff) | lower << 16;
            out->lanes[2 + i][lane] = lower;
        }
    }
}

// Reads `count` footprints that lie close together. Some lane must be wanted.
PLUMB_INLINE void plumb_footprints_readw(plumb_shadow_reader *reader, plumb_atlas atlas,
                                         const plumb_footprint *of, int count, maskw wanted,
                                         plumb_footprint_words *out)
{
    const int32_t in_page = 0x3f003f;
    const int32_t first = of->corner[__builtin_ctz(mask_bitsw(wanted))];
    intw differences = {0};
    PLUMB_UNROLL
    for (int i = 0; i < count; i++) {
        differences |= (of[i].corner ^ first) | ((of[i].corner + 0x10001) ^ first);
    }
    if (!allw((differences & wanted & ~in_page) == 0)) {
        for (int i = 0; i < count; i++) {
            plumb_footprint_read_apartw(reader, atlas, &of[i].corner, wanted, &out[i]);
        }
        return;
    }
    const int32_t offset =
        plumb_page_offset(reader, atlas, plumb_page_of_texel(first & 0xffff, first >> 16));
    const intw steps = splat_intw(PLUMB_ATLAS_PAGE_SIZE << 16 | 1);
    PLUMB_UNROLL
    for (int i = 0; i < count; i++) {
        plumb_footprint_gatherw(reader->words[atlas] + offset, atlas,
                                dot_halvesw(of[i].corner & in_page, steps), &out[i]);
    }
}

// Exact where the four are alike.
PLUMB_INLINE floatw plumb_footprint_blendw(vec2w shares, const floatw values[4])
{
    const floatw top = values[0] + (values[1] - values[0]) * shares.x;
    const floatw bottom = values[2] + (values[3] - values[2]) * shares.x;
    return top + (bottom - top) * shares.y;
}

#endif
