// Changed pixels, counted by object, material and role.
#include "judge/blame.h"

#include "plumbline/flip.h"
#include "raster/pipeline.h"
#include "scene/context.h"

#include <stdlib.h>
#include <string.h>

// Openings are looked for around this many pixels of each of the most changed objects.
enum {
    OPENING_OBJECTS = 4,
    OPENING_SAMPLES = 32
};

typedef struct tally {
    plumb_share share;
    size_t order;
    bool involved; // it shows at a changed pixel, so it cannot be called untouched
} tally;

typedef struct table {
    plumb_cache by_name;
    PLUMB_LIST(tally *) rows;
} table;

typedef struct owners {
    tally *object, *material;
} owners;

typedef struct counter {
    const plumb_survey *survey;
    plumb_arena scratch;
    table objects, materials, roles;
    owners *of_part[2]; // at part + 1
    tally *of_role[PLUMB_ROLE_LIMIT];
} counter;

// NULL when memory runs out.
static tally *row_for(counter *self, table *rows, const char *name)
{
    tally *row = name ? plumb_cache_find(&rows->by_name, name, strlen(name)) : NULL;
    if (row || !name) {
        return row;
    }
    tally **slot = PLUMB_APPEND(&self->scratch, &rows->rows);
    row = slot ? PLUMB_NEW(&self->scratch, tally, 1) : NULL;
    if (!row || plumb_cache_add(&rows->by_name, name, strlen(name), row, NULL) != PLUMB_OK) {
        return NULL;
    }
    *row = (tally){.share.name = name, .order = rows->rows.count};
    return *slot = row;
}

static bool make_rows(counter *self)
{
    bool whole = true;
    const int last = self->survey->scans[PLUMB_BEFORE].ids ? PLUMB_BEFORE : PLUMB_AFTER;
    for (int side = PLUMB_AFTER; whole && side >= last; side--) {
        const plumb_shot *shot = self->survey->sides[side].shot;
        const size_t count = plumb_shot_part_count(shot) + 1;
        owners *all = self->of_part[side] = PLUMB_NEW(&self->scratch, owners, count);
        whole = all != NULL;
        for (size_t i = 0; whole && i < count; i++) {
            const plumb_part part = plumb_shot_part(shot, (int32_t)i - 1);
            all[i] = (owners){row_for(self, &self->objects, part.object),
                              row_for(self, &self->materials, part.material)};
            whole = all[i].object && all[i].material;
        }
    }
    for (int role = 0; whole && self->survey->scans[PLUMB_AFTER].field && role < PLUMB_ROLE_LIMIT;
         role++) {
        self->of_role[role] =
            row_for(self, &self->roles, plumb_arena_format(&self->scratch, "%d", role));
        whole = self->of_role[role] != NULL;
    }
    return whole;
}

static void count_surface(const counter *self, plumb_blame surface, plumb_region run, bool changed)
{
    const owners *of = &self->of_part[surface.side][surface.part + 1];
    tally *const rows[] = {of->object, of->material,
                           surface.role == PLUMB_NO_ROLE ? NULL : self->of_role[surface.role]};
    for (size_t i = 0; i < PLUMB_COUNT(rows) && rows[i]; i++) {
        plumb_share *share = &rows[i]->share;
        share->visible += run.width;
        if (changed) {
            share->pixels += run.width;
            share->box = plumb_region_union(share->box, run);
        }
    }
}

static void count_changed(const counter *self, plumb_region run, int32_t top, int32_t opaque)
{
    const plumb_blame blame = plumb_survey_blame(self->survey, run.x, run.y);
    count_surface(self, blame, run, true);
    const owners *after = self->of_part[PLUMB_AFTER] + 1;
    const bool behind_glass = top != opaque && !(blame.side == PLUMB_AFTER && blame.part == top);
    const char *glass = behind_glass ? after[top].object->share.name : NULL;
    plumb_share *object = &self->of_part[blame.side][blame.part + 1].object->share;
    object->through =
        object->pixels == (size_t)run.width || object->through == glass ? glass : NULL;
    if (top != opaque ||
        (blame.part == self->survey->suspect_pass && blame.part != PLUMB_NO_PART)) {
        after[top].object->involved = after[opaque].object->involved = true;
        after[top].material->involved = after[opaque].material->involved = true;
    }
}

static void count_pixels(const counter *self)
{
    const plumb_survey *survey = self->survey;
    size_t pixel = 0;
    for (int y = 0; y < survey->height; y++) {
        for (plumb_region run = {0, y, 0, 1}; run.x < survey->width;
             run.x += run.width, pixel += run.width) {
            run.width = plumb_survey_run(survey, run.x, y);
            const int32_t layers[] = {survey->scans[PLUMB_AFTER].ids->top[pixel].part,
                                      survey->scans[PLUMB_AFTER].ids->opaque[pixel].part};
            if (survey->changed[pixel]) {
                count_changed(self, run, layers[0], layers[1]);
                continue;
            }
            for (int i = 0; i < (layers[0] == layers[1] ? 1 : 2); i++) {
                const int role = plumb_survey_role(survey, pixel, layers[i]);
                count_surface(self, (plumb_blame){PLUMB_AFTER, layers[i], role, 0}, run, false);
            }
        }
    }
}

