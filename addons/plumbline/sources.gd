extends RefCounted
## Finds the files that a snapshot came from. In doubt a file counts: a needless refresh costs
## seconds, and a missed one is a false pass.

const Digest := preload("digest.gd")

const ADD_ON: String = "res://addons/plumbline/"
const SHADER_KINDS: Array[String] = ["gdshader", "gdshaderinc"]
## These are searched for the names of other files, and for what their code does.
const TEXT_KINDS: Array[String] = [
	"gd", "cs", "tscn", "tres", "godot", "cfg", "import", "gltf", "gdextension"
]
## A data file of these kinds may name others.
const DATA_KINDS: Array[String] = ["json", "cfg", "ini", "csv", "txt", "xml", "yaml", "yml", "toml"]
const OUTPUT: String = r"\.(scene\.json|(golden|godot|actual|diff)\.png)$|\.assets/"

## Calls by which a script gets at more than Godot's loader tells of.
const READS_FILES: String = r"FileAccess|ConfigFile|XMLParser|ZIPReader|_from_file|\.load\(|\.IO\b"
const READS_RAW_ASSETS: String = r"_from_file|FileAccess\.(open|get_file).*\.(gdshader|tres|png)"
const LISTS_FOLDERS: String = r"DirAccess|list_directory"
const READS_PIXELS: String = r"get_image|texture_2d_get|get_(width|height|size)\("
const READS_SHADERS: String = r"\.code\b(?!\s*=[^=])|get_code|get_image|parameter_default"
const COPIES_MATERIALS: String = r"duplicate|local_to_scene"
const READS_MATERIALS: String = r'get_shader_parameter|get\(&?"shader_parameter'
const READS_PROPERTIES: String = r'(?i)(\.|"|get_)(%s)\b(?!\s*=[^=])'
## What stands for a standard material's code.
const STANDARD: String = "standard"

## Whether every load since the start went to [method note_loaded]. If not, a resource that a script
## names may have been loaded and dropped, so it counts.
var sees_every_load: bool = false

var _project: String
var _output: String
var _files: PackedStringArray = Digest.list("res://", "res://")
var _loaded: Dictionary[String, bool] = {}
var _live: Dictionary[String, bool] = {}
var _pinned: Dictionary[String, bool] = {}
## The shaders of materials whose values are written out, which may be copies of a .tres.
var _written_shaders: Dictionary[String, bool] = {}
var _live_shaders: Dictionary[String, String] = {}
var _has_rendered_texture: bool = false
var _reads_raw_assets: bool = false
var _reads_standard: String = ""
var _has_followed: bool = false
var _may_copy: bool = false
var _words: Dictionary[String, bool] = {}
var _instance_words: Dictionary[String, bool] = {}
var _found: Dictionary[String, bool] = {}
var _named: Dictionary[String, bool] = {}
var _texts: Dictionary[String, String] = {}
var _classes: Dictionary[String, String] = {}
var _lock: Mutex = Mutex.new()
var _is_output: RegEx = RegEx.create_from_string(OUTPUT)
var _absolute: RegEx = RegEx.create_from_string(
	r"""(?<=')(?:res|uid)://[^'\\\n]*|(?:res|uid)://[^"\\\n]*"""
)
var _relative: RegEx = RegEx.create_from_string(
	r"""(["'])((?:(?!\1)[^\\\n:]){1,200}\.\w{1,12})(?=\\?\1)"""
)
var _word: RegEx = RegEx.create_from_string(r"""(?:["']|shader_parameter/)(\w+)(?=\\?["']| =)""")
var _instance_word: RegEx = RegEx.create_from_string(
	r"""(?i)instance_?shader_?parameter(?:s/|\s*\(\s*&?\\?["'])(\w+)"""
)


func _init(project: String, output: String) -> void:
	_project = project
	_output = output.path_join("")
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		_classes[entry["class"]] = entry["path"]


## Any thread may call this.
func note_loaded(path: String) -> void:
	_lock.lock()
	_loaded[path.get_slice("::", 0)] = true
	_lock.unlock()


## Notes every resource that is in memory now.
func note_cached() -> void:
	_has_followed = false
	for path: String in _files:
		if ResourceLoader.has_cached(path):
			note_loaded(path)


## Plumbline reads this file at every test, so an edit to it is tested and is not stale.
func note_live(path: String) -> void:
	_live[path] = true
	var material: ShaderMaterial = ResourceLoader.get_cached_ref(path) as ShaderMaterial
	if material:
		_live_shaders[path] = material.shader.code


