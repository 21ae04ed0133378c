// Godot's StandardMaterial3D, with glTF's UV set and transform on each map. Godot writes a shader
// for each combination of a material's switches; here, macros choose the combination.
shader_type spatial;

#if defined(UNSHADED)
render_mode unshaded;
#endif

#if defined(CULL_FRONT)
render_mode cull_front;
#elif defined(CULL_DISABLED)
render_mode cull_disabled;
#endif

#if defined(BLEND_ADD)
render_mode blend_add;
#elif defined(BLEND_SUB)
render_mode blend_sub;
#elif defined(BLEND_MUL)
render_mode blend_mul;
#elif defined(BLEND_PREMUL_ALPHA)
render_mode blend_premul_alpha;
#endif

#if defined(DIFFUSE_LAMBERT)
render_mode diffuse_lambert;
#elif defined(DIFFUSE_LAMBERT_WRAP)
render_mode diffuse_lambert_wrap;
#elif defined(DIFFUSE_TOON)
render_mode diffuse_toon;
#else
render_mode diffuse_burley;
#endif

#if defined(SPECULAR_TOON)
render_mode specular_toon;
#elif defined(SPECULAR_DISABLED)
render_mode specular_disabled;
#endif

#if defined(DEPTH_DRAW_ALWAYS)
render_mode depth_draw_always;
#elif defined(DEPTH_DRAW_NEVER)
render_mode depth_draw_never;
#endif

#if defined(DEPTH_PRE_PASS)
render_mode depth_prepass_alpha;
#endif

#if defined(NO_DEPTH_TEST)
render_mode depth_test_disabled;
#endif

#if defined(NO_AMBIENT_LIGHT)
render_mode ambient_light_disabled;
#endif

#if defined(NO_FOG)
render_mode fog_disabled;
#endif

#if defined(FILTER_NEAREST)
#define MAP_FILTER filter_nearest
#elif defined(FILTER_LINEAR)
#define MAP_FILTER filter_linear
#elif defined(FILTER_NEAREST_MIPMAP)
#define MAP_FILTER filter_nearest_mipmap
#elif defined(FILTER_NEAREST_ANISOTROPIC)
#define MAP_FILTER filter_nearest_mipmap_anisotropic
#elif defined(FILTER_LINEAR_ANISOTROPIC)
#define MAP_FILTER filter_linear_mipmap_anisotropic
#else
#define MAP_FILTER filter_linear_mipmap
#endif

#if defined(NO_REPEAT)
#define MAP_REPEAT repeat_disable
#else
#define MAP_REPEAT repeat_enable
#endif

#define CHANNELS hint_enum("red", "green", "blue", "alpha", "grayscale")

uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform bool albedo_on_uv2 = false;
uniform mat3 albedo_uv_transform;

uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform float specular : hint_range(0.0, 1.0) = 0.5;
uniform sampler2D metallic_texture : hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform int metallic_texture_channel : CHANNELS = 0;
uniform bool metallic_on_uv2 = false;
uniform mat3 metallic_uv_transform;

uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform sampler2D roughness_texture : hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform int roughness_texture_channel : CHANNELS = 0;
uniform bool roughness_on_uv2 = false;
uniform mat3 roughness_uv_transform;

uniform vec3 emission : source_color = vec3(0.0);
uniform float emission_energy : hint_range(0.0, 16.0) = 1.0;
uniform int emission_operator : hint_enum("add", "multiply") = 0;
uniform sampler2D emission_texture : source_color, hint_default_black, MAP_FILTER, MAP_REPEAT;
uniform bool emission_on_uv2 = false;
uniform mat3 emission_uv_transform;

uniform float normal_scale : hint_range(-16.0, 16.0) = 1.0;
uniform sampler2D normal_texture : hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform bool normal_on_uv2 = false;
uniform mat3 normal_uv_transform;

