#include "base/paths.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

// The length of the folder that holds the first `length` bytes, with its slash.
static size_t folder_length(const char *path, size_t length)
{
    for (length -= length > 0; length > 0 && path[length - 1] != '/';) {
        length--;
    }
    return length;
}

char *plumb_path_locate(plumb_arena *arena, const char *path)
{
    size_t length = strlen(path);
    length = plumb_file_kind_of(path) == PLUMB_FILE_FOLDER ? length : folder_length(path, length);
    for (;; length = folder_length(path, length)) {
        const char *folder = length > 0 ? plumb_arena_copy(arena, path, length) : ".";
        const char *real = folder ? plumb_path_absolute(arena, folder) : NULL;
        if (real) {
            const bool needs_slash = path[length] && strcmp(real, "/") != 0;
            return plumb_arena_format(arena, "%s%s%s", real, needs_slash ? "/" : "", path + length);
        }
        if (length == 0) {
            return NULL;
        }
    }
}

char *plumb_path_join(plumb_arena *arena, const char *folder, const char *name)
{
    const bool needs_slash = *folder && !plumb_path_has_extension(folder, "/");
    return plumb_arena_format(arena, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

bool plumb_path_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

char *plumb_path_relative(plumb_arena *arena, const char *folder, const char *path)
{
    char *shared = plumb_arena_format(arena, "%s", strcmp(folder, "/") == 0 ? "" : folder);
    const char *climb = "";
    while (shared && climb && !plumb_path_is_within(path, shared)) {
        *strrchr(shared, '/') = '\0';
        climb = plumb_arena_format(arena, "../%s", climb);
    }
    if (!shared || !climb) {
        return NULL;
    }
    const char *rest = path + strlen(shared);
    return plumb_arena_format(arena, "%s%s", climb, *rest ? rest + 1 : ".");
}

int plumb_percent_escape(const char *text)
{
    if (text[0] != '%' || !text[1]) {
        return -1;
    }
    const char digits[] = {text[1], text[2], '\0'};
    return strspn(digits, "0123456789abcdefABCDEF") == 2 ? (int)strtol(digits, NULL, 16) : -1;
}
