// Draws a plan. Every cell is loaded once to be measured, so that a mistake in the last one, or a
// sheet past its limit, is refused before anything is rendered.
#include "scene/shot.h"
#include "sheet/layout.h"
#include "sheet/plan.h"

#include <stdlib.h>
#include <string.h>

typedef struct owned_sheet {
    plumb_sheet sheet;
    plumb_arena arena;
} owned_sheet;

typedef struct drawing {
    plumb_context *context;
    const plumb_plan *plan;
    owned_sheet *result;
    size_t columns, count;
    const char **sets; // those of the options, then room for a row's and a column's
    plumb_sheet_cell *cells;
    plumb_caption *captions;
} drawing;

static plumb_step step_at(const plumb_steps *steps, size_t index)
{
    return steps->count > 0 ? steps->items[index] : (plumb_step){0};
}

static plumb_status load_cell(const drawing *self, size_t index, plumb_shot **out, plumb_error *err)
{
    const plumb_plan *plan = self->plan;
    const plumb_step steps[] = {step_at(&plan->rows, index / self->columns),
                                step_at(&plan->columns, index % self->columns)};
    const plumb_scene *scene = plan->scene;
    plumb_shot_options options = plan->options->shot;
    options.sets = self->sets;
    for (const plumb_step *step = steps; step < steps + PLUMB_COUNT(steps); step++) {
        scene = step->scene ? step->scene : scene;
        options.shot = step->scene ? step->shot : options.shot;
        options.view = step->view ? step->view : options.view;
        if (step->set) {
            self->sets[options.set_count++] = step->set;
        }
        if (step->drops_view) { // only a key that is there can be removed
            self->sets[options.set_count++] = "view=albedo";
            self->sets[options.set_count++] = "view=null";
        }
    }
    PLUMB_TRY(plumb_shot_load(self->context, scene, &options, out, err));
    if (plan->shader) {
        (*out)->view.shader = plan->shader;
    }
    return PLUMB_OK;
}

static plumb_status blame_cell(const plumb_sheet_cell *cell, plumb_status status, plumb_error *err)
{
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "cell \"%.100s%s%.100s\"", cell->row ? cell->row : "",
                           cell->row && cell->column ? ", " : "", cell->column ? cell->column : "");
    }
    return status;
}

