// Building results with Jansson. As in Jansson, NULL stands for memory that ran out, and a call
// that is given one fails in its turn.
#ifndef PLUMBLINE_JSON_H
#define PLUMBLINE_JSON_H

#include "plumbline/maths.h"
#include "plumbline/status.h"

#include <jansson.h>

// Any bytes as a string, or JSON's null for NULL. Text that is not UTF-8 keeps its ASCII alone.
json_t *plumb_json_text(const char *text);

// The string under `key`, or "" if there is none.
const char *plumb_json_text_at(const json_t *object, const char *key);

// Takes both, and gives back the list.
json_t *plumb_json_append(json_t *list, json_t *item);

// Takes the object and the value, and gives back the object.
json_t *plumb_json_set(json_t *object, const char *key, json_t *value);

// Duplicate keys are an error. `path` names the text in messages. On PLUMB_OK the caller owns *out.
plumb_status plumb_json_parse(const char *text, const char *path, json_t **out, plumb_error *err);

// Lists of numbers, which must be finite.
json_t *plumb_json_vec3(plumb_vec3 v);
json_t *plumb_json_vec4(plumb_vec4 v);

#endif
