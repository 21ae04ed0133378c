// The functions of tricks/helpers.gdshaderinc over lanes, with the same bits.
#ifndef PLUMBLINE_LANE_HELPERS_H
#define PLUMBLINE_LANE_HELPERS_H

#include "plumbline/lane_maths.h"
#include "plumbline/sampling.h"

// Four colours side by side, as `across` runs from 0 to 1.
PLUMB_INLINE vec3w four_colorsw(floatw across, vec3w first, vec3w second, vec3w third, vec3w fourth)
{
    return select3w(across < 0.5f, select3w(across < 0.25f, first, second),
                    select3w(across < 0.75f, third, fourth));
}

// From 0 to 1 and back at a steady pace, once in each period.
PLUMB_INLINE floatw sweepw(floatw seconds, floatw period)
{
    return 1.0f - absw(fractw(seconds / period) * 2.0f - 1.0f);
}

// 1 from `low` to `high`, both included, and 0 elsewhere.
PLUMB_INLINE floatw range_maskw(floatw value, floatw low, floatw high)
{
    return selectw((value >= low) & (value <= high), 1.0f, 0.0f);
}

// The nearest multiple of `spacing`; a half goes up.
PLUMB_INLINE floatw snap_to_gridw(floatw value, floatw spacing)
{
    return floorw(value / spacing + 0.5f) * spacing;
}

PLUMB_INLINE vec2w snap_to_grid2w(vec2w value, floatw spacing)
{
    return (vec2w){snap_to_gridw(value.x, spacing), snap_to_gridw(value.y, spacing)};
}

PLUMB_INLINE vec3w snap_to_grid3w(vec3w value, floatw spacing)
{
    return (vec3w){snap_to_gridw(value.x, spacing), snap_to_gridw(value.y, spacing),
                   snap_to_gridw(value.z, spacing)};
}

// Repeats `uv` inside one cell of a grid of columns and rows, counted along the rows from 0.
// `margin` is the share of a cell that is left out on each side.
PLUMB_INLINE vec2w atlas_tilew(vec2w uv, floatw index, plumb_vec2 grid, float margin)
{
    const floatw cell = clampw(floorw(index + 0.5f), 0.0f, grid.x * grid.y - 1.0f);
    const floatw row = floorw((cell + 0.5f) / grid.x);
    const float inside = 1.0f - 2.0f * margin;
    return (vec2w){(cell - row * grid.x + margin + fractw(uv.x) * inside) / grid.x,
                   (row + margin + fractw(uv.y) * inside) / grid.y};
}

// ---- The atlases of `plumbline bake atlas`

// What follows from the texture's size. Make it once for a batch.
typedef struct plumb_tile_atlas {
    const plumb_sampler *sampler;
    float tile_size;
    float last_level; // the next would mix cells
} plumb_tile_atlas;

PLUMB_INLINE plumb_tile_atlas plumb_tile_atlas_of(const plumb_sampler *sampler)
{
    const float width = (float)plumb_texture_get_size(sampler->texture).width;
    return (plumb_tile_atlas){sampler, width / 4.5f,
                              __builtin_floorf(plumb_log2(width / 36.0f) + 0.5f)};
}

// The mip level that a tile needs, with no jump where `uv` wraps.
PLUMB_INLINE floatw atlas_levelw(const plumb_tile_atlas *atlas, vec2w uv)
{
    const vec2w across = {dfdxw(uv.x) * atlas->tile_size, dfdxw(uv.y) * atlas->tile_size};
    const vec2w down = {dfdyw(uv.x) * atlas->tile_size, dfdyw(uv.y) * atlas->tile_size};
    const floatw longer =
        maxw(across.y * across.y + across.x * across.x, down.y * down.y + down.x * down.x);
    return 0.5f * log2w(maxw(longer, 1.0f));
}

// One tile, which repeats with no seam and takes nothing from its neighbours. `level` is from
// atlas_levelw.
PLUMB_INLINE vec4w atlas_texturew(const plumb_tile_atlas *atlas, vec2w uv, floatw index,
                                  floatw level)
{
    const vec2w at = atlas_tilew(uv, index, (plumb_vec2){4, 4}, 0.055555556f);
    return texture_lodw(atlas->sampler, (vec3w){.x = at.x, .y = at.y},
                        minw(level, atlas->last_level));
}

#endif
