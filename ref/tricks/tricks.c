#include "tricks/tricks.h"

#define PARAM(label, field, text)                                                                  \
    .name = (label), .doc = (text), .offset = offsetof(plumb_trick_params, field)
#define CARD(field, text)                                                                          \
    .name = #field, .doc = (text), .offset = offsetof(plumb_helper_card_params, field)
#define CELL(index) .type = PLUMB_PARAM_INT, .initial = PLUMB_INITIAL(index), .high = 15

// clang-format off
#define SURFACE_PARAMS                                                                             \
    {PARAM("albedo", albedo, "multiplies the texture"), .rows = 3, .source_color = true,           \
     .initial = PLUMB_INITIAL(1, 1, 1)},                                                           \
    {PARAM("albedo_texture", albedo_texture, "the coarse texture"), .type = PLUMB_PARAM_SAMPLER,   \
     .source_color = true},                                                                        \
    {PARAM("roughness", roughness, "0 for a mirror, 1 for matt"), .initial = PLUMB_INITIAL(1),     \
     .high = 1}

#define DETAIL_PARAMS                                                                              \
    SURFACE_PARAMS,                                                                                \
    {PARAM("detail_atlas", map, "sixteen detail maps"), .type = PLUMB_PARAM_SAMPLER,               \
     .generated_default = "detail_atlas"},                                                         \
    {PARAM("detail_tiling", tiling, "how often a map repeats as UV runs from 0 to 1"), .rows = 2,  \
     .initial = PLUMB_INITIAL(4, 4)},                                                              \
    {PARAM("detail_strength", strength, "1 for the contrast of the baked image"),                  \
     .initial = PLUMB_INITIAL(1), .high = 4}
// clang-format on

#define BASE_VALUE "base", "the colour before its detail", 3, 0
#define DETAIL_VALUE "detail", "the map: over mid-grey where it darkens", 3, 0

static const plumb_param detail_params[] = {
    DETAIL_PARAMS,
    {PARAM("detail_index", indices[0], "the map's cell in the atlas"), CELL(0)},
};

static const plumb_value detail_values[] = {
    [PLUMB_DETAIL_BASE] = {BASE_VALUE},
    [PLUMB_DETAIL_DETAIL] = {DETAIL_VALUE},
};

static const plumb_param detail_multi_params[] = {
    DETAIL_PARAMS,
    {PARAM("detail_index_1", indices[0], "the cell for greys up to 0.3"), CELL(0)},
    {PARAM("detail_index_2", indices[1], "the cell for greys up to 0.6"), CELL(1)},
    {PARAM("detail_index_3", indices[2], "the cell for lighter greys"), CELL(2)},
    {PARAM("detail_mask", mask, "the grey that picks a map; black picks none"),
     .type = PLUMB_PARAM_SAMPLER, .texture_default = PLUMB_DEFAULT_BLACK,
     .sampler = {.magnify = PLUMB_FILTER_NEAREST,
                 .minify = PLUMB_FILTER_NEAREST,
                 .mip = PLUMB_MIP_NONE}},
};

static const plumb_value detail_multi_values[] = {
    [PLUMB_MULTI_BASE] = {BASE_VALUE},
    [PLUMB_MULTI_MASK] = {"mask", "the mask's grey", 1, 0},
    [PLUMB_MULTI_CHOICE] = {"choice", "red, green or blue for the three maps; black for none", 3,
                            0},
    [PLUMB_MULTI_DETAIL] = {DETAIL_VALUE},
};

static const plumb_param faceted_params[] = {
    SURFACE_PARAMS,
    {PARAM("facet_texture", map, "each texel's offset from its cell's centre"),
     .type = PLUMB_PARAM_SAMPLER, .texture_default = PLUMB_DEFAULT_NORMAL,
     .generated_default = "facet_strokes"},
    {PARAM("facet_tiling", tiling, "how often the cells repeat as UV runs from 0 to 1"), .rows = 2,
     .initial = PLUMB_INITIAL(4, 4)},
    {PARAM("facet_strength", strength, "0 for plain UVs, 1 for one colour in each cell"),
     .initial = PLUMB_INITIAL(1), .high = 1},
};

static const plumb_value faceted_values[] = {
    [PLUMB_FACETED_CENTER] = {"center", "the UV of the cell's centre", 2, 0},
    [PLUMB_FACETED_FACETED] = {"faceted", "the UV that is read", 2, 0},
    [PLUMB_FACETED_BASE] = {"base", "the colour found there", 3, 0},
};

static const plumb_param helper_card_params[] = {
    {CARD(sweep_period, "seconds from black to white and back"), .initial = PLUMB_INITIAL(4),
     .low = 0.1, .high = 10},
    {CARD(range_low, "the ring's inner radius"), .initial = PLUMB_INITIAL(0.3), .high = 1},
    {CARD(range_high, "its outer radius"), .initial = PLUMB_INITIAL(0.6), .high = 1},
    {CARD(grid_spacing, "of the third column"), .initial = PLUMB_INITIAL(0.15), .low = 0.01,
     .high = 1},
    {CARD(atlas, "sixteen tiles"), .type = PLUMB_PARAM_SAMPLER, .source_color = true,
     .generated_default = "detail_atlas"},
    {CARD(atlas_index, "the tile that the last column repeats"), CELL(0)},
};

static const plumb_value helper_card_values[] = {
    [PLUMB_CARD_SWEPT] = {"swept", "sweep, four seconds later at the bottom", 1, 0},
    [PLUMB_CARD_IN_RANGE] = {"in_range", "range_mask of the distance from a column's middle", 1, 0},
    [PLUMB_CARD_SNAPPED] = {"snapped", "snap_to_grid of a place, then of its colour", 3, 0},
    [PLUMB_CARD_TILED] = {"tiled", "atlas_texture", 3, 0},
};

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)params, (void)watched, (void)err;
    out->state.reads = PLUMB_READS_UV;
    out->state.modes = shader->params == helper_card_params ? PLUMB_MODE_UNSHADED : 0;
    return PLUMB_OK;
}

#define SHADER(id, block, text)                                                                    \
    .name = #id, .doc = (text), .params = id##_params, .param_count = PLUMB_COUNT(id##_params),    \
    .params_size = sizeof(block), .values = id##_values, .value_count = PLUMB_COUNT(id##_values),  \
    .prepare = prepare, .kernels = PLUMB_KERNEL_TABLE(plumb_##id##_kernels),                       \
    .original = PLUMB_REF_DIR "/tricks/" #id ".gdshader"

static const plumb_shader shaders[] = {
    {SHADER(detail, plumb_trick_params, "A surface with a detail map")},
    {SHADER(detail_multi, plumb_trick_params, "A surface whose mask picks among three details")},
    {SHADER(faceted, plumb_trick_params, "A surface whose texture breaks into flat cells")},
    {SHADER(helper_card, plumb_helper_card_params, "The include library's helpers at work")},
};

plumb_status plumb_register_tricks(plumb_registry *registry, plumb_error *err)
{
    for (size_t i = 0; i < PLUMB_COUNT(shaders); i++) {
        PLUMB_TRY(plumb_registry_add_shader(registry, &shaders[i], err));
    }
    PLUMB_TRY(plumb_register_trick_pictures(registry, err));
    return plumb_register_trick_commands(registry, err);
}
