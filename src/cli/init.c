#include "cli.h"
#include "plumbline/suite.h"
#include "plumbline/text.h"

static json_t *add_created(const plumb_call *call, json_t *created, const char *path)
{
    call->say(call, "created %s\n", path);
    return plumb_json_append(created, plumb_json_text(path));
}

static plumb_status tell(plumb_call *call, const plumb_results *results, plumb_error *err)
{
    for (size_t i = 0; i < results->count; i++) {
        if (!plumb_verdict_passes(results->cases[i].verdict)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_IO, "%s", results->cases[i].message);
        }
    }
    json_t *created = json_array();
    for (size_t i = 0; plumb_starter_file(i); i++) {
        created = add_created(call, created, plumb_starter_file(i));
    }
    for (size_t i = 0; i < results->count; i++) {
        created =
            add_created(call, created, plumb_after_prefix(results->cases[i].golden_path, "./"));
    }
    call->say(
        call,
        "\nRun the tests with \"%s test shots\", then edit shots/first.gdshader and run them\n"
        "again. The workflow's first lines say what it needs.\n",
        call->program);
    if (call->json) {
        return cli_json_merge(call->json, json_pack("{so}", "created", created), err);
    }
    json_decref(created);
    return PLUMB_OK;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    plumb_results *results = NULL;
    PLUMB_TRY(plumb_suite_start(call->registry, ".", &results, err));
    const plumb_status status = tell(call, results, err);
    plumb_results_destroy(results);
    return status;
}

const plumb_command cli_init = {
    .name = "init",
    .operands = "",
    .summary = "start a suite that passes, with a workflow",
    .details =
        "Makes the folder shots/, with a shader, a scene and its goldens, and a GitHub Actions\n"
        "workflow that tests every scene in the repository. Replaces no file.",
    .options = (const plumb_option *const[]){NULL},
    .run = run,
};
