#include "base/built_in.h"

#include "base/folders.h"
#include "base/paths.h"
#include "plumbline/embedded.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Named by their paths below PLUMB_REF_DIR.
extern const plumb_embedded_file plumb_built_in_files[];

bool plumb_path_is_built_in(const char *path)
{
    return plumb_path_is_within(path, PLUMB_REF_DIR);
}

static bool runs_in_build_folder(void)
{
    char program[sizeof PLUMB_BUILD_DIR + 1] = "";
    return readlink("/proc/self/exe", program, sizeof program - 1) > 0 &&
           plumb_path_is_within(program, PLUMB_BUILD_DIR) && access(PLUMB_CHECKOUT_DIR, X_OK) == 0;
}

// Drops "." and doubled slashes from an absolute path, and follows "..". It never grows.
static void tidy(const char *path, char *out)
{
    char *end = out;
    for (size_t length = 0; *(path += length + strspn(path + length, "/"));) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            while (end > out && *--end != '/') {
            }
        } else if (length > 1 || *path != '.') {
            *end++ = '/';
            end = (char *)memcpy(end, path, length) + length;
        }
    }
    *end = '\0';
}

static void find_embedded(plumb_route *route)
{
    const char *name = route->path + strlen(PLUMB_REF_DIR);
    if (!*name) {
        route->kind = PLUMB_FILE_FOLDER;
        return;
    }
    for (const plumb_embedded_file *file = plumb_built_in_files; file->name; file++) {
        if (plumb_path_is_within(file->name, name + 1)) {
            route->text = strcmp(file->name, name + 1) == 0 ? file->text : NULL;
            route->kind = route->text ? PLUMB_FILE_REGULAR : PLUMB_FILE_FOLDER;
            return;
        }
    }
}

void plumb_route_find(const char *path, plumb_route *out)
{
    out->path = path;
    out->is_embedded = false;
    out->kind = PLUMB_FILE_ABSENT;
    out->text = NULL;
    if (!plumb_path_is_built_in(path) ||
        strlen(path) + sizeof PLUMB_CHECKOUT_DIR > sizeof out->spelling) {
        return;
    }
    out->path = out->spelling;
    if (runs_in_build_folder()) {
        snprintf(out->spelling, sizeof out->spelling, "%s%s", PLUMB_CHECKOUT_DIR,
                 path + strlen(PLUMB_REF_DIR));
        return;
    }
    out->is_embedded = true;
    tidy(path, out->spelling);
    if (plumb_path_is_built_in(out->path)) {
        find_embedded(out);
    }
}

plumb_status plumb_built_in_unpack(plumb_arena *arena, const char *folder, plumb_error *err)
{
    for (const plumb_embedded_file *file = plumb_built_in_files; file->name; file++) {
        const char *path = plumb_arena_format(arena, "%s%s/%s", folder, PLUMB_REF_DIR, file->name);
        if (!path) {
            return PLUMB_FAIL_MEMORY(err);
        }
        plumb_bytes text;
        PLUMB_TRY(plumb_file_read(arena, path + strlen(folder), &text, err));
        PLUMB_TRY(plumb_folder_make_for(path, err));
        PLUMB_TRY(plumb_file_write(path, text.data, text.size, err));
    }
    return PLUMB_OK;
}
