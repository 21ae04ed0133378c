#include "scene/overrides.h"

#include "plumbline/arena.h"
#include "plumbline/node.h"
#include "scene/film.h"
#include "scene/json_text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PATH_STEPS = 32
};

// A walk down a path. Names may hold dots, so each step takes the longest name that exists.
typedef struct walk {
    plumb_overriding *run;
    plumb_arena arena;
    const char *rest;
    json_t *container;
    const char *section; // the first step's key
    int depth;           // steps taken to reach `container`
    // The step into the container.
    const char *key;
    size_t index;
} walk;

static size_t longest_key(const json_t *object, const char *path)
{
    size_t longest = strcspn(path, ".");
    for (size_t end = longest; path[end];) {
        end += 1 + strcspn(path + end + 1, ".");
        longest = json_object_getn(object, path, end) ? end : longest;
    }
    return longest;
}

static const char *name_of(const json_t *list, size_t index)
{
    return json_string_value(json_object_get(json_array_get(list, index), "name"));
}

static plumb_status fail_unknown(const walk *at, const char *noun, plumb_error *err)
{
    plumb_known known = {.suggestion.typed = at->key};
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(at->container, key, member)
    {
        plumb_known_add(&known, key);
    }
    for (size_t i = 0; i < json_array_size(at->container); i++) {
        if (name_of(at->container, i)) {
            plumb_known_add(&known, name_of(at->container, i));
        }
    }
    plumb_known_describe(&known, noun, err);
    return PLUMB_ERROR_INPUT;
}

static bool add_name(json_t *names, const char *name, size_t index)
{
    if (!json_object_get(names, name)) {
        json_object_set_new_nocheck(names, name, json_array());
    }
    return json_array_append_new(json_object_get(names, name), json_integer((json_int_t)index)) ==
           0;
}

// NULL if memory runs out.
static const json_t *index_names(walk *at)
{
    plumb_overriding *run = at->run;
    json_t *names = json_object_get(run->names, at->section);
    if (names) {
        return names;
    }
    names = json_object();
    for (size_t i = 0; i < json_array_size(at->container); i++) {
        if (name_of(at->container, i) && !add_name(names, name_of(at->container, i), i)) {
            json_decref(names);
            return NULL;
        }
    }
    run->names = run->names ? run->names : json_object();
    run->removed = run->removed ? run->removed : json_object();
    const bool kept = json_object_set_new_nocheck(run->names, at->section, names) == 0 &&
                      json_object_set_new_nocheck(run->removed, at->section, json_array()) == 0;
    return kept ? names : NULL;
}

static size_t index_at(const json_t *indices, size_t place)
{
    return (size_t)json_integer_value(json_array_get(indices, place));
}

// How many of the removed items lay before this one. `index` is its place now, or else the one that
// it had when the names were indexed.
static size_t removed_before(const walk *at, size_t index, bool now)
{
    const json_t *removed = json_object_get(at->run->removed, at->section);
    size_t low = 0;
    for (size_t high = json_array_size(removed); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (index_at(removed, middle) - (now ? middle : 0) <= index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Keeps the index true as an item goes, where making it again for each would take quadratic time.
static bool unindex_item(const walk *at)
{
    json_t *names = json_object_get(at->run->names, at->section);
    if (!names) {
        return true;
    }
    const size_t before = removed_before(at, at->index, true), indexed = at->index + before;
    const char *name = name_of(at->container, at->index);
    json_t *indices = name ? json_object_get(names, name) : NULL;
    for (size_t i = 0; i < json_array_size(indices); i++) {
        if (index_at(indices, i) == indexed) {
            json_array_remove(indices, i);
            break;
        }
    }
    if (indices && json_array_size(indices) == 0) {
        json_object_del(names, name);
    }
    return json_array_insert_new(json_object_get(at->run->removed, at->section), before,
                                 json_integer((json_int_t)indexed)) == 0;
}

// Only the items of top-level lists have names.
static plumb_status find_named_item(walk *at, plumb_error *err)
{
    if (at->depth != 1) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "expected an index, found \"%s\"", at->key);
    }
    const json_t *names = index_names(at);
    if (!names) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const json_t *indices = json_object_getn(names, at->rest, longest_key(names, at->rest));
    if (!indices) {
        return fail_unknown(at, "item name", err);
    }
    at->index = index_at(indices, 0) - removed_before(at, index_at(indices, 0), false);
    at->key = plumb_arena_copy(&at->arena, at->rest, longest_key(names, at->rest));
    if (!at->key) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return json_array_size(indices) == 1
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%zu items are named \"%s\"; give an index",
                            json_array_size(indices), at->key);
}

static plumb_status find_item(walk *at, plumb_error *err)
{
    if (at->key[strspn(at->key, "0123456789")]) {
        return find_named_item(at, err);
    }
    at->index = strtoul(at->key, NULL, 10);
    const size_t count = json_array_size(at->container);
    return at->index < count
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                            "there is no item %s in a list of %zu, counted from 0", at->key, count);
}

