// Writing a design, with nothing that is at its default.
#include "pieces/design.h"

#include "kit/holes.h"
#include "plumbline/json.h"

#include <math.h>
#include <string.h>

#define DUMP_FLAGS (JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9))

static void *copy_of(plumb_building *building, const void *items, size_t count, size_t size)
{
    void *copy = plumb_arena_alloc(building->arena, count, size);
    building->out_of_memory |= !copy;
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

#define OWN_LIST(building, list)                                                                   \
    ((building)->list.capacity = (building)->list.count,                                           \
     (building)->list.items = copy_of(building, (building)->list.items, (building)->list.count,    \
                                      sizeof *(building)->list.items))

void plumb_keep_design(plumb_building *building)
{
    plumb_building *copy = copy_of(building, building, 1, sizeof *building);
    if (copy) {
        OWN_LIST(copy, pieces);
        OWN_LIST(copy, sconces);
        building->out_of_memory |= copy->out_of_memory;
        building->as_designed = copy;
    }
}

// The shortest decimal that reads back as the same float.
static json_t *number(float value)
{
    double scale = 1;
    for (int decimals = 0; decimals < 9; decimals++) {
        const double rounded = round((double)value * scale) / scale;
        if ((float)rounded == value && fabs(rounded) < 1e9) {
            return decimals ? json_real(rounded) : json_integer((json_int_t)rounded);
        }
        scale *= 10;
    }
    return json_real((double)value);
}

static json_t *numbers(const float *values, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        list = plumb_json_append(list, number(values[i]));
    }
    return list;
}

static json_t *point(plumb_vec3 v)
{
    return numbers((const float[]){v.x, v.y, v.z}, 3);
}

// Takes the value either way.
static json_t *set_if(json_t *object, bool wanted, const char *key, json_t *value)
{
    if (wanted) {
        return plumb_json_set(object, key, value);
    }
    json_decref(value);
    return object;
}

static json_t *write_room(const plumb_room *room)
{
    return json_pack("{ss si so so}", "use", plumb_room_use_names[room->use], "storey",
                     room->storey, "low", point(room->low), "high", point(room->high));
}

static json_t *write_opening(const plumb_opening *opening)
{
    const int *rooms = opening->rooms;
    return json_pack("{ss so so so}", "kind", plumb_opening_names[opening->kind], "rooms",
                     rooms[1] == PLUMB_OUTDOORS ? json_pack("[i]", rooms[0])
                                                : json_pack("[ii]", rooms[0], rooms[1]),
                     "low", point(opening->low), "high", point(opening->high));
}

static json_t *write_holes(const plumb_hole *holes, int count)
{
    json_t *list = json_array();
    for (const plumb_hole *hole = holes; hole < holes + count; hole++) {
        const float edges[] = {hole->low.x, hole->low.y, hole->high.x, hole->high.y};
        list = plumb_json_append(list, numbers(edges, 4));
    }
    return list;
}

static json_t *write_piece(plumb_piece piece, bool with_holes)
{
    plumb_hole holes[PLUMB_MOST_HOLES];
    const int hole_count = plumb_piece_holes(&piece, holes);
    if (hole_count > 0) {
        plumb_set_piece_holes(&piece, NULL, 0);
    }
    const plumb_finish *finish = piece.finish ? plumb_uncut_finish(piece.finish) : NULL;
    const float color[] = {piece.color.x, piece.color.y, piece.color.z, piece.color.w};
    const float shift[] = {piece.custom.x, piece.custom.y};
    json_t *json = json_pack("{ss so so}", "kind", piece.kind->name, "size", point(piece.form.size),
                             "position", point(piece.position));
    json = set_if(json, piece.yaw != 0, "yaw", number(piece.yaw));
    json = set_if(json, piece.storey != 0, "storey", json_integer(piece.storey));
    json = set_if(json, piece.room != PLUMB_OUTDOORS, "room", json_integer(piece.room));
    json = set_if(json, piece.form.variant != 0, "variant", json_integer(piece.form.variant));
    json = set_if(json, finish && finish != piece.kind->parts[0].finish, "finish",
                  json_string(finish ? finish->name : ""));
    json = set_if(json, shift[0] != 0 || shift[1] != 0, "shift", numbers(shift, 2));
    json = set_if(json, color[0] != 1 || color[1] != 1 || color[2] != 1 || color[3] != 1, "color",
                  numbers(color, 4));
    json = set_if(json, with_holes && hole_count > 0, "holes", write_holes(holes, hole_count));
    return set_if(json, piece.hidden, "hidden", json_true());
}

