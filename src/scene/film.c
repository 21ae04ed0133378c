#include "scene/film.h"

#include "scene/overrides.h"

#include <string.h>

enum {
    DEFAULT_FPS = 30,
    MOST_FPS = 1000,
};

#define LEAST_FPS 0.01

typedef enum interpolation {
    LINEAR,
    SMOOTH,
    STEP,
} interpolation;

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

// ---- Blending

// A moment between two keys, with the key before and the key after them. At an end of the track,
// the outer key repeats the inner one.
typedef struct span {
    interpolation interpolation;
    double times[4], now;
} span;

// Fritsch and Butland's slope, with which a cubic never leaves the range of its two keys. It is 0
// at the track's ends and wherever the value turns or rests.
static double slope_at(const double times[3], const double values[3])
{
    const double before = times[1] - times[0], after = times[2] - times[1];
    if ((values[1] - values[0]) * (values[2] - values[1]) <= 0) {
        return 0;
    }
    const double in = (values[1] - values[0]) / before, out = (values[2] - values[1]) / after;
    return 3 * (before + after) / ((before + 2 * after) / in + (2 * before + after) / out);
}

static double blend_numbers(const span *at, const double values[4])
{
    const double length = at->times[2] - at->times[1], rise = values[2] - values[1];
    const double t = (at->now - at->times[1]) / length;
    if (at->interpolation == LINEAR) {
        return values[1] + rise * t;
    }
    const double leaving = slope_at(at->times, values) * length;
    const double arriving = slope_at(at->times + 1, values + 1) * length;
    return values[1] + rise * t * t * (3 - 2 * t) +
           (leaving * (1 - t) - arriving * t) * t * (1 - t);
}

// Fills `channels` if the value is written as a colour.
static bool read_channels(json_t *value, double channels[4])
{
    const char *text = json_string_value(value);
    if (text ? text[0] != '#' : !json_is_array(json_object_get(value, "color"))) {
        return false;
    }
    plumb_source source = {.path = ""};
    const plumb_vec4 color =
        plumb_read_color(&(plumb_node){.source = &source, .json = value}, false, (plumb_vec4){0});
    const double read[] = {(double)color.x, (double)color.y, (double)color.z, (double)color.w};
    memcpy(channels, read, sizeof read);
    return source.status == PLUMB_OK;
}

static bool is_color(json_t *value)
{
    double channels[4];
    return read_channels(value, channels);
}

static json_t *blend_colors(const span *at, json_t *const values[4])
{
    double keys[4][4] = {{0}}, mixed[4];
    for (int k = 0; k < 4; k++) {
        read_channels(values[k], keys[k]);
    }
    for (int c = 0; c < 4; c++) {
        mixed[c] = blend_numbers(at, (double[]){keys[0][c], keys[1][c], keys[2][c], keys[3][c]});
    }
    return json_pack("{s[ffff]}", "color", mixed[0], mixed[1], mixed[2], mixed[3]);
}

static json_t *blend(const span *at, json_t *const values[4]);

// One member or item of each of the four.
static json_t *blend_part(const span *at, json_t *const values[4], const char *key, size_t index)
{
    json_t *parts[4];
    for (int k = 0; k < 4; k++) {
        parts[k] = key ? json_object_get(values[k], key) : json_array_get(values[k], index);
    }
    return blend(at, parts);
}

// The four are alike. NULL when memory runs out.
static json_t *blend(const span *at, json_t *const values[4])
{
    json_t *from = values[1];
    if (json_equal(from, values[2])) {
        return json_incref(from);
    }
    if (json_is_number(from)) {
        return json_real(blend_numbers(
            at, (double[]){json_number_value(values[0]), json_number_value(from),
                           json_number_value(values[2]), json_number_value(values[3])}));
    }
    if (is_color(from)) {
        return blend_colors(at, values);
    }
    if (!json_is_array(from) && !json_is_object(from)) {
        return json_incref(from);
    }
    json_t *mixed = json_copy(from);
    bool failed = false;
    for (size_t i = 0; i < json_array_size(from); i++) {
        failed |= json_array_set_new(mixed, i, blend_part(at, values, NULL, i)) != 0;
    }
    for (void *member = json_object_iter(from); member;
         member = json_object_iter_next(from, member)) {
        const char *key = json_object_iter_key(member);
        failed |= json_object_set_new(mixed, key, blend_part(at, values, key, 0)) != 0;
    }
    if (failed) {
        json_decref(mixed);
    }
    return failed ? NULL : mixed;
}

// Whether the two have their numbers and colours in the same places.
static bool alike(json_t *a, json_t *b)
{
    if (is_color(a) || is_color(b)) {
        return is_color(a) && is_color(b);
    }
    bool same = b && json_is_number(a) == json_is_number(b) &&
                json_array_size(a) == json_array_size(b) &&
                json_object_size(a) == json_object_size(b);
    for (size_t i = 0; same && i < json_array_size(a); i++) {
        same = alike(json_array_get(a, i), json_array_get(b, i));
    }
    for (void *at = json_object_iter(a); same && at; at = json_object_iter_next(a, at)) {
        same = alike(json_object_iter_value(at), json_object_get(b, json_object_iter_key(at)));
    }
    return same;
}

// ---- Tracks

static plumb_node keys_of(const plumb_node *track)
{
    return json_is_object(track->json) ? plumb_node_member(track, "keys") : *track;
}

static interpolation interpolation_of(const plumb_node *track)
{
    return (interpolation)plumb_read_choice(PLUMB_AT(track, "interpolation"),
                                            plumb_interpolation_names, LINEAR);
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
    span at = {.interpolation = interpolation_of(track), .now = seconds};
    if (at.interpolation == STEP || from == last || seconds <= time_of(keys, from)) {
        return json_incref(value_of(keys, from));
    }
    const size_t around[] = {from - (from > 0), from, from + 1, from + 1 + (from + 1 < last)};
    json_t *values[4];
    for (int k = 0; k < 4; k++) {
        at.times[k] = time_of(keys, around[k]);
        values[k] = value_of(keys, around[k]);
    }
    return blend(&at, values);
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

static void check_key(const plumb_node *keys, size_t index, interpolation how)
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
    if (index > 0 && how != STEP && !alike(value_of(keys->json, index - 1), value)) {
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
    const interpolation how = interpolation_of(track);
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

plumb_status plumb_film_hold(json_t *scene, const char *path, const json_t *value, plumb_error *err)
{
    json_t *tracks = json_object_get(json_object_get(scene, "film"), "tracks");
    json_object_del(tracks, path);
    for (void *at = json_object_iter(tracks); at; at = json_object_iter_next(tracks, at)) {
        const char *part = path_within(path, json_object_iter_key(at));
        PLUMB_TRY(part ? hold_part(json_object_iter_value(at), part, value, err) : PLUMB_OK);
    }
    return PLUMB_OK;
}
