// Imports and refreshes snapshots, and compares each with the screenshot that came with it.
#include "plumbline/import.h"

#include "base/folders.h"
#include "base/inputs.h"
#include "base/paths.h"
#include "import/job.h"
#include "plumbline/files.h"
#include "plumbline/json.h"
#include "scene/imported.h"
#include "scene/json_text.h"

#include <stdlib.h>
#include <string.h>

typedef struct importer {
    plumb_import public;
    plumb_arena arena;
    const plumb_import_options *options;
    plumb_context *context;
    PLUMB_LIST(plumb_snapshot) snapshots;
} importer;

// ---- Comparing

static plumb_status list_switched_off(importer *self, const plumb_scene *scene, plumb_snapshot *out,
                                      plumb_error *err)
{
    const json_t *list = json_object_get(json_object_get(scene->json, "imported"), "switched_off");
    const char **names = PLUMB_NEW(&self->arena, const char *, json_array_size(list) + 1);
    bool whole = names;
    for (size_t i = 0; whole && i < json_array_size(list); i++) {
        names[i] =
            plumb_arena_format(&self->arena, "%s", json_string_value(json_array_get(list, i)));
        whole = names[i];
    }
    out->switched_off = names;
    return whole ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status add_snapshot(importer *self, const plumb_scene *scene, plumb_snapshot snapshot,
                                 const plumb_error *message, plumb_error *err)
{
    PLUMB_TRY(list_switched_off(self, scene, &snapshot, err));
    snapshot.message = plumb_arena_format(&self->arena, "%s", message->message);
    plumb_snapshot *added = PLUMB_APPEND(&self->arena, &self->snapshots);
    if (!added || !snapshot.message) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *added = snapshot;
    self->public = (plumb_import){self->snapshots.items, self->snapshots.count,
                                  self->public.failed + !plumb_verdict_passes(snapshot.verdict)};
    return PLUMB_OK;
}

static plumb_status compare_scene(importer *self, const plumb_scene *scene, plumb_snapshot snapshot,
                                  plumb_error *err)
{
    plumb_error why;
    bool stale = false;
    const plumb_status checked = plumb_scene_check_sources(scene, &stale, &why);
    if (checked != PLUMB_OK) {
        return PLUMB_FAIL(err, checked, "%s", why.message);
    }
    if (stale) {
        snapshot.verdict = PLUMB_VERDICT_STALE;
        return add_snapshot(self, scene, snapshot, &why, err);
    }
    plumb_image *picture = NULL;
    plumb_gpu_comparison *found = NULL;
    PLUMB_TRY(plumb_image_load(snapshot.screenshot_path, &picture, err));
    plumb_status status = plumb_gpu_compare(self->context, scene, NULL, picture, &found, err);
    if (status == PLUMB_OK) {
        snapshot.verdict = found->verdict;
        snapshot.finding = found->finding;
        status = add_snapshot(self, scene, snapshot, &found->message, err);
    }
    plumb_gpu_comparison_destroy(found);
    plumb_image_destroy(picture);
    return status;
}

static plumb_status compare(importer *self, const char *prefix, const char *name, plumb_error *err)
{
    const plumb_snapshot snapshot = {
        .scene_path = plumb_arena_format(&self->arena, "%s%s" PLUMB_SCENE_SUFFIX, prefix, name),
        .screenshot_path = plumb_arena_format(&self->arena, "%s%s.godot.png", prefix, name)};
    if (!snapshot.scene_path || !snapshot.screenshot_path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_scene *scene = NULL;
    PLUMB_TRY(plumb_scene_open(snapshot.scene_path, &scene, err));
    const plumb_status status = compare_scene(self, scene, snapshot, err);
    plumb_scene_destroy(scene);
    return status;
}

// Adds one line, so that the file keeps the add-on's layout. The next import drops it.
static plumb_status note_disagreement(plumb_arena *arena, const char *path, const char *message,
                                      plumb_error *err)
{
    plumb_bytes text;
    PLUMB_TRY(path ? plumb_file_read_text(arena, path, &text, err) : PLUMB_FAIL_MEMORY(err));
    const char *object = plumb_json_find(text.data, "imported", 0);
    if (!object || *object != '{') {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: Godot wrote no snapshot", path);
    }
    const char *first = object + 1;
    json_t *value = plumb_json_text(message);
    char *quoted = json_dumps(value, JSON_ENCODE_ANY);
    const int through_indent = (int)(first + strspn(first, " \t\r\n") - text.data);
    const char *noted = quoted ? plumb_arena_format(arena, "%.*s\"disagreement\": %s,%s",
                                                    through_indent, text.data, quoted, first)
                               : NULL;
    free(quoted);
    json_decref(value);
    plumb_inputs_forget(path);
    return noted ? plumb_file_write(path, noted, strlen(noted), err) : PLUMB_FAIL_MEMORY(err);
}

// After an error, which `status` brings and keeps, the rest are only noted as not compared.
static plumb_status compare_new(importer *self, const char *prefix, const char *name,
                                plumb_status status, plumb_error *err)
{
    const char *path = plumb_arena_format(&self->arena, "%s%s" PLUMB_SCENE_SUFFIX, prefix, name);
    status = status == PLUMB_OK ? compare(self, prefix, name, err) : status;
    if (status != PLUMB_OK) {
        note_disagreement(&self->arena, path, "they could not be compared", NULL);
        return status;
    }
    const plumb_snapshot *made = &self->snapshots.items[self->snapshots.count - 1];
    return plumb_verdict_passes(made->verdict)
               ? PLUMB_OK
               : note_disagreement(&self->arena, path, made->message, err);
}

static plumb_status run_job(importer *self, const plumb_import_job *given, plumb_error *err)
{
    json_t *result = NULL;
    plumb_status status =
        plumb_import_job_run(&self->arena, self->options->godot, given, &result, err);
    const json_t *names = status == PLUMB_OK ? json_object_get(result, "scenes") : NULL;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        status = compare_new(self, given->prefix, name, status, err);
    }
    json_decref(result);
    return status;
}

// ---- A first import

// `given` is the project's folder or its project.godot.
static plumb_status find_project(plumb_arena *arena, const char *given, const char **out,
                                 plumb_error *err)
{
    const char *settings = strcmp(plumb_file_name(given), "project.godot") == 0
                               ? given
                               : plumb_arena_format(arena, "%s/project.godot", given);
    if (settings && plumb_file_kind_of(settings) != PLUMB_FILE_REGULAR) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                          "%s is no Godot project: it has no project.godot", given);
    }
    const char *folder = settings ? plumb_path_beside(arena, settings, ".") : NULL;
    *out = folder ? plumb_path_absolute(arena, folder) : NULL;
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

