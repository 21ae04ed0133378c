#include "plumbline/compare.h"
#include "recolor/bake.h"
#include "recolor/oklab.h"
#include "scene/lookup.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 64,
};

typedef uint32_t painter(int x, int y, uint32_t seed);

static plumb_image *paint(painter *color_at, uint32_t seed)
{
    plumb_image *image = NULL;
    cr_assert(plumb_image_create(SIDE, SIDE, PLUMB_RGBA8, &image, NULL) == PLUMB_OK);
    uint8_t *bytes = image->pixels;
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        const uint32_t color = color_at(i / 4 % SIDE, i / 4 / SIDE, seed);
        bytes[i] = i % 4 == 3 ? 255 : (uint8_t)(color >> (16 - 8 * (i % 4)));
    }
    return image;
}

static void save(const char *name, painter *color_at, uint32_t seed)
{
    plumb_image *image = paint(color_at, seed);
    cr_assert(plumb_image_save_png(image, scratch_path(name), NULL) == PLUMB_OK);
    plumb_image_destroy(image);
}

// The material on a quad that fills the picture, whose albedo it shows.
static const plumb_image *draw(const char *name, int side, const char *params)
{
    return render_shot(load_shot(
        format_text("{'size': [%d, %d], 'camera': {'position': [0, 0, 1], 'ortho_size': 1},"
                    "'environment': {'ambient': '#ffffff', 'ambient_energy': 1}, 'objects': ["
                    "{'mesh': 'quad', 'material': {'shader': '%s', 'params': {%s}}}]}",
                    side, side, name, params),
        NULL));
}

Test(recolor, oklab_has_the_published_values)
{
    // Ottosson's table is of XYZ; this is the matrix from XYZ to linear sRGB.
    static const double to_rgb[3][3] = {{3.2409699, -1.5373832, -0.4986108},
                                        {-0.9692436, 1.8759675, 0.0415551},
                                        {0.0556301, -0.2039770, 1.0569715}};
    static const double table[][6] = {{0.950, 1, 1.089, 1, 0, 0},
                                      {1, 0, 0, 0.450, 1.236, -0.019},
                                      {0, 1, 0, 0.922, -0.671, 0.263},
                                      {0, 0, 1, 0.153, -1.415, -0.449}};
    for (size_t i = 0; i < PLUMB_COUNT(table); i++) {
        float rgb[3];
        for (int c = 0; c < 3; c++) {
            rgb[c] = (float)(to_rgb[c][0] * table[i][0] + to_rgb[c][1] * table[i][1] +
                             to_rgb[c][2] * table[i][2]);
        }
        const plumb_vec3 lab = plumb_oklab((plumb_vec3){rgb[0], rgb[1], rgb[2]});
        cr_expect_float_eq(lab.x, table[i][3], 0.001);
        cr_expect_float_eq(lab.y, table[i][4], 0.001);
        cr_expect_float_eq(lab.z, table[i][5], 0.001);
    }
}

// Half of all channels are at or next to an end, where sRGB magnifies an error most.
static uint32_t any_color(int x, int y, uint32_t seed)
{
    uint32_t color = 0;
    for (uint32_t c = 0; c < 3; c++) {
        const uint32_t random = plumb_hash(seed * 3 + c, (uint32_t)(y * SIDE + x));
        static const uint32_t ends[] = {0, 1, 254, 255};
        color = color << 8 | (random & 256 ? ends[random & 3] : random & 255);
    }
    return color;
}

static uint32_t any_sections(int x, int y, uint32_t seed)
{
    static const uint32_t colors[] = {0, 0xff0000, 0x00ff00, 0x0000ff, 0xffffff};
    return colors[plumb_hash(seed, (uint32_t)(y / 4 * SIDE + x / 4)) % (2 + seed % 4)];
}

Test(recolor, the_base_colours_give_back_any_texture_within_one_level)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        save("texture.png", any_color, seed);
        save("mask.png", any_sections, seed);
        const program_run run =
            run_plumbline("bake recolor texture.png mask.png -o m%u.tres", seed);
        cr_assert(run.status == 0, "%s", run.err);
        plumb_image *original = paint(any_color, seed);
        const plumb_image *again = draw(format_text("m%u.tres", seed), SIDE, "");
        cr_expect(plumb_compare_images(original, again).max <= 1, "seed %u", seed);
        plumb_image_destroy(original);
    }
}

// On the left, blue with some yellow; on the right, brown.
static uint32_t two_cloths(int x, int y, uint32_t seed)
{
    (void)seed;
    const uint32_t left = x < 10 && y < 40 ? 0xf0e020 : 0x2040c0;
    return x < SIDE / 2 ? left : 0x804020;
}

static uint32_t halves(int x, int y, uint32_t seed)
{
    // With a seed, it has a soft edge and noise.
    const uint32_t noise = seed && (x + y) % 3 == 0 ? any_color(x, y, seed) & 0x131313 : 0;
    const uint32_t soft = x == SIDE / 2 - 1 && seed ? 0xb04f00 : 0xff0000;
    return (x < SIDE / 2 ? soft : 0x00ff00) ^ noise;
}

