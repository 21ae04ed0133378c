extends RefCounted
## Nodes that draw geometry, as objects: one for each surface.

const Draft := preload("draft.gd")
const JsonText := preload("json_text.gd")
const Materials := preload("materials.gd")
const MeshFile := preload("mesh_file.gd")
const Sprites := preload("sprites.gd")
const Textures := preload("textures.gd")

## By GeometryInstance3D.ShadowCastingSetting.
const CASTINGS: Array[String] = ["off", "on", "double_sided", "shadows_only"]
const ALL_LAYERS: int = (1 << 20) - 1
const NEUTRALS: Dictionary[String, Variant] = {
	"transparency": 0.0,
	"sorting_offset": 0.0,
	"sorting_use_aabb_center": true,
	"visibility_parent": NodePath(),
	"visibility_range_fade_mode": GeometryInstance3D.VISIBILITY_RANGE_FADE_DISABLED,
}

var _draft: Draft
var _materials: Materials
var _textures: Textures
var _camera: Camera3D
var _mesh_files: Dictionary[Array, String] = {}
## Posed meshes are kept, so that no later one gets the same RID.
var _posed: Array[Mesh] = []


func _init(draft: Draft, materials: Materials, textures: Textures, camera: Camera3D) -> void:
	_draft = draft
	_materials = materials
	_textures = textures
	_camera = camera


func add(node: GeometryInstance3D, name: String) -> void:
	if not _is_in_range(node):
		return
	for property: String in NEUTRALS:
		_draft.switches.force(node, property, NEUTRALS[property], name)
	var keys: Dictionary = JsonText.placement(node.global_transform)
	if node is MeshInstance3D and not node.is_class("SoftBody3D"):
		if node.mesh:
			_add_mesh(node, name, _pose(node, name), keys)
	elif node is MultiMeshInstance3D:
		_add_batch(node, name, keys)
	elif node.is_class("CSGShape3D"):
		if node.call("is_root_shape") and node.call("get_meshes"):
			_add_mesh(node, name, node.call("get_meshes")[1], keys)
	elif node is SpriteBase3D or node is Label3D:
		_add_sprite(node, name)
	else:
		_draft.switches.hide(node, node.get_class(), name)


## Godot draws a GridMap as a MultiMesh for each of its items.
func add_grid(grid: Node3D, name: String) -> void:
	var library: MeshLibrary = grid.get("mesh_library")
	if library == null or not _camera.cull_mask & 1:
		return
	var cells: Array = grid.call("get_meshes")
	var batches: Dictionary[Mesh, Array] = {}
	for i: int in range(0, cells.size(), 2):
		batches.get_or_add(cells[i + 1], []).append(JsonText.placement(cells[i]))
	for item: int in library.get_item_list():
		var mesh: Mesh = library.get_item_mesh(item)
		if mesh not in batches:
			continue
		var keys: Dictionary = JsonText.placement(grid.global_transform)
		keys["cast_shadow"] = CASTINGS[library.get_item_mesh_cast_shadow(item)]
		keys["instances"] = batches[mesh]
		batches.erase(mesh)
		var label: String = library.get_item_name(item)
		_add_mesh(null, name.path_join(label if label else str(item)), mesh, keys)


func _is_in_range(node: GeometryInstance3D) -> bool:
	var centre: Vector3 = (node.global_transform * node.get_aabb()).get_center()
	var distance: float = _camera.get_camera_transform().origin.distance_to(centre)
	var end: float = node.visibility_range_end
	var shown: bool = distance >= node.visibility_range_begin and (end == 0.0 or distance <= end)
	# Margins make the answer depend on where the camera has been.
	for margin: String in ["visibility_range_begin_margin", "visibility_range_end_margin"]:
		if node.get(margin) != 0.0:
			_draft.switches.list("visibility range margins", "")
			_draft.switches.put(node, margin, 0.0)
	return shown


