// The standard material on a quad that fills the frame, against arithmetic.
#include "plumbline/scene.h"
#include "support/pixels.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>

// The frame is 2x2, and so is map.png.
static uint8_t texels[4][4] = {
    {200, 100, 50, 153}, {10, 20, 30, 255}, {90, 180, 240, 51}, {255, 0, 128, 0}};

static const char *scene_with(const char *params)
{
    const plumb_image map = {2, 2, PLUMB_RGBA8, texels};
    cr_assert_eq(plumb_image_save_png(&map, scratch_path("map.png"), NULL), PLUMB_OK);
    return format_text(
        "{'format':1,'size':[2,2],'camera':{'position':[0,0,1],'look_at':[0,0,0],'ortho_size':1},"
        "'environment':{'background':'#000000','ambient':'#ffffff','ambient_energy':1},"
        "'materials':{'m':{'shader':'standard','params':{%s}}},"
        "'objects':[{'mesh':'quad','material':'m','instances':[{'color':[0.5,1,0.25,1]}]}]}",
        params);
}

static double linear(int level)
{
    return decode_srgb(level / 255.0);
}

static double encoded(double c)
{
    return 255 * encode_srgb(c);
}

// Rounding gives half a level, and the half-float target a little more.
static void expect_level(const char *params, const char *view, int pixel, int channel, double level)
{
    const plumb_shot *shot = load_shot(scene_with(params), &(plumb_shot_options){.view = view});
    const int actual = pixel_at(render_shot(shot), pixel, 0)[channel];
    cr_expect_float_eq(actual, level, 0.6, "%s: %d, not %.2f", params, actual, level);
}

Test(standard, albedo_is_the_product_of_colour_map_and_vertex_colour_in_linear_light)
{
    const char *params = "'albedo':'#c08040','albedo_texture':'map.png','unshaded':true";
    expect_level(params, NULL, 0, 0, encoded(linear(0xc0) * linear(200)));
    expect_level(format_text("%s,'vertex_color_use_as_albedo':true", params), NULL, 2, 2,
                 encoded(linear(0x40) * linear(240) * 0.25));
}

Test(standard, scalar_maps_read_their_own_channel_undecoded)
{
    static const char *const channels[] = {"red", "green", "blue", "alpha", "grayscale"};
    static const double levels[] = {200, 100, 50, 153, 350 / 3.0};
    for (size_t i = 0; i < PLUMB_COUNT(channels); i++) {
        const char *params =
            format_text("'metallic':0.5,'metallic_texture':'map.png','roughness':0.8,"
                        "'roughness_texture':'map.png','roughness_texture_channel':'%s'",
                        channels[i]);
        expect_level(params, "ROUGHNESS", 0, 0, 0.8 * levels[i]);
        expect_level(params, "METALLIC", 0, 0, 0.5 * 200);
    }
}

Test(standard, emission_adds_or_multiplies)
{
    const char *params = "'albedo':'#000000','emission':'#808080','emission_energy':0.5";
    expect_level(params, NULL, 0, 1, encoded(0.5 * linear(0x80)));
    params = format_text("%s,'emission_texture':'map.png'", params);
    expect_level(params, NULL, 0, 1, encoded(0.5 * (linear(0x80) + linear(100))));
    expect_level(format_text("%s,'emission_operator':'multiply'", params), NULL, 0, 1,
                 encoded(0.5 * linear(0x80) * linear(100)));
}

Test(standard, occlusion_dims_ambient_light_by_its_strength)
{
    expect_level("'ao_texture':'map.png','ao_strength':0.5", NULL, 2, 0,
                 encoded(1 + 0.5 * (90 / 255.0 - 1)));
}

Test(standard, alpha_counts_only_under_transparency)
{
    const char *params = "'albedo':[1,1,1,0.5],'albedo_texture':'map.png','unshaded':true";
    expect_level(params, NULL, 0, 0, 200);
    expect_level(format_text("%s,'transparency':'blend'", params), NULL, 0, 0,
                 encoded(linear(200) * 0.5 * 0.6));
    params = format_text("%s,'transparency':'scissor'", params);
    expect_level(params, NULL, 0, 0, 0);
    expect_level(params, NULL, 1, 0, 10); // an alpha of exactly the threshold stays
    expect_level(format_text("%s,'alpha_scissor_threshold':0.29", params), NULL, 0, 0, 200);
}

Test(standard, each_map_has_its_own_coordinates)
{
    // The transform swaps u and v, after the offset has moved u on by one texel.
    const char *params = "'metallic':1,'metallic_texture':'map.png','roughness_texture':'map.png',"
                         "'uv1_offset':[0.5,0],'roughness_uv_transform':[0,1,0,1,0,0,0,0,1]";
    expect_level(params, "METALLIC", 0, 0, texels[1][0]);
    expect_level(params, "ROUGHNESS", 0, 0, texels[2][0]);
    expect_level(params, "METALLIC", 1, 0, texels[0][0]);
    expect_level(format_text("%s,'texture_repeat':false", params), "METALLIC", 1, 0, texels[1][0]);
    expect_level(
        format_text("%s,'metallic_on_uv2':true,'uv2_scale':[0,0],'uv2_offset':[0.75,0.75]", params),
        "METALLIC", 0, 0, texels[3][0]);
}

Test(standard, the_filter_is_linear_unless_it_is_nearest)
{
    const char *params = "'roughness_texture':'map.png','uv1_offset':[0.125,0]";
    expect_level(params, "ROUGHNESS", 0, 0, 0.75 * 200 + 0.25 * 10);
    expect_level(format_text("%s,'texture_filter':'nearest'", params), "ROUGHNESS", 0, 0, 200);
}
