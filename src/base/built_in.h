// The reference world's shader files are built into the library, so that it needs no file beside
// it. The calls of files.h find them in the folder PLUMB_REF_DIR, which is on no disk. A program
// that is still in its build folder finds the source tree's files there instead, so that an edit
// needs no build and Git can show its history. Thread-safe.
#ifndef PLUMB_BASE_BUILT_IN_H
#define PLUMB_BASE_BUILT_IN_H

#include "base/files.h"

bool plumb_path_is_built_in(const char *path);

// Where a path leads.
typedef struct plumb_route {
    const char *path; // for the system, unless `is_embedded`; it may point into `spelling`
    bool is_embedded;
    plumb_file_kind kind; // if it is embedded
    const char *text;     // of an embedded regular file
    char spelling[4096];
} plumb_route;

void plumb_route_find(const char *path, plumb_route *out);

// For another program to read: writes each built-in file at `folder` followed by its path.
plumb_status plumb_built_in_unpack(plumb_arena *arena, const char *folder, plumb_error *err);

#endif
