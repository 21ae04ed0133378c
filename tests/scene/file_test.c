#include "plumbline/compare.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <fenv.h>
#include <string.h>

// 0x80 / 255, decoded from sRGB.
#define LINEAR_80 0.2158605

Test(file, an_empty_scene_has_godots_defaults)
{
    const plumb_frame *frame = &load_shot("{}", NULL)->frame;
    cr_expect(frame->width == 640 && frame->height == 360 && frame->samples == 1);
    EXPECT_FLOATS(&frame->camera.fov_degrees, 75, 0, 0.05, 4000);
    EXPECT_FLOATS(&frame->environment.background, 0.0722719, 0.0722719, 0.0722719);
    EXPECT_FLOATS(&frame->environment.ambient, 0, 0, 0);
}

Test(file, lights_are_aimed_and_coloured)
{
    const plumb_frame *frame =
        &load_shot("{'lights': [{'type': 'directional', 'rotation': [-90, 0, 0]},"
                   " {'type': 'omni', 'visible': false},"
                   " {'type': 'spot', 'position': [1, 2, 3], 'look_at': [4, 2, 7], 'angle': 60,"
                   "  'color': '#ff8000', 'energy': 2}]}",
                   NULL)
             ->frame;
    cr_assert_eq(frame->light_count, 2);
    EXPECT_FLOATS(&frame->lights[0].direction, 0, -1, 0);
    EXPECT_FLOATS(&frame->lights[0].specular, 1);
    EXPECT_FLOATS(&frame->lights[1].direction, 0.6, 0, 0.8);
    EXPECT_FLOATS(&frame->lights[1].color, 2, 2 * LINEAR_80, 0);
    EXPECT_FLOATS(&frame->lights[1].specular, 0.5, 5, 1, 0.5, 1);
}

