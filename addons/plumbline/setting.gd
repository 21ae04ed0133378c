extends RefCounted
## The viewport, the camera, lights and decals.

const Draft := preload("draft.gd")
const JsonText := preload("json_text.gd")
const Switches := preload("switches.gd")
const Textures := preload("textures.gd")

const VIEWPORT_NEUTRALS: Dictionary[String, Variant] = {
	"screen_space_aa": Viewport.SCREEN_SPACE_AA_DISABLED,
	"use_taa": false,
	"use_debanding": false,
	"use_hdr_2d": false,
	"transparent_bg": false,
	"debug_draw": Viewport.DEBUG_DRAW_DISABLED,
	"scaling_3d_mode": Viewport.SCALING_3D_MODE_BILINEAR,
	"scaling_3d_scale": 1.0,
	"texture_mipmap_bias": 0.0,
	"anisotropic_filtering_level": Viewport.ANISOTROPY_4X,
	"vrs_mode": Viewport.VRS_DISABLED,
	"use_occlusion_culling": false,
	"positional_shadow_atlas_size": 4096,
	"positional_shadow_atlas_16_bits": true,
	"positional_shadow_atlas_quad_0": Viewport.SHADOW_ATLAS_QUADRANT_SUBDIV_4,
	"positional_shadow_atlas_quad_1": Viewport.SHADOW_ATLAS_QUADRANT_SUBDIV_4,
	"positional_shadow_atlas_quad_2": Viewport.SHADOW_ATLAS_QUADRANT_SUBDIV_16,
	"positional_shadow_atlas_quad_3": Viewport.SHADOW_ATLAS_QUADRANT_SUBDIV_64,
}
## The renderer's own settings: each of its functions, with the project settings that it takes.
const RENDERER_SETTINGS: Dictionary[String, Array] = {
	"directional_shadow_atlas_set_size":
	["lights_and_shadows/directional_shadow/size", "lights_and_shadows/directional_shadow/16_bits"],
	"directional_soft_shadow_filter_set_quality":
	["lights_and_shadows/directional_shadow/soft_shadow_filter_quality"],
	"positional_soft_shadow_filter_set_quality":
	["lights_and_shadows/positional_shadow/soft_shadow_filter_quality"],
	"screen_space_roughness_limiter_set_active":
	[
		"anti_aliasing/screen_space_roughness_limiter/enabled",
		"anti_aliasing/screen_space_roughness_limiter/amount",
		"anti_aliasing/screen_space_roughness_limiter/limit",
	],
}
const LIGHT_TYPES: Dictionary[String, String] = {
	"DirectionalLight3D": "directional", "OmniLight3D": "omni", "SpotLight3D": "spot"
}
## Each property, with its key.
const LIGHT_KEYS: Dictionary[String, String] = {
	"light_color": "color",
	"light_energy": "energy",
	"light_specular": "specular",
	"omni_range": "range",
	"omni_attenuation": "attenuation",
	"spot_range": "range",
	"spot_attenuation": "attenuation",
	"spot_angle": "angle",
	"spot_angle_attenuation": "angle_attenuation",
	"shadow_enabled": "shadow",
	"shadow_bias": "shadow_bias",
	"shadow_normal_bias": "shadow_normal_bias",
	"shadow_blur": "shadow_blur",
	"shadow_opacity": "shadow_opacity",
	"directional_shadow_max_distance": "directional_shadow_max_distance",
}
## Handled apart, or of no effect once the rest is off.
const OTHER_LIGHT_PROPERTIES: Array[String] = [
	"directional_shadow_mode",
	"light_negative",
	"light_intensity_*",
	"light_temperature",
	"light_indirect_energy",
	"light_volumetric_fog_energy",
	"light_bake_mode",
	"shadow_transmittance_bias",
	"distance_fade_*",
	"editor_only",
]
const SHADOW_MODES: Array[String] = ["orthogonal", "parallel_2_splits", "parallel_4_splits"]
const DECAL_KEYS: Array[String] = [
	"size",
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
]


## Copies each property that is not at its default into [param entry], under its key.
static func copy_changed(object: Object, keys: Dictionary, entry: Dictionary) -> void:
	for property: String in keys:
		var value: Variant = object.get(property)
		if value != Switches.default_of(object, property):
			entry[keys[property]] = value


## For properties whose keys are their names less a prefix.
static func keys_of(names: Array, prefix: String = "") -> Dictionary:
	var keys: Dictionary = {}
	for name: String in names:
		keys[prefix + name] = name
	return keys


