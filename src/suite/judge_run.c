// Judges each shot of two scenes or suites. Both sides share one context, and so all that they have
// in common.
#include "judge/history.h"
#include "judge/markdown.h"
#include "plumbline/import.h"
#include "scene/context.h"
#include "scene/displays.h"
#include "suite/judge_report.h"
#include "suite/pairs.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

typedef struct owned_judgement {
    plumb_judgement judgement;
    plumb_arena arena;
} owned_judgement;

typedef struct judge_run {
    const plumb_judge_options *options;
    plumb_court court;
    plumb_revision *revision; // or NULL
    plumb_report *report;     // or NULL
    plumb_pairs pairs;
    plumb_path_list notes;
    plumb_judged_shot *shots;
    bool *by_originals; // for each shot
} judge_run;

// One shot's two sides, either of which may be absent.
typedef struct drawn {
    plumb_shot *shots[2];
    plumb_image *images[2];
} drawn;

static plumb_status load(judge_run *run, size_t index, int side, plumb_shot **out, plumb_error *err)
{
    plumb_shot_destroy(*out);
    *out = NULL;
    const plumb_suite_shot *shot = plumb_pairs_get(&run->pairs, side, run->shots[index].name);
    if (!shot) {
        return PLUMB_OK;
    }
    plumb_shot_options options = run->options->shots;
    options.shot = shot->shot;
    options.set_count = side == PLUMB_AFTER ? options.set_count : 0;
    options.originals = run->by_originals[index];
    plumb_context *context = run->court.context;
    context->assets.originals_root = side == PLUMB_BEFORE && run->revision ? run->court.mirror : "";
    return plumb_shot_load(context, shot->scene, &options, out, err);
}

static plumb_status load_both(judge_run *run, size_t index, drawn *both, plumb_error *err)
{
    bool *originals = &run->by_originals[index];
    *originals = run->options->shots.originals;
    PLUMB_TRY(load(run, index, PLUMB_AFTER, &both->shots[PLUMB_AFTER], err));
    if (run->revision && both->shots[PLUMB_AFTER]) {
        PLUMB_TRY(plumb_history_needs_originals(&run->court, run->revision,
                                                both->shots[PLUMB_AFTER], originals, err));
        if (*originals != run->options->shots.originals) {
            PLUMB_TRY(load(run, index, PLUMB_AFTER, &both->shots[PLUMB_AFTER], err));
        }
        PLUMB_TRY(plumb_history_watch(&run->court, run->revision, both->shots[PLUMB_AFTER], err));
    }
    return load(run, index, PLUMB_BEFORE, &both->shots[PLUMB_BEFORE], err);
}

// A stale snapshot would be judged the same, whatever its scripts now build.
static plumb_status check_snapshot(judge_run *run, const char *name, plumb_error *err)
{
    const plumb_suite_shot *shot = plumb_pairs_get(&run->pairs, PLUMB_AFTER, name);
    const char *switched_off = plumb_scene_switched_off(shot->scene);
    if (switched_off) {
        const char *note = plumb_arena_format(run->court.arena, "%s: " PLUMB_SWITCHED_OFF "%s",
                                              name, switched_off);
        PLUMB_TRY(plumb_path_list_add(run->court.arena, &run->notes, note, err));
    }
    return plumb_suite_check_sources(shot, NULL, err);
}

static plumb_status judge_shot(judge_run *run, size_t index, drawn *both, plumb_error *err)
{
    plumb_judged_shot *result = &run->shots[index];
    if (!plumb_pairs_get(&run->pairs, PLUMB_AFTER, result->name)) {
        result->outcome = PLUMB_OUTCOME_REMOVED;
        result->headline = "The shot is gone.";
        // Its picture is only for the report, and removing a broken shot is no error.
        if (run->report &&
            load(run, index, PLUMB_BEFORE, &both->shots[PLUMB_BEFORE], NULL) == PLUMB_OK) {
            plumb_shot_render(run->court.context, both->shots[PLUMB_BEFORE],
                              &both->images[PLUMB_BEFORE], NULL);
        }
        return PLUMB_OK;
    }
    PLUMB_TRY(check_snapshot(run, result->name, err));
    PLUMB_TRY(load_both(run, index, both, err));
    PLUMB_TRY(plumb_suite_check_shown_sources(both->shots[PLUMB_AFTER], NULL, err));
    plumb_side sides[2];
    for (int side = 0; side < 2; side++) {
        if (both->shots[side]) {
            PLUMB_TRY(
                plumb_shot_render(run->court.context, both->shots[side], &both->images[side], err));
        }
        sides[side] = (plumb_side){.shot = both->shots[side], .image = both->images[side]};
    }
    if (!both->shots[PLUMB_BEFORE]) {
        result->outcome = PLUMB_OUTCOME_ADDED;
        result->headline = "The shot is new.";
        return PLUMB_OK;
    }
    return plumb_hear(&run->court, sides, result, err);
}

