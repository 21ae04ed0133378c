#include "scene/draft.h"

#include "assets/godot_path.h"
#include "base/files.h"
#include "plumbline/json.h"
#include "scene/json_text.h"
#include "scene/overrides.h"

const char *const plumb_shown_scene_keys[] = {"scene", "shot", "set", "size", NULL};

json_t *plumb_place_of(const plumb_node *node)
{
    if (!node->parent) {
        return json_array();
    }
    return plumb_json_append(plumb_place_of(node->parent),
                             node->key ? json_string_nocheck(node->key)
                                       : json_integer((json_int_t)node->index));
}

const char *plumb_place_name(plumb_arena *arena, const json_t *place)
{
    const char *name = "";
    for (size_t i = 0; name && i < json_array_size(place); i++) {
        const json_t *step = json_array_get(place, i);
        const plumb_quote index = plumb_json_quote(step);
        name = plumb_arena_format(arena, "%s%s%s", name, i ? "." : "",
                                  json_is_string(step) ? json_string_value(step) : index.text);
    }
    return name;
}

json_t *plumb_place_follow(json_t *root, const json_t *place, size_t steps)
{
    for (size_t i = 0; i < steps; i++) {
        const json_t *step = json_array_get(place, i);
        root = json_is_string(step) ? json_object_get(root, json_string_value(step))
                                    : json_array_get(root, (size_t)json_integer_value(step));
    }
    return root;
}

plumb_draft plumb_draft_share(const plumb_draft *draft)
{
    json_incref(draft->written);
    json_incref(draft->unmoved);
    json_incref(draft->source);
    json_incref(draft->place);
    return *draft;
}

void plumb_draft_release(plumb_draft *draft)
{
    json_decref(draft->written);
    json_decref(draft->unmoved);
    json_decref(draft->source);
    json_decref(draft->place);
    *draft = (plumb_draft){0};
}

plumb_source plumb_draft_source(const plumb_draft *draft)
{
    return (plumb_source){.path = draft->in_place ? "in its scene" : draft->path,
                          .anchor = draft->path,
                          .text = draft->text,
                          .shot = draft->shot};
}

plumb_status plumb_draft_make(plumb_assets *assets, const plumb_scene *scene,
                              const plumb_shot_options *options, plumb_draft *out, plumb_error *err)
{
    plumb_document document = {0};
    const plumb_status status = plumb_document_make(assets, scene, options, &document, err);
    *out = (plumb_draft){.path = scene->path,
                         .text = scene->text,
                         .shot = options->shot,
                         .originals = options->originals,
                         .written = document.written,
                         .unmoved = document.overridden};
    return status;
}

json_t *plumb_draft_move(const plumb_draft *draft, plumb_source *source)
{
    plumb_node root = {.source = source, .json = draft->unmoved};
    const plumb_film film = plumb_read_film(&root);
    if (!draft->tracks_checked) {
        plumb_check_tracks(&root);
    }
    if (!plumb_node_ok(&root) || film.frame_count == 0) {
        return plumb_node_ok(&root) ? json_incref(root.json) : NULL;
    }
    root.json = plumb_node_need(&root, plumb_film_copy(root.json));
    plumb_film_move(&root, film.frame);
    if (!plumb_node_ok(&root)) {
        json_decref(root.json);
        return NULL;
    }
    return root.json;
}

// ---- Scenes within scenes

// Fills *in_place if the scene is written there. NULL after a failure.
static const plumb_scene *find_scene(plumb_assets *assets, const plumb_draft *outer,
                                     const plumb_node *node, plumb_scene *in_place)
{
    if (json_is_object(node->json)) {
        *in_place = (plumb_scene){.path = outer->path, .json = node->json};
        return in_place;
    }
    if (!json_is_string(node->json)) {
        plumb_node_expected(node, "a scene's path, or a scene");
        return NULL;
    }
    plumb_arena arena = {0};
    plumb_error *cause = &node->source->cause;
    const char *path = NULL;
    const plumb_scene *scene = NULL;
    if (plumb_node_check(node, plumb_path_resolve(&arena, outer->path,
                                                  json_string_value(node->json), &path, cause))) {
        plumb_node_check(node, plumb_assets_scene(assets, path, &scene, cause));
    }
    plumb_arena_free(&arena);
    return scene;
}

static void put(const plumb_node *blamed, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) {
        plumb_node_need(blamed, NULL);
    }
}

static void apply_set(const plumb_node *source, json_t *scene)
{
    const plumb_node *set = PLUMB_AT(source, "set"), *size = PLUMB_AT(source, "size");
    plumb_overriding run = {.root = scene};
    plumb_read_object(set, NULL);
    PLUMB_EACH_KEY (set, path) {
        const plumb_node *value = PLUMB_AT(set, path);
        plumb_node_check(value, plumb_override(&run, path, value->json, &set->source->cause));
    }
    plumb_overriding_end(&run);
    if (size->json) {
        put(size, scene, "size", json_incref(size->json));
    }
}

