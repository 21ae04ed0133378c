#include "suite/provenance.h"

#include "base/built_in.h"
#include "base/float_mode.h"
#include "base/paths.h"
#include "plumbline/digest.h"
#include "plumbline/png_note.h"
#include "plumbline/version.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

#define NOTE_KEY "Plumbline golden"
#define NOT_KNOWN "unknown"

enum {
    KEPT_DIGITS = 16,
    FLOAT_DIGITS = 9,
    MOST_NAMED = 5,
};

const char *plumb_change_name(plumb_change cause)
{
    static const char *const names[] = {NULL,     "unrecorded", "renderer", "newer_renderer",
                                        "inputs", "both",       "neither"};
    return (unsigned)cause < PLUMB_COUNT(names) ? names[cause] : NULL;
}

static plumb_status put(json_t *object, const char *key, json_t *value, plumb_error *err)
{
    // A file's name need not be UTF-8, and a record must be.
    json_t *name = plumb_json_text(key);
    const int failed = json_object_set_new(object, json_string_value(name), value);
    json_decref(name);
    return failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

static bool draws_nothing(const char *key)
{
    return strcmp(key, "$schema") == 0 || strcmp(key, "description") == 0 ||
           strcmp(key, "checks") == 0 || strcmp(key, "format") == 0 || strcmp(key, "imported") == 0;
}

// By value, so that neither a file's layout nor its other shots count.
static plumb_status add_sections(json_t *scene, json_t *sections, plumb_error *err)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(scene, key, value)
    {
        if (draws_nothing(key)) {
            continue;
        }
        char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY |
                                           JSON_REAL_PRECISION(FLOAT_DIGITS));
        json_t *digest =
            text ? json_stringn(plumb_digest_bytes(text, strlen(text)).text, KEPT_DIGITS) : NULL;
        free(text);
        PLUMB_TRY(put(sections, key, digest, err));
    }
    return PLUMB_OK;
}

typedef struct listing {
    plumb_arena arena;
    const char *folder; // of the scene
    json_t *digests, *files;
} listing;

