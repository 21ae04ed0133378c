// A plumb_shadow for each light that has one. plumbline/shadow.h says what each field means.

struct Split {
    mat4 matrix;
    float end, bias, normal_bias, radius;
};

struct Shadow {
    Split splits[MAX_SPLITS];
    int split_count;
    float opacity, fade_start, size;
    vec4 corners;
};

layout(std140, binding = SHADOWS_BINDING) uniform shadow_block
{
    Shadow shadows[MAX_SHADOWS];
};

// Each gives the share of the texels around a point whose depth is less than the given one.
layout(binding = SUN_ATLAS_UNIT) uniform sampler2DShadow sun_atlas;
layout(binding = LAMP_ATLAS_UNIT) uniform sampler2DShadow lamp_atlas;
