// One building's function, parts and units.
#include "city/plan.h"

#include <string.h>

#define STREET_DOOR_WIDTH 1.25f
#define KITCHEN_QUARTERS 16 // the least width that holds a table
#define QUARTERS_IN_A_BAY 8

enum choice {
    STYLE = 1,
    RESIDENTIAL,
    FUNCTION,
    LENGTH,
    DEPTH,
    CORE,
    UNIT_BAYS,
    HEIGHT,
    STOREYS,
    STACKED,
    UPPER_STOREYS,
    SET_BACK,
    SIDE_DOORS,
    LINK,
    NAME = 100,
    UNITS = 1000, // and on, for each unit of each part
};

enum unit_choice {
    BATH,
    ENTRY,
    MIRRORED,
    BATH_DOOR,
    KITCHEN_DOOR,
};

#define CLADDING(name, picture, metres, ...)                                                       \
    static const plumb_paintwork name = PLUMB_PAINTWORK(                                           \
        name, #name,                                                                               \
        PLUMB_LOOK_PARLOUR, [PLUMB_ROLE_NONE] = {PLUMB_PICTURE_##picture, metres, {__VA_ARGS__}})

CLADDING(concrete, TILE, 8, 0.55f, 0.55f, 0.53f);
CLADDING(steel_panels, TILE, 8, 0.14f, 0.2f, 0.27f);

const plumb_facade_style plumb_facade_styles[] = {
    {"concrete", &concrete, {0.405f, 0.405f, 0.387f}, 0},
    {"steel_panels", &steel_panels, {0.101f, 0.145f, 0.198f}, 0},
    {"red_brick", PLUMB_PAINT(RED_BRICK), {0.317f, 0.128f, 0.077f}, 25},
    {"yellow_brick", PLUMB_PAINT(YELLOW_BRICK), {0.431f, 0.317f, 0.172f}, 25},
    {"ashlar", PLUMB_PAINT(ASHLAR), {0.352f, 0.326f, 0.264f}, 25},
    {"cream", PLUMB_PAINT(CREAM), {0.581f, 0.475f, 0.317f}, 100},
    {"pink", PLUMB_PAINT(PINK), {0.537f, 0.317f, 0.246f}, 100},
};

// Among the styles whose chance of being residential is in a range.
static uint8_t pick_style(uint32_t seed, int least_percent, int most_percent)
{
    for (uint32_t attempt = 0;; attempt++) {
        const int style = plumb_pick(plumb_hash(seed, STYLE), attempt, 0,
                                     (int)PLUMB_COUNT(plumb_facade_styles) - 1);
        const int percent = plumb_facade_styles[style].residential_percent;
        if (percent >= least_percent && percent <= most_percent) {
            return (uint8_t)style;
        }
    }
}

static plumb_building_kind pick_function(uint32_t seed, int style, int bays)
{
    if (bays < PLUMB_LARGE_BAYS) {
        return PLUMB_OFFICE;
    }
    if (plumb_pick(seed, RESIDENTIAL, 0, 99) < plumb_facade_styles[style].residential_percent) {
        return plumb_pick(seed, FUNCTION, 0, 2) ? PLUMB_APARTMENT : PLUMB_HOTEL;
    }
    return plumb_pick(seed, FUNCTION, 0, 5) ? PLUMB_OFFICE : PLUMB_HOSPITAL;
}

static plumb_unit design_unit(const plumb_plan *plan, uint32_t seed, int first_bay, int bays)
{
    const bool flat = plan->kind == PLUMB_APARTMENT;
    const int bath = plumb_pick(seed, BATH, 9, flat ? 12 : 10);
    const int entry = 2 * plumb_pick(seed, ENTRY, 4, 6);
    const bool kitchen = flat && QUARTERS_IN_A_BAY * bays - bath - entry >= KITCHEN_QUARTERS;
    // A shallow bedroom has no wall to spare for a third door.
    const bool deep = plan->half_depth > 9;
    return (plumb_unit){
        .first_bay = (uint8_t)first_bay,
        .bays = (uint8_t)bays,
        .bath_quarters = (uint8_t)bath,
        .entry_quarters = (uint8_t)(kitchen ? entry : QUARTERS_IN_A_BAY * bays - bath),
        .mirrored = plumb_pick(seed, MIRRORED, 0, 1),
        .has_kitchen = kitchen,
        .bath_off_bedroom = flat && deep && plumb_pick(seed, BATH_DOOR, 0, 1),
        .kitchen_meets_living = plumb_pick(seed, KITCHEN_DOOR, 0, 3) > 0,
    };
}

static void add_pair(const plumb_plan *plan, plumb_plan_part *part, int first_bay, int bays)
{
    for (int row = 0; row < 2; row++) {
        const uint32_t choice = UNITS + PLUMB_MOST_UNITS * part->first_storey + part->unit_count;
        part->units[part->unit_count++] =
            design_unit(plan, plumb_hash(plan->seed, choice), first_bay, bays);
    }
}

// Fills the bays on one side of the core. What is left over goes to the unit at the building's end.
static void add_run(const plumb_plan *plan, plumb_plan_part *part, int first_bay, int bays)
{
    const bool flats = plan->kind == PLUMB_APARTMENT;
    const int narrow = plan->kind == PLUMB_HOTEL || plan->kind == PLUMB_HOSPITAL ? 3 : 4;
    const int usual = flats && plumb_pick(plan->seed, UNIT_BAYS, 0, 2) == 0 ? 5 : narrow;
    const int whole = bays / usual + (bays % usual >= narrow), count = whole > 0 ? whole : 1;
    const int end = first_bay == 0 ? 0 : count - 1;
    for (int i = 0; i < count; i++) {
        const int width = i == end ? bays - usual * (count - 1) : usual;
        add_pair(plan, part, first_bay, width);
        first_bay += width;
    }
}

static bool add_lower_part(plumb_plan *plan)
{
    const int tallest = plumb_pick(plan->seed, HEIGHT, 0, 3) ? 10 : PLUMB_MOST_PART_STOREYS;
    plumb_plan_part *part = &plan->parts[0];
    *part = (plumb_plan_part){.storeys = (uint8_t)plumb_pick(plan->seed, STOREYS, 4, tallest),
                              .bays = plan->bays};
    plan->part_count = 1;
    const int past_core = plan->core_bay + PLUMB_CORE_BAYS;
    add_run(plan, part, 0, plan->core_bay);
    add_run(plan, part, past_core, plan->bays - past_core);
    bool any_kitchen = false;
    for (int i = 0; i < part->unit_count; i++) {
        any_kitchen |= part->units[i].has_kitchen;
    }
    return plan->kind != PLUMB_APARTMENT || any_kitchen;
}

// It stands back from one end or both by a unit, and keeps a unit on each side of the core.
static void add_upper_part(plumb_plan *plan)
{
    const plumb_plan_part *lower = &plan->parts[0];
    const int ends = plumb_pick(plan->seed, SET_BACK, 1, 3), last = lower->unit_count - 2;
    const int from = ends & 1 && lower->units[2].first_bay < plan->core_bay ? 2 : 0;
    const int to = ends & 2 && lower->units[last - 2].first_bay > plan->core_bay ? last - 2 : last;
    if (from == 0 && to == last) {
        return;
    }
    plumb_plan_part *part = &plan->parts[plan->part_count++];
    part->first_storey = lower->storeys;
    part->storeys = (uint8_t)plumb_pick(plan->seed, UPPER_STOREYS, 2, 10);
    part->first_bay = lower->units[from].first_bay;
    part->bays = (uint8_t)(lower->units[to].first_bay + lower->units[to].bays - part->first_bay);
    for (int i = from; i <= to; i += 2) {
        add_pair(plan, part, lower->units[i].first_bay, lower->units[i].bays);
    }
    // A flight needs a room of 6 m, which an apartment has only if it has a kitchen too.
    const int linked = plumb_pick(plan->seed, LINK, from, to + 1);
    if (plan->kind != PLUMB_APARTMENT || lower->units[linked].has_kitchen) {
        plan->linked_unit = (int8_t)linked;
        part->units[linked - from] = lower->units[linked];
    }
}

static plumb_plan plan_building(uint32_t seed, plumb_building_kind kind, int style, int bays)
{
    const int least_run = bays >= PLUMB_LARGE_BAYS ? 4 : 3, runs = bays - PLUMB_CORE_BAYS;
    const int core = runs / 2 + plumb_pick(seed, CORE, -1, 1);
    const int latest = runs - least_run, at_least = core < least_run ? least_run : core;
    const int side_doors = plumb_pick(seed, SIDE_DOORS, 0, 3);
    plumb_plan plan = {
        .kind = kind,
        .seed = seed,
        .style = (uint8_t)style,
        .bays = (uint8_t)bays,
        .half_depth = plumb_pick(seed, DEPTH, 0, 2) ? 9 : 11,
        .core_bay = (uint8_t)(at_least > latest ? latest : at_least),
        .street_doors = (uint8_t)(1 << PLUMB_FACING_FRONT | (side_doors & 1) << PLUMB_FACING_RIGHT |
                                  (side_doors >> 1) << PLUMB_FACING_LEFT),
        .linked_unit = PLUMB_NO_UNIT,
    };
    if (!add_lower_part(&plan)) {
        plan.kind = PLUMB_HOTEL;
        add_lower_part(&plan);
    }
    if (plumb_pick(seed, STACKED, 0, 1)) {
        add_upper_part(&plan);
    }
    return plan;
}

plumb_plan plumb_plan_any(uint32_t seed, int bays)
{
    const int style = pick_style(seed, 0, 100);
    return plan_building(seed, pick_function(seed, style, bays), style, bays);
}

plumb_plan plumb_plan_one(uint32_t seed, plumb_building_kind kind)
{
    const bool residential = kind == PLUMB_HOTEL || kind == PLUMB_APARTMENT;
    const int style = pick_style(seed, residential ? 25 : 0, residential ? 100 : 25);
    const int bays = plumb_pick(seed, LENGTH, PLUMB_LARGE_BAYS, PLUMB_MOST_BAYS - 4);
    plumb_plan plan = plan_building(seed, kind, style, bays);
    // One who asks for apartments gets a longer building, not a hotel.
    for (int more = 1; plan.kind != kind; more++) {
        plan = plan_building(seed, kind, style, bays + more);
    }
    plumb_place_props(&plan, 1);
    return plan;
}

int plumb_unit_at(const plumb_plan_part *part, int bay)
{
    for (int i = 0; i < part->unit_count; i += 2) {
        const plumb_unit *unit = &part->units[i];
        if (bay >= unit->first_bay && bay < unit->first_bay + unit->bays) {
            return i;
        }
    }
    return PLUMB_NO_UNIT;
}

plumb_stretch plumb_street_door(const plumb_plan *plan, plumb_facing side)
{
    const float middle =
        side == PLUMB_FACING_FRONT ? plumb_bay_x(plan, (float)plan->core_bay + 1.5f) : 0;
    return plumb_stretch_part(plumb_outer_side(plumb_part_plot(plan, plan->parts), side), middle,
                              STREET_DOOR_WIDTH);
}

char *plumb_hospital_name(plumb_arena *arena, uint32_t seed)
{
    static const char *const letters[] = {"BCDFGHKLMNPRSTVW", "aeiou", "bdlmnrstv", "aeio",
                                          "lnrsx"};
    char word[PLUMB_COUNT(letters) + 1] = {0};
    for (uint32_t i = 0; i < PLUMB_COUNT(letters); i++) {
        word[i] = letters[i][plumb_pick(seed, NAME + i, 0, (int)strlen(letters[i]) - 1)];
    }
    return plumb_arena_format(arena, "%s Hospital", word);
}
