#include "plumbline/export.h"
#include "cli.h"
#include "plumbline/files.h"

static const plumb_option output = {
    .name = "--output", .alias = "-o", .value = "OUT.glb", .help = "the model to write"};

static void say_report(const plumb_call *call, const json_t *report)
{
    const json_t *lost = json_object_get(report, "lost");
    for (size_t i = 0; i < json_array_size(lost); i++) {
        const char *object = plumb_json_text_at(json_array_get(lost, i), "object");
        call->say(call, "lost: %s%s%s\n", object, *object ? ": " : "",
                  plumb_json_text_at(json_array_get(lost, i), "what"));
    }
    call->say(call, "%s: nodes %lld, meshes %lld, materials %lld, holes cut %lld\n",
              plumb_json_text_at(report, "output"),
              json_integer_value(json_object_get(report, "nodes")),
              json_integer_value(json_object_get(report, "meshes")),
              json_integer_value(json_object_get(report, "materials")),
              json_integer_value(json_object_get(report, "holes")));
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    const char *path = plumb_call_value(call, &output);
    if (!path || !plumb_path_has_extension(path, ".glb")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "export needs a model to write: -o OUT.glb");
    }
    plumb_loaded_shot loaded;
    json_t *report = NULL;
    plumb_status status =
        plumb_call_load_shot(call, plumb_call_operand(call, 0), false, &loaded, err);
    if (status == PLUMB_OK) {
        status = plumb_shot_export(loaded.context, loaded.shot, path, &report, err);
    }
    plumb_unload_shot(&loaded);
    PLUMB_TRY(status);
    say_report(call, report);
    if (call->json) {
        return cli_json_merge(call->json, report, err);
    }
    json_decref(report);
    return PLUMB_OK;
}

const plumb_command cli_export = {
    .name = "export",
    .operands = "SCENE -o OUT.glb",
    .operand_count = 1,
    .summary = "write a shot's objects as glTF",
    .details = "Writes the objects of one shot, with their UV2 and instances, and lists what glTF\n"
               "could not hold. A shader other than the standard one becomes its mean colours.",
    .options = (const plumb_option *const[]){&output, &plumb_option_shot, &plumb_option_set,
                                             PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
