// Decals against arithmetic. tests/godot/decals holds them to Godot's pictures.
#include "decals/floor.h"
#include "plumbline/compare.h"
#include "plumbline/probe.h"
#include "raster/decals.h"
#include "support/isas.h"
#include "support/pixels.h"
#include "support/shots.h"

#include <math.h>
#include <stdlib.h>

#define WHITE "'albedo_texture': 'white.png'"
// The albedo picture's alpha is 0.6.
#define EVERY_PICTURE                                                                              \
    "'albedo_texture': 'red.png', 'orm_texture': 'orm.png', 'normal_texture': 'right.png',"        \
    " 'emission_texture': 'white.png'"

static void write_pictures(void)
{
    write_plain("white.png", 255, 255, 255, 255);
    write_plain("red.png", 255, 0, 0, 153);
    write_plain("orm.png", 0, 51, 255, 255);
    write_plain("right.png", 255, 128, 0, 255);
}

TestSuite(projection, .init = write_pictures);

static plumb_vec4 value_at(const plumb_shot *shot, const char *key, int x, int y)
{
    plumb_field *field = NULL;
    const plumb_field_options pixel = {.region = {x, y, 1, 1}};
    cr_assert_eq(plumb_shot_field(test_context(), shot, key, &pixel, &field, NULL), PLUMB_OK);
    const plumb_vec4 value = field->values[0];
    free(field);
    return value;
}

static double output_of(const plumb_shot *shot, const char *name)
{
    plumb_probe *probe = NULL;
    cr_assert_eq(plumb_shot_probe(test_context(), shot, NULL, 16, 16, &probe, NULL), PLUMB_OK);
    double value = NAN;
    for (size_t i = 0; i < probe->winner->outputs.count; i++) {
        const plumb_reading *each = &probe->winner->outputs.items[i];
        value = strcmp(each->name, name) == 0 ? each->value.x : value;
    }
    plumb_probe_destroy(probe);
    return value;
}

static void expect_cover(const char *decal, double wanted)
{
    const double cover = value_at(load_shot(floor_scene(decal), NULL), "decal_cover", 16, 16).x;
    cr_expect(fabs(cover - wanted) < 1e-4, "%s: %g, not %g", decal, cover, wanted);
}

static size_t pixels_between(const plumb_shot *shot, const plumb_image *other)
{
    return plumb_compare_images(render_shot(shot), other).pixels;
}

// The caller frees it.
static plumb_image *picture_of(const plumb_shot *shot)
{
    plumb_image *image = NULL;
    cr_assert_eq(plumb_shot_render(test_context(), shot, &image, NULL), PLUMB_OK);
    return image;
}

Test(projection, a_decal_changes_the_pixels_in_its_box_and_no_other)
{
    plumb_image *bare = picture_of(load_shot(floor_scene("'visible': false, " WHITE), NULL));
    static const struct {
        const char *box;
        size_t pixels;
    } cases[] = {
        {"'size': [2, 2, 2]", 256},
        {"'size': [1, 2, 3], 'rotation': [0, 90, 0]", 192},
        {"'scale': [0.5, 1, 1], 'position': [2, 0, 0]", 64},
        {"'position': [0, 1.01, 0]", 0},
        {"'position': [0, -1.01, 0]", 0},
        {"'position': [9, 0, 0]", 0},
        {"'scale': [1, 0, 1]", 0},
        {"'cull_mask': 2", 0},
        {"'channels': []", 0},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        const plumb_shot *shot =
            load_shot(floor_scene(format_text(WHITE ", %s", cases[i].box)), NULL);
        cr_expect_eq(pixels_between(shot, bare), cases[i].pixels, "%s", cases[i].box);
    }
    plumb_image_destroy(bare);
}

