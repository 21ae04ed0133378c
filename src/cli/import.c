#include "plumbline/import.h"

#include "cli.h"
#include "plumbline/system.h"

#include <stdio.h>

enum {
    MAX_FRAMES = 10000
};

static const plumb_option output = {
    .name = "--output", .alias = "-o", .value = "DIR", .help = "write the snapshots here"};
static const plumb_option refresh = {
    .name = "--refresh", .help = "make the snapshots in a folder, or one scene file, again"};
static const plumb_option godot = {
    .name = "--godot", .value = "PATH", .help = "the Godot to run (godot, on the PATH)"};
static const plumb_option size = {
    .name = "--size", .value = "WxH", .help = "the picture's size (the project's viewport's)"};
static const plumb_option frames = {
    .name = "--frames", .value = "N", .help = "let the scene run for N frames first (3)"};
static const plumb_option camera = {
    .name = "--camera", .value = "NODE", .help = "look through the Camera3D at this node path"};
static const plumb_option global = {.name = "--global",
                                    .value = "NAME=VALUE",
                                    .help = "the value of a global uniform that a script sets",
                                    .repeats = true};

static void print_hint(const plumb_call *call, const plumb_snapshot *snapshot)
{
    plumb_arena arena = {0};
    const char *program = plumb_shell_word(&arena, call->program);
    const char *scene = plumb_shell_word(&arena, snapshot->scene_path);
    const char *screenshot = plumb_shell_word(&arena, snapshot->screenshot_path);
    if (program && scene && screenshot) {
        printf("  To see where: %s gpu %s --capture %s -o map.png\n", program, scene, screenshot);
    }
    plumb_arena_free(&arena);
}

static void print_snapshot(const plumb_call *call, const plumb_snapshot *snapshot)
{
    const bool passes = plumb_verdict_passes(snapshot->verdict);
    const bool compared = snapshot->verdict != PLUMB_VERDICT_STALE;
    printf("%s %s: %s%s\n", passes ? "pass" : "FAIL", snapshot->scene_path,
           compared ? "against Godot's screenshot, " : "", snapshot->message);
    for (const char *const *name = snapshot->switched_off; *name; name++) {
        printf("  switched off: %s\n", *name);
    }
    if (compared && !passes) {
        print_hint(call, snapshot);
    }
}

static json_t *snapshot_to_json(const plumb_snapshot *snapshot)
{
    json_t *names = json_array();
    for (const char *const *name = snapshot->switched_off; *name; name++) {
        names = plumb_json_append(names, plumb_json_text(*name));
    }
    return json_pack("{so so ss so sI sI so}", "scene", plumb_json_text(snapshot->scene_path),
                     "screenshot", plumb_json_text(snapshot->screenshot_path), "verdict",
                     plumb_verdict_name(snapshot->verdict), "message",
                     plumb_json_text(snapshot->message), "unexplained",
                     (json_int_t)snapshot->finding.classes[PLUMB_GPU_UNEXPLAINED], "explained",
                     (json_int_t)snapshot->finding.explained, "switched_off", names);
}

static plumb_status add_json(json_t *json, const plumb_import *import, plumb_error *err)
{
    json_t *list = json_array();
    size_t unexplained = 0, explained = 0;
    for (size_t i = 0; i < import->count; i++) {
        list = plumb_json_append(list, snapshot_to_json(&import->snapshots[i]));
        unexplained += import->snapshots[i].finding.classes[PLUMB_GPU_UNEXPLAINED];
        explained += import->snapshots[i].finding.explained;
    }
    json_t *all =
        json_pack("{sI sI sI sI so}", "passed", (json_int_t)(import->count - import->failed),
                  "failed", (json_int_t)import->failed, "unexplained", (json_int_t)unexplained,
                  "explained", (json_int_t)explained, "snapshots", list);
    return cli_json_merge(json, all, err);
}

static plumb_status run_refresh(const plumb_call *call, const plumb_import_options *options,
                                plumb_import **out, plumb_error *err)
{
    static const plumb_option *const recorded[] = {&size, &frames, &camera, &global};
    for (size_t i = 0; i < PLUMB_COUNT(recorded); i++) {
        if (plumb_call_value(call, recorded[i])) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "--refresh repeats the first import; to change %s, import anew",
                              recorded[i]->name);
        }
    }
    size_t count = 0;
    const char *const *operands = plumb_call_values(call, NULL, &count);
    // Adding --refresh to the first command works too.
    const char *path = plumb_call_value(call, &output);
    if (!path && count != 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "expected import --refresh DIR");
    }
    return plumb_import_refresh(call->registry, path ? path : operands[0], options, out, err);
}

static plumb_status run_first(const plumb_call *call, plumb_import_options *options,
                              plumb_import **out, plumb_error *err)
{
    size_t count = 0;
    const char *const *operands = plumb_call_values(call, NULL, &count);
    const char *folder = plumb_call_value(call, &output);
    if (count != 2 || !folder) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "expected import PROJECT SCENE -o DIR, or import --refresh DIR");
    }
    int sides[2] = {0};
    PLUMB_TRY(plumb_call_numbers(call, &size, 'x', PLUMB_MAX_IMAGE_SIZE, 2, sides, err));
    PLUMB_TRY(plumb_call_numbers(call, &frames, 0, MAX_FRAMES, 1, &options->frames, err));
    options->width = sides[0];
    options->height = sides[1];
    options->camera = plumb_call_value(call, &camera);
    options->globals = plumb_call_values(call, &global, &options->global_count);
    return plumb_import_run(call->registry, operands[0], operands[1], folder, options, out, err);
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    plumb_import_options options = {.godot = plumb_call_value(call, &godot)};
    PLUMB_TRY(plumb_call_context_options(call, &options.context, err));
    plumb_import *import = NULL;
    PLUMB_TRY(plumb_call_value(call, &refresh) ? run_refresh(call, &options, &import, err)
                                               : run_first(call, &options, &import, err));
    call->failed = import->failed > 0;
    const plumb_status status = call->json ? add_json(call->json, import, err) : PLUMB_OK;
    for (size_t i = 0; !call->json && i < import->count; i++) {
        print_snapshot(call, &import->snapshots[i]);
    }
    plumb_import_destroy(import);
    return status;
}

const plumb_command cli_import = {
    .name = "import",
    .operands = "PROJECT SCENE -o DIR",
    .operand_count = 2,
    .optional_operands = 2,
    .summary = "take a snapshot of a Godot scene, as a scene file",
    .details =
        "Runs SCENE, a .tscn or a capture script, in a copy of the Godot project, and writes what\n"
        "it shows into DIR. Shaders, materials and images stay where they are. Ends by comparing\n"
        "the render with Godot's screenshot, and names what was switched off for that. When a\n"
        "script or a scene changes, the snapshot is stale: \"import --refresh DIR\" redoes it.",
    .options = (const plumb_option *const[]){&output, &refresh, &godot, &size, &frames, &camera,
                                             &global, PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
