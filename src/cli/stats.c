#include "plumbline/stats.h"

#include "numbers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const plumb_option value = {
    .name = "--value", .value = "NAME", .help = "a shader's value, or a built-in one"};
static const plumb_option by = {.name = "--by",
                                .value = "NAME",
                                .help = "group by object, material, or a whole value such as role"};
static const plumb_option where = {.name = "--where",
                                   .value = "NAME=RANGE",
                                   .help = "only some pixels: role=1..7, worn=0.5.., object=wall",
                                   .repeats = true};
static const plumb_option region = {
    .name = "--region", .value = "X,Y,W,H", .help = "only the pixels of this rectangle"};
static const plumb_option checks = {.name = "--checks",
                                    .help = "run the scene's checks, in place of --value"};

// An empty text leaves the end open.
static bool read_end(const char *text, float *out)
{
    char *end = NULL;
    *out = *text ? strtof(text, &end) : *out;
    return !*text || (!*end && isfinite(*out));
}

static bool read_range(char *text, plumb_interval *out)
{
    *out = (plumb_interval){-INFINITY, INFINITY};
    char *dots = strstr(text, "..");
    if (dots) {
        *dots = '\0';
    }
    return read_end(text, &out->low) && read_end(dots ? dots + 2 : text, &out->high) &&
           out->low <= out->high;
}

// Splits `text` in place. `name` is room for the filter's one name.
static bool read_filter(char *text, const char **name, plumb_pixel_filter *out)
{
    char *equals = strchr(text, '=');
    if (!equals || !equals[1]) {
        return false;
    }
    *equals = '\0';
    *name = equals + 1;
    *out = (plumb_pixel_filter){.key = text, .names = name, .name_count = 1};
    return plumb_key_has_names(text) || read_range(equals + 1, &out->range);
}

// The filters, their names and their texts are one block, which the caller frees.
static plumb_status read_filters(const plumb_call *call, plumb_pixel_filter **out, size_t *count,
                                 plumb_error *err)
{
    const char *const *typed = plumb_call_values(call, &where, count);
    size_t size = 1;
    for (size_t i = 0; i < *count; i++) {
        size += sizeof(plumb_pixel_filter) + sizeof(char *) + strlen(typed[i]) + 1;
    }
    *out = malloc(size);
    if (!*out) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const char **names = (const char **)(*out + *count);
    char *text = (char *)(names + *count);
    for (size_t i = 0; i < *count; i++) {
        const size_t length = strlen(typed[i]) + 1;
        if (!read_filter(memcpy(text, typed[i], length), &names[i], &(*out)[i])) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "--where %s: expected NAME=LOW..HIGH, NAME=NUMBER, object=NAME or "
                              "material=NAME",
                              typed[i]);
        }
        text += length;
    }
    return PLUMB_OK;
}

static plumb_status read_region(const plumb_call *call, plumb_region *out, plumb_error *err)
{
    const char *typed = plumb_call_value(call, &region);
    int numbers[4] = {0};
    if (typed && (!cli_read_whole_numbers(typed, 4, numbers) || !numbers[2] || !numbers[3])) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "--region %s: expected X,Y,W,H, with a width and a height from 1", typed);
    }
    *out = (plumb_region){numbers[0], numbers[1], numbers[2], numbers[3]};
    return PLUMB_OK;
}

typedef struct columns {
    float mean[4], min[4], max[4];
} columns;

static columns columns_of(const plumb_summary *summary)
{
    columns out = {0};
    for (int i = 0; i < summary->components; i++) {
        out.mean[i] = summary->of[i].mean;
        out.min[i] = summary->of[i].min;
        out.max[i] = summary->of[i].max;
    }
    return out;
}

static json_t *summary_to_json(const plumb_summary *summary)
{
    const columns found = columns_of(summary);
    const int count = summary->components;
    return json_pack("{sI so so so sI}", "pixels", (json_int_t)summary->pixels, "mean",
                     cli_json_vector(found.mean, count), "min", cli_json_vector(found.min, count),
                     "max", cli_json_vector(found.max, count), "not_finite",
                     (json_int_t)summary->not_finite);
}

static plumb_status fill_json(json_t *out, const plumb_stats *stats, plumb_error *err)
{
    PLUMB_TRY(cli_json_merge(out, summary_to_json(&stats->all), err));
    PLUMB_TRY(cli_json_merge(out, json_pack("{s{}}", "groups"), err));
    for (size_t i = 0; i < stats->group_count; i++) {
        const plumb_summary *group = &stats->groups[i];
        PLUMB_TRY(cli_json_merge(json_object_get(out, "groups"),
                                 json_pack("{so}", group->name, summary_to_json(group)), err));
    }
    return PLUMB_OK;
}

