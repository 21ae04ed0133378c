// Nodes and their failures. node_values.c reads their values.
#include "plumbline/node.h"

#include "scene/json_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

plumb_status plumb_source_result(const plumb_source *source, plumb_error *err)
{
    if (source->status != PLUMB_OK && err) {
        *err = source->failure;
    }
    return source->status;
}

plumb_node plumb_node_member(const plumb_node *parent, const char *key)
{
    return (plumb_node){parent->source, json_object_get(parent->json, key), parent, key, 0};
}

plumb_node plumb_node_item(const plumb_node *parent, size_t index)
{
    return (plumb_node){parent->source, json_array_get(parent->json, index), parent, NULL, index};
}

const char *plumb_node_next_key(const plumb_node *node, const char *key)
{
    return json_object_iter_key(json_object_iter_next(node->json, json_object_key_to_iter(key)));
}

static void write_path(const plumb_node *node, char *out, size_t size)
{
    if (!node->parent) {
        out[0] = '\0';
        return;
    }
    write_path(node->parent, out, size);
    const size_t used = strlen(out);
    const char *dot = used ? "." : "";
    if (node->key) {
        snprintf(out + used, size - used, "%s%s", dot, node->key);
    } else {
        snprintf(out + used, size - used, "%s%zu", dot, node->index);
    }
}

// Where the node's value starts in the text, or NULL if the text has no such path.
static const char *find_in_text(const plumb_node *node)
{
    if (!node->parent) {
        return node->source->text;
    }
    const char *container = find_in_text(node->parent);
    return container ? plumb_json_find(container, node->key, node->index) : NULL;
}

// 0 for a value that an override put there. What is absent is placed at what lacks it.
static int line_of(const plumb_node *node)
{
    while (!node->json && node->parent) {
        node = node->parent;
    }
    const char *start = find_in_text(node);
    return start && plumb_json_resembles(start, node->json)
               ? plumb_json_line(node->source->text, start)
               : 0;
}

static void prefix_place(const plumb_node *node, plumb_error *err)
{
    const plumb_source *source = node->source;
    char path[512];
    write_path(node, path, sizeof path);
    const int line = source->text ? line_of(node) : 0;
    if (source->text && !line && source->shot) {
        plumb_error_prefix(err, "%s (as overridden for shot \"%s\")", path, source->shot);
    } else if (source->text && !line) {
        plumb_error_prefix(err, "%s (as overridden)", path);
    } else if (path[0]) {
        plumb_error_prefix(err, "%s", path);
    }
    if (line) {
        plumb_error_prefix(err, "%s:%d", source->path, line);
    } else if (strncmp(err->message, source->path, strlen(source->path)) != 0) {
        plumb_error_prefix(err, "%s", source->path);
    }
}

bool plumb_node_check(const plumb_node *node, plumb_status status)
{
    plumb_source *source = node->source;
    if (status != PLUMB_OK && source->status == PLUMB_OK) {
        source->status = status;
        source->failure = source->cause;
        prefix_place(node, &source->failure);
    }
    return plumb_node_ok(node);
}

void plumb_node_fail(const plumb_node *node, plumb_status status, const char *format, ...)
{
    char text[2 * sizeof(plumb_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    plumb_node_check(node, PLUMB_FAIL(&node->source->cause, status, "%s", text));
}

void plumb_node_expected(const plumb_node *node, const char *what)
{
    if (plumb_node_ok(node)) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "expected %s, found %s", what,
                        plumb_json_quote(node->json).text);
    }
}

void *plumb_node_need(const plumb_node *node, void *memory)
{
    if (!memory) {
        plumb_node_check(node, PLUMB_FAIL_MEMORY(&node->source->cause));
    }
    return memory;
}

bool plumb_node_require(const plumb_node *node)
{
    if (!node->json) {
        plumb_node_fail(node->parent, PLUMB_ERROR_INPUT, "the key \"%s\" is missing", node->key);
    }
    return plumb_node_ok(node);
}

void plumb_node_unknown(const plumb_node *node, const char *noun, const plumb_known *known)
{
    plumb_known_describe(known, noun, &node->source->cause);
    plumb_node_check(node, PLUMB_ERROR_INPUT);
}
