// Loading a shot, step by step.
#include "assets/godot_path.h"
#include "base/float_mode.h"
#include "raster/decals.h"
#include "scene/binding.h"
#include "scene/context.h"
#include "scene/keys.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORMAT = 1
};

static const plumb_shot_options as_written;

const char *plumb_load_path(plumb_loading *loading, const plumb_node *node, const char *path)
{
    plumb_source *source = node->source;
    if (!source->anchor) {
        return path;
    }
    const char *resolved = NULL;
    return plumb_node_check(node, plumb_path_resolve(&loading->scratch, source->anchor, path,
                                                     &resolved, &source->cause))
               ? resolved
               : NULL;
}

static void check_top_level(const plumb_node *root)
{
    const plumb_node *format = PLUMB_AT(root, "format");
    if (plumb_read_integer(format, 1, INT32_MAX, FORMAT) != FORMAT) {
        plumb_node_fail(format, PLUMB_ERROR_UNSUPPORTED, "this version reads format %d only",
                        FORMAT);
    }
    plumb_read_string(PLUMB_AT(root, "$schema"), NULL);
    plumb_read_string(PLUMB_AT(root, "description"), NULL);
    plumb_read_object(PLUMB_AT(root, "globals"), NULL);
}

// A probe or a judgement draws the shot several times.
static void keep_paintings(plumb_loading *loading)
{
    plumb_frame *frame = &loading->shot->frame;
    frame->painted =
        plumb_node_need(loading->root, plumb_painted_pictures_create(frame, &loading->shot->arena));
    if (frame->painted) {
        frame->painted->renderer = loading->context->renderer;
        frame->painted->materials = frame->materials;
    }
}

static void build_frame(plumb_loading *loading, plumb_node *root)
{
    static void (*const steps[])(plumb_loading *) = {
        plumb_load_setting,      plumb_load_materials, plumb_load_objects,
        plumb_load_decals,       plumb_load_passes,    plumb_check_globals,
        plumb_prepare_materials, plumb_add_tangents,   plumb_load_checks,
    };
    loading->used_globals = plumb_node_need(loading->root, json_object());
    check_top_level(root);
    plumb_run_generators(loading);
    root->json = loading->shot->document.expanded;
    for (size_t i = 0; i < PLUMB_COUNT(steps) && plumb_node_ok(loading->root); i++) {
        steps[i](loading);
    }
    plumb_shot *shot = loading->shot;
    shot->frame.materials = shot->materials.items;
    shot->frame.material_count = shot->materials.count;
    shot->frame.draws = shot->draws.items;
    shot->frame.draw_count = shot->draws.count;
    keep_paintings(loading);
    if (plumb_node_ok(loading->root)) {
        plumb_load_view(loading);
    }
}

static void end_loading(plumb_loading *loading)
{
    plumb_cache_free(&loading->named_materials);
    plumb_cache_free(&loading->spec_materials);
    plumb_cache_free(&loading->material_variants);
    plumb_cache_free(&loading->named_meshes);
    json_decref(loading->used_globals);
    plumb_arena_free(&loading->scratch);
}

static bool keep_text(plumb_shot *shot, const char **text)
{
    return !*text || (*text = plumb_arena_copy(&shot->arena, *text, strlen(*text)));
}

