#include "sheets.h"

#define QUAD "quad.scene.json"
#define RED_IS " materials.m.params.red="
#define GREEN_IS " materials.m.params.green="

static plumb_region above(plumb_region box)
{
    return (plumb_region){box.x, box.y - 26, box.width, 26};
}

static plumb_region left_of(plumb_region box)
{
    return (plumb_region){0, box.y, box.x, box.height};
}

static plumb_region below(made_sheet sheet, plumb_region box)
{
    const int top = box.y + box.height;
    return (plumb_region){box.x, top, box.width, sheet.image->height - top};
}

static plumb_region whole(made_sheet sheet)
{
    return (plumb_region){0, 0, sheet.image->width, sheet.image->height};
}

Test(sheet, two_sweeps_make_a_grid_with_labels_at_its_edges)
{
    write_quad_scene();
    const made_sheet sheet =
        make_sheet(QUAD " --rows" RED_IS "0,1 --columns" GREEN_IS "'[0,0], [0,1],[0,0.5]'"
                        " --column-labels 'off,\"on, fully\",half'");
    const unsigned colors[] = {0x000000, 0x00ff00, 0x00bc00, 0xff0000, 0xffff00, 0xffbc00};
    for (size_t i = 0; i < PLUMB_COUNT(colors); i++) {
        const plumb_region box = cell_box(sheet, i);
        cr_expect(color_at(sheet.image, box.x, box.y) == colors[i], "cell %zu", i);
        cr_expect(box.x == cell_box(sheet, i % 3).x && box.y == cell_box(sheet, i / 3 * 3).y);
    }
    cr_expect(count_text(sheet.image, above(cell_box(sheet, 0)), "off") == 1);
    cr_expect(count_text(sheet.image, above(cell_box(sheet, 1)), "on, fully") == 1);
    cr_expect(count_text(sheet.image, whole(sheet), "half") == 1);
    cr_expect(count_text(sheet.image, left_of(cell_box(sheet, 0)), "red = 0") == 1);
    cr_expect(count_text(sheet.image, left_of(cell_box(sheet, 3)), "red = 1") == 1);
    cr_expect(count_text(sheet.image, left_of(cell_box(sheet, 3)), "red = 0") == 0);
    free_sheet(sheet);
}

Test(sheet, each_cell_is_what_render_draws)
{
    const char *scene = PLUMB_SOURCE_DIR "/golden/building/rooms.scene.json --size 96x54 --set "
                                         "materials.house.params.wear=0.5";
    const made_sheet sheet = make_sheet(format_text(
        "%s --rows shots=works,office --columns views=none,4,normal --title Rooms", scene));
    const char *const views[] = {"", "--view 4", "--view normal"};
    for (size_t i = 0; i < 6; i++) {
        const char *shot = i < 3 ? "works" : "office";
        cr_expect(
            cell_is_render(sheet, i, format_text("%s --shot %s %s", scene, shot, views[i % 3])),
            "cell %zu", i);
    }
    cr_expect(!cell_is_render(sheet, 0, format_text("%s --shot office", scene)));
    free_sheet(sheet);
}

Test(sheet, shots_keep_the_order_of_their_file_and_a_view_has_its_legend)
{
    write_quad_scene();
    const made_sheet sheet = make_sheet(QUAD);
    const plumb_region viewed = cell_box(sheet, 0), dim = cell_box(sheet, 1);
    cr_expect(color_at(sheet.image, viewed.x, viewed.y) == 0x404040);
    cr_expect(color_at(sheet.image, dim.x, dim.y) == 0xbc0000);
    cr_expect(count_text(sheet.image, above(viewed), "viewed") == 1);
    cr_expect(count_text(sheet.image, above(dim), "dim") == 1);
    cr_expect(count_text(sheet.image, below(sheet, viewed), "part:") == 1);
    cr_expect(count_text(sheet.image, below(sheet, dim), "part:") == 0);
    int ramp_rows = 0; // from black, through the picture's grey at a quarter, to white
    for (int y = viewed.y + viewed.height; y < sheet.image->height; y++) {
        ramp_rows += color_at(sheet.image, viewed.x, y) == 0 &&
                     color_at(sheet.image, viewed.x + 159 / 4, y) == 0x404040 &&
                     color_at(sheet.image, viewed.x + 159, y) == 0xffffff;
    }
    cr_expect(ramp_rows > 8);
    free_sheet(sheet);
}

Test(sheet, a_column_of_one_view_has_one_legend)
{
    write_quad_scene();
    const made_sheet sheet = make_sheet(QUAD " --rows shots --columns views=none,normal");
    cr_expect(color_at(sheet.image, cell_box(sheet, 0).x, cell_box(sheet, 0).y) == 0xff0000);
    cr_expect(count_text(sheet.image, whole(sheet), "+Z") == 1);
    cr_expect(count_text(sheet.image, below(sheet, cell_box(sheet, 3)), "+Z") == 1);
    free_sheet(sheet);
}

Test(sheet, all_views_are_the_values_but_uniforms_and_then_the_built_ins)
{
    write_quad_scene();
    const program_run run = run_plumbline("sheet " QUAD " --columns views -o s.png --json");
    expect_output(run, 0, "\"column\": \"part\"");
    expect_output(run, 0, "\"column\": \"overdraw\"");
    cr_expect(!strstr(run.out, "\"red\"") && !strstr(run.out, "light:0"), "%s", run.out);
}

