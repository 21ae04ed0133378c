extends RefCounted
## A scene's materials, and the uniforms that it sets on them and on nodes.

const Files := preload("files.gd")
const Globals := preload("globals.gd")
const Standard := preload("standard.gd")
const Textures := preload("textures.gd")
const Values := preload("values.gd")

var textures: Textures
var globals: Globals

var _path: String
var _entries: Dictionary
var _files: Files = Files.new()
var _built: Dictionary[String, Material] = {}


func _init(scene_path: String, scene: Dictionary) -> void:
	_path = scene_path
	_entries = scene.get("materials", {})
	textures = Textures.new(scene_path)
	globals = Globals.new(scene.get("globals", {}), textures)


## `material` is a name in the scene's `materials`, a shader, or an entry written in place.
func find(material: Variant) -> Material:
	if material is Dictionary:
		return _build(material)
	if material not in _built:
		var entry: Variant = _entries.get(material, material)
		_built[material] = null  # ends a cycle of next passes
		_built[material] = _build(entry if entry is Dictionary else {"shader": entry})
	return _built[material]


func set_instance_uniforms(node: GeometryInstance3D, params: Dictionary) -> void:
	var uniforms: Array = RenderingServer.instance_geometry_get_shader_parameter_list(
		node.get_instance()
	)
	for name: String in _declared(params, uniforms):
		node.set_instance_shader_parameter(name, _value_for(uniforms, name, params[name]))


func _build(entry: Dictionary) -> Material:
	Values.expect_keys(entry, ["shader", "params", "render_priority", "next_pass"], "material")
	var params: Dictionary = entry.get("params", {})
	var shader: String = entry.get("shader", "standard")
	var material: Material
	if shader == "standard":
		material = Standard.apply(params, textures, StandardMaterial3D.new())
	elif shader.get_extension() in ["gdshader", "tres"]:
		material = _from_file(Files.resolve(shader, _path), params)
	else:
		push_error("Godot has no shader '%s': name its .gdshader" % shader)
		return null
	material.render_priority = entry.get("render_priority", material.render_priority)
	if "next_pass" in entry:
		material.next_pass = find(entry["next_pass"])
	return material


func _from_file(path: String, params: Dictionary) -> Material:
	var resource: Resource = _files.resource(path)
	globals.declare(_files.shader_text(), path)
	var material: Material = _copy(resource) if resource is Material else ShaderMaterial.new()
	if material is StandardMaterial3D:
		return Standard.apply(params, textures, material)
	if resource is Shader:
		material.shader = resource
	var uniforms: Array = material.shader.get_shader_uniform_list()
	for name: String in _declared(params, uniforms):
		material.set_shader_parameter(name, _value_for(uniforms, name, params[name]))
	return material


## Plumbline has checked the names, and lets a snapshot keep those that its game sets in vain.
func _declared(params: Dictionary, uniforms: Array) -> Array:
	var names: Array = uniforms.map(func(uniform: Dictionary) -> String: return uniform.name)
	return params.keys().filter(names.has)


## duplicate() drops a value whose type is not its uniform's, though a game would convert it.
func _copy(resource: Resource) -> Material:
	var source: ShaderMaterial = resource as ShaderMaterial
	if source == null:
		return resource.duplicate()
	var copy: ShaderMaterial = ShaderMaterial.new()
	copy.shader = source.shader
	copy.render_priority = source.render_priority
	copy.next_pass = source.next_pass
	for uniform: Dictionary in source.shader.get_shader_uniform_list():
		var name: String = uniform.name
		copy.set_shader_parameter(name, source.get_shader_parameter(name))
	return copy


func _value_for(uniforms: Array, name: String, value: Variant) -> Variant:
	var index: int = uniforms.find_custom(func(u: Dictionary) -> bool: return u.name == name)
	if index < 0:
		push_error("the shader has no uniform '%s'" % name)
		return null
	var uniform: Dictionary = uniforms[index]
	if value == null:
		return null
	if uniform.type == TYPE_OBJECT:
		return textures.build(value, _texture_class(name, uniform.hint_string))
	if uniform.type == TYPE_ARRAY:
		var kind: String = _texture_class(name, uniform.hint_string.get_slice(":", 1))
		return value.map(textures.build.bind(kind))
	if uniform.hint == PROPERTY_HINT_ENUM and value is String:
		return _enum_value(uniform.hint_string, value)
	return Values.uniform(value, uniform.type)


## Godot lists arrays and cubes alike as TextureLayered, so the declaration has to tell them apart.
func _texture_class(name: String, listed: String) -> String:
	var cube: RegEx = RegEx.create_from_string(r"\bsamplerCube(Array)?\s+%s\b" % name)
	var declared: RegExMatch = cube.search(_files.shader_text())
	return "Cubemap" + declared.get_string(1) if declared and listed == "TextureLayered" else listed


func _enum_value(hint: String, name: String) -> int:
	var values: Dictionary[String, int] = {}
	var next: int = 0
	for item: String in hint.split(","):
		next = item.get_slice(":", 1).to_int() if ":" in item else next
		values[item.get_slice(":", 0).to_lower()] = next
		next += 1
	return Values.choice(values, name.to_lower())
