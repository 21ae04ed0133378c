// Small scenes whose linear light can be worked out by hand.
#ifndef PLUMB_TESTS_ENVIRONMENT_LOOKING_H
#define PLUMB_TESTS_ENVIRONMENT_LOOKING_H

#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>

// The linear light at the very centre of a narrow view along `towards`, from the origin. `rest`
// holds the scene's other keys.
plumb_vec3 light_along(plumb_vec3 towards, const char *rest);

#define AHEAD ((plumb_vec3){0, 0, -1})

#define EXPECT_WITHIN(actual, expected, tolerance)                                                 \
    expect_within(actual, expected, tolerance, __LINE__)
#define EXPECT_NEAR(actual, expected) EXPECT_WITHIN(actual, expected, 2e-4)
void expect_within(double actual, double expected, double tolerance, int line);

#endif
