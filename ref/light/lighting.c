#include "light/lighting.h"

#include "light/clock.h"
#include "light/glass.h"
#include "plumbline/json.h"
#include "world/framing.h"

// Godot's default, which is enough from among the buildings.
#define LEAST_SHADOW_DISTANCE 100.0f

// From afar, shadows reach this many times as far as the nearest building.
#define SHADOW_REACH 3.0f
#define MOST_SHADOW_DISTANCE 4000.0f

static float shadow_distance(const plumb_world *world)
{
    // High over a city no building is near enough to be listed, and the ground is what is nearest.
    const float over_city = world->districts.count ? SHADOW_REACH * world->viewpoint.position.y : 0;
    const float most = over_city < MOST_SHADOW_DISTANCE ? over_city : MOST_SHADOW_DISTANCE;
    float reach = world->buildings.count ? MOST_SHADOW_DISTANCE : most;
    for (size_t i = 0; i < world->buildings.count; i++) {
        const plumb_vec3 apart =
            plumb_vec3_sub(world->buildings.items[i].position, world->viewpoint.position);
        const float own = SHADOW_REACH * plumb_vec3_length(apart);
        reach = own < reach ? own : reach;
    }
    return reach > LEAST_SHADOW_DISTANCE ? reach : LEAST_SHADOW_DISTANCE;
}

// Only the camera is replayed: the buildings are those of the frame being made.
static void replay(plumb_making *making, const plumb_world *world, plumb_light_budget *budget)
{
    const plumb_timeline timeline = plumb_making_timeline(making);
    for (int frame = 0; frame < timeline.frame; frame++) {
        const plumb_node *earlier = plumb_making_scene_at(making, frame);
        if (!plumb_node_ok(earlier)) {
            return;
        }
        plumb_light_budget_step(budget, plumb_world_viewpoint(world, earlier).position,
                                timeline.step);
    }
    plumb_light_budget_step(budget, world->viewpoint.position, timeline.step);
}

static const plumb_light_plan *plan_of(const plumb_world *world, const plumb_building *building)
{
    return &world->light->plans[building - world->buildings.items];
}

static json_t *light_name(plumb_room_address address)
{
    const plumb_room *room = &address.building->rooms.items[address.room];
    return json_sprintf("%s/%s%d", address.building->name, plumb_room_use_names[room->use],
                        address.room);
}

// As an item of a scene's `lights`.
static json_t *point_as_light(const plumb_building *building, plumb_light_point point)
{
    return json_pack("{so so sf sf sf sf}", "position",
                     plumb_json_vec3(plumb_building_to_world(building, point.position)), "color",
                     plumb_json_hex(point.color), "energy", (double)point.energy, "range",
                     (double)point.range, "attenuation", (double)point.attenuation, "specular",
                     (double)point.specular);
}

