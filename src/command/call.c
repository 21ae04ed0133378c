// Reading the arguments of a call.
#include "plumbline/command.h"
#include "plumbline/text.h"

#include <stdlib.h>
#include <string.h>

const char *const *plumb_call_values(const plumb_call *call, const plumb_option *option,
                                     size_t *count)
{
    const char *const *first = NULL;
    *count = 0;
    for (size_t i = 0; i < call->count; i++) {
        if (call->options[i] == option) {
            first = first ? first : &call->values[i];
            ++*count;
        }
    }
    return first;
}

const char *plumb_call_operand(const plumb_call *call, size_t index)
{
    size_t count = 0;
    const char *const *operands = plumb_call_values(call, NULL, &count);
    return index < count ? operands[index] : NULL;
}

const char *plumb_call_value(const plumb_call *call, const plumb_option *option)
{
    size_t count = 0;
    const char *const *values = plumb_call_values(call, option, &count);
    return values ? values[0] : NULL;
}

plumb_status plumb_call_numbers(const plumb_call *call, const plumb_option *option, char separator,
                                int max, int count, int *out, plumb_error *err)
{
    const char *value = plumb_call_value(call, option);
    const char *cursor = value;
    for (int i = 0; value && i < count; i++) {
        char *end = NULL;
        const long number = strtol(cursor, &end, 10);
        if (number < 1 || number > max || *end != (i + 1 < count ? separator : '\0')) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s %s: expected %s, %s from 1 to %d",
                              option->name, value, option->value,
                              count > 1 ? "whole numbers" : "a whole number", max);
        }
        out[i] = (int)number;
        cursor = end + 1;
    }
    return PLUMB_OK;
}

plumb_status plumb_check_png_name(const char *path, plumb_error *err)
{
    const char *extension = strrchr(path, '.');
    if (extension && !strchr(extension, '/') && !plumb_same_name(extension, ".png")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: the image is a PNG; end its name in .png",
                          path);
    }
    return PLUMB_OK;
}
