// From the inside of a layer's first map to its border and its coarser levels.
#include "godot/octahedron.h"
#include "godot/radiance.h"

static plumb_vec4 *row_of(const radiance_store *store, plumb_radiance_map map, int y)
{
    return store->texels + map.first + (ptrdiff_t)y * map.size;
}

// Past an edge, the map goes on as its own image turned half round that edge's middle.
static void fill_border(const radiance_store *store, plumb_radiance_map map)
{
    const int border = radiance_border_of(map);
    const int last = map.size - 1;
    for (int y = border; y <= last - border; y++) {
        plumb_vec4 *row = row_of(store, map, y);
        const plumb_vec4 *opposite = row_of(store, map, last - y);
        for (int x = 0; x < border; x++) {
            row[x] = opposite[2 * border - 1 - x];
            row[last - x] = opposite[last - (2 * border - 1 - x)];
        }
    }
    for (int y = 0; y < border; y++) {
        for (int x = 0; x <= last; x++) {
            row_of(store, map, y)[x] = row_of(store, map, 2 * border - 1 - y)[last - x];
            row_of(store, map, last - y)[x] =
                row_of(store, map, last - (2 * border - 1 - y))[last - x];
        }
    }
}

// Of a halved texel's four taps: half evenly, and half by Godot's guess at their solid angles. On a
// fine map, those are within a hundredth of each other.
static floatq corner_weights(int x, int y, int size)
{
    _Static_assert(PLUMB_LANES == 4, "a lane for each corner");
    if (size >= RADIANCE_SIZE / 4) {
        return splatw(0.25f);
    }
    const floatw across = {0.125f, 0.875f, 0.125f, 0.875f};
    const floatw down = {0.125f, 0.125f, 0.875f, 0.875f};
    const float texel = 1.0f / (float)size;
    const vec2w uv = {(across + (float)x) * texel, (down + (float)y) * texel};
    const floatw reach = absw(octahedral_direction(uv).z) + 1.0f;
    const floatw area = 1.0f / (reach * reach * reach);
    return area * (0.5f / ((area[0] + area[1]) + (area[2] + area[3]))) + 0.125f;
}

// A bilinear tap that lies a quarter of the way from the inner texel to the outer one.
static inline floatq corner_tap(const plumb_vec4 *inner_row, const plumb_vec4 *outer_row, int inner,
                                int outer)
{
    return 0.5625f * load_quad(&inner_row[inner]) + 0.0625f * load_quad(&outer_row[outer]) +
           0.1875f * (load_quad(&inner_row[outer]) + load_quad(&outer_row[inner]));
}

static void halve(const radiance_store *store, plumb_radiance_map from, plumb_radiance_map to)
{
    const int last = to.size - 1;
    for (int y = 0; y <= last; y++) {
        const plumb_vec4 *upper = row_of(store, from, 2 * y);
        const plumb_vec4 *lower = row_of(store, from, 2 * y + 1);
        const plumb_vec4 *above = y > 0 ? upper - from.size : upper;
        const plumb_vec4 *below = y < last ? lower + from.size : lower;
        for (int x = 0; x <= last; x++) {
            const int before = 2 * x - (x > 0);
            const int after = 2 * x + 1 + (x < last);
            const floatq weights = corner_weights(x, y, to.size);
            const floatq top = weights[0] * corner_tap(upper, above, 2 * x, before) +
                               weights[1] * corner_tap(upper, above, 2 * x + 1, after);
            const floatq bottom = weights[2] * corner_tap(lower, below, 2 * x, before) +
                                  weights[3] * corner_tap(lower, below, 2 * x + 1, after);
            store_quad(&row_of(store, to, y)[x], as_half(top + bottom));
        }
    }
}

static inline floatq softened(floatq before, floatq middle, floatq after, float spread)
{
    return middle + spread * ((before + after) - 2.0f * middle);
}

// Blurs a map that was baked at this level's size as much as halving down to it would have.
static void soften(const radiance_store *store, plumb_radiance_map from, plumb_radiance_map to,
                   int level)
{
    const float spread = 0.125f - 0.125f / (float)(1 << 2 * level);
    const int last = to.size - 1;
    floatq columns[RADIANCE_SIZE / 2];
    for (int y = 0; y <= last; y++) {
        const plumb_vec4 *above = row_of(store, from, y - (y > 0));
        const plumb_vec4 *below = row_of(store, from, y + (y < last));
        for (int x = 0; x <= last; x++) {
            columns[x] = softened(load_quad(&above[x]), load_quad(&row_of(store, from, y)[x]),
                                  load_quad(&below[x]), spread);
        }
        for (int x = 0; x <= last; x++) {
            store_quad(&row_of(store, to, y)[x],
                       softened(columns[x - (x > 0)], columns[x], columns[x + (x < last)], spread));
        }
    }
}

void plumb_godot_derive_levels(const radiance_store *store, int layer)
{
    const plumb_radiance_map *maps = store->shared.maps[layer];
    fill_border(store, maps[0]);
    for (int level = store->first_level[layer] + 1; level < PLUMB_RADIANCE_LEVELS; level++) {
        if (maps[level].size == maps[level - 1].size) {
            soften(store, maps[level - 1], maps[level], level);
        } else {
            halve(store, maps[level - 1], maps[level]);
        }
    }
}
