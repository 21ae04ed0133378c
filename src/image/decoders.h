// The readers of each file format. Their messages leave the file's name to the caller.
#ifndef PLUMB_IMAGE_DECODERS_H
#define PLUMB_IMAGE_DECODERS_H

#include "plumbline/image.h"

#include <stdint.h>

plumb_status plumb_png_decode(const void *bytes, size_t size, plumb_image **out, plumb_error *err);

// JPEG, TGA, BMP and Radiance HDR.
plumb_status plumb_stb_decode(const void *bytes, size_t size, plumb_image **out, plumb_error *err);

// Refuses a size past the limit, and one of more than `most_pixels`: all that the file's bytes
// could hold at its format's best compression.
plumb_status plumb_image_check_size(int64_t width, int64_t height, uint64_t most_pixels,
                                    plumb_error *err);

#define PLUMB_CUT_SHORT "the file is cut short"

#endif