static bool have_same_holes(const plumb_piece *a, const plumb_piece *b)
{
    plumb_hole first[PLUMB_MOST_HOLES], second[PLUMB_MOST_HOLES];
    const int count = plumb_piece_holes(a, first);
    bool same = count == plumb_piece_holes(b, second);
    for (int i = 0; i < count && same; i++) {
        same = first[i].low.x == second[i].low.x && first[i].low.y == second[i].low.y &&
               first[i].high.x == second[i].high.x && first[i].high.y == second[i].high.y;
    }
    return same;
}

// If they do, a design need not list its holes, and a window that is moved takes its hole along.
static bool frames_cut_every_hole(const plumb_building *building)
{
    plumb_arena arena = {0};
    plumb_building recut = *building;
    recut.arena = &arena;
    bool same = OWN_LIST(&recut, pieces) != NULL;
    for (size_t i = 0; i < recut.pieces.count && same; i++) {
        plumb_hole holes[PLUMB_MOST_HOLES];
        if (plumb_piece_holes(&recut.pieces.items[i], holes) > 0) {
            plumb_set_piece_holes(&recut.pieces.items[i], NULL, 0);
        }
    }
    same = same && plumb_cut_by_frames(&recut) == SIZE_MAX &&
           recut.pieces.count == building->pieces.count;
    for (size_t i = 0; i < recut.pieces.count && same; i++) {
        same = have_same_holes(&recut.pieces.items[i], &building->pieces.items[i]);
    }
    plumb_arena_free(&arena);
    return same;
}

static json_t *write_pieces(const plumb_building *building, bool with_holes)
{
    json_t *pieces = json_array();
    for (size_t i = 0; i < building->pieces.count; i++) {
        pieces = plumb_json_append(pieces, write_piece(building->pieces.items[i], with_holes));
    }
    for (size_t i = 0; i < building->sconces.count && pieces; i++) {
        const plumb_sconce *sconce = &building->sconces.items[i];
        if (json_object_set_new(json_array_get(pieces, sconce->piece), "anchor",
                                point(sconce->anchor)) != 0) {
            json_decref(pieces);
            pieces = NULL;
        }
    }
    return pieces;
}

static json_t *write_design(const plumb_building *building)
{
    json_t *rooms = json_array(), *openings = json_array();
    for (size_t i = 0; i < building->rooms.count; i++) {
        rooms = plumb_json_append(rooms, write_room(&building->rooms.items[i]));
    }
    for (size_t i = 0; i < building->openings.count; i++) {
        openings = plumb_json_append(openings, write_opening(&building->openings.items[i]));
    }
    const bool frames_cut = frames_cut_every_hole(building);
    return json_pack(
        "{si ss sI ss ss ss sO* sO* so si so sb so so so}", "house", PLUMB_DESIGN_VERSION, "kind",
        plumb_building_kind_names[building->kind], "seed", (json_int_t)building->seed, "state",
        plumb_state_names[building->state], "room", plumb_look_names[building->look], "cover",
        plumb_roofing_names[building->roofing], "params", building->params, "colors",
        building->colors, "size", point(building->size), "storeys", building->storeys,
        "storey_height", number(building->storey_height), "frames_cut", frames_cut, "rooms", rooms,
        "openings", openings, "pieces", write_pieces(building, !frames_cut));
}

// ---- Text

typedef struct page {
    plumb_arena arena;
    PLUMB_LIST(char) text;
    bool failed;
} page;

static int put_bytes(const char *bytes, size_t size, void *context)
{
    page *self = context;
    self->failed |= !plumb_arena_reserve(&self->arena, &self->text.items, &self->text.capacity,
                                         self->text.count + size + 1, 1);
    if (!self->failed) {
        memcpy(self->text.items + self->text.count, bytes, size);
        self->text.count += size;
    }
    return self->failed ? -1 : 0;
}

static void put(page *self, const char *text)
{
    put_bytes(text, strlen(text), self);
}

static void put_value(page *self, const json_t *value)
{
    if (!json_is_object(json_array_get(value, 0))) {
        // What a scene wrote keeps every digit.
        const size_t flags = json_is_object(value) ? JSON_ENSURE_ASCII : DUMP_FLAGS;
        self->failed |= json_dump_callback(value, put_bytes, self, flags) != 0;
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        put(self, i ? ",\n    " : "[\n    ");
        self->failed |=
            json_dump_callback(json_array_get(value, i), put_bytes, self, DUMP_FLAGS) != 0;
    }
    put(self, "\n  ]");
}

plumb_status plumb_design_text(const plumb_building *building, char **out, plumb_error *err)
{
    json_t *design = write_design(building);
    page self = {.failed = !design};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(design, key, value)
    {
        put(&self, self.text.count ? ",\n  \"" : "{\n  \"");
        put(&self, key);
        put(&self, "\": ");
        put_value(&self, value);
    }
    put(&self, "\n}\n");
    *out = self.failed ? NULL : strdup(self.text.items);
    plumb_arena_free(&self.arena);
    json_decref(design);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
