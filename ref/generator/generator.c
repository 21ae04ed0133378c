#include "generator/generator.h"

#include "building/building.h"
#include "city/city.h"
#include "furniture/scenes.h"
#include "house/house.h"
#include "light/lighting.h"
#include "pieces/costs.h"
#include "pieces/design.h"
#include "pieces/peek.h"
#include "plumbline/json.h"
#include "recolor/fabrics.h"
#include "world/framing.h"

#include <string.h>

const char *const plumb_building_keys[] = {
    "kind",  "name",      "seed",  "state",  "room",   "cover",     "position", "yaw", "params",
    "count", "furniture", "paths", "design", "colors", "delivered", "peek",     NULL};

// A street or a city is no kind of building. They are read as a house and as an office.
static plumb_building_kind read_kind(const plumb_node *entry)
{
    const char *names[PLUMB_BUILDING_KIND_COUNT + 3] = {[PLUMB_BUILDING_KIND_COUNT] = "street",
                                                        "city"};
    memcpy(names, plumb_building_kind_names, PLUMB_BUILDING_KIND_COUNT * sizeof names[0]);
    const int kind = plumb_read_choice(PLUMB_AT(entry, "kind"), names, PLUMB_HOUSE);
    return plumb_is_city(entry) ? PLUMB_OFFICE : kind % PLUMB_BUILDING_KIND_COUNT;
}

// Farther out, a float is too coarse for the pieces to meet.
static plumb_vec3 read_position(const plumb_node *node)
{
    const plumb_vec3 position = plumb_read_vec3(node, (plumb_vec3){0});
    for (size_t axis = 0; axis < 3; axis++) {
        plumb_read_between(PLUMB_ITEM(node, axis), -1e5, 1e5, 0);
    }
    return position;
}

// All that an entry says of a building before it is designed.
static plumb_building read_site(plumb_arena *arena, const plumb_node *entry)
{
    plumb_read_object(entry, plumb_building_keys);
    plumb_building site = {.arena = arena, .entry = entry->index};
    site.kind = read_kind(entry);
    site.name = plumb_read_string(PLUMB_AT(entry, "name"), NULL);
    if (!site.name) {
        const char *kind = plumb_is_street(entry) ? "street" : plumb_building_kind_names[site.kind];
        kind = plumb_is_city(entry) ? "city" : kind;
        site.name = plumb_node_need(entry, plumb_arena_format(arena, "%s%zu", kind, entry->index));
    }
    site.seed = (uint32_t)plumb_read_integer(PLUMB_AT(entry, "seed"), 0, INT32_MAX, 0);
    site.state =
        (plumb_state)plumb_read_choice(PLUMB_AT(entry, "state"), plumb_state_names, PLUMB_PEAK);
    plumb_read_looks(&site, entry);
    site.position = read_position(PLUMB_AT(entry, "position"));
    site.yaw = plumb_read_float(PLUMB_AT(entry, "yaw"), 0);
    const plumb_node *params = PLUMB_AT(entry, "params");
    site.params = plumb_read_object(params, NULL) ? params->json : NULL;
    site.colors = plumb_read_fabric_colors(PLUMB_AT(entry, "colors"));
    return site;
}

static void design(plumb_making *making, plumb_world *world, const plumb_node *entry)
{
    const plumb_building site = read_site(plumb_making_arena(making), entry);
    plumb_making_check_params(making, &plumb_building_shader, PLUMB_AT(entry, "params"));
    if (!plumb_is_street(entry) && !plumb_is_city(entry) && PLUMB_AT(entry, "count")->json) {
        plumb_node_fail(PLUMB_AT(entry, "count"), PLUMB_ERROR_INPUT,
                        "only a street has a count, or a city");
    }
    if (!plumb_node_ok(entry)) {
        return;
    }
    if (site.kind >= PLUMB_OFFICE) {
        plumb_plan_district(world, entry, &site);
        return;
    }
    const bool is_saved = PLUMB_AT(entry, "design")->json != NULL;
    if (plumb_is_street(entry) && !is_saved) {
        plumb_design_street(making, world, entry, &site);
        return;
    }
    plumb_building *building = plumb_world_add(world, entry, &site);
    if (building && is_saved) {
        plumb_load_design(making, entry, building);
    } else if (building) {
        plumb_design_house(building);
    }
}

// Buildings of one name would share their materials.
static void check_names(const plumb_world *world, const plumb_node *list)
{
    json_t *names = plumb_node_need(list, json_object());
    for (size_t i = 0; i < world->buildings.count && plumb_node_ok(list); i++) {
        const plumb_building *building = &world->buildings.items[i];
        if (json_object_get(names, building->name)) {
            plumb_node_fail(PLUMB_ITEM(list, building->entry), PLUMB_ERROR_INPUT,
                            "another building is named \"%s\"", building->name);
        } else if (json_object_set_new(names, building->name, json_null()) != 0) {
            plumb_node_need(list, NULL);
        }
    }
    json_decref(names);
}

