// A new suite, with a workflow that tests it.
#include "base/paths.h"
#include "plumbline/embedded.h"
#include "plumbline/version.h"
#include "suite/suite.h"

#include <string.h>

extern const plumb_embedded_file plumb_starter_files[];

#define SUITE_FOLDER "shots"
#define VERSION_MARK "@VERSION@"

static const struct {
    const char *path;
    const char *embedded; // NULL for an empty file
} files[] = {
    {SUITE_FOLDER "/first.scene.json", "first.scene.json"},
    {SUITE_FOLDER "/first.gdshader", "first.gdshader"},
    {SUITE_FOLDER "/scene.schema.json", "scene.schema.json"},
    {SUITE_FOLDER "/.gitignore", "gitignore"},
    // Otherwise Godot would import the goldens, and ship them with the game.
    {SUITE_FOLDER "/.gdignore", NULL},
    {".github/workflows/plumbline.yml", "plumbline.yml"},
};

const char *plumb_starter_file(size_t index)
{
    return index < PLUMB_COUNT(files) ? files[index].path : NULL;
}

static const char *text_of(plumb_arena *arena, const char *name)
{
    const char *text = "";
    for (const plumb_embedded_file *file = plumb_starter_files; name && file->name; file++) {
        text = strcmp(file->name, name) == 0 ? file->text : text;
    }
    const char *mark = strstr(text, VERSION_MARK);
    return mark ? plumb_arena_format(arena, "%.*s" PLUMB_VERSION "%s", (int)(mark - text), text,
                                     mark + strlen(VERSION_MARK))
                : text;
}

static plumb_status check_absent(const char *path, plumb_error *err)
{
    PLUMB_TRY(path ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    return plumb_file_kind_of(path) == PLUMB_FILE_ABSENT
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s is there already, so nothing was written",
                            path);
}

// GitHub reads no workflow from further down.
static plumb_status check_is_top(plumb_arena *arena, const char *folder, plumb_error *err)
{
    const char *here = plumb_path_locate(arena, folder);
    PLUMB_TRY(here ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    for (int end = (int)strlen(here); end > 0; end--) {
        if (here[end] && here[end] != '/') {
            continue;
        }
        const char *mark = plumb_arena_format(arena, "%.*s/.git", end, here);
        PLUMB_TRY(mark ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
        if (plumb_file_kind_of(mark) != PLUMB_FILE_ABSENT) {
            return here[end]
                       ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                                    "a workflow runs only from the top of a repository, so nothing "
                                    "was written; start in %.*s, or make a repository here",
                                    end, here)
                       : PLUMB_OK;
        }
    }
    return PLUMB_OK;
}

static plumb_status start(plumb_arena *arena, const plumb_registry *registry, const char *folder,
                          plumb_results **out, plumb_error *err)
{
    const char *paths[PLUMB_COUNT(files)];
    const char *suite = plumb_arena_format(arena, "%s/" SUITE_FOLDER, folder);
    PLUMB_TRY(check_is_top(arena, folder, err));
    PLUMB_TRY(check_absent(suite, err));
    for (size_t i = 0; i < PLUMB_COUNT(files); i++) {
        paths[i] = plumb_arena_format(arena, "%s/%s", folder, files[i].path);
        PLUMB_TRY(check_absent(paths[i], err));
    }
    for (size_t i = 0; i < PLUMB_COUNT(files); i++) {
        const char *text = text_of(arena, files[i].embedded);
        PLUMB_TRY(text ? plumb_folder_make_for(paths[i], err) : PLUMB_FAIL_MEMORY(err));
        PLUMB_TRY(plumb_file_write(paths[i], text, strlen(text), err));
    }
    return plumb_suite_run(registry, suite, &(plumb_suite_options){.mode = PLUMB_SUITE_APPROVE},
                           out, err);
}

plumb_status plumb_suite_start(const plumb_registry *registry, const char *folder,
                               plumb_results **out, plumb_error *err)
{
    *out = NULL;
    plumb_arena arena = {0};
    const plumb_status status = start(&arena, registry, folder, out, err);
    plumb_arena_free(&arena);
    return status;
}
