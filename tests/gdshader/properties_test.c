// Seeded random shaders.
#include "gdshader/harness.h"
#include "support/isas.h"
#include "support/random_program.h"
#include "support/scratch.h"

#include <stdlib.h>

enum {
    SEEDS = 40
};

// Runs `count` lanes, with UV.x counting from `first`. Gives each one's bits of `r`, or all ones if
// it is discarded.
static void run_lanes(bench *b, int first, int count, uint32_t *out)
{
    b->batch.count = (count + b->width - 1) / b->width;
    for (int lane = 0; lane < b->batch.count * b->width; lane++) {
        FRAGMENT(b, uv, 0, lane).f = (float)(first + lane % count);
    }
    cr_assert_eq(run_fragment(b), PLUMB_OK, "%s", b->err.message);
    for (int lane = 0; lane < count; lane++) {
        out[lane] = FRAGMENT(b, value, 0, lane).u | FRAGMENT(b, discarded, 0, lane).u;
    }
    b->batch.fresh = false;
}

// In batches of `count` lanes, on each instruction set.
static void expect_everywhere(plumb_shader *shader, int count, const uint32_t *expected,
                              const char *code)
{
    FOR_EACH_ISA(isa)
    {
        bench *b = open_bench(shader, isa, "r");
        uint32_t got[PLUMB_BATCH_LANES];
        for (int first = 0; first < PLUMB_BATCH_LANES; first += count) {
            run_lanes(b, first, count, got + first);
        }
        cr_assert_arr_eq(got, expected, sizeof got, "in batches of %d on %s:\n%s", count,
                         plumb_isa_name(isa), code);
        close_bench(b);
    }
}

static void run_full_batch(plumb_shader *shader, uint32_t *out)
{
    bench *b = open_bench(shader, PLUMB_ISA_BASELINE, "r");
    run_lanes(b, 0, PLUMB_BATCH_LANES, out);
    close_bench(b);
}

Test(properties, control_flow_agrees_with_a_plain_interpreter)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        random_program *program = make_random_program(seed, false);
        const char *code = random_program_code(program);
        uint32_t expected[PLUMB_BATCH_LANES];
        for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
            expected[lane] = (lane_word){.f = random_program_answer(program, lane)}.u;
        }
        for (int optimise = 0; optimise < 2; optimise++) {
            plumb_shader *shader = optimise ? load_spatial(code) : load_unoptimised(code);
            expect_everywhere(shader, optimise && seed % 2 ? 8 : PLUMB_BATCH_LANES, expected, code);
            shader->destroy(shader);
        }
        free(program);
    }
}

Test(properties, a_quad_gives_the_same_alone_as_in_a_batch)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        random_program *program = make_random_program(seed, true);
        plumb_shader *shader = load_spatial(random_program_code(program));
        uint32_t together[PLUMB_BATCH_LANES];
        run_full_batch(shader, together);
        expect_everywhere(shader, 4, together, random_program_code(program));
        shader->destroy(shader);
        free(program);
    }
}

static const char *random_float_expression(uint32_t seed, uint32_t *draws, int height)
{
    static const char *const leaves[] = {"x", "y", "k", "0.0", "1.0", "-2.0", "0.37", "x"};
    static const char *const forms[][4] = {
        {"(", " + ", " * ", ")"},
        {"(", " * ", " - ", ")"},
        {"(", " - ", " * ", ")"},
        {"((", " + ", ") * ", ")"},
        {"((", " - ", ") * ", ")"},
        {"(", " * ", " * ", ")"},
        {"(", " + ", " + ", ")"},
        {"(", " / ", " + -", ")"},
        {"mix(", ", ", ", ", ")"},
        {"clamp(", ", ", ", ", ")"},
        {"(", " < ", " ? y : ", ")"},
        {"max(sin(", "), min(", ", ", "))"},
        {"length(vec3(", ", ", ", ", "))"},
        {"(length(vec2(", ", ", ")) - abs(", "))"},
        {"((", " - ", ") / ", ")"},
        {"fract((", " + ", ") * ", ")"},
        {"(abs(", ") - floor(", " * ", "))"},
        {"((", " - ", ") * y + ", ")"},
        {"fract(", " * (", " - ", "))"},
        {"dot(vec3(", ", ", ", ", "), vec3(x, y, k))"},
        {"cross(vec3(", ", ", ", y), vec3(x, k, ", ")).y"},
    };
    const uint32_t choice = plumb_hash(seed, (*draws)++);
    if (height == 0) {
        return leaves[choice % PLUMB_COUNT(leaves)];
    }
    const char *const *form = forms[choice % PLUMB_COUNT(forms)];
    const char *text = form[0];
    for (int i = 1; i < 4; i++) {
        const int below = plumb_hash(seed, (*draws)++) % 4 == 0 ? 0 : height - 1;
        text = format_text("%s(%s)%s", text, random_float_expression(seed, draws, below), form[i]);
    }
    return text;
}

Test(properties, optimising_changes_no_bit_of_a_float)
{
    for (uint32_t seed = 0; seed < 4 * SEEDS; seed++) {
        uint32_t draws = 0;
        const char *code = format_text(
            "uniform float k = 1.7; void fragment() { float x = UV.x * 0.13 - 3.9, y = cos(x);"
            " float r = intBitsToFloat(floatBitsToInt(%s)); }",
            random_float_expression(seed, &draws, 3));
        plumb_shader *plain = load_unoptimised(code);
        plumb_shader *optimised = load_spatial(code);
        uint32_t expected[PLUMB_BATCH_LANES];
        run_full_batch(plain, expected);
        expect_everywhere(optimised, PLUMB_BATCH_LANES, expected, code);
        plain->destroy(plain);
        optimised->destroy(optimised);
    }
}
