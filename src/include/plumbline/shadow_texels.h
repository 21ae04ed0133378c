// Reading the shadow atlases, for *.lanes.c files.
//
// A page holds 2x2 quads in rows, as a tile does. In a 16-bit atlas, each even row of quads is in
// the low halves of the words and the row below it in the high halves.
#ifndef PLUMBLINE_SHADOW_TEXELS_H
#define PLUMBLINE_SHADOW_TEXELS_H

#include "plumbline/lane_vectors.h"
#include "plumbline/shadow.h"

_Static_assert(PLUMB_ATLAS_PAGE_SIZE == 64, "addresses are made with shifts");

// The four texels around a point, and the shares of the right and bottom ones.
typedef struct plumb_footprint {
    floatw texels[2][2]; // by row; 16-bit depths run up to PLUMB_ATLAS_NEAREST
    floatw across, down;
} plumb_footprint;

// Lanes that are not wanted get the empty page, so they cause no drawing.
PLUMB_INLINE intw plumb_page_offsetsw(plumb_shadow_reader *reader, plumb_atlas atlas, intw x,
                                      intw y, maskw wanted)
{
    const intw page = (y >> 6) * PLUMB_ATLAS_PAGES_ACROSS + (x >> 6);
    for (;;) {
        const intw offsets = gather_intw(reader->offsets[atlas], page) & wanted;
        const uint32_t missing = mask_bitsw(offsets == PLUMB_PAGE_MISSING);
        if (__builtin_expect(missing == 0, 1)) {
            return offsets;
        }
        reader->load(reader, atlas, page[__builtin_ctz(missing)]);
    }
}

PLUMB_INLINE floatw plumb_texel_in_pagew(const uint32_t *words, plumb_atlas atlas, intw offsets,
                                         intw x, intw y)
{
    const intw in_row = ((x & 62) << 1) | ((y & 1) << 1) | (x & 1);
    if (atlas == PLUMB_ATLAS_CUBES) {
        return (floatw)gather_intw(words, offsets + ((y & 62) << 6) + in_row);
    }
    const uintw both = (uintw)gather_intw(words, offsets + ((y & 60) << 5) + in_row);
    return to_floatw(select_intw((y & 2) == 0, (intw)(both & 0xffffU), (intw)(both >> 16)));
}

// `at` is in texels from the atlas's top left corner, and is kept half a texel inside the square
// of `size` texels at `corner`.
PLUMB_INLINE plumb_footprint plumb_footprintw(plumb_shadow_reader *reader, plumb_atlas atlas,
                                              vec2w at, vec2w corner, float size, maskw wanted)
{
    const floatw x = clampw(at.x - 0.5f, corner.x, corner.x + (size - 1.0f));
    const floatw y = clampw(at.y - 0.5f, corner.y, corner.y + (size - 1.0f));
    const intw left = to_int_in_rangew(minw(x, corner.x + (size - 2.0f)));
    const intw top = to_int_in_rangew(minw(y, corner.y + (size - 2.0f)));
    plumb_footprint found = {.across = x - to_floatw(left), .down = y - to_floatw(top)};
    const intw first = plumb_page_offsetsw(reader, atlas, left, top, wanted);
    intw offsets[4] = {first, first, first, first};
    if (anyw((((left & 63) == 63) | ((top & 63) == 63)) & wanted)) {
        for (int i = 1; i < 4; i++) {
            offsets[i] = plumb_page_offsetsw(reader, atlas, left + i % 2, top + i / 2, wanted);
        }
    }
    PLUMB_UNROLL
    for (int i = 0; i < 4; i++) {
        found.texels[i / 2][i % 2] = plumb_texel_in_pagew(reader->words[atlas], atlas, offsets[i],
                                                          left + i % 2, top + i / 2);
    }
    return found;
}

// Exact where the four are alike.
PLUMB_INLINE floatw plumb_footprint_blendw(const plumb_footprint *of)
{
    const floatw top = of->texels[0][0] + (of->texels[0][1] - of->texels[0][0]) * of->across;
    const floatw bottom = of->texels[1][0] + (of->texels[1][1] - of->texels[1][0]) * of->across;
    return top + (bottom - top) * of->down;
}

#endif
