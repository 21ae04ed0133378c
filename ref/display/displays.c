#include "display/displays.h"

#include "godot/canvas.h"

#define PARAM(block, field, text)                                                                  \
    .name = #field, .doc = (text), .offset = offsetof(plumb_##block##_params, field)

#define COLOR(...) .rows = 3, .source_color = true, .initial = PLUMB_INITIAL(__VA_ARGS__)

#define CLAMPED                                                                                    \
    .mip = PLUMB_MIP_NONE, .wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP}

// clang-format off
#define BLUR_PARAMS                                                                                \
    {PARAM(blur, picture, "what it shows"), .type = PLUMB_PARAM_SAMPLER, .source_color = true,     \
     .sampler = {CLAMPED}, .texture_default = PLUMB_DEFAULT_BLACK},                                \
    {PARAM(blur, blur_start, "the depth up to which the picture stays sharp"),                     \
     .initial = PLUMB_INITIAL(0.5), .high = 10},                                                   \
    {PARAM(blur, blur_growth, "texels of blur for each metre beyond that"),                        \
     .initial = PLUMB_INITIAL(2), .high = 16},                                                     \
    {PARAM(blur, blur_limit, "the most texels of blur"), .initial = PLUMB_INITIAL(24), .high = 64}

#define BLUR_VALUES                                                                                \
    [PLUMB_BLUR_SPREAD] = {"spread", "the width of the blur, in texels", 1, 0},                    \
    [PLUMB_BLUR_BLURRED] = {"blurred", "the mean of the eight taps", 3, 0}
// clang-format on

static const plumb_param display_params[] = {
    BLUR_PARAMS,
    {PARAM(display, off_color, "what the picture's black becomes"), COLOR(0, 0, 0)},
    {PARAM(display, on_color, "what its white becomes"), COLOR(1, 1, 1)},
    {PARAM(display, glow, "the light that it gives"), .initial = PLUMB_INITIAL(1), .high = 8},
    {PARAM(display, reflectance, "the share of the room's light that it gives back"),
     .initial = PLUMB_INITIAL(0.1), .high = 1},
    {PARAM(display, roughness, "of its glass"), .initial = PLUMB_INITIAL(0.3), .high = 1},
};

static const plumb_value display_values[] = {
    BLUR_VALUES,
    [PLUMB_DISPLAY_SHOWN] = {"shown", "the picture in the display's colours", 3, 0},
};

static const plumb_param terminal_params[] = {
    BLUR_PARAMS,
    {PARAM(terminal, phosphor_color, "what the picture's white becomes"), COLOR(0.45, 1, 0.6)},
    {PARAM(terminal, glow, "the light that it gives"), .initial = PLUMB_INITIAL(1.5), .high = 8},
    {PARAM(terminal, black_level, "the share of it where the picture is black"),
     .initial = PLUMB_INITIAL(0.02), .high = 0.2},
    {PARAM(terminal, curvature, "how much the tube bends the picture"),
     .initial = PLUMB_INITIAL(0.06), .high = 0.3},
    {PARAM(terminal, line_count, "scan lines, of both fields"), .initial = PLUMB_INITIAL(96),
     .low = 1, .high = 600},
    {PARAM(terminal, field_rate, "how often a second odd and even lines change over"),
     .initial = PLUMB_INITIAL(15), .high = 60},
    {PARAM(terminal, interlace, "how much dimmer the other field's lines are"),
     .initial = PLUMB_INITIAL(0.6), .high = 1},
    {PARAM(terminal, retrace_rate, "how often a second the retrace rolls down"),
     .initial = PLUMB_INITIAL(0.4), .high = 4},
    {PARAM(terminal, retrace_strength, "the share of the light that it adds"),
     .initial = PLUMB_INITIAL(0.08), .high = 0.5},
};

static const plumb_value terminal_values[] = {
    BLUR_VALUES,
    [PLUMB_TERMINAL_LINES] = {"lines", "1 on the present field's lines, 0 on the others", 1, 0},
    [PLUMB_TERMINAL_RETRACE] = {"retrace", "the glow that trails the rolling beam", 1, 0},
    [PLUMB_TERMINAL_RASTER] = {"raster", "1 on the part of the tube that the beam scans", 1, 0},
};

