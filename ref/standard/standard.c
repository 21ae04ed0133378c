// The standard material's parameters and values.
#include "standard/standard.h"

#include "standard/material.h"

#include <stdlib.h>

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_standard_kernels);

#define CHOICES(...) ((const plumb_choice[]){__VA_ARGS__, {NULL, 0}})

#define FIELD(field, kind, text)                                                                   \
    .name = #field, .doc = (text), .type = PLUMB_PARAM_##kind,                                     \
    .offset = offsetof(standard_params, field)

#define MAP_FIELD(label, map, field, kind, text)                                                   \
    .name = (label), .doc = (text), .type = PLUMB_PARAM_##kind,                                    \
    .offset = offsetof(standard_params, maps[map].field)

#define TEXTURE(prefix, map, text) MAP_FIELD(#prefix "_texture", map, texture, SAMPLER, text)

#define ON_UV2(prefix, map)                                                                        \
    MAP_FIELD(#prefix "_on_uv2", map, on_uv2, BOOL, "Lay this map by the second UV set.")

#define UV_TRANSFORM(prefix, map)                                                                  \
    MAP_FIELD(#prefix "_uv_transform", map, uv_transform, FLOAT,                                   \
              "Applied to (u, v, 1) for this map alone."),                                         \
        .rows = 3, .columns = 3

#define CHANNEL(prefix, map)                                                                       \
    MAP_FIELD(#prefix "_texture_channel", map, channel, INT, "The channel that holds this map."),  \
        .choices = channels

static const plumb_choice channels[] = {
    {"red", CHANNEL_RED},     {"green", CHANNEL_GREEN},         {"blue", CHANNEL_BLUE},
    {"alpha", CHANNEL_ALPHA}, {"grayscale", CHANNEL_GRAYSCALE}, {NULL, 0},
};

static const plumb_choice filters[] = {
    {"nearest", FILTER_NEAREST},
    {"linear", FILTER_LINEAR},
    {"nearest_mipmap", FILTER_NEAREST_MIPMAP},
    {"linear_mipmap", FILTER_LINEAR_MIPMAP},
    {"nearest_mipmap_anisotropic", FILTER_NEAREST_MIPMAP_ANISOTROPIC},
    {"linear_mipmap_anisotropic", FILTER_LINEAR_MIPMAP_ANISOTROPIC},
    {NULL, 0},
};

static const plumb_param params[] = {
    {FIELD(albedo, FLOAT, "Base colour and alpha."), .rows = 4, .source_color = true,
     .initial = PLUMB_INITIAL(1, 1, 1, 1)},
    {TEXTURE(albedo, MAP_ALBEDO, "Multiplies albedo."), .source_color = true},
    {ON_UV2(albedo, MAP_ALBEDO)},
    {UV_TRANSFORM(albedo, MAP_ALBEDO)},
    {FIELD(vertex_color_use_as_albedo, BOOL, "Multiply albedo by vertex and instance colours.")},

    {FIELD(metallic, FLOAT, "0 for a dielectric, 1 for a metal."), .high = 1},
    {TEXTURE(metallic, MAP_METALLIC, "Multiplies metallic.")},
    {CHANNEL(metallic, MAP_METALLIC)},
    {ON_UV2(metallic, MAP_METALLIC)},
    {UV_TRANSFORM(metallic, MAP_METALLIC)},
    {FIELD(specular, FLOAT, "A dielectric's reflectance; 0.5 is 4%."), .high = 1,
     .initial = PLUMB_INITIAL(0.5)},

    {FIELD(roughness, FLOAT, "0 for a mirror, 1 for matt."), .high = 1,
     .initial = PLUMB_INITIAL(1)},
    {TEXTURE(roughness, MAP_ROUGHNESS, "Multiplies roughness.")},
    {CHANNEL(roughness, MAP_ROUGHNESS)},
    {ON_UV2(roughness, MAP_ROUGHNESS)},
    {UV_TRANSFORM(roughness, MAP_ROUGHNESS)},

    {FIELD(emission, FLOAT, "The colour given off."), .rows = 3, .source_color = true},
    {FIELD(emission_energy, FLOAT, "Multiplies emission and its map."), .high = 16,
     .initial = PLUMB_INITIAL(1)},
    {TEXTURE(emission, MAP_EMISSION, "Adds to emission, or multiplies it."), .source_color = true,
     .texture_default = PLUMB_DEFAULT_BLACK},
    {FIELD(emission_operator, INT, "How emission and its map combine."),
     .choices = CHOICES({"add", EMISSION_ADD}, {"multiply", EMISSION_MULTIPLY})},
    {ON_UV2(emission, MAP_EMISSION)},
    {UV_TRANSFORM(emission, MAP_EMISSION)},

    {TEXTURE(normal, MAP_NORMAL, "A tangent-space normal map, green upwards.")},
    {FIELD(normal_scale, FLOAT, "The strength of the normal map."), .low = -16, .high = 16,
     .initial = PLUMB_INITIAL(1)},
    {ON_UV2(normal, MAP_NORMAL)},
    {UV_TRANSFORM(normal, MAP_NORMAL)},
    {FIELD(flip_normal, BOOL, "Negate the normal, as a mirrored double-sided mesh needs.")},

    {TEXTURE(ao, MAP_AO, "Ambient occlusion: the share of ambient light that arrives.")},
    {CHANNEL(ao, MAP_AO)},
    {FIELD(ao_strength, FLOAT, "How much of the occlusion map applies."), .high = 1,
     .initial = PLUMB_INITIAL(1)},
    {FIELD(ao_light_affect, FLOAT, "How much occlusion dims direct light."), .high = 1},
    {ON_UV2(ao, MAP_AO)},
    {UV_TRANSFORM(ao, MAP_AO)},

    {FIELD(uv1_scale, FLOAT, "Multiplies UV."), .rows = 2, .initial = PLUMB_INITIAL(1, 1)},
    {FIELD(uv1_offset, FLOAT, "Then adds to UV."), .rows = 2},
    {FIELD(uv2_scale, FLOAT, "Multiplies UV2."), .rows = 2, .initial = PLUMB_INITIAL(1, 1)},
    {FIELD(uv2_offset, FLOAT, "Then adds to UV2."), .rows = 2},
    {FIELD(texture_filter, INT, "The filter of every map."), .choices = filters,
     .initial = PLUMB_INITIAL(FILTER_LINEAR_MIPMAP)},
    {FIELD(texture_repeat, BOOL, "Repeat the maps, or clamp them."), .initial = PLUMB_INITIAL(1)},

    {FIELD(transparency, INT, "What alpha does."),
     .choices = CHOICES({"opaque", TRANSPARENCY_OPAQUE}, {"blend", TRANSPARENCY_BLEND},
                        {"scissor", TRANSPARENCY_SCISSOR},
                        {"depth_pre_pass", TRANSPARENCY_DEPTH_PRE_PASS})},
    {FIELD(alpha_scissor_threshold, FLOAT, "Under scissor, the least alpha that is drawn."),
     .high = 1, .initial = PLUMB_INITIAL(0.5)},
    {FIELD(blend_mode, INT, "How the colour meets what lies behind."),
     .choices =
         CHOICES({"mix", PLUMB_BLEND_MIX}, {"add", PLUMB_BLEND_ADD}, {"sub", PLUMB_BLEND_SUB},
                 {"mul", PLUMB_BLEND_MUL}, {"premul_alpha", PLUMB_BLEND_PREMUL_ALPHA})},
    {FIELD(cull, INT, "Which faces are left out."),
     .choices = CHOICES({"back", PLUMB_CULL_BACK}, {"front", PLUMB_CULL_FRONT},
                        {"disabled", PLUMB_CULL_DISABLED})},
    {FIELD(depth_draw_mode, INT, "When depth is written."),
     .choices = CHOICES({"opaque", PLUMB_DEPTH_DRAW_OPAQUE}, {"always", PLUMB_DEPTH_DRAW_ALWAYS},
                        {"never", PLUMB_DEPTH_DRAW_NEVER})},
    {FIELD(no_depth_test, BOOL, "Draw over whatever is nearer.")},

    {FIELD(unshaded, BOOL, "Show albedo alone, with no light or emission.")},
    {FIELD(diffuse_mode, INT, "The diffuse term."),
     .choices = CHOICES({"burley", DIFFUSE_BURLEY}, {"lambert", DIFFUSE_LAMBERT},
                        {"lambert_wrap", DIFFUSE_LAMBERT_WRAP}, {"toon", DIFFUSE_TOON})},
    {FIELD(specular_mode, INT, "The specular term."),
     .choices = CHOICES({"schlick_ggx", PLUMB_SPECULAR_SCHLICK_GGX}, {"toon", PLUMB_SPECULAR_TOON},
                        {"disabled", PLUMB_SPECULAR_DISABLED})},
    {FIELD(disable_ambient_light, BOOL, "Take no ambient light.")},
    {FIELD(disable_fog, BOOL, "Take no fog.")},

    {FIELD(use_point_size, BOOL, "Draw points at point_size, with the albedo map across each.")},
    {FIELD(point_size, FLOAT, "In pixels."), .low = 0.1, .high = 128, .initial = PLUMB_INITIAL(1)},
};

// Named as in the original, where `albedo` and its kin are the uniforms.
static const plumb_value values[] = {
    [VALUE_ALBEDO] = {"ALBEDO", "Linear base colour, with its map and vertex colour.", 3, 0},
    [VALUE_ALPHA] = {"alpha", "Alpha, whether or not transparency uses it.", 1, 0},
    [VALUE_METALLIC] = {"METALLIC", "Metallic, with its map.", 1, 0},
    [VALUE_ROUGHNESS] = {"ROUGHNESS", "Roughness, with its map.", 1, 0},
    [VALUE_EMISSION] = {"EMISSION", "Linear emission, with its map and energy.", 3, 0},
    [VALUE_NORMAL_MAP] = {"normal_map", "The normal map's texel.", 3, 0},
    [VALUE_AO] = {"ao", "The share of ambient light that arrives.", 1, 0},
    [VALUE_UV] = {"uv", "The first UV set, scaled and offset.", 2, 0},
};

const plumb_shader plumb_standard_shader = {
    .name = "standard",
    .doc = "Godot's StandardMaterial3D, which also shows glTF materials.",
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(standard_params),
    .values = values,
    .value_count = PLUMB_COUNT(values),
    .prepare = plumb_standard_prepare,
    .release = free,
    .kernels = PLUMB_KERNEL_TABLE(plumb_standard_kernels),
    .original = PLUMB_REF_DIR "/standard/standard.gdshader",
    .of_engine = true,
    .original_macros = plumb_standard_macros,
};

plumb_status plumb_register_standard(plumb_registry *registry, plumb_error *err)
{
    return plumb_registry_add_shader(registry, &plumb_standard_shader, err);
}
