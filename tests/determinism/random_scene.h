#ifndef PLUMB_TESTS_RANDOM_SCENE_H
#define PLUMB_TESTS_RANDOM_SCENE_H

#include "plumbline/scene.h"

#include <stdint.h>

// The text of a lit scene of overlapping opaque, blended and cut-out objects, with C ports and a
// .gdshader. Odd seeds use MSAA. Writes the shader into the scratch folder.
const char *random_scene(uint32_t seed);

// Parses and draws a scene with a new registry and context. The caller owns the image.
plumb_image *draw_scene_text(const char *text, plumb_context_options options);

#endif
