// Operators and built-in functions against arithmetic, libm and the GLSL specification.
#include "gdshader/harness.h"
#include "support/isas.h"
#include "support/scratch.h"

#include <math.h>

// In an expression, F, I and U hide a number from the compiler, or do not.
typedef struct example {
    const char *type, *expression;
    double expected[4];
} example;

static void check_on(plumb_shader *shader, plumb_isa isa, const example *e, double tolerance)
{
    bench *b = open_bench(shader, isa, "r");
    cr_assert_eq(run_fragment(b), PLUMB_OK);
    for (int i = 0; i < 4; i++) {
        const double got = FRAGMENT(b, value, i, PLUMB_BATCH_LANES - 1).f;
        cr_expect(fabs(got - e->expected[i]) <= tolerance * fmax(1, fabs(e->expected[i])),
                  "%s: component %d is %.9g, not %.9g", e->expression, i, got, e->expected[i]);
    }
    close_bench(b);
}

static void check(const example *examples, size_t count, double tolerance)
{
    for (const example *e = examples; e < examples + count; e++) {
        for (int folded = 0; folded < 2; folded++) {
            plumb_shader *shader = load_spatial(format_text(
                "#define F(x) ((x) - zero)\n#define I(x) ((x) + int(zero))\n#define U(x) ((x) + "
                "uint(zero))\n"
                "#define NAN (F(0.0) / 0.0)\n#define INF (F(1.0) / 0.0)\n"
                "void fragment() { float zero = %s; float f; int i, j; uint u, v; %s r = %s; }",
                folded ? "0.0" : "UV.x", e->type, e->expression));
            FOR_EACH_ISA(isa)
            {
                check_on(shader, isa, e, tolerance);
            }
            shader->destroy(shader);
        }
    }
}

#define CHECK(tolerance, ...)                                                                      \
    const example examples[] = {__VA_ARGS__};                                                      \
    check(examples, PLUMB_COUNT(examples), tolerance)

// clang-format off
Test(functions, transcendentals_agree_with_libm)
{
    CHECK(1e-6,
        {"vec3", "vec3(sin(F(0.7)), cos(F(0.7)), tan(F(0.7)))", {sin(0.7), cos(0.7), tan(0.7)}},
        {"vec4", "vec4(asin(F(0.3)), acos(F(0.3)), atan(F(0.3)), atan(F(0.3), -2.0))",
         {asin(0.3), acos(0.3), atan(0.3), atan2(0.3, -2)}},
        {"vec3", "vec3(sinh(F(1.5)), cosh(F(1.5)), tanh(F(1.5)))", {sinh(1.5), cosh(1.5), tanh(1.5)}},
        {"vec3", "vec3(asinh(F(1.5)), acosh(F(1.5)), atanh(F(0.5)))",
         {asinh(1.5), acosh(1.5), atanh(0.5)}},
        {"vec4", "vec4(exp(F(1.5)), exp2(F(1.5)), log(F(1.5)), log2(F(1.5)))",
         {exp(1.5), exp2(1.5), log(1.5), log2(1.5)}},
        {"vec3", "vec3(pow(F(1.5), 2.5), sqrt(F(2.0)), inversesqrt(F(2.0)))",
         {pow(1.5, 2.5), sqrt(2), sqrt(0.5)}},
        {"vec4", "vec4(radians(F(90.0)), degrees(F(PI)), TAU, E)", {M_PI_2, 180, 2 * M_PI, M_E}});
}