uniform float ao_strength : hint_range(0.0, 1.0) = 1.0;
uniform float ao_light_affect : hint_range(0.0, 1.0) = 0.0;
uniform sampler2D ao_texture : hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform int ao_texture_channel : CHANNELS = 0;
uniform bool ao_on_uv2 = false;
uniform mat3 ao_uv_transform;

uniform vec2 uv1_scale = vec2(1.0);
uniform vec2 uv1_offset = vec2(0.0);
uniform vec2 uv2_scale = vec2(1.0);
uniform vec2 uv2_offset = vec2(0.0);
uniform float alpha_scissor_threshold : hint_range(0.0, 1.0) = 0.5;
uniform float point_size : hint_range(0.1, 128.0) = 1.0;

vec2 map_uv(vec2 uv, vec2 uv2, bool on_uv2, mat3 transform) {
	return (transform * vec3(on_uv2 ? uv2 : uv, 1.0)).xy;
}

float channel_of(vec4 texel, int channel) {
	switch (channel) {
		case 0:
			return texel.r;
		case 1:
			return texel.g;
		case 2:
			return texel.b;
		case 3:
			return texel.a;
	}
	return (texel.r + texel.g + texel.b) * 0.333333;
}

#ifdef USE_POINT_SIZE
void vertex() {
	POINT_SIZE = point_size;
}
#endif

void fragment() {
	vec2 uv = UV * uv1_scale + uv1_offset;
	vec2 uv2 = UV2 * uv2_scale + uv2_offset;

	vec4 color = albedo;
#if defined(HAS_ALBEDO_MAP) && defined(USE_POINT_SIZE)
	color *= texture(albedo_texture, POINT_COORD);
#elif defined(HAS_ALBEDO_MAP)
	color *= texture(albedo_texture, map_uv(uv, uv2, albedo_on_uv2, albedo_uv_transform));
#endif
#ifdef VERTEX_COLOR_AS_ALBEDO
	color *= COLOR;
#endif
	ALBEDO = color.rgb;
	float alpha = color.a;
#if defined(TRANSPARENCY_BLEND) || defined(TRANSPARENCY_SCISSOR)
	ALPHA = alpha;
#endif
#ifdef TRANSPARENCY_SCISSOR
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif

	METALLIC = metallic;
#ifdef HAS_METALLIC_MAP
	vec2 metallic_uv = map_uv(uv, uv2, metallic_on_uv2, metallic_uv_transform);
	METALLIC *= channel_of(texture(metallic_texture, metallic_uv), metallic_texture_channel);
#endif
	ROUGHNESS = roughness;
#ifdef HAS_ROUGHNESS_MAP
	vec2 roughness_uv = map_uv(uv, uv2, roughness_on_uv2, roughness_uv_transform);
	ROUGHNESS *= channel_of(texture(roughness_texture, roughness_uv), roughness_texture_channel);
#endif
	SPECULAR = specular;

	vec3 glow = vec3(0.0);
#ifdef HAS_EMISSION_MAP
	glow = texture(emission_texture, map_uv(uv, uv2, emission_on_uv2, emission_uv_transform)).rgb;
#endif
	EMISSION = (emission_operator == 0 ? emission + glow : emission * glow) * emission_energy;

	vec3 normal_map = vec3(0.5, 0.5, 1.0);
#ifdef HAS_NORMAL_MAP
	normal_map = texture(normal_texture, map_uv(uv, uv2, normal_on_uv2, normal_uv_transform)).rgb;
	NORMAL_MAP = normal_map;
	NORMAL_MAP_DEPTH = normal_scale;
#endif
	float ao = 1.0;
#ifdef HAS_AO_MAP
	vec2 ao_uv = map_uv(uv, uv2, ao_on_uv2, ao_uv_transform);
	ao = mix(1.0, channel_of(texture(ao_texture, ao_uv), ao_texture_channel), ao_strength);
	AO = ao;
	AO_LIGHT_AFFECT = ao_light_affect;
#endif
#ifdef FLIP_NORMAL
	NORMAL = -NORMAL;
#endif
}
