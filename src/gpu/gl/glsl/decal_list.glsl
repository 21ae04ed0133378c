// The decals of a pass, from the undermost to the topmost, and the atlases of their pictures.
#if HAS_DECALS

// A plumb_decal.
struct Decal {
    mat4 to_box;
    mat3 axes;
    vec4 rects[DECAL_SLOTS]; // where each picture starts in its atlas, and its size; 0 for none
    vec4 modulate;
    vec3 up;
    float albedo_mix;
    float emission_energy, upper_fade, lower_fade, normal_fade;
    int channels, cull_mask;
};

uniform int decal_count, node_layers;
layout(std140, binding = DECALS_BINDING) uniform decal_block
{
    Decal decals[MAX_DECALS];
};

layout(binding = DECAL_COLORS_UNIT) uniform sampler2D decal_colors; // decoded from sRGB
layout(binding = DECAL_DATA_UNIT) uniform sampler2D decal_data;

#endif
