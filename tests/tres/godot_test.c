// The answers in godot/ are Godot 4.6.3's own.
#include "assets/tres/tres.h"
#include "plumbline/compare.h"
#include "support/pixels.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define FIXTURES PLUMB_SOURCE_DIR "/tests/tres/godot/"

static void expect_texels(const plumb_texture_spec *texture, const char *godots, size_t channels)
{
    const plumb_image *image = texture->image;
    if (image->format == PLUMB_RGBA8) {
        cr_expect_arr_eq(image->pixels, godots, channels, "%s", texture->param);
        return;
    }
    // Oklab's cube roots and the sRGB curve are ours, and differ from libm's in the last bits.
    const float tolerance = strcmp(texture->param, "map_10") == 0 ? 2e-5f : 0;
    for (size_t i = 0; i < channels; i++) {
        float wanted = 0;
        memcpy(&wanted, godots + i * sizeof wanted, sizeof wanted);
        const float ours = ((const float *)image->pixels)[i];
        cr_assert(fabsf(ours - wanted) <= tolerance, "%s[%zu]: %.9g, not %.9g", texture->param, i,
                  ours, wanted);
    }
}

Test(godot, gradient_and_curve_textures_have_its_texels)
{
    plumb_tres *resource = NULL;
    plumb_error err = {0};
    cr_assert_eq(plumb_tres_load(FIXTURES "baked.tres", &resource, &err), PLUMB_OK, "%s",
                 err.message);
    const plumb_material_spec *spec = plumb_tres_material(resource);
    size_t size = 0, used = 0;
    const char *texels = read_test_file(FIXTURES "baked.bin", &size);
    for (size_t i = 0; i < spec->texture_count; i++) {
        const plumb_image *image = spec->textures[i].image;
        const size_t channels = (size_t)4 * image->width * image->height;
        const size_t bytes = channels * (image->format == PLUMB_RGBA8 ? 1 : sizeof(float));
        cr_assert_leq(used + bytes, size);
        expect_texels(&spec->textures[i], texels + used, channels);
        used += bytes;
    }
    cr_expect_eq(used, size);
    plumb_tres_destroy(resource);
}

Test(godot, each_kind_of_value_reaches_the_shader_as_it_does_there)
{
    plumb_image *capture = open_image(FIXTURES "values.godot.png");
    const plumb_difference difference = plumb_compare_images(
        render_shot(load_shot_file(FIXTURES "values.scene.json", NULL)), capture);
    cr_expect(!difference.sizes_differ && difference.max <= 1, "band %d is off by %g",
              difference.worst_y / 4, difference.max);
    plumb_image_destroy(capture);
}
