extends RefCounted
## The Environment that a camera sees, with its fog and sky.

const Draft := preload("draft.gd")
const Setting := preload("setting.gd")
const Switches := preload("switches.gd")
const Textures := preload("textures.gd")

## Each property, with its key.
const KEYS: Dictionary[String, String] = {
	"background_energy_multiplier": "background_energy",
	"ambient_light_color": "ambient",
	"ambient_light_sky_contribution": "ambient_sky_contribution",
	"tonemap_exposure": "exposure",
	"tonemap_white": "white",
	"tonemap_agx_white": "agx_white",
	"tonemap_agx_contrast": "agx_contrast",
}
const FOG_KEYS: Array[String] = [
	"light_color",
	"light_energy",
	"sun_scatter",
	"aerial_perspective",
	"sky_affect",
	"height",
	"height_density",
	"depth_curve",
	"depth_begin",
	"depth_end",
]
## Written below, or the settings of an effect that is switched off.
const KNOWN: Array[String] = [
	"background_*",
	"sky*",
	"ambient_*",
	"reflected_light_source",
	"tonemap_*",
	"fog_enabled",
	"fog_*",
	"ssr_*",
	"ssao_*",
	"ssil_*",
	"sdfgi_*",
	"glow_*",
	"volumetric_fog_*",
	"adjustment_*",
]
## In the order of Godot's enums.
const AMBIENT_SOURCES: Array[String] = ["background", "disabled", "color", "sky"]
const REFLECTION_SOURCES: Array[String] = ["background", "disabled", "sky"]
const TONEMAPS: Array[String] = ["linear", "reinhard", "filmic", "aces", "agx"]


static func add(draft: Draft, textures: Textures, camera: Camera3D) -> void:
	var world: World3D = camera.get_world_3d()
	var entry: Dictionary = {"background": RenderingServer.get_default_clear_color()}
	entry["ambient_source"] = "background"
	for environment: Environment in [
		camera.environment, world.environment, world.fallback_environment
	]:
		if environment:
			_switch_off(draft.switches, environment)
			_describe(environment, entry)
			if environment.sky:
				entry["sky"] = _sky(environment, textures)
			break
	draft.scene["environment"] = entry


static func _switch_off(switches: Switches, environment: Environment) -> void:
	switches.reset_rest(environment, "Resource", KNOWN, "")
	var material: Material = environment.sky.sky_material if environment.sky else null
	if material is ProceduralSkyMaterial or (material is PanoramaSkyMaterial and material.panorama):
		switches.force(environment.sky, "radiance_size", Sky.RADIANCE_SIZE_256, "")
		if environment.sky.process_mode == Sky.PROCESS_MODE_REALTIME:
			switches.list("real-time sky", "")
		# The other modes take several frames to blur the sky.
		switches.put(environment.sky, "process_mode", Sky.PROCESS_MODE_QUALITY)
	elif environment.sky:
		switches.force(environment, "sky", null, material.get_class() if material else "")
	if environment.background_mode > Environment.BG_SKY:
		switches.force(environment, "background_mode", Environment.BG_CLEAR_COLOR, "")
	if environment.sky == null:
		_do_without_sky(switches, environment)


static func _do_without_sky(switches: Switches, environment: Environment) -> void:
	# Setting the background's mode may also change the aerial perspective.
	switches.put(environment, "fog_aerial_perspective", environment.fog_aerial_perspective)
	if environment.background_mode == Environment.BG_SKY:
		switches.put(environment, "background_mode", Environment.BG_CLEAR_COLOR)
	if environment.ambient_light_source == Environment.AMBIENT_SOURCE_SKY:
		switches.put(environment, "ambient_light_source", Environment.AMBIENT_SOURCE_COLOR)
	if environment.reflected_light_source == Environment.REFLECTION_SOURCE_SKY:
		switches.put(environment, "reflected_light_source", Environment.REFLECTION_SOURCE_DISABLED)


static func _describe(environment: Environment, entry: Dictionary) -> void:
	if environment.background_mode == Environment.BG_COLOR:
		entry["background"] = environment.background_color
	var shows_sky: bool = environment.background_mode == Environment.BG_SKY
	entry["background_mode"] = "sky" if shows_sky else "color"
	entry["ambient_source"] = AMBIENT_SOURCES[environment.ambient_light_source]
	entry["ambient_energy"] = environment.ambient_light_energy
	entry["reflection_source"] = REFLECTION_SOURCES[environment.reflected_light_source]
	entry["tonemap"] = TONEMAPS[environment.tonemap_mode]
	Setting.copy_changed(environment, KEYS, entry)
	if environment.fog_enabled:
		var by_depth: bool = environment.fog_mode == Environment.FOG_MODE_DEPTH
		entry["fog"] = {
			"mode": "depth" if by_depth else "exponential", "density": environment.fog_density
		}
		Setting.copy_changed(environment, Setting.keys_of(FOG_KEYS, "fog_"), entry["fog"])


static func _sky(environment: Environment, textures: Textures) -> Dictionary:
	var material: Material = environment.sky.sky_material
	var entry: Dictionary = {}
	Setting.copy_changed(environment, Setting.keys_of(["rotation", "custom_fov"], "sky_"), entry)
	if "rotation" in entry:
		entry["rotation"] *= 180.0 / PI
	var properties: Array = Switches.properties_of(material, "Material")
	Setting.copy_changed(material, Setting.keys_of(properties), entry)
	for key: String in ["panorama", "sky_cover"]:
		if key in entry:
			entry[key] = textures.image_of(material, key, key)
	return entry
