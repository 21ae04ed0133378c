// Control flow, functions and aggregates, with lanes that go different ways.
#include "gdshader/harness.h"
#include "support/isas.h"

static float collatz_steps(int lane)
{
    int steps = 0;
    for (int n = lane + 1; n != 1; steps++) {
        n = n % 2 ? 3 * n + 1 : n / 2;
    }
    return (float)steps;
}

Test(flow, each_lane_loops_as_long_as_it_needs)
{
    expect_lanes("void fragment() { int n = int(UV.x) + 1; int r = 0;"
                 "  while (n != 1) { n = n % 2 == 1 ? 3 * n + 1 : n / 2; r++; } }",
                 collatz_steps);
    expect_lanes("int steps(int n) { for (int i = 0; i < 1000; i++) { if (n == 1) { return i; }"
                 "  if (n % 2 == 0) { n /= 2; continue; } n = 3 * n + 1; } return -1; }"
                 "void fragment() { int r = steps(int(UV.x) + 1); }",
                 collatz_steps);
}

static float fibonacci_of_ten(int lane)
{
    return 55.0f * (float)lane;
}

Test(flow, variables_that_trade_places_are_updated_together)
{
    expect_lanes("uniform int n = 10; void fragment() { float a = 0.0, b = UV.x;"
                 "  for (int i = 0; i < n; i++) { float t = a; a = b; b += t; } float r = a; }",
                 fibonacci_of_ten);
    expect_lanes("uniform int n = 3; void fragment() { float a = 0.0, b = UV.x * 55.0;"
                 "  for (int i = 0; i < n; i++) { float t = a; a = b; b = t; } float r = a; }",
                 fibonacci_of_ten);
}

static float switched(int lane)
{
    static const float results[] = {11, 10, 100, 1000, 1000};
    return results[lane % 5];
}

Test(flow, a_case_falls_through_until_a_break)
{
    expect_lanes(
        "void fragment() { int r = 0; switch (int(UV.x) % 5) { case 0: r += 1;"
        "  case 1: r += 10; break; default: r += 1000; break; case 2: r += 100; break; } }",
        switched);
}

static float short_circuits(int lane)
{
    return (float)((lane > 9) + 10 * (lane <= 99));
}

Test(flow, a_decided_condition_has_no_more_effects)
{
    expect_lanes("bool add(inout int n, int more) { n += more; return true; }"
                 "void fragment() { int r = 0; bool b = UV.x > 9.0 && add(r, 1); b = UV.x > 99.0 "
                 "|| add(r, 10); }",
                 short_circuits);
}

static float clamped_square(int lane)
{
    const int above = lane < 3 ? 0 : lane - 3;
    return above > 5 ? 25.0f : (float)(above * above);
}

Test(flow, an_index_is_clamped_to_any_kind_of_array)
{
    expect_lanes("const float a[] = {0.0, 1.0, 4.0, 9.0, 16.0, 25.0};"
                 "void fragment() { float r = a[int(UV.x) - 3]; }",
                 clamped_square);
    expect_lanes("void fragment() { float a[6]; for (int i = 0; i < a.length(); i++) { a[i] = "
                 "float(i * i) + UV.y; }"
                 "  float r = a[int(UV.x) - 3]; }",
                 clamped_square);
    expect_lanes("void fragment() { float a[6]; int i = int(UV.x) - 3; a[i] = 1.0;"
                 "  float r = a[1] + 4.0 * a[2] + 9.0 * a[3] + 16.0 * a[4] + 25.0 * a[5]; }",
                 clamped_square);
}

static float prime_count(int lane)
{
    int count = 0;
    for (int n = 2; n <= lane; n++) {
        int divisor = 2;
        while (n % divisor != 0) {
            divisor++;
        }
        count += divisor == n;
    }
    return (float)count;
}

Test(flow, a_large_local_array_is_each_lanes_own)
{
    expect_lanes("void fragment() { bool struck[5000]; int n = int(UV.x); int r = 0;"
                 "  for (int i = 2; i <= n; i++) { if (struck[i]) { continue; } r++;"
                 "    for (int k = i * i; k <= n; k += i) { struck[k] = true; } } }",
                 prime_count);
}

static float own_index(int lane)
{
    return (float)lane;
}

Test(flow, a_large_array_is_passed_by_value)
{
    expect_lanes("void fill(out vec2 a[100], float x) { a[int(x) % 100].y = x; }"
                 "float take(vec2 a[100], int i) { float x = a[i].y; a[i].y = -1.0; return x; }"
                 "void fragment() { vec2 a[100]; fill(a, UV.x); int i = int(UV.x) % 100;"
                 "  take(a, i); float r = take(a, i); }",
                 own_index);
}

