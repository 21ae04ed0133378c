// Baking detail maps, atlases and facets. All is in whole numbers, and thread-safe. An image has 8
// or 16 bits. On PLUMB_OK the caller owns *out; otherwise it is NULL.
#ifndef PLUMB_REF_TRICKS_BAKE_H
#define PLUMB_REF_TRICKS_BAKE_H

#include "baking/texels.h"
#include "plumbline/registry.h"

#include <stdint.h>

enum {
    PLUMB_MID_GREY = 128,
    PLUMB_ATLAS_CELLS = 16,
    PLUMB_LEAST_TILE = 16,
    PLUMB_MOST_TILE = 2048,
    PLUMB_MOST_FACET_SIZE = 4096,
    PLUMB_FACET_PATTERN_SIZE = 512,
    PLUMB_USUAL_FACETS = 16,
    PLUMB_LEAST_FACETS = 4,
    PLUMB_MOST_FACETS = 64,
};

plumb_status plumb_check_bakeable(const plumb_image *image, plumb_error *err);

typedef struct plumb_detail_facts {
    uint32_t mean;  // as 0xrrggbb
    size_t clipped; // texels further from it than a map can hold
} plumb_detail_facts;

// The image's mean less the image, plus mid-grey. A texel counts by its alpha in both.
plumb_status plumb_bake_detail(const plumb_image *image, plumb_image **out,
                               plumb_detail_facts *facts, plumb_error *err);

// An atlas of mid-grey cells. `tile_size` is a power of two.
plumb_status plumb_atlas_create(int tile_size, plumb_image **out, plumb_error *err);

// Scales the image to the tile's size, and repeats it into the cell's border.
plumb_status plumb_atlas_put(plumb_image *atlas, int cell, const plumb_image *image,
                             plumb_error *err);

// The picture `detail_atlas`.
plumb_status plumb_make_detail_atlas(int layer_index, plumb_image **out, plumb_error *err);

// Each patch of one colour is a cell, but for black and transparency. The result is smaller than
// the image if a cell reaches over 63 texels from its centre.
plumb_status plumb_bake_facets(const plumb_image *image, plumb_image **out, size_t *cell_count,
                               plumb_error *err);

typedef enum plumb_facet_pattern {
    PLUMB_FACET_STROKES,
    PLUMB_FACET_TRIANGLES,
} plumb_facet_pattern;

// An image for plumb_bake_facets, which tiles. It has about `across` cells from side to side.
plumb_status plumb_paint_facets(plumb_facet_pattern pattern, int across, uint32_t seed,
                                plumb_image **out, plumb_error *err);

// A registered picture, with its layers one below another.
plumb_status plumb_bake_picture(const plumb_picture *picture, plumb_image **out, plumb_error *err);

#endif
