#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>

// 0.5 and 0x80 / 255, decoded from sRGB.
#define LINEAR_HALF 0.2140411
#define LINEAR_80 0.2158605

static const char uniforms[] =
    "uniform vec4 tint : source_color = vec4(0.5); uniform vec3 plain; uniform mat2 turn;"
    "uniform int kind : hint_enum(\"Brick\", \"Slate:5\"); uniform uint mask; uniform bvec2 flags;"
    "uniform vec2 pairs[3]; uniform float amount : hint_range(0, 1);"
    "uniform sampler2D map : source_color, filter_nearest; uniform sampler2DArray stack;"
    "instance uniform float age = 1.0;";

static const char *scene_with(const char *params)
{
    scratch_write("a.gdshader", format_text("shader_type spatial; %s", uniforms));
    return format_text("{'materials': {'m': {'shader': 'a.gdshader', 'params': {%s}}},"
                       " 'objects': [{'mesh': 'quad', 'material': 'm'}]}",
                       params);
}

static const plumb_material *bound(const char *params)
{
    return drawn_material(load_shot(scene_with(params), NULL), 0);
}

Test(binding, colours_are_decoded_and_vectors_are_not)
{
    EXPECT_FLOATS(param_of(bound(""), "tint"), LINEAR_HALF, LINEAR_HALF, LINEAR_HALF, 0.5);
    EXPECT_FLOATS(param_of(bound("'tint': '#FF800080'"), "tint"), 1, LINEAR_80, 0, 128.0 / 255);
    EXPECT_FLOATS(param_of(bound("'tint': [0.5, 0, 2]"), "tint"), 0.5, 0, 2, 1);
    EXPECT_FLOATS(param_of(bound("'plain': {'color': [0.5, 0, 1]}"), "plain"), LINEAR_HALF, 0, 1);
}

Test(binding, matrices_and_arrays_are_flat_or_nested)
{
    EXPECT_FLOATS(param_of(bound(""), "turn"), 1, 0, 0, 1);
    EXPECT_FLOATS(param_of(bound("'turn': [1, 2, 3, 4]"), "turn"), 1, 2, 3, 4);
    EXPECT_FLOATS(param_of(bound("'turn': [[1, 2], [3, 4]]"), "turn"), 1, 2, 3, 4);
    EXPECT_FLOATS(param_of(bound("'pairs': [1, 2, 3, 4]"), "pairs"), 1, 2, 3, 4, 0, 0);
    EXPECT_FLOATS(param_of(bound("'pairs': [[1, 2]]"), "pairs"), 1, 2, 0, 0, 0, 0);
}

Test(binding, whole_numbers_choices_and_switches)
{
    const plumb_material *m =
        bound("'kind': 'slate', 'mask': 4294967295, 'flags': [false, true], 'amount': 7");
    cr_expect_eq(*(const int32_t *)param_of(m, "kind"), 5);
    cr_expect_eq(*(const uint32_t *)param_of(m, "mask"), UINT32_MAX);
    cr_expect_arr_eq(param_of(m, "flags"), ((int32_t[]){0, 1}), 2 * sizeof(int32_t));
    EXPECT_FLOATS(param_of(m, "amount"), 7);
}

Test(binding, textures_take_the_shaders_hints_unless_told_otherwise)
{
    const plumb_sampler hinted =
        *(const plumb_sampler *)param_of(bound("'map': 'test_card'"), "map");
    cr_expect_eq(hinted.state.magnify, PLUMB_FILTER_NEAREST);
    cr_expect_eq(plumb_texture_get_size(hinted.texture).levels, 10);

    const plumb_material *m = bound("'map': {'image': 'test_card', 'filter': 'linear', 'wrap': "
                                    "['clamp', 'mirror'], 'mipmaps': false},"
                                    " 'stack': ['test_card', 'test_card', 'test_card']");
    const plumb_sampler *told = param_of(m, "map"), *stack = param_of(m, "stack");
    cr_expect(told->state.magnify == PLUMB_FILTER_LINEAR &&
              told->state.wrap[1] == PLUMB_WRAP_MIRROR);
    cr_expect_eq(plumb_texture_get_size(told->texture).levels, 1);
    cr_expect_eq(plumb_texture_get_size(stack->texture).layers, 3);

    const plumb_sampler *again = param_of(bound("'map': 'test_card'"), "map");
    cr_expect_eq(again->texture, hinted.texture, "a later shot made its texture anew");
}

