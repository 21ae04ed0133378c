// A shot's shaders, held against those of a revision.
#ifndef PLUMB_JUDGE_HISTORY_H
#define PLUMB_JUDGE_HISTORY_H

#include "judge/hearing.h"
#include "judge/revision.h"

// A C port is built into the program, and so is the same on both sides. Sets *out if the original
// of one of the shot's ports may differ in the revision: the originals must then run instead.
plumb_status plumb_history_needs_originals(plumb_court *court, plumb_revision *revision,
                                           const plumb_shot *shot, bool *out, plumb_error *err);

// Watches the lines of the shot's shaders that the revision lacks.
plumb_status plumb_history_watch(plumb_court *court, plumb_revision *revision,
                                 const plumb_shot *shot, plumb_error *err);

// Once all shots have been loaded: if `path` is a shader that none of them has, and that differs in
// the revision, adds a note.
plumb_status plumb_history_note_unused(plumb_court *court, plumb_revision *revision,
                                       const char *path, plumb_error *err);

#endif