static plumb_status choose_step(walk *at, plumb_error *err)
{
    const bool in_list = json_is_array(at->container);
    const size_t length = longest_key(at->container, at->rest);
    if (length == 0 || at->depth >= MAX_PATH_STEPS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a path is 1 to %d names with a dot between them",
                          MAX_PATH_STEPS);
    }
    at->key = plumb_arena_copy(&at->arena, at->rest, length);
    if (!at->key) {
        return PLUMB_FAIL_MEMORY(err);
    }
    at->section = at->depth ? at->section : at->key;
    if (strcmp(at->section, "shots") == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "shots cannot be overridden");
    }
    PLUMB_TRY(in_list ? find_item(at, err) : PLUMB_OK);
    at->rest += strlen(at->key);
    return PLUMB_OK;
}

// Takes the reference.
static plumb_status put(walk *at, json_t *value, plumb_error *err)
{
    const int failed = json_is_array(at->container)
                           ? json_array_set_new(at->container, at->index, value)
                           : json_object_set_new_nocheck(at->container, at->key, value);
    return failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

static bool is_in(const walk *at, const char *section, int depth)
{
    return at->depth == depth && strcmp(at->section, section) == 0;
}

// The key for which a bare string stands, where one may.
static const char *shorthand_key(const walk *at)
{
    if (is_in(at, "materials", 1)) {
        return "shader";
    }
    if (is_in(at, "objects", 2) && strcmp(at->key, "mesh") == 0) {
        return "shape";
    }
    return is_in(at, "materials", 3) ? "image" : NULL;
}

static plumb_status descend(walk *at, plumb_error *err)
{
    json_t *child = json_is_array(at->container) ? json_array_get(at->container, at->index)
                                                 : json_object_get(at->container, at->key);
    if (!child && is_in(at, "materials", 1)) {
        return fail_unknown(at, "material", err);
    }
    if (!child && (is_in(at, "lights", 0) || is_in(at, "objects", 0))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "the scene has written no %s, and generated ones cannot be set", at->key);
    }
    if (!child || (json_is_string(child) && shorthand_key(at))) {
        child = child ? json_pack("{sO}", shorthand_key(at), child) : json_object();
        PLUMB_TRY(put(at, child, err));
    }
    if (!json_is_object(child) && !json_is_array(child)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "\"%s\" is %s, which has no parts", at->key,
                          plumb_json_quote(child).text);
    }
    at->container = child;
    at->depth++;
    at->rest++;
    return PLUMB_OK;
}

static plumb_status remove_item(walk *at, plumb_error *err)
{
    const int absent = json_is_array(at->container) ? json_array_remove(at->container, at->index)
                                                    : json_object_del(at->container, at->key);
    return absent ? fail_unknown(at, "key to remove", err) : PLUMB_OK;
}

// A camera or light is aimed in only one way, so the newer replaces the older.
static void drop_other_aim(walk *at)
{
    static const char *const aims[] = {"look_at", "rotation", "basis"};
    if (!is_in(at, "camera", 1) && !is_in(at, "lights", 2)) {
        return;
    }
    for (size_t i = 0; i < PLUMB_COUNT(aims); i++) {
        if (strcmp(at->key, aims[i]) == 0) {
            json_object_del(at->container, aims[(i + 1) % PLUMB_COUNT(aims)]);
            json_object_del(at->container, aims[(i + 2) % PLUMB_COUNT(aims)]);
        }
    }
}

static plumb_status follow(walk *at, const json_t *value, plumb_error *err)
{
    PLUMB_TRY(choose_step(at, err));
    while (*at->rest) {
        PLUMB_TRY(descend(at, err));
        PLUMB_TRY(choose_step(at, err));
    }
    const bool removes_item = at->depth == 1 && json_is_array(at->container) && json_is_null(value);
    const bool may_move_names = at->depth < 2 || (at->depth == 2 && strcmp(at->key, "name") == 0);
    if (removes_item ? !unindex_item(at) : may_move_names) {
        json_object_del(at->run->names, at->section);
    }
    if (json_is_null(value)) {
        return remove_item(at, err);
    }
    drop_other_aim(at);
    return put(at, json_deep_copy(value), err);
}

plumb_status plumb_override(plumb_overriding *run, const char *path, const json_t *value,
                            plumb_error *err)
{
    walk at = {.run = run, .rest = path, .container = run->root};
    const plumb_status status = follow(&at, value, err);
    plumb_arena_free(&at.arena);
    return status == PLUMB_OK && !run->by_tracks ? plumb_film_hold(run->root, path, value, err)
                                                 : status;
}

static plumb_status parse_value(const char *text, json_t **out, plumb_error *err)
{
    const plumb_status status = plumb_json_parse(text, "the value", out, err);
    if (status != PLUMB_ERROR_INPUT || (text[0] && strchr("[{\"", text[0]))) {
        return status;
    }
    *out = json_string(text);
    return *out ? PLUMB_OK : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the value is not UTF-8 text");
}

plumb_status plumb_override_from_text(plumb_overriding *run, const char *assignment,
                                      plumb_error *err)
{
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "expected PATH=VALUE");
    }
    json_t *value = NULL;
    PLUMB_TRY(parse_value(equals + 1, &value, err));
    char *path = strndup(assignment, (size_t)(equals - assignment));
    const plumb_status status =
        path ? plumb_override(run, path, value, err) : PLUMB_FAIL_MEMORY(err);
    free(path);
    json_decref(value);
    return status;
}

void plumb_overriding_end(plumb_overriding *run)
{
    json_decref(run->names);
    json_decref(run->removed);
    run->names = run->removed = NULL;
}
