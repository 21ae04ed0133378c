// Optimised machine code against the plain steps that it stands for.
#include "gdshader/harness.h"
#include "gdshader/vm/program.h"
#include "support/scratch.h"

// With a third from the lane's index, every pair of these meets in one batch.
static const uint32_t edges[11] = {0x00000000, 0x80000000, 0x3f000000, 0xbfc00000,
                                   0x40200000, 0x00000001, 0x7f7fffff, 0x7f800000,
                                   0xff800000, 0x7fc00000, 0xcb000001};

static void run_on_edges(plumb_shader *shader, plumb_isa isa, uint32_t out[PLUMB_BATCH_LANES])
{
    bench *b = open_bench(shader, isa, NULL);
    for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
        FRAGMENT(b, uv, 0, lane).u = edges[lane % 11];
        FRAGMENT(b, uv, 1, lane).u = edges[lane / 11 % 11];
        FRAGMENT(b, uv2, 0, lane).u = edges[plumb_hash(1, lane) % 11];
    }
    cr_assert_eq(run_fragment(b), PLUMB_OK);
    for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
        out[lane] = FRAGMENT(b, surface.albedo, 0, lane).u;
    }
    cr_expect(isa != PLUMB_ISA_AVX2 || ((const vm_program *)b->prepared.data)->machine_code);
    close_bench(b);
}

static void expect_same_bits(const char *statements, const char *expression)
{
    if (!plumb_isa_available(PLUMB_ISA_AVX2)) {
        cr_skip_test("only AVX2 has machine code");
    }
    const char *code = format_text(
        "uniform float u = -0.75; void fragment() { float x = UV.x, y = UV.y, z = UV2.x;"
        " int i = floatBitsToInt(x), j = floatBitsToInt(y); %s"
        " ALBEDO.r = intBitsToFloat(floatBitsToInt(%s)); }",
        statements, expression);
    plumb_shader *plain = load_unoptimised(code), *shader = load_spatial(code);
    uint32_t interpreted[PLUMB_BATCH_LANES], native[PLUMB_BATCH_LANES];
    run_on_edges(plain, PLUMB_ISA_BASELINE, interpreted);
    run_on_edges(shader, PLUMB_ISA_AVX2, native);
    cr_expect_arr_eq(native, interpreted, sizeof native, "%s", code);
    plain->destroy(plain);
    shader->destroy(shader);
}

Test(native, each_op_gives_the_bits_of_its_step_on_zeros_infinities_and_nan)
{
    static const char *const floats[] = {"x + y",
                                         "x - y",
                                         "u - x",
                                         "x * y",
                                         "x / y",
                                         "u / x",
                                         "sqrt(x)",
                                         "min(x, y)",
                                         "max(x, y)",
                                         "min(x, 0.0)",
                                         "max(x, -0.0)",
                                         "min(0.0, x)",
                                         "max(x, u)",
                                         "clamp(x, y, z)",
                                         "floor(x)",
                                         "ceil(x)",
                                         "trunc(x)",
                                         "round(x)",
                                         "fract(x)",
                                         "abs(x) - y",
                                         "x < y ? z : u",
                                         "x <= y ? u : z",
                                         "x == y ? z : y",
                                         "x != y && y > z ? x : u",
                                         "x < y || !(z < u) ? x : y",
                                         "x * y - z",
                                         "z - x * y",
                                         "x * y - z * u",
                                         "(x - y) * z + u",
                                         "(x - y) / z",
                                         "length(vec3(x, y, z))",
                                         "fract((x + y) * z)",
                                         "floor(x * y)",
                                         "float(i)",
                                         "i < j ? x : y",
                                         "i == j ? x : z"};
    static const char *const integers[] = {"i + j",
                                           "i - j",
                                           "i * j",
                                           "min(i, j)",
                                           "max(i, j)",
                                           "i & j",
                                           "i | j",
                                           "i ^ j",
                                           "~i",
                                           "~i & j",
                                           "i << 5",
                                           "i >> 31",
                                           "int(uint(i) >> 7u)",
                                           "(i << j) + 1"};
    for (size_t k = 0; k < PLUMB_COUNT(floats); k++) {
        expect_same_bits("", floats[k]);
    }
    for (size_t k = 0; k < PLUMB_COUNT(integers); k++) {
        expect_same_bits("", format_text("float((%s) >> 16) + float((%s) & 65535) * 0.0009765625",
                                         integers[k], integers[k]));
    }
}

