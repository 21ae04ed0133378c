#include "world/building.h"

#include <math.h>

const char *const plumb_building_kind_names[] = {"house", "tower",     "works",    "office",
                                                 "hotel", "apartment", "hospital", NULL};
const char *const plumb_state_names[] = {"peak", "declining", "decayed", "dead", NULL};
const char *const plumb_look_names[] = {"parlour", "office", "works", "attic", NULL};
const char *const plumb_roofing_names[] = {"corrugated", "slate", NULL};
const char *const plumb_room_use_names[] = {
    "stair",        "hall",     "parlour",  "kitchen",  "bedroom", "bathroom", "study",
    "attic",        "workshop", "store",    "hallway",  "lift",    "entry",    "living",
    "twin_bedroom", "lounge",   "entryway", "restroom", "office",  "ward",     NULL};

#define ADD(building, list, item)                                                                  \
    do {                                                                                           \
        __typeof__(item) *added = PLUMB_APPEND((building)->arena, &(building)->list);              \
        (building)->out_of_memory |= !added;                                                       \
        if (added) {                                                                               \
            *added = (item);                                                                       \
        }                                                                                          \
    } while (0)

size_t plumb_add_piece(plumb_building *building, plumb_piece piece)
{
    const plumb_vec4 c = piece.color;
    if (c.x == 0 && c.y == 0 && c.z == 0 && c.w == 0) {
        piece.color = (plumb_vec4){1, 1, 1, 1};
    }
    ADD(building, pieces, piece);
    return building->pieces.count - 1;
}

int plumb_add_room(plumb_building *building, plumb_room room)
{
    ADD(building, rooms, room);
    return (int)building->rooms.count - 1;
}

void plumb_add_opening(plumb_building *building, plumb_opening opening)
{
    ADD(building, openings, opening);
}

void plumb_add_sconce(plumb_building *building, plumb_sconce sconce)
{
    ADD(building, sconces, sconce);
}

plumb_vec3 plumb_turn(plumb_vec3 v, float degrees)
{
    static const float quarter_sines[4] = {0, 1, 0, -1};
    const float quarters = fmodf(degrees, 360) / 90;
    const bool square = quarters == floorf(quarters);
    const int quarter = (int)quarters + 4;
    const float sine = square ? quarter_sines[quarter % 4] : plumb_sin(plumb_radians(degrees));
    const float cosine =
        square ? quarter_sines[(quarter + 1) % 4] : plumb_cos(plumb_radians(degrees));
    return (plumb_vec3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

plumb_vec3 plumb_building_to_world(const plumb_building *building, plumb_vec3 point)
{
    return plumb_vec3_add(building->position, plumb_turn(point, building->yaw));
}

plumb_vec3 plumb_building_from_world(const plumb_building *building, plumb_vec3 point)
{
    return plumb_turn(plumb_vec3_sub(point, building->position), -building->yaw);
}

void plumb_piece_bounds(const plumb_piece *piece, plumb_vec3 *low, plumb_vec3 *high)
{
    const plumb_vec3 size = piece->form.size;
    const plumb_vec3 across = plumb_turn((plumb_vec3){0.5f * size.x, 0, 0}, piece->yaw);
    const plumb_vec3 deep = plumb_turn((plumb_vec3){0, 0, 0.5f * size.z}, piece->yaw);
    const plumb_vec3 reach = {fabsf(across.x) + fabsf(deep.x), 0, fabsf(across.z) + fabsf(deep.z)};
    *low = plumb_vec3_sub(piece->position, reach);
    *high = plumb_vec3_add(piece->position, (plumb_vec3){reach.x, size.y, reach.z});
}

int plumb_room_holding(const plumb_building *building, plumb_vec3 point)
{
    // The room that is wanted is usually among the last.
    for (size_t i = building->rooms.count; i-- > 0;) {
        const plumb_room *room = &building->rooms.items[i];
        if (point.y >= room->low.y && point.y <= room->high.y && point.x >= room->low.x &&
            point.x <= room->high.x && point.z >= room->low.z && point.z <= room->high.z) {
            return (int)i;
        }
    }
    return PLUMB_OUTDOORS;
}
