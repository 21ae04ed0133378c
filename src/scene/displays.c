#include "scene/displays.h"

#include "image/lettering.h"
#include "scene/context.h"
#include "scene/json_text.h"
#include "scene/loading.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SCENES = 256,
    MAX_PIXELS = 1 << 27,
    MAX_TEXT_SCALE = 256,
    MAX_MARGIN = 1024,
    MOST_KEYS = 32,
};

const char *const plumb_text_keys[] = {"text",   "color", "background", "size",   "scale", "align",
                                       "valign", "style", "monospace",  "margin", NULL};
const char *const plumb_align_names[] = {"center", "left", "right", NULL};
const char *const plumb_valign_names[] = {"center", "top", "bottom", NULL};
const char *const plumb_letter_style_names[] = {"square", "dots", "round", NULL};

bool plumb_is_display(const json_t *json)
{
    return json_is_string(json) ? strcmp(json_string_value(json), PLUMB_PREVIOUS_FRAME) == 0
                                : json_object_get(json, "text") || json_object_get(json, "scene");
}

static void check_keys(const plumb_node *node, const char *const *own, const char *const *others)
{
    const char *keys[MOST_KEYS] = {0};
    size_t count = 0;
    for (; *own; own++) {
        keys[count++] = *own;
    }
    for (; others && *others && count + 1 < MOST_KEYS; others++) {
        keys[count++] = *others;
    }
    plumb_read_object(node, keys);
}

// Comes before the drawing, since a few words can ask for a picture of a gigabyte.
static plumb_status take_pixels(plumb_displays *all, int width, int height, plumb_error *err)
{
    all->pixels += (int64_t)width * height;
    return all->pixels <= MAX_PIXELS
               ? PLUMB_OK
               : PLUMB_FAIL(
                     err, PLUMB_ERROR_LIMIT,
                     "pictures of text, scenes and the previous frame come to more than %d pixels",
                     MAX_PIXELS);
}

// ---- Text

// A list of numbers is linear, as everywhere, but the picture is sRGB.
static plumb_vec4 read_ink(const plumb_node *node, plumb_vec4 fallback)
{
    const plumb_vec4 c = plumb_read_color(node, false, fallback);
    return json_is_array(node->json)
               ? (plumb_vec4){plumb_linear_to_srgb(c.x), plumb_linear_to_srgb(c.y),
                              plumb_linear_to_srgb(c.z), c.w}
               : c;
}

static plumb_drawing *draw_text(plumb_displays *all, const plumb_node *node)
{
    const plumb_node *text = PLUMB_AT(node, "text"), *size = PLUMB_AT(node, "size");
    // `--set PATH.text=12` gives a number.
    const plumb_quote digits = plumb_json_quote(text->json);
    if (size->json && json_array_size(size->json) != 2) {
        plumb_node_expected(size, "[width, height]");
    }
    plumb_lettering lettering = {.text = json_is_integer(text->json) ? digits.text
                                                                     : plumb_read_string(text, "")};
    lettering.color = read_ink(PLUMB_AT(node, "color"), (plumb_vec4){1, 1, 1, 1});
    lettering.background = read_ink(PLUMB_AT(node, "background"), (plumb_vec4){0, 0, 0, 1});
    lettering.width = (int)plumb_read_integer(PLUMB_ITEM(size, 0), 1, PLUMB_MAX_IMAGE_SIZE, 0);
    lettering.height = (int)plumb_read_integer(PLUMB_ITEM(size, 1), 1, PLUMB_MAX_IMAGE_SIZE, 0);
    lettering.scale = (int)plumb_read_integer(PLUMB_AT(node, "scale"), 1, MAX_TEXT_SCALE, 0);
    lettering.margin = (int)plumb_read_integer(PLUMB_AT(node, "margin"), PLUMB_LEAST_MARGIN,
                                               MAX_MARGIN, PLUMB_LEAST_MARGIN);
    lettering.align =
        (plumb_alignment)plumb_read_choice(PLUMB_AT(node, "align"), plumb_align_names, 0);
    lettering.valign =
        (plumb_alignment)plumb_read_choice(PLUMB_AT(node, "valign"), plumb_valign_names, 0);
    lettering.style =
        (plumb_letter_style)plumb_read_choice(PLUMB_AT(node, "style"), plumb_letter_style_names, 0);
    lettering.monospace = plumb_read_bool(PLUMB_AT(node, "monospace"), false);

    plumb_error *cause = &node->source->cause;
    plumb_image *image = NULL;
    plumb_drawing *drawing = NULL;
    if (plumb_node_ok(node) && plumb_node_check(text, plumb_lettering_fit(&lettering, cause)) &&
        plumb_node_check(node, take_pixels(all, lettering.width, lettering.height, cause)) &&
        plumb_node_check(text, plumb_lettering_draw(&lettering, &image, cause))) {
        plumb_node_check(node, plumb_drawing_create(image, &drawing, cause));
    }
    return drawing;
}

