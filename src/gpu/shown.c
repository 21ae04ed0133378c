#include "gpu/shown.h"

#include "plumbline/suite.h"
#include "scene/context.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

typedef struct known_scene {
    plumb_picture_order order;
    bool ordered, passed;
    plumb_error lacks; // why the source cannot draw it, or empty
} known_scene;

typedef struct comparing {
    plumb_gpu_shown *shown;
    plumb_shown_outcome *outcome;
} comparing;

// NULL when memory runs out.
static known_scene *know(plumb_gpu_shown *shown, const plumb_shot *scene)
{
    plumb_arena arena = {0};
    char *text = plumb_draft_key(&shown->context->assets, &scene->draft, scene->displays.remembers);
    const char *view = json_string_value(json_object_get(scene->draft.unmoved, "view"));
    const char *key =
        text ? plumb_arena_format(&arena, "%s %d %s", text, scene->film.frame, view ? view : "")
             : NULL;
    free(text);
    known_scene *known = key ? plumb_cache_find(&shown->known, key, strlen(key)) : NULL;
    if (key && !known) {
        known = PLUMB_NEW(shown->pictures->arena, known_scene, 1);
        if (known && plumb_cache_add(&shown->known, key, strlen(key), known, NULL) != PLUMB_OK) {
            known = NULL;
        }
    }
    plumb_arena_free(&arena);
    return known;
}

// That the source cannot draw a scene is no error.
static plumb_status note_lack(known_scene *known, plumb_status status, const plumb_error *why,
                              plumb_error *err)
{
    if (status == PLUMB_ERROR_UNSUPPORTED) {
        known->lacks = *why;
        return PLUMB_OK;
    }
    return status == PLUMB_OK ? PLUMB_OK : PLUMB_FAIL(err, status, "%s", why->message);
}

static plumb_status order_scene(void *user, const plumb_shot *scene, const json_t *place,
                                plumb_error *err)
{
    plumb_gpu_shown *shown = user;
    known_scene *known = place ? know(shown, scene) : NULL;
    if (!known || known->ordered) {
        return place && !known ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
    }
    plumb_error why;
    const plumb_status status =
        plumb_godot_add(shown->pictures->godot, scene, &known->order.ticket, &why);
    known->ordered = status == PLUMB_OK;
    return note_lack(known, status, &why, err);
}

plumb_status plumb_gpu_shown_order(plumb_gpu_shown *shown, const plumb_shot *shot, plumb_error *err)
{
    return plumb_shot_visit_scenes(shown->context, shot, order_scene, shown, err);
}

static plumb_status compare_loaded(const comparing *self, const plumb_gpu_shots *shots,
                                   known_scene *known, plumb_error *err)
{
    plumb_shown_outcome *outcome = self->outcome;
    plumb_gpu_source source;
    plumb_error why;
    const plumb_status taken = plumb_pictures_take(self->shown->pictures, &known->order, shots,
                                                   &outcome->picture, &source, &why);
    if (taken != PLUMB_OK) {
        return note_lack(known, taken, &why, err);
    }
    PLUMB_TRY(plumb_gpu_compare_shots(self->shown->context, shots, outcome->picture,
                                      &outcome->failure, err));
    known->passed = plumb_verdict_passes(outcome->failure->verdict);
    if (known->passed) {
        plumb_gpu_comparison_destroy(outcome->failure);
        plumb_image_destroy(outcome->picture);
        outcome->failure = NULL;
        outcome->picture = NULL;
    }
    return PLUMB_OK;
}

static plumb_status load_and_compare(const comparing *self, const plumb_shot *scene,
                                     known_scene *known, plumb_error *err)
{
    plumb_draft draft = scene->draft;
    draft.originals = true;
    plumb_gpu_shots shots = {.ports = (plumb_shot *)scene};
    PLUMB_TRY(plumb_shot_load_draft(self->shown->context, &draft, &shots.originals, err));
    const plumb_status status = compare_loaded(self, &shots, known, err);
    plumb_shot_destroy(shots.originals);
    return status;
}

static plumb_status compare_scene(void *user, const plumb_shot *scene, const json_t *place,
                                  plumb_error *err)
{
    const comparing *self = user;
    plumb_shown_outcome *outcome = self->outcome;
    if (!place || outcome->failure) {
        return PLUMB_OK;
    }
    known_scene *known = know(self->shown, scene);
    const char *name = plumb_place_name(self->shown->pictures->arena, place);
    PLUMB_TRY(known && name ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    const plumb_status status = known->passed || *known->lacks.message
                                    ? PLUMB_OK
                                    : load_and_compare(self, scene, known, err);
    if (status != PLUMB_OK || outcome->failure) {
        plumb_error_prefix(outcome->failure ? &outcome->failure->message : err,
                           "in the scene of %s", name);
    } else if (*known->lacks.message) {
        plumb_error_set(&outcome->skipped, "the scene of %s is skipped: %s", name,
                        known->lacks.message);
    }
    return status;
}

plumb_status plumb_gpu_shown_compare(plumb_gpu_shown *shown, const plumb_shot *shot,
                                     plumb_shown_outcome *out, plumb_error *err)
{
    comparing self = {shown, out};
    return shown->pictures->gl || shown->pictures->godot
               ? plumb_shot_visit_scenes(shown->context, shot, compare_scene, &self, err)
               : PLUMB_OK;
}
