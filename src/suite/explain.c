// What a golden can tell about a shot that fails.
#include "suite/provenance.h"
#include "suite/suite.h"

static void attribute(plumb_trial *trial, plumb_context *context, const plumb_shot *shot,
                      const plumb_image *expected)
{
    plumb_attribution *found = NULL;
    plumb_error trouble;
    plumb_error *why = &trial->why;
    if (plumb_attribute(context, shot, expected, trial->frame, &found, &trouble) == PLUMB_OK) {
        trial->result->attribution = found;
        plumb_error_set(why, "%s; %s", why->message, found->where);
    } else {
        plumb_error_set(why, "%s (not attributed: %s)", why->message, trouble.message);
    }
}

static void find_cause(plumb_trial *trial)
{
    json_t *recorded = plumb_provenance_read(trial->result->golden_path);
    trial->result->cause = plumb_provenance_compare(recorded, trial->record, &trial->cause_words);
    json_decref(recorded);
}

plumb_status plumb_trial_explain(plumb_trial *trial, plumb_context *context,
                                 const plumb_suite_shot *shot, json_t *digests, plumb_error *err)
{
    plumb_shot *loaded = NULL;
    PLUMB_TRY(plumb_shot_load(context, shot->scene, &(plumb_shot_options){.shot = shot->shot},
                              &loaded, err));
    const plumb_status status =
        trial->record ? PLUMB_OK : plumb_provenance_of(loaded, digests, &trial->record, err);
    const plumb_verdict verdict = status == PLUMB_OK ? trial->result->verdict : PLUMB_VERDICT_ERROR;
    const bool testing = plumb_suite_mode_tests(trial->mode);
    if (verdict == PLUMB_VERDICT_DIFFERENT || verdict == PLUMB_VERDICT_WRONG_SIZE) {
        find_cause(trial);
    }
    if (testing && (verdict == PLUMB_VERDICT_DIFFERENT || verdict == PLUMB_VERDICT_DRIFTED)) {
        attribute(trial, context, loaded, trial->golden ? trial->golden : trial->original);
    }
    plumb_shot_destroy(loaded);
    return status;
}
