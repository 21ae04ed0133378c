#include "compare/levels.h"

#include "base/float_mode.h"
#include "image/pixel_bytes.h"
#include "plumbline/lanes.h"
#include "plumbline/maths.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// What a pixel that only one image has, or a value that is not finite, differs by.
#define FULL_RANGE 255.0

// Channels in 8-bit levels. Equal values of any two formats give equal levels.
typedef struct levels {
    double channel[4];
} levels;

static bool has_pixel(const plumb_image *image, int x, int y)
{
    return x < image->width && y < image->height;
}

static const void *pixel_at(const plumb_image *image, int x, int y)
{
    return (const char *)image->pixels +
           ((size_t)y * image->width + x) * plumb_pixel_bytes(image->format);
}

static levels levels_at(const plumb_image *image, int x, int y)
{
    const void *pixel = pixel_at(image, x, y);
    levels result;
    for (int c = 0; c < 4; c++) {
        if (image->format == PLUMB_RGBA8) {
            result.channel[c] = ((const uint8_t *)pixel)[c];
        } else if (image->format == PLUMB_RGBA16) {
            result.channel[c] = ((const uint16_t *)pixel)[c] / 257.0;
        } else {
            result.channel[c] = (double)((const float *)pixel)[c] * 255.0;
        }
    }
    return result;
}

// `after` less `before`, always finite.
static double change(double before, double after)
{
    if (before == after || (isnan(before) && isnan(after))) {
        return 0.0;
    }
    return isfinite(after - before) ? after - before : FULL_RANGE;
}

// The change of greatest size among the first `count` channels.
static double greatest_change(levels before, levels after, int count)
{
    double greatest = 0.0;
    for (int c = 0; c < count; c++) {
        const double step = change(before.channel[c], after.channel[c]);
        greatest = fabs(step) > fabs(greatest) ? step : greatest;
    }
    return greatest;
}

static int byte_distance(const uint8_t *a, const uint8_t *b)
{
    int greatest = 0;
    for (int c = 0; c < 4; c++) {
        greatest = plumb_greater(greatest, plumb_greater(a[c] - b[c], b[c] - a[c]));
    }
    return greatest;
}

static double distance_at(const plumb_image *a, const plumb_image *b, int x, int y)
{
    if (!has_pixel(a, x, y) || !has_pixel(b, x, y)) {
        return has_pixel(a, x, y) || has_pixel(b, x, y) ? FULL_RANGE : 0.0;
    }
    return fabs(greatest_change(levels_at(a, x, y), levels_at(b, x, y), 4));
}

typedef struct comparison {
    const plumb_image *a, *b;
    const plumb_leniency *leniency;
} comparison;

static const plumb_leniency exact = {0};

static bool is_ignored(const comparison *pair, int x, int y)
{
    return pair->leniency->ignored && pair->leniency->ignored[(size_t)y * pair->a->width + x];
}

// Dividing by 257 rounds, which must not take a difference of just the tolerance past it.
static double tolerance_of(const comparison *pair)
{
    return pair->leniency->tolerance * (1 + 1e-9);
}

static bool is_beyond(const comparison *pair, double distance)
{
    return distance > tolerance_of(pair);
}

static void count_pixel(const comparison *pair, double distance, double in_alpha, int x, int y,
                        plumb_tally *sum)
{
    if (distance == 0.0 || is_ignored(pair, x, y)) {
        return;
    }
    sum->difference.pixels += is_beyond(pair, distance);
    sum->tolerated += !is_beyond(pair, distance);
    sum->in_alpha += is_beyond(pair, in_alpha);
    if (distance > sum->difference.max) {
        sum->difference.max = distance;
        sum->difference.worst_x = x;
        sum->difference.worst_y = y;
    }
}

typedef uint8_t bytesw __attribute__((vector_size(sizeof(intw))));

static bytesw greater_bytes(bytesw a, bytesw b)
{
    return b + ((a - b) & (bytesw)(a > b));
}

