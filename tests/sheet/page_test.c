#include "sheets.h"
#include "support/pixels.h"

static void expect_line(const char *page, const char *line)
{
    const char *text = read_test_file(scratch_path(page), NULL);
    cr_expect(strstr(text, format_text("%s\n", line)), "wanted %s in:\n%s", line, text);
}

Test(page, a_godot_shader_is_told_from_its_source)
{
    write_quad_scene();
    scratch_write("more.gdshaderinc", "/** From afar. */\r\nuniform bool far = true;\r\n");
    scratch_write("quad.gdshader",
                  "shader_type spatial;\n"
                  "/**\n * How red,\n * at most.\n */\n"
                  "uniform float red : hint_range(0.0, 2.5) = 0.3;\n"
                  "#include \"more.gdshaderinc\"\n"
                  "/** Unlisted. */ uniform sampler2D screen : hint_screen_texture;\n"
                  "/* No doc. */\n"
                  "uniform vec4 tint : source_color;\n"
                  "/** First. */ uniform ivec2 a = ivec2(1, -2); uniform mat3 b;\n"
                  "/**/\n"
                  "instance uniform int kind : hint_enum(\"Oak\", \"Ash\") = 1;\n"
                  "uniform sampler2D map : hint_normal;\n"
                  "void fragment() {\n"
                  "  float part = red;\n"
                  "  part *= 0.5;\n"
                  "}\n");
    expect_json(run_plumbline("sheet quad.scene.json -o p.md --json"), 0,
                "'pictures': ['p.picture.png', 'p.views-1.png', 'p.views-2.png']");
    expect_line("p.md", "## `quad.gdshader`");
    expect_line("p.md", "| `red` | float | 0.3 | 0 to 2.5 | How red, at most. |\n"
                        "| `far` | bool | true |  | From afar. |\n"
                        "| `tint` | vec4, sRGB | 0, 0, 0, 1 |  |  |\n"
                        "| `a` | ivec2 | 1, -2 |  | First. |\n"
                        "| `b` | mat3 | identity |  |  |\n"
                        "| `kind` | int, per instance | `Ash` | `Oak`, `Ash` |  |\n"
                        "| `map` | sampler2D | a flat normal |  |  |");
    expect_line("p.md", "|---|---|---|---|\n"
                        "| `part` | 1 | float, declared on line 16 | `quad.gdshader`, line 17 |\n\n"
                        "![The views, with their legends](p.views-1.png)");
    run_plumbline("sheet quad.scene.json --columns views=part -o part.png");
    run_plumbline("render quad.scene.json -o plain.png");
    cr_expect(run_plumbline("diff part.png p.views-1.png").status == 0);
    cr_expect(run_plumbline("diff plain.png p.picture.png").status == 0);
}

Test(page, a_port_is_told_from_its_tables)
{
    const char *scene = PLUMB_SOURCE_DIR "/golden/building/parlour.scene.json --size 32x18";
    cr_assert(run_plumbline("sheet %s --shader building -o p.md", scene).status == 0);
    expect_line("p.md", "| `wear` | float | 0 | 0 to 1 | 0 at peak, 1 when dead |");
    expect_line("p.md", "| `worn` | 1 | the wear mask | 4 |");
    cr_expect(!strstr(read_test_file(scratch_path("p.md"), NULL), "`standard`"));
    expect_refusal(run_plumbline("sheet %s --shader bilding -o q.md", scene),
                   "(known: building, standard)");
    expect_refusal(run_plumbline("sheet %s --rows shots -o q.md", scene), "needs -o OUT.png");
    cr_expect(!scratch_has("q.md") && !scratch_has("q.picture.png"));
}

Test(page, users_words_stay_text)
{
    scratch_write("`a`.gdshader", "shader_type spatial;\n"
                                  "/** <b>x</b> \\| [y](http://z) & *w* www.v */\n"
                                  "uniform int kind : hint_enum(\"a|<i>\", \"b`c\");\n");
    const program_run run =
        run_plumbline("sheet '`a`.gdshader' --size 16x16 --title '<h1>\n# [x]' --pictures 'a b' "
                      "-o 'out/p (1).md'");
    cr_assert(run.status == 0, "%s", run.err);
    const char *page = "out/p (1).md";
    expect_line(page, "# \\<h1\\> \\# \\[x\\]");
    expect_line(page, "## `` `a`.gdshader ``");
    expect_line(page,
                "| `kind` | int | a&#124;\\<i\\> | a&#124;\\<i\\>, `` b`c `` | \\<b\\>x\\</b\\> "
                "&#92;&#124; \\[y\\](http\\://z) \\& \\*w\\* www\\.v |");
    expect_line(page, "![The picture](a%20b/p%20%281%29.picture.png)");
    cr_expect(scratch_has("out/a b/p (1).picture.png"));
}

Test(page, a_shaders_sheet_shows_its_own_values_under_another_of_the_same_name)
{
    write_quad_scene();
    scratch_write("veil.gdshader", "shader_type canvas_item;\n"
                                   "void fragment() { float part = 1.0; }\n");
    const program_run run = run_plumbline(
        "sheet quad.scene.json --shader quad.gdshader --set 'materials.v={\"shader\": "
        "\"veil.gdshader\"}' --set 'passes=[{\"material\": \"v\"}]' --across 1 -o p.md");
    cr_assert(run.status == 0, "%s", run.err);
    plumb_image *views = open_image(scratch_path("p.views-1.png"));
    cr_expect(color_at(views, 80, 60) == 0x404040);
    plumb_image_destroy(views);
}

Test(page, one_that_shrinks_leaves_no_old_picture)
{
    write_quad_scene();
    scratch_write("p.views-3.png", "old");
    scratch_write("p.views-4.png", "old");
    scratch_write("q.views-3.png", "another page's");
    cr_assert(run_plumbline("sheet quad.scene.json -o p.md").status == 0);
    cr_expect(scratch_has("p.views-2.png") && scratch_has("q.views-3.png"));
    cr_expect(!scratch_has("p.views-3.png") && !scratch_has("p.views-4.png"));
}
