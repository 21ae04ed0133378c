// One launch of Godot, in which the add-on takes snapshots.
#ifndef PLUMB_IMPORT_JOB_H
#define PLUMB_IMPORT_JOB_H

#include "plumbline/arena.h"
#include "plumbline/json.h"

typedef struct plumb_import_job {
    const char *project; // absolute
    const char *prefix;  // the folder for the snapshots, as typed, up to its last slash
    json_t *recipe;      // "from", "options" and "globals", as in a scene's `imported`
} plumb_import_job;

// `program` is as in plumb_launch. The "scenes" of *result name the snapshots. The caller owns it,
// whatever the status.
plumb_status plumb_import_job_run(plumb_arena *arena, const char *program,
                                  const plumb_import_job *given, json_t **result, plumb_error *err);

#endif
