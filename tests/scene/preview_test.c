#include "support/pixels.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

Test(preview, a_shader_is_shown_on_a_sphere_and_a_quad_with_missing_globals_as_zero)
{
    const char *path = scratch_write(
        "my.gdshader",
        "shader_type spatial; render_mode unshaded; uniform float blue;"
        "global uniform vec3 wind; global uniform mat2 turn; global uniform sampler2D map;"
        "void fragment() { ALBEDO = vec3(texture(map, UV).r, wind.x + turn[0].x, blue); }");
    const plumb_image *image = render_shot(load_shot_file(path, NULL));
    cr_expect_arr_eq(pixel_at(image, 174, 180), ((uint8_t[]){255, 0, 0}), 3);
    cr_expect_arr_eq(pixel_at(image, 570, 75), ((uint8_t[]){255, 0, 0}), 3);
    cr_expect_arr_eq(pixel_at(image, 320, 180), ((uint8_t[]){0x20, 0x24, 0x2c}), 3);
    image = render_shot(
        load_shot_file(path, WITH_SETS("materials.preview.params.blue=1", "globals.wind.0=1")));
    cr_expect_arr_eq(pixel_at(image, 174, 180), ((uint8_t[]){255, 255, 255}), 3);
}

Test(preview, a_canvas_item_shader_is_shown_over_the_test_card)
{
    const char *path = scratch_write(
        "my.gdshader", "shader_type canvas_item; void fragment() { COLOR.rgb = 1.0 - COLOR.rgb; }");
    const plumb_image *image = render_shot(load_shot_file(path, NULL));
    // The card there is (255 * 100 / 639, 255 * 50 / 359, 224).
    cr_expect_arr_eq(pixel_at(image, 100, 50), ((uint8_t[]){255 - 39, 255 - 35, 255 - 224}), 3);
    cr_expect_arr_eq(pixel_at(image, 10, 10), ((uint8_t[]){0x20, 0x24, 0x2c}), 3);
}

Test(preview, its_json_is_a_scene_that_draws_the_same)
{
    const char *path = scratch_write(
        "my.gdshader", "shader_type spatial; void fragment() { ALBEDO.r = fract(TIME); }");
    const plumb_shot *shot = load_shot_file(path, WITH_SETS("time=0.3", "size=[32,18]"));
    uint8_t pixels[32 * 18 * 4];
    memcpy(pixels, render_shot(shot)->pixels, sizeof pixels);
    char *json = NULL;
    cr_assert_eq(plumb_shot_to_json(shot, &json, NULL), PLUMB_OK);
    cr_expect_arr_eq(render_shot(load_shot(json, NULL))->pixels, pixels, sizeof pixels);
    free(json);
}

Test(preview, an_error_is_the_shaders_own)
{
    expect_file_refusal(scratch_write("my.gdshader", "shader_type spatial;\nwrong"), NULL,
                        "my.gdshader:2");
    expect_file_refusal(scratch_path("gone.gdshader"), NULL, "gone.gdshader");
}
