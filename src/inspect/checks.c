// Holds a shot's statistics to the scene's checks.
#include "inspect/checks.h"

#include "inspect/selection.h"
#include "scene/shot.h"

#include <string.h>

// Jansson prints a number with a decimal point whatever the locale.
plumb_figure plumb_figure_of(float number)
{
    plumb_figure out = {""};
    json_t *real = json_real((double)number);
    const size_t length =
        json_dumpb(real, out.text, sizeof out.text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    json_decref(real);
    if (length > 2 && strcmp(out.text + length - 2, ".0") == 0) {
        out.text[length - 2] = '\0';
    }
    return out;
}

static bool component_holds(const plumb_check *check, const struct plumb_component_summary *found,
                            plumb_error *why)
{
    if (found->min < check->each.low) {
        plumb_error_set(why, "is %s at (%d, %d), below the floor of %s",
                        plumb_figure_of(found->min).text, found->min_at[0], found->min_at[1],
                        plumb_figure_of(check->each.low).text);
    } else if (found->max > check->each.high) {
        plumb_error_set(why, "is %s at (%d, %d), above the ceiling of %s",
                        plumb_figure_of(found->max).text, found->max_at[0], found->max_at[1],
                        plumb_figure_of(check->each.high).text);
    } else if (!plumb_interval_holds(check->mean, found->mean)) {
        const bool low = found->mean < check->mean.low;
        plumb_error_set(why, "averages %s, %s %s", plumb_figure_of(found->mean).text,
                        low ? "below" : "above",
                        plumb_figure_of(low ? check->mean.low : check->mean.high).text);
    } else {
        return true;
    }
    return false;
}

static bool count_holds(const plumb_check *check, const plumb_summary *found, plumb_error *why)
{
    const char *value = check->query.value;
    if (found->pixels == 0) {
        plumb_error_set(why, "it selects no pixel that has %s", value);
    } else if (found->not_finite > 0) {
        plumb_error_set(why, "%s is NaN or infinite in %zu of %zu pixels", value, found->not_finite,
                        found->pixels);
    } else if (found->pixels < check->fewest_pixels || found->pixels > check->most_pixels) {
        const bool few = found->pixels < check->fewest_pixels;
        plumb_error_set(why, "it selects %zu pixels, %s than %zu", found->pixels,
                        few ? "fewer" : "more", few ? check->fewest_pixels : check->most_pixels);
    } else {
        return true;
    }
    return false;
}

static bool summary_holds(const plumb_check *check, const plumb_summary *found, plumb_error *why)
{
    static const char *const suffixes[] = {".x", ".y", ".z", ".w"};
    if (!count_holds(check, found, why)) {
        return false;
    }
    for (int i = 0; i < found->components; i++) {
        plumb_error fault;
        if (!component_holds(check, &found->of[i], &fault)) {
            plumb_error_set(why, "%s%s %s", check->query.value,
                            found->components > 1 ? suffixes[i] : "", fault.message);
            return false;
        }
    }
    return true;
}

static bool stats_hold(const plumb_check *check, const plumb_stats *stats, plumb_error *finding)
{
    const plumb_summary *all = &stats->all;
    if (stats->group_count == 0 && !summary_holds(check, all, finding)) {
        return false;
    }
    for (size_t i = 0; i < stats->group_count; i++) {
        if (!summary_holds(check, &stats->groups[i], finding)) {
            plumb_error_prefix(finding, "%s %s", check->query.by, stats->groups[i].name);
            return false;
        }
    }
    plumb_error_set(finding, "%s%s averages %s, from %s to %s, in %zu pixels", check->query.value,
                    all->components > 1 ? ".x" : "", plumb_figure_of(all->of[0].mean).text,
                    plumb_figure_of(all->of[0].min).text, plumb_figure_of(all->of[0].max).text,
                    all->pixels);
    return true;
}

size_t plumb_shot_check_count(const plumb_shot *shot)
{
    return shot->checks.count;
}

plumb_status plumb_check_frame(plumb_context *context, const plumb_shot *shot, size_t index,
                               plumb_check_result *out, plumb_stats **stats, plumb_error *err)
{
    const plumb_check *check = &shot->checks.items[index];
    *out = (plumb_check_result){.name = check->name};
    *stats = NULL;
    const plumb_status status =
        plumb_stats_gather(context, shot, &check->query, stats, &out->finding);
    out->passed = status == PLUMB_OK && stats_hold(check, *stats, &out->finding);
    if (!out->passed) {
        plumb_stats_destroy(*stats);
        *stats = NULL;
    }
    if (status == PLUMB_OK || status == PLUMB_ERROR_NOT_FOUND || status == PLUMB_ERROR_INPUT) {
        return PLUMB_OK;
    }
    return PLUMB_FAIL(err, status, "%s: %s", shot->path, out->finding.message);
}
