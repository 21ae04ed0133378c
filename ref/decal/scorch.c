#include "decal/scorch.h"

#include "decal/decal.h"
#include "godot/canvas.h"

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)shader;
    (void)params;
    (void)watched;
    (void)err;
    out->state = plumb_canvas_state(PLUMB_BLEND_DISABLED);
    out->scratch_size = PLUMB_SCORCH_SMUDGE_COUNT * sizeof(plumb_scorch_smudge);
    return PLUMB_OK;
}

#define PARAM(field, text)                                                                         \
    .name = #field, .doc = (text), .offset = offsetof(plumb_scorch_params, field)

static const plumb_param params[] = {
    {PARAM(seed, "any number; each gives another mark")},
    {PARAM(soot_color, "the colour where the mark is thick"), .rows = 3, .source_color = true,
     .initial = PLUMB_INITIAL(0.04, 0.038, 0.038)},
    {PARAM(singe_color, "the colour where it is thin"), .rows = 3, .source_color = true,
     .initial = PLUMB_INITIAL(0.2, 0.14, 0.09)},
    {PARAM(smudge_strength, "multiplies the smudges"), .initial = PLUMB_INITIAL(1.5), .high = 4},
    {PARAM(core_radius, "how far the blobs reach, where the picture's edge is 1"),
     .initial = PLUMB_INITIAL(0.4), .low = 0.05, .high = 1},
    {PARAM(rim_start, "where the mark starts to fade; it is gone at 0.95"),
     .initial = PLUMB_INITIAL(0.5), .high = 0.9},
    {PARAM(random_texture, "white noise"), .type = PLUMB_PARAM_SAMPLER,
     .sampler = {.magnify = PLUMB_FILTER_NEAREST,
                 .minify = PLUMB_FILTER_NEAREST,
                 .mip = PLUMB_MIP_NONE},
     .generated_default = "scorch_random"},
    {PARAM(smudge_texture, "a smudge in each channel"), .type = PLUMB_PARAM_SAMPLER,
     .sampler = {.wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP}},
     .generated_default = "scorch_smudge"},
    {PARAM(noise_texture, "Perlin noise that tiles"), .type = PLUMB_PARAM_SAMPLER,
     .generated_default = "scorch_noise"},
};

static const plumb_value values[PLUMB_SCORCH_VALUE_COUNT] = {
    [PLUMB_SCORCH_FIRST] = {"first", "the random scale, turn and offset of the first smudge", 3, 0},
    [PLUMB_SCORCH_SMUDGES] = {"smudges", "the sum of the three smudges", 1, 0},
    [PLUMB_SCORCH_BLOBS] = {"blobs", "what fills the middle", 1, 0},
    [PLUMB_SCORCH_RIM] = {"rim", "1 in the middle, 0 at the rim", 1, 0},
    [PLUMB_SCORCH_SCORCH] = {"scorch", "the mark's opacity", 1, 0},
};

const plumb_shader plumb_scorch_shader = {
    .name = "scorch",
    .doc = "Paints a scorch mark for a decal, another for each seed",
    .kind = PLUMB_SHADER_CANVAS_ITEM,
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(plumb_scorch_params),
    .values = values,
    .value_count = PLUMB_COUNT(values),
    .prepare = prepare,
    .kernels = PLUMB_KERNEL_TABLE(plumb_scorch_kernels),
    .original = PLUMB_REF_DIR "/decal/scorch.gdshader",
};

plumb_status plumb_register_decals(plumb_registry *registry, plumb_error *err)
{
    PLUMB_TRY(plumb_register_decal_pictures(registry, err));
    return plumb_registry_add_shader(registry, &plumb_scorch_shader, err);
}
