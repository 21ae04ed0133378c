// Reading a sky's radiance maps.

const float ROUGHEST_LAYER = float(RADIANCE_LAYERS - 1);

// Cigolle and others 2014, inside the map's border.
vec2 octahedral_uv(vec3 direction)
{
    vec2 point = direction.xy / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    if (direction.z < 0.0) {
        point = (1.0 - abs(point.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(point, vec2(0.0)));
    }
    return clamp(point, -1.0, 1.0) * (0.5 - radiance_border) + 0.5;
}

vec3 read_level(int layer, int level, vec2 uv)
{
    vec2 map = radiance_maps[layer * RADIANCE_LEVELS + min(level, RADIANCE_LEVELS - 1)];
    vec2 texel = uv * map.y + vec2(0.0, map.x);
    return textureLod(radiance_atlas, texel / vec2(textureSize(radiance_atlas, 0)), 0.0).rgb;
}

vec3 read_layer(int layer, float level, vec2 uv)
{
    return mix(read_level(layer, int(level), uv), read_level(layer, int(level) + 1, uv),
               fract(level));
}

// From a direction in view space. `layer` blends between whole ones.
vec3 sky_radiance(vec3 direction, float layer)
{
    vec3 turned = environment.view_to_sky * direction;
    vec2 uv = octahedral_uv(turned);
    // Godot's estimate, which is half as steep as a texture's own level of detail.
    float footprint = max(length(dFdx(turned)), length(dFdy(turned))) * 128.0;
    float level = min(0.5 * log2(max(footprint, 1.0)), float(RADIANCE_LEVELS - 1));
    float place = clamp(layer, 0.0, ROUGHEST_LAYER);
    return mix(read_layer(int(place), level, uv),
               read_layer(min(int(place) + 1, RADIANCE_LAYERS - 1), level, uv), fract(place));
}
