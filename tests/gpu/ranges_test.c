// Each cause of legal difference, planted where the answer is known.
#include "gpu/judging.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    SIZE = 64
};

// One unit is one pixel, and the origin is the middle of the frame.
static const char *pixel_scene(const char *code, const char *objects)
{
    scratch_write("it.gdshader", format_text("shader_type spatial;\nrender_mode unshaded;\n"
                                             "uniform float nudge = 0.0;\nvoid fragment() { %s }\n",
                                             code));
    return format_text(
        "{'format': 1, 'size': [64, 64], 'environment': {'background': '#000000'},"
        "'camera': {'position': [0, 0, 3], 'look_at': [0, 0, 0], 'ortho_size': 64},"
        "'materials': {'it': {'shader': 'it.gdshader'},"
        "'red': {'shader': 'standard', 'params': {'albedo': '#ff0000', 'unshaded': true}}},"
        "'objects': [%s]}",
        objects);
}

#define WHOLE "{'name': 'a', 'mesh': 'quad', 'material': 'it', 'scale': [80, 80, 1]}"
#define GREY "ALBEDO = vec3(0.2 + nudge);"

static const plumb_gpu_comparison *judge_own(const plumb_image *picture)
{
    return judge_picture(scratch_path("test.scene.json"), NULL, picture);
}

// Judges the scene's own picture under a change, against the scene without it.
static const plumb_gpu_comparison *judge_changed(const char *scene, const char *set)
{
    return judge_own(render_shot(load_shot(scene, WITH_SETS(set))));
}

static void expect_class(const plumb_gpu_comparison *found, plumb_verdict verdict,
                         plumb_gpu_class kind, size_t pixels)
{
    cr_expect(found->verdict == verdict && found->finding.classes[kind] == pixels,
              "wanted %s with %zu of %s, got %s", plumb_verdict_name(verdict), pixels,
              plumb_gpu_class_name(kind), found->message.message);
}

Test(ranges, an_edge_may_cross_pixel_centres_by_snapping_and_no_further)
{
    // Its right edge is 0.001 pixels short of a column of centres.
    const char *scene = pixel_scene(GREY, "{'mesh': 'quad', 'material': 'it', 'scale': [80, 80, 1],"
                                          "'position': [-39.501, 0, 0]}");
    const plumb_gpu_comparison *found = judge_changed(scene, "objects.0.position.0=-39.496");
    expect_class(found, PLUMB_VERDICT_EXPLAINED, PLUMB_GPU_EDGE, SIZE);
    cr_expect_eq(found->finding.excused, SIZE);
    cr_expect_eq(pixel_at(found->map, 32, 9)[0], 240);
    expect_class(judge_changed(scene, "objects.0.position.0=-38.496"), PLUMB_VERDICT_UNEXPLAINED,
                 PLUMB_GPU_UNEXPLAINED, SIZE);
}

Test(ranges, an_edge_behind_glass_may_show_a_sliver_and_the_next_pixel_may_not)
{
    const char *scene = pixel_scene("ALBEDO = vec3(0.2); ALPHA = 0.3;",
                                    WHOLE ", {'mesh': 'quad', 'material': 'red', 'scale': "
                                          "[80, 80, 1], 'position': [-39.501, 0, -1]}");
    plumb_image *picture = editable_picture(render_shot(load_shot(scene, NULL)));
    pixel_at(picture, 32, 9)[1] += 40;
    expect_class(judge_own(picture), PLUMB_VERDICT_EXPLAINED, PLUMB_GPU_EDGE, 1);
    picture = editable_picture(render_shot(load_shot(scene, NULL)));
    pixel_at(picture, 31, 9)[1] += 3;
    expect_class(judge_own(picture), PLUMB_VERDICT_UNEXPLAINED, PLUMB_GPU_UNEXPLAINED, 1);
}

