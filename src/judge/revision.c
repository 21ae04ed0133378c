#include "judge/mirror.h"

#include "assets/godot_uid.h"
#include "base/process.h"
#include "judge/references.h"
#include "judge/words.h"
#include "plumbline/text.h"

#include <stdlib.h>
#include <string.h>

bool plumb_revision_covers(plumb_revision *revision, const char *path)
{
    const char *place = plumb_path_locate(&revision->arena, path);
    return place && plumb_path_is_within(place, revision->git.top);
}

// Where an absolute path leads, if that is into the work tree; otherwise NULL.
static const char *find_inside(plumb_revision *self, const char *path)
{
    const char *place =
        *path == '/' && path[1] != '/' ? plumb_path_locate(&self->arena, path) : NULL;
    return place && plumb_path_is_within(place, self->git.top) ? place : NULL;
}

// An absolute path into the work tree would read the present file, so it is led into the mirror.
static plumb_status relocate(plumb_revision *self, const char *file, plumb_bytes *content,
                             plumb_error *err)
{
    plumb_references found;
    PLUMB_TRY(plumb_find_references(&self->arena, *content, &found, err));
    plumb_words text = {.arena = &self->arena};
    size_t copied = 0;
    for (size_t i = 0; i < found.count; i++) {
        const plumb_reference *each = &found.items[i];
        const char *inside = each->offset > copied ? find_inside(self, each->path) : NULL;
        if (!inside) {
            continue;
        }
        if (strlen(content->data) < content->size) {
            return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                              "%s names %s by an absolute path, which cannot be followed into a "
                              "revision",
                              file, each->path);
        }
        // What follows the top stays as written, escapes and all, unless a link led there.
        const bool direct = plumb_path_is_within(each->path, self->git.top);
        plumb_words_add(&text, "%.*s%s%s", (int)(each->offset - copied), content->data + copied,
                        self->mirror, direct ? "" : inside);
        copied = each->offset + (direct ? 0 : each->length);
    }
    if (copied > 0) {
        plumb_words_add(&text, "%s", content->data + copied);
        *content = (plumb_bytes){text.text.items, text.text.count};
    }
    return text.failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

static plumb_status lay_out_link(plumb_revision *self, plumb_mirror_entry *link, const char *place,
                                 plumb_error *err)
{
    const char *inside = find_inside(self, link->content.data);
    const char *target = inside ? plumb_arena_format(&self->arena, "%s%s", self->mirror, inside)
                                : link->content.data;
    if (!target) {
        return PLUMB_FAIL_MEMORY(err);
    }
    link->content.data = inside ? (char *)inside : link->content.data;
    return plumb_folder_link(target, place, err);
}

static plumb_status lay_out(plumb_revision *self, plumb_mirror_entry *entry, plumb_error *err)
{
    const char *path = entry->tracked.path;
    const char *place = plumb_arena_format(&self->arena, "%s%s", self->mirror, path);
    if (!place) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (entry->tracked.kind == PLUMB_GIT_LINK) {
        return lay_out_link(self, entry, place, err);
    }
    plumb_status status = plumb_git_follow_pointer(entry->git, &entry->content, err);
    if (status == PLUMB_ERROR_NOT_FOUND) {
        status = plumb_mirror_note(self, path,
                                   "is a Git LFS pointer in that revision, and its content is not "
                                   "here; run `git lfs fetch` for the revision.",
                                   err);
    }
    PLUMB_TRY(status);
    plumb_bytes content = entry->content;
    PLUMB_TRY(relocate(self, path, &content, err));
    return plumb_file_write(place, content.data, content.size, err);
}

