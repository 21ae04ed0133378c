// Materials in glTF's terms.
#include "export/exporting.h"

#include <math.h>
#include <string.h>

static const plumb_material *material_of(const plumb_exporting *self, const plumb_draw *draw)
{
    return &self->shot->frame.materials[draw->material];
}

const void *plumb_export_param(const plumb_material *standard, const char *prefix, const char *rest)
{
    const plumb_shader *shader = standard->shader;
    for (size_t i = 0; i < shader->param_count; i++) {
        const char *after = plumb_after_prefix(shader->params[i].name, prefix);
        if (after && strcmp(after, rest) == 0) {
            return (const char *)standard->params + shader->params[i].offset;
        }
    }
    return NULL;
}

bool plumb_export_is_standard(const plumb_material *material)
{
    return material->shader->of_engine && strcmp(material->shader->name, "standard") == 0;
}

bool plumb_export_shows_vertex_colors(const plumb_material *material)
{
    return plumb_export_is_standard(material)
               ? PLUMB_STANDARD(material, int32_t, "vertex_color_use_as_albedo", "") != 0
               : (material->prepared.state.reads & PLUMB_READS_COLOR) != 0;
}

static void set_extension(plumb_exporting *self, json_t *material, const char *name, json_t *value)
{
    if (!json_object_get(material, "extensions")) {
        plumb_export_set(self, material, "extensions", json_object());
    }
    plumb_export_set(self, json_object_get(material, "extensions"), name, value);
    plumb_export_use_extension(self, name);
}

static void set_emission(plumb_exporting *self, json_t *material, plumb_vec3 light)
{
    float strength = light.x > light.y ? light.x : light.y;
    strength = light.z > strength ? light.z : strength;
    if (!(strength > 0 && isfinite(strength))) {
        return;
    }
    if (strength > 1) {
        light = plumb_vec3_scale(light, 1 / strength);
        set_extension(self, material, "KHR_materials_emissive_strength",
                      json_pack("{sf}", "emissiveStrength", (double)strength));
    }
    light = (plumb_vec3){plumb_saturate(light.x), plumb_saturate(light.y), plumb_saturate(light.z)};
    plumb_export_set(self, material, "emissiveFactor", plumb_json_vec3(light));
}

static void set_alpha_mode(plumb_exporting *self, const plumb_draw *draw, json_t *material)
{
    const plumb_material *source = material_of(self, draw);
    const plumb_render_state *state = &source->prepared.state;
    const bool masked = (state->writes & PLUMB_WRITES_ALPHA_SCISSOR) != 0;
    if (masked && plumb_export_is_standard(source)) {
        const float cutoff = PLUMB_STANDARD(source, float, "alpha_scissor_threshold", "");
        plumb_export_set(self, material, "alphaMode", json_string("MASK"));
        plumb_export_set(self, material, "alphaCutoff", json_real((double)plumb_saturate(cutoff)));
    } else if (!masked && (state->writes & PLUMB_WRITES_ALPHA)) {
        plumb_export_set(self, material, "alphaMode", json_string("BLEND"));
    }
    if (state->blend != PLUMB_BLEND_MIX) {
        plumb_export_lose(self, draw, "its blend mode became \"mix\"");
    }
}

// With it, the file tells how to give a surface its shader again.
static void set_origin(plumb_exporting *self, const plumb_material *source, json_t *material)
{
    json_t *written =
        json_object_get(json_object_get(self->shot->document.expanded, "materials"), source->name);
    if (written && !plumb_export_is_standard(source)) {
        plumb_export_set(self, material, "extras", json_pack("{sO}", "plumbline", written));
    }
}

json_t *plumb_export_plain(plumb_exporting *self, const plumb_draw *draw,
                           const plumb_plain_look *look)
{
    const plumb_material *source = material_of(self, draw);
    json_t *material = json_pack("{so s{s[ffff] sf sf} sb}", "name", plumb_json_text(source->name),
                                 "pbrMetallicRoughness", "baseColorFactor", 1.0, 1.0, 1.0, 1.0,
                                 "metallicFactor", (double)plumb_saturate(look->metallic),
                                 "roughnessFactor", (double)plumb_saturate(look->roughness),
                                 "doubleSided", source->prepared.state.cull == PLUMB_CULL_DISABLED);
    plumb_export_tint(material, look->albedo);
    if (source->prepared.state.modes & PLUMB_MODE_UNSHADED) {
        set_extension(self, material, "KHR_materials_unlit", json_object());
    } else {
        set_emission(self, material, look->emission);
    }
    set_alpha_mode(self, draw, material);
    set_origin(self, source, material);
    return material;
}

