// How much of a light arrives at a point, and from where.

struct Arrival {
    vec3 direction; // towards the light
    vec3 color;     // with pi
    float attenuation;
    float specular_amount;
};

// Karis 2013: a power of the distance, taken smoothly to zero at the light's range.
float distance_falloff(Light light, float distance_to_light)
{
    float share = distance_to_light / light.range;
    float window = max(1.0 - share * share * share * share, 0.0);
    return window * window * pow(distance_to_light, -light.attenuation);
}

float cone_falloff(Light light, float cosine)
{
    float rim = clamp((1.0 - cosine) / (1.0 - light.cos_angle), 1e-4, 1.0);
    return 1.0 - pow(rim, 1.0 / light.angle_attenuation);
}

// False if none arrives.
bool reach(Light light, vec3 position, out Arrival arrival)
{
    arrival = Arrival(-light.direction, light.color * PI, 1.0, light.specular);
    if (light.type == LIGHT_DIRECTIONAL) {
        return true;
    }
    vec3 offset = light.position - position;
    float distance_to_light = max(length(offset), 1e-4);
    arrival.direction = offset / distance_to_light;
    arrival.attenuation = distance_falloff(light, distance_to_light);
    arrival.specular_amount *= 2.0;
    bool reached = distance_to_light < light.range;
    if (light.type == LIGHT_SPOT) {
        float cosine = dot(arrival.direction, -light.direction);
        arrival.attenuation *= cone_falloff(light, cosine);
        reached = reached && cosine > light.cos_angle;
    }
    return reached;
}
