// The values that moved. Each costs two draws of the changed pixels, so only those
// of materials that have changed pixels and a reason to change are tried.
#include "judge/hearing.h"

#include "scene/binding.h"
#include "scene/context.h"
#include "scene/shot.h"
#include "views/study.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct search {
    plumb_hearing *hearing;
    const plumb_survey *survey;
    plumb_region box;
    const plumb_shader *shader; // whose values are being tried
    json_t *tried;              // a set of names
    plumb_field *fields[2];
    // Lights are tried last, and all share the fields' surfaces and the pictures with no light.
    bool has_surfaces;
    plumb_image *darks[2];
} search;

static bool may_have_moved(const plumb_hearing *hearing, int32_t part)
{
    const uint32_t pictures = PLUMB_READS_SCREEN_TEXTURE | PLUMB_READS_DEPTH_TEXTURE |
                              PLUMB_READS_NORMAL_ROUGHNESS_TEXTURE;
    const plumb_side *after = &hearing->sides[PLUMB_AFTER];
    return hearing->view_changed || after->suspects[part + 1] ||
           plumb_frame_part_material(&after->shot->frame, part)->prepared.state.reads & pictures;
}

// Gives 0 if the two are equal, and infinity if just one is a number.
static float distance(const plumb_field *const fields[2], size_t index)
{
    const float *a = &fields[0]->values[index].x, *b = &fields[1]->values[index].x;
    float greatest = fields[0]->components[index] == fields[1]->components[index] ? 0 : INFINITY;
    for (int i = 0; i < fields[1]->components[index]; i++) {
        if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i]))) {
            const float step = isnan(a[i] - b[i]) ? INFINITY : fabsf(a[i] - b[i]);
            greatest = step > greatest ? step : greatest;
        }
    }
    return greatest;
}

static bool is_on_one_object(const plumb_hearing *hearing, const plumb_field *const fields[2],
                             size_t index)
{
    const int32_t before = fields[0]->parts[index], after = fields[1]->parts[index];
    return fields[0]->components[index] && fields[1]->components[index] &&
           ((before == after && hearing->renamed[after]) ||
            strcmp(plumb_shot_part(hearing->sides[0].shot, before).object,
                   plumb_shot_part(hearing->sides[1].shot, after).object) == 0);
}

// Gives the index in the fields at which the value moved most.
static size_t measure(const search *self, const plumb_field *const fields[2],
                      plumb_moved_value *out)
{
    const plumb_region box = self->box;
    float greatest = 0;
    size_t index = 0, worst = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        const uint8_t *changed = self->survey->changed + (size_t)y * self->survey->width;
        for (int x = box.x; x < box.x + box.width; x++, index++) {
            const float step = changed[x] ? distance(fields, index) : 0;
            if (step == 0 || !is_on_one_object(self->hearing, fields, index)) {
                continue;
            }
            out->pixels++;
            if (step > greatest) {
                greatest = step;
                worst = index;
                out->x = x;
                out->y = y;
            }
        }
    }
    return worst;
}

static const char *summarize(plumb_arena *arena, const plumb_moved_value *value)
{
    plumb_words words = {.arena = arena};
    plumb_words_add_name(&words, value->name);
    if (value->file) {
        const char *slash = strrchr(value->file, '/');
        const char *place =
            plumb_arena_format(arena, "%s:%d", slash ? slash + 1 : value->file, value->line);
        words.failed = words.failed || !place;
        plumb_words_add(&words, " at ");
        plumb_words_add_name(&words, place ? place : "");
    }
    plumb_words_add(&words, " in %zu pixel%s, most at (%d, %d): %s to %s", value->pixels,
                    plumb_plural(value->pixels), value->x, value->y, value->before, value->after);
    return plumb_words_text(&words);
}

// A port may compute a value that has a parameter's name.
static bool is_parameter(const search *self, const plumb_value_info *info)
{
    return self->shader && self->shader->files &&
           plumb_param_find(self->shader->params, self->shader->param_count, info->name) != NULL;
}

typedef struct assignment {
    int32_t part;
    const char *file;
    int line;
} assignment;

static void see_assignment(void *context, const plumb_sighting *sighting)
{
    assignment *found = context;
    const int32_t place = plumb_seen_word(PLUMB_SEEN(sighting, value_place));
    if (sighting->part == found->part && sighting->drawn && place > 0) {
        found->file = sighting->material->shader->files[PLUMB_PLACE_FILE(place)];
        found->line = PLUMB_PLACE_LINE(place);
    }
}

