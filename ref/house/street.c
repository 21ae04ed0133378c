// A street: buildings on both sides of a road along x. A long one is folded into parallel roads.
#include "house/house.h"
#include "house/parts.h"
#include "light/clock.h"

#include <math.h>

enum {
    MOST_IN_A_ROW = 10, // on one side of one road
};

#define HALF_ROAD 2.75f
#define PAVEMENT 1.5f
#define KERB (HALF_ROAD + PAVEMENT)
#define ROAD_SPACING 38.0f
#define LAWN_LEVEL (-0.125f)
#define LAMP_SPACING 9.0f
#define LANTERN_ENERGY 4.0
#define SHELL_DISTANCE 50.0f
#define GAP 1.0f // the least between two roofs

enum choice {
    KIND = 1000,
    STATE,
    SETBACK,
    SPACE,
    TREE,
};

typedef struct street {
    plumb_world *world;
    const plumb_node *entry;
    plumb_building ground; // its pieces are the road, the lawns and the trees
    plumb_level level;
} street;

static void pave(const street *road, plumb_plot plot, float top, const plumb_paintwork *paint)
{
    const plumb_vec3 foot = {0.5f * (plot.x0 + plot.x1), PLUMB_FOOTING, 0.5f * (plot.z0 + plot.z1)};
    const plumb_vec3 size = {plot.x1 - plot.x0, top - PLUMB_FOOTING, fabsf(plot.z1 - plot.z0)};
    plumb_add_block(&road->level, &plumb_paving_piece, foot, (plumb_form){size, 0}, paint);
}

// What the entry does not say, each building's own seed does.
static plumb_building site_of(const street *road, size_t index)
{
    static const plumb_state states[] = {
        PLUMB_PEAK,      PLUMB_PEAK,      PLUMB_PEAK,      PLUMB_PEAK,    PLUMB_PEAK,
        PLUMB_DECLINING, PLUMB_DECLINING, PLUMB_DECLINING, PLUMB_DECAYED, PLUMB_DEAD};
    const plumb_building *ground = &road->ground;
    plumb_building site = {.arena = ground->arena,
                           .entry = ground->entry,
                           .seed = plumb_hash(ground->seed, (uint32_t)index) & INT32_MAX,
                           .state = ground->state,
                           .params = ground->params,
                           .colors = ground->colors};
    const int kind = plumb_choose(&site, KIND, 10);
    site.kind = kind < 8 ? PLUMB_HOUSE : (plumb_building_kind)(PLUMB_TOWER + kind - 8);
    site.name =
        plumb_node_need(road->entry, plumb_arena_format(site.arena, "%s-%zu", ground->name, index));
    if (!PLUMB_AT(road->entry, "state")->json) {
        site.state = states[plumb_choose(&site, STATE, PLUMB_COUNT(states))];
    }
    plumb_read_looks(&site, road->entry);
    return site;
}

// Lays a path to each street door. `side` is 1 for a building that faces +z, or -1.
static void add_paths(const street *road, const plumb_building *building, float kerb, float side)
{
    for (size_t i = 0; i < building->openings.count; i++) {
        const plumb_opening *door = &building->openings.items[i];
        if (door->kind == PLUMB_DOORWAY && door->rooms[1] == PLUMB_OUTDOORS) {
            const float x = building->position.x + side * 0.5f * (door->low.x + door->high.x);
            const float half = 0.5f * (door->high.x - door->low.x) + 0.125f;
            const float z = building->position.z + side * door->high.z;
            pave(road, (plumb_plot){x - half, z, x + half, kerb}, -0.09375f, PLUMB_PAINT(FLAGS));
        }
    }
}

