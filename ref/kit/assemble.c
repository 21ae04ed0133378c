// Walls, floors and rooms.
#include "kit/assemble.h"

#define WALL_MODULE 2.0f

static bool runs_along_x(plumb_facing facing)
{
    return facing == PLUMB_FACING_FRONT || facing == PLUMB_FACING_BACK;
}

plumb_stretch plumb_outer_side(plumb_plot plot, plumb_facing side)
{
    const float lines[PLUMB_FACING_COUNT] = {plot.z1, plot.x1, plot.z0, plot.x0};
    return runs_along_x(side) ? (plumb_stretch){side, lines[side], plot.x0, plot.x1}
                              : (plumb_stretch){side, lines[side], plot.z0, plot.z1};
}

plumb_stretch plumb_inner_side(plumb_plot plot, plumb_facing side)
{
    plumb_stretch stretch = plumb_outer_side(plot, side);
    stretch.facing = (side + 2) % PLUMB_FACING_COUNT;
    return stretch;
}

plumb_stretch plumb_stretch_part(plumb_stretch stretch, float middle, float width)
{
    stretch.from = middle - 0.5f * width;
    stretch.to = middle + 0.5f * width;
    return stretch;
}

plumb_vec3 plumb_stretch_point(plumb_stretch stretch, float y, float out)
{
    const float middle = 0.5f * (stretch.from + stretch.to);
    const float across = stretch.line + (stretch.facing <= PLUMB_FACING_RIGHT ? out : -out);
    return runs_along_x(stretch.facing) ? (plumb_vec3){middle, y, across}
                                        : (plumb_vec3){across, y, middle};
}

plumb_level plumb_level_of(plumb_building *building, int storey)
{
    return (plumb_level){building, storey, (float)storey * building->storey_height,
                         building->storey_height, building->pieces.count};
}

size_t plumb_level_add(const plumb_level *level, plumb_piece piece, const plumb_paintwork *paint)
{
    piece.storey = level->storey;
    if (paint) {
        piece.finish = &paint->whole;
    }
    return plumb_add_piece(level->building, piece);
}

// Whether a piece's own x rises with the stretch's.
static bool runs_forwards(plumb_facing facing)
{
    return facing == PLUMB_FACING_FRONT || facing == PLUMB_FACING_LEFT;
}

plumb_piece plumb_piece_along(const plumb_level *level, const plumb_piece_kind *kind,
                              plumb_stretch stretch, float lift, plumb_vec2 height_and_depth)
{
    const float middle = 0.5f * (stretch.from + stretch.to), y = level->base + lift;
    return (plumb_piece){
        .kind = kind,
        .form.size = {stretch.to - stretch.from, height_and_depth.x, height_and_depth.y},
        .position = plumb_stretch_point(stretch, y, 0.5f * height_and_depth.y),
        .yaw = 90 * (float)stretch.facing,
        // The pictures run on from piece to piece.
        .custom = {runs_forwards(stretch.facing) ? middle : -middle, y, 0, 0},
        .room = PLUMB_OUTDOORS,
    };
}

// The piece that starts at `from`. The last takes in a short remainder.
static plumb_stretch module_at(plumb_stretch stretch, float from)
{
    stretch.from = from;
    if (stretch.to - from > WALL_MODULE + 0.75f) {
        stretch.to = from + WALL_MODULE;
    }
    return stretch;
}

void plumb_add_lining(const plumb_level *level, plumb_stretch stretch, int room,
                      plumb_lining_style style, const plumb_paintwork *paint)
{
    const bool forwards = runs_forwards(stretch.facing);
    const int first_corner = forwards ? PLUMB_LEFT_CORNER : PLUMB_RIGHT_CORNER;
    const int last_corner = forwards ? PLUMB_RIGHT_CORNER : PLUMB_LEFT_CORNER;
    for (plumb_stretch part = module_at(stretch, stretch.from); part.from < part.to;
         part = module_at(stretch, part.to)) {
        plumb_piece piece = plumb_piece_along(level, &plumb_lining_piece, part, 0,
                                              (plumb_vec2){level->height, PLUMB_LINING_DEPTH});
        piece.form.variant = (int)style | (part.from == stretch.from ? first_corner : 0) |
                             (part.to == stretch.to ? last_corner : 0);
        piece.custom.y = 0; // wainscot panels start at each floor
        piece.room = room;
        plumb_level_add(level, piece, paint);
    }
}

