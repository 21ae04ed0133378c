#include "image/texture_layout.h"

#include <stdlib.h>
#include <string.h>

static void wrap_layer(plumb_texture *texture, int level, int layer)
{
    const plumb_texture_size size = texture_size_at(texture, level);
    const size_t bytes = texture_texel_bytes(texture);
    for (int y = 0; y < size.height; y++) {
        char *row = texture_texel(texture, level, layer, 0, y);
        memcpy(row - bytes, row + (size_t)(size.width - 1) * bytes, bytes);
        memcpy(row + (size_t)size.width * bytes, row, bytes);
    }
    const size_t row_bytes = (size_t)(size.width + 2) * bytes;
    char *top = texture_texel(texture, level, layer, -1, 0);
    memcpy(top - row_bytes, top + (size_t)(size.height - 1) * row_bytes, row_bytes);
    memcpy(top + (size_t)size.height * row_bytes, top, row_bytes);
}

// Each face's rightward and downward directions, from Vulkan's table of cube map face selection.
static const struct {
    int right_axis, right_sign, down_axis, down_sign;
} faces[6] = {{2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1},
              {0, 1, 2, -1},  {0, 1, 1, -1}, {0, -1, 1, -1}};

// Fills border texel (x, y), which is not a corner, by folding it over the cube's edge.
static void fold_over_edge(plumb_texture *texture, int level, int layer, int x, int y)
{
    const int side = texture_side_at(texture->size.width, level);
    const int face = layer % 6;
    int point[3]; // from the cube's centre, in half texels
    point[face / 2] = face % 2 ? 1 - side : side - 1;
    point[faces[face].right_axis] = faces[face].right_sign * (2 * x + 1 - side);
    point[faces[face].down_axis] = faces[face].down_sign * (2 * y + 1 - side);

    const int axis = x < 0 || x == side ? faces[face].right_axis : faces[face].down_axis;
    const int next = 2 * axis + (point[axis] < 0);
    const int next_x = (faces[next].right_sign * point[faces[next].right_axis] + side - 1) / 2;
    const int next_y = (faces[next].down_sign * point[faces[next].down_axis] + side - 1) / 2;
    memcpy(texture_texel(texture, level, layer, x, y),
           texture_texel(texture, level, layer - face + next, next_x, next_y),
           texture_texel_bytes(texture));
}

// Three texels meet at a cube's corner; their mean stands in for the fourth.
static void average_corner(plumb_texture *texture, int level, int layer, int x, int y)
{
    const int inner_x = abs(x) - 1;
    const int inner_y = abs(y) - 1;
    const void *met[3] = {texture_texel(texture, level, layer, inner_x, inner_y),
                          texture_texel(texture, level, layer, x, inner_y),
                          texture_texel(texture, level, layer, inner_x, y)};
    void *corner = texture_texel(texture, level, layer, x, y);
    for (int channel = 0; channel < 4; channel++) {
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            sum += texture->is_float ? (double)((const float *)met[i])[channel]
                                     : ((const int16_t *)met[i])[channel];
        }
        if (texture->is_float) {
            ((float *)corner)[channel] = (float)(sum / 3);
        } else {
            ((int16_t *)corner)[channel] =
                (int16_t)((int)(sum / 3 + TEXEL_BIAS + 0.5) - TEXEL_BIAS);
        }
    }
}

static void join_face(plumb_texture *texture, int level, int layer)
{
    const int side = texture_side_at(texture->size.width, level);
    for (int i = 0; i < side; i++) {
        fold_over_edge(texture, level, layer, -1, i);
        fold_over_edge(texture, level, layer, side, i);
        fold_over_edge(texture, level, layer, i, -1);
        fold_over_edge(texture, level, layer, i, side);
    }
    for (int corner = 0; corner < 4; corner++) {
        average_corner(texture, level, layer, corner % 2 ? side : -1, corner / 2 ? side : -1);
    }
}

void plumb_texture_fill_borders(plumb_texture *texture, int level)
{
    for (int layer = 0; layer < texture_size_at(texture, level).layers; layer++) {
        if (texture_is_cube(texture)) {
            join_face(texture, level, layer);
        } else {
            wrap_layer(texture, level, layer);
        }
    }
}
