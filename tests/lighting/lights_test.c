// A white Lambert surface facing a light of energy 1 shows that light's attenuation.
#include "lighting/expect.h"

static plumb_light omni_above(float height, float range, float attenuation)
{
    return (plumb_light){.type = PLUMB_LIGHT_OMNI,
                         .position = {0, 0, height - 2},
                         .color = {1, 1, 1},
                         .specular = 0.5f,
                         .range = range,
                         .attenuation = attenuation};
}

static double brightness_under(plumb_light light)
{
    const setup with = lit_by(light, PLUMB_DIFFUSE_LAMBERT, PLUMB_SPECULAR_DISABLED);
    const point at = plain_point();
    return red_of(&with, &at);
}

Test(lights, the_sconce_falls_off_with_the_square_inside_its_window)
{
    EXPECT_NEAR(brightness_under(omni_above(1, 5, 2)), 0.99680256);
    EXPECT_NEAR(brightness_under(omni_above(2.5f, 5, 2)), 0.140625);
    EXPECT_NEAR(brightness_under(omni_above(4, 5, 2)), 0.02178576);
    cr_expect_eq(brightness_under(omni_above(5.001f, 5, 2)), 0);
}

Test(lights, every_attenuation_is_a_power_of_the_distance)
{
    const float exponents[] = {0, 1, 2, 0.5f, 3.25f, -1};
    for (size_t i = 0; i < PLUMB_COUNT(exponents); i++) {
        for (int eighths = 1; eighths < 48; eighths++) {
            const double d = eighths / 8.0;
            EXPECT_NEAR(brightness_under(omni_above((float)d, 6, exponents[i])),
                        pow(1 - pow(d / 6, 4), 2) * pow(d, -exponents[i]));
        }
    }
}

Test(lights, a_light_on_the_surface_gives_a_finite_colour)
{
    cr_expect(isfinite(brightness_under(omni_above(0, 5, 2))));
}

Test(lights, a_spot_fades_towards_its_cone)
{
    const float exponents[] = {1, 0.5f, 4};
    for (size_t i = 0; i < PLUMB_COUNT(exponents); i++) {
        for (int degrees = 0; degrees < 60; degrees += 7) {
            plumb_light spot = omni_above(1, 1000, 1);
            spot.type = PLUMB_LIGHT_SPOT;
            spot.direction = sun_at(degrees).direction;
            spot.cos_angle = (float)cos(M_PI / 4);
            spot.angle_attenuation = exponents[i];
            const double rim = (1 - cos(degrees * M_PI / 180)) / (1 - cos(M_PI / 4));
            EXPECT_NEAR(brightness_under(spot),
                        1 - pow(fmin(fmax(rim, 1e-4), 1), 1 / exponents[i]));
        }
    }
}

Test(lights, lights_add_by_colour)
{
    setup with = lit_by(sun_at(60), PLUMB_DIFFUSE_LAMBERT, PLUMB_SPECULAR_DISABLED);
    with.lights[0].color = (plumb_vec3){2, 1, 0};
    with.lights[with.light_count++] = omni_above(2.5f, 5, 2);
    const point at = plain_point();
    const plumb_vec3 color = shade_point(&with, &at).color;
    EXPECT_NEAR(color.x, 1.140625);
    EXPECT_NEAR(color.y, 0.640625);
    EXPECT_NEAR(color.z, 0.140625);
}

Test(lights, a_shaders_light_function_replaces_both_sums)
{
    setup with = lit_by(omni_above(2.5f, 5, 2), PLUMB_DIFFUSE_BURLEY, PLUMB_SPECULAR_SCHLICK_GGX);
    with.lights[0].specular = 0.25f;
    with.lights[with.light_count++] = omni_above(7, 5, 2);
    with.state.writes = PLUMB_WRITES_LIGHT | PLUMB_WRITES_ALPHA;
    point at = plain_point();
    at.albedo = (plumb_vec3){0.5f, 0.5f, 0.5f};
    const outcome result = shade_point(&with, &at);
    EXPECT_NEAR(result.color.x, 0.5 * M_PI * 0.140625);
    EXPECT_NEAR(result.color.z, 0.5 * M_PI * 0.140625 + 0.5);
    EXPECT_NEAR(result.alpha, 0.5);
}

Test(lights, light_vertex_moves_the_lit_point)
{
    setup with = lit_by(omni_above(1, 5, 2), PLUMB_DIFFUSE_LAMBERT, PLUMB_SPECULAR_DISABLED);
    with.state.writes = PLUMB_WRITES_LIGHT_VERTEX;
    point at = plain_point();
    at.light_vertex = (plumb_vec3){0, 0, -3.5f};
    EXPECT_NEAR(red_of(&with, &at), 0.140625);
}

Test(lights, vertex_lighting_is_lambert_and_blinn)
{
    setup with = lit_by(sun_at(20), PLUMB_DIFFUSE_BURLEY, PLUMB_SPECULAR_SCHLICK_GGX);
    with.state.modes = PLUMB_MODE_VERTEX_LIGHTING;
    point at = plain_point();
    at.roughness = 0.7f;
    const double shininess = 62.5;
    const double n_dot_l = cos(M_PI / 9);
    EXPECT_NEAR(red_of(&with, &at),
                n_dot_l * (1 + 0.04 * pow(cos(M_PI / 18), shininess) * (shininess + 2) / 8));
}