Test(projection, each_channel_mixes_by_the_albedos_alpha_and_leaves_the_others_alone)
{
    static const struct {
        const char *channel, *output;
        double bare, marked;
    } cases[] = {
        {"albedo", "ALBEDO", 0.2, 0.2 * 0.4 + 0.6},
        {"ao", "AO", 1, 0.4},
        {"roughness", "ROUGHNESS", 0.8, 0.8 * 0.4 + 0.2 * 0.6},
        {"metallic", "METALLIC", 0.4, 0.4 * 0.4 + 0.6},
        {"emission", "EMISSION", 0, 1},
    };
    for (size_t chosen = 0; chosen < PLUMB_COUNT(cases); chosen++) {
        const char *decal =
            format_text(EVERY_PICTURE ", 'channels': ['%s']", cases[chosen].channel);
        const plumb_shot *shot = load_shot(floor_scene(decal), NULL);
        for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
            cr_expect_float_eq(output_of(shot, cases[i].output),
                               i == chosen ? cases[i].marked : cases[i].bare, 1e-4, "%s under %s",
                               cases[i].output, cases[chosen].channel);
        }
        cr_expect_float_eq(value_at(shot, "normal", 16, 16).y, 1, 1e-6);
    }
}

Test(projection, a_normal_picture_leans_the_normal_along_the_box)
{
    const plumb_shot *shot = load_shot(floor_scene(EVERY_PICTURE ", 'rotation': [0, 90, 0]"), NULL);
    // The box's +X is now the world's -Z, and 0.6 of it mixes with 0.4 of up.
    const plumb_vec4 normal = value_at(shot, "normal", 16, 16);
    cr_expect_float_eq(normal.y, 0.4 / hypot(0.4, 0.6), 1e-3);
    cr_expect_float_eq(normal.z, -0.6 / hypot(0.4, 0.6), 1e-3);
}

Test(projection, modulate_is_srgb_and_its_alpha_spares_emission)
{
    const plumb_shot *shot =
        load_shot(floor_scene(EVERY_PICTURE ", 'modulate': '#80ffff33', 'albedo_mix': 0.5,"
                                            " 'emission_energy': 3"),
                  NULL);
    const double tint = decode_srgb(128 / 255.0);
    cr_expect_float_eq(output_of(shot, "ALBEDO"), 0.2 + (tint - 0.2) * 0.6 * 0.2 * 0.5, 1e-4);
    cr_expect_float_eq(output_of(shot, "METALLIC"), 0.4 + 0.6 * 0.6 * 0.2, 1e-4);
    cr_expect_float_eq(output_of(shot, "EMISSION"), 3 * tint, 1e-4);
}

Test(projection, fades_follow_their_formulas)
{
    expect_cover(WHITE ", 'position': [0, -0.5, 0]", pow(0.5, 0.3));
    expect_cover(WHITE ", 'position': [0, -0.75, 0], 'upper_fade': 2, 'lower_fade': 9", 0.0625);
    expect_cover(WHITE ", 'position': [0, 0.75, 0], 'upper_fade': 9, 'lower_fade': 0.5", 0.5);
    // At 60 degrees the facing is 0.75, half-way from 0.5 to 1.
    expect_cover(WHITE ", 'rotation': [60, 0, 0], 'upper_fade': 0, 'lower_fade': 0,"
                       " 'normal_fade': 0.5",
                 0.5);
    // The camera is 5 away, so three quarters are left, and are smoothed.
    expect_cover(WHITE ", 'distance_fade_enabled': true, 'distance_fade_begin': 4,"
                       " 'distance_fade_length': 4",
                 0.75 * 0.75 * 1.5);
    expect_cover(WHITE ", 'distance_fade_enabled': true, 'distance_fade_begin': 4,"
                       " 'distance_fade_length': 0",
                 0);
    expect_cover(WHITE ", 'distance_fade_begin': 1, 'distance_fade_length': 1", 1);
    expect_cover("'albedo_texture': 'red.png'}, {'albedo_texture': 'red.png'", 1 - 0.4 * 0.4);
}

Test(projection, the_nearer_decal_lies_on_top_unless_an_offset_says_otherwise)
{
    const char *scene = floor_scene(WHITE ", 'position': [0, 0.1, 0], 'lower_fade': 0}, {" WHITE
                                          ", 'modulate': '#000000'");
    cr_expect_float_eq(output_of(load_shot(scene, NULL), "ALBEDO"), 1, 1e-5);
    cr_expect_float_eq(
        output_of(load_shot(scene, WITH_SETS("decals.1.sorting_offset=0.2")), "ALBEDO"), 0, 1e-5);
}

