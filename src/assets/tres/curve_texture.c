// CurveTexture and CurveXYZTexture. Godot samples a curve through a coarse table, and so do we.
#include "assets/tres/resource.h"

#include <math.h>
#include <string.h>

enum {
    MAX_RESOLUTION = 1000,
    MAX_WIDTH = 4096,
    FIELDS_PER_POINT = 5, // position, left and right slope, left and right mode
    TEXTURE_MODE_RED = 1,
};

typedef struct curve_point {
    float x, y, left_slope, right_slope;
} curve_point;

typedef struct curve {
    curve_point *points;
    size_t count;
    float domain_start, domain_end;
    int resolution;
    float table[MAX_RESOLUTION];
} curve;

static plumb_status read_points(const plumb_resource *resource, curve *out, plumb_error *err)
{
    const json_t *data = plumb_section_value(resource->section, "_data");
    out->count = json_array_size(data) / FIELDS_PER_POINT;
    out->points = PLUMB_NEW(&resource->owner->arena, curve_point, out->count);
    if (!out->points) {
        return PLUMB_FAIL_MEMORY(err);
    }
    bool valid = !data || (json_is_array(data) && json_array_size(data) % FIELDS_PER_POINT == 0);
    for (size_t i = 0; valid && i < out->count; i++) {
        const size_t first = i * FIELDS_PER_POINT;
        const json_t *position = plumb_call_args(json_array_get(data, first), "Vector2");
        valid = json_array_size(position) == 2 && plumb_all_floats(position) &&
                json_is_number(json_array_get(data, first + 1)) &&
                json_is_number(json_array_get(data, first + 2));
        out->points[i] =
            (curve_point){plumb_float_at(position, 0), plumb_float_at(position, 1),
                          plumb_float_at(data, first + 1), plumb_float_at(data, first + 2)};
    }
    return valid ? PLUMB_OK
                 : PLUMB_RESOURCE_FAIL(resource, "_data", err, PLUMB_ERROR_INPUT,
                                       "expected a Vector2 and four finite numbers for each point");
}

static plumb_status read_domain(const plumb_resource *resource, curve *out, plumb_error *err)
{
    const json_t *limits = plumb_section_value(resource->section, "_limits");
    const bool given = json_array_size(limits) == 4;
    out->domain_start = given ? plumb_float_at(limits, 2) : 0;
    out->domain_end = given ? plumb_float_at(limits, 3) : 1;
    const float width = out->domain_end - out->domain_start;
    return width > 0 && isfinite(width)
               ? PLUMB_OK
               : PLUMB_RESOURCE_FAIL(resource, "_limits", err, PLUMB_ERROR_INPUT,
                                     "the domain is empty");
}

// A cubic Bezier whose control points lie a third of the way along each slope.
static float between(const curve_point *a, const curve_point *b, float x)
{
    const float width = b->x - a->x;
    if (fabsf(width) < 1e-5f) {
        return b->y;
    }
    const float t = (x - a->x) / width, s = 1 - t;
    const float leaving = a->y + width / 3 * a->right_slope;
    const float arriving = b->y - width / 3 * b->left_slope;
    return a->y * (s * s * s) + leaving * (s * s) * t * 3 + arriving * s * (t * t) * 3 +
           b->y * (t * t * t);
}

static void fill_table(curve *self)
{
    const curve_point *first = self->points, *last = first + self->count - 1, *next = first;
    const int steps = self->resolution - 1;
    for (int i = 1; i < steps; i++) {
        const float x =
            (self->domain_end - self->domain_start) * (float)i / (float)steps + self->domain_start;
        while (next < last && next->x < x) {
            next++;
        }
        self->table[i] = next == first || next->x < x ? next->y : between(next - 1, next, x);
    }
    self->table[0] = first->y;
    self->table[steps] = last->y;
}

static float sample(const curve *self, float x)
{
    const int steps = self->resolution - 1;
    const float at =
        (x - self->domain_start) / (self->domain_end - self->domain_start) * (float)steps;
    if (!(at > 0 && at < (float)steps)) {
        return self->table[at > 0 ? steps : 0];
    }
    const int i = (int)at;
    return self->table[i] + (self->table[i + 1] - self->table[i]) * (at - (float)i);
}

// A missing curve is zero.
static plumb_status bake_channel(const plumb_resource *texture, const char *key, plumb_image *image,
                                 int channel, plumb_error *err)
{
    plumb_resource resource;
    curve self = {.resolution = 100};
    PLUMB_TRY(plumb_resource_child(texture, key, "Curve", &resource, err));
    PLUMB_TRY(read_points(&resource, &self, err));
    PLUMB_TRY(read_domain(&resource, &self, err));
    PLUMB_TRY(
        plumb_resource_int(&resource, "bake_resolution", 1, MAX_RESOLUTION, &self.resolution, err));
    if (self.count > 0) {
        fill_table(&self);
    }
    for (int x = 0; x < image->width; x++) {
        ((float *)image->pixels)[4 * x + channel] = sample(&self, (float)x / (float)image->width);
    }
    return PLUMB_OK;
}

plumb_status plumb_bake_curves(const plumb_resource *texture, plumb_image **out, plumb_error *err)
{
    static const char *const axes[] = {"curve_x", "curve_y", "curve_z"};
    const bool has_three = strcmp(texture->type, "CurveXYZTexture") == 0;
    int width = 256, mode = 0;
    PLUMB_TRY(plumb_resource_int(texture, "width", 32, MAX_WIDTH, &width, err));
    PLUMB_TRY(plumb_resource_int(texture, "texture_mode", 0, TEXTURE_MODE_RED, &mode, err));
    PLUMB_TRY(plumb_resource_new_image(texture, width, 1, PLUMB_RGBA_FLOAT, out, err));
    for (int i = 0; i < 4 * width; i++) {
        ((float *)(*out)->pixels)[i] = i % 4 == 3 ? 1 : 0;
    }
    for (int channel = 0; channel < (mode == TEXTURE_MODE_RED ? 1 : 3); channel++) {
        PLUMB_TRY(bake_channel(texture, has_three ? axes[channel] : "curve", *out, channel, err));
    }
    return PLUMB_OK;
}
