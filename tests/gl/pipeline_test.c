// The back end against answers that follow from arithmetic and Vulkan's rules.
#include "gl/driver.h"

#include <stdlib.h>

#define WHITE "render_mode unshaded; void fragment() { ALBEDO = vec3(1.0); }"

static void expect_rgb(const uint8_t *pixel, int red, int green, int blue)
{
    cr_expect(abs(pixel[0] - red) <= 1 && abs(pixel[1] - green) <= 1 && abs(pixel[2] - blue) <= 1 &&
                  pixel[3] == 255,
              "got %d %d %d %d, not %d %d %d", pixel[0], pixel[1], pixel[2], pixel[3], red, green,
              blue);
}

Test(pipeline, an_edge_through_centres_covers_its_top_and_left)
{
    // From (2.5, 1.5) to (6.5, 3.5) in pixels.
    const plumb_image *image = draw_with_gl(load_shot(
        pixel_scene(WHITE, "'position': [-3.5, 1.5, 0], 'scale': [4, 2, 1]", ""), ORIGINALS));
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 16; x++) {
            const int level = x >= 2 && x < 6 && y >= 1 && y < 3 ? 255 : 0;
            expect_rgb(pixel_at(image, x, y), level, level, level);
        }
    }
}

Test(pipeline, samples_lie_where_vulkan_puts_them)
{
    // Of the first pixel, the top left quarter holds one sample: 1/4 is level 137.
    const char *quad = "'position': [-8, 4, 0], 'scale': [1, 0.5, 1]";
    const plumb_image *image =
        draw_with_gl(load_shot(pixel_scene(WHITE, quad, "'msaa': 4,"), ORIGINALS));
    expect_rgb(pixel_at(image, 0, 0), 137, 137, 137);
    expect_rgb(pixel_at(image, 1, 0), 0, 0, 0);
}

Test(pipeline, fragcoord_and_derivatives_run_down_the_screen)
{
    const char *shader =
        "void fragment() { vec3 it = vec3(FRAGCOORD.xy / 255.0 * 10.0, -dFdy(VERTEX.y) * 0.2); }";
    const plumb_shot_options view = {.originals = true, .view = "it"};
    expect_rgb(pixel_at(draw_with_gl(load_shot(pixel_scene(shader, WHOLE_FRAME, ""), &view)), 3, 1),
               35, 15, 51);
}

Test(pipeline, a_lambert_surface_takes_the_cosine)
{
    // cos 60 is 0.5: linear 0.4, 0.25 and 0.1.
    const char *shader = "render_mode specular_disabled, diffuse_lambert;"
                         "void fragment() { ALBEDO = vec3(0.8, 0.5, 0.2); }";
    const char *sun =
        "'lights': [{'type': 'directional', 'position': [1.7320508, 0, 1], 'look_at': [0, 0, 0]}],";
    expect_rgb(
        pixel_at(draw_with_gl(load_shot(pixel_scene(shader, WHOLE_FRAME, sun), ORIGINALS)), 8, 4),
        170, 137, 89);
}

Test(pipeline, a_value_is_what_was_last_assigned_however_that_was)
{
    const char *shader = "float halve(inout vec3 x) { x *= 0.5; return 1.0; }"
                         "void fragment() { vec3 it; it.y = 0.4; if (it.x++ < 0.5) "
                         "{ ALPHA = halve(it) + modf(1.25, it.z); } }";
    const plumb_shot_options view = {.originals = true, .view = "it"};
    expect_rgb(pixel_at(draw_with_gl(load_shot(pixel_scene(shader, WHOLE_FRAME, ""), &view)), 0, 0),
               128, 51, 255);
}

Test(pipeline, what_is_never_assigned_is_zero)
{
    const char *shader = "render_mode unshaded; struct S { vec2 a[2]; }; varying float idle;"
                         "float none(out float x) { if (x > 1.0) { return 1.0; } }"
                         "void fragment() { S s[2]; float x = 2.0; float y = none(x);"
                         "ALBEDO = vec3(s[1].a[1].y + idle, x + y, 1.0); }";
    expect_rgb(
        pixel_at(draw_with_gl(load_shot(pixel_scene(shader, WHOLE_FRAME, ""), ORIGINALS)), 0, 0), 0,
        0, 255);
}

Test(pipeline, a_changed_texture_is_uploaded_again)
{
    const char *scene = pixel_scene("render_mode unshaded; uniform sampler2D map : source_color;"
                                    "void fragment() { ALBEDO = texture(map, UV).rgb; }",
                                    WHOLE_FRAME, "");
    const int levels[] = {40, 200, 40, 40};
    for (size_t i = 0; i < PLUMB_COUNT(levels); i++) {
        uint8_t texel[4] = {(uint8_t)levels[i], 7, 99, 255};
        const char *path = scratch_path(format_text("%zu.png", i));
        cr_assert_eq(plumb_image_save_png(&(plumb_image){1, 1, PLUMB_RGBA8, texel}, path, NULL),
                     PLUMB_OK);
        const char *set = format_text("materials.it.params.map=%s", path);
        expect_rgb(pixel_at(draw_with_gl(load_shot(scene, WITH_SETS(set))), 5, 5), levels[i], 7,
                   99);
    }
}

Test(pipeline, a_shadow_caster_may_have_many_varyings)
{
    const char *shader = "varying vec4 a; varying vec4 b; varying flat mat3 c;"
                         "void vertex() { a = vec4(1.0); b = a; c = mat3(1.0); }"
                         "void fragment() { ALBEDO = vec3(0.0); SPECULAR = 0.0;"
                         "EMISSION = a.xyz * b.xyz * c[2]; }";
    const char *sun = "'lights': [{'type': 'directional', 'shadow': true}],";
    expect_rgb(
        pixel_at(draw_with_gl(load_shot(pixel_scene(shader, WHOLE_FRAME, sun), ORIGINALS)), 8, 4),
        0, 0, 255);
}