static int compare_rows(const void *first, const void *second)
{
    const tally *a = *(tally *const *)first, *b = *(tally *const *)second;
    if (a->share.pixels != b->share.pixels) {
        return a->share.pixels > b->share.pixels ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void sort_rows(table *rows)
{
    if (rows->rows.count > 0) {
        qsort(rows->rows.items, rows->rows.count, sizeof(tally *), compare_rows);
    }
}

// The object that surrounds at least three in four of an even sample of the changed pixels, if no
// other surrounds any.
static const char *opening_of(const counter *self, const tally *object)
{
    const plumb_survey *survey = self->survey;
    const owners *after = self->of_part[PLUMB_AFTER] + 1;
    const plumb_region box = object->share.box;
    const size_t step = object->share.pixels / OPENING_SAMPLES + 1;
    const tally *found = NULL;
    size_t seen = 0, samples = 0, surrounded = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            const size_t pixel = (size_t)y * survey->width + x;
            if (!survey->changed[pixel] ||
                after[survey->scans[PLUMB_AFTER].ids->opaque[pixel].part].object != object ||
                seen++ % step != 0) {
                continue;
            }
            const int32_t rim = plumb_find_opening(survey, x, y);
            samples++;
            if (rim != PLUMB_NO_PART) {
                if (found && found != after[rim].object) {
                    return NULL;
                }
                found = after[rim].object;
                surrounded++;
            }
        }
    }
    return found && 4 * surrounded >= 3 * samples ? found->share.name : NULL;
}

static bool keep_name(plumb_arena *arena, const char **name)
{
    return !*name || (*name = plumb_arena_copy(arena, *name, strlen(*name))) != NULL;
}

static bool keep_rows(plumb_arena *arena, const table *rows, plumb_shares *out)
{
    PLUMB_LIST(plumb_share) kept = {0};
    for (size_t i = 0; i < rows->rows.count; i++) {
        const tally *row = rows->rows.items[i];
        if (row->share.pixels == 0 && (row->share.visible == 0 || row->involved)) {
            continue;
        }
        plumb_share *share = PLUMB_APPEND(arena, &kept);
        if (!share) {
            return false;
        }
        *share = row->share;
        out->changed += share->pixels > 0;
        if (!keep_name(arena, &share->name) || !keep_name(arena, &share->through) ||
            !keep_name(arena, &share->opening)) {
            return false;
        }
    }
    out->items = kept.items;
    out->count = kept.count;
    return true;
}

static plumb_status count_shares(counter *self, plumb_arena *arena, plumb_attribution *out,
                                 plumb_error *err)
{
    if (!make_rows(self)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    // It would be in nearly every list of what is untouched, and tell nothing.
    self->of_part[PLUMB_AFTER]->object->involved = self->of_part[PLUMB_AFTER]->material->involved =
        true;
    count_pixels(self);
    sort_rows(&self->objects);
    sort_rows(&self->materials);
    sort_rows(&self->roles);
    for (size_t i = 0; i < self->objects.rows.count && i < OPENING_OBJECTS; i++) {
        tally *object = self->objects.rows.items[i];
        object->share.opening = opening_of(self, object);
    }
    return keep_rows(arena, &self->objects, &out->objects) &&
                   keep_rows(arena, &self->materials, &out->materials) &&
                   keep_rows(arena, &self->roles, &out->roles)
               ? PLUMB_OK
               : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_survey_attribute(plumb_context *context, const plumb_survey *survey,
                                    plumb_arena *arena, plumb_attribution *out, plumb_error *err)
{
    *out = (plumb_attribution){0};
    counter self = {.survey = survey};
    const plumb_status status = count_shares(&self, arena, out, err);
    plumb_cache_free(&self.objects.by_name);
    plumb_cache_free(&self.materials.by_name);
    plumb_cache_free(&self.roles.by_name);
    plumb_arena_free(&self.scratch);
    PLUMB_TRY(status);
    for (size_t i = 0; i < out->objects.changed; i++) {
        out->pixels += out->objects.items[i].pixels;
    }
    plumb_flip flip;
    const plumb_flip_options options = {.threads = plumb_pool_size(context->renderer->pool)};
    PLUMB_TRY(plumb_flip_images(survey->sides[PLUMB_BEFORE].image, survey->sides[PLUMB_AFTER].image,
                                &options, &flip, err));
    out->flip = flip.mean;
    PLUMB_TRY(plumb_find_patches(survey, out, err));
    return plumb_attribution_word(arena, out, err);
}

typedef struct owned_attribution {
    plumb_attribution attribution;
    plumb_arena arena;
} owned_attribution;

plumb_status plumb_attribute(plumb_context *context, const plumb_shot *shot,
                             const plumb_image *earlier, const plumb_image *frame,
                             plumb_attribution **out, plumb_error *err)
{
    *out = NULL;
    const plumb_region size = plumb_shot_bounds(shot);
    if (earlier->width != size.width || earlier->height != size.height ||
        frame->width != size.width || frame->height != size.height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "both pictures must have the shot's size, %dx%d",
                          size.width, size.height);
    }
    owned_attribution *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_side sides[2] = {{.image = earlier}, {.shot = shot, .image = frame}};
    plumb_survey survey;
    plumb_status status = plumb_survey_make(context, sides, &survey, err);
    if (status == PLUMB_OK) {
        status = plumb_survey_attribute(context, &survey, &owned->arena, &owned->attribution, err);
    }
    plumb_survey_release(&survey);
    if (status == PLUMB_OK) {
        *out = &owned->attribution;
    } else {
        plumb_attribution_destroy(&owned->attribution);
    }
    return status;
}

void plumb_attribution_destroy(plumb_attribution *attribution)
{
    owned_attribution *owned = (owned_attribution *)attribution;
    if (owned) {
        plumb_arena_free(&owned->arena);
        free(owned);
    }
}
