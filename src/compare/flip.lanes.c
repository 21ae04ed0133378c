// FLIP's arithmetic. Its opponent space is linear in XYZ and its filters sum to 1 or 0, so the
// planes are plain y, x - y and y - z, without that space's scales and offset.
#include "compare/flip.h"
#include "plumbline/lane_maths.h"

enum {
    WIDTH = PLUMB_FLIP_TILE_WIDTH,
    PLANE = PLUMB_FLIP_TILE_SIZE,
    ROW_GROUPS = WIDTH / PLUMB_LANES,
    SUMS = 4, // kept at once, to hide the latency of addition
};

#define WHITE_X 0.950428545f
#define WHITE_Z 1.088900371f

typedef struct triple {
    floatw x, y, z;
} triple;

// To XYZ over that of white.
PLUMB_INLINE triple to_xyz(floatw r, floatw g, floatw b)
{
    return (triple){(0.412386563f * r + 0.357591491f * g + 0.180450491f * b) * (1 / WHITE_X),
                    0.212636822f * r + 0.715182982f * g + 0.0721801965f * b,
                    (0.0193306202f * r + 0.119197164f * g + 0.950372587f * b) * (1 / WHITE_Z)};
}

PLUMB_INLINE triple clamp_to_gamut(triple relative)
{
    const floatw x = relative.x * WHITE_X, y = relative.y, z = relative.z * WHITE_Z;
    return to_xyz(clampw(3.241003275f * x - 1.537398934f * y - 0.498615861f * z, 0.0f, 1.0f),
                  clampw(1.875930071f * y - 0.969224334f * x + 0.041554224f * z, 0.0f, 1.0f),
                  clampw(0.055639423f * x - 0.204011202f * y + 1.057148933f * z, 0.0f, 1.0f));
}

// In two short loops, whose rounds the CPU can overlap.
static void apply_lab_curve(floatw values[3 * ROW_GROUPS])
{
    const float delta = 6.0f / 29, knee = delta * delta * delta;
    floatw logs[3 * ROW_GROUPS];
    for (int i = 0; i < 3 * ROW_GROUPS; i++) {
        logs[i] = log2w(maxw(values[i], knee)) * (1.0f / 3);
    }
    for (int i = 0; i < 3 * ROW_GROUPS; i++) {
        values[i] = selectw(values[i] > knee, exp2w(logs[i]),
                            values[i] * (1 / (3 * delta * delta)) + 4.0f / 29);
    }
}

PLUMB_INLINE void filter_span(const plumb_flip_filter *filter, bool odd, const float *from,
                              ptrdiff_t step, float *to)
{
    floatw sums[SUMS];
    PLUMB_UNROLL
    for (int k = 0; k < SUMS; k++) {
        sums[k] = loadw(from + k * PLUMB_LANES) * filter->taps[0];
    }
    for (int i = 1; i <= filter->radius; i++) {
        PLUMB_UNROLL
        for (int k = 0; k < SUMS; k++) {
            const floatw ahead = loadw(from + k * PLUMB_LANES + i * step);
            const floatw behind = loadw(from + k * PLUMB_LANES - i * step);
            sums[k] += (odd ? ahead - behind : ahead + behind) * filter->taps[i];
        }
    }
    PLUMB_UNROLL
    for (int k = 0; k < SUMS; k++) {
        storew(to + k * PLUMB_LANES, sums[k]);
    }
}

// `step` is the distance between taps, which chooses the axis.
static void filter_rows(const plumb_flip_filter *filter, const float *from, ptrdiff_t stride,
                        ptrdiff_t step, int rows, float *to)
{
    for (int y = 0; y < rows; y++, from += stride, to += WIDTH) {
        for (int x = 0; x < WIDTH; x += SUMS * PLUMB_LANES) {
            if (filter->odd) {
                filter_span(filter, true, from + x, step, to + x);
            } else {
                filter_span(filter, false, from + x, step, to + x);
            }
        }
    }
}

