#include "scene/film.h"

#include "plumbline/arena.h"
#include "scene/film_blend.h"
#include "scene/overrides.h"

#include <string.h>

enum {
    DEFAULT_FPS = 30,
    MOST_FPS = 1000,
};

#define LEAST_FPS 0.01

const char *const plumb_film_keys[] = {"frames", "fps", "tracks", NULL};
const char *const plumb_track_keys[] = {"keys", "interpolation", NULL};
const char *const plumb_interpolation_names[] = {"linear", "smooth", "step", NULL};

plumb_film plumb_read_film(const plumb_node *scene)
{
    const plumb_node *node = PLUMB_AT(scene, "film"), *frame = PLUMB_AT(scene, "frame");
    if (!plumb_read_object(node, plumb_film_keys)) {
        if (plumb_read_integer(frame, 0, INT32_MAX, 0) != 0) {
            plumb_node_fail(frame, PLUMB_ERROR_INPUT, "a scene with no \"film\" has only frame 0");
        }
        return (plumb_film){0};
    }
    const plumb_node *frames = PLUMB_AT(node, "frames"), *fps = PLUMB_AT(node, "fps");
    plumb_node_require(frames);
    plumb_film film = {.frame_count = (int)plumb_read_integer(frames, 1, PLUMB_MAX_FRAMES, 1)};
    plumb_read_between(fps, LEAST_FPS, MOST_FPS, 0);
    // In double precision, as keys' times are, so that a key meant for a frame falls on it.
    film.fps = fps->json && plumb_node_ok(fps) ? json_number_value(fps->json) : DEFAULT_FPS;
    film.frame = (int)plumb_read_integer(frame, 0, film.frame_count - 1, 0);
    return film;
}

static plumb_node keys_of(const plumb_node *track)
{
    return json_is_object(track->json) ? plumb_node_member(track, "keys") : *track;
}

static plumb_interpolation interpolation_of(const plumb_node *track)
{
    return (plumb_interpolation)plumb_read_choice(PLUMB_AT(track, "interpolation"),
                                                  plumb_interpolation_names, PLUMB_BETWEEN_LINEAR);
}

static double time_of(const json_t *keys, size_t index)
{
    return json_number_value(json_array_get(json_array_get(keys, index), 0));
}

static json_t *value_of(const json_t *keys, size_t index)
{
    return json_array_get(json_array_get(keys, index), 1);
}

// The last key at or before the moment, or else the first.
static size_t key_at(const json_t *keys, double seconds)
{
    size_t low = 0;
    for (size_t high = json_array_size(keys); high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(time_of(keys, middle) <= seconds ? &low : &high) = middle;
    }
    return low;
}

// NULL when memory runs out.
static json_t *track_value(const plumb_node *track, double seconds)
{
    const json_t *keys = keys_of(track).json;
    const size_t from = key_at(keys, seconds), last = json_array_size(keys) - 1;
    plumb_span at = {.interpolation = interpolation_of(track), .now = seconds};
    if (at.interpolation == PLUMB_BETWEEN_STEP || from == last || seconds <= time_of(keys, from)) {
        return json_incref(value_of(keys, from));
    }
    const size_t around[] = {from - (from > 0), from, from + 1, from + 1 + (from + 1 < last)};
    json_t *values[4];
    for (int k = 0; k < 4; k++) {
        at.times[k] = time_of(keys, around[k]);
        values[k] = value_of(keys, around[k]);
    }
    return plumb_blend_values(&at, values);
}

// What follows "OUTER." in `path`; "" if the two are the same, and NULL if it lies elsewhere.
static const char *path_within(const char *path, const char *outer)
{
    const char *rest = plumb_after_prefix(path, outer);
    if (!rest || !*rest) {
        return rest;
    }
    return *rest == '.' ? rest + 1 : NULL;
}

static void check_key(const plumb_node *keys, size_t index, plumb_interpolation how)
{
    const plumb_node *key = PLUMB_ITEM(keys, index);
    json_t *value = value_of(keys->json, index);
    if (json_array_size(key->json) != 2 || json_is_null(value)) {
        plumb_node_expected(key, "[seconds, value], with a value other than null");
    }
    plumb_read_float(PLUMB_ITEM(key, 0), 0);
    if (index > 0 && time_of(keys->json, index) <= time_of(keys->json, index - 1)) {
        plumb_node_fail(key, PLUMB_ERROR_INPUT, "a key must come later than the one before");
    }
    if (index > 0 && how != PLUMB_BETWEEN_STEP &&
        !plumb_values_are_alike(value_of(keys->json, index - 1), value)) {
        plumb_node_fail(key, PLUMB_ERROR_INPUT,
                        "this value has another form than the one before, so the two cannot be "
                        "blended; \"interpolation\": \"step\" takes any");
    }
}