// As in Godot, there is one clock for all viewports.
static void share_clock(const plumb_node *source, const json_t *outer, json_t *scene)
{
    const json_t *time = json_object_get(scene, "time"), *film = json_object_get(outer, "film");
    if (!time || json_is_number(time)) {
        put(source, scene, "time",
            json_real(json_number_value(time) + json_number_value(json_object_get(outer, "time"))));
    }
    if (!film) {
        return;
    }
    json_t *tracks = json_object_get(json_object_get(scene, "film"), "tracks");
    put(source, scene, "film",
        json_pack("{sO sO* sO*}", "frames", json_object_get(film, "frames"), "fps",
                  json_object_get(film, "fps"), "tracks", tracks));
    put(source, scene, "frame",
        json_integer((json_int_t)json_number_value(json_object_get(outer, "frame"))));
}

static void refuse_cycle(const plumb_draft *draft, const plumb_node *source)
{
    for (const plumb_draft *outer = draft->outer; outer; outer = outer->outer) {
        if (outer->written == draft->written && json_equal(outer->source, draft->source)) {
            plumb_node_fail(source, PLUMB_ERROR_INPUT,
                            "this scene shows itself without end; the picture \"previous_frame\" "
                            "gives a scene its own last frame");
        }
    }
}

void plumb_draft_within(plumb_assets *assets, const plumb_draft *outer, const plumb_node *source,
                        json_t *place, plumb_draft *out)
{
    plumb_scene in_place;
    const plumb_scene *scene = find_scene(assets, outer, PLUMB_AT(source, "scene"), &in_place);
    const plumb_shot_options options = {.shot = plumb_read_string(PLUMB_AT(source, "shot"), NULL),
                                        .originals = outer->originals};
    if (!scene || !plumb_node_check(source, plumb_draft_make(assets, scene, &options, out,
                                                             &source->source->cause))) {
        return;
    }
    json_t *shared = out->unmoved;
    out->unmoved = plumb_node_need(source, json_deep_copy(shared));
    json_decref(shared);
    out->in_place = scene == &in_place;
    out->shown_file = out->in_place ? NULL : scene;
    out->fleeting = outer->fleeting;
    out->outer = outer;
    out->source = json_incref(source->json);
    refuse_cycle(out, source);
    apply_set(source, out->unmoved);
    json_object_del(out->unmoved, "checks");
    if (!json_object_get(out->unmoved, "frame")) {
        share_clock(source, outer->unmoved, out->unmoved);
        out->place = json_incref(place);
    }
}

static plumb_status find_again(plumb_assets *assets, const plumb_draft *draft,
                               const plumb_draft *outer, plumb_draft *out, plumb_error *err)
{
    plumb_source source = plumb_draft_source(outer);
    json_t *moved = plumb_draft_move(outer, &source);
    const plumb_node shown = {
        .source = &source,
        .json = plumb_place_follow(moved, draft->place, json_array_size(draft->place))};
    source.text = NULL;
    if (json_object_get(shown.json, "scene")) {
        plumb_draft_within(assets, outer, &shown, draft->place, out);
        out->outer = draft->outer;
    }
    json_decref(moved);
    return plumb_source_result(&source, err);
}

plumb_status plumb_draft_at(plumb_assets *assets, const plumb_draft *draft, int frame,
                            plumb_draft *out, plumb_error *err)
{
    if (!draft->place) {
        *out = plumb_draft_share(draft);
        out->fleeting = true;
        json_decref(out->unmoved);
        out->unmoved = json_copy(draft->unmoved);
        return json_object_set_new(out->unmoved, "frame", json_integer(frame)) == 0
                   ? PLUMB_OK
                   : PLUMB_FAIL_MEMORY(err);
    }
    // The outer scene's tracks may have asked for something else then.
    plumb_draft outer = {0};
    plumb_status status = plumb_draft_at(assets, draft->outer, frame, &outer, err);
    if (status == PLUMB_OK && outer.unmoved) {
        status = find_again(assets, draft, &outer, out, err);
    }
    plumb_draft_release(&outer);
    return status;
}

char *plumb_draft_key(const plumb_assets *assets, const plumb_draft *draft, bool whole_film)
{
    json_t *key = json_array();
    for (; whole_film && draft->place; draft = draft->outer) {
        key = plumb_json_append(key, json_incref(draft->place));
    }
    json_t *scene = json_copy(draft->unmoved);
    if (whole_film) {
        json_object_del(scene, "frame");
        json_object_del(scene, "view");
    }
    plumb_arena arena = {0};
    const char *beside = plumb_path_beside(&arena, draft->path, ".");
    const char *folder = beside ? plumb_path_absolute(&arena, beside) : NULL;
    char *setting = plumb_arena_format(&arena, "%s\n%d%s", folder ? folder : draft->path,
                                       draft->originals ? 1 + !assets->originals_root : 0,
                                       assets->originals_root ? assets->originals_root : "");
    // A path need not be UTF-8, which JSON text must be.
    for (char *at = setting; at && *at; at++) {
        key = plumb_json_append(key, json_integer((unsigned char)*at));
    }
    key = plumb_json_append(key, scene);
    char *text = setting ? json_dumps(key, JSON_COMPACT) : NULL;
    plumb_arena_free(&arena);
    json_decref(key);
    return text;
}