// Reads the unread entries that are in the same repository as the first.
static plumb_status read_some(plumb_revision *self, plumb_error *err)
{
    const size_t most = self->unread.count;
    plumb_mirror_entry **entries = PLUMB_NEW(&self->arena, plumb_mirror_entry *, most);
    const char **ids = PLUMB_NEW(&self->arena, const char *, most);
    plumb_bytes *contents = PLUMB_NEW(&self->arena, plumb_bytes, most);
    if (!entries || !ids || !contents) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_git *git = self->unread.items[0]->git;
    size_t count = 0;
    self->unread.count = 0;
    for (size_t i = 0; i < most; i++) {
        plumb_mirror_entry *entry = self->unread.items[i];
        if (entry->git == git) {
            ids[count] = entry->tracked.id;
            entries[count++] = entry;
        } else {
            self->unread.items[self->unread.count++] = entry;
        }
    }
    PLUMB_TRY(plumb_git_read(git, ids, count, contents, err));
    for (size_t i = 0; i < count; i++) {
        entries[i]->content = contents[i];
        PLUMB_TRY(entries[i]->queued ? lay_out(self, entries[i], err) : PLUMB_OK);
    }
    return PLUMB_OK;
}

static plumb_status read_all(plumb_revision *self, plumb_error *err)
{
    while (self->unread.count > 0) {
        PLUMB_TRY(read_some(self, err));
    }
    return PLUMB_OK;
}

