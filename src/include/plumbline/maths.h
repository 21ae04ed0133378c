// Scalar maths that gives the same bits on every machine. Use it in place of libm, of which only
// exactly rounded functions (sqrtf, floorf, fabsf and the like) are safe. All is thread-safe.
#ifndef PLUMBLINE_MATHS_H
#define PLUMBLINE_MATHS_H

#include <stdbool.h>
#include <stdint.h>

#define PLUMB_PI 3.14159265358979323846f

typedef struct plumb_vec2 {
    float x, y;
} plumb_vec2;

typedef struct plumb_vec3 {
    float x, y, z;
} plumb_vec3;

typedef struct plumb_vec4 {
    float x, y, z, w;
} plumb_vec4;

typedef struct plumb_mat3 {
    plumb_vec3 columns[3];
} plumb_mat3;

typedef struct plumb_mat4 {
    plumb_vec4 columns[4];
} plumb_mat4;

// One lane of the functions in lane_maths.h, whose error bounds apply. Angles are radians.
float plumb_sin(float x);
float plumb_cos(float x);
float plumb_tan(float x);
float plumb_acos(float x);
float plumb_atan2(float y, float x);
float plumb_exp2(float x);
float plumb_log2(float x);
float plumb_pow(float x, float y);
float plumb_srgb_to_linear(float encoded);
float plumb_linear_to_srgb(float linear);

static inline float plumb_radians(float degrees)
{
    return degrees * (PLUMB_PI / 180.0f);
}

static inline int32_t plumb_lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t plumb_greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t plumb_clamp(int32_t x, int32_t low, int32_t high)
{
    return plumb_lesser(plumb_greater(x, low), high);
}

// Unlike fminf and fmaxf, these two give `b` on every machine if the two are equal or one is NaN.
static inline float plumb_lesser_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float plumb_greater_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float plumb_clamp_float(float x, float low, float high)
{
    return plumb_lesser_float(plumb_greater_float(x, low), high);
}

// The nearest number from 0 to 1; 0 for NaN.
static inline float plumb_saturate(float x)
{
    return plumb_clamp_float(x, 0, 1);
}

// A well-mixed word for each pair: the source of all random numbers.
uint32_t plumb_hash(uint32_t seed, uint32_t index);

// plumb_hash as a float in [0, 1).
float plumb_random(uint32_t seed, uint32_t index);

static inline plumb_vec3 plumb_vec3_add(plumb_vec3 a, plumb_vec3 b)
{
    return (plumb_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline plumb_vec3 plumb_vec3_sub(plumb_vec3 a, plumb_vec3 b)
{
    return (plumb_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline plumb_vec3 plumb_vec3_scale(plumb_vec3 v, float factor)
{
    return (plumb_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline plumb_vec3 plumb_vec3_lesser(plumb_vec3 a, plumb_vec3 b)
{
    return (plumb_vec3){plumb_lesser_float(a.x, b.x), plumb_lesser_float(a.y, b.y),
                        plumb_lesser_float(a.z, b.z)};
}

static inline plumb_vec3 plumb_vec3_greater(plumb_vec3 a, plumb_vec3 b)
{
    return (plumb_vec3){plumb_greater_float(a.x, b.x), plumb_greater_float(a.y, b.y),
                        plumb_greater_float(a.z, b.z)};
}

static inline plumb_vec3 plumb_vec3_cross(plumb_vec3 a, plumb_vec3 b)
{
    return (plumb_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float plumb_vec3_dot(plumb_vec3 a, plumb_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float plumb_vec3_length(plumb_vec3 v)
{
    return __builtin_sqrtf(plumb_vec3_dot(v, v));
}

// The zero vector stays zero.
static inline plumb_vec3 plumb_vec3_normalize(plumb_vec3 v)
{
    const float length = plumb_vec3_length(v);
    return length == 0 ? (plumb_vec3){0} : (plumb_vec3){v.x / length, v.y / length, v.z / length};
}

static inline plumb_vec3 plumb_vec4_xyz(plumb_vec4 v)
{
    return (plumb_vec3){v.x, v.y, v.z};
}

static inline plumb_vec3 plumb_mat3_vector(const plumb_mat3 *m, plumb_vec3 v)
{
    return plumb_vec3_add(
        plumb_vec3_add(plumb_vec3_scale(m->columns[0], v.x), plumb_vec3_scale(m->columns[1], v.y)),
        plumb_vec3_scale(m->columns[2], v.z));
}

plumb_mat4 plumb_mat4_identity(void);
plumb_mat4 plumb_mat4_mul(const plumb_mat4 *a, const plumb_mat4 *b);
plumb_mat4 plumb_mat4_inverse(const plumb_mat4 *m);
plumb_vec3 plumb_mat4_point(const plumb_mat4 *m, plumb_vec3 point);

// translation * Ry * Rx * Rz * scale, as a Godot node.
plumb_mat4 plumb_mat4_from_euler(plumb_vec3 position, plumb_vec3 degrees, plumb_vec3 scale);

// translation * rotation * scale, as a glTF node. The quaternion is (x, y, z, w).
plumb_mat4 plumb_mat4_from_quaternion(plumb_vec3 position, plumb_vec4 rotation, plumb_vec3 scale);

// A node at `position` whose -Z points at `target`, with +Y upwards; looking straight up or down,
// its +X is the world's. Returns false if the two points give no direction.
bool plumb_mat4_look_at(plumb_vec3 position, plumb_vec3 target, plumb_mat4 *out);

// The upper left 3x3.
plumb_mat3 plumb_mat4_basis(const plumb_mat4 *m);
plumb_mat3 plumb_mat3_mul(const plumb_mat3 *a, const plumb_mat3 *b);
plumb_mat3 plumb_mat3_inverse_transpose(const plumb_mat3 *m);
float plumb_mat3_determinant(const plumb_mat3 *m);

#endif
