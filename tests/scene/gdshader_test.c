// What a user's shader needs from its project and its scene.
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

static const plumb_shot *preview(const char *code)
{
    static int count;
    const char *path = scratch_write(format_text("s%d.gdshader", count++),
                                     format_text("shader_type spatial;\n%s", code));
    return load_shot_file(path, WITH_SETS("size=[64,36]"));
}

// The message, after the folder; "" if the shot is drawn.
static const char *drawing_error(const plumb_shot *shot)
{
    plumb_error err;
    plumb_image *image = NULL;
    const plumb_status status = plumb_shot_render(test_context(), shot, &image, &err);
    plumb_image_destroy(image);
    return status == PLUMB_OK ? "" : format_text("%s", err.message + strlen(scratch_folder()) + 1);
}

Test(gdshader, scattering_is_refused_only_where_godot_would_show_it)
{
    cr_expect_str_eq(
        drawing_error(preview("void fragment() {\nif (UV.x > 0.9) { SSS_STRENGTH = 0.5; }\n}")),
        "s0.gdshader:3: subsurface scattering is not supported, and SSS_STRENGTH is not 0");
    cr_expect_str_neq(drawing_error(preview("void fragment() { SSS_STRENGTH = 0.5; ALPHA = 0.5;"
                                            "SSS_TRANSMITTANCE_DEPTH = 0.1; }")),
                      "");
    static const char *const harmless[] = {
        "uniform float amount; void fragment() { SSS_STRENGTH = amount * UV.x; }",
        "void fragment() { SSS_STRENGTH = 0.5; ALPHA = 0.5; }",
        "render_mode unshaded; void fragment() { SSS_STRENGTH = 0.5; }",
        "void fragment() { if (UV.x > 0.5) { SSS_STRENGTH = 0.5; discard; } }",
    };
    for (size_t i = 0; i < PLUMB_COUNT(harmless); i++) {
        cr_expect_str_eq(drawing_error(preview(harmless[i])), "");
    }
}

Test(gdshader, bones_are_refused_on_a_skinned_mesh)
{
    const plumb_shot *shot = preview("void vertex() { VERTEX += BONE_WEIGHTS.xyz; }");
    cr_expect_str_eq(drawing_error(shot), "");
    ((plumb_mesh *)shot->frame.draws[0].mesh)->skinned = true;
    cr_expect_str_eq(drawing_error(shot), "s0.gdshader: BONE_INDICES and BONE_WEIGHTS are not "
                                          "supported on a skinned mesh");
}

Test(gdshader, shadow_splits_are_refused_where_there_are_any)
{
    const char *path =
        scratch_write("a.gdshader", "shader_type spatial; render_mode debug_shadow_splits;");
    cr_expect_str_eq(drawing_error(load_shot_file(path, WITH_SETS("size=[64,36]"))), "");
    cr_expect_str_eq(drawing_error(load_shot_file(path, WITH_SETS("lights.0.shadow=true"))),
                     "a.gdshader: debug_shadow_splits is not supported under a directional shadow");
}

Test(gdshader, a_missing_mode_is_named_with_its_line)
{
    expect_file_refusal(
        scratch_write("a.gdshader", "shader_type canvas_item;\nrender_mode light_only;"), NULL,
        "a.gdshader:2: the render mode light_only is not supported");
}

static void write_include(const char *stem, const char *uid, int value)
{
    scratch_write(format_text("%s.gdshaderinc", stem), format_text("uniform float x = %d;", value));
    scratch_write(format_text("%s.gdshaderinc.uid", stem), format_text("uid://%s\r\n", uid));
}

Test(gdshader, an_include_is_found_by_its_uid)
{
    scratch_write("project.godot", "");
    write_include("lib/longer", "abcd", 1);
    write_include("lib/wanted", "abc", 2);
    write_include(".hidden/copy", "abc", 3);
    write_include("old/deep/copy", "abc", 4);
    scratch_write("old/.gdignore", "");
    scratch_write("deleted.gdshaderinc.uid", "uid://abc\n");
    scratch_write("user.tres", "[gd_resource]\n[ext_resource uid=\"uid://abc\"]\n");
    EXPECT_FLOATS(param_of(drawn_material(preview("#include \"uid://abc\""), 0), "x"), 2);

    static const char text[] = "shader_type spatial;\n#include \"uid://%s\"";
    expect_file_refusal(scratch_write("a.gdshader", format_text(text, "ab")), NULL,
                        "a.gdshader:2: no file in the project");
    write_include("twin", "abc", 5);
    expect_file_refusal(scratch_write("b.gdshader", format_text(text, "abc")), NULL,
                        "twin.gdshaderinc have uid://abc");
}

Test(gdshader, a_material_follows_a_moved_shader_by_its_uid)
{
    scratch_write("project.godot", "");
    scratch_write("new/a.gdshader", "shader_type spatial; uniform float x = 7.0;");
    scratch_write("new/a.gdshader.uid", "uid://b1\n");
    const char *path = scratch_write(
        "m.tres",
        "[gd_resource type=\"ShaderMaterial\" format=3]\n"
        "[ext_resource type=\"Shader\" uid=\"uid://b1\" path=\"res://a.gdshader\" id=\"s\"]\n"
        "[resource]\nshader = ExtResource(\"s\")\n");
    EXPECT_FLOATS(param_of(drawn_material(load_shot_file(path, NULL), 0), "x"), 7);
}
