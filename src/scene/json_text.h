// JSON as text: parsing it, finding places in it, and quoting it in messages.
#ifndef PLUMB_SCENE_JSON_TEXT_H
#define PLUMB_SCENE_JSON_TEXT_H

#include "plumbline/json.h"

#include <jansson.h>
#include <stdbool.h>

// In valid JSON, the start of a member of the object at `container` or, if `key` is NULL, of an
// item of the list there. NULL if there is none.
const char *plumb_json_find(const char *container, const char *key, size_t index);

// Whether the text at `start` is the scalar `value`, or a container of its kind.
bool plumb_json_resembles(const char *start, const json_t *value);

int plumb_json_line(const char *text, const char *place);

typedef struct plumb_quote {
    char text[80];
} plumb_quote;

// The value itself if it is short, else what it is.
plumb_quote plumb_json_quote(const json_t *value);
plumb_quote plumb_number_quote(double number);

#endif
