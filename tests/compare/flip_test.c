#include "plumbline/flip.h"
#include "plumbline/maths.h"
#include "support/isas.h"
#include "support/pixels.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DATA PLUMB_SOURCE_DIR "/../shared/data/flip/"

enum {
    WIDTH = 150,
    HEIGHT = 140,
    AREA = WIDTH * HEIGHT
};

static plumb_flip flip_of(const plumb_image *a, const plumb_image *b, plumb_flip_options options)
{
    plumb_flip flip;
    plumb_error err;
    cr_assert(plumb_flip_images(a, b, &options, &flip, &err) == PLUMB_OK, "%s", err.message);
    return flip;
}

static plumb_image *load(const char *pair, const char *part)
{
    return open_image(format_text(DATA "%s-%s.png", pair, part));
}

static void expect_published_map(const char *pair, const float *errors)
{
    plumb_image *map = load(pair, "error");
    double worst = 0;
    for (int i = 0; i < map->width * map->height; i++) {
        const double level = map->format == PLUMB_RGBA8 ? ((uint8_t *)map->pixels)[4 * i]
                                                        : ((uint16_t *)map->pixels)[4 * i] / 257.0;
        worst = fmax(worst, fabs(level - 255.0 * errors[i]));
    }
    cr_expect(worst < 1, "%s: a pixel is %g levels off", pair, worst);
    plumb_image_destroy(map);
}

Test(flip, it_matches_the_reference_implementation)
{
    if (access(DATA "expected.tsv", R_OK) != 0) {
        cr_skip_test("the FLIP data is absent");
    }
    int rows = 0;
    char *end = strchr(read_test_file(DATA "expected.tsv", NULL), '\n');
    for (; end && end[1]; end = strchr(end, '\n'), rows++) {
        const char *pair = format_text("%.*s", (int)strcspn(end + 1, "\t"), end + 1);
        double columns[7];
        end += 1 + strlen(pair);
        for (int i = 0; i < 7; i++) {
            columns[i] = strtod(end, &end);
        }
        plumb_image *a = load(pair, "ref"), *b = load(pair, "test");
        float *errors = calloc((size_t)a->width * a->height, sizeof *errors);
        const plumb_flip flip = flip_of(
            a, b, (plumb_flip_options){.pixels_per_degree = (float)columns[0], .errors = errors});
        cr_log_info("%s: mean off by %.2g, max by %.2g", pair, flip.mean - columns[1],
                    flip.max - columns[6]);
        cr_expect(fabs(flip.mean - columns[1]) < 1e-5, "%s: mean %f", pair, flip.mean);
        cr_expect(fabs(flip.max - columns[6]) < 1e-4, "%s: max %f", pair, flip.max);
        if ((float)columns[0] == PLUMB_FLIP_DEFAULT_PPD) {
            expect_published_map(pair, errors);
        }
        free(errors);
        plumb_image_destroy(a);
        plumb_image_destroy(b);
    }
    cr_expect(rows == 7);
}

// Flat pictures have no features, and these two are at the end of the scale by its definition.
Test(flip, green_against_blue_is_one)
{
    uint8_t green[] = {0, 255, 0, 255}, blue[] = {0, 0, 255, 255};
    const plumb_flip flip =
        flip_of(&(plumb_image){1, 1, PLUMB_RGBA8, green}, &(plumb_image){1, 1, PLUMB_RGBA8, blue},
                (plumb_flip_options){0});
    cr_expect(fabs(flip.mean - 1) < 1e-5, "%f", flip.mean);
}

typedef struct noise {
    uint8_t a[4 * AREA], b[4 * AREA];
    uint16_t deep_b[4 * AREA];
    uint8_t changed[AREA];
    float errors[2][AREA];
} noise;

// A few changed pixels, so that some tiles have none.
static void fill(noise *pictures, uint32_t seed)
{
    memset(pictures->changed, 0, AREA);
    for (uint32_t i = 0; i < 4 * AREA; i++) {
        pictures->a[i] = pictures->b[i] = (uint8_t)plumb_hash(seed, i);
    }
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t pixel = plumb_hash(~seed, i) % AREA;
        pictures->b[4 * pixel + i] ^= 0x80;
        pictures->changed[pixel] = 1;
    }
    for (int i = 0; i < 4 * AREA; i++) {
        pictures->deep_b[i] = (uint16_t)(pictures->b[i] * 257);
    }
}

static bool same_errors(const noise *pictures)
{
    bool same = true;
    for (int i = 0; i < AREA; i++) {
        same = same && pictures->errors[0][i] == pictures->errors[1][i];
    }
    return same;
}

Test(flip, lanes_threads_depth_and_order_change_no_bit)
{
    noise *pictures = malloc(sizeof *pictures);
    cr_assert(pictures);
    const plumb_image a = {WIDTH, HEIGHT, PLUMB_RGBA8, pictures->a};
    const plumb_image b = {WIDTH, HEIGHT, PLUMB_RGBA8, pictures->b};
    const plumb_image deep = {WIDTH, HEIGHT, PLUMB_RGBA16, pictures->deep_b};
    for (uint32_t seed = 0; seed < 4; seed++) {
        fill(pictures, seed);
        const float ppd = (const float[]){PLUMB_FLIP_MIN_PPD, 0, 100, PLUMB_FLIP_MAX_PPD}[seed];
        plumb_flip_options options = {
            .pixels_per_degree = ppd, .errors = pictures->errors[0], .threads = 1};
        const double mean = flip_of(&a, &b, options).mean;
        cr_expect(mean > 0);
        options.errors = pictures->errors[1];
        // No tile of a 16-bit image is skipped.
        for (options.isa = PLUMB_ISA_BASELINE; options.isa < PLUMB_ISA_COUNT;
             options.isa = next_available_isa(options.isa)) {
            options.threads++;
            cr_expect(flip_of(&deep, &a, options).mean == mean && same_errors(pictures),
                      "seed %u, %s", seed, plumb_isa_name(options.isa));
        }
        cr_expect(flip_of(&a, &b, (plumb_flip_options){.ignored = pictures->changed}).max == 0);
    }
    free(pictures);
}
