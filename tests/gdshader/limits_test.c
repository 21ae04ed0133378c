// What is refused, and how.
#include "gdshader/harness.h"
#include "support/scratch.h"

static plumb_error run_first_quads(const char *code, plumb_status expected)
{
    plumb_shader *shader = load_spatial(code);
    bench *b = open_bench(shader, plumb_isa_best(), NULL);
    b->batch.count = 1;
    FRAGMENT(b, uv, 0, 1).f = 1.0f;
    cr_expect_eq(run_fragment(b), expected, "%s", b->err.message);
    const plumb_error err = b->err;
    close_bench(b);
    shader->destroy(shader);
    return err;
}

Test(limits, an_endless_loop_is_named_though_nothing_uses_it)
{
    const plumb_error err =
        run_first_quads("void fragment() {\n while (UV.x > 0.5) {} }", PLUMB_ERROR_LIMIT);
    cr_expect_str_eq(err.message, "test.gdshader:3: this loop has not ended after 50000000 steps");
}

Test(limits, the_endless_loop_is_named_and_not_one_inside_it)
{
    const plumb_error err =
        run_first_quads("uniform int n = 100000; void fragment() {\n while (true) {\n"
                        "for (int i = 0; i < n; i++) { ALPHA = sin(ALPHA); } } }",
                        PLUMB_ERROR_LIMIT);
    cr_expect_not_null(strstr(err.message, "test.gdshader:3:"), "%s", err.message);
}

Test(limits, the_endless_loop_is_named_and_not_one_around_it)
{
    const plumb_error err =
        run_first_quads("uniform int n = 9; void fragment() { for (int i = 0; i < n; i++) {\n"
                        "while (i == 5) { ALPHA = sin(ALPHA); } } }",
                        PLUMB_ERROR_LIMIT);
    cr_expect_not_null(strstr(err.message, "test.gdshader:3:"), "%s", err.message);
}

Test(limits, a_loop_that_no_lane_reaches_may_be_endless)
{
    run_first_quads("void fragment() { if (UV.x > 0.5) { if (UV.x < 0.5) { while (true) {} } } }",
                    PLUMB_OK);
}

// Each of two lanes takes about 60% of the limit, in a loop of its own.
Test(limits, lanes_do_not_share_their_steps)
{
    run_first_quads("void fragment() { float x = UV.x;"
                    "if (x > 0.5) { for (int i = 0; i < 600000; i++) { ALPHA = tanh(ALPHA + x); } }"
                    "else { for (int i = 0; i < 600000; i++) { ALPHA = tanh(ALPHA - x); } } }",
                    PLUMB_OK);
}

static const char *chain_of_calls(int length, int calls_in_each)
{
    const char *code = "float f0(float x) { return x * x + 0.1; }\n";
    for (int i = 1; i <= length; i++) {
        const char *call = format_text("(x + -f%d(x)) * x", i - 1);
        code = format_text("%sfloat f%d(float x) { return %s; }\n", code, i,
                           calls_in_each == 1 ? call : format_text("f%d(%s)", i - 1, call));
    }
    return code;
}

Test(limits, inlining_that_doubles_at_each_level_is_refused)
{
    const char *functions = chain_of_calls(60, 2);
    expect_code_refusal(format_text("%svoid fragment() { ALPHA = f60(UV.x); }", functions),
                        PLUMB_ERROR_LIMIT, "too large once its functions are inlined");
    // This one folds to a constant, so it adds no instruction.
    expect_code_refusal(format_text("%svoid fragment() { ALPHA = f60(0.0); }", functions),
                        PLUMB_ERROR_LIMIT, "too large once its functions are inlined");
}

Test(limits, calls_nest_only_so_deep)
{
    expect_code_refusal(
        format_text("%svoid fragment() { ALPHA = f250(UV.x); }", chain_of_calls(250, 1)),
        PLUMB_ERROR_LIMIT, "nest more than 1024 deep");
}

Test(limits, variables_have_a_size)
{
    expect_code_refusal("void fragment() { float a[60000]; float b[60000];\nfloat c[60000]; }",
                        PLUMB_ERROR_LIMIT,
                        "test.gdshader:3: the variables in scope have more than 131072 components");
}
