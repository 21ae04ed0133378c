#include "light/plan.h"

#include "light/clock.h"

#include <math.h>

// A room has its full share of daylight when its windows have this share of its floor's area.
#define FULL_GLAZING 0.2f

// How far a room's point hangs under its ceiling, as a share of the room's height. Any nearer, it
// would show as a hot spot.
#define DROP 0.35f

// The day's light reaches this many times as far as the room's farthest corner.
#define DAY_REACH 1.6f

// Gentler than the day's, or a large hall would be black.
#define MOON_ATTENUATION 0.5f

#define LAMP_STREAM 0x6c616d70u

static const plumb_vec3 day_color = PLUMB_RGB(0xdce8ff), moon_color = PLUMB_RGB(0xb4c8ff);

// The chance that a room's lamp is lit.
static const float lamp_chances[] = {
    [PLUMB_PEAK] = 1, [PLUMB_DECLINING] = 0.8f, [PLUMB_DECAYED] = 0.5f, [PLUMB_DEAD] = 0};

const char *const plumb_light_rule_keys[] = {"day_energy",        "least_window_share",
                                             "lamp_energy",       "lamp_range",
                                             "lamp_attenuation",  "borrowed_share",
                                             "moonlight",         "lights_per_building",
                                             "lights_in_world",   "storey_distance",
                                             "hand_out_distance", "fade_seconds",
                                             "shadows",           NULL};

plumb_light_rules plumb_read_light_rules(const plumb_node *node)
{
    plumb_read_object(node, plumb_light_rule_keys);
    plumb_light_rules rules;
    rules.day_energy = plumb_read_between(PLUMB_AT(node, "day_energy"), 0, 1000, 0.7f);
    rules.least_window_share = plumb_read_between(PLUMB_AT(node, "least_window_share"), 0, 1, 0.4f);
    rules.lamp_energy =
        plumb_read_between(PLUMB_AT(node, "lamp_energy"), 0, 1000, PLUMB_LAMP_ENERGY);
    rules.lamp_range = plumb_read_between(PLUMB_AT(node, "lamp_range"), 0.1, 1000, 5);
    rules.lamp_attenuation = plumb_read_between(PLUMB_AT(node, "lamp_attenuation"), 0, 10, 2);
    rules.borrowed_share = plumb_read_between(PLUMB_AT(node, "borrowed_share"), 0, 1, 0.3f);
    rules.moonlight = plumb_read_between(PLUMB_AT(node, "moonlight"), 0, 1000, 0.2f);
    rules.lights_per_building = (int)plumb_read_integer(PLUMB_AT(node, "lights_per_building"), 0,
                                                        PLUMB_MOST_ROOM_LIGHTS, 4);
    rules.lights_in_world =
        (int)plumb_read_integer(PLUMB_AT(node, "lights_in_world"), 0, PLUMB_MOST_ROOM_LIGHTS, 8);
    rules.storey_distance = plumb_read_between(PLUMB_AT(node, "storey_distance"), 0, 1000, 8);
    rules.hand_out_distance =
        plumb_read_between(PLUMB_AT(node, "hand_out_distance"), 0, 1000, 0.75f);
    rules.fade_seconds = plumb_read_between(PLUMB_AT(node, "fade_seconds"), 0, 1000, 0.25f);
    rules.shadows = plumb_read_bool(PLUMB_AT(node, "shadows"), false);
    return rules;
}

plumb_vec3 plumb_lamp_color(plumb_look look)
{
    static const plumb_vec3 colors[] = {
        [PLUMB_LOOK_PARLOUR] = PLUMB_RGB(0xffb270),
        [PLUMB_LOOK_OFFICE] = PLUMB_RGB(0xffd6a0),
        [PLUMB_LOOK_WORKS] = PLUMB_RGB(0xffb060),
        [PLUMB_LOOK_ATTIC] = PLUMB_RGB(0xffb670),
    };
    return colors[look];
}

