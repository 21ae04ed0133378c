#include "recolor/recolor.h"

#include "plumbline/command.h"
#include "recolor/fabrics.h"

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)shader, (void)params, (void)watched, (void)err;
    out->state.reads = PLUMB_READS_UV;
    out->state.flat_varyings = 3 * (1 + PLUMB_MOST_SECTIONS);
    return PLUMB_OK;
}

#define PARAM(label, field, text)                                                                  \
    .name = (label), .doc = (text), .offset = offsetof(plumb_recolor_params, field)
#define COLOR(number)                                                                              \
    PARAM("color_" #number, colors[(number)-1], "the colour chosen for section " #number),         \
        .rows = 3, .source_color = true, .initial = PLUMB_INITIAL(1, 1, 1)
#define MAP(label, map, text) PARAM(label, maps[map], text), .type = PLUMB_PARAM_SAMPLER

static const plumb_param params[] = {
    {COLOR(1)},
    {COLOR(2)},
    {COLOR(3)},
    {COLOR(4)},
    {PARAM("kept_color", kept_color, "the base colour of the texels that are in no section"),
     .rows = 3, .source_color = true, .initial = PLUMB_INITIAL(0.5, 0.5, 0.5)},
    {PARAM("delta_range", delta_range, "the distance in L, a and b that 127 levels stand for"),
     .rows = 3, .initial = PLUMB_INITIAL(1, 0.52, 0.52)},
    {PARAM("roughness", roughness, "0 for a mirror, 1 for matt"), .initial = PLUMB_INITIAL(1),
     .high = 1},
    {MAP("sections", PLUMB_MAP_SECTIONS, "the shares of sections 1 to 3, and 1 less that of 4"),
     .texture_default = PLUMB_DEFAULT_BLACK},
    {MAP("delta", PLUMB_MAP_DELTA, "each texel's distance from its base colour, in Oklab")},
    {MAP("delta_fine", PLUMB_MAP_DELTA_FINE, "what `delta` lost to its eight bits")},
};

static const plumb_value values[PLUMB_RECOLOR_VALUE_COUNT] = {
    [PLUMB_RECOLOR_SHARES] = {"shares", "the texture of sections, filtered", 4, 0},
    [PLUMB_RECOLOR_OFFSET] = {"offset", "the distance from the base colour, in Oklab", 3, 0},
    [PLUMB_RECOLOR_CHOSEN] = {"chosen", "the section's colour, in Oklab", 3, 0},
};

const plumb_shader plumb_recolor_shader = {
    .name = "recolor",
    .doc = "A texture whose sections take any colour",
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(plumb_recolor_params),
    .values = values,
    .value_count = PLUMB_COUNT(values),
    .prepare = prepare,
    .kernels = PLUMB_KERNEL_TABLE(plumb_recolor_kernels),
    .original = PLUMB_REF_DIR "/recolor/recolor.gdshader",
};

plumb_status plumb_register_recolor(plumb_registry *registry, plumb_error *err)
{
    PLUMB_TRY(plumb_registry_add_shader(registry, &plumb_recolor_shader, err));
    PLUMB_TRY(plumb_register_fabrics(registry, err));
    return plumb_registry_add_command(registry, &plumb_bake_recolor_command, err);
}
