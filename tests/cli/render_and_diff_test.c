#include "cli/expect.h"

static void render(const char *output, const char *options)
{
    write_flat_scene("a.scene.json", RED, DAY_AND_NIGHT);
    expect_output(run_plumbline("render a.scene.json -o %s %s", output, options), 0, "");
}

Test(render, sets_apply_in_order_after_the_shot)
{
    render("red.png", "");
    render("night.png", "--shot night");
    render("set.png", "--set 'environment.background=#00ff00' --shot night --threads 1 "
                      "--set='environment.background=#fa0000'");
    expect_json(run_plumbline("diff red.png night.png --json"), 1, "'pixels': 32, 'max': 255");
    expect_json(run_plumbline("diff red.png set.png --json"), 1, "'pixels': 32, 'max': 5");
}

Test(render, json_describes_the_frame)
{
    write_flat_scene("-a.scene.json", RED, NULL);
    expect_json(run_plumbline("render --size 3x5 --json -o out.png -- -a.scene.json"), 0,
                "'output': 'out.png', 'size': [3, 5], 'blank': true");
}

Test(render, a_printed_scene_draws_the_same_picture)
{
    render("a.png", "--shot night --size 3x5 --print-scene >printed.scene.json");
    expect_output(run_plumbline("render printed.scene.json -o b.png"), 0, "");
    expect_output(run_plumbline("diff a.png b.png"), 0, "the same");
    expect_json(run_plumbline("render printed.scene.json --print-scene --json"), 0,
                "'scene': {'size': [3, 5]}");
}

Test(render, a_failure_keeps_the_old_image)
{
    scratch_write("bad.scene.json", "{\n\"format\": 1,\n}");
    scratch_write("out.png", "old");
    expect_refusal(run_plumbline("render bad.scene.json -o out.png"), "bad.scene.json:3");
    cr_expect_str_eq(read_test_file(scratch_path("out.png"), NULL), "old");
}

Test(diff, equal_images_pass)
{
    render("a.png", "");
    render("b.png", "--isa baseline");
    expect_output(run_plumbline("diff a.png b.png"), 0, "the same");
    expect_json(run_plumbline("diff a.png b.png --json"), 0,
                "'pixels': 0, 'max': 0, 'worst': null");
}

Test(diff, a_difference_is_placed_and_drawn)
{
    render("a.png", "");
    render("b.png", "--set 'environment.background=#ff0001'");
    expect_output(run_plumbline("diff a.png b.png -o d.png"), 1,
                  "32 of 32 pixels differ, by up to 1 level at (0, 0)");
    render("expected.png", "--set 'environment.background=#ff2000'");
    expect_output(run_plumbline("diff d.png expected.png"), 0, "the same");
}

Test(diff, two_sizes_fail)
{
    render("a.png", "");
    render("b.png", "--size 8x5");
    expect_output(run_plumbline("diff a.png b.png"), 1, "8x4 and 8x5");
    expect_json(run_plumbline("diff a.png b.png --json"), 1,
                "'pixels': 8, 'sizes': [[8, 4], [8, 5]]");
}
