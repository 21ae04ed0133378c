// What differs between two materials, wherever it was written.
#include "judge/hearing.h"

#include "base/files.h"
#include "image/texture_export.h"
#include "scene/binding.h"

#include <string.h>

static plumb_status summarize(plumb_court *court, const plumb_texture *texture,
                              const plumb_texture_summary **out, plumb_error *err)
{
    *out = plumb_cache_find(&court->textures, &texture, sizeof(void *));
    if (*out) {
        return PLUMB_OK;
    }
    plumb_texture_summary *summary = PLUMB_NEW(court->arena, plumb_texture_summary, 1);
    if (!summary) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *summary = plumb_texture_summarize(texture);
    *out = summary;
    return plumb_cache_add(&court->textures, &texture, sizeof(void *), summary, err);
}

plumb_status plumb_court_compare_textures(plumb_court *court, const plumb_texture *a,
                                          const plumb_texture *b, bool *differ, plumb_error *err)
{
    *differ = a != b;
    if (a && b && a != b) {
        const plumb_texture_summary *one = NULL, *other = NULL;
        PLUMB_TRY(summarize(court, a, &one, err));
        PLUMB_TRY(summarize(court, b, &other, err));
        *differ = memcmp(one, other, sizeof *one) != 0;
    }
    return PLUMB_OK;
}

static size_t slot_count(const plumb_param *param)
{
    return plumb_param_elements(param) *
           (param->type == PLUMB_PARAM_SAMPLER ? 1 : plumb_param_components(param));
}

static plumb_status compare_samplers(plumb_court *court, const void *const slots[2], size_t count,
                                     bool *differ, plumb_error *err)
{
    const plumb_sampler *a = slots[0], *b = slots[1];
    for (size_t i = 0; !*differ && i < count; i++) {
        PLUMB_TRY(plumb_court_compare_textures(court, a[i].texture, b[i].texture, differ, err));
        *differ = *differ || memcmp(&a[i].state, &b[i].state, sizeof a->state) != 0;
    }
    return PLUMB_OK;
}

static plumb_status add_param(plumb_hearing *hearing, const char *material,
                              const plumb_param *param, const void *const slots[2],
                              plumb_error *err)
{
    if (json_object_set_new_nocheck(hearing->moved_parameters, param->name, json_true()) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const int count = (int)slot_count(param);
    const char *texts[2] = {NULL, NULL};
    // A colour is stored in linear light, which is not how anyone wrote it.
    const bool plain = param->type == PLUMB_PARAM_FLOAT && !param->source_color && count <= 4;
    if (plain && !plumb_word_pair(&hearing->scratch, (const float *const[]){slots[0], slots[1]},
                                  (const int[]){count, count}, texts)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return plumb_hearing_add_hidden(
        hearing, plumb_arena_format(&hearing->scratch, "*.%s", param->name),
        plumb_arena_format(&hearing->scratch, "materials.%s.params.%s", material, param->name),
        texts, plain ? NULL : "changed", err);
}

static plumb_status compare_param(plumb_hearing *hearing, const plumb_material *const materials[2],
                                  const plumb_param *param, bool *differ, plumb_error *err)
{
    const plumb_shader *shader = materials[PLUMB_BEFORE]->shader;
    const plumb_param *old = plumb_param_find(shader->params, shader->param_count, param->name);
    // Only an edit of the shader can add or retype a parameter, and that is told already.
    if (!old || old->type != param->type || slot_count(old) != slot_count(param)) {
        return PLUMB_OK;
    }
    const void *const slots[2] = {(const char *)materials[0]->params + old->offset,
                                  (const char *)materials[1]->params + param->offset};
    bool moved = false;
    if (param->type == PLUMB_PARAM_SAMPLER) {
        PLUMB_TRY(compare_samplers(hearing->court, slots, slot_count(param), &moved, err));
    } else {
        moved = memcmp(slots[0], slots[1], slot_count(param) * sizeof(float)) != 0;
    }
    *differ = *differ || moved;
    return moved ? add_param(hearing, materials[1]->name, param, slots, err) : PLUMB_OK;
}

// Includes are matched by name, and by their order among those of one name.
static const char *counterpart(const char *const *before, const char *const *after, size_t index)
{
    size_t earlier = 0;
    for (size_t i = 1; i < index; i++) {
        earlier += strcmp(plumb_file_name(after[i]), plumb_file_name(after[index])) == 0;
    }
    for (size_t i = 1; index > 0 && before[i]; i++) {
        if (strcmp(plumb_file_name(before[i]), plumb_file_name(after[index])) == 0 &&
            earlier-- == 0) {
            return before[i];
        }
    }
    return index == 0 ? before[0] : NULL;
}

static plumb_status compare_code(plumb_hearing *hearing, const char *const *before,
                                 const char *const *after, bool *differ, plumb_error *err)
{
    plumb_court *court = hearing->court;
    for (size_t i = 0; after[i]; i++) {
        const plumb_edit *edit = NULL;
        PLUMB_TRY(plumb_sources_compare(&court->sources, counterpart(before, after, i), after[i],
                                        &edit, err));
        if (!edit->summary) {
            continue;
        }
        *differ = true;
        const char *path = plumb_sources_shorten(&court->sources, after[i]);
        PLUMB_TRY(plumb_hearing_add_hidden(hearing, path, path, NULL, edit->summary, err));
        // A revision knows better which file each one was.
        if (!court->mirror) {
            PLUMB_TRY(plumb_sources_watch(&court->sources, edit, err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_hearing_compare_materials(plumb_hearing *hearing,
                                             const plumb_material *const materials[2], bool *differ,
                                             plumb_error *err)
{
    const plumb_shader *before = materials[0]->shader, *after = materials[1]->shader;
    *differ = materials[0]->priority != materials[1]->priority;
    if (before != after && before->files && after->files) {
        PLUMB_TRY(compare_code(hearing, before->files, after->files, differ, err));
    } else if (before != after) {
        *differ = true;
        return plumb_hearing_add_hidden(
            hearing, "*.material",
            plumb_arena_format(&hearing->scratch, "materials.%s.shader", materials[1]->name), NULL,
            "changed", err);
    }
    for (size_t i = 0; i < after->param_count; i++) {
        PLUMB_TRY(compare_param(hearing, materials, &after->params[i], differ, err));
    }
    return PLUMB_OK;
}