// By the room's place, in eighths of a metre, so that it holds whichever other rooms are listed.
bool plumb_lamp_is_lit(const plumb_building *building, plumb_vec3 room_middle)
{
    const float place[] = {room_middle.x, room_middle.y, room_middle.z};
    uint32_t word = LAMP_STREAM;
    for (size_t i = 0; i < PLUMB_COUNT(place); i++) {
        word = plumb_hash(word, (uint32_t)(int32_t)roundf(8 * place[i]));
    }
    return plumb_random(building->seed, word) < lamp_chances[building->state];
}

static int space_of(plumb_room_light *rooms, int room)
{
    while (rooms[room].space != room) {
        room = rooms[room].space = rooms[rooms[room].space].space;
    }
    return room;
}

static void join_spaces(const plumb_building *building, plumb_room_light *rooms)
{
    const int count = (int)building->rooms.count;
    for (int i = 0; i < count; i++) {
        rooms[i].space = i;
    }
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *opening = &building->openings.items[i];
        if (opening->kind == PLUMB_MISSING_WALL && opening->rooms[1] != PLUMB_OUTDOORS) {
            const int a = space_of(rooms, opening->rooms[0]);
            const int b = space_of(rooms, opening->rooms[1]);
            rooms[a > b ? a : b].space = a > b ? b : a;
        }
    }
    for (int i = 0; i < count; i++) {
        rooms[i].space = space_of(rooms, i);
    }
}

static bool lets_day_in(const plumb_opening *opening)
{
    return opening->rooms[0] != PLUMB_OUTDOORS &&
           (opening->kind == PLUMB_WINDOW ||
            (opening->kind == PLUMB_MISSING_WALL && opening->rooms[1] == PLUMB_OUTDOORS));
}

// The rooms of one space share their windows.
static bool share_windows(const plumb_building *building, plumb_room_light *rooms)
{
    float *glass = PLUMB_NEW(building->arena, float, building->rooms.count);
    float *floors = PLUMB_NEW(building->arena, float, building->rooms.count);
    if (!glass || !floors) {
        return false;
    }
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *opening = &building->openings.items[i];
        const plumb_vec3 size = plumb_vec3_sub(opening->high, opening->low);
        if (lets_day_in(opening)) {
            glass[rooms[opening->rooms[0]].space] += size.y * (size.x > size.z ? size.x : size.z);
        }
    }
    for (size_t i = 0; i < building->rooms.count; i++) {
        const plumb_room *room = &building->rooms.items[i];
        floors[rooms[i].space] += (room->high.x - room->low.x) * (room->high.z - room->low.z);
    }
    for (size_t i = 0; i < building->rooms.count; i++) {
        const float area = glass[rooms[i].space], full = FULL_GLAZING * floors[rooms[i].space];
        rooms[i].window_share = area < full ? area / full : 1;
    }
    return true;
}

// Gives the share of lamps that are lit.
static float light_sconces(const plumb_building *building, plumb_room_light *rooms)
{
    int lit = 0;
    for (size_t i = 0; i < building->sconces.count; i++) {
        const plumb_sconce *sconce = &building->sconces.items[i];
        plumb_room_light *room = &rooms[sconce->room];
        room->sconce = room->sconce ? room->sconce : sconce;
        room->lit =
            plumb_lamp_is_lit(building, plumb_room_middle(&building->rooms.items[sconce->room]));
        lit += room->lit;
    }
    // A large building lists only the sconces near the camera, so a count would change on a walk.
    return building->kind >= PLUMB_OFFICE || building->sconces.count == 0
               ? lamp_chances[building->state]
               : (float)lit / (float)building->sconces.count;
}

static bool has_own_lamp(const plumb_light_plan *plan, size_t room)
{
    return plan->rooms[room].lit && plan->building->rooms.items[room].use != PLUMB_USE_STAIR;
}

