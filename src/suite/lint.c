// The hazards of every shot, with their maps and their report.
#include "plumbline/report.h"
#include "plumbline/text.h"
#include "scene/displays.h"
#include "suite/audit.h"

#include <stdlib.h>

typedef struct owned_lint {
    plumb_lint lint;
    plumb_arena arena;
} owned_lint;

typedef struct lint_run {
    plumb_audit audit;
    plumb_arena *arena;
    const char *map_folder;
    plumb_report *report; // or NULL
    const plumb_shot *shot;
    const char *shot_name;
    const char *shown_at; // where the shot shows the scene at hand as a texture, or NULL
    PLUMB_LIST(plumb_shot_hazard) found;
} lint_run;

static plumb_status save_map(const lint_run *run, const plumb_hazard *hazard, const char **out,
                             plumb_error *err)
{
    // The number keeps apart the maps of two files with one name.
    *out = plumb_arena_format(run->arena, "%s/%s.%zu.%s.hazard.png", run->map_folder,
                              run->shot_name, run->found.count, hazard->kind);
    if (!*out) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_folder_make_for(*out, err));
    return plumb_image_save_png(hazard->map, *out, err);
}

static plumb_status report_hazard(const lint_run *run, const char *name, const plumb_hazard *hazard,
                                  plumb_error *err)
{
    const plumb_report_entry entry = {
        .name = plumb_arena_format(run->arena, "%s: %s:%d", name, hazard->file, hazard->line),
        .verdict = hazard->kind,
        .outcome = PLUMB_REPORT_FAILED,
        .message = plumb_arena_format(run->arena, "%zu pixel%s: %s", hazard->pixels,
                                      plumb_plural(hazard->pixels), hazard->advice),
        .after = {.label = "picture", .image = hazard->picture},
        .map = {.label = "pixels reached", .image = hazard->map},
        .context = run->audit.context,
        .shot = run->shot,
    };
    return entry.name && entry.message ? plumb_report_add(run->report, &entry, err)
                                       : PLUMB_FAIL_MEMORY(err);
}

static plumb_status keep(void *user, const plumb_hazard *hazard, plumb_error *err)
{
    lint_run *run = user;
    plumb_shot_hazard *kept = PLUMB_APPEND(run->arena, &run->found);
    const char *file = plumb_arena_format(run->arena, "%s", hazard->file);
    const char *name = run->shown_at ? plumb_arena_format(run->arena, "%s, in the scene of %s",
                                                          run->shot_name, run->shown_at)
                                     : run->shot_name;
    if (!kept || !file || !name) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *kept = (plumb_shot_hazard){.shot = name, .hazard = *hazard};
    kept->hazard.file = file;
    kept->hazard.picture = kept->hazard.map = NULL;
    if (run->report) {
        PLUMB_TRY(report_hazard(run, name, hazard, err));
    }
    return run->map_folder ? save_map(run, hazard, &kept->map_path, err) : PLUMB_OK;
}

static plumb_status lint_scene(void *user, const plumb_shot *shot, const json_t *place,
                               plumb_error *err)
{
    lint_run *run = user;
    run->shot = shot;
    run->shown_at = place ? plumb_place_name(run->arena, place) : NULL;
    return place && !run->shown_at ? PLUMB_FAIL_MEMORY(err)
                                   : plumb_shot_hazards(run->audit.context, shot, keep, run, err);
}

static plumb_status lint_shot(void *user, const plumb_suite_shot *entry, const plumb_shot *shot,
                              plumb_error *err)
{
    lint_run *run = user;
    run->shot_name = entry->name;
    const size_t before = run->found.count;
    PLUMB_TRY(plumb_shot_visit_scenes(run->audit.context, shot, lint_scene, run, err));
    const plumb_report_entry clean = {
        .name = entry->name, .verdict = "clean", .outcome = PLUMB_REPORT_PASSED};
    return run->report && run->found.count == before ? plumb_report_add(run->report, &clean, err)
                                                     : PLUMB_OK;
}

// The report is opened first, so that a run which fails leaves no earlier, clean one behind.
static plumb_status lint_all(lint_run *run, const plumb_registry *registry, const char *path,
                             const plumb_audit_options *options, plumb_error *err)
{
    if (options && options->suite.report_folder) {
        const plumb_report_run title = {.command = "lint", .subject = path};
        PLUMB_TRY(plumb_report_open(options->suite.report_folder, &title, &run->report, err));
    }
    PLUMB_TRY(plumb_audit_open(&run->audit, registry, path, options, run->arena, err));
    PLUMB_TRY(
        plumb_audit_shots(&run->audit, !run->audit.options->skips_ports, lint_shot, run, err));
    return run->report ? plumb_report_finish(run->report, 0, err) : PLUMB_OK;
}

plumb_status plumb_suite_lint(const plumb_registry *registry, const char *path,
                              const plumb_audit_options *options, const char *map_folder,
                              plumb_lint **out, plumb_error *err)
{
    *out = NULL;
    if (map_folder && !*map_folder) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the name of the folder for maps is empty");
    }
    owned_lint *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return PLUMB_FAIL_MEMORY(err);
    }
    lint_run run = {.arena = &owned->arena, .map_folder = map_folder};
    const plumb_status status = lint_all(&run, registry, path, options, err);
    plumb_report_destroy(run.report);
    owned->lint = (plumb_lint){run.found.items, run.found.count, run.audit.suite.shots.count};
    plumb_audit_close(&run.audit);
    if (status != PLUMB_OK) {
        plumb_lint_destroy(&owned->lint);
        return status;
    }
    *out = &owned->lint;
    return PLUMB_OK;
}

void plumb_lint_destroy(plumb_lint *lint)
{
    owned_lint *owned = (owned_lint *)lint;
    if (owned) {
        plumb_arena_free(&owned->arena);
        free(owned);
    }
}
