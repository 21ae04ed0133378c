// What differs between two scene documents, as paths that --set would take.
#include "judge/hearing.h"

#include "plumbline/json.h"
#include "scene/json_text.h"
#include "scene/shot.h"

#include <string.h>

enum {
    ITEM_DEPTH = 2,    // of one material, object or light
    MOST_IN_A_LIST = 8 // changes that are told one by one, as among instances
};

static bool mention(json_t *set, const char *text, size_t length)
{
    return json_object_setn_new_nocheck(set, text, length, json_true()) == 0;
}

static bool mention_path(plumb_hearing *hearing, const char *path)
{
    bool whole = mention(hearing->mentioned, path, strlen(path));
    for (const char *dot = strchr(path, '.'); whole && dot; dot = strchr(dot + 1, '.')) {
        whole = mention(hearing->mentioned, path, (size_t)(dot - path));
    }
    const char *last = strrchr(path, '.');
    const char *starred = plumb_arena_format(&hearing->scratch, "*%s", last ? last : "");
    return whole && starred && mention(hearing->mentioned, starred, strlen(starred));
}

static void add_value(plumb_words *words, const char *before, const char *text)
{
    plumb_words_add(words, " %s ", before);
    if (text[strspn(text, "0123456789.,-e() ")] == '\0') {
        plumb_words_add(words, "%s", text);
    } else {
        plumb_words_add_name(words, text);
    }
}

static void add_change(plumb_words *words, const char *const texts[2])
{
    if (texts[0] && texts[1]) {
        add_value(words, "went from", texts[0]);
        add_value(words, "to", texts[1]);
    } else if (texts[1]) {
        add_value(words, "was set to", texts[1]);
    } else {
        add_value(words, "is no longer set to", texts[0]);
    }
}

static bool keep(plumb_arena *arena, const char *text, const char **out)
{
    *out = text ? plumb_arena_copy(arena, text, strlen(text)) : NULL;
    return *out || !text;
}

// `verb` ends the summary; with NULL, it is made from the two texts. A NULL `path` is an error.
static plumb_status add_input(plumb_hearing *hearing, const char *path, const char *const texts[2],
                              const char *verb, plumb_error *err)
{
    plumb_arena *arena = hearing->court->arena;
    plumb_changed_input *input = path ? PLUMB_APPEND(arena, &hearing->inputs) : NULL;
    if (!input) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_words words = {.arena = arena};
    plumb_words_add_name(&words, path);
    if (verb) {
        plumb_words_add(&words, " %s", verb);
    } else {
        add_change(&words, texts);
    }
    input->summary = plumb_words_text(&words);
    return input->summary && keep(arena, path, &input->path) &&
                   keep(arena, verb ? NULL : texts[0], &input->before) &&
                   keep(arena, verb ? NULL : texts[1], &input->after)
               ? PLUMB_OK
               : PLUMB_FAIL_MEMORY(err);
}

static bool is_within(const char *path, const char *name)
{
    const char *rest = plumb_after_prefix(path, name);
    return rest && (*rest == '.' || *rest == '\0');
}

// Whether the path is of something that the scene does not write itself.
static bool is_generated(const plumb_shot *shot, const char *path)
{
    const char *material = plumb_after_prefix(path, "materials.");
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(json_object_get(shot->document.overridden, "materials"), key, member)
    {
        material = material && is_within(material, key) ? NULL : material;
    }
    const char *object = plumb_after_prefix(path, "objects.");
    const json_t *objects = json_object_get(shot->document.expanded, "objects");
    for (size_t i = shot->generation.written_objects; object && i < json_array_size(objects); i++) {
        if (is_within(object, plumb_json_text_at(json_array_get(objects, i), "name"))) {
            return true;
        }
    }
    return material || strcmp(path, "objects") == 0 || strcmp(path, "lights") == 0 ||
           strcmp(path, "camera") == 0;
}

// A material that is written as a string is its shader.
static bool is_told_in_short(const plumb_hearing *hearing, const char *path)
{
    const char *last = strrchr(path, '.');
    for (size_t i = 0; last && strcmp(last, ".shader") == 0 && i < hearing->inputs.count; i++) {
        if (plumb_after_prefix(path, hearing->inputs.items[i].path) == last) {
            return true;
        }
    }
    return false;
}

