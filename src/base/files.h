// Files and folders: the one place that calls the operating system for them. Thread-safe.
#ifndef PLUMB_BASE_FILES_H
#define PLUMB_BASE_FILES_H

#include "plumbline/arena.h"

// Fails with "PATH: cannot ACTION: " and what errno says.
plumb_status plumb_fail_with_errno(const char *path, const char *action, plumb_error *err);

typedef struct plumb_bytes {
    char *data; // followed by a zero byte, which `size` does not count
    size_t size;
} plumb_bytes;

// Reads a whole regular file into the arena. A missing one is PLUMB_ERROR_NOT_FOUND.
plumb_status plumb_file_read(plumb_arena *arena, const char *path, plumb_bytes *out,
                             plumb_error *err);

// Is told of each file that a thread is about to read.
typedef struct plumb_file_observer {
    void (*note)(struct plumb_file_observer *observer, const char *path);
} plumb_file_observer;

// Sets this thread's observer, which may be NULL, and returns the one before.
plumb_file_observer *plumb_file_observe(plumb_file_observer *observer);

// Differs after a file is written, replaced, made or removed.
typedef struct plumb_file_stamp {
    long long facts[4];
} plumb_file_stamp;

plumb_file_stamp plumb_file_stamp_of(const char *path);

// As plumb_file_read, for UTF-8 text: a byte order mark is dropped, and UTF-16 or a zero byte is
// refused.
plumb_status plumb_file_read_text(plumb_arena *arena, const char *path, plumb_bytes *out,
                                  plumb_error *err);

// Replaces the file atomically: a reader, or a crash, finds the old content or the new.
plumb_status plumb_file_write(const char *path, const void *data, size_t size, plumb_error *err);

typedef enum plumb_file_kind {
    PLUMB_FILE_ABSENT,
    PLUMB_FILE_REGULAR,
    PLUMB_FILE_FOLDER,
    PLUMB_FILE_OTHER,
} plumb_file_kind;

// Follows symbolic links.
plumb_file_kind plumb_file_kind_of(const char *path);

// The absolute path with links resolved, or NULL if there is no such file or no memory.
char *plumb_path_absolute(plumb_arena *arena, const char *path);

// `relative` as seen from the folder that holds `file`; an absolute path stays as it is. NULL when
// memory runs out.
char *plumb_path_beside(plumb_arena *arena, const char *file, const char *relative);

// What follows the last slash.
const char *plumb_file_name(const char *path);

// Whether `path` ends in `extension`, in any ASCII letter case.
bool plumb_path_has_extension(const char *path, const char *extension);

// Sets *out to the path of the nearest project.godot in or above the folder of `file`, or to NULL.
// A res:// path is relative to it.
plumb_status plumb_path_find_project(plumb_arena *arena, const char *file, const char **out,
                                     plumb_error *err);

#endif
