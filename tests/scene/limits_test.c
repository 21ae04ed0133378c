// Input past a limit is refused before it has cost much, and memory does not pile up from shot to
// shot.
#include "scene/context.h"
#include "support/effort.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

// A sanitizer reserves terabytes of addresses.
#if SANITIZED
#define CAPS ""
#else
#define CAPS "ulimit -v 400000; ulimit -t 5;"
#endif

// The scene may use ' for ".
static void expect_cheap_refusal(const char *scene, const char *wanted)
{
    scratch_write_json("a.scene.json", scene);
    const program_run run =
        run_shell(CAPS " '" PLUMB_PROGRAM "' render a.scene.json -o out.png --threads 1");
    cr_expect(run.status == 2 && strstr(run.err, wanted) && strstr(run.err, "a.scene.json"),
              "wanted \"%s\", got %d: %s", wanted, run.status, run.err);
}

static const char *textured(const char *texture)
{
    return format_text(
        "{'materials': {'m': {'shader': 'standard', 'params': {'albedo_texture': %s}}}}", texture);
}

static void expect_shader_refusal(const char *code, const char *wanted)
{
    scratch_write("a.gdshader", format_text("shader_type spatial;\n%s", code));
    expect_cheap_refusal(
        "{'size': [4000, 2000], 'camera': {'position': [0, 0, 0.1]},"
        "'objects': [{'mesh': 'quad', 'material': 'm'}], 'materials': {'m': 'a.gdshader'}}",
        wanted);
}

Test(limits, a_scene_cannot_ask_for_too_much)
{
    expect_cheap_refusal("{'size': [16385, 16385]}", "16384");
    expect_cheap_refusal("{'size': [0, 0]}", "16384");
    expect_cheap_refusal(repeated("[", 100000), "maximum parsing depth");
    expect_cheap_refusal(
        "{'objects': [{'mesh': {'shape': 'sphere', 'rings': 4096, 'radial_segments': 4096}}]}",
        "past the limit of 8388608");
    expect_cheap_refusal("{'film': {'frames': 100001}}", "100000");
    expect_cheap_refusal(format_text("{'decals': [%s{}]}", repeated("{},", 65536)),
                         "at most 65536 decals");
    expect_cheap_refusal(format_text("{'buildings': [%s{}]}", repeated("{},", 2048)),
                         "at most 2048 buildings");
    expect_cheap_refusal("{'buildings': [{'kind': 'city', 'count': 100001}]}", "100000");
}

Test(limits, memory_that_runs_out_inside_a_json_token_is_an_error)
{
    if (SANITIZED) {
        cr_skip_test("a sanitizer allows no cap on memory");
    }
    // The file fits. The lexer's buffer, at its last doubling, does not.
    scratch_write("a.scene.json", format_text("{\"description\": \"%*s\"}", (16 << 20) + 99, ""));
    expect_said(run_shell("ulimit -v 65000; '" PLUMB_PROGRAM
                          "' render a.scene.json -o a.png --threads 1 --json"),
                2, "\"error\": \"out of memory\"");
}

Test(limits, a_picture_is_measured_before_it_is_made)
{
    expect_cheap_refusal(textured("{'text': 'A', 'size': [16384, 8193]}"),
                         "more than 134217728 pixels");
    expect_cheap_refusal(textured("{'scene': {'size': [16384, 8193]}}"),
                         "more than 134217728 pixels");
    expect_cheap_refusal(textured("{'scene': 'a.scene.json'}"), "itself");
    // The whole of a TGA that claims a gigabyte.
    const unsigned char header[18] = {[2] = 2, [13] = 0x40, [15] = 0x40, [16] = 32};
    scratch_write_bytes("huge.tga", header, sizeof header);
    expect_cheap_refusal(textured("'huge.tga'"), "huge.tga: the file is cut short");
}

Test(limits, a_shader_cannot_grow_without_end)
{
    scratch_write("a.gdshaderinc", "#include \"a.gdshaderinc\"\n");
    expect_shader_refusal("#include \"a.gdshaderinc\"\n", "includes itself");
    const char *macros = "#define M0 1.0\n", *calls = "float f0(float x) { return x * x + 0.1; }\n";
    for (int i = 1; i <= 40; i++) {
        macros = format_text("%s#define M%d (M%d + M%d)\n", macros, i, i - 1, i - 1);
        calls =
            format_text("%sfloat f%d(float x) { return f%d(f%d(x)); }\n", calls, i, i - 1, i - 1);
    }
    expect_shader_refusal(format_text("%svoid fragment() { ALPHA = M40; }", macros), "macro");
    expect_shader_refusal(format_text("%svoid fragment() { ALPHA = f40(UV.x); }", calls),
                          "too large once");
    expect_shader_refusal(format_text("void fragment() { ALPHA = %s", repeated("(", 100000)),
                          "256");
}

// About 6 million steps a pixel, in a frame of 8 million pixels.
Test(limits, a_frame_of_too_many_steps_is_refused_at_its_first_pixel)
{
    expect_shader_refusal(
        "uniform int n = 150000; void fragment() { float x = UV.x;\n"
        "for (int i = 0; i < n; i++) { x = sin(x) + cos(x) + 0.5; } ALBEDO = vec3(x); }",
        "a.gdshader:3: this loop has not ended after 5000000 steps, a pixel's "
        "share of the limit for a frame of 4000x2000");
    const char *const small =
        "{'size': [2, 2], 'camera': {'position': [0, 0, 0.1]},"
        "'objects': [{'mesh': 'quad', 'material': 'm'}], 'materials': {'m': 'a.gdshader'}}";
    cr_expect_not_null(render_shot(load_shot(small, NULL)));
}

