// Turns points into squares, and lines and a wireframe's edges into rectangles one pixel wide.
// OpenGL's own lines follow the diamond rule, not Vulkan's, and its points may be smaller.

#if VERTEX_COUNT == 1
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
#elif VERTEX_COUNT == 2
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;
#else
layout(triangles) in;
layout(triangle_strip, max_vertices = 12) out;
#endif

in CARRIED_BLOCK given[];
out CARRIED_BLOCK carried;

invariant gl_Position;

uniform int cull;

vec2 snap(vec2 pixels)
{
    return roundEven(pixels * 256.0) / 256.0;
}

// In pixels from the centre of the picture.
vec2 place_of(vec4 clip)
{
    return snap(clip.xy / clip.w * 0.5 * VIEWPORT_SIZE);
}

// Emits the place at `share` of the way between two vertices, moved by some pixels.
void emit(int from, int to, float share, vec2 move, vec2 point)
{
#define BETWEEN(member) carried.member = mix(given[from].member, given[to].member, share)
    BETWEEN(color);
    BETWEEN(vertex);
    BETWEEN(normal);
    BETWEEN(tangent);
    BETWEEN(binormal);
    BETWEEN(diffuse_light);
    BETWEEN(specular_light);
    BETWEEN(uv);
    BETWEEN(uv2);
    BETWEEN(sun_shares);
    for (int i = 0; i < SMOOTH_VECTORS; i++) {
        BETWEEN(smooth_words[i]);
    }
    for (int i = 0; i < FLAT_VECTORS; i++) {
        carried.flat_words[i] = given[0].flat_words[i];
    }
    carried.point = point;
    vec4 clip = mix(gl_in[from].gl_Position, gl_in[to].gl_Position, share);
    gl_Position = vec4((place_of(clip) + snap(move)) * 2.0 / VIEWPORT_SIZE * clip.w, clip.zw);
    EmitVertex();
}

void widen_point()
{
    if (gl_in[0].gl_Position.w <= 0.0) {
        return;
    }
    float size = clamp(given[0].point.x, 1.0, float(MAX_POINT_SIZE));
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1);
        emit(0, 0, 0.0, (corner - 0.5) * size, corner);
    }
}

// The line is first cut at the near plane, behind which it has no direction on the screen.
void widen_line(int from, int to)
{
    vec4 start = gl_in[from].gl_Position;
    vec4 end = gl_in[to].gl_Position;
    vec2 inside = vec2(start.w - start.z, end.w - end.z);
    float crossing = inside.x / (inside.x - inside.y);
    vec2 shares = vec2(inside.x < 0.0 ? crossing : 0.0, inside.y < 0.0 ? crossing : 1.0);
    vec4 first = mix(start, end, shares.x);
    vec4 last = mix(start, end, shares.y);
    vec2 along = place_of(last) - place_of(first);
    if (max(inside.x, inside.y) < 0.0 || along == vec2(0.0)) {
        return;
    }
    vec2 left = 0.5 * normalize(vec2(along.y, -along.x));
    for (int i = 0; i < 4; i++) {
        emit(from, to, shares[i & 1], i < 2 ? left : -left, vec2(0.0));
    }
    EndPrimitive();
}

// Positive for a front face. Corners that snap to one place must leave exactly none.
float signed_area(vec4 a, vec4 b, vec4 c)
{
    if (min(a.w, min(b.w, c.w)) <= 0.0) {
        return determinant(mat3(a.xyw, b.xyw, c.xyw));
    }
    vec2 u = place_of(b) - place_of(a);
    vec2 v = place_of(c) - place_of(a);
    precise float area = u.x * v.y - u.y * v.x;
    return area;
}

void main()
{
#if VERTEX_COUNT == 1
    widen_point();
#elif VERTEX_COUNT == 2
    widen_line(0, 1);
#else
    float area = signed_area(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position);
    if (area != 0.0 && cull != (area > 0.0 ? CULL_FRONT : CULL_BACK)) {
        widen_line(0, 1);
        widen_line(1, 2);
        widen_line(2, 0);
    }
#endif
}
