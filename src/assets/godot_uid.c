// Godot's own table of uids is a cache, which is not in version control. The files are the source.
#include "assets/godot_uid.h"

#include "base/files.h"

#include <string.h>

// Files whose first uid is that of a resource: their own, or that of the file that they lie beside.
typedef struct uid_holder {
    const char *extension;
    bool is_sidecar;
} uid_holder;

static const uid_holder holders[] = {{".uid", true}, {".import", true}, {".tres", false}};

static const uid_holder *holder_kind(const char *path)
{
    for (size_t i = 0; i < PLUMB_COUNT(holders); i++) {
        if (plumb_path_has_extension(path, holders[i].extension)) {
            return &holders[i];
        }
    }
    return NULL;
}

bool plumb_uid_may_declare(const char *path)
{
    return holder_kind(path) != NULL;
}

size_t plumb_uid_owner(const char *path, const char *text, const char *uid)
{
    const uid_holder *kind = holder_kind(path);
    const char *first = kind ? strstr(text, "uid://") : NULL;
    // After a .tres file's header come the uids of other files.
    const bool found = first && (kind->is_sidecar || first < text + strcspn(text, "]")) &&
                       strcspn(first, "\" \t\r\n") == strlen(uid) &&
                       strncmp(first, uid, strlen(uid)) == 0;
    return found ? strlen(path) - (kind->is_sidecar ? strlen(kind->extension) : 0) : 0;
}

static size_t owner_in_file(const char *path, const char *uid)
{
    plumb_arena arena = {0};
    plumb_bytes text = {0};
    const bool has_text =
        holder_kind(path) && plumb_file_read_text(&arena, path, &text, NULL) == PLUMB_OK;
    const size_t length = has_text ? plumb_uid_owner(path, text.data, uid) : 0;
    plumb_arena_free(&arena);
    return length;
}

bool plumb_godot_ignores(plumb_arena *scratch, const plumb_path_list *files, const char *name)
{
    static const char *const markers[] = {".gdignore", "project.godot"};
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        for (size_t i = 0; i < PLUMB_COUNT(markers); i++) {
            const char *marker =
                plumb_arena_format(scratch, "%.*s/%s", (int)(slash - name), name, markers[i]);
            size_t index = 0;
            if (marker && plumb_path_list_find(files, marker, &index)) {
                return true;
            }
        }
    }
    return name[0] == '.' || strstr(name, "/.");
}

static plumb_status search(plumb_arena *scratch, const char *project, const char *uid,
                           const char **out, plumb_error *err)
{
    const char *folder = plumb_path_beside(scratch, project, ".");
    if (!folder) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_path_list files;
    PLUMB_TRY(plumb_folder_list(scratch, folder, true, &files, err));
    for (size_t i = 0; i < files.count; i++) {
        char *path = plumb_path_beside(scratch, project, files.items[i]);
        if (!path) {
            return PLUMB_FAIL_MEMORY(err);
        }
        const size_t length = owner_in_file(path, uid);
        if (length == 0 || plumb_godot_ignores(scratch, &files, files.items[i])) {
            continue;
        }
        path[length] = '\0';
        if (plumb_file_kind_of(path) != PLUMB_FILE_REGULAR) {
            continue;
        }
        if (*out) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "both %s and %s have %s", *out, path, uid);
        }
        *out = path;
    }
    return *out ? PLUMB_OK
                : PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                             "no file in the project of %s has %s; is a .uid file missing?",
                             project, uid);
}

plumb_status plumb_uid_find(plumb_arena *arena, const char *project, const char *uid,
                            const char **out, plumb_error *err)
{
    plumb_arena scratch = {0};
    const char *found = NULL;
    plumb_status status = search(&scratch, project, uid, &found, err);
    if (status == PLUMB_OK) {
        *out = plumb_arena_format(arena, "%s", found);
        status = *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    }
    plumb_arena_free(&scratch);
    return status;
}
