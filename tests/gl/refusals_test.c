// What cannot be drawn is an error, and leaves the back end fit for the next shot.
#include "gl/driver.h"
#include "scene/lookup.h"

#include <stdlib.h>
#include <string.h>

#define RED "render_mode unshaded; void fragment() { ALBEDO = vec3(1.0, 0.0, 0.0); }"

static void expect_refused(const plumb_shot *shot, plumb_status status, const char *wanted)
{
    plumb_image *image = NULL;
    plumb_error err = {0};
    cr_expect_eq(plumb_gl_draw(test_gl(), shot, &image, &err), status);
    cr_expect(!image && strstr(err.message, wanted), "%s", err.message);
    const plumb_image *next = draw_with_gl(load_shot(pixel_scene(RED, WHOLE_FRAME, ""), NULL));
    cr_expect_arr_eq(next->pixels, ((uint8_t[]){255, 0, 0, 255}), 4);
}

static void expect_unsupported(const plumb_shot *shot, const char *wanted)
{
    expect_refused(shot, PLUMB_ERROR_UNSUPPORTED, wanted);
}

Test(refusals, no_driver_is_an_error_with_advice)
{
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs yet
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", scratch_path("none.json"), 1);
    plumb_gl *gl = NULL;
    plumb_error err = {0};
    cr_expect_eq(plumb_gl_open(plumb_registry_lighting(test_registry()), &gl, &err),
                 PLUMB_ERROR_NOT_FOUND);
    cr_expect(!gl && strstr(err.message, "install"), "%s", err.message);
}

Test(refusals, a_software_driver_is_not_taken_for_a_gpu)
{
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1); // NOLINT(concurrency-mt-unsafe): as above
    const plumb_gl_driver driver = plumb_gl_get_driver(test_gl());
    cr_expect_eq(driver.software, strstr(driver.version, "Mesa") != NULL, "%s", driver.renderer);
}

Test(refusals, a_c_port)
{
    expect_unsupported(load_shot("{'format': 1, 'camera': {'position': [0, 0, 3]},"
                                 "'objects': [{'name': 'it', 'mesh': 'quad'}]}",
                                 NULL),
                       "original");
}

Test(refusals, a_built_in_view)
{
    expect_unsupported(
        load_shot(pixel_scene(RED, WHOLE_FRAME, ""), &(plumb_shot_options){.view = "depth"}),
        "view");
}

// Were it unsupported, the shot would be skipped and its suite would pass.
Test(refusals, a_shader_that_the_driver_rejects_is_an_error)
{
    const char *shader = "uniform sampler2D maps[1000]; uniform int which;"
                         "void fragment() { ALBEDO = texture(maps[which], UV).rgb; }";
    expect_refused(load_shot(pixel_scene(shader, WHOLE_FRAME, ""), NULL), PLUMB_ERROR_INPUT,
                   "0.gdshader: the OpenGL driver cannot");
}

Test(refusals, more_lights_than_the_driver_takes)
{
    const char *light = "{'type': 'omni'}";
    const char *lights = light;
    for (int i = 0; i < 11; i++) {
        lights = format_text("%s, %s", lights, lights);
    }
    const char *scene = pixel_scene(RED, WHOLE_FRAME, format_text("'lights': [%s],", lights));
    expect_unsupported(load_shot(scene, NULL), "2048 lights");
}
