extends RefCounted
## Shaders' files, and what their code declares.

const Draft := preload("draft.gd")

var _draft: Draft
var _texts: Dictionary[Shader, String] = {}
var _comment: RegEx = RegEx.create_from_string(r'(?s)"[^"\n]*"(*SKIP)(*F)|//[^\n]*|/\*.*?\*/')
var _include: RegEx = RegEx.create_from_string(r'#\s*include\s*"([^"]+)"')
var _uniform: RegEx = RegEx.create_from_string(
	r"\b(?:(global|instance)\s+)?uniform\s+(?:(?:low|medium|high)p\s+)?\w+\s+(\w+)"
)


func _init(draft: Draft) -> void:
	_draft = draft


## The shader's own file, or a copy of code that has none: a VisualShader's, or code in a scene or
## a script. The copy includes the project's files where they live.
func path_of(shader: Shader, label: String) -> String:
	note_use(shader)
	var path: String = shader.resource_path
	var code: String = shader.code.remove_chars("\r")
	if path.get_extension() == "gdshader":
		if FileAccess.get_file_as_string(path).remove_chars("\r") == code:
			return _draft.refer(path)
	_draft.sources.note_copied(shader)
	for found: RegExMatch in _include.search_all(code):
		var included: String = _draft.path_to(_resolve(found.get_string(1), path))
		code = code.replace(found.get_string(), '#include "../%s"' % included)
	return _draft.add_asset(label, "gdshader", code.to_utf8_buffer())


func note_use(shader: Shader) -> void:
	for name: String in declared(shader, "global"):
		var path: String = shader.resource_path.get_slice("::", 0)
		_draft.used_globals.get_or_add(name, path if path else "a shader")


## The names of its uniforms of the scope "global" or "instance", or "" for the material's.
func declared(shader: Shader, scope: String) -> PackedStringArray:
	if shader not in _texts:
		_texts[shader] = _with_includes(shader.code, shader.resource_path, {})
	var text: String = _texts[shader]
	var names: PackedStringArray = []
	for found: RegExMatch in _uniform.search_all(text):
		if found.get_string(1) == scope:
			names.append(found.get_string(2))
	return names


func _with_includes(code: String, path: String, seen: Dictionary) -> String:
	var text: String = _comment.sub(code, " ", true)
	for found: RegExMatch in _include.search_all(text):
		var included: String = _resolve(found.get_string(1), path)
		if included not in seen and FileAccess.file_exists(included):
			seen[included] = true
			text += "\n" + _with_includes(FileAccess.get_file_as_string(included), included, seen)
	return text


func _resolve(written: String, from: String) -> String:
	var folder: String = from.get_slice("::", 0).get_base_dir() if from else "res://"
	return (folder.path_join(written) if written.is_relative_path() else written).simplify_path()
