// The files of a Git revision, laid out in a temporary mirror of the file system: what was at the
// absolute path P is at MIRROR/P. Only those asked for are read, with all that they may name. What
// lies outside the repository is linked as it is now.
#ifndef PLUMB_JUDGE_REVISION_H
#define PLUMB_JUDGE_REVISION_H

#include "base/folders.h"

typedef struct plumb_revision plumb_revision;

// `name` is a commit of the repository that holds `path`. Sentences on what cannot be had from it
// go to `notes`, in `arena`. Destroy *out whatever the status.
plumb_status plumb_revision_open(const char *name, const char *path, plumb_arena *arena,
                                 plumb_path_list *notes, plumb_revision **out, plumb_error *err);

// Accepts NULL.
void plumb_revision_destroy(plumb_revision *revision);

const char *plumb_revision_mirror(const plumb_revision *revision);

// Whether `path` lies in the repository's work tree.
bool plumb_revision_covers(plumb_revision *revision, const char *path);

// Lays out the file at `path`, or the scenes under that folder. *out is its place in the mirror,
// where there is nothing if the revision lacks it, and lasts as long as the revision.
plumb_status plumb_revision_fetch(plumb_revision *revision, const char *path, const char **out,
                                  plumb_error *err);

// Rewrites each path in the mirror as REVISION:PATH.
void plumb_revision_reword(const plumb_revision *revision, plumb_error *message);

#endif
