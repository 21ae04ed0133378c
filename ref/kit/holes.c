#include "kit/holes.h"

#include <math.h>

#define STEPS_PER_METRE 256.0f
#define STEPS 4096.0f
#define X_ORIGIN (-8.0f)

static float pack(float low, float high)
{
    const float first = plumb_clamp_float(floorf(low * STEPS_PER_METRE + 0.5f), 0, STEPS - 1);
    return first + STEPS * plumb_clamp_float(floorf(high * STEPS_PER_METRE + 0.5f), 0, STEPS - 1);
}

static plumb_vec2 unpack(float both)
{
    const float high = floorf(both / STEPS);
    return (plumb_vec2){(both - STEPS * high) / STEPS_PER_METRE, high / STEPS_PER_METRE};
}

static const plumb_paintwork *paintwork_of(const plumb_piece *piece)
{
    const plumb_finish *finish = piece->finish ? piece->finish : piece->kind->parts[0].finish;
    return finish && finish->material == plumb_paintwork_material ? finish->context : NULL;
}

int plumb_piece_holes(const plumb_piece *piece, plumb_hole holes[PLUMB_MOST_HOLES])
{
    const plumb_paintwork *paint = paintwork_of(piece);
    if (!paint || piece->finish != &paint->cut) {
        return 0;
    }
    const plumb_vec4 a = piece->color, b = piece->custom;
    const plumb_vec2 packed[PLUMB_MOST_HOLES] = {{a.x, a.y}, {a.z, a.w}, {b.z, b.w}};
    int count = 0;
    for (int i = 0; i < PLUMB_MOST_HOLES; i++) {
        const plumb_vec2 x = unpack(packed[i].x), y = unpack(packed[i].y);
        if (x.x < x.y && y.x < y.y) {
            holes[count++] = (plumb_hole){{x.x + X_ORIGIN, y.x}, {x.y + X_ORIGIN, y.y}};
        }
    }
    return count;
}

// Keeps those that touch the piece once they are moved by `shift`. They must fit.
static void set_holes(plumb_piece *piece, const plumb_hole *holes, int count, float shift)
{
    const float half = 0.5f * piece->form.size.x;
    plumb_vec2 packed[PLUMB_MOST_HOLES] = {{1, 1}, {1, 1}, {0, 0}};
    int kept = 0;
    for (int i = 0; i < count && kept < PLUMB_MOST_HOLES; i++) {
        const plumb_hole *hole = &holes[i];
        if (hole->low.x + shift < half && hole->high.x + shift > -half) {
            packed[kept++] =
                (plumb_vec2){pack(hole->low.x + shift - X_ORIGIN, hole->high.x + shift - X_ORIGIN),
                             pack(hole->low.y, hole->high.y)};
        }
    }
    const plumb_paintwork *paint = paintwork_of(piece);
    piece->finish = kept ? &paint->cut : &paint->whole;
    piece->color = (plumb_vec4){packed[0].x, packed[0].y, packed[1].x, packed[1].y};
    piece->custom.z = packed[2].x;
    piece->custom.w = packed[2].y;
}

// The left (-1) or right (1) half of a wall, with its holes.
static plumb_piece half_of(plumb_piece piece, float side, const plumb_hole *holes, int count)
{
    const float shift = 0.25f * side * piece.form.size.x;
    piece.form.size.x *= 0.5f;
    if (piece.kind == &plumb_lining_piece) {
        piece.form.variant &= ~(side < 0 ? PLUMB_RIGHT_CORNER : PLUMB_LEFT_CORNER);
    }
    piece.position =
        plumb_vec3_add(piece.position, plumb_turn((plumb_vec3){shift, 0, 0}, piece.yaw));
    piece.custom.x += shift;
    set_holes(&piece, holes, count, -shift);
    return piece;
}