static void print_row(const char *name, const plumb_summary *summary, int width)
{
    const columns found = columns_of(summary);
    const int count = summary->components;
    printf("%-20s %9zu  %-*s %-*s %s", name, summary->pixels, width,
           cli_format_vector(found.mean, count).text, width,
           cli_format_vector(found.min, count).text, cli_format_vector(found.max, count).text);
    if (summary->not_finite > 0) {
        printf("  (without %zu that are NaN or infinite)", summary->not_finite);
    }
    putchar('\n');
}

static void print_stats(const plumb_stats_query *query, const plumb_stats *stats)
{
    const int width = 12 * (stats->all.components > 1 ? stats->all.components : 1);
    printf("%-20s %9s  %-*s %-*s %s\n", query->by ? query->by : "", "pixels", width, "mean", width,
           "min", "max");
    for (size_t i = 0; i < stats->group_count; i++) {
        print_row(stats->groups[i].name, &stats->groups[i], width);
    }
    print_row("all", &stats->all, width);
}

// Such a value is easily mistaken for the built-in that was measured.
static plumb_status point_out_namesake(const plumb_shot *shot, const char *name, plumb_error *err)
{
    plumb_value_list *list = NULL;
    PLUMB_TRY(plumb_shot_values(shot, PLUMB_NO_PART, &list, err));
    for (const plumb_value_info *each = list->values; each < list->values + list->count; each++) {
        if (strcmp(each->name, name) == 0 && strcmp(each->key, name) != 0) {
            printf("This is the built-in %s. For that of %s, ask for %s.\n", name, each->shader,
                   each->key);
        }
    }
    free(list);
    return PLUMB_OK;
}

static plumb_status measure(const plumb_call *call, const plumb_loaded_shot *loaded,
                            plumb_error *err)
{
    plumb_stats_query query = {.value = plumb_call_value(call, &value),
                               .by = plumb_call_value(call, &by)};
    PLUMB_TRY(read_region(call, &query.region, err));
    plumb_pixel_filter *filters = NULL;
    plumb_stats *stats = NULL;
    plumb_status status = read_filters(call, &filters, &query.filter_count, err);
    query.filters = filters;
    if (status == PLUMB_OK) {
        status = plumb_shot_stats(loaded->context, loaded->shot, &query, &stats, err);
    }
    if (status == PLUMB_OK && call->json) {
        status = fill_json(call->json, stats, err);
    } else if (status == PLUMB_OK) {
        print_stats(&query, stats);
        status = point_out_namesake(loaded->shot, query.value, err);
    }
    plumb_stats_destroy(stats);
    free(filters);
    return status;
}

static plumb_status run_checks(plumb_call *call, const plumb_loaded_shot *loaded, plumb_error *err)
{
    const size_t count = plumb_shot_check_count(loaded->shot);
    if (count == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: no check applies to this shot",
                          plumb_call_operand(call, 0));
    }
    PLUMB_TRY(call->json ? cli_json_merge(call->json, json_pack("{s[]}", "checks"), err)
                         : PLUMB_OK);
    for (size_t i = 0; i < count; i++) {
        plumb_check_result result;
        PLUMB_TRY(plumb_shot_check(loaded->context, loaded->shot, i, &result, err));
        PLUMB_TRY(cli_report_check(call, &result, err));
    }
    return PLUMB_OK;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    const bool checking = plumb_call_value(call, &checks);
    const bool narrowed = plumb_call_value(call, &by) || plumb_call_value(call, &where) ||
                          plumb_call_value(call, &region);
    if (checking ? plumb_call_value(call, &value) || narrowed : !plumb_call_value(call, &value)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "stats needs --value NAME, or --checks alone");
    }
    plumb_loaded_shot loaded;
    plumb_status status =
        plumb_call_load_shot(call, plumb_call_operand(call, 0),
                             plumb_call_value(call, &plumb_option_originals) != NULL, &loaded, err);
    if (status == PLUMB_OK) {
        status = checking ? run_checks(call, &loaded, err) : measure(call, &loaded, err);
    }
    plumb_unload_shot(&loaded);
    return status;
}

const plumb_command cli_stats = {
    .name = "stats",
    .operands = "SCENE --value NAME",
    .operand_count = 1,
    .summary = "measure a value over the picture",
    .details =
        "Gives the count, mean, least and greatest of a value over the pixels that have it.\n"
        "\"plumbline inspect SCENE\" lists the values.",
    .options =
        (const plumb_option *const[]){&value, &by, &where, &region, &checks, PLUMB_SHOT_OPTIONS,
                                      &plumb_option_originals, PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