static void plant_tree(const street *road, const plumb_building *beside, plumb_vec3 foot)
{
    const int shape = plumb_choose(beside, TREE, 4);
    const plumb_piece tree = {.kind = &plumb_tree_piece,
                              .form = {{3.5f, 4.5f + 0.5f * (float)shape, 3.5f}, shape},
                              .position = foot,
                              .yaw = (float)(beside->seed % 360),
                              .room = PLUMB_OUTDOORS};
    plumb_level_add(&road->level, tree, NULL);
}

static float space_after(const plumb_building *building)
{
    return plumb_choose(building, SPACE, 3) == 0 ? GAP + 3 : GAP;
}

// Centres a row of designed buildings on x = 0, beside the road at z. Gives its length.
static float place_row(const street *road, plumb_building *row, size_t count, float z, float side)
{
    float length = -space_after(&row[count - 1]);
    for (size_t i = 0; i < count; i++) {
        length += row[i].size.x + space_after(&row[i]);
    }
    const float kerb = z - side * KERB;
    float x = -0.5f * length;
    for (plumb_building *building = row; building < row + count; building++) {
        const float setback = plumb_choose_length(building, SETBACK, 1, 2.5f);
        building->position = (plumb_vec3){x + 0.5f * building->size.x, 0,
                                          kerb - side * (setback + 0.5f * building->size.z)};
        add_paths(road, building, kerb, side);
        x += building->size.x + space_after(building);
        if (space_after(building) > GAP) {
            plant_tree(road, building, (plumb_vec3){x - 2, LAWN_LEVEL, kerb - side * 1.5f});
        }
        building->position = plumb_building_to_world(&road->ground, building->position);
        building->yaw = road->ground.yaw + (side > 0 ? 0.0f : 180.0f);
    }
    return length;
}

// Its glow goes with the hour, so it is made before staging would ask for it.
static const plumb_finish lantern = {.name = "lantern", .shared = true, .casts_no_shadow = true};

static void make_lantern(plumb_making *making, const plumb_node *scene)
{
    const double glow = LANTERN_ENERGY * (double)plumb_darkness(plumb_read_hour(scene));
    plumb_make_material(making, lantern.name,
                        json_pack("{ss s{ss ss sf}}", "shader", "standard", "params", "albedo",
                                  "#b8c0c0", "emission", "#ffdc9c", "emission_energy", glow));
}

// On each side in turn, from x = 0 outwards.
static void add_lamps(const street *road, float half_length, float z)
{
    const int reach = (int)(half_length / LAMP_SPACING);
    for (int i = -reach; i <= reach; i++) {
        const float side = i % 2 ? 1 : -1;
        const plumb_piece lamp = {
            .kind = &plumb_street_lamp_piece,
            .form.size = {0.4375f, 3.5f, 0.4375f},
            .finish = road->ground.state == PLUMB_DEAD ? NULL : &lantern,
            .position = {LAMP_SPACING * (float)i, -0.0625f, z + side * (HALF_ROAD + 0.25f)},
            .room = PLUMB_OUTDOORS};
        plumb_level_add(&road->level, lamp, NULL);
    }
}

static void lay_road(const street *road, float half_length, float z)
{
    const float x = half_length;
    add_lamps(road, half_length, z);
    pave(road, (plumb_plot){-x, z - HALF_ROAD, x, z + HALF_ROAD}, -0.171875f, PLUMB_PAINT(COBBLES));
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        pave(road, (plumb_plot){-x, z + side * HALF_ROAD, x, z + side * KERB}, -0.0625f,
             PLUMB_PAINT(FLAGS));
        pave(road, (plumb_plot){-x, z + side * KERB, x, z + side * 0.5f * ROAD_SPACING}, LAWN_LEVEL,
             PLUMB_PAINT(GRASS));
    }
}

