// Answers worked out by arithmetic.
#include "texture/probe.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

static plumb_texture *texture;

static void destroy_texture(void)
{
    plumb_texture_destroy(texture);
}

TestSuite(examples, .fini = destroy_texture);

static void make_grey(int width, int height, const uint8_t *greys, bool srgb)
{
    static uint8_t pixels[4 * 2000];
    for (int i = 0; i < 4 * width * height; i++) {
        pixels[i] = greys[i / 4];
    }
    texture = make_texture((plumb_texture_size){width, height, 1, 0}, PLUMB_RGBA8, pixels,
                           (plumb_texture_options){.srgb = srgb, .mipmaps = true});
}

static probe_lane sample_at(plumb_sampler_state state, float u, float lod)
{
    return probe_one(&(plumb_sampler){texture, state}, CALL_EXPLICIT,
                     (probe_lane){.at = {u, 0.5f}, .lod = lod});
}

static const plumb_sampler_state trilinear = {0};

Test(examples, srgb_is_decoded_before_filtering_but_after_making_mipmaps)
{
    make_grey(2, 1, (uint8_t[]){0, 255}, true);
    cr_expect_eq(sample_at(trilinear, 0.5f, 0).out[0], 0.5f);
    // The mean byte is 128, which decodes to 0.21586; alpha stays linear.
    cr_expect_float_eq(sample_at(trilinear, 0.5f, 1).out[0], 0.21586, 1e-5);
    cr_expect_eq(sample_at(trilinear, 0.5f, 1).out[3], 128.0f / 255);
    cr_expect_float_eq(sample_at(trilinear, 0.75f, 0.25f).out[0], 0.75 + 0.25 * 0.21586, 1e-5);
}

Test(examples, a_ports_short_forms_read_the_texel_and_level_that_they_name)
{
    make_grey(2, 2, (uint8_t[]){0, 40, 80, 120}, false);
    const plumb_sampler sampler = {texture, trilinear};
    const probe_lane top_right = {.at = {0.75f, 0.25f}, .lod = 1};
    cr_expect_eq(probe_one(&sampler, CALL_TEXTURE, top_right).out[0], 40.0f / 255);
    cr_expect_eq(probe_one(&sampler, CALL_TEXTURE_LOD, top_right).out[0], 60.0f / 255);
    const probe_lane bottom_left = {.at = {0.25f, 0.75f}};
    cr_expect_eq(probe_one(&sampler, CALL_TEXTURE_LOD, bottom_left).out[0], 80.0f / 255);
}

Test(examples, a_texels_centre_reads_exactly_its_byte_over_255)
{
    uint8_t greys[1920];
    for (int x = 0; x < 1920; x++) {
        greys[x] = (uint8_t)(x * 113);
    }
    make_grey(1920, 1, greys, false);
    for (int x = 0; x < 1920; x++) {
        cr_assert_eq(sample_at(trilinear, ((float)x + 0.5f) / 1920, 0).out[0],
                     (float)greys[x] / 255, "texel %d", x);
    }
}

Test(examples, a_texel_owns_its_lower_edge_in_every_wrap_mode)
{
    static const int texels[3][13] = {
        [PLUMB_WRAP_REPEAT] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0},
        [PLUMB_WRAP_CLAMP] = {0, 0, 0, 0, 0, 1, 2, 3, 3, 3, 3, 3, 3},
        [PLUMB_WRAP_MIRROR] = {3, 2, 1, 0, 0, 1, 2, 3, 3, 2, 1, 0, 0}};
    make_grey(4, 1, (uint8_t[]){0, 1, 2, 3}, false);
    for (plumb_wrap wrap = 0; wrap < 3; wrap++) {
        const plumb_sampler_state state = {.magnify = PLUMB_FILTER_NEAREST, .wrap = {wrap}};
        for (int i = 0; i < 13; i++) {
            cr_expect_eq(sample_at(state, (float)(i - 4) / 4, 0).out[0],
                         (float)texels[wrap][i] / 255, "wrap %d, edge %d", wrap, i - 4);
        }
    }
}

