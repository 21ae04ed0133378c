// The built-ins that both stages of a canvas_item shader have.

layout(binding = FIRST_SAMPLER_UNIT + 0) uniform sampler2D TEXTURE;
layout(binding = FIRST_SAMPLER_UNIT + 1) uniform sampler2D NORMAL_TEXTURE;
layout(binding = FIRST_SAMPLER_UNIT + 2) uniform sampler2D SPECULAR_SHININESS_TEXTURE;

const bool AT_LIGHT_PASS = false;
vec2 TEXTURE_PIXEL_SIZE = 1.0 / vec2(textureSize(TEXTURE, 0));
