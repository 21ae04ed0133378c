extends RefCounted
## A scene's materials, and the uniforms that it sets on them, on nodes and globally.

const Files := preload("files.gd")
const Standard := preload("standard.gd")
const Values := preload("values.gd")

## In the order of RenderingServer.GlobalShaderParameterType, with the type that each is set from.
const GLOBAL_TYPES: Dictionary[String, int] = {
	"bool": TYPE_BOOL,
	"bvec2": TYPE_INT,
	"bvec3": TYPE_INT,
	"bvec4": TYPE_INT,
	"int": TYPE_INT,
	"ivec2": TYPE_VECTOR2I,
	"ivec3": TYPE_VECTOR3I,
	"ivec4": TYPE_VECTOR4I,
	"rect2i": TYPE_VECTOR4I,
	"uint": TYPE_INT,
	"uvec2": TYPE_VECTOR2I,
	"uvec3": TYPE_VECTOR3I,
	"uvec4": TYPE_VECTOR4I,
	"float": TYPE_FLOAT,
	"vec2": TYPE_VECTOR2,
	"vec3": TYPE_VECTOR3,
	"vec4": TYPE_VECTOR4,
	"color": TYPE_COLOR,
	"rect2": TYPE_VECTOR4,
	"mat2": TYPE_PACKED_FLOAT32_ARRAY,
	"mat3": TYPE_BASIS,
	"mat4": TYPE_PROJECTION,
	"transform_2d": TYPE_TRANSFORM2D,
	"transform": TYPE_TRANSFORM3D,
	"sampler2D": TYPE_OBJECT,
	"sampler2DArray": TYPE_OBJECT,
	"sampler3D": TYPE_OBJECT,
	"samplerCube": TYPE_OBJECT,
}
const TEXTURE_CLASSES: Dictionary[String, String] = {
	"sampler2D": "Texture2D",
	"sampler2DArray": "TextureLayered",
	"sampler3D": "Texture3D",
	"samplerCube": "Cubemap",
}

var _path: String
var _files: Files
var _global_values: Dictionary
## The values are held so that their textures stay alive.
var _globals: Dictionary[String, Variant] = {}
var _global_declaration: RegEx = RegEx.create_from_string(
	"\\bglobal\\s+uniform\\s+(?:(?:low|medium|high)p\\s+)?(\\w+)\\s+(\\w+)"
)


func _init(scene_path: String, files: Files, global_values: Dictionary) -> void:
	_path = scene_path
	_files = files
	_global_values = global_values


func build(entry: Dictionary) -> Material:
	var params: Dictionary = entry.get("params", {})
	var shader: String = entry.get("shader", "standard")
	var material: Material
	if shader == "standard":
		material = Standard.build(params, _files, _path)
	elif shader.get_extension() in ["gdshader", "tres"]:
		material = _from_file(Files.resolve(shader, _path), params)
	else:
		push_error("Godot has no shader '%s': name its .gdshader" % shader)
	if material and "priority" in entry:
		material.render_priority = entry["priority"]
	return material


func set_instance_uniforms(node: GeometryInstance3D, params: Dictionary) -> void:
	var uniforms: Array = RenderingServer.instance_geometry_get_shader_parameter_list(
		node.get_instance()
	)
	for name: String in params:
		node.set_instance_shader_parameter(name, _value_for(uniforms, name, params[name]))


func remove_globals() -> void:
	for name: String in _globals:
		RenderingServer.global_shader_parameter_remove(name)


func _from_file(path: String, params: Dictionary) -> Material:
	var resource: Resource = _files.resource(path)
	_add_globals(path)
	var material: Material = resource.duplicate() if resource is Material else ShaderMaterial.new()
	if resource is Shader:
		material.shader = resource
	for name: String in params:
		var uniforms: Array = material.shader.get_shader_uniform_list()
		material.set_shader_parameter(name, _value_for(uniforms, name, params[name]))
	return material


func _value_for(uniforms: Array, name: String, value: Variant) -> Variant:
	var index: int = uniforms.find_custom(func(u: Dictionary) -> bool: return u.name == name)
	if index < 0:
		push_error("the shader has no uniform '%s'" % name)
		return null
	var uniform: Dictionary = uniforms[index]
	if uniform.type == TYPE_OBJECT:
		return texture(value, uniform.hint_string)
	if uniform.type == TYPE_ARRAY:
		return value.map(texture.bind(uniform.hint_string.get_slice(":", 1)))
	if uniform.hint == PROPERTY_HINT_ENUM and value is String:
		return _enum_value(uniform.hint_string, value)
	return Values.uniform(value, uniform.type)


func _enum_value(hint: String, name: String) -> int:
	var values: Dictionary[String, int] = {}
	var next: int = 0
	for item: String in hint.split(","):
		next = item.get_slice(":", 1).to_int() if ":" in item else next
		values[item.get_slice(":", 0)] = next
		next += 1
	return Values.choice(values, name)


## `kind` is the class that a uniform's hint asks for.
func texture(value: Variant, kind: String) -> Texture:
	if value is String and (kind == "Texture2D" or value.ends_with(".tres")):
		return _files.resource(Files.resolve(value, _path))
	var layers: Array[Image] = []
	for path: String in value if value is Array else [value]:
		layers.append(Files.image(Files.resolve(path, _path), kind != "Texture3D"))
	if kind == "Texture3D":
		var volume: ImageTexture3D = ImageTexture3D.new()
		var size: Vector2i = layers[0].get_size()
		volume.create(layers[0].get_format(), size.x, size.y, layers.size(), false, layers)
		return volume
	var cube: bool = kind.begins_with("Cubemap")
	var layered: ImageTextureLayered = ClassDB.instantiate(kind if cube else "Texture2DArray")
	layered.create_from_images(layers)
	return layered


## Declares the global uniforms of the shaders loaded so far, before Godot compiles them.
func _add_globals(shader_path: String) -> void:
	var project: ConfigFile = ConfigFile.new()
	var project_path: String = Files.project_of(shader_path)
	if project_path:
		project.load(project_path)
	for found: RegExMatch in _global_declaration.search_all(_files.shader_text()):
		var type: String = found.get_string(1)
		var name: String = found.get_string(2)
		if name in _globals:
			continue
		if name in _global_values:
			_add_global(name, type, _global_value(type, _global_values[name]))
		elif project.has_section_key("shader_globals", name):
			var entry: Dictionary = project.get_value("shader_globals", name)
			if entry.value is String:
				entry.value = _global_value(type, Files.resolve(entry.value, project_path))
			_add_global(name, entry.type, entry.value)


func _global_value(type: String, value: Variant) -> Variant:
	if type in TEXTURE_CLASSES:
		return texture(value, TEXTURE_CLASSES[type])
	if Values.is_color(value):
		var color: Color = Values.raw_color(value)
		return Values.uniform([color.r, color.g, color.b, color.a], GLOBAL_TYPES[type])
	return Values.uniform(value, Values.choice(GLOBAL_TYPES, type))


func _add_global(name: String, type: String, value: Variant) -> void:
	_globals[name] = value
	RenderingServer.global_shader_parameter_add(name, GLOBAL_TYPES.keys().find(type), value)
