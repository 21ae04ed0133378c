// Reads `checks`. Their values and names are looked up only when they run, so that a shot whose
// check no longer fits it can still be drawn.
#include "scene/keys.h"
#include "scene/loading.h"

#include <float.h>
#include <math.h>
#include <string.h>

const char *const plumb_statistic_names[] = {"mean", "min", "max", "pixels", NULL};

bool plumb_key_has_names(const char *key)
{
    return strcmp(key, "object") == 0 || strcmp(key, "material") == 0;
}

static bool read_pair(const plumb_node *node)
{
    if (node->json && json_array_size(node->json) != 2) {
        plumb_node_expected(node, "[low, high], with null for an open end");
    }
    return node->json && plumb_node_ok(node);
}

static float read_end(const plumb_node *node, float open)
{
    return json_is_null(node->json) ? open : plumb_read_float(node, open);
}

static void check_order(const plumb_node *node, bool ordered)
{
    if (!ordered) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "the low end is above the high end");
    }
}

static plumb_interval read_range(const plumb_node *node)
{
    plumb_interval range = {-INFINITY, INFINITY};
    if (read_pair(node)) {
        range.low = read_end(PLUMB_ITEM(node, 0), range.low);
        range.high = read_end(PLUMB_ITEM(node, 1), range.high);
        check_order(node, range.low <= range.high);
    }
    return range;
}

static size_t read_count(const plumb_node *node, size_t open)
{
    return json_is_null(node->json) ? open : (size_t)plumb_read_integer(node, 0, INT32_MAX, 0);
}

static void read_names(plumb_shot *shot, const plumb_node *node, plumb_pixel_filter *filter)
{
    const bool single = !json_is_array(node->json);
    filter->name_count = single ? 1 : plumb_read_list(node);
    const char **names =
        plumb_node_need(node, PLUMB_NEW(&shot->arena, const char *, filter->name_count));
    for (size_t i = 0; names && i < filter->name_count; i++) {
        names[i] = plumb_read_string(single ? node : PLUMB_ITEM(node, i), NULL);
    }
    filter->names = names;
}

static void read_filters(plumb_shot *shot, const plumb_node *where, plumb_stats_query *query)
{
    plumb_read_object(where, NULL);
    plumb_pixel_filter *filter = plumb_node_need(
        where, PLUMB_NEW(&shot->arena, plumb_pixel_filter, json_object_size(where->json)));
    query->filters = filter;
    PLUMB_EACH_KEY (where, key) {
        const plumb_node *node = PLUMB_AT(where, key);
        filter->key = key;
        if (plumb_key_has_names(key)) {
            read_names(shot, node, filter);
        } else if (json_is_number(node->json)) {
            filter->range.low = filter->range.high = plumb_read_float(node, 0);
        } else {
            filter->range = read_range(node);
        }
        filter++;
        query->filter_count++;
    }
}

static plumb_region read_region(const plumb_node *node)
{
    if (node->json && json_array_size(node->json) != 4) {
        plumb_node_expected(node, "[x, y, width, height]");
    }
    int numbers[4];
    for (size_t i = 0; i < PLUMB_COUNT(numbers); i++) {
        numbers[i] = (int)plumb_read_integer(PLUMB_ITEM(node, i), i >= 2, PLUMB_MAX_IMAGE_SIZE, 0);
    }
    return (plumb_region){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void read_change(const plumb_node *node, plumb_check *check)
{
    check->bounds_change = plumb_read_object(node, plumb_statistic_names);
    if (check->bounds_change && json_object_size(node->json) == 0) {
        plumb_node_expected(node, "a bound on \"mean\", \"min\", \"max\" or \"pixels\"");
    }
    for (int i = 0; i < PLUMB_STATISTIC_COUNT; i++) {
        check->most_change[i] = plumb_read_between(PLUMB_AT(node, plumb_statistic_names[i]), 0,
                                                   (double)FLT_MAX, INFINITY);
    }
}

// A check of other shots may mean another film than this shot's, so `film` is NULL for it.
static void read_frames(const plumb_node *node, const plumb_film *film, plumb_check *check)
{
    const plumb_node *frames = PLUMB_AT(node, "frames");
    check->over_film = frames->json || check->bounds_change;
    if (check->over_film && film && film->frame_count == 0) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "\"frames\" and \"change\" need a scene with a \"film\"");
    }
    const int last = (film ? film->frame_count : PLUMB_MAX_FRAMES) - 1;
    check->last_frame = last;
    if (json_array_size(frames->json) == 2) {
        const plumb_node *from = PLUMB_ITEM(frames, 0), *to = PLUMB_ITEM(frames, 1);
        check->first_frame =
            json_is_null(from->json) ? 0 : (int)plumb_read_integer(from, 0, last, 0);
        check->last_frame =
            json_is_null(to->json) ? last : (int)plumb_read_integer(to, 0, last, last);
        check_order(frames, check->first_frame <= check->last_frame);
    } else if (frames->json && !(json_is_string(frames->json) &&
                                 strcmp(json_string_value(frames->json), "all") == 0)) {
        plumb_node_expected(frames, "\"all\" or [first, last]");
    }
}

