// From what a user typed to the steps of rows and columns.
#include "scene/shot.h"
#include "sheet/plan.h"
#include "sheet/tables.h"

#include <stdlib.h>
#include <string.h>

typedef struct planner {
    plumb_context *context;
    plumb_suite *suite;
    plumb_plan *plan;
    bool is_folder;
} planner;

static plumb_status add_step(plumb_arena *arena, plumb_steps *steps, plumb_step step,
                             plumb_error *err)
{
    plumb_step *slot = step.label ? PLUMB_APPEND(arena, steps) : NULL;
    if (!slot) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *slot = step;
    return PLUMB_OK;
}

static char *copy_trimmed(plumb_arena *arena, const char *start, const char *end)
{
    for (; start < end && *start == ' '; start++) {
    }
    for (; end > start && end[-1] == ' '; end--) {
    }
    return plumb_arena_copy(arena, start, (size_t)(end - start));
}

// Up to the first comma that is outside JSON's brackets and strings.
static const char *end_of_item(const char *text)
{
    int depth = 0;
    for (bool quoted = false; *text && (quoted || depth > 0 || *text != ','); text++) {
        if (quoted && *text == '\\' && text[1]) {
            text++;
        } else if (*text == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        }
    }
    return text;
}

static plumb_status split(plumb_arena *arena, const char *list, plumb_path_list *out,
                          plumb_error *err)
{
    for (const char *end = NULL; !end || *end; list = end + 1) {
        end = end_of_item(list);
        PLUMB_TRY(plumb_path_list_add(arena, out, copy_trimmed(arena, list, end), err));
    }
    return PLUMB_OK;
}

// An item that is a JSON string stands for its content. NULL when memory runs out.
static const char *unquote(plumb_arena *arena, const char *item)
{
    json_t *string = *item == '"' ? json_loads(item, JSON_DECODE_ANY, NULL) : NULL;
    const char *text = string ? plumb_arena_format(arena, "%s", json_string_value(string)) : item;
    json_decref(string);
    return text;
}

static size_t name_length(const char *sweep)
{
    return strcspn(sweep, "=");
}

// `noun` may be in the plural.
static bool sweeps(const char *sweep, const char *noun)
{
    const size_t length = strlen(noun);
    return sweep && strncmp(sweep, noun, length) == 0 &&
           name_length(sweep) == length + (sweep[length] == 's');
}

// The path's last name, with any indices after it: "wear", "position.1".
static const char *short_name(const char *sweep)
{
    const char *name = sweep;
    for (const char *c = sweep; *c != '='; c++) {
        name = *c == '.' && (c[1] < '0' || c[1] > '9') ? c + 1 : name;
    }
    return name;
}

static plumb_status add_item(const planner *self, const char *sweep, const char *item,
                             plumb_steps *steps, plumb_error *err)
{
    plumb_arena *arena = self->suite->arena;
    const char *text = unquote(arena, item);
    if (!text) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_step step = {.label = text};
    if (sweeps(sweep, "shot")) {
        step.scene = self->plan->scene;
        step.shot = text;
    } else if (sweeps(sweep, "view") && strcmp(text, "none") == 0) {
        step = (plumb_step){.label = "no view", .drops_view = true};
    } else if (sweeps(sweep, "view")) {
        step.view = text;
    } else {
        const char *name = short_name(sweep);
        step.set = plumb_arena_format(arena, "%.*s=%s", (int)name_length(sweep), sweep, item);
        step.label = plumb_arena_format(arena, "%.*s = %s", (int)name_length(name), name, text);
        step.label = step.set ? step.label : NULL;
    }
    return add_step(arena, steps, step, err);
}

static plumb_status add_listed(const planner *self, const char *sweep, plumb_steps *steps,
                               plumb_error *err)
{
    plumb_path_list items = {0};
    PLUMB_TRY(split(self->suite->arena, sweep + name_length(sweep) + 1, &items, err));
    for (size_t i = 0; i < items.count; i++) {
        if (!*items.items[i]) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%.200s: value %zu is empty", sweep, i + 1);
        }
        PLUMB_TRY(add_item(self, sweep, items.items[i], steps, err));
    }
    return PLUMB_OK;
}

