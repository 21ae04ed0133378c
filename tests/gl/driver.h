// The OpenGL back end in a test.
#ifndef PLUMB_TESTS_GL_DRIVER_H
#define PLUMB_TESTS_GL_DRIVER_H

#include "gpu/gl/gl.h"
#include "support/pixels.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>

#define ORIGINALS (&(plumb_shot_options){.originals = true})

// Skips the test for want of something that CI installs, or fails it under CI.
void skip_without(const char *reason);

// It lasts as long as the test.
plumb_gl *test_gl(void);

// A failure ends the test. The picture lasts until the next is drawn.
const plumb_image *draw_with_gl(const plumb_shot *shot);

// A scene 16 by 8 pixels in size, one unit to a pixel, with x to the right of the centre and y up.
// Its one object is a quad with the given keys. `shader` is the text of its material, after the
// shader_type; `more` is more keys of the scene, each followed by a comma.
const char *pixel_scene(const char *shader, const char *quad, const char *more);

#define WHOLE_FRAME "'scale': 20"

// How many pixels differ by more than `levels` in some channel.
int count_apart(const plumb_image *a, const plumb_image *b, int levels);

#endif
