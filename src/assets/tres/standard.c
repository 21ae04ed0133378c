// A StandardMaterial3D's properties, as parameters of the shader `standard`, whose choices have
// Godot's numbers. addons/plumbline/standard.gd refers to a file only if it keeps to these.
#include "assets/tres/resource.h"

#include "plumbline/text.h"

#include <string.h>

enum {
    ALPHA_HASH = 3,
    UNSHADED = 0,
    PER_VERTEX = 2,
};

typedef struct property {
    const char *key;
    const char *param; // if it has another name
    const char *needs; // the switch without which it does nothing
    int last_choice;   // 0 unless it is an enum
} property;

static const property properties[] = {
    {.key = "albedo_color", .param = "albedo"},
    {.key = "albedo_texture"},
    {.key = "vertex_color_use_as_albedo"},
    {.key = "metallic"},
    {.key = "metallic_specular", .param = "specular"},
    {.key = "metallic_texture"},
    {.key = "metallic_texture_channel", .last_choice = 4},
    {.key = "roughness"},
    {.key = "roughness_texture"},
    {.key = "roughness_texture_channel", .last_choice = 4},
    {.key = "uv1_scale"},
    {.key = "uv1_offset"},
    {.key = "uv2_scale"},
    {.key = "uv2_offset"},
    {.key = "texture_filter", .last_choice = 5},
    {.key = "texture_repeat"},
    {.key = "transparency", .last_choice = 4},
    {.key = "alpha_scissor_threshold"},
    {.key = "blend_mode", .last_choice = 4},
    {.key = "cull_mode", .param = "cull", .last_choice = 2},
    {.key = "depth_draw_mode", .last_choice = 2},
    {.key = "no_depth_test"},
    {.key = "shading_mode", .param = "unshaded", .last_choice = 2},
    {.key = "diffuse_mode", .last_choice = 3},
    {.key = "specular_mode", .last_choice = 2},
    {.key = "disable_ambient_light"},
    {.key = "disable_fog"},
    {.key = "use_point_size"},
    {.key = "point_size"},
    {.key = "emission", .needs = "emission_enabled"},
    {.key = "emission_energy_multiplier", .param = "emission_energy", .needs = "emission_enabled"},
    {.key = "emission_operator", .needs = "emission_enabled", .last_choice = 1},
    {.key = "emission_on_uv2", .needs = "emission_enabled"},
    {.key = "emission_texture", .needs = "emission_enabled"},
    {.key = "normal_texture", .needs = "normal_enabled"},
    {.key = "normal_scale", .needs = "normal_enabled"},
    {.key = "ao_texture", .needs = "ao_enabled"},
    {.key = "ao_light_affect", .needs = "ao_enabled"},
    {.key = "ao_on_uv2", .needs = "ao_enabled"},
    {.key = "ao_texture_channel", .needs = "ao_enabled", .last_choice = 4},
};

static bool sets_no_param(const char *key)
{
    bool found = plumb_after_prefix(key, "resource_") || plumb_after_prefix(key, "metadata/") ||
                 strcmp(key, "render_priority") == 0 || strcmp(key, "next_pass") == 0;
    for (size_t i = 0; i < PLUMB_COUNT(properties) && !found; i++) {
        found = properties[i].needs && strcmp(key, properties[i].needs) == 0;
    }
    return found;
}

static plumb_status refuse(const plumb_resource *material, const char *key, plumb_error *err)
{
    return PLUMB_RESOURCE_FAIL(material, key, err, PLUMB_ERROR_UNSUPPORTED,
                               "the shader `standard` lacks this; `plumbline import`, or its "
                               "--refresh, takes the material without it");
}

static plumb_status translate(const plumb_resource *material, const property *known,
                              const char **param, json_t **value, plumb_error *err)
{
    int choice = 0, on = !known->needs;
    if (known->needs) {
        PLUMB_TRY(plumb_resource_int(material, known->needs, 0, 1, &on, err));
    }
    if (known->last_choice) {
        PLUMB_TRY(plumb_resource_int(material, known->key, 0, known->last_choice, &choice, err));
    }
    const bool is_shading = strcmp(known->key, "shading_mode") == 0;
    if ((is_shading && choice == PER_VERTEX) ||
        (strcmp(known->key, "transparency") == 0 && choice == ALPHA_HASH)) {
        return refuse(material, known->key, err);
    }
    if (on) {
        *param = known->param ? known->param : known->key;
        *value = is_shading ? json_boolean(choice == UNSHADED) : *value;
    }
    return PLUMB_OK;
}

plumb_status plumb_standard_param_of(const plumb_resource *material, const char *key,
                                     const char **param, json_t **value, plumb_error *err)
{
    *param = NULL;
    for (size_t i = 0; i < PLUMB_COUNT(properties); i++) {
        if (strcmp(key, properties[i].key) == 0) {
            return translate(material, &properties[i], param, value, err);
        }
    }
    return sets_no_param(key) ? PLUMB_OK : refuse(material, key, err);
}
