#include "scene/keys.h"

#include <string.h>

bool plumb_is_listed(const char *name, const char *const *list)
{
    while (*list && strcmp(*list, name) != 0) {
        list++;
    }
    return *list != NULL;
}

const char *const plumb_scene_keys[] = {
    "$schema", "format",      "description", "size",     "msaa",   "time",   "view",
    "camera",  "environment", "materials",   "objects",  "lights", "decals", "passes",
    "globals", "shots",       "checks",      "imported", "film",   "frame",  NULL};
const char *const plumb_camera_keys[] = {"position", "look_at", "rotation",   "basis", "fov",
                                         "near",     "far",     "ortho_size", NULL};
const char *const plumb_environment_keys[] = {"background",
                                              "ambient",
                                              "ambient_energy",
                                              "tonemap",
                                              "exposure",
                                              "white",
                                              "background_mode",
                                              "background_energy",
                                              "ambient_source",
                                              "ambient_sky_contribution",
                                              "reflection_source",
                                              "agx_white",
                                              "agx_contrast",
                                              "fog",
                                              "sky",
                                              NULL};
const char *const plumb_fog_keys[] = {"enabled",
                                      "mode",
                                      "light_color",
                                      "light_energy",
                                      "sun_scatter",
                                      "density",
                                      "aerial_perspective",
                                      "sky_affect",
                                      "height",
                                      "height_density",
                                      "depth_curve",
                                      "depth_begin",
                                      "depth_end",
                                      NULL};
const char *const plumb_sky_keys[] = {"rotation",
                                      "custom_fov",
                                      "energy_multiplier",
                                      "panorama",
                                      "filter",
                                      "sky_top_color",
                                      "sky_horizon_color",
                                      "sky_curve",
                                      "sky_energy_multiplier",
                                      "sky_cover",
                                      "sky_cover_modulate",
                                      "ground_bottom_color",
                                      "ground_horizon_color",
                                      "ground_curve",
                                      "ground_energy_multiplier",
                                      "sun_angle_max",
                                      "sun_curve",
                                      "use_debanding",
                                      NULL};
const char *const plumb_light_keys[] = {"name",
                                        "type",
                                        "visible",
                                        "position",
                                        "look_at",
                                        "rotation",
                                        "basis",
                                        "color",
                                        "energy",
                                        "specular",
                                        "range",
                                        "attenuation",
                                        "angle",
                                        "angle_attenuation",
                                        "shadow",
                                        "shadow_bias",
                                        "shadow_normal_bias",
                                        "shadow_blur",
                                        "shadow_opacity",
                                        "directional_shadow_max_distance",
                                        "directional_shadow_mode",
                                        NULL};
const char *const plumb_material_keys[] = {"shader", "params", "render_priority", "next_pass",
                                           NULL};
const char *const plumb_object_keys[] = {
    "name",  "visible", "mesh",      "material",    "params", "position", "rotation",
    "basis", "scale",   "instances", "cast_shadow", "layers", NULL};
const char *const plumb_instance_keys[] = {"position", "rotation", "basis", "scale",
                                           "color",    "custom",   NULL};
const char *const plumb_inline_mesh_keys[] = {
    "topology", "positions", "indices", "normals", "tangents", "uvs", "uv2s", "colors", NULL};
const char *const plumb_decal_keys[] = {"name",
                                        "visible",
                                        "position",
                                        "rotation",
                                        "basis",
                                        "scale",
                                        "size",
                                        "albedo_texture",
                                        "normal_texture",
                                        "orm_texture",
                                        "emission_texture",
                                        "channels",
                                        "modulate",
                                        "albedo_mix",
                                        "emission_energy",
                                        "upper_fade",
                                        "lower_fade",
                                        "normal_fade",
                                        "distance_fade_enabled",
                                        "distance_fade_begin",
                                        "distance_fade_length",
                                        "cull_mask",
                                        "sorting_offset",
                                        NULL};
const char *const plumb_painting_keys[] = {"material", "size", NULL};
const char *const plumb_pass_keys[] = {"name", "material", "image", NULL};
const char *const plumb_texture_keys[] = {"image",   "filter", "mip_filter", "wrap",
                                          "mipmaps", "srgb",   "anisotropy", NULL};
const char *const plumb_check_keys[] = {"name",   "value",  "where", "region", "by",
                                        "mean",   "min",    "max",   "pixels", "shots",
                                        "frames", "change", NULL};
const char *const plumb_color_keys[] = {"color", NULL};

const char *const plumb_tonemap_names[] = {"linear", "reinhard", "filmic", "aces", "agx", NULL};
const char *const plumb_background_mode_names[] = {"color", "sky", NULL};
const char *const plumb_ambient_source_names[] = {"background", "disabled", "color", "sky", NULL};
const char *const plumb_reflection_source_names[] = {"background", "disabled", "sky", NULL};
const char *const plumb_fog_mode_names[] = {"exponential", "depth", NULL};
const char *const plumb_light_type_names[] = {"directional", "omni", "spot", NULL};
const char *const plumb_channel_names[] = {"albedo",   "normal",   "ao", "roughness",
                                           "metallic", "emission", NULL};
const char *const plumb_decal_picture_keys[] = {"albedo_texture", "normal_texture", "orm_texture",
                                                "emission_texture", NULL};
const char *const plumb_topology_names[] = {"points", "lines", "triangles", NULL};
const char *const plumb_filter_names[] = {"linear", "nearest", NULL};
const char *const plumb_mip_filter_names[] = {"linear", "nearest", "none", NULL};
const char *const plumb_wrap_names[] = {"repeat", "clamp", "mirror", NULL};