static plumb_status add_suite_shots(const planner *self, plumb_steps *steps, plumb_error *err)
{
    plumb_suite *suite = self->suite;
    const plumb_sheet_options *options = self->plan->options;
    const plumb_suite_options choice = {.filters = options->filters,
                                        .filter_count = options->filter_count,
                                        .shot = options->shot.shot};
    PLUMB_TRY(plumb_suite_discover(suite, err));
    PLUMB_TRY(plumb_suite_select(suite, &choice, err));
    for (size_t i = 0; i < suite->faults.count; i++) {
        const plumb_case *fault = &suite->faults.items[i];
        if (fault->verdict != PLUMB_VERDICT_ORPHANED) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: %s", suite->path, fault->message);
        }
    }
    for (size_t i = 0; i < suite->shots.count; i++) {
        const plumb_suite_shot *shot = &suite->shots.items[i];
        const plumb_step step = {.label = shot->name, .scene = shot->scene, .shot = shot->shot};
        PLUMB_TRY(add_step(suite->arena, steps, step, err));
    }
    return PLUMB_OK;
}

static plumb_status add_scene_shots(const planner *self, plumb_steps *steps, plumb_error *err)
{
    const plumb_scene *scene = self->plan->scene;
    const char *only = self->plan->options->shot.shot;
    const size_t count = only ? 0 : plumb_scene_shot_count(scene);
    const char *file = plumb_file_name(self->suite->path);
    for (size_t i = 0; i == 0 || i < count; i++) {
        const char *shot = count > 0 ? plumb_scene_shot_name(scene, i) : only;
        const plumb_step step = {.label = shot ? shot : file, .scene = scene, .shot = shot};
        PLUMB_TRY(add_step(self->suite->arena, steps, step, err));
    }
    return PLUMB_OK;
}