Test(functions, common_functions_are_exact)
{
    CHECK(0,
        {"vec4", "vec4(floor(F(-1.5)), ceil(F(-1.5)), trunc(F(-1.5)), fract(F(-1.25)))", {-2, -1, -1, 0.75}},
        {"vec4", "roundEven(F(vec4(0.5, 1.5, 2.5, -2.6)))", {0, 2, 2, -3}},
        {"vec4", "vec4(sign(F(vec3(-3.0, 0.0, 0.1))), abs(F(-2.0)))", {-1, 0, 1, 2}},
        {"ivec4", "ivec4(sign(I(ivec3(-3, 0, 9))), abs(I(-2)))", {-1, 0, 1, 2}},
        {"vec2", "mod(F(vec2(5.5, -0.5)), 2.0)", {1.5, 1.5}},
        {"vec2", "vec2(modf(F(-2.25), f), f)", {-0.25, -2}},
        {"vec3", "clamp(F(vec3(-1.0, 0.5, 3.0)), 0.0, 2.0)", {0, 0.5, 2}},
        {"ivec3", "clamp(I(ivec3(-9, 1, 9)), -2, 2)", {-2, 1, 2}},
        {"uvec2", "uvec2(min(U(4000000000u), 7u), clamp(U(4000000000u), 1u, 9u))", {7, 9}},
        {"vec2", "mix(F(vec2(2.0, 4.0)), vec2(6.0, 0.0), 0.25)", {3, 3}},
        {"vec2", "mix(F(vec2(2.0, 4.0)), vec2(6.0, 0.0), bvec2(true, false))", {6, 4}},
        {"vec3", "step(1.0, F(vec3(0.5, 1.0, 2.0)))", {0, 1, 1}},
        {"vec3", "smoothstep(1.0, 5.0, F(vec3(0.0, 2.0, 6.0)))", {0, 0.15625, 1}},
        {"float", "fma(F(2.0), 3.0, 4.0)", {10}},
        {"vec2", "vec2(0.0); ivec2 e = I(ivec2(-2, 5)); r = ldexp(F(vec2(3.0, 0.5)), e)", {0.75, 16}},
        {"vec2", "vec2(frexp(F(-12.0), i), float(i))", {-0.75, 4}},
        {"vec2", "vec2(frexp(intBitsToFloat(I(3)), i), float(i))", {0.75, -147}},
        {"bvec4", "bvec4(isnan(NAN), isnan(INF), isinf(-INF), isinf(NAN))", {1, 0, 1, 0}},
        {"bvec3", "lessThanEqual(F(vec3(1.0, 2.0, 3.0)), vec3(2.0))", {1, 1, 0}},
        {"bvec3", "greaterThanEqual(I(ivec3(-1, 2, 3)), ivec3(2))", {0, 1, 1}},
        {"bvec2", "greaterThan(U(uvec2(4000000000u, 1u)), uvec2(2u))", {1, 0}},
        {"bvec2", "not(notEqual(F(vec2(1.0, 2.0)), vec2(2.0)))", {0, 1}},
        {"bvec2", "bvec2(any(bvec2(F(vec2(0.0, 2.0)))), all(bvec2(F(vec2(0.0, 2.0)))))", {1, 0}});
}

Test(functions, geometry_follows_the_specification)
{
    CHECK(1e-6,
        {"vec3", "vec3(length(F(vec3(2.0, 3.0, 6.0))), distance(F(vec2(1.0)), vec2(4.0, 5.0)), length(F(-2.0)))", {7, 5, 2}},
        {"float", "dot(F(vec4(1.0, 2.0, 3.0, 4.0)), vec4(5.0, 6.0, 7.0, 8.0))", {70}},
        {"vec3", "cross(F(vec3(1.0, 2.0, 3.0)), vec3(4.0, 5.0, 6.0))", {-3, 6, -3}},
        {"vec2", "normalize(F(vec2(3.0, -4.0)))", {0.6, -0.8}},
        {"vec3", "reflect(F(vec3(1.0, -2.0, 3.0)), vec3(0.0, 1.0, 0.0))", {1, 2, 3}},
        // Snell's law halves the sine of 0.6; the second ray is reflected whole.
        {"vec3", "refract(F(vec3(0.6, -0.8, 0.0)), vec3(0.0, 1.0, 0.0), 0.5)", {0.3, -sqrt(0.91), 0}},
        {"vec3", "refract(F(vec3(0.6, -0.8, 0.0)), vec3(0.0, 1.0, 0.0), 2.0)", {0, 0, 0}},
        {"vec3", "faceforward(F(vec3(1.0, 2.0, 3.0)), vec3(1.0), vec3(1.0))", {-1, -2, -3}});
}

#define M2 "mat2(F(vec2(1.0, 2.0)), vec2(3.0, 4.0))"
#define M4 "mat4(F(vec4(2.0, 1.0, 0.0, 3.0)), vec4(0.0, 1.0, 4.0, 1.0), vec4(5.0, 0.0, 1.0, 2.0), vec4(1.0, 3.0, 0.0, 1.0))"

