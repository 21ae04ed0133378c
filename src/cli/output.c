#include "cli.h"
#include "plumbline/system.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

json_t *cli_json_difference(const plumb_difference *difference)
{
    const double max = difference->max;
    const bool whole = max < 1e9 && max == (double)(json_int_t)max;
    json_t *worst = difference->pixels > 0
                        ? json_pack("[ii]", difference->worst_x, difference->worst_y)
                        : json_null();
    return json_pack("{sI so so}", "pixels", (json_int_t)difference->pixels, "max",
                     whole ? json_integer((json_int_t)max) : json_real(max), "worst", worst);
}

plumb_status cli_json_merge(json_t *object, json_t *more, plumb_error *err)
{
    return json_object_update_new(object, more) == 0 ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status cli_report_check(plumb_call *call, const plumb_check_result *result, plumb_error *err)
{
    call->failed |= !result->passed;
    if (!call->json) {
        printf("%s %s: %s\n", result->passed ? "ok  " : "FAIL", result->name,
               result->finding.message);
        return PLUMB_OK;
    }
    json_t *item = json_pack("{ss sb so}", "name", result->name, "passed", result->passed,
                             "message", plumb_json_text(result->finding.message));
    return json_array_append_new(json_object_get(call->json, "checks"), item) == 0
               ? PLUMB_OK
               : PLUMB_FAIL_MEMORY(err);
}

void cli_print_report_place(const char *folder)
{
    if (folder) {
        printf("Report: %s%sindex.html\n", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    }
}

cli_progress cli_progress_start(void)
{
    return (cli_progress){
        .next_draw = plumb_standard_error_is_terminal() ? plumb_clock_seconds() + 0.5 : HUGE_VAL};
}

void cli_progress_update(void *progress, size_t done, size_t total)
{
    cli_progress *line = progress;
    const double now = plumb_clock_seconds();
    if (now >= line->next_draw) {
        fprintf(stderr, "\r%zu of %zu %s", done, total, line->noun ? line->noun : "shots");
        line->next_draw = now + 0.1;
        line->shown = true;
    }
}

void cli_progress_end(const cli_progress *progress)
{
    if (progress->shown) {
        fputs("\r\033[K", stderr);
    }
}