// ---- Scenes

// Returns false when memory runs out.
static bool keep_inputs(const plumb_shot *shot, plumb_drawing *drawing)
{
    plumb_arena *arena = &drawing->arena;
    bool whole = plumb_origins_join(arena, &drawing->origins, &shot->displays.origins);
    for (size_t i = 0; i < shot->files.count && whole; i++) {
        whole = plumb_path_list_add(arena, &drawing->files, shot->files.items[i], NULL) == PLUMB_OK;
    }
    for (size_t i = 0; i < shot->frame.material_count && whole; i++) {
        const plumb_shader *shader = shot->frame.materials[i].named_shader;
        whole = shader->path || plumb_pointer_set_add(arena, &drawing->origins.ports, shader);
    }
    return whole;
}

// Takes the image.
static plumb_status keep_shot(const plumb_shot *shot, plumb_image *image, plumb_drawing **out,
                              plumb_error *err)
{
    plumb_drawing *drawing = NULL;
    PLUMB_TRY(plumb_drawing_create(image, &drawing, err));
    drawing->scenes = shot->displays.scenes + 1;
    drawing->depth = shot->displays.depth + 1;
    if (!keep_inputs(shot, drawing)) {
        plumb_drawing_let_go(drawing);
        return PLUMB_FAIL_MEMORY(err);
    }
    *out = drawing;
    return PLUMB_OK;
}

static plumb_drawing *reuse(plumb_context *context, plumb_drawing *drawing)
{
    plumb_reads_repeat_list(&context->assets.reads, &drawing->files);
    return plumb_drawing_hold(drawing);
}

// Its pixels count among `all`, unless that is NULL.
static plumb_status draw_draft(plumb_context *context, const plumb_draft *draft,
                               plumb_displays *all, plumb_drawing **out, bool *remembers,
                               plumb_error *err)
{
    plumb_shot *shot = NULL;
    PLUMB_TRY(plumb_shot_load_draft(context, draft, &shot, err));
    plumb_image *image = NULL;
    plumb_status status =
        all ? take_pixels(all, shot->frame.width, shot->frame.height, err) : PLUMB_OK;
    status = status == PLUMB_OK ? plumb_shot_render(context, shot, &image, err) : status;
    status = status == PLUMB_OK ? keep_shot(shot, image, out, err) : status;
    *remembers |= shot->displays.remembers;
    plumb_shot_destroy(shot);
    return status;
}

static plumb_status find_or_draw(plumb_context *context, const plumb_draft *draft,
                                 plumb_displays *all, plumb_drawing **out, plumb_error *err)
{
    plumb_drawings *drawings = &context->assets.drawings;
    char *key = plumb_draft_key(&context->assets, draft, false);
    if (!key) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_drawing *found = plumb_drawings_find(drawings, key);
    if (found) {
        free(key);
        *out = reuse(context, found);
        return take_pixels(all, found->image->width, found->image->height, err);
    }
    bool has_past = false;
    const plumb_status status = draw_draft(context, draft, all, out, &has_past, err);
    if (status == PLUMB_OK && !has_past) {
        plumb_drawings_add(drawings, key, *out);
    } else {
        free(key);
    }
    all->remembers |= has_past;
    return status;
}

