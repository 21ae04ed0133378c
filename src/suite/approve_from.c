// Approving the pictures in a report that was made elsewhere.
#include "suite/provenance.h"
#include "suite/suite.h"

plumb_status plumb_suite_keep_reported(plumb_suite *suite, const char *folder, plumb_error *err)
{
    plumb_path_list names = {0};
    PLUMB_TRY(plumb_report_candidates(suite->arena, folder, &names, err));
    bool *taken = PLUMB_NEW(suite->arena, bool, names.count);
    PLUMB_TRY(taken ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    size_t kept = 0;
    for (size_t i = 0, index = 0; i < suite->shots.count; i++) {
        if (plumb_path_list_find(&names, suite->shots.items[i].name, &index)) {
            taken[index] = true;
            suite->shots.items[kept++] = suite->shots.items[i];
        }
    }
    suite->shots.count = kept;
    plumb_case fault = {.name = folder, .verdict = PLUMB_VERDICT_NO_SHOTS};
    for (size_t i = 0; i < names.count; i++) {
        if (!taken[i]) {
            fault.message =
                plumb_arena_format(suite->arena, "it has a picture of %s, which is no shot of %s",
                                   names.items[i], suite->path);
            PLUMB_TRY(plumb_suite_add_fault(suite, fault, err));
        }
    }
    fault.message = "it has no picture to approve";
    return names.count == 0 ? plumb_suite_add_fault(suite, fault, err) : PLUMB_OK;
}

// A report of another commit would put an old picture in a good golden's place.
static plumb_status take(plumb_trial *trial, const char *path, const plumb_shot *shot,
                         json_t *digests, plumb_error *err)
{
    PLUMB_TRY(plumb_image_load(path, &trial->frame, err));
    trial->record = plumb_provenance_read(path);
    if (!trial->record) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s has no record of what it was made from",
                          path);
    }
    json_t *present = NULL;
    PLUMB_TRY(plumb_provenance_of(shot, digests, &present, err));
    plumb_error names;
    const bool same = plumb_provenance_same_inputs(trial->record, present, &names);
    json_decref(present);
    return same ? PLUMB_OK
                : PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                             "%s was drawn from other inputs than those here: %s", path,
                             names.message);
}

plumb_status plumb_trial_take_reported(plumb_trial *trial, const char *folder,
                                       const plumb_shot *shot, json_t *digests, plumb_error *err)
{
    plumb_arena arena = {0};
    const char *path = plumb_candidate_path(&arena, folder, trial->result->name);
    const plumb_status status =
        path ? take(trial, path, shot, digests, err) : PLUMB_FAIL_MEMORY(err);
    plumb_arena_free(&arena);
    return status;
}
