// What a design must obey, and what follows from it.
#include "pieces/design.h"

#include "furniture/furniture.h"
#include "furniture/walker.h"
#include "kit/assemble.h"
#include "kit/holes.h"
#include "pieces/boxes.h"

#include <math.h>

// Lengths are multiples of PLUMB_GRID, and a plan is centred on its origin.
#define SHELL_GRID (0.5f * PLUMB_GRID)
#define SLACK 0.0005f // as a number is typed

#define LONGEST_WALL 15.0f // a hole's place in its wall is packed into 16 m

enum {
    MOST_SPLITS = 1024, // of walls that have no room for another hole
};

size_t plumb_cut_by_frames(plumb_building *building)
{
    const size_t count = building->pieces.count;
    for (size_t i = 0; i < count; i++) {
        const plumb_piece frame = building->pieces.items[i];
        const plumb_extent box = plumb_extent_of(&frame);
        const bool cuts =
            frame.kind == &plumb_door_frame_piece || frame.kind == &plumb_window_frame_piece;
        if (cuts && !plumb_cut_hole(building, 0, box.low, box.high,
                                    plumb_turn((plumb_vec3){0, 0, 1}, frame.yaw))) {
            return i;
        }
        if (building->pieces.count > count + MOST_SPLITS) {
            return i;
        }
    }
    return SIZE_MAX;
}

// In millimetres, which print the same in every locale.
static void check_line(const plumb_node *node, const plumb_piece *piece, const char *what,
                       char axis, float at, float grid)
{
    const float nearest = roundf(at / grid) * grid;
    if (fabsf(at - nearest) > SLACK) {
        plumb_node_fail(
            node, PLUMB_ERROR_INPUT,
            "this %s is off the grid: %s is at %c = %ld mm, and the nearest line of its "
            "%ld mm grid is at %ld mm",
            piece->kind->name, what, axis, lroundf(1000 * at), lroundf(1000 * grid),
            lroundf(1000 * nearest));
    }
}

static void check_edges(const plumb_node *node, const plumb_piece *piece, float grid)
{
    const plumb_extent box = plumb_extent_of(piece);
    check_line(node, piece, "an edge", 'x', box.low.x, grid);
    check_line(node, piece, "an edge", 'x', box.high.x, grid);
    check_line(node, piece, "an edge", 'z', box.low.z, grid);
    check_line(node, piece, "an edge", 'z', box.high.z, grid);
}

static void check_wall(const plumb_node *node, const plumb_piece *piece)
{
    const plumb_vec3 front = plumb_turn((plumb_vec3){0, 0, 1}, piece->yaw);
    const plumb_vec3 back =
        plumb_vec3_sub(piece->position, plumb_vec3_scale(front, 0.5f * piece->form.size.z));
    if (piece->form.size.x > LONGEST_WALL || piece->form.size.y > LONGEST_WALL) {
        plumb_node_fail(node, PLUMB_ERROR_LIMIT, "a piece of wall is at most %d m long and high",
                        (int)LONGEST_WALL);
    }
    const bool faces_x = front.x != 0;
    check_line(node, piece, "its back", faces_x ? 'x' : 'z', faces_x ? back.x : back.z, SHELL_GRID);
}

static void check_grid(const plumb_node *node, const plumb_piece *piece)
{
    const plumb_piece_kind *kind = piece->kind;
    if (kind->piece_class != PLUMB_PIECE_DECORATION && fmodf(piece->yaw, 90) != 0) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "this %s is off the grid: only a decoration takes a yaw that is not a "
                        "multiple of 90",
                        kind->name);
    } else if (kind == &plumb_lining_piece || kind == &plumb_facade_piece) {
        check_wall(node, piece);
    } else if (kind == &plumb_floor_piece || kind == &plumb_ceiling_piece ||
               kind == &plumb_flight_piece) {
        check_edges(node, piece, SHELL_GRID);
    } else if (kind->piece_class == PLUMB_PIECE_FURNITURE ||
               kind->piece_class == PLUMB_PIECE_PATH) {
        check_edges(node, piece, PLUMB_FURNITURE_GRID);
    }
}

// The walker knows a room's furniture by its `room`.
static void check_room(const plumb_node *node, const plumb_piece *piece,
                       const plumb_building *building)
{
    if (piece->kind->piece_class != PLUMB_PIECE_FURNITURE) {
        return;
    }
    const int room =
        plumb_room_holding(building, plumb_vec3_add(piece->position, (plumb_vec3){0, 0.1f, 0}));
    const int storey = room == PLUMB_OUTDOORS ? 0 : building->rooms.items[room].storey;
    if (room != PLUMB_OUTDOORS && (room != piece->room || storey != piece->storey)) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "where this %s stands, it needs \"room\": %d and \"storey\": %d",
                        piece->kind->name, room, storey);
    }
}

void plumb_check_design(const plumb_node *pieces, const plumb_building *building)
{
    for (size_t i = 0; i < building->pieces.count && plumb_node_ok(pieces); i++) {
        check_grid(PLUMB_ITEM(pieces, i), &building->pieces.items[i]);
        check_room(PLUMB_ITEM(pieces, i), &building->pieces.items[i], building);
    }
    size_t unreached = 0;
    if (plumb_node_ok(pieces) &&
        plumb_node_check(pieces,
                         plumb_find_unreached(building, &unreached, &pieces->source->cause)) &&
        unreached < building->pieces.count) {
        const plumb_piece *piece = &building->pieces.items[unreached];
        plumb_node_fail(
            PLUMB_ITEM(pieces, unreached), PLUMB_ERROR_INPUT,
            "nobody can reach this %s: %s needs a clear way, 0.7 m wide, from the outer "
            "door or the stair of storey %d",
            piece->kind->name,
            plumb_piece_reach(piece) == PLUMB_REACH_FRONT ? "its front" : "some side",
            piece->storey);
    }
}
