#include "plumbline/gpu.h"

#include "suite_call.h"

#include <stdio.h>
#include <string.h>

static const plumb_option with = {
    .name = "--with", .value = "SOURCE", .help = "gl (the default), godot, or the stored captures"};
static const plumb_option capture = {
    .name = "--capture", .value = "IMAGE", .help = "compare one shot with this screenshot"};
static const plumb_option godot = {
    .name = "--godot", .value = "PATH", .help = "the Godot to run (godot, on the PATH)"};
static const plumb_option keep = {
    .name = "--keep", .help = "store Godot's pictures as NAME.godot.png, beside the scenes"};
static const plumb_option output = {.name = "--output",
                                    .alias = "-o",
                                    .value = "MAP.png",
                                    .help = "draw the class of each pixel of one shot"};
static const plumb_option report = {
    .name = "--report", .value = "DIR", .help = "write each shot's pictures and map here"};

static plumb_status choose_source(const plumb_call *call, plumb_gpu_options *out, plumb_error *err)
{
    static const char *const names[] = {[PLUMB_GPU_WITH_GL] = "gl",
                                        [PLUMB_GPU_WITH_GODOT] = "godot",
                                        [PLUMB_GPU_WITH_CAPTURES] = "captures"};
    const char *name = plumb_call_value(call, &with);
    if (out->image && name) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "give either --with or --capture");
    }
    if (!name) {
        out->with = out->image   ? PLUMB_GPU_WITH_IMAGE
                    : out->godot ? PLUMB_GPU_WITH_GODOT
                                 : PLUMB_GPU_WITH_GL;
        return PLUMB_OK;
    }
    for (out->with = 0; out->with < PLUMB_COUNT(names); out->with++) {
        if (strcmp(name, names[out->with]) == 0) {
            return PLUMB_OK;
        }
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "--with %s: expected gl, godot or captures", name);
}

static plumb_status read_options(const plumb_call *call, plumb_gpu_options *out, plumb_error *err)
{
    *out = (plumb_gpu_options){.godot = plumb_call_value(call, &godot),
                               .keep = plumb_call_value(call, &keep) != NULL,
                               .image = plumb_call_value(call, &capture),
                               .map = plumb_call_value(call, &output),
                               .suite.report_folder = plumb_call_value(call, &report)};
    PLUMB_TRY(out->map ? plumb_check_png_name(out->map, err) : PLUMB_OK);
    PLUMB_TRY(choose_source(call, out, err));
    PLUMB_TRY(plumb_call_shot_options(call, &out->changes, err));
    return cli_suite_options(call, &out->suite, err);
}

// ---- Text

static void print_source(const plumb_gpu_source *source)
{
    printf("Source %s: %s%s\n", source->name, source->versions,
           source->software ? " (a software renderer, not a GPU)" : "");
    if (source->unmodelled) {
        puts("  This is not the modelled Godot, 4.6 Forward+: differences may be its own.");
    }
    printf("  A pass means: %s.\n", source->meaning);
}

static void print_results(const plumb_gpu_results *all)
{
    const plumb_results *results = &all->results;
    const char *versions = "";
    for (size_t i = 0; i < results->count; i++) {
        const plumb_case *result = &results->cases[i];
        const plumb_gpu_source *source = &all->details[i].source;
        if (source->versions && strcmp(source->versions, versions) != 0) {
            print_source(source);
            versions = source->versions;
        }
        const char *failure = result->verdict == PLUMB_VERDICT_SKIPPED ? "SKIP" : "FAIL";
        printf("%s %s: %s\n", plumb_verdict_passes(result->verdict) ? "pass" : failure,
               result->name, result->message);
        if (result->diff_path && !plumb_verdict_passes(result->verdict)) {
            printf("  map: %s\n", result->diff_path);
        }
        cli_print_snapshot_notes(result);
    }
    printf("%zu passed, %zu failed, %zu skipped\n", results->count - results->failed - all->skipped,
           results->failed, all->skipped);
}

// ---- JSON. Jansson takes a NULL, from an allocation that failed, as an error, and passes it on.

static json_t *source_to_json(const plumb_gpu_source *source)
{
    return !source->versions
               ? json_null()
               : json_pack("{ss so sb sb ss}", "name", source->name, "versions",
                           plumb_json_text(source->versions), "software", source->software,
                           "unmodelled", source->unmodelled, "meaning", source->meaning);
}