void plumb_add_facade(const plumb_level *level, plumb_stretch stretch, const plumb_paintwork *paint)
{
    for (plumb_stretch part = module_at(stretch, stretch.from); part.from < part.to;
         part = module_at(stretch, part.to)) {
        plumb_piece piece = plumb_piece_along(level, &plumb_facade_piece, part, 0,
                                              (plumb_vec2){level->height, PLUMB_FACADE_DEPTH});
        piece.form.variant = level->base == 0 ? PLUMB_FACADE_ON_GROUND : 0;
        plumb_level_add(level, piece, paint);
    }
}

void plumb_add_facades(const plumb_level *level, plumb_plot plot, const plumb_paintwork *paint)
{
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        plumb_stretch stretch = plumb_outer_side(plot, side);
        stretch.from -= PLUMB_FACADE_DEPTH;
        stretch.to += PLUMB_FACADE_DEPTH;
        plumb_add_facade(level, stretch, paint);
    }
}

static plumb_piece slab_piece(const plumb_level *level, const plumb_piece_kind *kind,
                              plumb_plot part, plumb_plot whole)
{
    const float top = kind == &plumb_ceiling_piece ? level->height - PLUMB_SLAB_DEPTH : 0;
    const float x = 0.5f * (part.x0 + part.x1), z = 0.5f * (part.z0 + part.z1);
    plumb_piece piece = {.kind = kind,
                         .form.size = {part.x1 - part.x0, PLUMB_SLAB_DEPTH, part.z1 - part.z0},
                         .position = {x, level->base + top - PLUMB_SLAB_DEPTH, z},
                         .custom = {x, z, 0, 0}};
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        if (plumb_outer_side(part, side).line == plumb_outer_side(whole, side).line) {
            piece.form.variant |= 1 << side;
        }
    }
    return piece;
}

// A floor or a ceiling, by `kind`, less the well unless that is all zeros.
static void add_slab(const plumb_level *level, const plumb_piece_kind *kind, plumb_plot plot,
                     plumb_plot well, int room, const plumb_paintwork *paint)
{
    if (well.x0 == well.x1) {
        well = (plumb_plot){plot.x0, plot.z0, plot.x0, plot.z0};
    }
    const plumb_plot parts[] = {{plot.x0, plot.z0, well.x0, plot.z1},
                                {well.x1, plot.z0, plot.x1, plot.z1},
                                {well.x0, plot.z0, well.x1, well.z0},
                                {well.x0, well.z1, well.x1, plot.z1}};
    for (size_t i = 0; i < PLUMB_COUNT(parts); i++) {
        if (parts[i].x0 < parts[i].x1 && parts[i].z0 < parts[i].z1) {
            plumb_piece piece = slab_piece(level, kind, parts[i], plot);
            piece.room = room;
            plumb_level_add(level, piece, paint);
        }
    }
}

// No grime gathers where a room runs on into the next.
static void open_up(plumb_piece *piece, unsigned open_sides)
{
    if (piece->kind != &plumb_lining_piece) {
        piece->form.variant &= ~(int)open_sides;
        return;
    }
    const int facing = (int)(piece->yaw / 90);
    if (open_sides & 1U << (facing + 1) % PLUMB_FACING_COUNT) {
        piece->form.variant &= ~PLUMB_RIGHT_CORNER;
    }
    if (open_sides & 1U << (facing + 3) % PLUMB_FACING_COUNT) {
        piece->form.variant &= ~PLUMB_LEFT_CORNER;
    }
}

int plumb_build_room(const plumb_level *level, const plumb_room_design *design)
{
    const plumb_plot plot = design->plot;
    const size_t first = level->building->pieces.count;
    float inset[PLUMB_FACING_COUNT];
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        inset[side] = design->open_sides & 1U << side ? 0 : PLUMB_LINING_DEPTH;
    }
    const int room = plumb_add_room(level->building,
                                    (plumb_room){
                                        .use = design->use,
                                        .storey = level->storey,
                                        .low = {plot.x0 + inset[PLUMB_FACING_LEFT], level->base,
                                                plot.z0 + inset[PLUMB_FACING_BACK]},
                                        .high = {plot.x1 - inset[PLUMB_FACING_RIGHT],
                                                 level->base + level->height - 2 * PLUMB_SLAB_DEPTH,
                                                 plot.z1 - inset[PLUMB_FACING_FRONT]},
                                    });
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        if (inset[side] > 0) {
            plumb_add_lining(level, plumb_inner_side(plot, side), room, design->style,
                             design->paint);
        }
    }
    add_slab(level, &plumb_floor_piece, plot, design->floor_well, room, design->paint);
    if (!design->no_ceiling) {
        add_slab(level, &plumb_ceiling_piece, plot, design->ceiling_well, room, design->paint);
    }
    for (size_t i = first; i < level->building->pieces.count; i++) {
        open_up(&level->building->pieces.items[i], design->open_sides);
    }
    return room;
}
