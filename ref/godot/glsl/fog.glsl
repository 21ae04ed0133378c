// The environment's fog, on surfaces.

// The sky behind a point, blurred less the nearer the point is to the far plane.
vec3 sky_behind(vec3 position)
{
    float farness = (abs(position.z) - fog.near) / (fog.far - fog.near);
    return HAS_RADIANCE ? sky_radiance(position, mix(ROUGHEST_LAYER, 1.0, farness)) : vec3(0.0);
}

vec3 fog_color(vec3 position)
{
    vec3 color = fog.color;
    if (fog.aerial_perspective > 0.0) {
        color = mix(color, sky_behind(position), fog.aerial_perspective);
    }
    for (int i = 0; i < light_count && lights[i].type == LIGHT_DIRECTIONAL; i++) {
        color += scattered_sunlight(normalize(position), -lights[i].direction, lights[i].color);
    }
    return color;
}

float opacity_of(float optical_depth)
{
    return 1.0 - exp(-max(optical_depth, 0.0));
}

float fog_amount(vec3 position)
{
    const float least_height_density = 0.0001; // Godot ignores less
    float reach = length(position);
    float amount =
        fog.mode == FOG_DEPTH
            ? pow(smoothstep(fog.depth_begin, fog.depth_end, reach), fog.depth_curve) * fog.density
            : opacity_of(reach * fog.density);
    if (abs(fog.height_density) >= least_height_density) {
        float height = (INV_VIEW_MATRIX * vec4(position, 1.0)).y;
        amount = max(amount, opacity_of((fog.height - height) * fog.height_density));
    }
    return amount;
}

vec3 fogged(vec3 color)
{
    if (MODE_FOG_DISABLED) {
        return color;
    }
    if (WRITES_FOG) {
        return mix(color, FOG.rgb, FOG.a);
    }
    return HAS_FOG ? mix(color, fog_color(LIGHT_VERTEX), fog_amount(LIGHT_VERTEX)) : color;
}
