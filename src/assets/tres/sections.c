// Looking into what syntax.c has read.
#include "assets/tres/syntax.h"
#include "plumbline/json.h"

#include <string.h>

const json_t *plumb_section_find(const json_t *sections, const char *tag)
{
    for (size_t i = 0; i < json_array_size(sections); i++) {
        if (strcmp(plumb_json_text_at(json_array_get(sections, i), "tag"), tag) == 0) {
            return json_array_get(sections, i);
        }
    }
    return NULL;
}

json_t *plumb_section_value(const json_t *section, const char *key)
{
    return json_object_get(json_object_get(section, "values"), key);
}

const char *plumb_section_attribute(const json_t *section, const char *key)
{
    return plumb_json_text_at(json_object_get(section, "attributes"), key);
}

int plumb_section_line(const json_t *section, const char *key)
{
    const json_t *line = json_object_get(json_object_get(section, "lines"), key);
    return (int)json_integer_value(line ? line : json_object_get(section, "line"));
}

const char *plumb_call_name(const json_t *value)
{
    return plumb_json_text_at(value, "call");
}

json_t *plumb_call_args(const json_t *value, const char *name)
{
    return strcmp(plumb_call_name(value), name) == 0 ? json_object_get(value, "args") : NULL;
}