Test(functions, matrices_are_made_of_columns)
{
    CHECK(1e-5,
        {"vec4", "vec4(" M2 " * vec2(5.0, 6.0), vec2(5.0, 6.0) * " M2 ")", {23, 34, 17, 39}},
        {"vec2", "(" M2 " * transpose(" M2 "))[1]", {14, 20}},
        {"vec4", "vec4(matrixCompMult(" M2 ", " M2 ")[1], (" M2 " * 2.0)[0])", {9, 16, 2, 4}},
        {"vec2", "outerProduct(F(vec2(1.0, 2.0)), vec2(3.0, 4.0))[1]", {4, 8}},
        {"vec4", "vec4(inverse(" M2 ")[0], inverse(" M2 ")[1])", {-2, 1, 1.5, -0.5}},
        {"vec2", "vec2(determinant(" M2 "), determinant(mat3(" M4 ")))", {-2, 22}},
        {"vec4", "inverse(" M4 ") * (" M4 " * vec4(1.0, 2.0, 3.0, 4.0))", {1, 2, 3, 4}},
        {"vec4", "mat4(" M2 ") * vec4(1.0)", {4, 6, 1, 1}},
        {"vec3", "mat3(F(2.0))[1]", {0, 2, 0}});
}

// 2^24 + 1 is no float, and 4097 * 4097 = 2^24 + 8193.
Test(functions, sums_of_products_round_as_in_godot)
{
    CHECK(0,
        {"float", "dot(F(vec3(1.0, 16777216.0, -16777216.0)), vec3(1.0))", {1}},
        {"float", "fma(F(4097.0), 4097.0, -16777216.0)", {8193}},
        {"vec2", "F(vec2(4097.0, -16777216.0)) * mat2(vec2(4097.0, 1.0), vec2(0.0))", {8193, 0}},
        {"vec2", "vec2(0.0); mat2 m = mat2(vec2(4097.0), vec2(1.0)); r = m * F(vec2(4097.0, -16777216.0))", {8193, 8193}});
}

Test(functions, integers_wrap_and_count_bits)
{
    CHECK(0,
        {"ivec4", "ivec4(I(7) / 2, I(-7) / 2, I(7) % 3, I(-8) >> 1)", {3, -3, 1, -4}},
        {"bool", "I(2147483647) + 1 == -2147483647 - 1 && U(65536u) * 65536u == 0u", {1}},
        {"uvec3", "uvec3(U(4000000001u) / 1000u, U(4000000001u) % 1000u, U(4000000001u) >> 28u)", {4000000, 1, 14}},
        {"ivec4", "ivec4(I(12) & 10, I(12) | 10, I(12) ^ 10, ~I(12))", {8, 14, 6, -13}},
        {"vec3", "vec3(float(U(4000000000u)), float(uint(F(3e9))), float(int(F(-2.9))))", {4e9, 3e9, -2}},
        {"ivec4", "ivec4(bitCount(I(-2)), findLSB(I(40)), findMSB(I(40)), findMSB(I(-41)))", {31, 3, 5, 5}},
        {"ivec3", "ivec3(findLSB(I(0)), findMSB(I(0)), findMSB(I(-1)))", {-1, -1, -1}},
        {"ivec3", "ivec3(bitfieldExtract(I(240), 4, 4), bitfieldExtract(I(-5), 0, 32), bitfieldExtract(I(-5), 3, 0))", {-1, -5, 0}},
        {"uvec2", "uvec2(bitfieldExtract(U(240u), 4, 4), bitfieldInsert(U(255u), 18u, 2, 4))", {15, 203}},
        {"bool", "bitfieldReverse(U(0x12345678u)) == 0x1e6a2c48u", {1}},
        {"uvec2", "uvec2(uaddCarry(U(4294967295u), 3u, u), u)", {2, 1}},
        {"ivec2", "ivec2(uvec2(usubBorrow(U(1u), 3u, u), u))", {-2, 1}},
        {"bool", "true; umulExtended(U(0xdeadbeefu), 0xcafef00du, u, v); r = u == 0xb092d9dau && v == 0x38f4c223u", {1}},
        {"ivec2", "ivec2(0); imulExtended(I(-65536), 196608, i, j); r = ivec2(i, j)", {-3, 0}});
}

