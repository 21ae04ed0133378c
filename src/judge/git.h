// Reading a Git repository through the `git` program. Nothing here writes to one.
#ifndef PLUMB_JUDGE_GIT_H
#define PLUMB_JUDGE_GIT_H

#include "base/files.h"

typedef struct plumb_git {
    plumb_arena *arena;  // for all that the calls give
    const char *scratch; // a folder for their streams
    const char *top;     // of the work tree: absolute, with no link in it and no slash at its end
    const char *store;   // of Git LFS
} plumb_git;

// Sets `top` and `store` to those of the repository that holds `folder`.
plumb_status plumb_git_open(plumb_git *git, const char *folder, plumb_error *err);

plumb_status plumb_git_find_commit(const plumb_git *git, const char *revision, const char **out,
                                   plumb_error *err);

typedef enum plumb_git_kind {
    PLUMB_GIT_FILE,
    PLUMB_GIT_LINK,
    PLUMB_GIT_FOLDER,
    PLUMB_GIT_SUBMODULE,
} plumb_git_kind;

typedef struct plumb_git_entry {
    plumb_git_kind kind;
    const char *id;
    const char *path; // from the top
} plumb_git_entry;

typedef PLUMB_LIST(plumb_git_entry) plumb_git_listing;

// The names of all that a commit holds, without reading any of it.
plumb_status plumb_git_list(const plumb_git *git, const char *commit, plumb_git_listing *out,
                            plumb_error *err);

// Fills `contents` with those of the files or links that have these ids.
plumb_status plumb_git_read(const plumb_git *git, const char *const *ids, size_t count,
                            plumb_bytes *contents, plumb_error *err);

// Replaces a Git LFS pointer with what it stands for, and leaves other content alone. Gives
// PLUMB_ERROR_NOT_FOUND if the store lacks it.
plumb_status plumb_git_follow_pointer(const plumb_git *git, plumb_bytes *content, plumb_error *err);

#endif
