// One shot's verdict, and its headline.
#include "judge/hearing.h"

#include "base/float_mode.h"
#include "scene/shot.h"

enum {
    MOST_INPUTS_NAMED = 2,
    MOST_OBJECTS_NAMED = 3,
};

const char *plumb_outcome_name(plumb_outcome outcome)
{
    static const char *const names[PLUMB_OUTCOME_COUNT] = {
        [PLUMB_OUTCOME_ERROR] = "error",     [PLUMB_OUTCOME_SAME] = "same",
        [PLUMB_OUTCOME_CHANGED] = "changed", [PLUMB_OUTCOME_RESIZED] = "resized",
        [PLUMB_OUTCOME_ADDED] = "added",     [PLUMB_OUTCOME_REMOVED] = "removed",
    };
    return (unsigned)outcome < PLUMB_OUTCOME_COUNT ? names[outcome] : "unknown";
}

// The first value that is computed, rather than given, and that moved in half of the changed pixels
// or more. NULL if there is none.
static const plumb_moved_value *leading_value(const plumb_judged_shot *shot)
{
    for (size_t i = 0; i < shot->value_count; i++) {
        if (2 * shot->values[i].pixels >= shot->difference.pixels &&
            !shot->values[i].is_parameter) {
            return &shot->values[i];
        }
    }
    return NULL;
}

static void add_inputs(plumb_words *words, const plumb_judged_shot *shot)
{
    const size_t named = shot->input_count > MOST_INPUTS_NAMED ? 1 : shot->input_count;
    for (size_t i = 0; i < named; i++) {
        plumb_words_add(words, "%s%s", plumb_words_joint(i, named), shot->inputs[i].summary);
    }
    if (named < shot->input_count) {
        plumb_words_add(words, " and %zu other inputs changed", shot->input_count - named);
    }
}

// Of several inputs, it is not known which had an effect.
static void add_cause(plumb_words *words, const plumb_hearing *hearing,
                      const plumb_judged_shot *shot)
{
    // Under another camera each pixel shows another point, so its values move as an effect.
    const plumb_moved_value *value =
        json_object_get(hearing->mentioned, "camera") ? NULL : leading_value(shot);
    if (value) {
        plumb_words_add(words, ", because ");
        plumb_words_add_name(words, value->name);
        plumb_words_add(words, " moved");
    }
    if (shot->input_count == 1) {
        plumb_words_add(words, value ? " when " : ", because ");
    } else if (shot->input_count > 1) {
        plumb_words_add(words, ", after ");
    }
    add_inputs(words, shot);
}

static void add_untouched(plumb_words *words, const plumb_attribution *all)
{
    const size_t objects = all->objects.count - all->objects.changed;
    const size_t roles = all->roles.count - all->roles.changed;
    if (objects > 0) {
        plumb_words_add(words, "; ");
        plumb_add_untouched_objects(words, &all->objects, MOST_OBJECTS_NAMED);
        plumb_words_add(words, objects == 1 ? " is untouched" : " are untouched");
    }
    if (roles > 0) {
        plumb_words_add(words, objects == 0 ? "; " : ", as %s ", roles == 1 ? "is" : "are");
        plumb_add_untouched_roles(words, &all->roles);
    }
    if (roles > 0 && objects == 0) {
        plumb_words_add(words, roles == 1 ? " is untouched" : " are untouched");
    }
}

static const char *make_headline(plumb_hearing *hearing, const plumb_judged_shot *shot)
{
    plumb_words words = {.arena = hearing->court->arena};
    const plumb_image *a = hearing->sides[0].image, *b = hearing->sides[1].image;
    if (shot->outcome == PLUMB_OUTCOME_RESIZED) {
        plumb_words_add(&words, "The picture went from %dx%d to %dx%d", a->width, a->height,
                        b->width, b->height);
    } else if (shot->outcome == PLUMB_OUTCOME_SAME) {
        plumb_words_add(&words, "No pixel changed%s", shot->input_count ? ", though " : "");
        add_inputs(&words, shot);
    } else {
        plumb_words_add(&words, "%zu pixel%s changed, %s", shot->difference.pixels,
                        plumb_plural(shot->difference.pixels), shot->attribution->where);
        add_cause(&words, hearing, shot);
        add_untouched(&words, shot->attribution);
    }
    plumb_words_add(&words, ".");
    return plumb_words_text(&words);
}

