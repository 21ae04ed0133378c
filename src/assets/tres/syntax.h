// The text format that .tres, .import and project.godot files share, read into JSON.
//
// Numbers, strings, booleans, null and arrays become themselves. A dictionary becomes
// {"entries": {...}}, and anything else, such as Vector2(1, 2), {"call": "Vector2", "args": [1,
// 2]}.
#ifndef PLUMB_ASSETS_TRES_SYNTAX_H
#define PLUMB_ASSETS_TRES_SYNTAX_H

#include "plumbline/arena.h"

#include <jansson.h>

// Gives a list of {"tag", "line", "attributes": {...}, "values": {...}, "lines": {...}}, where
// "lines" has the line of each value. On PLUMB_OK the caller owns *out.
plumb_status plumb_sections_read(const char *path, json_t **out, plumb_error *err);

// The first section with the tag, or NULL.
const json_t *plumb_section_find(const json_t *sections, const char *tag);

// NULL if it is absent.
json_t *plumb_section_value(const json_t *section, const char *key);

// "" if it is absent or no string.
const char *plumb_section_attribute(const json_t *section, const char *key);

// The line of the value, or else of the section.
int plumb_section_line(const json_t *section, const char *key);

// "" if the value is no call.
const char *plumb_call_name(const json_t *value);

// NULL unless the value is a call of `name`.
json_t *plumb_call_args(const json_t *value, const char *name);

#endif