static void filter_planes(const plumb_flip_tile *tile)
{
    const plumb_flip_filters *f = tile->filters;
    const struct {
        int plane;
        const plumb_flip_filter *x, *y;
    } passes[PLUMB_FLIP_FILTERED] = {
        {0, &f->luminance, &f->luminance}, {1, &f->red_green, &f->red_green},
        {2, &f->blue_wide, &f->blue_wide}, {2, &f->blue_narrow, &f->blue_narrow},
        {0, &f->edge, &f->smooth},         {0, &f->smooth, &f->edge},
        {0, &f->smooth, &f->point},        {0, &f->point, &f->smooth},
    };
    for (int i = 0; i < PLUMB_FLIP_FILTERED; i++) {
        const int margin = passes[i].y->radius;
        if (i == 0 || passes[i].x != passes[i - 1].x) {
            const float *from =
                tile->rgb[passes[i].plane] + (f->radius - margin) * tile->stride + f->radius;
            filter_rows(passes[i].x, from, tile->stride, 1, tile->rows + 2 * margin, tile->along_x);
        }
        filter_rows(passes[i].y, tile->along_x + margin * WIDTH, WIDTH, WIDTH, tile->rows,
                    tile->filtered + i * PLANE);
    }
}

static void to_opponents(const plumb_flip_tile *tile)
{
    float *const *rgb = tile->rgb;
    for (int i = 0; i < (tile->rows + 2 * tile->filters->radius) * tile->stride; i += PLUMB_LANES) {
        const triple xyz = to_xyz(loadw(rgb[0] + i), loadw(rgb[1] + i), loadw(rgb[2] + i));
        storew(rgb[0] + i, xyz.y);
        storew(rgb[1] + i, xyz.x - xyz.y);
        storew(rgb[2] + i, xyz.y - xyz.z);
    }
}

PLUMB_INLINE floatw length_of(floatw x, floatw y)
{
    return sqrtw(x * x + y * y);
}

static void perceive_row(const float *filtered, float wide, float *perceived)
{
    floatw channels[3 * ROW_GROUPS];
    for (int i = 0; i < ROW_GROUPS; i++) {
        const float *in = filtered + i * PLUMB_LANES;
        const floatw y = loadw(in);
        const floatw blue = loadw(in + 2 * PLANE) * wide + loadw(in + 3 * PLANE) * (1 - wide);
        const triple xyz = clamp_to_gamut((triple){loadw(in + PLANE) + y, y, y - blue});
        channels[3 * i] = xyz.x;
        channels[3 * i + 1] = xyz.y;
        channels[3 * i + 2] = xyz.z;
    }
    apply_lab_curve(channels);
    for (int i = 0; i < ROW_GROUPS; i++) {
        const float *in = filtered + i * PLUMB_LANES;
        float *out = perceived + i * PLUMB_LANES;
        const triple curved = {channels[3 * i], channels[3 * i + 1], channels[3 * i + 2]};
        // Chroma is scaled by lightness, for the Hunt effect.
        const floatw lightness = 116.0f * curved.y - 16.0f;
        storew(out, lightness);
        storew(out + PLANE, lightness * 5.0f * (curved.x - curved.y));
        storew(out + 2 * PLANE, lightness * 2.0f * (curved.y - curved.z));
        storew(out + 3 * PLANE, length_of(loadw(in + 4 * PLANE), loadw(in + 5 * PLANE)));
        storew(out + 4 * PLANE, length_of(loadw(in + 6 * PLANE), loadw(in + 7 * PLANE)));
    }
}

static void perceive(const plumb_flip_tile *tile, int side)
{
    to_opponents(tile);
    filter_planes(tile);
    for (int i = 0; i < tile->rows * WIDTH; i += WIDTH) {
        perceive_row(tile->filtered + i, tile->filters->wide_share, tile->perceived[side] + i);
    }
}

// The first 40% of the distance from green to blue takes 95% of the range.
PLUMB_INLINE floatw compress(floatw distance)
{
    const float green_to_blue = 41.2761f, knee = 0.4f * green_to_blue;
    return selectw(distance < knee, distance * (0.95f / knee),
                   0.95f + (distance - knee) * (0.05f / (green_to_blue - knee)));
}

static void compare(const plumb_flip_tile *tile)
{
    for (int i = 0; i < tile->rows * WIDTH; i += PLUMB_LANES) {
        floatw d[PLUMB_FLIP_PERCEIVED];
        for (int k = 0; k < PLUMB_FLIP_PERCEIVED; k++) {
            d[k] = absw(loadw(tile->perceived[0] + k * PLANE + i) -
                        loadw(tile->perceived[1] + k * PLANE + i));
        }
        const floatw color = compress(poww(d[0] + length_of(d[1], d[2]), splatw(0.7f)));
        const floatw feature = sqrtw(maxw(d[3], d[4]) * 0.707106781f);
        storew(tile->errors + i, poww(color, 1.0f - feature));
    }
}

const plumb_flip_kernels PLUMB_KERNEL(plumb_flip) = {perceive, compare};
