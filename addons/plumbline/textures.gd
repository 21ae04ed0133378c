extends RefCounted
## Textures: an image's own file where Plumbline can read that, and otherwise a baked copy.

const Draft := preload("draft.gd")

const READABLE: Array[String] = ["png", "jpg", "jpeg", "tga", "bmp", "hdr"]
## The import settings that rewrite an image's texels, and the values at which they do not.
const REWRITES: Dictionary[String, int] = {
	"process/premult_alpha": 0,
	"process/normal_map_invert_y": 0,
	"process/size_limit": 0,
	"process/hdr_as_srgb": 0,
	"process/hdr_clamp_exposure": 0,
	"process/channel_remap/red": 0,
	"process/channel_remap/green": 1,
	"process/channel_remap/blue": 2,
	"process/channel_remap/alpha": 3,
}
## Godot has no sRGB view of these, so source_color does not decode them.
const NEVER_SRGB: Array[int] = [
	Image.FORMAT_L8, Image.FORMAT_LA8, Image.FORMAT_R8, Image.FORMAT_RG8
]

var _draft: Draft
var _noises: Dictionary[Texture, Texture]
var _values: Dictionary[Texture, Variant] = {}
var _stand_ins: Dictionary[Texture, Texture] = {}


## [param noises] lasts from one draft to the next, and holds a finished copy of each noise texture.
func _init(draft: Draft, noises: Dictionary[Texture, Texture]) -> void:
	_draft = draft
	_noises = noises


## Whether Plumbline gets this texture's texels from the image file that it was imported from.
func is_plain(texture: Texture) -> bool:
	var path: String = texture.resource_path
	var settings: ConfigFile = ConfigFile.new()
	if texture is not CompressedTexture2D or path.get_extension().to_lower() not in READABLE:
		return false
	# Importing a model in the project's copy may have unpacked the image.
	if not FileAccess.file_exists(_in_project(path)) or settings.load(path + ".import") != OK:
		return false
	for key: String in REWRITES:
		if int(settings.get_value("params", key, REWRITES[key])) != REWRITES[key]:
			return false
	return true


## The scene's value for the texture, or array of them, in a property. Baked files are named after
## [param label].
func value_of(holder: Object, property: String, label: String) -> Variant:
	var held: Variant = holder.get(property)
	var list: Array = held if held is Array else [held]
	var values: Array = list.map(describe.bind(label))
	var shown: Array = list.map(drawn_for)
	if shown != list:
		_draft.switches.put(holder, property, shown if held is Array else shown[0])
	return values if held is Array else values[0]


## The same where the scene takes a path alone.
func image_of(holder: Object, property: String, label: String) -> Variant:
	var value: Variant = value_of(holder, property, label)
	return value["image"] if value else null


func describe(texture: Texture, label: String) -> Variant:
	if texture == null:
		return null
	if texture not in _values:
		_values[texture] = _refer(texture) if is_plain(texture) else _bake_texture(texture, label)
	return _values[texture]


## Writes a file for each layer.
func bake(layers: Array, label: String, is_layered: bool = false) -> Variant:
	if layers.is_empty() or null in layers:
		_draft.errors.append("%s: Godot gives no pixels for this texture" % label)
		return null
	var paths: Array = layers.map(_save.bind(label))
	var value: Dictionary = {
		"image": paths if is_layered else paths[0], "mipmaps": layers[0].has_mipmaps()
	}
	if layers[0].get_format() in NEVER_SRGB:
		value["srgb"] = false
	return value


## What the screenshot shows in its place, once it has been described.
func drawn_for(texture: Texture) -> Texture:
	return _stand_ins.get(texture, texture) if texture else null


func _in_project(path: String) -> String:
	return _draft.project.path_join(path.trim_prefix("res://"))


func _refer(texture: Texture2D) -> Dictionary:
	var path: String = texture.resource_path
	var imported: Image = texture.get_image()
	var source: Image = Image.load_from_file(ProjectSettings.globalize_path(path))
	# The editor gives an image mipmaps as soon as it sees it used in 3D.
	var settings: String = _in_project(path + ".import")
	var mipmaps: bool = imported.has_mipmaps() or not FileAccess.file_exists(settings)
	source.convert(_plain_format(source))
	_stand_in(texture, imported, source, mipmaps)
	_values[drawn_for(texture)] = {"image": _draft.refer(path), "mipmaps": mipmaps}
	return _values[drawn_for(texture)]


func _bake_texture(texture: Texture, label: String) -> Variant:
	_draft.sources.note_baked(texture)
	if texture.is_class("NoiseTexture2D") or texture.is_class("NoiseTexture3D"):
		# A thread may still be remaking it, but a new one is ready at the end of its first frame.
		if texture not in _noises:
			_noises[texture] = texture.duplicate()
			_draft.is_early = true
		if _draft.is_early:
			return null
		_stand_ins[texture] = _noises[texture]
	var shown: Texture = drawn_for(texture)
	if shown is Texture3D:
		var value: Variant = bake(shown.get_data().slice(0, shown.get_depth()), label, true)
		return value.merged({"mipmaps": shown.has_mipmaps()}, true) if value else null
	if shown is TextureLayered:
		return bake(range(shown.get_layers()).map(shown.get_layer_data), label, true)
	var image: Image = RenderingServer.texture_2d_get(shown.get_rid())
	if image and image.get_format() not in NEVER_SRGB:
		_stand_in(texture, image, _first_level(image), image.has_mipmaps())
	return bake([image], label)


## Compression, border fixing and special mipmaps make other texels than those Plumbline reads.
func _stand_in(texture: Texture, actual: Image, wanted: Image, mipmaps: bool) -> void:
	if mipmaps:
		wanted.generate_mipmaps()
	var same: bool = not actual.is_compressed() and actual.get_format() not in NEVER_SRGB
	if same:
		var converted: Image = actual.duplicate()
		converted.convert(wanted.get_format())
		same = converted.get_data() == wanted.get_data()
	if not same:
		var feature: String = "compression" if actual.is_compressed() else "processing"
		var file: String = texture.resource_path.get_file().get_slice("::", 0)
		_draft.switches.list("texture " + feature, file)
		_stand_ins[texture] = ImageTexture.create_from_image(wanted)


func _save(layer: Image, label: String) -> String:
	var image: Image = _first_level(layer)
	if image.get_format() == Image.FORMAT_RGBA8:
		return _draft.add_asset(label, "png", image.save_png_to_buffer())
	image.flip_y()
	var header: String = "PF4\n%d %d\n-1.0\n" % [image.get_width(), image.get_height()]
	return _draft.add_asset(label, "pfm", header.to_ascii_buffer() + image.get_data())


## A copy in four bytes or four floats a texel.
func _first_level(layer: Image) -> Image:
	var image: Image = layer.duplicate()
	if image.is_compressed():
		image.decompress()
	image.clear_mipmaps()
	image.convert(_plain_format(image))
	return image


func _plain_format(image: Image) -> Image.Format:
	return Image.FORMAT_RGBA8 if image.get_format() < Image.FORMAT_RF else Image.FORMAT_RGBAF
