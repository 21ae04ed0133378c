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

PLUMB_INLINE levels levels_at(const plumb_image *image, int x, int y)
{
    const void *pixel = pixel_at(image, x, y);
    if (image->format == PLUMB_RGBA8) {
        const uint8_t *c = pixel;
        return (levels){{c[0], c[1], c[2], c[3]}};
    }
    if (image->format == PLUMB_RGBA16) {
        const uint16_t *c = pixel;
        return (levels){{c[0] / 257.0, c[1] / 257.0, c[2] / 257.0, c[3] / 257.0}};
    }
    const float *c = pixel;
    return (levels){
        {(double)c[0] * 255.0, (double)c[1] * 255.0, (double)c[2] * 255.0, (double)c[3] * 255.0}};
}

// `after` less `before`, always finite.
static double change(double before, double after)
{
    if (before == after || (isnan(before) && isnan(after))) {
        return 0.0;
    }
    return isfinite(after - before) ? after - before : FULL_RANGE;
}

typedef struct shift {
    double in_colour; // the change of greatest size; of equals, the first
    double in_alpha;
} shift;

PLUMB_INLINE shift shift_of_bytes(const uint8_t *before, const uint8_t *after)
{
    int greatest = 0;
    PLUMB_UNROLL
    for (int c = 0; c < 3; c++) {
        const int step = after[c] - before[c];
        greatest = abs(step) > abs(greatest) ? step : greatest;
    }
    return (shift){greatest, after[3] - before[3]};
}

static shift shift_of_levels(levels before, levels after)
{
    double greatest = 0.0;
    for (int c = 0; c < 3; c++) {
        const double step = change(before.channel[c], after.channel[c]);
        greatest = fabs(step) > fabs(greatest) ? step : greatest;
    }
    return (shift){greatest, change(before.channel[3], after.channel[3])};
}

// A pixel that only one image has counts as a change of colour.
PLUMB_INLINE shift shift_at(const plumb_image *a, const plumb_image *b, int x, int y)
{
    if (!has_pixel(a, x, y) || !has_pixel(b, x, y)) {
        return (shift){has_pixel(a, x, y) || has_pixel(b, x, y) ? FULL_RANGE : 0.0, 0.0};
    }
    return a->format == PLUMB_RGBA8 && b->format == PLUMB_RGBA8
               ? shift_of_bytes(pixel_at(a, x, y), pixel_at(b, x, y))
               : shift_of_levels(levels_at(a, x, y), levels_at(b, x, y));
}

static double size_of(shift by)
{
    return fabs(by.in_colour) > fabs(by.in_alpha) ? fabs(by.in_colour) : fabs(by.in_alpha);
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

static void count_pixel(const comparison *pair, int x, int y, plumb_tally *sum)
{
    const shift by = shift_at(pair->a, pair->b, x, y);
    const double distance = size_of(by);
    if (distance == 0.0 || is_ignored(pair, x, y)) {
        return;
    }
    sum->difference.pixels += is_beyond(pair, distance);
    sum->tolerated += !is_beyond(pair, distance);
    sum->in_alpha += !sum->difference.sizes_differ && is_beyond(pair, fabs(by.in_alpha));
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
        if (memcmp(pixel_at(pair->a, x, y), pixel_at(pair->b, x, y), 4) != 0) {
            count_pixel(pair, x, y, sum);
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
        count_pixel(pair, x, y, sum);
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
    if (a->format == PLUMB_RGBA8 && b->format == PLUMB_RGBA8) {
        const uint32_t *one = a->pixels, *other = b->pixels;
        const size_t count = (size_t)a->width * a->height;
        for (size_t i = 0; i < count; i++) {
            changed[i] = one[i] != other[i];
        }
        return;
    }
    const fenv_t callers = plumb_float_mode_enter();
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            *changed++ = size_of(shift_at(a, b, x, y)) > 0.0;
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
    const shift by = shift_at(a, b, x, y);
    if (!has_pixel(a, x, y) || !has_pixel(b, x, y)) {
        return by.in_colour > 0.0 ? magenta : black;
    }
    const bool counts = is_beyond(pair, size_of(by)) && !is_ignored(pair, x, y);
    if (counts && by.in_colour != 0.0) {
        // The smallest change is fully saturated already; the hue tells sizes up to 64 levels.
        const uint8_t heat = to_byte(32.0 * sqrt(fabs(by.in_colour)));
        return by.in_colour > 0.0 ? (colour){255, heat, 0, 255} : (colour){0, heat, 255, 255};
    }
    if (counts && by.in_alpha != 0.0) {
        return magenta;
    }
    const levels before = levels_at(a, x, y);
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
    // Copies, which the compiler knows that no store of a pixel changes.
    const plumb_image first = *a, second = *b;
    const plumb_leniency chosen = one_size ? *leniency : exact;
    const comparison pair = {&first, &second, &chosen};
    const int width = plumb_greater(a->width, b->width),
              height = plumb_greater(a->height, b->height);
    PLUMB_TRY(plumb_image_create(width, height, PLUMB_RGBA8, out, err));
    const fenv_t callers = plumb_float_mode_enter();
    colour *pixel = (*out)->pixels;
    size_t marks = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const colour mark = mark_at(&pair, x, y);
            marks += is_mark(mark);
            *pixel++ = mark;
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
