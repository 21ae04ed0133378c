extends RefCounted
## One surface as a .pmesh file, which docs/godot.md describes.

const MAGIC: String = "PLMESH1\n"
## In the file's order, which is also that of its flags.
const OPTIONAL_ARRAYS: Array[int] = [
	Mesh.ARRAY_NORMAL,
	Mesh.ARRAY_TANGENT,
	Mesh.ARRAY_COLOR,
	Mesh.ARRAY_TEX_UV,
	Mesh.ARRAY_TEX_UV2,
	Mesh.ARRAY_CUSTOM0,
	Mesh.ARRAY_CUSTOM1,
	Mesh.ARRAY_CUSTOM2,
	Mesh.ARRAY_CUSTOM3,
]
## By Mesh.PrimitiveType.
const CORNERS: Array[int] = [1, 2, 2, 3, 3]
## By Mesh.ArrayCustomFormat.
const CUSTOM_WIDTHS: Array[int] = [4, 4, 2, 4, 1, 2, 3, 4]


## The arrays are read back from the renderer, so they are what a shader gets, compression and all.
## [param bounds] are the whole node's, by which Godot sorts each of its surfaces.
static func encode(mesh: RID, surface: int, bounds: AABB) -> PackedByteArray:
	var stored: Dictionary = RenderingServer.mesh_get_surface(mesh, surface)
	var arrays: Array = RenderingServer.mesh_surface_get_arrays(mesh, surface)
	var positions: PackedVector3Array = _positions(arrays[Mesh.ARRAY_VERTEX])
	var indices: PackedInt32Array = _indices(arrays, positions.size(), stored.primitive)
	var flags: int = 0
	var body: PackedByteArray = positions.to_byte_array()
	for i: int in OPTIONAL_ARRAYS.size():
		var slot: int = OPTIONAL_ARRAYS[i]
		if arrays[slot] != null:
			flags |= 1 << i
			if slot >= Mesh.ARRAY_CUSTOM0:
				arrays[slot] = _custom(arrays, slot, stored.format)
			body.append_array(arrays[slot].to_byte_array())
	var corners: int = CORNERS[stored.primitive]
	var counts: PackedInt32Array = [corners, flags, positions.size(), indices.size()]
	return (
		MAGIC.to_ascii_buffer()
		+ counts.to_byte_array()
		+ PackedVector3Array([bounds.position, bounds.end]).to_byte_array()
		+ body
		+ indices.to_byte_array()
	)


static func _positions(stored: Variant) -> PackedVector3Array:
	if stored is PackedVector3Array:
		return stored
	return Array(stored).map(func(flat: Vector2) -> Vector3: return Vector3(flat.x, flat.y, 0.0))


## As a list, whatever the primitive.
static func _indices(arrays: Array, vertex_count: int, primitive: int) -> PackedInt32Array:
	var indexed: bool = arrays[Mesh.ARRAY_INDEX] != null
	var order: PackedInt32Array = arrays[Mesh.ARRAY_INDEX] if indexed else range(vertex_count)
	var list: PackedInt32Array = []
	if primitive == Mesh.PRIMITIVE_LINE_STRIP:
		for i: int in order.size() - 1:
			list.append_array([order[i], order[i + 1]])
	elif primitive == Mesh.PRIMITIVE_TRIANGLE_STRIP:
		for i: int in order.size() - 2:
			list.append_array([order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]])
	else:
		list = order.slice(0, order.size() - order.size() % CORNERS[primitive])
	return list


## Four floats for each vertex, filled up as a GPU does.
static func _custom(arrays: Array, slot: int, format: int) -> PackedFloat32Array:
	var place: int = (slot - Mesh.ARRAY_CUSTOM0) * Mesh.ARRAY_FORMAT_CUSTOM_BITS
	var kind: int = format >> Mesh.ARRAY_FORMAT_CUSTOM_BASE >> place & Mesh.ARRAY_FORMAT_CUSTOM_MASK
	if kind == Mesh.ARRAY_CUSTOM_RGBA_FLOAT:
		return arrays[slot]
	var width: int = CUSTOM_WIDTHS[kind]
	var values: PackedFloat32Array = []
	for vertex: int in arrays[Mesh.ARRAY_VERTEX].size():
		for i: int in width:
			values.append(_number(arrays[slot], vertex * width + i, kind))
		values.append_array([0.0, 0.0, 0.0, 1.0].slice(width))
	return values


static func _number(data: Variant, index: int, kind: int) -> float:
	match kind:
		Mesh.ARRAY_CUSTOM_RGBA8_UNORM:
			return data[index] / 255.0
		Mesh.ARRAY_CUSTOM_RGBA8_SNORM:
			return maxf(data.decode_s8(index) / 127.0, -1.0)
		Mesh.ARRAY_CUSTOM_RG_HALF, Mesh.ARRAY_CUSTOM_RGBA_HALF:
			return data.decode_half(2 * index)
	return data[index]
