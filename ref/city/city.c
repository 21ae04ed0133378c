// Which buildings and storeys are near enough to be made.
#include "city/city.h"

#include "city/build.h"
#include "furniture/furniture.h"
#include "furniture/scenes.h"
#include "plumbline/json.h"

#include <math.h>

// Metres from the camera to the box of a building or a storey. Height counts for more,
// since little of another storey can be seen.
#define NEAR_BUILDING 50.0f
#define NEAR_STOREY 12.0f
#define HEIGHT_WEIGHT 2.75f

#define APRON 5.0f // of paving round a building that stands alone

static const plumb_plan *plan_city(const plumb_world *world, const plumb_node *entry,
                                   plumb_district *district)
{
    const plumb_node *counted = PLUMB_AT(entry, "count");
    district->count = (size_t)plumb_read_integer(counted, 1, PLUMB_MOST_IN_CITIES, 54);
    size_t total = district->count;
    for (size_t i = 0; i < world->districts.count; i++) {
        total += world->districts.items[i].is_city ? world->districts.items[i].count : 0;
    }
    if (total > PLUMB_MOST_IN_CITIES) {
        plumb_node_fail(counted, PLUMB_ERROR_LIMIT, "a scene's cities hold at most %d buildings",
                        PLUMB_MOST_IN_CITIES);
        return NULL;
    }
    return plumb_plan_city(district->site.arena, district->site.seed, district->count);
}

static const plumb_plan *plan_alone(plumb_world *world, const plumb_node *entry,
                                    plumb_district *district)
{
    const plumb_building *site = &district->site;
    plumb_plan *plan = PLUMB_NEW(site->arena, plumb_plan, 1);
    district->building = world->buildings.count;
    plumb_building *building = plan ? plumb_world_add(world, entry, site) : NULL;
    if (!building) {
        return NULL;
    }
    *plan = plumb_plan_one(site->seed, site->kind);
    plumb_adopt_plan(building, plan);
    return plan;
}

void plumb_plan_district(plumb_world *world, const plumb_node *entry, const plumb_building *site)
{
    static const char *const for_houses[] = {"design", "delivered", "peek"};
    for (size_t i = 0; i < PLUMB_COUNT(for_houses); i++) {
        if (PLUMB_AT(entry, for_houses[i])->json) {
            plumb_node_fail(PLUMB_AT(entry, for_houses[i]), PLUMB_ERROR_INPUT,
                            "a large building or a city cannot have this; to see inside one, use "
                            "the scene's \"visit\" or \"overhead\"");
        }
    }
    plumb_district district = {.site = *site, .is_city = plumb_is_city(entry), .count = 1};
    const int when = plumb_read_choice(PLUMB_AT(entry, "furniture"), plumb_furnishing_names, 0);
    if (plumb_same_name(plumb_furnishing_names[when], "always")) {
        plumb_node_fail(
            PLUMB_AT(entry, "furniture"), PLUMB_ERROR_INPUT,
            "a large building is furnished only near the camera; use \"near\" or \"never\"");
    }
    district.furnished = !plumb_same_name(plumb_furnishing_names[when], "never");
    district.plans =
        district.is_city ? plan_city(world, entry, &district) : plan_alone(world, entry, &district);
    plumb_district *added = district.plans ? PLUMB_APPEND(site->arena, &world->districts) : NULL;
    plumb_node_need(entry, added);
    if (added) {
        *added = district;
    }
}

plumb_building plumb_district_site(const plumb_district *district, size_t index)
{
    const plumb_plan *plan = &district->plans[index];
    plumb_building site = district->site;
    plumb_adopt_plan(&site, plan);
    if (district->is_city) {
        const char *name = plumb_arena_format(site.arena, "%s-%zu", site.name, index);
        site.out_of_memory = !name;
        site.name = name ? name : site.name;
        site.position = plumb_building_to_world(&district->site, (plumb_vec3){plan->x, 0, plan->z});
        site.yaw += plan->turned ? 180 : 0;
    }
    return site;
}

// ---- The second phase

static float outside_by(float at, float low, float high)
{
    return plumb_greater_float(plumb_greater_float(low - at, at - high), 0);
}

static float distance_to(plumb_vec3 eye, plumb_plot plot, float low, float high, float weight)
{
    return plumb_vec3_length((plumb_vec3){outside_by(eye.x, plot.x0, plot.x1),
                                          weight * outside_by(eye.y, low, high),
                                          outside_by(eye.z, plot.z0, plot.z1)});
}

// From inside, other storeys show only up and down the stairs, where there is no furniture.
static bool shows_furniture(const plumb_plan *plan, plumb_vec3 eye, int storey)
{
    const float own = floorf(eye.y / PLUMB_FLOOR_HEIGHT);
    const bool within = own >= 0 && own < (float)plumb_plan_storeys(plan);
    return !within || (int)own == storey ||
           distance_to(eye, plumb_part_plot(plan, plumb_part_at(plan, (int)own)), 0, 0, 0) > 0;
}

