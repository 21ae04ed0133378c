#include "base/files.h"

#include "base/built_in.h"
#include "base/inputs.h"
#include "base/lfs.h"
#include "base/paths.h"
#include "plumbline/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

plumb_status plumb_fail_with_errno(const char *path, const char *action, plumb_error *err)
{
    const int code = errno;
    char cause[128] = "unknown error";
    strerror_r(code, cause, sizeof cause);
    return PLUMB_FAIL(err, code == ENOENT ? PLUMB_ERROR_NOT_FOUND : PLUMB_ERROR_IO,
                      "%s: cannot %s: %s", path, action, cause);
}

// Readers lie deep in many loaders, which have no other reason to know who is asking.
static _Thread_local plumb_file_observer *this_threads_observer;

plumb_file_observer *plumb_file_observe(plumb_file_observer *observer)
{
    plumb_file_observer *before = this_threads_observer;
    this_threads_observer = observer;
    return before;
}

plumb_file_stamp plumb_file_stamp_of(const char *path)
{
    plumb_route route;
    plumb_route_find(path, &route);
    struct stat facts;
    if (route.is_embedded || stat(route.path, &facts) != 0) {
        return (plumb_file_stamp){{0}};
    }
    return (plumb_file_stamp){
        {(long long)facts.st_ino, facts.st_size, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec}};
}

static plumb_status read_open_file(plumb_arena *arena, int file, const char *path, plumb_bytes *out,
                                   plumb_error *err)
{
    struct stat facts;
    if (fstat(file, &facts) != 0) {
        return plumb_fail_with_errno(path, "read", err);
    }
    if (!S_ISREG(facts.st_mode)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_IO, "%s: cannot read: it is %s", path,
                          S_ISDIR(facts.st_mode) ? "a folder" : "not a regular file");
    }
    const size_t size = (size_t)facts.st_size;
    char *data = plumb_arena_alloc_lanes(arena, size + 1, 1);
    if (!data) {
        return PLUMB_FAIL(err, PLUMB_ERROR_MEMORY, "%s: no memory for its %zu bytes", path, size);
    }
    size_t filled = 0;
    for (ssize_t got = 1; got != 0 && filled < size;) {
        got = read(file, data + filled, size - filled);
        if (got < 0 && errno != EINTR) {
            return plumb_fail_with_errno(path, "read", err);
        }
        filled += got > 0 ? (size_t)got : 0;
    }
    data[filled] = '\0';
    *out = (plumb_bytes){data, filled};
    return PLUMB_OK;
}

static plumb_status read_embedded(plumb_arena *arena, const plumb_route *route, plumb_bytes *out,
                                  plumb_error *err)
{
    if (!route->text) {
        errno = route->kind == PLUMB_FILE_FOLDER ? EISDIR : ENOENT;
        return plumb_fail_with_errno(route->path, "read", err);
    }
    const size_t size = strlen(route->text);
    *out = (plumb_bytes){plumb_arena_copy(arena, route->text, size), size};
    return out->data ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

// Matches what the path names on Windows: either slash, and ASCII letters in either case.
static const char *pattern_as_on_windows(plumb_arena *arena, const char *path)
{
    char *pattern = PLUMB_NEW(arena, char, 4 * strlen(path) + 1);
    for (char *to = pattern; to && *path; path++) {
        const char lower = (char)(*path | 0x20);
        if (lower >= 'a' && lower <= 'z') {
            to = (char *)memcpy(to, (char[]){'[', lower, (char)(lower & ~0x20), ']'}, 4) + 4;
        } else if (strchr("*?[", *path)) {
            to = (char *)memcpy(to, (char[]){'\\', *path}, 2) + 2;
        } else {
            *to++ = (char)(*path == '\\' ? '/' : *path);
        }
    }
    return pattern;
}

static plumb_status fail_to_open(const char *path, plumb_error *err)
{
    const plumb_status status = plumb_fail_with_errno(path, "read", err);
    plumb_arena arena = {0};
    const char *pattern =
        err && status == PLUMB_ERROR_NOT_FOUND ? pattern_as_on_windows(&arena, path) : NULL;
    glob_t found = {0};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): only GLOB_TILDE makes it so
    if (pattern && glob(pattern, GLOB_NOSORT, NULL, &found) == 0 &&
        strcmp(found.gl_pathv[0], path) != 0) {
        plumb_error_set(err, "%s; did you mean %s? Letter case counts, and folders are parted by /",
                        err->message, found.gl_pathv[0]);
    }
    globfree(&found);
    plumb_arena_free(&arena);
    return status;
}

