#include "render.h"

#include <criterion/criterion.h>

// One for each test, so that the pictures are generated once.
static plumb_context *shared_context(void)
{
    static plumb_registry *registry;
    static plumb_context *context;
    if (!context) {
        cr_assert_eq(plumb_registry_create(&registry, NULL), PLUMB_OK);
        cr_assert_eq(plumb_register_reference(registry, NULL), PLUMB_OK);
        cr_assert_eq(plumb_register_gdshader(registry, NULL), PLUMB_OK);
        const plumb_context_options options = {.threads = 1};
        cr_assert_eq(plumb_context_create(registry, &options, &context, NULL), PLUMB_OK);
    }
    return context;
}

plumb_image *render_scene(const char *text, plumb_shot_options options)
{
    plumb_error err = {0};
    plumb_scene *scene = NULL;
    plumb_image *image = NULL;
    plumb_status status =
        plumb_scene_parse(text, PLUMB_SOURCE_DIR "/test.scene.json", &scene, &err);
    if (status == PLUMB_OK) {
        status = plumb_scene_render(shared_context(), scene, &options, &image, &err);
    }
    plumb_scene_destroy(scene);
    cr_assert_eq(status, PLUMB_OK, "%s", err.message);
    return image;
}

int red_at(const plumb_image *image, int x, int y)
{
    return ((const uint8_t *)image->pixels)[4 * (y * image->width + x)];
}

double mean_red(const plumb_image *image)
{
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        sum += red_at(image, i % image->width, i / image->width);
    }
    return sum / (255.0 * image->width * image->height);
}
