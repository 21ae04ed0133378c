#include "judge/history.h"

#include "base/built_in.h"
#include "judge/mirror.h"
#include "judge/source_file.h"
#include "scene/shot.h"

#include <string.h>

static plumb_status compare(plumb_court *court, plumb_revision *revision, const char *path,
                            const plumb_edit **out, plumb_error *err)
{
    const char *past = NULL;
    PLUMB_TRY(plumb_revision_fetch(revision, path, &past, err));
    return plumb_sources_compare(&court->sources, past, path, out, err);
}

static bool includes_others(const plumb_source_file *file)
{
    bool found = false;
    for (size_t i = 0; !found && i < file->lines.count; i++) {
        found = strncmp(file->lines.items[i].code, "#include", strlen("#include")) == 0;
    }
    return found;
}

static plumb_status check_port(plumb_court *court, plumb_revision *revision, const char *original,
                               bool *needed, plumb_error *err)
{
    const char *real = plumb_path_absolute(&revision->arena, original);
    const char *past = NULL;
    // An original that is not on this machine is in none of its repositories.
    if (!real || !plumb_revision_covers(revision, real)) {
        return PLUMB_OK;
    }
    const plumb_edit *edit = NULL;
    PLUMB_TRY(plumb_revision_fetch(revision, real, &past, err));
    PLUMB_TRY(compare(court, revision, real, &edit, err));
    const bool existed = plumb_file_kind_of(past) == PLUMB_FILE_REGULAR;
    *needed = *needed || (existed && (edit->summary || includes_others(edit->file)));
    return plumb_mirror_note(revision, real,
                             existed ? "stands for its C port, whose own changes are not judged."
                                     : "is not in that revision, so its C port runs on both sides.",
                             err);
}

typedef struct inquiry {
    plumb_court *court;
    plumb_revision *revision;
    bool needs_originals;
} inquiry;

static plumb_status check_ports(void *user, const plumb_shot *shot, const json_t *place,
                                plumb_error *err)
{
    (void)place;
    inquiry *self = user;
    const plumb_material *materials = shot->frame.materials;
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const plumb_shader *port = materials[i].named_shader;
        if (port->original && (i == 0 || port != materials[i - 1].named_shader)) {
            PLUMB_TRY(check_port(self->court, self->revision, port->original,
                                 &self->needs_originals, err));
        }
    }
    return PLUMB_OK;
}

// Those outside the repository must be in the mirror too.
static plumb_status fetch_originals(void *revision, const plumb_shot *shot, const json_t *place,
                                    plumb_error *err)
{
    (void)place;
    plumb_arena *arena = &((plumb_revision *)revision)->arena;
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const char *original = shot->frame.materials[i].named_shader->original, *past = NULL;
        const char *real = original ? plumb_path_absolute(arena, original) : NULL;
        if (real && !plumb_path_is_built_in(real)) {
            PLUMB_TRY(plumb_revision_fetch(revision, real, &past, err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_history_needs_originals(plumb_court *court, plumb_revision *revision,
                                           const plumb_shot *shot, bool *out, plumb_error *err)
{
    inquiry self = {court, revision, *out};
    PLUMB_TRY(plumb_shot_visit_scenes(court->context, shot, check_ports, &self, err));
    *out = self.needs_originals;
    return *out ? plumb_shot_visit_scenes(court->context, shot, fetch_originals, revision, err)
                : PLUMB_OK;
}

static plumb_status watch_shaders(void *user, const plumb_shot *shot, const json_t *place,
                                  plumb_error *err)
{
    (void)place;
    const inquiry *self = user;
    const plumb_material *materials = shot->frame.materials;
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const bool repeats = i > 0 && materials[i].shader == materials[i - 1].shader;
        for (const char *const *file = materials[i].shader->files; !repeats && file && *file;
             file++) {
            const plumb_edit *edit = NULL;
            if (plumb_revision_covers(self->revision, *file)) {
                PLUMB_TRY(compare(self->court, self->revision, *file, &edit, err));
                PLUMB_TRY(plumb_sources_watch(&self->court->sources, edit, err));
            }
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_history_watch(plumb_court *court, plumb_revision *revision,
                                 const plumb_shot *shot, plumb_error *err)
{
    inquiry self = {.court = court, .revision = revision};
    return plumb_shot_visit_scenes(court->context, shot, watch_shaders, &self, err);
}

plumb_status plumb_history_note_unused(plumb_court *court, plumb_revision *revision,
                                       const char *path, plumb_error *err)
{
    const bool is_shader = plumb_path_has_extension(path, ".gdshader") ||
                           plumb_path_has_extension(path, ".gdshaderinc");
    const char *real = is_shader ? plumb_path_absolute(&revision->arena, path) : NULL;
    if (!real || plumb_cache_find(&court->sources.files, real, strlen(real)) ||
        !plumb_revision_covers(revision, real)) {
        return PLUMB_OK;
    }
    const plumb_edit *edit = NULL;
    PLUMB_TRY(compare(court, revision, real, &edit, err));
    return edit->summary
               ? plumb_mirror_note(revision, real,
                                   "is new or changed, and no shot that was judged loads it.", err)
               : PLUMB_OK;
}
