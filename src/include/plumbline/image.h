// Images in memory and on disk. All calls are thread-safe and keep no argument.
#ifndef PLUMBLINE_IMAGE_H
#define PLUMBLINE_IMAGE_H

#include "plumbline/status.h"

#include <stddef.h>

// The greatest width or height of a frame, an image or a texture.
#define PLUMB_MAX_IMAGE_SIZE 16384

typedef enum plumb_pixel_format {
    PLUMB_RGBA8,      // uint8_t
    PLUMB_RGBA16,     // uint16_t, in the machine's byte order
    PLUMB_RGBA_FLOAT, // float
} plumb_pixel_format;

// Four channels a pixel, rows from the top, no padding. Alpha is not premultiplied.
typedef struct plumb_image {
    int width, height;
    plumb_pixel_format format;
    void *pixels;
} plumb_image;

// A rectangle of pixels, from the top left. Zeroed, it stands for all of them.
typedef struct plumb_region {
    int x, y, width, height;
} plumb_region;

// The pixels start undefined. On PLUMB_OK the caller owns *out; otherwise it is NULL.
plumb_status plumb_image_create(int width, int height, plumb_pixel_format format, plumb_image **out,
                                plumb_error *err);

// Reads PNG, JPEG, TGA, BMP or Radiance HDR as stored: colour-space data is never applied.
plumb_status plumb_image_load(const char *path, plumb_image **out, plumb_error *err);

// The same from memory. `name` stands for the file in messages.
plumb_status plumb_image_decode(const void *bytes, size_t size, const char *name, plumb_image **out,
                                plumb_error *err);

// Writes an 8- or 16-bit image as PNG, replacing any file at `path` atomically.
plumb_status plumb_image_save_png(const plumb_image *image, const char *path, plumb_error *err);

// Writes a float image as Radiance HDR, in the same way. That keeps about two digits of a pixel's
// greatest channel, and no alpha; what is negative or NaN becomes 0.
plumb_status plumb_image_save_hdr(const plumb_image *image, const char *path, plumb_error *err);

// Accepts NULL.
void plumb_image_destroy(plumb_image *image);

#endif