Test(ranges, either_of_two_coplanar_surfaces_may_win)
{
    const char *format = WHOLE ", {'mesh': 'quad', 'material': 'red', 'scale': [8, 4, 1],"
                               "'position': [0, 0, 0]}";
    const char *scene = pixel_scene(GREY, format);
    expect_class(judge_changed(scene, "objects.1.position.2=-1"), PLUMB_VERDICT_EXPLAINED,
                 PLUMB_GPU_DEPTH_TIE, 32);
    const plumb_image *hidden = render_shot(load_shot(scene, WITH_SETS("objects.1.position.2=-1")));
    expect_class(judge_picture(scratch_path("test.scene.json"),
                               WITH_SETS("objects.1.position.2=0.01"), hidden),
                 PLUMB_VERDICT_UNEXPLAINED, PLUMB_GPU_UNEXPLAINED, 32);
}

Test(ranges, a_step_opens_only_the_pixels_at_its_threshold)
{
    // At x = 30.5 the quotient is 1, give or take its last bits.
    const char *scene = pixel_scene("ALBEDO = vec3(step(1.0 + nudge, FRAGCOORD.x / 30.5));", WHOLE);
    const plumb_gpu_comparison *found = judge_changed(scene, "materials.it.params.nudge=1e-6");
    expect_class(found, PLUMB_VERDICT_EXPLAINED, PLUMB_GPU_PRECISION, SIZE);
    cr_expect_eq(found->finding.excused, SIZE);
}

Test(ranges, exact_arithmetic_stays_exact)
{
    const char *scene = pixel_scene("vec2 cell = floor(FRAGCOORD.xy / 4.0) + nudge;"
                                    "ALBEDO = vec3(mod(cell.x + cell.y * 3.0, 2.0), "
                                    "float(cell.x * 2.0 == 6.0), fract(cell.y + 1.0));",
                                    WHOLE);
    cr_expect_eq(judge_changed(scene, "time=0")->finding.excused, 0);
}

#define HASH "fract(sin(dot(floor(FRAGCOORD.xy), vec2(12.9898, 78.233)) + nudge) * 43758.5453)"

Test(ranges, a_frame_of_chaos_is_refused_even_if_it_is_the_same)
{
    const char *scene = pixel_scene("ALBEDO = vec3(" HASH ");", WHOLE);
    expect_class(judge_changed(scene, "time=0"), PLUMB_VERDICT_INCONCLUSIVE, PLUMB_GPU_SAME,
                 SIZE * SIZE);
}

Test(ranges, rare_and_folded_uses_of_a_hash_are_bounded)
{
    const char *uses[] = {"step(0.995, " HASH ")", "step(abs(" HASH " - 0.4), 0.02)"};
    for (size_t i = 0; i < PLUMB_COUNT(uses); i++) {
        const char *code = format_text("ALBEDO = vec3(FRAGCOORD.x < 16.0 ? %s : 0.0);", uses[i]);
        // A context keeps the shaders that it has read.
        const char *set = format_text(
            "materials.it.shader=%s",
            scratch_write(format_text("%zu.gdshader", i),
                          format_text("shader_type spatial;\nrender_mode unshaded;\n"
                                      "uniform float nudge = 0.0;\nvoid fragment() { %s }",
                                      code)));
        const plumb_image *other = render_shot(
            load_shot(pixel_scene(GREY, WHOLE), WITH_SETS(set, "materials.it.params.nudge=0.01")));
        const plumb_gpu_comparison *found =
            judge_picture(scratch_path("test.scene.json"), WITH_SETS(set), other);
        cr_expect_eq(found->verdict, PLUMB_VERDICT_EXPLAINED, "%s", found->message.message);
    }
}

Test(ranges, faint_grain_opens_no_more_than_its_amplitude)
{
    const char *scene = pixel_scene("ALBEDO = vec3(0.2 + 0.01 * " HASH ");", WHOLE);
    const plumb_image *other =
        render_shot(load_shot(scene, WITH_SETS("materials.it.params.nudge=0.01")));
    const plumb_gpu_comparison *found = judge_own(other);
    cr_expect_eq(found->verdict, PLUMB_VERDICT_EXPLAINED, "%s", found->message.message);
    cr_expect_eq(found->finding.excused, 0);
    pixel_at(other, 9, 9)[1] += 8;
    expect_class(judge_own(other), PLUMB_VERDICT_UNEXPLAINED, PLUMB_GPU_UNEXPLAINED, 1);
}