// Takes away what is not built yet, and what stands in the way of a look inside.
static void thin_out(plumb_world *world, const plumb_node *list)
{
    for (size_t i = 0; i < world->buildings.count && plumb_node_ok(list); i++) {
        plumb_building *building = &world->buildings.items[i];
        const plumb_node *entry = PLUMB_ITEM(list, building->entry);
        if (building->kind <= PLUMB_WORKS) {
            plumb_keep_design(building);
        }
        plumb_build_from_deliveries(PLUMB_AT(entry, "delivered"), building);
        plumb_peek_as_asked(PLUMB_AT(entry, "peek"), plumb_is_street(entry), building,
                            world->viewpoint);
    }
}

static void *generate(plumb_making *making, const plumb_node *scene)
{
    const plumb_node *list = PLUMB_AT(scene, "buildings");
    plumb_world *world =
        plumb_node_need(list, PLUMB_NEW(plumb_making_arena(making), plumb_world, 1));
    const size_t count = plumb_read_list(list);
    plumb_check_building_count(list, count);
    for (size_t i = 0; i < count && plumb_node_ok(list); i++) {
        design(making, world, PLUMB_ITEM(list, i));
    }
    if (!plumb_node_ok(list)) {
        return NULL;
    }
    plumb_visit(making, scene, world);
    plumb_frame_world(making, scene, world);
    if (!plumb_is_overhead(scene)) {
        plumb_build_districts(making, scene, world);
    }
    check_names(world, list);
    plumb_furnish_world(world, list, plumb_is_overhead(scene));
    thin_out(world, list);
    plumb_light_world(making, scene, world);
    if (plumb_is_overhead(scene)) {
        plumb_stage_overhead(making, scene, world);
        return world;
    }
    for (size_t i = 0; i < world->buildings.count && plumb_node_ok(list); i++) {
        const plumb_building *building = &world->buildings.items[i];
        const plumb_node *entry = PLUMB_ITEM(list, building->entry);
        const plumb_building seen =
            plumb_is_street(entry) ? plumb_seen_from_street(building, world->viewpoint.position)
                                   : *building;
        plumb_stage_building(making, entry, &seen);
    }
    return world;
}

static json_t *describe_room(const plumb_building *building, const plumb_room *room)
{
    return json_pack("{ss si so so so}", "use", plumb_room_use_names[room->use], "storey",
                     room->storey, "low", plumb_json_vec3(room->low), "high",
                     plumb_json_vec3(room->high), "middle_in_world",
                     plumb_json_vec3(plumb_building_to_world(building, plumb_room_middle(room))));
}

static json_t *describe_building(const plumb_building *building)
{
    json_t *rooms = json_array();
    for (size_t i = 0; i < building->rooms.count; i++) {
        rooms = plumb_json_append(rooms, describe_room(building, &building->rooms.items[i]));
    }
    return json_pack(
        "{ss ss sI ss ss ss so sf so si sI so}", "name", building->name, "kind",
        plumb_building_kind_names[building->kind], "seed", (json_int_t)building->seed, "state",
        plumb_state_names[building->state], "room", plumb_look_names[building->look], "cover",
        plumb_roofing_names[building->roofing], "position", plumb_json_vec3(building->position),
        "yaw", (double)building->yaw, "size", plumb_json_vec3(building->size), "storeys",
        building->storeys, "pieces", (json_int_t)building->pieces.count, "rooms", rooms);
}

static json_t *describe(const void *generated)
{
    const plumb_world *world = generated;
    json_t *buildings = json_array();
    for (size_t i = 0; i < world->buildings.count; i++) {
        const plumb_building *building = &world->buildings.items[i];
        json_t *facts = plumb_describe_costs(building, describe_building(building));
        facts = plumb_describe_plan(building, plumb_describe_peeking(building, facts));
        buildings =
            plumb_json_append(buildings, plumb_describe_building_light(world, building, facts));
    }
    return plumb_describe_world_light(
        world, plumb_describe_cities(world, json_pack("{so}", "buildings", buildings)));
}

json_t *plumb_house_scene(json_t *design)
{
    return json_pack("{si s[ii] si s[{ss so}]}", "format", 1, "size", 640, 480, "msaa", 4,
                     "buildings", "name", "house", "design", design);
}

static json_t *preview(const char *file_name)
{
    return plumb_house_scene(json_string_nocheck(file_name));
}

const plumb_generator plumb_world_generator = {
    .keys = (const char *const[]){"buildings", "clock", "interior_light", "ground", "visit",
                                  "overhead", NULL},
    .generate = generate,
    .describe = describe,
    .preview = preview,
};
