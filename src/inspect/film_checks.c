// Checks that hold over the frames of a film.
#include "inspect/checks.h"

#include "plumbline/json.h"
#include "scene/shot.h"

#include <math.h>

enum {
    COMPONENTS = 4
};

// At statistic * COMPONENTS + component. NULL when memory runs out.
static json_t *list_statistics(const plumb_summary *summary)
{
    json_t *list = json_array();
    for (int i = 0; i < PLUMB_STATISTIC_COUNT * COMPONENTS; i++) {
        const struct plumb_component_summary *of = &summary->of[i % COMPONENTS];
        const double figures[] = {(double)of->mean, (double)of->min, (double)of->max,
                                  (double)summary->pixels};
        const bool present = i % COMPONENTS < summary->components;
        list = plumb_json_append(list, json_real(present ? figures[i / COMPONENTS] : 0));
    }
    return list;
}

static void compare_statistics(plumb_check_run *run, const plumb_check *check, int frame,
                               const json_t *before, const json_t *now)
{
    int leading = -1;
    for (int i = 0; i < PLUMB_STATISTIC_COUNT * COMPONENTS && !run->failed; i++) {
        const int statistic = i / COMPONENTS;
        const float from = (float)json_real_value(json_array_get(before, i));
        const float to = (float)json_real_value(json_array_get(now, i));
        const float change = fabsf(to - from), most = check->most_change[statistic];
        leading = leading < 0 && !isinf(most) ? statistic : leading;
        if (statistic == leading && (change > run->greatest_change || !run->greatest_change_at)) {
            run->greatest_change = change;
            run->greatest_change_at = frame;
        }
        if (change > most) {
            run->failed = true;
            plumb_error_set(
                &run->finding, "the %s of %s went from %s to %s, a change of more than %s",
                plumb_statistic_names[statistic], check->query.value, plumb_figure_of(from).text,
                plumb_figure_of(to).text, plumb_figure_of(most).text);
        }
    }
    run->comparisons++;
}

// A group that one of the two frames lacks has no change to measure.
static plumb_status follow_changes(plumb_check_run *run, const plumb_check *check, int frame,
                                   const plumb_stats *stats, plumb_error *err)
{
    json_t *groups = json_object();
    bool whole = true;
    for (size_t i = 0; (i < stats->group_count || i == 0) && whole && !run->failed; i++) {
        const plumb_summary *summary = stats->group_count ? &stats->groups[i] : &stats->all;
        const char *name = stats->group_count ? summary->name : "";
        json_t *now = list_statistics(summary);
        const json_t *before = json_object_get(run->before, name);
        whole = json_object_set_new_nocheck(groups, name, now) == 0;
        if (whole && before) {
            compare_statistics(run, check, frame, before, now);
        }
        if (run->failed && stats->group_count) {
            plumb_error_prefix(&run->finding, "%s %s", check->query.by, name);
        }
    }
    json_decref(run->before);
    run->before = groups;
    return whole ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static void widen(plumb_interval *range, float low, float high, bool first)
{
    range->low = first || low < range->low ? low : range->low;
    range->high = first || high > range->high ? high : range->high;
}

plumb_status plumb_check_run_step(plumb_context *context, const plumb_shot *frame,
                                  plumb_check_run *run, plumb_error *err)
{
    const plumb_check *check = &frame->checks.items[run->index];
    const int number = frame->film.frame;
    if (run->failed || number < check->first_frame || number > check->last_frame) {
        return PLUMB_OK;
    }
    plumb_check_result result;
    plumb_stats *stats = NULL;
    PLUMB_TRY(plumb_check_frame(context, frame, run->index, &result, &stats, err));
    run->failed = !result.passed;
    run->finding = result.finding;
    plumb_status status = PLUMB_OK;
    if (stats) {
        const struct plumb_component_summary *all = &stats->all.of[0];
        widen(&run->means, all->mean, all->mean, run->frames_seen == 0);
        widen(&run->extremes, all->min, all->max, run->frames_seen == 0);
        run->first_frame = run->frames_seen++ ? run->first_frame : number;
        status = check->bounds_change ? follow_changes(run, check, number, stats, err) : PLUMB_OK;
    }
    if (run->failed) {
        plumb_error_prefix(&run->finding, "frame %d", number);
    }
    plumb_stats_destroy(stats);
    return status;
}

static void describe_pass(const plumb_check_run *run, const plumb_check *check, plumb_error *out)
{
    plumb_error change = {""};
    if (check->bounds_change) {
        plumb_error_set(&change, "; the greatest change is %s, at frame %d",
                        plumb_figure_of(run->greatest_change).text, run->greatest_change_at);
    }
    plumb_error_set(out, "in frames %d to %d, %s averages %s to %s, and goes from %s to %s%s",
                    run->first_frame, run->first_frame + run->frames_seen - 1, check->query.value,
                    plumb_figure_of(run->means.low).text, plumb_figure_of(run->means.high).text,
                    plumb_figure_of(run->extremes.low).text,
                    plumb_figure_of(run->extremes.high).text, change.message);
}

plumb_check_result plumb_check_run_end(plumb_check_run *run, const plumb_shot *shot)
{
    const plumb_check *check = &shot->checks.items[run->index];
    json_decref(run->before);
    run->before = NULL;
    plumb_check_result result = {.name = check->name, .finding = run->finding};
    if (!run->failed && check->bounds_change && run->comparisons == 0) {
        plumb_error_set(&result.finding, "no two frames in a row have anything to compare");
    } else if (!run->failed) {
        result.passed = true;
        describe_pass(run, check, &result.finding);
    }
    return result;
}

static plumb_status check_film(plumb_context *context, const plumb_shot *shot, size_t index,
                               plumb_check_result *out, plumb_error *err)
{
    const plumb_check *check = &shot->checks.items[index];
    plumb_check_run run = {.index = index};
    plumb_status status = PLUMB_OK;
    for (int i = check->first_frame; i <= check->last_frame && !run.failed && status == PLUMB_OK;
         i++) {
        plumb_shot *frame = NULL;
        status = plumb_shot_load_frame(context, shot, i, &frame, err);
        if (status == PLUMB_OK) {
            status = plumb_check_run_step(context, frame, &run, err);
        }
        plumb_shot_destroy(frame);
    }
    *out = plumb_check_run_end(&run, shot);
    return status;
}

plumb_status plumb_shot_check(plumb_context *context, const plumb_shot *shot, size_t index,
                              plumb_check_result *out, plumb_error *err)
{
    if (shot->checks.items[index].over_film) {
        return check_film(context, shot, index, out, err);
    }
    plumb_stats *stats = NULL;
    const plumb_status status = plumb_check_frame(context, shot, index, out, &stats, err);
    plumb_stats_destroy(stats);
    return status;
}
