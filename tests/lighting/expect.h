#ifndef PLUMB_TESTS_LIGHTING_EXPECT_H
#define PLUMB_TESTS_LIGHTING_EXPECT_H

#include "lighting/bench.h"

#include <criterion/criterion.h>
#include <math.h>

// Within one part in ten thousand, a fortieth of an 8-bit level at white.
#define EXPECT_NEAR(actual, expected) expect_near(actual, expected, __LINE__)

static inline void expect_near(double actual, double expected, int line)
{
    cr_expect(fabs(actual - expected) <= 1e-4 * fabs(expected) + 1e-6,
              "line %d: got %.7g, expected %.7g", line, actual, expected);
}

// A white light of energy 1 that stands `degrees` from +Z, towards +X.
static inline plumb_light sun_at(double degrees)
{
    const double angle = degrees * M_PI / 180;
    return (plumb_light){.type = PLUMB_LIGHT_DIRECTIONAL,
                         .direction = {(float)-sin(angle), 0, (float)-cos(angle)},
                         .color = {1, 1, 1},
                         .specular = 1};
}

static inline setup lit_by(plumb_light light, plumb_diffuse diffuse, plumb_specular specular)
{
    return (setup){
        .state = {.diffuse = diffuse, .specular = specular}, .lights = {light}, .light_count = 1};
}

static inline double red_of(const setup *with, const point *at)
{
    return shade_point(with, at).color.x;
}

#endif
