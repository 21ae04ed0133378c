// Matrices, on cglm. This is the only file that includes it: its SIMD paths round
// differently on each CPU and it has no switch for them, so their macros are hidden from it here.
// Its functions that take an angle call libm and are not used.
#include "plumbline/lanes.h"
#include "plumbline/maths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON__
#undef __ARM_NEON_FP
#define CGLM_ALL_UNALIGNED
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include <cglm/struct.h>

#ifdef CGLM_SIMD
#error "cglm found a SIMD instruction set, so its results would vary by CPU"
#endif

// Our types and cglm's hold the same floats in the same order.
#define CONVERSIONS(name)                                                                          \
    static name##s to_##name(plumb_##name ours)                                                    \
    {                                                                                              \
        name##s theirs;                                                                            \
        memcpy(&theirs, &ours, sizeof ours);                                                       \
        return theirs;                                                                             \
    }                                                                                              \
    static plumb_##name from_##name(name##s theirs)                                                \
    {                                                                                              \
        plumb_##name ours;                                                                         \
        memcpy(&ours, &theirs, sizeof ours);                                                       \
        return ours;                                                                               \
    }
CONVERSIONS(vec3)
CONVERSIONS(mat3)
CONVERSIONS(mat4)

plumb_mat4 plumb_mat4_identity(void)
{
    return from_mat4(glms_mat4_identity());
}

// A column at a time, since every instance needs several of these in every pass.
plumb_mat4 plumb_mat4_mul(const plumb_mat4 *a, const plumb_mat4 *b)
{
    plumb_mat4 product;
    PLUMB_UNROLL
    for (int i = 0; i < 4; i++) {
        const plumb_vec4 by = b->columns[i];
        store_quad(&product.columns[i],
                   load_quad(&a->columns[0]) * by.x + load_quad(&a->columns[1]) * by.y +
                       load_quad(&a->columns[2]) * by.z + load_quad(&a->columns[3]) * by.w);
    }
    return product;
}

plumb_mat4 plumb_mat4_inverse(const plumb_mat4 *m)
{
    return from_mat4(glms_mat4_inv(to_mat4(*m)));
}

plumb_vec3 plumb_mat4_point(const plumb_mat4 *m, plumb_vec3 point)
{
    return from_vec3(glms_mat4_mulv3(to_mat4(*m), to_vec3(point), 1.0f));
}

static plumb_mat4 compose(plumb_vec3 position, plumb_mat3 rotation, plumb_vec3 scale)
{
    const plumb_vec3 x = plumb_vec3_scale(rotation.columns[0], scale.x);
    const plumb_vec3 y = plumb_vec3_scale(rotation.columns[1], scale.y);
    const plumb_vec3 z = plumb_vec3_scale(rotation.columns[2], scale.z);
    return (plumb_mat4){{{x.x, x.y, x.z, 0},
                         {y.x, y.y, y.z, 0},
                         {z.x, z.y, z.z, 0},
                         {position.x, position.y, position.z, 1}}};
}

// The sine and the cosine.
static plumb_vec2 turn(float degrees)
{
    const float radians = plumb_radians(degrees);
    return degrees == 0 ? (plumb_vec2){0, 1} : (plumb_vec2){plumb_sin(radians), plumb_cos(radians)};
}

plumb_mat4 plumb_mat4_from_euler(plumb_vec3 position, plumb_vec3 degrees, plumb_vec3 scale)
{
    const plumb_vec2 x = turn(degrees.x);
    const plumb_vec2 y = turn(degrees.y);
    const plumb_vec2 z = turn(degrees.z);
    const plumb_mat3 about_x = {{{1, 0, 0}, {0, x.y, x.x}, {0, -x.x, x.y}}};
    const plumb_mat3 about_y = {{{y.y, 0, -y.x}, {0, 1, 0}, {y.x, 0, y.y}}};
    const plumb_mat3 about_z = {{{z.y, z.x, 0}, {-z.x, z.y, 0}, {0, 0, 1}}};
    const plumb_mat3 about_yx = plumb_mat3_mul(&about_y, &about_x);
    return compose(position, plumb_mat3_mul(&about_yx, &about_z), scale);
}

plumb_mat4 plumb_mat4_from_quaternion(plumb_vec3 position, plumb_vec4 rotation, plumb_vec3 scale)
{
    const versors turned = glms_quat_init(rotation.x, rotation.y, rotation.z, rotation.w);
    return compose(position, from_mat3(glms_quat_mat3(glms_quat_normalize(turned))), scale);
}

bool plumb_mat4_look_at(plumb_vec3 position, plumb_vec3 target, plumb_mat4 *out)
{
    const plumb_vec3 back = plumb_vec3_normalize(plumb_vec3_sub(position, target));
    if (!(plumb_vec3_dot(back, back) > 0.5f)) {
        return false;
    }
    plumb_vec3 right = plumb_vec3_normalize((plumb_vec3){back.z, 0, -back.x});
    if (plumb_vec3_dot(right, right) == 0) {
        right = (plumb_vec3){1, 0, 0};
    }
    const plumb_mat3 rotation = {{right, plumb_vec3_cross(back, right), back}};
    *out = compose(position, rotation, (plumb_vec3){1, 1, 1});
    return true;
}

plumb_mat3 plumb_mat4_basis(const plumb_mat4 *m)
{
    return from_mat3(glms_mat4_pick3(to_mat4(*m)));
}

plumb_mat3 plumb_mat3_mul(const plumb_mat3 *a, const plumb_mat3 *b)
{
    return from_mat3(glms_mat3_mul(to_mat3(*a), to_mat3(*b)));
}

plumb_mat3 plumb_mat3_inverse_transpose(const plumb_mat3 *m)
{
    return from_mat3(glms_mat3_transpose(glms_mat3_inv(to_mat3(*m))));
}

float plumb_mat3_determinant(const plumb_mat3 *m)
{
    return glms_mat3_det(to_mat3(*m));
}
