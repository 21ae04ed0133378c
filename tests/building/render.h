// Renders scenes through the public API. A failure ends the test.
#ifndef PLUMB_TESTS_BUILDING_RENDER_H
#define PLUMB_TESTS_BUILDING_RENDER_H

#include "plumbline/scene.h"

// The caller owns the image. Paths in `text` start at the project's root.
plumb_image *render_scene(const char *text, plumb_shot_options options);

// The red byte of a pixel.
int red_at(const plumb_image *image, int x, int y);

// The mean of the red channel, from 0 to 1.
double mean_red(const plumb_image *image);

#endif
