// What differs between the scenes that two shots show as textures.
#include "judge/hearing.h"

#include "base/files.h"
#include "scene/shot.h"

#include <string.h>

static const plumb_display *scene_at(const plumb_shot *shot, const json_t *place)
{
    for (size_t i = 0; i < shot->displays.list.count; i++) {
        const plumb_display *display = &shot->displays.list.items[i];
        if (display->draft.unmoved && json_equal(display->place, place)) {
            return display;
        }
    }
    return NULL;
}

// The outer scene has told of its clock already.
static bool is_inherited(const char *path)
{
    return strcmp(path, "frame") == 0 || strcmp(path, "film.frames") == 0 ||
           strcmp(path, "film.fps") == 0;
}

static plumb_status adopt(plumb_hearing *outer, const plumb_changed_input *input, const char *place,
                          plumb_error *err)
{
    const bool is_file = plumb_path_has_extension(input->path, ".gdshader") ||
                         plumb_path_has_extension(input->path, ".gdshaderinc");
    plumb_arena *arena = outer->court->arena;
    const char *path =
        is_file ? input->path : plumb_arena_format(arena, "%s.scene.%s", place, input->path);
    if (path && json_object_get(outer->mentioned, path)) {
        return PLUMB_OK;
    }
    plumb_words words = {.arena = arena};
    plumb_words_add(&words, "%s in the scene that ", input->summary);
    plumb_words_add_name(&words, place);
    plumb_words_add(&words, " shows");
    const char *summary = plumb_words_text(&words);
    plumb_changed_input *added = path && summary ? PLUMB_APPEND(arena, &outer->inputs) : NULL;
    if (!added || json_object_set_new_nocheck(outer->mentioned, path, json_true()) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *added = (plumb_changed_input){path, input->before, input->after, summary};
    return PLUMB_OK;
}

// Spares the outer hearing from saying only that the parameter changed.
static plumb_status mention_parameter(plumb_hearing *hearing, const json_t *place, plumb_error *err)
{
    for (size_t i = json_array_size(place); i > 1; i--) {
        const char *before = json_string_value(json_array_get(place, i - 2));
        const char *name = json_string_value(json_array_get(place, i - 1));
        if (before && name && strcmp(before, "params") == 0) {
            const char *starred = plumb_arena_format(&hearing->scratch, "*.%s", name);
            return json_object_set_new_nocheck(hearing->mentioned, starred, json_true()) == 0
                       ? PLUMB_OK
                       : PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

static plumb_status hear_inner(plumb_hearing *outer, plumb_hearing *inner,
                               const plumb_display *const pair[2], plumb_error *err)
{
    PLUMB_TRY(plumb_hearing_compare_documents(inner, err));
    // What is written in the outer scene has been compared there.
    const bool told = !json_equal(pair[0]->draft.source, pair[1]->draft.source);
    const size_t first = told ? inner->inputs.count : 0;
    PLUMB_TRY(plumb_hearing_compare_loaded(inner, err));
    const char *place = plumb_place_name(&outer->scratch, pair[1]->place);
    PLUMB_TRY(place ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    for (size_t i = first; i < inner->inputs.count; i++) {
        const plumb_changed_input *input = &inner->inputs.items[i];
        PLUMB_TRY(is_inherited(input->path) ? PLUMB_OK : adopt(outer, input, place, err));
    }
    return inner->inputs.count ? mention_parameter(outer, pair[1]->place, err) : PLUMB_OK;
}

static plumb_status compare_scenes(plumb_hearing *outer, const plumb_display *const pair[2],
                                   plumb_error *err)
{
    plumb_shot *shots[2] = {NULL, NULL};
    plumb_status status = PLUMB_OK;
    for (int side = 0; side < 2 && status == PLUMB_OK; side++) {
        status = plumb_display_load_scene(outer->court->context, pair[side], &shots[side], err);
    }
    if (status == PLUMB_OK) {
        plumb_hearing inner;
        const plumb_side sides[] = {{.shot = shots[0]}, {.shot = shots[1]}};
        status = plumb_hearing_open(outer->court, sides, &inner, err);
        status = status == PLUMB_OK ? hear_inner(outer, &inner, pair, err) : status;
        plumb_hearing_close(&inner);
    }
    plumb_shot_destroy(shots[0]);
    plumb_shot_destroy(shots[1]);
    return status;
}

plumb_status plumb_hearing_compare_displays(plumb_hearing *hearing, plumb_error *err)
{
    const plumb_shot *after = hearing->sides[PLUMB_AFTER].shot;
    for (size_t i = 0; i < after->displays.list.count; i++) {
        const plumb_display *display = &after->displays.list.items[i];
        const plumb_display *const pair[2] = {
            display->draft.unmoved ? scene_at(hearing->sides[PLUMB_BEFORE].shot, display->place)
                                   : NULL,
            display};
        if (pair[0] && pair[0]->drawing != display->drawing) {
            PLUMB_TRY(compare_scenes(hearing, pair, err));
        }
    }
    return PLUMB_OK;
}
