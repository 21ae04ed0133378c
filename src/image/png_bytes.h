#ifndef PLUMB_IMAGE_PNG_BYTES_H
#define PLUMB_IMAGE_PNG_BYTES_H

#include "plumbline/image.h"

// An 8- or 16-bit image as a PNG file's bytes, which the caller frees; NULL when memory runs out.
unsigned char *plumb_png_encode(const plumb_image *image, size_t *size);

#endif
