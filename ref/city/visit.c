// Finding a place in the world by its name, and standing the camera there.
#include "city/build.h"
#include "city/city.h"
#include "furniture/furniture.h"
#include "plumbline/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EYE_HEIGHT 1.6f
#define VISIT_FOV 62.0

const char *const plumb_visit_keys[] = {"building", "storey", "place", "number",
                                        "index",    "turn",   NULL};
const char *const plumb_overhead_keys[] = {"building", "storey", NULL};

// After the uses of rooms.
enum {
    DOOR = PLUMB_USE_COUNT,
    STREET,
    ALLEY,
    WALKWAY,
    UNSTATED, // a large building's hallway, or any room of a house
};

enum {
    ANY = -1,
    MOST_STOREYS = 2 * PLUMB_MOST_PART_STOREYS,
};

typedef struct request {
    const char *building; // a name, a kind, or NULL
    int storey, place, number;
    int index; // how many matches are still to be passed over
} request;

typedef struct find {
    plumb_building building; // a large one has no rooms yet
    const plumb_plan *plan;  // NULL for a house
    bool furnished;
    int storey;
    int room;              // of a house, or of the plan's floor
    plumb_stretch doorway; // the one that was asked for, if any
} find;

static request read_request(const plumb_node *node, const char *const *keys)
{
    const char *places[UNSTATED + 1] = {
        [DOOR] = "door", [STREET] = "street", [ALLEY] = "alley", [WALKWAY] = "walkway"};
    memcpy(places, plumb_room_use_names, PLUMB_USE_COUNT * sizeof places[0]);
    plumb_read_object(node, keys);
    request wanted = {.building = plumb_read_string(PLUMB_AT(node, "building"), NULL)};
    wanted.storey = (int)plumb_read_integer(PLUMB_AT(node, "storey"), 0, MOST_STOREYS, ANY);
    wanted.number = (int)plumb_read_integer(PLUMB_AT(node, "number"), 101, 9999, 0);
    wanted.index = (int)plumb_read_integer(PLUMB_AT(node, "index"), 0, INT32_MAX, 0);
    wanted.place =
        plumb_read_choice(PLUMB_AT(node, "place"), places, wanted.number ? DOOR : UNSTATED);
    return wanted;
}

// ---- Searching

static bool is_the_one(request *wanted, bool matches)
{
    return matches && wanted->index-- == 0;
}

static bool is_of_kind(const request *wanted, plumb_building_kind kind)
{
    return !wanted->building || plumb_same_name(wanted->building, plumb_building_kind_names[kind]);
}

static bool search_house(request *wanted, const plumb_building *house, find *found)
{
    *found = (find){.building = *house};
    for (size_t i = 0; i < house->rooms.count && !wanted->number; i++) {
        const plumb_room *room = &house->rooms.items[i];
        const bool suits = wanted->place == UNSTATED || wanted->place == (int)room->use;
        if (is_the_one(wanted,
                       suits && (wanted->storey == ANY || wanted->storey == room->storey))) {
            found->storey = room->storey;
            found->room = (int)i;
            return true;
        }
    }
    return false;
}

static bool is_wanted_door(const request *wanted, const plumb_floor_door *door)
{
    if (wanted->number) {
        return wanted->place == DOOR && door->number == wanted->number;
    }
    return (wanted->place == DOOR && door->passage == PLUMB_PASSAGE_STREET_DOOR) ||
           (wanted->place == WALKWAY && door->passage == PLUMB_PASSAGE_WALKWAY);
}

static bool search_floor(request *wanted, const plumb_floor *floor, find *found)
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
            (int)room->use == (wanted->place == UNSTATED ? PLUMB_USE_HALLWAY : wanted->place);
        if (is_the_one(wanted, suits && (!wanted->number || room->unit == unit))) {
            return true;
        }
    }
    return false;
}

