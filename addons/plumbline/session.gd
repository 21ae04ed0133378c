extends RefCounted
## Some snapshots of one run of a game. Either all are written, or none.

const Draft := preload("draft.gd")
const ErrorLog := preload("error_log.gd")
const JsonText := preload("json_text.gd")
const Screenshot := preload("screenshot.gd")
const Sources := preload("sources.gd")
const Survey := preload("survey.gd")
const Textures := preload("textures.gd")

const OPTIONS: Array[String] = ["globals", "time", "root"]
## What the user may add to a scene file, and find there after the next import.
const KEPT_KEYS: Array[String] = ["$schema", "description", "shots", "checks"]

var sources: Sources
var drafts: Array[Draft] = []
## How `plumbline import` was called, for --refresh.
var recipe: Dictionary = {}

var _project: String
var _folder: String
var _log: ErrorLog = ErrorLog.new()
var _errors: PackedStringArray = []


## Both are absolute. Godot may be running a copy of [param project].
func _init(project: String, folder: String) -> void:
	_project = project.simplify_path()
	_folder = folder.simplify_path()
	sources = Sources.new(_project, _folder)
	OS.add_logger(_log)


func fail(message: String) -> void:
	_errors.append_array(_log.take())
	_errors.append(message)


func is_ok() -> bool:
	_errors.append_array(_log.take())
	return _errors.is_empty()


func take(viewport: Viewport, name: String, options: Dictionary) -> void:
	_check(viewport, options)
	if not is_ok():
		return
	var noises: Dictionary[Texture, Texture] = {}
	var draft: Draft = null
	# Transforms, CSG, text and new noise textures are all brought up to date at a frame's end.
	while draft == null or draft.is_early:
		await viewport.get_tree().process_frame
		draft = Draft.new(_project, _folder, name, sources)
		Survey.new(draft, Textures.new(draft, noises), viewport, options).run()
		if not draft.is_early and draft.errors.is_empty():
			var picture: Image = Screenshot.draw(viewport, options.get("time", 0.0))
			draft.scene["size"] = [picture.get_width(), picture.get_height()]
			draft.files[name + ".godot.png"] = Screenshot.to_png(picture)
		draft.switches.undo()
	sources.note_cached()
	_errors.append_array(draft.errors)
	drafts.append(draft)


## Writes the files. Returns "", or else the first error since the session began.
func finish() -> String:
	if is_ok():
		var hashes: Dictionary = sources.hashes()
		for draft: Draft in drafts:
			_check_globals(draft)
			_compose(draft, hashes)
	if is_ok():
		_make_folder()
		for draft: Draft in drafts:
			_write(draft)
	OS.remove_logger(_log)
	return "" if is_ok() else _errors[0]


func _check(viewport: Viewport, options: Dictionary) -> void:
	if not Screenshot.can_draw():
		fail(
			(
				"Godot is running its dummy renderer (--headless), which draws nothing and reads "
				+ "MultiMesh data back as zeros; give it a display, such as xvfb-run's"
			)
		)
	if viewport == null or not viewport.is_inside_tree():
		fail("the viewport is not in the scene tree")
	if ProjectSettings.get_setting("rendering/lights_and_shadows/use_physical_light_units"):
		fail("project.godot: physical light units are not supported")
	for key: String in options:
		if key not in OPTIONS:
			fail("unknown option '%s'; the options are %s" % [key, ", ".join(OPTIONS)])


## Outside the editor, Godot does not tell a global's value. The project's holds if nothing sets it.
func _check_globals(draft: Draft) -> void:
	for name: String in draft.used_globals:
		if name in draft.scene.get("globals", {}):
			continue
		var setter: String = sources.setter_of(name)
		if setter or not ProjectSettings.has_setting("shader_globals/" + name):
			fail(
				(
					(
						'%s uses the global uniform "%s", which %s, and Godot does not tell its '
						+ 'value; give it in "globals", or with --global'
					)
					% [
						draft.used_globals[name],
						name,
						setter + " may set" if setter else "project.godot lacks"
					]
				)
			)


