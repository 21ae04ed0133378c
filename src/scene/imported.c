// The hashes here are those of addons/plumbline/digest.gd.
#include "scene/imported.h"

#include "base/files.h"
#include "base/folders.h"
#include "plumbline/digest.h"
#include "plumbline/import.h"
#include "plumbline/json.h"
#include "plumbline/system.h"

#include <string.h>

enum {
    NAMED_SOURCES = 8
};

static const plumb_digest absent = {"absent"};

const char *const plumb_imported_keys[] = {
    "project",      "from",    "options",      "globals", "unknown_globals",
    "switched_off", "sources", "disagreement", NULL};

static const char *join(plumb_arena *arena, const plumb_node *list)
{
    const size_t count = plumb_read_list(list);
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        size += strlen(plumb_read_string(PLUMB_ITEM(list, i), "")) + strlen(", ");
    }
    char *text = count ? plumb_node_need(list, PLUMB_NEW(arena, char, size)) : NULL;
    char *end = text;
    for (size_t i = 0; text && i < count; i++) {
        end += snprintf(end, size - (size_t)(end - text), "%s%s", i ? ", " : "",
                        plumb_read_string(PLUMB_ITEM(list, i), ""));
    }
    return text;
}

void plumb_read_imported(plumb_scene *scene, const plumb_node *imported)
{
    if (!plumb_read_object(imported, plumb_imported_keys)) {
        return;
    }
    const plumb_node *sources = PLUMB_AT(imported, "sources");
    plumb_node_require(PLUMB_AT(imported, "project"));
    plumb_read_string(PLUMB_AT(imported, "project"), NULL);
    plumb_read_string(PLUMB_AT(imported, "from"), NULL);
    plumb_read_object(PLUMB_AT(imported, "options"), NULL);
    plumb_read_object(PLUMB_AT(imported, "globals"), NULL);
    join(&scene->arena, PLUMB_AT(imported, "unknown_globals"));
    plumb_node_require(sources);
    plumb_read_object(sources, NULL);
    PLUMB_EACH_KEY (sources, name) {
        plumb_read_string(PLUMB_AT(sources, name), NULL);
    }
    scene->switched_off = join(&scene->arena, PLUMB_AT(imported, "switched_off"));
    scene->disagreement = plumb_read_string(PLUMB_AT(imported, "disagreement"), NULL);
}

const char *plumb_scene_switched_off(const plumb_scene *scene)
{
    return scene->switched_off;
}

char *plumb_imported_path(plumb_arena *arena, const char *scene_path, const json_t *scene,
                          const char *name)
{
    const char *project = plumb_json_text_at(json_object_get(scene, "imported"), "project");
    const char *relative = *project ? plumb_arena_format(arena, "%s/%s", project, name) : NULL;
    return relative ? plumb_path_beside(arena, scene_path, relative) : NULL;
}

const json_t *plumb_imported_section(const json_t *written, const char *key)
{
    return json_object_get(written, "imported") ? json_object_get(written, key) : NULL;
}

bool plumb_imported_lacks_global(const json_t *scene, const char *name)
{
    const json_t *names = json_object_get(json_object_get(scene, "imported"), "unknown_globals");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));
        if (listed && strcmp(listed, name) == 0) {
            return true;
        }
    }
    return false;
}

// ---- Hashes

static bool is_listed(const char *name)
{
    const char *extension = strrchr(name, '.');
    return name[0] != '.' && !strstr(name, "/.") &&
           !(extension && (strcmp(extension, ".import") == 0 || strcmp(extension, ".uid") == 0));
}