// Counts whole groups of 8-bit pixels from `x` on, up to one that holds a new worst pixel. Returns
// where it stopped.
static int count_lesser_pixels(const comparison *pair, int x, int y, plumb_tally *sum)
{
    const uint32_t *one = pixel_at(pair->a, 0, y), *other = pixel_at(pair->b, 0, y);
    const double tolerance = tolerance_of(pair);
    const int tolerated = tolerance < FULL_RANGE ? (int)tolerance : UINT8_MAX;
    const int worst = (int)sum->difference.max;
    intw changed = {0}, beyond = {0}, in_alpha = {0};
    for (; x + PLUMB_LANES <= pair->a->width; x += PLUMB_LANES) {
        const bytesw a = (bytesw)loadw(one + x), b = (bytesw)loadw(other + x);
        const bytesw gaps = greater_bytes(a, b) - ~greater_bytes(~a, ~b);
        const bytesw pairs = greater_bytes(gaps, (bytesw)((uintw)gaps >> 16));
        const intw distance = (intw)greater_bytes(pairs, (bytesw)((uintw)pairs >> 8)) & 0xff;
        if (anyw(distance > worst)) {
            break;
        }
        changed -= distance > 0;
        beyond -= distance > tolerated;
        in_alpha -= (intw)((uintw)gaps >> 24) > tolerated;
    }
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        sum->difference.pixels += beyond[lane];
        sum->tolerated += changed[lane] - beyond[lane];
        sum->in_alpha += in_alpha[lane];
    }
    return x;
}

static void compare_bytes(const comparison *pair, int y, plumb_tally *sum)
{
    for (int x = 0; x < pair->a->width; x++) {
        x = pair->leniency->ignored ? x : count_lesser_pixels(pair, x, y, sum);
        if (x == pair->a->width) {
            return;
        }
        const uint8_t *one = pixel_at(pair->a, x, y), *other = pixel_at(pair->b, x, y);
        if (memcmp(one, other, 4) != 0) {
            count_pixel(pair, byte_distance(one, other), abs(one[3] - other[3]), x, y, sum);
        }
    }
}

static void compare_row(const comparison *pair, int y, plumb_tally *sum)
{
    const plumb_image *a = pair->a, *b = pair->b;
    const int width = plumb_greater(a->width, b->width);
    const bool alike = !sum->difference.sizes_differ && a->format == b->format;
    if (alike &&
        memcmp(pixel_at(a, 0, y), pixel_at(b, 0, y), width * plumb_pixel_bytes(a->format)) == 0) {
        return;
    }
    if (alike && a->format == PLUMB_RGBA8) {
        compare_bytes(pair, y, sum);
        return;
    }
    for (int x = 0; x < width; x++) {
        const double in_alpha =
            sum->difference.sizes_differ
                ? 0.0
                : fabs(change(levels_at(a, x, y).channel[3], levels_at(b, x, y).channel[3]));
        count_pixel(pair, distance_at(a, b, x, y), in_alpha, x, y, sum);
    }
}

plumb_tally plumb_compare_leniently(const plumb_image *a, const plumb_image *b,
                                    const plumb_leniency *leniency)
{
    const fenv_t callers = plumb_float_mode_enter();
    plumb_tally sum = {.difference.sizes_differ = a->width != b->width || a->height != b->height};
    const comparison pair = {a, b, sum.difference.sizes_differ ? &exact : leniency};
    for (int y = 0; y < plumb_greater(a->height, b->height); y++) {
        compare_row(&pair, y, &sum);
    }
    plumb_float_mode_leave(&callers);
    return sum;
}

plumb_difference plumb_compare_images(const plumb_image *a, const plumb_image *b)
{
    return plumb_compare_leniently(a, b, &exact).difference;
}

void plumb_compare_mark(const plumb_image *a, const plumb_image *b, uint8_t *changed)
{
    const fenv_t callers = plumb_float_mode_enter();
    const bool bytes = a->format == PLUMB_RGBA8 && b->format == PLUMB_RGBA8;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            *changed++ = bytes ? memcmp(pixel_at(a, x, y), pixel_at(b, x, y), 4) != 0
                               : distance_at(a, b, x, y) > 0.0;
        }
    }
    plumb_float_mode_leave(&callers);
}

size_t plumb_compare_read_mask(const plumb_image *mask, uint8_t *ignored)
{
    size_t count = 0;
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const levels at = levels_at(mask, x, y);
            const bool lit =
                at.channel[0] > 127.5 || at.channel[1] > 127.5 || at.channel[2] > 127.5;
            *ignored = lit && at.channel[3] > 127.5;
            count += *ignored++;
        }
    }
    return count;
}

typedef struct colour {
    uint8_t r, g, b, a;
} colour;

static uint8_t to_byte(double level)
{
    const double capped = level < 255.0 ? level : 255.0;
    return level > 0.0 ? (uint8_t)capped : 0;
}