static plumb_status explain(plumb_hearing *hearing, plumb_judged_shot *out, plumb_error *err)
{
    plumb_court *court = hearing->court;
    plumb_attribution *attribution = PLUMB_NEW(court->arena, plumb_attribution, 1);
    if (!attribution) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_survey survey;
    plumb_status status = plumb_survey_make(court->context, hearing->sides, &survey, err);
    if (status == PLUMB_OK) {
        status = plumb_survey_attribute(court->context, &survey, court->arena, attribution, err);
    }
    if (status == PLUMB_OK) {
        status = plumb_hearing_find_values(hearing, &survey, attribution, err);
    }
    plumb_survey_release(&survey);
    out->attribution = attribution;
    out->values = hearing->values.items;
    out->value_count = hearing->values.count;
    return status;
}

plumb_status plumb_hearing_compare_loaded(plumb_hearing *hearing, plumb_error *err)
{
    PLUMB_TRY(plumb_hearing_compare_displays(hearing, err));
    PLUMB_TRY(plumb_hearing_compare_frames(hearing, err));
    return plumb_hearing_compare_decals(hearing, err);
}

static plumb_status hear(plumb_hearing *hearing, plumb_judged_shot *out, plumb_error *err)
{
    PLUMB_TRY(plumb_hearing_compare_documents(hearing, err));
    PLUMB_TRY(plumb_hearing_compare_loaded(hearing, err));
    out->inputs = hearing->inputs.items;
    out->input_count = hearing->inputs.count;
    out->difference = plumb_compare_images(hearing->sides[0].image, hearing->sides[1].image);
    out->outcome = out->difference.pixels == 0 ? PLUMB_OUTCOME_SAME : PLUMB_OUTCOME_CHANGED;
    out->outcome = out->difference.sizes_differ ? PLUMB_OUTCOME_RESIZED : out->outcome;
    if (out->outcome == PLUMB_OUTCOME_CHANGED) {
        PLUMB_TRY(explain(hearing, out, err));
    }
    out->headline = make_headline(hearing, out);
    return out->headline ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_hearing_open(plumb_court *court, const plumb_side sides[2], plumb_hearing *out,
                                plumb_error *err)
{
    *out = (plumb_hearing){.court = court,
                           .sides = {sides[0], sides[1]},
                           .mentioned = json_object(),
                           .moved_parameters = json_object()};
    return out->mentioned && out->moved_parameters ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

void plumb_hearing_close(plumb_hearing *hearing)
{
    // A display's texture goes with its shot, and another may then get its address.
    if (hearing->sides[0].shot->displays.textures.count > 0 ||
        hearing->sides[1].shot->displays.textures.count > 0) {
        plumb_cache_free(&hearing->court->textures);
    }
    json_decref(hearing->mentioned);
    json_decref(hearing->moved_parameters);
    plumb_arena_free(&hearing->scratch);
}

plumb_status plumb_hear(plumb_court *court, const plumb_side sides[2], plumb_judged_shot *out,
                        plumb_error *err)
{
    plumb_hearing hearing;
    const fenv_t callers = plumb_float_mode_enter();
    plumb_status status = plumb_hearing_open(court, sides, &hearing, err);
    status = status == PLUMB_OK ? hear(&hearing, out, err) : status;
    plumb_float_mode_leave(&callers);
    plumb_hearing_close(&hearing);
    return status;
}

plumb_status plumb_judgement_sum_up(plumb_arena *arena, plumb_judgement *out, plumb_error *err)
{
    static const struct {
        plumb_outcome outcome;
        const char *words;
    } order[] = {
        {PLUMB_OUTCOME_CHANGED, "changed"}, {PLUMB_OUTCOME_RESIZED, "resized"},
        {PLUMB_OUTCOME_ADDED, "added"},     {PLUMB_OUTCOME_REMOVED, "removed"},
        {PLUMB_OUTCOME_SAME, "the same"},   {PLUMB_OUTCOME_ERROR, "not judged"},
    };
    for (size_t i = 0; i < out->count; i++) {
        out->outcomes[out->shots[i].outcome]++;
    }
    plumb_words words = {.arena = arena};
    for (size_t i = 0; i < PLUMB_COUNT(order); i++) {
        const size_t count = out->outcomes[order[i].outcome];
        if (count > 0 && words.text.count == 0) {
            plumb_words_add(&words, "%zu shot%s %s", count, plumb_plural(count), order[i].words);
        } else if (count > 0) {
            plumb_words_add(&words, ", %zu %s", count, order[i].words);
        }
    }
    if (out->unrun_count > 0) {
        plumb_words_add(&words, "; %zu changed line%s that no shot runs", out->unrun_count,
                        plumb_plural(out->unrun_count));
    }
    out->summary = plumb_words_text(&words);
    return out->summary ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