## The node's mesh as its bones or blend shapes hold it now.
func _pose(node: MeshInstance3D, name: String) -> Mesh:
	var skinned: bool = node.get_skin_reference() != null and _has_bones(node.mesh)
	var morphed: bool = false
	for shape: int in node.get_blend_shape_count():
		var weight: float = node.get_blend_shape_value(shape)
		morphed = morphed or weight != 0.0
		if skinned and weight != 0.0:
			_draft.switches.list("blend shapes on a skinned mesh", name)
			_draft.switches.on_undo(node.set_blend_shape_value.bind(shape, weight))
			node.set_blend_shape_value(shape, 0.0)
	if not skinned and not morphed:
		return node.mesh
	_posed.append(
		(
			node.bake_mesh_from_current_skeleton_pose()
			if skinned
			else node.bake_mesh_from_current_blend_shape_mix()
		)
	)
	return _posed[-1]


func _has_bones(mesh: Mesh) -> bool:
	return mesh is ArrayMesh and mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_BONES


func _add_batch(node: MultiMeshInstance3D, name: String, keys: Dictionary) -> void:
	var batch: MultiMesh = node.multimesh
	if batch == null or batch.mesh == null:
		return
	if batch.transform_format != MultiMesh.TRANSFORM_3D:
		_draft.switches.hide(node, "MultiMesh with 2D transforms", name)
		return
	var shown: int = batch.visible_instance_count
	keys["instances"] = []
	for i: int in batch.instance_count if shown < 0 else shown:
		var instance: Dictionary = JsonText.placement(batch.get_instance_transform(i))
		if batch.use_colors:
			instance["color"] = JsonText.parts(batch.get_instance_color(i))
		if batch.use_custom_data:
			instance["custom"] = JsonText.parts(batch.get_instance_custom_data(i))
		keys["instances"].append(instance)
	if keys["instances"]:
		_add_mesh(node, name, batch.mesh, keys)


## [param node] is null for a GridMap.
func _add_mesh(node: GeometryInstance3D, name: String, mesh: Mesh, keys: Dictionary) -> void:
	var count: int = mesh.get_surface_count()
	for surface: int in count:
		var material: Material = mesh.surface_get_material(surface)
		if node is MeshInstance3D:
			material = node.get_active_material(surface)
		elif node and node.material_override:
			material = node.material_override
		var entry: Dictionary = {"name": name if count == 1 else "%s:%d" % [name, surface]}
		entry["mesh"] = _mesh_file(mesh.get_rid(), surface, mesh.get_aabb(), entry["name"])
		_add_surface(node, entry.merged(keys), material)


func _add_sprite(node: GeometryInstance3D, name: String) -> void:
	if node is SpriteBase3D and not Sprites.texture_of(node):
		return
	var obstacle: String = Sprites.obstacle(node)
	if obstacle:
		_draft.switches.hide(node, obstacle, name)
		return
	var keys: Dictionary = JsonText.placement(Sprites.prepare(_draft, node, _camera, name))
	var count: int = RenderingServer.mesh_get_surface_count(node.get_base())
	for surface: int in count:
		var entry: Dictionary = {"name": name if count == 1 else "%s:%d" % [name, surface]}
		entry["mesh"] = _mesh_file(node.get_base(), surface, node.get_aabb(), entry["name"])
		if node.material_override == null:
			entry["material"] = Sprites.material(node, surface, _textures, name)
		_add_surface(node, entry.merged(keys), node.material_override)


func _add_surface(node: GeometryInstance3D, entry: Dictionary, material: Material) -> void:
	if node and node.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_ON:
		entry["cast_shadow"] = CASTINGS[node.cast_shadow]
	if node and node.layers != 1:
		entry["layers"] = node.layers & ALL_LAYERS
	var overlay: Dictionary = entry.merged({"name": entry["name"] + ":overlay"}, true)
	_materials.dress(entry, material, node)
	_draft.append("objects", entry)
	if node and node.material_overlay:
		_materials.dress(overlay, node.material_overlay, node)
		_draft.append("objects", overlay)


func _mesh_file(mesh: RID, surface: int, bounds: AABB, name: String) -> String:
	var key: Array = [mesh, surface]
	if key not in _mesh_files:
		_mesh_files[key] = _draft.add_asset(name, "pmesh", MeshFile.encode(mesh, surface, bounds))
		if RenderingServer.mesh_get_surface(mesh, surface).get("lods"):
			_draft.switches.list("mesh LODs", "")
	return _mesh_files[key]
