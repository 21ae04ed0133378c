#include "assets/tres/tres.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

#define HEADER "[gd_resource type=\"ShaderMaterial\" format=3 uid=\"uid://c1\"]\n"
#define SHADER "[ext_resource type=\"Shader\" path=\"res://a.gdshader\" id=\"s\"]\n"
#define RESOURCE "[resource]\nshader = ExtResource(\"s\")\n"
#define STANDARD "[gd_resource type=\"StandardMaterial3D\" format=3]\n[resource]\n"

// A context takes files not to change, so each has a name of its own.
static const char *write_material(const char *text)
{
    static int count;
    scratch_write("project.godot", "");
    scratch_write("a.gdshader", "shader_type spatial; uniform float x; uniform float y; uniform "
                                "sampler2D map; uniform sampler2D maps[2];");
    return scratch_write(format_text("materials/m%d.tres", count++), text);
}

static void write_image(const char *name)
{
    scratch_copy(name, PLUMB_SOURCE_DIR "/tests/tres/godot/values.godot.png");
}

static plumb_texture_size size_of(const plumb_material *material, const char *name, int element)
{
    return plumb_texture_get_size(
        ((const plumb_sampler *)param_of(material, name))[element].texture);
}

Test(material, stands_in_a_scene_under_the_scenes_own_params)
{
    write_material(HEADER SHADER RESOURCE
                   "shader_parameter/x = 2.0\nshader_parameter/y = 3e-1\nrender_priority = -4\n");
    const plumb_shot *shot =
        load_shot("{'materials': {'m': {'shader': 'materials/m0.tres', 'params': {'x': 5}}},"
                  " 'objects': [{'mesh': 'quad', 'material': 'm'}, {'mesh': 'quad', 'material': "
                  "'res://materials/m0.tres'}]}",
                  NULL);
    EXPECT_FLOATS(param_of(drawn_material(shot, 0), "x"), 5);
    EXPECT_FLOATS(param_of(drawn_material(shot, 0), "y"), 0.3);
    EXPECT_FLOATS(param_of(drawn_material(shot, 1), "x"), 2);
    cr_expect_eq(drawn_material(shot, 0)->priority, -4);
}

Test(material, a_standard_one_sets_only_the_features_that_are_switched_on)
{
    const char *path = write_material(
        STANDARD "resource_name = \"Brass\"\nalbedo_color = Color(1, 0.5, 0, 0.25)\n"
                 "metallic_specular = 0.2\nuv1_scale = Vector3(2, 3, 4)\nshading_mode = 0\n"
                 "normal_scale = 5.0\nemission_enabled = true\nemission_energy_multiplier = 3.0\n");
    const plumb_material *material = drawn_material(load_shot_file(path, NULL), 0);
    EXPECT_FLOATS(param_of(material, "albedo"), 1, 0.21404114, 0, 0.25);
    EXPECT_FLOATS(param_of(material, "specular"), 0.2);
    EXPECT_FLOATS(param_of(material, "uv1_scale"), 2, 3);
    EXPECT_FLOATS(param_of(material, "emission_energy"), 3);
    EXPECT_FLOATS(param_of(material, "normal_scale"), 1);
    cr_expect(*(const int32_t *)param_of(material, "unshaded"));
}

Test(material, next_pass_draws_again_from_inside_or_outside_the_file)
{
    write_material(HEADER SHADER RESOURCE "shader_parameter/x = 3.0\n");
    const char *path = write_material(
        HEADER SHADER
        "[ext_resource type=\"Material\" path=\"m0.tres\" id=\"m\"]\n"
        "[sub_resource type=\"Shader\" id=\"code\"]\n"
        "code = \"shader_type spatial; // \\\"caf\\u00e9\\\"; [x]\nuniform float x = 2.0;\n\"\n"
        "[sub_resource type=\"ShaderMaterial\" id=\"next\"]\nshader = "
        "SubResource(\"code\")\nnext_pass = ExtResource(\"m\")\n" RESOURCE
        "next_pass = SubResource(\"next\")\nshader_parameter/x = 1\n");
    const plumb_shot *shot = load_shot_file(path, WITH_SETS("objects.quad=null"));
    cr_assert_eq(shot->frame.draw_count, 3);
    for (size_t i = 0; i < 3; i++) {
        EXPECT_FLOATS(param_of(drawn_material(shot, i), "x"), (double)i + 1);
    }
}

Test(material, images_have_mipmaps_as_their_import_file_says)
{
    write_image("a.png");
    write_image("b.png");
    scratch_write("b.png.import",
                  "[remap]\nimporter=\"texture\"\n[params]\nmipmaps/generate=false\n");
    const char *path = write_material(
        HEADER SHADER
        "[ext_resource type=\"Texture2D\" path=\"res://a.png\" id=\"a\"]\n"
        "[ext_resource type=\"Texture2D\" path=\"res://b.png\" id=\"b\"]\n"
        "[sub_resource type=\"CurveTexture\" id=\"c\"]\n" RESOURCE
        "shader_parameter/map = ExtResource(\"a\")\n"
        "shader_parameter/maps = Array[Texture2D]([ExtResource(\"b\"), SubResource(\"c\")])\n");
    const plumb_material *material = drawn_material(load_shot_file(path, NULL), 0);
    cr_expect_eq(size_of(material, "map", 0).levels, 7);
    cr_expect(size_of(material, "maps", 0).height == 96 &&
              size_of(material, "maps", 0).levels == 1);
    cr_expect_eq(size_of(material, "maps", 1).width, 256);
}