// A 512x512 frame. The quad of `a.gdshader` is drawn at each of `places`.
static void expect_loop_refusal(const char *code, const char *places, const char *lights,
                                const char *wanted)
{
    scratch_write("a.gdshader", format_text("shader_type spatial;\n%s", code));
    expect_cheap_refusal(
        format_text("{'size': [512, 512], 'camera': {'position': [0, 0, 0.1]}, 'lights': [%s],"
                    "'objects': [{'mesh': 'quad', 'material': 'm', 'instances': [%s]}],"
                    "'materials': {'m': 'a.gdshader'}}",
                    lights, places),
        wanted);
}

#define ENDLESS "float x = 0.0; while (x >= 0.0) { x = abs(sin(x + UV.x)); }"

Test(limits, overlapping_surfaces_and_lights_divide_the_frames_steps)
{
    // Of the 64 tiles, each triangle touches 43: 4e13 / (1000 * 86 * 4096).
    expect_loop_refusal("void fragment() {" ENDLESS "ALPHA = x; }",
                        format_text("%s{}", repeated("{},", 999)), "",
                        "after 113553 steps, a pixel's share of the limit for a frame of 512x512, "
                        "in which surfaces with loops may cover 352256000");
    // 4e13 / (512 * 512 * 1000)
    const char *const lamp = "{'type': 'omni', 'position': [0, 0, 1]}";
    expect_loop_refusal("void light() {" ENDLESS "DIFFUSE_LIGHT += vec3(x); }", "{}",
                        format_text("%s%s", repeated(format_text("%s,", lamp), 999), lamp),
                        "after 152587 steps, a pixel's share of the limit for a frame of 512x512, "
                        "with 1000 lights");
}

Test(limits, lamps_that_cannot_overlap_do_not_divide_the_steps)
{
    // 4e13 / (512 * 512 * 5): the sun, and 4 of the lamps that stand 1 m apart and reach 1.6 m.
    expect_loop_refusal(
        "void light() {" ENDLESS "DIFFUSE_LIGHT += vec3(x); }", "{}",
        format_text("%s{'type': 'directional'}",
                    repeated("{'type': 'omni', 'range': 1.6, 'position': [0, $, 1]},", 1000)),
        "after 30517578 steps, a pixel's share of the limit for a frame of 512x512, with 5 lights");
}

Test(limits, vertices_divide_the_steps_whether_or_not_they_show)
{
    scratch_write("a.gdshader", "shader_type spatial; void vertex() {" ENDLESS "UV.x = x; }");
    // 4e13 / (1000 * 202 * 202)
    expect_cheap_refusal(
        format_text("{'size': [8, 8], 'camera': {'position': [0, 0, 1]}, 'objects': [{'mesh': "
                    "{'shape': 'plane', 'subdivide_width': 200, 'subdivide_depth': 200},"
                    "'position': [0, 0, 9], 'material': 'm', 'instances': [%s{}]}],"
                    "'materials': {'m': 'a.gdshader'}}",
                    repeated("{},", 999)),
        "after 980296 steps, a vertex's share of the limit for a frame of 40804000 vertices");
}

static const plumb_shot *load_ball(int rings)
{
    return load_shot(
        format_text("{'size': [8, 8], 'camera': {'position': [0, 0, 1]}, 'materials': "
                    "{'m': {'shader': 'standard', 'params': {'albedo_texture': 'a.tga'}}},"
                    "'objects': [{'mesh': {'shape': 'sphere', 'rings': %d}, 'material': 'm'}]}",
                    rings),
        NULL);
}

Test(limits, assets_are_forgotten_between_shots_once_there_are_too_many)
{
    const unsigned char one_pixel[21] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [20] = 255};
    scratch_write_bytes("a.tga", one_pixel, sizeof one_pixel);
    plumb_assets *assets = &test_context()->assets;
    uint8_t first[8 * 8 * 4];
    memcpy(first, render_shot(load_ball(4))->pixels, sizeof first);
    // However large the first shot's are, they stay.
    assets->bytes += 2 * PLUMB_SPARE_ASSET_BYTES;
    const size_t bytes = assets->bytes;
    const plumb_shot *second = load_ball(5);
    cr_expect(assets->shapes.made.count == 2 && assets->bytes > bytes);

    assets->bytes += PLUMB_SPARE_ASSET_BYTES;
    plumb_shot *meanwhile = NULL;
    cr_assert_eq(plumb_shot_load_draft(test_context(), &second->draft, &meanwhile, NULL), PLUMB_OK);
    plumb_shot_destroy(meanwhile);
    cr_expect_eq(assets->shapes.made.count, 2, "they went from under a shot");

    const plumb_shot *again = load_ball(4);
    cr_expect(assets->shapes.made.count == 1 && assets->bytes < PLUMB_SPARE_ASSET_BYTES);
    cr_expect(memcmp(first, render_shot(again)->pixels, sizeof first) == 0);
    size_t place = 0;
    cr_expect(plumb_path_list_find(&again->files, scratch_path("a.tga"), &place));
}