static const plumb_param projector_params[] = {
    BLUR_PARAMS,
    {PARAM(projector, lens, "where the lens is, in the world"), .rows = 3,
     .initial = PLUMB_INITIAL(0, 0, 2)},
    {PARAM(projector, target, "the point on its axis that is in focus"), .rows = 3},
    {PARAM(projector, up, "which way the image's top lies"), .rows = 3,
     .initial = PLUMB_INITIAL(0, 1, 0)},
    {PARAM(projector, throw_ratio, "the distance over the image's width"),
     .initial = PLUMB_INITIAL(1.5), .low = 0.3, .high = 4},
    {PARAM(projector, energy, "the brightness of white at the target"), .initial = PLUMB_INITIAL(1),
     .high = 8},
    {PARAM(projector, surface_color, "the albedo of what the beam falls on"), COLOR(0.9, 0.9, 0.9)},
    {PARAM(projector, black_level, "the share of the light that leaks through black"),
     .initial = PLUMB_INITIAL(0.03), .high = 0.2},
    {PARAM(projector, defocus, "texels of blur far behind the target"), .initial = PLUMB_INITIAL(8),
     .high = 32},
};

static const plumb_value projector_values[] = {
    BLUR_VALUES,
    [PLUMB_PROJECTOR_GATE] = {"gate", "1 inside the image's frame", 1, 0},
    [PLUMB_PROJECTOR_BEAM] = {"beam", "the light that arrives, where the target's is 1", 1, 0},
};

static const plumb_param ghosting_params[] = {
    {PARAM(ghosting, previous, "the frame before: \"previous_frame\""), .type = PLUMB_PARAM_SAMPLER,
     .sampler = {.magnify = PLUMB_FILTER_NEAREST, .minify = PLUMB_FILTER_NEAREST, CLAMPED},
     .texture_default = PLUMB_DEFAULT_BLACK},
    {PARAM(ghosting, persistence, "the share of its level that a pixel keeps for the next frame"),
     .initial = PLUMB_INITIAL(0.7), .high = 1},
};

static const plumb_value ghosting_values[] = {
    [PLUMB_GHOSTING_CURRENT] = {"current", "this frame's picture", 3, 0},
    [PLUMB_GHOSTING_GHOST] = {"ghost", "what lingers of the frame before", 3, 0},
};

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)params;
    (void)watched;
    (void)err;
    if (shader->kind == PLUMB_SHADER_CANVAS_ITEM) {
        out->state = plumb_canvas_state(PLUMB_BLEND_MIX);
    } else if (shader->params == projector_params) {
        out->state = (plumb_render_state){.blend = PLUMB_BLEND_ADD,
                                          .depth_draw = PLUMB_DEPTH_DRAW_NEVER,
                                          .modes = PLUMB_MODE_UNSHADED | PLUMB_MODE_FOG_DISABLED,
                                          .reads = PLUMB_READS_VERTEX | PLUMB_READS_NORMAL};
    } else {
        out->state.reads = PLUMB_READS_VERTEX | PLUMB_READS_UV;
    }
    return PLUMB_OK;
}

#define SHADER(id, text)                                                                           \
    .name = #id, .doc = (text), .params = id##_params, .param_count = PLUMB_COUNT(id##_params),    \
    .params_size = sizeof(plumb_##id##_params), .values = id##_values,                             \
    .value_count = PLUMB_COUNT(id##_values), .prepare = prepare,                                   \
    .original = PLUMB_REF_DIR "/display/" #id ".gdshader"

static const plumb_shader shaders[] = {
    {SHADER(display, "A flat display that blurs its picture with distance, in place of mipmaps"),
     .kernels = PLUMB_KERNEL_TABLE(plumb_display_kernels)},
    {SHADER(terminal, "A tube with interlaced lines and a rolling retrace"),
     .kernels = PLUMB_KERNEL_TABLE(plumb_terminal_kernels)},
    {SHADER(projector, "Adds a projector's image to a surface, as its next pass"),
     .kernels = PLUMB_KERNEL_TABLE(plumb_projector_kernels)},
    {SHADER(ghosting, "A slow LCD's pass, in which the previous frame lingers"),
     .kind = PLUMB_SHADER_CANVAS_ITEM, .kernels = PLUMB_KERNEL_TABLE(plumb_ghosting_kernels)},
};

plumb_status plumb_register_displays(plumb_registry *registry, plumb_error *err)
{
    for (size_t i = 0; i < PLUMB_COUNT(shaders); i++) {
        PLUMB_TRY(plumb_registry_add_shader(registry, &shaders[i], err));
    }
    return PLUMB_OK;
}