Test(material, a_byte_order_mark_crlf_and_comments_change_nothing)
{
    const char *path = write_material("\xef\xbb\xbf; note\r\n" HEADER SHADER
                                      "[resource]\r\nshader = ExtResource(\"s\")\r\n"
                                      "shader_parameter/x = 0.5 ; half\r\n");
    EXPECT_FLOATS(param_of(drawn_material(load_shot_file(path, NULL), 0), "x"), 0.5);
}

Test(material, what_cannot_be_drawn_is_refused_with_its_line)
{
    write_image("a.png");
    scratch_write("a.png.import", "[params]\nprocess/premult_alpha=true\n");
    static const char *const cases[][2] = {
        {HEADER SHADER "[sub_resource type=\"NoiseTexture2D\" id=\"n\"]\n" RESOURCE
                       "shader_parameter/map = SubResource(\"n\")",
         ":6: shader_parameter/map: a NoiseTexture2D is made by Godot itself; `plumbline import`"},
        {HEADER SHADER "[sub_resource type=\"ViewportTexture\" id=\"n\"]\n" RESOURCE
                       "shader_parameter/map = SubResource(\"n\")",
         "a ViewportTexture is not supported"},
        {HEADER SHADER "[ext_resource path=\"res://a.png\" id=\"a\"]\n" RESOURCE
                       "shader_parameter/map = ExtResource(\"a\")",
         "a.png.import:2: process/premult_alpha"},
        {HEADER "[sub_resource type=\"Shader\" id=\"c\"]\ncode = \"shader_type "
                "spatial;\n\nwrong\"\n[resource]\nshader = SubResource(\"c\")",
         ".tres:5"},
        {HEADER SHADER "[sub_resource type=\"ShaderMaterial\" id=\"m\"]\nshader = "
                       "ExtResource(\"s\")\nnext_pass = SubResource(\"m\")\n" RESOURCE
                       "next_pass = SubResource(\"m\")",
         "form a loop"},
        {HEADER RESOURCE, ":3: shader: this file has no ExtResource with the id \"s\""},
        {HEADER "[resource]\n", "the material has no shader"},
        {HEADER SHADER RESOURCE "shader_parameter/x = inf",
         ":5: shader_parameter/x: inf cannot be"},
        {HEADER SHADER RESOURCE "shader_parameter/x = 0,5\n", ":5: expected NAME = VALUE"},
        {HEADER SHADER RESOURCE "shader_parameter/x = Vector3(1, 2)",
         "a Vector3 takes 3 finite numbers"},
        {HEADER SHADER RESOURCE "shader_parameter/x = Vector2(1, 2)", "x: expected a number"},
        {HEADER SHADER RESOURCE "<<<<<<< HEAD\n", ":5: expected NAME = VALUE"},
        {HEADER SHADER RESOURCE "resource_name = \"open\n\n", ":5: this string is never closed"},
        {"[gd_resource type=\"FogMaterial\" format=3]\n[resource]\n", "this is a FogMaterial"},
        {STANDARD "rim_enabled = true\n", ":3: rim_enabled: the shader `standard` lacks this"},
        {STANDARD "transparency = 3\n", ":3: transparency: the shader `standard` lacks this"},
        {STANDARD "shading_mode = 2\n", ":3: shading_mode: the shader `standard` lacks this"},
        {STANDARD "cull_mode = 3\n", ":3: cull_mode: expected a number from 0 to 2"},
        {"[gd_resource type=\"ShaderMaterial\" format=2]\n[resource]\n", "before Godot 4"},
        {"", "needs a [gd_resource] section"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_file_refusal(write_material(cases[i][0]), NULL, cases[i][1]);
    }
}

Test(material, a_damaged_file_loads_or_is_refused_by_name)
{
    size_t size = 0;
    const char *whole = read_test_file(PLUMB_SOURCE_DIR "/tests/tres/godot/baked.tres", &size);
    static const char replacements[] = "\"[](){},=\\-019e.x\n";
    int refused = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        char *text = format_text("%s", whole);
        text[plumb_hash(seed, 0) % size] = replacements[plumb_hash(seed, 1) % strlen(replacements)];
        const char *path =
            scratch_write_bytes("damaged.tres", text, seed % 4 ? size : plumb_hash(seed, 2) % size);
        plumb_tres *resource = NULL;
        plumb_error err = {0};
        if (plumb_tres_load(path, &resource, &err) != PLUMB_OK) {
            cr_assert(strncmp(err.message, path, strlen(path)) == 0, "%s", err.message);
            refused++;
        }
        plumb_tres_destroy(resource);
    }
    cr_expect(refused > 0 && refused < 200);
}