// `depth` is that of the scenes within the draft's own.
static bool check_depth(const plumb_node *node, const plumb_draft *draft, int depth)
{
    for (; draft->outer; draft = draft->outer) {
        depth++;
    }
    if (depth > PLUMB_MAX_SCENE_DEPTH) {
        plumb_node_fail(node, PLUMB_ERROR_LIMIT, "scenes lie at most %d deep within scenes",
                        PLUMB_MAX_SCENE_DEPTH);
    }
    return plumb_node_ok(node);
}

static void draw_scene(plumb_loading *loading, const plumb_node *node, plumb_display *display)
{
    plumb_shot *shot = loading->shot;
    plumb_displays *all = &shot->displays;
    const bool generated = plumb_place_follow(shot->document.overridden, display->place,
                                              json_array_size(display->place)) != node->json;
    plumb_draft_within(loading->assets, &shot->draft, node, generated ? NULL : display->place,
                       &display->draft);
    display->originals_root = loading->assets->originals_root;
    if (!check_depth(node, &shot->draft, 1) ||
        !plumb_node_check(node, find_or_draw(loading->context, &display->draft, all,
                                             &display->drawing, &node->source->cause))) {
        return;
    }
    // A drawing that was found counts as if it had been drawn, so the limits never depend on it.
    all->scenes += display->drawing->scenes;
    all->depth = display->drawing->depth > all->depth ? display->drawing->depth : all->depth;
    if (check_depth(node, &shot->draft, all->depth) && all->scenes > MAX_SCENES) {
        plumb_node_fail(node, PLUMB_ERROR_LIMIT,
                        "a scene shows at most %d others, counting those that they show",
                        MAX_SCENES);
    }
}

plumb_status plumb_display_load_scene(plumb_context *context, const plumb_display *display,
                                      plumb_shot **out, plumb_error *err)
{
    const char *callers = context->assets.originals_root;
    context->assets.originals_root = display->originals_root;
    const plumb_status status = plumb_shot_load_draft(context, &display->draft, out, err);
    context->assets.originals_root = callers;
    return status;
}

static bool is_new_scene(const plumb_displays *displays, const plumb_display *display)
{
    const plumb_display *other = displays->list.items;
    while (display->draft.unmoved && other->drawing != display->drawing &&
           !json_equal(other->place, display->place)) {
        other++;
    }
    return display->draft.unmoved && other == display;
}

static plumb_status visit_shown(plumb_context *context, const plumb_shot *shot,
                                plumb_scene_visit *visit, void *user, plumb_error *err)
{
    plumb_status status = PLUMB_OK;
    for (size_t i = 0; i < shot->displays.list.count && status == PLUMB_OK; i++) {
        const plumb_display *display = &shot->displays.list.items[i];
        plumb_shot *shown = NULL;
        if (is_new_scene(&shot->displays, display)) {
            PLUMB_TRY(plumb_display_load_scene(context, display, &shown, err));
            status = visit(user, shown, display->place, err);
            status = status == PLUMB_OK ? visit_shown(context, shown, visit, user, err) : status;
        }
        plumb_shot_destroy(shown);
    }
    return status;
}

plumb_status plumb_shot_visit_scenes(plumb_context *context, const plumb_shot *shot,
                                     plumb_scene_visit *visit, void *user, plumb_error *err)
{
    PLUMB_TRY(visit(user, shot, NULL, err));
    return visit_shown(context, shot, visit, user, err);
}

// ---- The previous frame

static plumb_status draw_blank(const plumb_frame *frame, plumb_drawing **out, plumb_error *err)
{
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_image_create(frame->width, frame->height, PLUMB_RGBA8, &image, err));
    memset(image->pixels, 0, (size_t)4 * frame->width * frame->height);
    return plumb_drawing_create(image, out, err);
}

// Leaves *out NULL if the scene was not shown then.
static plumb_status draw_earlier(plumb_context *context, const plumb_shot *shot, int frame,
                                 plumb_drawing **out, plumb_error *err)
{
    plumb_draft earlier = {0};
    plumb_status status = plumb_draft_at(&context->assets, &shot->draft, frame, &earlier, err);
    if (status == PLUMB_OK && earlier.unmoved) {
        bool remembers = false;
        json_object_del(earlier.unmoved, "view");
        status = draw_draft(context, &earlier, NULL, out, &remembers, err);
    }
    plumb_draft_release(&earlier);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "frame %d", frame);
    }
    return status;
}

