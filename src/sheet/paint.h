// Boxes, text and legends on an 8-bit image. With a NULL image, each call only measures.
#ifndef PLUMB_SHEET_PAINT_H
#define PLUMB_SHEET_PAINT_H

#include "plumbline/inspect.h"

typedef struct plumb_pen {
    uint8_t color[3];
    int scale;      // pixels to a dot of the font
    int most_lines; // longer text ends in "..."
} plumb_pen;

// Clips to the image.
void plumb_paint_box(plumb_image *image, plumb_region box, const uint8_t color[3]);

// On one line, in pixels; at most a little over PLUMB_MAX_IMAGE_SIZE.
int plumb_text_width(const plumb_pen *pen, const char *text);

// Wraps UTF-8 to `width` from the top left corner `x`, `y`, and gives its height. `text` may be
// NULL.
int plumb_paint_text(plumb_image *image, const plumb_pen *pen, int x, int y, int width,
                     const char *text);

// The same for a view's scale or swatches.
int plumb_paint_key(plumb_image *image, const plumb_pen *pen, int x, int y, int width,
                    const plumb_legend *legend);

#endif