## The project's globals that a script may set and were not given. A shader may come to use one.
func _unknown_globals(draft: Draft) -> Array[String]:
	var names: Array[String] = []
	for setting: Dictionary in ProjectSettings.get_property_list():
		var name: String = setting.name.trim_prefix("shader_globals/")
		if name != setting.name and name not in draft.scene["globals"] and sources.setter_of(name):
			names.append(name)
	names.sort()
	return names


func _compose(draft: Draft, hashes: Dictionary) -> void:
	var file: String = draft.name + ".scene.json"
	var scene: Dictionary = {"format": 1}
	var imported: Dictionary = {"project": draft.path_to("res://")}
	for key: String in recipe:
		if recipe[key]:
			imported[key] = recipe[key]
	if _unknown_globals(draft):
		imported["unknown_globals"] = _unknown_globals(draft)
	imported["switched_off"] = draft.switches.names()
	imported["sources"] = hashes
	scene["imported"] = imported
	scene.merge(draft.scene)
	var earlier: Dictionary = _earlier(_folder.path_join(file), imported)
	for key: String in KEPT_KEYS:
		if key in earlier:
			scene[key] = earlier[key]
	draft.files[file] = JsonText.format(scene).to_utf8_buffer()


## The scene file that is about to be replaced.
func _earlier(path: String, imported: Dictionary) -> Dictionary:
	if not FileAccess.file_exists(path):
		return {}
	var json: JSON = JSON.new()
	var parsed: bool = json.parse(FileAccess.get_file_as_string(path)) == OK
	var scene: Dictionary = json.data if parsed and json.data is Dictionary else {}
	if scene.get("imported") is not Dictionary:
		fail("%s is in the way: it is no imported scene. Move or delete it" % path)
	elif scene["imported"].get("from") != imported.get("from"):
		fail("%s is in the way: it was imported from something else. Move or delete it" % path)
	return scene


## Godot's editor would import every golden. A folder that is there already may hold more than ours.
func _make_folder() -> void:
	if not DirAccess.dir_exists_absolute(_folder):
		DirAccess.make_dir_recursive_absolute(_folder)
		if _folder.begins_with(_project.path_join("")):
			_store(".gdignore", PackedByteArray())


func _write(draft: Draft) -> void:
	var assets: String = draft.name + Draft.ASSETS_SUFFIX
	DirAccess.make_dir_recursive_absolute(_folder.path_join(assets))
	draft.files[assets.path_join(".gdignore")] = PackedByteArray()
	# The scene file goes last, so that a write which fails leaves the older one, which is stale.
	var scene_file: String = draft.name + ".scene.json"
	for file: String in draft.files:
		if file != scene_file:
			_store(file, draft.files[file])
	if not is_ok():
		return
	_store(scene_file, draft.files[scene_file])
	for file: String in DirAccess.get_files_at(_folder.path_join(assets)):
		if file.get_extension() in Draft.ASSET_KINDS and assets.path_join(file) not in draft.files:
			DirAccess.remove_absolute(_folder.path_join(assets).path_join(file))


func _store(file: String, bytes: PackedByteArray) -> void:
	var path: String = _folder.path_join(file)
	if FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) == bytes:
		return
	var staged: String = path + ".partial"
	var stream: FileAccess = FileAccess.open(staged, FileAccess.WRITE)
	if stream == null:
		fail("%s: cannot write: %s" % [path, error_string(FileAccess.get_open_error())])
		return
	stream.store_buffer(bytes)
	stream.close()
	if FileAccess.get_size(staged) != bytes.size() or DirAccess.rename_absolute(staged, path) != OK:
		DirAccess.remove_absolute(staged)
		fail("%s: cannot write" % path)
