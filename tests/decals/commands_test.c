// What the commands say of decals.
#include "cli/expect.h"
#include "decals/floor.h"

#define PAINTED "'albedo_texture': {'material': {'shader': 'paint.gdshader'}, 'size': [16, 16]}"

static void write_floor(const char *name, const char *decal)
{
    scratch_write_json(name, floor_scene(decal));
}

// `body` is line 4.
static void write_painter(const char *name, const char *body)
{
    scratch_write(name, format_text("shader_type canvas_item;\nuniform float amount = 0.5;\n"
                                    "void fragment() {\n%s\n}\n",
                                    body));
}

Test(commands, inspect_lists_decals_with_their_defaults)
{
    write_floor("a.scene.json", "'albedo_texture': 'scratches', 'upper_fade': 2");
    expect_json(run_plumbline("inspect a.scene.json --json"), 0,
                "'decals': [{'name': 'mark', 'upper_fade': 2, 'size': [2, 2, 2]}]");
    expect_output(run_plumbline("inspect a.scene.json"), 0, "Decals");
}

Test(commands, probe_lists_the_decals_on_a_pixel_from_the_undermost)
{
    write_plain("white.png", 255, 255, 255, 255);
    write_floor("a.scene.json",
                "'albedo_texture': 'white.png', 'modulate': [1, 1, 1, 0.25], 'sorting_offset': 1},"
                " {'albedo_texture': 'white.png', 'position': [1.5, 0, 0]},"
                " {'albedo_texture': 'white.png', 'modulate': [1, 1, 1, 0.5]");
    expect_json(run_plumbline("probe a.scene.json 16 16 --json"), 0,
                "'decals': [{'index': 2, 'opacity': 0.5}, {'name': 'mark', 'opacity': 0.25}]");
    expect_output(run_plumbline("probe a.scene.json 16 16"), 0, "opacity 0.25");
    expect_json(run_plumbline("probe a.scene.json 2 2 --json"), 0, "'decals': []");
}

Test(commands, judge_blames_a_decals_key_its_picture_and_its_painter)
{
    write_plain("a/mark.png", 255, 255, 255, 255);
    write_plain("b/mark.png", 255, 0, 0, 255);
    write_floor("a/a.scene.json", "'albedo_texture': 'mark.png'");
    write_floor("b/a.scene.json", "'albedo_texture': 'mark.png'");
    expect_output(run_plumbline("judge a/a.scene.json --set decals.mark.albedo_mix=0.5"), 1,
                  "256 pixels changed, all on `floor`, because `decals.mark.albedo_mix` was set");
    expect_output(run_plumbline("judge a b"), 1, "because `decals.mark.albedo_texture` changed");
    write_floor("a/a.scene.json", PAINTED);
    write_floor("b/a.scene.json", PAINTED);
    write_painter("a/paint.gdshader", "COLOR.r = amount;");
    write_painter("b/paint.gdshader", "COLOR.g = amount;");
    expect_output(run_plumbline("judge a b"), 1, "paint.gdshader` changed at line 4");
}

Test(commands, lint_follows_a_hazard_through_a_painted_picture)
{
    write_floor("a.scene.json", PAINTED);
    write_painter("paint.gdshader", "COLOR.r = sqrt(UV.x - amount);");
    expect_json(run_plumbline("lint a.scene.json --json"), 1,
                "'hazards': [{'line': 4, 'pixels': 128}]");
}

Test(commands, coverage_counts_a_painter_only_while_its_decal_is_in_view)
{
    write_floor("suite/a.scene.json", PAINTED);
    write_painter("suite/paint.gdshader", "if (UV.x > 0.5) { COLOR.r = amount; }");
    expect_json(run_plumbline("coverage suite --json"), 0, "'branches': [], 'parameters': []");
    write_floor("suite/a.scene.json", PAINTED ", 'position': [9, 0, 0]");
    expect_json(run_plumbline("coverage suite --json"), 1,
                "'branches': [{'kind': 'function'}], 'parameters': [{'name': 'amount'}]");
}
