// Doors, windows, flights and sconces, put in their places.
#include "kit/assemble.h"
#include "kit/holes.h"

#define DOOR_HEIGHT 2.125f
#define DOOR_DEPTH 0.05f

typedef struct gap {
    plumb_opening_kind kind;
    plumb_stretch stretch;
    float lift, height;
    float front; // the depth of the leaf that the stretch faces
} gap;

// Cuts the walls and adds the opening. Gives the frame, which is not yet added.
static plumb_piece open_gap(const plumb_level *level, const gap *hole, const plumb_piece_kind *kind)
{
    plumb_piece frame =
        plumb_piece_along(level, kind, hole->stretch, hole->lift,
                          (plumb_vec2){hole->height, PLUMB_LINING_DEPTH + hole->front});
    frame.position = plumb_stretch_point(hole->stretch, frame.position.y,
                                         0.5f * (hole->front - PLUMB_LINING_DEPTH));
    plumb_opening opening = {.kind = hole->kind};
    plumb_piece_bounds(&frame, &opening.low, &opening.high);
    for (int side = 0; side < 2; side++) {
        const float out = side ? hole->front + 0.25f : -0.25f;
        opening.rooms[side] = plumb_room_holding(
            level->building, plumb_stretch_point(hole->stretch, level->base + 0.5f, out));
    }
    if (!plumb_cut_hole(level->building, level->first_piece, opening.low, opening.high,
                        plumb_turn((plumb_vec3){0, 0, 1}, frame.yaw))) {
        level->building->lacks_a_hole = true;
    }
    if (opening.rooms[0] != PLUMB_OUTDOORS) {
        plumb_add_opening(level->building, opening);
    }
    frame.room = opening.rooms[0];
    return frame;
}

void plumb_build_door(const plumb_level *level, const plumb_door_design *design)
{
    const gap hole = {PLUMB_DOORWAY, design->hole, 0,
                      design->height > 0 ? design->height : DOOR_HEIGHT,
                      design->outer ? PLUMB_FACADE_DEPTH : PLUMB_LINING_DEPTH};
    const plumb_piece frame = open_gap(level, &hole, &plumb_door_frame_piece);
    plumb_level_add(level, frame, NULL);
    if (design->leaf == PLUMB_DOOR_NONE) {
        return;
    }
    plumb_piece leaf = frame;
    leaf.kind = &plumb_door_piece;
    leaf.form.size.z = DOOR_DEPTH;
    if (design->leaf == PLUMB_DOOR_OPEN) {
        leaf.form.size.x -= 0.125f;
        leaf.form.size.y -= 0.0625f;
        const plumb_vec3 swung = {0.5f * frame.form.size.x + 0.01f, 0,
                                  -0.5f * (frame.form.size.z + leaf.form.size.x) - 0.04f};
        leaf.position = plumb_vec3_add(frame.position, plumb_turn(swung, frame.yaw));
        leaf.yaw += 90;
    }
    plumb_level_add(level, leaf, design->paint);
}

void plumb_build_window(const plumb_level *level, const plumb_window_design *design)
{
    const gap hole = {PLUMB_WINDOW, design->hole, design->sill, design->height, PLUMB_FACADE_DEPTH};
    plumb_piece frame = open_gap(level, &hole, &plumb_window_frame_piece);
    plumb_piece pane = frame;
    frame.form.variant = PLUMB_LIGHTS(design->columns & 15, design->rows & 15);
    plumb_level_add(level, frame, NULL);
    if (!design->broken) {
        pane.kind = &plumb_pane_piece;
        pane.form.size.z = 0;
        pane.form.variant = design->cracked && !design->glass
                                ? frame.form.variant
                                : design->glass == &plumb_glass_block_finish;
        pane.finish = design->glass;
        pane.custom = (plumb_vec4){0};
        plumb_level_add(level, pane, NULL);
    }
}

void plumb_build_flight(const plumb_level *level, plumb_plot plot, plumb_facing foot, int rails,
                        int room)
{
    const plumb_stretch first_step = plumb_outer_side(plot, foot);
    const plumb_stretch side = plumb_outer_side(plot, (foot + 1) % PLUMB_FACING_COUNT);
    const float run = side.to - side.from;
    const plumb_piece flight = {
        .kind = &plumb_flight_piece,
        .form = {{first_step.to - first_step.from, level->height, run}, rails},
        .position = plumb_stretch_point(first_step, level->base, -0.5f * run),
        .yaw = 90 * (float)foot,
        .room = room,
    };
    plumb_level_add(level, flight, NULL);
}

void plumb_add_stairway(const plumb_level *upper, plumb_plot well, int lower_room, int upper_room)
{
    plumb_add_opening(upper->building,
                      (plumb_opening){PLUMB_STAIRWAY,
                                      {lower_room, upper_room},
                                      {well.x0, upper->base - 2 * PLUMB_SLAB_DEPTH, well.z0},
                                      {well.x1, upper->base, well.z1}});
}

void plumb_add_railing(const plumb_level *level, plumb_stretch stretch, int room)
{
    plumb_piece railing =
        plumb_piece_along(level, &plumb_railing_piece, stretch, 0, (plumb_vec2){1, 0.0625f});
    railing.room = room;
    plumb_level_add(level, railing, NULL);
}

void plumb_build_sconce(const plumb_level *level, plumb_stretch stretch, int room)
{
    const plumb_vec3 size = {0.17f, 0.34f, 0.25f};
    const plumb_piece sconce = {
        .kind = &plumb_sconce_piece,
        .form.size = size,
        .position =
            plumb_stretch_point(stretch, level->base + 1.65f, PLUMB_LINING_DEPTH + 0.5f * size.z),
        .yaw = 90 * (float)stretch.facing,
        .room = room,
    };
    const size_t piece = plumb_level_add(level, sconce, NULL);
    const plumb_vec3 anchor =
        plumb_stretch_point(stretch, level->base + 1.9f, PLUMB_LINING_DEPTH + 0.4f);
    plumb_add_sconce(level->building, (plumb_sconce){room, piece, anchor});
}
