// The JPEGs in files/ are libjpeg's encodings of ramp(), at quality 95.
#include "others.h"
#include "support/pixels.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FILES PLUMB_SOURCE_DIR "/tests/image/files/"

enum {
    WIDTH = 37,
    HEIGHT = 21,
    CHANNELS = WIDTH * HEIGHT * 3,
};

static int ramp(int pixel, int channel)
{
    const int x = pixel % WIDTH;
    const int y = pixel / WIDTH;
    const int color[] = {40 + 4 * x, 30 + 6 * y, 200 - 2 * x - 2 * y, 255};
    return color[channel];
}

static plumb_image *load(const char *path, plumb_pixel_format format)
{
    plumb_image *image = open_image(path);
    cr_assert(image->width == WIDTH && image->height == HEIGHT && image->format == format);
    return image;
}

static int distance_from_ramp(const plumb_image *image, bool grey)
{
    int worst = 0;
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        const int expected = ramp(i / 4, grey && i % 4 < 3 ? 0 : i % 4);
        const int distance = abs(((const uint8_t *)image->pixels)[i] - expected);
        worst = distance > worst ? distance : worst;
    }
    return worst;
}

static uint32_t fnv_hash(const uint8_t *bytes, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 16777619U;
    }
    return hash;
}

static void expect_every_cut_to_fail(const char *path, size_t padding)
{
    size_t size = 0;
    const char *bytes = read_test_file(path, &size);
    for (size_t cut = 0; cut < size - padding; cut++) {
        plumb_image *image = NULL;
        cr_assert_eq(plumb_image_decode(bytes, cut, "cut", &image, NULL), PLUMB_ERROR_INPUT,
                     "%s cut to %zu of %zu bytes", path, cut, size);
    }
}

Test(formats, jpegs_are_near_their_source_and_never_change)
{
    static const struct {
        const char *path;
        uint32_t hash;
    } files[] = {
        {FILES "ramp-444.jpg", 0x5bd14e99},
        {FILES "ramp-420.jpg", 0x7a6c4023},
        {FILES "ramp-422-progressive.jpg", 0x1a365e9e},
        {FILES "ramp-red-as-grey.jpg", 0x056b6170},
    };
    for (size_t i = 0; i < PLUMB_COUNT(files); i++) {
        const char *path = files[i].path;
        plumb_image *image = load(path, PLUMB_RGBA8);
        // Halved chroma is up to half a pixel's slope out at the edges.
        cr_expect_leq(distance_from_ramp(image, strstr(path, "as-grey")), 6, "%s", path);
        const uint32_t hash = fnv_hash(image->pixels, WIDTH * HEIGHT * 4);
        cr_expect_eq(hash, files[i].hash, "%s has the hash %#x", path, hash);
        plumb_image_destroy(image);
        expect_every_cut_to_fail(path, 0);
    }
}

Test(formats, tga_and_bmp_are_exact)
{
    uint8_t pixels[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        pixels[i] = (uint8_t)ramp(i / 3, i % 3);
    }
    for (int bmp = 0; bmp < 2; bmp++) {
        const char *path = encode_otherwise(bmp ? "bmp" : "tga", WIDTH, HEIGHT, pixels);
        plumb_image *image = load(path, PLUMB_RGBA8);
        cr_expect_eq(distance_from_ramp(image, false), 0, "%s", path);
        plumb_image_destroy(image);
        expect_every_cut_to_fail(path, bmp ? WIDTH % 4 : 0);
    }
}

Test(formats, hdr_keeps_values_above_one)
{
    float pixels[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        pixels[i] = (float)ramp(i / 3, i % 3) / 8.0f; // exact in a shared exponent and 8 bits
    }
    const char *path = encode_otherwise("hdr", WIDTH, HEIGHT, pixels);
    plumb_image *image = load(path, PLUMB_RGBA_FLOAT);
    for (int i = 0; i < CHANNELS; i++) {
        cr_assert_eq(((const float *)image->pixels)[i / 3 * 4 + i % 3], pixels[i]);
    }
    plumb_image_destroy(image);
    expect_every_cut_to_fail(path, 0);
}

static void expect_refusal(const void *bytes, size_t size, plumb_status status, const char *words)
{
    plumb_image *image = NULL;
    plumb_error err = {0};
    cr_expect_eq(plumb_image_decode(bytes, size, "wall.png", &image, &err), status, "%s", words);
    cr_expect(strstr(err.message, "wall.png: ") && strstr(err.message, words), "%s", err.message);
}

#define EXPECT_REFUSAL(text, status, words) expect_refusal(text, sizeof(text) - 1, status, words)

Test(formats, other_files_are_named_for_what_they_are)
{
    EXPECT_REFUSAL("", PLUMB_ERROR_INPUT, "empty");
    EXPECT_REFUSAL("version https://git-lfs.github.com/spec/v1\n", PLUMB_ERROR_INPUT, "Git LFS");
    EXPECT_REFUSAL("RIFF....WEBPVP8 ", PLUMB_ERROR_UNSUPPORTED, "WebP");
    EXPECT_REFUSAL("\xabKTX 20\xbb\r\n", PLUMB_ERROR_UNSUPPORTED, "KTX");
    EXPECT_REFUSAL("<svg width=\"8\"/>", PLUMB_ERROR_UNSUPPORTED, "SVG");
    EXPECT_REFUSAL("\x76\x2f\x31\x01....", PLUMB_ERROR_UNSUPPORTED, "EXR");
    EXPECT_REFUSAL("Remember to paint the wall.", PLUMB_ERROR_INPUT, "not a PNG");
}

Test(formats, a_size_is_checked_before_any_pixel_is_made)
{
    // A TGA's header: width and height, low byte first, are at 12 and 14.
    uint8_t header[40] = {[2] = 2, [13] = 0x50, [14] = 1, [16] = 24};
    expect_refusal(header, sizeof header, PLUMB_ERROR_LIMIT, "20480x1 is past the limit of 16384");
    header[13] = header[15] = 0x30;
    expect_refusal(header, sizeof header, PLUMB_ERROR_INPUT, "cut short");
}
