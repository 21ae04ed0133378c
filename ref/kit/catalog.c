// The finishes, and finding kinds and finishes by name.
#include "kit/catalog.h"

#include "building/shapes.h"
#include "plumbline/json.h"

#include <string.h>

// How far world noise moves the thresholds of instanced outside pieces.
#define FACADE_SPREAD 0.75

// A calibration: see docs/houses.md.
static const double wear_of_state[] = {
    [PLUMB_PEAK] = 0, [PLUMB_DECLINING] = 0.48, [PLUMB_DECAYED] = 0.65, [PLUMB_DEAD] = 1};

// The shader's `role_pictures` or `role_paints`, up to the last role that has a coat.
static json_t *coat_list(const plumb_paintwork *paint, bool pictures)
{
    int count = PLUMB_ROLE_COUNT;
    while (count > 1 && paint->coats[count - 1].metres == 0 &&
           plumb_vec3_length(paint->coats[count - 1].color) == 0) {
        count--;
    }
    json_t *list = json_array();
    for (const plumb_coat *coat = paint->coats; coat < paint->coats + count; coat++) {
        list = plumb_json_append(list, pictures
                                           ? json_pack("[if]", coat->picture, (double)coat->metres)
                                           : plumb_json_vec3(coat->color));
    }
    return list;
}

json_t *plumb_paintwork_material(const plumb_finish *finish, const plumb_building *building)
{
    const plumb_paintwork *paint = finish->context;
    const int look = paint->look == PLUMB_BUILDINGS_LOOK ? (int)building->look : paint->look;
    json_t *params = json_pack(
        "{sf sI ss ss sf sb so so}", "wear", wear_of_state[building->state], "seed",
        (json_int_t)(building->seed & INT32_MAX), "room", plumb_look_names[look], "cover",
        plumb_roofing_names[building->roofing], "facade_spread", FACADE_SPREAD, "shift_patterns",
        true, "role_pictures", coat_list(paint, true), "role_paints", coat_list(paint, false));
    if (building->params && json_object_update(params, (json_t *)building->params) != 0) {
        json_decref(params);
        return NULL;
    }
    return json_pack("{ss so}", "shader", finish == &paint->cut ? "building_cut" : "building",
                     "params", params);
}

