#include "assets/godot_path.h"

#include "assets/godot_uid.h"
#include "base/files.h"
#include "plumbline/text.h"

#include <string.h>

plumb_status plumb_path_resolve(plumb_arena *arena, const char *file, const char *written,
                                const char **out, plumb_error *err)
{
    const char *in_project = plumb_after_prefix(written, "res://");
    const bool is_uid = plumb_after_prefix(written, "uid://");
    if (in_project || is_uid) {
        PLUMB_TRY(plumb_path_find_project(arena, file, &file, err));
        if (!file) {
            return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                              "cannot find %s: no project.godot is in or above this file's folder",
                              written);
        }
    }
    if (is_uid) {
        return plumb_uid_find(arena, file, written, out, err);
    }
    if (in_project) {
        written = in_project + strspn(in_project, "/");
    }
    *out = plumb_path_beside(arena, file, written);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
