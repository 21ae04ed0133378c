extends Node
## One shot, built of viewports: the 3D scene, inside one more for each canvas pass.

const Decals := preload("decals.gd")
const Globals := preload("globals.gd")
const Materials := preload("materials.gd")
const Objects := preload("objects.gd")
const Setting := preload("setting.gd")
const Surroundings := preload("environment.gd")
const Values := preload("values.gd")

const KEYS: Array[String] = [
	"format",
	"size",
	"msaa",
	"time",
	"camera",
	"environment",
	"materials",
	"objects",
	"lights",
	"decals",
	"globals",
	"passes",
]
const OBJECT_KEYS: Array[String] = [
	"name",
	"visible",
	"mesh",
	"material",
	"position",
	"rotation",
	"basis",
	"scale",
	"instances",
	"params",
	"cast_shadow",
	"layers",
]

var _path: String
var _size: Vector2i
var _materials: Materials
var _decals: Decals
var _last: SubViewport


func _init(scene: Dictionary, path: String) -> void:
	Values.expect_keys(scene, KEYS, "a scene")
	_path = path
	_size = Values.uniform(scene.get("size", [640, 360]), TYPE_VECTOR2I)
	_materials = Materials.new(path, scene)
	_decals = Decals.new(_materials)
	_last = _world(scene)
	for entry: Dictionary in scene.get("passes", []):
		_last = _canvas_pass(entry, _last)
	add_child(_last)


## They outlive the stage, since Godot warns if one goes before its materials.
func globals() -> Globals:
	return _materials.globals


func frame_drawn() -> void:
	_decals.take_paintings()


func picture() -> Image:
	return _last.get_texture().get_image()


func _viewport() -> SubViewport:
	var viewport: SubViewport = SubViewport.new()
	viewport.size = _size
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	return viewport


func _world(scene: Dictionary) -> SubViewport:
	var viewport: SubViewport = _viewport()
	viewport.own_world_3d = true
	viewport.mesh_lod_threshold = 0.0
	# The project's default, which only the root viewport gets by itself.
	viewport.positional_shadow_atlas_size = 4096
	viewport.msaa_3d = Values.choice(
		{1: Viewport.MSAA_DISABLED, 4: Viewport.MSAA_4X}, int(scene.get("msaa", 1))
	)
	var camera: Camera3D = Setting.camera(scene.get("camera", {}))
	camera.environment = Surroundings.build(scene.get("environment", {}), _materials.textures)
	viewport.add_child(camera)
	for entry: Dictionary in scene.get("lights", []):
		viewport.add_child(Setting.light(entry))
	for entry: Dictionary in Decals.joined(scene.get("decals", [])):
		viewport.add_child(_decals.build(entry))
	for entry: Dictionary in scene.get("objects", []):
		Values.expect_keys(entry, OBJECT_KEYS, "object")
		for node: GeometryInstance3D in Objects.build(entry, _material_of(entry), _path):
			viewport.add_child(node)
			if "params" in entry:
				_materials.set_instance_uniforms(node, entry["params"])
	return viewport


func _material_of(entry: Dictionary) -> Material:
	return _materials.find(entry["material"]) if "material" in entry else null


func _canvas_pass(entry: Dictionary, below: SubViewport) -> SubViewport:
	Values.expect_keys(entry, ["name", "material", "image"], "pass")
	var viewport: SubViewport = _viewport()
	viewport.disable_3d = true
	viewport.add_child(below)
	viewport.add_child(_full_frame(below.get_texture(), null))
	var texture: Texture2D = below.get_texture()
	if "image" in entry:
		texture = _materials.textures.build(entry["image"], "Texture2D")
	viewport.add_child(_full_frame(texture, _material_of(entry)))
	return viewport


func _full_frame(texture: Texture2D, material: Material) -> TextureRect:
	var rect: TextureRect = TextureRect.new()
	rect.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	rect.texture = texture
	rect.size = _size
	rect.material = material
	return rect
