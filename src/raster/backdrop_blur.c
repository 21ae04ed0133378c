#include "raster/backdrop_blur.h"

#include "plumbline/lanes.h"
#include "plumbline/maths.h"

#include <stdlib.h>

enum {
    REACH = 3,
    TAPS = 2 * REACH + 1,
};

typedef uint8_t bytesq __attribute__((vector_size(4), may_alias));
typedef int32_t intq __attribute__((vector_size(16)));

// A Gaussian of sigma 2.
static const float weights[TAPS] = {0.071303f, 0.131514f, 0.189879f, 0.214607f,
                                    0.189879f, 0.131514f, 0.071303f};

// Two texels of the larger image, and the share of the second.
typedef struct span {
    int first, second;
    float share;
} span;

// What a bilinear lookup reads for texel `at` of the smaller image. Godot fetches texels in aligned
// pairs and clamps the pair, so past an edge the last two alternate.
static span span_at(int at, int half_size, int size)
{
    const int texel = half_size == 1 ? 0 : plumb_clamp(at & ~1, 0, half_size - 2) + (at & 1);
    const float position = ((float)texel + 0.5f) * (float)size / (float)half_size - 0.5f;
    const int first = position > 0 ? (int)position : 0;
    return (span){first, plumb_clamp(first + 1, 0, size - 1),
                  position > 0 ? position - (float)first : 0};
}

static floatq blend(const bytesq *row, span across)
{
    const floatq first =
        __builtin_convertvector(__builtin_convertvector(row[across.first], intq), floatq);
    const floatq second =
        __builtin_convertvector(__builtin_convertvector(row[across.second], intq), floatq);
    return first + (second - first) * across.share;
}

// Shrinks and blurs one row. `line` has room for it and REACH more texels at each end.
static void blur_across(const plumb_image *from, const span *columns, span down, int width,
                        floatq *line, floatq *out)
{
    const bytesq *upper = (const bytesq *)from->pixels + (size_t)down.first * from->width;
    const bytesq *lower = (const bytesq *)from->pixels + (size_t)down.second * from->width;
    for (int x = 0; x < width + TAPS - 1; x++) {
        const floatq above = blend(upper, columns[x]);
        line[x] = above + (blend(lower, columns[x]) - above) * down.share;
    }
    for (int x = 0; x < width; x++) {
        floatq sum = {0};
        PLUMB_UNROLL
        for (int tap = 0; tap < TAPS; tap++) {
            sum += line[x + tap] * weights[tap];
        }
        out[x] = sum;
    }
}

// `rows` is a ring of TAPS rows, of which `y` picks the uppermost.
static void blur_down(const floatq *rows, int y, plumb_image *half)
{
    bytesq *out = (bytesq *)half->pixels + (size_t)y * half->width;
    for (int x = 0; x < half->width; x++) {
        floatq sum = {0};
        PLUMB_UNROLL
        for (int tap = 0; tap < TAPS; tap++) {
            sum += rows[(y + tap) % TAPS * half->width + x] * weights[tap];
        }
        out[x] = __builtin_convertvector(__builtin_convertvector(sum + 0.5f, intq), bytesq);
    }
}

bool plumb_backdrop_halve(const plumb_image *from, plumb_image *half)
{
    const int width = half->width;
    const int padded = width + TAPS - 1;
    span *columns = calloc(padded, sizeof *columns);
    floatq *rows = calloc(TAPS * width + padded, sizeof *rows);
    const bool allocated = columns && rows;
    for (int x = 0; allocated && x < padded; x++) {
        columns[x] = span_at(x - REACH, width, from->width);
    }
    for (int y = 0; allocated && y < half->height + TAPS - 1; y++) {
        blur_across(from, columns, span_at(y - REACH, half->height, from->height), width,
                    rows + TAPS * width, rows + y % TAPS * width);
        if (y >= TAPS - 1) {
            blur_down(rows, y - (TAPS - 1), half);
        }
    }
    free(columns);
    free(rows);
    return allocated;
}
