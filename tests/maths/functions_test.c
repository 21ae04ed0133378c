// Each function against the C library in double precision, to the bound that its header states.
#include "maths/kernels.h"
#include "plumbline/maths.h"
#include "support/isas.h"
#include "support/pixels.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>

enum {
    SAMPLES = 1 << 17
};

static const maths_kernels *const kernels[PLUMB_ISA_COUNT] = PLUMB_KERNEL_TABLE(maths_under_test);

static const float edges[] = {0,
                              FLT_TRUE_MIN,
                              FLT_MIN,
                              0x1.fffffep-2f,
                              0.5f,
                              0x1.fffffep-1f,
                              1,
                              0x1.000002p0f,
                              1.5f,
                              2,
                              2.5f,
                              PLUMB_PI / 2,
                              PLUMB_PI,
                              88.7f,
                              89.4f,
                              128,
                              149,
                              150,
                              0x1.fffffep22f,
                              0x1p23f,
                              0x1p31f,
                              FLT_MAX,
                              INFINITY,
                              NAN};

static float a[SAMPLES];
static float b[SAMPLES];
static float out[SAMPLES];

// A third of the inputs are any bits at all, and the rest have everyday sizes. Every pair of edge
// cases comes first.
static void make_inputs(void)
{
    static const float ranges[] = {1, 4, 160, 1e6f};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        a[i] = i % 3 ? (2 * plumb_random(1, i) - 1) * ranges[i % 4] : from_bits(plumb_hash(1, i));
        b[i] =
            i % 3 ? (2 * plumb_random(2, i) - 1) * ranges[i / 4 % 3] : from_bits(plumb_hash(2, i));
    }
    const int count = 2 * (int)(sizeof edges / sizeof *edges);
    for (int i = 0; i < count * count; i++) {
        a[i] = i % 2 ? -edges[i % count / 2] : edges[i % count / 2];
        b[i] = i / count % 2 ? -edges[i / count / 2] : edges[i / count / 2];
    }
}

TestSuite(functions, .init = make_inputs);

static void apply(function fn)
{
    kernels[plumb_isa_best()]->apply(fn, a, b, SAMPLES, out);
}

// Infinity stands for any value past the largest float.
static bool is_within(float got, double want, double ulps, double absolute)
{
    if (isnan(got) || isnan(want)) {
        return isnan(got) && isnan(want);
    }
    want = fmin(fmax(want, -0x1p128), 0x1p128);
    const double value = isinf(got) ? copysign(0x1p128, got) : got;
    const double ulp = ldexp(1, ilogb(fmax(fabs(want), FLT_MIN)) - 23);
    return fabs(value - want) <= ulps * ulp + absolute;
}

static void expect_error(function fn, double (*truth)(double), double ulps, float low, float high)
{
    apply(fn);
    for (int i = 0; i < SAMPLES; i++) {
        const double slack = fn == FN_sin || fn == FN_cos ? fabsf(a[i]) * 0x1p-50 : 0;
        if (!(a[i] < low || a[i] > high || is_within(out[i], truth(a[i]), ulps, slack))) {
            cr_assert_fail("function %d of %a is %a, not %a", fn, a[i], out[i], truth(a[i]));
        }
    }
}

static void expect_error_everywhere(function fn, double (*truth)(double), double ulps)
{
    expect_error(fn, truth, ulps, -INFINITY, INFINITY);
}

Test(functions, exponentials_and_logarithms_keep_their_bounds)
{
    expect_error_everywhere(FN_exp2, exp2, 1.5);
    expect_error_everywhere(FN_exp, exp, 2);
    expect_error_everywhere(FN_log2, log2, 4);
    expect_error_everywhere(FN_log, log, 4);
}

Test(functions, angles_keep_their_bounds)
{
    expect_error_everywhere(FN_sin, sin, 2);
    expect_error_everywhere(FN_cos, cos, 2);
    expect_error(FN_tan, tan, 4, -100, 100);
    expect_error_everywhere(FN_atan, atan, 3);
    expect_error_everywhere(FN_asin, asin, 4);
    expect_error_everywhere(FN_acos, acos, 4);
    apply(FN_atan2);
    for (int i = 0; i < SAMPLES; i++) {
        cr_assert(is_within(out[i], atan2((double)a[i], (double)b[i]), 3, 0), "%a, %a", a[i], b[i]);
    }
}

Test(functions, hyperbolics_keep_their_bounds)
{
    expect_error_everywhere(FN_sinh, sinh, 4);
    expect_error_everywhere(FN_cosh, cosh, 4);
    expect_error_everywhere(FN_tanh, tanh, 4);
    expect_error_everywhere(FN_asinh, asinh, 6);
    expect_error_everywhere(FN_acosh, acosh, 6);
    expect_error_everywhere(FN_atanh, atanh, 6);
}

Test(functions, pow_keeps_its_bound_and_has_no_negative_base)
{
    apply(FN_pow);
    for (int i = 0; i < SAMPLES; i++) {
        const double x = a[i];
        const double power = x == 0 && b[i] == 0 ? 0 : pow(fabs(x), (double)b[i]);
        const double want = x < 0 || isnan(x) ? NAN : power;
        const double exponent = fabs(b[i] * log2(x));
        cr_assert(is_within(out[i], want, isfinite(exponent) ? 2 + 3 * fmin(exponent, 150) : 0, 0),
                  "%a ^ %a is %a", x, b[i], out[i]);
    }
}