bool plumb_value_is_uniform(const plumb_shader *shader, const char *name)
{
    for (size_t i = 0; shader->path && i < shader->param_count; i++) {
        if (strcmp(shader->params[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_listed(const plumb_shot *shot, const plumb_value_info *value)
{
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const plumb_material *material = &shot->frame.materials[i];
        if (material->named_shader->name == value->shader) {
            return !plumb_value_is_uniform(material->shader, value->name);
        }
    }
    return true;
}

plumb_status plumb_steps_add_values(plumb_arena *arena, const plumb_shot *shot, int32_t part,
                                    plumb_steps *steps, plumb_error *err)
{
    plumb_value_list *list = NULL;
    plumb_status status = plumb_shot_values(shot, part, &list, err);
    for (size_t i = 0; status == PLUMB_OK && i < list->count; i++) {
        if (is_listed(shot, &list->values[i])) {
            const char *key = plumb_arena_format(arena, "%s", list->values[i].key);
            status = add_step(arena, steps, (plumb_step){.label = key, .view = key}, err);
        }
    }
    free(list);
    return status;
}

plumb_status plumb_steps_add_built_ins(plumb_arena *arena, const plumb_shot *shot,
                                       plumb_steps *steps, plumb_error *err)
{
    for (size_t i = 0; plumb_built_in_value(i); i++) {
        const char *key = plumb_built_in_value(i)->name;
        plumb_debug_view view;
        if (plumb_debug_view_find(&shot->frame, key, &view, NULL) == PLUMB_OK) {
            PLUMB_TRY(add_step(arena, steps, (plumb_step){.label = key, .view = key}, err));
        }
    }
    return PLUMB_OK;
}

// They are those of the first shot.
static plumb_status add_all_views(const planner *self, const plumb_steps *other, plumb_steps *steps,
                                  plumb_error *err)
{
    const plumb_scene *scene = self->plan->scene;
    plumb_shot_options options = self->plan->options->shot;
    if (other->count > 0 && other->items[0].scene) {
        scene = other->items[0].scene;
        options.shot = other->items[0].shot;
    }
    plumb_shot *shot = NULL;
    PLUMB_TRY(plumb_shot_load(self->context, scene, &options, &shot, err));
    plumb_arena *arena = self->suite->arena;
    plumb_status status = plumb_steps_add_values(arena, shot, PLUMB_NO_PART, steps, err);
    status = status == PLUMB_OK ? plumb_steps_add_built_ins(arena, shot, steps, err) : status;
    plumb_shot_destroy(shot);
    return status;
}

// An option that applies after the sweep would make all its cells alike.
static plumb_status check_sweep(const planner *self, const char *sweep, plumb_error *err)
{
    const plumb_sheet_options *options = self->plan->options;
    const bool listed = strchr(sweep, '=') != NULL, of_shots = sweeps(sweep, "shot");
    const bool of_size = sweeps(sweep, "size") || strncmp(sweep, "size.", 5) == 0;
    const char *fault = NULL;
    if (*sweep == '=' || (!listed && !of_shots && !sweeps(sweep, "view"))) {
        fault = "expected shots, views, or PATH=VALUE,VALUE";
    } else if (of_shots && listed && (self->is_folder || options->filter_count > 0)) {
        fault = "a list names the shots of one scene; choose those of a suite with --filter alone";
    } else if ((of_shots && listed && options->shot.shot) || (of_size && options->shot.width) ||
               (sweeps(sweep, "view") && options->shot.view)) {
        fault = "another option fixes that for every cell";
    }
    return fault ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%.200s: %s", sweep, fault) : PLUMB_OK;
}

static plumb_status relabel(plumb_arena *arena, plumb_sheet_axis axis, plumb_steps *steps,
                            plumb_error *err)
{
    plumb_path_list labels = {0};
    PLUMB_TRY(split(arena, axis.labels, &labels, err));
    if (labels.count != steps->count) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%.200s: needs %zu labels, not %zu",
                          axis.sweep ? axis.sweep : "an axis with no sweep", steps->count,
                          labels.count);
    }
    for (size_t i = 0; i < labels.count; i++) {
        steps->items[i].label = unquote(arena, labels.items[i]);
        if (!steps->items[i].label) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

static plumb_status add_sweep(const planner *self, const char *sweep, const plumb_steps *other,
                              plumb_steps *steps, plumb_error *err)
{
    PLUMB_TRY(check_sweep(self, sweep, err));
    if (strchr(sweep, '=')) {
        return add_listed(self, sweep, steps, err);
    }
    if (sweeps(sweep, "view")) {
        return add_all_views(self, other, steps, err);
    }
    return self->is_folder || self->plan->options->filter_count > 0
               ? add_suite_shots(self, steps, err)
               : add_scene_shots(self, steps, err);
}

static plumb_status add_axis(const planner *self, plumb_sheet_axis axis, const plumb_steps *other,
                             plumb_steps *steps, plumb_error *err)
{
    PLUMB_TRY(axis.sweep ? add_sweep(self, axis.sweep, other, steps, err) : PLUMB_OK);
    return axis.labels ? relabel(self->suite->arena, axis, steps, err) : PLUMB_OK;
}

static bool sweep_the_same(const char *a, const char *b)
{
    return (sweeps(a, "shot") && sweeps(b, "shot")) || (sweeps(a, "view") && sweeps(b, "view")) ||
           (a && b && strncmp(a, b, name_length(a) + 1) == 0);
}

// Shots take a free axis where there is no other, and wherever there may be several scenes.
static plumb_status place_shots(const planner *self, plumb_sheet_axis *rows,
                                plumb_sheet_axis *columns, plumb_error *err)
{
    const bool needed = self->is_folder || self->plan->options->filter_count > 0 ||
                        (!rows->sweep && !columns->sweep);
    if (!needed || sweeps(rows->sweep, "shot") || sweeps(columns->sweep, "shot")) {
        return PLUMB_OK;
    }
    if (rows->sweep && columns->sweep) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: a suite's shots need the rows or the columns; two sweeps take one "
                          "scene",
                          self->suite->path);
    }
    (columns->sweep ? rows : columns)->sweep = "shots";
    return PLUMB_OK;
}

plumb_status plumb_plan_axes(plumb_context *context, plumb_suite *suite, plumb_plan *plan,
                             plumb_error *err)
{
    const planner self = {context, suite, plan,
                          plumb_file_kind_of(suite->path) == PLUMB_FILE_FOLDER};
    plumb_sheet_axis rows = plan->options->rows, columns = plan->options->columns;
    PLUMB_TRY(place_shots(&self, &rows, &columns, err));
    if (sweep_the_same(rows.sweep, columns.sweep)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "rows and columns both sweep %.*s",
                          (int)name_length(rows.sweep), rows.sweep);
    }
    if (rows.sweep && columns.sweep && plan->options->across > 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "--across is for a sheet with one axis, not two");
    }
    if (!self.is_folder) {
        plumb_scene **scene = PLUMB_APPEND(suite->arena, &suite->scenes);
        PLUMB_TRY(scene ? plumb_scene_open(suite->path, scene, err) : PLUMB_FAIL_MEMORY(err));
        plan->scene = *scene;
    }
    if (sweeps(columns.sweep, "shot")) { // a list of all views needs its shot
        PLUMB_TRY(add_axis(&self, columns, &plan->rows, &plan->columns, err));
        return add_axis(&self, rows, &plan->columns, &plan->rows, err);
    }
    PLUMB_TRY(add_axis(&self, rows, &plan->columns, &plan->rows, err));
    return add_axis(&self, columns, &plan->rows, &plan->columns, err);
}
