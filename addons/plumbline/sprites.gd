extends RefCounted
## Sprite3D, AnimatedSprite3D and Label3D, whose meshes and materials only the renderer holds.

const Draft := preload("draft.gd")
const Standard := preload("standard.gd")
const Textures := preload("textures.gd")

## By the nodes' alpha_cut.
const TRANSPARENCIES: Array[String] = ["blend", "scissor", "depth_pre_pass"]


## The name of a feature that keeps the node out of the snapshot, or "".
static func obstacle(node: GeometryInstance3D) -> String:
	if node.get("fixed_size"):
		return "fixed_size"
	if node.get("alpha_cut") >= TRANSPARENCIES.size():
		return "alpha hash"
	if node.get("alpha_antialiasing_mode"):
		return "alpha_antialiasing_mode"
	var font: Font = node.get("font")
	while font is FontVariation:
		font = font.base_font
	return "MSDF text" if font and font.get("multichannel_signed_distance_field") else ""


static func texture_of(sprite: SpriteBase3D) -> Texture2D:
	if sprite is not AnimatedSprite3D:
		return sprite.get("texture")
	var frames: SpriteFrames = sprite.sprite_frames
	if frames == null or not frames.has_animation(sprite.animation):
		return null
	return frames.get_frame_texture(sprite.animation, sprite.frame)


## The node's transform, with a billboard turned to the camera.
static func prepare(draft: Draft, node: Node3D, camera: Camera3D, name: String) -> Transform3D:
	var transform: Transform3D = node.global_transform
	var facing: Basis = camera.get_camera_transform().basis
	if node is SpriteBase3D:
		# The quad has the picture's size.
		draft.sources.note_baked(texture_of(node))
	if node.get("material_override") or not node.get("billboard"):
		return transform
	if node.get("billboard") == BaseMaterial3D.BILLBOARD_FIXED_Y:
		var right: Vector3 = Vector3.UP.cross(facing.z).normalized()
		facing = Basis(right, Vector3.UP, facing.x.cross(Vector3.UP).normalized())
	if node.get("alpha_cut") and node.get("cast_shadow"):
		draft.switches.list("a billboard's shadow", name)
		draft.switches.put(node, "cast_shadow", GeometryInstance3D.SHADOW_CASTING_SETTING_OFF)
	return Transform3D(facing.scaled_local(transform.basis.get_scale().abs()), transform.origin)


static func material(
	node: GeometryInstance3D, surface: int, textures: Textures, name: String
) -> Dictionary:
	var stored: RID = RenderingServer.mesh_surface_get_material(node.get_base(), surface)
	var texture: RID = RenderingServer.material_get_param(stored, "texture_albedo")
	var arrays: Array = RenderingServer.mesh_surface_get_arrays(node.get_base(), surface)
	var is_opaque: bool = node is SpriteBase3D and not node.transparent
	var params: Dictionary = {
		"albedo_texture": textures.bake([RenderingServer.texture_2d_get(texture)], name),
		# The vertices hold the modulation, which is decoded from sRGB like an albedo.
		"albedo": arrays[Mesh.ARRAY_COLOR][0],
		"transparency": "opaque" if is_opaque else TRANSPARENCIES[node.get("alpha_cut")],
		"alpha_scissor_threshold": node.get("alpha_scissor_threshold"),
		"unshaded": not node.get("shaded"),
		"cull": "disabled" if node.get("double_sided") else "back",
		"no_depth_test": node.get("no_depth_test"),
		"texture_filter": Standard.CHOICES["texture_filter"][node.get("texture_filter")],
	}
	var entry: Dictionary = {"shader": "standard", "params": params}
	if not node.get("alpha_cut"):
		entry["render_priority"] = node.get("render_priority")
	return entry
