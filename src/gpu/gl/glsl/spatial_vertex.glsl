// The vertex stage of a spatial shader.

// In the order of buffers.c.
layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec4 mesh_tangent;
layout(location = 3) in vec4 mesh_color;
layout(location = 4) in vec2 mesh_uv;
layout(location = 5) in vec2 mesh_uv2;
layout(location = 6) in vec4 CUSTOM0;
layout(location = 7) in vec4 CUSTOM1;
layout(location = 8) in vec4 CUSTOM2;
layout(location = 9) in vec4 CUSTOM3;
layout(location = 10) in mat4 instance_matrix;
layout(location = 14) in vec4 instance_color;
layout(location = 15) in vec4 INSTANCE_CUSTOM;
uniform bool mesh_has_tangents, pancaked;

out CARRIED_BLOCK carried;

// A surface is drawn by several programs, which must agree on its depth.
invariant gl_Position;

// The material's.
void run_vertex();

// The model's: the light sums under vertex_lighting, with the built-ins in view space, and the
// first light's share of each.
void light_vertex(out vec3 diffuse, out vec3 specular, out vec2 sun_shares);

// What Godot stores for a mesh that has none.
vec3 made_up_tangent()
{
    return normalize(cross(vec3(mesh_normal.z, -mesh_normal.x, mesh_normal.y), mesh_normal));
}

mat4 MODEL_MATRIX = node_matrix * instance_matrix;
mat3 MODEL_NORMAL_MATRIX = node_normal_matrix * mat3(instance_matrix);
mat4 MODELVIEW_MATRIX = VIEW_MATRIX * MODEL_MATRIX;
mat3 MODELVIEW_NORMAL_MATRIX = mat3(VIEW_MATRIX) * MODEL_NORMAL_MATRIX;
vec3 NODE_POSITION_WORLD = MODEL_MATRIX[3].xyz;
vec3 NODE_POSITION_VIEW = MODELVIEW_MATRIX[3].xyz;
int INSTANCE_ID = gl_InstanceID;
int VERTEX_ID = gl_VertexID;

vec3 VERTEX = mesh_position;
vec3 NORMAL = mesh_normal;
vec3 TANGENT, BINORMAL;
vec4 COLOR = mesh_color * instance_color;
vec2 UV = mesh_uv;
vec2 UV2 = mesh_uv2;
uvec4 BONE_INDICES = uvec4(0u);
vec4 BONE_WEIGHTS = vec4(0.0);
vec4 POSITION = vec4(1.0);
float POINT_SIZE = 1.0;
float Z_CLIP_SCALE = 1.0;

void transform(mat4 points, mat3 directions)
{
    VERTEX = (points * vec4(VERTEX, 1.0)).xyz;
    NORMAL = directions * NORMAL;
    TANGENT = directions * TANGENT;
    BINORMAL = directions * BINORMAL;
}

void run_in_view_space()
{
    if (MODE_SKIP_VERTEX_TRANSFORM) {
        run_vertex();
    } else if (MODE_WORLD_VERTEX_COORDS) {
        transform(MODEL_MATRIX, MODEL_NORMAL_MATRIX);
        run_vertex();
        transform(VIEW_MATRIX, mat3(VIEW_MATRIX));
    } else {
        run_vertex();
        transform(MODELVIEW_MATRIX, MODELVIEW_NORMAL_MATRIX);
    }
}

void main()
{
    TANGENT = mesh_has_tangents ? mesh_tangent.xyz : made_up_tangent();
    BINORMAL = normalize(cross(NORMAL, TANGENT)) * mesh_tangent.w;
    run_in_view_space();
    if (MODE_VERTEX_LIGHTING) {
        light_vertex(carried.diffuse_light, carried.specular_light, carried.sun_shares);
    }
    carried.vertex = VERTEX;
    carried.normal = normalize(NORMAL);
    carried.tangent = normalize(TANGENT);
    carried.binormal = normalize(BINORMAL);
    carried.color = COLOR;
    carried.uv = UV;
    carried.uv2 = UV2;
    carried.point = vec2(POINT_SIZE);
    vec4 clip = WRITES_POSITION ? POSITION : PROJECTION_MATRIX * vec4(VERTEX, 1.0);
    if (WRITES_Z_CLIP_SCALE) {
        clip.z = mix(clip.w, clip.z, Z_CLIP_SCALE);
    }
    clip.z = IN_SHADOW_PASS && pancaked ? min(clip.z, 0.9999) : clip.z;
    gl_Position = clip;
}
