// The built-ins that both stages of a spatial shader have.

uniform mat4 node_matrix, MAIN_CAM_INV_VIEW_MATRIX;
uniform mat3 node_normal_matrix;

const float EXPOSURE = 1.0;
const float CLIP_SPACE_FAR = 0.0;
const bool OUTPUT_IS_SRGB = false;
const bool IN_SHADOW_PASS = PASS_KIND == PASS_SHADOW;
const bool IS_MULTIVIEW = false;
const vec3 EYE_OFFSET = vec3(0.0);
const int VIEW_INDEX = 0, VIEW_MONO_LEFT = 0, VIEW_RIGHT = 1;
const uint CAMERA_VISIBLE_LAYERS = 0xfffffu;

mat4 PROJECTION_MATRIX = camera_projection;
vec3 CAMERA_POSITION_WORLD = INV_VIEW_MATRIX[3].xyz;
vec3 CAMERA_DIRECTION_WORLD = INV_VIEW_MATRIX[2].xyz;
float ROUGHNESS = 1.0;