static void read_assertions(const plumb_node *node, plumb_check *check)
{
    check->each.low = plumb_read_float(PLUMB_AT(node, "min"), -INFINITY);
    check->each.high = plumb_read_float(PLUMB_AT(node, "max"), INFINITY);
    check_order(node, check->each.low <= check->each.high);
    check->mean = read_range(PLUMB_AT(node, "mean"));
    check->most_pixels = SIZE_MAX;
    const plumb_node *pixels = PLUMB_AT(node, "pixels");
    if (read_pair(pixels)) {
        check->fewest_pixels = read_count(PLUMB_ITEM(pixels, 0), 0);
        check->most_pixels = read_count(PLUMB_ITEM(pixels, 1), SIZE_MAX);
        check_order(pixels, check->fewest_pixels <= check->most_pixels);
    }
    read_change(PLUMB_AT(node, "change"), check);
    if (!check->bounds_change && isinf(check->each.low) && isinf(check->each.high) &&
        isinf(check->mean.low) && isinf(check->mean.high) && check->fewest_pixels == 0 &&
        check->most_pixels == SIZE_MAX) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "a check must bound \"mean\", \"min\", \"max\", \"pixels\" or \"change\"");
    }
}

// A mistyped shot is an error, or the check would never run.
static bool applies(const plumb_shot *shot, const plumb_node *list)
{
    json_t *shots = json_object_get(shot->document.written, "shots");
    const size_t count = plumb_read_list(list);
    if (list->json && count == 0) {
        plumb_node_expected(list, "the names of one or more shots");
    }
    bool listed = !list->json;
    for (size_t i = 0; i < count && plumb_node_ok(list); i++) {
        const char *name = plumb_read_string(PLUMB_ITEM(list, i), "");
        listed |= list->source->shot && strcmp(name, list->source->shot) == 0;
        if (!json_object_get(shots, name)) {
            plumb_known known = {.suggestion.typed = name};
            for (void *at = json_object_iter(shots); at; at = json_object_iter_next(shots, at)) {
                plumb_known_add(&known, json_object_iter_key(at));
            }
            plumb_node_unknown(PLUMB_ITEM(list, i), "shot", &known);
        }
    }
    return listed;
}

static void load_check(plumb_loading *loading, const plumb_node *node)
{
    plumb_shot *shot = loading->shot;
    if (!plumb_read_object(node, plumb_check_keys) ||
        !plumb_node_require(PLUMB_AT(node, "value"))) {
        return;
    }
    plumb_check check = {.query = {.value = plumb_read_view_key(loading, PLUMB_AT(node, "value")),
                                   .by = plumb_read_string(PLUMB_AT(node, "by"), NULL),
                                   .region = read_region(PLUMB_AT(node, "region"))}};
    check.name = plumb_read_string(PLUMB_AT(node, "name"), check.query.value);
    read_filters(shot, PLUMB_AT(node, "where"), &check.query);
    read_assertions(node, &check);
    const bool is_ours = applies(shot, PLUMB_AT(node, "shots"));
    read_frames(node, is_ours ? &shot->film : NULL, &check);
    if (is_ours) {
        plumb_check *added = plumb_node_need(node, PLUMB_APPEND(&shot->arena, &shot->checks));
        if (added) {
            *added = check;
        }
    }
}

void plumb_load_checks(plumb_loading *loading)
{
    const plumb_node *list = PLUMB_AT(loading->root, "checks");
    const size_t count = plumb_read_list(list);
    for (size_t i = 0; i < count && plumb_node_ok(list); i++) {
        load_check(loading, PLUMB_ITEM(list, i));
    }
}
