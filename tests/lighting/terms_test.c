// Each term against its textbook form, in double precision. The view is along the normal, so with
// the light at an angle A, N.L is cos A and both N.H and L.H are cos(A / 2).
#include "lighting/expect.h"

#define FOR_ANGLES_AND_ROUGHNESSES(degrees, tenths)                                                \
    for (int(degrees) = 0; (degrees) < 180; (degrees) += 17)                                       \
        for (int(tenths) = 3; (tenths) <= 10; (tenths)++)

static double cosine(double degrees)
{
    return cos(degrees * M_PI / 180);
}

static double schlick(double x)
{
    return pow(1 - x, 5);
}

static double smoothstep(double low, double high, double x)
{
    const double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

static double ggx(double n_dot_h, double alpha)
{
    return alpha * alpha / (M_PI * pow(n_dot_h * n_dot_h * (alpha * alpha - 1) + 1, 2));
}

static point rough_point(int tenths)
{
    point at = plain_point();
    at.roughness = (float)tenths / 10;
    return at;
}

static double diffuse_of(plumb_diffuse mode, int degrees, int tenths)
{
    const setup with = lit_by(sun_at(degrees), mode, PLUMB_SPECULAR_DISABLED);
    const point at = rough_point(tenths);
    return red_of(&with, &at);
}

Test(terms, diffuse_modes)
{
    FOR_ANGLES_AND_ROUGHNESSES(degrees, tenths)
    {
        const double r = tenths / 10.0;
        const double c = cosine(degrees);
        const double q = 2 * r * pow(cosine(degrees / 2.0), 2) - 0.5;
        EXPECT_NEAR(diffuse_of(PLUMB_DIFFUSE_LAMBERT, degrees, tenths), fmax(c, 0));
        EXPECT_NEAR(diffuse_of(PLUMB_DIFFUSE_BURLEY, degrees, tenths),
                    fmax(c, 0) * (1 + q * schlick(c)));
        EXPECT_NEAR(diffuse_of(PLUMB_DIFFUSE_LAMBERT_WRAP, degrees, tenths),
                    fmax(c + r, 0) / pow(1 + r, 2));
        EXPECT_NEAR(diffuse_of(PLUMB_DIFFUSE_TOON, degrees, tenths), smoothstep(-r, r, c));
    }
}

// A black surface with no energy compensation shows the bare lobe.
static setup lobe_setup(int degrees, plumb_specular mode, uint32_t writes)
{
    setup with = lit_by(sun_at(degrees), PLUMB_DIFFUSE_LAMBERT, mode);
    with.state.modes = PLUMB_MODE_AMBIENT_LIGHT_DISABLED;
    with.state.writes = writes;
    return with;
}

static point black_point(int tenths)
{
    point at = rough_point(tenths);
    at.albedo = (plumb_vec3){0, 0, 0};
    return at;
}

Test(terms, ggx_at_any_view)
{
    FOR_ANGLES_AND_ROUGHNESSES(degrees, tenths)
    {
        for (int tilt = 0; tilt < 90; tilt += 28) {
            setup with = lobe_setup(degrees, PLUMB_SPECULAR_SCHLICK_GGX, 0);
            with.lights[0].specular = 0.75f;
            point at = black_point(tenths);
            at.normal = plumb_vec3_scale(sun_at(tilt).direction, -3);
            at.specular = 0.25f; // F0 is 1%, and F90 49.5%
            const double alpha = pow(tenths / 10.0, 2);
            const double nl = fmax(cosine(degrees - tilt), 0);
            const double nv = cosine(tilt);
            const double visibility = 0.5 / (2 * nl * nv * (1 - alpha) + (nl + nv) * alpha);
            const double fresnel = 0.01 + 0.485 * schlick(cosine(degrees / 2.0));
            EXPECT_NEAR(red_of(&with, &at), M_PI * 0.75 * nl * visibility * fresnel *
                                                ggx(cosine(degrees / 2.0 - tilt), alpha));
        }
    }
}

Test(terms, burley_brightens_a_grazing_view)
{
    const setup with = lit_by(sun_at(0), PLUMB_DIFFUSE_BURLEY, PLUMB_SPECULAR_DISABLED);
    point at = plain_point();
    at.normal = (plumb_vec3){0.96f, 0, 0.28f};
    EXPECT_NEAR(red_of(&with, &at), 0.28 * pow(1 + 1.5 * schlick(0.28), 2));
}

Test(terms, a_perfect_mirror_has_no_highlight)
{
    const setup with = lobe_setup(0, PLUMB_SPECULAR_SCHLICK_GGX, 0);
    const point at = black_point(0);
    cr_expect_eq(red_of(&with, &at), 0);
}

Test(terms, a_metal_reflects_its_albedo_and_has_no_diffuse)
{
    const setup with = lobe_setup(0, PLUMB_SPECULAR_SCHLICK_GGX, 0);
    point at = rough_point(5);
    at.metallic = 1;
    at.albedo = (plumb_vec3){0.5f, 0.25f, 1};
    const plumb_vec3 color = shade_point(&with, &at).color; // F0 / (4 alpha^2)
    EXPECT_NEAR(color.x, 2);
    EXPECT_NEAR(color.y, 1);
    EXPECT_NEAR(color.z, 4);
}

Test(terms, the_toon_highlight_joins_the_diffuse_light)
{
    FOR_ANGLES_AND_ROUGHNESSES(degrees, tenths)
    {
        const setup with = lobe_setup(degrees, PLUMB_SPECULAR_TOON, 0);
        point at = rough_point(tenths);
        at.albedo.x = 0.5f;
        const double r = tenths / 10.0;
        const double middle = pow(1 - r, 2);
        const double highlight = smoothstep(middle - r / 2, middle + r / 2, cosine(degrees));
        EXPECT_NEAR(red_of(&with, &at),
                    0.5 * (fmax(cosine(degrees), 0) + M_PI * middle * highlight));
    }
}

Test(terms, anisotropy_stretches_the_lobe_along_its_flow)
{
    FOR_ANGLES_AND_ROUGHNESSES(degrees, tenths)
    {
        for (int across = 0; across < 2; across++) {
            const setup with =
                lobe_setup(degrees, PLUMB_SPECULAR_SCHLICK_GGX, PLUMB_WRITES_ANISOTROPY);
            point at = black_point(tenths);
            at.anisotropy = 5.0f / 6; // an aspect of one half
            at.anisotropy_flow = (plumb_vec2){(float)!across, (float)across};
            const double alpha = pow(tenths / 10.0, 2);
            const double width = across ? alpha / 2 : alpha * 2;
            const double nh = cosine(degrees / 2.0);
            const double nl = fmax(cosine(degrees), 0);
            const double d =
                1 / (M_PI * alpha * alpha * pow((1 - nh * nh) / (width * width) + nh * nh, 2));
            const double visibility = 0.5 / (nl + sqrt(width * width * (1 - nl * nl) + nl * nl));
            EXPECT_NEAR(red_of(&with, &at),
                        M_PI * nl * d * visibility * (0.04 + 0.96 * schlick(nh)));
        }
    }
}

Test(terms, clearcoat_adds_a_second_lobe)
{
    for (int degrees = 0; degrees < 180; degrees += 17) {
        const setup with = lobe_setup(degrees, PLUMB_SPECULAR_DISABLED, PLUMB_WRITES_CLEARCOAT);
        point at = black_point(10);
        at.clearcoat = 0.5f;
        at.clearcoat_roughness = 1;
        const double h = cosine(degrees / 2.0);
        EXPECT_NEAR(red_of(&with, &at), M_PI * 0.5 * fmax(cosine(degrees), 0) * ggx(h, 0.1) *
                                            (0.04 + 0.96 * schlick(h)) / (4 * (h * h + 1e-4)));
    }
}

Test(terms, rim_shines_whatever_the_lights_direction)
{
    const setup with = lobe_setup(180, PLUMB_SPECULAR_DISABLED, PLUMB_WRITES_RIM);
    point at = plain_point();
    at.normal = (plumb_vec3){0.8f, 0, 0.6f};
    at.roughness = 0.875f;
    at.albedo.x = 0.5f;
    at.rim = 0.5f;
    at.rim_tint = 0.5f;
    EXPECT_NEAR(red_of(&with, &at), 0.5 * M_PI * (0.4 * 0.4) * 0.5 * 0.75);
}

Test(terms, backlight_fills_what_the_diffuse_term_leaves)
{
    point at = plain_point();
    at.backlight.x = 0.25f;
    setup with = lobe_setup(60, PLUMB_SPECULAR_DISABLED, PLUMB_WRITES_BACKLIGHT);
    EXPECT_NEAR(red_of(&with, &at), 0.625);
    with.lights[0] = sun_at(170);
    EXPECT_NEAR(red_of(&with, &at), 0.25);
}
