// The options of every command that reads a scene.
#include "plumbline/command.h"

#include "base/pool.h"
#include "plumbline/film.h"

#include <stdlib.h>
#include <string.h>

const plumb_option plumb_option_shot = {
    .name = "--shot", .value = "NAME", .help = "the shot of this name, from a scene's \"shots\""};
const plumb_option plumb_option_frame = {
    .name = "--frame", .value = "N", .help = "this frame of a scene's \"film\", counted from 0"};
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

static plumb_status read_frame(const plumb_call *call, plumb_shot_options *out, plumb_error *err)
{
    const char *typed = plumb_call_value(call, &plumb_option_frame);
    if (!typed) {
        return PLUMB_OK;
    }
    char *end = NULL;
    const long frame = strtol(typed, &end, 10);
    if (*end || frame < 0 || frame >= PLUMB_MAX_FRAMES) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "--frame %s: expected a whole number from 0 to %d", typed,
                          PLUMB_MAX_FRAMES - 1);
    }
    out->at_frame = true;
    out->frame = (int)frame;
    return PLUMB_OK;
}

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
    return read_frame(call, out, err);
}

plumb_status plumb_call_context_options(const plumb_call *call, plumb_context_options *out,
                                        plumb_error *err)
{
    *out = (plumb_context_options){0};
    PLUMB_TRY(plumb_call_numbers(call, &plumb_option_threads, '\0', PLUMB_MAX_THREADS, 1,
                                 &out->threads, err));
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
