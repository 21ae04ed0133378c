// FLIP's filters for a viewing distance.
#include "compare/flip.h"
#include "plumbline/maths.h"

#include <math.h>

// Taps below this share of the middle one cannot reach a float's last bit.
#define NEGLIGIBLE 1e-9f

static float gaussian(float falloff, int i)
{
    return plumb_exp2(-falloff * (float)(i * i) * 1.44269504f);
}

// Gives what the taps summed to before they were scaled.
static float make_gaussian(float falloff, int radius, plumb_flip_filter *out)
{
    *out = (plumb_flip_filter){.taps = {1}};
    float sum = 1;
    while (out->radius < radius && gaussian(falloff, out->radius + 1) > NEGLIGIBLE) {
        out->radius++;
        out->taps[out->radius] = gaussian(falloff, out->radius);
        sum += 2 * out->taps[out->radius];
    }
    for (int i = 0; i <= out->radius; i++) {
        out->taps[i] /= sum;
    }
    return sum;
}

// Gives the sum of the term a * sqrt(pi / b) * exp(-pi^2 * degrees^2 / b) over its square.
static float make_sensitivity(float a, float b, float ppd, int radius, plumb_flip_filter *out)
{
    const float sum = make_gaussian(PLUMB_PI * PLUMB_PI / (ppd * ppd * b), radius, out);
    return a * sqrtf(PLUMB_PI / b) * sum * sum;
}

// The positive taps of both halves come to sum to 1, and the negative ones to -1.
static void balance(plumb_flip_filter *filter)
{
    float sums[2] = {0};
    for (int i = 0; i <= filter->radius; i++) {
        sums[filter->taps[i] > 0] += fabsf(filter->taps[i]) * (i == 0 || filter->odd ? 1.0f : 2.0f);
    }
    for (int i = 0; i <= filter->radius; i++) {
        filter->taps[i] = filter->taps[i] == 0 ? 0 : filter->taps[i] / sums[filter->taps[i] > 0];
    }
}

static void make_detectors(float ppd, plumb_flip_filters *out)
{
    const float deviation = 0.5f * 0.082f * ppd; // the eye's edge filter is 0.082 degrees wide
    const float falloff = 0.5f / (deviation * deviation);
    const int radius = (int)ceilf(3 * deviation);
    make_gaussian(falloff, radius, &out->smooth);
    out->edge = (plumb_flip_filter){.radius = radius, .odd = true};
    out->point = (plumb_flip_filter){.radius = radius};
    for (int i = 0; i <= radius; i++) {
        out->edge.taps[i] = (float)i * gaussian(falloff, i);
        out->point.taps[i] = ((float)(i * i) * 2 * falloff - 1) * gaussian(falloff, i);
    }
    balance(&out->edge);
    balance(&out->point);
}

void plumb_flip_filters_make(float pixels_per_degree, plumb_flip_filters *out)
{
    const float ppd = pixels_per_degree;
    // Three deviations of the widest term, which is wider than the detectors too.
    out->radius = (int)ceilf(3 * sqrtf(0.04f / (2 * PLUMB_PI * PLUMB_PI)) * ppd);
    make_sensitivity(1, 0.0047f, ppd, out->radius, &out->luminance);
    make_sensitivity(1, 0.0053f, ppd, out->radius, &out->red_green);
    const float wide = make_sensitivity(34.1f, 0.04f, ppd, out->radius, &out->blue_wide);
    const float narrow = make_sensitivity(13.5f, 0.025f, ppd, out->radius, &out->blue_narrow);
    out->wide_share = wide / (wide + narrow);
    make_detectors(ppd, out);
}