Test(projection, objects_of_one_material_keep_their_own_layers)
{
    const plumb_shot *shot =
        load_shot("{'format': 1, 'size': [32, 32], 'materials': {'plain': 'standard'},"
                  " 'camera': {'position': [0, 5, 0], 'look_at': [0, 0, 0], 'ortho_size': 4},"
                  " 'objects': [{'mesh': 'plane', 'material': 'plain', 'position': [-1, 0, 0]},"
                  "  {'mesh': 'plane', 'material': 'plain', 'position': [1, 0, 0], 'layers': 6}],"
                  " 'decals': [{" WHITE ", 'cull_mask': 4}]}",
                  NULL);
    cr_expect_eq(value_at(shot, "decal_count", 15, 16).x, 0);
    cr_expect_eq(value_at(shot, "decal_count", 16, 16).x, 1);
}

Test(projection, a_painted_picture_has_its_shaders_colour_and_alpha)
{
    const char *scene = floor_scene(
        "'albedo_texture': {'material': {'shader': 'paint.gdshader'}, 'size': [16, 16]}");
    scratch_write("paint.gdshader", "shader_type canvas_item; render_mode blend_disabled;"
                                    "void fragment() { COLOR = vec4(vec3(1.0), UV.x < 0.5 && "
                                    "UV.y > 0.5 ? 0.6 : 0.0); }");
    const plumb_shot *shot = load_shot(scene, NULL);
    cr_expect_float_eq(value_at(shot, "albedo", 12, 20).x, 0.2 * 0.4 + 0.6, 1e-4);
    cr_expect_float_eq(value_at(shot, "albedo", 20, 20).x, 0.2, 1e-4);
    cr_expect_float_eq(value_at(shot, "albedo", 12, 12).x, 0.2, 1e-4);
}

Test(projection, two_decals_with_half_the_channels_each_scratch_as_one_with_all)
{
    const char *path = PLUMB_SOURCE_DIR "/golden/decals/scratched-paint.scene.json";
    const char *const sets[] = {
        "size=[96,72]", "environment={}", "decals.metal.visible=false",
        "decals.color.channels=[\"albedo\",\"roughness\",\"normal\",\"metallic\"]"};
    plumb_image *both =
        picture_of(load_shot_file(path, &(plumb_shot_options){.sets = sets, .set_count = 2}));
    cr_expect_gt(
        pixels_between(load_shot_file(path, &(plumb_shot_options){.sets = sets, .set_count = 3}),
                       both),
        100);
    cr_expect_eq(
        pixels_between(load_shot_file(path, &(plumb_shot_options){.sets = sets, .set_count = 4}),
                       both),
        0);
    plumb_image_destroy(both);
}

static char *scattered_decals(uint32_t seed)
{
    char *text = format_text(EVERY_PICTURE);
    for (uint32_t i = 0; i < 40; i++) {
        double r[8];
        for (uint32_t k = 0; k < PLUMB_COUNT(r); k++) {
            r[k] = plumb_random(seed, 8 * i + k);
        }
        text =
            format_text("%s}, {'albedo_texture': 'red.png', '%s_texture': 'right.png',"
                        " 'position': [%f, %f, %f], 'rotation': [%f, %f, 0], 'size': [%f, %f, %f]",
                        text, i % 2 ? "normal" : "orm", 5 * r[0] - 2.5, r[1] - 0.5, 5 * r[2] - 2.5,
                        360 * r[3], 360 * r[4], 0.1 + r[5], 0.1 + r[6], 0.1 + r[7]);
    }
    return text;
}

