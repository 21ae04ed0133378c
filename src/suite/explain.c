// What a golden can tell about a shot that fails.
#include "suite/suite.h"

static plumb_status attribute(plumb_context *context, const plumb_suite_shot *shot,
                              const plumb_image *expected, const plumb_image *frame,
                              plumb_attribution **out, plumb_error *err)
{
    plumb_shot *loaded = NULL;
    PLUMB_TRY(plumb_shot_load(context, shot->scene, &(plumb_shot_options){.shot = shot->shot},
                              &loaded, err));
    const plumb_status status = plumb_attribute(context, loaded, expected, frame, out, err);
    plumb_shot_destroy(loaded);
    return status;
}

void plumb_suite_explain(plumb_context *context, const plumb_suite_shot *shot,
                         const plumb_image *frame, const plumb_image *original, plumb_case *result,
                         plumb_error *why)
{
    plumb_image *golden = NULL;
    plumb_attribution *found = NULL;
    plumb_error trouble;
    const bool drifted = result->verdict == PLUMB_VERDICT_DRIFTED;
    if ((drifted || plumb_image_load(result->golden_path, &golden, &trouble) == PLUMB_OK) &&
        attribute(context, shot, drifted ? original : golden, frame, &found, &trouble) ==
            PLUMB_OK) {
        result->attribution = found;
        plumb_error_set(why, "%s; %s", why->message, found->where);
    } else {
        plumb_error_set(why, "%s (not attributed: %s)", why->message, trouble.message);
    }
    plumb_image_destroy(golden);
}