plumb_status plumb_hearing_add_hidden(plumb_hearing *hearing, const char *mentioned_as,
                                      const char *path, const char *const texts[2],
                                      const char *verb, plumb_error *err)
{
    if (!mentioned_as || !path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (json_object_get(hearing->mentioned, mentioned_as) ||
        json_object_get(hearing->mentioned, path) || is_told_in_short(hearing, path)) {
        return PLUMB_OK;
    }
    if (!mention(hearing->mentioned, path, strlen(path))) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return hearing->regenerated && is_generated(hearing->sides[PLUMB_AFTER].shot, path)
               ? PLUMB_OK
               : add_input(hearing, path, texts, verb, err);
}

static const char *without_mirror(const plumb_hearing *hearing, const char *text)
{
    const char *mirror = hearing->court->mirror;
    return mirror && strncmp(text, mirror, strlen(mirror)) == 0 ? text + strlen(mirror) : text;
}

// Unlike json_equal, this takes 1 for 1.0.
static bool same(const plumb_hearing *hearing, const json_t *a, const json_t *b)
{
    if (json_is_number(a) && json_is_number(b)) {
        return json_number_value(a) == json_number_value(b);
    }
    if (json_is_string(a) && json_is_string(b)) {
        return strcmp(without_mirror(hearing, json_string_value(a)), json_string_value(b)) == 0;
    }
    if (json_is_array(a) && json_is_array(b) && json_array_size(a) == json_array_size(b)) {
        size_t i = 0;
        while (i < json_array_size(a) &&
               same(hearing, json_array_get(a, i), json_array_get(b, i))) {
            i++;
        }
        return i == json_array_size(a);
    }
    return json_equal(a, b);
}

typedef struct place {
    const char *path; // NULL if memory ran out
    int depth;
    json_t *sides[2]; // either may be NULL
} place;

static plumb_status compare(plumb_hearing *hearing, place at, plumb_error *err);

// Gives NULL for what has no short form.
static const char *short_form(plumb_hearing *hearing, const json_t *value)
{
    if (json_is_string(value)) {
        return json_string_length(value) < 200 ? without_mirror(hearing, json_string_value(value))
                                               : NULL;
    }
    if (!value || json_is_object(value) || json_array_size(value) > 4) {
        return NULL;
    }
    plumb_words words = {.arena = &hearing->scratch};
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!json_is_number(json_array_get(value, i))) {
            return NULL;
        }
        plumb_words_add(&words, "%s%s", i ? ", " : "[",
                        plumb_json_quote(json_array_get(value, i)).text);
    }
    plumb_words_add(&words, "%s", words.text.count ? "]" : plumb_json_quote(value).text);
    return plumb_words_text(&words);
}

static plumb_status add_difference(plumb_hearing *hearing, place at, plumb_error *err)
{
    const char *const texts[2] = {short_form(hearing, at.sides[0]),
                                  short_form(hearing, at.sides[1])};
    // A source's hash would tell nobody anything.
    const char *source = plumb_after_prefix(at.path, "imported.sources.");
    if (source) {
        return add_input(hearing, source, texts, "changed in the Godot project", err);
    }
    const char *verb = NULL;
    if ((at.sides[0] && !texts[0]) || (at.sides[1] && !texts[1])) {
        const char *presence = at.sides[0] ? "was removed" : "was added";
        verb = at.sides[0] && at.sides[1] ? "changed" : presence;
    }
    return mention_path(hearing, at.path) ? add_input(hearing, at.path, texts, verb, err)
                                          : PLUMB_FAIL_MEMORY(err);
}

static bool never_shows(const char *key)
{
    return strcmp(key, "description") == 0 || strcmp(key, "$schema") == 0 ||
           strcmp(key, "checks") == 0;
}

static plumb_status compare_members(plumb_hearing *hearing, place at, plumb_error *err)
{
    for (int side = PLUMB_AFTER; side >= 0; side--) {
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach(at.sides[side], key, member)
        {
            place inner = {
                .depth = at.depth + 1,
                .sides = {json_object_get(at.sides[0], key), json_object_get(at.sides[1], key)}};
            if ((side == PLUMB_BEFORE && inner.sides[1]) || (at.depth == 0 && never_shows(key))) {
                continue;
            }
            inner.path =
                plumb_arena_format(&hearing->scratch, "%s%s%s", at.path, at.depth ? "." : "", key);
            PLUMB_TRY(compare(hearing, inner, err));
        }
    }
    return PLUMB_OK;
}

