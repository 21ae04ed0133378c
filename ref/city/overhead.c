// A storey from above, as flat coloured rectangles with a legend.
#include "city/city.h"
#include "city/signs.h"
#include "furniture/furniture.h"
#include "plumbline/json.h"
#include "world/framing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The map stands upright, far under the scene's own objects: its x is the building's, and its y is
// the building's -z. What is nearer to the camera covers the rest.
#define MAP_LEVEL (-2048.0f)
#define CAMERA_DISTANCE 16.0f
#define MARGIN 3.0f        // of ground round the walls
#define LEGEND_SHARE 0.22f // of the picture's width

enum layer {
    GROUND,
    WALKWAYS,
    WALLS,
    FLOORS,
    GAPS,
    OBJECTS, // and on, by their height
    LEGEND = 12,
};

enum {
    LEAST_LEGEND_ROWS = 30,
    MOST_LEGEND_ROWS = 128,
    LONGEST_LABEL = 14,
};

// sRGB.
static const plumb_vec3 wall_color = {1, 1, 1}, floor_color = {0.42f, 0.42f, 0.42f},
                        tile_color = {0.6f, 0.6f, 0.6f}, window_color = {0.45f, 0.75f, 1},
                        walkway_color = {0.3f, 0.3f, 0.33f}, legend_color = {0.1f, 0.1f, 0.1f};

typedef struct key {
    const char *name;
    plumb_vec3 sum; // of the colours that it stands for
    int count;
} key;

typedef struct map {
    plumb_building sheet; // its pieces are the legend's letters
    PLUMB_LIST(plumb_pose) marks;
    key keys[MOST_LEGEND_ROWS];
    size_t key_count;
} map;

static void note(map *on, const char *name, plumb_vec3 color)
{
    size_t i = 0;
    while (i < on->key_count && strcmp(on->keys[i].name, name) != 0) {
        i++;
    }
    if (i < MOST_LEGEND_ROWS) {
        on->key_count += i == on->key_count;
        on->keys[i] = (key){name, plumb_vec3_add(on->keys[i].sum, color), on->keys[i].count + 1};
    }
}

// The box as seen from above, grown by `margin`. It joins the legend if it has a name.
static void mark(map *on, const char *name, plumb_vec3 color, plumb_vec3 low, plumb_vec3 high,
                 float margin, float layer)
{
    plumb_pose *pose = PLUMB_APPEND(on->sheet.arena, &on->marks);
    on->sheet.out_of_memory |= !pose;
    if (pose) {
        *pose = (plumb_pose){.position = {0.5f * (low.x + high.x), -0.5f * (low.z + high.z), layer},
                             .scale = {high.x - low.x + 2 * margin, high.z - low.z + 2 * margin, 1},
                             .color = {plumb_srgb_to_linear(color.x), plumb_srgb_to_linear(color.y),
                                       plumb_srgb_to_linear(color.z), 1}};
    }
    if (name) {
        note(on, name, color);
    }
}

static void mark_rooms(map *on, const plumb_building *building, int storey)
{
    for (size_t i = 0; i < building->rooms.count; i++) {
        const plumb_room *room = &building->rooms.items[i];
        const bool tiled = room->use == PLUMB_USE_BATHROOM || room->use == PLUMB_USE_RESTROOM;
        if (room->storey == storey) {
            mark(on, "wall", wall_color, room->low, room->high, 2 * PLUMB_LINING_DEPTH, WALLS);
            mark(on, tiled ? "tile" : "floor", tiled ? tile_color : floor_color, room->low,
                 room->high, 0, FLOORS);
        }
    }
}

static void mark_openings(map *on, const plumb_building *building, int storey)
{
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *way = &building->openings.items[i];
        const int room = way->rooms[0];
        if (room == PLUMB_OUTDOORS || building->rooms.items[room].storey != storey) {
            continue;
        }
        if (way->kind == PLUMB_WINDOW) {
            mark(on, "window", window_color, way->low, way->high, 0, GAPS);
        } else if (way->kind != PLUMB_STAIRWAY) {
            mark(on, NULL, floor_color, way->low, way->high, 0, GAPS);
        }
    }
}

// Walls are drawn from the rooms. What only dresses them would hide the gaps.
static bool is_object(const plumb_piece *piece)
{
    const plumb_piece_class what = piece->kind->piece_class;
    return what == PLUMB_PIECE_FURNITURE || what == PLUMB_PIECE_DECORATION ||
           what == PLUMB_PIECE_STAIR || what == PLUMB_PIECE_SCONCE;
}

