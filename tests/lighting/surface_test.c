// What happens around the lights: normals, ambient light, reflection, alpha and fog.
#include "lighting/expect.h"

static setup ambient_only(uint32_t modes, uint32_t writes)
{
    return (setup){.state = {.modes = modes, .writes = writes}, .ambient = {0.25f, 0.25f, 0.25f}};
}

Test(surface, the_total_has_emission_ambient_and_occluded_light)
{
    setup with = lit_by(sun_at(0), PLUMB_DIFFUSE_LAMBERT, PLUMB_SPECULAR_DISABLED);
    with.ambient.x = 0.25f;
    with.state.writes = PLUMB_WRITES_AO;
    point at = plain_point();
    at.albedo.x = 0.5f;
    at.emission.x = 0.125f;
    at.metallic = 0.25f;
    at.ao = 0.5f;
    at.ao_light_affect = 0.5f;
    EXPECT_NEAR(red_of(&with, &at), 0.125 + 0.75 * 0.5 * (0.25 * 0.5 + 0.75));
    with.state.modes = PLUMB_MODE_AMBIENT_LIGHT_DISABLED;
    EXPECT_NEAR(red_of(&with, &at), 0.125 + 0.75 * 0.5 * 0.75);
    with.state.modes = PLUMB_MODE_UNSHADED;
    EXPECT_NEAR(red_of(&with, &at), 0.5);
}

Test(surface, irradiance_is_mixed_into_the_ambient_light)
{
    const setup with = ambient_only(0, PLUMB_WRITES_IRRADIANCE);
    point at = plain_point();
    at.irradiance = (plumb_vec4){1, 0, 0, 0.5f};
    EXPECT_NEAR(red_of(&with, &at), 0.625);
}

static point white_metal_under_radiance(void)
{
    point at = plain_point();
    at.metallic = 1;
    at.radiance = (plumb_vec4){2, 2, 2, 0.25f};
    return at;
}

Test(surface, a_white_metal_mirrors_all_radiance_at_any_roughness)
{
    const setup with = ambient_only(0, PLUMB_WRITES_RADIANCE);
    point at = white_metal_under_radiance();
    for (int tenths = 0; tenths <= 10; tenths++) {
        at.roughness = (float)tenths / 10;
        EXPECT_NEAR(red_of(&with, &at), 0.5);
    }
}

Test(surface, a_smooth_dielectric_mirrors_by_schlick)
{
    const setup with = ambient_only(0, PLUMB_WRITES_RADIANCE);
    point at = plain_point();
    at.albedo.x = 0;
    at.roughness = 0;
    at.normal = (plumb_vec3){0.96f, 0, 0.28f};
    at.radiance = (plumb_vec4){1, 1, 1, 1};
    cr_expect_float_eq(red_of(&with, &at), 0.04 + 0.96 * pow(0.72, 5), 3e-4);
}

Test(surface, dim_ambient_light_occludes_radiance)
{
    setup with = ambient_only(0, PLUMB_WRITES_RADIANCE | PLUMB_WRITES_AO);
    point at = white_metal_under_radiance();
    at.ao = 0.125f;
    EXPECT_NEAR(red_of(&with, &at), 0.5 * 8 * 0.25 * 0.125);
    with.state.modes = PLUMB_MODE_SPECULAR_OCCLUSION_DISABLED;
    EXPECT_NEAR(red_of(&with, &at), 0.5);
}

Test(surface, a_bent_normal_occludes_by_the_ratio_of_two_caps)
{
    const setup with = ambient_only(0, PLUMB_WRITES_RADIANCE | PLUMB_WRITES_BENT_NORMAL_MAP);
    point at = white_metal_under_radiance();
    at.ao = 0.36f; // a cone of cosine 0.8, inside the lobe's of cosine 0.1
    at.bent_normal_map = (plumb_vec3){0.5f, 0.5f, 1};
    EXPECT_NEAR(red_of(&with, &at), 0.5 * 0.2 / 0.9);
    at.roughness = 0.1f;
    at.bent_normal_map.x = 1;
    EXPECT_NEAR(red_of(&with, &at), 0);
}

Test(surface, a_normal_map_turns_the_normal_by_its_depth)
{
    const setup with = {.state.writes = PLUMB_WRITES_NORMAL_MAP, .describe = true};
    point at = plain_point();
    at.normal_map = (plumb_vec3){0.5f, 0.8f, 0};
    at.roughness = 0.5f;
    outcome result = shade_point(&with, &at);
    EXPECT_NEAR(result.color.y, 0.8);
    EXPECT_NEAR(result.color.z, 0.9);
    EXPECT_NEAR(result.roughness, 64.0 / 127);
    at.normal_map_depth = 0.5f;
    result = shade_point(&with, &at);
    EXPECT_NEAR(result.color.y, 0.5 + 0.5 * 0.3 / sqrt(0.9));
}

static outcome first_of_quad(const setup *with, const point quad[4])
{
    outcome outcomes[4];
    bench_for(PLUMB_ISA_BEST)->run(with, quad, 4, outcomes);
    return outcomes[0];
}

