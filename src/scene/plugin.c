// A plug-in carries the text "plumbline plug-in for ID". It is looked for in the file, since
// loading a plug-in of another version runs its constructors, or fails on a symbol that has been
// renamed.
#include "scene/plugin.h"

#include "base/files.h"
#include "base/lfs.h"
#include "base/system.h"

#include <string.h>

// NULL if there is none.
static const char *find_interface_id(plumb_bytes file)
{
    static const char label[] = PLUMB_STAMP_LABEL;
    const char *end = file.data + file.size;
    for (const char *at = file.data; (at = memchr(at, *label, (size_t)(end - at))); at++) {
        if (strncmp(at, label, sizeof label - 1) == 0 && at[sizeof label - 1]) {
            return at + sizeof label - 1;
        }
    }
    return NULL;
}

static plumb_status check_version(plumb_arena *arena, const char *path, plumb_error *err)
{
    plumb_bytes file;
    PLUMB_TRY(plumb_file_read(arena, path, &file, err));
    if (plumb_is_lfs_pointer(file.data, file.size)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: " PLUMB_LFS_POINTER_FOR("a plug-in"), path);
    }
    const char *id = find_interface_id(file);
    if (!id) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: not a plug-in; build one with CMake's plumb_add_plugin", path);
    }
    if (strcmp(id, PLUMB_INTERFACE_ID) != 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s: the plug-in was built for Plumbline %.40s, and this is %s; build it "
                          "again against this version",
                          path, id, PLUMB_INTERFACE_ID);
    }
    return PLUMB_OK;
}

static plumb_status load(plumb_arena *arena, plumb_registry *registry, const char *path,
                         plumb_error *err)
{
    PLUMB_TRY(check_version(arena, path, err));
    // A bare name would be looked for among the system's libraries.
    const char *absolute = plumb_path_absolute(arena, path);
    if (!absolute) {
        return plumb_fail_with_errno(path, "find", err);
    }
    void (*entry)(void) = NULL;
    PLUMB_TRY(plumb_library_function(absolute, "plumb_plugin_register", &entry, err));
    plumb_error cause = {"it failed to register, and did not say why"};
    const plumb_status status =
        ((plumb_status(*)(plumb_registry *, plumb_error *))entry)(registry, &cause);
    return status == PLUMB_OK ? PLUMB_OK : PLUMB_FAIL(err, status, "%s: %s", path, cause.message);
}

plumb_status plumb_plugin_run(const char *path, plumb_registry *registry, plumb_error *err)
{
    plumb_arena arena = {0};
    const plumb_status status = load(&arena, registry, path, err);
    plumb_arena_free(&arena);
    return status;
}
