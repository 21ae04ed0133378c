extends Node3D
## One of everything that real projects hold, in rows of five.

const INLINE: String = """
shader_type spatial;
#include "res://stripes.gdshaderinc"
global uniform vec4 tint;
void fragment() {
	ALBEDO = tint.rgb * stripes(UV.x);
}
"""
const CLOUD: String = """
shader_type spatial;
uniform sampler3D cloud;
void fragment() {
	ALBEDO = texture(cloud, vec3(UV, 0.4)).rrr;
}
"""

var _count: int = 0


func _ready() -> void:
	RenderingServer.global_shader_parameter_set("wind", 0.25)
	RenderingServer.global_shader_parameter_set("rain", 1.0)
	_materials()
	_meshes()
	_nodes()
	_files()
	_made_by_godot()
	_unseen()


func _place(node: Node3D, node_name: String = "") -> Node3D:
	if node_name:
		node.name = node_name
	node.position = Vector3(_count % 5 - 2, 1.25 - floorf(_count / 5.0) * 0.85, 0.0) * Layout.STEP
	_count += 1
	add_child(node)
	return node


func _shape(mesh: Mesh, material: Material, node_name: String = "") -> MeshInstance3D:
	var node: MeshInstance3D = MeshInstance3D.new()
	node.mesh = mesh
	node.material_override = material
	return _place(node, node_name)


func _mapped(texture: Texture2D) -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = preload("res://mapped.gdshader")
	material.set_shader_parameter("map", texture)
	return material


func _plain(color: Color) -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	if color.a < 1.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return material


func _materials() -> void:
	var saved: ShaderMaterial = load("res://mapped.tres")
	saved.set_shader_parameter("shift", Vector3(0.1, 0.0, 0.0))
	_shape(QuadMesh.new(), saved, "Saved").set_instance_shader_parameter("glow", Color.NAVY_BLUE)

	var noise: NoiseTexture2D = NoiseTexture2D.new()
	noise.width = 64
	noise.height = 64
	noise.noise = FastNoiseLite.new()
	noise.noise.frequency = 0.05
	_shape(QuadMesh.new(), _mapped(noise), "Noise")

	var curve: CurveTexture = CurveTexture.new()
	curve.width = 32
	curve.curve = Curve.new()
	curve.curve.add_point(Vector2(0.0, 0.1))
	curve.curve.add_point(Vector2(1.0, 0.9))
	_shape(QuadMesh.new(), _mapped(curve), "Curve")

	var inline: ShaderMaterial = ShaderMaterial.new()
	inline.shader = Shader.new()
	inline.shader.code = INLINE
	_shape(QuadMesh.new(), inline, "Inline")

	var packed: ORMMaterial3D = ORMMaterial3D.new()
	packed.orm_texture = load("res://tiles.png")
	packed.ao_enabled = true
	_shape(QuadMesh.new(), packed, "Orm").material_overlay = _plain(Color(0.0, 1.0, 0.0, 0.3))


func _meshes() -> void:
	var sheared: MeshInstance3D = _shape(BoxMesh.new(), null)
	sheared.basis = Basis(Vector3(0.6, 0.2, 0.1), Vector3(0.3, 0.6, 0.0), Vector3(0.0, 0.1, -0.5))
	sheared.set_surface_override_material(0, _plain(get_node("/root/Palette").accent))
	_shape(PrismMesh.new(), null).scale = Vector3.ONE * 0.8

	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = preload("res://custom.gdshader")
	_shape(_custom_strip(), material, "Custom")
	_skinned()
	_place(load("res://post.tscn").instantiate())


func _custom_strip() -> ArrayMesh:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	var corners: PackedVector2Array = [Vector2(0, 0), Vector2(0, 1), Vector2(1, 0), Vector2(1, 1)]
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(
		Array(corners).map(func(at: Vector2) -> Vector3: return Vector3(at.x - 0.5, at.y - 0.5, 0))
	)
	arrays[Mesh.ARRAY_TEX_UV2] = corners
	arrays[Mesh.ARRAY_COLOR] = PackedColorArray([Color.WHITE, Color.GRAY, Color.PINK, Color.WHITE])
	arrays[Mesh.ARRAY_CUSTOM0] = PackedByteArray(range(10, 250, 15))
	arrays[Mesh.ARRAY_CUSTOM1] = "00000038000000340000003a00000030".hex_decode()
	arrays[Mesh.ARRAY_CUSTOM2] = PackedFloat32Array([0.9, 0.1, 0.3, 0.0])
	arrays[Mesh.ARRAY_CUSTOM3] = PackedFloat32Array(
		range(16).map(func(i: int) -> float: return 1.0 - i / 32.0)
	)
	var formats: int = (
		Mesh.ARRAY_CUSTOM_RGBA8_UNORM << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
		| Mesh.ARRAY_CUSTOM_RG_HALF << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
		| Mesh.ARRAY_CUSTOM_R_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM2_SHIFT
		| Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM3_SHIFT
	)
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLE_STRIP, arrays, [], {}, formats)
	return mesh