## After [method note_live], for a standard material: the [param properties] that a script may read.
func note_live_standard(path: String, properties: Array) -> void:
	_live_shaders[path] = STANDARD
	_reads_standard = READS_PROPERTIES % "|".join(properties).replace("_", "_?")


func note_written_out(material: Material) -> void:
	if material.is_built_in():
		_written_shaders[material.shader.code if material is ShaderMaterial else STANDARD] = true
	_pinned[material.resource_path.get_slice("::", 0)] = true


## The snapshot holds a copy of this texture, even if it also refers to the file.
func note_baked(texture: Texture) -> void:
	_pinned[texture.resource_path.get_slice("::", 0)] = true
	_has_rendered_texture = _has_rendered_texture or texture is ViewportTexture
	if texture is AtlasTexture and texture.atlas:
		note_baked(texture.atlas)


## The snapshot holds a copy of this shader's code.
func note_copied(shader: Shader) -> void:
	_pinned[shader.resource_path.get_slice("::", 0)] = true


## Whether anything loaded so far may have duplicated a material.
func may_copy_materials() -> bool:
	_follow_loaded()
	return _may_copy


## The words that anything loaded so far may have given to set_shader_parameter.
func parameter_names() -> Array[String]:
	_follow_loaded()
	return _words.keys()


## Each source's path within the project, to its hash.
func hashes() -> Dictionary:
	for path: String in _loaded.keys() + ["res://project.godot", "res://override.cfg"]:
		_follow(path)
	_add_what_scripts_reach()
	_add_what_data_names()
	var result: Dictionary = {}
	var counted: Dictionary[String, bool] = _live_kinds_that_count()
	for path: String in _found:
		if _is_output.search(path) == null and _counts(path, counted):
			var name: String = path.trim_prefix("res://")
			result[name] = Digest.of_source(_project, name)
	if _mentions(r'"shader_globals/'):
		result["./project.godot"] = Digest.of_source(_project, "./project.godot")
	result.sort()
	return result


## After [method hashes]: a source that may set the global uniform, or "".
func setter_of(global: String) -> String:
	return _mentions(
		r"""(?i)global_?shader_?parameter_?(set|add)\w*\s*\(\s*+(?!&?\\?["'](?!%s\b))""" % global
	)


## Those that stand in a call of set_instance_shader_parameter, or as such a property.
func instance_parameter_names() -> Array[String]:
	_follow_loaded()
	return _instance_words.keys()


func _follow_loaded() -> void:
	if _has_followed:
		return
	note_cached()
	for path: String in _loaded.keys():
		_follow(path)
	_may_copy = not _mentions(COPIES_MATERIALS).is_empty()
	_words.sort()
	_has_followed = true


func _follow(path: String) -> void:
	if path in _found or not _is_ours(path):
		return
	_found[path] = true
	if not FileAccess.file_exists(path):
		return
	if FileAccess.file_exists(path + ".import"):
		_follow(path + ".import")
	var kind: String = path.get_extension().to_lower()
	if kind == "obj":
		_follow(path.get_basename() + ".mtl")
	if kind in ["scn", "res"]:
		for dependency: String in ResourceLoader.get_dependencies(path):
			_follow(dependency.get_slice("::", dependency.get_slice_count("::") - 1))
	if kind in TEXT_KINDS:
		_texts[path] = FileAccess.get_file_as_string(path)
		_follow_names(path, kind)
	if kind in ["gd", "cs", "tscn", "tres"]:
		for found: RegExMatch in _word.search_all(_texts[path]):
			_words[found.get_string(1)] = true
		for found: RegExMatch in _instance_word.search_all(_texts[path]):
			_instance_words[found.get_string(1)] = true


func _follow_names(path: String, kind: String) -> void:
	for named: String in _names_in(_texts[path], path.get_base_dir()):
		if kind in ["gltf", "import"] or (not sees_every_load and kind != "godot"):
			if FileAccess.file_exists(named):
				_follow(named)
		if kind not in ["godot", "import"]:
			_named[named] = true
	if kind in ["gd", "tscn", "tres"] and _classes:
		var classes: RegEx = RegEx.create_from_string(r"\b(%s)\b" % "|".join(_classes.keys()))
		for found: RegExMatch in classes.search_all(_texts[path]):
			_follow(_classes[found.get_string()])


func _names_in(text: String, folder: String) -> PackedStringArray:
	var names: PackedStringArray = []
	for found: RegExMatch in _absolute.search_all(text):
		var id: int = ResourceUID.text_to_id(found.get_string())
		names.append(ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else found.get_string())
	for found: RegExMatch in _relative.search_all(text):
		for base: String in [folder, "res://"]:
			var path: String = base.path_join(found.get_string(2).uri_file_decode()).simplify_path()
			if _is_ours(path) and FileAccess.file_exists(path):
				names.append(path)
	return names


