// The first phase of a large building: every choice about it, in a few hundred bytes. The hallway
// runs along x through the middle, and a row of units lies on each side of it.
#ifndef PLUMB_REF_CITY_PLAN_H
#define PLUMB_REF_CITY_PLAN_H

#include "kit/assemble.h"

// Metres. Every bay of every outer wall has one window or door in its middle.
#define PLUMB_BAY 2.0f
#define PLUMB_FLOOR_HEIGHT 3.0f
#define PLUMB_PARAPET 0.5f
#define PLUMB_HALF_HALLWAY 1.125f // also half a walkway's width
#define PLUMB_DUMPSTER_CLEARANCE 2.25f

enum {
    PLUMB_CORE_BAYS = 3,   // stairs and lift at the back, and a lobby at the front
    PLUMB_LARGE_BAYS = 14, // a shorter building is always an office
    PLUMB_MOST_BAYS = 27,
    PLUMB_MOST_UNITS = 16,
    PLUMB_MOST_PART_STOREYS = 20,
    PLUMB_MOST_PROPS = 6,
    PLUMB_NO_UNIT = -1,
};

typedef struct plumb_facade_style {
    const char *name;
    const plumb_paintwork *paint;
    plumb_vec3 far_color; // linear: the paint, averaged over its picture
    int residential_percent;
} plumb_facade_style;

extern const plumb_facade_style plumb_facade_styles[];

typedef struct plumb_unit {
    uint8_t first_bay, bays;
    uint8_t bath_quarters, entry_quarters; // widths, in quarters of a metre
    bool mirrored : 1;                     // the bathroom is at its +x end
    bool has_kitchen : 1;
    bool bath_off_bedroom : 1;
    bool kitchen_meets_living : 1;
} plumb_unit;

// Storeys that share one floor plan.
typedef struct plumb_plan_part {
    uint8_t first_storey, storeys;
    uint8_t first_bay, bays;
    uint8_t unit_count;
    plumb_unit units[PLUMB_MOST_UNITS]; // in pairs from -x, the front one first
} plumb_plan_part;

// A building has the nearer half of each of its walkways.
typedef struct plumb_walkway {
    uint8_t first_storey, storeys; // no storeys, no walkway
    uint8_t bay;
    float length;  // of this half
    int32_t other; // the index of the building that it joins
} plumb_walkway;

typedef enum plumb_prop_kind {
    PLUMB_PROP_TREE,
    PLUMB_PROP_SIGN,
    PLUMB_PROP_DUMPSTER,
} plumb_prop_kind;

// What stands on the ground outside, in the building's space.
typedef struct plumb_prop {
    uint8_t kind, facing; // a plumb_prop_kind and a plumb_facing
    float x, z;
} plumb_prop;

typedef struct plumb_plan {
    plumb_building_kind kind;
    uint32_t seed;
    float x, z;  // of its middle, in its city
    bool turned; // its front is towards the city's -z
    uint8_t style;
    uint8_t bays, half_depth, core_bay;
    uint8_t street_doors; // bit (1 << facing) for each
    uint8_t part_count, prop_count;
    int8_t linked_unit; // of the lower part: a flight rises from it to the upper part
    plumb_plan_part parts[2];
    plumb_walkway walkways[2]; // at the front, and at the back
    plumb_prop props[PLUMB_MOST_PROPS];
} plumb_plan;

// The seed and the length choose its function.
plumb_plan plumb_plan_any(uint32_t seed, int bays);

// `kind` is office, hotel, apartment or hospital. It has its props.
plumb_plan plumb_plan_one(uint32_t seed, plumb_building_kind kind);

// Blocks of six buildings, in rings round the first. They have their walkways and props. The result
// is in `arena`, and NULL when memory runs out.
plumb_plan *plumb_plan_city(plumb_arena *arena, uint32_t seed, size_t count);

// Puts trees, signs and dumpsters round neighbours, which are at most a block.
void plumb_place_props(plumb_plan *plans, size_t count);

// ---- The city's grid, in metres

#define PLUMB_BLOCK_PITCH_X 130.0f
#define PLUMB_BLOCK_PITCH_Z 69.0f
#define PLUMB_HALF_STREET 6.0f
#define PLUMB_HALF_ALLEY 2.5f

enum {
    PLUMB_IN_A_BLOCK = 6,
};

// The middle of a block's alley, as x and z.
plumb_vec2 plumb_block_middle(size_t block);

// ---- Reading a plan

// Each choice has a number of its own, so that adding one changes no other.
static inline int plumb_pick(uint32_t seed, uint32_t choice, int low, int high)
{
    return low + (int)(plumb_hash(seed, choice) % (uint32_t)(high - low + 1));
}

static inline int plumb_plan_storeys(const plumb_plan *plan)
{
    const plumb_plan_part *top = &plan->parts[plan->part_count - 1];
    return top->first_storey + top->storeys;
}

static inline const plumb_plan_part *plumb_part_at(const plumb_plan *plan, int storey)
{
    return &plan->parts[storey >= plan->parts[0].storeys];
}

// Where a bay starts. Add a half for its middle.
static inline float plumb_bay_x(const plumb_plan *plan, float bay)
{
    return PLUMB_BAY * (bay - 0.5f * (float)plan->bays);
}

static inline plumb_plot plumb_part_plot(const plumb_plan *plan, const plumb_plan_part *part)
{
    return (plumb_plot){plumb_bay_x(plan, part->first_bay), -(float)plan->half_depth,
                        plumb_bay_x(plan, (float)(part->first_bay + part->bays)), plan->half_depth};
}

static inline plumb_facing plumb_row_side(int row)
{
    return row ? PLUMB_FACING_BACK : PLUMB_FACING_FRONT;
}

static inline bool plumb_walkway_reaches(const plumb_walkway *walkway, int storey)
{
    return storey >= walkway->first_storey && storey < walkway->first_storey + walkway->storeys;
}

// The front unit of the pair that holds a bay, or PLUMB_NO_UNIT.
int plumb_unit_at(const plumb_plan_part *part, int bay);

// The hole for the street door on a side, whether or not there is one.
plumb_stretch plumb_street_door(const plumb_plan *plan, plumb_facing side);

// "Vemol Hospital", say. NULL when memory runs out.
char *plumb_hospital_name(plumb_arena *arena, uint32_t seed);

#endif
