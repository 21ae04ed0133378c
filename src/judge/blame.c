// A pixel can show several surfaces: glass and what is behind it, the samples along an edge, and
// whatever stood there before. The blame goes first to one whose inputs are known to have changed,
// then to one that has changed pixels all to itself.
#include "judge/blame.h"

#include "compare/levels.h"
#include "scene/context.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

enum {
    RANK_OF_ROLE = 1,
    RANK_OF_PART = 2,
    RANK_OF_SUSPECT = 4,
};

int plumb_survey_role(const plumb_survey *survey, size_t pixel, int32_t part)
{
    const plumb_field *roles = survey->scans[PLUMB_AFTER].field;
    if (!roles || roles->components[pixel] != 1 || roles->parts[pixel] != part) {
        return PLUMB_NO_ROLE;
    }
    const float nearest = roles->values[pixel].x + 0.5f;
    return nearest >= 0 && nearest < PLUMB_ROLE_LIMIT ? (int)nearest : PLUMB_NO_ROLE;
}

static uint64_t role_bit(int role)
{
    return UINT64_C(1) << ((unsigned)role & 63U);
}

static bool has_msaa(const plumb_survey *survey)
{
    return survey->sides[PLUMB_AFTER].shot->frame.samples > 1;
}

// One of the nine pixels around and at (x, y); past an edge of the picture, that pixel itself.
static size_t neighbour(const plumb_survey *survey, int x, int y, int which)
{
    const int near_x = x + which % 3 - 1, near_y = y + which / 3 - 1;
    const bool inside =
        near_x >= 0 && near_x < survey->width && near_y >= 0 && near_y < survey->height;
    return inside ? (size_t)near_y * survey->width + near_x : (size_t)y * survey->width + x;
}

static bool differs_from_left(const plumb_scan *scan, size_t pixel)
{
    const plumb_ids *ids = scan->ids;
    const plumb_field *roles = scan->field;
    return (ids && (ids->top[pixel].part != ids->top[pixel - 1].part ||
                    ids->opaque[pixel].part != ids->opaque[pixel - 1].part)) ||
           (roles && (roles->parts[pixel] != roles->parts[pixel - 1] ||
                      roles->components[pixel] != roles->components[pixel - 1] ||
                      roles->values[pixel].x != roles->values[pixel - 1].x));
}

static void find_runs(const plumb_survey *survey)
{
    const plumb_scan before = survey->scans[PLUMB_BEFORE], after = survey->scans[PLUMB_AFTER];
    const bool spreads = has_msaa(survey);
    const int width = survey->width;
    for (int y = 0; y < survey->height; y++) {
        const size_t row = (size_t)y * width;
        for (int x = 0; x < width; x++) {
            const size_t pixel = row + x;
            if (x == 0 || (spreads && (x == 1 || x == width - 1)) ||
                survey->changed[pixel] != survey->changed[pixel - 1]) {
                survey->starts_run[pixel] = true;
            }
            if (x > 0 && (differs_from_left(&after, pixel) || differs_from_left(&before, pixel))) {
                survey->starts_run[pixel] = true;
                for (int i = 0; spreads && i < 9; i++) {
                    survey->starts_run[neighbour(survey, x, y, i)] = true;
                }
            }
        }
    }
}

int plumb_survey_run(const plumb_survey *survey, int x, int y)
{
    const uint8_t *first = survey->starts_run + (size_t)y * survey->width + x;
    const uint8_t *next = memchr(first + 1, true, survey->width - x - 1);
    return next ? (int)(next - first) : survey->width - x;
}

static bool shows_one_surface(const plumb_survey *survey, int x, int y)
{
    const plumb_ids *ids = survey->scans[PLUMB_AFTER].ids;
    const size_t pixel = (size_t)y * survey->width + x;
    const int32_t part = ids->opaque[pixel].part;
    const int role = plumb_survey_role(survey, pixel, part);
    bool alone = ids->top[pixel].part == part;
    for (int i = 0; alone && has_msaa(survey) && i < 9; i++) {
        const size_t near = neighbour(survey, x, y, i);
        alone = ids->top[near].part == part && plumb_survey_role(survey, near, part) == role;
    }
    return alone;
}