// The nearest room with a lamp, those of the same space first; or -1.
static int find_lender(const plumb_light_plan *plan, const plumb_light_rules *rules,
                       size_t borrower)
{
    const plumb_room *rooms = plan->building->rooms.items;
    int best = -1;
    float least = 0;
    bool best_is_joined = false;
    for (size_t i = 0; i < plan->building->rooms.count; i++) {
        if (!has_own_lamp(plan, i)) {
            continue;
        }
        plumb_vec3 apart =
            plumb_vec3_sub(plumb_room_middle(&rooms[i]), plumb_room_middle(&rooms[borrower]));
        apart.y = 0;
        const float storeys = fabsf((float)(rooms[i].storey - rooms[borrower].storey));
        const float distance = plumb_vec3_length(apart) + rules->storey_distance * storeys;
        const bool joined = plan->rooms[i].space == plan->rooms[borrower].space;
        if (best < 0 || (joined == best_is_joined ? distance < least : joined)) {
            best = (int)i;
            least = distance;
            best_is_joined = joined;
        }
    }
    return best;
}

// It stands for light from all round, and so has no highlight.
static plumb_light_point ceiling_point(const plumb_room *room, plumb_vec3 color, float energy)
{
    plumb_vec3 position = plumb_room_middle(room);
    position.y = room->high.y - DROP * (room->high.y - room->low.y);
    const float to_corner = plumb_vec3_length(plumb_vec3_sub(position, room->low));
    return (plumb_light_point){position, color, energy, DAY_REACH * to_corner, 1, 0};
}

static void plan_room(plumb_light_plan *plan, const plumb_light_rules *rules, size_t index)
{
    const plumb_room *room = &plan->building->rooms.items[index];
    plumb_room_light *light = &plan->rooms[index];
    plumb_light_point moon = ceiling_point(room, moon_color, rules->moonlight);
    moon.attenuation = MOON_ATTENUATION;
    if (light->window_share < rules->least_window_share) {
        light->window_share = rules->least_window_share;
    }
    const float by_day = rules->day_energy * light->window_share;
    light->day = ceiling_point(room, day_color, by_day > moon.energy ? by_day : moon.energy);

    const bool own = has_own_lamp(plan, index);
    light->lender = own ? (int)index : find_lender(plan, rules, index);
    light->source = own ? PLUMB_BY_SCONCE : PLUMB_BY_BORROWING;
    light->night = (plumb_light_point){
        .position = light->lit ? light->sconce->anchor : moon.position,
        .color = plumb_lamp_color(plan->building->look),
        .energy = rules->lamp_energy * plan->lamps_lit * (own ? 1 : rules->borrowed_share),
        .range = rules->lamp_range,
        .attenuation = rules->lamp_attenuation,
        .specular = light->lit ? 0.5f : 0,
    };
    if (light->lender < 0 || light->night.energy <= moon.energy) {
        light->source = PLUMB_BY_MOON;
        light->night = moon;
    }
    if (room->unbuilt) {
        light->day.energy = light->night.energy = 0;
    }
}

bool plumb_plan_lights(const plumb_building *building, const plumb_light_rules *rules,
                       plumb_light_plan *out)
{
    plumb_room_light *rooms = PLUMB_NEW(building->arena, plumb_room_light, building->rooms.count);
    if (!rooms) {
        return false;
    }
    *out = (plumb_light_plan){building, light_sconces(building, rooms), rooms};
    join_spaces(building, rooms);
    if (!share_windows(building, rooms)) {
        return false;
    }
    for (size_t i = 0; i < building->rooms.count; i++) {
        plan_room(out, rules, i);
    }
    return true;
}

plumb_light_point plumb_room_light_at(const plumb_room_light *room, float darkness)
{
    const plumb_light_point *day = &room->day, *night = &room->night;
    return (plumb_light_point){
        .position = plumb_mix_vec3(day->position, night->position, darkness),
        .color = plumb_mix_vec3(day->color, night->color, darkness),
        .energy = plumb_mix(day->energy, night->energy, darkness),
        .range = plumb_mix(day->range, night->range, darkness),
        .attenuation = plumb_mix(day->attenuation, night->attenuation, darkness),
        .specular = plumb_mix(day->specular, night->specular, darkness),
    };
}
