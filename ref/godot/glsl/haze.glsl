// What the fog on surfaces and on the sky have in common.

// The glow of fog about a sun, whose colour is given without pi.
vec3 scattered_sunlight(vec3 direction, vec3 to_sun, vec3 sun_color)
{
    const float least_scatter = 0.001; // Godot ignores less
    float glow = pow(max(dot(direction, to_sun), 0.0), 8.0);
    return fog.sun_scatter > least_scatter ? sun_color * PI * glow * fog.sun_scatter : vec3(0.0);
}