// Whether the box meets the piece; if so, `hole` is that box in the piece's own space.
static bool find_hole(const plumb_piece *piece, plumb_vec3 low, plumb_vec3 high, plumb_hole *hole)
{
    const plumb_vec3 size = piece->form.size;
    const plumb_vec3 a = plumb_turn(plumb_vec3_sub(low, piece->position), -piece->yaw);
    const plumb_vec3 b = plumb_turn(plumb_vec3_sub(high, piece->position), -piece->yaw);
    *hole = (plumb_hole){{plumb_lesser_float(a.x, b.x), a.y}, {plumb_greater_float(a.x, b.x), b.y}};
    return hole->low.x < 0.5f * size.x && hole->high.x > -0.5f * size.x &&
           plumb_lesser_float(a.z, b.z) < 0 && plumb_greater_float(a.z, b.z) > 0;
}

static bool is_wall(const plumb_piece *piece)
{
    return piece->kind == &plumb_lining_piece || piece->kind == &plumb_facade_piece;
}

static bool takes_holes(const plumb_piece *piece)
{
    return (is_wall(piece) || piece->kind == &plumb_gable_piece ||
            piece->kind == &plumb_gable_lining_piece) &&
           paintwork_of(piece);
}

bool plumb_set_piece_holes(plumb_piece *piece, const plumb_hole *holes, int count)
{
    if (takes_holes(piece)) {
        set_holes(piece, holes, count, 0);
    }
    return takes_holes(piece);
}

const plumb_finish *plumb_uncut_finish(const plumb_finish *finish)
{
    const plumb_paintwork *paint =
        finish->material == plumb_paintwork_material ? finish->context : NULL;
    return paint && finish == &paint->cut ? &paint->whole : finish;
}

static bool can_be_cut(const plumb_piece *piece, plumb_vec3 through)
{
    return takes_holes(piece) &&
           fabsf(plumb_vec3_dot(plumb_turn((plumb_vec3){0, 0, 1}, piece->yaw), through)) > 0.5f;
}

bool plumb_cut_hole(plumb_building *building, size_t first_piece, plumb_vec3 low, plumb_vec3 high,
                    plumb_vec3 through)
{
    bool whole = true;
    for (size_t i = first_piece; i < building->pieces.count && !building->out_of_memory;) {
        plumb_piece *piece = &building->pieces.items[i];
        plumb_hole holes[PLUMB_MOST_HOLES], added;
        if (piece->position.y >= high.y || piece->position.y + piece->form.size.y <= low.y ||
            !can_be_cut(piece, through) || !find_hole(piece, low, high, &added)) {
            i++;
            continue;
        }
        const int count = plumb_piece_holes(piece, holes);
        if (count < PLUMB_MOST_HOLES) {
            holes[count] = added;
            set_holes(piece, holes, count + 1, 0);
            i++;
        } else if (is_wall(piece) && piece->form.size.x > PLUMB_GRID) {
            // Both halves are then looked at in their turn.
            const plumb_piece right = half_of(*piece, 1, holes, count);
            *piece = half_of(*piece, -1, holes, count);
            plumb_add_piece(building, right);
        } else {
            whole = false;
            i++;
        }
    }
    return whole;
}

static int wall_cuts(plumb_vec4 color, plumb_vec4 custom, plumb_cut out[PLUMB_MOST_CUTS])
{
    const float through = 1000;
    const plumb_piece wall = {.kind = &plumb_lining_piece,
                              .finish = &PLUMB_PAINT(PLAIN)->cut,
                              .color = color,
                              .custom = custom};
    plumb_hole holes[PLUMB_MOST_HOLES];
    const int count = plumb_piece_holes(&wall, holes);
    for (int i = 0; i < count; i++) {
        out[i] = (plumb_cut){{holes[i].low.x, holes[i].low.y, -through},
                             {holes[i].high.x, holes[i].high.y, through}};
    }
    return count;
}

const plumb_cutter plumb_wall_cutter = {"building_cut", wall_cuts};
