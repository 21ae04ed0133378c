// What a golden can tell about a shot that fails.
#include "scene/context.h"
#include "scene/lookup.h"
#include "scene/shot.h"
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

// A key or a string in `json` that names something of a plug-in's, or NULL.
static const char *find_plugin_part(const plumb_registry *registry, json_t *json)
{
    const char *text = json_string_value(json);
    const char *found = text && plumb_registry_plugin_makes(registry, text) ? text : NULL;
    for (size_t i = 0; !found && i < json_array_size(json); i++) {
        found = find_plugin_part(registry, json_array_get(json, i));
    }
    for (void *at = json_object_iter(json); !found && at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        found = plumb_registry_plugin_makes(registry, key)
                    ? key
                    : find_plugin_part(registry, json_object_iter_value(at));
    }
    return found;
}

static bool matches_originals(const plumb_trial *trial, plumb_context *context,
                              const plumb_suite_shot *shot)
{
    const plumb_shot_options options = {.shot = shot->shot, .originals = true};
    plumb_image *original = NULL;
    const bool same =
        plumb_scene_render(context, shot->scene, &options, &original, NULL) == PLUMB_OK &&
        plumb_compare_images(trial->frame, original).pixels == 0;
    plumb_image_destroy(original);
    return same;
}

// A plug-in is built again for each release, and no record tells whether its C changed with that.
static void suspect_plugins(plumb_trial *trial, plumb_context *context,
                            const plumb_suite_shot *shot, const plumb_shot *loaded)
{
    const char *part = find_plugin_part(context->assets.registry, loaded->document.overridden);
    if (part) {
        plumb_error_set(&trial->cause_words,
                        "the renderer changed, and perhaps so did \"%s\", which a plug-in makes",
                        part);
        trial->result->cause = PLUMB_CHANGE_BOTH;
    } else if (json_object_size(json_object_get(trial->record, "ports")) > 0 &&
               !matches_originals(trial, context, shot)) {
        plumb_error_set(&trial->cause_words,
                        "the renderer changed, and a port does not match its original");
        trial->result->cause = PLUMB_CHANGE_BOTH;
    }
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
    if (trial->result->cause == PLUMB_CHANGE_RENDERER) {
        suspect_plugins(trial, context, shot, loaded);
    }
    if (testing && (verdict == PLUMB_VERDICT_DIFFERENT || verdict == PLUMB_VERDICT_DRIFTED)) {
        attribute(trial, context, loaded, trial->golden ? trial->golden : trial->original);
    }
    plumb_shot_destroy(loaded);
    return status;
}
