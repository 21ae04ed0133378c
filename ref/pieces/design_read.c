// Reading a design. It may come from anywhere, so every count, index and length has a bound.
#include "pieces/design.h"

#include "building/building.h"
#include "furniture/furniture.h"
#include "kit/holes.h"
#include "plumbline/files.h"
#include "plumbline/json.h"
#include "plumbline/png_note.h"
#include "recolor/fabrics.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PIECES = 16384,
    MOST_ROOMS = 512,
    MOST_OPENINGS = 2048,
    MOST_STOREYS = 32,
};

#define LONGEST 64.0f  // side of a piece, and the farthest from the middle along x or z
#define HIGHEST 256.0f // above or below the ground floor
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

const char *const plumb_opening_names[] = {"doorway", "window", "missing_wall", "stairway", NULL};

static const plumb_node *required(const plumb_node *node)
{
    plumb_node_require(node);
    return node;
}

static plumb_vec3 read_bounded(const plumb_node *node, plumb_vec3 low, plumb_vec3 high)
{
    plumb_read_vec3(required(node), (plumb_vec3){0});
    const float x = plumb_read_between(PLUMB_ITEM(node, 0), (double)low.x, (double)high.x, 0);
    const float y = plumb_read_between(PLUMB_ITEM(node, 1), (double)low.y, (double)high.y, 0);
    const float z = plumb_read_between(PLUMB_ITEM(node, 2), (double)low.z, (double)high.z, 0);
    return (plumb_vec3){x, y, z};
}

static plumb_vec3 read_point_from(const plumb_node *node, plumb_vec3 least)
{
    return read_bounded(node, least, (plumb_vec3){LONGEST, HIGHEST, LONGEST});
}

static plumb_vec3 read_point(const plumb_node *node)
{
    return read_point_from(node, (plumb_vec3){-LONGEST, -HIGHEST, -LONGEST});
}

static int read_storey(const plumb_node *owner, const plumb_building *building)
{
    return (int)plumb_read_integer(PLUMB_AT(owner, "storey"), 0, building->storeys - 1, 0);
}

static int read_room_index(const plumb_node *node, const plumb_building *building, int least)
{
    return (int)plumb_read_integer(node, least, (int64_t)building->rooms.count - 1, least);
}

static size_t read_count(const plumb_node *list, size_t most)
{
    const size_t count = plumb_read_list(list);
    if (count > most) {
        plumb_node_fail(list, PLUMB_ERROR_LIMIT, "a design has at most %zu of these", most);
    }
    return count;
}

static void read_room(const plumb_node *node, plumb_building *building)
{
    plumb_read_object(required(node), KEYS("use", "storey", "low", "high"));
    plumb_room room = {0};
    room.use = plumb_read_choice(required(PLUMB_AT(node, "use")), plumb_room_use_names, 0);
    room.storey = read_storey(node, building);
    room.low = read_point(PLUMB_AT(node, "low"));
    room.high = read_point(PLUMB_AT(node, "high"));
    const plumb_vec3 size = plumb_vec3_sub(room.high, room.low);
    if (size.x < 0.25f || size.y < 0.25f || size.z < 0.25f) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "\"high\" must be at least 0.25 past \"low\" along each axis");
    }
    plumb_add_room(building, room);
}

static void read_opening(const plumb_node *node, plumb_building *building)
{
    plumb_read_object(required(node), KEYS("kind", "rooms", "low", "high"));
    plumb_opening opening = {0};
    opening.kind = plumb_read_choice(required(PLUMB_AT(node, "kind")), plumb_opening_names, 0);
    const plumb_node *rooms = PLUMB_AT(node, "rooms");
    const size_t count = plumb_read_list(required(rooms));
    if (count < 1 || count > 2 || building->rooms.count == 0) {
        plumb_node_expected(rooms, "the indices of two rooms, or of one for a way outdoors");
    }
    opening.rooms[0] = read_room_index(PLUMB_ITEM(rooms, 0), building, 0);
    opening.rooms[1] =
        count == 2 ? read_room_index(PLUMB_ITEM(rooms, 1), building, 0) : PLUMB_OUTDOORS;
    opening.low = read_point(PLUMB_AT(node, "low"));
    opening.high = read_point_from(PLUMB_AT(node, "high"), opening.low);
    plumb_add_opening(building, opening);
}

