// From what fragment() says of a surface to its colour, in Godot's order.

void map_normal()
{
    unmapped_normal = NORMAL;
    if (WRITES_NORMAL_MAP) {
        NORMAL = mix(NORMAL, mapped_direction(NORMAL_MAP), NORMAL_MAP_DEPTH);
    }
    NORMAL = normalize(NORMAL);
}

// Tokuyoshi and Kaplanyan 2019, with Godot's default amount and limit.
float limited_roughness()
{
    vec3 dx = dFdx(NORMAL);
    vec3 dy = dFdy(NORMAL);
    float widening = min(0.5 * (dot(dx, dx) + dot(dy, dy)), 0.18);
    return sqrt(min(ROUGHNESS * ROUGHNESS + widening, 1.0));
}

// Under shadow_to_opacity, a surface is also no more opaque than its ambient light is bright. An
// opaque one is whole in Godot's depth prepass, so what is cut from it shows the background.
vec3 limit_opacity(vec3 color, vec3 ambient)
{
    ALPHA = min(ALPHA, saturate(length(ambient * ALBEDO)));
    bool cut = WRITES_ALPHA_SCISSOR && ALPHA < ALPHA_SCISSOR_THRESHOLD;
    discarded = cut && IS_TRANSPARENT;
    return cut ? environment.background : color;
}

vec3 lit_color()
{
    if (!IS_TRANSPARENT) {
        ROUGHNESS = limited_roughness();
    }
    if (MODE_VERTEX_LIGHTING) {
        DIFFUSE_LIGHT = carried.diffuse_light;
        SPECULAR_LIGHT = carried.specular_light * facing_reflectance();
        shadow_vertex_light();
    } else {
        sum_lights();
    }
    Indirect indirect = indirect_light();
    vec3 ambient = indirect.ambient * AO;
    float occlusion = mix(1.0, AO, AO_LIGHT_AFFECT);
    vec3 diffuse = ALBEDO * (1.0 - METALLIC) * (ambient + DIFFUSE_LIGHT * occlusion);
    vec3 color = EMISSION + diffuse + SPECULAR_LIGHT * occlusion;
    if (HAS_RADIANCE || WRITES_RADIANCE) {
        color += indirect.mirrored * specular_occlusion(ambient) * mirror_reflectance();
    }
    return MODE_SHADOW_TO_OPACITY ? limit_opacity(color, ambient) : color;
}

vec4 shade()
{
    VIEW = -normalize(LIGHT_VERTEX);
    test_alpha();
    map_normal();
    lay_decals();
    vec3 color = MODE_UNSHADED ? ALBEDO : lit_color();
    return vec4(fogged(color) * PREMUL_ALPHA_FACTOR, ALPHA);
}

vec4 describe()
{
    const float roughness_levels = 127.0; // Godot keeps the eighth bit for a flag
    test_alpha();
    map_normal();
    return vec4(NORMAL * 0.5 + 0.5,
                roundEven(saturate(ROUGHNESS) * roughness_levels) / roughness_levels);
}
