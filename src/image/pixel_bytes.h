// The room that an image's pixels take.
#ifndef PLUMB_IMAGE_PIXEL_BYTES_H
#define PLUMB_IMAGE_PIXEL_BYTES_H

#include "plumbline/image.h"

static inline size_t plumb_pixel_bytes(plumb_pixel_format format)
{
    static const size_t bytes[] = {[PLUMB_RGBA8] = 4, [PLUMB_RGBA16] = 8, [PLUMB_RGBA_FLOAT] = 16};
    return bytes[format];
}

#endif