// Reads the files that may declare a uid. They stay out of the mirror, as does all that they name.
static plumb_status read_uid_holders(plumb_revision *self, const char *project, plumb_error *err)
{
    for (size_t i = 0; i < self->entries.made.count; i++) {
        plumb_mirror_entry *entry = self->entries.made.items[i];
        if (!entry->content.data && entry->tracked.kind == PLUMB_GIT_FILE &&
            plumb_uid_may_declare(entry->tracked.path) &&
            plumb_path_is_within(entry->tracked.path, project)) {
            plumb_mirror_entry **slot = PLUMB_APPEND(&self->arena, &self->unread);
            PLUMB_TRY(slot ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
            *slot = entry;
        }
    }
    return read_all(self, err);
}

static plumb_status request_uid(plumb_revision *self, const char *project, const char *uid,
                                plumb_error *err)
{
    bool first = false;
    PLUMB_TRY(plumb_mirror_see(self, plumb_arena_format(&self->arena, "%s%s", uid, project), &first,
                               err));
    PLUMB_TRY(first ? read_uid_holders(self, project, err) : PLUMB_OK);
    for (size_t i = 0; first && i < self->entries.made.count; i++) {
        const plumb_mirror_entry *entry = self->entries.made.items[i];
        const char *path = entry->tracked.path, *text = entry->content.data;
        const size_t length = text ? plumb_uid_owner(path, text, uid) : 0;
        if (length > 0 && plumb_path_is_within(path, project)) {
            const char *owner = plumb_arena_copy(&self->arena, path, length);
            PLUMB_TRY(owner ? plumb_mirror_request_path(self, "", owner + 1, false, err)
                            : PLUMB_FAIL_MEMORY(err));
            PLUMB_TRY(plumb_mirror_request_path(self, "", path + 1, false, err));
        }
    }
    return PLUMB_OK;
}

// Godot finds a moved file by its uid, which is in it or beside it. So all of its kind are wanted.
static plumb_status request_kind(plumb_revision *self, const char *project, const char *extension,
                                 plumb_error *err)
{
    bool first = false;
    PLUMB_TRY(plumb_mirror_see(
        self, plumb_arena_format(&self->arena, "uid%s/%s", project, extension), &first, err));
    for (size_t i = 0; first && i < self->entries.made.count; i++) {
        const char *path = ((plumb_mirror_entry *)self->entries.made.items[i])->tracked.path;
        if (plumb_path_is_within(path, project) && strstr(plumb_file_name(path), extension)) {
            PLUMB_TRY(plumb_mirror_request_path(self, "", path + 1, false, err));
        }
    }
    return PLUMB_OK;
}

// `name` starts with res:// or uid://.
static plumb_status request_in_project(plumb_revision *self, const char *project, const char *name,
                                       plumb_error *err)
{
    const char *path = plumb_after_prefix(name, "res://");
    if (!path) {
        return request_uid(self, project, name, err);
    }
    const char *whole = plumb_arena_format(&self->arena, "%s/%s", project, path);
    const char *extension = strrchr(plumb_file_name(path), '.');
    PLUMB_TRY(whole ? plumb_mirror_request_path(self, project, path, false, err)
                    : PLUMB_FAIL_MEMORY(err));
    return extension && !plumb_cache_find(&self->entries, whole, strlen(whole))
               ? request_kind(self, project, extension, err)
               : PLUMB_OK;
}

// Any of the folders above may be the project's.
static plumb_status request_resource(plumb_revision *self, const char *folder, const char *path,
                                     plumb_error *err)
{
    for (const char *end = folder; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const int length = (int)(end - folder);
        const char *above = plumb_arena_copy(&self->arena, folder, (size_t)length);
        const char *project =
            plumb_arena_format(&self->arena, "%s%.*s/project.godot", self->mirror, length, folder);
        if (!above || !project) {
            return PLUMB_FAIL_MEMORY(err);
        }
        if (plumb_file_kind_of(project) == PLUMB_FILE_REGULAR) {
            PLUMB_TRY(request_in_project(self, above, path, err));
        }
    }
    return PLUMB_OK;
}

static plumb_status request_reference(plumb_revision *self, const char *folder, const char *path,
                                      plumb_error *err)
{
    if (plumb_after_prefix(path, "res://") || plumb_after_prefix(path, "uid://")) {
        return request_resource(self, folder, path, err);
    }
    if (*path != '/') {
        return plumb_mirror_request_path(self, folder, path, false, err);
    }
    const char *inside = plumb_path_is_within(path, self->git.top) ? path : find_inside(self, path);
    return plumb_mirror_request_path(self, "", (inside ? inside : path) + 1, false, err);
}

// A search by uid reads much of the project, so these are passed over: one in a `uid=` field, which
// is the file's own or stands beside a path, and one in the settings that is no shader's global.
static bool is_idle_uid(const plumb_mirror_entry *file, const plumb_reference *reference)
{
    static const char field[] = "uid=\"";
    const char *text = file->content.data, *at = text + reference->offset;
    if (!plumb_after_prefix(reference->path, "uid://")) {
        return false;
    }
    if (strcmp(plumb_file_name(file->tracked.path), "project.godot") == 0) {
        const char *globals = strstr(text, "[shader_globals]");
        return !globals || at < globals;
    }
    return reference->offset >= strlen(field) && plumb_after_prefix(at - strlen(field), field);
}

static plumb_status follow_visit(plumb_revision *self, plumb_mirror_visit visit, plumb_error *err)
{
    // A project names its main scene, and that the whole game, none of which a shot reads.
    const char *path = visit.entry->tracked.path;
    if (plumb_path_has_extension(path, ".tscn") || plumb_path_has_extension(path, ".gd")) {
        return PLUMB_OK;
    }
    plumb_references found;
    PLUMB_TRY(plumb_find_references(&self->arena, visit.entry->content, &found, err));
    for (size_t i = 0; i < found.count; i++) {
        if (!is_idle_uid(visit.entry, &found.items[i])) {
            PLUMB_TRY(request_reference(self, visit.folder, found.items[i].path, err));
        }
    }
    return PLUMB_OK;
}

static plumb_status run_wave(plumb_revision *self, plumb_error *err)
{
    for (size_t i = 0; i < self->requests.count; i++) {
        PLUMB_TRY(plumb_mirror_walk(self, self->requests.items[i], err));
    }
    PLUMB_TRY(read_all(self, err));
    self->requests = self->blocked;
    self->blocked = (__typeof__(self->blocked)){0};
    // A res:// path needs its project.godot, which may be behind one of those links.
    if (self->requests.count == 0) {
        const size_t count = self->visits.count;
        self->visits.count = 0;
        for (size_t i = 0; i < count; i++) {
            PLUMB_TRY(follow_visit(self, self->visits.items[i], err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_revision_fetch(plumb_revision *revision, const char *path, const char **out,
                                  plumb_error *err)
{
    const char *place = plumb_path_locate(&revision->arena, path);
    *out = place ? plumb_arena_format(&revision->arena, "%s%s", revision->mirror, place) : NULL;
    if (!*out) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_mirror_request_path(revision, "", place + 1, true, err));
    while (revision->requests.count > 0) {
        PLUMB_TRY(run_wave(revision, err));
    }
    return PLUMB_OK;
}

// The mirror has these as real folders, so that a path may climb out of the repository and back.
static plumb_status add_folders_to_top(plumb_revision *self, plumb_error *err)
{
    const char *top = self->git.top;
    for (const char *end = top; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const size_t length = (size_t)(end - top);
        plumb_mirror_entry *entry = PLUMB_NEW(&self->arena, plumb_mirror_entry, 1);
        if (!entry || !(entry->tracked.path = plumb_arena_copy(&self->arena, top, length))) {
            return PLUMB_FAIL_MEMORY(err);
        }
        entry->tracked.kind = PLUMB_GIT_FOLDER;
        PLUMB_TRY(plumb_cache_add(&self->entries, top, length, entry, err));
    }
    return PLUMB_OK;
}

static plumb_status open_revision(plumb_revision *self, const char *path, plumb_error *err)
{
    plumb_git *git = &self->git;
    PLUMB_TRY(plumb_temporary_folder_create(&self->arena, &self->scratch, err));
    git->scratch = self->scratch.path;
    const char *scratch = plumb_path_absolute(&self->arena, git->scratch);
    self->mirror = scratch ? plumb_arena_format(&self->arena, "%s/before", scratch) : NULL;
    const char *folder = plumb_file_kind_of(path) == PLUMB_FILE_FOLDER
                             ? path
                             : plumb_path_beside(&self->arena, path, ".");
    if (!self->mirror || !folder) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_status status = plumb_git_open(git, folder, err);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "%s", path);
        return status;
    }
    const char *commit = NULL;
    PLUMB_TRY(plumb_git_find_commit(git, self->name, &commit, err));
    PLUMB_TRY(add_folders_to_top(self, err));
    return plumb_mirror_add_commit(self, git, commit, err);
}

plumb_status plumb_revision_open(const char *name, const char *path, plumb_arena *arena,
                                 plumb_path_list *notes, plumb_revision **out, plumb_error *err)
{
    plumb_revision *self = *out = calloc(1, sizeof *self);
    if (!self) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *self = (plumb_revision){
        .name = name, .git.arena = &self->arena, .notes_arena = arena, .notes = notes};
    return open_revision(self, path, err);
}

void plumb_revision_destroy(plumb_revision *revision)
{
    if (revision) {
        plumb_temporary_folder_remove(revision->scratch);
        plumb_cache_free(&revision->entries);
        plumb_cache_free(&revision->seen);
        plumb_arena_free(&revision->arena);
        free(revision);
    }
}

const char *plumb_revision_mirror(const plumb_revision *revision)
{
    return revision->mirror;
}

void plumb_revision_reword(const plumb_revision *revision, plumb_error *message)
{
    const plumb_error old = *message;
    const char *top = revision->git.top, *rest = old.message;
    message->message[0] = '\0';
    for (const char *found = NULL; (found = strstr(rest, revision->mirror));) {
        const char *path = found + strlen(revision->mirror);
        const bool inside = strncmp(path, top, strlen(top)) == 0 && path[strlen(top)] == '/';
        plumb_error_set(message, "%s%.*s%s%s", message->message, (int)(found - rest), rest,
                        inside ? revision->name : "", inside ? ":" : "");
        rest = inside ? path + strlen(top) + 1 : path;
    }
    plumb_error_set(message, "%s%s", message->message, rest);
}
