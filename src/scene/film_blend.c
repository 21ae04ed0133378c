#include "scene/film_blend.h"

#include "plumbline/node.h"

#include <string.h>

// Fritsch and Butland's slope, with which a cubic never leaves the range of its two keys. It is 0
// at the track's ends and wherever the value turns or rests.
static double slope_at(const double times[3], const double values[3])
{
    const double before = times[1] - times[0], after = times[2] - times[1];
    if ((values[1] - values[0]) * (values[2] - values[1]) <= 0) {
        return 0;
    }
    const double in = (values[1] - values[0]) / before, out = (values[2] - values[1]) / after;
    return 3 * (before + after) / ((before + 2 * after) / in + (2 * before + after) / out);
}

static double blend_numbers(const plumb_span *at, const double values[4])
{
    const double length = at->times[2] - at->times[1], rise = values[2] - values[1];
    const double t = (at->now - at->times[1]) / length;
    if (at->interpolation == PLUMB_BETWEEN_LINEAR) {
        return values[1] + rise * t;
    }
    const double leaving = slope_at(at->times, values) * length;
    const double arriving = slope_at(at->times + 1, values + 1) * length;
    return values[1] + rise * t * t * (3 - 2 * t) +
           (leaving * (1 - t) - arriving * t) * t * (1 - t);
}

// Fills `channels` if the value is written as a colour.
static bool read_channels(json_t *value, double channels[4])
{
    const char *text = json_string_value(value);
    if (text ? text[0] != '#' : !json_is_array(json_object_get(value, "color"))) {
        return false;
    }
    plumb_source source = {.path = ""};
    const plumb_vec4 color =
        plumb_read_color(&(plumb_node){.source = &source, .json = value}, false, (plumb_vec4){0});
    const double read[] = {(double)color.x, (double)color.y, (double)color.z, (double)color.w};
    memcpy(channels, read, sizeof read);
    return source.status == PLUMB_OK;
}

static bool is_color(json_t *value)
{
    double channels[4];
    return read_channels(value, channels);
}

static json_t *blend_colors(const plumb_span *at, json_t *const values[4])
{
    double keys[4][4] = {{0}}, mixed[4];
    for (int k = 0; k < 4; k++) {
        read_channels(values[k], keys[k]);
    }
    for (int c = 0; c < 4; c++) {
        mixed[c] = blend_numbers(at, (double[]){keys[0][c], keys[1][c], keys[2][c], keys[3][c]});
    }
    return json_pack("{s[ffff]}", "color", mixed[0], mixed[1], mixed[2], mixed[3]);
}

// One member or item of each of the four.
static json_t *blend_part(const plumb_span *at, json_t *const values[4], const char *key,
                          size_t index)
{
    json_t *parts[4];
    for (int k = 0; k < 4; k++) {
        parts[k] = key ? json_object_get(values[k], key) : json_array_get(values[k], index);
    }
    return plumb_blend_values(at, parts);
}

json_t *plumb_blend_values(const plumb_span *at, json_t *const values[4])
{
    json_t *from = values[1];
    if (json_equal(from, values[2])) {
        return json_incref(from);
    }
    if (json_is_number(from)) {
        return json_real(blend_numbers(
            at, (double[]){json_number_value(values[0]), json_number_value(from),
                           json_number_value(values[2]), json_number_value(values[3])}));
    }
    if (is_color(from)) {
        return blend_colors(at, values);
    }
    if (!json_is_array(from) && !json_is_object(from)) {
        return json_incref(from);
    }
    json_t *mixed = json_copy(from);
    bool failed = false;
    for (size_t i = 0; i < json_array_size(from); i++) {
        failed |= json_array_set_new(mixed, i, blend_part(at, values, NULL, i)) != 0;
    }
    for (void *member = json_object_iter(from); member;
         member = json_object_iter_next(from, member)) {
        const char *key = json_object_iter_key(member);
        failed |= json_object_set_new(mixed, key, blend_part(at, values, key, 0)) != 0;
    }
    if (failed) {
        json_decref(mixed);
    }
    return failed ? NULL : mixed;
}

bool plumb_values_are_alike(json_t *a, json_t *b)
{
    if (is_color(a) || is_color(b)) {
        return is_color(a) && is_color(b);
    }
    bool same = b && json_is_number(a) == json_is_number(b) &&
                json_array_size(a) == json_array_size(b) &&
                json_object_size(a) == json_object_size(b);
    for (size_t i = 0; same && i < json_array_size(a); i++) {
        same = plumb_values_are_alike(json_array_get(a, i), json_array_get(b, i));
    }
    for (void *at = json_object_iter(a); same && at; at = json_object_iter_next(a, at)) {
        same = plumb_values_are_alike(json_object_iter_value(at),
                                      json_object_get(b, json_object_iter_key(at)));
    }
    return same;
}