// Lane widths batch other quads together, and so choose other decals for them.
Test(projection, no_lane_width_or_thread_count_changes_a_pixel)
{
    for (uint32_t seed = 0; seed < 3; seed++) {
        const plumb_shot *shot = load_shot(
            floor_scene(scattered_decals(seed)),
            WITH_SETS("size=[130,70]", "lights=[{\"type\":\"omni\",\"position\":[0,1,0]}]"));
        FOR_EACH_ISA(isa)
        {
            plumb_context *context = NULL;
            plumb_image *image = NULL;
            const plumb_context_options options = {.isa = isa, .threads = 3};
            cr_assert_eq(plumb_context_create(test_registry(), &options, &context, NULL), PLUMB_OK);
            cr_assert_eq(plumb_shot_render(context, shot, &image, NULL), PLUMB_OK);
            cr_expect_eq(pixels_between(shot, image), 0, "seed %u", seed);
            plumb_image_destroy(image);
            plumb_context_destroy(context);
        }
    }
}

#define PAINTED "'albedo_texture': {'material': {'shader': 'scorch'}, 'size': [32, 32]}"

Test(projection, a_shot_is_redrawn_alike_into_an_image_of_its_size)
{
    const plumb_shot *shot = load_shot(floor_scene(PAINTED), NULL);
    plumb_image *image = picture_of(shot);
    memset(image->pixels, 0x55, 4 * (size_t)image->width * image->height);
    cr_assert_eq(plumb_shot_redraw(test_context(), shot, image, NULL), PLUMB_OK);
    cr_expect_eq(pixels_between(shot, image), 0);
    plumb_error err;
    image->height--;
    cr_expect_eq(plumb_shot_redraw(test_context(), shot, image, &err), PLUMB_ERROR_INPUT);
    cr_expect_not_null(strstr(err.message, "8-bit image of 32x32"), "%s", err.message);
    plumb_image_destroy(image);
}

// As `coverage` draws a shot, with one parameter nudged.
Test(projection, a_kept_picture_does_not_stand_in_for_other_materials)
{
    const plumb_shot *shot = load_shot(floor_scene(PAINTED), NULL);
    plumb_image *image = picture_of(shot);
    plumb_shot other = *shot;
    plumb_material materials[2] = {shot->frame.materials[0], shot->frame.materials[1]};
    plumb_material *painter = &materials[shot->frame.paintings[0].material];
    void *params = malloc(painter->shader->params_size);
    cr_assert_not_null(params);
    painter->params = memcpy(params, painter->params, painter->shader->params_size);
    *(float *)param_of(painter, "seed") += 1;
    other.frame.materials = materials;
    cr_expect_gt(pixels_between(&other, image), 20);
    cr_expect_eq(pixels_between(shot, image), 0);
    free(params);
    plumb_image_destroy(image);
}

Test(projection, mistakes_are_refused_by_name)
{
    scratch_write("add.gdshader", "shader_type canvas_item; render_mode blend_add;");
    static const char *const cases[][2] = {
        {"'albedo': 'white.png'", "did you mean"},
        {"'channels': ['metalic']", "metallic"},
        {"'size': [1, 0, 1]", "more than 0 along each axis"},
        {"'upper_fade': -1", "upper_fade"},
        {"'visible': false, 'orm_texture': 'gone.png'", "gone.png"},
        {"'albedo_texture': {'material': {'shader': 'standard'}}", "canvas_item"},
        {"'albedo_texture': {'material': {'shader': 'add.gdshader'}}", "blend_add"},
        {"'albedo_texture': {'material': {'shader': 'scorch'}, 'size': [9000, 1]}", "4096"},
        {"'albedo_texture': {'material': {'shader': 'scorch'}, 'size': 64}", "[width, height]"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(floor_scene(cases[i][0]), NULL, cases[i][1]);
    }
    expect_refusal(floor_scene("'albedo_texture': {'material': {'shader': 'scorch'}}"),
                   WITH_SETS("view=blobs"), "draw it in \"passes\"");
}

Test(projection, a_deep_picture_is_held_in_8_bits_inside_a_clear_border)
{
    uint16_t texel[4] = {UINT16_MAX, 0, 0, 0x6680}; // 102.1 levels
    cr_assert_eq(plumb_image_save_png(&(plumb_image){1, 1, PLUMB_RGBA16, texel},
                                      scratch_path("deep.png"), NULL),
                 PLUMB_OK);
    // The pixel's centre is a 32nd of the one texel from its middle, along both axes.
    expect_cover("'albedo_texture': 'deep.png'", 102 / 255.0 * (31 / 32.0) * (31 / 32.0));
}
