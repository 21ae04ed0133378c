// A scene's `checks`, which hold whatever its golden shows.
#include "plumbline/stats.h"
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