void plumb_export_tint(json_t *material, plumb_vec4 color)
{
    const json_t *factor =
        json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorFactor");
    const float channels[] = {color.x, color.y, color.z, color.w};
    for (size_t i = 0; i < PLUMB_COUNT(channels); i++) {
        json_t *channel = json_array_get(factor, i);
        const float product = (float)json_real_value(channel) * channels[i];
        json_real_set(channel, (double)plumb_saturate(product));
    }
}

// ---- The standard material

static void set_map(plumb_exporting *self, json_t *holder, const char *key, json_t *map)
{
    if (map) {
        plumb_export_set(self, holder, key, map);
    }
}

// glTF multiplies the emission and its map, and Godot usually adds them.
static plumb_vec3 emission_of(plumb_exporting *self, const plumb_draw *draw, bool mapped)
{
    const plumb_material *source = material_of(self, draw);
    plumb_vec3 color = PLUMB_STANDARD(source, plumb_vec3, "emission", "");
    const bool multiplies = PLUMB_STANDARD(source, int32_t, "emission_operator", "") != 0;
    if (mapped && !multiplies) {
        if (plumb_vec3_length(color) > 0) {
            plumb_export_lose(self, draw, "the colour added to its emission map is left out");
        }
        color = (plumb_vec3){1, 1, 1};
    }
    const float energy = PLUMB_STANDARD(source, float, "emission_energy", "");
    return plumb_vec3_scale(color, multiplies && !mapped ? 0 : energy);
}

static void set_relief(plumb_exporting *self, const plumb_draw *draw, json_t *material)
{
    const plumb_material *source = material_of(self, draw);
    const bool has_normals = (source->prepared.state.writes & PLUMB_WRITES_NORMAL_MAP) != 0;
    const bool has_tangents = draw->mesh->normals && draw->mesh->tangents;
    json_t *normal = has_normals && has_tangents ? plumb_export_map(self, draw, "normal") : NULL;
    if (normal) {
        plumb_export_set(self, normal, "scale",
                         json_real((double)PLUMB_STANDARD(source, float, "normal_scale", "")));
    } else if (has_normals && !has_tangents) {
        plumb_export_lose(self, draw, "its normal map is left out, as it has no tangents");
    }
    set_map(self, material, "normalTexture", normal);
    json_t *occlusion = plumb_export_map(self, draw, "ao");
    if (occlusion) {
        const float strength = PLUMB_STANDARD(source, float, "ao_strength", "");
        plumb_export_set(self, occlusion, "strength", json_real((double)plumb_saturate(strength)));
    }
    set_map(self, material, "occlusionTexture", occlusion);
}

json_t *plumb_export_standard(plumb_exporting *self, const plumb_draw *draw)
{
    const plumb_material *source = material_of(self, draw);
    const bool lit = !(source->prepared.state.modes & PLUMB_MODE_UNSHADED);
    json_t *emission = lit ? plumb_export_map(self, draw, "emission") : NULL;
    const plumb_plain_look look = {
        .albedo = PLUMB_STANDARD(source, plumb_vec4, "albedo", ""),
        .emission = emission_of(self, draw, emission != NULL),
        .metallic = PLUMB_STANDARD(source, float, "metallic", ""),
        .roughness = PLUMB_STANDARD(source, float, "roughness", ""),
    };
    json_t *material = plumb_export_plain(self, draw, &look);
    json_t *surface = json_object_get(material, "pbrMetallicRoughness");
    set_map(self, material, "emissiveTexture", emission);
    set_map(self, surface, "baseColorTexture", plumb_export_map(self, draw, "albedo"));
    if (lit) {
        set_map(self, surface, "metallicRoughnessTexture",
                plumb_export_map(self, draw, "roughness"));
        set_relief(self, draw, material);
    }
    return material;
}
