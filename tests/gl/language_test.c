// Shaders as GLSL, against a plain interpreter and against Godot's own pictures.
#include "gl/driver.h"
#include "support/pixels.h"
#include "support/random_program.h"

#include <stdlib.h>
#include <string.h>

// Only half floats and the rounding of the last level stand between the two.
static void expect_as_in_godot(const char *name, int pixels_on_edges)
{
    const char *stem = format_text(PLUMB_SOURCE_DIR "/tests/godot/%s", name);
    const plumb_image *image =
        draw_with_gl(load_shot_file(format_text("%s.scene.json", stem), ORIGINALS));
    plumb_image *capture = open_image(format_text("%s.godot.png", stem));
    const int apart = count_apart(image, capture, 3);
    cr_expect_leq(apart, pixels_on_edges, "%s: %d pixels differ", name, apart);
    plumb_image_destroy(capture);
}

Test(language, every_construct_draws_as_in_godot)
{
    const char *const names[] = {"aggregates", "habits",   "integers",
                                 "maths",      "matrices", "uniforms"};
    for (size_t i = 0; i < PLUMB_COUNT(names); i++) {
        expect_as_in_godot(format_text("language/%s", names[i]), 0);
    }
}

Test(language, every_lighting_term_draws_as_in_godot)
{
    expect_as_in_godot("lighting/terms", 10);
}

Test(language, random_control_flow_agrees_with_a_plain_interpreter)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        random_program *program = make_random_program(seed, false);
        // Each pixel's UV.x is its number, and its colour the low bytes of `r`.
        const char *code = random_program_code(program);
        const char *shader = format_text(
            "#define UV (floor(FRAGCOORD.xy) + floor(FRAGCOORD.yx) * 16.0)\n"
            "%.*s vec3 bytes = vec3(ivec3(int(r)) >> ivec3(0, 8, 16) & ivec3(255)) / 255.0; }",
            (int)(strrchr(code, '}') - code), code);
        const plumb_image *image = draw_with_gl(load_shot(pixel_scene(shader, WHOLE_FRAME, ""),
                                                          &(plumb_shot_options){.view = "bytes"}));
        int wrong = 0;
        for (int i = 0; i < 16 * 8; i++) {
            const int32_t answer = (int32_t)random_program_answer(program, i);
            wrong += memcmp(pixel_at(image, i, 0), &answer, 3) != 0;
        }
        cr_expect_eq(wrong, 0, "seed %u:\n%s", seed, code);
        free(program);
    }
}
