// Turns the samples of a pass into the pixels of its target.

#if MULTISAMPLED
layout(binding = RESOLVED_UNIT) uniform sampler2DMS samples;
#else
layout(binding = RESOLVED_UNIT) uniform sampler2D samples;
#endif
layout(location = 0) out vec4 result;

uniform int samples_taken;
uniform bool tonemapped, opaque;

// The model's: exposure and the curve, in linear light.
vec3 tonemap(vec3 color);

vec3 encode_srgb(vec3 linear)
{
    vec3 x = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, 12.92 * x, lessThan(x, vec3(0.0031308)));
}

void main()
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples_taken; i++) {
        sum += texelFetch(samples, ivec2(gl_FragCoord.xy), i);
    }
    result = sum / float(samples_taken);
    if (tonemapped) {
        result.rgb = encode_srgb(tonemap(mix(result.rgb, vec3(0.0), isnan(result.rgb))));
    }
    if (opaque) {
        result.a = 1.0;
    }
}
