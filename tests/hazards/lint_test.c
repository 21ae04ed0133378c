#include "hazards/planted.h"
#include "plumbline/image.h"

#include <stdint.h>

#define ONE(kind, line, pixels) "{'kind': '" kind "', 'line': " #line ", 'pixels': " #pixels "}"

#define SUN ", 'lights': [{'type': 'directional', 'position': [0, 0, 1], 'look_at': [0, 0, 0]}]"

// A column has 16 pixels.
typedef struct planted {
    const char *top, *body, *hazards;
} planted;

static void expect_hazards(const char *shader, const char *objects, const char *more,
                           const char *hazards)
{
    write_planted(shader, objects, more);
    expect_json(run_plumbline("lint suite --json"), *hazards ? 1 : 0,
                format_text("'hazards': [%s]", hazards));
}

static void expect_each(const planted *cases, size_t count)
{
    for (const planted *each = cases; each < cases + count; each++) {
        expect_hazards(unshaded(each->top, each->body), QUAD, "", each->hazards);
    }
}

Test(lint, each_kind_is_found_on_its_line_with_its_pixels)
{
    static const planted cases[] = {
        {"", "v = sqrt(x - 3.0) * 0.1;", ONE("nan", 4, 48)},
        {"", "v = (x - 3.0) / (x - 3.0);", ONE("nan", 4, 16)},
        {"", "v = asin(x * 0.04) * 0.5;", ONE("nan", 4, 96)},
        {"", "v = 0.5 / x;", ONE("infinity", 4, 16)},
        {"", "v = min(exp(x * 3.0), 0.5);", ONE("infinity", 4, 32)},
        {"const float BIG = 1.0 / 0.0;", "v = min(BIG, 0.5);", ONE("infinity", 2, 512)},
        {"", "v = pow(x - 5.0, 0.5) * 0.1;", ONE("pow_negative", 4, 80)},
        {"", "v = pow((x - 5.0) * 0.02, 2.0);", ONE("pow_negative", 4, 80)},
        {"", "v = pow(x * 0.01, x);", ONE("pow_zero", 4, 16)},
        {"", "v = normalize(vec2(max(x - 1.0, 0.0), 0.0)).x;", ONE("normalize_zero", 4, 32)},
        {"", "v = atan(x, x);", ONE("atan_zero", 4, 16)},
        {"", "v = smoothstep(0.8, 0.2, UV.x);", ONE("smoothstep_reversed", 4, 512)},
        {"", "v = smoothstep(x, 29.0, 30.0);", ONE("smoothstep_reversed", 4, 48)},
        {"", "v = clamp(0.5, x * 0.125, 3.0) * 0.25;", ONE("clamp_reversed", 4, 112)},
        {"", "float w;\nif (n > 6) { w = 0.25; }\nv = w;", ONE("uninitialised", 6, 112)},
        {"", "bool b;\nv = b ? 0.0 : 1.0;", ONE("uninitialised", 5, 512)},
        {"", "float a[200]; for (int i = 0; i < 30; i++) { a[i] = 0.5; }\nv = a[n];",
         ONE("uninitialised", 5, 32)},
        {"float f(int n) { if (n > 1) { return 0.5; } }", "v = f(n);", ONE("uninitialised", 4, 32)},
        {"void f(int n, out float o) { if (n > 2) { o = 0.5; } }", "f(n, v);",
         ONE("uninitialised", 4, 48)},
        {"varying float never;", "v = never;", ONE("uninitialised", 4, 512)},
        {"const float A[2] = {0.25, 0.5};", "v = A[n / 14];", ONE("bad_index", 4, 64)},
        {"uniform vec3 u;", "v = u[n / 10 - 1];", ONE("bad_index", 4, 160)},
        {"", "float a[3] = {0.5, 0.5, 0.5};\na[n / 10] = 0.25;\nv = a[0];",
         ONE("bad_index", 5, 32)},
        {"uniform sampler2D t;", "v = texelFetch(t, ivec2(n < 3 ? 99 : 0, 0), 0).r;",
         ONE("bad_index", 4, 48)},
        {"", "v = float(1 / n);", ONE("bad_division", 4, 16)},
        {"", "v = float((n - 4) % 3) * 0.25;", ONE("bad_division", 4, 64)},
        {"", "v = float(1 >> (n + 2));", ONE("bad_shift", 4, 32)},
        {"", "v = float(uint(x - 2.0)) * 0.02;", ONE("bad_conversion", 4, 32)},
        {"", "if (n < 7) {\nv = dFdx(UV.x); }", ONE("divergent_derivative", 5, 16)},
        {"", "if (n < 7) { discard; }\nv = fwidth(UV.x);", ONE("divergent_derivative", 5, 16)},
        {"", "for (int i = 0; i < n / 5; i++) {\nv = dFdy(UV.y); }",
         ONE("divergent_derivative", 5, 48)},
        {"float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }",
         "if (n < 8) { v = hash(UV); }", ONE("sine_hash", 2, 128)},
        {"", "v = float(int(sin(UV.x * 91.0) * 43758.5) & 255) / 255.0;", ONE("sine_hash", 4, 512)},
    };
    expect_each(cases, PLUMB_COUNT(cases));
}

