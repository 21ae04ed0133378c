#include "raster/tile_latitude.h"

#include "plumbline/lane_maths.h"

// A few roundings on the way from a vertex to a fragment.
#define INTERPOLATION_ERROR 0x1p-22f

// Godot stores normals and tangents in two 16-bit numbers each.
#define DIRECTION_ERROR 0x1p-14f

void PLUMB_KERNEL(plumb_tile_vary_inputs)(tile *t)
{
    const plumb_latitude *latitude = t->pass->view.latitude;
    const plumb_layout *layout = t->queue.item->layout;
    for (int slot = 0; latitude->error_side != 0 && slot < layout->smooth_count; slot++) {
        const size_t at = layout->target[slot] * sizeof(floatw);
        const bool is_direction =
            at >= offsetof(plumb_fragment, normal) && at < offsetof(plumb_fragment, uv);
        floatw sides = {0};
        for (int lane = 0; lane < PLUMB_LANES; lane++) {
            sides[lane] = lane < 4 ? (float)plumb_latitude_side(latitude, ~(4U * slot + lane))
                                   : sides[lane - 4];
        }
        for (int group = 0; group < t->queue.count; group++) {
            floatw *input = (floatw *)&t->fragments[group] + layout->target[slot];
            *input += sides * absw(*input) * INTERPOLATION_ERROR +
                      (is_direction ? sides[0] * DIRECTION_ERROR : 0);
        }
    }
    for (int group = 0; (layout->reads & PLUMB_READS_FRAGCOORD) && group < t->queue.count;
         group++) {
        t->fragments[group].fragcoord.z *= 1 + (float)latitude->error_side * INTERPOLATION_ERROR;
    }
}

static intw steps_of(floatw value, bool srgb, float offset)
{
    const floatw encoded = srgb ? linear_to_srgbw(saturatew(value)) : value;
    const floatw level = clampw(saturatew(encoded) * 255.0f + offset, 0.0f, 255.0f);
    return to_int_in_rangew(level * (float)PLUMB_LEVEL_STEPS + 0.5f);
}

static uintw rounded(intw steps)
{
    return (uintw)(steps + PLUMB_LEVEL_STEPS / 2) / PLUMB_LEVEL_STEPS;
}

static void store_rows(tile *t, vec3w *colors, int y)
{
    const plumb_pass *pass = t->pass;
    const plumb_latitude *latitude = pass->view.latitude;
    const bool lit = pass->kind == PLUMB_PASS_COLOR;
    for (int group = 0; lit && group < TILE_GROUPS_ACROSS; group++) {
        colors[group] = stored_color(latitude->half_rounding, colors[group]);
    }
    if (lit) {
        pass->model->tonemap(&pass->view.environment, colors, TILE_GROUPS_ACROSS);
    }
    for (int group = 0; group < TILE_GROUPS_ACROSS; group++) {
        const float offset = latitude->level_offset;
        const intw red = steps_of(colors[group].x, lit, offset);
        const intw green = steps_of(colors[group].y, lit, offset);
        const intw blue = steps_of(colors[group].z, lit, offset);
        const uintw packed = rounded(red) | rounded(green) << 8 | rounded(blue) << 16 | 0xff000000U;
        const intw columns = t->box.left + group * GROUP_WIDTH + lane_xw();
        const intw rows = t->box.top + y + lane_yw();
        const intw indices = rows * pass->width + columns;
        uint32_t inside = mask_bitsw((columns <= t->box.right) & (rows <= t->box.bottom));
        for (; inside != 0; inside &= inside - 1) {
            const int lane = __builtin_ctz(inside);
            ((uint32_t *)pass->target->pixels)[indices[lane]] = packed[lane];
            latitude->levels[indices[lane]] =
                (plumb_levels){(int16_t)red[lane], (int16_t)green[lane], (int16_t)blue[lane], 0};
        }
    }
}

void PLUMB_KERNEL(plumb_tile_store_levels)(tile *t)
{
    for (int y = 0; t->box.top + y <= t->box.bottom; y += 2) {
        store_rows(t, &t->color[0][y / 2 * TILE_GROUPS_ACROSS], y);
    }
}
