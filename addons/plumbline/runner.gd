extends SceneTree
## What `plumbline import` runs, in a copy of the project. It reads job.json beside this script, and
## answers with result.json.

const Session := preload("session.gd")
const Sources := preload("sources.gd")

const HERE: String = "res://addons/plumbline/"
const DEFAULT_FRAMES: int = 3


## Loads nothing, but Godot asks it about every resource.
class LoadWatcher:
	extends ResourceFormatLoader

	var sources: Sources

	func _recognize_path(path: String, _type: StringName) -> bool:
		sources.note_loaded(path)
		return false


var _job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(HERE + "job.json"))
var _session: Session = Session.new(_job["project"], _job["folder"])
var _watcher: LoadWatcher = LoadWatcher.new()


## This runs before the autoloads are loaded.
func _init() -> void:
	_watcher.sources = _session.sources
	_session.sources.sees_every_load = true
	ResourceLoader.add_resource_format_loader(_watcher, true)
	_forget_saved_games("user://")
	seed(0)


func _initialize() -> void:
	# Only the screenshot needs to be drawn, and by then the costly effects are off.
	root.disable_3d = true
	await process_frame
	_session.recipe = _job["recipe"]
	var from: String = "res://".path_join(_job["recipe"]["from"])
	if _session.is_ok() and from.get_extension() == "gd":
		await _run_script(from)
	elif _session.is_ok():
		await _run_scene(from)
	ResourceLoader.remove_resource_format_loader(_watcher)
	var result: Dictionary = {"error": _session.finish()}
	result["scenes"] = _session.drafts.map(func(draft: RefCounted) -> String: return draft.name)
	var file: FileAccess = FileAccess.open(HERE + "result.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(result))
	file.close()
	# quit() can wait for ever on pipelines that are still compiling, and the copy needs no tidying.
	OS.kill(OS.get_process_id())


## user:// is a folder of Plumbline's, kept from run to run for Godot's compiled shaders alone.
func _forget_saved_games(folder: String) -> void:
	if not OS.get_user_data_dir().ends_with(_job["user_folder"]):
		return
	var access: DirAccess = DirAccess.open(folder)
	for file: String in access.get_files():
		access.remove(file)
	for child: String in access.get_directories():
		if not access.is_link(child) and child not in ["shader_cache", "vulkan"]:
			_forget_saved_games(folder.path_join(child))
			access.remove(child)


func _run_scene(path: String) -> void:
	var scene: PackedScene = load(path) as PackedScene
	if scene == null:
		_session.fail("%s is not a scene that Godot can load" % path)
		return
	var build: Callable = func(_shot: Dictionary) -> Node: return scene.instantiate()
	await _shoot(path.get_file().get_basename(), {}, build)


func _run_script(path: String) -> void:
	var script: GDScript = load(path) as GDScript
	var director: Object = script.new() if script and script.can_instantiate() else null
	if director == null or not director.has_method("shots") or not director.has_method("build"):
		_session.fail("%s: a capture script needs the functions shots() and build(shot)" % path)
		return
	if director is Node:
		root.add_child(director)
	var shots: Variant = director.call("shots")
	if _check_shots(shots, path):
		for shot: Dictionary in shots:
			var name: String = "%s-%s" % [path.get_file().get_basename(), shot["name"]]
			if _session.is_ok():
				await _shoot(name, shot.duplicate(), Callable(director, "build"))


func _check_shots(shots: Variant, path: String) -> bool:
	if shots is not Array or shots.is_empty():
		_session.fail("%s: shots() must return a list of dictionaries" % path)
		return false
	var names: Array[String] = []
	for shot: Variant in shots:
		var name: String = str(shot.get("name", "")) if shot is Dictionary else ""
		if not name.is_valid_filename() or name.to_lower() in names:
			_session.fail(
				'%s: shot %d needs a "name" of its own, fit for a file' % [path, names.size()]
			)
			return false
		names.append(name.to_lower())
	return true


func _shoot(name: String, shot: Dictionary, build: Callable) -> void:
	shot.merge(_job["recipe"].get("options", {}))
	_resize(shot)
	seed(int(shot.get("seed", 0)))
	var scene: Node = await build.call(shot) as Node
	if scene == null:
		_session.fail("%s: build() must return a node" % name)
		return
	var globals: Dictionary = _set_globals(shot)
	if not scene.is_inside_tree():
		root.add_child(scene)
	if scene.get_parent() == root:
		current_scene = scene
	for frame: int in int(shot.get("frames", DEFAULT_FRAMES)):
		await process_frame
	var top: Node = scene if is_instance_valid(scene) else current_scene
	_aim(top, shot.get("camera"), name)
	var options: Dictionary = {"globals": globals, "time": shot.get("time", 0.0), "root": top}
	await _session.take(root, name, options)
	top.free()
	for global: String in globals:
		_restore_global(global)


func _resize(shot: Dictionary) -> void:
	var size: Variant = shot.get(
		"size",
		[
			ProjectSettings.get_setting("display/window/size/viewport_width"),
			ProjectSettings.get_setting("display/window/size/viewport_height")
		]
	)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	root.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_IGNORE
	root.content_scale_factor = 1.0
	root.content_scale_size = Vector2i(size[0], size[1])


## The shot's globals, over those of the command line.
func _set_globals(shot: Dictionary) -> Dictionary:
	var globals: Dictionary = shot.get("globals", {}).duplicate()
	var typed: Dictionary = _job["recipe"].get("globals", {})
	for name: String in typed:
		globals.get_or_add(name, _from_json(typed[name]))
	for name: String in globals:
		if ProjectSettings.has_setting("shader_globals/" + name):
			RenderingServer.global_shader_parameter_set(name, globals[name])
	return globals


func _restore_global(name: String) -> void:
	var declared: Dictionary = ProjectSettings.get_setting("shader_globals/" + name, {})
	if declared and declared["value"] is not String:
		RenderingServer.global_shader_parameter_set(name, declared["value"])


func _from_json(value: Variant) -> Variant:
	if value is String and Color.html_is_valid(value):
		return Color.html(value)
	if value is Array and value.size() in [2, 3, 4]:
		return str_to_var("Vector%d(%s)" % [value.size(), ", ".join(value.map(var_to_str))])
	if value is not float and value is not bool:
		_session.fail("--global: %s is no number, boolean, vector or #rrggbb colour" % [value])
	return value


## [param camera] is null, a Camera3D's path, or {"position", "look_at", "fov"}.
func _aim(scene: Node, camera: Variant, name: String) -> void:
	if camera is Dictionary:
		var node: Camera3D = Camera3D.new()
		scene.add_child(node)
		node.look_at_from_position(camera.get("position", Vector3.ZERO), camera.get("look_at"))
		node.fov = camera.get("fov", node.fov)
		node.make_current()
	elif camera != null and scene.get_node_or_null(NodePath(str(camera))) is Camera3D:
		scene.get_node(NodePath(str(camera))).make_current()
	elif camera != null:
		_session.fail('%s: the scene has no Camera3D at "%s"' % [name, camera])
