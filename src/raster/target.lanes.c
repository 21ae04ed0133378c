// Between a tile's planes and the pass's images.
#include "raster/tile_latitude.h"

typedef struct extent {
    int width, height;
} extent;

static extent extent_of(const tile *t)
{
    return (extent){t->box.right - t->box.left + 1, t->box.bottom - t->box.top + 1};
}

static size_t pixel_index(const tile *t, int x, int y)
{
    return (size_t)(t->box.top + y) * t->pass->width + t->box.left + x;
}

PLUMB_INLINE int group_of(int x, int y)
{
    return y / 2 * TILE_GROUPS_ACROSS + x / GROUP_WIDTH;
}

PLUMB_INLINE int lane_of(int x, int y)
{
    return x % GROUP_WIDTH / 2 * 4 + y % 2 * 2 + x % 2;
}

// Where two lanes side by side are, in the two rows of pixels that a row of groups makes.
PLUMB_INLINE uint32_t *pair_in(uint32_t rows[2][PLUMB_TILE_SIZE], int group, int pair)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "red is packed in the lowest byte");
    return &rows[pair % 2][group * GROUP_WIDTH + pair / 2 * 2];
}

static void decode_rows(uint32_t rows[2][PLUMB_TILE_SIZE], vec3w *colors)
{
    for (int group = 0; group < TILE_GROUPS_ACROSS; group++) {
        floatq quads[PLUMB_QUADS];
        PLUMB_UNROLL
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            const uint32_t *top = pair_in(rows, group, 2 * quad);
            const uint32_t *bottom = pair_in(rows, group, 2 * quad + 1);
            typedef uint32_t uintq __attribute__((vector_size(sizeof(floatq))));
            quads[quad] = (floatq)(uintq){top[0], top[1], bottom[0], bottom[1]};
        }
        const intw packed = (intw)join_quadsw(quads);
        colors[group] =
            (vec3w){to_floatw(packed & 0xff) / 255.0f, to_floatw(packed >> 8 & 0xff) / 255.0f,
                    to_floatw(packed >> 16 & 0xff) / 255.0f};
    }
}

static void load_backdrop(tile *t)
{
    const extent size = extent_of(t);
    uint32_t rows[2][PLUMB_TILE_SIZE] = {{0}};
    for (int y = 0; y < size.height; y += 2) {
        for (int row = 0; row < 2 && y + row < size.height; row++) {
            memcpy(rows[row], (uint32_t *)t->pass->target->pixels + pixel_index(t, 0, y + row),
                   size.width * sizeof(uint32_t));
        }
        decode_rows(rows, &t->color[0][group_of(0, y)]);
    }
}

void PLUMB_KERNEL(plumb_tile_load)(tile *t)
{
    const plumb_pass *pass = t->pass;
    const vec3w background = splat3w(plumb_background_of(pass));
    for (int sample = 0; sample < t->samples; sample++) {
        for (int group = 0; group < TILE_GROUPS; group++) {
            t->color[sample][group] = background;
            t->depth[sample][group] = splatw(0.0f);
        }
    }
    if (pass->kind == PLUMB_PASS_CANVAS) {
        load_backdrop(t);
    }
}

// The plain mean of the linear samples, left in the first.
static void resolve(tile *t)
{
    for (int group = 0; group < TILE_GROUPS; group++) {
        const vec3w sum = add3w(add3w(t->color[0][group], t->color[1][group]),
                                add3w(t->color[2][group], t->color[3][group]));
        t->color[0][group] = scale3w(sum, 0.25f);
    }
    for (int group = 0; t->pass->depth_target && group < TILE_GROUPS; group++) {
        t->depth[0][group] = 0.25f * ((t->depth[0][group] + t->depth[1][group]) +
                                      (t->depth[2][group] + t->depth[3][group]));
    }
}

PLUMB_INLINE intw level_of(const tile *t, floatw value, bool srgb)
{
    return srgb ? plumb_srgb_levelw(t->srgb, value)
                : to_int_in_rangew(saturatew(value) * 255.0f + 0.5f);
}

// Packs one row of groups into two rows of pixels. Without `alphas`, they are opaque.
PLUMB_INLINE void encode_rows(const tile *t, const vec3w *colors, const floatw *alphas, bool srgb,
                              uint32_t rows[2][PLUMB_TILE_SIZE])
{
    for (int group = 0; group < TILE_GROUPS_ACROSS; group++) {
        const vec3w color = colors[group];
        uintw packed = (uintw)(level_of(t, color.x, srgb) | level_of(t, color.y, srgb) << 8 |
                               level_of(t, color.z, srgb) << 16);
        if (alphas) {
            packed |= (uintw)level_of(t, alphas[group], false) << 24;
        } else {
            packed |= 0xff000000U;
        }
        PLUMB_UNROLL
        for (int pair = 0; pair < PLUMB_LANES / 2; pair++) {
            memcpy(pair_in(rows, group, pair), (const char *)&packed + pair * 2 * sizeof(uint32_t),
                   2 * sizeof(uint32_t));
        }
    }
}

static void store_picture(tile *t)
{
    const plumb_pass *pass = t->pass;
    const extent size = extent_of(t);
    uint32_t rows[2][PLUMB_TILE_SIZE];
    for (int y = 0; y < size.height; y += 2) {
        vec3w *colors = &t->color[0][group_of(0, y)];
        if (pass->kind != PLUMB_PASS_COLOR) {
            // The plane of depths holds the alphas.
            encode_rows(t, colors, pass->keeps_alpha ? &t->depth[0][group_of(0, y)] : NULL, false,
                        rows);
        } else if (y == 0 || !t->is_blank) {
            pass->model->tonemap(&pass->view.environment, colors, TILE_GROUPS_ACROSS);
            encode_rows(t, colors, NULL, true, rows);
        }
        for (int row = 0; row < 2 && y + row < size.height; row++) {
            memcpy((uint32_t *)pass->target->pixels + pixel_index(t, 0, y + row), rows[row],
                   size.width * sizeof(uint32_t));
        }
    }
}

static void store_floats(const tile *t)
{
    const plumb_pass *pass = t->pass;
    const extent size = extent_of(t);
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            const vec3w *color = &t->color[0][group_of(x, y)];
            const int lane = lane_of(x, y);
            plumb_vec4 *pixel = (plumb_vec4 *)pass->target->pixels + pixel_index(t, x, y);
            if (pass->kind == PLUMB_PASS_ROUGHNESS) {
                pixel->w = color->x[lane];
            } else {
                *pixel = (plumb_vec4){color->x[lane], color->y[lane], color->z[lane], 1};
            }
            if (pass->depth_target) {
                ((plumb_vec4 *)pass->depth_target->pixels)[pixel_index(t, x, y)] =
                    (plumb_vec4){t->depth[0][group_of(x, y)][lane], 0, 0, 1};
            }
        }
    }
}

void PLUMB_KERNEL(plumb_tile_store)(tile *t)
{
    // Godot's normal-roughness texture takes one sample, since a mean is no surface's normal.
    if (t->samples > 1 && t->pass->kind == PLUMB_PASS_COLOR) {
        resolve(t);
    }
    if (t->pass->target->format == PLUMB_RGBA_FLOAT) {
        store_floats(t);
    } else if (t->pass->view.latitude && !t->pass->keeps_alpha) {
        PLUMB_KERNEL(plumb_tile_store_levels)(t);
    } else {
        store_picture(t);
    }
}