Test(ranges, half_floats_may_lose_light_over_many_layers)
{
    const char *objects = WHOLE;
    for (int i = 1; i < 200; i++) {
        objects =
            format_text("%s, {'mesh': 'quad', 'material': 'it', 'scale': [80, 80, 1]}", objects);
    }
    // Each store that truncates loses about 2^-12, which over 200 layers is over 2 levels.
    const plumb_image *picture =
        render_shot(load_shot(pixel_scene("ALBEDO = vec3(1.0); ALPHA = 0.01;", objects), NULL));
    for (int i = 0; i < SIZE * SIZE * 4; i++) {
        ((uint8_t *)picture->pixels)[i] -= 2;
    }
    expect_class(judge_own(picture), PLUMB_VERDICT_EXPLAINED, PLUMB_GPU_PRECISION, SIZE * SIZE);
}

Test(ranges, a_level_that_any_pixel_may_have_is_a_bias_over_an_object)
{
    // Level 123.9: 123 is a legal neighbour, but no driver rounds there.
    const char *scene = pixel_scene("ALBEDO = vec3(0.2012 + nudge);", WHOLE);
    const plumb_gpu_comparison *found = judge_changed(scene, "materials.it.params.nudge=-0.003");
    expect_class(found, PLUMB_VERDICT_BIASED, PLUMB_GPU_PRECISION, SIZE * SIZE);
    cr_expect(strstr(found->message.message, "1.00 levels too dark on average in object \"a\""),
              "%s", found->message.message);
}

Test(ranges, a_flat_colour_on_a_rounding_tie_may_go_either_way)
{
    // Level 123.52.
    const char *scene = pixel_scene("ALBEDO = vec3(0.19988 + nudge);", WHOLE);
    expect_class(judge_changed(scene, "materials.it.params.nudge=-0.0002"), PLUMB_VERDICT_EXPLAINED,
                 PLUMB_GPU_PRECISION, SIZE * SIZE);
}

Test(ranges, a_hash_that_cuts_a_caster_may_change_its_shadow)
{
    // The caster itself is never seen.
    const char *scene = pixel_scene("if (fract(sin(dot(floor(UV * 4.0), vec2(12.9, 78.2)) + 1.0 + "
                                    "10.0 * nudge) * 43758.5) < 0.5) { discard; }",
                                    "{'mesh': 'quad', 'scale': [80, 80, 1]},"
                                    "{'mesh': 'quad', 'material': 'it', 'scale': [16, 16, 1],"
                                    "'position': [0, 0, 2], 'cast_shadow': 'shadows_only'}");
    const char *sun = "lights=[{\"type\": \"directional\", \"shadow\": true}]";
    const char *far = "camera.far=8";
    const plumb_image *other =
        render_shot(load_shot(scene, WITH_SETS(sun, far, "materials.it.params.nudge=0.00001")));
    const plumb_gpu_comparison *found =
        judge_picture(scratch_path("test.scene.json"), WITH_SETS(sun, far), other);
    cr_expect_eq(found->verdict, PLUMB_VERDICT_EXPLAINED, "%s", found->message.message);
    cr_expect_gt(found->finding.explained, 32);
    pixel_at(other, 9, 9)[1] -= 12;
    found = judge_picture(scratch_path("test.scene.json"), WITH_SETS(sun, far), other);
    expect_class(found, PLUMB_VERDICT_UNEXPLAINED, PLUMB_GPU_UNEXPLAINED, 1);
}

Test(ranges, a_gain_is_uniform_only_if_it_fits_nearly_everywhere)
{
    const plumb_image *picture = render_shot(load_shot(pixel_scene(GREY, WHOLE), NULL));
    for (int i = 0; i < SIZE * SIZE * 4; i++) {
        ((uint8_t *)picture->pixels)[i] += 4; // alpha is ignored
    }
    const char *slip = judge_own(picture)->finding.slip_name;
    cr_expect(slip && strcmp(slip, "gain") == 0);
    for (int i = 0; i < SIZE * 4; i++) {
        pixel_at(picture, i % SIZE, i / SIZE)[0] += 3;
    }
    cr_expect_null(judge_own(picture)->finding.slip_name);
}
