// Recognises the usual mistakes in taking a picture: each is tried, and one that fits is named.
#include "gpu/findings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    // A slip fits if it leaves no more than one in this many of the pixels that were off.
    FIT_DIVISOR = 5,
    // Some gain fits most pixels of any change of lighting. A uniform one fits nearly all.
    GAIN_FIT_DIVISOR = 50,
    MAX_OFFSET = 2,
};

// How the picture would follow from the reference.
typedef struct slip {
    const char *name;
    char words[sizeof((plumb_gpu_finding *)0)->slip];
    int right, down;
    float (*curve)(float value, float amount); // of encoded values from 0 to 1, or NULL
    float amount;
    bool flips_rows, flips_columns, swaps_channels;
} slip;

typedef struct search {
    const plumb_ranges *ranges;
    const plumb_image *picture;
    size_t least_misfits; // that a slip must stay under
    plumb_gpu_finding *finding;
} search;

static plumb_levels curved(const int16_t curve[257], plumb_levels levels)
{
    plumb_levels out = {0};
    for (int channel = 0; channel < 3; channel++) {
        const int whole = levels[channel] / LEVELS(1), part = levels[channel] % LEVELS(1);
        out[channel] =
            (int16_t)(curve[whole] + (curve[whole + 1] - curve[whole]) * part / LEVELS(1));
    }
    return out;
}

static bool fits_pixel(const search *s, const int16_t *curve, size_t pixel, plumb_levels value)
{
    const plumb_levels reference = s->ranges->reference[pixel];
    plumb_levels low = levels_clamp(reference - s->ranges->total[pixel].down);
    plumb_levels high = levels_clamp(reference + s->ranges->total[pixel].up);
    // The curve may have been applied to a rounded picture.
    if (curve) {
        low = curved(curve, levels_min(low, levels_round(low)));
        high = curved(curve, levels_max(high, levels_round(high)));
    }
    return !levels_any((value < low - LEVELS(0.65)) | (value > high + LEVELS(0.65)));
}

// Stops counting at `enough`.
static size_t count_misfits(const search *s, const slip *guess, size_t enough)
{
    const int width = s->ranges->width, height = s->ranges->height;
    int16_t curve[257];
    for (int level = 0; guess->curve && level <= 256; level++) {
        const float value = guess->curve((float)level / 255, guess->amount);
        curve[level] = LEVELS(value < 1 ? (value > 0 ? value : 0) * 255 : 255);
    }
    size_t misfits = 0;
    for (int y = 0; y < height && misfits < enough; y++) {
        const int row = (guess->flips_rows ? height - 1 - y : y) + guess->down;
        for (int x = 0; row >= 0 && row < height && x < width; x++) {
            const int column = (guess->flips_columns ? width - 1 - x : x) + guess->right;
            if (column < 0 || column >= width) {
                continue;
            }
            const plumb_levels rgb = levels_of_pixel(s->picture, (size_t)row * width + column);
            const plumb_levels value =
                guess->swaps_channels ? (plumb_levels){rgb[2], rgb[1], rgb[0], 0} : rgb;
            misfits += !fits_pixel(s, guess->curve ? curve : NULL, (size_t)y * width + x, value);
        }
    }
    return misfits;
}

static void try_slip(search *s, const slip *guess)
{
    const size_t misfits = count_misfits(s, guess, s->least_misfits);
    if (misfits < s->least_misfits) {
        s->least_misfits = misfits / 2; // an earlier guess is the likelier
        s->finding->slip_name = guess->name;
        snprintf(s->finding->slip, sizeof s->finding->slip, "%s", guess->words);
    }
}

static void try_offsets(search *s)
{
    for (int down = -MAX_OFFSET; down <= MAX_OFFSET; down++) {
        for (int right = -MAX_OFFSET; right <= MAX_OFFSET; right++) {
            slip guess = {.name = "offset", .right = right, .down = down};
            snprintf(guess.words, sizeof guess.words,
                     "the picture is offset by %s: shifted %d right and %d down",
                     abs(right) < 2 && abs(down) < 2 ? "one pixel" : "two pixels", right, down);
            try_slip(s, &guess);
        }
    }
}

static float decoded(float value, float unused)
{
    (void)unused;
    return plumb_srgb_to_linear(value);
}

static float encoded(float value, float unused)
{
    (void)unused;
    return plumb_linear_to_srgb(value);
}

static float light_times(float value, float gain)
{
    return plumb_linear_to_srgb(plumb_srgb_to_linear(value) * gain);
}

static float levels_times(float value, float gain)
{
    return value * gain;
}

// The picture's sum over the reference's, leaving out what is clipped in either.
static float gain_of(const search *s, bool in_light)
{
    float weights[256];
    for (int level = 0; level < 256; level++) {
        weights[level] = in_light ? plumb_srgb_to_linear((float)level / 255) : (float)level;
    }
    double ours = 0, theirs = 0;
    for (size_t i = 0; i < s->ranges->pixel_count; i++) {
        const plumb_levels own = levels_round(s->ranges->reference[i]) / LEVELS(1);
        const plumb_levels other = levels_of_pixel(s->picture, i) / LEVELS(1);
        for (int channel = 0; channel < 3; channel++) {
            if (own[channel] < 255 && other[channel] < 255) {
                ours += (double)weights[own[channel]];
                theirs += (double)weights[other[channel]];
            }
        }
    }
    return ours > 0 ? (float)(theirs / ours) : 1;
}

static void try_gain(search *s, bool in_light)
{
    slip guess = {.name = "gain",
                  .curve = in_light ? light_times : levels_times,
                  .amount = gain_of(s, in_light)};
    const long long thousandths = llrintf(guess.amount * 1000);
    snprintf(guess.words, sizeof guess.words,
             "the picture has a uniform gain: its %s %lld.%03lld times the reference's",
             in_light ? "linear light is" : "levels are", thousandths / 1000, thousandths % 1000);
    try_slip(s, &guess);
}

void plumb_gpu_find_slip(const plumb_ranges *ranges, const plumb_image *picture,
                         plumb_gpu_finding *finding)
{
    static const slip known[] = {
        {"flipped_rows", "the picture's rows are flipped: it is upside down", .flips_rows = true},
        {"flipped_columns", "the picture is mirrored left to right", .flips_columns = true},
        {"swapped_channels", "the picture's red and blue are swapped", .swaps_channels = true},
        {"missing_srgb", "the picture is missing its sRGB conversion", .curve = decoded},
        {"double_srgb", "the picture has a double sRGB conversion", .curve = encoded},
    };
    search s = {ranges, picture, 0, finding};
    const size_t misfits = count_misfits(&s, &(slip){0}, SIZE_MAX);
    // A few pixels would fit any slip that moves them out of the picture.
    if (misfits <= (size_t)(MAX_OFFSET * (ranges->width + ranges->height)) / FIT_DIVISOR) {
        return;
    }
    s.least_misfits = misfits / FIT_DIVISOR + 1;
    for (size_t i = 0; i < PLUMB_COUNT(known); i++) {
        try_slip(&s, &known[i]);
    }
    try_offsets(&s);
    if (s.least_misfits > misfits / GAIN_FIT_DIVISOR) {
        s.least_misfits = misfits / GAIN_FIT_DIVISOR + 1;
    }
    try_gain(&s, true);
    try_gain(&s, false);
}
