#include "window/window.h"

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)params;
    (void)watched;
    (void)err;
    out->state.cull = PLUMB_CULL_DISABLED;
    out->state.flat_varyings = PLUMB_WINDOW_FLAT_VARYINGS;
    if (shader == &plumb_clear_window_shader) {
        out->state.writes = PLUMB_WRITES_ALPHA;
    }
    return PLUMB_OK;
}

#define PARAM(field, text)                                                                         \
    .name = #field, .doc = (text), .offset = offsetof(plumb_window_params, field)

// The last parameter and the last value are the clear window's alone.
static const plumb_param params[] = {
    {PARAM(glass_color, "the pane's albedo"), .rows = 3, .source_color = true,
     .initial = PLUMB_INITIAL(0.09, 0.11, 0.15)},
    {PARAM(glow_color, "the lamp's colour, which an instance's colour multiplies"), .rows = 3,
     .source_color = true, .initial = PLUMB_INITIAL(1, 0.71, 0.43)},
    {PARAM(glow_energy, "the glow's brightness"), .initial = PLUMB_INITIAL(1), .high = 8},
    {PARAM(fade_start, "the distance up to which there is no glow"), .initial = PLUMB_INITIAL(9),
     .high = 100},
    {PARAM(fade_end, "the distance from which the glow is full"), .initial = PLUMB_INITIAL(18),
     .high = 100},
    {PARAM(house_position, "the middle of the house's floor, in the world"), .rows = 3,
     .scope = PLUMB_SCOPE_INSTANCE},
    {PARAM(house_size, "the house's width, height and depth"), .rows = 3,
     .scope = PLUMB_SCOPE_INSTANCE},
    {PARAM(house_yaw, "the house's turn about y, in degrees"), .scope = PLUMB_SCOPE_INSTANCE},
    {PARAM(near_opacity, "how much of its room the pane hides from near"),
     .initial = PLUMB_INITIAL(0.25), .high = 1},
};

static const plumb_value values[PLUMB_WINDOW_VALUE_COUNT] = {
    [PLUMB_WINDOW_GLOW] = {"glow", "the share of the lamp that the pane shows", 1, 0},
    [PLUMB_WINDOW_OUTSIDE] = {"outside", "1 if the camera is on the pane's outer side", 1, 0},
    [PLUMB_WINDOW_FADE] = {"fade", "0 near the camera, 1 far from it", 1, 0},
    [PLUMB_WINDOW_INDOORS] = {"indoors", "1 if the camera stands in the pane's house", 1, 0},
    [PLUMB_WINDOW_COVER] = {"cover", "how much the pane hides of what is behind it", 1, 0},
};

const plumb_shader plumb_window_shader = {
    .name = "window",
    .doc = "A pane that glows when it is seen from outside and from afar",
    .params = params,
    .param_count = PLUMB_COUNT(params) - 1,
    .params_size = sizeof(plumb_window_params),
    .values = values,
    .value_count = PLUMB_COUNT(values) - 1,
    .prepare = prepare,
    .kernels = PLUMB_KERNEL_TABLE(plumb_window_kernels),
    .original = PLUMB_REF_DIR "/window/window.gdshader",
};

const plumb_shader plumb_clear_window_shader = {
    .name = "clear_window",
    .doc = "A pane that is clear from near and from inside, and glows from afar",
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(plumb_window_params),
    .values = values,
    .value_count = PLUMB_COUNT(values),
    .prepare = prepare,
    .kernels = PLUMB_KERNEL_TABLE(plumb_clear_window_kernels),
    .original = PLUMB_REF_DIR "/window/clear_window.gdshader",
};
