#ifndef PLUMB_IMAGE_PNG_BYTES_H
#define PLUMB_IMAGE_PNG_BYTES_H

#include "plumbline/image.h"

// An 8- or 16-bit image as a PNG file's bytes, which the caller frees; NULL when memory runs out.
unsigned char *plumb_png_encode(const plumb_image *image, size_t *size);

// For a whole PNG that holds only pixels and text: removes the text, and gives the size that is
// left. For anything else it gives 0, and the bytes are spoilt.
size_t plumb_png_strip(unsigned char *bytes, size_t size);

enum {
    PLUMB_PNG_SIGNATURE_SIZE = 8,
    PLUMB_PNG_CHUNK_START = 8,  // the length and the type
    PLUMB_PNG_CHUNK_EXTRA = 12, // those and the CRC
};

#endif
