extends RefCounted
## Meshes written in a scene, and the built-in shapes: Godot's own, under their property names.

const Values := preload("values.gd")

const CLASSES: Dictionary[String, String] = {
	"quad": "QuadMesh",
	"plane": "PlaneMesh",
	"box": "BoxMesh",
	"sphere": "SphereMesh",
	"cylinder": "CylinderMesh",
	"capsule": "CapsuleMesh",
	"torus": "TorusMesh",
}
const TOPOLOGIES: Dictionary[String, int] = {
	"points": Mesh.PRIMITIVE_POINTS,
	"lines": Mesh.PRIMITIVE_LINES,
	"triangles": Mesh.PRIMITIVE_TRIANGLES,
}
const ORIENTATIONS: Dictionary[String, int] = {
	"x": PlaneMesh.FACE_X, "y": PlaneMesh.FACE_Y, "z": PlaneMesh.FACE_Z
}
## Each key's slot in a surface, the type of an item, and the type of the array.
const ARRAYS: Dictionary[String, Array] = {
	"positions": [Mesh.ARRAY_VERTEX, TYPE_VECTOR3, TYPE_PACKED_VECTOR3_ARRAY],
	"normals": [Mesh.ARRAY_NORMAL, TYPE_VECTOR3, TYPE_PACKED_VECTOR3_ARRAY],
	"uvs": [Mesh.ARRAY_TEX_UV, TYPE_VECTOR2, TYPE_PACKED_VECTOR2_ARRAY],
	"uv2s": [Mesh.ARRAY_TEX_UV2, TYPE_VECTOR2, TYPE_PACKED_VECTOR2_ARRAY],
}


static func build(entry: Dictionary) -> Mesh:
	return _primitive(entry) if "shape" in entry else _written(entry)


static func _written(entry: Dictionary) -> Mesh:
	Values.expect_keys(entry, ["topology", "indices", "tangents", "colors"] + ARRAYS.keys(), "mesh")
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	for key: String in ARRAYS:
		if key in entry:
			var vectors: Array = entry[key].map(Values.uniform.bind(ARRAYS[key][1]))
			arrays[ARRAYS[key][0]] = type_convert(vectors, ARRAYS[key][2])
	if "colors" in entry:
		arrays[Mesh.ARRAY_COLOR] = PackedColorArray(entry["colors"].map(Values.raw_color))
	if "tangents" in entry:
		arrays[Mesh.ARRAY_TANGENT] = Values.uniform(entry["tangents"], TYPE_PACKED_FLOAT32_ARRAY)
	if "indices" in entry:
		arrays[Mesh.ARRAY_INDEX] = Values.uniform(entry["indices"], TYPE_PACKED_INT32_ARRAY)
	var topology: int = Values.choice(TOPOLOGIES, entry.get("topology", "triangles"))
	var mesh: ArrayMesh = ArrayMesh.new()
	# A generated part may be empty, and Godot refuses such a surface.
	if not entry["positions"].is_empty():
		mesh.add_surface_from_arrays(topology as Mesh.PrimitiveType, arrays)
	return mesh


static func _primitive(entry: Dictionary) -> Mesh:
	var mesh: PrimitiveMesh = ClassDB.instantiate(Values.choice(CLASSES, entry["shape"]))
	for name: String in entry:
		if name == "orientation" and entry[name] is String:
			mesh.set(name, Values.choice(ORIENTATIONS, entry[name]))
		elif name in mesh:
			mesh.set(name, Values.uniform(entry[name], typeof(mesh.get(name))))
		elif name != "shape":
			push_error("%s has nothing like '%s'" % [mesh.get_class(), name])
	return mesh
