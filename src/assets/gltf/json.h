// Checked access to a glTF document. Every value knows its JSON path, and the first fault sticks:
// after it, calls give their fallbacks, so a caller need only check before it uses memory.
#ifndef PLUMB_GLTF_JSON_H
#define PLUMB_GLTF_JSON_H

#include "plumbline/status.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct gltf_outcome {
    plumb_status status;
    plumb_error error;
} gltf_outcome;

enum {
    GLTF_MAX_PATH_STEPS = 8
};

typedef struct gltf_value {
    json_t *json; // NULL if the value is absent
    gltf_outcome *outcome;
    int depth;
    struct {
        const char *key; // NULL in an array
        size_t index;
    } steps[GLTF_MAX_PATH_STEPS];
} gltf_value;

static inline bool plumb_gltf_failed(const gltf_value *value)
{
    return value->outcome->status != PLUMB_OK;
}

// Each of these records a fault at `where`, unless there is one already.
void plumb_gltf_fail(const gltf_value *where, plumb_status status, const char *format, ...)
    PLUMB_PRINTF(3, 4);
#define GLTF_INVALID(where, ...) plumb_gltf_fail(where, PLUMB_ERROR_INPUT, __VA_ARGS__)
// Returns whether `status` is PLUMB_OK.
bool plumb_gltf_check(const gltf_value *where, plumb_status status, const plumb_error *err);
// Returns `allocation`, which is a fault if it is NULL.
void *plumb_gltf_allocated(const gltf_value *where, void *allocation);

// `key` must outlive the result. Any member of an absent object is absent.
gltf_value plumb_gltf_member(gltf_value object, const char *key);
gltf_value plumb_gltf_required(gltf_value object, const char *key);
gltf_value plumb_gltf_extension(gltf_value object, const char *name);

// An absent array is empty.
size_t plumb_gltf_length(gltf_value array);
gltf_value plumb_gltf_item(gltf_value array, size_t index);

// The object in `list` whose index is `reference`. Absent if that is, or after a fault.
gltf_value plumb_gltf_follow(gltf_value reference, gltf_value list);

// The place of an item in its array.
static inline size_t plumb_gltf_index(const gltf_value *item)
{
    return item->steps[item->depth - 1].index;
}

float plumb_gltf_number(gltf_value value, float fallback);
uint32_t plumb_gltf_whole(gltf_value value, uint32_t fallback);
bool plumb_gltf_bool(gltf_value value, bool fallback);
const char *plumb_gltf_string(gltf_value value, const char *fallback);

// Reads an array of exactly `count` numbers to the floats at `out`, if it is present.
void plumb_gltf_numbers(gltf_value array, size_t count, void *out);

// The place of a string among `names`, which end at NULL; 0 if it is absent.
int plumb_gltf_choice(gltf_value value, const char *const *names);

#endif
