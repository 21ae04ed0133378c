extends RefCounted
## Finds what a glTF file asks for that Godot's importer drops or reads otherwise than the
## specification. A picture without it would be a picture of another model.

const LINE_LOOP: int = 2
const TRIANGLES: int = 4
const REPEAT: int = 10497
const MIRRORED_REPEAT: int = 33648


## The first such thing in the geometry, or "".
static func in_geometry(gltf: Dictionary) -> String:
	for extension: String in ["EXT_mesh_gpu_instancing", "KHR_node_visibility"]:
		if extension in _list(gltf, "extensionsUsed"):
			return extension
	for node: Dictionary in _list(gltf, "nodes") + _list(gltf, "meshes"):
		if "skin" in node or node.get("weights", []).any(func(w: float) -> bool: return w != 0.0):
			return "a default pose"
		for primitive: Dictionary in node.get("primitives", []):
			var mode: int = primitive.get("mode", TRIANGLES)
			if mode == LINE_LOOP or mode > TRIANGLES:
				return "a line loop, triangle strip or fan"
	return ""


## The same in its materials. `mirrored` says whether any mesh is drawn mirrored.
static func in_materials(gltf: Dictionary, mirrored: bool) -> String:
	for sampler: Dictionary in _list(gltf, "samplers"):
		var wrap_s: int = sampler.get("wrapS", REPEAT)
		if wrap_s == MIRRORED_REPEAT or wrap_s != int(sampler.get("wrapT", REPEAT)):
			return "a mirrored or mixed wrap mode"
	for material: Dictionary in _list(gltf, "materials"):
		if mirrored and material.get("doubleSided", false):
			return "a mirrored, double-sided surface"
		for map: Variant in material.values() + material.get("pbrMetallicRoughness", {}).values():
			if map is Dictionary and "index" in map and _is_unusual(map):
				return "a map with its own UV set, rotation or strength"
	return ""


static func _is_unusual(map: Dictionary) -> bool:
	var transform: Dictionary = map.get("extensions", {}).get("KHR_texture_transform", {})
	return (
		transform.get("texCoord", map.get("texCoord", 0)) != 0
		or transform.get("rotation", 0.0) != 0.0
		or map.get("strength", 1.0) != 1.0
	)


## The importer leaves a null under each key that it looked for in vain.
static func _list(gltf: Dictionary, key: String) -> Array:
	return gltf[key] if gltf.get(key) is Array else []