// `given` starts from the project, with or without res://, or else from the working folder.
static plumb_status find_source(plumb_arena *arena, const char *project, const char *given,
                                const char **out, plumb_error *err)
{
    const char *rest = plumb_after_prefix(given, "res://");
    const char *path = plumb_arena_format(arena, "%s/%s", project, rest ? rest : given);
    if (path && !rest && plumb_file_kind_of(path) == PLUMB_FILE_ABSENT) {
        path = given;
    }
    path = path ? plumb_path_locate(arena, path) : NULL;
    *out = path ? plumb_path_relative(arena, project, path) : NULL;
    if (!*out) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (plumb_file_kind_of(path) != PLUMB_FILE_REGULAR || !plumb_path_is_within(path, project)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND, "%s: no such file in the project %s", given,
                          project);
    }
    return PLUMB_OK;
}

static plumb_status add_global(json_t *globals, const char *assignment, plumb_error *err)
{
    const char *equals = strchr(assignment, '=');
    if (!equals || equals == assignment) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "--global %s: expected NAME=VALUE", assignment);
    }
    json_t *value = json_loads(equals + 1, JSON_DECODE_ANY, NULL);
    value = value ? value : plumb_json_text(equals + 1);
    return json_object_setn_new(globals, assignment, (size_t)(equals - assignment), value) == 0
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "--global %s: not UTF-8", assignment);
}

static plumb_status fill_recipe(const plumb_import_options *options, json_t *recipe,
                                plumb_error *err)
{
    json_t *shot = json_object_get(recipe, "options");
    if ((options->width > 0 &&
         json_object_set_new(shot, "size", json_pack("[ii]", options->width, options->height))) ||
        (options->frames > 0 &&
         json_object_set_new(shot, "frames", json_integer(options->frames))) ||
        (options->camera &&
         json_object_set_new(shot, "camera", plumb_json_text(options->camera)))) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < options->global_count; i++) {
        PLUMB_TRY(add_global(json_object_get(recipe, "globals"), options->globals[i], err));
    }
    return PLUMB_OK;
}

static plumb_status import_first(importer *self, const char *project, const char *from,
                                 const char *folder, plumb_error *err)
{
    plumb_import_job first = {.prefix = plumb_path_join(&self->arena, folder, "")};
    PLUMB_TRY(find_project(&self->arena, project, &first.project, err));
    PLUMB_TRY(find_source(&self->arena, first.project, from, &from, err));
    const plumb_file_kind kind = plumb_file_kind_of(folder);
    if (kind != PLUMB_FILE_ABSENT && kind != PLUMB_FILE_FOLDER) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s is not a folder", folder);
    }
    first.recipe = json_pack("{so s{} s{}}", "from", plumb_json_text(from), "options", "globals");
    plumb_status status = first.recipe && first.prefix
                              ? fill_recipe(self->options, first.recipe, err)
                              : PLUMB_FAIL_MEMORY(err);
    status = status == PLUMB_OK ? run_job(self, &first, err) : status;
    json_decref(first.recipe);
    return status;
}

// ---- Refreshing

