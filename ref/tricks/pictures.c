// The tricks' pictures: two textures of facets, and coarse textures to try the shaders on.
#include "tricks/bake.h"
#include "tricks/tricks.h"

#include <stdlib.h>

// ---- Facets

static plumb_status make_facets(plumb_facet_pattern pattern, plumb_image **out, plumb_error *err)
{
    plumb_image *cells = NULL;
    *out = NULL;
    PLUMB_TRY(plumb_paint_facets(pattern, PLUMB_USUAL_FACETS, 1, &cells, err));
    const plumb_status status = plumb_bake_facets(cells, out, &(size_t){0}, err);
    plumb_image_destroy(cells);
    return status;
}

static plumb_status make_strokes(int layer_index, plumb_image **out, plumb_error *err)
{
    (void)layer_index;
    return make_facets(PLUMB_FACET_STROKES, out, err);
}

static plumb_status make_triangles(int layer_index, plumb_image **out, plumb_error *err)
{
    (void)layer_index;
    return make_facets(PLUMB_FACET_TRIANGLES, out, err);
}

// ---- Coarse textures

enum {
    FACE = 32,
};

// Colours are 0xrrggbb.
typedef struct stuff {
    uint32_t color, mask;
} stuff;

static bool within(int x, int y, int left, int top, int right, int bottom)
{
    return x >= left && x < right && y >= top && y < bottom;
}

// A box's faces lie three by two: front, right, back; left, top, bottom.
static stuff carton_at(int column, int row)
{
    static const stuff board = {0xb48c5c, 0x282828}, ink = {0x50382c, 0x282828};
    static const stuff paper = {0xe8e4d8, 0x707070}, print = {0x585860, 0x707070};
    static const stuff strap = {0x38587c, 0xd0d0d0}, tape = {0xc8a464, 0};
    const int face = row / FACE * 3 + column / FACE, x = column % FACE, y = row % FACE;
    const bool is_end = face == 1 || face == 3, is_lid = face >= 4;
    if (!is_end && abs(2 * x - 31) > 18 && abs(2 * x - 31) < 24) {
        return strap;
    }
    if ((is_lid && within(x, y, 0, 13, FACE, 19)) || (is_end && within(x, y, 13, 0, 19, 9))) {
        return tape;
    }
    if (face == 0 && within(x, y, 10, 7, 22, 19)) {
        const bool in_text = within(x, y, 11, 9, 21 - y % 3 * 2, 14) && y % 2;
        return in_text || (within(x, y, 12, 15, 21, 18) && x % 3 != 1) ? print : paper;
    }
    const bool in_arrow = within(x, y, 15, 18, 17, 27) || (y < 21 && abs(2 * x - 31) < 2 * y - 32);
    return is_end && in_arrow ? ink : board;
}

static uint32_t carton_color(int x, int y)
{
    return carton_at(x, y).color;
}

static uint32_t carton_mask(int x, int y)
{
    return carton_at(x, y).mask;
}

// Diamonds inside a border.
static uint32_t carpet_color(int x, int y)
{
    static const uint32_t navy = 0x2c3c5c, red = 0x983830, gold = 0xd0a050, cream = 0xdcd0b4;
    const uint32_t rings[] = {cream, navy, navy, gold, red, red, navy, cream, red, red, red, gold};
    const int across = abs(2 * x + 1 - FACE) / 2, down = abs(2 * y + 1 - FACE) / 2;
    const int from_edge = FACE / 2 - 1 - (across > down ? across : down);
    if (from_edge < 3) {
        return from_edge == 1 ? ((x + y) / 2 % 2 ? gold : red) : navy;
    }
    return rings[(size_t)(across + down) % PLUMB_COUNT(rings)];
}

static plumb_status paint(int width, int height, uint32_t (*color_at)(int x, int y),
                          plumb_image **out, plumb_error *err)
{
    PLUMB_TRY(plumb_image_create(width, height, PLUMB_RGBA8, out, err));
    for (int i = 0; i < width * height; i++) {
        plumb_set_texel(*out, (size_t)i, color_at(i % width, i / width));
    }
    return PLUMB_OK;
}

static plumb_status make_carton(int layer_index, plumb_image **out, plumb_error *err)
{
    (void)layer_index;
    return paint(3 * FACE, 2 * FACE, carton_color, out, err);
}

static plumb_status make_carton_mask(int layer_index, plumb_image **out, plumb_error *err)
{
    (void)layer_index;
    return paint(3 * FACE, 2 * FACE, carton_mask, out, err);
}

static plumb_status make_carpet(int layer_index, plumb_image **out, plumb_error *err)
{
    (void)layer_index;
    return paint(FACE, FACE, carpet_color, out, err);
}

static const plumb_picture pictures[] = {
    {"detail_atlas", "Sixteen detail maps, from cardboard to ribs", 1, plumb_make_detail_atlas},
    {"facet_strokes", "Facets like brush strokes", 1, make_strokes},
    {"facet_triangles", "Facets that are pointed triangles", 1, make_triangles},
    {"carton", "A cardboard box with a label, straps and tape, for the shape box", 1, make_carton},
    {"carton_mask", "Its board, label and straps as three greys", 1, make_carton_mask},
    {"carpet", "A carpet of 32 by 32 texels", 1, make_carpet},
};

plumb_status plumb_register_trick_pictures(plumb_registry *registry, plumb_error *err)
{
    for (size_t i = 0; i < PLUMB_COUNT(pictures); i++) {
        PLUMB_TRY(plumb_registry_add_picture(registry, &pictures[i], err));
    }
    return PLUMB_OK;
}