static bool search_plan(request *wanted, const plumb_plan *plan, find *found)
{
    *found = (find){.plan = plan};
    if (wanted->place == STREET || wanted->place == ALLEY) {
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

static bool search_district(request *wanted, const plumb_district *district, find *found,
                            bool *exists)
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

static bool search(const plumb_node *node, const plumb_world *world, request wanted, find *found)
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
    const request wanted = json_is_true(node->json) ? read_request(visit, plumb_visit_keys)
                                                    : read_request(node, plumb_overhead_keys);
    find found;
    if (!search(node, world, wanted, &found)) {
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

// ---- Standing there

typedef struct stance {
    plumb_vec3 eye, target;
} stance;

// `along` is to the right of one who faces the wall from in front of it.
static plumb_vec3 before(plumb_stretch wall, float along, float y, float out)
{
    return plumb_vec3_add(plumb_stretch_point(wall, y, out),
                          plumb_turn((plumb_vec3){along, 0, 0}, 90 * (float)wall.facing));
}

// Whether a door stands open in the room, beside this point.
static bool has_leaf_by(const plumb_building *building, int room, plumb_vec3 point)
{
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        const float distance = plumb_vec3_length(plumb_vec3_sub(piece->position, point));
        if (piece->kind == &plumb_door_piece && piece->room == room && distance > 0.25f &&
            distance < 1) {
            return true;
        }
    }
    return false;
}

// Inside a doorway, where the floor is kept clear, looking across the room. The best is far from
// the middle, and has no open door to hide the view.
static stance stand_in_room(const plumb_building *building, int index)
{
    const plumb_room *room = &building->rooms.items[index];
    plumb_vec3 middle = plumb_room_middle(room);
    middle.y = room->low.y;
    plumb_vec3 foot = {middle.x, middle.y, room->high.z};
    float best = 0, step = 0.25f;
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *way = &building->openings.items[i];
        if ((way->rooms[0] != index && way->rooms[1] != index) || way->rooms[1] == PLUMB_OUTDOORS ||
            way->kind == PLUMB_STAIRWAY) {
            continue;
        }
        const plumb_vec3 at = {0.5f * (way->low.x + way->high.x), middle.y,
                               0.5f * (way->low.z + way->high.z)};
        const bool leaf = has_leaf_by(building, index, at);
        const float merit = plumb_vec3_length(plumb_vec3_sub(at, middle)) * (leaf ? 0.25f : 1);
        if (merit > best) {
            best = merit;
            foot = at;
            step = leaf ? 0.625f : 0.25f;
        }
    }
    foot.x =
        plumb_lesser_float(plumb_greater_float(foot.x, room->low.x + step), room->high.x - step);
    foot.z =
        plumb_lesser_float(plumb_greater_float(foot.z, room->low.z + step), room->high.z - step);
    return (stance){{foot.x, foot.y + EYE_HEIGHT, foot.z}, {middle.x, middle.y + 1.1f, middle.z}};
}

// By one wall at the end that is farther from the building's middle, looking along the other.
static stance stand_in_hallway(const plumb_room *room)
{
    const bool left = room->low.x + room->high.x <= 0;
    const float x = left ? room->low.x + 0.5f : room->high.x - 0.5f, y = room->low.y + EYE_HEIGHT;
    return (stance){{x, y, 0.5f}, {x + (left ? 8.0f : -8.0f), y - 0.3f, -1.5f}};
}

// It is too small to be seen from its door. The camera is in a back corner, and looks at the door.
static stance stand_in_lift(const plumb_room *room)
{
    const float y = room->low.y + EYE_HEIGHT;
    return (stance){{room->high.x - 0.2f, y, room->low.z + 0.2f},
                    {room->low.x, y - 0.4f, room->high.z - 0.5f}};
}

static stance stand_outside(const plumb_plan *plan, int place)
{
    const plumb_stretch wall =
        plumb_outer_side(plumb_part_plot(plan, plan->parts), plumb_row_side(place == ALLEY));
    const float end = -0.5f * (wall.to - wall.from);
    if (place == ALLEY) {
        // A few steps short of its last dumpster, if it has one. Seen from behind, right is -x.
        const plumb_prop *last = &plan->props[plan->prop_count ? plan->prop_count - 1 : 0];
        const float start = last->kind == PLUMB_PROP_DUMPSTER ? -last->x - 6 : end;
        return (stance){before(wall, start, EYE_HEIGHT, PLUMB_HALF_ALLEY),
                        before(wall, start + 20, 3, PLUMB_HALF_ALLEY - 3)};
    }
    const float out =
        0.5f * PLUMB_BLOCK_PITCH_Z - PLUMB_HALF_ALLEY - 2.0f * (float)plan->half_depth;
    return (stance){before(wall, end, EYE_HEIGHT, out + 2), before(wall, end + 40, 10, out - 8)};
}

static stance stand_at_door(const request *wanted, const find *found)
{
    const plumb_stretch door = found->doorway;
    const float y = PLUMB_FLOOR_HEIGHT * (float)found->storey + EYE_HEIGHT;
    if (wanted->place == WALKWAY) {
        // In the room that it reaches, looking between the door and the middle.
        const plumb_vec3 middle = plumb_room_middle(&found->building.rooms.items[found->room]);
        const plumb_vec3 at = plumb_stretch_point(door, y - 0.5f, 0);
        stance there = stand_in_room(&found->building, found->room);
        there.target = plumb_vec3_scale(plumb_vec3_add(at, middle), 0.5f);
        return there;
    }
    if (wanted->number) {
        return (stance){before(door, -0.6f, y, 1.75f), before(door, 0, y - 0.2f, 0)};
    }
    // A side door has a neighbour close in front of it, and may have a sign on either hand.
    const bool front = door.facing == PLUMB_FACING_FRONT;
    return (stance){front ? before(door, -1.5f, y, 7) : before(door, 0, y, 3.5f),
                    before(door, 0, y + 0.4f, 0)};
}

static stance stand(const request *wanted, find *found)
{
    if (found->plan) {
        if (wanted->place == STREET || wanted->place == ALLEY) {
            return stand_outside(found->plan, wanted->place);
        }
        plumb_build_storey(&found->building, found->plan, found->storey);
    }
    if (found->building.out_of_memory) {
        return (stance){0};
    }
    if (wanted->place == DOOR || wanted->place == WALKWAY) {
        return stand_at_door(wanted, found);
    }
    const plumb_room *room = &found->building.rooms.items[found->room];
    if (room->use == PLUMB_USE_LIFT) {
        return stand_in_lift(room);
    }
    return room->use == PLUMB_USE_HALLWAY ? stand_in_hallway(room)
                                          : stand_in_room(&found->building, found->room);
}

// The scene's camera keeps its lens.
static void make_camera(plumb_making *making, const plumb_node *scene, plumb_viewpoint view)
{
    static const char *const replaced[] = {"position", "look_at", "rotation", "basis"};
    const plumb_node *own = PLUMB_AT(scene, "camera");
    json_t *camera = plumb_read_object(own, NULL) ? json_copy(own->json) : json_object();
    for (size_t i = 0; i < PLUMB_COUNT(replaced); i++) {
        json_object_del(camera, replaced[i]);
    }
    plumb_make_section(making, "camera", camera);
    plumb_make_defaults(
        making, "camera",
        json_pack("{so so sf}", "position", plumb_json_vec3(view.position), "look_at",
                  plumb_json_vec3(plumb_vec3_add(view.position, view.forward)), "fov", VISIT_FOV));
}

static const plumb_district *first_city(const plumb_world *world)
{
    for (size_t i = 0; i < world->districts.count; i++) {
        if (world->districts.items[i].is_city) {
            return &world->districts.items[i];
        }
    }
    return NULL;
}

void plumb_visit(plumb_making *making, const plumb_node *scene, plumb_world *world)
{
    const plumb_node *node = PLUMB_AT(scene, "visit");
    request wanted = read_request(node, plumb_visit_keys);
    if (!node->json) {
        const plumb_district *city = first_city(world);
        if (!city || PLUMB_AT(PLUMB_AT(scene, "camera"), "position")->json) {
            return;
        }
        wanted.building = city->site.name;
        wanted.place = STREET;
    }
    const float turn = plumb_read_between(PLUMB_AT(node, "turn"), -360, 360, 0);
    find found;
    if (!search(node, world, wanted, &found)) {
        return;
    }
    const stance there = stand(&wanted, &found);
    if (!plumb_node_need(node, found.building.out_of_memory ? NULL : &found)) {
        return;
    }
    const plumb_vec3 forward = plumb_vec3_normalize(plumb_vec3_sub(there.target, there.eye));
    world->visited = true;
    world->viewpoint =
        (plumb_viewpoint){plumb_building_to_world(&found.building, there.eye),
                          plumb_turn(forward, found.building.yaw + turn),
                          PLUMB_AT(PLUMB_AT(scene, "camera"), "ortho_size")->json != NULL};
    make_camera(making, scene, world->viewpoint);
}