static plumb_status record_error(judge_run *run, plumb_judged_shot *result, plumb_error *why,
                                 plumb_error *err)
{
    if (run->revision) {
        plumb_revision_reword(run->revision, why);
    }
    *result =
        (plumb_judged_shot){.name = result->name,
                            .outcome = PLUMB_OUTCOME_ERROR,
                            .headline = plumb_arena_format(run->court.arena, "%s", why->message)};
    return result->headline ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status report_shot(judge_run *run, const plumb_judged_shot *result, const drawn *both,
                                plumb_error *err)
{
    return run->report ? plumb_report_add_judged(run->report, result, run->court.context,
                                                 both->shots[PLUMB_AFTER], both->images, err)
                       : PLUMB_OK;
}

static plumb_status judge_shots(judge_run *run, plumb_error *err)
{
    const size_t count = run->pairs.chosen.shots.count;
    plumb_status status = PLUMB_OK;
    for (size_t i = 0; status == PLUMB_OK && i < count; i++) {
        drawn both = {0};
        plumb_error why;
        run->shots[i].name = run->pairs.chosen.shots.items[i].name;
        if (judge_shot(run, i, &both, &why) != PLUMB_OK) {
            status = record_error(run, &run->shots[i], &why, err);
        }
        status = status == PLUMB_OK ? report_shot(run, &run->shots[i], &both, err) : status;
        for (int side = 0; side < 2; side++) {
            plumb_shot_destroy(both.shots[side]);
            plumb_image_destroy(both.images[side]);
        }
        if (run->options->progress) {
            run->options->progress(run->options->user, i + 1, count);
        }
    }
    return status;
}

static plumb_status trace_scene(void *user, const plumb_shot *shot, const json_t *place,
                                plumb_error *err)
{
    (void)place;
    plumb_court *court = user;
    return plumb_sources_trace(&court->sources, court->context, shot, err);
}

// Only now are all the changed lines known, and any shot may be the one that runs them.
static plumb_status trace_shots(judge_run *run, plumb_error *err)
{
    plumb_sources *sources = &run->court.sources;
    plumb_shot *shot = NULL;
    plumb_status status = PLUMB_OK;
    for (size_t i = 0; status == PLUMB_OK && i < run->pairs.chosen.shots.count &&
                       plumb_sources_are_in_doubt(sources);
         i++) {
        if (run->shots[i].outcome != PLUMB_OUTCOME_ERROR) {
            status = load(run, i, PLUMB_AFTER, &shot, err);
            if (shot) {
                status = plumb_shot_visit_scenes(run->court.context, shot, trace_scene, &run->court,
                                                 err);
            }
        }
    }
    plumb_shot_destroy(shot);
    return status;
}

static plumb_status note_unused_shaders(judge_run *run, plumb_error *err)
{
    const plumb_suite *after = &run->pairs.sides[PLUMB_AFTER];
    for (size_t i = 0; run->revision && i < after->files.count; i++) {
        const char *path =
            plumb_arena_format(run->court.arena, "%s%s", after->prefix, after->files.items[i]);
        PLUMB_TRY(path ? plumb_history_note_unused(&run->court, run->revision, path, err)
                       : PLUMB_FAIL_MEMORY(err));
    }
    return PLUMB_OK;
}

static plumb_status add_faults(judge_run *run, plumb_error *err)
{
    plumb_judged_shot *next = run->shots + run->pairs.chosen.shots.count;
    for (int side = 0; side < 2; side++) {
        const plumb_suite *suite = &run->pairs.sides[side];
        for (size_t i = 0; i < suite->faults.count; i++, next++) {
            plumb_error why;
            plumb_error_set(&why, "%s", suite->faults.items[i].message);
            next->name = suite->faults.items[i].name;
            PLUMB_TRY(record_error(run, next, &why, err));
            PLUMB_TRY(report_shot(run, next, &(drawn){0}, err));
        }
    }
    return PLUMB_OK;
}

static plumb_status open_revision(judge_run *run, plumb_error *err)
{
    const char *after = run->pairs.sides[PLUMB_AFTER].path;
    const char **before = &run->pairs.sides[PLUMB_BEFORE].path;
    const bool renamed = strcmp(*before, after) != 0;
    PLUMB_TRY(plumb_revision_open(run->options->revision, after, run->court.arena, &run->notes,
                                  &run->revision, err));
    if (!plumb_revision_covers(run->revision, *before)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s is not in the repository of %s", *before,
                          after);
    }
    run->court.mirror = plumb_revision_mirror(run->revision);
    PLUMB_TRY(plumb_revision_fetch(run->revision, *before, before, err));
    return renamed && plumb_file_kind_of(*before) == PLUMB_FILE_ABSENT
               ? PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                            "%s: the revision has no such file or folder", *before)
               : PLUMB_OK;
}

