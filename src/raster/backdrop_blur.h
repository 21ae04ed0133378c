// The mipmaps of a canvas_item shader's screen texture, which Godot blurs as it shrinks them.
#ifndef PLUMB_RASTER_BACKDROP_BLUR_H
#define PLUMB_RASTER_BACKDROP_BLUR_H

#include "plumbline/texture.h"

// For plumb_texture_options.halve, with 8-bit images.
bool plumb_backdrop_halve(const plumb_image *from, plumb_image *half);

#endif
