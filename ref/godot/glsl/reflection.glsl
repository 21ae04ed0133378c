// How much a surface mirrors of the sky, or of RADIANCE.

// The direction that a normal map's texel stands for. Its blue is ignored.
vec3 mapped_direction(vec3 texel)
{
    vec2 slope = texel.xy * 2.0 - 1.0;
    return mat3(TANGENT, BINORMAL, NORMAL) * vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
}

vec3 bent_normal()
{
    return normalize(mapped_direction(BENT_NORMAL_MAP));
}

// Little ambient light suggests an enclosed place. Smooth metals are spared the most.
float ambient_occlusion(vec3 ambient)
{
    float open = min(dot(ambient, vec3(0.3, 0.59, 0.11)) * 8.0, 1.0);
    return max(min((1.0 - ROUGHNESS) * METALLIC * open * 10.0, 1.0), open);
}

// Jimenez 2016: the share of the specular cone that lies in the cone of open directions.
float cone_occlusion()
{
    float roughness = max(ROUGHNESS, 0.01);
    float cos_open = sqrt(1.0 - AO);
    float cos_lobe = pow(10.0, -roughness * roughness);
    float open = acos(cos_open);
    float lobe = acos(cos_lobe);
    float apart = acos(clamp(dot(bent_normal(), reflect(-VIEW, NORMAL)), -1.0, 1.0));
    float nested = abs(open - lobe);
    float overlap = 1.0 - saturate((apart - nested) / max(open + lobe - nested, TINY));
    return smoothstep(0.0, 1.0, overlap) * (1.0 - max(cos_open, cos_lobe)) / (1.0 - cos_lobe);
}

float specular_occlusion(vec3 ambient)
{
    if (MODE_SPECULAR_OCCLUSION_DISABLED) {
        return 1.0;
    }
    return WRITES_BENT_NORMAL_MAP ? cone_occlusion() : ambient_occlusion(ambient);
}

vec3 mirror_reflectance()
{
    if (DIFFUSE_MODE == DIFFUSE_TOON) {
        return ALBEDO * SPECULAR * METALLIC * 2.0;
    }
    vec2 shares = dfg(view_cosine(), ROUGHNESS);
    vec3 f0 = facing_reflectance();
    float f90 = clamp(50.0 * f0.g, METALLIC, 1.0);
    return energy_compensation(f0, view_cosine(), ROUGHNESS) *
           (f0 * shares.x + (f90 - f0) * shares.y);
}
