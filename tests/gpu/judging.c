#include "gpu/judging.h"

#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

const plumb_gpu_comparison *judge_picture(const char *scene_path, const plumb_shot_options *options,
                                          const plumb_image *picture)
{
    static plumb_gpu_comparison *last;
    plumb_gpu_comparison_destroy(last);
    plumb_error err;
    plumb_scene *scene = NULL;
    cr_assert_eq(plumb_scene_open(scene_path, &scene, &err), PLUMB_OK, "%s", err.message);
    cr_assert_eq(plumb_gpu_compare(test_context(), scene, options, picture, &last, &err), PLUMB_OK,
                 "%s", err.message);
    plumb_scene_destroy(scene);
    return last;
}

plumb_image *editable_picture(const plumb_image *picture)
{
    static plumb_image *last;
    plumb_image_destroy(last);
    cr_assert_eq(plumb_image_create(picture->width, picture->height, PLUMB_RGBA8, &last, NULL),
                 PLUMB_OK);
    memcpy(last->pixels, picture->pixels, 4 * (size_t)picture->width * picture->height);
    return last;
}