// Takes both.
static json_t *merged(json_t *object, json_t *members)
{
    if (json_object_update_new(object, members) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static void make_room_light(plumb_making *making, const plumb_world *world,
                            const plumb_light_slot *slot)
{
    const plumb_world_light *light = world->light;
    const plumb_building *building = slot->holder.building;
    plumb_light_point point =
        plumb_room_light_at(&plan_of(world, building)->rooms[slot->holder.room], light->darkness);
    point.energy *= slot->level;
    if (point.energy > 0) {
        json_t *head = json_pack("{so ss sb}", "name", light_name(slot->holder), "type", "omni",
                                 "shadow", light->rules.shadows);
        plumb_make_light(making, merged(head, point_as_light(building, point)));
    }
}

// False when memory runs out.
static bool plan_buildings(plumb_making *making, plumb_world *world, plumb_world_light *light)
{
    plumb_arena *arena = plumb_making_arena(making);
    const plumb_building **with_rooms =
        PLUMB_NEW(arena, const plumb_building *, world->buildings.count);
    light->plans = PLUMB_NEW(arena, plumb_light_plan, world->buildings.count);
    light->budget = (plumb_light_budget){.rules = &light->rules, .buildings = with_rooms};
    if (!with_rooms || !light->plans) {
        return false;
    }
    for (size_t i = 0; i < world->buildings.count; i++) {
        plumb_building *building = &world->buildings.items[i];
        if (building->out_of_memory ||
            !plumb_plan_lights(building, &light->rules, &light->plans[i])) {
            return false;
        }
        plumb_light_glass(making, building, &light->plans[i], light->darkness);
        if (building->rooms.count > 0) {
            with_rooms[light->budget.building_count++] = building;
        }
    }
    return true;
}

void plumb_light_world(plumb_making *making, const plumb_node *scene, plumb_world *world)
{
    plumb_world_light *light =
        plumb_node_need(scene, PLUMB_NEW(plumb_making_arena(making), plumb_world_light, 1));
    if (!light || !plumb_node_ok(scene)) {
        return;
    }
    world->light = light;
    light->hour = plumb_read_hour(scene);
    light->darkness = plumb_darkness(light->hour);
    light->rules = plumb_read_light_rules(PLUMB_AT(scene, "interior_light"));
    if (!plan_buildings(making, world, light)) {
        plumb_node_need(scene, NULL);
        return;
    }
    plumb_make_heavens(making, scene, light->hour, shadow_distance(world));
    if (light->budget.building_count > 0) {
        replay(making, world, &light->budget);
    }
    for (int i = 0; i < light->budget.slot_count; i++) {
        make_room_light(making, world, &light->budget.slots[i]);
    }
}

// ---- For `inspect`

static json_t *describe_room(const plumb_world *world, plumb_room_address address)
{
    static const char *const sources[] = {
        [PLUMB_BY_MOON] = "moon", [PLUMB_BY_SCONCE] = "sconce", [PLUMB_BY_BORROWING] = "borrowed"};
    const plumb_building *building = address.building;
    const plumb_room_light *room = &plan_of(world, building)->rooms[address.room];
    const plumb_light_slot *slot = plumb_light_budget_find(&world->light->budget, address);
    json_t *head = json_pack("{so sf ss}", "name", light_name(address), "window_share",
                             (double)room->window_share, "at_night", sources[room->source]);
    if (room->source == PLUMB_BY_BORROWING) {
        const plumb_room_address lender = {building, room->lender};
        head = merged(head, json_pack("{so}", "lender", light_name(lender)));
    }
    head = merged(head, json_pack("{sf}", "fade", slot ? (double)slot->level : 0.0));
    const plumb_light_point now = plumb_room_light_at(room, world->light->darkness);
    return json_pack("{so}", "light", merged(head, point_as_light(building, now)));
}

json_t *plumb_describe_building_light(const plumb_world *world, const plumb_building *building,
                                      json_t *description)
{
    const json_t *rooms = json_object_get(description, "rooms");
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        json_t *members = describe_room(world, (plumb_room_address){building, (int)i});
        if (json_object_update_new(json_array_get(rooms, i), members) != 0) {
            json_decref(description);
            return NULL;
        }
    }
    return merged(description,
                  json_pack("{sf}", "lamps_lit", (double)plan_of(world, building)->lamps_lit));
}

json_t *plumb_describe_world_light(const plumb_world *world, json_t *description)
{
    const plumb_world_light *light = world->light;
    json_t *chosen = json_array();
    for (int i = 0; i < light->budget.chosen_count; i++) {
        chosen = plumb_json_append(chosen, light_name(light->budget.chosen[i]));
    }
    return merged(description,
                  json_pack("{sf s{sf si so so}}", "clock", (double)light->hour, "interior_light",
                            "darkness", (double)light->darkness, "hand_outs",
                            light->budget.hand_outs, "handed_out_at",
                            plumb_json_vec3(light->budget.handed_out_at), "chosen", chosen));
}
