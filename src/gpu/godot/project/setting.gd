extends RefCounted
## A scene's camera and lights. What an entry leaves out keeps Godot's default.

const Values := preload("values.gd")

const PLACEMENT_KEYS: Array[String] = ["name", "position", "rotation", "basis", "look_at"]
const LIGHT_CLASSES: Dictionary[String, String] = {
	"directional": "DirectionalLight3D", "omni": "OmniLight3D", "spot": "SpotLight3D"
}
const LIGHT_PARAMS: Dictionary[String, int] = {
	"energy": Light3D.PARAM_ENERGY,
	"specular": Light3D.PARAM_SPECULAR,
	"range": Light3D.PARAM_RANGE,
	"attenuation": Light3D.PARAM_ATTENUATION,
	"angle": Light3D.PARAM_SPOT_ANGLE,
	"angle_attenuation": Light3D.PARAM_SPOT_ATTENUATION,
	"shadow_bias": Light3D.PARAM_SHADOW_BIAS,
	"shadow_normal_bias": Light3D.PARAM_SHADOW_NORMAL_BIAS,
	"shadow_blur": Light3D.PARAM_SHADOW_BLUR,
	"shadow_opacity": Light3D.PARAM_SHADOW_OPACITY,
	"directional_shadow_max_distance": Light3D.PARAM_SHADOW_MAX_DISTANCE,
}
const SHADOW_MODES: Dictionary[String, int] = {
	"orthogonal": DirectionalLight3D.SHADOW_ORTHOGONAL,
	"parallel_2_splits": DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS,
	"parallel_4_splits": DirectionalLight3D.SHADOW_PARALLEL_4_SPLITS,
}


static func camera(entry: Dictionary) -> Camera3D:
	Values.expect_keys(entry, ["fov", "near", "far", "ortho_size"] + PLACEMENT_KEYS, "camera")
	var node: Camera3D = Camera3D.new()
	node.transform = Values.placement(entry)
	node.fov = entry.get("fov", node.fov)
	node.near = entry.get("near", node.near)
	node.far = entry.get("far", node.far)
	if entry.get("ortho_size", 0.0) > 0.0:
		node.projection = Camera3D.PROJECTION_ORTHOGONAL
		node.size = entry["ortho_size"]
	return node


static func light(entry: Dictionary) -> Light3D:
	var keys: Array = ["type", "visible", "color", "shadow", "directional_shadow_mode"]
	Values.expect_keys(entry, keys + PLACEMENT_KEYS + LIGHT_PARAMS.keys(), "light")
	var node: Light3D = ClassDB.instantiate(Values.choice(LIGHT_CLASSES, entry.get("type")))
	node.transform = Values.placement(entry)
	node.light_color = Values.color(entry.get("color", "#ffffff"))
	node.visible = entry.get("visible", true)
	node.shadow_enabled = entry.get("shadow", false)
	if node is DirectionalLight3D and "directional_shadow_mode" in entry:
		node.directional_shadow_mode = Values.choice(SHADOW_MODES, entry["directional_shadow_mode"])
	for key: String in LIGHT_PARAMS:
		if key in entry:
			node.set_param(LIGHT_PARAMS[key], entry[key])
	return node
