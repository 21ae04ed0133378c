// Writes Radiance HDR, through stb_image_write.
#include "base/files.h"
#include "plumbline/image.h"
#include "plumbline/maths.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

static void write_bytes(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
}

// The format has no sign, NaN or infinity.
static float storable(float x)
{
    const float greatest = 1e38f;
    const float at_least_zero = x > 0 ? x : 0;
    return at_least_zero < greatest ? at_least_zero : greatest;
}

// Returns false if memory runs out.
static bool encode(const plumb_image *image, FILE *stream)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    plumb_vec3 *colors = calloc(count, sizeof *colors);
    const plumb_vec4 *pixels = image->pixels;
    for (size_t i = 0; colors && i < count; i++) {
        colors[i] =
            (plumb_vec3){storable(pixels[i].x), storable(pixels[i].y), storable(pixels[i].z)};
    }
    const bool whole = colors && stbi_write_hdr_to_func(write_bytes, stream, image->width,
                                                        image->height, 3, (const float *)colors);
    free(colors);
    return whole && !ferror(stream);
}

plumb_status plumb_image_save_hdr(const plumb_image *image, const char *path, plumb_error *err)
{
    if (image->format != PLUMB_RGBA_FLOAT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: only a float image is saved as HDR", path);
    }
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const bool encoded = encode(image, stream);
    const plumb_status status = fclose(stream) == 0 && encoded
                                    ? plumb_file_write(path, bytes, size, err)
                                    : PLUMB_FAIL_MEMORY(err);
    free(bytes);
    return status;
}
