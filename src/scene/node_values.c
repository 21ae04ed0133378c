#include "plumbline/node.h"
#include "scene/json_text.h"
#include "scene/keys.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Whether the node is there to be read, failing if it is there but not `acceptable`.
static bool holds(const plumb_node *node, bool acceptable, const char *what)
{
    if (node->json && !acceptable) {
        plumb_node_expected(node, what);
    }
    return node->json && plumb_node_ok(node);
}

static void fail_unknown(const plumb_node *node, const char *noun, const char *typed,
                         const char *const *names)
{
    plumb_known known = {.suggestion.typed = typed};
    for (; *names; names++) {
        plumb_known_add(&known, *names);
    }
    plumb_node_unknown(node, noun, &known);
}

bool plumb_read_object(const plumb_node *node, const char *const *keys)
{
    if (!holds(node, json_is_object(node->json), "an object")) {
        return false;
    }
    PLUMB_EACH_KEY (node, key) {
        if (keys && !plumb_is_listed(key, keys)) {
            fail_unknown(PLUMB_AT(node, key), "key", key, keys);
        }
    }
    return plumb_node_ok(node);
}

size_t plumb_read_list(const plumb_node *node)
{
    return holds(node, json_is_array(node->json), "a list") ? json_array_size(node->json) : 0;
}

const char *plumb_read_string(const plumb_node *node, const char *fallback)
{
    return holds(node, json_is_string(node->json), "a string") ? json_string_value(node->json)
                                                               : fallback;
}

bool plumb_read_bool(const plumb_node *node, bool fallback)
{
    return holds(node, json_is_boolean(node->json), "true or false") ? json_is_true(node->json)
                                                                     : fallback;
}

float plumb_read_float(const plumb_node *node, float fallback)
{
    const float value = (float)json_number_value(node->json);
    return holds(node, json_is_number(node->json), "a number") &&
                   holds(node, isfinite(value), "a number that is finite as a 32-bit float")
               ? value
               : fallback;
}

float plumb_read_positive(const plumb_node *node, float fallback)
{
    const float value = plumb_read_float(node, fallback);
    return holds(node, value > 0, "a number above 0") ? value : fallback;
}

float plumb_read_between(const plumb_node *node, double low, double high, float fallback)
{
    const float value = plumb_read_float(node, fallback);
    if (!node->json || (value >= (float)low && value <= (float)high)) {
        return value;
    }
    char what[256];
    snprintf(what, sizeof what, "a number from %s to %s", plumb_number_quote(low).text,
             plumb_number_quote(high).text);
    plumb_node_expected(node, what);
    return fallback;
}

int64_t plumb_read_integer(const plumb_node *node, int64_t low, int64_t high, int64_t fallback)
{
    const double value = json_number_value(node->json);
    if (json_is_number(node->json) && value == floor(value) && value >= (double)low &&
        value <= (double)high) {
        return (int64_t)value;
    }
    if (node->json) {
        char what[96];
        snprintf(what, sizeof what, "a whole number from %" PRId64 " to %" PRId64, low, high);
        plumb_node_expected(node, what);
    }
    return fallback;
}

int plumb_read_choice(const plumb_node *node, const char *const *names, int fallback)
{
    const char *typed = plumb_read_string(node, NULL);
    if (!typed) {
        return fallback;
    }
    for (int i = 0; names[i]; i++) {
        if (plumb_same_name(typed, names[i])) {
            return i;
        }
    }
    fail_unknown(node, "choice", typed, names);
    return fallback;
}

void plumb_read_floats(const plumb_node *node, float *out, size_t count)
{
    if (json_array_size(node->json) == count) {
        for (size_t i = 0; i < count; i++) {
            out[i] = plumb_read_float(PLUMB_ITEM(node, i), 0);
        }
    } else if (node->json) {
        char what[64];
        snprintf(what, sizeof what, "a list of %zu numbers", count);
        plumb_node_expected(node, what);
    }
}

plumb_vec3 plumb_read_vec3(const plumb_node *node, plumb_vec3 fallback)
{
    float v[] = {fallback.x, fallback.y, fallback.z};
    plumb_read_floats(node, v, PLUMB_COUNT(v));
    return (plumb_vec3){v[0], v[1], v[2]};
}

bool plumb_node_is_color(const plumb_node *node)
{
    return json_is_string(node->json) || json_is_object(node->json);
}

static plumb_vec4 read_channels(const plumb_node *node)
{
    float c[] = {0, 0, 0, 1};
    const size_t count = json_array_size(node->json);
    if (holds(node, count == 3 || count == 4, "a colour, as \"#rrggbb\" or 3 or 4 numbers")) {
        plumb_read_floats(node, c, count);
    }
    return (plumb_vec4){c[0], c[1], c[2], c[3]};
}

static plumb_vec4 read_hex(const plumb_node *node)
{
    const char *text = json_string_value(node->json);
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (!holds(node, (digits == 6 || digits == 8) && !text[digits + 1],
               "a colour, as \"#rrggbb\" or \"#rrggbbaa\"")) {
        return (plumb_vec4){0};
    }
    const unsigned long written = strtoul(text + 1, NULL, 16);
    const unsigned long rgba = digits == 6 ? written << 8 | 0xff : written;
    return (plumb_vec4){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 0xff) / 255,
                        (float)(rgba >> 8 & 0xff) / 255, (float)(rgba & 0xff) / 255};
}

plumb_vec4 plumb_read_color(const plumb_node *node, bool linear, plumb_vec4 fallback)
{
    if (!plumb_node_is_color(node)) {
        return node->json ? read_channels(node) : fallback;
    }
    plumb_vec4 c = fallback;
    const plumb_node *channels = PLUMB_AT(node, "color");
    if (json_is_string(node->json)) {
        c = read_hex(node);
    } else if (plumb_read_object(node, plumb_color_keys) && plumb_node_require(channels)) {
        c = read_channels(channels);
    }
    return linear ? (plumb_vec4){plumb_srgb_to_linear(c.x), plumb_srgb_to_linear(c.y),
                                 plumb_srgb_to_linear(c.z), c.w}
                  : c;
}
