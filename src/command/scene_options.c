// The options of every command that reads a scene.
#include "plumbline/command.h"

#include <string.h>

enum {
    MAX_THREADS = 256
};

const plumb_option plumb_option_shot = {
    .name = "--shot", .value = "NAME", .help = "the shot of this name, from a scene's \"shots\""};
const plumb_option plumb_option_view = {.name = "--view",
                                        .value = "NAME",
                                        .help =
                                            "show a shader's value or a built-in one, as normal"};
const plumb_option plumb_option_size = {
    .name = "--size", .value = "WxH", .help = "the frame's size, in place of the scene's"};
const plumb_option plumb_option_set = {.name = "--set",
                                       .value = "PATH=VALUE",
                                       .help = "change the scene, as in lights.0.energy=2",
                                       .repeats = true};
const plumb_option plumb_option_originals = {.name = "--originals",
                                             .help = "run each C port's .gdshader in its place"};
const plumb_option plumb_option_threads = {
    .name = "--threads", .value = "N", .help = "threads to draw with (one for each processor)"};
const plumb_option plumb_option_isa = {
    .name = "--isa",
    .value = "NAME",
    .help = "baseline, avx2, avx512 or neon (the widest that runs here)"};

plumb_status plumb_call_shot_options(const plumb_call *call, plumb_shot_options *out,
                                     plumb_error *err)
{
    int size[2] = {0};
    PLUMB_TRY(
        plumb_call_numbers(call, &plumb_option_size, 'x', PLUMB_MAX_IMAGE_SIZE, 2, size, err));
    *out = (plumb_shot_options){.shot = plumb_call_value(call, &plumb_option_shot),
                                .view = plumb_call_value(call, &plumb_option_view),
                                .width = size[0],
                                .height = size[1]};
    out->sets = plumb_call_values(call, &plumb_option_set, &out->set_count);
    return PLUMB_OK;
}

plumb_status plumb_call_context_options(const plumb_call *call, plumb_context_options *out,
                                        plumb_error *err)
{
    *out = (plumb_context_options){0};
    PLUMB_TRY(
        plumb_call_numbers(call, &plumb_option_threads, '\0', MAX_THREADS, 1, &out->threads, err));
    const char *name = plumb_call_value(call, &plumb_option_isa);
    while (name && strcmp(name, plumb_isa_name(out->isa)) != 0) {
        if (++out->isa == PLUMB_ISA_COUNT) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "--isa %s: expected baseline, avx2, avx512 or neon", name);
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_call_load_shot(const plumb_call *call, const char *path, bool originals,
                                  plumb_loaded_shot *out, plumb_error *err)
{
    *out = (plumb_loaded_shot){0};
    plumb_context_options context_options;
    PLUMB_TRY(plumb_call_context_options(call, &context_options, err));
    PLUMB_TRY(plumb_call_shot_options(call, &out->options, err));
    out->options.originals = originals;
    PLUMB_TRY(plumb_scene_open(path, &out->scene, err));
    PLUMB_TRY(plumb_context_create(call->registry, &context_options, &out->context, err));
    return plumb_shot_load(out->context, out->scene, &out->options, &out->shot, err);
}

void plumb_unload_shot(plumb_loaded_shot *loaded)
{
    plumb_shot_destroy(loaded->shot);
    plumb_context_destroy(loaded->context);
    plumb_scene_destroy(loaded->scene);
}
