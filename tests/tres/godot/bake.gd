# Writes baked.tres, a material with procedural textures, and baked.bin, their texels in the order
# of their names: RGBA, as bytes or little-endian floats. From this folder:
#   godot --script bake.gd (not --headless, whose textures keep their first size and format)
extends SceneTree


func _init() -> void:
	var textures: Array[Texture2D] = gradient_textures()
	textures.append_array(curve_textures())
	var code: String = "shader_type spatial;\n"
	for i: int in textures.size():
		code += "uniform sampler2D map_%02d;\n" % i
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	await process_frame
	var file: FileAccess = FileAccess.open("baked.bin", FileAccess.WRITE)
	for i: int in textures.size():
		material.set_shader_parameter("map_%02d" % i, textures[i])
		var image: Image = RenderingServer.texture_2d_get(textures[i].get_rid())
		if image.get_format() != Image.FORMAT_RGBA8:
			image.convert(Image.FORMAT_RGBAF)
		file.store_buffer(image.get_data())
	quit(ResourceSaver.save(material, "res://baked.tres"))


func with(resource: Resource, properties: Dictionary) -> Resource:
	for key: String in properties:
		resource.set(key, properties[key])
	return resource


func gradient(mode: int, space: int) -> Resource:
	var colors: PackedColorArray = [
		Color(0.9, 0.1, 0.2), Color(0.1, 0.7, 0.3, 0.4), Color(1.5, 1, 0), Color(0, 0.02, 0.8), Color.WHITE
	]
	return with(Gradient.new(), {
		"offsets": PackedFloat32Array([0.1, 0.5, 0.5, 0.3, 0.93]),
		"colors": colors,
		"interpolation_mode": mode,
		"interpolation_color_space": space,
	})


func gradient_textures() -> Array[Texture2D]:
	var made: Array[Texture2D] = []
	for mode: int in 3:
		for space: int in 3:
			made.append(with(GradientTexture1D.new(), {"gradient": gradient(mode, space), "width": 101}))
	made.append(with(GradientTexture1D.new(), {"gradient": Gradient.new()}))
	made.append(with(GradientTexture1D.new(), {"gradient": gradient(2, 2), "width": 40, "use_hdr": true}))
	for fill: int in 3:
		for repeat: int in 3:
			made.append(with(GradientTexture2D.new(), {
				"gradient": gradient(0, 0), "width": 17, "height": 11, "fill": fill, "repeat": repeat,
				"fill_from": Vector2(0.4, 0.3), "fill_to": Vector2(0.6, 0.45),
			}))
	made.append(with(GradientTexture2D.new(), {"gradient": Gradient.new(), "height": 2}))
	var single: Resource = with(Gradient.new(), {"colors": PackedColorArray([Color(0.5, 0.25, 0.999)])})
	made.append(with(GradientTexture2D.new(), {"gradient": single, "width": 2, "height": 2}))
	return made


func curve(properties: Dictionary) -> Curve:
	var made: Curve = with(Curve.new(), properties)
	made.add_point(Vector2(0.1, 0.2), 0, 3)
	made.add_point(Vector2(0.45, 0.9), -1, 0.5)
	made.add_point(Vector2(0.8, 0.1), 0, 0, Curve.TANGENT_LINEAR)
	return made


func curve_textures() -> Array[Texture2D]:
	return [
		with(CurveTexture.new(), {"curve": curve({})}),
		with(CurveTexture.new(), {"curve": curve({"bake_resolution": 7}), "width": 32, "texture_mode": 1}),
		with(CurveTexture.new(), {"curve": curve({"min_domain": -0.5, "max_domain": 0.9}), "width": 50}),
		with(CurveXYZTexture.new(), {"curve_x": curve({}), "curve_z": curve({"bake_resolution": 1}), "width": 32}),
	]
