// Debug views: which value each material shows.
#include "scene/loading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int find_value(const plumb_shader *shader, const char *name)
{
    for (size_t i = 0; i < shader->value_count; i++) {
        if (strcmp(shader->values[i].name, name) == 0) {
            return (int)i;
        }
    }
    return PLUMB_NO_VALUE;
}

static const char *name_of_view(const plumb_shader *shader, long number)
{
    for (size_t i = 0; i < shader->value_count; i++) {
        if (shader->values[i].view == number) {
            return shader->values[i].name;
        }
    }
    return NULL;
}

static void list_values(plumb_loading *loading, const plumb_shader *shader, json_t *listed,
                        plumb_known *known)
{
    for (size_t i = 0; i < shader->value_count; i++) {
        const plumb_value *value = &shader->values[i];
        if (json_object_get(listed, value->name)) {
            continue;
        }
        json_object_set_new_nocheck(listed, value->name, json_true());
        const char *label = value->view ? plumb_arena_format(&loading->scratch, "%s or %d",
                                                             value->name, value->view)
                                        : NULL;
        plumb_known_add(known, label ? label : value->name);
    }
}

static void fail_unknown(plumb_loading *loading, const plumb_node *node, const char *typed)
{
    plumb_known known = {.suggestion.typed = typed};
    json_t *listed = json_object();
    for (size_t i = 0; i < loading->placed.count; i++) {
        list_values(loading, loading->placed.items[i]->named_shader, listed, &known);
    }
    json_decref(listed);
    plumb_node_fail(node, PLUMB_ERROR_INPUT,
                    "no shader in the picture has the view \"%s\" (known: %s)", typed,
                    known.list[0] ? known.list : "none");
}

// A number is the port's, and a name is looked up in the shader that runs.
static bool watch(plumb_loading *loading, const plumb_node *node, size_t index, const char *typed,
                  long number)
{
    const plumb_bound_material *material = loading->placed.items[index];
    const char *name = number ? name_of_view(material->named_shader, number) : typed;
    const int watched = name ? find_value(material->shader, name) : PLUMB_NO_VALUE;
    if (name && watched == PLUMB_NO_VALUE &&
        find_value(material->named_shader, name) != PLUMB_NO_VALUE) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "the port \"%s\" has the value \"%s\", but %s does not",
                        material->named_shader->name, name, material->named_shader->original);
    }
    loading->shot->materials.items[index].watched = watched;
    return watched != PLUMB_NO_VALUE;
}

void plumb_load_view(plumb_loading *loading)
{
    const plumb_node *node = PLUMB_AT(loading->root, "view");
    char digits[16];
    if (json_is_number(node->json)) {
        snprintf(digits, sizeof digits, "%d", (int)plumb_read_integer(node, 0, INT32_MAX, 0));
    }
    const char *typed = json_is_number(node->json) ? digits : plumb_read_string(node, "0");
    if (strcmp(typed, "0") == 0) {
        return;
    }
    const long number = typed[strspn(typed, "0123456789")] ? 0 : strtol(typed, NULL, 10);
    plumb_frame *frame = &loading->shot->frame;
    for (size_t i = 0; i < loading->placed.count; i++) {
        frame->shows_values |= watch(loading, node, i, typed, number);
    }
    if (!frame->shows_values) {
        fail_unknown(loading, node, typed);
    }
}
