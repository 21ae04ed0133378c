// The keys of each kind of object in a scene file, and the names of its choices. Each list ends at
// NULL. A test holds schema/scene.schema.json to them.
#ifndef PLUMB_SCENE_KEYS_H
#define PLUMB_SCENE_KEYS_H

#include <stdbool.h>

bool plumb_is_listed(const char *name, const char *const *list);

extern const char *const plumb_scene_keys[];
extern const char *const plumb_camera_keys[];
extern const char *const plumb_environment_keys[];
extern const char *const plumb_fog_keys[];
extern const char *const plumb_sky_keys[];
extern const char *const plumb_light_keys[];
extern const char *const plumb_material_keys[];
extern const char *const plumb_object_keys[];
extern const char *const plumb_instance_keys[];
extern const char *const plumb_inline_mesh_keys[];
extern const char *const plumb_decal_keys[];
extern const char *const plumb_painting_keys[];
extern const char *const plumb_pass_keys[];
extern const char *const plumb_texture_keys[];
extern const char *const plumb_check_keys[];
extern const char *const plumb_color_keys[];

// In the order of their enums.
extern const char *const plumb_tonemap_names[];
extern const char *const plumb_background_mode_names[];
extern const char *const plumb_ambient_source_names[];
extern const char *const plumb_reflection_source_names[];
extern const char *const plumb_fog_mode_names[];
extern const char *const plumb_light_type_names[];
extern const char *const plumb_channel_names[];
extern const char *const plumb_decal_picture_keys[];
extern const char *const plumb_topology_names[];
extern const char *const plumb_filter_names[];
extern const char *const plumb_mip_filter_names[];
extern const char *const plumb_wrap_names[];

#endif
