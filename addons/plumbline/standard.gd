extends RefCounted
## StandardMaterial3D and ORMMaterial3D, as parameters of the shader `standard`.

const Setting := preload("setting.gd")
const Switches := preload("switches.gd")
const Textures := preload("textures.gd")

## The properties whose keys have other names.
const RENAMED: Dictionary[String, String] = {
	"albedo_color": "albedo",
	"metallic_specular": "specular",
	"emission_energy_multiplier": "emission_energy",
	"cull_mode": "cull",
	"shading_mode": "unshaded",
}
const CHANNELS: Array[String] = ["red", "green", "blue", "alpha", "grayscale"]
## By key, in the order of Godot's enums.
const CHOICES: Dictionary[String, Array] = {
	"transparency": ["opaque", "blend", "scissor", "hash", "depth_pre_pass"],
	"cull": ["back", "front", "disabled"],
	"unshaded": [true, false],
	"blend_mode": ["mix", "add", "sub", "mul", "premul_alpha"],
	"depth_draw_mode": ["opaque", "always", "never"],
	"diffuse_mode": ["burley", "lambert", "lambert_wrap", "toon"],
	"specular_mode": ["schlick_ggx", "toon", "disabled"],
	"emission_operator": ["add", "multiply"],
	"metallic_texture_channel": CHANNELS,
	"roughness_texture_channel": CHANNELS,
	"ao_texture_channel": CHANNELS,
	"texture_filter":
	[
		"nearest",
		"linear",
		"nearest_mipmap",
		"linear_mipmap",
		"nearest_mipmap_anisotropic",
		"linear_mipmap_anisotropic",
	],
}
## The properties that are written, by the switch that they need.
const WRITTEN: Dictionary[String, Array] = {
	"":
	[
		"albedo_color",
		"albedo_texture",
		"vertex_color_use_as_albedo",
		"metallic",
		"metallic_specular",
		"metallic_texture",
		"metallic_texture_channel",
		"roughness",
		"roughness_texture",
		"roughness_texture_channel",
		"uv1_scale",
		"uv1_offset",
		"uv2_scale",
		"uv2_offset",
		"texture_filter",
		"texture_repeat",
		"transparency",
		"alpha_scissor_threshold",
		"blend_mode",
		"cull_mode",
		"depth_draw_mode",
		"no_depth_test",
		"shading_mode",
		"diffuse_mode",
		"specular_mode",
		"disable_ambient_light",
		"disable_fog",
		"use_point_size",
		"point_size",
	],
	"emission_enabled":
	[
		"emission",
		"emission_energy_multiplier",
		"emission_operator",
		"emission_on_uv2",
		"emission_texture",
	],
	"normal_enabled": ["normal_texture", "normal_scale"],
	"ao_enabled": ["ao_texture", "ao_light_affect", "ao_on_uv2", "ao_texture_channel"],
}
## The settings of features that are switched off.
const IDLE: Array[String] = [
	"orm_texture",
	"emission_intensity",
	"alpha_hash_scale",
	"alpha_antialiasing_edge",
	"bent_normal_*",
	"rim*",
	"clearcoat*",
	"anisotropy*",
	"heightmap_*",
	"subsurf_scatter_*",
	"backlight*",
	"refraction_*",
	"detail_*",
	"uv?_triplanar_sharpness",
	"uv?_world_triplanar",
	"billboard_keep_scale",
	"particles_anim_*",
	"grow_amount",
	"z_clip_scale",
	"fov_override",
	"proximity_fade_*",
	"msdf_*",
	"distance_fade_m??_distance",
	"stencil_color",
	"stencil_outline_thickness",
]
## Where an ORM map has each of its three.
const ORM_CHANNELS: Dictionary[String, String] = {
	"ao": "red", "roughness": "green", "metallic": "blue"
}


static func params(
	material: BaseMaterial3D, switches: Switches, textures: Textures, name: String
) -> Dictionary:
	_switch_off(material, switches, name)
	var keys: Dictionary = {}
	for switch: String in WRITTEN:
		if switch.is_empty() or material.get(switch):
			for property: String in WRITTEN[switch]:
				keys[property] = RENAMED.get(property, property)
	var values: Dictionary = {}
	Setting.copy_changed(material, keys, values)
	for key: String in values:
		if values[key] is Texture:
			values[key] = textures.value_of(material, key, name + " " + key)
		elif values[key] is Vector3:
			values[key] = Vector2(values[key].x, values[key].y)
		elif key in CHOICES:
			values[key] = CHOICES[key][values[key]]
	if material is ORMMaterial3D:
		_spread_orm(material, textures, name, values)
	return values


## The properties that Plumbline reads from a .tres file, as src/assets/tres/standard.c lists them.
static func readable() -> Array:
	var properties: Array = WRITTEN.keys().slice(1)
	for group: Array in WRITTEN.values():
		properties += group
	return properties


## Whether Plumbline can read all of [param material] from its file, which holds [param saved].
static func is_readable(material: Material, saved: Material, textures: Textures) -> bool:
	if (
		material is not StandardMaterial3D
		or material.get_script()
		or material.next_pass
		or saved.next_pass
		or material.render_priority != saved.render_priority
		or material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_HASH
		or material.shading_mode == BaseMaterial3D.SHADING_MODE_PER_VERTEX
	):
		return false
	var known: Array = readable()
	for property: String in Switches.properties_of(material, "Material"):
		var value: Variant = material.get(property)
		if value != saved.get(property) or (value is Texture and not textures.is_plain(value)):
			return false
		if property not in known and value != Switches.default_of(material, property):
			return false
	return true


static func _switch_off(material: BaseMaterial3D, switches: Switches, name: String) -> void:
	if material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_HASH:
		switches.list("alpha hash", name)
		switches.put(material, "transparency", BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR)
	if material.shading_mode == BaseMaterial3D.SHADING_MODE_PER_VERTEX:
		switches.list("per-vertex shading", name)
		switches.put(material, "shading_mode", BaseMaterial3D.SHADING_MODE_PER_PIXEL)
	var known: Array = readable() + IDLE
	if not material.vertex_color_use_as_albedo:
		known.append("vertex_color_is_srgb")
	switches.reset_rest(material, "Material", known, name)
	# Otherwise its new shader would be made only at the end of the frame.
	material.get_rid()


## An ORMMaterial3D takes all three from its map, which is white if there is none.
static func _spread_orm(
	material: ORMMaterial3D, textures: Textures, name: String, values: Dictionary
) -> void:
	values.merge({"roughness": 1.0, "metallic": 1.0}, true)
	values.erase("specular")
	for map: String in ORM_CHANNELS:
		values.erase(map + "_texture")
		if material.orm_texture and (map != "ao" or material.ao_enabled):
			values[map + "_texture"] = textures.value_of(material, "orm_texture", name + " orm")
			values[map + "_texture_channel"] = ORM_CHANNELS[map]
