// The alpha tests: scissor, hash and the antialiased edge.

// The hash and the threshold are those of Wyman and McGuire, Hashed Alpha Testing (2017).
float hash_pair(float x, float y)
{
    return fract(1e4 * sin(17.0 * x + 0.1 * y) * (0.1 + abs(sin(13.0 * y + x))));
}

float hash_cell(vec3 position, float octave)
{
    vec3 cell = floor(position * exp2(octave));
    return hash_pair(hash_pair(cell.x, cell.y), cell.z);
}

// A blend of two uniform numbers is not uniform; its distribution function makes it so again.
float uniform_blend(float first, float second, float share)
{
    float x = mix(first, second, share);
    float low = min(share, 1.0 - share);
    float high = 1.0 - low;
    if (x < low) {
        return x * x / (2.0 * low * high);
    }
    return x < high ? (x - 0.5 * low) / high : 1.0 - (1.0 - x) * (1.0 - x) / (2.0 * low * high);
}

float hashed_threshold()
{
    vec3 position = (inverse(VIEW_MATRIX * MODEL_MATRIX) * vec4(LIGHT_VERTEX, 1.0)).xyz;
    float pixel = max(length(dFdx(position)), length(dFdy(position)));
    float octave = log2(1.0 / (ALPHA_HASH_SCALE * pixel));
    float threshold = uniform_blend(hash_cell(position, floor(octave)),
                                    hash_cell(position, ceil(octave)), fract(octave));
    return clamp(threshold, 1e-5, 1.0);
}

// Golus 2017: a ramp one pixel wide, after making up for what mipmaps average away.
float antialiased_alpha()
{
    vec2 dx = dFdx(ALPHA_TEXTURE_COORDINATE);
    vec2 dy = dFdy(ALPHA_TEXTURE_COORDINATE);
    float level = 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0));
    float alpha = ALPHA * (1.0 + level * 0.25);
    float edge = WRITES_ALPHA_SCISSOR ? saturate(ALPHA_SCISSOR_THRESHOLD + ALPHA_ANTIALIASING_EDGE)
                                      : ALPHA_ANTIALIASING_EDGE;
    return saturate((alpha - edge) / max(fwidth(alpha), 1e-4) + 0.5);
}

// Leaves the final ALPHA.
void test_alpha()
{
    // shadow_to_opacity has a scissor of its own, after the lights, and no other test.
    if (MODE_SHADOW_TO_OPACITY) {
        return;
    }
    if (WRITES_ALPHA_HASH) {
        discarded = ALPHA < hashed_threshold();
    }
    discarded = discarded || (WRITES_ALPHA_SCISSOR && ALPHA < ALPHA_SCISSOR_THRESHOLD);
    if (WRITES_ALPHA_ANTIALIASING) {
        ALPHA = antialiased_alpha();
    } else if (WRITES_ALPHA_SCISSOR || WRITES_ALPHA_HASH) {
        ALPHA = 1.0;
    }
}
