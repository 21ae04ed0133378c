// The vertex stage of a canvas_item shader: one untransformed rectangle over the whole frame.

layout(location = 0) in vec2 mesh_position;
layout(location = 4) in vec2 mesh_uv;

out CARRIED_BLOCK carried;

void run_vertex();

const mat4 MODEL_MATRIX = mat4(1.0), CANVAS_MATRIX = mat4(1.0);
const int INSTANCE_ID = 0;
const vec4 INSTANCE_CUSTOM = vec4(0.0), CUSTOM0 = vec4(0.0), CUSTOM1 = vec4(0.0);
mat4 SCREEN_MATRIX =
    mat4(vec4(2.0 / VIEWPORT_SIZE.x, 0.0, 0.0, 0.0), vec4(0.0, 2.0 / VIEWPORT_SIZE.y, 0.0, 0.0),
         vec4(0.0, 0.0, 1.0, 0.0), vec4(-1.0, -1.0, 0.0, 1.0));
int VERTEX_ID = gl_VertexID;

vec2 VERTEX = mesh_position;
vec2 UV = mesh_uv;
vec4 COLOR = vec4(1.0);
float POINT_SIZE = 1.0;

void main()
{
    run_vertex();
    carried.uv = UV;
    carried.uv2 = VERTEX;
    carried.color = COLOR;
    gl_Position = SCREEN_MATRIX * vec4(VERTEX, 0.5, 1.0);
}