static bool is_done(const importer *self, const char *scene_path)
{
    for (size_t i = 0; i < self->snapshots.count; i++) {
        if (strcmp(self->snapshots.items[i].scene_path, scene_path) == 0) {
            return true;
        }
    }
    return false;
}

static plumb_status redo(importer *self, const plumb_scene *scene, plumb_error *err)
{
    const json_t *imported = json_object_get(scene->json, "imported");
    const char *project = plumb_imported_path(&self->arena, scene->path, scene->json, ".");
    plumb_import_job again = {.prefix = plumb_path_beside(&self->arena, scene->path, "")};
    if (!project || !again.prefix) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(find_project(&self->arena, project, &again.project, err));
    const char *from = plumb_json_text_at(imported, "from");
    PLUMB_TRY(find_source(&self->arena, again.project, from, &(const char *){NULL}, err));
    again.recipe =
        json_pack("{ss sO* sO*}", "from", from, "options", json_object_get(imported, "options"),
                  "globals", json_object_get(imported, "globals"));
    const plumb_status status = again.recipe ? run_job(self, &again, err) : PLUMB_FAIL_MEMORY(err);
    json_decref(again.recipe);
    return status;
}

static plumb_status refresh_scene(importer *self, const plumb_scene *scene, const char *path,
                                  plumb_error *err)
{
    const json_t *imported = json_object_get(scene->json, "imported");
    if (!imported) {
        return PLUMB_OK;
    }
    // Only the game that called the add-on can make such a one again, but it can be checked.
    if (!json_object_get(imported, "from")) {
        const char *stem =
            plumb_arena_copy(&self->arena, path, strlen(path) - strlen(PLUMB_SCENE_SUFFIX));
        return stem ? compare(self, "", stem, err) : PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(redo(self, scene, err));
    plumb_error why;
    plumb_error_set(&why,
                    "%s makes no snapshot of this name; delete it, with its assets and images",
                    plumb_json_text_at(imported, "from"));
    const plumb_snapshot left = {.scene_path = path, .verdict = PLUMB_VERDICT_STALE};
    return is_done(self, path) ? PLUMB_OK : add_snapshot(self, scene, left, &why, err);
}

static plumb_status refresh_file(importer *self, const char *path, plumb_error *err)
{
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    // A capture script makes all its snapshots at once.
    if (!plumb_path_has_extension(path, PLUMB_SCENE_SUFFIX) || is_done(self, path)) {
        return PLUMB_OK;
    }
    plumb_scene *scene = NULL;
    PLUMB_TRY(plumb_scene_open(path, &scene, err));
    const plumb_status status = refresh_scene(self, scene, path, err);
    plumb_scene_destroy(scene);
    return status;
}

static plumb_status refresh(importer *self, const char *path, plumb_error *err)
{
    plumb_path_list names = {0};
    if (plumb_file_kind_of(path) == PLUMB_FILE_REGULAR) {
        PLUMB_TRY(refresh_file(self, plumb_arena_format(&self->arena, "%s", path), err));
    } else {
        PLUMB_TRY(plumb_folder_list(&self->arena, path, true, &names, err));
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *file = plumb_path_join(&self->arena, path, names.items[i]);
        PLUMB_TRY(refresh_file(self, file, err));
    }
    return self->snapshots.count > 0
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: there is no imported scene here", path);
}

// ---- Both

static plumb_status begin(const plumb_registry *registry, const plumb_import_options *options,
                          importer **out, plumb_error *err)
{
    static const plumb_import_options defaults = {0};
    *out = calloc(1, sizeof **out);
    if (!*out) {
        return PLUMB_FAIL_MEMORY(err);
    }
    (*out)->options = options ? options : &defaults;
    return plumb_context_create(registry, &(*out)->options->context, &(*out)->context, err);
}

static plumb_status end(importer *self, plumb_status status, plumb_import **out)
{
    *out = self ? &self->public : NULL;
    if (self) {
        plumb_context_destroy(self->context);
    }
    if (status != PLUMB_OK) {
        plumb_import_destroy(*out);
        *out = NULL;
    }
    return status;
}

plumb_status plumb_import_run(const plumb_registry *registry, const char *project, const char *from,
                              const char *folder, const plumb_import_options *options,
                              plumb_import **out, plumb_error *err)
{
    importer *self = NULL;
    const plumb_status status = begin(registry, options, &self, err);
    return end(self, status == PLUMB_OK ? import_first(self, project, from, folder, err) : status,
               out);
}

plumb_status plumb_import_refresh(const plumb_registry *registry, const char *path,
                                  const plumb_import_options *options, plumb_import **out,
                                  plumb_error *err)
{
    importer *self = NULL;
    const plumb_status status = begin(registry, options, &self, err);
    return end(self, status == PLUMB_OK ? refresh(self, path, err) : status, out);
}

void plumb_import_destroy(plumb_import *import)
{
    importer *self = (importer *)import;
    if (self) {
        plumb_arena_free(&self->arena);
        free(self);
    }
}
