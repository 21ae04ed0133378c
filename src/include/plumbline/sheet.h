// Labelled contact sheets, and Markdown pages about shaders. See docs/sheets.md.
#ifndef PLUMBLINE_SHEET_H
#define PLUMBLINE_SHEET_H

#include "plumbline/scene.h"

#define PLUMB_SHEET_MAX_CELLS 1024
#define PLUMB_SHEET_MAX_PIXELS (1 << 26)

// What changes from one row, or column, to the next. Zeroed, nothing does.
typedef struct plumb_sheet_axis {
    const char *sweep;  // "shots", "shots=A,B", "views", "views=A,B" or "PATH=A,B"
    const char *labels; // "A,B", one for each step; NULL to name them after the steps
} plumb_sheet_axis;

// Zeroed, these ask for every shot.
typedef struct plumb_sheet_options {
    const char *title;
    plumb_shot_options shot; // for every cell
    int across;              // cells in a row, where there is one axis; 0 to have it chosen

    // For a sheet alone.
    plumb_sheet_axis rows, columns;
    const char *const *filters; // as in plumb_suite_options
    size_t filter_count;

    // For a page alone.
    const char *shader;         // only this port, or the .gdshader of this file name
    const char *picture_folder; // relative to the page; NULL for its own
} plumb_sheet_options;

typedef struct plumb_sheet_cell {
    const char *row, *column; // its labels; NULL for an axis that the sheet lacks
    plumb_region box;         // where its picture is
} plumb_sheet_cell;

typedef struct plumb_sheet {
    plumb_image *image;
    const plumb_sheet_cell *cells; // row by row
    size_t cell_count;
} plumb_sheet;

// Draws the sheet of a folder of scenes, or of anything that plumb_scene_open takes. Each cell has
// the pixels of plumb_scene_render. On PLUMB_OK the caller owns *out.
plumb_status plumb_sheet_draw(plumb_context *context, const char *path,
                              const plumb_sheet_options *options, plumb_sheet **out,
                              plumb_error *err);

// Accepts NULL.
void plumb_sheet_destroy(plumb_sheet *sheet);

// Writes a page about the shaders of one shot to `page_path`, which ends in ".md", after its
// pictures. `written`, if given, is told the path of each picture.
plumb_status plumb_sheet_write_page(plumb_context *context, const char *scene_path,
                                    const plumb_sheet_options *options, const char *page_path,
                                    void (*written)(void *user, const char *path), void *user,
                                    plumb_error *err);

#endif
