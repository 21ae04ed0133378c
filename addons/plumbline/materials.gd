extends RefCounted
## Materials. Shaders and .tres files are named where they live, with only what overrides them.

const Draft := preload("draft.gd")
const JsonText := preload("json_text.gd")
const Shaders := preload("shaders.gd")
const Standard := preload("standard.gd")
const Textures := preload("textures.gd")

const PARAMETER: String = "shader_parameter/"
const INSTANCE_PARAMETER: String = "instance_shader_parameters/"
## The textures that Plumbline makes itself from a .tres file.
const READ_TEXTURES: Array[String] = [
	"GradientTexture1D", "GradientTexture2D", "CurveTexture", "CurveXYZTexture"
]
const VECTOR_SIZES: Dictionary[int, int] = {
	TYPE_VECTOR2: 2,
	TYPE_VECTOR2I: 2,
	TYPE_VECTOR3: 3,
	TYPE_VECTOR3I: 3,
	TYPE_VECTOR4: 4,
	TYPE_VECTOR4I: 4,
}

var _draft: Draft
var _textures: Textures
var _shaders: Shaders
var _names: Dictionary[Material, String] = {}


func _init(draft: Draft, textures: Textures) -> void:
	_draft = draft
	_textures = textures
	_shaders = Shaders.new(draft)


## Gives an object its material, and the instance uniforms that [param node] sets. Both may be null.
func dress(entry: Dictionary, material: Material, node: GeometryInstance3D) -> void:
	if not _is_drawn(material):
		return
	entry["material"] = _name_of(material, entry["name"])
	var declared: PackedStringArray = []
	var has_shader: bool = false
	while material:
		if material is ShaderMaterial and material.shader:
			declared += _shaders.declared(material.shader, "instance")
			has_shader = true
		material = material.next_pass
	var params: Dictionary = _instance_params(node, declared) if node and has_shader else {}
	if params:
		entry["params"] = params


func add_globals(given: Dictionary) -> void:
	for name: String in given:
		if name in _draft.used_globals or ProjectSettings.has_setting("shader_globals/" + name):
			var value: Variant = given[name]
			_draft.scene["globals"][name] = (
				_textures.describe(value, name) if value is Texture else value
			)


## Godot draws a surface that has any other as if it had none.
func _is_drawn(material: Material) -> bool:
	if material is ShaderMaterial:
		return material.shader and material.shader.get_mode() == Shader.MODE_SPATIAL
	return material is BaseMaterial3D


func _name_of(material: Material, user: String) -> String:
	if material not in _names:
		var name: String = material.resource_name
		if name.is_empty() and not material.is_built_in():
			name = material.resource_path.get_file().get_basename()
		name = _draft.unique("materials", name if name else user)
		_names[material] = name
		_draft.scene["materials"][name] = _describe(material, name)
	return _names[material]


func _describe(material: Material, name: String) -> Dictionary:
	var saved: ShaderMaterial = _saved_twin(material)
	if saved:
		return _over_file(material, saved, name)
	if material is BaseMaterial3D and material.resource_path.get_extension() == "tres":
		if Standard.is_readable(material, _reload(material), _textures):
			return _standard_file(material, name)
	var entry: Dictionary = {"shader": "standard"}
	var params: Dictionary
	_draft.sources.note_written_out(material)
	if material is ShaderMaterial:
		entry["shader"] = _shaders.path_of(material.shader, name)
		params = _values(material, _overridden(material) + _undeclared(material), name)
		params.merge(_default_textures(material, name))
	else:
		params = Standard.params(material, _draft.switches, _textures, name)
	if params:
		entry["params"] = params
	if material.render_priority != 0:
		entry["render_priority"] = material.render_priority
	if _is_drawn(material.next_pass):
		entry["next_pass"] = _name_of(material.next_pass, name + " next pass")
	return entry


func _standard_file(material: StandardMaterial3D, name: String) -> Dictionary:
	var entry: Dictionary = {"shader": _draft.refer(material.resource_path)}
	_draft.sources.note_live_standard(material.resource_path, Standard.readable())
	# The screenshot needs its textures' stand-ins.
	Standard.params(material, _draft.switches, _textures, name)
	return entry