// Takes both, and gives back the first with the keys of the second.
static json_t *joined(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *places_to_json(const plumb_gpu_finding *finding)
{
    json_t *places = json_array();
    for (size_t i = 0; i < finding->place_count; i++) {
        const plumb_gpu_place *place = &finding->places[i];
        places = plumb_json_append(places,
                                   json_pack("{so so sI}", "object", plumb_json_text(place->object),
                                             "material", plumb_json_text(place->material), "pixels",
                                             (json_int_t)place->pixels));
    }
    return places;
}

static json_t *counts_to_json(const plumb_gpu_finding *finding)
{
    json_t *classes = json_object();
    for (plumb_gpu_class kind = 0; kind < PLUMB_GPU_CLASS_COUNT; kind++) {
        classes = plumb_json_set(classes, plumb_gpu_class_name(kind),
                                 json_integer((json_int_t)finding->classes[kind]));
    }
    return json_pack("{sI sI sI sI so}", "unexplained",
                     (json_int_t)finding->classes[PLUMB_GPU_UNEXPLAINED], "explained",
                     (json_int_t)finding->explained, "drawn", (json_int_t)finding->drawn, "excused",
                     (json_int_t)finding->excused, "classes", classes);
}

static json_t *case_to_json(const plumb_case *result, const plumb_gpu_case *detail)
{
    const plumb_gpu_finding *finding = &detail->finding;
    json_t *object = json_pack(
        "{so so ss so so so so}", "name", plumb_json_text(result->name), "switched_off",
        plumb_json_text(result->switched_off), "verdict", plumb_verdict_name(result->verdict),
        "message", plumb_json_text(result->message), "scene", plumb_json_text(result->scene_path),
        "shot", plumb_json_text(result->shot), "source", source_to_json(&detail->source));
    if (!detail->compared) {
        return object;
    }
    json_t *more =
        json_pack("{so so so so}", "places", places_to_json(finding), "bias",
                  plumb_json_text(*finding->bias ? finding->bias : NULL), "slip",
                  plumb_json_text(finding->slip_name), "map", plumb_json_text(result->diff_path));
    return joined(joined(object, counts_to_json(finding)), more);
}

static plumb_status add_json(json_t *json, const plumb_gpu_results *all, plumb_error *err)
{
    const plumb_results *results = &all->results;
    plumb_gpu_finding sum = {0};
    const plumb_gpu_source *source = &all->details[0].source;
    json_t *cases = json_array();
    for (size_t i = 0; i < results->count; i++) {
        const plumb_gpu_case *detail = &all->details[i];
        cases = plumb_json_append(cases, case_to_json(&results->cases[i], detail));
        source = source->versions ? source : &detail->source;
        sum.explained += detail->finding.explained;
        sum.drawn += detail->finding.drawn;
        sum.excused += detail->finding.excused;
        for (plumb_gpu_class kind = 0; kind < PLUMB_GPU_CLASS_COUNT; kind++) {
            sum.classes[kind] += detail->finding.classes[kind];
        }
    }
    json_t *rest = json_pack(
        "{sI sI sI so so}", "passed", (json_int_t)(results->count - results->failed - all->skipped),
        "failed", (json_int_t)results->failed, "skipped", (json_int_t)all->skipped, "source",
        source_to_json(source), "cases", cases);
    return cli_json_merge(json, joined(counts_to_json(&sum), rest), err);
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    plumb_gpu_options options;
    PLUMB_TRY(read_options(call, &options, err));
    cli_progress progress = cli_progress_start();
    options.suite.progress = cli_progress_update;
    options.suite.user = &progress;
    plumb_gpu_results *results = NULL;
    plumb_status status =
        plumb_gpu_run(call->registry, plumb_call_operand(call, 0), &options, &results, err);
    cli_progress_end(&progress);
    PLUMB_TRY(status);
    call->failed = results->results.failed > 0;
    if (call->json) {
        status = add_json(call->json, results, err);
    } else {
        cli_print_report_place(options.suite.report_folder);
        print_results(results);
    }
    plumb_gpu_results_destroy(results);
    return status;
}

const plumb_command cli_gpu = {
    .name = "gpu",
    .operands = "SCENE_OR_DIR",
    .operand_count = 1,
    .summary = "compare with OpenGL, Godot or a screenshot, with no threshold",
    .details =
        "Finds the range that a conforming GPU may draw at each pixel of each shot, and classes "
        "every\n"
        "difference as precision, filtering, shadow, edge, depth tie or unexplained. A shot fails\n"
        "with an unexplained pixel, with a systematic bias, or if over half of its drawn pixels "
        "have\n"
        "a range wider than 8 levels. A run that compares nothing fails.",
    .options = (const plumb_option *const[]){&with, &capture, &godot, &keep, &output, &cli_filter,
                                             &cli_shard, &cli_junit, &report, PLUMB_SHOT_OPTIONS,
                                             PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