static void build(plumb_building *building, const plumb_plan *plan, bool furnished,
                  plumb_vec3 camera)
{
    const plumb_vec3 eye = plumb_building_from_world(building, camera);
    for (int storey = 0; storey < building->storeys; storey++) {
        const float base = PLUMB_FLOOR_HEIGHT * (float)storey;
        if (distance_to(eye, plumb_part_plot(plan, plumb_part_at(plan, storey)), base,
                        base + PLUMB_FLOOR_HEIGHT, HEIGHT_WEIGHT) >= NEAR_STOREY) {
            plumb_build_shell(building, plan, storey);
            continue;
        }
        plumb_build_storey(building, plan, storey);
        if (furnished && shows_furniture(plan, eye, storey)) {
            plumb_furnish_storey(building, storey);
        }
    }
    plumb_build_outside(building, plan);
}

static void build_alone(plumb_building *building, const plumb_district *district, plumb_vec3 camera)
{
    build(building, district->plans, district->furnished, camera);
    plumb_add_piece(building, (plumb_piece){.kind = &plumb_paving_piece,
                                            .form.size = {building->size.x + 2 * APRON, 0.1875f,
                                                          building->size.z + 2 * APRON},
                                            .position.y = PLUMB_FOOTING,
                                            .room = PLUMB_OUTDOORS});
}

// `eye` is in the city's space.
static bool is_near(const plumb_plan *plan, plumb_vec3 eye)
{
    const float height = PLUMB_FLOOR_HEIGHT * (float)plumb_plan_storeys(plan);
    return distance_to((plumb_vec3){eye.x - plan->x, eye.y, eye.z - plan->z},
                       plumb_part_plot(plan, plan->parts), 0, height, 1) < NEAR_BUILDING;
}

static void build_city(plumb_making *making, const plumb_node *scene, plumb_world *world,
                       const plumb_district *district)
{
    const plumb_vec3 camera = world->viewpoint.position;
    const plumb_vec3 eye = plumb_building_from_world(&district->site, camera);
    bool *near = plumb_node_need(scene, PLUMB_NEW(district->site.arena, bool, district->count));
    for (size_t i = 0; near && i < district->count && plumb_node_ok(scene); i++) {
        near[i] = is_near(&district->plans[i], eye);
        if (near[i]) {
            plumb_building building = plumb_district_site(district, i);
            build(&building, &district->plans[i], district->furnished, camera);
            plumb_world_add(world, scene, &building);
        }
    }
    if (near && plumb_node_ok(scene)) {
        plumb_stage_skyline(making, scene, district, near, camera);
    }
}

void plumb_build_districts(plumb_making *making, const plumb_node *scene, plumb_world *world)
{
    for (size_t i = 0; i < world->districts.count && plumb_node_ok(scene); i++) {
        const plumb_district *district = &world->districts.items[i];
        if (district->is_city) {
            build_city(making, scene, world, district);
        } else {
            build_alone(&world->buildings.items[district->building], district,
                        world->viewpoint.position);
        }
    }
}

// ---- For `inspect`

static json_t *describe_city(const plumb_district *district)
{
    int kinds[PLUMB_BUILDING_KIND_COUNT] = {0}, halves = 0, storeys = 0;
    for (const plumb_plan *plan = district->plans; plan < district->plans + district->count;
         plan++) {
        kinds[plan->kind]++;
        halves += (plan->walkways[0].storeys > 0) + (plan->walkways[1].storeys > 0);
        storeys += plumb_plan_storeys(plan);
    }
    return json_pack("{ss sI si si si si si si sI}", "name", district->site.name, "count",
                     (json_int_t)district->count, "offices", kinds[PLUMB_OFFICE], "hotels",
                     kinds[PLUMB_HOTEL], "apartments", kinds[PLUMB_APARTMENT], "hospitals",
                     kinds[PLUMB_HOSPITAL], "storeys", storeys, "walkways", halves / 2,
                     "plan_bytes", (json_int_t)district->count * (json_int_t)sizeof(plumb_plan));
}

json_t *plumb_describe_cities(const plumb_world *world, json_t *description)
{
    json_t *cities = json_array();
    for (size_t i = 0; i < world->districts.count; i++) {
        if (world->districts.items[i].is_city) {
            cities = plumb_json_append(cities, describe_city(&world->districts.items[i]));
        }
    }
    if (cities && json_array_size(cities) == 0) {
        json_decref(cities);
        return description;
    }
    return plumb_json_set(description, "cities", cities);
}

json_t *plumb_describe_plan(const plumb_building *building, json_t *description)
{
    if (building->kind != PLUMB_HOSPITAL) {
        return description;
    }
    plumb_arena scratch = {0};
    json_t *title = json_string(plumb_hospital_name(&scratch, building->seed));
    plumb_arena_free(&scratch);
    return plumb_json_set(description, "title", title);
}