static plumb_status digest_listing(plumb_arena *arena, const char *folder, plumb_digest *out,
                                   plumb_error *err)
{
    plumb_path_list names = {0};
    PLUMB_TRY(plumb_folder_list(arena, folder, true, &names, err));
    size_t size = 1;
    for (size_t i = 0; i < names.count; i++) {
        size += strlen(names.items[i]) + 1;
    }
    char *text = PLUMB_NEW(arena, char, size);
    if (!text) {
        return PLUMB_FAIL_MEMORY(err);
    }
    size_t used = 0;
    for (size_t i = 0; i < names.count; i++) {
        if (is_listed(names.items[i])) {
            used += (size_t)snprintf(text + used, size - used, "%s\n", names.items[i]);
        }
    }
    *out = plumb_digest_bytes(text, used);
    return PLUMB_OK;
}

// [shader_globals] is read at every test, so it is left out.
static plumb_status digest_settings(plumb_arena *arena, const char *path, plumb_digest *out,
                                    plumb_error *err)
{
    plumb_bytes text;
    PLUMB_TRY(plumb_file_read(arena, path, &text, err));
    char *before = strstr(text.data, "\n[shader_globals]");
    if (before) {
        const char *next = strstr(before + 1, "\n[");
        const char *rest = next ? next + 1 : text.data + text.size;
        const size_t rest_size = text.size - (size_t)(rest - text.data);
        memmove(before + 1, rest, rest_size + 1);
        text.size = (size_t)(before + 1 - text.data) + rest_size;
    }
    *out = plumb_digest_content(text.data, text.size);
    return PLUMB_OK;
}

static plumb_status digest_source(plumb_arena *arena, const plumb_scene *scene, const char *name,
                                  plumb_digest *out, plumb_error *err)
{
    const char *path = plumb_imported_path(arena, scene->path, scene->json, name);
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const bool is_folder = plumb_path_has_extension(name, "/");
    if (plumb_file_kind_of(path) != (is_folder ? PLUMB_FILE_FOLDER : PLUMB_FILE_REGULAR)) {
        *out = absent;
        return PLUMB_OK;
    }
    if (is_folder) {
        return digest_listing(arena, path, out, err);
    }
    return strcmp(name, "project.godot") == 0 ? digest_settings(arena, path, out, err)
                                              : plumb_digest_file(path, out, err);
}

static const char *change_in_words(const char *name, const char *then, const char *now)
{
    if (strcmp(now, absent.text) == 0) {
        return "is gone";
    }
    if (strcmp(then, absent.text) == 0) {
        return "is new";
    }
    return plumb_path_has_extension(name, "/") ? "holds other files" : "has changed";
}

plumb_status plumb_scene_check_sources(const plumb_scene *scene, bool *stale, plumb_error *err)
{
    const json_t *imported = json_object_get(scene->json, "imported");
    json_t *sources = json_object_get(imported, "sources");
    plumb_arena arena = {0};
    plumb_error changes = {""};
    size_t count = 0;
    plumb_status status = PLUMB_OK;
    for (void *at = json_object_iter(sources); at && status == PLUMB_OK;
         at = json_object_iter_next(sources, at)) {
        const char *name = json_object_iter_key(at);
        const char *then = json_string_value(json_object_iter_value(at));
        plumb_digest now;
        status = digest_source(&arena, scene, name, &now, err);
        if (status == PLUMB_OK && strcmp(then, now.text) != 0 && count++ < NAMED_SOURCES) {
            plumb_error_set(&changes, "%s%s%s %s", changes.message, count > 1 ? ", " : "", name,
                            change_in_words(name, then, now.text));
        }
        plumb_arena_reset(&arena);
    }
    *stale = count > 0;
    if (status == PLUMB_OK && *stale) {
        const bool refreshable = json_object_get(imported, "from");
        const char *word = plumb_shell_word(&arena, scene->path);
        plumb_error_set(err, "the snapshot is stale: %s%s. Make it again with %s%s",
                        changes.message, count > NAMED_SOURCES ? ", among others" : "",
                        refreshable ? "plumbline import --refresh " : "the call that wrote ",
                        word ? word : scene->path);
    }
    plumb_arena_free(&arena);
    return status;
}
