// Pitched roofs, and the holes that ruin leaves in them.
#include "house/parts.h"

#include <math.h>

#define TILE_METRES 1.125f

// Low where a roof gives way first: in broad patches, with ragged edges.
static float strength_at(const plumb_building *building, plumb_vec3 place)
{
    const float phase = 6 * plumb_random(building->seed, 0);
    const float patch = plumb_sin(0.8f * place.x + phase) * plumb_sin(0.7f * place.z + 2 * phase);
    return 0.25f + 0.25f * patch + 0.5f * plumb_luck_at(building, place);
}

// A board and its cover, unless they have fallen.
static void add_tile(const plumb_level *level, plumb_piece board, float up_slope,
                     const plumb_paintwork *inside)
{
    const float damage = plumb_damage_of(level->building).covers;
    const float strength = strength_at(level->building, board.position);
    plumb_piece cover = board;
    cover.kind = &plumb_cover_piece;
    cover.position.y += PLUMB_SLOPE_DEPTH;
    cover.form.size.y += PLUMB_COVER_DEPTH - PLUMB_SLOPE_DEPTH;
    cover.custom.y = up_slope;
    if (strength >= damage) {
        plumb_level_add(level, board, inside);
    }
    if (strength >= 1.2f * damage) {
        plumb_level_add(level, cover, NULL);
    }
}

static void add_slope(const plumb_level *level, plumb_stretch eave, float half_span, float pitch,
                      const plumb_paintwork *inside)
{
    const float length = eave.to - eave.from + 2 * PLUMB_EAVES, run = half_span + PLUMB_EAVES;
    const float columns = floorf(length / TILE_METRES), rows = floorf(run / TILE_METRES);
    const float width = length / columns, step = run / rows;
    const float lift = level->height - PLUMB_EAVES * pitch;
    for (int column = 0; column < (int)columns; column++) {
        const float middle = eave.from - PLUMB_EAVES + width * ((float)column + 0.5f);
        const plumb_stretch part = plumb_stretch_part(eave, middle, 0);
        plumb_piece piece =
            plumb_piece_along(level, &plumb_rafters_piece, part, 0, (plumb_vec2){0});
        piece.form.size = (plumb_vec3){width, run * pitch + PLUMB_SLOPE_DEPTH, run};
        piece.position = plumb_stretch_point(part, level->base + lift - PLUMB_SLOPE_DEPTH,
                                             PLUMB_EAVES - 0.5f * run);
        plumb_level_add(level, piece, NULL);
        piece.kind = &plumb_slope_piece;
        piece.form.size = (plumb_vec3){width, step * pitch + PLUMB_SLOPE_DEPTH, step};
        for (int row = 0; row < (int)rows; row++) {
            const float in = step * (float)row;
            piece.position = plumb_stretch_point(part, level->base + lift + in * pitch,
                                                 PLUMB_EAVES - in - 0.5f * step);
            piece.custom.y = -in;
            add_tile(level, piece, in * sqrtf(1 + pitch * pitch), inside);
        }
    }
}

static plumb_piece gable_over(const plumb_level *level, const plumb_piece_kind *kind,
                              plumb_stretch stretch, float pitch, float depth)
{
    const float rise = 0.5f * pitch * (stretch.to - stretch.from);
    return plumb_piece_along(level, kind, stretch, level->height, (plumb_vec2){rise, depth});
}

void plumb_line_gable(const plumb_level *level, plumb_stretch stretch, float pitch, int room,
                      const plumb_paintwork *paint)
{
    plumb_piece gable =
        gable_over(level, &plumb_gable_lining_piece, stretch, pitch, PLUMB_LINING_DEPTH);
    gable.room = room;
    gable.custom.y = level->height;
    plumb_level_add(level, gable, paint);
}

float plumb_add_roof(const plumb_level *level, const plumb_roof *roof, const plumb_paintwork *walls,
                     const plumb_paintwork *inside)
{
    float rise = 0;
    for (int turn = 0; turn < PLUMB_FACING_COUNT; turn += 2) {
        const plumb_facing eave = (roof->eave + turn) % PLUMB_FACING_COUNT;
        plumb_stretch end = plumb_outer_side(roof->plot, (eave + 1) % PLUMB_FACING_COUNT);
        const float half_span = 0.5f * (end.to - end.from);
        add_slope(level, plumb_outer_side(roof->plot, eave), half_span, roof->pitch, inside);
        end.from -= PLUMB_FACADE_DEPTH;
        end.to += PLUMB_FACADE_DEPTH;
        plumb_level_add(level,
                        gable_over(level, &plumb_gable_piece, end, roof->pitch, PLUMB_FACADE_DEPTH),
                        walls);
        rise = half_span * roof->pitch;
    }
    const float ridge = level->base + level->height + rise + PLUMB_SLOPE_DEPTH + PLUMB_COVER_DEPTH;
    const plumb_stretch eave = plumb_outer_side(roof->plot, roof->eave);
    const plumb_piece cap = {
        .kind = &plumb_roof_trim_piece,
        .form = {{eave.to - eave.from + 2 * PLUMB_EAVES + 0.0625f, 0.1875f, 0.1875f},
                 PLUMB_ROLE_COVER},
        .position = {0, ridge - 0.125f, 0},
        .yaw = 90 * (float)roof->eave,
        .room = PLUMB_OUTDOORS};
    plumb_level_add(level, cap, PLUMB_PAINT(PLAIN));
    return ridge;
}