func _over_file(material: ShaderMaterial, saved: ShaderMaterial, name: String) -> Dictionary:
	var entry: Dictionary = {"shader": _draft.refer(material.resource_path)}
	var changed: Array = _changed(material, saved)
	if changed:
		entry["params"] = _values(material, changed, name)
	if material.render_priority != saved.render_priority:
		entry["render_priority"] = material.render_priority
	var link: ShaderMaterial = material
	while link:
		_shaders.note_use(link.shader)
		# The screenshot needs their stand-ins.
		_values(link, _uniforms(link).filter(_holds_image.bind(link)), name)
		link = link.next_pass
	return entry


## The material as its .tres file has it, if Plumbline can read that and add the changes since.
func _saved_twin(material: Material) -> ShaderMaterial:
	if material is not ShaderMaterial or material.resource_path.get_extension() != "tres":
		return null
	var saved: ShaderMaterial = _reload(material)
	var link: Material = material
	var twin: Material = saved
	while link or twin:
		if not _is_readable(link, twin):
			return null
		if link != material:
			if _changed(link, twin) or link.render_priority != twin.render_priority:
				return null
		link = link.next_pass
		twin = twin.next_pass
		if twin and not twin.is_built_in():
			twin = _reload(twin) if twin.resource_path.get_extension() == "tres" else null
	return saved


