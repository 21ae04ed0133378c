// Shared libraries, streams, the environment and globs. Thread-safe.
#ifndef PLUMB_BASE_SYSTEM_H
#define PLUMB_BASE_SYSTEM_H

#include "plumbline/system.h"

#include <stdio.h>

// Loads a shared library for good, and finds a function in it. A `library` with no slash is looked
// for in the system's places. Cast *out to its own type.
plumb_status plumb_library_function(const char *library, const char *name, void (**out)(void),
                                    plumb_error *err);

// To read only the start of a file. NULL if it cannot be opened.
FILE *plumb_stream_open(const char *path);

// NULL if the environment does not have it.
const char *plumb_environment_variable(const char *name);

// As a shell matches, except that `*` and `?` match slashes and leading dots too.
bool plumb_glob_matches(const char *glob, const char *text);

#endif