Test(examples, anisotropy_keeps_stripes_that_trilinear_filtering_blurs)
{
    uint8_t stripes[64];
    for (int i = 0; i < 64; i++) {
        stripes[i] = i % 2 ? 255 : 0;
    }
    make_grey(8, 8, stripes, false);
    const probe_lane along = {.at = {1.5f / 8, 0.5f}, .dx = {1.0f / 8, 0}, .dy = {0, 1}};
    cr_expect_eq(
        probe_one(&(plumb_sampler){texture, {.anisotropy = 8}}, CALL_GRADIENTS, along).out[0], 1);
    cr_expect_eq(probe_one(&(plumb_sampler){texture, trilinear}, CALL_GRADIENTS, along).out[0],
                 128.0f / 255);
}

Test(examples, the_level_of_detail_is_log2_of_the_longer_step)
{
    make_grey(32, 32, (uint8_t[1024]){0}, false);
    for (int i = 1; i < 400; i++) {
        const float texels = 0.13f * (float)i;
        probe lookups = {.call = CALL_QUERY_LOD};
        lookups.lanes[1].at[0] = 0.6f * texels / 32;
        lookups.lanes[1].at[1] = 0.8f * texels / 32;
        lookups.lanes[2].at[1] = 0.9f * texels / 32;
        run_probe(&(plumb_sampler){texture, trilinear}, &lookups);
        cr_assert_float_eq(lookups.lanes[3].out[0], fminf(fmaxf(log2f(texels), 0), 5), 1e-4);
        cr_assert_float_eq(lookups.lanes[3].out[1], log2f(texels), 1e-5);
    }
}

Test(examples, floats_are_not_clamped_and_infinity_stays_in_its_texel)
{
    const float pixels[] = {-3, 1000, 0.1f, 1, 5, 3000, INFINITY, 1};
    texture = make_texture((plumb_texture_size){2, 1, 1, 0}, PLUMB_RGBA_FLOAT, pixels,
                           (plumb_texture_options){0});
    probe lookups = {.call = CALL_EXPLICIT,
                     .lanes = {{.at = {0.25f}, .lod = 3}, {.at = {0.375f}, .lod = 3}}};
    run_probe(&(plumb_sampler){texture, trilinear}, &lookups);
    cr_expect_arr_eq(lookups.lanes[0].out, pixels, 4 * sizeof(float));
    cr_expect_eq(lookups.lanes[1].out[0], -1);
    cr_expect_eq(lookups.lanes[1].out[1], 1500);
}

static void expect_refusal(plumb_image first, plumb_image rest, int count, plumb_texture_kind kind,
                           const char *cause)
{
    const plumb_image *layers[] = {&first, &rest, &rest, &rest, &rest, &rest};
    plumb_error err;
    cr_assert_neq(
        plumb_texture_create(layers, count, &(plumb_texture_options){.kind = kind}, &texture, &err),
        PLUMB_OK);
    cr_expect_null(texture);
    cr_expect(strstr(err.message, cause), "%s", err.message);
}

Test(examples, images_that_make_no_texture_are_refused_with_the_cause)
{
    const plumb_image square = {4, 4, PLUMB_RGBA8, NULL};
    const plumb_image wide = {8, 4, PLUMB_RGBA8, NULL};
    const plumb_image deep = {4, 4, PLUMB_RGBA16, NULL};
    const plumb_image huge = {PLUMB_MAX_IMAGE_SIZE, PLUMB_MAX_IMAGE_SIZE, PLUMB_RGBA8, NULL};
    expect_refusal(square, square, 0, PLUMB_TEXTURE_ARRAY, "at least one image");
    expect_refusal(square, square, 2, PLUMB_TEXTURE_2D, "one image, not 2");
    expect_refusal(square, wide, 2, PLUMB_TEXTURE_ARRAY, "layer 1 is 8x4, but layer 0 is 4x4");
    expect_refusal(square, deep, 2, PLUMB_TEXTURE_3D, "bits per channel");
    expect_refusal(square, square, 5, PLUMB_TEXTURE_CUBE, "six images");
    expect_refusal(wide, wide, 6, PLUMB_TEXTURE_CUBE, "square");
    expect_refusal(huge, huge, 6, PLUMB_TEXTURE_ARRAY, "past the limit");
}