// ---- Pieces

static const plumb_piece_kind *read_kind(const plumb_node *node)
{
    const char *name = plumb_read_string(required(node), "");
    const plumb_piece_kind *kind = plumb_kit_kind_named(name);
    kind = kind ? kind : plumb_furniture_kind(name);
    if (!kind) {
        plumb_known known = {.suggestion.typed = name};
        for (const plumb_piece_kind *const *each = plumb_kit_kinds; *each; each++) {
            plumb_known_add(&known, (*each)->name);
        }
        for (const char *const *each = plumb_model_names; *each; each++) {
            plumb_known_add(&known, *each);
        }
        plumb_node_unknown(node, "kind", &known);
    }
    return kind;
}

static const plumb_finish *read_finish(const plumb_node *node)
{
    const char *name = plumb_read_string(node, NULL);
    const plumb_finish *finish = name ? plumb_kit_finish_named(name) : NULL;
    if (name && (!finish || plumb_uncut_finish(finish) != finish)) {
        plumb_known known = {.suggestion.typed = name};
        for (int i = 0; i < PLUMB_PAINT_COUNT; i++) {
            plumb_known_add(&known, plumb_paints[i].whole.name);
        }
        plumb_node_unknown(node, "finish", &known);
    }
    return finish;
}

static void read_holes(const plumb_node *list, plumb_piece *piece)
{
    plumb_hole holes[PLUMB_MOST_HOLES] = {0};
    const size_t count = read_count(list, PLUMB_MOST_HOLES);
    for (size_t i = 0; i < count && plumb_node_ok(list); i++) {
        float edges[4] = {0};
        plumb_read_floats(required(PLUMB_ITEM(list, i)), edges, 4);
        holes[i] = (plumb_hole){{edges[0], edges[1]}, {edges[2], edges[3]}};
    }
    if (count > 0 && plumb_node_ok(list) && !plumb_set_piece_holes(piece, holes, (int)count)) {
        plumb_node_fail(list, PLUMB_ERROR_INPUT, "only a painted wall or gable takes holes");
    }
}

static void read_sconce(const plumb_node *node, const plumb_piece *piece, plumb_building *building)
{
    const plumb_node *anchor = PLUMB_AT(node, "anchor");
    if (!anchor->json) {
        return;
    }
    if (piece->kind->piece_class != PLUMB_PIECE_SCONCE || piece->room == PLUMB_OUTDOORS) {
        plumb_node_fail(anchor, PLUMB_ERROR_INPUT, "only a sconce in a room has an anchor");
    }
    plumb_add_sconce(building,
                     (plumb_sconce){piece->room, building->pieces.count, read_point(anchor)});
}

static void read_piece(const plumb_node *node, plumb_building *building)
{
    plumb_read_object(required(node),
                      KEYS("kind", "size", "variant", "finish", "position", "yaw", "storey", "room",
                           "shift", "color", "holes", "anchor", "hidden"));
    plumb_piece piece = {.kind = read_kind(PLUMB_AT(node, "kind")), .color = {1, 1, 1, 1}};
    piece.form.size = read_bounded(PLUMB_AT(node, "size"), (plumb_vec3){0},
                                   (plumb_vec3){LONGEST, LONGEST, LONGEST});
    piece.form.variant =
        (int32_t)plumb_read_integer(PLUMB_AT(node, "variant"), INT32_MIN, INT32_MAX, 0);
    piece.finish = read_finish(PLUMB_AT(node, "finish"));
    piece.position = read_point(PLUMB_AT(node, "position"));
    piece.yaw = plumb_read_between(PLUMB_AT(node, "yaw"), -3600, 3600, 0);
    piece.storey = read_storey(node, building);
    piece.room = read_room_index(PLUMB_AT(node, "room"), building, PLUMB_OUTDOORS);
    piece.hidden = plumb_read_bool(PLUMB_AT(node, "hidden"), false);
    float shift[2] = {0}, color[4] = {1, 1, 1, 1};
    plumb_read_floats(PLUMB_AT(node, "shift"), shift, 2);
    plumb_read_floats(PLUMB_AT(node, "color"), color, 4);
    piece.custom = (plumb_vec4){shift[0], shift[1], 0, 0};
    piece.color = (plumb_vec4){color[0], color[1], color[2], color[3]};
    if (piece.kind && plumb_node_ok(node)) {
        read_holes(PLUMB_AT(node, "holes"), &piece);
        read_sconce(node, &piece, building);
        plumb_add_piece(building, piece);
    }
}

