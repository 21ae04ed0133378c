// Statistics of a value over the pixels that pass some filters, in groups.
#include "plumbline/stats.h"

#include "base/float_mode.h"
#include "inspect/selection.h"
#include "scene/cache.h"
#include "scene/context.h"
#include "scene/shot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The group of pixels that lack the value to group by. It sorts last.
#define NO_GROUP INT64_MAX

typedef struct owned_stats {
    plumb_stats stats;
    plumb_arena arena;
} owned_stats;

typedef struct tally {
    plumb_summary summary;
    int64_t number;
    double sums[4];
    size_t counts[4];
} tally;

typedef struct survey {
    const plumb_frame *frame;
    const char *by;
    plumb_arena *arena;
    plumb_field *field, *by_field;
    tally all;
    PLUMB_LIST(tally *) groups;
    plumb_cache group_by_name, group_by_key;
    // Neighbours mostly share a group.
    tally *last_group;
    int64_t last_key;
} survey;

static void add_pixel(tally *to, const plumb_field *field, size_t index)
{
    const int components = field->components[index];
    float value[4];
    memcpy(value, &field->values[index], sizeof value);
    to->summary.pixels++;
    if (!isfinite(value[0]) || !isfinite(value[1]) || !isfinite(value[2]) || !isfinite(value[3])) {
        to->summary.not_finite++;
        return;
    }
    for (int i = 0; i < components; i++) {
        struct plumb_component_summary *own = &to->summary.of[i];
        if (to->counts[i] == 0 || value[i] < own->min) {
            own->min = value[i];
            plumb_field_place(field, index, own->min_at);
        }
        if (to->counts[i] == 0 || value[i] > own->max) {
            own->max = value[i];
            plumb_field_place(field, index, own->max_at);
        }
        to->sums[i] += (double)value[i];
        to->counts[i]++;
    }
}

static plumb_summary summarise(const tally *from)
{
    plumb_summary summary = from->summary;
    for (int i = 0; i < 4 && from->counts[i] > 0; i++) {
        summary.of[i].mean = (float)(from->sums[i] / (double)from->counts[i]);
        summary.components++;
    }
    return summary;
}

// A part, or the whole number that the pixel has.
static plumb_status key_of_pixel(const survey *self, size_t index, int64_t *out, plumb_error *err)
{
    const plumb_field *by = self->by_field;
    if (!by || by->components[index] == 0) {
        *out = by ? NO_GROUP : self->field->parts[index];
        return PLUMB_OK;
    }
    const float number = by->values[index].x;
    if (by->components[index] > 1 || !(fabsf(number) <= 0x1p32f) || number != floorf(number)) {
        int at[2];
        plumb_field_place(by, index, at);
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "cannot group by \"%s\": at (%d, %d) it is not a whole number", self->by,
                          at[0], at[1]);
    }
    *out = (int64_t)number;
    return PLUMB_OK;
}

static const char *name_of_key(const survey *self, int64_t key)
{
    if (!self->by_field) {
        return plumb_part_name(self->frame, (int32_t)key, self->by);
    }
    return key == NO_GROUP ? "(none)" : plumb_arena_format(self->arena, "%lld", (long long)key);
}

// Several parts may have one name.
static plumb_status open_group(survey *self, int64_t key, tally **out, plumb_error *err)
{
    const char *name = name_of_key(self, key);
    if (!name) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *out = plumb_cache_find(&self->group_by_name, name, strlen(name) + 1);
    if (!*out) {
        tally **listed = PLUMB_APPEND(self->arena, &self->groups);
        *out = PLUMB_NEW(self->arena, tally, 1);
        if (!listed || !*out) {
            return PLUMB_FAIL_MEMORY(err);
        }
        **out = (tally){.summary.name = name, .number = self->by_field ? key : 0};
        *listed = *out;
        PLUMB_TRY(plumb_cache_add(&self->group_by_name, name, strlen(name) + 1, *out, err));
    }
    return plumb_cache_add(&self->group_by_key, &key, sizeof key, *out, err);
}

static plumb_status add_to_group(survey *self, size_t index, plumb_error *err)
{
    int64_t key = 0;
    PLUMB_TRY(key_of_pixel(self, index, &key, err));
    if (!self->last_group || key != self->last_key) {
        self->last_key = key;
        self->last_group = plumb_cache_find(&self->group_by_key, &key, sizeof key);
    }
    if (!self->last_group) {
        PLUMB_TRY(open_group(self, key, &self->last_group, err));
    }
    add_pixel(self->last_group, self->field, index);
    return PLUMB_OK;
}

static int compare_groups(const void *left, const void *right)
{
    const tally *a = *(const tally *const *)left;
    const tally *b = *(const tally *const *)right;
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return strcmp(a->summary.name, b->summary.name);
}

static plumb_status conclude(survey *self, plumb_stats *out, plumb_error *err)
{
    const size_t count = self->groups.count;
    plumb_summary *groups = PLUMB_NEW(self->arena, plumb_summary, count);
    if (!groups) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (count > 0) {
        qsort(self->groups.items, count, sizeof(tally *), compare_groups);
    }
    for (size_t i = 0; i < count; i++) {
        groups[i] = summarise(self->groups.items[i]);
    }
    *out = (plumb_stats){summarise(&self->all), groups, count};
    return PLUMB_OK;
}

static plumb_status run_survey(survey *self, const plumb_subject *subject,
                               const plumb_stats_query *query, plumb_stats *out, plumb_error *err)
{
    PLUMB_TRY(plumb_measure(subject, query->value, &self->field, err));
    for (size_t i = 0; i < query->filter_count; i++) {
        PLUMB_TRY(plumb_apply_filter(subject, &query->filters[i], self->field, err));
    }
    if (query->by && !plumb_key_has_names(query->by)) {
        PLUMB_TRY(plumb_measure(subject, query->by, &self->by_field, err));
    }
    for (size_t i = 0; i < plumb_region_size(self->field->region); i++) {
        if (self->field->components[i] > 0) {
            add_pixel(&self->all, self->field, i);
            PLUMB_TRY(query->by ? add_to_group(self, i, err) : PLUMB_OK);
        }
    }
    return conclude(self, out, err);
}

plumb_status plumb_stats_gather(plumb_context *context, const plumb_shot *shot,
                                const plumb_stats_query *query, plumb_stats **out, plumb_error *err)
{
    *out = NULL;
    plumb_subject subject;
    PLUMB_TRY(plumb_shot_subject(context, shot, query->region, &subject, err));
    owned_stats *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return PLUMB_FAIL_MEMORY(err);
    }
    survey self = {.frame = &shot->frame, .by = query->by, .arena = &owned->arena};
    const fenv_t callers = plumb_float_mode_enter();
    const plumb_status status = run_survey(&self, &subject, query, &owned->stats, err);
    plumb_float_mode_leave(&callers);
    free(self.field);
    free(self.by_field);
    plumb_cache_free(&self.group_by_name);
    plumb_cache_free(&self.group_by_key);
    if (status == PLUMB_OK) {
        *out = &owned->stats;
    } else {
        plumb_stats_destroy(&owned->stats);
    }
    return status;
}

plumb_status plumb_shot_stats(plumb_context *context, const plumb_shot *shot,
                              const plumb_stats_query *query, plumb_stats **out, plumb_error *err)
{
    return plumb_shot_blame(shot, plumb_stats_gather(context, shot, query, out, err), err);
}

void plumb_stats_destroy(plumb_stats *stats)
{
    owned_stats *owned = (owned_stats *)stats;
    if (owned) {
        plumb_arena_free(&owned->arena);
        free(owned);
    }
}
