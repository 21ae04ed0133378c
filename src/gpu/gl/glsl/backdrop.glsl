// The fragment stage of what lies behind everything.

layout(location = 0) out vec4 result;

// The model's.
vec3 backdrop(vec2 fragcoord);

void main()
{
    result = vec4(backdrop(gl_FragCoord.xy), 1.0);
}
