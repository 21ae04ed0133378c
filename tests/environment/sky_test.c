#include "environment/looking.h"
#include "support/pixels.h"

// Red above, blue below and green at the horizon.
#define PRIMARIES                                                                                  \
    "'sky_top_color': [1, 0, 0], 'sky_horizon_color': [0, 1, 0], 'use_debanding': false,"          \
    " 'ground_horizon_color': [0, 1, 0], 'ground_bottom_color': [0, 0, 1]"
#define EVEN_SKY                                                                                   \
    "'sky': {'sky_top_color': '#ffffff', 'sky_horizon_color': '#ffffff', 'use_debanding': false,"  \
    " 'ground_horizon_color': '#ffffff', 'ground_bottom_color': '#ffffff',"                        \
    " 'energy_multiplier': 0.5}"

// A radiance map loses up to 0.1% each time that it is stored as half floats.
#define EXPECT_BAKED(actual, expected) EXPECT_WITHIN(actual, expected, 0.008 * (expected))

static plumb_vec3 sky_along(plumb_vec3 towards, const char *sky)
{
    return light_along(towards, format_text("'environment': {'sky': {%s}}", sky));
}

Test(sky, fades_from_the_horizon_by_its_curves)
{
    const char *sky = PRIMARIES ", 'sky_curve': 0.3, 'ground_curve': 0.2, 'energy_multiplier': 2";
    const plumb_vec3 up = sky_along((plumb_vec3){4, 3, 0}, sky);
    const plumb_vec3 down = sky_along((plumb_vec3){0, -3, 4}, sky);
    EXPECT_FLOATS(&up, 2 * (1 - 0.16), 2 * 0.16, 0);
    EXPECT_FLOATS(&down, 0, 2 * 0.064, 2 * (1 - 0.064));
}

Test(sky, energy_of_a_half_multiplies_its_colours_before_they_are_decoded)
{
    EXPECT_NEAR(sky_along((plumb_vec3){0, 1, 0}, PRIMARIES ", 'sky_energy_multiplier': 0.5").x,
                decode_srgb(0.5));
}

Test(sky, shows_a_sun_above_the_horizon_only)
{
    const char *scene = "'environment': {'sky': {" PRIMARIES ", 'sun_angle_max': 60,"
                        " 'sun_curve': 0.5}}, 'lights': [{'type': 'directional', 'energy': 3,"
                        " 'color': [0, 0, 1], 'look_at': [0, 0, 1]}]";
    EXPECT_NEAR(light_along((plumb_vec3){0, 3, -4}, scene).z, 3 * pow(0.6, 1.6 / pow(0.5, 1.4)));
    EXPECT_NEAR(light_along((plumb_vec3){0, 4, -1}, scene).z, 0);
    EXPECT_NEAR(light_along((plumb_vec3){0, -3, -4}, scene).z, 1);
}

// Red counts the eight columns, and green the four rows.
static void write_panorama(void)
{
    uint16_t texels[4][8][4] = {0};
    for (int i = 0; i < 32; i++) {
        texels[i / 8][i % 8][0] = (uint16_t)(i % 8 * 256);
        texels[i / 8][i % 8][1] = (uint16_t)(i / 8 * 256);
    }
    const plumb_image image = {8, 4, PLUMB_RGBA16, texels};
    cr_assert_eq(plumb_image_save_png(&image, scratch_path("grid.png"), NULL), PLUMB_OK);
}

static void expect_texel(plumb_vec3 towards, const char *rotation, int column, int row)
{
    const double step = 256 / 65535.0 / 12.92;
    const plumb_vec3 light = sky_along(
        towards, format_text("'panorama': 'grid.png', 'filter': false, 'rotation': %s", rotation));
    EXPECT_WITHIN(light.x / step, column, 0.1);
    EXPECT_WITHIN(light.y / step, row, 0.1);
}

Test(sky, panorama_starts_ahead_runs_to_the_right_and_turns)
{
    write_panorama();
    expect_texel((plumb_vec3){0.4f, 3, -1}, "[0, 0, 0]", 0, 0);
    expect_texel((plumb_vec3){1, 0.3f, 0.4f}, "[0, 0, 0]", 2, 1);
    expect_texel((plumb_vec3){-0.4f, -0.3f, -1}, "[0, 0, 0]", 7, 2);
    expect_texel((plumb_vec3){0.4f, -3, -1}, "[0, 90, 0]", 2, 3);
}