// Head on, a white metal's highlight is 1 / (4 r^4).
static double squared_roughness_beside(plumb_vec3 normal, uint32_t writes)
{
    setup with = lit_by(sun_at(0), PLUMB_DIFFUSE_LAMBERT, PLUMB_SPECULAR_SCHLICK_GGX);
    with.state.modes = PLUMB_MODE_AMBIENT_LIGHT_DISABLED;
    with.state.writes = writes;
    point at = plain_point();
    at.metallic = 1;
    at.roughness = 0.5f;
    point quad[4] = {at, at, at, at};
    quad[1].normal = normal;
    return 0.5 / sqrt((double)first_of_quad(&with, quad).color.x);
}

Test(surface, the_limiter_roughens_opaque_curves_up_to_its_limit)
{
    EXPECT_NEAR(squared_roughness_beside((plumb_vec3){0.28f, 0, 0.96f}, 0), 0.25 + 0.04);
    EXPECT_NEAR(squared_roughness_beside((plumb_vec3){1, 0, 0}, 0), 0.25 + 0.18);
    EXPECT_NEAR(squared_roughness_beside((plumb_vec3){1, 0, 0}, PLUMB_WRITES_ALPHA), 0.25);
}

Test(surface, fog_and_the_premultiplier_apply_to_unshaded_colours_too)
{
    setup with =
        ambient_only(PLUMB_MODE_UNSHADED, PLUMB_WRITES_FOG | PLUMB_WRITES_PREMUL_ALPHA_FACTOR);
    point at = plain_point();
    at.fog = (plumb_vec4){0.2f, 0, 0, 0.25f};
    at.premul_alpha_factor = 0.5f;
    EXPECT_NEAR(red_of(&with, &at), 0.4);
    with.state.modes |= PLUMB_MODE_FOG_DISABLED;
    EXPECT_NEAR(red_of(&with, &at), 0.5);
}

Test(alpha, the_scissor_keeps_its_threshold_and_makes_it_opaque)
{
    const setup with = ambient_only(0, PLUMB_WRITES_ALPHA | PLUMB_WRITES_ALPHA_SCISSOR);
    point at = plain_point();
    at.alpha = at.alpha_scissor_threshold = 0.3f;
    cr_expect_not(shade_point(&with, &at).discarded);
    cr_expect_eq(shade_point(&with, &at).alpha, 1);
    at.alpha = nextafterf(0.3f, 0);
    cr_expect(shade_point(&with, &at).discarded);
}

Test(alpha, the_hash_keeps_a_share_equal_to_alpha)
{
    enum {
        SIDE = 128,
        COUNT = SIDE * SIDE,
    };
    static point points[COUNT];
    static outcome outcomes[COUNT];
    const setup with = ambient_only(0, PLUMB_WRITES_ALPHA | PLUMB_WRITES_ALPHA_HASH);
    for (int fifths = 0; fifths <= 5; fifths++) {
        for (int i = 0; i < COUNT; i++) {
            const int x = i / 4 % (SIDE / 2) * 2 + i % 2;
            const int y = i / 4 / (SIDE / 2) * 2 + i / 2 % 2;
            points[i] = plain_point();
            points[i].vertex = (plumb_vec3){(float)x * 0.011f, (float)y * 0.011f, -2};
            points[i].alpha = (float)fifths / 5;
        }
        bench_for(PLUMB_ISA_BEST)->run(&with, points, COUNT, outcomes);
        int kept = 0;
        for (int i = 0; i < COUNT; i++) {
            kept += !outcomes[i].discarded;
        }
        cr_expect_float_eq((double)kept / COUNT, fifths / 5.0, 0.02, "kept %d", kept);
    }
}

Test(alpha, an_antialiased_edge_is_one_pixel_wide)
{
    const setup with = ambient_only(0, PLUMB_WRITES_ALPHA | PLUMB_WRITES_ALPHA_ANTIALIASING);
    point at = plain_point();
    at.alpha = 0.32f;
    at.alpha_antialiasing_edge = 0.3f;
    point quad[4] = {at, at, at, at};
    quad[1].alpha = 0.42f;
    EXPECT_NEAR(first_of_quad(&with, quad).alpha, 0.7);
    quad[2].alpha_texture_coordinate.y = 2; // two texels a pixel: one level down
    quad[3].alpha_texture_coordinate.y = 2;
    quad[0].alpha_antialiasing_edge = 0.425f;
    EXPECT_NEAR(first_of_quad(&with, quad).alpha, (0.4 - 0.425) / 0.125 + 0.5);
}

Test(alpha, shadow_to_opacity_clears_what_is_lit)
{
    setup with = ambient_only(PLUMB_MODE_SHADOW_TO_OPACITY, PLUMB_WRITES_ALPHA);
    const point at = plain_point();
    EXPECT_NEAR(shade_point(&with, &at).alpha, 0.25 * sqrt(3));
    with.lights[with.light_count++] = sun_at(0);
    cr_expect_eq(shade_point(&with, &at).alpha, 0);
}