// A list as an object: by name, and by index for an item with none or with one that is taken.
static json_t *index_items(const json_t *list)
{
    json_t *items = json_object();
    for (size_t i = 0; items && i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        const char *name = json_string_value(json_object_get(item, "name"));
        const plumb_quote index = plumb_number_quote((double)i);
        if (json_object_set(items, name && !json_object_get(items, name) ? name : index.text,
                            item) != 0) {
            json_decref(items);
            return NULL;
        }
    }
    return items;
}

static bool same_but_for_name(json_t *a, const json_t *b)
{
    bool alike = json_object_size(a) == json_object_size(b);
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(a, key, member)
    {
        alike = alike && (strcmp(key, "name") == 0 || json_equal(member, json_object_get(b, key)));
    }
    return alike;
}

// A new name moves no pixel, and would stand before the changes that do.
static void drop_renamed(json_t *const lists[2], json_t *const by_name[2])
{
    for (size_t i = 0; i < json_array_size(lists[0]); i++) {
        json_t *a = json_array_get(lists[0], i), *b = json_array_get(lists[1], i);
        const char *old = json_string_value(json_object_get(a, "name"));
        const char *new = json_string_value(json_object_get(b, "name"));
        if (old && new &&json_object_get(by_name[0], old) == a &&
            json_object_get(by_name[1], new) == b && !json_object_get(by_name[1], old) &&
            !json_object_get(by_name[0], new) && same_but_for_name(a, b)) {
            json_object_del(by_name[0], old);
            json_object_del(by_name[1], new);
        }
    }
}

static plumb_status compare_items(plumb_hearing *hearing, place at, plumb_error *err)
{
    const size_t start = hearing->inputs.count;
    const place items = {at.path, at.depth, {index_items(at.sides[0]), index_items(at.sides[1])}};
    drop_renamed(at.sides, items.sides);
    const plumb_status status = items.sides[0] && items.sides[1]
                                    ? compare_members(hearing, items, err)
                                    : PLUMB_FAIL_MEMORY(err);
    json_decref(items.sides[0]);
    json_decref(items.sides[1]);
    if (status != PLUMB_OK || at.depth < ITEM_DEPTH ||
        hearing->inputs.count - start <= MOST_IN_A_LIST) {
        return status;
    }
    hearing->inputs.count = start;
    return add_difference(hearing, at, err);
}

static bool is_list_of_objects(const json_t *value)
{
    return json_is_array(value) &&
           (json_array_size(value) == 0 || json_is_object(json_array_get(value, 0)));
}

static plumb_status compare(plumb_hearing *hearing, place at, plumb_error *err)
{
    json_t *a = at.sides[0], *b = at.sides[1];
    if (!at.path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (a == b || same(hearing, a, b)) {
        return PLUMB_OK;
    }
    // An absent `params` or `lights` is as good as an empty one, but an absent light is not.
    const bool may_be_absent = at.depth != ITEM_DEPTH;
    if ((a ? json_is_object(a) : may_be_absent) && (b ? json_is_object(b) : may_be_absent)) {
        return compare_members(hearing, at, err);
    }
    if ((a ? is_list_of_objects(a) : at.depth == 1) &&
        (b ? is_list_of_objects(b) : at.depth == 1)) {
        return compare_items(hearing, at, err);
    }
    return add_difference(hearing, at, err);
}

// Generators read their own keys and the camera, which a film's frame may move.
static bool generators_input_changed(const plumb_hearing *hearing)
{
    const plumb_generation *generation = &hearing->sides[PLUMB_AFTER].shot->generation;
    const json_t *mentioned = hearing->mentioned;
    for (size_t i = 0; i < generation->runs.count; i++) {
        for (const char *const *key = generation->runs.items[i].generator->keys; *key; key++) {
            if (json_object_get(mentioned, *key)) {
                return true;
            }
        }
    }
    return generation->runs.count > 0 &&
           (json_object_get(mentioned, "camera") || json_object_get(mentioned, "frame"));
}

plumb_status plumb_hearing_compare_documents(plumb_hearing *hearing, plumb_error *err)
{
    const place top = {.path = "",
                       .sides = {hearing->sides[0].shot->document.overridden,
                                 hearing->sides[1].shot->document.overridden}};
    PLUMB_TRY(compare(hearing, top, err));
    hearing->regenerated = generators_input_changed(hearing);
    return PLUMB_OK;
}