// Far more values are alive than the CPU has registers, across runs, branches and a loop's rounds.
Test(native, values_outlast_spills_and_jumps)
{
    enum {
        COUNT = 40
    };
    for (uint32_t seed = 0; seed < 20; seed++) {
        const char *code = "";
        for (int k = 0; k < COUNT; k++) {
            code = format_text("%s int v%d = (i >> %d) + j * %d;", code, k, k % 32, k + 3);
        }
        code = format_text("%s for (int n = 0; n < (i & 3) + 2; n++) {", code);
        for (uint32_t k = 0; k < 120; k++) {
            const uint32_t h = plumb_hash(seed, k), a = h % COUNT, b = (h >> 8) % COUNT,
                           c = (h >> 16) % COUNT;
            static const char *const guards[] = {
                "", "", "", "if (n == 1)", "if (v0 < v1)", "if (u > 0.0)"};
            static const char *const forms[] = {"* 3 + v", "^ v", "- v", "/ 3 + v", "* 0 + v"};
            code = format_text("%s %s { v%u = (v%u %s%u) * 5 + n; v%u = v%u; }", code,
                               guards[(h >> 24) % 6], a, b, forms[(h >> 27) % 5], c, c,
                               (b + k % 2) % COUNT);
        }
        code = format_text("%s } int sum = 0;", code);
        for (int k = 0; k < COUNT; k++) {
            code = format_text("%s sum = sum * 31 + v%d;", code, k);
        }
        expect_same_bits(code, "float((sum ^ (sum >> 12)) & 0xffffff)");
    }
}

Test(native, a_sum_with_zero_stays_wherever_the_sign_of_zero_shows)
{
    static const char *const forms[] = {
        "%s + 0.0",  "0.0 + %s",  "%s + 0.0",       "%s * y",    "%s - z",    "%s + 1.5",
        "floor(%s)", "fract(%s)", "sin(%s)",        "cos(%s)",   "1.0 / %s",  "x + %s",
        "%s * -2.0", "-%s",       "%s < y ? x : z", "%s + -0.0", "min(%s, y)"};
    for (uint32_t seed = 0; seed < 60; seed++) {
        const char *code = "float v0 = x, v1 = y, v2 = z, v3 = x + 0.0;";
        for (uint32_t k = 0; k < 9; k++) {
            const uint32_t h = plumb_hash(seed, k);
            const char *const around[] = {"", "", "if (z > 0.0)",
                                          "for (int n = 0; n < (j & 1) + 1; n++)"};
            const char *form = forms[(h >> 8) % PLUMB_COUNT(forms)];
            const char *hole = strstr(form, "%s");
            code = format_text("%s %s { v%u = %.*sv%u%s; }", code, around[h >> 4 & 3], h & 3,
                               (int)(hole - form), form, h >> 2 & 3, hole + 2);
        }
        expect_same_bits(code, format_text("v%u", seed % 4));
    }
}

Test(native, registers_that_trade_values_are_each_read_before_they_are_written)
{
    expect_same_bits("for (int n = 0; n < (i & 3) + 2; n++) { float t = x; x = y; y = z; z = t; }",
                     "j > 0 ? x : (i > 0 ? y : z)");
}

// A value that all lanes share changes between the steps that read it.
Test(native, each_step_sees_shared_values_as_they_were_at_its_turn)
{
    expect_same_bits("float a = u, b = 2.0; for (int n = 0; n < int(-4.0 * u); n++) {"
                     " x = x * a + b; a = a * 0.5 + b; y += a * z; float t = a; a = b; b = t - 1.0;"
                     " x -= (a * b + u) * y; z = z * (a - b) + b; }",
                     "x + y - z");
}