plumb_status plumb_file_read(plumb_arena *arena, const char *path, plumb_bytes *out,
                             plumb_error *err)
{
    *out = (plumb_bytes){0};
    if (this_threads_observer) {
        this_threads_observer->note(this_threads_observer, path);
    }
    plumb_route route;
    plumb_route_find(path, &route);
    if (route.is_embedded) {
        return read_embedded(arena, &route, out, err);
    }
    PLUMB_TRY(plumb_inputs_add(path, err));
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int file = open(route.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return fail_to_open(path, err);
    }
    const plumb_status status = read_open_file(arena, file, path, out, err);
    close(file);
    return status;
}

plumb_status plumb_file_read_text(plumb_arena *arena, const char *path, plumb_bytes *out,
                                  plumb_error *err)
{
    PLUMB_TRY(plumb_file_read(arena, path, out, err));
    if (memchr(out->data, '\0', out->size)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: holds zero bytes, so it is binary or UTF-16; save it as UTF-8 text",
                          path);
    }
    if (plumb_is_lfs_pointer(out->data, out->size)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: " PLUMB_LFS_POINTER_FOR("the file itself"),
                          path);
    }
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const size_t mark_size = sizeof byte_order_mark - 1;
    if (strncmp(out->data, byte_order_mark, mark_size) == 0) {
        *out = (plumb_bytes){out->data + mark_size, out->size - mark_size};
    }
    return PLUMB_OK;
}

struct plumb_file_sink {
    int file; // negative if it could not be opened
    const char *path;
};

plumb_status plumb_file_put(plumb_file_sink *sink, const void *data, size_t size, plumb_error *err)
{
    for (size_t done = 0; done < size;) {
        const ssize_t put = write(sink->file, (const char *)data + done, size - done);
        if (put < 0 && errno != EINTR) {
            return plumb_fail_with_errno(sink->path, "write", err);
        }
        done += put > 0 ? (size_t)put : 0;
    }
    return PLUMB_OK;
}

static plumb_status fill_and_close(plumb_file_sink sink, plumb_file_producer *produce, void *user,
                                   bool durable, plumb_error *err)
{
    if (sink.file < 0 && errno == ENOENT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND, "%s: cannot write: its folder does not exist",
                          sink.path);
    }
    if (sink.file < 0) {
        return plumb_fail_with_errno(sink.path, "write", err);
    }
    plumb_status status = produce(user, &sink, err);
    if (status == PLUMB_OK && durable && fsync(sink.file) != 0) {
        status = plumb_fail_with_errno(sink.path, "write", err);
    }
    const bool closed = close(sink.file) == 0;
    return closed || status != PLUMB_OK ? status : plumb_fail_with_errno(sink.path, "write", err);
}

