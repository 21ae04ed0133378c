#include "cli.h"
#include "plumbline/inspect.h"
#include "plumbline/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const plumb_option output = {.name = "--output",
                                    .alias = "-o",
                                    .value = "OUT.png",
                                    .help = "the image to write; OUT.hdr gets linear floats"};
static const plumb_option linear = {
    .name = "--linear", .help = "write linear light, or a view's own numbers, as a 16-bit PNG"};
static const plumb_option print_scene = {
    .name = "--print-scene", .help = "print the shot as a scene file; -o may then be left out"};

static plumb_status print_shot(const plumb_call *call, const plumb_shot *shot, plumb_error *err)
{
    char *text = NULL;
    PLUMB_TRY(plumb_shot_to_json(shot, &text, err));
    plumb_status status = PLUMB_OK;
    if (call->json) {
        status =
            cli_json_merge(call->json, json_pack("{so}", "scene", json_loads(text, 0, NULL)), err);
    } else {
        puts(text);
    }
    free(text);
    return status;
}

static bool is_hdr_name(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && plumb_same_name(extension, ".hdr");
}

static plumb_status draw(const plumb_call *call, plumb_context *context, const plumb_shot *shot,
                         const char *path, plumb_error *err)
{
    plumb_image *frame = NULL;
    const bool hdr = is_hdr_name(path);
    const plumb_pixel_format png = plumb_call_value(call, &linear) ? PLUMB_RGBA16 : PLUMB_RGBA8;
    PLUMB_TRY(plumb_shot_render_region(context, shot, (plumb_region){0},
                                       hdr ? PLUMB_RGBA_FLOAT : png, &frame, err));
    plumb_status status =
        hdr ? plumb_image_save_hdr(frame, path, err) : plumb_image_save_png(frame, path, err);
    if (status == PLUMB_OK && call->json) {
        json_t *facts =
            json_pack("{so s[ii] sb}", "output", plumb_json_text(path), "size", frame->width,
                      frame->height, "blank", plumb_compare_is_blank(frame));
        status = cli_json_merge(call->json, facts, err);
    }
    plumb_image_destroy(frame);
    return status;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    const char *path = plumb_call_value(call, &output);
    if (path) {
        PLUMB_TRY(is_hdr_name(path) ? PLUMB_OK : plumb_check_png_name(path, err));
    } else if (!plumb_call_value(call, &print_scene)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "render needs a file to write: -o OUT.png");
    }
    plumb_loaded_shot loaded;
    plumb_status status =
        plumb_call_load_shot(call, plumb_call_operand(call, 0),
                             plumb_call_value(call, &plumb_option_originals) != NULL, &loaded, err);
    if (status == PLUMB_OK && path) {
        status = draw(call, loaded.context, loaded.shot, path, err);
    }
    if (status == PLUMB_OK && plumb_call_value(call, &print_scene)) {
        status = print_shot(call, loaded.shot, err);
    }
    plumb_unload_shot(&loaded);
    return status;
}

const plumb_command cli_render = {
    .name = "render",
    .operands = "SCENE -o OUT.png",
    .operand_count = 1,
    .summary = "draw one shot",
    .details =
        "Draws one shot. SCENE is a scene file, or a .glb, .gltf, .gdshader or .tres file to\n"
        "show on its own. --print-scene shows what --set can change. For example:\n"
        "  plumbline render wall.gdshader -o wall.png --set materials.preview.params.UNIFORM=2\n"
        "  plumbline render lamp.glb -o lamp.png --set objects.0.material.shader=wall.gdshader",
    .options =
        (const plumb_option *const[]){&output, &linear, PLUMB_SHOT_OPTIONS, &plumb_option_originals,
                                      &print_scene, PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