static colour mark_at(const comparison *pair, int x, int y)
{
    const plumb_image *a = pair->a, *b = pair->b;
    static const colour magenta = {255, 0, 255, 255}, black = {0, 0, 0, 255};
    if (!has_pixel(a, x, y) || !has_pixel(b, x, y)) {
        return distance_at(a, b, x, y) > 0.0 ? magenta : black;
    }
    const bool counts = !is_ignored(pair, x, y) && is_beyond(pair, distance_at(a, b, x, y));
    const levels before = levels_at(a, x, y), after = counts ? levels_at(b, x, y) : before;
    const double step = greatest_change(before, after, 3);
    if (step != 0.0) {
        // The smallest change is fully saturated already; the hue tells sizes up to 64 levels.
        const uint8_t heat = to_byte(32.0 * sqrt(fabs(step)));
        return step > 0.0 ? (colour){255, heat, 0, 255} : (colour){0, heat, 255, 255};
    }
    if (change(before.channel[3], after.channel[3]) != 0.0) {
        return magenta;
    }
    const double luma = 0.3 * before.channel[0] + 0.6 * before.channel[1] + 0.1 * before.channel[2];
    const uint8_t grey = to_byte(luma) / 3;
    return (colour){grey, grey, grey, 255};
}

// A few changed pixels would be lost in the picture, so each gets a white box.
enum {
    MAX_BOXES = 64,
    BOX_RADIUS = 8
};

static bool is_mark(colour pixel)
{
    return pixel.r != pixel.g || pixel.g != pixel.b;
}

static void draw_box(plumb_image *drawing, int centre_x, int centre_y)
{
    colour *pixels = drawing->pixels;
    for (int y = plumb_greater(centre_y - BOX_RADIUS, 0); y <= centre_y + BOX_RADIUS; y++) {
        for (int x = plumb_greater(centre_x - BOX_RADIUS, 0); x <= centre_x + BOX_RADIUS; x++) {
            const size_t index = (size_t)y * drawing->width + x;
            const bool on_edge = plumb_greater(abs(x - centre_x), abs(y - centre_y)) == BOX_RADIUS;
            if (on_edge && has_pixel(drawing, x, y) && !is_mark(pixels[index])) {
                pixels[index] = (colour){255, 255, 255, 255};
            }
        }
    }
}

static void draw_boxes(plumb_image *drawing)
{
    const colour *pixel = drawing->pixels;
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            if (is_mark(*pixel++)) {
                draw_box(drawing, x, y);
            }
        }
    }
}

plumb_status plumb_compare_draw_leniently(const plumb_image *a, const plumb_image *b,
                                          const plumb_leniency *leniency, plumb_image **out,
                                          plumb_error *err)
{
    const bool one_size = a->width == b->width && a->height == b->height;
    const comparison pair = {a, b, one_size ? leniency : &exact};
    const int width = plumb_greater(a->width, b->width),
              height = plumb_greater(a->height, b->height);
    PLUMB_TRY(plumb_image_create(width, height, PLUMB_RGBA8, out, err));
    const fenv_t callers = plumb_float_mode_enter();
    colour *pixel = (*out)->pixels;
    size_t marks = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            *pixel = mark_at(&pair, x, y);
            marks += is_mark(*pixel++);
        }
    }
    if (marks <= MAX_BOXES) {
        draw_boxes(*out);
    }
    plumb_float_mode_leave(&callers);
    return PLUMB_OK;
}

plumb_status plumb_compare_draw(const plumb_image *a, const plumb_image *b, plumb_image **out,
                                plumb_error *err)
{
    return plumb_compare_draw_leniently(a, b, &exact, out, err);
}

plumb_status plumb_compare_save(const plumb_image *a, const plumb_image *b, const char *path,
                                plumb_error *err)
{
    plumb_image *drawing = NULL;
    PLUMB_TRY(plumb_compare_draw(a, b, &drawing, err));
    const plumb_status status = plumb_image_save_png(drawing, path, err);
    plumb_image_destroy(drawing);
    return status;
}

bool plumb_compare_is_blank(const plumb_image *image)
{
    const size_t step = plumb_pixel_bytes(image->format);
    const size_t size = (size_t)image->width * image->height * step;
    return memcmp(image->pixels, (const char *)image->pixels + step, size - step) == 0;
}