## Godot does not tell which plain files a script opens, so this goes by the names in the scripts.
func _add_what_scripts_reach() -> void:
	var reads: bool = not _mentions(READS_FILES).is_empty()
	_reads_raw_assets = not _mentions(READS_RAW_ASSETS).is_empty()
	var lists: bool = not _mentions(LISTS_FOLDERS).is_empty()
	var folders: Array[String] = []
	for named: String in _named:
		var is_pattern: bool = "%" in named or "{" in named
		var folder: String = named.get_slice("%", 0).get_slice("{", 0)
		if FileAccess.file_exists(named) or (named.get_extension() and not is_pattern):
			if reads or not FileAccess.file_exists(named):
				_pin(named)
			continue
		folder = folder if DirAccess.dir_exists_absolute(folder) else folder.get_base_dir()
		if folder != "res://" and _is_ours(folder) and not _holds_output(folder):
			folders.append(folder.path_join(""))
			if lists or reads:
				_pin(folders[-1])
	var kinds: Dictionary[String, bool] = {}
	for path: String in _files:
		var kind: String = path.get_extension()
		if kind not in kinds:
			kinds[kind] = _is_read_kind(path, reads)
		if kinds[kind] or ((reads or not sees_every_load) and folders.any(path.begins_with)):
			_pin(path)


## Such as the levels in an index. The list grows as it is walked.
func _add_what_data_names() -> void:
	var waiting: Array[String] = _found.keys()
	for path: String in waiting:
		var is_data: bool = path.get_extension() in DATA_KINDS and _is_output.search(path) == null
		if not is_data or not FileAccess.file_exists(path):
			continue
		for named: String in _names_in(FileAccess.get_file_as_string(path), path.get_base_dir()):
			if named not in _found and _is_ours(named) and FileAccess.file_exists(named):
				_pin(named)
				waiting.append(named)


## Whether all files with this one's extension count.
func _is_read_kind(path: String, reads: bool) -> bool:
	var kind: String = path.get_extension()
	if kind in ["cs", "gdextension", "so", "dll", "dylib"]:
		return true
	if not reads or not kind.is_valid_identifier() or kind in SHADER_KINDS + ["gd", "tscn", "tres"]:
		return false
	# A name that is put together ends in a bare extension, or has a pattern before it.
	return not _mentions(r"""(["'}]|%%\d*\w)\.%s\\?["']""" % kind).is_empty()


## A listing of it would change with every golden.
func _holds_output(folder: String) -> bool:
	var prefix: String = folder.path_join("")
	if _output.begins_with(_project.path_join(prefix.trim_prefix("res://"))):
		return true
	return Array(_files).any(
		func(path: String) -> bool: return path.match(prefix + "*.scene.json")
	)


func _pin(path: String) -> void:
	if _is_ours(path):
		_found[path] = true
		if path not in _loaded or _reads_raw_assets:
			_pinned[path] = true


## A file that Plumbline reads itself is a source too if a script may have read it.
func _live_kinds_that_count() -> Dictionary[String, bool]:
	var reads_standard: bool = _reads_standard and _mentions(_reads_standard)
	return {
		"shader": _has_rendered_texture or not _mentions(READS_SHADERS).is_empty(),
		"material": _has_rendered_texture or not _mentions(READS_MATERIALS).is_empty(),
		STANDARD: _has_rendered_texture or reads_standard,
		"copies": may_copy_materials(),
		"image": _has_rendered_texture or not _mentions(READS_PIXELS).is_empty(),
	}


func _counts(path: String, counted: Dictionary[String, bool]) -> bool:
	if path in _pinned:
		return true
	if path.get_extension() in SHADER_KINDS:
		return counted["shader"]
	if path in _live_shaders:
		var may_be_copied: bool = _live_shaders[path] in _written_shaders and counted["copies"]
		return may_be_copied or counted[STANDARD if _live_shaders[path] == STANDARD else "material"]
	return path not in _live or counted["image"]


func _is_ours(path: String) -> bool:
	return (
		path.begins_with("res://")
		and not path.begins_with(ADD_ON)
		and not path.begins_with("res://.")
	)


## The first source whose text matches, or "".
func _mentions(pattern: String) -> String:
	var expression: RegEx = RegEx.create_from_string(pattern)
	for path: String in _texts:
		if path.get_extension() in ["gd", "cs", "tscn", "tres"] and expression.search(_texts[path]):
			return path
	return ""
