// Where a tile's kernels follow the view's latitude.
#ifndef PLUMB_RASTER_TILE_LATITUDE_H
#define PLUMB_RASTER_TILE_LATITUDE_H

#include "plumbline/latitude.h"
#include "raster/tile.h"

// The latitude, if it leans this item's depth. A surface is sure to pass its own depth.
PLUMB_INLINE const plumb_latitude *depth_latitude(const tile *t, const plumb_item *item)
{
    const plumb_latitude *latitude = t->pass->view.latitude;
    const bool leans = latitude && (latitude->depth_lean > 0 ||
                                    (latitude->depth_lean < 0 && !item->follows_own_depth));
    return leans ? latitude : NULL;
}

// A depth as its test sees it. `latitude` may be NULL.
PLUMB_INLINE floatw tested_depth(const plumb_latitude *latitude, floatw depth)
{
    if (__builtin_expect(!latitude, 1)) {
        return depth;
    }
    const floatw slope = absw(dfdxw(depth)) + absw(dfdyw(depth));
    return maxw(depth + depth * latitude->depth_lean + slope * latitude->depth_lean_pixels, 0.0f);
}

PLUMB_INLINE plumb_half_rounding half_rounding(const tile *t)
{
    const plumb_latitude *latitude = t->pass->view.latitude;
    return latitude && t->pass->kind == PLUMB_PASS_COLOR ? latitude->half_rounding
                                                         : PLUMB_HALF_NEVER;
}

// Keeps the 11 significant bits of a half float.
PLUMB_INLINE vec3w stored_color(plumb_half_rounding rounding, vec3w color)
{
    if (rounding == PLUMB_HALF_NEVER) {
        return color;
    }
    const uint32_t half_step = rounding == PLUMB_HALF_TO_NEAREST ? 0x1000 : 0;
    return (vec3w){(floatw)(((uintw)color.x + half_step) & ~0x1fffU),
                   (floatw)(((uintw)color.y + half_step) & ~0x1fffU),
                   (floatw)(((uintw)color.z + half_step) & ~0x1fffU)};
}

// tile_latitude.lanes.c: errors in the queue's interpolated inputs, and the tile's way into
// the picture and the latitude's levels.
void PLUMB_KERNEL(plumb_tile_vary_inputs)(tile *t);
void PLUMB_KERNEL(plumb_tile_store_levels)(tile *t);

#endif
