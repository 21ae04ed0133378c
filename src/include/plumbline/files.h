// Reading and writing whole files. Thread-safe.
#ifndef PLUMBLINE_FILES_H
#define PLUMBLINE_FILES_H

#include "plumbline/arena.h"

typedef struct plumb_bytes {
    char *data; // followed by a zero byte, which `size` does not count
    size_t size;
} plumb_bytes;

// Reads a whole regular file into the arena. A missing one is PLUMB_ERROR_NOT_FOUND.
plumb_status plumb_file_read(plumb_arena *arena, const char *path, plumb_bytes *out,
                             plumb_error *err);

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

// What follows the last slash.
const char *plumb_file_name(const char *path);

// Whether `path` ends in `extension`, in any ASCII letter case.
bool plumb_path_has_extension(const char *path, const char *extension);

#endif
