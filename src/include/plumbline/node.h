// Reading JSON so that every complaint names its file, line and path.
//
// The first failure is kept in the source and later ones are dropped. A reader that fails returns
// its fallback, so code reads on and checks plumb_node_ok only before it depends on a result.
#ifndef PLUMBLINE_NODE_H
#define PLUMBLINE_NODE_H

#include "plumbline/maths.h"
#include "plumbline/status.h"
#include "plumbline/text.h"

#include <jansson.h>

typedef struct plumb_source {
    const char *path;   // for messages
    const char *anchor; // the file that relative paths start from; NULL for the working folder
    const char *text;   // what was parsed, to find lines in; may be NULL
    const char *shot;   // whose overrides were applied, or NULL
    plumb_status status;
    plumb_error failure;
    plumb_error cause; // for a call whose status goes to plumb_node_check
} plumb_source;

// The source's status, with its failure in `err`.
plumb_status plumb_source_result(const plumb_source *source, plumb_error *err);

typedef struct plumb_node {
    plumb_source *source;
    json_t *json; // NULL if it is absent
    const struct plumb_node *parent;
    const char *key; // NULL for an item of a list
    size_t index;
} plumb_node;

plumb_node plumb_node_member(const plumb_node *parent, const char *key);
plumb_node plumb_node_item(const plumb_node *parent, size_t index);

// The same as pointers, which last until the end of the enclosing block.
#define PLUMB_AT(parent, key) ((const plumb_node[]){plumb_node_member(parent, key)})
#define PLUMB_ITEM(parent, index) ((const plumb_node[]){plumb_node_item(parent, index)})

// Loops over the keys of an object, if it is one, until something fails.
#define PLUMB_EACH_KEY(node, key)                                                                  \
    for (const char *(key) = json_object_iter_key(json_object_iter((node)->json));                 \
         (key) && plumb_node_ok(node); (key) = plumb_node_next_key(node, key))
const char *plumb_node_next_key(const plumb_node *node, const char *key);

static inline bool plumb_node_ok(const plumb_node *node)
{
    return node->source->status == PLUMB_OK;
}

void plumb_node_fail(const plumb_node *node, plumb_status status, const char *format, ...)
    PLUMB_PRINTF(3, 4);

// Fails with "expected WHAT, found ...".
void plumb_node_expected(const plumb_node *node, const char *what);

// Fails with the source's `cause` unless `status` is PLUMB_OK. Returns plumb_node_ok.
bool plumb_node_check(const plumb_node *node, plumb_status status);

// Fails if an allocation did. Returns `memory`.
void *plumb_node_need(const plumb_node *node, void *memory);

void plumb_node_unknown(const plumb_node *node, const char *noun, const plumb_known *known);

// Fails if the node is absent. Returns plumb_node_ok.
bool plumb_node_require(const plumb_node *node);

// Whether the node is present and an object, with keys from `keys` (which ends at NULL) if given.
bool plumb_read_object(const plumb_node *node, const char *const *keys);

// The number of items; 0 if it is absent.
size_t plumb_read_list(const plumb_node *node);

// Each gives `fallback` for an absent node. Ranges include their ends.
const char *plumb_read_string(const plumb_node *node, const char *fallback);
bool plumb_read_bool(const plumb_node *node, bool fallback);
float plumb_read_float(const plumb_node *node, float fallback);
float plumb_read_positive(const plumb_node *node, float fallback);
float plumb_read_between(const plumb_node *node, double low, double high, float fallback);
int64_t plumb_read_integer(const plumb_node *node, int64_t low, int64_t high, int64_t fallback);
plumb_vec3 plumb_read_vec3(const plumb_node *node, plumb_vec3 fallback);

// The index of the string in `names`, which ends at NULL, in any ASCII letter case.
int plumb_read_choice(const plumb_node *node, const char *const *names, int fallback);

// A list of exactly `count` numbers. Leaves `out` alone if the node is absent.
void plumb_read_floats(const plumb_node *node, float *out, size_t count);

// Whether it is written as a colour: a string, or {"color": [...]}.
bool plumb_node_is_color(const plumb_node *node);

// A colour, decoded from sRGB if `linear`; or a list of 3 or 4 numbers, taken as it is.
plumb_vec4 plumb_read_color(const plumb_node *node, bool linear, plumb_vec4 fallback);

#endif
