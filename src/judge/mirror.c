#include "judge/mirror.h"

#include "judge/words.h"
#include "scene/scene_file.h"

#include <string.h>

enum {
    MAX_LINKS_FOLLOWED = 40
};

plumb_status plumb_mirror_see(plumb_revision *self, const char *key, bool *first, plumb_error *err)
{
    if (!key) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *first = !plumb_cache_find(&self->seen, key, strlen(key));
    return *first ? plumb_cache_add(&self->seen, key, strlen(key), self, err) : PLUMB_OK;
}

plumb_status plumb_mirror_note(plumb_revision *self, const char *path, const char *what,
                               plumb_error *err)
{
    const size_t top = strlen(self->git.top);
    plumb_words words = {.arena = self->notes_arena};
    plumb_words_add_name(&words, plumb_path_is_within(path, self->git.top) ? path + top + 1 : path);
    plumb_words_add(&words, " %s", what);
    bool first = false;
    PLUMB_TRY(plumb_mirror_see(self, plumb_words_text(&words), &first, err));
    return first ? plumb_path_list_add(self->notes_arena, self->notes, words.text.items, err)
                 : PLUMB_OK;
}

plumb_status plumb_mirror_add_commit(plumb_revision *self, const plumb_git *git, const char *commit,
                                     plumb_error *err)
{
    plumb_git_listing listing = {0};
    PLUMB_TRY(plumb_git_list(git, commit, &listing, err));
    for (size_t i = 0; i < listing.count; i++) {
        plumb_mirror_entry *entry = PLUMB_NEW(&self->arena, plumb_mirror_entry, 1);
        const char *path =
            plumb_arena_format(&self->arena, "%s/%s", git->top, listing.items[i].path);
        if (!entry || !path) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *entry = (plumb_mirror_entry){.tracked = listing.items[i], .git = git};
        entry->tracked.path = path;
        PLUMB_TRY(plumb_cache_add(&self->entries, path, strlen(path), entry, err));
    }
    return PLUMB_OK;
}

