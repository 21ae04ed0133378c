// The shadow keys of lights and objects. Names and defaults are Godot's.
#include "scene/shadows.h"

#include "raster/shadows.h"

const char *const plumb_shadow_mode_names[] = {"orthogonal", "parallel_2_splits",
                                               "parallel_4_splits", NULL};
const char *const plumb_cast_shadow_names[] = {"on", "off", "double_sided", "shadows_only", NULL};

const plumb_shadow_settings *plumb_read_shadow(const plumb_node *node, const plumb_light *light,
                                               const plumb_mat4 *transform, plumb_arena *arena)
{
    plumb_shadow_settings settings = plumb_default_shadow(light->type);
    settings.transform = *transform;
    settings.bias = plumb_read_between(PLUMB_AT(node, "shadow_bias"), 0, 10, settings.bias);
    settings.normal_bias =
        plumb_read_between(PLUMB_AT(node, "shadow_normal_bias"), 0, 10, settings.normal_bias);
    settings.blur = plumb_read_between(PLUMB_AT(node, "shadow_blur"), 0, 10, settings.blur);
    settings.opacity = plumb_read_between(PLUMB_AT(node, "shadow_opacity"), 0, 1, settings.opacity);
    settings.angle_degrees = plumb_read_float(PLUMB_AT(node, "angle"), settings.angle_degrees);
    settings.max_distance = plumb_read_between(PLUMB_AT(node, "directional_shadow_max_distance"), 0,
                                               1e6, settings.max_distance);
    settings.splits = 1 << plumb_read_choice(PLUMB_AT(node, "directional_shadow_mode"),
                                             plumb_shadow_mode_names, 2);
    if (!plumb_read_bool(PLUMB_AT(node, "shadow"), false)) {
        return NULL;
    }
    if (light->type == PLUMB_LIGHT_SPOT && settings.angle_degrees >= 90) {
        plumb_node_fail(PLUMB_AT(node, "angle"), PLUMB_ERROR_UNSUPPORTED,
                        "Godot has no shadow map for a spot of 90 degrees or more; narrow it, or "
                        "use an omni light");
    }
    plumb_shadow_settings *kept = plumb_node_need(node, PLUMB_NEW(arena, plumb_shadow_settings, 1));
    if (kept) {
        *kept = settings;
    }
    return kept;
}

plumb_casting plumb_read_casting(const plumb_node *object)
{
    return (plumb_casting)plumb_read_choice(PLUMB_AT(object, "cast_shadow"),
                                            plumb_cast_shadow_names, PLUMB_CAST_ON);
}