Test(lint, near_misses_stay_silent)
{
    static const planted cases[] = {
        {"", "v = n < 3 ? 0.5 : sqrt(x - 3.0) * 0.1;", ""},
        {"", "v = mix(vec2(0.5), vec2(sqrt(x - 3.0)), bvec2(n >= 3)).x;", ""},
        {"", "float root = sqrt(x - 3.0); if (n >= 3) { v = root * 0.1; }", ""},
        {"", "float unused = pow(-x, 0.5);", ""},
        {"", "v = sqrt(-1.0 - x); v = 0.25;", ""},
        {"", "v = (vec2(1.0) / vec2(x, 2.0)).y;", ""},
        {"", "METALLIC = sqrt(-1.0 - x);", ""},
        {"", "v = sqrt(x - 4.0) * 0.1; if (n < 4) { discard; }", ""},
        {"", "v = refract(vec2(1.0, 0.0), vec2(0.0, 1.0), 2.0).x;", ""},
        {"", "v = pow(x * 0.01, 0.5) + 1.0 - smoothstep(0.2, 0.8, UV.x);", ""},
        {"", "vec2 w; w.x = 0.25; vec2 copy = w; v = copy.x;", ""},
        {"", "float w; if (n > 6) { w = 0.25; } else { w = 0.5; } v = w;", ""},
        {"const float A[2] = {0.25, 0.5};", "v = A[n / 16];", ""},
        {"", "if (n < 8) { v = dFdx(UV.x); }", ""},
        {"", "float slope = dFdx(UV.x); if (n < 7) { v = slope; }", ""},
        {"", "v = fract(sin(x) * 3.0) + floor(sin(x) * 100.0) * 0.001;", ""},
        {"", "v = fract(FRAGCOORD.x * 100.0 * cos(TIME + 1.0));", ""},
    };
    expect_each(cases, PLUMB_COUNT(cases));
}

Test(lint, a_hazard_is_followed_through_conditions_and_past_other_hazards)
{
    static const planted cases[] = {
        {"", "float root = sqrt(x - 3.0);\nif (root > 0.5) { v = 1.0; }", ONE("nan", 4, 48)},
        {"", "if (sqrt(x - 3.0) > 1000.0) { v = 1.0; }", ONE("nan", 4, 48)},
        {"", "int rounds;\nfor (int i = 0; i < rounds; i++) { v *= 0.5; }",
         ONE("uninitialised", 5, 512)},
        {"", "if (sqrt(x - 3.0) < 0.5) { discard; }", ONE("nan", 4, 48)},
        {"", "v = sqrt(x - 3.0) * 0.1;\nv += sqrt(x - 2.0) * 0.1;",
         ONE("nan", 4, 48) "," ONE("nan", 5, 32)},
        // The first line is harmless, whatever stands in for the second.
        {"", "float unused = sqrt(-1.0 - x);\nv = sqrt(x - 2.0) * 0.1;", ONE("nan", 5, 32)},
        {"", "float a, b;\nv = a;\nv *= b;",
         ONE("uninitialised", 5, 512) "," ONE("uninitialised", 6, 512)},
    };
    expect_each(cases, PLUMB_COUNT(cases));
}

// Here the NaN leaves the loop at once, and any number would never.
Test(lint, a_hazard_that_decides_whether_a_loop_ends_reaches_the_whole_picture)
{
    write_planted(unshaded("", "float w = sqrt(x - 1.0);\n"
                               "while (n == 0 && abs(w) >= 0.0) { v = sin(sin(sin(sin(v)))); }"),
                  QUAD, "");
    expect_json(run_plumbline("lint suite --size 2x2 --json"), 1,
                "'hazards': [" ONE("nan", 4, 4) "]");
}

