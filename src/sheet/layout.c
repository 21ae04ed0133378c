// One walk from the top down both measures and paints, so that the two cannot disagree.
#include "sheet/layout.h"

#include "plumbline/maths.h"
#include "sheet/paint.h"

#include <string.h>

enum {
    MARGIN = 16,
    GAP = 10,
    SMALL_GAP = 4,
    NARROWEST_COLUMN = 120,
    WIDEST_ROW_LABEL = 200,
    WIDEST_KEY = 400,
    COMFORTABLE_WIDTH = 2048,
};

static const uint8_t paper[3] = {0x26, 0x29, 0x2f}, frame[3] = {0x55, 0x5a, 0x64};
static const plumb_pen title_pen = {{0xff, 0xff, 0xff}, 3, 3};
static const plumb_pen label_pen = {{0xf0, 0xf0, 0xf0}, 2, 4};
static const plumb_pen caption_pen = {{0xa8, 0xb0, 0xbc}, 2, 5};

typedef struct walk {
    plumb_sheet_layout *layout;
    plumb_image *image;
    bool is_grid;     // it has two axes, labelled at its edges
    bool one_caption; // all cells have the same
    int left, y;
} walk;

static bool same_caption(const plumb_caption *a, const plumb_caption *b)
{
    if (!a->legend || !b->legend) {
        return a->legend == b->legend;
    }
    return strcmp(a->text, b->text) == 0 && a->legend->count == b->legend->count &&
           memcmp(a->legend->entries, b->legend->entries,
                  a->legend->count * sizeof *a->legend->entries) == 0;
}

static int paint_caption(const walk *self, const plumb_caption *caption, int x, int width)
{
    if (!caption->legend) {
        return 0;
    }
    int y = self->y + SMALL_GAP + 2;
    y += plumb_paint_text(self->image, &caption_pen, x, y, width, caption->text) + SMALL_GAP;
    y += plumb_paint_key(self->image, &caption_pen, x, y, plumb_lesser(width, WIDEST_KEY),
                         caption->legend);
    return y - self->y + SMALL_GAP;
}

// In a grid, a row or a column of one view has its caption once.
static bool needs_caption(const walk *self, size_t i)
{
    const plumb_sheet_layout *layout = self->layout;
    const plumb_caption *caption = &layout->captions[i];
    const bool as_left = i % layout->across > 0 && same_caption(caption, caption - 1);
    const bool as_below =
        i + layout->across < layout->count && same_caption(caption, caption + layout->across);
    return !self->one_caption && !(self->is_grid && (as_left || as_below));
}

// Only a grid aligns its columns, so that elsewhere one large picture widens one row alone.
static int width_of(const walk *self, size_t i)
{
    const plumb_sheet_layout *layout = self->layout;
    int width = plumb_greater(NARROWEST_COLUMN, layout->cells[i].box.width);
    for (size_t k = i % layout->across; self->is_grid && k < layout->count; k += layout->across) {
        width = plumb_greater(width, layout->cells[k].box.width);
    }
    return width;
}

// Sets each cell's x, and the sheet's width.
static void place_columns(const walk *self)
{
    plumb_sheet_layout *layout = self->layout;
    int x = 0;
    for (size_t i = 0; i < layout->count; i++) {
        x = i % layout->across == 0 ? self->left : x + GAP;
        layout->cells[i].box.x = x;
        x += width_of(self, i);
        layout->width = plumb_greater(layout->width, x + MARGIN);
    }
}

// They stand on one line, however many lines each has.
static void walk_labels(walk *self, size_t first, size_t end)
{
    int tallest = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = first; i < end; i++) {
            const plumb_sheet_cell *cell = &self->layout->cells[i];
            const char *label = cell->column ? cell->column : cell->row;
            const int width = width_of(self, i);
            const int height = plumb_paint_text(NULL, &label_pen, 0, 0, width, label);
            tallest = plumb_greater(tallest, height);
            plumb_paint_text(pass ? self->image : NULL, &label_pen, cell->box.x,
                             self->y + tallest - height, width, label);
        }
    }
    self->y += tallest + SMALL_GAP;
}

