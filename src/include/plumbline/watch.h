// Waiting until a suite is worth running again.
#ifndef PLUMBLINE_WATCH_H
#define PLUMBLINE_WATCH_H

#include "plumbline/status.h"

#include <stdbool.h>

// Give one to a run in plumb_suite_options. It then knows every file that the run read or looked
// for, wherever that lies. One thread uses it at a time.
typedef struct plumb_watch plumb_watch;

// `path` is the suite's. On PLUMB_OK the caller owns *out; otherwise it is NULL.
plumb_status plumb_watch_create(const char *path, plumb_watch **out, plumb_error *err);

// Whether such a file has changed since the run met it, or a scene or golden has come or gone.
bool plumb_watch_has_changed(const plumb_watch *watch);

// Returns once that is so.
void plumb_watch_wait(const plumb_watch *watch);

// Accepts NULL.
void plumb_watch_destroy(plumb_watch *watch);

#endif
