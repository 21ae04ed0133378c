// What a revision holds, and the walk from a path to one of its files.
#ifndef PLUMB_JUDGE_MIRROR_H
#define PLUMB_JUDGE_MIRROR_H

#include "base/paths.h"
#include "base/process.h"
#include "judge/git.h"
#include "judge/revision.h"
#include "scene/cache.h"

typedef struct plumb_mirror_entry {
    plumb_git_entry tracked; // with an absolute path
    const plumb_git *git;
    plumb_bytes content; // of a link, its target; NULL until it is read
    bool queued;         // to be laid out once it is read
    bool entered;
} plumb_mirror_entry;

typedef struct plumb_mirror_request {
    const char *path; // absolute
    bool deep;        // of a folder, its scenes are wanted
} plumb_mirror_request;

// A file, and the folder from which it was reached: that of a link to it, if there was one.
typedef struct plumb_mirror_visit {
    plumb_mirror_entry *entry;
    const char *folder;
} plumb_mirror_visit;

struct plumb_revision {
    plumb_arena arena;
    const char *name, *mirror;
    plumb_temporary_folder scratch;
    plumb_git git;
    plumb_cache entries; // by path; `made` lists them
    plumb_cache seen;    // a set of requests, visits and notes
    plumb_arena *notes_arena;
    plumb_path_list *notes;
    // Work is done in waves, so that one call of git reads many files.
    PLUMB_LIST(plumb_mirror_request) requests, blocked;
    PLUMB_LIST(plumb_mirror_entry *) unread;
    PLUMB_LIST(plumb_mirror_visit) visits;
};

// Adds the entries of a commit.
plumb_status plumb_mirror_add_commit(plumb_revision *self, const plumb_git *git, const char *commit,
                                     plumb_error *err);

// Queues FOLDER/PATH, unless it has been asked for.
plumb_status plumb_mirror_request_path(plumb_revision *self, const char *folder, const char *path,
                                       bool deep, plumb_error *err);

// Makes the folders on a request's way, and queues what it reaches. A link that has not been read
// blocks it until the next wave.
plumb_status plumb_mirror_walk(plumb_revision *self, plumb_mirror_request request,
                               plumb_error *err);

// Sets *first to whether the set lacked the key, which it now has. A NULL key is an error.
plumb_status plumb_mirror_see(plumb_revision *self, const char *key, bool *first, plumb_error *err);

// Adds the sentence "`PATH` WHAT", once.
plumb_status plumb_mirror_note(plumb_revision *self, const char *path, const char *what,
                               plumb_error *err);

#endif
