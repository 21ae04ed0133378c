#include "suite/runs.h"

#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

const char *run_suite_at(const char *path, plumb_suite_options options, const plumb_shader *extra)
{
    plumb_registry *registry = new_registry();
    plumb_results *results = NULL;
    plumb_error err;
    cr_assert((!extra || plumb_registry_add_shader(registry, extra, &err) == PLUMB_OK) &&
                  plumb_suite_run(registry, path, &options, &results, &err) == PLUMB_OK,
              "%s", err.message);
    const char *text = "";
    size_t failed = 0;
    for (size_t i = 0; i < results->count; i++) {
        const plumb_case *result = &results->cases[i];
        text = format_text("%s%s=%s ", text, strcmp(result->name, path) ? result->name : "",
                           plumb_verdict_name(result->verdict));
        failed += !plumb_verdict_passes(result->verdict);
        cr_assert(result->message || plumb_verdict_passes(result->verdict));
        cr_assert(!result->approvable || options.mode == PLUMB_SUITE_TEST);
    }
    cr_assert(results->failed == failed);
    plumb_results_destroy(results);
    plumb_registry_destroy(registry);
    return text;
}

const char *test_all(void)
{
    return run_suite_at(scratch_folder(), (plumb_suite_options){0}, NULL);
}

const char *approve_all(void)
{
    return run_suite_at(scratch_folder(), (plumb_suite_options){.mode = PLUMB_SUITE_APPROVE}, NULL);
}
