// What differs between two frames, part by part.
#include "judge/hearing.h"

#include "scene/shot.h"

#include <string.h>

// By bits: a NaN is then itself.
static bool same_bytes(const void *a, const void *b, size_t size)
{
    return a == b || (a && b && memcmp(a, b, size) == 0);
}

#define SAME(a, b, member) same_bytes(&(a)->member, &(b)->member, sizeof(a)->member)
#define SAME_ARRAY(a, b, member, count)                                                            \
    same_bytes((a)->member, (b)->member, (count) * sizeof *(a)->member)

static bool same_mesh(const plumb_mesh *a, const plumb_mesh *b)
{
    const size_t count = a->vertex_count;
    bool same = a->topology == b->topology && count == b->vertex_count &&
                a->index_count == b->index_count && SAME_ARRAY(a, b, indices, a->index_count) &&
                SAME_ARRAY(a, b, positions, count) && SAME_ARRAY(a, b, normals, count) &&
                SAME_ARRAY(a, b, colors, count) && SAME_ARRAY(a, b, uvs, count) &&
                SAME_ARRAY(a, b, uv2s, count);
    for (size_t i = 0; same && i < PLUMB_COUNT(a->custom); i++) {
        same = SAME_ARRAY(a, b, custom[i], count);
    }
    // Tangents are made only when some material reads them.
    return same && (!a->tangents || !b->tangents || SAME_ARRAY(a, b, tangents, count));
}

static plumb_status compare_draws(plumb_hearing *hearing, const plumb_draw *a, const plumb_draw *b,
                                  bool *differ, plumb_error *err)
{
    const bool reshaped = !same_mesh(a->mesh, b->mesh);
    *differ = reshaped || !SAME(a, b, transform) || a->instance_count != b->instance_count ||
              !SAME_ARRAY(a, b, instances, a->instance_count);
    if (!*differ) {
        return PLUMB_OK;
    }
    plumb_arena *scratch = &hearing->scratch;
    return plumb_hearing_add_hidden(
        hearing, reshaped ? "*.mesh" : "objects",
        plumb_arena_format(scratch, "objects.%s%s", b->name, reshaped ? ".mesh" : ""), NULL,
        reshaped ? "changed" : "moved", err);
}

typedef struct material_verdict {
    const plumb_material *against;
    bool differs;
} material_verdict;

typedef struct matching {
    plumb_hearing *hearing;
    const plumb_frame *frames[2];
    plumb_cache unmatched;      // from a name to a `namesakes`
    material_verdict *verdicts; // the latest for each of after's materials
    bool *paired[2];            // by part
} matching;

// Before's parts of one object. The nth of after's is matched with the nth of these.
typedef struct namesakes {
    PLUMB_LIST(int32_t) parts;
    size_t taken;
} namesakes;

static plumb_status list_namesakes(matching *self, plumb_error *err)
{
    const plumb_shot *shot = self->hearing->sides[PLUMB_BEFORE].shot;
    plumb_arena *scratch = &self->hearing->scratch;
    for (int32_t part = 0; (size_t)part < plumb_shot_part_count(shot); part++) {
        const char *name = plumb_shot_part(shot, part).object;
        namesakes *group = plumb_cache_find(&self->unmatched, name, strlen(name));
        if (!group && (group = PLUMB_NEW(scratch, namesakes, 1))) {
            PLUMB_TRY(plumb_cache_add(&self->unmatched, name, strlen(name), group, err));
        }
        int32_t *slot = group ? PLUMB_APPEND(scratch, &group->parts) : NULL;
        if (!slot) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *slot = part;
    }
    return PLUMB_OK;
}

static plumb_status compare_parts(const matching *self, const int32_t parts[2], bool *differ,
                                  plumb_error *err)
{
    const plumb_frame *a = self->frames[0], *b = self->frames[1];
    const plumb_material *const materials[2] = {plumb_frame_part_material(a, parts[0]),
                                                plumb_frame_part_material(b, parts[1])};
    material_verdict *verdict = &self->verdicts[materials[1] - b->materials];
    if (verdict->against != materials[0]) {
        verdict->against = materials[0];
        PLUMB_TRY(
            plumb_hearing_compare_materials(self->hearing, materials, &verdict->differs, err));
    }
    *differ = false;
    if ((size_t)parts[0] < a->draw_count && (size_t)parts[1] < b->draw_count) {
        PLUMB_TRY(
            compare_draws(self->hearing, &a->draws[parts[0]], &b->draws[parts[1]], differ, err));
    }
    if ((size_t)parts[0] >= a->draw_count && (size_t)parts[1] >= b->draw_count) {
        PLUMB_TRY(plumb_court_compare_textures(
            self->hearing->court, a->overlays[(size_t)parts[0] - a->draw_count].texture,
            b->overlays[(size_t)parts[1] - b->draw_count].texture, differ, err));
    }
    *differ = *differ || verdict->differs;
    return PLUMB_OK;
}

static plumb_status pair_parts(const matching *self, const int32_t parts[2], plumb_error *err)
{
    plumb_side *sides = self->hearing->sides;
    self->paired[0][parts[0]] = self->paired[1][parts[1]] = true;
    PLUMB_TRY(compare_parts(self, parts, &sides[1].suspects[parts[1] + 1], err));
    sides[0].suspects[parts[0] + 1] = sides[1].suspects[parts[1] + 1];
    return PLUMB_OK;
}

