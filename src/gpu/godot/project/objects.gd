extends RefCounted
## A scene's objects as nodes.

const Files := preload("files.gd")
const GltfGaps := preload("gltf_gaps.gd")
const Shapes := preload("shapes.gd")
const Values := preload("values.gd")

## EditorSceneFormatImporter's flags, which a running game lacks.
const GENERATE_TANGENTS: int = 8
const DISABLE_COMPRESSION: int = 64
const INSTANCE_KEYS: Array[String] = ["position", "rotation", "basis", "scale", "color", "custom"]
const CASTINGS: Dictionary[String, int] = {
	"on": GeometryInstance3D.SHADOW_CASTING_SETTING_ON,
	"off": GeometryInstance3D.SHADOW_CASTING_SETTING_OFF,
	"double_sided": GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED,
	"shadows_only": GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY,
}


## One node for each mesh in the object. `material` may be null.
static func build(
	entry: Dictionary, material: Material, scene_path: String
) -> Array[GeometryInstance3D]:
	var nodes: Array[GeometryInstance3D] = []
	for part: Dictionary in _parts(entry["mesh"], material == null, scene_path):
		var node: GeometryInstance3D
		if "instances" in entry:
			node = MultiMeshInstance3D.new()
			node.multimesh = _multimesh(part, entry["instances"])
			node.transform = Values.placement(entry)
		else:
			node = MeshInstance3D.new()
			node.mesh = part.mesh
			node.transform = Values.placement(entry) * part.transform
		node.visible = entry.get("visible", true)
		node.cast_shadow = Values.choice(CASTINGS, entry.get("cast_shadow", "on"))
		node.layers = entry.get("layers", 1)
		node.material_override = material
		nodes.append(node)
	return nodes


## Each part has a `mesh` and its `transform` inside the object.
static func _parts(mesh: Variant, own_materials: bool, scene_path: String) -> Array[Dictionary]:
	if mesh is Dictionary or mesh.get_extension().is_empty():
		var shape: Mesh = Shapes.build(mesh if mesh is Dictionary else {"shape": mesh})
		return [{"mesh": shape, "transform": Transform3D()}]
	var state: GLTFState = GLTFState.new()
	var document: GLTFDocument = GLTFDocument.new()
	var path: String = Files.resolve(mesh, scene_path)
	var parts: Array[Dictionary] = []
	if document.append_from_file(path, state, GENERATE_TANGENTS | DISABLE_COMPRESSION) != OK:
		push_error("%s: Godot cannot read it" % path)
		return parts
	# The editor's importer makes mipmaps, but loading at run time does not.
	for texture: ImageTexture in state.get_images():
		var image: Image = texture.get_image()
		image.generate_mipmaps()
		texture.set_image(image)
	var top: Node = document.generate_scene(state)
	_collect(top, Transform3D(), parts)
	top.free()
	var gap: String = GltfGaps.in_geometry(state.json)
	if gap.is_empty() and own_materials:
		gap = GltfGaps.in_materials(state.json, parts.any(_is_mirrored))
	if gap:
		push_error(Values.LACKS + "%s, which %s has" % [gap, mesh])
	return parts


static func _is_mirrored(part: Dictionary) -> bool:
	return part.transform.basis.determinant() < 0.0


static func _collect(node: Node, parent: Transform3D, parts: Array[Dictionary]) -> void:
	var transform: Transform3D = parent * node.transform if node is Node3D else parent
	if node is MeshInstance3D:
		parts.append({"mesh": node.mesh, "transform": transform})
	for child: Node in node.get_children():
		_collect(child, transform, parts)


static func _multimesh(part: Dictionary, instances: Array) -> MultiMesh:
	var batch: MultiMesh = MultiMesh.new()
	batch.transform_format = MultiMesh.TRANSFORM_3D
	batch.use_colors = true
	batch.use_custom_data = true
	batch.mesh = part.mesh
	batch.instance_count = instances.size()
	for i: int in instances.size():
		var entry: Dictionary = instances[i]
		Values.expect_keys(entry, INSTANCE_KEYS, "instance")
		batch.set_instance_transform(i, Values.placement(entry) * part.transform)
		batch.set_instance_color(i, Values.raw_color(entry.get("color", "#ffffff")))
		batch.set_instance_custom_data(i, Values.raw_color(entry.get("custom", [0, 0, 0, 0])))
	return batch
