#include "lighting/expect.h"

static plumb_vec3 mapped(plumb_tonemap curve, float exposure, float white, plumb_vec3 color)
{
    const plumb_environment environment = {.tonemap = curve, .exposure = exposure, .white = white};
    return bench_for(PLUMB_ISA_BEST)->tonemap(&environment, color);
}

static double mapped_grey(plumb_tonemap curve, float exposure, float white, float grey)
{
    return mapped(curve, exposure, white, (plumb_vec3){grey, grey, grey}).y;
}

// As Hable gives it, with Godot's shoulder strength and a bias of 2 on the colour and on white.
static double hable(double x)
{
    x *= 2;
    return (x * (0.22 * x + 0.1 * 0.3) + 0.2 * 0.01) / (x * (0.22 * x + 0.3) + 0.2 * 0.3) -
           0.01 / 0.3;
}

static double hill(double x)
{
    x *= 1.8;
    return (x * x + 0.0245786 * x - 0.000090537) / (0.983729 * x * x + 0.432951 * x + 0.238081);
}

Test(tonemap, greys_follow_each_curve)
{
    for (int stop = -8; stop <= 6; stop++) {
        const float grey = ldexpf(1, stop);
        const double x = 1.5 * grey;
        EXPECT_NEAR(mapped_grey(PLUMB_TONEMAP_LINEAR, 1.5f, 4, grey), x);
        EXPECT_NEAR(mapped_grey(PLUMB_TONEMAP_REINHARD, 1.5f, 4, grey), x * (1 + x / 16) / (1 + x));
        EXPECT_NEAR(mapped_grey(PLUMB_TONEMAP_FILMIC, 1.5f, 4, grey), hable(x) / hable(4));
        EXPECT_NEAR(mapped_grey(PLUMB_TONEMAP_ACES, 1.5f, 4, grey), hill(x) / hill(4));
    }
}

Test(tonemap, aces_mixes_the_channels)
{
    const double r = hill(0.59719) / hill(1);
    const double g = hill(0.076) / hill(1);
    const double b = hill(0.0284) / hill(1);
    const plumb_vec3 color = mapped(PLUMB_TONEMAP_ACES, 1, 1, (plumb_vec3){1, 0, 0});
    EXPECT_NEAR(color.x, 1.60475 * r - 0.53108 * g - 0.07367 * b);
    EXPECT_NEAR(color.y, -0.10208 * r + 1.10813 * g - 0.00605 * b);
    EXPECT_NEAR(color.z, -0.00327 * r - 0.07276 * g + 1.07602 * b);
}

// The curve as its author gives it, from the slope of the toe at middle grey.
static double agx_curve(double x, double contrast, double white)
{
    const double toe = (1 / 0.18 - 1) * pow(0.18, contrast);
    const double slope =
        contrast * pow(0.18, contrast - 1) * toe / pow(pow(0.18, contrast) + toe, 2);
    const double reach = (white - 0.18) * (white - 0.18) / 0.82 * slope;
    const double over = x - 0.18;
    return x < 0.18 ? pow(x, contrast) / (pow(x, contrast) + toe)
                    : fmin(0.18 + slope * over * (1 + over / reach) / (1 + slope * over / 0.82), 1);
}

static plumb_vec3 agx(float contrast, float white, plumb_vec3 color)
{
    const plumb_environment environment = {
        .tonemap = PLUMB_TONEMAP_AGX, .exposure = 1, .white = white, .contrast = contrast};
    return bench_for(PLUMB_ISA_BEST)->tonemap(&environment, color);
}

Test(tonemap, agx_keeps_greys_on_its_curve)
{
    for (int stop = -8; stop <= 6; stop++) {
        const float x = ldexpf(1, stop);
        const plumb_vec3 grey = {x, x, x};
        EXPECT_NEAR(agx(1.25f, 16.29f, grey).x, agx_curve(x, 1.25, 16.29));
        EXPECT_NEAR(agx(1.8f, 5, grey).y, agx_curve(x, 1.8, 5));
        EXPECT_NEAR(agx(1, 0.5f, grey).z, agx_curve(x, 1, 2));
    }
    EXPECT_NEAR(agx(1.25f, 16.29f, (plumb_vec3){-1, -1, -1}).x, 0);
    EXPECT_NEAR(agx(1.25f, 16.29f, (plumb_vec3){INFINITY, 0, 0}).y, 1);
}

Test(tonemap, agx_mixes_the_channels)
{
    const double r = agx_curve(0.373787 * 4, 1.25, 8);
    const double g = agx_curve(0.754138 * 4, 1.25, 8);
    const double b = agx_curve(0.178872 * 4, 1.25, 8);
    const plumb_vec3 color = agx(1.25f, 8, (plumb_vec3){0, 4, 0});
    EXPECT_NEAR(color.x, 1.964887 * r - 0.855988 * g - 0.108899 * b);
    EXPECT_NEAR(color.y, -0.299313 * r + 1.326398 * g - 0.027085 * b);
    EXPECT_NEAR(color.z, -0.164353 * r - 0.238184 * g + 1.402537 * b);
}

Test(tonemap, white_is_at_least_one_and_extremes_stay_at_their_ends)
{
    for (plumb_tonemap curve = PLUMB_TONEMAP_REINHARD; curve <= PLUMB_TONEMAP_ACES; curve++) {
        EXPECT_NEAR(mapped_grey(curve, 1, 0.25f, 1), 1);
        cr_expect_geq(mapped_grey(curve, 1, 6, INFINITY), 1);
        cr_expect_leq(mapped_grey(curve, 1, 6, -3), 1e-6);
    }
}