static void walk_pictures(walk *self, size_t first, size_t end)
{
    int tallest = 0;
    for (size_t i = first; i < end; i++) {
        plumb_region *box = &self->layout->cells[i].box;
        box->y = self->y;
        plumb_paint_box(self->image,
                        (plumb_region){box->x - 1, box->y - 1, box->width + 2, box->height + 2},
                        frame);
        tallest = plumb_greater(tallest, box->height);
    }
    if (self->is_grid) {
        const char *label = self->layout->cells[first].row;
        const int width = self->left - GAP - MARGIN;
        const int height = plumb_paint_text(NULL, &label_pen, 0, 0, width, label);
        tallest = plumb_greater(tallest, height);
        plumb_paint_text(self->image, &label_pen, MARGIN, self->y + (tallest - height) / 2, width,
                         label);
    }
    self->y += tallest;
}

static void walk_captions(walk *self, size_t first, size_t end)
{
    int tallest = 0;
    for (size_t i = first; i < end; i++) {
        if (needs_caption(self, i)) {
            tallest = plumb_greater(tallest,
                                    paint_caption(self, &self->layout->captions[i],
                                                  self->layout->cells[i].box.x, width_of(self, i)));
        }
    }
    self->y += tallest;
}

static walk start_walk(plumb_sheet_layout *layout, plumb_image *image)
{
    walk self = {.layout = layout,
                 .image = image,
                 .is_grid = layout->cells[0].row && layout->cells[0].column,
                 .one_caption = layout->count > 1,
                 .left = MARGIN,
                 .y = MARGIN};
    for (size_t i = 0; i < layout->count; i++) {
        const plumb_sheet_cell *cell = &layout->cells[i];
        self.one_caption = self.one_caption && same_caption(layout->captions, &layout->captions[i]);
        if (self.is_grid) {
            const int width =
                plumb_lesser(plumb_text_width(&label_pen, cell->row), WIDEST_ROW_LABEL);
            self.left = plumb_greater(self.left, MARGIN + width + GAP);
        }
    }
    return self;
}

static void walk_sheet(walk self)
{
    plumb_sheet_layout *layout = self.layout;
    place_columns(&self);
    if (layout->title) {
        self.y += GAP + plumb_paint_text(self.image, &title_pen, MARGIN, self.y,
                                         layout->width - 2 * MARGIN, layout->title);
    }
    for (size_t first = 0, end = 0; first < layout->count; first = end) {
        end = first + layout->across < layout->count ? first + layout->across : layout->count;
        self.y += first == 0 ? 0 : (self.is_grid ? GAP : GAP + SMALL_GAP);
        if (first == 0 || !self.is_grid) {
            walk_labels(&self, first, end);
        }
        walk_pictures(&self, first, end);
        walk_captions(&self, first, end);
    }
    if (self.one_caption) {
        self.y +=
            paint_caption(&self, layout->captions, self.left, layout->width - MARGIN - self.left);
    }
    layout->height = self.y + MARGIN;
}

// One row for a few cells and a square for more, narrowed by up to a quarter to fit a screen.
static size_t choose_across(const plumb_sheet_cell *cells, size_t count)
{
    int total_width = 0;
    for (size_t i = 0; i < count; i++) {
        total_width += plumb_greater(NARROWEST_COLUMN, cells[i].box.width) + GAP;
    }
    size_t square = 1;
    while (square * square < count) {
        square++;
    }
    const size_t wanted = count <= 4 ? count : square;
    const size_t fitting = COMFORTABLE_WIDTH * count / (size_t)plumb_greater(1, total_width);
    const size_t least = (3 * square + 2) / 4;
    return wanted <= fitting ? wanted : (fitting > least ? fitting : least);
}

void plumb_sheet_lay_out(plumb_sheet_layout *layout)
{
    if (layout->across == 0) {
        layout->across = choose_across(layout->cells, layout->count);
    }
    layout->across = layout->across < layout->count ? layout->across : layout->count;
    walk_sheet(start_walk(layout, NULL));
}

void plumb_sheet_paint(plumb_sheet_layout *layout, plumb_image *image)
{
    plumb_paint_box(image, (plumb_region){0, 0, image->width, image->height}, paper);
    walk_sheet(start_walk(layout, image));
}