Test(sheet, a_suite_is_filtered_wrapped_and_crossed_with_a_sweep)
{
    write_flat_scene("suite/a.scene.json", RED, DAY_AND_NIGHT);
    write_flat_scene("suite/deep/b.scene.json", BLUE, NULL);
    scratch_write("suite/gone.golden.png", "");
    made_sheet sheet = make_sheet("suite --across 2");
    const plumb_region last = cell_box(sheet, 2);
    cr_expect(last.x == cell_box(sheet, 0).x && color_at(sheet.image, last.x, last.y) == 0xff);
    cr_expect(count_text(sheet.image, (plumb_region){0, last.y - 26, 120, 26}, "deep/b") == 1);
    free_sheet(sheet);
    expect_json(run_plumbline("sheet suite --filter '*.night' --columns time=0,1 -o s.png --json"),
                0,
                "'cells': [{'row': 'a.night', 'column': 'time = 0'},"
                "          {'row': 'a.night', 'column': 'time = 1'}]");
    expect_refusal(run_plumbline("sheet suite --filter dusk -o s.png"), "no shot matches");
    scratch_write("suite/broken.scene.json", "{");
    expect_refusal(run_plumbline("sheet suite -o s.png"), "broken.scene.json");
}

Test(sheet, pictures_of_several_sizes_keep_them)
{
    write_quad_scene();
    const made_sheet sheet = make_sheet(QUAD " --columns 'size=[200,9],[7,50],[30,30]' --across 2");
    cr_expect(cell_is_render(sheet, 0, QUAD " --size 200x9"));
    cr_expect(cell_is_render(sheet, 1, QUAD " --size 7x50"));
    cr_expect(cell_is_render(sheet, 2, QUAD " --size 30x30"));
    cr_expect(cell_box(sheet, 1).x > cell_box(sheet, 0).x + 200);
    cr_expect(cell_box(sheet, 2).y > cell_box(sheet, 1).y + 50);
    cr_expect(sheet.image->width < 400, "one wide picture widens no other cell");
    free_sheet(sheet);
}

Test(sheet, long_labels_wrap_and_end_in_dots_clear_of_their_neighbours)
{
    write_quad_scene();
    char name[600] = "";
    memset(name, 'W', sizeof name - 1);
    const made_sheet sheet =
        make_sheet(format_text(QUAD " --rows time=0,1 --columns" RED_IS "0,1 --row-labels %s,b "
                                    "--column-labels '%s,caf\xc3\xa9'",
                               name, name));
    const plumb_region first = cell_box(sheet, 0), second = cell_box(sheet, 1);
    cr_expect(count_text(sheet.image, above(first), "W...") == 1);
    cr_expect(count_text(sheet.image, above(second), "caf\x7f  ") == 1);
    cr_expect(count_text(sheet.image, (plumb_region){second.x - 9, 0, 170, second.y}, "W") == 0);
    cr_expect(count_text(sheet.image, left_of(cell_box(sheet, 2)), "b  ") == 1);
    cr_expect(cell_is_render(sheet, 0, QUAD " --set" RED_IS "0"));
    free_sheet(sheet);
}

Test(sheet, mistakes_are_named_and_write_nothing)
{
    write_quad_scene();
    const char *const cases[][2] = {
        {"--rows time", "expected shots, views, or PATH=VALUE"},
        {"--rows time=1,,2", "value 2 is empty"},
        {"--rows time=1,2 --row-labels a", "needs 2 labels, not 1"},
        {"--rows time=1 --columns time=2", "both sweep time"},
        {"--rows" RED_IS "1,much", "cell \"red = much\""},
        {"--rows views=part,prat", "did you mean \"part\""},
        {"--rows shots=dim,dum", "dum"},
        {"--rows views --view part", "fixes that for every cell"},
        {"--rows 'size=[8,8]' --size 4x4", "fixes that for every cell"},
        {"--rows shots --columns views --across 2", "one axis"},
        {"--shader quad", "--shader needs -o OUT.md"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(run_plumbline("sheet " QUAD " %s -o s.png", cases[i][0]), cases[i][1]);
    }
    expect_refusal(run_plumbline("sheet " QUAD " -o s.jpg"), "-o OUT.png or -o OUT.md");
    expect_refusal(run_plumbline("sheet " QUAD " -o quad.dim.golden.png"), "only approve");
    cr_expect(!scratch_has("s.png"));
}

// A frame of this scene fails, so any other message shows that none was drawn.
Test(sheet, limits_are_refused_before_anything_is_drawn)
{
    write_quad_scene();
    scratch_write("quad.gdshader", "shader_type spatial;\nuniform float red = 1.0;\n"
                                   "void vertex() { while (red > 0.0) { VERTEX.x += 1.0; } }\n");
    expect_refusal(run_plumbline("sheet " QUAD " --rows time=$(seq -s, 33) --columns" RED_IS
                                 "$(seq -s, 32) -o s.png"),
                   "1056 cells, and the limit is 1024");
    expect_refusal(run_plumbline("sheet " QUAD " --rows time=1,2 --size 8000x8000 -o s.png"),
                   "more than 67108864 pixels");
    expect_refusal(run_plumbline("sheet " QUAD " --rows time=1,2 --size 8x9000 -o s.png"),
                   "16384 on a side");
    expect_refusal(run_plumbline("sheet " QUAD " --rows time=1 --size 8x8 -o s.png"), "loop");
}
