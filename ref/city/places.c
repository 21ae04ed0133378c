#include "city/places.h"

#include "city/build.h"
#include "furniture/furniture.h"

#include <stdlib.h>
#include <string.h>

const char *const plumb_visit_keys[] = {"building", "storey", "place", "number",
                                        "index",    "turn",   NULL};
const char *const plumb_overhead_keys[] = {"building", "storey", NULL};

enum {
    ANY = -1,
    MOST_STOREYS = 2 * PLUMB_MOST_PART_STOREYS,
};

plumb_place_request plumb_read_place(const plumb_node *node, const char *const *keys)
{
    const char *places[PLUMB_PLACE_UNSTATED + 1] = {[PLUMB_PLACE_DOOR] = "door",
                                                    [PLUMB_PLACE_STREET] = "street",
                                                    [PLUMB_PLACE_ALLEY] = "alley",
                                                    [PLUMB_PLACE_WALKWAY] = "walkway"};
    memcpy(places, plumb_room_use_names, PLUMB_USE_COUNT * sizeof places[0]);
    plumb_read_object(node, keys);
    plumb_place_request wanted = {.building = plumb_read_string(PLUMB_AT(node, "building"), NULL)};
    wanted.storey = (int)plumb_read_integer(PLUMB_AT(node, "storey"), 0, MOST_STOREYS, ANY);
    wanted.number = (int)plumb_read_integer(PLUMB_AT(node, "number"), 101, 9999, 0);
    wanted.index = (int)plumb_read_integer(PLUMB_AT(node, "index"), 0, INT32_MAX, 0);
    wanted.place = plumb_read_choice(PLUMB_AT(node, "place"), places,
                                     wanted.number ? PLUMB_PLACE_DOOR : PLUMB_PLACE_UNSTATED);
    return wanted;
}

static bool is_the_one(plumb_place_request *wanted, bool matches)
{
    return matches && wanted->index-- == 0;
}

static bool is_of_kind(const plumb_place_request *wanted, plumb_building_kind kind)
{
    return !wanted->building || plumb_same_name(wanted->building, plumb_building_kind_names[kind]);
}

static bool search_house(plumb_place_request *wanted, const plumb_building *house,
                         plumb_found_place *found)
{
    *found = (plumb_found_place){.building = *house};
    for (size_t i = 0; i < house->rooms.count && !wanted->number; i++) {
        const plumb_room *room = &house->rooms.items[i];
        const bool suits = wanted->place == PLUMB_PLACE_UNSTATED || wanted->place == (int)room->use;
        if (is_the_one(wanted,
                       suits && (wanted->storey == ANY || wanted->storey == room->storey))) {
            found->storey = room->storey;
            found->room = (int)i;
            return true;
        }
    }
    return false;
}

static bool is_wanted_door(const plumb_place_request *wanted, const plumb_floor_door *door)
{
    if (wanted->number) {
        return wanted->place == PLUMB_PLACE_DOOR && door->number == wanted->number;
    }
    return (wanted->place == PLUMB_PLACE_DOOR && door->passage == PLUMB_PASSAGE_STREET_DOOR) ||
           (wanted->place == PLUMB_PLACE_WALKWAY && door->passage == PLUMB_PASSAGE_WALKWAY);
}

static bool search_floor(plumb_place_request *wanted, const plumb_floor *floor,
                         plumb_found_place *found)
{
    int unit = PLUMB_MOST_UNITS; // none has this
    for (const plumb_floor_door *door = floor->doors; door < floor->doors + floor->door_count;
         door++) {
        unit = door->number == wanted->number ? floor->rooms[door->rooms[0]].unit : unit;
        if (is_the_one(wanted, is_wanted_door(wanted, door))) {
            found->room = door->rooms[0];
            found->doorway = door->hole;
            return true;
        }
    }
    for (found->room = 0; found->room < floor->room_count; found->room++) {
        const plumb_floor_room *room = &floor->rooms[found->room];
        const bool suits =
            (int)room->use ==
            (wanted->place == PLUMB_PLACE_UNSTATED ? PLUMB_USE_HALLWAY : wanted->place);
        if (is_the_one(wanted, suits && (!wanted->number || room->unit == unit))) {
            return true;
        }
    }
    return false;
}