// It names the view unless a label does.
static plumb_status write_caption(const drawing *self, const plumb_shot *shot, size_t index,
                                  plumb_error *err)
{
    plumb_caption *caption = &self->captions[index];
    PLUMB_TRY(plumb_debug_view_legend(&shot->frame, &shot->view, &caption->legend, err));
    const plumb_sheet_cell *cell = &self->cells[index];
    const char *name = caption->legend->name, *doc = caption->legend->doc;
    const char *colon = strchr(name, ':'); // the legend of any light is that of "light:0"
    const bool named = (cell->row && strcmp(cell->row, name) == 0) ||
                       (cell->column && strcmp(cell->column, name) == 0);
    caption->text = named || colon ? plumb_arena_format(&self->result->arena, "%s", doc ? doc : "")
                                   : plumb_arena_format(&self->result->arena, "%s%s%s", name,
                                                        doc ? ": " : "", doc ? doc : "");
    return caption->text ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static bool copy_label(plumb_arena *arena, plumb_step step, const char **out)
{
    *out = step.label ? plumb_arena_format(arena, "%s", step.label) : NULL;
    return *out || !step.label;
}

static plumb_status measure_cell(const drawing *self, size_t index, plumb_error *err)
{
    plumb_sheet_cell *cell = &self->cells[index];
    plumb_arena *arena = &self->result->arena;
    if (!copy_label(arena, step_at(&self->plan->rows, index / self->columns), &cell->row) ||
        !copy_label(arena, step_at(&self->plan->columns, index % self->columns), &cell->column)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_shot *shot = NULL;
    PLUMB_TRY(blame_cell(cell, load_cell(self, index, &shot, err), err));
    cell->box = plumb_shot_bounds(shot);
    const plumb_status status =
        plumb_shot_has_view(shot) ? write_caption(self, shot, index, err) : PLUMB_OK;
    plumb_shot_destroy(shot);
    return status;
}

static plumb_status refuse_size(plumb_error *err)
{
    return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                      "the sheet would have more than %d pixels, or %d on a side; use fewer cells "
                      "or a smaller --size",
                      PLUMB_SHEET_MAX_PIXELS, PLUMB_MAX_IMAGE_SIZE);
}

static plumb_status measure_cells(const drawing *self, plumb_error *err)
{
    int64_t pixels = 0;
    for (size_t i = 0; i < self->count; i++) {
        PLUMB_TRY(measure_cell(self, i, err));
        pixels += (int64_t)self->cells[i].box.width * self->cells[i].box.height;
        if (pixels > PLUMB_SHEET_MAX_PIXELS) {
            return refuse_size(err);
        }
    }
    return PLUMB_OK;
}

static void paste(plumb_image *sheet, const plumb_image *picture, plumb_region box)
{
    const size_t width = (size_t)box.width;
    for (size_t y = 0; y < (size_t)box.height; y++) {
        uint32_t *row = (uint32_t *)sheet->pixels + ((size_t)box.y + y) * (size_t)sheet->width;
        memcpy(row + box.x, (const uint32_t *)picture->pixels + y * width, width * sizeof *row);
    }
}

static plumb_status render_cell(const drawing *self, size_t index, plumb_error *err)
{
    plumb_shot *shot = NULL;
    PLUMB_TRY(load_cell(self, index, &shot, err));
    plumb_image *picture = NULL;
    const plumb_status status = plumb_shot_render(self->context, shot, &picture, err);
    if (status == PLUMB_OK) {
        paste(self->result->sheet.image, picture, self->cells[index].box);
    }
    plumb_image_destroy(picture);
    plumb_shot_destroy(shot);
    return status;
}

static size_t cells_across(const plumb_plan *plan)
{
    if (plan->rows.count > 0 && plan->columns.count > 0) {
        return plan->columns.count;
    }
    return plan->options->across > 0 ? (size_t)plan->options->across : plan->rows.count > 0;
}

static plumb_status draw(drawing *self, plumb_error *err)
{
    const plumb_sheet_options *options = self->plan->options;
    plumb_arena *arena = &self->result->arena;
    self->sets = PLUMB_NEW(arena, const char *, options->shot.set_count + 3);
    self->cells = PLUMB_NEW(arena, plumb_sheet_cell, self->count);
    self->captions = PLUMB_NEW(arena, plumb_caption, self->count);
    if (!self->sets || !self->cells || !self->captions) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < options->shot.set_count; i++) {
        self->sets[i] = options->shot.sets[i];
    }
    PLUMB_TRY(measure_cells(self, err));
    plumb_sheet_layout layout = {.title = options->title,
                                 .cells = self->cells,
                                 .captions = self->captions,
                                 .count = self->count,
                                 .across = cells_across(self->plan)};
    plumb_sheet_lay_out(&layout);
    if (layout.width > PLUMB_MAX_IMAGE_SIZE || layout.height > PLUMB_MAX_IMAGE_SIZE ||
        layout.width * layout.height > PLUMB_SHEET_MAX_PIXELS) {
        return refuse_size(err);
    }
    plumb_sheet *sheet = &self->result->sheet;
    *sheet = (plumb_sheet){.cells = self->cells, .cell_count = self->count};
    PLUMB_TRY(plumb_image_create(layout.width, layout.height, PLUMB_RGBA8, &sheet->image, err));
    plumb_sheet_paint(&layout, sheet->image);
    for (size_t i = 0; i < self->count; i++) {
        PLUMB_TRY(blame_cell(&self->cells[i], render_cell(self, i, err), err));
    }
    return PLUMB_OK;
}

plumb_status plumb_plan_draw(plumb_context *context, const plumb_plan *plan, plumb_sheet **out,
                             plumb_error *err)
{
    *out = NULL;
    drawing self = {.context = context,
                    .plan = plan,
                    .columns = plan->columns.count > 0 ? plan->columns.count : 1};
    self.count = self.columns * (plan->rows.count > 0 ? plan->rows.count : 1);
    if (self.count > PLUMB_SHEET_MAX_CELLS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                          "the sheet would have %zu cells, and the limit is %d", self.count,
                          PLUMB_SHEET_MAX_CELLS);
    }
    self.result = calloc(1, sizeof *self.result);
    if (!self.result) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_status status = draw(&self, err);
    for (size_t i = 0; self.captions && i < self.count; i++) {
        free(self.captions[i].legend);
    }
    if (status != PLUMB_OK) {
        plumb_sheet_destroy(&self.result->sheet);
        return status;
    }
    *out = &self.result->sheet;
    return PLUMB_OK;
}

plumb_status plumb_sheet_draw(plumb_context *context, const char *path,
                              const plumb_sheet_options *options, plumb_sheet **out,
                              plumb_error *err)
{
    *out = NULL;
    plumb_arena arena = {0};
    plumb_suite suite = {.arena = &arena, .path = path};
    plumb_plan plan = {.options = options};
    plumb_status status = plumb_plan_axes(context, &suite, &plan, err);
    status = status == PLUMB_OK ? plumb_plan_draw(context, &plan, out, err) : status;
    plumb_suite_close(&suite);
    plumb_arena_free(&arena);
    return status;
}

void plumb_sheet_destroy(plumb_sheet *sheet)
{
    if (sheet) {
        plumb_image_destroy(sheet->image);
        plumb_arena_free(&((owned_sheet *)sheet)->arena);
        free(sheet);
    }
}
