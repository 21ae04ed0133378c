// Which lines of shaders changed, and which of those any shot runs. Comments and spacing are no
// change.
#ifndef PLUMB_JUDGE_SOURCES_H
#define PLUMB_JUDGE_SOURCES_H

#include "plumbline/judge.h"
#include "scene/cache.h"

// Zeroed but for `arena`, it is empty and ready.
typedef struct plumb_sources {
    plumb_arena *arena;
    const char *here; // if set, a folder that is left out of the paths that are reported
    plumb_cache files, edits;
    PLUMB_LIST(struct plumb_source_file *) watched;
} plumb_sources;

const char *plumb_sources_shorten(const plumb_sources *sources, const char *path);

typedef struct plumb_edit {
    const char *summary; // as "changed at lines 3 and 7 to 9"; NULL if nothing changed
    struct plumb_source_file *file;
    bool *changed; // for each line of after's file, from 0
} plumb_edit;

// A `before` that is NULL or does not exist is an empty file. The sources own *out.
plumb_status plumb_sources_compare(plumb_sources *sources, const char *before, const char *after,
                                   const plumb_edit **out, plumb_error *err);

// From now on it matters whether the changed lines run.
plumb_status plumb_sources_watch(plumb_sources *sources, const plumb_edit *edit, plumb_error *err);

// Whether some watched line may still be found not to run.
bool plumb_sources_are_in_doubt(const plumb_sources *sources);

// Learns which lines the shot runs, if it has a file in doubt.
plumb_status plumb_sources_trace(plumb_sources *sources, plumb_context *context,
                                 const plumb_shot *shot, plumb_error *err);

// Sets the judgement's unrun lines.
plumb_status plumb_sources_list_unrun(const plumb_sources *sources, plumb_judgement *out,
                                      plumb_error *err);

void plumb_sources_free(plumb_sources *sources);

#endif
