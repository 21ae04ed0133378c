// The fragment stage of a canvas_item shader. With no 2D lights, COLOR alone has an effect.

in CARRIED_BLOCK carried;
layout(location = 0) out vec4 result;

void run_fragment();

const vec4 SPECULAR_SHININESS = vec4(1.0), REGION_RECT = vec4(0.0, 0.0, 1.0, 1.0);
const vec2 POINT_COORD = vec2(0.0);
vec4 FRAGCOORD = gl_FragCoord;
vec2 SCREEN_UV = gl_FragCoord.xy / VIEWPORT_SIZE;
vec2 SCREEN_PIXEL_SIZE = 1.0 / VIEWPORT_SIZE;
vec2 UV = carried.uv;
vec2 VERTEX = carried.uv2, SHADOW_VERTEX = carried.uv2;
vec3 LIGHT_VERTEX = vec3(carried.uv2, 0.0);
vec3 NORMAL = vec3(0.0, 0.0, 1.0), NORMAL_MAP = vec3(0.0, 0.0, 1.0);
float NORMAL_MAP_DEPTH = 1.0;
vec4 COLOR;

void main()
{
    COLOR = carried.color * texture(TEXTURE, UV);
    run_fragment();
    result = COLOR;
}