// The last assignment that the pixel ran need not be the last in the text.
static plumb_status find_assignment(const search *self, const plumb_moved_value *value,
                                    const char *name, assignment *found, plumb_error *err)
{
    const plumb_shot *shot = self->hearing->sides[PLUMB_AFTER].shot;
    const plumb_debug_view view = {
        .name = name, .shader = plumb_frame_part_material(&shot->frame, found->part)->shader};
    const plumb_observer observer = {.see = see_assignment,
                                     .context = found,
                                     .unlit = (size_t)found->part < shot->frame.draw_count};
    plumb_subject pixel;
    PLUMB_TRY(plumb_shot_subject(self->hearing->court->context, shot,
                                 (plumb_region){value->x, value->y, 1, 1}, &pixel, err));
    return plumb_shot_blame(shot, plumb_study(&pixel, &view, 0, &observer, err), err);
}

static plumb_status add_if_moved(const search *self, const plumb_value_info *info, plumb_error *err)
{
    const plumb_field *const fields[2] = {self->fields[0], self->fields[1]};
    plumb_arena *arena = self->hearing->court->arena;
    plumb_moved_value value = {.is_parameter = is_parameter(self, info)};
    const size_t worst = measure(self, fields, &value);
    if (value.pixels == 0) {
        return PLUMB_OK;
    }
    assignment at = {fields[1]->parts[worst], info->file, info->line};
    PLUMB_TRY(at.file ? find_assignment(self, &value, info->name, &at, err) : PLUMB_OK);
    value.line = at.line;
    const float *const numbers[2] = {&fields[0]->values[worst].x, &fields[1]->values[worst].x};
    const int counts[2] = {fields[0]->components[worst], fields[1]->components[worst]};
    const char *texts[2];
    value.name = plumb_arena_format(arena, "%s", info->name);
    value.file =
        at.file ? plumb_arena_format(arena, "%s",
                                     plumb_sources_shorten(&self->hearing->court->sources, at.file))
                : NULL;
    plumb_moved_value *slot = PLUMB_APPEND(arena, &self->hearing->values);
    if (!slot || !value.name || (at.file && !value.file) ||
        !plumb_word_pair(arena, numbers, counts, texts)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    value.before = texts[0];
    value.after = texts[1];
    value.summary = summarize(arena, &value);
    *slot = value;
    return value.summary ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status find_value(const search *self, int side, const char *key,
                               plumb_subject *subject, plumb_debug_view *view, plumb_error *err)
{
    const plumb_shot *shot = self->hearing->sides[side].shot;
    PLUMB_TRY(plumb_shot_subject(self->hearing->court->context, shot, self->box, subject, err));
    PLUMB_TRY(plumb_shot_blame(shot, plumb_debug_view_find(&shot->frame, key, view, err), err));
    subject->wanted = self->survey->changed;
    // Under fewer lights, a surface may let through what the survey never saw.
    if (!view->built_in || !plumb_frame_light_may_decide_coverage(&shot->frame)) {
        subject->frame.wanted_instances = self->survey->scans[side].instances;
    }
    return PLUMB_OK;
}

static plumb_status draw_both(search *self, const char *key, plumb_error *err)
{
    for (int side = 0; side < 2; side++) {
        plumb_subject subject;
        plumb_debug_view view;
        PLUMB_TRY(find_value(self, side, key, &subject, &view, err));
        plumb_field **field = &self->fields[side];
        *field = *field ? *field : plumb_field_create(self->box);
        PLUMB_TRY(*field ? plumb_shot_blame(self->hearing->sides[side].shot,
                                            plumb_subject_refill(&subject, &view, *field, err), err)
                         : PLUMB_FAIL_MEMORY(err));
    }
    return PLUMB_OK;
}

// One that only after has cannot be said to have moved.
static plumb_status try_value(search *self, const plumb_value_info *info, plumb_error *err)
{
    if (json_object_get(self->tried, info->name) ||
        (is_parameter(self, info) &&
         !json_object_get(self->hearing->moved_parameters, info->name))) {
        return PLUMB_OK;
    }
    if (json_object_set_new_nocheck(self->tried, info->name, json_true()) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_status status = draw_both(self, info->key, err);
    status = status == PLUMB_OK ? add_if_moved(self, info, err) : status;
    return status == PLUMB_ERROR_NOT_FOUND ? PLUMB_OK : status;
}

static plumb_status try_material(search *self, const char *material, plumb_error *err)
{
    const plumb_shot *shot = self->hearing->sides[PLUMB_AFTER].shot;
    plumb_status status = PLUMB_OK;
    for (int32_t part = 0; status == PLUMB_OK && (size_t)part < plumb_shot_part_count(shot);
         part++) {
        const plumb_material *used = plumb_frame_part_material(&shot->frame, part);
        if (used->shader == self->shader || !may_have_moved(self->hearing, part) ||
            strcmp(used->name, material) != 0) {
            continue;
        }
        self->shader = used->shader;
        plumb_value_list *list = NULL;
        status = plumb_shot_values(shot, part, &list, err);
        for (size_t i = 0; status == PLUMB_OK && i < list->count; i++) {
            status = try_value(self, &list->values[i], err);
        }
        free(list);
    }
    return status;
}

static const plumb_light *find_light(const plumb_shot *shot, const char *name)
{
    for (size_t i = 0; i < shot->frame.light_count; i++) {
        const char *own = shot->frame.light_labels[i].name;
        if (own && strcmp(own, name) == 0) {
            return &shot->frame.lights[i];
        }
    }
    return NULL;
}

static plumb_status draw_light(search *self, int side, const char *key, plumb_error *err)
{
    plumb_subject subject;
    plumb_debug_view view;
    PLUMB_TRY(find_value(self, side, key, &subject, &view, err));
    const plumb_status status = plumb_subject_light_share(&subject, view.light, &self->darks[side],
                                                          self->fields[side], err);
    return plumb_shot_blame(self->hearing->sides[side].shot, status, err);
}

// On a side that lacks the light, it adds nothing to the same surfaces.
static plumb_status try_light(search *self, const char *name, const bool present[2],
                              plumb_error *err)
{
    const char *key = plumb_arena_format(&self->hearing->scratch, "light:%s", name);
    if (!key) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(self->has_surfaces ? PLUMB_OK : draw_both(self, "linear", err));
    self->has_surfaces = true;
    for (int side = 0; side < 2; side++) {
        if (present[side]) {
            PLUMB_TRY(draw_light(self, side, key, err));
        } else {
            memset(self->fields[side]->values, 0,
                   plumb_region_size(self->box) * sizeof(plumb_vec4));
        }
    }
    return add_if_moved(self, &(plumb_value_info){.name = key}, err);
}

// No input names a generated light, so the shares of those that differ are measured instead.
static plumb_status try_generated_lights(search *self, int side, plumb_error *err)
{
    const plumb_shot *shot = self->hearing->sides[side].shot;
    const size_t written = json_array_size(json_object_get(shot->document.overridden, "lights"));
    for (size_t i = 0; i < shot->frame.light_count; i++) {
        const plumb_light_label *label = &shot->frame.light_labels[i];
        if (label->index < written || !label->name) {
            continue;
        }
        const plumb_light *other = find_light(self->hearing->sides[!side].shot, label->name);
        if (!other || (side == PLUMB_AFTER && !plumb_same_light(other, &shot->frame.lights[i]))) {
            const bool present[] = {other || side == PLUMB_BEFORE, side == PLUMB_AFTER};
            PLUMB_TRY(try_light(self, label->name, present, err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_hearing_find_values(plumb_hearing *hearing, const plumb_survey *survey,
                                       const plumb_attribution *attribution, plumb_error *err)
{
    search self = {.hearing = hearing, .survey = survey, .tried = json_object()};
    for (size_t i = 0; i < attribution->patch_count; i++) {
        self.box = plumb_region_union(self.box, attribution->patches[i].box);
    }
    plumb_status status = self.tried ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    for (size_t i = 0; status == PLUMB_OK && i < attribution->materials.changed; i++) {
        status = try_material(&self, attribution->materials.items[i].name, err);
    }
    self.shader = NULL;
    for (int side = PLUMB_AFTER; status == PLUMB_OK && side >= 0; side--) {
        status = try_generated_lights(&self, side, err);
    }
    for (int side = 0; side < 2; side++) {
        free(self.fields[side]);
        plumb_image_destroy(self.darks[side]);
    }
    json_decref(self.tried);
    return status;
}
