extends RefCounted
## The `standard` shader's parameters as a StandardMaterial3D.

const Names := preload("res://addons/plumbline/standard.gd")
const Textures := preload("textures.gd")
const Values := preload("values.gd")


static func apply(params: Dictionary, textures: Textures, material: StandardMaterial3D) -> Material:
	for name: String in params:
		if params[name] == null:
			continue
		if name in ["emission", "emission_texture", "normal_texture", "ao_texture"]:
			material.set(name.get_slice("_", 0) + "_enabled", true)
		var property: String = Names.RENAMED.find_key(name) if name in Names.RENAMED.values() else name
		if property not in material:
			push_error(Values.LACKS + "'%s' in StandardMaterial3D" % name)
		elif name.ends_with("_texture"):
			material.set(property, textures.build(params[name], "Texture2D"))
		else:
			material.set(property, _convert(name, params[name], material.get(property)))
	return material


static func _convert(name: String, value: Variant, default: Variant) -> Variant:
	if name in Names.CHOICES and value is float:
		return int(value)
	if name in Names.CHOICES:
		var index: int = Names.CHOICES[name].find(value.to_lower() if value is String else value)
		if index < 0:
			push_error("%s: '%s' is not one of %s" % [name, value, Names.CHOICES[name]])
		return index
	if default is Color:
		return Values.color(value)
	if default is Vector3:
		return Vector3(value[0], value[1], default.z)
	return value
