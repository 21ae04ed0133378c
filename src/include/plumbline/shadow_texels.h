// Reading the shadow atlases, for *.lanes.c files.
#ifndef PLUMBLINE_SHADOW_TEXELS_H
#define PLUMBLINE_SHADOW_TEXELS_H

#include "plumbline/lane_vectors.h"
#include "plumbline/shadow.h"

_Static_assert(PLUMB_ATLAS_PAGE_SIZE == 64, "addresses are made with shifts");

// The four texels around a point. Finding several before reading any lets their loads overlap.
typedef struct plumb_footprint {
    intw left, top;
    floatw across, down; // the shares of the right and bottom texels
} plumb_footprint;

// Lanes that are not wanted get the empty page, so they cause no drawing.
PLUMB_INLINE intw plumb_page_offsetsw(plumb_shadow_reader *reader, plumb_atlas atlas, intw x,
                                      intw y, maskw wanted)
{
    const intw page = (y >> 6) * PLUMB_ATLAS_PAGES_ACROSS + (x >> 6);
    const int32_t *table = reader->offsets[atlas];
    const bool one_page = allw(page == page[0]);
    for (;;) {
        intw offsets = splat_intw(table[page[0]]);
        if (!one_page) {
            offsets = gather_intw(table, page);
        }
        offsets &= wanted;
        const uint32_t missing = mask_bitsw(offsets == PLUMB_PAGE_MISSING);
        if (__builtin_expect(missing == 0, 1)) {
            return offsets;
        }
        reader->load(reader, atlas, page[__builtin_ctz(missing)]);
    }
}

// A texel, and the one to its right unless that is on another page.
PLUMB_INLINE void plumb_texel_pairw(const plumb_shadow_reader *reader, plumb_atlas atlas,
                                    intw offsets, intw x, intw y, floatw out[2])
{
    const bool floats = atlas == PLUMB_ATLAS_CUBES;
    const intw row = (y & 63) >> (floats ? 0 : 1);
    floatw words[4];
    gather_fourw(reader->words[atlas], (uintw)(offsets + (row << 6) + (x & 63)), sizeof(uint32_t),
                 words);
    PLUMB_UNROLL
    for (int i = 0; i < 2; i++) {
        const uintw both = (uintw)words[i];
        out[i] = to_floatw(select_intw((y & 1) == 0, (intw)(both & 0xffffU), (intw)(both >> 16)));
        if (floats) {
            out[i] = words[i];
        }
    }
}

// `at` is in texels from the atlas's top left corner, and is clamped to the atlas.
PLUMB_INLINE plumb_footprint plumb_footprint_atw(vec2w at)
{
    const floatw x = clampw(at.x - 0.5f, 0.0f, PLUMB_ATLAS_SIZE - 1.0f);
    const floatw y = clampw(at.y - 0.5f, 0.0f, PLUMB_ATLAS_SIZE - 1.0f);
    const intw left = to_int_in_rangew(minw(x, PLUMB_ATLAS_SIZE - 2.0f));
    const intw top = to_int_in_rangew(minw(y, PLUMB_ATLAS_SIZE - 2.0f));
    return (plumb_footprint){left, top, x - to_floatw(left), y - to_floatw(top)};
}

PLUMB_INLINE floatw plumb_texelw(plumb_shadow_reader *reader, plumb_atlas atlas, intw x, intw y,
                                 maskw wanted)
{
    floatw pair[2];
    plumb_texel_pairw(reader, atlas, plumb_page_offsetsw(reader, atlas, x, y, wanted), x, y, pair);
    return pair[0];
}

// Reads each texel from its own page.
static __attribute__((noinline, unused)) void
plumb_footprint_read_apartw(plumb_shadow_reader *reader, plumb_atlas atlas,
                            const plumb_footprint *of, maskw wanted, floatw texels[4])
{
    for (int i = 0; i < 4; i++) {
        texels[i] = plumb_texelw(reader, atlas, of->left + i % 2, of->top + i / 2, wanted);
    }
}

// In rows. 16-bit depths run up to PLUMB_ATLAS_NEAREST.
PLUMB_INLINE void plumb_footprint_readw(plumb_shadow_reader *reader, plumb_atlas atlas,
                                        const plumb_footprint *of, maskw wanted, floatw texels[4])
{
    if (anyw((((of->left & 63) == 63) | ((of->top & 63) == 63)) & wanted)) {
        plumb_footprint_read_apartw(reader, atlas, of, wanted, texels);
        return;
    }
    const intw offsets = plumb_page_offsetsw(reader, atlas, of->left, of->top, wanted);
    plumb_texel_pairw(reader, atlas, offsets, of->left, of->top, &texels[0]);
    plumb_texel_pairw(reader, atlas, offsets, of->left, of->top + 1, &texels[2]);
}

// Exact where the four are alike.
PLUMB_INLINE floatw plumb_footprint_blendw(const plumb_footprint *of, const floatw values[4])
{
    const floatw top = values[0] + (values[1] - values[0]) * of->across;
    const floatw bottom = values[2] + (values[3] - values[2]) * of->across;
    return top + (bottom - top) * of->down;
}

#endif
