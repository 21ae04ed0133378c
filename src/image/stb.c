// JPEG, TGA, BMP and Radiance HDR, through stb_image. It is compiled here, with our flags and
// without its SIMD, so that a JPEG gives the same pixels on every machine.
#include "image/decoders.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
// A damaged JPEG can leave blocks unwritten: they must be the same on every run.
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
// Only conversions between bytes and floats call pow, and we ask for none: keep libm's unlinked.
#define pow(x, y) ((x) * (y))
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

// The best case of all four formats: a JPEG with one bit for each block of 8x8 pixels.
enum {
    MOST_PIXELS_PER_BYTE = 8 * 64
};

// stb_image reads zeros past the end of its input, so it is fed through callbacks that notice.
typedef struct source {
    const char *bytes;
    int size, position;
    const char *lookahead; // stb's own buffer, which it fills first and may fill in part
    bool cut_short;
} source;

static int read_bytes(void *user, char *to, int wanted)
{
    source *input = user;
    input->lookahead = input->lookahead ? input->lookahead : to;
    const int left = input->size - input->position;
    const int count = wanted < left ? wanted : left;
    input->cut_short |= count < (to == input->lookahead ? 1 : wanted);
    memcpy(to, input->bytes + input->position, count);
    input->position += count;
    // Past the end it gets ones: on zeros, its HDR decoder would loop for ever.
    memset(to + count, 1, wanted - count);
    return count > 0 ? count : 1;
}

static void skip_bytes(void *user, int count)
{
    source *input = user;
    const int left = input->size - input->position;
    input->position += count >= 0 && count < left ? count : left;
}

static int is_at_end(void *user)
{
    const source *input = user;
    return input->position == input->size;
}

static plumb_status read_pixels(const void *bytes, int size, plumb_image *image, plumb_error *err)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    source input = {.bytes = bytes, .size = size};
    int *width = &image->width;
    int *height = &image->height;
    int channels = 0;
    if (stbi_is_hdr_from_memory(bytes, size)) {
        image->format = PLUMB_RGBA_FLOAT;
        image->pixels = stbi_loadf_from_callbacks(&callbacks, &input, width, height, &channels, 4);
    } else {
        image->format = PLUMB_RGBA8;
        image->pixels = stbi_load_from_callbacks(&callbacks, &input, width, height, &channels, 4);
    }
    if (input.cut_short || (!image->pixels && is_at_end(&input))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, PLUMB_CUT_SHORT " or damaged");
    }
    return image->pixels ? PLUMB_OK
                         : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s", stbi_failure_reason());
}

plumb_status plumb_stb_decode(const void *bytes, size_t size, plumb_image **out, plumb_error *err)
{
    *out = NULL;
    if (size > INT_MAX) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "the file is past the limit of 2 GiB");
    }
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "not a PNG, JPEG (8-bit, Huffman-coded), TGA, BMP or Radiance HDR image");
    }
    // A BMP stored from the top has a negative height.
    PLUMB_TRY(plumb_image_check_size(width, llabs(height), size * MOST_PIXELS_PER_BYTE, err));
    plumb_image *image = calloc(1, sizeof *image);
    if (!image) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_status status = read_pixels(bytes, (int)size, image, err);
    if (status != PLUMB_OK) {
        plumb_image_destroy(image);
        return status;
    }
    *out = image;
    return PLUMB_OK;
}