static plumb_status load(plumb_context *context, plumb_shot *shot, plumb_error *err)
{
    plumb_draft *draft = &shot->draft;
    if (!keep_text(shot, &draft->path) || !keep_text(shot, &draft->text) ||
        !keep_text(shot, &draft->shot)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    shot->path = draft->path;
    plumb_source source = plumb_draft_source(draft);
    shot->document = (plumb_document){.written = json_incref(draft->written),
                                      .overridden = plumb_draft_move(draft, &source)};
    PLUMB_TRY(plumb_source_result(&source, err));
    draft->tracks_checked = true;
    plumb_node root = {.source = &source, .json = shot->document.overridden};
    shot->film = plumb_read_film(&root);
    plumb_loading loading = {.context = context,
                             .assets = &context->assets,
                             .shot = shot,
                             .root = &root,
                             .originals = draft->originals};
    plumb_cache *outer_shapes = context->assets.fleeting_shapes;
    context->assets.fleeting_shapes = draft->fleeting ? &shot->fleeting_shapes : NULL;
    build_frame(&loading, &root);
    context->assets.fleeting_shapes = outer_shapes;
    end_loading(&loading);
    return plumb_source_result(&source, err);
}

// From a scene and options, or else from a draft.
static plumb_status create(plumb_context *context, const plumb_scene *scene,
                           const plumb_shot_options *options, const plumb_draft *draft,
                           plumb_shot **out, plumb_error *err)
{
    *out = NULL;
    plumb_shot *shot = calloc(1, sizeof *shot);
    if (!shot) {
        return PLUMB_FAIL_MEMORY(err);
    }
    shot->assets = &context->assets;
    plumb_assets_hold(shot->assets);
    const fenv_t callers = plumb_float_mode_enter();
    plumb_reads *reads = &context->assets.reads;
    plumb_reads_begin(reads);
    const size_t mark = plumb_reads_mark(reads);
    plumb_status status = PLUMB_OK;
    if (draft) {
        shot->draft = plumb_draft_share(draft);
    } else {
        status = plumb_draft_make(&context->assets, scene, options, &shot->draft, err);
    }
    status = status == PLUMB_OK ? load(context, shot, err) : status;
    if (status == PLUMB_OK) {
        status = plumb_reads_since(reads, mark, &shot->arena, &shot->files, err);
    }
    plumb_reads_end(reads);
    plumb_float_mode_leave(&callers);
    if (status == PLUMB_OK) {
        *out = shot;
    } else {
        plumb_shot_destroy(shot);
    }
    return status;
}

plumb_status plumb_shot_load(plumb_context *context, const plumb_scene *scene,
                             const plumb_shot_options *options, plumb_shot **out, plumb_error *err)
{
    return create(context, scene, options ? options : &as_written, NULL, out, err);
}

plumb_status plumb_shot_load_draft(plumb_context *context, const plumb_draft *draft,
                                   plumb_shot **out, plumb_error *err)
{
    return create(context, NULL, NULL, draft, out, err);
}

plumb_film plumb_shot_film(const plumb_shot *shot)
{
    return shot->film;
}

plumb_status plumb_shot_load_frame(plumb_context *context, const plumb_shot *shot, int frame,
                                   plumb_shot **out, plumb_error *err)
{
    *out = NULL;
    plumb_draft draft = {0};
    plumb_status status = plumb_draft_at(&context->assets, &shot->draft, frame, &draft, err);
    status = status == PLUMB_OK ? plumb_shot_load_draft(context, &draft, out, err) : status;
    plumb_draft_release(&draft);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "frame %d", frame);
    }
    return status;
}

plumb_status plumb_shot_to_json(const plumb_shot *shot, char **out, plumb_error *err)
{
    const fenv_t callers = plumb_float_mode_enter();
    *out = json_dumps(shot->document.overridden, JSON_INDENT(2));
    plumb_float_mode_leave(&callers);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

void plumb_shot_destroy(plumb_shot *shot)
{
    if (!shot) {
        return;
    }
    for (size_t i = 0; i < shot->prepared_count; i++) {
        const plumb_material *material = &shot->materials.items[i];
        if (material->shader->release) {
            material->shader->release(material->prepared.data);
        }
    }
    for (size_t i = 0; i < shot->inline_meshes.count; i++) {
        plumb_mesh_destroy(shot->inline_meshes.items[i]);
    }
    plumb_painted_pictures_release(shot->frame.painted);
    plumb_radiance_let_go(shot->radiance);
    plumb_cache_free(&shot->fleeting_shapes);
    plumb_displays_free(&shot->displays);
    plumb_draft_release(&shot->draft);
    json_decref(shot->generation.kept);
    plumb_document_release(&shot->document);
    plumb_arena_free(&shot->arena);
    plumb_assets_let_go(shot->assets);
    free(shot);
}
