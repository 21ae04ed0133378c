extends RefCounted
## Godot's own picture of a viewport.

## Draws TIME's four bytes in four pixels.
const CLOCK_SHADER: String = """
shader_type canvas_item;
void fragment() {
	uint bits = floatBitsToUint(TIME) >> (8u * uint(FRAGCOORD.x));
	COLOR = vec4(vec3(float(bits & 255u) / 255.0), 1.0);
}
"""
const PNG_HEADER_END: int = 33


## False under the dummy renderer, which reports no error of its own.
static func can_draw() -> bool:
	return (
		DisplayServer.get_name() != "headless"
		and RenderingServer.get_current_rendering_method() != "dummy"
	)


## Draws at once, with no script running meanwhile, and with TIME at [param time].
## Each frame is presented, or a window would run out of images and wait for ever.
static func draw(viewport: Viewport, time: float) -> Image:
	var clock: SubViewport = _make_clock()
	viewport.get_tree().root.add_child(clock)
	var was_disabled: bool = viewport.disable_3d
	viewport.disable_3d = true
	# The renderer's clock is a double. Near zero, a float tells all that is left of it.
	var before: float = _advance(clock, 0.0)
	var rest: float = _advance(clock, -before)
	clock.free()
	viewport.disable_3d = false
	RenderingServer.force_draw(true, time - rest)
	# The renderer learns from one frame which buffers the next needs.
	RenderingServer.force_draw(true, 0.0)
	var picture: Image = viewport.get_texture().get_image()
	viewport.disable_3d = was_disabled
	RenderingServer.force_draw(true, before - time)
	return picture


## A PNG whose Software text names the Godot and the driver that drew it.
static func to_png(picture: Image) -> PackedByteArray:
	picture.convert(Image.FORMAT_RGB8)
	var png: PackedByteArray = picture.save_png_to_buffer()
	var software: String = (
		"Godot %s, %s, %s"
		% [
			Engine.get_version_info().string,
			RenderingServer.get_current_rendering_method(),
			RenderingServer.get_video_adapter_name()
		]
	)
	var chunk: PackedByteArray = _text_chunk("Software", software)
	return png.slice(0, PNG_HEADER_END) + chunk + png.slice(PNG_HEADER_END)


static func _make_clock() -> SubViewport:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = CLOCK_SHADER
	var face: ColorRect = ColorRect.new()
	face.size = Vector2(4, 4)
	face.material = material
	var clock: SubViewport = SubViewport.new()
	clock.size = face.size
	clock.disable_3d = true
	clock.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	clock.add_child(face)
	# A node would draw itself only at the end of the frame.
	RenderingServer.canvas_item_add_rect(face.get_canvas_item(), face.get_rect(), Color.WHITE)
	return clock


## Returns TIME after the step.
static func _advance(clock: SubViewport, step: float) -> float:
	RenderingServer.force_draw(true, step)
	var face: Image = clock.get_texture().get_image()
	var bytes: PackedByteArray = []
	for x: int in 4:
		bytes.append(face.get_pixel(x, 0).r8)
	return bytes.decode_float(0)


static func _text_chunk(keyword: String, text: String) -> PackedByteArray:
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
