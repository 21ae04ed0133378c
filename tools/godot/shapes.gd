extends RefCounted
## The built-in shapes, which are Godot's primitive meshes under their own property names.

const Values := preload("values.gd")

const CLASSES: Dictionary[String, String] = {
	"quad": "QuadMesh",
	"plane": "PlaneMesh",
	"box": "BoxMesh",
	"sphere": "SphereMesh",
	"cylinder": "CylinderMesh",
	"capsule": "CapsuleMesh",
	"torus": "TorusMesh",
	"point": "PointMesh",
}


static func build(entry: Dictionary) -> Mesh:
	var mesh: PrimitiveMesh = ClassDB.instantiate(Values.choice(CLASSES, entry["shape"]))
	for name: String in entry:
		if name in mesh:
			mesh.set(name, Values.uniform(entry[name], typeof(mesh.get(name))))
		elif name != "shape":
			push_error("%s has nothing like '%s'" % [mesh.get_class(), name])
	return mesh
