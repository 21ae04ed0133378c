#include "assets/tres/gradient.h"

#include <math.h>
#include <stdlib.h>

// Godot's numbering.
enum {
    MODE_LINEAR,
    MODE_CONSTANT,
    MODE_CUBIC
};
enum {
    SPACE_SRGB,
    SPACE_LINEAR,
    SPACE_OKLAB
};

// Ottosson's matrices between linear sRGB, cone responses and Oklab.
static const float rgb_to_cones[3][3] = {{0.4122214708f, 0.5363325363f, 0.0514459929f},
                                         {0.2119034982f, 0.6806995451f, 0.1073969566f},
                                         {0.0883024619f, 0.2817188376f, 0.6299787005f}};
static const float cones_to_lab[3][3] = {{0.2104542553f, 0.7936177850f, -0.0040720468f},
                                         {1.9779984951f, -2.4285922050f, 0.4505937099f},
                                         {0.0259040371f, 0.7827717662f, -0.8086757660f}};
static const float lab_to_cones[3][3] = {{1, 0.3963377774f, 0.2158037573f},
                                         {1, -0.1055613458f, -0.0638541728f},
                                         {1, -0.0894841775f, -1.2914855480f}};
static const float cones_to_rgb[3][3] = {{4.0767416621f, -3.3077115913f, 0.2309699292f},
                                         {-1.2684380046f, 2.6097574011f, -0.3413193965f},
                                         {-0.0041960863f, -0.7034186147f, 1.7076147010f}};

static plumb_rgba times(const float rows[3][3], plumb_rgba color)
{
    const float *c = color.channels;
    plumb_rgba result = color;
    for (int i = 0; i < 3; i++) {
        result.channels[i] = rows[i][0] * c[0] + rows[i][1] * c[1] + rows[i][2] * c[2];
    }
    return result;
}

static plumb_rgba map_rgb(float (*function)(float), plumb_rgba color)
{
    for (int i = 0; i < 3; i++) {
        color.channels[i] = function(color.channels[i]);
    }
    return color;
}

static float cube(float x)
{
    return x * x * x;
}

static float cube_root(float x)
{
    return copysignf(plumb_pow(fabsf(x), 1.0f / 3), x);
}

static plumb_rgba enter_space(int space, plumb_rgba color)
{
    if (space == SPACE_SRGB) {
        return color;
    }
    const plumb_rgba linear = map_rgb(plumb_srgb_to_linear, color);
    return space == SPACE_OKLAB
               ? times(cones_to_lab, map_rgb(cube_root, times(rgb_to_cones, linear)))
               : linear;
}

static plumb_rgba leave_space(int space, plumb_rgba color)
{
    if (space == SPACE_OKLAB) {
        color = times(cones_to_rgb, map_rgb(cube, times(lab_to_cones, color)));
    }
    return space == SPACE_SRGB ? color : map_rgb(plumb_linear_to_srgb, color);
}

static int by_offset(const void *left, const void *right)
{
    const plumb_gradient_stop *a = left, *b = right;
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return a->order < b->order ? -1 : a->order > b->order;
}

static plumb_status read_packed(const plumb_resource *resource, const char *key, const char *type,
                                const json_t **out, plumb_error *err)
{
    const json_t *value = plumb_section_value(resource->section, key);
    *out = plumb_call_args(value, type);
    return value && !plumb_all_floats(*out)
               ? PLUMB_RESOURCE_FAIL(resource, key, err, PLUMB_ERROR_INPUT,
                                     "expected a %s of finite numbers", type)
               : PLUMB_OK;
}

// Either list is left out of the file while it is that of the default, black to white.
plumb_status plumb_gradient_read(const plumb_resource *resource, plumb_gradient *out,
                                 plumb_error *err)
{
    const json_t *offsets = NULL, *colors = NULL;
    PLUMB_TRY(read_packed(resource, "offsets", "PackedFloat32Array", &offsets, err));
    PLUMB_TRY(read_packed(resource, "colors", "PackedColorArray", &colors, err));
    *out = (plumb_gradient){.count = offsets ? json_array_size(offsets) : 2};
    if ((colors ? json_array_size(colors) : 8) != 4 * out->count) {
        return PLUMB_RESOURCE_FAIL(resource, "colors", err, PLUMB_ERROR_INPUT,
                                   "expected a colour for each of %zu offsets", out->count);
    }
    PLUMB_TRY(plumb_resource_int(resource, "interpolation_mode", 0, MODE_CUBIC, &out->mode, err));
    PLUMB_TRY(plumb_resource_int(resource, "interpolation_color_space", 0, SPACE_OKLAB, &out->space,
                                 err));
    out->stops = PLUMB_NEW(&resource->owner->arena, plumb_gradient_stop, out->count);
    if (!out->stops) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < out->count; i++) {
        plumb_gradient_stop *stop = &out->stops[i];
        stop->order = i;
        stop->offset = offsets ? plumb_float_at(offsets, i) : (float)i;
        for (size_t c = 0; c < 4; c++) {
            stop->color.channels[c] =
                colors ? plumb_float_at(colors, 4 * i + c) : (float)(i || c == 3);
        }
        stop->mixable = enter_space(out->space, stop->color);
    }
    qsort(out->stops, out->count, sizeof *out->stops, by_offset);
    return PLUMB_OK;
}

static float catmull_rom(float before, float from, float to, float after, float t)
{
    const float quadratic = 2 * before - 5 * from + 4 * to - after;
    const float cubic = 3 * from - before - 3 * to + after;
    return 0.5f * (2 * from + (to - before) * t + quadratic * (t * t) + cubic * (t * t * t));
}

static plumb_rgba mix_stops(const plumb_gradient *gradient, size_t first, float offset)
{
    const plumb_gradient_stop *from = &gradient->stops[first], *to = from + 1;
    const plumb_gradient_stop *before = first > 0 ? from - 1 : from;
    const plumb_gradient_stop *after = first + 2 < gradient->count ? to + 1 : to;
    const float t = (offset - from->offset) / (to->offset - from->offset);
    plumb_rgba mixed;
    for (int c = 0; c < 4; c++) {
        const float a = from->mixable.channels[c], b = to->mixable.channels[c];
        mixed.channels[c] =
            gradient->mode == MODE_CUBIC
                ? catmull_rom(before->mixable.channels[c], a, b, after->mixable.channels[c], t)
                : a + (b - a) * t;
    }
    return leave_space(gradient->space, mixed);
}

plumb_rgba plumb_gradient_sample(const plumb_gradient *gradient, float offset)
{
    if (gradient->count == 0) {
        return (plumb_rgba){{0, 0, 0, 1}};
    }
    // Of several stops exactly at the offset, Godot gives the first that such a bisection meets.
    size_t passed = 0, end = gradient->count;
    while (passed < end) {
        const size_t middle = (passed + end - 1) / 2;
        if (gradient->stops[middle].offset < offset) {
            passed = middle + 1;
        } else if (gradient->stops[middle].offset > offset) {
            end = middle;
        } else {
            return gradient->stops[middle].color;
        }
    }
    if (passed == 0 || passed == gradient->count || gradient->mode == MODE_CONSTANT) {
        return gradient->stops[passed ? passed - 1 : 0].color;
    }
    return mix_stops(gradient, passed - 1, offset);
}
