#include "base/folders.h"

#include "base/files.h"
#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The paths of folders kept here end in a slash.
typedef struct walk {
    plumb_arena *arena;
    const char *top;
    bool deep;
    plumb_path_list trees; // real paths: the top's, then those that links led to
    plumb_path_list *files;
} walk;

static plumb_status walk_folder(walk *state, const char *folder, plumb_error *err);

plumb_status plumb_path_list_add(plumb_arena *arena, plumb_path_list *list, const char *path,
                                 plumb_error *err)
{
    const char **slot = path ? PLUMB_APPEND(arena, list) : NULL;
    if (!slot) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *slot = path;
    return PLUMB_OK;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void plumb_path_list_sort(plumb_path_list *list)
{
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, compare_paths);
    }
}

// On failure it is NULL, and errno says why.
static const char *real_folder(plumb_arena *arena, const char *path)
{
    const char *real = plumb_path_absolute(arena, path);
    return real ? plumb_path_join(arena, real, "") : NULL;
}

static bool holds(const char *outer, const char *inner)
{
    return strncmp(outer, inner, strlen(outer)) == 0;
}

// A link into a tree that is being listed adds nothing, and one to a folder above the top is a
// loop.
static bool is_covered(const walk *state, const char *real, bool linked)
{
    for (size_t i = 0; i < state->trees.count; i++) {
        const char *tree = state->trees.items[i];
        if (linked ? holds(tree, real) : strcmp(tree, real) == 0) {
            return true;
        }
    }
    return holds(real, state->trees.items[0]);
}

static plumb_status enter(walk *state, const char *path, bool linked, plumb_error *err)
{
    const char *real = real_folder(state->arena, path);
    if (!real) {
        return plumb_fail_with_errno(path, "list", err);
    }
    if (is_covered(state, real, linked)) {
        return PLUMB_OK;
    }
    if (linked) {
        PLUMB_TRY(plumb_path_list_add(state->arena, &state->trees, real, err));
    }
    const char *folder = plumb_path_join(state->arena, path, "");
    return folder ? walk_folder(state, folder, err) : PLUMB_FAIL_MEMORY(err);
}

static plumb_status visit(walk *state, const char *path, plumb_error *err)
{
    struct stat facts;
    if (lstat(path, &facts) != 0) {
        // Another run's temporary file may have gone since the folder was read.
        return errno == ENOENT ? PLUMB_OK : plumb_fail_with_errno(path, "list", err);
    }
    const bool linked = S_ISLNK(facts.st_mode);
    // A link that leads nowhere counts as a file, so that whoever wants it hears of it.
    if (linked && stat(path, &facts) != 0 && errno == EACCES) {
        return plumb_fail_with_errno(path, "list", err);
    }
    if (!S_ISDIR(facts.st_mode)) {
        return plumb_path_list_add(state->arena, state->files, path + strlen(state->top), err);
    }
    return state->deep ? enter(state, path, linked, err) : PLUMB_OK;
}

static plumb_status read_entries(plumb_arena *arena, DIR *stream, const char *folder,
                                 plumb_path_list *paths, plumb_error *err)
{
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(stream); // NOLINT(concurrency-mt-unsafe): ours alone
        if (!entry) {
            return errno == 0 ? PLUMB_OK : plumb_fail_with_errno(folder, "list", err);
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            const char *path = plumb_arena_format(arena, "%s%s", folder, entry->d_name);
            PLUMB_TRY(plumb_path_list_add(arena, paths, path, err));
        }
    }
}

static plumb_status walk_folder(walk *state, const char *folder, plumb_error *err)
{
    DIR *stream = opendir(folder);
    if (!stream) {
        return plumb_fail_with_errno(folder, "list", err);
    }
    plumb_path_list paths = {0};
    const plumb_status status = read_entries(state->arena, stream, folder, &paths, err);
    closedir(stream);
    PLUMB_TRY(status);
    // Of two links to one folder, the same must win on every file system.
    plumb_path_list_sort(&paths);
    for (size_t i = 0; i < paths.count; i++) {
        PLUMB_TRY(visit(state, paths.items[i], err));
    }
    return PLUMB_OK;
}

plumb_status plumb_folder_list(plumb_arena *arena, const char *folder, bool deep,
                               plumb_path_list *out, plumb_error *err)
{
    *out = (plumb_path_list){0};
    walk state = {
        .arena = arena, .top = plumb_path_join(arena, folder, ""), .deep = deep, .files = out};
    if (!state.top) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const char *real = real_folder(arena, folder);
    if (!real) {
        return plumb_fail_with_errno(folder, "list", err);
    }
    PLUMB_TRY(plumb_path_list_add(arena, &state.trees, real, err));
    PLUMB_TRY(walk_folder(&state, state.top, err));
    plumb_path_list_sort(out);
    return PLUMB_OK;
}

bool plumb_path_list_find(const plumb_path_list *list, const char *path, size_t *index)
{
    if (list->count == 0) {
        return false;
    }
    const char **found = bsearch(&path, list->items, list->count, sizeof path, compare_paths);
    *index = found ? (size_t)(found - list->items) : 0;
    return found != NULL;
}

plumb_status plumb_folder_make_for(const char *path, plumb_error *err)
{
    char *partial = strdup(path);
    if (!partial) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_status status = PLUMB_OK;
    for (char *slash = strchr(partial + strspn(partial, "/"), '/'); slash && status == PLUMB_OK;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const int code = mkdir(partial, 0777) == 0 ? 0 : errno;
        if (code != 0 && plumb_file_kind_of(partial) != PLUMB_FILE_FOLDER) {
            errno = code;
            status = plumb_fail_with_errno(partial, "make a folder", err);
        }
        *slash = '/';
    }
    free(partial);
    return status;
}

plumb_status plumb_folder_link(const char *target, const char *path, plumb_error *err)
{
    return symlink(target, path) == 0 ? PLUMB_OK : plumb_fail_with_errno(path, "make a link", err);
}

void plumb_folder_discard(const char *path)
{
    unlink(path);
}
