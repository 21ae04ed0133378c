extends RefCounted
## A scene's decals as Decal nodes. What an entry leaves out keeps Godot's default.

const Materials := preload("materials.gd")
const Setting := preload("res://addons/plumbline/setting.gd")
const Values := preload("values.gd")

const OTHER_KEYS: Array[String] = [
	"name", "visible", "position", "rotation", "basis", "scale", "channels"
]
const SLOTS: Dictionary[String, int] = {
	"albedo_texture": Decal.TEXTURE_ALBEDO,
	"normal_texture": Decal.TEXTURE_NORMAL,
	"orm_texture": Decal.TEXTURE_ORM,
	"emission_texture": Decal.TEXTURE_EMISSION,
}
const ORM: Array[String] = ["ao", "roughness", "metallic"]
const LONE_PICTURES: Dictionary[String, String] = {
	"normal": "normal_texture", "emission": "emission_texture"
}

var _materials: Materials
## Each has a `viewport`, and the `decal` and `slot` that wait for its picture.
var _paintings: Array[Dictionary] = []


func _init(materials: Materials) -> void:
	_materials = materials


## A Decal cannot part ao, roughness and metallic. But neighbours in the list that differ only in
## their channels, and have none in common, are the same as one decal with the channels of both.
static func joined(entries: Array) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for entry: Dictionary in entries:
		if not all or not _are_halves(all[-1], entry):
			all.append(entry.duplicate())
			continue
		all[-1]["channels"] = _channels_of(all[-1]) + _channels_of(entry)
		for channel: String in LONE_PICTURES:
			if channel in _channels_of(entry):
				all[-1][LONE_PICTURES[channel]] = entry.get(LONE_PICTURES[channel])
	return all


func build(entry: Dictionary) -> Decal:
	Values.expect_keys(entry, OTHER_KEYS + Setting.DECAL_KEYS + SLOTS.keys(), "decal")
	var node: Decal = Decal.new()
	node.transform = Values.placement(entry)
	node.size = Values.vector3(entry.get("size", 2.0))
	node.modulate = Values.color(entry.get("modulate", "#ffffff"))
	node.visible = entry.get("visible", true)
	for key: String in Setting.DECAL_KEYS:
		if key in entry and key not in ["size", "modulate"]:
			node.set(key, entry[key])
	var channels: Array = _channels_of(entry)
	if "albedo" not in channels:
		node.albedo_mix = 0.0
	for key: String in SLOTS:
		if node.visible and entry.get(key) != null and _is_needed(key, channels):
			_set_picture(node, SLOTS[key], entry[key])
	return node


## Call it once a frame has been drawn. Each Decal gets a copy of its viewport's image.
func take_paintings() -> void:
	for painting: Dictionary in _paintings:
		var image: Image = painting.viewport.get_texture().get_image()
		painting.decal.set_texture(painting.slot, ImageTexture.create_from_image(image))
	_paintings.clear()


static func _channels_of(entry: Dictionary) -> Array:
	return entry.get("channels", ["albedo", "normal", "emission"] + ORM).map(
		func(name: String) -> String: return name.to_lower()
	)


static func _are_halves(first: Dictionary, second: Dictionary) -> bool:
	var taken: Array = _channels_of(first)
	if _channels_of(second).any(func(name: String) -> bool: return name in taken):
		return false
	var blank: Dictionary = {}
	for key: String in ["name", "channels"] + LONE_PICTURES.values():
		blank[key] = null
	return first.merged(blank, true) == second.merged(blank, true)


func _is_needed(key: String, channels: Array) -> bool:
	if key != "orm_texture":
		return key == "albedo_texture" or key.trim_suffix("_texture") in channels
	var chosen: Array = ORM.filter(func(name: String) -> bool: return name in channels)
	if chosen and chosen.size() < ORM.size():
		var what: String = "a decal that changes %s without the rest of ao, roughness and metallic"
		push_error(Values.LACKS + what % " and ".join(chosen))
	return not chosen.is_empty()


func _set_picture(node: Decal, slot: int, value: Variant) -> void:
	if value is not Dictionary or "material" not in value:
		node.set_texture(slot, _materials.textures.build(value, "Texture2D"))
		return
	var viewport: SubViewport = SubViewport.new()
	viewport.size = Values.uniform(value.get("size", [256, 256]), TYPE_VECTOR2I)
	viewport.disable_3d = true
	viewport.transparent_bg = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var rect: ColorRect = ColorRect.new()
	rect.size = viewport.size
	rect.material = _materials.find(value["material"])
	viewport.add_child(rect)
	node.add_child(viewport)
	_paintings.append({"viewport": viewport, "decal": node, "slot": slot})
