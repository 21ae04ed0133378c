extends Node3D
## A room that exists only at run time: its walls, its window and its crates are all made here.

const PLASTER: ShaderMaterial = preload("res://plaster.tres")
const WOOD: Shader = preload("res://shaders/wood.gdshader")
const DAYLIGHT: Shader = preload("res://shaders/daylight.gdshader")

const WIDTH: float = 4.0
const HEIGHT: float = 2.6
const CRATES: int = 5

@export var layout: int = 1
@export var abandoned: bool = false


func _ready() -> void:
	var floor_mesh: PlaneMesh = PlaneMesh.new()
	floor_mesh.size = Vector2(WIDTH, WIDTH)
	var boards: ShaderMaterial = _material(WOOD)
	boards.set_shader_parameter("boards", 14.0)
	_add("Floor", floor_mesh, boards)

	var walls: MeshInstance3D = _add("Walls", _walls(), PLASTER)
	if abandoned:
		walls.set_instance_shader_parameter("damp", 0.9)

	var window: MeshInstance3D = _add("Window", QuadMesh.new(), _material(DAYLIGHT))
	window.position = Vector3(0.2, 1.5, 0.01 - WIDTH / 2.0)
	add_child(_crates())


func _material(shader: Shader) -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = shader
	return material


func _add(node_name: String, mesh: Mesh, material: Material) -> MeshInstance3D:
	var node: MeshInstance3D = MeshInstance3D.new()
	node.name = node_name
	node.mesh = mesh
	node.material_override = material
	add_child(node)
	return node


## Three walls. UV is in metres, and UV2.x tells the shader which wall it draws.
func _walls() -> ArrayMesh:
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for wall: int in 3:
		var turn: Basis = Basis(Vector3.UP, (wall - 1) * PI / 2.0)
		for corner: int in [0, 2, 3, 0, 3, 1]:
			var at: Vector2 = Vector2((corner & 1) * WIDTH, (corner >> 1) * HEIGHT)
			surface.set_normal(turn * Vector3.BACK)
			surface.set_uv(at)
			surface.set_uv2(Vector2(wall, 0.0))
			surface.add_vertex(turn * Vector3(at.x - WIDTH / 2.0, at.y, -WIDTH / 2.0))
	return surface.commit()


func _crates() -> MultiMeshInstance3D:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = layout
	var batch: MultiMesh = MultiMesh.new()
	batch.transform_format = MultiMesh.TRANSFORM_3D
	batch.use_custom_data = true
	batch.mesh = BoxMesh.new()
	batch.instance_count = CRATES
	for i: int in CRATES:
		var side: float = random.randf_range(0.3, 0.55)
		var turn: Basis = Basis(Vector3.UP, random.randf_range(-0.4, 0.4))
		var place: Vector3 = Vector3(-1.6 + 0.7 * i, side / 2.0, random.randf_range(-1.6, -0.6))
		batch.set_instance_transform(i, Transform3D(turn.scaled(Vector3.ONE * side), place))
		batch.set_instance_custom_data(i, Color(random.randf_range(0.0, 0.6), 0.0, 0.0, 0.0))
	var node: MultiMeshInstance3D = MultiMeshInstance3D.new()
	node.name = "Crates"
	node.multimesh = batch
	node.material_override = _material(WOOD)
	return node
