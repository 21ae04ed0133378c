// The JSON of one shot: the scene with all that the caller asked for written into it.
#include "plumbline/node.h"
#include "scene/overrides.h"
#include "scene/scene_file.h"

static plumb_status fail_unknown_shot(const plumb_scene *scene, const char *name, plumb_error *err)
{
    plumb_known known = {.suggestion.typed = name};
    for (size_t i = 0; i < scene->shot_count; i++) {
        plumb_known_add(&known, scene->shot_names[i]);
    }
    plumb_known_describe(&known, "shot", err);
    plumb_error_prefix(err, "%s", scene->path);
    return PLUMB_ERROR_INPUT;
}

static plumb_status apply_shot(const plumb_scene *scene, const char *name, plumb_overriding *run,
                               plumb_error *err)
{
    plumb_source source = {.path = scene->path, .text = scene->text};
    const plumb_node root = {.source = &source, .json = scene->json};
    const plumb_node *shots = PLUMB_AT(&root, "shots");
    const plumb_node *shot = PLUMB_AT(shots, name);
    if (!shot->json) {
        return fail_unknown_shot(scene, name, err);
    }
    PLUMB_EACH_KEY (shot, path) {
        const plumb_node *value = PLUMB_AT(shot, path);
        plumb_node_check(value, plumb_override(run, path, value->json, &source.cause));
    }
    return plumb_source_result(&source, err);
}

static plumb_status apply_paths(const plumb_scene *scene, const plumb_shot_options *options,
                                plumb_overriding *run, plumb_error *err)
{
    if (options->shot) {
        PLUMB_TRY(apply_shot(scene, options->shot, run, err));
    }
    for (size_t i = 0; i < options->set_count; i++) {
        const plumb_status status = plumb_override_from_text(run, options->sets[i], err);
        if (status != PLUMB_OK) {
            plumb_error_prefix(err, "%s: cannot set %s", scene->path, options->sets[i]);
            return status;
        }
    }
    return PLUMB_OK;
}

static plumb_status apply_top_level(const plumb_shot_options *options, json_t *target,
                                    plumb_error *err)
{
    const bool sized = options->width || options->height;
    if ((sized &&
         json_object_set_new(target, "size", json_pack("[ii]", options->width, options->height))) ||
        (options->at_frame && json_object_set_new(target, "frame", json_integer(options->frame))) ||
        (options->view &&
         json_object_set_new(target, "view", json_string_nocheck(options->view)))) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return PLUMB_OK;
}

// Only a path reaches below the top level, so without one the parts can be shared.
static json_t *copy_without_shots(json_t *written, bool deep)
{
    json_t *shallow = json_copy(written);
    json_object_del(shallow, "shots");
    if (!deep) {
        return shallow;
    }
    json_t *copy = json_deep_copy(shallow);
    json_decref(shallow);
    return copy;
}

plumb_status plumb_document_make(plumb_assets *assets, const plumb_scene *scene,
                                 const plumb_shot_options *options, plumb_document *out,
                                 plumb_error *err)
{
    out->written = json_incref(scene->json);
    if (!out->written) {
        PLUMB_TRY(plumb_preview_make(assets, scene->path, &out->written, err));
    }
    out->overridden = copy_without_shots(out->written, options->shot || options->set_count);
    if (!out->overridden) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_overriding run = {.root = out->overridden};
    const plumb_status status = apply_paths(scene, options, &run, err);
    plumb_overriding_end(&run);
    PLUMB_TRY(status);
    return apply_top_level(options, out->overridden, err);
}

void plumb_document_release(plumb_document *document)
{
    json_decref(document->written);
    json_decref(document->overridden);
    json_decref(document->expanded);
    *document = (plumb_document){0};
}
