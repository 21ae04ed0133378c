extends SceneTree
## Draws every shot of the scene files named on the command line. Run it through ./capture.

const ErrorLog := preload("error_log.gd")
const Globals := preload("globals.gd")
const Shots := preload("shots.gd")
const Stage := preload("stage.gd")

const SUFFIX: String = ".scene.json"
## Nodes reach the renderer in the first frame, and it learns in the second which buffers they need.
const FRAMES: int = 3

var _errors: ErrorLog = ErrorLog.new()
var _out: String = ""


func _initialize() -> void:
	OS.add_logger(_errors)
	# Time moves in the frames that are asked for alone, so that TIME is exactly the scene's.
	Engine.time_scale = 0.0
	RenderingServer.render_loop_enabled = false
	var failures: int = 0
	for path: String in _read_arguments():
		failures += await _capture_scene(path)
	if failures + _errors.take_count() == 0:
		FileAccess.open("res://succeeded", FileAccess.WRITE).close()
	OS.remove_logger(_errors)
	quit()


func _read_arguments() -> PackedStringArray:
	var paths: PackedStringArray = OS.get_cmdline_user_args()
	var option: int = paths.find("--out")
	if option >= 0 and option + 1 < paths.size():
		_out = paths[option + 1]
		paths = paths.slice(0, option) + paths.slice(option + 2)
		DirAccess.make_dir_recursive_absolute(_out)
	var scenes: PackedStringArray = []
	for path: String in paths:
		scenes.append_array(_scenes_under(path))
	if scenes.is_empty():
		push_error("no scene file to capture")
	return scenes


func _scenes_under(path: String) -> PackedStringArray:
	if not DirAccess.dir_exists_absolute(path):
		return [path]
	var scenes: PackedStringArray = []
	for file: String in DirAccess.get_files_at(path):
		if file.ends_with(SUFFIX):
			scenes.append(path.path_join(file))
	for folder: String in DirAccess.get_directories_at(path):
		scenes.append_array(_scenes_under(path.path_join(folder)))
	return scenes


## Returns the number of failures.
func _capture_scene(path: String) -> int:
	var shots: Dictionary[String, Dictionary] = Shots.read(path)
	if _errors.take_count() > 0:
		printerr("FAILED ", path)
		return 1
	var folder: String = _out if _out else path.get_base_dir()
	var failures: int = 0
	for shot: String in shots:
		var name: String = path.get_file().trim_suffix(SUFFIX) + ("." + shot if shot else "")
		var target: String = folder.path_join(name + ".godot.png")
		var picture: Image = await _draw(shots[shot], path)
		if _errors.take_count() == 0 and _save(picture, target):
			print("wrote ", target)
		else:
			printerr("FAILED ", path, " ", shot)
			failures += 1
	return failures


func _draw(scene: Dictionary, path: String) -> Image:
	var time: float = scene.get("time", 0.0)
	var stage: Stage = Stage.new(scene, path)
	root.add_child(stage)
	for frame: int in FRAMES:
		await process_frame
		RenderingServer.force_draw(false, time if frame == 0 else 0.0)
	var picture: Image = stage.picture()
	var globals: Globals = stage.globals()
	stage.free()
	RenderingServer.force_draw(false, -time)
	globals.remove_all()
	return picture


## Saves a PNG whose Software text names the Godot and the driver that drew it.
func _save(picture: Image, path: String) -> bool:
	const HEADER_END: int = 33
	picture.convert(Image.FORMAT_RGB8)
	var png: PackedByteArray = picture.save_png_to_buffer()
	var software: String = (
		"Godot %s, %s"
		% [Engine.get_version_info().string, RenderingServer.get_video_adapter_name()]
	)
	var chunk: PackedByteArray = _text_chunk("Software", software)
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	return file and file.store_buffer(png.slice(0, HEADER_END) + chunk + png.slice(HEADER_END))


func _text_chunk(keyword: String, text: String) -> PackedByteArray:
	var body: PackedByteArray = ("tEXt" + keyword).to_ascii_buffer()
	body.append(0)
	body.append_array(text.to_ascii_buffer())
	# GDScript has no CRC-32, but a gzip stream ends with that of its data, and then the length.
	var gzip: PackedByteArray = body.compress(FileAccess.COMPRESSION_GZIP)
	var chunk: StreamPeerBuffer = StreamPeerBuffer.new()
	chunk.big_endian = true
	chunk.put_u32(body.size() - 4)
	chunk.put_data(body)
	chunk.put_u32(gzip.decode_u32(gzip.size() - 8))
	return chunk.data_array
