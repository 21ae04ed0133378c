#include "others.h"

#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

plumb_image decode_png_otherwise(const char *path)
{
    plumb_image image = {.format = PLUMB_RGBA16};
    image.pixels = stbi_load_16(path, &image.width, &image.height, NULL, 4);
    cr_assert_not_null(image.pixels, "%s", path);
    return image;
}

const char *encode_otherwise(const char *extension, int width, int height, const void *pixels)
{
    const char *path = scratch_path(format_text("picture.%s", extension));
    if (strcmp(extension, "tga") == 0) {
        cr_assert(stbi_write_tga(path, width, height, 3, pixels));
    } else if (strcmp(extension, "bmp") == 0) {
        cr_assert(stbi_write_bmp(path, width, height, 3, pixels));
    } else {
        cr_assert(stbi_write_hdr(path, width, height, 3, pixels));
    }
    return path;
}
