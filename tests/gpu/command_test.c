// The gpu command, as a user runs it.
#include "cli/expect.h"
#include "gpu/judging.h"

#define SCONCE CAPTURES "/truth/sconce"
#define ROOM CAPTURES "/standard/room.scene.json"

static void store_own_capture(const char *name, const char *colour)
{
    write_flat_scene(format_text("%s.scene.json", name), colour, NULL);
    cr_assert_eq(run_plumbline("render %s.scene.json -o %s.godot.png", name, name).status, 0);
}

Test(command, a_screenshot_passes_and_gets_a_map)
{
    expect_json(run_plumbline("gpu '%s.scene.json' --capture '%s.godot.png' -o map.png --json",
                              SCONCE, SCONCE),
                0, "'unexplained': 0, 'passed': 1, 'source': {'name': 'image'}");
    cr_expect(scratch_has("map.png"));
}

Test(command, a_fault_is_counted_and_placed)
{
    write_flat_scene("a.scene.json", RED, NULL);
    store_own_capture("b", BLUE);
    expect_json(run_plumbline("gpu a.scene.json --capture b.godot.png --json"), 1,
                "'unexplained': 32, 'explained': 0, 'cases': [{'verdict': 'unexplained', 'slip': "
                "'swapped_channels', 'places': [{'object': '(background)', 'pixels': 32}]}]");
    expect_output(run_plumbline("gpu a.scene.json --capture b.godot.png --size 4x4"), 1,
                  "size is 8x4 and the shot's 4x4");
}

Test(command, a_verdict_names_its_source)
{
    const program_run run = run_plumbline("gpu '%s' --with captures --shot dim", ROOM);
    expect_output(run, 0, "Source captures: Godot 4.6.");
    expect_output(run, 0, "a software renderer");
    expect_output(run, 0, "switched off");
}

Test(command, skipped_shots_are_not_passed)
{
    write_flat_scene("a.scene.json", RED, NULL);
    expect_output(run_plumbline("gpu . --with captures"), 1, "a.godot.png is missing");
    scratch_write("a.godot.skipped", "no such <view>");
    expect_output(run_plumbline("gpu . --with captures"), 1, "nothing was compared");
    store_own_capture("b", BLUE);
    const program_run run = run_plumbline("gpu . --with captures --junit out.xml --report out");
    expect_output(run, 0, "SKIP a: no such <view>");
    expect_output(run, 0, "1 passed, 0 failed, 1 skipped");
    cr_expect(
        strstr(read_test_file(scratch_path("out.xml"), NULL), "<skipped message=\"no such &#60;"));
    cr_expect(scratch_has("out/b.gpu.map.png"));
}

Test(command, a_map_never_replaces_a_capture)
{
    store_own_capture("a", RED);
    cr_assert_eq(run_plumbline("render a.scene.json -o shot.png").status, 0);
    expect_refusal(run_plumbline("gpu a.scene.json --capture shot.png -o ./shot.png"), "capture");
    expect_refusal(run_plumbline("gpu a.scene.json --with captures -o a.godot.png"), "capture");
    cr_expect_eq(run_plumbline("diff shot.png a.godot.png").status, 0);
}

Test(command, what_cannot_be_compared_is_an_error)
{
    store_own_capture("a", RED);
    scratch_write("broken.scene.json", "{");
    expect_refusal(run_plumbline("gpu a.scene.json --capture none.png"), "none.png");
    expect_refusal(run_plumbline("gpu broken.scene.json --with captures"), "broken.scene.json");
    expect_refusal(run_plumbline("gpu . --capture a.godot.png"), "is a folder");
    expect_refusal(run_plumbline("gpu a.scene.json --with metal"), "gl, godot or captures");
    expect_refusal(run_plumbline("gpu a.scene.json --keep"), "--with godot");
    expect_refusal(run_plumbline("gpu a.scene.json --with godot --keep --size 2x2"), "\"shots\"");
    expect_refusal(run_plumbline("gpu a.scene.json --with godot --godot ./none"), "none");
    expect_refusal(
        run_shell("__EGL_VENDOR_LIBRARY_FILENAMES=none.json '" PLUMB_PROGRAM "' gpu a.scene.json"),
        "GL");
}

Test(command, a_verdict_is_the_same_at_any_width_and_thread_count)
{
    const char *line =
        "gpu '" CAPTURES "/truth/shader-room-roles.scene.json' --with captures --json";
    const program_run usual = run_plumbline("%s", line);
    expect_json(usual, 0, "'unexplained': 0");
    cr_expect_str_eq(usual.out, run_plumbline("%s --isa baseline --threads 1", line).out);
}

Test(command, a_suns_texels_may_move_far_from_the_origin_but_its_shadows_may_not)
{
    const char *line = "gpu '" PLUMB_SOURCE_DIR "/tests/gpu/far.scene.json' --with captures";
    expect_output(run_plumbline("%s", line), 0, "pass far");
    expect_output(run_plumbline("%s --set lights.0.rotation.1=34", line), 1, "unexplained");
}

Test(command, a_tie_in_a_decals_mip_level_may_go_either_way_but_its_opacity_may_not)
{
    const char *line = "gpu '" PLUMB_SOURCE_DIR "/tests/gpu/ties.scene.json' --with captures";
    expect_output(run_plumbline("%s", line), 0, "pass ties");
    expect_output(run_plumbline("%s --set decals.corner.albedo_mix=0.99", line), 1, "FAIL ties");
}

Test(command, cells_of_a_hash_may_wrap_each_its_own_way_in_a_shadow)
{
    const char *stem = PLUMB_SOURCE_DIR "/tests/gpu/dissolve";
    const char *line = format_text("gpu '%s.scene.json' --capture '%s.mesa-22.png'", stem, stem);
    expect_output(run_plumbline("%s", line), 0, "pass dissolve");
    expect_output(run_plumbline("%s --set materials.ball.params.cut=0.36", line), 1, "unexplained");
}
