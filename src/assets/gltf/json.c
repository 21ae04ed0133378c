#include "assets/gltf/json.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void format_path(const gltf_value *value, char *out, size_t size)
{
    out[0] = '\0';
    for (int i = 0; i < value->depth; i++) {
        const size_t length = strlen(out);
        if (value->steps[i].key) {
            snprintf(out + length, size - length, "%s%s", i ? "." : "", value->steps[i].key);
        } else {
            snprintf(out + length, size - length, "[%zu]", value->steps[i].index);
        }
    }
}

void plumb_gltf_fail(const gltf_value *where, plumb_status status, const char *format, ...)
{
    if (plumb_gltf_failed(where)) {
        return;
    }
    plumb_error *error = &where->outcome->error;
    where->outcome->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (where->depth > 0) {
        char path[256];
        format_path(where, path, sizeof path);
        plumb_error_prefix(error, "%s", path);
    }
}

bool plumb_gltf_check(const gltf_value *where, plumb_status status, const plumb_error *err)
{
    if (status != PLUMB_OK) {
        plumb_gltf_fail(where, status, "%s", err->message);
    }
    return status == PLUMB_OK;
}

void *plumb_gltf_allocated(const gltf_value *where, void *allocation)
{
    if (!allocation) {
        plumb_gltf_fail(where, PLUMB_ERROR_MEMORY, "out of memory");
    }
    return allocation;
}

// Whether the value is present and `fits`.
static bool expect(const gltf_value *value, bool fits, const char *expected)
{
    if (value->json && !fits) {
        GLTF_INVALID(value, "expected %s", expected);
    }
    return fits;
}

static gltf_value descend(gltf_value value, json_t *child, const char *key, size_t index)
{
    assert(value.depth < GLTF_MAX_PATH_STEPS);
    value.json = child;
    value.steps[value.depth].key = key;
    value.steps[value.depth++].index = index;
    return value;
}

gltf_value plumb_gltf_member(gltf_value object, const char *key)
{
    expect(&object, json_is_object(object.json), "an object");
    return descend(object, json_object_get(object.json, key), key, 0);
}

gltf_value plumb_gltf_required(gltf_value object, const char *key)
{
    const gltf_value member = plumb_gltf_member(object, key);
    if (!member.json) {
        GLTF_INVALID(&object, "\"%s\" is missing", key);
    }
    return member;
}

gltf_value plumb_gltf_extension(gltf_value object, const char *name)
{
    return plumb_gltf_member(plumb_gltf_member(object, "extensions"), name);
}

size_t plumb_gltf_length(gltf_value array)
{
    expect(&array, json_is_array(array.json), "an array");
    return plumb_gltf_failed(&array) ? 0 : json_array_size(array.json);
}

gltf_value plumb_gltf_item(gltf_value array, size_t index)
{
    return descend(array, json_array_get(array.json, index), NULL, index);
}

gltf_value plumb_gltf_follow(gltf_value reference, gltf_value list)
{
    const uint32_t index = plumb_gltf_whole(reference, 0);
    gltf_value item = plumb_gltf_item(list, index);
    if (reference.json && index >= plumb_gltf_length(list)) {
        GLTF_INVALID(&reference, "there is no %s[%u]", list.steps[list.depth - 1].key, index);
    }
    if (!reference.json || !expect(&item, json_is_object(item.json), "an object") ||
        plumb_gltf_failed(&item)) {
        item.json = NULL;
    }
    return item;
}

float plumb_gltf_number(gltf_value value, float fallback)
{
    const double number = json_number_value(value.json);
    const bool fits = json_is_number(value.json) && fabs(number) <= (double)FLT_MAX;
    return expect(&value, fits, "a number that a float can hold") ? (float)number : fallback;
}

uint32_t plumb_gltf_whole(gltf_value value, uint32_t fallback)
{
    const double number = json_number_value(value.json);
    const bool fits = json_is_number(value.json) && number >= 0 && number <= UINT32_MAX &&
                      number == floor(number);
    return expect(&value, fits, "a whole number from 0 to 4294967295") ? (uint32_t)number
                                                                       : fallback;
}

bool plumb_gltf_bool(gltf_value value, bool fallback)
{
    return expect(&value, json_is_boolean(value.json), "true or false") ? json_is_true(value.json)
                                                                        : fallback;
}

const char *plumb_gltf_string(gltf_value value, const char *fallback)
{
    return expect(&value, json_is_string(value.json), "a string") ? json_string_value(value.json)
                                                                  : fallback;
}

void plumb_gltf_numbers(gltf_value array, size_t count, void *out)
{
    if (array.json && plumb_gltf_length(array) != count) {
        GLTF_INVALID(&array, "expected %zu numbers", count);
    }
    for (size_t i = 0; array.json && i < count; i++) {
        const float number = plumb_gltf_number(plumb_gltf_item(array, i), 0.0f);
        memcpy((char *)out + i * sizeof number, &number, sizeof number);
    }
}

int plumb_gltf_choice(gltf_value value, const char *const *names)
{
    const char *text = plumb_gltf_string(value, names[0]);
    char known[128] = "";
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
        const size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", i ? ", " : "", names[i]);
    }
    GLTF_INVALID(&value, "\"%s\" is none of %s", text, known);
    return 0;
}
