#include "environment/looking.h"
#include "support/pixels.h"

// The red of a black, unshaded ball whose nearest point lies `distance` away, in white fog.
static double fog_on_ball(plumb_vec3 towards, float distance, const char *fog, const char *params,
                          const char *lights)
{
    const plumb_vec3 at = plumb_vec3_scale(plumb_vec3_normalize(towards), distance + 0.001f);
    return light_along(towards,
                       format_text("'environment': {'fog': {'light_color': '#ffffff', %s}},"
                                   " 'lights': [%s], 'objects': [{'mesh': 'sphere', 'scale': 0.002,"
                                   " 'position': [%.9g, %.9g, %.9g], 'material': {'shader':"
                                   " 'standard', 'params': {'albedo': '#000000', 'unshaded': true"
                                   "%s}}}]",
                                   fog, lights, at.x, at.y, at.z, params))
        .x;
}

static double fog_at(float distance, const char *fog)
{
    return fog_on_ball(AHEAD, distance, fog, "", "");
}

Test(fog, thickens_exponentially_with_distance)
{
    for (uint32_t i = 0; i < 20; i++) {
        const float distance = 2 + 60 * plumb_random(1, i);
        const float density = 0.1f * plumb_random(2, i);
        EXPECT_NEAR(fog_at(distance, format_text("'density': %.9g, 'light_energy': 2", density)),
                    2 * (1 - exp(-(double)distance * density)));
    }
    EXPECT_NEAR(fog_at(50, "'enabled': true"), 1 - exp(-0.5));
    EXPECT_NEAR(fog_at(50, "'density': -1"), 0);
}

Test(fog, in_depth_mode_follows_a_smooth_step)
{
    const char *fog = "'mode': 'depth', 'depth_begin': 10, 'depth_end': 50, 'depth_curve': 2,"
                      " 'density': 0.8";
    EXPECT_NEAR(fog_at(9, fog), 0);
    EXPECT_NEAR(fog_at(20, fog), 0.8 * pow(0.25 * 0.25 * 2.5, 2));
    EXPECT_NEAR(fog_at(60, fog), 0.8);
    EXPECT_NEAR(fog_at(55, "'mode': 'depth'"), 0.5);
    EXPECT_NEAR(fog_at(50.5f, "'mode': 'depth', 'depth_end': 0"), 0.5);
    EXPECT_NEAR(fog_at(19, "'mode': 'depth', 'depth_begin': 30, 'depth_end': 20"), 0);
    EXPECT_NEAR(fog_at(21, "'mode': 'depth', 'depth_begin': 30, 'depth_end': 20"), 1);
}

Test(fog, by_height_counts_where_it_is_the_thicker)
{
    const plumb_vec3 down = {0, -3, -4};
    const char *low = "'height': -1, 'height_density': 0.2";
    EXPECT_NEAR(fog_on_ball(down, 10, low, "", ""), 1 - exp(-0.2 * 5));
    EXPECT_NEAR(fog_at(10, low), 1 - exp(-0.1));
    EXPECT_NEAR(fog_at(10, "'height': -3, 'height_density': -0.2"), 1 - exp(-0.2 * 3));
}

Test(fog, glows_about_each_sun)
{
    const char *suns = "{'type': 'directional', 'look_at': [0, -3, 4], 'energy': 2},"
                       " {'type': 'directional', 'look_at': [0, 0, -1]}, {'type': 'omni'}";
    const double glow = 1 + 0.3 * M_PI * 2 * pow(0.8, 8);
    EXPECT_NEAR(fog_on_ball(AHEAD, 10, "'sun_scatter': 0.3", "", suns), glow * (1 - exp(-0.1)));
    EXPECT_NEAR(light_along(AHEAD, format_text("'environment': {'fog': {'light_color': '#ffffff',"
                                               " 'sun_scatter': 0.3}}, 'lights': [%s]",
                                               suns))
                    .x,
                glow);
}

Test(fog, can_be_switched_off_by_the_scene_or_the_material)
{
    EXPECT_NEAR(fog_at(50, "'enabled': false"), 0);
    EXPECT_NEAR(fog_on_ball(AHEAD, 50, "'enabled': true", ", 'disable_fog': true", ""), 0);
}

Test(fog, hides_the_background_by_sky_affect)
{
    const plumb_vec3 light =
        light_along(AHEAD, "'environment': {'background': [0.5, 0, 0], 'fog':"
                           " {'light_color': [0, 1, 0], 'sky_affect': 0.25, 'density': 0}}");
    EXPECT_NEAR(light.x, 0.75 * decode_srgb(0.5));
    EXPECT_NEAR(light.y, 0.25);
}

Test(fog, leaves_canvas_passes_alone)
{
    scratch_write("red.gdshader",
                  "shader_type canvas_item; void fragment() { COLOR = vec4(1.0, 0.0, 0.0, 1.0); }");
    const plumb_shot *shot =
        load_shot("{'size': [2, 2], 'environment': {'fog': {'height': 9, 'height_density': 9}},"
                  " 'passes': [{'material': {'shader': 'red.gdshader'}}]}",
                  NULL);
    cr_expect_arr_eq(render_shot(shot)->pixels, ((uint8_t[]){255, 0, 0, 255}), 4);
}
