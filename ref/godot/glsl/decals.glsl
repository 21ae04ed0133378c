// Decals, between fragment() and the lights.
#if HAS_DECALS

vec4 decal_texel(sampler2D atlas, vec4 rect, vec2 uv, vec2 dx, vec2 dy)
{
    return textureGrad(atlas, uv * rect.zw + rect.xy, dx * rect.zw, dy * rect.zw);
}

float decal_fade(Decal decal, float height)
{
    float fade = pow(1.0 - abs(height), height > 0.0 ? decal.upper_fade : decal.lower_fade);
    if (decal.normal_fade > 0.0) {
        float facing = dot(normalize(unmapped_normal), decal.up);
        fade *= smoothstep(decal.normal_fade, 1.0, facing * 0.5 + 0.5);
    }
    return fade;
}

float share_of(Decal decal, int channel, float share)
{
    return (decal.channels & channel) != 0 ? share : 0.0;
}

void cover_with(Decal decal, vec2 uv, vec2 dx, vec2 dy, float fade)
{
    vec4 color = decal_texel(decal_colors, decal.rects[DECAL_ALBEDO], uv, dx, dy) * decal.modulate;
    float opacity = color.a * fade;
    ALBEDO = mix(ALBEDO, color.rgb, share_of(decal, CHANNEL_ALBEDO, opacity * decal.albedo_mix));
    if (decal.rects[DECAL_NORMAL].z > 0.0) {
        vec2 texel = decal_texel(decal_data, decal.rects[DECAL_NORMAL], uv, dx, dy).xy;
        vec2 lean = vec2(texel.x * 2.0 - 1.0, 1.0 - texel.y * 2.0);
        vec3 in_box = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
        NORMAL = normalize(mix(NORMAL, decal.axes * in_box, opacity));
    }
    if (decal.rects[DECAL_ORM].z > 0.0) {
        vec3 orm = decal_texel(decal_data, decal.rects[DECAL_ORM], uv, dx, dy).rgb;
        AO = mix(AO, orm.r, share_of(decal, CHANNEL_AO, opacity));
        ROUGHNESS = mix(ROUGHNESS, orm.g, share_of(decal, CHANNEL_ROUGHNESS, opacity));
        METALLIC = mix(METALLIC, orm.b, share_of(decal, CHANNEL_METALLIC, opacity));
    }
}

void lay_decals()
{
    vec3 step_x = dFdx(LIGHT_VERTEX);
    vec3 step_y = dFdy(LIGHT_VERTEX);
    for (int i = 0; i < decal_count; i++) {
        Decal decal = decals[i];
        vec3 at = (decal.to_box * vec4(LIGHT_VERTEX, 1.0)).xyz;
        bool inside = all(greaterThanEqual(at, vec3(0.0, -1.0, 0.0))) &&
                      all(lessThanEqual(at, vec3(1.0)));
        if (!inside || (decal.cull_mask & node_layers) == 0) {
            continue;
        }
        vec2 dx = (mat3(decal.to_box) * step_x).xz;
        vec2 dy = (mat3(decal.to_box) * step_y).xz;
        float fade = decal_fade(decal, at.y);
        if (decal.rects[DECAL_ALBEDO].z > 0.0) {
            cover_with(decal, at.xz, dx, dy, fade);
        }
        if (decal.rects[DECAL_EMISSION].z > 0.0) {
            vec3 light = decal_texel(decal_colors, decal.rects[DECAL_EMISSION], at.xz, dx, dy).rgb;
            EMISSION += light * decal.modulate.rgb * (decal.emission_energy * fade);
        }
    }
}

#else

void lay_decals() {}

#endif
