#include "plumbline/image.h"

#include "base/files.h"
#include "base/lfs.h"
#include "base/pages.h"
#include "image/decoders.h"
#include "image/pixel_bytes.h"
#include "plumbline/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct signature {
    size_t offset;
    const char *bytes;
    const char *format;
} signature;

static const signature png_signature = {0, "\x89PNG", "PNG"};

// Formats that turn up in game projects and that we cannot read.
static const signature foreign_signatures[] = {
    {8, "WEBP", "WebP"},       {0, "\xabKTX", "KTX"},      {0, "v/1\x01", "OpenEXR"},
    {0, "DDS ", "DDS"},        {0, "GIF8", "GIF"},         {0, "8BPS", "Photoshop"},
    {0, "II*", "TIFF"},        {4, "ftypavif", "AVIF"},    {0, "GST2", "Godot .ctex"},
    {0, "<svg", "SVG or XML"}, {0, "<?xml", "SVG or XML"},
};

static bool matches(const signature *expected, const char *bytes, size_t size)
{
    const size_t length = strlen(expected->bytes);
    return size >= expected->offset + length &&
           memcmp(bytes + expected->offset, expected->bytes, length) == 0;
}

plumb_status plumb_image_check_size(int64_t width, int64_t height, uint64_t most_pixels,
                                    plumb_error *err)
{
    if (width < 1 || height < 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "an image of %" PRId64 "x%" PRId64 " is empty",
                          width, height);
    }
    if (width > PLUMB_MAX_IMAGE_SIZE || height > PLUMB_MAX_IMAGE_SIZE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                          "an image of %" PRId64 "x%" PRId64 " is past the limit of %d a side",
                          width, height, PLUMB_MAX_IMAGE_SIZE);
    }
    if ((uint64_t)(width * height) > most_pixels) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, PLUMB_CUT_SHORT);
    }
    return PLUMB_OK;
}

plumb_status plumb_image_create(int width, int height, plumb_pixel_format format, plumb_image **out,
                                plumb_error *err)
{
    *out = NULL;
    PLUMB_TRY(plumb_image_check_size(width, height, UINT64_MAX, err));
    plumb_image *image = malloc(sizeof *image);
    void *pixels = plumb_pages_alloc((size_t)width * height * plumb_pixel_bytes(format));
    if (!image || !pixels) {
        free(image);
        free(pixels);
        return PLUMB_FAIL_MEMORY(err);
    }
    *image = (plumb_image){.width = width, .height = height, .format = format, .pixels = pixels};
    *out = image;
    return PLUMB_OK;
}

// A portable float map with four channels, little-endian. Its rows go from the bottom.
static plumb_status decode_pfm(const char *bytes, size_t size, plumb_image **out, plumb_error *err)
{
    char header[48] = {0};
    memcpy(header, bytes, size < sizeof header ? size : sizeof header - 1);
    char *end = NULL;
    const long width = strtol(header + strlen("PF4"), &end, 10);
    const long height = strtol(end, &end, 10);
    const char *after = plumb_after_prefix(end, "\n-1.0\n");
    if (!after) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "expected a size and the scale -1.0 after PF4");
    }
    const size_t start = (size_t)(after - header), texel_bytes = 4 * sizeof(float);
    PLUMB_TRY(plumb_image_check_size(width, height, (size - start) / texel_bytes, err));
    PLUMB_TRY(plumb_image_create((int)width, (int)height, PLUMB_RGBA_FLOAT, out, err));
    const size_t row_bytes = (size_t)width * texel_bytes;
    for (long y = 0; y < height; y++) {
        memcpy((char *)(*out)->pixels + (size_t)y * row_bytes,
               bytes + start + (size_t)(height - 1 - y) * row_bytes, row_bytes);
    }
    return PLUMB_OK;
}

static plumb_status decode_by_content(const char *bytes, size_t size, plumb_image **out,
                                      plumb_error *err)
{
    if (size == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the file is empty");
    }
    if (matches(&png_signature, bytes, size)) {
        return plumb_png_decode(bytes, size, out, err);
    }
    if (size > strlen("PF4\n") && memcmp(bytes, "PF4\n", strlen("PF4\n")) == 0) {
        return decode_pfm(bytes, size, out, err);
    }
    if (plumb_is_lfs_pointer(bytes, size)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, PLUMB_LFS_POINTER_FOR("an image"));
    }
    for (size_t i = 0; i < PLUMB_COUNT(foreign_signatures); i++) {
        if (matches(&foreign_signatures[i], bytes, size)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                              "%s files are not supported; use PNG, JPEG, TGA, BMP or Radiance HDR",
                              foreign_signatures[i].format);
        }
    }
    return plumb_stb_decode(bytes, size, out, err);
}

plumb_status plumb_image_decode(const void *bytes, size_t size, const char *name, plumb_image **out,
                                plumb_error *err)
{
    *out = NULL;
    const plumb_status status = decode_by_content(bytes, size, out, err);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "%s", name);
    }
    return status;
}

plumb_status plumb_image_load(const char *path, plumb_image **out, plumb_error *err)
{
    *out = NULL;
    plumb_arena arena = {0};
    plumb_bytes file;
    plumb_status status = plumb_file_read(&arena, path, &file, err);
    if (status == PLUMB_OK) {
        status = plumb_image_decode(file.data, file.size, path, out, err);
    }
    plumb_arena_free(&arena);
    return status;
}

void plumb_image_destroy(plumb_image *image)
{
    if (image) {
        free(image->pixels);
        free(image);
    }
}