// The first road is at z = 0, and the others lie behind it.
static void lay_out(const street *road, plumb_building *buildings, size_t count)
{
    const size_t roads = (count + 2 * MOST_IN_A_ROW - 1) / (2 * (size_t)MOST_IN_A_ROW);
    float longest = 0;
    for (size_t row = 0, first = 0; row < 2 * roads && first < count; row++) {
        const size_t rows_left = 2 * roads - row,
                     in_row = (count - first + rows_left - 1) / rows_left;
        const size_t index = row / 2;
        longest =
            plumb_greater_float(longest, place_row(road, buildings + first, in_row,
                                                   -ROAD_SPACING * (float)index, row % 2 ? -1 : 1));
        first += in_row;
    }
    for (size_t i = 0; i < roads; i++) {
        lay_road(road, 0.5f * longest + 12, -ROAD_SPACING * (float)i);
    }
}

void plumb_design_street(plumb_making *making, plumb_world *world, const plumb_node *entry,
                         const plumb_building *site)
{
    street road = {world, entry, *site, {0}};
    road.level = plumb_level_of(&road.ground, 0);
    const plumb_node *counted = PLUMB_AT(entry, "count");
    const size_t count = (size_t)plumb_read_integer(counted, 1, PLUMB_MOST_ON_STREETS, 8);
    world->on_streets += count;
    if (world->on_streets > PLUMB_MOST_ON_STREETS) {
        plumb_node_fail(counted, PLUMB_ERROR_LIMIT, "a scene's streets hold at most %d buildings",
                        PLUMB_MOST_ON_STREETS);
    }
    const size_t first = world->buildings.count;
    for (size_t i = 0; i < count && plumb_node_ok(entry); i++) {
        const plumb_building plan = site_of(&road, i);
        plumb_building *building = plumb_world_add(world, entry, &plan);
        if (building) {
            plumb_design_house(building);
        }
    }
    if (plumb_node_ok(entry)) {
        lay_out(&road, world->buildings.items + first, count);
        road.ground.params = NULL;
        make_lantern(making, entry->parent->parent);
        plumb_stage_building(making, entry, &road.ground);
    }
}

// ---- From afar

static bool is_shell(const plumb_building *building, const plumb_piece *piece, plumb_vec2 half_plan)
{
    if (piece->kind == &plumb_rafters_piece) {
        return plumb_damage_of(building).covers > 0;
    }
    if (piece->kind->piece_class == PLUMB_PIECE_ROOF) {
        return piece->kind != &plumb_gable_lining_piece;
    }
    return fabsf(piece->position.x) >= half_plan.x || fabsf(piece->position.z) >= half_plan.y;
}

static bool is_opened_up(const plumb_building *building)
{
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        if (piece->hidden && piece->kind == &plumb_facade_piece) {
            return true;
        }
    }
    return false;
}

plumb_building plumb_seen_from_street(const plumb_building *building, plumb_vec3 eye)
{
    plumb_building shell = *building;
    if (plumb_vec3_length(plumb_vec3_sub(building->position, eye)) < SHELL_DISTANCE ||
        is_opened_up(building)) {
        return shell;
    }
    const plumb_vec2 half_plan = {0.5f * building->size.x - PLUMB_EAVES,
                                  0.5f * building->size.z - PLUMB_EAVES};
    shell.pieces.items = NULL;
    shell.pieces.count = shell.pieces.capacity = 0;
    for (size_t i = 0; i < building->pieces.count; i++) {
        if (is_shell(building, &building->pieces.items[i], half_plan)) {
            plumb_add_piece(&shell, building->pieces.items[i]);
        }
    }
    // It keeps the sun from shining through. A house's attic is left empty.
    const int storeys = building->storeys - (building->kind == PLUMB_HOUSE);
    const plumb_vec3 core = {2 * half_plan.x - 0.5f,
                             (float)storeys * building->storey_height - 0.25f,
                             2 * half_plan.y - 0.5f};
    const plumb_level level = plumb_level_of(&shell, 0);
    plumb_add_block(&level, &plumb_trim_piece, (plumb_vec3){0},
                    (plumb_form){core, PLUMB_ROLE_FRAME}, PLUMB_PAINT(DARK_WOOD));
    return shell;
}
