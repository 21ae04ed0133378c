extends SceneTree
## Draws 0.json, 1.json... of this project to 0.png, 1.png..., then writes results.json.

const ErrorLog := preload("res://addons/plumbline/error_log.gd")
const Globals := preload("globals.gd")
const Screenshot := preload("res://addons/plumbline/screenshot.gd")
const Stage := preload("stage.gd")
const Values := preload("values.gd")

## Nodes reach the renderer in the first frame, and it learns in the second which buffers they need.
const FRAMES: int = 3

var _errors: ErrorLog = ErrorLog.new()


func _initialize() -> void:
	if not Screenshot.can_draw():
		printerr("Godot is running headless")
		quit(1)
		return
	OS.add_logger(_errors)
	# Time moves in the frames that are asked for alone, so that TIME is exactly the scene's.
	Engine.time_scale = 0.0
	RenderingServer.render_loop_enabled = false
	var shots: Array[Dictionary] = []
	while FileAccess.file_exists("res://%d.json" % shots.size()):
		shots.append(await _capture("res://%d" % shots.size()))
	OS.remove_logger(_errors)
	var results: Dictionary = {
		"version": Engine.get_version_info().string,
		"renderer": RenderingServer.get_current_rendering_method(),
		"adapter": RenderingServer.get_video_adapter_name(),
		"software": RenderingServer.get_video_adapter_type() == RenderingDevice.DEVICE_TYPE_CPU,
		"shots": shots,
	}
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


func _capture(stem: String) -> Dictionary:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(stem + ".json"))
	var picture: Image = await _draw(job["scene"], job["folder"].path_join("scene.json"))
	var errors: PackedStringArray = _errors.take()
	for message: String in errors:
		if message.begins_with(Values.LACKS):
			return {"lacks": message}
	if errors.is_empty() and not _save(picture, stem + ".png"):
		errors.append("the picture could not be saved")
	return {"error": errors[0]} if errors else {}


func _draw(scene: Dictionary, path: String) -> Image:
	var time: float = scene.get("time", 0.0)
	var stage: Stage = Stage.new(scene, path)
	root.add_child(stage)
	for frame: int in FRAMES:
		await process_frame
		RenderingServer.force_draw(false, time if frame == 0 else 0.0)
		stage.frame_drawn()
	var picture: Image = stage.picture()
	var globals: Globals = stage.globals()
	stage.free()
	RenderingServer.force_draw(false, -time)
	globals.remove_all()
	return picture


func _save(picture: Image, path: String) -> bool:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	return file and file.store_buffer(Screenshot.to_png(picture))