// mkstemp would make the file private to its owner, whatever the umask says.
static int create_beside(plumb_arena *arena, const char *path, const char **temporary)
{
    for (unsigned attempt = 0;; attempt++) {
        const char *name = plumb_arena_format(arena, ".plumb-%ld-%u.tmp", (long)getpid(), attempt);
        *temporary = name ? plumb_path_beside(arena, path, name) : NULL;
        if (!*temporary) {
            errno = ENOMEM;
            return -1;
        }
        const int file = open(*temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
}

static plumb_status replace(plumb_arena *arena, const char *path, plumb_file_producer *produce,
                            void *user, plumb_error *err)
{
    // Through a link, the file that it points to is the one replaced.
    const char *existing = plumb_path_absolute(arena, path);
    const char *target = existing ? existing : path;
    const char *temporary = NULL;
    const plumb_file_sink sink = {create_beside(arena, target, &temporary), path};
    struct stat before;
    if (sink.file >= 0 && stat(target, &before) == 0) {
        // A private file stays private. Not every file system has modes.
        fchmod(sink.file, before.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    // Waiting for the disk is worth it only where a power cut could cost the old content.
    plumb_status status = fill_and_close(sink, produce, user, existing != NULL, err);
    if (status == PLUMB_OK && rename(temporary, target) != 0) {
        status = plumb_fail_with_errno(path, "write", err);
    }
    if (status != PLUMB_OK && sink.file >= 0) {
        unlink(temporary);
    }
    return status;
}

plumb_status plumb_file_stream(const char *path, plumb_file_producer *produce, void *user,
                               plumb_error *err)
{
    if (plumb_file_kind_of(path) == PLUMB_FILE_OTHER) {
        // A device or a pipe is written to, never replaced.
        const plumb_file_sink sink = {open(path, O_WRONLY | O_CLOEXEC), path};
        return fill_and_close(sink, produce, user, false, err);
    }
    PLUMB_TRY(plumb_inputs_check_output(path, err));
    plumb_arena arena = {0};
    const plumb_status status = replace(&arena, path, produce, user, err);
    plumb_arena_free(&arena);
    return status;
}

typedef struct whole_content {
    const void *data;
    size_t size;
} whole_content;

static plumb_status put_whole(void *user, plumb_file_sink *sink, plumb_error *err)
{
    const whole_content *content = user;
    return plumb_file_put(sink, content->data, content->size, err);
}

plumb_status plumb_file_write(const char *path, const void *data, size_t size, plumb_error *err)
{
    return plumb_file_stream(path, put_whole, &(whole_content){data, size}, err);
}

plumb_file_kind plumb_file_kind_of(const char *path)
{
    plumb_route route;
    plumb_route_find(path, &route);
    if (route.is_embedded) {
        return route.kind;
    }
    struct stat facts;
    if (stat(route.path, &facts) != 0) {
        return PLUMB_FILE_ABSENT;
    }
    if (S_ISDIR(facts.st_mode)) {
        return PLUMB_FILE_FOLDER;
    }
    return S_ISREG(facts.st_mode) ? PLUMB_FILE_REGULAR : PLUMB_FILE_OTHER;
}

char *plumb_path_absolute(plumb_arena *arena, const char *path)
{
    plumb_route route;
    plumb_route_find(path, &route);
    if (route.is_embedded) {
        return route.kind == PLUMB_FILE_ABSENT
                   ? NULL
                   : plumb_arena_copy(arena, route.path, strlen(route.path));
    }
    char *resolved = realpath(route.path, NULL);
    char *copy = resolved ? plumb_arena_copy(arena, resolved, strlen(resolved)) : NULL;
    free(resolved);
    return copy;
}

char *plumb_path_beside(plumb_arena *arena, const char *file, const char *relative)
{
    const char *slash = strrchr(file, '/');
    const int folder_length = slash && relative[0] != '/' ? (int)(slash - file) + 1 : 0;
    return plumb_arena_format(arena, "%.*s%s", folder_length, file, relative);
}

const char *plumb_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool plumb_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path);
    const size_t wanted = strlen(extension);
    return length >= wanted && plumb_same_name(path + length - wanted, extension);
}

plumb_status plumb_path_find_project(plumb_arena *arena, const char *file, const char **out,
                                     plumb_error *err)
{
    *out = NULL;
    const char *here = plumb_path_beside(arena, file, ".");
    if (!here) {
        return PLUMB_FAIL_MEMORY(err);
    }
    char *folder = plumb_path_absolute(arena, here);
    while (folder) {
        const char *project = plumb_arena_format(arena, "%s/project.godot", folder);
        if (!project) {
            return PLUMB_FAIL_MEMORY(err);
        }
        if (plumb_file_kind_of(project) == PLUMB_FILE_REGULAR) {
            const char *working = file[0] == '/' ? NULL : plumb_path_absolute(arena, ".");
            *out = working ? plumb_path_relative(arena, working, project) : project;
            return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
        }
        char *slash = strrchr(folder, '/');
        if (!slash) {
            break;
        }
        *slash = '\0';
    }
    return PLUMB_OK;
}
