// Contexts, and drawing with them.
#include "scene/context.h"

#include "scene/lookup.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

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

plumb_region plumb_shot_bounds(const plumb_shot *shot)
{
    return (plumb_region){0, 0, shot->frame.width, shot->frame.height};
}

plumb_status plumb_shot_subject(plumb_context *context, const plumb_shot *shot, plumb_region region,
                                plumb_subject *out, plumb_error *err)
{
    if (!context->renderer) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "the registry has no lighting model; plumb_register_reference sets one");
    }
    const plumb_region all = plumb_shot_bounds(shot);
    if (!region.x && !region.y && !region.width && !region.height) {
        region = all;
    }
    if (region.x < 0 || region.y < 0 || region.width < 1 || region.height < 1 ||
        region.width > all.width - region.x || region.height > all.height - region.y) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%dx%d at (%d, %d) is not within the picture, which is %dx%d",
                          region.width, region.height, region.x, region.y, all.width, all.height);
    }
    *out = (plumb_subject){.renderer = context->renderer, .frame = shot->frame};
    out->frame.region = region;
    return PLUMB_OK;
}

plumb_status plumb_shot_blame(const plumb_shot *shot, plumb_status status, plumb_error *err)
{
    const size_t length = strlen(shot->path);
    // A previewed shader is its own scene, and its errors name it already.
    if (status != PLUMB_OK && err &&
        (strncmp(err->message, shot->path, length) != 0 || err->message[length] != ':')) {
        plumb_error_prefix(err, "%s", shot->path);
    }
    return status;
}

plumb_status plumb_shot_render_region(plumb_context *context, const plumb_shot *shot,
                                      plumb_region region, plumb_pixel_format format,
                                      plumb_image **out, plumb_error *err)
{
    *out = NULL;
    plumb_subject subject;
    PLUMB_TRY(
        plumb_shot_blame(shot, plumb_shot_subject(context, shot, region, &subject, err), err));
    return plumb_shot_blame(shot, plumb_subject_render(&subject, &shot->view, format, out, err),
                            err);
}

plumb_status plumb_shot_render(plumb_context *context, const plumb_shot *shot, plumb_image **out,
                               plumb_error *err)
{
    return plumb_shot_render_region(context, shot, (plumb_region){0}, PLUMB_RGBA8, out, err);
}

plumb_status plumb_shot_redraw(plumb_context *context, const plumb_shot *shot, plumb_image *image,
                               plumb_error *err)
{
    const plumb_region all = plumb_shot_bounds(shot);
    if (image->format != PLUMB_RGBA8 || image->width != all.width || image->height != all.height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: the shot needs an 8-bit image of %dx%d",
                          shot->path, all.width, all.height);
    }
    plumb_subject subject;
    PLUMB_TRY(plumb_shot_blame(shot, plumb_shot_subject(context, shot, all, &subject, err), err));
    return plumb_shot_blame(shot, plumb_subject_draw(&subject, &shot->view, image, err), err);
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