static plumb_status judge(const plumb_registry *registry, judge_run *run, plumb_judgement *out,
                          plumb_error *err)
{
    const plumb_judge_options *options = run->options;
    const plumb_pairs *pairs = &run->pairs;
    PLUMB_TRY(options->markdown_path ? plumb_markdown_prepare(options->markdown_path, err)
                                     : PLUMB_OK);
    if (options->report_folder) {
        const plumb_report_run about = {.command = "judge",
                                        .subject = pairs->sides[PLUMB_AFTER].path};
        PLUMB_TRY(plumb_report_open(options->report_folder, &about, &run->report, err));
    }
    PLUMB_TRY(options->revision ? open_revision(run, err) : PLUMB_OK);
    PLUMB_TRY(plumb_pairs_find(&run->pairs, options, run->revision != NULL, err));
    PLUMB_TRY(plumb_context_create(registry, &options->context, &run->court.context, err));
    out->count =
        pairs->chosen.shots.count + pairs->sides[0].faults.count + pairs->sides[1].faults.count;
    out->shots = run->shots = PLUMB_NEW(run->court.arena, plumb_judged_shot, out->count);
    run->by_originals = PLUMB_NEW(run->court.arena, bool, out->count);
    PLUMB_TRY(run->shots && run->by_originals ? judge_shots(run, err) : PLUMB_FAIL_MEMORY(err));
    PLUMB_TRY(trace_shots(run, err));
    PLUMB_TRY(note_unused_shaders(run, err));
    PLUMB_TRY(add_faults(run, err));
    PLUMB_TRY(plumb_sources_list_unrun(&run->court.sources, out, err));
    out->notes = run->notes.items;
    out->note_count = run->notes.count;
    PLUMB_TRY(plumb_judgement_sum_up(run->court.arena, out, err));
    PLUMB_TRY(run->report ? plumb_report_finish_judgement(run->report, out, err) : PLUMB_OK);
    return options->markdown_path ? plumb_judgement_write_markdown(out, options->markdown_path, err)
                                  : PLUMB_OK;
}

plumb_status plumb_judge_run(const plumb_registry *registry, const char *before, const char *after,
                             const plumb_judge_options *options, plumb_judgement **out,
                             plumb_error *err)
{
    static const plumb_judge_options defaults = {0};
    *out = NULL;
    owned_judgement *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_arena *arena = &owned->arena;
    judge_run run = {
        .options = options ? options : &defaults,
        .court = {.arena = arena, .sources.arena = arena},
        .pairs.sides = {{.arena = arena, .path = before}, {.arena = arena, .path = after}}};
    // A port's original has an absolute path, which would mean nothing on a pull request.
    run.court.sources.here = *after == '/' ? NULL : plumb_path_absolute(arena, ".");
    plumb_error why;
    const plumb_status status = judge(registry, &run, &owned->judgement, &why);
    if (status == PLUMB_OK) {
        *out = &owned->judgement;
    } else if (run.court.mirror) {
        plumb_revision_reword(run.revision, &why);
    }
    plumb_report_destroy(run.report);
    plumb_sources_free(&run.court.sources);
    plumb_cache_free(&run.court.textures);
    plumb_context_destroy(run.court.context);
    plumb_pairs_close(&run.pairs);
    plumb_revision_destroy(run.revision);
    if (status != PLUMB_OK) {
        plumb_judgement_destroy(&owned->judgement);
        return PLUMB_FAIL(err, status, "%s", why.message);
    }
    return PLUMB_OK;
}

void plumb_judgement_destroy(plumb_judgement *judgement)
{
    owned_judgement *owned = (owned_judgement *)judgement;
    if (owned) {
        plumb_arena_free(&owned->arena);
        free(owned);
    }
}
