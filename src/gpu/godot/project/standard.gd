extends RefCounted
## The `standard` shader's parameters as a StandardMaterial3D.

const Textures := preload("textures.gd")
const Values := preload("values.gd")

const RENAMED: Dictionary[String, String] = {
	"albedo": "albedo_color",
	"specular": "metallic_specular",
	"emission_energy": "emission_energy_multiplier",
	"cull": "cull_mode",
	"unshaded": "shading_mode",
}
const CHANNELS: Array[String] = ["red", "green", "blue", "alpha", "grayscale"]
## In the order of Godot's enums.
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


static func apply(params: Dictionary, textures: Textures, material: StandardMaterial3D) -> Material:
	for name: String in params:
		if params[name] == null:
			continue
		if name in ["emission", "emission_texture", "normal_texture", "ao_texture"]:
			material.set(name.get_slice("_", 0) + "_enabled", true)
		var property: String = RENAMED.get(name, name)
		if property not in material:
			push_error(Values.LACKS + "'%s' in StandardMaterial3D" % name)
		elif name.ends_with("_texture"):
			material.set(property, textures.build(params[name], "Texture2D"))
		else:
			material.set(property, _convert(name, params[name], material.get(property)))
	return material


static func _convert(name: String, value: Variant, default: Variant) -> Variant:
	if name in CHOICES and value is float:
		return int(value)
	if name in CHOICES:
		var index: int = CHOICES[name].find(value.to_lower() if value is String else value)
		if index < 0:
			push_error("%s: '%s' is not one of %s" % [name, value, CHOICES[name]])
		return index
	if default is Color:
		return Values.color(value)
	if default is Vector3:
		return Vector3(value[0], value[1], default.z)
	return value
