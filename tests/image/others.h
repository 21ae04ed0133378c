// stb's PNG decoder and its encoders, which share no code with what they check.
#ifndef PLUMB_TESTS_IMAGE_OTHERS_H
#define PLUMB_TESTS_IMAGE_OTHERS_H

#include "plumbline/image.h"

// As RGBA16, whatever the file's depth. The caller frees the pixels.
plumb_image decode_png_otherwise(const char *path);

// `extension` is "tga", "bmp" or "hdr"; the pixels have three channels. Returns a scratch path.
const char *encode_otherwise(const char *extension, int width, int height, const void *pixels);

#endif