plumb_status plumb_mirror_request_path(plumb_revision *self, const char *folder, const char *path,
                                       bool deep, plumb_error *err)
{
    const char *key = plumb_arena_format(&self->arena, "%d%s/%s", deep, folder, path);
    bool first = false;
    PLUMB_TRY(plumb_mirror_see(self, key, &first, err));
    plumb_mirror_request *slot = first ? PLUMB_APPEND(&self->arena, &self->requests) : NULL;
    if (slot) {
        *slot = (plumb_mirror_request){key + 1, deep};
    }
    return slot || !first ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status open_submodule(plumb_revision *self, const plumb_mirror_entry *entry,
                                   plumb_error *err)
{
    plumb_git *git = PLUMB_NEW(&self->arena, plumb_git, 1);
    if (!git) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *git = self->git;
    plumb_status status = plumb_git_open(git, entry->tracked.path, err);
    if (status == PLUMB_OK) {
        status = strcmp(git->top, entry->tracked.path) == 0
                     ? plumb_mirror_add_commit(self, git, entry->tracked.id, err)
                     : PLUMB_ERROR_INPUT;
    }
    return status != PLUMB_ERROR_INPUT
               ? status
               : plumb_mirror_note(self, entry->tracked.path,
                                   "is a submodule whose commit in that revision is not here; run "
                                   "`git submodule update --init`, and `git fetch` in it.",
                                   err);
}

static plumb_status enter(plumb_revision *self, plumb_mirror_entry *folder, plumb_error *err)
{
    if (folder->entered) {
        return PLUMB_OK;
    }
    folder->entered = true;
    const char *inside =
        plumb_arena_format(&self->arena, "%s%s/", self->mirror, folder->tracked.path);
    PLUMB_TRY(inside ? plumb_folder_make_for(inside, err) : PLUMB_FAIL_MEMORY(err));
    if (folder->tracked.kind == PLUMB_GIT_SUBMODULE) {
        PLUMB_TRY(open_submodule(self, folder, err));
    }
    PLUMB_TRY(plumb_mirror_request_path(self, folder->tracked.path, ".gdignore", false, err));
    return plumb_mirror_request_path(self, folder->tracked.path, "project.godot", false, err);
}

static plumb_status request_scenes(plumb_revision *self, const char *folder, plumb_error *err)
{
    bool first = false;
    PLUMB_TRY(plumb_mirror_see(self, plumb_arena_format(&self->arena, "*%s", folder), &first, err));
    for (size_t i = 0; first && i < self->entries.made.count; i++) {
        const plumb_git_entry *each = &((plumb_mirror_entry *)self->entries.made.items[i])->tracked;
        const bool may_hold_more =
            each->kind == PLUMB_GIT_LINK || each->kind == PLUMB_GIT_SUBMODULE;
        if (plumb_path_is_within(each->path, folder) &&
            (may_hold_more || plumb_path_has_extension(each->path, PLUMB_SCENE_SUFFIX))) {
            PLUMB_TRY(plumb_mirror_request_path(self, "", each->path + 1, true, err));
        }
    }
    return PLUMB_OK;
}

static plumb_status queue(plumb_revision *self, plumb_mirror_entry *entry, plumb_error *err)
{
    plumb_mirror_entry **slot = entry->queued ? NULL : PLUMB_APPEND(&self->arena, &self->unread);
    if (slot) {
        *slot = entry;
        entry->queued = true;
    }
    return entry->queued ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

typedef struct walk {
    plumb_mirror_request request;
    const char *folder; // reached so far, with no link in it
    const char *rest;   // NULL once the walk has ended
    const char *home;   // the folder of the request's own last name, once that is reached
    int links;
} walk;

static plumb_status reach_file(plumb_revision *self, const walk *at, plumb_mirror_entry *file,
                               plumb_error *err)
{
    bool first = false;
    PLUMB_TRY(plumb_mirror_see(
        self, plumb_arena_format(&self->arena, ">%s\n%s", at->home, file->tracked.path), &first,
        err));
    if (first) {
        plumb_mirror_visit *visit = PLUMB_APPEND(&self->arena, &self->visits);
        if (!visit) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *visit = (plumb_mirror_visit){file, at->home};
    }
    // Godot keeps an image's settings beside it.
    const char *settings = plumb_arena_format(&self->arena, "%s.import", at->request.path + 1);
    PLUMB_TRY(settings ? plumb_mirror_request_path(self, "", settings, false, err)
                       : PLUMB_FAIL_MEMORY(err));
    return queue(self, file, err);
}

static plumb_status follow_link(plumb_revision *self, walk *at, plumb_mirror_entry *link,
                                const char *rest, plumb_error *err)
{
    const char *target = link->content.data;
    if (!target) {
        plumb_mirror_request *later = PLUMB_APPEND(&self->arena, &self->blocked);
        if (!later) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *later = at->request;
        return queue(self, link, err);
    }
    if (++at->links > MAX_LINKS_FOLLOWED) {
        return PLUMB_OK;
    }
    at->folder = *target == '/' ? "" : at->folder;
    at->rest = plumb_arena_format(&self->arena, "%s%s", target, rest);
    return at->rest ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status leave_repository(plumb_revision *self, const char *path, const char *rest,
                                     plumb_error *err)
{
    const char *link = plumb_arena_format(&self->arena, "%s%s", self->mirror, path);
    const char *whole = plumb_arena_format(&self->arena, "%s%s", path, rest);
    if (!link || !whole) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_file_kind kind = plumb_file_kind_of(whole);
    if (kind != PLUMB_FILE_ABSENT && plumb_file_kind_of(link) == PLUMB_FILE_ABSENT) {
        PLUMB_TRY(plumb_folder_link(path, link, err));
    }
    return kind != PLUMB_FILE_REGULAR
               ? PLUMB_OK
               : plumb_mirror_note(self, whole,
                                   "is outside the repository, so both sides read it as it is now.",
                                   err);
}

static plumb_status step(plumb_revision *self, walk *at, plumb_error *err)
{
    const char *name = at->rest + strspn(at->rest, "/");
    const int length = (int)strcspn(name, "/");
    const char *rest = at->rest = name + length;
    if (length <= 2 && strncmp(name, "..", (size_t)length) == 0) {
        const char *slash = length == 2 ? strrchr(at->folder, '/') : NULL;
        at->folder = slash
                         ? plumb_arena_copy(&self->arena, at->folder, (size_t)(slash - at->folder))
                         : at->folder;
        return at->folder ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    }
    const char *path = plumb_arena_format(&self->arena, "%s/%.*s", at->folder, length, name);
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    at->home = at->home || *rest ? at->home : at->folder;
    plumb_mirror_entry *entry = plumb_cache_find(&self->entries, path, strlen(path));
    if (entry &&
        (entry->tracked.kind == PLUMB_GIT_FOLDER || entry->tracked.kind == PLUMB_GIT_SUBMODULE)) {
        at->folder = path;
        return enter(self, entry, err);
    }
    at->rest = NULL;
    if (!entry) {
        return plumb_path_is_within(path, self->git.top) ? PLUMB_OK
                                                         : leave_repository(self, path, rest, err);
    }
    if (entry->tracked.kind == PLUMB_GIT_LINK) {
        return follow_link(self, at, entry, rest, err);
    }
    return *rest ? PLUMB_OK : reach_file(self, at, entry, err);
}

plumb_status plumb_mirror_walk(plumb_revision *self, plumb_mirror_request request, plumb_error *err)
{
    walk at = {.request = request, .folder = "", .rest = request.path};
    while (at.rest && *at.rest) {
        PLUMB_TRY(step(self, &at, err));
    }
    return at.rest && request.deep ? request_scenes(self, at.folder, err) : PLUMB_OK;
}
