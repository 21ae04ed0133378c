// The atlases' pages. Each is drawn by the first thread that samples it, so a frame pays only for
// what its pixels look at, and no page's content depends on which others were drawn.
#ifndef PLUMB_RASTER_SHADOW_PAGES_H
#define PLUMB_RASTER_SHADOW_PAGES_H

#include "raster/pipeline.h"
#include "raster/shadow_layout.h"

typedef struct plumb_shadow_pages plumb_shadow_pages;

// On PLUMB_OK the caller owns *out.
plumb_status plumb_shadow_pages_create(plumb_renderer *renderer, plumb_shadow_pages **out,
                                       plumb_error *err);

// Accepts NULL.
void plumb_shadow_pages_destroy(plumb_shadow_pages *pages);

// Forgets every page, and gives each of the renderer's workers a reader of the layout's maps. A map
// must have its bins before it is read.
plumb_status plumb_shadow_pages_reset(plumb_shadow_pages *pages, const plumb_shadow_layout *layout,
                                      plumb_error *err);

// Makes all of a map's pages now, from pass.shadow_depths if it is set. Its bins may then go.
plumb_status plumb_shadow_pages_complete(plumb_shadow_pages *pages, const plumb_shadow_map *map,
                                         plumb_error *err);

// Fails if drawing any page has, since the last reset.
plumb_status plumb_shadow_pages_check(const plumb_shadow_pages *pages, plumb_error *err);

// Depths are floats in a tile's order, aligned for lanes.
typedef struct plumb_shadow_kernels {
    // Writes a page as the atlas keeps it.
    void (*store)(plumb_atlas atlas, const float *depths, uint32_t *words);
    // The page of a paraboloid whose top left texel is `from` in its map.
    void (*unfold)(plumb_shadow_reader *reader, const plumb_shadow_map *map, plumb_point from,
                   float *depths);
} plumb_shadow_kernels;

PLUMB_DECLARE_KERNELS(plumb_shadow_kernels, plumb_shadow_stage);

#endif