func _skinned() -> void:
	var arrays: Array = BoxMesh.new().get_mesh_arrays()
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
	for vertex: Vector3 in arrays[Mesh.ARRAY_VERTEX]:
		arrays[Mesh.ARRAY_BONES].append_array([int(vertex.y > 0.0), 0, 0, 0])
		arrays[Mesh.ARRAY_WEIGHTS].append_array([1.0, 0.0, 0.0, 0.0])
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var skeleton: Skeleton3D = _place(Skeleton3D.new(), "Skeleton")
	skeleton.scale = Vector3.ONE * 0.6
	skeleton.add_bone("low")
	skeleton.add_bone("high")
	skeleton.set_bone_pose_rotation(1, Quaternion(Vector3(0.0, 0.6, 0.8), 0.6))
	var node: MeshInstance3D = MeshInstance3D.new()
	node.mesh = mesh
	node.skeleton = ".."
	skeleton.add_child(node)


func _nodes() -> void:
	var block: CSGBox3D = CSGBox3D.new()
	var hole: CSGSphere3D = CSGSphere3D.new()
	hole.radius = 0.6
	hole.operation = CSGShape3D.OPERATION_SUBTRACTION
	hole.material = _plain(Color.INDIAN_RED)
	block.add_child(hole)
	_place(block, "Csg").scale = Vector3.ONE * 0.8

	var grid: GridMap = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_name(0, "prism")
	grid.mesh_library.set_item_mesh(0, PrismMesh.new())
	grid.set_cell_item(Vector3i(-1, -1, 0), 0)
	grid.set_cell_item(Vector3i(0, 0, 0), 0, 3)
	_place(grid, "Grid").scale = Vector3.ONE * 0.3

	var sprite: Sprite3D = Sprite3D.new()
	sprite.texture = load("res://ring.png")
	sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	sprite.modulate = Color(1.0, 0.7, 0.4)
	_place(sprite, "Sprite").rotation.y = 1.0

	var label: Label3D = Label3D.new()
	label.text = "Exit"
	label.pixel_size = 0.016
	_place(label, "Label")

	var wall: MeshInstance3D = _shape(QuadMesh.new(), _plain(Color.WHITE), "Wall")
	var decal: Decal = Decal.new()
	decal.texture_albedo = load("res://ring.png")
	decal.size = Vector3.ONE * 0.8
	decal.rotation.x = PI / 2.0
	wall.add_child(decal)


func _files() -> void:
	_shape(QuadMesh.new(), load("res://paint.tres"), "Paint")
	var index: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://Bob's.txt"))
	var values: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(index["moss"]))
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = preload("res://mossy.gdshader")
	material.set_shader_parameter("moss", values["amount"])
	material.set_shader_parameter("weights", [1.0, 2.0])
	_shape(QuadMesh.new(), material, "Mossy").set_instance_shader_parameter("soot", 0.5)


func _made_by_godot() -> void:
	var sampled: VisualShaderNodeTexture = VisualShaderNodeTexture.new()
	sampled.texture = load("res://tiles.png")
	var graph: VisualShader = VisualShader.new()
	graph.add_node(VisualShader.TYPE_FRAGMENT, sampled, Vector2.ZERO, 2)
	graph.connect_nodes(VisualShader.TYPE_FRAGMENT, 2, 0, VisualShader.NODE_ID_OUTPUT, 0)
	var visual: ShaderMaterial = ShaderMaterial.new()
	visual.shader = graph
	_shape(QuadMesh.new(), visual, "Visual")

	var noise: NoiseTexture3D = NoiseTexture3D.new()
	noise.width = 8
	noise.height = 8
	noise.depth = 4
	noise.noise = FastNoiseLite.new()
	noise.noise.frequency = 0.2
	var cloud: ShaderMaterial = ShaderMaterial.new()
	cloud.shader = Shader.new()
	cloud.shader.code = CLOUD
	cloud.set_shader_parameter("cloud", noise)

	var arrays: Array = QuadMesh.new().get_mesh_arrays()
	var turned: Array = []
	turned.resize(Mesh.ARRAY_MAX)
	turned[Mesh.ARRAY_VERTEX] = Transform3D().rotated(Vector3.BACK, 1.2) * arrays[Mesh.ARRAY_VERTEX]
	turned[Mesh.ARRAY_NORMAL] = arrays[Mesh.ARRAY_NORMAL]
	turned[Mesh.ARRAY_TANGENT] = arrays[Mesh.ARRAY_TANGENT]
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape("turn")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [turned])
	_shape(mesh, cloud, "MorphedCloud").set_blend_shape_value(0, 0.5)


func _unseen() -> void:
	_shape(QuadMesh.new(), null, "Hidden").hide()
	_shape(QuadMesh.new(), null, "OtherLayer").layers = 4
	_shape(QuadMesh.new(), null, "TooFar").visibility_range_end = 2.0
	var sparks: CPUParticles3D = CPUParticles3D.new()
	sparks.mesh = QuadMesh.new()
	_place(sparks, "Sparks")
