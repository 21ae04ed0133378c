// Godot's mipmaps: a texel is the mean of the stored values in a 2x2 block, with halves rounded up
// and no regard to sRGB or alpha. An odd last row or column is dropped.
#include "image/texture_layout.h"

#include "plumbline/lanes.h"

// The rows of both slices that make one row of the next level. A flat image gives its two twice,
// which leaves the mean as it is.
typedef struct source_rows {
    const void *rows[4];
    int step; // from a block's left texel to its right one
} source_rows;

static void halve_bytes(const source_rows *from, int width, uint8_t *to)
{
    for (int x = 0; x < width; x++) {
        uint64_t sum = 0x0004000400040004U;
        PLUMB_UNROLL
        for (int i = 0; i < 4; i++) {
            sum += spread_bytes(from->rows[i], 2 * x) +
                   spread_bytes(from->rows[i], 2 * x + from->step);
        }
        store_spread_bytes(to + 4 * x, sum >> 3);
    }
}

static void halve_words(const source_rows *from, int width, uint16_t *to)
{
    for (int x = 0; x < width; x++) {
        for (int channel = 0; channel < 4; channel++) {
            int sum = 4;
            PLUMB_UNROLL
            for (int i = 0; i < 4; i++) {
                const uint16_t *left = (const uint16_t *)from->rows[i] + 8 * x + channel;
                sum += left[0] + left[4 * from->step];
            }
            to[4 * x + channel] = (uint16_t)(sum >> 3);
        }
    }
}

static floatq mean_of(floatq a, floatq b)
{
    return 0.5f * a + 0.5f * b;
}

static void halve_floats(const source_rows *from, int width, float *to)
{
    for (int x = 0; x < width; x++) {
        floatq pairs[4];
        PLUMB_UNROLL
        for (int i = 0; i < 4; i++) {
            const float *left = (const float *)from->rows[i] + 8 * x;
            pairs[i] = mean_of(load_quad(left), load_quad(left + 4 * from->step));
        }
        store_quad(to + 4 * x, mean_of(mean_of(pairs[0], pairs[1]), mean_of(pairs[2], pairs[3])));
    }
}

void plumb_texture_halve(const plumb_image *front, const plumb_image *back, plumb_image *half)
{
    for (int y = 0; y < half->height; y++) {
        const int lower = 2 * y + (front->height > 1);
        const source_rows from = {
            {texture_source_row(front, 2 * y), texture_source_row(front, lower),
             texture_source_row(back, 2 * y), texture_source_row(back, lower)},
            front->width > 1};
        void *to = texture_source_row(half, y);
        switch (half->format) {
        case PLUMB_RGBA8:
            halve_bytes(&from, half->width, to);
            break;
        case PLUMB_RGBA16:
            halve_words(&from, half->width, to);
            break;
        case PLUMB_RGBA_FLOAT:
            halve_floats(&from, half->width, to);
            break;
        }
    }
}