static void check_track(const plumb_node *track)
{
    static const char *const fixed[] = {"film", "frame", "time", "size", "checks"};
    for (size_t i = 0; i < PLUMB_COUNT(fixed); i++) {
        if (path_within(track->key, fixed[i])) {
            plumb_node_fail(track, PLUMB_ERROR_INPUT, "a track cannot move \"%s\"", fixed[i]);
        }
    }
    const plumb_node keys = keys_of(track);
    if (json_is_object(track->json) && plumb_read_object(track, plumb_track_keys)) {
        plumb_node_require(&keys);
    }
    const size_t count = json_array_size(keys.json);
    if (count == 0) {
        plumb_node_expected(&keys, "a list of one or more [seconds, value] keys");
    }
    const plumb_interpolation how = interpolation_of(track);
    for (size_t i = 0; i < count && plumb_node_ok(track); i++) {
        check_key(&keys, i, how);
    }
}

void plumb_check_tracks(const plumb_node *scene)
{
    const plumb_node *tracks = PLUMB_AT(PLUMB_AT(scene, "film"), "tracks");
    plumb_read_object(tracks, NULL);
    PLUMB_EACH_KEY (tracks, path) {
        check_track(PLUMB_AT(tracks, path));
    }
}

// The film itself, which may have a key for every frame, is shared.
json_t *plumb_film_copy(json_t *scene)
{
    json_t *copy = json_copy(scene);
    for (void *at = json_object_iter(copy); at; at = json_object_iter_next(copy, at)) {
        if (strcmp(json_object_iter_key(at), "film") != 0 &&
            json_object_iter_set_new(copy, at, json_deep_copy(json_object_iter_value(at))) != 0) {
            json_decref(copy);
            return NULL;
        }
    }
    return copy;
}

void plumb_film_move(const plumb_node *scene, int frame)
{
    if (json_object_set_new(scene->json, "frame", json_integer(frame)) != 0) {
        plumb_node_need(scene, NULL);
    }
    const double seconds = plumb_film_seconds(plumb_read_film(scene));
    const plumb_node *tracks = PLUMB_AT(PLUMB_AT(scene, "film"), "tracks");
    plumb_overriding run = {.root = scene->json, .by_tracks = true};
    PLUMB_EACH_KEY (tracks, path) {
        const plumb_node *track = PLUMB_AT(tracks, path);
        json_t *value = plumb_node_need(track, track_value(track, seconds));
        if (value) {
            plumb_node_check(track, plumb_override(&run, path, value, &track->source->cause));
        }
        json_decref(value);
    }
    plumb_overriding_end(&run);
}

// ---- Overrides of what a track moves

static plumb_status hold_part(json_t *track, const char *part, const json_t *value,
                              plumb_error *err)
{
    json_t *keys = keys_of(&(plumb_node){.json = track}).json;
    plumb_status status = PLUMB_OK;
    for (size_t i = 0; i < json_array_size(keys) && status == PLUMB_OK; i++) {
        plumb_overriding run = {.root = value_of(keys, i), .by_tracks = true};
        status = run.root ? plumb_override(&run, part, value, err) : PLUMB_OK;
        plumb_overriding_end(&run);
    }
    return status;
}

// The path with an index in place of an item's name, as far as the scene has that item. NULL when
// memory runs out.
static const char *by_index(plumb_arena *arena, const json_t *scene, const char *path)
{
    const size_t length = strcspn(path, ".");
    const json_t *list = path[length] ? json_object_getn(scene, path, length) : NULL;
    const char *item = path + length + 1, *best = NULL;
    size_t found = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, i), "name"));
        if (name && path_within(item, name) && (!best || item + strlen(name) > best)) {
            best = item + strlen(name);
            found = i;
        }
    }
    return best ? plumb_arena_format(arena, "%.*s.%zu%s", (int)length, path, found, best) : path;
}

// Whether the two paths aim one camera or light, which goes by only one of these keys.
static bool aim_alike(const char *a, const char *b)
{
    const char *const ends[] = {strrchr(a, '.'), strrchr(b, '.')};
    bool aim = plumb_after_prefix(a, "camera.") || plumb_after_prefix(a, "lights.");
    for (int i = 0; i < 2; i++) {
        aim = aim && ends[i] &&
              (strcmp(ends[i], ".look_at") == 0 || strcmp(ends[i], ".rotation") == 0 ||
               strcmp(ends[i], ".basis") == 0);
    }
    return aim && ends[0] - a == ends[1] - b && strncmp(a, b, (size_t)(ends[0] - a)) == 0;
}

static plumb_status hold(plumb_arena *arena, json_t *scene, const char *typed, const json_t *value,
                         plumb_error *err)
{
    json_t *tracks = json_object_get(json_object_get(scene, "film"), "tracks"), *track = NULL;
    const char *path = tracks ? by_index(arena, scene, typed) : typed, *key = NULL;
    void *next = NULL;
    json_object_foreach_safe(tracks, next, key, track)
    {
        const char *tracked = by_index(arena, scene, key);
        PLUMB_TRY(path && tracked ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
        const char *part = path_within(path, tracked);
        if (part && *part) {
            PLUMB_TRY(hold_part(track, part, value, err));
        } else if (part || aim_alike(path, tracked)) {
            json_object_del(tracks, key);
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_film_hold(json_t *scene, const char *path, const json_t *value, plumb_error *err)
{
    plumb_arena arena = {0};
    const plumb_status status = hold(&arena, scene, path, value, err);
    plumb_arena_free(&arena);
    return status;
}
