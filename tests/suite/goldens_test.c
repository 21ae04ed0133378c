#include "standard/standard.h"
#include "suite/runs.h"
#include "support/flat_scene.h"
#include "support/pixels.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct stat facts_of(const char *name)
{
    struct stat facts;
    cr_assert(stat(scratch_path(name), &facts) == 0);
    return facts;
}

static bool is_filled_with(const char *name, const char rgba[4])
{
    plumb_image *image = open_image(scratch_path(name));
    const bool filled = plumb_compare_is_blank(image) && memcmp(image->pixels, rgba, 4) == 0;
    plumb_image_destroy(image);
    return filled;
}

Test(goldens, a_change_fails_until_it_is_approved)
{
    write_flat_scene("a.scene.json", RED, NULL);
    cr_expect_str_eq(test_all(), "a=missing ");
    cr_expect(!scratch_has("a.golden.png") && scratch_has("a.failed.actual.png"));
    cr_expect_str_eq(approve_all(), "a=created ");
    cr_expect_str_eq(test_all(), "a=same ");

    write_flat_scene("a.scene.json", "#fe0000", NULL);
    cr_expect_str_eq(test_all(), "a=different ");
    cr_expect(is_filled_with("a.golden.png", "\xff\0\0\xff"));
    cr_expect(is_filled_with("a.failed.actual.png", "\xfe\0\0\xff"));
    cr_expect(is_filled_with("a.failed.diff.png", "\0\x20\xff\xff"));
    cr_expect_str_eq(approve_all(), "a=updated ");
    cr_expect(!scratch_has("a.failed.actual.png") && !scratch_has("a.failed.diff.png"));
    cr_expect_str_eq(test_all(), "a=same ");
}

Test(goldens, a_scene_with_shots_has_no_golden_of_its_own)
{
    write_flat_scene("a.scene.json", RED, NULL);
    approve_all();
    write_flat_scene("a.scene.json", RED, DAY_AND_NIGHT);
    cr_expect_str_eq(approve_all(), "a.day=created a.night=created a=orphaned ");
    cr_expect(is_filled_with("a.day.golden.png", "\xff\0\0\xff"));
    cr_expect(is_filled_with("a.night.golden.png", "\0\0\0\xff"));
    cr_expect(scratch_has("a.golden.png"));
}

Test(goldens, approving_leaves_an_equal_golden_alone)
{
    write_flat_scene("a.scene.json", RED, NULL);
    approve_all();
    const struct stat before = facts_of("a.golden.png");
    cr_expect_str_eq(approve_all(), "a=same ");
    const struct stat after = facts_of("a.golden.png");
    cr_expect(before.st_ino == after.st_ino && before.st_mtim.tv_nsec == after.st_mtim.tv_nsec);
}

Test(goldens, a_damaged_golden_fails)
{
    write_flat_scene("a.scene.json", RED, NULL);
    approve_all();
    cr_assert(truncate(scratch_path("a.golden.png"), facts_of("a.golden.png").st_size - 20) == 0);
    cr_expect_str_eq(test_all(), "a=unreadable ");
    scratch_write("a.golden.png", "");
    cr_expect_str_eq(test_all(), "a=unreadable ");
    cr_expect_str_eq(approve_all(), "a=updated ");
}

Test(goldens, a_golden_of_another_size_fails)
{
    write_flat_scene("a.scene.json", RED, "\"s\": {}");
    approve_all();
    write_flat_scene("a.scene.json", RED, "\"s\": {\"size\": [4, 8]}");
    cr_expect_str_eq(test_all(), "a.s=wrong_size ");
}

Test(goldens, a_golden_that_cannot_be_written_is_an_error)
{
    write_flat_scene("a.scene.json", RED, NULL);
    scratch_write("a.golden.png/in the way", "");
    cr_expect_str_eq(approve_all(), "a=error ");
}

Test(goldens, a_shot_that_does_not_render_fails_and_keeps_its_golden)
{
    write_flat_scene("a.scene.json", RED, "\"s\": {}, \"t\": {}");
    approve_all();
    write_flat_scene("a.scene.json", RED,
                     "\"s\": {\"objects\": [{\"mesh\": \"absent.glb\"}]}, \"t\": {}");
    cr_expect_str_eq(test_all(), "a.s=error a.t=same ");
    cr_expect_str_eq(approve_all(), "a.s=error a.t=same ");
    cr_expect(is_filled_with("a.s.golden.png", "\xff\0\0\xff"));
}

Test(goldens, images_of_old_failures_go_and_other_images_stay)
{
    write_flat_scene("a.scene.json", RED, NULL);
    approve_all();
    scratch_write("a.failed.diff.png", "");
    scratch_write("gone.failed.actual.png", "");
    scratch_write("a.diff.png", "");
    scratch_write("report/b.failed.diff.png", "");
    cr_expect_str_eq(test_all(), "a=same ");
    cr_expect(!scratch_has("a.failed.diff.png") && !scratch_has("gone.failed.actual.png"));
    cr_expect(scratch_has("a.diff.png") && scratch_has("report/b.failed.diff.png"));
}

Test(goldens, a_report_folder_takes_the_images)
{
    write_flat_scene("suite/deep/a.scene.json", RED, NULL);
    const plumb_suite_options options = {.report_folder = scratch_path("report")};
    run_suite_at(scratch_path("suite"), options, NULL);
    cr_expect(scratch_has("report/deep/a.failed.actual.png"));
    cr_expect(!scratch_has("suite/deep/a.failed.actual.png"));
    approve_all();
    cr_expect_str_eq(run_suite_at(scratch_path("suite"), options, NULL), "deep/a=same ");
    cr_expect(!scratch_has("report/deep/a.failed.actual.png"));
}

static const char *test_with_original(const char *albedo)
{
    plumb_shader port = plumb_standard_shader;
    port.name = "port";
    port.original = scratch_write(
        "port.gdshader", format_text("shader_type spatial;\nrender_mode unshaded, diffuse_burley;\n"
                                     "void fragment() { ALBEDO = %s; }\n",
                                     albedo));
    return run_suite_at(scratch_folder(), (plumb_suite_options){.mode = PLUMB_SUITE_ORIGINALS},
                        &port);
}

static void write_box_scene(const char *shader)
{
    scratch_write("a.scene.json",
                  format_text("{\"format\": 1, \"size\": [16, 16],"
                              "\"camera\": {\"position\": [0, 0, 2], \"look_at\": [0, 0, 0]},"
                              "\"materials\": {\"m\": {\"shader\": \"%s\","
                              "  \"params\": {\"albedo\": \"#ff0000\", \"unshaded\": true}}},"
                              "\"objects\": [{\"mesh\": \"box\", \"material\": \"m\"}]}",
                              shader));
}

Test(goldens, an_original_that_differs_from_its_port_fails)
{
    write_box_scene("port");
    cr_expect_str_eq(test_with_original("vec3(1.0, 0.0, 0.0)"), "a=missing ");
    write_box_scene("standard");
    approve_all();
    write_box_scene("port");
    cr_expect_str_eq(test_with_original("vec3(1.0, 0.0, 0.0)"), "a=same ");
    cr_expect_str_eq(test_with_original("vec3(0.99, 0.0, 0.0)"), "a=drifted ");
    cr_expect(scratch_has("a.drifted.actual.png") && scratch_has("a.drifted.diff.png"));
    cr_expect_str_eq(test_with_original("not a shader"), "a=error ");
}