Test(functions, packing_rounds_to_nearest)
{
    CHECK(0,
        {"bool", "packHalf2x16(F(vec2(1.0, -2.5))) == 0xc1003c00u", {1}},
        // A tie goes to the even neighbour; then the largest half, overflow and a denormal.
        {"bool", "packHalf2x16(F(vec2(2049.0, 2051.0))) == 0x68026800u", {1}},
        {"bool", "packHalf2x16(F(vec2(65519.0, 65520.0))) == 0x7c007bffu", {1}},
        {"bool", "packHalf2x16(vec2(F(1.8e-7), NAN)) == 0x7e000003u", {1}},
        {"vec2", "unpackHalf2x16(U(0xc1000003u))", {0x3p-24, -2.5}},
        {"bool", "isinf(unpackHalf2x16(U(0x7c00u)).x)", {1}},
        {"bool", "packUnorm4x8(F(vec4(-1.0, 0.2, 0.5, 2.0))) == 0xff803300u", {1}},
        {"bool", "packSnorm4x8(F(vec4(-2.0, 0.0, 0.25, 1.0))) == 0x7f200081u", {1}},
        {"bool", "packUnorm2x16(F(vec2(0.2, 1.0))) == 0xffff3333u", {1}},
        {"bool", "packSnorm2x16(F(vec2(-1.0, 1.0))) == 0x7fff8001u", {1}},
        {"vec4", "unpackUnorm4x8(U(0xff003300u))", {0, 0.2f, 0, 1}},
        {"vec4", "unpackSnorm4x8(U(0x7f008180u))", {-1, -1, 0, 1}},
        {"vec4", "vec4(unpackUnorm2x16(U(0xffff3333u)), unpackSnorm2x16(U(0x80007fffu)))", {0.2f, 1, 1, -1}},
        {"bool", "floatBitsToUint(F(-1.5)) == 0xbfc00000u && uintBitsToFloat(U(0x40400000u)) == 3.0", {1}});
}

Test(functions, undefined_results_are_the_documented_ones)
{
    CHECK(0,
        {"vec4", "vec4(min(NAN, 1.0), min(1.0, NAN), max(NAN, 2.0), max(2.0, NAN))", {1, 1, 2, 2}},
        {"vec3", "vec3(clamp(NAN, 1.0, 2.0), clamp(F(0.0), 2.0, 1.0), sign(NAN))", {1, 1, 0}},
        {"vec4", "vec4(pow(F(0.0), 1.5), pow(F(0.0), 0.0), pow(F(-3.0), 2.0), pow(F(-2.0), 3.0))", {0, 0, 9, -8}},
        {"bvec3", "isnan(vec3(pow(F(-2.0), 2.5), sqrt(F(-1.0)), normalize(F(vec2(0.0))).x))", {1, 1, 1}},
        {"vec3", "vec3(smoothstep(5.0, 1.0, F(2.0)), smoothstep(1.0, 1.0, F(vec2(1.0, 2.0))))", {0.84375, 0, 1}},
        {"vec2", "vec2(round(F(2.5)), atan(F(0.0), 0.0))", {2, 0}},
        {"ivec4", "ivec4(I(5) / I(0), I(5) % I(0), int(U(5u) / U(0u)), int(U(5u) % U(0u)))", {0, -1, -1, -1}},
        {"ivec4", "ivec4(I(-7) % 3, I(7) % -3, I(-7) % 4, I(-7) % I(4))", {2, -2, 1, 1}},
        {"int", "I(-2147483647 - 1) / I(-1)", {-0x1p31}},
        {"ivec3", "ivec3(int(NAN), int(F(-1e12)), int(uint(F(-5.0))))", {0, -0x1p31, 0}},
        {"ivec2", "ivec2(I(2147483647) / I(7) % 1000, I(-2147483645) / I(-3) % 1000)", {378, 881}},
        {"int", "I(1) << I(33)", {2}},
        {"bool", "floatBitsToInt(NAN) == 0x7fc00000 && floatBitsToInt(-NAN) == 0x7fc00000", {1}},
        {"vec2", "vec2(f, float(i))", {0, 0}});
}
// clang-format on