// Goes on from the latest frame that the reel has. Each frame that this loads finds the one
// before it there, so nothing recurses.
static plumb_status replay(plumb_context *context, const plumb_shot *shot, plumb_reel *reel,
                           int last, plumb_error *err)
{
    int next = last + 1;
    while (next > 0 && !plumb_reel_find(reel, next - 1)) {
        next--;
    }
    for (; next <= last; next++) {
        plumb_drawing *drawing = NULL;
        PLUMB_TRY(draw_earlier(context, shot, next, &drawing, err));
        PLUMB_TRY(drawing ? PLUMB_OK : plumb_drawing_create(NULL, &drawing, err));
        plumb_reel_add(reel, next, drawing);
        if ((size_t)next < PLUMB_COUNT(reel->frames)) {
            context->assets.bytes += (size_t)4 * shot->frame.width * shot->frame.height;
        }
    }
    return PLUMB_OK;
}

static plumb_status recall(plumb_context *context, plumb_shot *shot, plumb_drawing **out,
                           plumb_error *err)
{
    PLUMB_TRY(take_pixels(&shot->displays, shot->frame.width, shot->frame.height, err));
    const int previous = shot->film.frame - 1;
    if (previous < 0) {
        return draw_blank(&shot->frame, out, err);
    }
    char *key = plumb_draft_key(&context->assets, &shot->draft, true);
    plumb_reel *reel = NULL;
    const plumb_status status =
        key ? plumb_drawings_reel(&context->assets.drawings, key, &reel, err)
            : PLUMB_FAIL_MEMORY(err);
    free(key);
    PLUMB_TRY(status);
    PLUMB_TRY(replay(context, shot, reel, previous, err));
    plumb_drawing *found = plumb_reel_find(reel, previous);
    if (!found || !found->image) {
        return draw_blank(&shot->frame, out, err);
    }
    *out = reuse(context, found);
    return PLUMB_OK;
}

// ---- All three

// Two files may share a drawing, so the scene is noted apart from it. False when memory runs out.
static bool note_origins(plumb_shot *shot, const plumb_display *display)
{
    plumb_origins *all = &shot->displays.origins;
    const plumb_scene *scene = display->draft.shown_file;
    return plumb_origins_join(&shot->arena, all, &display->drawing->origins) &&
           (!scene || plumb_pointer_set_add(&shot->arena, &all->scenes, scene));
}

const plumb_image *plumb_load_display(plumb_loading *loading, const plumb_node *node,
                                      const char *const *other_keys)
{
    plumb_shot *shot = loading->shot;
    plumb_display *display =
        plumb_node_need(node, PLUMB_APPEND(&shot->arena, &shot->displays.list));
    if (display) {
        display->place = plumb_node_need(node, plumb_place_of(node));
    }
    if (!display || !plumb_node_ok(node)) {
        return NULL;
    }
    if (json_is_string(node->json)) {
        shot->displays.remembers = true;
        plumb_node_check(node,
                         recall(loading->context, shot, &display->drawing, &node->source->cause));
    } else if (PLUMB_AT(node, "text")->json) {
        check_keys(node, plumb_text_keys, other_keys);
        display->drawing = draw_text(&shot->displays, node);
    } else {
        check_keys(node, plumb_shown_scene_keys, other_keys);
        draw_scene(loading, node, display);
    }
    if (!plumb_node_ok(node) || !display->drawing) {
        return NULL;
    }
    return plumb_node_need(node, note_origins(shot, display) ? display->drawing->image : NULL);
}

void plumb_displays_free(plumb_displays *displays)
{
    for (size_t i = 0; i < displays->list.count; i++) {
        plumb_display *display = &displays->list.items[i];
        json_decref(display->place);
        plumb_drawing_let_go(display->drawing);
        plumb_draft_release(&display->draft);
    }
    for (size_t i = 0; i < displays->textures.count; i++) {
        plumb_texture_destroy(displays->textures.items[i]);
    }
}
