#include "plumbline/json.h"

#include <stdlib.h>
#include <string.h>

json_t *plumb_json_text(const char *text)
{
    if (!text) {
        return json_null();
    }
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (ascii) {
        // A file's name need not be UTF-8, but JSON must.
        for (char *c = ascii; *c; c++) {
            *c = (char)((unsigned char)*c < 0x80 ? *c : '?');
        }
        string = json_string(ascii);
        free(ascii);
    }
    return string;
}

const char *plumb_json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *plumb_json_append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

json_t *plumb_json_set(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *plumb_json_vec3(plumb_vec3 v)
{
    return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z);
}

json_t *plumb_json_vec4(plumb_vec4 v)
{
    return plumb_json_append(plumb_json_vec3(plumb_vec4_xyz(v)), json_real((double)v.w));
}
