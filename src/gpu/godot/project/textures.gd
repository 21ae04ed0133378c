extends RefCounted
## A scene's texture values as Godot's textures.

const Files := preload("files.gd")
const Values := preload("values.gd")

var _path: String


func _init(scene_path: String) -> void:
	_path = scene_path


## `kind` is the class that a uniform's hint asks for. Godot takes the filter and the wrap from the
## shader alone, so a value that sets them is an error.
func build(value: Variant, kind: String) -> Texture:
	var entry: Dictionary = value if value is Dictionary else {"image": value}
	Values.expect_keys(entry, ["image", "mipmaps"], "a texture")
	var mipmaps: bool = entry.get("mipmaps", true)
	var layers: Array[Image] = []
	for path: String in entry["image"] if entry["image"] is Array else [entry["image"]]:
		layers.append(Files.image(Files.resolve(path, _path), mipmaps and kind != "Texture3D"))
	if kind == "Texture2D":
		return ImageTexture.create_from_image(layers[0])
	if kind == "Texture3D":
		return _volume(layers, mipmaps)
	var cube: bool = kind.begins_with("Cubemap")
	var layered: ImageTextureLayered = ClassDB.instantiate(kind if cube else "Texture2DArray")
	layered.create_from_images(layers)
	return layered


static func _volume(slices: Array[Image], mipmaps: bool) -> Texture3D:
	var all: Array[Image] = slices.duplicate()
	var level: Array[Image] = slices
	while mipmaps and (level.size() > 1 or level[0].get_size() != Vector2i.ONE):
		level = _halve(level)
		all.append_array(level)
	var size: Vector2i = slices[0].get_size()
	var volume: ImageTexture3D = ImageTexture3D.new()
	volume.create(slices[0].get_format(), size.x, size.y, slices.size(), mipmaps, all)
	return volume


## A running game cannot make a 3D texture's mipmaps, so they are the means of 2x2x2 blocks.
static func _halve(slices: Array[Image]) -> Array[Image]:
	var last: Vector3i = Vector3i(slices[0].get_width(), slices[0].get_height(), slices.size())
	@warning_ignore("integer_division")
	var size: Vector3i = (last / 2).maxi(1)
	last -= Vector3i.ONE
	var halves: Array[Image] = []
	for z: int in size.z:
		halves.append(Image.create_empty(size.x, size.y, false, slices[0].get_format()))
		for y: int in size.y:
			for x: int in size.x:
				var sum: Color = Color(0, 0, 0, 0)
				for corner: int in 8:
					var step: Vector3i = Vector3i(corner & 1, corner >> 1 & 1, corner >> 2)
					var at: Vector3i = (Vector3i(x, y, z) * 2 + step).min(last)
					sum += slices[at.z].get_pixel(at.x, at.y)
				# set_pixel truncates.
				halves[z].set_pixel(x, y, sum / 8.0 + Color.WHITE * (0.5625 / 255.0))
	return halves