Test(binding, wrong_values_are_refused)
{
    static const char *const cases[][2] = {
        {"'plain': [1, 2]", "params.plain: expected a list of 3 numbers, found [1, 2]"},
        {"'plain': 1", "expected a list of 3 numbers"},
        {"'turn': [[1, 2]]", "expected a list of 2 columns"},
        {"'pairs': [1, 2, 3]", "up to 3 whole elements"},
        {"'pairs': [[0, 0], [0, 0], [0, 0], [0, 0]]", "up to 3 whole elements"},
        {"'kind': 'tile'", "(known: Brick, Slate)"},
        {"'kind': 1.5", "expected a whole number"},
        {"'mask': -1", "from 0 to 4294967295"},
        {"'amount': '#ffffff'", "expected a number"},
        {"'map': 'gone.png'", "gone.png"},
        {"'map': 'testcard'", "did you mean \"test_card\"?"},
        {"'map': ['test_card', 'test_card']", "2 layers"},
        {"'map': {'filter': 'linear'}", "\"image\" is missing"},
        {"'age': 1", "set it in the object's \"params\""},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(scene_with(cases[i][0]), NULL, cases[i][1]);
    }
}

Test(binding, objects_with_equal_instance_uniforms_share_a_material)
{
    const char *objects =
        "objects=[{\"mesh\": \"quad\", \"material\": \"m\", \"params\": {\"age\": 2}},"
        "{\"mesh\": \"quad\", \"material\": \"m\"},"
        "{\"mesh\": \"quad\", \"material\": \"m\", \"params\": {\"age\": 1}},"
        "{\"mesh\": \"quad\", \"material\": \"m\", \"params\": {\"age\": 2.0}}]";
    const plumb_shot *shot = load_shot(scene_with("'amount': 3"), WITH_SETS(objects));
    cr_expect_eq(shot->frame.material_count, 2);
    EXPECT_FLOATS(param_of(drawn_material(shot, 1), "age"), 1);
    EXPECT_FLOATS(param_of(drawn_material(shot, 3), "age"), 2);
    EXPECT_FLOATS(param_of(drawn_material(shot, 3), "amount"), 3);
}

Test(binding, globals_come_from_the_scene_and_then_the_project)
{
    scratch_write(
        "game/a.gdshader",
        "shader_type spatial; global uniform float wind; global uniform vec4 sky : source_color;");
    scratch_write("game/project.godot",
                  "[shader_globals]\nwind={\n\"type\": \"float\",\n\"value\": 2.0\n}\n"
                  "other={\"type\": \"sampler2D\", \"value\": \"uid://abc\"}\n");
    static const char scene[] = "{'objects': [{'mesh': 'quad', 'material': {'shader': "
                                "'game/a.gdshader'}}], 'globals': {%s}}";
    const char *with_sky = format_text(scene, "'sky': '#808080'");
    const plumb_material *m = drawn_material(load_shot(with_sky, NULL), 0);
    EXPECT_FLOATS(param_of(m, "wind"), 2);
    EXPECT_FLOATS(param_of(m, "sky"), 128.0 / 255);
    EXPECT_FLOATS(
        param_of(drawn_material(load_shot(with_sky, WITH_SETS("globals.wind=3")), 0), "wind"), 3);
    expect_refusal(format_text(scene, ""), NULL, "the global uniform \"sky\" has no value");
    expect_refusal(format_text(scene, "'sky': '#808080', 'wnd': 3"), NULL,
                   "did you mean \"wind\"?");
}

Test(binding, a_pass_decodes_neither_colours_nor_textures)
{
    scratch_write("p.gdshader", "shader_type canvas_item; uniform vec3 tint : source_color;"
                                "uniform sampler2D map : source_color, filter_nearest;"
                                "void fragment() { COLOR = vec4(tint.r, texture(map, UV).b, "
                                "texture(TEXTURE, UV).b, 1.0); }");
    const char *scene = "{'materials': {'p': {'shader': 'p.gdshader', 'params': {'tint': "
                        "'#800000', 'map': 'test_card'}}},"
                        " 'environment': {'background': '#000040'}, 'passes': [{'material': 'p'}]}";
    cr_expect_arr_eq(render_shot(load_shot(scene, NULL))->pixels, ((uint8_t[]){128, 32, 64}), 3);
    cr_expect_arr_eq(render_shot(load_shot(scene, WITH_SETS("passes.0.image=test_card")))->pixels,
                     ((uint8_t[]){128, 32, 32}), 3);
    expect_refusal(scene, WITH_SETS("objects=[{\"mesh\": \"quad\", \"material\": \"p\"}]"),
                   "belongs in \"passes\"");
    expect_refusal(scene, WITH_SETS("materials.p=standard"),
                   "a pass takes a material with a canvas_item shader");
}