static void mark_pieces(map *on, const plumb_building *building, int storey)
{
    const float base = (float)storey * building->storey_height;
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        const bool outdoors = piece->room == PLUMB_OUTDOORS;
        const bool arrives = piece->kind == &plumb_flight_piece && piece->storey == storey - 1;
        plumb_vec3 low, high;
        plumb_piece_bounds(piece, &low, &high);
        if (piece->hidden) {
            continue;
        }
        if (piece->kind == &plumb_paving_piece && piece->storey > 0) {
            mark(on, "walkway", walkway_color, low, high, 0, WALKWAYS);
        } else if (piece->kind == &plumb_facade_piece && piece->storey == storey) {
            mark(on, NULL, wall_color, low, high, 0, WALLS);
        } else if (piece->kind == &plumb_board_piece && outdoors && piece->form.size.y > 1) {
            mark(on, "sign", piece->kind->average_color, low, high, 0.0625f, OBJECTS);
        } else if (is_object(piece) && (outdoors || piece->storey == storey || arrives)) {
            // Stools go under their table, and a tree under the walls that it overhangs.
            const float layer = outdoors ? 0.5f * WALKWAYS
                                         : (float)OBJECTS + plumb_clamp_float(high.y - base, 0, 6);
            mark(on, piece->kind->name, plumb_piece_average_color(piece), low, high, 0, layer);
        }
    }
}

// ---- The legend

static int compare_keys(const void *first, const void *second)
{
    return strcmp(((const key *)first)->name, ((const key *)second)->name);
}

// In a column of `width`, whose top left corner is at `corner` on the map.
static void add_legend(map *on, plumb_vec2 corner, float width, float height)
{
    qsort(on->keys, on->key_count, sizeof(key), compare_keys);
    const size_t rows = on->key_count > LEAST_LEGEND_ROWS ? on->key_count : LEAST_LEGEND_ROWS;
    const float pitch = height / (float)(rows + 1);
    const float letter =
        plumb_lesser_float(0.7f * pitch, width / (PLUMB_LETTER_PITCH * (LONGEST_LABEL + 5)));
    const float left = corner.x + letter;
    mark(on, NULL, legend_color, (plumb_vec3){corner.x, 0, -corner.y},
         (plumb_vec3){corner.x + width, 0, height - corner.y}, 0, LEGEND);
    for (size_t i = 0; i < on->key_count; i++) {
        const key *row = &on->keys[i];
        const float foot = corner.y - pitch * (float)(i + 1) - 0.5f * letter;
        const plumb_vec3 low = {left, 0, -foot - letter}, high = {left + 1.5f * letter, 0, -foot};
        mark(on, NULL, floor_color, low, high, 0.1f * letter, LEGEND + 1);
        mark(on, NULL, plumb_vec3_scale(row->sum, 1 / (float)row->count), low, high, 0, LEGEND + 2);
        const float half = 0.5f * PLUMB_LETTER_PITCH * letter * (float)strlen(row->name);
        const plumb_piece like = {.finish = &plumb_map_letter_finish,
                                  .position = {left + 2.25f * letter + half, foot, LEGEND + 1}};
        plumb_add_text(&on->sheet, like, row->name, letter);
    }
}

// ---- The picture

bool plumb_is_overhead(const plumb_node *scene)
{
    const json_t *asked = PLUMB_AT(scene, "overhead")->json;
    return asked && !json_is_false(asked);
}

static void make_view(plumb_making *making, float x, float height)
{
    plumb_make_section(making, "camera",
                       json_pack("{so sf sf}", "position",
                                 plumb_json_vec3((plumb_vec3){x, MAP_LEVEL, CAMERA_DISTANCE}),
                                 "ortho_size", (double)height, "far", 2 * (double)CAMERA_DISTANCE));
    plumb_make_section(making, "environment", json_pack("{ss}", "background", "#2e2e2e"));
    plumb_make_section(making, "lights", json_array());
}

void plumb_stage_overhead(plumb_making *making, const plumb_node *scene, const plumb_world *world)
{
    const plumb_node *node = PLUMB_AT(scene, "overhead");
    plumb_building building;
    int storey = 0;
    if (!plumb_find_storey(scene, node, world, &building, &storey)) {
        return;
    }
    map on = {.sheet = {.arena = building.arena, .name = "overhead", .position.y = MAP_LEVEL}};
    mark_rooms(&on, &building, storey);
    mark_openings(&on, &building, storey);
    mark_pieces(&on, &building, storey);

    const float aspect = plumb_scene_aspect(scene);
    const float height = plumb_greater_float(
        building.size.z + 2 * MARGIN, (building.size.x + MARGIN) / (aspect * (1 - LEGEND_SHARE)));
    const float legend = LEGEND_SHARE * aspect * height;
    add_legend(&on, (plumb_vec2){0.5f * (aspect * height - legend), 0.5f * height}, legend, height);
    make_view(making, 0.5f * legend, height);

    plumb_make_material(making, plumb_map_finish.name,
                        plumb_map_finish.material(&plumb_map_finish, &on.sheet));
    plumb_make_object(making,
                      json_pack("{ss ss ss so}", "name", "overhead/map", "mesh", "quad", "material",
                                plumb_map_finish.name, "position",
                                plumb_json_vec3(on.sheet.position)),
                      (plumb_bulk){.instances = on.marks.items, .instance_count = on.marks.count});
    plumb_stage_building(making, node, &on.sheet);
}
