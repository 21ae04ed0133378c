extends RefCounted
## A scene's environment, with its fog and sky. What an entry leaves out keeps Godot's default.

const Textures := preload("textures.gd")
const Values := preload("values.gd")

## The keys that are plain numbers, with Godot's property for each.
const NUMBERS: Dictionary[String, String] = {
	"background_energy": "background_energy_multiplier",
	"ambient_energy": "ambient_light_energy",
	"ambient_sky_contribution": "ambient_light_sky_contribution",
	"exposure": "tonemap_exposure",
	"white": "tonemap_white",
	"agx_white": "tonemap_agx_white",
	"agx_contrast": "tonemap_agx_contrast",
}
const OTHER_KEYS: Array[String] = [
	"background",
	"background_mode",
	"ambient",
	"ambient_source",
	"reflection_source",
	"tonemap",
	"fog",
	"sky",
]
const BACKGROUNDS: Dictionary[String, int] = {
	"color": Environment.BG_COLOR, "sky": Environment.BG_SKY
}
const AMBIENT_SOURCES: Dictionary[String, int] = {
	"background": Environment.AMBIENT_SOURCE_BG,
	"disabled": Environment.AMBIENT_SOURCE_DISABLED,
	"color": Environment.AMBIENT_SOURCE_COLOR,
	"sky": Environment.AMBIENT_SOURCE_SKY,
}
const REFLECTION_SOURCES: Dictionary[String, int] = {
	"background": Environment.REFLECTION_SOURCE_BG,
	"disabled": Environment.REFLECTION_SOURCE_DISABLED,
	"sky": Environment.REFLECTION_SOURCE_SKY,
}
const TONEMAPS: Dictionary[String, int] = {
	"linear": Environment.TONE_MAPPER_LINEAR,
	"reinhard": Environment.TONE_MAPPER_REINHARDT,
	"filmic": Environment.TONE_MAPPER_FILMIC,
	"aces": Environment.TONE_MAPPER_ACES,
	"agx": Environment.TONE_MAPPER_AGX,
}
const FOG_MODES: Dictionary[String, int] = {
	"exponential": Environment.FOG_MODE_EXPONENTIAL, "depth": Environment.FOG_MODE_DEPTH
}
## In the order of Godot's own files, since setting one depth may move the other.
const FOG_NUMBERS: Array[String] = [
	"light_energy",
	"sun_scatter",
	"density",
	"aerial_perspective",
	"sky_affect",
	"height",
	"height_density",
	"depth_curve",
	"depth_begin",
	"depth_end",
]


static func build(entry: Dictionary, textures: Textures) -> Environment:
	Values.expect_keys(entry, OTHER_KEYS + NUMBERS.keys(), "environment")
	var has_sky: bool = "sky" in entry
	var result: Environment = Environment.new()
	result.background_mode = Values.choice(
		BACKGROUNDS, entry.get("background_mode", "sky" if has_sky else "color")
	)
	result.background_color = Values.color(entry.get("background", "#4c4c4c"))
	result.ambient_light_source = Values.choice(
		AMBIENT_SOURCES, entry.get("ambient_source", "background" if has_sky else "color")
	)
	result.ambient_light_color = Values.color(entry.get("ambient", "#000000"))
	result.ambient_light_energy = 0.0
	result.reflected_light_source = Values.choice(
		REFLECTION_SOURCES, entry.get("reflection_source", "background")
	)
	result.tonemap_mode = Values.choice(TONEMAPS, entry.get("tonemap", "linear"))
	for key: String in NUMBERS:
		if key in entry:
			result.set(NUMBERS[key], entry[key])
	if "fog" in entry:
		_set_fog(result, entry["fog"])
	if has_sky:
		_set_sky(result, entry["sky"], textures)
	return result


static func _set_fog(environment: Environment, entry: Dictionary) -> void:
	Values.expect_keys(entry, ["enabled", "mode", "light_color"] + FOG_NUMBERS, "fog")
	environment.fog_enabled = entry.get("enabled", true)
	var mode: Environment.FogMode = Values.choice(FOG_MODES, entry.get("mode", "exponential"))
	# Setting the mode resets the density, even if the mode is the same.
	if mode != environment.fog_mode:
		environment.fog_mode = mode
	if "light_color" in entry:
		environment.fog_light_color = Values.color(entry["light_color"])
	for key: String in FOG_NUMBERS:
		if key in entry:
			environment.set("fog_" + key, entry[key])


static func _set_sky(environment: Environment, entry: Dictionary, textures: Textures) -> void:
	environment.sky_rotation = Values.vector3(entry.get("rotation", 0.0)) * (PI / 180.0)
	environment.sky_custom_fov = entry.get("custom_fov", 0.0)
	var material: Material = ClassDB.instantiate(
		"PanoramaSkyMaterial" if "panorama" in entry else "ProceduralSkyMaterial"
	)
	for key: String in entry:
		if key in ["rotation", "custom_fov"]:
			continue
		if key not in material:
			push_error(Values.LACKS + "the key '%s' in a sky" % key)
		elif key in ["panorama", "sky_cover"]:
			material.set(key, textures.build({"image": entry[key], "mipmaps": false}, "Texture2D"))
		elif material.get(key) is Color:
			material.set(key, Values.color(entry[key]))
		else:
			material.set(key, entry[key])
	environment.sky = Sky.new()
	environment.sky.sky_material = material
