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

plumb_status plumb_history_needs_originals(plumb_court *court, plumb_revision *revision,
                                           const plumb_shot *shot, bool *out, plumb_error *err)
{
    const plumb_material *materials = shot->frame.materials;
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const plumb_shader *port = materials[i].named_shader;
        if (port->original && (i == 0 || port != materials[i - 1].named_shader)) {
            PLUMB_TRY(check_port(court, revision, port->original, out, err));
        }
    }
    // Those outside the repository must be in the mirror too.
    for (size_t i = 0; *out && i < shot->frame.material_count; i++) {
        const char *original = materials[i].named_shader->original, *past = NULL;
        const char *real = original ? plumb_path_absolute(&revision->arena, original) : NULL;
        if (real && !plumb_path_is_built_in(real)) {
            PLUMB_TRY(plumb_revision_fetch(revision, real, &past, err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_history_watch(plumb_court *court, plumb_revision *revision,
                                 const plumb_shot *shot, plumb_error *err)
{
    const plumb_material *materials = shot->frame.materials;
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const bool repeats = i > 0 && materials[i].shader == materials[i - 1].shader;
        for (const char *const *file = materials[i].shader->files; !repeats && file && *file;
             file++) {
            const plumb_edit *edit = NULL;
            if (plumb_revision_covers(revision, *file)) {
                PLUMB_TRY(compare(court, revision, *file, &edit, err));
                PLUMB_TRY(plumb_sources_watch(&court->sources, edit, err));
            }
        }
    }
    return PLUMB_OK;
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
