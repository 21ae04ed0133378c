// Stands the camera at the place that the scene's `visit` names.
#include "city/build.h"
#include "city/places.h"
#include "kit/catalog.h"
#include "plumbline/json.h"

#include <math.h>

#define EYE_HEIGHT 1.6f
#define VISIT_FOV 62.0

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
    foot.x = plumb_clamp_float(foot.x, room->low.x + step, room->high.x - step);
    foot.z = plumb_clamp_float(foot.z, room->low.z + step, room->high.z - step);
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
    const plumb_stretch wall = plumb_outer_side(plumb_part_plot(plan, plan->parts),
                                                plumb_row_side(place == PLUMB_PLACE_ALLEY));
    const float end = -0.5f * (wall.to - wall.from);
    if (place == PLUMB_PLACE_ALLEY) {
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

static stance stand_at_door(const plumb_place_request *wanted, const plumb_found_place *found)
{
    const plumb_stretch door = found->doorway;
    const float y = PLUMB_FLOOR_HEIGHT * (float)found->storey + EYE_HEIGHT;
    if (wanted->place == PLUMB_PLACE_WALKWAY) {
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

static stance stand(const plumb_place_request *wanted, plumb_found_place *found)
{
    if (found->plan) {
        if (wanted->place == PLUMB_PLACE_STREET || wanted->place == PLUMB_PLACE_ALLEY) {
            return stand_outside(found->plan, wanted->place);
        }
        plumb_build_storey(&found->building, found->plan, found->storey);
    }
    if (found->building.out_of_memory) {
        return (stance){0};
    }
    if (wanted->place == PLUMB_PLACE_DOOR || wanted->place == PLUMB_PLACE_WALKWAY) {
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
    plumb_place_request wanted = plumb_read_place(node, plumb_visit_keys);
    if (!node->json) {
        const plumb_district *city = first_city(world);
        if (!city || PLUMB_AT(PLUMB_AT(scene, "camera"), "position")->json) {
            return;
        }
        wanted.building = city->site.name;
        wanted.place = PLUMB_PLACE_STREET;
    }
    const float turn = plumb_read_between(PLUMB_AT(node, "turn"), -360, 360, 0);
    plumb_found_place found;
    if (!plumb_find_place(node, world, wanted, &found)) {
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
