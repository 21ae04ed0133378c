#include "sheets.h"

#include "image/font.h"

void write_quad_scene(void)
{
    scratch_write("quad.gdshader", "shader_type spatial;\n"
                                   "render_mode unshaded;\n"
                                   "uniform float red = 1.0;\n"
                                   "uniform vec2 green;\n"
                                   "void fragment() {\n"
                                   "  float part = 0.25;\n"
                                   "  ALBEDO = vec3(red, green.y, 0.0);\n"
                                   "}\n");
    scratch_write("quad.scene.json",
                  "{\"format\": 1, \"size\": [160, 40],\n"
                  "\"camera\": {\"position\": [0, 0, 1], \"look_at\": [0, 0, 0]},\n"
                  "\"materials\": {\"m\": {\"shader\": \"quad.gdshader\"}},\n"
                  "\"objects\": [{\"mesh\": \"quad\", \"material\": \"m\", \"scale\": 9}],\n"
                  "\"shots\": {\"viewed\": {\"view\": \"part\"},\n"
                  "            \"dim\": {\"materials.m.params.red\": 0.5}}}");
}

made_sheet make_sheet(const char *arguments)
{
    const program_run run = run_plumbline("sheet %s -o sheet.png --json", arguments);
    cr_assert(run.status == 0, "%s: %s", arguments, run.err);
    return (made_sheet){open_image(scratch_path("sheet.png")), json_loads(run.out, 0, NULL)};
}

void free_sheet(made_sheet sheet)
{
    plumb_image_destroy(sheet.image);
    json_decref(sheet.json);
}

plumb_region cell_box(made_sheet sheet, size_t cell)
{
    plumb_region box;
    cr_assert(json_unpack(json_array_get(json_object_get(sheet.json, "cells"), cell), "{s[iiii]}",
                          "box", &box.x, &box.y, &box.width, &box.height) == 0);
    return box;
}

bool cell_is_render(made_sheet sheet, size_t cell, const char *arguments)
{
    cr_assert(run_plumbline("render %s -o one.png", arguments).status == 0);
    plumb_image *one = open_image(scratch_path("one.png"));
    const plumb_region box = cell_box(sheet, cell);
    bool same = box.width == one->width && box.height == one->height;
    for (int i = 0; same && i < box.width * box.height; i++) {
        const int x = i % box.width, y = i / box.width;
        same = color_at(one, x, y) == color_at(sheet.image, box.x + x, box.y + y);
    }
    plumb_image_destroy(one);
    return same;
}

static bool text_is_at(const plumb_image *image, int x, int y, int right, const char *text)
{
    const unsigned paper = color_at(image, 0, 0);
    for (; *text; text++) {
        const plumb_glyph glyph = plumb_glyph_of((unsigned char)*text);
        if (x + 2 * glyph.width > right) {
            return false;
        }
        for (int i = 0; i < 4 * glyph.width * PLUMB_GLYPH_HEIGHT; i++) {
            const int dx = i % (2 * glyph.width), dy = i / (2 * glyph.width);
            if ((color_at(image, x + dx, y + dy) != paper) != (glyph.rows[dy / 2] >> dx / 2 & 1)) {
                return false;
            }
        }
        x += 2 * (glyph.width + 1);
    }
    return true;
}

int count_text(const plumb_image *image, plumb_region within, const char *text)
{
    int count = 0;
    for (int y = within.y; y + 2 * PLUMB_GLYPH_HEIGHT <= within.y + within.height; y++) {
        for (int x = within.x; x < within.x + within.width; x++) {
            count += text_is_at(image, x, y, within.x + within.width, text);
        }
    }
    return count;
}