func _reload(material: Material) -> Material:
	return ResourceLoader.load(material.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _is_readable(material: Material, saved: Material) -> bool:
	if material is not ShaderMaterial or saved is not ShaderMaterial or saved.shader == null:
		return false
	if saved.shader is VisualShader or saved.shader.resource_path.get_extension() == "res":
		return false
	if material.shader == null or material.shader.code != saved.shader.code:
		return false
	if _with_default_texture(material):
		return false
	for uniform: Dictionary in _uniforms(saved):
		var held: Variant = saved.get_shader_parameter(uniform.name)
		for item: Variant in held if held is Array else [held]:
			if item is Texture and not _textures.is_plain(item):
				if not item.is_built_in() or item.get_class() not in READ_TEXTURES:
					return false
	return true


func _uniforms(material: ShaderMaterial) -> Array:
	return material.shader.get_shader_uniform_list()


## Godot keeps a value for a uniform that the shader lacks, and an edit may add that uniform.
func _undeclared(material: ShaderMaterial) -> Array:
	var declared: Array = _uniforms(material).map(func(u: Dictionary) -> String: return u.name)
	var found: Array = []
	for name: String in _draft.sources.parameter_names():
		var value: Variant = _given(material, name)
		if value != null and name not in declared and (value is Texture or value is not Object):
			# Godot lists only samplers as TYPE_ARRAY.
			var is_numbers: bool = value is Array and not value.any(_is_texture)
			var type: int = TYPE_PACKED_FLOAT32_ARRAY if is_numbers else typeof(value)
			found.append({"name": name, "type": type, "hint": PROPERTY_HINT_NONE})
	return found


func _is_texture(value: Variant) -> bool:
	return value is Texture


## The unset samplers for which the shader itself holds a texture, as a VisualShader does. Godot
## leaves them out of its list of uniforms.
func _with_default_texture(material: ShaderMaterial) -> Array:
	return Array(_shaders.declared(material.shader, "")).filter(
		func(name: String) -> bool:
			var held: Texture = material.shader.get_default_texture_parameter(name)
			return held != null and _given(material, name) == null
	)


func _default_textures(material: ShaderMaterial, name: String) -> Dictionary:
	var values: Dictionary = {}
	var shader: Shader = material.shader
	for sampler: String in _with_default_texture(material):
		var texture: Texture = shader.get_default_texture_parameter(sampler)
		values[sampler] = _textures.describe(texture, name + " " + sampler)
		shader.set_default_texture_parameter(sampler, _textures.drawn_for(texture))
		_draft.switches.on_undo(shader.set_default_texture_parameter.bind(sampler, texture))
	return values


func _holds_image(uniform: Dictionary, material: ShaderMaterial) -> bool:
	var held: Variant = _given(material, uniform.name)
	var items: Array = held if held is Array else [held]
	return items.any(func(item: Variant) -> bool: return item is CompressedTexture2D)


## Null unless a value has been set. The material's own answer may be the shader's default, which
## it stores whenever something lists its properties.
func _given(material: ShaderMaterial, name: String) -> Variant:
	if RenderingServer.material_get_param(material.get_rid(), name) == null:
		return null
	return material.get_shader_parameter(name)


## The uniforms that have been given a value. duplicate() gives every one a value, so where all
## have one, those at the shader's default are taken to follow it.
func _overridden(material: ShaderMaterial) -> Array:
	var given: Array = []
	var at_default: Array = []
	var may_be_copy: bool = material.resource_path.is_empty() or material.resource_local_to_scene
	for uniform: Dictionary in _uniforms(material):
		var value: Variant = _given(material, uniform.name)
		var default: Variant = RenderingServer.shader_get_parameter_default(
			material.shader.get_rid(), uniform.name
		)
		if value == null:
			may_be_copy = may_be_copy and default == null
		else:
			(at_default if _is_same(value, default) else given).append(uniform)
	return given if may_be_copy and _draft.sources.may_copy_materials() else given + at_default


func _changed(material: ShaderMaterial, saved: ShaderMaterial) -> Array:
	return (_uniforms(material) + _undeclared(material)).filter(
		func(uniform: Dictionary) -> bool:
			return not _is_same(_given(material, uniform.name), _given(saved, uniform.name))
	)


func _is_same(a: Variant, b: Variant) -> bool:
	if typeof(a) != typeof(b):
		return false
	if a is Array:
		return a.size() == b.size() and range(a.size()).all(
			func(i: int) -> bool: return _is_same(a[i], b[i])
		)
	if a is Texture2D and a != b and a.get_class() in READ_TEXTURES:
		return a.get_class() == b.get_class() and a.get_image().data == b.get_image().data
	return Vector2(a, 0.0) == Vector2(b, 0.0) if a is float else a == b


func _values(material: ShaderMaterial, uniforms: Array, name: String) -> Dictionary:
	var values: Dictionary = {}
	for uniform: Dictionary in uniforms:
		var value: Variant = _given(material, uniform.name)
		if value is Texture or (value is Array and uniform.type == TYPE_ARRAY):
			var label: String = name + " " + uniform.name
			value = _textures.value_of(material, PARAMETER + uniform.name, label)
		elif value != null:
			value = _convert(value, uniform)
		values[uniform.name] = value
	return values


func _instance_params(node: GeometryInstance3D, declared: PackedStringArray) -> Dictionary:
	var params: Dictionary = {}
	for name: String in _draft.sources.instance_parameter_names():
		if name not in declared and node.get_instance_shader_parameter(name) != null:
			params[name] = node.get_instance_shader_parameter(name)
	for property: Dictionary in node.get_property_list() if declared else []:
		var name: String = property.name.trim_prefix(INSTANCE_PARAMETER)
		# Godot would save it only if it has been set.
		if name != property.name and name in declared and property.usage & PROPERTY_USAGE_STORAGE:
			params[name] = _convert(node.get(property.name), property)
	params.sort()
	return params


## Godot takes a value of nearly any type for any uniform, but a scene file is strict.
func _convert(value: Variant, uniform: Dictionary) -> Variant:
	if uniform.hint == PROPERTY_HINT_FLAGS:
		var size: int = uniform.hint_string.get_slice_count(",")
		return range(size).map(func(bit: int) -> bool: return int(value) >> bit & 1 == 1)
	if uniform.type <= TYPE_FLOAT or uniform.type == TYPE_BASIS:
		return type_convert(value, uniform.type)
	var numbers: Variant = JsonText.parts(value)
	if uniform.type in VECTOR_SIZES and value is not Color:
		numbers = numbers if numbers is Array else [value, value, value, value]
		return (numbers + [0, 0, 0]).slice(0, VECTOR_SIZES[uniform.type])
	return value