static func add_viewport(draft: Draft, viewport: Viewport) -> void:
	for property: String in VIEWPORT_NEUTRALS:
		draft.switches.force(viewport, property, VIEWPORT_NEUTRALS[property], "")
	if viewport.msaa_3d != Viewport.MSAA_DISABLED:
		draft.switches.force(viewport, "msaa_3d", Viewport.MSAA_4X, "other than 4x")
		draft.scene["msaa"] = 4
	# These two are listed only if a node is found that they affect.
	draft.switches.put(viewport, "mesh_lod_threshold", 0.0)
	draft.switches.put(viewport, "canvas_cull_mask", 0)
	if viewport is SubViewport:
		draft.switches.put(viewport, "render_target_update_mode", SubViewport.UPDATE_ALWAYS)
	for function: String in RENDERER_SETTINGS:
		_reset_renderer(draft, Callable(RenderingServer, function), RENDERER_SETTINGS[function])
	var method: String = ProjectSettings.get_setting("rendering/renderer/rendering_method")
	if method != RenderingServer.get_current_rendering_method():
		draft.switches.list("the %s renderer" % method, "")


static func add_camera(draft: Draft, camera: Camera3D) -> void:
	if camera.projection == Camera3D.PROJECTION_FRUSTUM:
		draft.switches.force(camera, "projection", Camera3D.PROJECTION_PERSPECTIVE, "frustum")
	for holder: Object in [camera, camera.get_world_3d()]:
		var property: String = "attributes" if holder == camera else "camera_attributes"
		draft.switches.force(holder, property, null, "depth of field and exposure")
	draft.switches.force(camera, "compositor", null, "")
	for node: Node in camera.get_tree().root.find_children("*", "WorldEnvironment", true, false):
		draft.switches.force(node, "compositor", null, "")
	var entry: Dictionary = JsonText.placement(camera.get_camera_transform())
	var height_share: float = 1.0
	if camera.keep_aspect == Camera3D.KEEP_WIDTH:
		height_share /= camera.get_viewport().get_visible_rect().size.aspect()
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		entry["ortho_size"] = camera.size * height_share
	elif camera.keep_aspect == Camera3D.KEEP_WIDTH:
		entry["fov"] = Projection.get_fovy(camera.fov, height_share)
	else:
		entry["fov"] = camera.fov
	copy_changed(camera, keys_of(["near", "far"]), entry)
	draft.scene["camera"] = entry


static func add_light(draft: Draft, light: Light3D, name: String) -> void:
	if light.editor_only:
		return
	if light.get_class() not in LIGHT_TYPES:
		draft.switches.hide(light, light.get_class(), name)
		return
	var known: Array = LIGHT_KEYS.keys() + OTHER_LIGHT_PROPERTIES
	# These are two names of one number.
	known.append("light_size" if light is DirectionalLight3D else "light_angular_distance")
	draft.switches.reset_rest(light, "VisualInstance3D", known, name)
	if light is SpotLight3D and light.spot_angle >= 90.0:
		draft.switches.force(light, "shadow_enabled", false, name)
	var entry: Dictionary = {"name": name, "type": LIGHT_TYPES[light.get_class()]}
	entry.merge(JsonText.placement(light.global_transform.orthonormalized()))
	copy_changed(light, LIGHT_KEYS, entry)
	if light.light_negative:
		entry["energy"] = -light.light_energy
	if light is DirectionalLight3D and light.shadow_enabled:
		entry["directional_shadow_mode"] = SHADOW_MODES[light.directional_shadow_mode]
	draft.append("lights", entry)


static func add_decal(draft: Draft, textures: Textures, decal: Decal, name: String) -> void:
	var entry: Dictionary = {"name": name}
	entry.merge(JsonText.placement(decal.global_transform))
	for map: String in ["albedo", "normal", "orm", "emission"]:
		if decal.get("texture_" + map):
			entry[map + "_texture"] = textures.image_of(decal, "texture_" + map, name + " " + map)
	copy_changed(decal, keys_of(DECAL_KEYS), entry)
	if "albedo_texture" in entry or "emission_texture" in entry:
		draft.append("decals", entry)


static func _reset_renderer(draft: Draft, setter: Callable, settings: Array) -> void:
	var values: Array = []
	var defaults: Array = []
	for setting: String in settings:
		values.append(ProjectSettings.get_setting_with_override("rendering/" + setting))
		defaults.append(ProjectSettings.property_get_revert("rendering/" + setting))
		if not is_equal_approx(float(values[-1]), float(defaults[-1])):
			draft.switches.list(setting, "")
	if values != defaults:
		setter.callv(defaults)
		draft.switches.on_undo(setter.callv.bind(values))