Test(file, mistakes_are_named_with_line_path_and_cause)
{
    static const char *const cases[][2] = {
        {"{'camera': {\n'fov': 50,\n'positon': [0, 0, 1]}}",
         "test.scene.json:3: camera.positon: unknown key \"positon\"; did you mean \"position\"?"},
        {"{'objects': [{'mesh': 'box'},\n{'mesh': 'box', 'scale': [1,\n'x', 1]}]}",
         ":3: objects.1.scale.1: expected a number, found \"x\""},
        {"{'time': 1,\n'time': 2}", ":2:6: duplicate object key"},
        {"{'time': 1e39}", ":1: time: expected a number that is finite"},
        {"{'time': 1e999}", "overflow"},
        {"{'time': NaN}", "a number must be finite"},
        {"\n", "this is empty"},
        {"{\n// why\n}", ":2:1: JSON has no comments"},
        {"{'size': [1, 2,\n]}", ":2:1: a trailing comma"},
        {"{'time': 1,}", "a trailing comma"},
        {"{'time': 1\n'msaa': 4}", ":2:6: a comma is missing"},
        {"{'objects': [{}\n{}]}", ":2:1: a comma is missing"},
        {"{'description': 'art\\wood'}", "in a path, write /"},
        {"{“time”: 1}", "straight double quotes"},
        {"{'time': .5}", "starts with a digit"},
        {"{'camera': {'position': Vector3(0, 0, 1)}}", "as a list"},
        {"{\xc2\xa0'time': 1}", "a no-break space"},
        {"{'description': 'caf\xe9 '}", "not UTF-8"},
        {"{\n<<<<<<< HEAD\n}", ":2:1: this is a merge conflict"},
        {"[]", "expected an object"},
        {"{'format': 2}", "reads format 1 only"},
        {"{'size': [0, 1]}", "size.0: expected a whole number from 1 to 16384, found 0"},
        {"{'msaa': 2}", "expected 1 or 4"},
        {"{'camera': {'look_at': [0, 0, 0]}}", "camera.look_at: this gives no direction"},
        {"{'camera': {'look_at': [0, 0, 1], 'rotation': [0, 0, 0]}}", "not both"},
        {"{'camera': {'near': 2, 'far': 1}}", "greater than \"near\""},
        {"{'environment': {'background': '#12345'}}", "expected a colour"},
        {"{'environment': {'tonemap': 'filmik'}}", "did you mean \"filmic\"?"},
        {"{'lights': [{}]}", "lights.0: the key \"type\" is missing"},
        {"{'lights': [{'type': 'omni', 'shadow_blur': -1}]}", "a number from 0 to 10"},
        {"{'bildings': []}", "did you mean \"buildings\"?"},
        {"{'clock': 25}", "clock"},
        {"{'clock': 25, 'buildings': [{'kind': 'street', 'count': 1}]}", "clock"},
        {"{'objects': [{'mesh': 'spere'}]}", "did you mean \"sphere\"?"},
        {"{'objects': [{'mesh': 'gone.glb'}]}", "gone.glb"},
        {"{'objects': [{'mesh': {'shape': 'box', 'sise': 1}}]}", "did you mean \"size\"?"},
        {"{'objects': [{'mesh': 'box', 'material': 'm'}]}", "unknown material \"m\""},
        {"{'materials': {'unused': {'shader': 'standart'}}}", "did you mean \"standard\"?"},
        {"{'materials': {'a': {'shader': 'standard', 'next_pass': 'a'}}}", "form a loop"},
        {"{'shots': {'a/b': {}}}", "part of a file name"},
        {"{'shots': {'..': {}}}", "part of a file name"},
        {"{'shots': {'': {}}}", "part of a file name"},
        {"{'shots': {'Dusk': {}, 'dusk': {}}}", "only in letter case"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(cases[i][0], NULL, cases[i][1]);
    }
}

Test(file, a_byte_order_mark_and_crlf_change_nothing)
{
    cr_expect_eq(load_shot("\xef\xbb\xbf{\r\n'time': 1.5\r\n}\r\n", NULL)->frame.time, 1.5f);
    expect_refusal("\xef\xbb\xbf{\r\n'tim': 1.5\r\n}\r\n", NULL, ":2: tim:");
}

Test(file, names_may_be_in_any_script)
{
    scratch_write("\u6750\u8cea/gr\u00fcn.gdshader", "shader_type spatial; uniform float x = 0.5;");
    const plumb_shot *shot =
        load_shot("{'materials': {'\u00e9': '\u6750\u8cea/gr\\u00fcn.gdshader'}, 'objects': "
                  "[{'name': '\u042f', 'mesh': "
                  "'quad'}], 'shots': {'\u591c': {'objects.\u042f.material': '\u00e9'}}}",
                  &(plumb_shot_options){.shot = "\u591c"});
    EXPECT_FLOATS(param_of(drawn_material(shot, 0), "x"), 0.5);
}

Test(file, things_of_no_size_draw_nothing)
{
    const char *start = "{'size': [8, 8], 'camera': {'position': [0, 0, 2]}, 'lights': [{'type': "
                        "'directional', 'shadow': true}], 'objects': [";
    static const char *const objects[] = {
        "{'mesh': 'box', 'scale': [0, 0, 0]}",
        "{'mesh': {'shape': 'box', 'size': [0, 0, 0]}}",
        "{'mesh': 'box', 'instances': []}",
    };
    for (size_t i = 0; i < PLUMB_COUNT(objects); i++) {
        const char *scene = format_text("%s%s]}", start, objects[i]);
        cr_expect(plumb_compare_is_blank(render_shot(load_shot(scene, NULL))), "%s", objects[i]);
    }
}

Test(file, a_decimal_comma_locale_changes_nothing)
{
    use_decimal_commas();
    scratch_write("a.gdshader", "shader_type spatial; uniform float x;");
    scratch_write("a.tres", "[gd_resource type=\"ShaderMaterial\"]\n"
                            "[ext_resource type=\"Shader\" path=\"a.gdshader\" id=\"s\"]\n"
                            "[resource]\nshader = ExtResource(\"s\")\nshader_parameter/x = 0.75\n");
    const plumb_shot *shot =
        load_shot("{'time': 1.5, 'objects': [{'mesh': 'quad', 'material': 'a.tres'}]}",
                  WITH_SETS("camera.near=0.25"));
    cr_expect(shot->frame.time == 1.5f && shot->frame.camera.near == 0.25f);
    EXPECT_FLOATS(param_of(drawn_material(shot, 0), "x"), 0.75);
    expect_refusal("{'camera': {'fov': 0}}", NULL, "from 0.001 to 179");
    scratch_write("b.gdshader", "shader_type spatial; uniform float x = 0.25;");
    shot = load_shot(
        "{'objects': [{'mesh': 'quad', 'material': 'm'}], 'materials': {'m': 'b.gdshader'}}", NULL);
    EXPECT_FLOATS(param_of(drawn_material(shot, 0), "x"), 0.25);
}

Test(file, the_callers_rounding_mode_changes_nothing)
{
    const char *text = "{'camera': {'position': [0.1, 0.7, 1.3], 'look_at': [0.3, 0, 0]}}";
    const plumb_vec4 nearest = load_shot(text, NULL)->frame.camera.transform.columns[2];
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    const plumb_vec4 upward = load_shot(text, NULL)->frame.camera.transform.columns[2];
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_expect(nearest.x == upward.x && nearest.y == upward.y && nearest.z == upward.z);
}

Test(file, damaged_text_loads_or_is_refused_by_name)
{
    const char *whole = read_test_file(PLUMB_SOURCE_DIR "/golden/shapes/plain.scene.json", NULL);
    static const char replacements[] = "\"[]{},:-0123456789e.x ";
    int refused = 0;
    for (uint32_t seed = 0; seed < 1000; seed++) {
        char *text = format_text("%s", whole);
        text[plumb_hash(seed, 0) % strlen(whole)] =
            replacements[plumb_hash(seed, 1) % strlen(replacements)];
        plumb_error err = {0};
        plumb_scene *scene = NULL;
        plumb_shot *shot = NULL;
        if (plumb_scene_parse(text, "damaged", &scene, &err) != PLUMB_OK ||
            plumb_shot_load(test_context(), scene, NULL, &shot, &err) != PLUMB_OK) {
            cr_assert(strncmp(err.message, "damaged:", 8) == 0 && err.message[8] != ' ', "%s",
                      err.message);
            refused++;
        }
        plumb_shot_destroy(shot);
        plumb_scene_destroy(scene);
    }
    cr_expect(refused > 0 && refused < 1000);
}