#define PAINT(index, name, look, ...)                                                              \
    [PLUMB_PAINT_##index] =                                                                        \
        PLUMB_PAINTWORK(plumb_paints[PLUMB_PAINT_##index], name, look, __VA_ARGS__)
#define COAT(role, picture, metres, ...)                                                           \
    [PLUMB_ROLE_##role] = {PLUMB_PICTURE_##picture, metres, {__VA_ARGS__}}
#define OUTSIDE(index, name, picture, metres, ...)                                                 \
    PAINT(index, name, PLUMB_LOOK_PARLOUR, COAT(NONE, picture, metres, __VA_ARGS__))
#define WOOD(index, name, r, g, b)                                                                 \
    PAINT(index, name, PLUMB_LOOK_PARLOUR, COAT(FRAME, PLASTER, 1, r, g, b),                       \
          COAT(WAINSCOT, PLASTER, 1, 0.68f * (r), 0.68f * (g), 0.68f * (b)))

const plumb_paintwork plumb_paints[PLUMB_PAINT_COUNT] = {
    PAINT(PLAIN, "plain", PLUMB_BUILDINGS_LOOK, {0}),
    PAINT(ATTIC, "attic", PLUMB_LOOK_ATTIC, {0}),
    PAINT(ROSE_PAPER, "rose_paper", PLUMB_LOOK_PARLOUR,
          COAT(LINING, WALLPAPER, 0.6f, 0.58f, 0.33f, 0.28f),
          COAT(WAINSCOT, PANELS, 1, 0.76f, 0.7f, 0.58f)),
    PAINT(BLUE_PAPER, "blue_paper", PLUMB_LOOK_PARLOUR,
          COAT(LINING, WALLPAPER, 0.6f, 0.3f, 0.4f, 0.53f),
          COAT(WAINSCOT, PANELS, 1, 0.76f, 0.7f, 0.58f)),
    PAINT(KITCHEN, "kitchen", PLUMB_LOOK_PARLOUR, COAT(LINING, PLASTER, 2, 0.78f, 0.66f, 0.4f),
          COAT(WAINSCOT, TILE, 1, 0.76f, 0.76f, 0.7f), COAT(FLOOR, TILE, 2, 0.42f, 0.2f, 0.12f)),
    PAINT(TILE, "tile", PLUMB_LOOK_PARLOUR, COAT(LINING, PLASTER, 2, 0.72f, 0.78f, 0.76f),
          COAT(WAINSCOT, TILE, 1, 0.34f, 0.55f, 0.55f), COAT(FLOOR, TILE, 1.6f, 0.7f, 0.7f, 0.66f)),
    PAINT(CARPET, "carpet", PLUMB_LOOK_OFFICE, COAT(LINING, PLASTER, 2, 0.74f, 0.68f, 0.56f),
          COAT(FLOOR, WALLPAPER, 0.5f, 0.26f, 0.07f, 0.07f)),
    OUTSIDE(RED_BRICK, "red_brick", BRICK, 1.5f, 0.5f, 0.2f, 0.12f),
    OUTSIDE(YELLOW_BRICK, "yellow_brick", BRICK, 1.5f, 0.68f, 0.5f, 0.27f),
    OUTSIDE(CREAM, "cream", PLASTER, 2, 0.78f, 0.64f, 0.42f),
    OUTSIDE(PINK, "pink", PLASTER, 2, 0.72f, 0.42f, 0.33f),
    OUTSIDE(WHITE, "white", PLASTER, 2, 0.8f, 0.78f, 0.7f),
    OUTSIDE(BLUE_BOARDS, "blue_boards", BOARDS, 1.5f, 0.3f, 0.44f, 0.52f),
    OUTSIDE(ASHLAR, "ashlar", BRICK, 5.4f, 0.56f, 0.51f, 0.42f),
    OUTSIDE(STONE, "stone", PLASTER, 1.5f, 0.6f, 0.56f, 0.48f),
    WOOD(GREEN_WOOD, "green_wood", 0.05f, 0.16f, 0.1f),
    WOOD(RED_WOOD, "red_wood", 0.3f, 0.04f, 0.03f),
    WOOD(DARK_WOOD, "dark_wood", 0.19f, 0.095f, 0.045f),
    OUTSIDE(GRASS, "grass", PLASTER, 5, 0.13f, 0.2f, 0.06f),
    OUTSIDE(COBBLES, "cobbles", SLATE, 1.5f, 0.2f, 0.195f, 0.19f),
    OUTSIDE(FLAGS, "flags", TILE, 6, 0.42f, 0.39f, 0.35f),
    PAINT(LEAVES, "leaves", PLUMB_LOOK_PARLOUR, COAT(NONE, WALLPAPER, 0.9f, 0.15f, 0.28f, 0.08f),
          COAT(FRAME, PLASTER, 1, 0.12f, 0.08f, 0.05f)),
};

static const plumb_paintwork glass_block = PLUMB_PAINTWORK(
    glass_block, "glass_block", PLUMB_LOOK_PARLOUR, COAT(NONE, TILE, 1.6f, 0.68f, 0.86f, 0.9f));

const plumb_finish plumb_glass_block_finish = {.name = "glass_block",
                                               .casts_no_shadow = true,
                                               .material = plumb_paintwork_material,
                                               .context = &glass_block};

const plumb_piece_kind *const plumb_kit_kinds[] = {&plumb_lining_piece,
                                                   &plumb_facade_piece,
                                                   &plumb_gable_piece,
                                                   &plumb_gable_lining_piece,
                                                   &plumb_floor_piece,
                                                   &plumb_ceiling_piece,
                                                   &plumb_slope_piece,
                                                   &plumb_cover_piece,
                                                   &plumb_rafters_piece,
                                                   &plumb_flight_piece,
                                                   &plumb_spire_piece,
                                                   &plumb_stack_piece,
                                                   &plumb_railing_piece,
                                                   &plumb_door_frame_piece,
                                                   &plumb_window_frame_piece,
                                                   &plumb_door_piece,
                                                   &plumb_pane_piece,
                                                   &plumb_sconce_piece,
                                                   &plumb_trim_piece,
                                                   &plumb_roof_trim_piece,
                                                   &plumb_paving_piece,
                                                   &plumb_rubble_piece,
                                                   &plumb_tree_piece,
                                                   &plumb_street_lamp_piece,
                                                   NULL};

const plumb_piece_kind *plumb_kit_kind_named(const char *name)
{
    const plumb_piece_kind *const *kind = plumb_kit_kinds;
    while (*kind && strcmp((*kind)->name, name) != 0) {
        kind++;
    }
    return *kind;
}

const plumb_finish *plumb_kit_finish_named(const char *name)
{
    const plumb_finish *const glass[] = {&plumb_pane_finish, &plumb_lamp_glass_finish,
                                         &plumb_glass_block_finish};
    for (size_t i = 0; i < PLUMB_COUNT(glass); i++) {
        if (strcmp(glass[i]->name, name) == 0) {
            return glass[i];
        }
    }
    for (const plumb_paintwork *paint = plumb_paints; paint < plumb_paints + PLUMB_PAINT_COUNT;
         paint++) {
        if (strcmp(paint->whole.name, name) == 0) {
            return &paint->whole;
        }
        if (strcmp(paint->cut.name, name) == 0) {
            return &paint->cut;
        }
    }
    return NULL;
}

// ---- A piece by itself, as a scene's mesh

typedef struct piece_params {
    int32_t kind;
    plumb_form form;
} piece_params;

static plumb_status generate_piece(const void *block, plumb_mesh **out, plumb_error *err)
{
    const piece_params *params = block;
    return plumb_kit_kinds[params->kind]->parts[0].generate(&params->form, out, err);
}

static const plumb_choice kind_choices[] = {
    {"lining", 0},  {"facade", 1},  {"gable", 2},    {"gable_lining", 3}, {"floor", 4},
    {"ceiling", 5}, {"slope", 6},   {"cover", 7},    {"rafters", 8},      {"flight", 9},
    {"spire", 10},  {"stack", 11},  {"railing", 12}, {"door_frame", 13},  {"window_frame", 14},
    {"door", 15},   {"pane", 16},   {"sconce", 17},  {"trim", 18},        {"roof_trim", 19},
    {"paving", 20}, {"rubble", 21}, {"tree", 22},    {"street_lamp", 23}, {0}};

static const plumb_param piece_table[] = {
    {.name = "kind",
     .doc = "of the kit's",
     .type = PLUMB_PARAM_INT,
     .offset = offsetof(piece_params, kind),
     .choices = kind_choices,
     .high = (int)PLUMB_COUNT(kind_choices) - 2,
     .strict_range = true},
    {.name = "size",
     .doc = "of its box",
     .offset = offsetof(piece_params, form.size),
     .rows = 3,
     .initial = PLUMB_INITIAL(2, 3, 0.0625),
     .high = 64,
     .strict_range = true},
    {.name = "variant",
     .doc = "its meaning depends on the kind",
     .type = PLUMB_PARAM_INT,
     .offset = offsetof(piece_params, form.variant)},
};

const plumb_shape plumb_piece_shape = PLUMB_SHAPE("piece", piece_params, piece_table,
                                                  generate_piece, "One piece of the building kit");
