#include "furniture/scenes.h"

#include "furniture/catalogue.h"
#include "kit/assemble.h"

#include <math.h>

#define FEW_BUILDINGS 8 // a scene of no more has them all furnished
#define NEAR_METRES 15.0f

enum furnishing {
    WHEN_NEAR,
    ALWAYS,
    NEVER,
};

const char *const plumb_furnishing_names[] = {"near", "always", "never", NULL};
const char *const plumb_exhibit_keys[] = {"piece", "use",   "size",     "seed", "modern",
                                          "state", "paths", "position", "yaw",  NULL};

static bool is_near(const plumb_building *building, plumb_vec3 camera)
{
    const plumb_vec3 at = plumb_building_from_world(building, camera), size = building->size;
    const plumb_vec3 outside = {plumb_greater_float(fabsf(at.x) - 0.5f * size.x, 0),
                                plumb_greater_float(at.y - size.y, 0),
                                plumb_greater_float(fabsf(at.z) - 0.5f * size.z, 0)};
    return plumb_vec3_length(outside) <= NEAR_METRES;
}

static void show_paths_if_asked(plumb_building *building, const plumb_node *entry)
{
    const bool asked = plumb_read_bool(PLUMB_AT(entry, "paths"), false);
    for (size_t i = 0; i < building->pieces.count && asked; i++) {
        building->pieces.items[i].hidden &=
            building->pieces.items[i].kind != &plumb_model_path.kind;
    }
}

void plumb_furnish_world(plumb_world *world, const plumb_node *list, bool all_are_near)
{
    for (size_t i = 0; i < world->buildings.count && plumb_node_ok(list); i++) {
        plumb_building *building = &world->buildings.items[i];
        const plumb_node *entry = PLUMB_ITEM(list, building->entry);
        const int when =
            plumb_read_choice(PLUMB_AT(entry, "furniture"), plumb_furnishing_names, WHEN_NEAR);
        const bool near = all_are_near || world->buildings.count <= FEW_BUILDINGS ||
                          PLUMB_AT(entry, "peek")->json ||
                          is_near(building, world->viewpoint.position);
        const bool wanted = when == ALWAYS || (when == WHEN_NEAR && near);
        if (wanted && building->kind <= PLUMB_WORKS && !PLUMB_AT(entry, "design")->json) {
            for (int storey = 0; storey < building->storeys; storey++) {
                plumb_furnish_storey(building, storey);
            }
        }
        show_paths_if_asked(building, entry);
    }
}

// ---- The showroom

// It has a doorway in the middle of its front. That wall and the right one are not drawn,
// nor what hangs on them.
static void exhibit_room(plumb_building *building, const plumb_node *entry)
{
    const plumb_node *size_node = PLUMB_AT(entry, "size");
    float size[2] = {4.5f, 4};
    plumb_read_floats(size_node, size, 2);
    if (size[0] < 1 || size[0] > 24 || size[1] < 1 || size[1] > 24) {
        plumb_node_expected(size_node, "a width and a depth from 1 to 24");
        return;
    }
    const plumb_room_use use = plumb_read_choice(PLUMB_AT(entry, "use"), plumb_room_use_names, 0);
    const bool wet = use == PLUMB_USE_BATHROOM || use == PLUMB_USE_RESTROOM;
    const plumb_plot plot = {-0.5f * size[0], -0.5f * size[1], 0.5f * size[0], 0.5f * size[1]};
    const plumb_level level = plumb_level_of(building, 0);
    const int room =
        plumb_build_room(&level, &(plumb_room_design){.use = use,
                                                      .plot = plot,
                                                      .paint = wet ? PLUMB_PAINT(TILE) : NULL,
                                                      .open_sides = 1U << PLUMB_FACING_FRONT |
                                                                    1U << PLUMB_FACING_RIGHT,
                                                      .no_ceiling = true});
    plumb_add_opening(building, (plumb_opening){PLUMB_DOORWAY,
                                                {room, PLUMB_OUTDOORS},
                                                {-0.45f, 0, plot.z1},
                                                {0.45f, 2, plot.z1 + 0.1f}});
    plumb_furnish_storey(building, 0);
    for (size_t i = 0; i < building->pieces.count; i++) {
        plumb_piece *piece = &building->pieces.items[i];
        const plumb_furniture_model *model = plumb_model_of(piece->kind);
        piece->hidden |= model && model->traits & PLUMB_HANGS && piece->yaw >= 180;
    }
    show_paths_if_asked(building, entry);
}

static void exhibit(plumb_making *making, const plumb_node *entry)
{
    plumb_read_object(entry, plumb_exhibit_keys);
    const plumb_node *piece = PLUMB_AT(entry, "piece");
    if (!piece->json == !PLUMB_AT(entry, "use")->json) {
        plumb_node_expected(entry, "an object with either \"piece\" or \"use\"");
    } else if (piece->json && PLUMB_AT(entry, "size")->json) {
        plumb_node_fail(PLUMB_AT(entry, "size"), PLUMB_ERROR_INPUT, "only a room has a size");
    }
    plumb_arena *arena = plumb_making_arena(making);
    const bool modern = plumb_read_bool(PLUMB_AT(entry, "modern"), false);
    plumb_building building = {
        .arena = arena,
        .name = plumb_node_need(entry, plumb_arena_format(arena, "showroom%zu", entry->index)),
        .kind = modern ? PLUMB_HOTEL : PLUMB_HOUSE,
        .look = modern ? PLUMB_LOOK_OFFICE : PLUMB_LOOK_PARLOUR,
        .seed = (uint32_t)plumb_read_integer(PLUMB_AT(entry, "seed"), 0, INT32_MAX, 0),
        .state = plumb_read_choice(PLUMB_AT(entry, "state"), plumb_state_names, PLUMB_PEAK),
        .position = plumb_read_vec3(PLUMB_AT(entry, "position"), (plumb_vec3){0}),
        .yaw = plumb_read_float(PLUMB_AT(entry, "yaw"), 0),
        .storeys = 1,
        .storey_height = 2.75f,
    };
    if (piece->json) {
        const plumb_furniture_model *model =
            plumb_models[plumb_read_choice(piece, plumb_model_names, 0)];
        plumb_add_piece(&building, plumb_furniture_piece(&building, &model->kind, building.seed));
    } else {
        exhibit_room(&building, entry);
    }
    if (plumb_node_ok(entry)) {
        plumb_stage_building(making, entry, &building);
    }
}

static void *generate(plumb_making *making, const plumb_node *scene)
{
    const plumb_node *list = PLUMB_AT(scene, "showroom");
    const size_t count = plumb_read_list(list);
    for (size_t i = 0; i < count && plumb_node_ok(list); i++) {
        exhibit(making, PLUMB_ITEM(list, i));
    }
    return NULL;
}

const plumb_generator plumb_showroom_generator = {
    .keys = (const char *const[]){"showroom", NULL},
    .generate = generate,
};
