// How much of a light its shadow lets through: Godot's biases, and its default filter of four
// bilinear comparisons on a disc that each pixel turns its own way.

const int SHADOW_TAPS = 4;

vec3 unmapped_normal;

// Vogel's disc, which each pixel turns its own way.
vec2 shadow_tap(int tap)
{
    float noise = gradient_noise(FRAGCOORD.xy);
    float angle = 2.4 * float(tap);
    vec2 on_disc = sqrt((float(tap) + 0.5) / float(SHADOW_TAPS)) * vec2(cos(angle), sin(angle));
    vec2 turn = vec2(cos(noise * TAU), sin(noise * TAU)); // all taps share it
    return mat2(turn.x, -turn.y, turn.y, turn.x) * on_disc;
}

float compare_at(sampler2DShadow atlas, vec2 texel, float depth)
{
    return textureLod(atlas, vec3(texel / float(ATLAS_SIZE), depth), 0.0);
}

float filter_flat(sampler2DShadow atlas, vec3 at, float radius)
{
    float sum = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        sum += compare_at(atlas, at.xy + radius * shadow_tap(tap), at.z);
    }
    return sum / float(SHADOW_TAPS);
}

// Before opacity.
float sun_shadow(Light light)
{
    float depth = -LIGHT_VERTEX.z;
    // Chosen without an index that varies, which a software driver reads lane by lane.
    Split split = shadows[light.shadow].splits[0];
    float end = split.end;
    for (int i = 1; i < MAX_SPLITS; i++) {
        bool exists = i < shadows[light.shadow].split_count;
        split = exists && depth >= split.end ? shadows[light.shadow].splits[i] : split;
        end = exists ? shadows[light.shadow].splits[i].end : end;
    }
    if (depth >= end) {
        return 1.0;
    }
    // The normal pushes across the light only, and less where the surface faces away.
    vec3 normal = normalize(unmapped_normal);
    float facing = dot(normal, -light.direction);
    vec3 sideways = (normal + light.direction * facing) * (1.0 + min(facing, 0.0));
    vec3 moved = LIGHT_VERTEX - light.direction * split.bias + sideways * split.normal_bias;
    float lit = filter_flat(sun_atlas, (split.matrix * vec4(moved, 1.0)).xyz, split.radius);
    return lit + (1.0 - lit) * smoothstep(shadows[light.shadow].fade_start, end, depth);
}

// From a lamp to the point, pushed along the normal.
vec3 pushed_offset(Light light, Split split)
{
    vec3 offset = LIGHT_VERTEX - light.position;
    float slant = 1.0 - abs(dot(NORMAL, normalize(offset)));
    return offset + NORMAL * slant * split.normal_bias * length(offset);
}

float spot_shadow(Light light)
{
    Split split = shadows[light.shadow].splits[0];
    vec4 at = split.matrix * vec4(light.position + pushed_offset(light, split), 1.0);
    return filter_flat(lamp_atlas, vec3(at.xy, at.z + split.bias) / at.w, split.radius);
}

// A tap that leaves its paraboloid's disc is folded back onto the other's.
float omni_shadow(Light light)
{
    Split split = shadows[light.shadow].splits[0];
    float size = shadows[light.shadow].size;
    vec4 corners = shadows[light.shadow].corners;
    vec3 direction = normalize(mat3(split.matrix) * pushed_offset(light, split));
    float depth = 1.0 - (distance(LIGHT_VERTEX, light.position) - split.bias) / light.range;
    float radius = 2.0 * split.radius / (size - 2.0);
    float sum = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        vec2 at = (direction.xy + radius * shadow_tap(tap)) / (1.0 + abs(direction.z));
        bool folded = dot(at, at) > 1.0;
        at *= folded ? 2.0 / length(at) - 1.0 : 1.0;
        vec2 corner = (direction.z >= 0.0) != folded ? corners.zw : corners.xy;
        sum += compare_at(lamp_atlas, corner + 0.5 * size + at * (0.5 * size - 1.0), depth);
    }
    return sum / float(SHADOW_TAPS);
}

bool receives_shadow(Light light)
{
    return HAS_SHADOWS && !MODE_SHADOWS_DISABLED && light.shadow >= 0 &&
           shadows[max(light.shadow, 0)].opacity > 0.001;
}

float shadow_of(Light light)
{
    if (!receives_shadow(light)) {
        return 1.0;
    }
    float passed;
    if (light.type == LIGHT_DIRECTIONAL) {
        // Godot keeps a sun's shadow in 8 bits, rounded down.
        passed = floor(sun_shadow(light) * 255.0) / 255.0;
    } else {
        passed = light.type == LIGHT_SPOT ? spot_shadow(light) : omni_shadow(light);
    }
    return mix(1.0, passed, shadows[light.shadow].opacity);
}

// Under vertex_lighting, only the first directional light's shadow lowers the sums.
void shadow_vertex_light()
{
    if (light_count > 0 && lights[0].type == LIGHT_DIRECTIONAL && receives_shadow(lights[0])) {
        vec2 left = 1.0 - (1.0 - sun_shadow(lights[0])) * carried.sun_shares;
        DIFFUSE_LIGHT *= left.x;
        SPECULAR_LIGHT *= left.y;
    }
}
