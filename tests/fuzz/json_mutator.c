#include "fuzz/json_mutator.h"

#include "plumbline/maths.h"
#include "plumbline/status.h"

#include <jansson.h>

typedef struct dice {
    uint32_t seed, throws;
} dice;

static uint32_t roll(dice *d, size_t sides)
{
    return plumb_hash(d->seed, d->throws++) % (uint32_t)sides;
}

// A member of an object, or an item of a list.
typedef struct spot {
    json_t *parent, *value;
    const char *key;
    size_t index;
} spot;

static spot pick_child(json_t *parent, dice *d)
{
    spot at = {.parent = parent,
               .index = roll(d, json_array_size(parent) + json_object_size(parent))};
    void *member = json_object_iter(parent);
    for (size_t i = 0; member && i < at.index; i++) {
        member = json_object_iter_next(parent, member);
    }
    at.key = json_object_iter_key(member);
    at.value = member ? json_object_iter_value(member) : json_array_get(parent, at.index);
    return at;
}

static bool has_children(const json_t *value)
{
    return json_array_size(value) + json_object_size(value) > 0;
}

// Follows the donor's path in `twin` as far as it leads, so that a graft lands where it has a
// meaning.
static spot pick(json_t *root, json_t **twin, dice *d)
{
    spot at = pick_child(root, d);
    while (has_children(at.value) && roll(d, 5) > 0) {
        json_t *next =
            at.key ? json_object_get(*twin, at.key)
                   : json_array_get(*twin, roll(d, json_array_size(*twin) + !has_children(*twin) +
                                                       json_object_size(*twin)));
        if (*twin && (!next || json_typeof(next) != json_typeof(at.value))) {
            break;
        }
        *twin = next;
        at = pick_child(at.value, d);
    }
    return at;
}

static json_t *edge_value(const json_t *old, dice *d)
{
    static const char *const edges[] = {
        "0",     "1",          "-1",         "2",           "3",       "4",    "255",   "256",
        "65536", "2147483647", "4294967296", "-2147483649", "0.5",     "-0.0", "1e-38", "1e-45",
        "1e9",   "1e19",       "3.4e38",     "-3.4e38",     "1e300",   "\"\"", "\"a\"", "true",
        "false", "null",       "[]",         "{}",          "[0,0,0]", "[[]]"};
    const double number = json_number_value(old);
    if (json_is_integer(old) && number > -1e9 && number < 1e9 && roll(d, 2)) {
        return json_integer(json_integer_value(old) + (json_int_t)roll(d, 9) - 4);
    }
    if (json_is_real(old) && roll(d, 2)) {
        return json_real(number * ((double)roll(d, 17) - 4) / 4);
    }
    return json_loads(edges[roll(d, PLUMB_COUNT(edges))], JSON_DECODE_ANY, NULL);
}

static void replace(spot at, json_t *value)
{
    if (at.key) {
        json_object_set_new(at.parent, at.key, value);
    } else {
        json_array_set_new(at.parent, at.index, value);
    }
}

static void graft(json_t *root, json_t *donor, dice *d)
{
    json_t *target = root;
    const spot from = pick(donor, &target, d);
    json_t *copy = json_deep_copy(from.value);
    if (from.key) {
        json_object_set_new(target, from.key, copy);
    } else {
        json_array_append_new(target, copy);
    }
}

static void change(json_t *root, dice *d)
{
    json_t *none = NULL;
    const spot at = pick(root, &none, d);
    const uint32_t way = roll(d, 8);
    if (way == 0) {
        at.key ? json_object_del(at.parent, at.key) : json_array_remove(at.parent, at.index);
    } else if (way == 1) {
        replace(at, json_deep_copy(pick(root, &none, d).value));
    } else {
        replace(at, edge_value(at.value, d));
    }
}

size_t mutate_json(const uint8_t *text, size_t size, const uint8_t *donor, size_t donor_size,
                   uint32_t seed, uint8_t *out, size_t room)
{
    json_t *root = json_loadb((const char *)text, size, 0, NULL);
    json_t *other = donor ? json_loadb((const char *)donor, donor_size, 0, NULL) : NULL;
    dice d = {.seed = seed};
    size_t written = 0;
    if (has_children(root)) {
        has_children(other) ? graft(root, other, &d) : change(root, &d);
        written = json_dumpb(root, NULL, 0, JSON_COMPACT);
        written = written <= room ? json_dumpb(root, (char *)out, room, JSON_COMPACT) : 0;
    }
    json_decref(root);
    json_decref(other);
    return written;
}