static bool search_plan(plumb_place_request *wanted, const plumb_plan *plan,
                        plumb_found_place *found)
{
    *found = (plumb_found_place){.plan = plan};
    if (wanted->place == PLUMB_PLACE_STREET || wanted->place == PLUMB_PLACE_ALLEY) {
        return is_the_one(wanted, wanted->storey <= 0 && !wanted->number);
    }
    for (; found->storey < plumb_plan_storeys(plan); found->storey++) {
        if (wanted->storey == ANY || wanted->storey == found->storey) {
            plumb_floor floor;
            plumb_lay_out_floor(plan, found->storey, &floor);
            if (search_floor(wanted, &floor, found)) {
                return true;
            }
        }
    }
    return false;
}

// The index in a name such as "city0-17", or else a number past the last.
static size_t index_named(const plumb_district *district, const char *name)
{
    const char *rest = name ? plumb_after_prefix(name, district->site.name) : NULL;
    if (!rest || rest[0] != '-' || rest[1] < '0' || rest[1] > '9') {
        return district->count;
    }
    char *end = NULL;
    const size_t index = strtoul(rest + 1, &end, 10);
    return *end ? district->count : index;
}

static bool search_district(plumb_place_request *wanted, const plumb_district *district,
                            plumb_found_place *found, bool *exists)
{
    const bool whole =
        wanted->building && (strcmp(wanted->building, district->site.name) == 0 ||
                             (district->is_city && plumb_same_name(wanted->building, "city")));
    const size_t named = district->is_city ? index_named(district, wanted->building) : 1;
    for (size_t i = 0; i < district->count; i++) {
        if (whole || i == named || is_of_kind(wanted, district->plans[i].kind)) {
            *exists = true;
            if (search_plan(wanted, &district->plans[i], found)) {
                found->furnished = district->furnished;
                found->building = plumb_district_site(district, i);
                return true;
            }
        }
    }
    return false;
}

bool plumb_find_place(const plumb_node *node, const plumb_world *world, plumb_place_request wanted,
                      plumb_found_place *found)
{
    bool exists = false;
    for (size_t i = 0; i < world->districts.count && plumb_node_ok(node); i++) {
        if (search_district(&wanted, &world->districts.items[i], found, &exists)) {
            return true;
        }
    }
    for (size_t i = 0; i < world->buildings.count && plumb_node_ok(node); i++) {
        const plumb_building *house = &world->buildings.items[i];
        if (house->kind <= PLUMB_WORKS &&
            (is_of_kind(&wanted, house->kind) || strcmp(wanted.building, house->name) == 0)) {
            exists = true;
            if (search_house(&wanted, house, found)) {
                return true;
            }
        }
    }
    if (exists || !wanted.building) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "%s%s%s has no such place, storey or number",
                        wanted.building ? "\"" : "",
                        wanted.building ? wanted.building : "the scene",
                        wanted.building ? "\"" : "");
    } else {
        plumb_node_fail(PLUMB_AT(node, "building"), PLUMB_ERROR_INPUT,
                        "no building has the name or kind \"%s\"", wanted.building);
    }
    return false;
}

bool plumb_find_storey(const plumb_node *scene, const plumb_node *node, const plumb_world *world,
                       plumb_building *building, int *storey)
{
    const plumb_node *visit = PLUMB_AT(scene, "visit");
    const plumb_place_request wanted = json_is_true(node->json)
                                           ? plumb_read_place(visit, plumb_visit_keys)
                                           : plumb_read_place(node, plumb_overhead_keys);
    plumb_found_place found;
    if (!plumb_find_place(node, world, wanted, &found)) {
        return false;
    }
    *building = found.building;
    *storey = found.storey;
    if (found.plan) {
        plumb_build_storey(building, found.plan, found.storey);
        plumb_build_outside(building, found.plan);
    }
    if (found.furnished) {
        plumb_furnish_storey(building, found.storey);
    }
    return plumb_node_need(node, building->out_of_memory ? NULL : building) != NULL;
}
