#include "suite/audit.h"

#include "base/files.h"

plumb_status plumb_audit_open(plumb_audit *audit, const plumb_registry *registry, const char *path,
                              const plumb_audit_options *options, plumb_arena *arena,
                              plumb_error *err)
{
    static const plumb_audit_options defaults = {0};
    options = options ? options : &defaults;
    *audit = (plumb_audit){.options = options, .suite = {.arena = arena, .path = path}};
    plumb_suite *suite = &audit->suite;
    const plumb_file_kind kind = plumb_file_kind_of(path);
    const bool is_suite =
        kind == PLUMB_FILE_FOLDER ||
        (kind == PLUMB_FILE_REGULAR && plumb_path_has_extension(path, PLUMB_SCENE_SUFFIX));
    PLUMB_TRY(is_suite ? plumb_suite_discover(suite, err)
                       : plumb_suite_open_single(suite, options->suite.shot, err));
    PLUMB_TRY(plumb_suite_select(suite, &options->suite, err));
    for (size_t i = 0; i < suite->faults.count; i++) {
        const plumb_case *fault = &suite->faults.items[i];
        if (fault->verdict == PLUMB_VERDICT_NO_SHOTS) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: %s", path, fault->message);
        }
        if (fault->verdict != PLUMB_VERDICT_ORPHANED) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s", fault->message);
        }
    }
    return plumb_context_create(registry, &options->suite.context, &audit->context, err);
}

void plumb_audit_close(plumb_audit *audit)
{
    plumb_context_destroy(audit->context);
    plumb_suite_close(&audit->suite);
}

plumb_status plumb_audit_shots(const plumb_audit *audit, bool originals, plumb_audit_visit *visit,
                               void *user, plumb_error *err)
{
    const plumb_suite_options *suite_options = &audit->options->suite;
    const size_t count = audit->suite.shots.count;
    for (size_t i = 0; i < count; i++) {
        const plumb_suite_shot *entry = &audit->suite.shots.items[i];
        plumb_shot_options options = audit->options->changes;
        options.shot = entry->shot;
        options.originals = originals;
        plumb_shot *shot = NULL;
        PLUMB_TRY(plumb_shot_load(audit->context, entry->scene, &options, &shot, err));
        const plumb_status status = visit(user, entry, shot, err);
        plumb_shot_destroy(shot);
        PLUMB_TRY(status);
        if (suite_options->progress) {
            suite_options->progress(suite_options->user, i + 1, count);
        }
    }
    return PLUMB_OK;
}
