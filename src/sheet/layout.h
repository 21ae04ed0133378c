// Where a sheet's pictures, labels and legends go.
#ifndef PLUMB_SHEET_LAYOUT_H
#define PLUMB_SHEET_LAYOUT_H

#include "plumbline/inspect.h"
#include "plumbline/sheet.h"

// What is written under the picture of a view. Zeroed for any other.
typedef struct plumb_caption {
    const char *text;
    plumb_legend *legend;
} plumb_caption;

typedef struct plumb_sheet_layout {
    const char *title;
    plumb_sheet_cell *cells; // at first, their boxes have only a size
    const plumb_caption *captions;
    size_t count;
    size_t across; // cells in a row; 0 to have it chosen
    int width, height;
} plumb_sheet_layout;

// Places the cells and sets the size.
void plumb_sheet_lay_out(plumb_sheet_layout *layout);

// Paints all but the pictures on an image of that size.
void plumb_sheet_paint(plumb_sheet_layout *layout, plumb_image *image);

#endif
