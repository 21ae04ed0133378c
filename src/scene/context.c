// Contexts, and drawing with them.
#include "scene/context.h"

#include "scene/lookup.h"
#include "scene/shot.h"

#include <stdlib.h>

plumb_status plumb_context_create(const plumb_registry *registry,
                                  const plumb_context_options *options, plumb_context **out,
                                  plumb_error *err)
{
    *out = NULL;
    const plumb_context_options chosen = options ? *options : (plumb_context_options){0};
    const plumb_lighting_model *lighting = plumb_registry_lighting(registry);
    plumb_renderer *renderer = NULL;
    if (lighting) {
        PLUMB_TRY(plumb_renderer_create(lighting, chosen.isa, chosen.threads, &renderer, err));
    }
    plumb_context *context = malloc(sizeof *context);
    if (!context) {
        plumb_renderer_destroy(renderer);
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_assets_init(&context->assets, registry);
    context->renderer = renderer;
    *out = context;
    return PLUMB_OK;
}

void plumb_context_destroy(plumb_context *context)
{
    if (context) {
        plumb_renderer_destroy(context->renderer);
        plumb_assets_free(&context->assets);
        free(context);
    }
}

plumb_status plumb_shot_render(plumb_context *context, const plumb_shot *shot, plumb_image **out,
                               plumb_error *err)
{
    *out = NULL;
    if (!context->renderer) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "the registry has no lighting model; plumb_register_reference sets one");
    }
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_image_create(shot->frame.width, shot->frame.height, PLUMB_RGBA8, &image, err));
    const plumb_status status = plumb_renderer_draw(context->renderer, &shot->frame, image, err);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "%s", shot->path);
        plumb_image_destroy(image);
        return status;
    }
    *out = image;
    return PLUMB_OK;
}

plumb_status plumb_scene_render(plumb_context *context, const plumb_scene *scene,
                                const plumb_shot_options *options, plumb_image **out,
                                plumb_error *err)
{
    *out = NULL;
    plumb_shot *shot = NULL;
    PLUMB_TRY(plumb_shot_load(context, scene, options, &shot, err));
    const plumb_status status = plumb_shot_render(context, shot, out, err);
    plumb_shot_destroy(shot);
    return status;
}
