extends RefCounted
## Global uniforms, from the scene or else from the shader's project.godot.

const Files := preload("files.gd")
const Textures := preload("textures.gd")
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

var _given: Dictionary
var _textures: Textures
## The values are held so that their textures stay alive.
var _declared: Dictionary[String, Variant] = {}
var _declaration: RegEx = RegEx.create_from_string(
	"\\bglobal\\s+uniform\\s+(?:(?:low|medium|high)p\\s+)?(\\w+)\\s+(\\w+)"
)


func _init(given: Dictionary, textures: Textures) -> void:
	_given = given
	_textures = textures


func remove_all() -> void:
	for name: String in _declared:
		RenderingServer.global_shader_parameter_remove(name)


## Call this before Godot compiles the shader.
func declare(shader_text: String, shader_path: String) -> void:
	var project: ConfigFile = ConfigFile.new()
	var project_path: String = Files.project_of(shader_path)
	if project_path:
		project.load(project_path)
	for found: RegExMatch in _declaration.search_all(shader_text):
		var type: String = found.get_string(1)
		var name: String = found.get_string(2)
		if name in _declared:
			continue
		if name in _given:
			_add(name, type, _convert(type, _given[name]))
		elif project.has_section_key("shader_globals", name):
			var entry: Dictionary = project.get_value("shader_globals", name)
			if entry.value is String:
				entry.value = _convert(type, Files.resolve(entry.value, project_path))
			_add(name, entry.type, entry.value)
		else:
			push_error("the global uniform '%s' has no value" % name)


func _convert(type: String, value: Variant) -> Variant:
	if type in TEXTURE_CLASSES:
		return _textures.build(value, TEXTURE_CLASSES[type])
	if Values.is_color(value):
		var color: Color = Values.raw_color(value)
		return Values.uniform([color.r, color.g, color.b, color.a], GLOBAL_TYPES[type])
	return Values.uniform(value, Values.choice(GLOBAL_TYPES, type))


func _add(name: String, type: String, value: Variant) -> void:
	_declared[name] = value
	RenderingServer.global_shader_parameter_add(name, GLOBAL_TYPES.keys().find(type), value)