// ---- The whole

static void read_each(const plumb_node *list, size_t most, plumb_building *building,
                      void (*read)(const plumb_node *node, plumb_building *building))
{
    const size_t count = read_count(list, most);
    for (size_t i = 0; i < count && plumb_node_ok(list); i++) {
        read(PLUMB_ITEM(list, i), building);
        plumb_node_need(list, building->out_of_memory ? NULL : building);
    }
}

// The design's members, under those that the entry gives.
static const json_t *merge(plumb_making *making, const plumb_node *saved, const json_t *entrys)
{
    if (!plumb_read_object(saved, NULL)) {
        return entrys;
    }
    json_t *both = json_copy(saved->json);
    if (entrys && json_object_update(both, (json_t *)entrys) != 0) {
        plumb_node_need(saved, NULL);
    }
    return plumb_making_keep(making, both);
}

static void read_looks(plumb_making *making, const plumb_node *design, const plumb_node *entry,
                       plumb_building *building)
{
    const plumb_building asked = *building;
    building->kind =
        plumb_read_choice(PLUMB_AT(design, "kind"), KEYS("house", "tower", "works"), PLUMB_HOUSE);
    const int64_t seed = plumb_read_integer(PLUMB_AT(design, "seed"), 0, UINT32_MAX, 0);
    const int state = plumb_read_choice(PLUMB_AT(design, "state"), plumb_state_names, PLUMB_PEAK);
    building->seed = PLUMB_AT(entry, "seed")->json ? asked.seed : (uint32_t)seed;
    building->state = PLUMB_AT(entry, "state")->json ? asked.state : (plumb_state)state;
    plumb_read_looks(building, design);
    building->look = PLUMB_AT(entry, "room")->json ? asked.look : building->look;
    building->roofing = PLUMB_AT(entry, "cover")->json ? asked.roofing : building->roofing;

    const plumb_node *params = PLUMB_AT(design, "params");
    const plumb_node *patterns = PLUMB_AT(params, "patterns");
    if (patterns->json) {
        plumb_node_fail(patterns, PLUMB_ERROR_INPUT,
                        "a design names no file; give this in the scene's \"params\"");
    }
    plumb_making_check_params(making, &plumb_building_shader, params);
    building->params = merge(making, params, asked.params);
    plumb_read_fabric_colors(PLUMB_AT(design, "colors"));
    building->colors = merge(making, PLUMB_AT(design, "colors"), asked.colors);
}

