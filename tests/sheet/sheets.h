// Sheets as a user makes them, and ways to read them back.
#ifndef PLUMB_TESTS_SHEETS_H
#define PLUMB_TESTS_SHEETS_H

#include "cli/expect.h"
#include "plumbline/image.h"
#include "support/pixels.h"

typedef struct made_sheet {
    plumb_image *image;
    json_t *json;
} made_sheet;

// Writes quad.scene.json: a 160x40 frame filled by a shader whose colour is (red, green, 0) and
// whose value `part` is a quarter. Its shots are "dim" and "viewed".
void write_quad_scene(void);

// Runs `sheet` into sheet.png.
made_sheet make_sheet(const char *arguments);
void free_sheet(made_sheet sheet);

plumb_region cell_box(made_sheet sheet, size_t cell);

// Whether a cell has exactly the pixels that `render` gives for these arguments.
bool cell_is_render(made_sheet sheet, size_t cell, const char *arguments);

// How many times a line of text stands wholly within a region, at two pixels to a dot.
int count_text(const plumb_image *image, plumb_region within, const char *text);

#endif
