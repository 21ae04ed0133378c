extends SceneTree
## Writes res://judged: the table named on the command line, with Godot's verdicts.

const ErrorLog := preload("error_log.gd")
const VERDICT_WIDTH: int = 7

var _errors: ErrorLog = ErrorLog.new()


func _initialize() -> void:
	OS.add_logger(_errors)
	root.add_child(Camera3D.new())
	await process_frame
	var frame: String = ""
	var lines: PackedStringArray = []
	for line: String in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n"):
		var code: String = line.substr(VERDICT_WIDTH)
		if line.begins_with("frame "):
			frame = code
		elif line.begins_with("accept ") or line.begins_with("reject "):
			printerr(code)  # names the case, should Godot crash on it
			var accepted: bool = await _accepts(frame.replace("@", code).replace("\\n", "\n"))
			line = ("accept " if accepted else "reject ") + code
		lines.append(line)
	FileAccess.open("res://judged", FileAccess.WRITE).store_string("\n".join(lines))
	quit()


func _accepts(code: String) -> bool:
	_errors.take()
	var shader: Shader = Shader.new()
	shader.take_over_path("res://case.gdshader")
	shader.code = code
	shader.get_rid()
	if DisplayServer.get_name() != "headless":
		await _draw_with(shader)
	return _errors.take().size() == 0


func _draw_with(shader: Shader) -> void:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = shader
	var node: Node
	if shader.get_mode() == Shader.MODE_CANVAS_ITEM:
		node = MeshInstance2D.new()
		node.material = material
	else:
		node = MeshInstance3D.new()
		node.material_override = material
		node.position.z = -2
	node.mesh = QuadMesh.new()
	root.add_child(node)
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	node.free()
