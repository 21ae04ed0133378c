// What the bakers write besides their pixels, and what they refuse.
#include "building/pictures.h"
#include "cli/expect.h"
#include "tricks/images.h"

static bool file_holds(const char *name, const char *wanted)
{
    return strstr(read_test_file(scratch_path(name), NULL), wanted) != NULL;
}

Test(commands, a_pictures_layers_go_one_below_another_and_import_as_an_array)
{
    expect_json(run_plumbline("bake picture " PLUMB_PATTERNS_NAME " -o all.png --json"), 0,
                "'layers': 8, 'size': [256, 2048]");
    cr_expect(file_holds("all.png.import", "slices/vertical=8\n"));
    plumb_image *all = open_image(scratch_path("all.png")), *layer = NULL;
    cr_assert_eq(plumb_patterns_picture.generate(5, &layer, NULL), PLUMB_OK);
    const size_t bytes = sizeof(uint8_t[256][256][4]);
    cr_expect_arr_eq((char *)all->pixels + 5 * bytes, layer->pixels, bytes);
    plumb_image_destroy(all);
    plumb_image_destroy(layer);
}

Test(commands, each_baker_reports_in_json)
{
    save_image("in.png", 20, 8, flat, 0x336699);
    expect_json(run_plumbline("bake detail in.png -o a.png --json"), 0,
                "'output': 'a.png', 'size': [20, 8], 'mean': '#336699', 'clipped': 0");
    expect_json(run_plumbline("bake atlas a.png in.png -o b.png --json"), 0,
                "'size': [144, 144], 'tile': 32, 'cells': ['a.png', 'in.png']");
    expect_json(run_plumbline("bake facets in.png -o c.png --json"), 0, "'cells': 1");
}

Test(commands, pictures_are_listed_and_a_mistyped_one_is_put_right)
{
    expect_output(run_plumbline("bake picture"), 0, "scorch_smudge");
    expect_output(run_plumbline("bake picture --json"), 0, "\"facet_strokes\"");
    expect_refusal(run_plumbline("bake picture carpat -o a.png"), "\"carpet\"");
    expect_refusal(run_plumbline("bake picture -o a.png"), "name");
}

Test(commands, import_settings_are_written_once_and_then_left_to_the_user)
{
    expect_output(run_plumbline("bake picture carpet -o a.png"), 0, "32x32");
    cr_expect(file_holds("a.png.import", "detect_3d/compress_to=0\n"));
    scratch_write("a.png.import", "mine");
    expect_output(run_plumbline("bake picture carton -o a.png"), 0, "96x64");
    cr_expect(file_holds("a.png.import", "mine"));
}

Test(commands, a_pattern_follows_its_seed_and_is_the_built_in_one_by_default)
{
    expect_output(run_plumbline("bake facets triangles -o a.png"), 0, "512x512");
    expect_output(run_plumbline("bake facets triangles --seed 2 -o b.png"), 0, "512x512");
    expect_output(run_plumbline("bake picture facet_triangles -o c.png"), 0, "512x512");
    cr_expect_eq(run_plumbline("diff a.png b.png").status, 1);
    cr_expect_eq(run_plumbline("diff a.png c.png").status, 0);
}

Test(commands, bad_input_is_named_and_nothing_is_written)
{
    save_image("in.png", 8, 8, speckled, 0);
    save_image("black.png", 8, 8, flat, 0);
    save_image("wide.png", 4097, 1, flat, 1);
    scratch_write("text.png", "no image");
    static const char *const cases[][2] = {
        {"detail in.png", "-o OUT.png"},
        {"detail in.png -o out.jpg", "end its name in .png"},
        {"detail in.png -o ./in.png", "is an input"},
        {"atlas black.png in.png --tile 16 -o in.png", "is an input"},
        {"detail text.png -o out.png", "text.png"},
        {"atlas in.png gone.png -o out.png", "gone.png"},
        {"atlas in.png --tile 48 -o out.png", "power of two"},
        {"atlas a b c d e f g h i j k l m n o p q -o out.png", "at most 16"},
        {"facets in.png -o out.png", "in.png: it has more specks than cells"},
        {"facets black.png -o out.png", "black.png: it has no cells"},
        {"facets wide.png -o out.png", "at most 4096"},
        {"facets in.png --seed 2 -o out.png", "not an image"},
        {"facets stroke -o out.png", "\"strokes\""},
        {"facets strokes --across 3 -o out.png", "4 to 64"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(run_plumbline("bake %s", cases[i][0]), cases[i][1]);
    }
    cr_expect_not(scratch_has("out.png") || scratch_has("out.png.import"));
    plumb_image *source = open_image(scratch_path("in.png"));
    cr_expect_eq(color_at(source, 3, 4), speckled(3, 4, 0));
    plumb_image_destroy(source);
}
