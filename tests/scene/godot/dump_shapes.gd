# Writes shapes.json, the arrays of Godot's primitive meshes. From this folder:
#   godot --headless --script dump_shapes.gd
extends SceneTree

const CASES: Array[Dictionary] = [
	{"shape": "quad"},
	{"shape": "plane"},
	{"shape": "box"},
	{"shape": "sphere"},
	{"shape": "cylinder"},
	{"shape": "capsule"},
	{"shape": "torus"},
	{"shape": "quad", "size": Vector2(2, 3), "subdivide_width": 2, "center_offset": Vector3(1, 2, 3)},
	{"shape": "plane", "size": Vector2(1, 4), "subdivide_depth": 2, "orientation": 0},
	{"shape": "box", "size": Vector3(1, 2, 3), "subdivide_width": 1, "subdivide_depth": 2},
	{"shape": "box", "subdivide_height": 1},
	{"shape": "sphere", "radius": 2, "height": 1, "radial_segments": 5, "rings": 2},
	{"shape": "sphere", "is_hemisphere": true, "radial_segments": 4, "rings": 3},
	{"shape": "sphere", "is_hemisphere": true, "radial_segments": 4, "rings": 4},
	{"shape": "cylinder", "top_radius": 0.25, "height": 3, "radial_segments": 5, "rings": 1},
	{"shape": "cylinder", "top_radius": 0, "cap_bottom": false, "radial_segments": 4, "rings": 0},
	{"shape": "capsule", "radius": 0.25, "height": 3, "radial_segments": 5, "rings": 1},
	{"shape": "torus", "inner_radius": 1, "outer_radius": 3, "rings": 5, "ring_segments": 3},
]
# Large meshes are sampled, to keep the file small.
const MOST_VERTICES: int = 64


func _init() -> void:
	var lines: PackedStringArray = []
	for settings: Dictionary in CASES:
		lines.append(JSON.stringify(describe(settings), "", false))
	var file: FileAccess = FileAccess.open("shapes.json", FileAccess.WRITE)
	file.store_string("[\n" + ",\n".join(lines) + "\n]\n")
	quit()


func describe(settings: Dictionary) -> Dictionary:
	var mesh: PrimitiveMesh = ClassDB.instantiate(str(settings["shape"]).capitalize() + "Mesh")
	var written: Dictionary = {}
	for key: String in settings:
		mesh.set(key, settings[key])
		written[key] = as_json(settings[key])
	var arrays: Array = mesh.get_mesh_arrays()
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var index_hash: int = 0
	for index: int in indices:
		index_hash = (index_hash * 31 + index) & 0xffffffff
	var vertices: Array[Array] = []
	for i: int in range(0, positions.size(), 1 if positions.size() <= MOST_VERTICES else 97):
		vertices.append(vertex(arrays, i))
	return {
		"mesh": written,
		"vertex_count": positions.size(),
		"index_count": indices.size(),
		"index_hash": index_hash,
		"vertices": vertices,
	}


# Its index, position, normal, tangent and UV.
func vertex(arrays: Array, i: int) -> Array:
	var p: Vector3 = arrays[Mesh.ARRAY_VERTEX][i]
	var n: Vector3 = arrays[Mesh.ARRAY_NORMAL][i]
	var uv: Vector2 = arrays[Mesh.ARRAY_TEX_UV][i]
	var tangents: PackedFloat32Array = arrays[Mesh.ARRAY_TANGENT]
	var t: PackedFloat32Array = tangents.slice(4 * i, 4 * i + 4)
	var numbers: Array = [i]
	for x: float in [p.x, p.y, p.z, n.x, n.y, n.z, t[0], t[1], t[2], t[3], uv.x, uv.y]:
		numbers.append(snappedf(x, 0.000001))
	return numbers


func as_json(value: Variant) -> Variant:
	if value is Vector2:
		var v: Vector2 = value
		return [v.x, v.y]
	if value is Vector3:
		var v: Vector3 = value
		return [v.x, v.y, v.z]
	return value
