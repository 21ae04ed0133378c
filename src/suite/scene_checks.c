// A scene's `checks`, which hold whatever its golden shows.
#include "plumbline/import.h"
#include "plumbline/stats.h"
#include "scene/shot.h"
#include "suite/suite.h"

static void append(plumb_error *to, const char *text)
{
    const plumb_error before = *to;
    plumb_error_set(to, "%s%s%s", before.message, *before.message ? "; " : "", text);
}

plumb_status plumb_suite_run_checks(plumb_context *context, const plumb_shot *shot,
                                    plumb_error *failures, plumb_error *err)
{
    for (size_t i = 0; i < plumb_shot_check_count(shot); i++) {
        plumb_check_result result;
        PLUMB_TRY(plumb_shot_check(context, shot, i, &result, err));
        if (!result.passed) {
            plumb_error_prefix(&result.finding, "the check \"%s\" fails", result.name);
            append(failures, result.finding.message);
        }
    }
    return PLUMB_OK;
}

void plumb_suite_enforce_checks(plumb_suite_mode mode, const plumb_error *failures,
                                plumb_case *result, plumb_error *why)
{
    if (!*failures->message || !plumb_suite_mode_tests(mode)) {
        return;
    }
    if (result->verdict == PLUMB_VERDICT_SAME) {
        result->verdict = PLUMB_VERDICT_CHECK_FAILED;
    }
    result->approvable = false;
    append(why, failures->message);
}

static plumb_status check_fresh(const plumb_scene *scene, plumb_verdict *verdict, plumb_error *err)
{
    bool stale = false;
    const plumb_status status = plumb_scene_check_sources(scene, &stale, err);
    if (status == PLUMB_OK && !stale) {
        return PLUMB_OK;
    }
    if (verdict) {
        *verdict = status == PLUMB_OK ? PLUMB_VERDICT_STALE : PLUMB_VERDICT_ERROR;
    }
    return status == PLUMB_OK ? PLUMB_ERROR_INPUT : status;
}

plumb_status plumb_suite_check_sources(const plumb_suite_shot *shot, plumb_verdict *verdict,
                                       plumb_error *err)
{
    return check_fresh(shot->scene, verdict, err);
}

plumb_status plumb_suite_check_shown_sources(const plumb_shot *shot, plumb_verdict *verdict,
                                             plumb_error *err)
{
    const plumb_pointer_set *shown = &shot->displays.origins.scenes;
    for (size_t i = 0; i < shown->count; i++) {
        PLUMB_TRY(check_fresh(shown->items[i], verdict, err));
    }
    return PLUMB_OK;
}

plumb_status plumb_suite_note_snapshot(plumb_arena *arena, const plumb_suite_shot *shot,
                                       plumb_case *result, plumb_error *err)
{
    const char *names = plumb_scene_switched_off(shot->scene), *how = shot->scene->disagreement;
    result->switched_off = names ? plumb_arena_format(arena, "%s", names) : NULL;
    result->disagreement = how ? plumb_arena_format(arena, "%s", how) : NULL;
    return (names && !result->switched_off) || (how && !result->disagreement)
               ? PLUMB_FAIL_MEMORY(err)
               : PLUMB_OK;
}
