extends RefCounted
## Loads a scene's files from outside the Godot project, with nothing imported.

const STAGED: String = "res://staged_%d.%s"

static var _staged_count: int = 0

## Resources stay in Godot's cache only while something holds them.
var _resources: Dictionary[String, Resource] = {}
var _shader_text: String = ""
var _include: RegEx = RegEx.create_from_string('(?m)^\\s*#\\s*include\\s*\\\\?"([^"\\\\]+)')
var _external: RegEx = RegEx.create_from_string('(?m)^\\[ext_resource .*?\\bpath="([^"]+)')
var _uid: RegEx = RegEx.create_from_string(' uid="uid://\\w*"')


## The nearest project.godot in or above the folder of `file`, or "".
static func project_of(file: String) -> String:
	var folder: String = file.get_base_dir()
	if FileAccess.file_exists(folder.path_join("project.godot")):
		return folder.path_join("project.godot")
	return "" if folder == file else project_of(folder)


## `path` as it is meant inside `file`.
static func resolve(path: String, file: String) -> String:
	if path.begins_with("res://"):
		var project: String = project_of(file)
		return resolve(path.trim_prefix("res://"), project if project else file)
	return path if path.is_absolute_path() else file.get_base_dir().path_join(path).simplify_path()


static func image(path: String, mipmaps: bool) -> Image:
	var result: Image = Image.load_from_file(path)
	if not result:
		return Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	if mipmaps:
		result.generate_mipmaps()
	return result


## The text of every shader and include loaded so far.
func shader_text() -> String:
	return _shader_text


func resource(path: String) -> Resource:
	if path not in _resources:
		_resources[path] = null  # ends a cycle of references
		_resources[path] = _load(path)
	return _resources[path]


func _load(path: String) -> Resource:
	if not FileAccess.file_exists(path):
		push_error("%s: no such file" % path)
		return null
	_staged_count += 1
	var staged: String = STAGED % [_staged_count, path.get_extension()]
	if path.get_extension() not in ["gdshader", "gdshaderinc", "tres"]:
		var texture: ImageTexture = ImageTexture.create_from_image(image(path, true))
		texture.take_over_path(staged)
		return texture
	var text: String = _uid.sub(FileAccess.get_file_as_string(path), "", true)
	text = _redirect(_redirect(text, _include, path), _external, path)
	_shader_text += text
	var copy: FileAccess = FileAccess.open(staged, FileAccess.WRITE)
	copy.store_string(text)
	copy.close()
	return load(staged)


## Points each path that `pattern` finds at the resource loaded from it. An #include may stand in a
## branch that is never compiled, so a missing file is left for Godot to report.
func _redirect(text: String, pattern: RegEx, file: String) -> String:
	var found: Array[RegExMatch] = pattern.search_all(text)
	found.reverse()
	for mention: RegExMatch in found:
		var path: String = resolve(mention.get_string(1), file)
		if FileAccess.file_exists(path) and resource(path):
			var rest: String = text.substr(mention.get_end(1))
			text = text.left(mention.get_start(1)) + resource(path).resource_path + rest
	return text
