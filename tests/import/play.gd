extends SceneTree
## Plays the example's room, and calls the add-on as a game would.

const AddOn := preload("res://addons/plumbline/plumbline.gd")


func _initialize() -> void:
	var viewport: SubViewport = SubViewport.new()
	viewport.size = Vector2i(160, 90)
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var room: Node = load("res://room.tscn").instantiate()
	viewport.add_child(room)
	root.add_child(viewport)
	root.disable_3d = true
	RenderingServer.global_shader_parameter_set("daylight", 0.5)
	await process_frame
	printerr("first: ", await AddOn.snapshot(viewport, "res://golden/room"))
	var options: Dictionary = {"globals": {"daylight": 0.5}, "root": room}
	var error: String = await AddOn.snapshot(viewport, "res://golden/room", options)
	printerr("second: ", error if error else "written")
	if room.get_node("WorldEnvironment").environment.glow_enabled:
		printerr("glow is back on")
	# On few processors, Godot may never end once it has drawn a lit scene.
	OS.kill(OS.get_process_id())
