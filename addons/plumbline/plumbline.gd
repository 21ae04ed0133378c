class_name Plumbline
extends RefCounted
## Writes what a viewport shows as a Plumbline scene, with its assets and Godot's own screenshot.
##
## [codeblock]
## var error: String = await Plumbline.snapshot(
## 	get_viewport(), "res://golden/room", {"globals": {"hour": 14.0}}
## )
## [/codeblock]

const Session := preload("session.gd")


## Writes [param path].scene.json, [param path].godot.png and the folder [param path].assets.
## Returns "", or else why nothing was written. The game is left as it was. [param options] has:
## [br]- globals: the values that the game has given global uniforms, which Godot does not tell.
## [br]- time: TIME for the shaders, 0 by default.
## [br]- root: the node that objects' names start from, by default the current scene.
static func snapshot(viewport: Viewport, path: String, options: Dictionary = {}) -> String:
	var stem: String = ProjectSettings.globalize_path(path).trim_suffix(".scene.json")
	if stem.is_relative_path():
		stem = ProjectSettings.globalize_path("res://".path_join(stem))
	var project: String = ProjectSettings.globalize_path("res://")
	var session: Session = Session.new(project, stem.get_base_dir())
	await session.take(viewport, stem.get_file(), options)
	var error: String = session.finish()
	if error:
		push_error("Plumbline: " + error)
	return error