Test(functions, the_srgb_curve_keeps_its_bound)
{
    expect_error(FN_srgb_to_linear, decode_srgb, 10, -1, 1);
    expect_error(FN_linear_to_srgb, encode_srgb, 10, -1, 1);
    cr_expect_eq(plumb_srgb_to_linear(1), 1);
    cr_expect_eq(plumb_linear_to_srgb(1), 1);
}

Test(functions, sines_of_any_finite_angle_are_at_most_one)
{
    for (function fn = FN_sin; fn <= FN_cos; fn++) {
        apply(fn);
        for (int i = 0; i < SAMPLES; i++) {
            cr_assert(fabsf(out[i]) <= 1 || !isfinite(a[i]), "%a", a[i]);
        }
    }
}

Test(functions, round_answers_are_exact)
{
    for (int n = -149; n < 128; n++) {
        cr_expect_eq(plumb_exp2((float)n), ldexpf(1, n));
        cr_expect_eq(plumb_pow(2, (float)n), ldexpf(1, n));
        cr_expect_eq(plumb_log2(ldexpf(1, n)), (float)n);
    }
    cr_expect_eq(plumb_sin(0), 0);
    cr_expect_eq(plumb_cos(0), 1);
    cr_expect_eq(plumb_sin(plumb_radians(90)), 1);
    cr_expect_eq(plumb_cos(plumb_radians(180)), -1);
    cr_expect_eq(plumb_acos(1), 0);
    cr_expect_eq(plumb_pow(0, 2.2f), 0);
    cr_expect_eq(plumb_pow(1, 2.2f), 1);
}

static float saturating_int_bits(float x)
{
    return from_bits(isnan(x) ? 0 : (uint32_t)(int32_t)fmin(fmax(x, INT32_MIN), INT32_MAX));
}

static void expect_bits(function fn, float (*truth)(float))
{
    apply(fn);
    for (int i = 0; i < SAMPLES; i++) {
        const float want = truth(a[i]);
        cr_assert(bits_of(out[i]) == bits_of(want) ||
                      (fn != FN_to_int && isnan(want) && isnan(out[i])),
                  "function %d of %a", fn, a[i]);
    }
}

Test(functions, exact_operations_match_c_to_the_bit)
{
    expect_bits(FN_floor, floorf);
    expect_bits(FN_ceil, ceilf);
    expect_bits(FN_trunc, truncf);
    expect_bits(FN_round, nearbyintf);
    expect_bits(FN_sqrt, sqrtf);
    expect_bits(FN_abs, fabsf);
    expect_bits(FN_to_int, saturating_int_bits);
}

Test(functions, min_and_max_give_the_second_operand_unless_the_first_wins)
{
    for (function fn = FN_min; fn <= FN_max; fn++) {
        apply(fn);
        for (int i = 0; i < SAMPLES; i++) {
            const float want = (fn == FN_min ? a[i] < b[i] : a[i] > b[i]) ? a[i] : b[i];
            cr_assert(isnan(want) ? isnan(out[i]) : bits_of(out[i]) == bits_of(want));
        }
    }
}

// Stored pictures depend on these bits.
Test(functions, every_instruction_set_gives_the_pinned_bits)
{
    FOR_EACH_ISA(isa)
    {
        uint32_t hash = 0;
        for (function fn = 0; fn < FN_COUNT; fn++) {
            kernels[isa]->apply(fn, a, b, SAMPLES / 4, out);
            for (int i = 0; i < SAMPLES / 4; i++) {
                hash = plumb_hash(hash, bits_of(out[i]));
            }
        }
        cr_expect_eq(hash, 0xf2290b1fU, "%s gives %#x", plumb_isa_name(isa), hash);
    }
}

Test(functions, scalar_forms_are_one_lane)
{
    static const struct {
        function fn;
        float (*scalar)(float);
    } pairs[] = {{FN_sin, plumb_sin},
                 {FN_cos, plumb_cos},
                 {FN_tan, plumb_tan},
                 {FN_acos, plumb_acos},
                 {FN_exp2, plumb_exp2},
                 {FN_log2, plumb_log2},
                 {FN_srgb_to_linear, plumb_srgb_to_linear},
                 {FN_linear_to_srgb, plumb_linear_to_srgb}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        expect_bits(pairs[i].fn, pairs[i].scalar);
    }
    cr_expect_eq(plumb_atan2(1, 0), PLUMB_PI / 2);
}

Test(scalars, least_and_greatest_give_their_second_argument_when_in_doubt)
{
    cr_expect(plumb_clamp(-3, 0, 5) == 0 && plumb_clamp(3, 0, 5) == 3 && plumb_clamp(7, 0, 5) == 5);
    cr_expect(plumb_lesser_float(NAN, 2) == 2 && isnan(plumb_lesser_float(2, NAN)));
    cr_expect(plumb_greater_float(NAN, 2) == 2 && isnan(plumb_greater_float(2, NAN)));
    cr_expect(plumb_saturate(2) == 1 && plumb_saturate(0.25f) == 0.25f);
    cr_expect(bits_of(plumb_saturate(NAN)) == 0 && bits_of(plumb_saturate(-0.0f)) == 0);
}
