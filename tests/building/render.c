#include "render.h"
#include "support/pixels.h"
#include "support/shots.h"

#include <criterion/criterion.h>

plumb_image *render_scene(const char *text, plumb_shot_options options)
{
    plumb_error err = {0};
    plumb_scene *scene = NULL;
    plumb_image *image = NULL;
    plumb_status status =
        plumb_scene_parse(text, PLUMB_SOURCE_DIR "/test.scene.json", &scene, &err);
    if (status == PLUMB_OK) {
        status = plumb_scene_render(test_context(), scene, &options, &image, &err);
    }
    plumb_scene_destroy(scene);
    cr_assert_eq(status, PLUMB_OK, "%s", err.message);
    return image;
}

int red_at(const plumb_image *image, int x, int y)
{
    return pixel_at(image, x, y)[0];
}

double mean_red(const plumb_image *image)
{
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        sum += red_at(image, i % image->width, i / image->width);
    }
    return sum / (255.0 * image->width * image->height);
}
