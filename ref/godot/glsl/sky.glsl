// Godot's procedural and panorama skies, and the backdrop that shows them.

// Godot maps a panorama with Eberly's first-degree arccosine.
float rough_acos(float x)
{
    float size = min(abs(x), 1.0);
    float angle = (0.5 * PI - 0.156583 * size) * sqrt(1.0 - size);
    return x >= 0.0 ? angle : PI - angle;
}

// Likewise his arctangent, from 0 to 2 pi.
float rough_bearing(float y, float x)
{
    float ratio = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-37);
    float squared = ratio * ratio;
    float angle = (1.0 + (0.0872929 * squared - 0.301895) * squared) * ratio;
    angle = abs(y) > abs(x) ? 0.5 * PI - angle : angle;
    angle = x < 0.0 ? PI - angle : angle;
    return y < 0.0 ? TAU - angle : angle;
}

vec3 procedural_sky(vec3 direction, vec4 cover)
{
    float lowness = max(1.0 - abs(direction.y), 0.0);
    if (direction.y < 0.0) {
        return mix(sky.ground_bottom, sky.ground_horizon, pow(lowness, sky.ground_exponent));
    }
    vec3 color = mix(sky.top, sky.horizon, pow(lowness, sky.sky_exponent));
    for (int i = 0; i < sky.sun_count; i++) {
        float cosine = dot(direction, sky.suns[i].towards);
        if (cosine > sky.sun_cosine) {
            float nearness = saturate(1.0 - (1.0 - cosine) / (1.0 - sky.sun_cosine));
            color = mix(color, sky.suns[i].color, pow(nearness, sky.sun_exponent));
        }
    }
    return color + cover.rgb * sky.cover_color * cover.a;
}

vec3 sky_color(vec3 direction)
{
    vec2 uv = vec2(rough_bearing(direction.x, -direction.z) / TAU, rough_acos(direction.y) / PI);
    vec4 texel = sky.has_image ? texture(sky_image, uv) : vec4(0.0);
    if (sky.kind == SKY_PROCEDURAL) {
        return procedural_sky(direction, texel);
    }
    return sky.kind == SKY_PANORAMA ? texel.rgb : sky.top;
}

// The backdrop is infinitely far, so density plays no part.
vec3 fogged_backdrop(vec3 direction, vec3 color)
{
    vec3 haze = mix(fog.color, color, fog.aerial_perspective);
    for (int i = 0; i < sky.sun_count; i++) {
        haze += scattered_sunlight(direction, sky.suns[i].towards, sky.suns[i].color);
    }
    return mix(color, haze, fog.sky_affect);
}

// Green goes the other way.
vec3 debanding_noise(vec2 fragcoord)
{
    return vec3(1.0, -1.0, 1.0) * (gradient_noise(fragcoord) * 2.0 - 1.0) * sky.debanding;
}

vec3 backdrop(vec2 fragcoord)
{
    vec2 across = (fragcoord / VIEWPORT_SIZE * 2.0 - 1.0) * environment.backdrop_extent;
    vec3 direction = normalize(environment.view_to_sky * vec3(across.x, -across.y, -1.0));
    vec3 color = sky_color(direction) * sky.energy;
    if (fog.mode != FOG_NONE) {
        color = fogged_backdrop(direction, color);
    }
    return color + debanding_noise(fragcoord);
}