Test(lint, hidden_fragments_and_helper_lanes_do_not_count)
{
    const char *hidden = unshaded("", "v = sqrt(x - 12.0) * 0.1; if (n > 99) { discard; }");
    expect_hazards(hidden, QUAD "," WALL, "", "");
    expect_hazards(unshaded("", "v = sqrt(x - 14.0) * 0.1;"), QUAD "," WALL, "", ONE("nan", 4, 32));
    // Its edges halve quads, whose other lanes have UVs outside it.
    expect_hazards(unshaded("", "v = sqrt(UV.x) * sqrt(1.0 - UV.x);"),
                   "{'mesh': 'quad', 'scale': [3.75, 2, 1], 'material': 'planted'}", "", "");
}

Test(lint, only_a_texture_with_mip_levels_needs_its_whole_quad)
{
    const char *card = ", 'shots': {'s': {'materials.planted.params.t': 'test_card'}}";
    const char *body = "if (n < 7) {\nv = texture(t, UV).g; }";
    write_planted(unshaded("uniform sampler2D t;", body), QUAD, card);
    expect_json(run_plumbline("lint suite --json"), 1,
                "'hazards': [{'kind': 'divergent_derivative', 'line': 5, 'box': [6, 0, 1, 16]}]");
    expect_hazards(unshaded("uniform sampler2D t : filter_linear;", body), QUAD, card, "");
}

Test(lint, vertex_light_and_passes_are_searched)
{
    const char *top = "varying float w; void vertex() { w = sqrt(-1.0 - abs(VERTEX.x)); }";
    expect_hazards(unshaded(top, "if (n < 5) { v = w; }"), QUAD, "", ONE("nan", 2, 80));
    expect_hazards(unshaded(top, "if (n < 0) { v = w; }"), QUAD, "", "");

    const char *lit = "shader_type spatial;\nvoid light() {\n"
                      "DIFFUSE_LIGHT += vec3(0.1 * pow(floor(FRAGCOORD.x) - 2.0, 0.5)); }";
    expect_hazards(lit, QUAD, SUN, ONE("pow_negative", 3, 32));
    expect_hazards(lit, QUAD, "", "");
    expect_hazards("shader_type spatial; void fragment() {\nNORMAL = vec3(0.0);\n"
                   "NORMAL.z += step(3.0, FRAGCOORD.x); }",
                   QUAD, SUN, ONE("normalize_zero", 3, 48));

    expect_hazards("shader_type canvas_item;\nvoid fragment() { COLOR.r = log(UV.x - 0.25); }", "",
                   ", 'passes': [{'material': 'planted'}]", ONE("nan", 2, 128));
}

Test(lint, a_vertex_that_is_lost_counts_the_pixels_that_it_could_cover)
{
    const char *top = "void vertex() { if (INSTANCE_ID == 1) { VERTEX *= sqrt(-1.0 - UV.x); } }";
    write_planted(
        unshaded(top, ""),
        "{'mesh': 'quad', 'material': 'planted', 'instances': [{}, {'position': [1, 0, 0]}]}",
        ", 'msaa': 4");
    expect_json(run_plumbline("lint suite --json"), 1, "'hazards': [{'kind': 'nan', 'line': 2}]");
}

Test(lint, a_hazard_that_only_shapes_a_shadow_is_found)
{
    const char *caster = "shader_type spatial; void vertex() { float lift;\n"
                         "if (IN_SHADOW_PASS) { VERTEX.x += lift; } }";
    const char *objects = "{'mesh': 'box', 'material': 'planted', 'position': [0, 0, 1]},"
                          "{'mesh': 'quad', 'scale': [4, 2, 1]}";
    write_planted(caster, objects,
                  ", 'lights': [{'type': 'directional', 'position': [1, 0, 1],"
                  " 'look_at': [0, 0, 0], 'shadow': true}]");
    expect_json(run_plumbline("lint suite --json"), 1,
                "'hazards': [{'kind': 'uninitialised', 'line': 2}]");
    expect_json(run_plumbline("coverage suite --json --no-ports"), 0, "'branches': []");
    expect_hazards(caster, objects, SUN, "");
}