// A draw with no namesake may have been renamed. If not, its material may still have changed.
static plumb_status match_leftover(const matching *self, size_t index, plumb_error *err)
{
    const plumb_frame *before = self->frames[0], *after = self->frames[1];
    const plumb_draw *draw = &after->draws[index];
    if (index < before->draw_count && !self->paired[0][index] &&
        SAME(&before->draws[index], draw, transform) &&
        same_mesh(before->draws[index].mesh, draw->mesh)) {
        self->hearing->renamed[index] = true;
        return pair_parts(self, (const int32_t[]){(int32_t)index, (int32_t)index}, err);
    }
    material_verdict *verdict = &self->verdicts[draw->material];
    for (size_t i = 0; !verdict->against && i < before->material_count; i++) {
        const plumb_material *const materials[2] = {&before->materials[i],
                                                    &after->materials[draw->material]};
        if (strcmp(materials[0]->name, materials[1]->name) == 0) {
            verdict->against = materials[0];
            PLUMB_TRY(
                plumb_hearing_compare_materials(self->hearing, materials, &verdict->differs, err));
        }
    }
    return PLUMB_OK;
}

static plumb_status match_parts(matching *self, plumb_error *err)
{
    const plumb_shot *after = self->hearing->sides[PLUMB_AFTER].shot;
    PLUMB_TRY(list_namesakes(self, err));
    for (int32_t part = 0; (size_t)part < plumb_shot_part_count(after); part++) {
        const char *name = plumb_shot_part(after, part).object;
        namesakes *group = plumb_cache_find(&self->unmatched, name, strlen(name));
        if (group && group->taken < group->parts.count) {
            PLUMB_TRY(
                pair_parts(self, (const int32_t[]){group->parts.items[group->taken++], part}, err));
        }
    }
    for (size_t i = 0; i < after->frame.draw_count; i++) {
        PLUMB_TRY(self->paired[1][i] ? PLUMB_OK : match_leftover(self, i, err));
    }
    return PLUMB_OK;
}

// A part that only one side has stays a suspect, and may come from a model's file.
static plumb_status compare_all_parts(matching *self, plumb_error *err)
{
    plumb_hearing *hearing = self->hearing;
    for (int side = 0; side < 2; side++) {
        const size_t count = plumb_shot_part_count(hearing->sides[side].shot) + 1;
        bool *suspects = hearing->sides[side].suspects = PLUMB_NEW(&hearing->scratch, bool, count);
        self->paired[side] = PLUMB_NEW(&hearing->scratch, bool, count);
        if (!suspects || !self->paired[side]) {
            return PLUMB_FAIL_MEMORY(err);
        }
        memset(suspects + 1, true, count - 1);
    }
    self->verdicts =
        PLUMB_NEW(&hearing->scratch, material_verdict, self->frames[1]->material_count + 1);
    hearing->renamed =
        PLUMB_NEW(&hearing->scratch, bool, plumb_shot_part_count(hearing->sides[1].shot) + 1);
    PLUMB_TRY(self->verdicts && hearing->renamed ? match_parts(self, err) : PLUMB_FAIL_MEMORY(err));
    return self->frames[0]->draw_count == self->frames[1]->draw_count
               ? PLUMB_OK
               : plumb_hearing_add_hidden(hearing, "objects", "objects", NULL,
                                          "has another number of meshes", err);
}

bool plumb_same_light(const plumb_light *a, const plumb_light *b)
{
    return a->type == b->type && SAME(a, b, position) && SAME(a, b, direction) &&
           SAME(a, b, color) && SAME(a, b, range) && SAME(a, b, cos_angle) &&
           SAME(a, b, attenuation) && !a->shadow_settings == !b->shadow_settings;
}

static bool same_lights(const plumb_frame *one, const plumb_frame *other)
{
    bool same = one->light_count == other->light_count;
    for (size_t i = 0; same && i < one->light_count; i++) {
        same = plumb_same_light(&one->lights[i], &other->lights[i]);
    }
    return same;
}

static plumb_status compare_setting(plumb_hearing *hearing, const plumb_frame *a,
                                    const plumb_frame *b, plumb_error *err)
{
    bool sky_differs = false;
    PLUMB_TRY(plumb_court_compare_textures(hearing->court, a->environment.backdrop.image.texture,
                                           b->environment.backdrop.image.texture, &sky_differs,
                                           err));
    const struct {
        const char *path;
        bool differs;
    } sections[] = {{"camera", !SAME(a, b, camera)},
                    {"lights", !same_lights(a, b)},
                    {"environment.sky", sky_differs}};
    for (size_t i = 0; i < PLUMB_COUNT(sections); i++) {
        if (sections[i].differs) {
            PLUMB_TRY(plumb_hearing_add_hidden(hearing, sections[i].path, sections[i].path, NULL,
                                               "changed", err));
        }
    }
    hearing->view_changed = !SAME(a, b, camera) || !SAME(a, b, time);
    hearing->sides[PLUMB_AFTER].suspects[PLUMB_NO_PART + 1] =
        json_object_get(hearing->mentioned, "environment.sky") ||
        json_object_get(hearing->mentioned, "environment.background");
    return PLUMB_OK;
}

plumb_status plumb_hearing_compare_frames(plumb_hearing *hearing, plumb_error *err)
{
    matching self = {.hearing = hearing,
                     .frames = {&hearing->sides[0].shot->frame, &hearing->sides[1].shot->frame}};
    const plumb_status status = compare_all_parts(&self, err);
    plumb_cache_free(&self.unmatched);
    PLUMB_TRY(status);
    return compare_setting(hearing, self.frames[0], self.frames[1], err);
}