static float nested_part(int lane)
{
    return lane % 2 == 1 && lane % 3 == 0 ? 7.0f : 0.0f;
}

Test(flow, parts_of_structs_are_written_through_indices_and_swizzles)
{
    expect_lanes(
        "struct Inner { int n; vec3 v; }; struct Outer { bool b; Inner inner[2]; };"
        "void fragment() { Outer o; Outer same = o; int i = int(UV.x);"
        "  o.inner[i % 2].v.zxy[i % 3] = 7.0; float r = o == same ? -1.0 : o.inner[1].v.z; }",
        nested_part);
}

static float last_assigned(int lane)
{
    return lane < 4 ? 0.0f : (float)(lane - 1);
}

Test(flow, a_watched_value_is_the_last_assigned_or_zero)
{
    expect_lanes("void note(float r) {}"
                 "void fragment() { for (float i = 3.0; i < UV.x; i++) { note(i); } }",
                 last_assigned);
}

// UV.x is 4q, 4q + 1 on a quad's top row and 4q + 2, 4q + 3 below.
static float slopes(int lane)
{
    const int left = lane & ~1;
    const int top = lane & ~2;
    return (float)(2 * left + 1 + 1000 * (4 * top + 4));
}

Test(flow, derivatives_are_fine_and_outlive_a_discard)
{
    expect_lanes("void fragment() { if (int(UV.x) % 4 == 1) { discard; } float s = UV.x * UV.x;"
                 "  float r = dFdx(s) + 1000.0 * dFdy(s); }",
                 slopes);
}

static float slope_in_branch(int lane)
{
    return lane % 3 == 0 ? 10.0f : 0.0f;
}

Test(flow, the_rest_of_a_quad_computes_along_in_a_branch)
{
    expect_lanes(
        "uniform int n = 5; void fragment() { float r = 0.0; if (int(UV.x) % 3 == 0) {"
        "  float s = 0.0; for (int i = 0; i < n; i++) { s += UV.x; } r = dFdyCoarse(s); } }",
        slope_in_branch);
}

Test(flow, discard_marks_its_lanes_and_ends_their_loops)
{
    plumb_shader *shader =
        load_spatial("void cut(float x) { if (x > 50.0) { discard; } }"
                     "void fragment() { float x = UV.x; while (x != 50.0) { cut(x); x++; } }");
    FOR_EACH_ISA(isa)
    {
        bench *b = open_bench(shader, isa, NULL);
        for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
            FRAGMENT(b, uv, 0, lane).f = (float)lane;
        }
        cr_assert_eq(run_fragment(b), PLUMB_OK);
        for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
            cr_expect_eq(FRAGMENT(b, discarded, 0, lane).u, lane > 50 ? UINT32_MAX : 0);
        }
        cr_expect(b->prepared.state.writes & PLUMB_WRITES_DISCARD);
        close_bench(b);
    }
    shader->destroy(shader);
}

static float turned_on_the_way(int lane)
{
    const float x = (float)lane;
    float sum = plumb_sin(x);

    sum += lane > 9 ? plumb_sin(x + 2) : 0;
    sum += plumb_cos(x + 1);
    sum += plumb_sin(x + 3);
    for (int i = 0; i < lane % 3; i++) {
        sum += plumb_cos(x + 3 + (float)i) * plumb_sin(sum);
    }
    return sum + plumb_cos(x) * plumb_sin(x + 4) * plumb_cos(x + 4);
}

Test(flow, a_cosine_shares_a_sines_angle_only_if_that_was_the_last_to_run)
{
    expect_lanes("void fragment() { float x = UV.x, a = x + 1.0, b = x + 4.0; float r = sin(x);"
                 "  if (x > 9.0) { r += sin(x + 2.0); } if (x > 200.0) { r += sin(a); }"
                 "  r += cos(a); r += sin(x + 3.0);"
                 "  for (int i = 0; i < int(x) % 3; i++) { r += cos(x + 3.0 + float(i)) * sin(r); }"
                 "  r += cos(x) * sin(b) * cos(b); }",
                 turned_on_the_way);
}

static float counted_once(int lane)
{
    return (float)lane + 1;
}

// So long a loop is started again, with each lane counting its own steps.
Test(flow, a_long_loop_leaves_what_a_short_one_would)
{
    expect_lanes(
        "float costly(float y) { return tanh(tanh(tanh(tanh(tanh(tanh(y)))))); }\n"
        "void fragment() { float x = UV.x + 1.0; int i = 0; float y = x; while (i < 5000) {"
        "  i++; if (x < 0.0) { y = costly(costly(costly(costly(costly(costly(y)))))); } }"
        "  float r = y * float(i / 5000); }",
        counted_once);
}
