#include "plumbline/sheet.h"
#include "plumbline/files.h"

#include "suite_call.h"

static const plumb_option output = {.name = "--output",
                                    .alias = "-o",
                                    .value = "OUT.png",
                                    .help = "the sheet to write; OUT.md gets a page about shaders"};
static const plumb_option columns = {
    .name = "--columns", .value = "SWEEP", .help = "what changes from left to right"};
static const plumb_option rows = {
    .name = "--rows", .value = "SWEEP", .help = "what changes from top to bottom"};
static const plumb_option column_labels = {
    .name = "--column-labels", .value = "A,B", .help = "a name for each column"};
static const plumb_option row_labels = {
    .name = "--row-labels", .value = "A,B", .help = "a name for each row"};
static const plumb_option title = {.name = "--title", .value = "TEXT", .help = "a heading"};
static const plumb_option across = {
    .name = "--across", .value = "N", .help = "cells in a row, where there is one sweep"};
static const plumb_option shader = {
    .name = "--shader", .value = "NAME", .help = "on a page, only this shader"};
static const plumb_option pictures = {
    .name = "--pictures", .value = "DIR", .help = "where a page's pictures go, relative to it"};

static plumb_status check_output(const plumb_call *call, const char *path, plumb_error *err)
{
    static const plumb_option *const not_for_pages[] = {
        &columns, &rows, &column_labels, &row_labels, &cli_filter, &plumb_option_view, NULL};
    static const plumb_option *const not_for_sheets[] = {&shader, &pictures, NULL};
    if (!path ||
        (!plumb_path_has_extension(path, ".png") && !plumb_path_has_extension(path, ".md"))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "sheet needs a file to write: -o OUT.png or -o OUT.md");
    }
    const bool is_page = plumb_path_has_extension(path, ".md");
    for (const plumb_option *const *each = is_page ? not_for_pages : not_for_sheets; *each;
         each++) {
        if (plumb_call_value(call, *each)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s needs -o OUT.%s", (*each)->name,
                              is_page ? "png" : "md");
        }
    }
    return PLUMB_OK;
}

static plumb_status read_options(const plumb_call *call, plumb_sheet_options *out, plumb_error *err)
{
    *out = (plumb_sheet_options){
        .title = plumb_call_value(call, &title),
        .rows = {plumb_call_value(call, &rows), plumb_call_value(call, &row_labels)},
        .columns = {plumb_call_value(call, &columns), plumb_call_value(call, &column_labels)},
        .shader = plumb_call_value(call, &shader),
        .picture_folder = plumb_call_value(call, &pictures),
    };
    out->filters = plumb_call_values(call, &cli_filter, &out->filter_count);
    PLUMB_TRY(plumb_call_numbers(call, &across, '\0', PLUMB_SHEET_MAX_CELLS, 1, &out->across, err));
    return plumb_call_shot_options(call, &out->shot, err);
}

static json_t *sheet_to_json(const plumb_sheet *sheet, const char *path)
{
    json_t *cells = json_array();
    for (size_t i = 0; i < sheet->cell_count; i++) {
        const plumb_sheet_cell *cell = &sheet->cells[i];
        cells = plumb_json_append(
            cells, json_pack("{so so s[iiii]}", "row", plumb_json_text(cell->row), "column",
                             plumb_json_text(cell->column), "box", cell->box.x, cell->box.y,
                             cell->box.width, cell->box.height));
    }
    return json_pack("{so s[ii] so}", "output", plumb_json_text(path), "size", sheet->image->width,
                     sheet->image->height, "cells", cells);
}

static plumb_status write_sheet(const plumb_call *call, plumb_context *context,
                                const plumb_sheet_options *options, const char *path,
                                plumb_error *err)
{
    plumb_sheet *sheet = NULL;
    PLUMB_TRY(plumb_sheet_draw(context, plumb_call_operand(call, 0), options, &sheet, err));
    plumb_status status = plumb_image_save_png(sheet->image, path, err);
    if (status == PLUMB_OK && call->json) {
        status = cli_json_merge(call->json, sheet_to_json(sheet, path), err);
    }
    plumb_sheet_destroy(sheet);
    return status;
}

static void note_picture(void *list_address, const char *path)
{
    json_t **list = list_address;
    *list = plumb_json_append(*list, plumb_json_text(path));
}

static plumb_status write_page(const plumb_call *call, plumb_context *context,
                               const plumb_sheet_options *options, const char *path,
                               plumb_error *err)
{
    json_t *list = json_array();
    plumb_status status = plumb_sheet_write_page(context, plumb_call_operand(call, 0), options,
                                                 path, note_picture, &list, err);
    if (status == PLUMB_OK && call->json) {
        json_t *facts = json_pack("{so sO}", "output", plumb_json_text(path), "pictures", list);
        status = cli_json_merge(call->json, facts, err);
    }
    json_decref(list);
    return status;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    const char *path = plumb_call_value(call, &output);
    PLUMB_TRY(check_output(call, path, err));
    plumb_sheet_options options;
    PLUMB_TRY(read_options(call, &options, err));
    plumb_context_options context_options;
    PLUMB_TRY(plumb_call_context_options(call, &context_options, err));
    plumb_context *context = NULL;
    PLUMB_TRY(plumb_context_create(call->registry, &context_options, &context, err));
    const plumb_status status = (plumb_path_has_extension(path, ".md") ? write_page : write_sheet)(
        call, context, &options, path, err);
    plumb_context_destroy(context);
    return status;
}

const plumb_command cli_sheet = {
    .name = "sheet",
    .operands = "SCENE_OR_DIR -o OUT.png",
    .operand_count = 1,
    .summary = "draw a labelled contact sheet, or document a shader",
    .details =
        "Draws shots side by side, with labels and legends. A SWEEP is \"shots\" (the default),\n"
        "\"views\", a list such as views=none,normal or shots=day,night, or a path as for --set\n"
        "with a list of values, as in lights.0.energy=1,2,4.\n"
        "With -o OUT.md, writes a page about the parameters, values and views of a scene's "
        "shaders.",
    .options = (const plumb_option *const[]){&output, &columns, &rows, &column_labels, &row_labels,
                                             &title, &across, &cli_filter, &shader, &pictures,
                                             PLUMB_SHOT_OPTIONS, PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