// A white wall that faces the camera.
static plumb_vec3 wall_under(const char *environment, const char *params)
{
    return light_along(AHEAD, format_text("'environment': {%s}, 'objects': [{'mesh': 'quad',"
                                          " 'position': [0, 0, -5], 'material': {'shader':"
                                          " 'standard', 'params': {%s}}}]",
                                          environment, params));
}

Test(sky, ambient_light_comes_from_the_chosen_source)
{
    const char *common = EVEN_SKY ", 'reflection_source': 'disabled', 'ambient': '#ffffff',"
                                  " 'ambient_energy': 0.1, 'background': [0.3, 0, 0]";
    const struct {
        const char *keys;
        double light;
    } cases[] = {
        {"'ambient_source': 'sky'", 0.5},
        {"'ambient_source': 'color'", 0.1},
        {"'ambient_source': 'disabled'", 0},
        {"'ambient_sky_contribution': 0.25", 0.25 * 0.5 + 0.75 * 0.1},
        {"'background_energy': 3", 0.5 * 3 * 3},
        {"'background_mode': 'color', 'background_energy': 2", 0.6},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        EXPECT_BAKED(wall_under(format_text("%s, %s", common, cases[i].keys), "").x,
                     cases[i].light);
    }
}

// Energy compensation gives back all that a rough lobe loses.
Test(sky, white_metal_vanishes_under_an_even_sky)
{
    for (int step = 0; step <= 10; step++) {
        const char *metal = format_text("'metallic': 1, 'roughness': %g", step / 10.0);
        EXPECT_BAKED(wall_under(EVEN_SKY, metal).x, 0.5);
    }
    EXPECT_NEAR(wall_under(EVEN_SKY ", 'reflection_source': 'disabled'", "'metallic': 1").x, 0);
}

Test(sky, a_mirror_shows_what_is_behind_the_camera)
{
    const char *sky = PRIMARIES ", 'rotation': [30, 0, 0]";
    const plumb_vec3 behind = sky_along((plumb_vec3){0, 0, 1}, sky);
    const plumb_vec3 mirrored =
        wall_under(format_text("'sky': {%s}", sky), "'metallic': 1, 'roughness': 0");
    EXPECT_NEAR(behind.x, 1 - pow(0.5, 4));
    EXPECT_WITHIN(mirrored.x, behind.x, 2e-3);
    EXPECT_WITHIN(mirrored.y, behind.y, 2e-3);
}

Test(sky, aerial_perspective_gives_fog_the_colour_of_the_sky)
{
    const char *fog = EVEN_SKY ", 'fog': {'density': 100, 'light_color': '#ffffff',"
                               " 'aerial_perspective': 0.4}";
    EXPECT_BAKED(wall_under(fog, "'unshaded': true").x, 0.6 + 0.4 * 0.5);
}

Test(sky, mistakes_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"'background_mode': 'sky'", "environment.background_mode: the environment has no \"sky\""},
        {"'ambient_source': 'sky'", "the environment has no \"sky\""},
        {"'sky': {'sky_top_colour': '#000000'}", "did you mean \"sky_top_color\"?"},
        {"'sky': {'filter': false}", "sky.filter: this is for a sky with a \"panorama\""},
        {"'sky': {'panorama': 'a.png', 'sun_curve': 1}", "a sky without a \"panorama\""},
        {"'sky': {'panorama': 'missing.hdr'}", "missing.hdr"},
        {"'sky': {'sky_curve': 0}", "sky.sky_curve"},
        {"'sky': true", "environment.sky: expected an object"},
        {"'fog': {'mode': 'depht'}", "did you mean \"depth\"?"},
        {"'sky': {}, 'background_mode': 'color', 'fog': {'aerial_perspective': 1}",
         "fog.aerial_perspective: this needs a sky that gives"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(format_text("{'environment': {%s}}", cases[i][0]), NULL, cases[i][1]);
    }
}
