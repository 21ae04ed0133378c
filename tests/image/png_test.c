#include "image/png_bytes.h"
#include "others.h"
#include "plumbline/maths.h"
#include "plumbline/png_note.h"
#include "support/pixels.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#define PNG_SUITE PLUMB_SOURCE_DIR "/../shared/data/pngsuite"

static unsigned as_16_bits(const plumb_image *image, size_t channel)
{
    return image->format == PLUMB_RGBA16 ? ((const uint16_t *)image->pixels)[channel]
                                         : ((const uint8_t *)image->pixels)[channel] * 257U;
}

static void expect_same(const plumb_image *a, const plumb_image *b, const char *name)
{
    cr_assert(a->width == b->width && a->height == b->height, "%s", name);
    size_t wrong = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height * 4; i++) {
        wrong += as_16_bits(a, i) != as_16_bits(b, i);
    }
    cr_expect_eq(wrong, 0, "%s: %zu channels differ", name, wrong);
}

static int is_png(const struct dirent *entry)
{
    return strstr(entry->d_name, ".png") != NULL;
}

Test(png, every_pngsuite_image_agrees_with_another_decoder)
{
    struct dirent **entries = NULL;
    const int count = scandir(PNG_SUITE, &entries, is_png, alphasort);
    if (count < 0) {
        cr_skip_test("%s is absent", PNG_SUITE);
    }
    cr_expect_eq(count, 161);
    for (int i = 0; i < count; i++) {
        const char *path = format_text(PNG_SUITE "/%s", entries[i]->d_name);
        plumb_image *ours = open_image(path);
        const plumb_image theirs = decode_png_otherwise(path);
        expect_same(ours, &theirs, path);
        cr_expect_eq(ours->format == PLUMB_RGBA16, strstr(path, "16.png") != NULL, "%s", path);
        plumb_image_destroy(ours);
        free(theirs.pixels);
        free(entries[i]);
    }
    free(entries);
}

static plumb_image *random_image(uint32_t seed, plumb_pixel_format format, bool opaque)
{
    plumb_image *image = NULL;
    const int width = 1 + (int)(plumb_hash(seed, 0) % 40);
    const int height = 1 + (int)(plumb_hash(seed, 1) % 40);
    cr_assert_eq(plumb_image_create(width, height, format, &image, NULL), PLUMB_OK);
    const uint32_t pixel_bytes = format == PLUMB_RGBA16 ? 8 : 4;
    const uint32_t size = width * height * pixel_bytes;
    uint8_t *bytes = image->pixels;
    for (uint32_t i = 0; i < size; i++) {
        const bool alpha = i % pixel_bytes >= pixel_bytes * 3 / 4;
        bytes[i] = alpha ? 255 : (uint8_t)plumb_hash(seed, i + 2);
    }
    bytes[size - pixel_bytes / 4] -= !opaque; // the least that a last pixel can be see-through
    return image;
}

Test(png, saving_keeps_every_bit_and_drops_alpha_only_when_opaque)
{
    for (uint32_t seed = 0; seed < 16; seed++) {
        const bool opaque = seed & 1;
        plumb_image *image = random_image(seed, seed & 2 ? PLUMB_RGBA16 : PLUMB_RGBA8, opaque);
        const char *path = scratch_path("saved.png");
        cr_assert_eq(plumb_image_save_png(image, path, NULL), PLUMB_OK);
        const char *file = read_test_file(path, NULL);
        cr_expect_eq(file[25], opaque ? 2 : 6, "the colour type");
        cr_expect_eq(memcmp(file + 37, "IDAT", 4), 0, "no chunk, such as a time, comes between");

        plumb_image *ours = open_image(path);
        const plumb_image theirs = decode_png_otherwise(path);
        expect_same(image, ours, "read by us");
        expect_same(image, &theirs, "read by stb");
        free(theirs.pixels);
        plumb_image_destroy(ours);
        plumb_image_destroy(image);
    }
}

Test(png, any_cut_or_flipped_byte_is_an_error)
{
    plumb_image *image = random_image(3, PLUMB_RGBA8, true);
    image->height = 1;
    cr_assert_eq(plumb_image_save_png(image, scratch_path("whole.png"), NULL), PLUMB_OK);
    plumb_image_destroy(image);
    size_t size = 0;
    char *bytes = read_test_file(scratch_path("whole.png"), &size);
    for (size_t i = 0; i < size; i++) {
        cr_expect_neq(plumb_image_decode(bytes, i, "cut", &image, NULL), PLUMB_OK, "cut at %zu", i);
        bytes[i] ^= 4;
        cr_expect_neq(plumb_image_decode(bytes, size, "bad", &image, NULL), PLUMB_OK, "at %zu", i);
        bytes[i] ^= 4;
        cr_expect_null(image);
    }
}

Test(png, stripping_leaves_the_file_as_saved_with_no_note_and_refuses_damage)
{
    plumb_image *image = random_image(3, PLUMB_RGBA8, true);
    image->height = 1;
    const char *noted = scratch_path("noted.png"), *plain = scratch_path("plain.png");
    cr_assert_eq(plumb_png_save_with_note(image, (plumb_png_note){"key", "text"}, noted, NULL),
                 PLUMB_OK);
    cr_assert_eq(plumb_image_save_png(image, plain, NULL), PLUMB_OK);
    plumb_image_destroy(image);
    size_t size = 0, plain_size = 0;
    const char *bytes = read_test_file(noted, &size),
               *expected = read_test_file(plain, &plain_size);
    unsigned char copy[512];
    cr_assert(plain_size < size && size <= sizeof copy);
    cr_assert_eq(plumb_png_strip(memcpy(copy, bytes, size), size), plain_size);
    cr_expect_eq(memcmp(copy, expected, plain_size), 0);
    for (size_t i = 0; i < size; i++) {
        cr_expect_eq(plumb_png_strip(memcpy(copy, bytes, size), i), 0, "cut at %zu", i);
        memcpy(copy, bytes, size);
        copy[i] ^= 4;
        cr_expect_eq(plumb_png_strip(copy, size), 0, "flipped at %zu", i);
    }
}

Test(png, a_colour_profile_is_not_for_stripping)
{
    static const char gamma[] = "\0\0\0\4gAMA\0\1\x86\xa0\x31\xe8\x96\x5f";
    enum {
        HEADER_END = 33
    };
    uint8_t pixel[4] = {0};
    size_t size = 0;
    unsigned char *plain = plumb_png_encode(&(plumb_image){1, 1, PLUMB_RGBA8, pixel}, &size);
    unsigned char file[256];
    cr_assert(plain && size + sizeof gamma < sizeof file);
    memcpy(file, plain, HEADER_END);
    memcpy(file + HEADER_END, gamma, sizeof gamma - 1);
    memcpy(file + HEADER_END + sizeof gamma - 1, plain + HEADER_END, size - HEADER_END);
    free(plain);
    size += sizeof gamma - 1;
    plumb_image *image = NULL;
    cr_expect_eq(plumb_image_decode(file, size, "gamma", &image, NULL), PLUMB_OK, "it is whole");
    plumb_image_destroy(image);
    cr_expect_eq(plumb_png_strip(file, size), 0);
}

Test(png, floats_are_not_saved)
{
    float pixel[4] = {0};
    const plumb_image image = {1, 1, PLUMB_RGBA_FLOAT, pixel};
    cr_expect_eq(plumb_image_save_png(&image, scratch_path("f.png"), NULL),
                 PLUMB_ERROR_UNSUPPORTED);
    cr_expect_not(scratch_has("f.png"));
}
