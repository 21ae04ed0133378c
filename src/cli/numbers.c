#include "numbers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool cli_read_whole_numbers(const char *text, int count, int *out)
{
    for (int i = 0; i < count; i++) {
        const size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 9 || text[digits] != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        out[i] = (int)strtol(text, NULL, 10);
        text += digits + 1;
    }
    return true;
}

// Adding 0 turns -0 into 0.
static double component(const void *floats, int index)
{
    float number = 0;
    memcpy(&number, (const char *)floats + index * sizeof number, sizeof number);
    return isnan(number) ? (double)NAN : (double)number + 0;
}

static json_t *number_to_json(double number)
{
    if (!isfinite(number)) {
        return json_sprintf("%g", number);
    }
    const bool whole = fabs(number) < 1e15 && number == floor(number);
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *cli_json_vector(const void *floats, int count)
{
    if (count <= 1) {
        return count == 1 ? number_to_json(component(floats, 0)) : json_null();
    }
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        list = plumb_json_append(list, number_to_json(component(floats, i)));
    }
    return list;
}

cli_vector_text cli_format_vector(const void *floats, int count)
{
    cli_vector_text out = {"-"};
    int used = 0;
    for (int i = 0; i < count; i++) {
        used += snprintf(out.text + used, sizeof out.text - (size_t)used, "%s%.6g", i ? ", " : "",
                         component(floats, i));
    }
    return out;
}
