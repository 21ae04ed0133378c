// What every program may read. Before it stand the constants of constants.c.

const float PI = 3.14159265358979324;
const float TAU = 6.28318530717958648;
const float E = 2.71828182845904524;

uniform float TIME;
uniform vec2 VIEWPORT_SIZE;
uniform mat4 VIEW_MATRIX, INV_VIEW_MATRIX, INV_PROJECTION_MATRIX, camera_projection;
uniform int sample_count;

// A plumb_light, in view space.
struct Light {
    vec3 position;
    float range;
    vec3 direction;
    float attenuation;
    vec3 color;
    float specular;
    float cos_angle, angle_attenuation;
    int type;
    int shadow; // its index in `shadows`, or -1
};

uniform int light_count;
layout(std140, binding = LIGHTS_BINDING) uniform light_block
{
    Light lights[MAX_LIGHTS];
};

layout(binding = MODEL_TABLE_UNIT) uniform sampler2D model_table;

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}
