// GLSL's vectors, matrices and common functions over lanes. The order of operations here is the
// definition: a .gdshader's built-in of the same name gives the same bits.
#ifndef PLUMBLINE_LANE_VECTORS_H
#define PLUMBLINE_LANE_VECTORS_H

#include "plumbline/lane_gathers.h"
#include "plumbline/lanes.h"
#include "plumbline/maths.h"

typedef struct vec2w {
    floatw x, y;
} vec2w;

typedef struct vec3w {
    floatw x, y, z;
} vec3w;

typedef struct vec4w {
    floatw x, y, z, w;
} vec4w;

typedef struct mat3w {
    vec3w columns[3];
} mat3w;

typedef struct mat4w {
    vec4w columns[4];
} mat4w;

// ---- Scalars

PLUMB_INLINE floatw fractw(floatw x)
{
    return x - floorw(x);
}

PLUMB_INLINE floatw saturatew(floatw x)
{
    return clampw(x, 0.0f, 1.0f);
}

PLUMB_INLINE floatw plumb_mix(floatw a, floatw b, floatw t)
{
    return a * (1.0f - t) + b * t;
}

PLUMB_INLINE floatw plumb_mod(floatw x, floatw y)
{
    return x - y * floorw(x / y);
}

PLUMB_INLINE floatw plumb_smoothstep(floatw edge0, floatw edge1, floatw x)
{
    const floatw t = saturatew((x - edge0) / (edge1 - edge0));
    return t * t * (3.0f - 2.0f * t);
}

#define mixw(a, b, t) plumb_mix(splatw(a), splatw(b), splatw(t))
#define modw(x, y) plumb_mod(splatw(x), splatw(y))
#define stepw(edge, x) selectw(splatw(x) < splatw(edge), 0.0f, 1.0f)
#define smoothstepw(edge0, edge1, x) plumb_smoothstep(splatw(edge0), splatw(edge1), splatw(x))

// ---- Vectors

PLUMB_INLINE vec3w splat3w(plumb_vec3 v)
{
    return (vec3w){splatw(v.x), splatw(v.y), splatw(v.z)};
}

PLUMB_INLINE vec4w splat4w(plumb_vec4 v)
{
    return (vec4w){splatw(v.x), splatw(v.y), splatw(v.z), splatw(v.w)};
}

PLUMB_INLINE vec3w xyzw(vec4w v)
{
    return (vec3w){v.x, v.y, v.z};
}

PLUMB_INLINE vec3w add3w(vec3w a, vec3w b)
{
    return (vec3w){a.x + b.x, a.y + b.y, a.z + b.z};
}

PLUMB_INLINE vec3w sub3w(vec3w a, vec3w b)
{
    return (vec3w){a.x - b.x, a.y - b.y, a.z - b.z};
}

PLUMB_INLINE vec3w mul3w(vec3w a, vec3w b)
{
    return (vec3w){a.x * b.x, a.y * b.y, a.z * b.z};
}

PLUMB_INLINE vec3w negate3w(vec3w v)
{
    return (vec3w){-v.x, -v.y, -v.z};
}

PLUMB_INLINE vec3w plumb_scale3(vec3w v, floatw factor)
{
    return (vec3w){v.x * factor, v.y * factor, v.z * factor};
}

PLUMB_INLINE vec3w plumb_mix3(vec3w a, vec3w b, floatw t)
{
    return (vec3w){plumb_mix(a.x, b.x, t), plumb_mix(a.y, b.y, t), plumb_mix(a.z, b.z, t)};
}

#define scale3w(v, factor) plumb_scale3(v, splatw(factor))
#define mix3w(a, b, t) plumb_mix3(a, b, splatw(t))

PLUMB_INLINE vec3w select3w(maskw mask, vec3w yes, vec3w no)
{
    return (vec3w){selectw(mask, yes.x, no.x), selectw(mask, yes.y, no.y),
                   selectw(mask, yes.z, no.z)};
}

PLUMB_INLINE floatw dot3w(vec3w a, vec3w b)
{
    return a.z * b.z + a.y * b.y + a.x * b.x;
}

PLUMB_INLINE floatw length3w(vec3w v)
{
    return sqrtw(dot3w(v, v));
}

PLUMB_INLINE vec3w normalize3w(vec3w v)
{
    return scale3w(v, 1.0f / length3w(v));
}

PLUMB_INLINE vec3w cross3w(vec3w a, vec3w b)
{
    return (vec3w){a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

// ---- Matrices. A product sums its columns from first to last.

PLUMB_INLINE mat3w splat_mat3w(const plumb_mat3 *m)
{
    return (mat3w){{splat3w(m->columns[0]), splat3w(m->columns[1]), splat3w(m->columns[2])}};
}

PLUMB_INLINE mat4w splat_mat4w(const plumb_mat4 *m)
{
    return (mat4w){{splat4w(m->columns[0]), splat4w(m->columns[1]), splat4w(m->columns[2]),
                    splat4w(m->columns[3])}};
}

// These take a pointer to a scalar matrix or to a matrix of lanes alike.
#define PLUMB_ROW3(m, row, v)                                                                      \
    ((m)->columns[0].row * (v).x + (m)->columns[1].row * (v).y + (m)->columns[2].row * (v).z)
#define PLUMB_ROW4(m, row, v) (PLUMB_ROW3(m, row, v) + (m)->columns[3].row * (v).w)

// mat3(m) * v
#define transform3w(m, v) ((vec3w){PLUMB_ROW3(m, x, v), PLUMB_ROW3(m, y, v), PLUMB_ROW3(m, z, v)})

// m * v
#define transform4w(m, v)                                                                          \
    ((vec4w){PLUMB_ROW4(m, x, v), PLUMB_ROW4(m, y, v), PLUMB_ROW4(m, z, v), PLUMB_ROW4(m, w, v)})

// (m * vec4(v, 1.0)).xyz
#define transform_pointw(m, v)                                                                     \
    ((vec3w){PLUMB_ROW3(m, x, v) + (m)->columns[3].x, PLUMB_ROW3(m, y, v) + (m)->columns[3].y,     \
             PLUMB_ROW3(m, z, v) + (m)->columns[3].z})

#endif