Test(recolor, a_base_colour_is_the_prominent_one_and_not_the_mean)
{
    save("texture.png", two_cloths, 0);
    for (uint32_t soft_edge = 0; soft_edge < 2; soft_edge++) {
        save("mask.png", halves, soft_edge);
        cr_expect_str_eq(run_plumbline("bake recolor texture.png mask.png -o a.tres").out,
                         "color_1: #2040c0, for the 2048 texels masked #ff0000\n"
                         "color_2: #804020, for the 2048 texels masked #00ff00\n");
    }
}

static plumb_vec3 oklab_at(const plumb_image *image, int x, int y)
{
    const plumb_vec3 levels = plumb_levels_of(plumb_texel_at(image, (size_t)y * image->width + x));
    return plumb_oklab((plumb_vec3){plumb_srgb_to_linear(levels.x / 255),
                                    plumb_srgb_to_linear(levels.y / 255),
                                    plumb_srgb_to_linear(levels.z / 255)});
}

// Two sections in one grey have nothing between them but that grey, at any scale.
Test(recolor, filtering_across_a_border_leaves_no_fringe)
{
    save("texture.png", two_cloths, 0);
    save("mask.png", halves, 0);
    run_plumbline("bake recolor texture.png mask.png -o a.tres");
    static const int sides[] = {7, 23, 200};
    for (size_t i = 0; i < PLUMB_COUNT(sides); i++) {
        const int side = sides[i];
        const plumb_image *image =
            draw("a.tres", side, "'color_1': '#909090', 'color_2': '#909090'");
        for (int x = side * 3 / 7; x <= side * 4 / 7; x++) {
            cr_expect(plumb_texel_at(image, (size_t)(side / 2) * side + x) == 0xff909090);
        }
    }
}

static uint32_t brick_and_moss(int x, int y, uint32_t seed)
{
    (void)y, (void)seed;
    return x < 8 ? 0x70804c : 0x906050;
}

static uint32_t plain(int x, int y, uint32_t color)
{
    (void)x, (void)y;
    return color;
}

Test(recolor, a_chosen_colour_is_added_so_that_differences_of_hue_stay)
{
    save("texture.png", brick_and_moss, 0);
    save("mask.png", plain, 0xffffff);
    run_plumbline("bake recolor texture.png mask.png -o a.tres");
    plumb_image *before = paint(brick_and_moss, 0);
    const plumb_image *after = draw("a.tres", SIDE, "'color_1': '#8080b0'");
    cr_expect(plumb_texel_at(after, 40) == 0xff8080b0);
    const plumb_vec3 was = plumb_vec3_sub(oklab_at(before, 4, 4), oklab_at(before, 40, 4));
    const plumb_vec3 is = plumb_vec3_sub(oklab_at(after, 4, 4), oklab_at(after, 40, 4));
    cr_expect(plumb_vec3_length(was) > 0.08f &&
              plumb_vec3_length(plumb_vec3_sub(was, is)) < 0.004f);
    plumb_image_destroy(before);
}

// Their range is fixed, and a delta beyond it would wrap.
Test(recolor, the_fabrics_deltas_are_within_their_range)
{
    static const char *const names[] = {"rug_delta", "quilt_delta"};
    for (size_t i = 0; i < PLUMB_COUNT(names); i++) {
        const plumb_picture *picture =
            plumb_registry_find(test_registry(), PLUMB_ENTRY_PICTURE, names[i]);
        plumb_image *delta = NULL;
        cr_assert(picture->generate(0, &delta, NULL) == PLUMB_OK);
        const uint8_t *levels = delta->pixels;
        for (int at = 0; at < 4 * delta->width * delta->height; at++) {
            cr_assert(at % 4 == 3 || abs(levels[at] - 128) < 122, "%s", names[i]);
        }
        plumb_image_destroy(delta);
    }
}

static uint32_t five_bands(int x, int y, uint32_t seed)
{
    (void)y, (void)seed;
    return 0x333333U * (uint32_t)(1 + x / 13);
}

static void expect_failure(const char *arguments, const char *wanted)
{
    const program_run run = run_plumbline("bake recolor %s", arguments);
    cr_expect(run.status == 2 && strstr(run.err, wanted), "%s", run.err);
}

Test(recolor, mistakes_are_named_and_no_file_of_the_users_is_replaced)
{
    save("texture.png", two_cloths, 0);
    save("a.sections.png", halves, 0);
    save("black.png", plain, 0);
    save("five.png", five_bands, 0);
    expect_failure("texture.png black.png -o a.tres", "the mask has no section");
    expect_failure("texture.png five.png -o a.tres", "at most 4 colours besides black");
    expect_failure("texture.png " PLUMB_SOURCE_DIR "/golden/pieces/version-1.house.png -o a.tres",
                   "the texture is 64x64, but its mask is 160x120");
    expect_failure("texture.png a.sections.png -o a.tres", "as an input is");
    expect_failure("texture.png a.sections.png -o a.png", "-o OUT.tres");
    cr_expect(!scratch_has("a.tres"));

    const char *shader = scratch_write("recolor.gdshader", "mine");
    const char *settings = scratch_write("b.delta.png.import", "mine");
    cr_expect(run_plumbline("bake recolor texture.png a.sections.png -o b.tres").status == 0);
    cr_expect_str_eq(read_test_file(shader, NULL), "mine");
    cr_expect_str_eq(read_test_file(settings, NULL), "mine");
}
