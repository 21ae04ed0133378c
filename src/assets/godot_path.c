#include "assets/godot_path.h"

#include "base/files.h"

#include <string.h>

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

plumb_status plumb_path_resolve(plumb_arena *arena, const char *file, const char *written,
                                const char **out, plumb_error *err)
{
    if (after_prefix(written, "uid://")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s: uid:// is not supported; give the file's res:// path", written);
    }
    const char *in_project = after_prefix(written, "res://");
    if (in_project) {
        PLUMB_TRY(plumb_path_find_project(arena, file, &file, err));
        if (!file) {
            return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                              "cannot find %s: no project.godot is in or above this file's folder",
                              written);
        }
        written = in_project + strspn(in_project, "/");
    }
    *out = plumb_path_beside(arena, file, written);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
