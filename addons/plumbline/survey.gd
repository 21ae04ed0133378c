extends RefCounted
## Walks the scene tree, and writes into a draft all that one viewport shows.

const Draft := preload("draft.gd")
const Materials := preload("materials.gd")
const Objects := preload("objects.gd")
const Setting := preload("setting.gd")
const Surroundings := preload("environment.gd")
const Textures := preload("textures.gd")

## Visual nodes that draw nothing in a game.
const UNSEEN: Array[String] = [
	"OccluderInstance3D",
	"VisibleOnScreenNotifier3D",
	"GPUParticlesCollision3D",
	"GPUParticlesAttractor3D",
	"RootMotionView",
]

var _draft: Draft
var _textures: Textures
var _viewport: Viewport
var _camera: Camera3D
var _root: Node
var _globals: Dictionary
var _materials: Materials
var _objects: Objects


func _init(draft: Draft, textures: Textures, viewport: Viewport, options: Dictionary) -> void:
	_draft = draft
	_textures = textures
	_viewport = viewport
	_camera = viewport.get_camera_3d()
	_root = options.get("root", viewport.get_tree().current_scene)
	_globals = options.get("globals", {}).duplicate()
	_materials = Materials.new(draft, textures)
	_objects = Objects.new(draft, _materials, textures, _camera)
	draft.scene = {"size": [], "msaa": 1, "time": float(options.get("time", 0.0))}


func run() -> void:
	if _camera == null:
		_draft.errors.append("the viewport shows no 3D: it needs a current Camera3D")
		return
	Setting.add_viewport(_draft, _viewport)
	Setting.add_camera(_draft, _camera)
	Surroundings.add(_draft, _textures, _camera)
	_draft.scene.merge({"globals": {}, "lights": [], "materials": {}, "objects": []})
	_visit_children(_viewport.get_tree().root, "")
	_materials.add_globals(_globals)


## A node that a script left unnamed has a counter in its name, as in @MeshInstance3D@27, which
## every other new node moves. Here it is counted among its like under one parent.
func _visit_children(parent: Node, prefix: String) -> void:
	var unnamed: Dictionary[String, int] = {}
	for child: Node in parent.get_children(true):
		var name: String = child.name
		if name.begins_with("@"):
			unnamed[child.get_class()] = unnamed.get(child.get_class(), 0) + 1
			name = "%s_%d" % [child.get_class(), unnamed[child.get_class()]]
		_visit(child, prefix + name)
		_visit_children(child, "" if child == _root or child == _viewport else prefix + name + "/")


func _visit(node: Node, name: String) -> void:
	if node is ShaderGlobalsOverride:
		_add_overrides(node)
	elif node is CanvasItem and node.get_viewport() == _viewport and node.is_visible_in_tree():
		_draft.switches.list("2D", "")
	elif node is Node3D and node.is_visible_in_tree():
		if node.get_world_3d() == _viewport.find_world_3d():
			_visit_spatial(node, name)


func _visit_spatial(node: Node3D, name: String) -> void:
	if node.is_class("GridMap"):
		_objects.add_grid(node, name)
	elif node is not VisualInstance3D or not node.layers & _camera.cull_mask:
		return
	elif node is Light3D:
		Setting.add_light(_draft, node, name)
	elif node is Decal:
		Setting.add_decal(_draft, _textures, node, name)
	elif node is GeometryInstance3D:
		_objects.add(node, name)
	elif not UNSEEN.any(node.is_class):
		_draft.switches.hide(node, node.get_class(), name)


func _add_overrides(node: ShaderGlobalsOverride) -> void:
	for property: Dictionary in node.get_property_list():
		if property.name.begins_with("params/") and node.get(property.name) != null:
			_globals[property.name.trim_prefix("params/")] = node.get(property.name)