static void read_design(plumb_making *making, const plumb_node *design, const plumb_node *entry,
                        bool checked, plumb_building *building)
{
    const plumb_node *version = PLUMB_AT(design, "house");
    if (plumb_read_object(design, NULL) &&
        plumb_read_integer(required(version), 1, INT32_MAX, 1) > PLUMB_DESIGN_VERSION) {
        plumb_node_fail(version, PLUMB_ERROR_UNSUPPORTED,
                        "this design needs a later Plumbline; this one reads version %d",
                        PLUMB_DESIGN_VERSION);
    }
    plumb_read_object(design, KEYS("house", "kind", "seed", "state", "room", "cover", "params",
                                   "colors", "size", "storeys", "storey_height", "frames_cut",
                                   "rooms", "openings", "pieces"));
    read_looks(making, design, entry, building);
    building->size = read_bounded(PLUMB_AT(design, "size"), (plumb_vec3){0.25f, 0.25f, 0.25f},
                                  (plumb_vec3){2 * LONGEST, HIGHEST, 2 * LONGEST});
    building->storeys = (int)plumb_read_integer(PLUMB_AT(design, "storeys"), 1, MOST_STOREYS, 1);
    building->storey_height = plumb_read_between(PLUMB_AT(design, "storey_height"), 1, 16, 3);
    const plumb_node *pieces = PLUMB_AT(design, "pieces");
    read_each(PLUMB_AT(design, "rooms"), MOST_ROOMS, building, read_room);
    read_each(PLUMB_AT(design, "openings"), MOST_OPENINGS, building, read_opening);
    read_each(required(pieces), MOST_PIECES, building, read_piece);
    if (checked && plumb_node_ok(design)) {
        plumb_check_design(pieces, building);
    }
    if (plumb_read_bool(PLUMB_AT(design, "frames_cut"), true) && plumb_node_ok(design)) {
        const size_t crowded = plumb_cut_by_frames(building);
        if (crowded != SIZE_MAX) {
            plumb_node_fail(PLUMB_ITEM(pieces, crowded), PLUMB_ERROR_LIMIT,
                            "a wall here has %d holes already", PLUMB_MOST_HOLES);
        }
    }
}

// ---- Files

static plumb_status read_png_text(plumb_arena *arena, const char *path, plumb_bytes *out,
                                  plumb_error *err)
{
    // Reading it whole tells a missing file from a bare one, and counts it among the shot's inputs.
    PLUMB_TRY(plumb_file_read(arena, path, out, err));
    char *note = plumb_png_read_note(path, PLUMB_DESIGN_NOTE);
    if (note) {
        *out = (plumb_bytes){plumb_arena_copy(arena, note, strlen(note)), strlen(note)};
        free(note);
        return out->data ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    }
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_image_decode(out->data, out->size, path, &image, err));
    plumb_image_destroy(image);
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                      "%s: not a scene or a house: this picture carries no design. Image editors "
                      "and web sites strip it, so use the file that \"house save\" wrote",
                      path);
}

static plumb_status read_file(plumb_making *making, const char *path, plumb_source *source,
                              json_t **out, plumb_error *err)
{
    plumb_arena *arena = plumb_making_arena(making);
    plumb_bytes text;
    PLUMB_TRY(plumb_path_has_extension(path, ".png")
                  ? read_png_text(arena, path, &text, err)
                  : plumb_file_read_text(arena, path, &text, err));
    if (text.size > PLUMB_MAX_NOTE_SIZE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "%s: a design has at most %d bytes", path,
                          PLUMB_MAX_NOTE_SIZE);
    }
    *source = (plumb_source){.path = path, .text = text.data};
    PLUMB_TRY(plumb_json_parse(text.data, path, out, err));
    *out = plumb_making_keep(making, *out);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

void plumb_load_design(plumb_making *making, const plumb_node *entry, plumb_building *building)
{
    const plumb_node *node = PLUMB_AT(entry, "design");
    if (PLUMB_AT(entry, "kind")->json) {
        plumb_node_fail(PLUMB_AT(entry, "kind"), PLUMB_ERROR_INPUT, "a design has its own kind");
    }
    if (json_is_object(node->json)) {
        read_design(making, node, entry, true, building);
        return;
    }
    const char *written = plumb_read_string(node, NULL);
    const char *path = written ? plumb_making_path(making, node, written) : NULL;
    plumb_source source = {0};
    plumb_node design = {.source = &source};
    if (path && plumb_node_check(
                    node, read_file(making, path, &source, &design.json, &node->source->cause))) {
        // A PNG was checked when it was saved, and opens whatever the rules become.
        read_design(making, &design, entry, !plumb_path_has_extension(path, ".png"), building);
        plumb_node_check(node, plumb_source_result(&source, &node->source->cause));
    }
}