// Glass never has a pixel to itself, so what tells against it is that nearly all of it changed.
static plumb_status gather_evidence(plumb_survey *survey, plumb_error *err)
{
    const plumb_ids *ids = survey->scans[PLUMB_AFTER].ids;
    const size_t count = plumb_shot_part_count(survey->sides[PLUMB_AFTER].shot) + 1;
    survey->evidence = calloc(count, sizeof *survey->evidence);
    int64_t *balances = calloc(count, sizeof *balances);
    if (!survey->evidence || !balances) {
        free(balances);
        return PLUMB_FAIL_MEMORY(err);
    }
    size_t pixel = 0;
    for (int y = 0; y < survey->height; y++) {
        for (int x = 0, run = 0; x < survey->width; x += run, pixel += run) {
            run = plumb_survey_run(survey, x, y);
            const int32_t top = ids->top[pixel].part;
            if (top != ids->opaque[pixel].part) {
                balances[top + 1] += (int64_t)run * (survey->changed[pixel] ? 1 : -9);
            } else if (survey->changed[pixel] && shows_one_surface(survey, x, y)) {
                survey->evidence[top + 1] |= role_bit(plumb_survey_role(survey, pixel, top));
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        survey->evidence[i] = balances[i] > 0 ? UINT64_MAX : survey->evidence[i];
    }
    free(balances);
    return PLUMB_OK;
}

static int32_t find_suspect_pass(const plumb_side *after)
{
    const size_t count = after->suspects ? plumb_shot_part_count(after->shot) : 0;
    for (size_t part = after->shot->frame.draw_count; part < count; part++) {
        if (after->suspects[part + 1]) {
            return (int32_t)part;
        }
    }
    return PLUMB_NO_PART;
}

static plumb_status scan_side(plumb_context *context, plumb_survey *survey, int side,
                              plumb_error *err)
{
    const plumb_shot *shot = survey->sides[side].shot;
    plumb_subject subject;
    plumb_debug_view role;
    const plumb_status found = side == PLUMB_AFTER
                                   ? plumb_debug_view_find(&shot->frame, "role", &role, err)
                                   : PLUMB_ERROR_NOT_FOUND;
    PLUMB_TRY(found == PLUMB_ERROR_NOT_FOUND ? PLUMB_OK : found);
    PLUMB_TRY(plumb_shot_subject(context, shot, (plumb_region){0}, &subject, err));
    return plumb_subject_scan(&subject, found == PLUMB_OK ? &role : NULL, survey->changed,
                              &survey->arena, &survey->scans[side], err);
}

plumb_status plumb_survey_make(plumb_context *context, const plumb_side sides[2], plumb_survey *out,
                               plumb_error *err)
{
    const plumb_image *image = sides[PLUMB_AFTER].image;
    *out = (plumb_survey){.sides = sides,
                          .width = image->width,
                          .height = image->height,
                          .changed = malloc((size_t)image->width * image->height),
                          .starts_run = calloc(image->width, image->height),
                          .suspect_pass = find_suspect_pass(&sides[PLUMB_AFTER])};
    if (!out->changed || !out->starts_run) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_compare_mark(sides[PLUMB_BEFORE].image, image, out->changed);
    for (int side = 0; side < 2; side++) {
        if (sides[side].shot) {
            PLUMB_TRY(plumb_shot_blame(sides[side].shot, scan_side(context, out, side, err), err));
        }
    }
    find_runs(out);
    return gather_evidence(out, err);
}

void plumb_survey_release(plumb_survey *survey)
{
    free(survey->changed);
    free(survey->starts_run);
    for (int side = 0; side < 2; side++) {
        free(survey->scans[side].ids);
        free(survey->scans[side].depths);
        free(survey->scans[side].field);
    }
    plumb_arena_free(&survey->arena);
    free(survey->evidence);
}

// Of equal ranks, the one considered first stays.
static void consider(const plumb_survey *survey, int side, size_t pixel, int32_t part,
                     plumb_blame *best)
{
    const bool *suspects = survey->sides[side].suspects;
    plumb_blame blame = {side, part, PLUMB_NO_ROLE,
                         suspects && suspects[part + 1] ? RANK_OF_SUSPECT : 0};
    if (side == PLUMB_AFTER) {
        const uint64_t evidence = survey->evidence[part + 1];
        blame.role = plumb_survey_role(survey, pixel, part);
        blame.rank += evidence ? RANK_OF_PART : 0;
        blame.rank += evidence & role_bit(blame.role) ? RANK_OF_ROLE : 0;
    }
    *best = blame.rank > best->rank ? blame : *best;
}

static void consider_pixel(const plumb_survey *survey, size_t pixel, plumb_blame *best)
{
    const int last = survey->scans[PLUMB_BEFORE].ids ? PLUMB_BEFORE : PLUMB_AFTER;
    for (int side = PLUMB_AFTER; side >= last; side--) {
        const int32_t layers[] = {survey->scans[side].ids->opaque[pixel].part,
                                  survey->scans[side].ids->top[pixel].part};
        for (size_t i = 0; i < PLUMB_COUNT(layers); i++) {
            if (layers[i] != PLUMB_NO_PART) {
                consider(survey, side, pixel, layers[i], best);
            }
        }
    }
    if (survey->scans[PLUMB_AFTER].ids->opaque[pixel].part == PLUMB_NO_PART) {
        consider(survey, PLUMB_AFTER, pixel, PLUMB_NO_PART, best);
    }
}

plumb_blame plumb_survey_blame(const plumb_survey *survey, int x, int y)
{
    const size_t pixel = (size_t)y * survey->width + x;
    plumb_blame best = {.rank = -1};
    consider_pixel(survey, pixel, &best);
    // The pixel's other samples lie on the surfaces of its neighbours.
    const bool mixed =
        has_msaa(survey) && best.rank < RANK_OF_SUSPECT + RANK_OF_PART + RANK_OF_ROLE;
    for (int i = 0; mixed && i < 9; i++) {
        consider_pixel(survey, neighbour(survey, x, y, i), &best);
    }
    if (best.rank < RANK_OF_SUSPECT && survey->suspect_pass != PLUMB_NO_PART) {
        return (plumb_blame){PLUMB_AFTER, survey->suspect_pass, PLUMB_NO_ROLE, RANK_OF_SUSPECT};
    }
    return best;
}
