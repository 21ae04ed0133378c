// glTF materials as parameters of the shader `standard`.
#include "assets/gltf/reader.h"

enum {
    MOST_MAPS = 6
};

typedef struct draft {
    gltf_reader *reader;
    json_t *params;
    plumb_texture_spec *textures;
    size_t texture_count;
} draft;

// Takes `value`.
static void set(draft *material, const char *param, json_t *value)
{
    if (json_object_set_new(material->params, param, value) != 0) {
        plumb_gltf_allocated(&material->reader->root, NULL);
    }
}

static void set_number(draft *material, const char *param, gltf_value value, float fallback)
{
    set(material, param, json_real((double)plumb_gltf_number(value, fallback)));
}

// Colours too: an array is taken as it is, and glTF's factors are linear.
static void set_vector(draft *material, const char *param, const float *numbers, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, json_real((double)numbers[i])) != 0) {
            plumb_gltf_allocated(&material->reader->root, NULL);
        }
    }
    set(material, param, array);
}

typedef struct map_params {
    const char *texture, *on_uv2, *uv_transform;
} map_params;

#define MAP(prefix) ((map_params){prefix "_texture", prefix "_on_uv2", prefix "_uv_transform"})

// Returns whether the material has this map.
static bool set_map(draft *material, map_params names, gltf_value info)
{
    if (!info.json) {
        return false;
    }
    plumb_texture_spec *texture = &material->textures[material->texture_count++];
    plumb_gltf_texture(material->reader, info, texture);
    texture->param = names.texture;
    if (plumb_gltf_uv_set(info) == 1) {
        set(material, names.on_uv2, json_true());
    }
    float transform[9];
    if (plumb_gltf_uv_transform(info, transform)) {
        set_vector(material, names.uv_transform, transform, PLUMB_COUNT(transform));
    }
    return true;
}

static void set_color(draft *material, gltf_value json)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    static const char *const transparencies[] = {"opaque", "scissor", "depth_pre_pass"};
    const gltf_value pbr = plumb_gltf_member(json, "pbrMetallicRoughness");
    float color[] = {1.0f, 1.0f, 1.0f, 1.0f};
    plumb_gltf_numbers(plumb_gltf_member(pbr, "baseColorFactor"), PLUMB_COUNT(color), color);
    set_vector(material, "albedo", color, PLUMB_COUNT(color));
    set_map(material, MAP("albedo"), plumb_gltf_member(pbr, "baseColorTexture"));
    set(material, "transparency",
        json_string(
            transparencies[plumb_gltf_choice(plumb_gltf_member(json, "alphaMode"), alpha_modes)]));
    set_number(material, "alpha_scissor_threshold", plumb_gltf_member(json, "alphaCutoff"), 0.5f);
}

static void set_finish(draft *material, gltf_value json)
{
    // A primitive with no material is white and matt, as Godot imports it; glTF's is a metal.
    const gltf_value pbr = plumb_gltf_member(json, "pbrMetallicRoughness");
    set_number(material, "metallic", plumb_gltf_member(pbr, "metallicFactor"),
               json.json ? 1.0f : 0.0f);
    set_number(material, "roughness", plumb_gltf_member(pbr, "roughnessFactor"), 1.0f);
    const gltf_value packed = plumb_gltf_member(pbr, "metallicRoughnessTexture");
    if (set_map(material, MAP("metallic"), packed) && set_map(material, MAP("roughness"), packed)) {
        set(material, "metallic_texture_channel", json_string("blue"));
        set(material, "roughness_texture_channel", json_string("green"));
    }
    const gltf_value normal = plumb_gltf_member(json, "normalTexture");
    if (set_map(material, MAP("normal"), normal)) {
        set_number(material, "normal_scale", plumb_gltf_member(normal, "scale"), 1.0f);
    }
    const gltf_value occlusion = plumb_gltf_member(json, "occlusionTexture");
    if (set_map(material, MAP("ao"), occlusion)) {
        set_number(material, "ao_strength", plumb_gltf_member(occlusion, "strength"), 1.0f);
    }
}

static void set_emission(draft *material, gltf_value json)
{
    float color[] = {0.0f, 0.0f, 0.0f};
    plumb_gltf_numbers(plumb_gltf_member(json, "emissiveFactor"), PLUMB_COUNT(color), color);
    set_vector(material, "emission", color, PLUMB_COUNT(color));
    const gltf_value strength = plumb_gltf_extension(json, "KHR_materials_emissive_strength");
    set_number(material, "emission_energy", plumb_gltf_member(strength, "emissiveStrength"), 1.0f);
    if (set_map(material, MAP("emission"), plumb_gltf_member(json, "emissiveTexture"))) {
        set(material, "emission_operator", json_string("multiply"));
    }
}

static bool is_double_sided(gltf_value json)
{
    return plumb_gltf_bool(plumb_gltf_member(json, "doubleSided"), false);
}

static void set_params(draft *material, gltf_value json, unsigned variant)
{
    set_color(material, json);
    if (variant & GLTF_WITH_COLORS) {
        set(material, "vertex_color_use_as_albedo", json_true());
    }
    if (is_double_sided(json)) {
        set(material, "cull", json_string("disabled"));
    }
    if ((variant & GLTF_WITHOUT_NORMALS) ||
        plumb_gltf_extension(json, "KHR_materials_unlit").json) {
        set(material, "unshaded", json_true());
        return;
    }
    set_finish(material, json);
    set_emission(material, json);
    // Godot takes the outside of a mirrored mesh for its back, and negates the normal there.
    if (variant & GLTF_MIRRORED) {
        set(material, "flip_normal", json_true());
    }
}

static const plumb_material_spec *make_material(gltf_reader *reader, gltf_value json,
                                                unsigned variant)
{
    plumb_material_spec *spec = GLTF_KEPT(reader, plumb_material_spec, 1);
    draft material = {.reader = reader, .params = json_object()};
    material.textures = GLTF_KEPT(reader, plumb_texture_spec, MOST_MAPS);
    if (json_array_append_new(reader->model->material_params, material.params) != 0 || !spec ||
        !material.textures) {
        return plumb_gltf_allocated(&reader->root, NULL);
    }
    set_params(&material, json, variant);
    *spec = (plumb_material_spec){
        .name = json.json ? plumb_gltf_name(reader, json, "material") : "default",
        .shader = "standard",
        .params = material.params,
        .textures = material.textures,
        .texture_count = material.texture_count,
    };
    return spec;
}

const plumb_material_spec *plumb_gltf_material(gltf_reader *reader, gltf_value reference,
                                               unsigned variant)
{
    const gltf_value json = plumb_gltf_lookup(reader, reference, "materials");
    if (!is_double_sided(json)) {
        variant &= ~(unsigned)GLTF_MIRRORED;
    }
    const size_t index = json.json
                             ? plumb_gltf_index(&json)
                             : plumb_gltf_length(plumb_gltf_member(reader->root, "materials"));
    const plumb_material_spec **spec = &reader->materials[index].variants[variant];
    if (!*spec && !plumb_gltf_failed(&json)) {
        *spec = make_material(reader, json, variant);
    }
    return *spec;
}