// The left half of the frame has one role and the right half another.
static const char *two_faces(const char *left, const char *right)
{
    return format_text(
        "{'material': 'planted', 'mesh': {'positions': [[-2, -1, 0], [-2, 1, 0], [0, 1, 0],"
        " [0, -1, 0], [0, -1, 0], [0, 1, 0], [2, 1, 0], [2, -1, 0]],"
        " 'indices': [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],"
        " 'uv2s': [[0, %s], [0, %s], [1, %s], [1, %s], [0, %s], [0, %s], [1, %s], [1, %s]]}}",
        left, left, left, left, right, right, right, right);
}

// With a range of 11, 3 is stored as floor(65535 * (3 / 11 + 0.5)) and comes back as 2.99985.
Test(lint, a_number_that_uv_compression_moves_across_a_boundary_is_found)
{
    static const planted cases[] = {
        {"", "v = floor(UV2.y) * 0.1;", ONE("uv_compression", 4, 256)},
        {"", "v = float(int(UV2.y)) * 0.1;", ONE("uv_compression", 4, 256)},
        {"", "v = UV2.y >= 3.0 ? 1.0 : 0.0;", ONE("uv_compression", 4, 256)},
        {"", "v = step(3.0, UV2.y);", ONE("uv_compression", 4, 256)},
        {"", "v = fract(UV2.y);", ONE("uv_compression", 4, 256)},
        {"varying flat int role; void vertex() { role = int(UV2.y); }", "v = float(role) * 0.1;",
         ONE("uv_compression", 2, 256)},
        {"varying float w; varying flat float f; void vertex() { w = UV2.y * 2.0; f = UV2.y; }",
         "v = floor(w * 0.5) * 0.05;\nv += floor(f) * 0.05;",
         ONE("uv_compression", 4, 256) "," ONE("uv_compression", 5, 256)},
        {"", "v = round(UV2.y - 0.25) * 0.1;", ""},
        {"", "v = UV2.y * 0.1;", ""},
        {"", "v = mod(floor(UV2.x * 32.0), 2.0);", ""},
    };
    for (const planted *each = cases; each < cases + PLUMB_COUNT(cases); each++) {
        expect_hazards(unshaded(each->top, each->body), two_faces("3", "5.5"), "", each->hazards);
    }
    expect_hazards(unshaded("", cases[0].body), two_faces("3.01", "5.5"), "", "");
}

Test(lint, the_map_shows_the_pixels_on_any_instruction_set)
{
    write_planted(unshaded("", "v = sqrt(x - 3.0) * 0.1;"), QUAD, "");
    expect_output(run_plumbline("lint suite/a.scene.json --maps maps --isa baseline --threads 1"),
                  1, "suite/planted.gdshader:4: nan reaches 48 pixels of a\n");
    plumb_image *map = NULL;
    cr_assert(plumb_image_load(scratch_path("maps/a.1.nan.hazard.png"), &map, NULL) == PLUMB_OK);
    const uint8_t *pixel = map->pixels;
    for (int i = 0; i < 32 * 16; i++, pixel += 4) {
        cr_expect((pixel[0] == 255 && pixel[1] == 0) == (i % 32 < 3), "pixel %d", i);
    }
    plumb_image_destroy(map);
}

Test(lint, the_report_lists_each_hazard)
{
    write_planted(unshaded("", "v = sqrt(x - 3.0) * 0.1;"), QUAD, "");
    expect_output(run_plumbline("lint suite --report page"), 1, "page/index.html");
    cr_expect(run_shell("grep -rq '48 pixels: a NaN arises' page").status == 0);
}

Test(lint, options_change_the_scene_and_faults_are_no_pass)
{
    write_planted(unshaded("uniform float u = 1.0;", "v = 0.5 / u;"), QUAD, "");
    expect_output(run_plumbline("lint suite"), 0, "0 hazards in 1 shot");
    expect_json(run_plumbline("lint suite --json --size 8x4 --set materials.planted.params.u=0"), 1,
                "'hazards': [" ONE("infinity", 4, 32) "]");
    expect_output(run_plumbline("lint suite/planted.gdshader --size 16x16"), 0, "0 hazards");
    expect_refusal(run_plumbline("lint suite --filter none"), "no shot matches");
    scratch_write("empty/note.txt", "");
    expect_refusal(run_plumbline("lint empty"), "no shot found");
    scratch_write("suite/b.scene.json", "{");
    expect_refusal(run_plumbline("lint suite"), "b.scene.json");
}
