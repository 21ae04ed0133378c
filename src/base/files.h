// Files and folders: the one place that calls the operating system for them. Thread-safe.
#ifndef PLUMB_BASE_FILES_H
#define PLUMB_BASE_FILES_H

#include "plumbline/files.h"

// Fails with "PATH: cannot ACTION: " and what errno says.
plumb_status plumb_fail_with_errno(const char *path, const char *action, plumb_error *err);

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

// As plumb_file_write, for content that comes in pieces: `produce` puts them, and the file is
// replaced only if it succeeds.
typedef struct plumb_file_sink plumb_file_sink;
typedef plumb_status plumb_file_producer(void *user, plumb_file_sink *sink, plumb_error *err);
plumb_status plumb_file_stream(const char *path, plumb_file_producer *produce, void *user,
                               plumb_error *err);
plumb_status plumb_file_put(plumb_file_sink *sink, const void *data, size_t size, plumb_error *err);

// `relative` as seen from the folder that holds `file`; an absolute path stays as it is. NULL when
// memory runs out.
char *plumb_path_beside(plumb_arena *arena, const char *file, const char *relative);

// Sets *out to the path of the nearest project.godot in or above the folder of `file`, or to NULL.
// A res:// path is relative to it. It is absolute only if `file` is, so that messages stay short.
plumb_status plumb_path_find_project(plumb_arena *arena, const char *file, const char **out,
                                     plumb_error *err);

#endif
