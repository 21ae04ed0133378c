#include "city/city.h"
#include "furniture/scenes.h"
#include "generator/generator.h"
#include "light/plan.h"
#include "plumbline/status.h"
#include "scene/checks.h"
#include "scene/displays.h"
#include "scene/imported.h"
#include "scene/keys.h"
#include "scene/shadows.h"

#include <criterion/criterion.h>
#include <jansson.h>

static json_t *schema;

static void load_schema(void)
{
    schema =
        json_load_file(PLUMB_SOURCE_DIR "/schema/scene.schema.json", JSON_REJECT_DUPLICATES, NULL);
    cr_assert_not_null(schema);
}

static void free_schema(void)
{
    json_decref(schema);
}

TestSuite(schema, .init = load_schema, .fini = free_schema);

// The top level, for NULL.
static const json_t *definition(const char *name)
{
    return name ? json_object_get(json_object_get(schema, "$defs"), name) : schema;
}

// Gives the number of keys.
static size_t expect_keys(const json_t *properties, const char *const *keys)
{
    size_t count = 0;
    for (; keys[count]; count++) {
        cr_expect_not_null(json_object_get(properties, keys[count]), "the schema lacks %s",
                           keys[count]);
    }
    return count;
}

Test(schema, has_exactly_the_keys_that_the_loader_reads)
{
    static const struct {
        const char *name;
        const char *const *keys;
    } objects[] = {
        {NULL, plumb_scene_keys},
        {"camera", plumb_camera_keys},
        {"environment", plumb_environment_keys},
        {"fog", plumb_fog_keys},
        {"sky", plumb_sky_keys},
        {"light", plumb_light_keys},
        {"material_object", plumb_material_keys},
        {"object", plumb_object_keys},
        {"instance", plumb_instance_keys},
        {"inline_mesh", plumb_inline_mesh_keys},
        {"building", plumb_building_keys},
        {"visit", plumb_visit_keys},
        {"overhead", plumb_overhead_keys},
        {"exhibit", plumb_exhibit_keys},
        {"interior_light", plumb_light_rule_keys},
        {"decal", plumb_decal_keys},
        {"painting", plumb_painting_keys},
        {"pass", plumb_pass_keys},
        {"imported", plumb_imported_keys},
        {"check", plumb_check_keys},
        {"film", plumb_film_keys},
        {"track", plumb_track_keys},
        {"change", plumb_statistic_names},
        {"text", plumb_text_keys},
        {"shown_scene", plumb_shown_scene_keys},
        {"texture", plumb_texture_keys},
        {"color_object", plumb_color_keys},
    };
    for (size_t i = 0; i < PLUMB_COUNT(objects); i++) {
        const json_t *object = definition(objects[i].name);
        const json_t *properties = json_object_get(object, "properties");
        size_t count = expect_keys(properties, objects[i].keys);
        if (!objects[i].name) {
            count += expect_keys(properties, plumb_world_generator.keys) +
                     expect_keys(properties, plumb_showroom_generator.keys);
        }
        cr_expect_eq(json_object_size(properties), count, "definition %zu has other keys too", i);
        cr_expect(json_is_false(json_object_get(object, "additionalProperties")));
    }
}

Test(schema, has_exactly_the_choices_that_the_loader_reads)
{
    static const struct {
        const char *name, *key;
        const char *const *choices;
    } enums[] = {
        {"environment", "tonemap", plumb_tonemap_names},
        {"environment", "background_mode", plumb_background_mode_names},
        {"environment", "ambient_source", plumb_ambient_source_names},
        {"environment", "reflection_source", plumb_reflection_source_names},
        {"building", "state", plumb_state_names},
        {"building", "furniture", plumb_furnishing_names},
        {"building", "room", plumb_look_names},
        {"building", "cover", plumb_roofing_names},
        {"fog", "mode", plumb_fog_mode_names},
        {"light", "type", plumb_light_type_names},
        {"light", "directional_shadow_mode", plumb_shadow_mode_names},
        {"object", "cast_shadow", plumb_cast_shadow_names},
        {"inline_mesh", "topology", plumb_topology_names},
        {"texture", "filter", plumb_filter_names},
        {"texture", "mip_filter", plumb_mip_filter_names},
        {"channel", NULL, plumb_channel_names},
        {"track", "interpolation", plumb_interpolation_names},
        {"text", "align", plumb_align_names},
        {"text", "valign", plumb_valign_names},
        {"text", "style", plumb_letter_style_names},
        {"wrap", NULL, plumb_wrap_names},
    };
    for (size_t i = 0; i < PLUMB_COUNT(enums); i++) {
        const json_t *owner = definition(enums[i].name);
        if (enums[i].key) {
            owner = json_object_get(json_object_get(owner, "properties"), enums[i].key);
        }
        const json_t *listed = json_object_get(owner, "enum");
        size_t count = 0;
        for (; enums[i].choices[count]; count++) {
            cr_expect_str_eq(json_string_value(json_array_get(listed, count)),
                             enums[i].choices[count]);
        }
        cr_expect_eq(json_array_size(listed), count);
    }
}
