// Where changes lie: in which boxes, and beyond which openings.
#include "judge/blame.h"

#include <stdlib.h>
#include <string.h>

// Changed pixels in cells that touch belong to one patch.
enum {
    CELL_SIZE = 8
};

// A surface is in front of its neighbour, not part of it, at less than this share of its depth.
#define NEARER 0.9f

plumb_region plumb_region_union(plumb_region a, plumb_region b)
{
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    const int x = a.x < b.x ? a.x : b.x, y = a.y < b.y ? a.y : b.y;
    const int right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    const int bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (plumb_region){x, y, right - x, bottom - y};
}

static plumb_patch join(plumb_patch a, plumb_patch b)
{
    return (plumb_patch){plumb_region_union(a.box, b.box), a.pixels + b.pixels};
}

// It has a border of empty cells.
typedef struct grid {
    plumb_patch *cells;
    size_t *stack;
    size_t columns;
} grid;

// Empties the cells that it gathers.
static plumb_patch take_patch(const grid *cells, size_t start)
{
    plumb_patch patch = {0};
    size_t depth = 0;
    cells->stack[depth++] = start;
    while (depth > 0) {
        const size_t corner = cells->stack[--depth] - cells->columns - 1;
        for (size_t i = 0; i < 9; i++) {
            const size_t near = corner + i / 3 * cells->columns + i % 3;
            if (cells->cells[near].pixels > 0) {
                patch = join(patch, cells->cells[near]);
                cells->cells[near].pixels = 0;
                cells->stack[depth++] = near;
            }
        }
    }
    return patch;
}

// Keeps the largest in order in all places but the last, which takes in the others.
static void rank_patch(plumb_attribution *out, plumb_patch patch)
{
    for (size_t i = 0; i + 1 < PLUMB_MAX_PATCHES; i++) {
        if (patch.pixels > out->patches[i].pixels) {
            const plumb_patch smaller = out->patches[i];
            out->patches[i] = patch;
            patch = smaller;
        }
    }
    out->patches[PLUMB_MAX_PATCHES - 1] = join(out->patches[PLUMB_MAX_PATCHES - 1], patch);
    out->patch_count += out->patch_count < PLUMB_MAX_PATCHES;
}

static plumb_patch changes_in_row_of_cell(const plumb_survey *survey, int x, int y)
{
    const uint8_t *changed = survey->changed + (size_t)y * survey->width + x;
    const int count = survey->width - x < CELL_SIZE ? survey->width - x : CELL_SIZE;
    unsigned bits = 0;
    size_t pixels = 0;
    for (int i = 0; i < count; i++) {
        bits |= (unsigned)changed[i] << i;
        pixels += changed[i];
    }
    if (bits == 0) {
        return (plumb_patch){0};
    }
    const int first = __builtin_ctz(bits), end = 32 - __builtin_clz(bits);
    return (plumb_patch){{x + first, y, end - first, 1}, pixels};
}

plumb_status plumb_find_patches(const plumb_survey *survey, plumb_attribution *out,
                                plumb_error *err)
{
    const size_t columns = (size_t)survey->width / CELL_SIZE + 3;
    const size_t count = columns * ((size_t)survey->height / CELL_SIZE + 3);
    const grid cells = {calloc(count, sizeof(plumb_patch)), calloc(count, sizeof(size_t)), columns};
    const bool whole = cells.cells && cells.stack;
    for (int y = 0; whole && y < survey->height; y++) {
        plumb_patch *row = cells.cells + ((size_t)y / CELL_SIZE + 1) * columns + 1;
        for (int x = 0; x < survey->width; x += CELL_SIZE, row++) {
            *row = join(*row, changes_in_row_of_cell(survey, x, y));
        }
    }
    for (size_t i = 0; whole && i < count; i++) {
        if (cells.cells[i].pixels > 0) {
            rank_patch(out, take_patch(&cells, i));
        }
    }
    free(cells.cells);
    free(cells.stack);
    return whole ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

// The first part along a ray that stands clear in front of the ray's start.
static int32_t find_rim(const plumb_survey *survey, int x, int y, const int step[2])
{
    const float *depths = survey->scans[PLUMB_AFTER].depths;
    const float start = depths[(size_t)y * survey->width + x];
    float last = start;
    for (; x >= 0 && x < survey->width && y >= 0 && y < survey->height;
         x += step[0], y += step[1]) {
        const size_t pixel = (size_t)y * survey->width + x;
        if (depths[pixel] < NEARER * last && depths[pixel] < NEARER * start) {
            return survey->scans[PLUMB_AFTER].ids->opaque[pixel].part;
        }
        last = depths[pixel];
    }
    return PLUMB_NO_PART;
}

// A doorway has no sill, so three sides are enough.
int32_t plumb_find_opening(const plumb_survey *survey, int x, int y)
{
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int32_t rims[4];
    const char *objects[4];
    for (int i = 0; i < 4; i++) {
        rims[i] = find_rim(survey, x, y, steps[i]);
        objects[i] = plumb_shot_part(survey->sides[PLUMB_AFTER].shot, rims[i]).object;
    }
    for (int first = 0; first < 2; first++) {
        int sides = 0;
        for (int i = 0; i < 4; i++) {
            sides += strcmp(objects[i], objects[first]) == 0;
        }
        if (sides >= 3) {
            return rims[first];
        }
    }
    return PLUMB_NO_PART;
}