// What is built in is part of the renderer, and what was only looked for is no input.
static plumb_status add_file(listing *list, const char *path, plumb_error *err)
{
    if (plumb_path_is_built_in(path) || plumb_file_kind_of(path) != PLUMB_FILE_REGULAR) {
        return PLUMB_OK;
    }
    const char *located = plumb_path_locate(&list->arena, path);
    const char *name = located ? plumb_path_relative(&list->arena, list->folder, located) : NULL;
    PLUMB_TRY(name ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    if (!json_object_get(list->digests, located)) {
        plumb_digest digest;
        PLUMB_TRY(plumb_digest_file(path, &digest, err));
        json_object_set_new_nocheck(list->digests, located, json_stringn(digest.text, KEPT_DIGITS));
    }
    return put(list->files, name, json_incref(json_object_get(list->digests, located)), err);
}

// A user's port is machine code, which differs from build to build. Its original stands for it.
static plumb_status add_port(const plumb_shader *shader, json_t *ports, plumb_error *err)
{
    const char *original = shader->original;
    if (shader->path || (original && plumb_path_is_built_in(original)) ||
        json_object_get(ports, shader->name)) {
        return PLUMB_OK;
    }
    plumb_digest digest;
    const bool known = original && plumb_digest_file(original, &digest, NULL) == PLUMB_OK;
    return put(ports, shader->name,
               known ? json_stringn(digest.text, KEPT_DIGITS) : json_string(NOT_KNOWN), err);
}

static plumb_status add_inputs(const plumb_shot *shot, listing *list, json_t *record,
                               plumb_error *err)
{
    const char *beside = plumb_path_beside(&list->arena, shot->path, ".");
    list->folder = beside ? plumb_path_locate(&list->arena, beside) : NULL;
    list->files = json_object_get(record, "files");
    PLUMB_TRY(list->folder && list->files ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    PLUMB_TRY(add_sections(shot->document.overridden, json_object_get(record, "scene"), err));
    for (size_t i = 0; i < shot->files.count; i++) {
        PLUMB_TRY(add_file(list, shot->files.items[i], err));
    }
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        PLUMB_TRY(
            add_port(shot->frame.materials[i].named_shader, json_object_get(record, "ports"), err));
    }
    const plumb_pointer_set *shown = &shot->displays.origins.ports;
    for (size_t i = 0; i < shown->count; i++) {
        PLUMB_TRY(add_port(shown->items[i], json_object_get(record, "ports"), err));
    }
    return PLUMB_OK;
}

plumb_status plumb_provenance_of(const plumb_shot *shot, json_t *digests, json_t **out,
                                 plumb_error *err)
{
    *out =
        json_pack("{si s{} s{} s{}}", "revision", PLUMB_RENDER_REVISION, "scene", "files", "ports");
    listing list = {.digests = digests};
    const fenv_t callers = plumb_float_mode_enter();
    const plumb_status status = add_inputs(shot, &list, *out, err);
    plumb_float_mode_leave(&callers);
    plumb_arena_free(&list.arena);
    if (status != PLUMB_OK) {
        json_decref(*out);
        *out = NULL;
    }
    return status;
}

json_t *plumb_provenance_read(const char *path)
{
    char *text = plumb_png_read_note(path, NOTE_KEY);
    json_t *record = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    int revision = 0;
    if (json_unpack(record, "{si s{} s{} s{}}", "revision", &revision, "scene", "files", "ports") !=
        0) {
        json_decref(record);
        return NULL;
    }
    return record;
}

plumb_status plumb_provenance_save(const plumb_image *image, const json_t *record, const char *path,
                                   plumb_error *err)
{
    char *text = json_dumps(record, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENSURE_ASCII);
    const plumb_status status =
        text ? plumb_png_save_with_note(image, (plumb_png_note){NOTE_KEY, text}, path, err)
             : PLUMB_FAIL_MEMORY(err);
    free(text);
    return status;
}

typedef struct changes {
    size_t count;
    size_t doubtful; // of those
    plumb_error names;
} changes;

static void add_change(changes *found, const char *prefix, const char *name, const char *how)
{
    if (found->count++ < MOST_NAMED) {
        plumb_error_set(&found->names, "%s%s%s%s%s", found->names.message,
                        found->count > 1 ? ", " : "", prefix, name, how);
    }
}

static void compare_group(json_t *before, json_t *after, const char *prefix, changes *found)
{
    const char *name = NULL;
    json_t *digest = NULL;
    json_object_foreach(after, name, digest)
    {
        if (strcmp(json_string_value(digest), NOT_KNOWN) == 0) {
            found->doubtful++;
            add_change(found, prefix, name, " (perhaps: it has no original to tell by)");
        } else if (!json_equal(digest, json_object_get(before, name))) {
            add_change(found, prefix, name, json_object_get(before, name) ? "" : " (new)");
        }
    }
    json_object_foreach(before, name, digest)
    {
        if (!json_object_get(after, name)) {
            add_change(found, prefix, name, " (gone)");
        }
    }
}

static changes compare_inputs(const json_t *recorded, const json_t *present)
{
    static const char *const groups[][2] = {
        {"files", ""}, {"ports", "the port "}, {"scene", "the scene's "}};
    changes found = {0};
    for (size_t i = 0; i < PLUMB_COUNT(groups); i++) {
        compare_group(json_object_get(recorded, groups[i][0]),
                      json_object_get(present, groups[i][0]), groups[i][1], &found);
    }
    if (found.count > MOST_NAMED) {
        plumb_error_set(&found.names, "%s and %zu more", found.names.message,
                        found.count - MOST_NAMED);
    }
    return found;
}

bool plumb_provenance_same_inputs(const json_t *recorded, const json_t *present, plumb_error *names)
{
    const changes inputs = compare_inputs(recorded, present);
    *names = inputs.names;
    return inputs.count == inputs.doubtful;
}

plumb_change plumb_provenance_compare(const json_t *recorded, const json_t *present,
                                      plumb_error *words)
{
    if (!recorded) {
        plumb_error_set(words, "not known: the golden has no record of what it was made from");
        return PLUMB_CHANGE_UNRECORDED;
    }
    const changes inputs = compare_inputs(recorded, present);
    const int then = (int)json_integer_value(json_object_get(recorded, "revision"));
    const int now = (int)json_integer_value(json_object_get(present, "revision"));
    if (then == now && inputs.count > 0) {
        plumb_error_set(words, "the inputs changed: %s", inputs.names.message);
        return PLUMB_CHANGE_INPUTS;
    }
    if (then == now) {
        plumb_error_set(words, "neither the inputs nor the render revision changed: the golden "
                               "was edited, a port's C changed, or Plumbline has a fault");
        return PLUMB_CHANGE_NEITHER;
    }
    if (inputs.count > 0) {
        plumb_error_set(words,
                        "the renderer changed (revision %d to %d), and so did the inputs: %s", then,
                        now, inputs.names.message);
        return PLUMB_CHANGE_BOTH;
    }
    if (then > now) {
        plumb_error_set(words, "the golden is from a newer renderer (revision %d; this is %d)",
                        then, now);
        return PLUMB_CHANGE_NEWER_RENDERER;
    }
    plumb_error_set(words, "the renderer changed (revision %d to %d), and the inputs did not", then,
                    now);
    return PLUMB_CHANGE_RENDERER;
}
