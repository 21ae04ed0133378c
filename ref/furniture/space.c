#include "furniture/space.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int centimetres(float metres)
{
    return (int)floorf(metres * 100 + 0.5f);
}

plumb_space plumb_space_between(plumb_vec3 low, plumb_vec3 high)
{
    return (plumb_space){centimetres(low.x),  centimetres(high.x), centimetres(low.y),
                         centimetres(high.y), centimetres(low.z),  centimetres(high.z)};
}

plumb_space plumb_space_of_piece(const plumb_piece *piece)
{
    plumb_vec3 low, high;
    plumb_piece_bounds(piece, &low, &high);
    return plumb_space_between(low, high);
}

plumb_space plumb_space_around(plumb_space a, plumb_space b)
{
    return (plumb_space){plumb_lesser(a.x0, b.x0), plumb_greater(a.x1, b.x1),
                         plumb_lesser(a.y0, b.y0), plumb_greater(a.y1, b.y1),
                         plumb_lesser(a.z0, b.z0), plumb_greater(a.z1, b.z1)};
}

int plumb_quarters_of(const plumb_piece *piece)
{
    return (int)floorf(fmodf(piece->yaw, 360) / 90 + 4.5f) % 4;
}

static int cell_below(int cm)
{
    return cm / PLUMB_CELL_CM - (cm % PLUMB_CELL_CM < 0);
}

static int cell_above(int cm)
{
    return -cell_below(-cm);
}

plumb_space plumb_space_on_grid(plumb_space s)
{
    const int cell = PLUMB_CELL_CM;
    return (plumb_space){cell * cell_above(s.x0), cell * cell_below(s.x1), s.y0, s.y1,
                         cell * cell_above(s.z0), cell * cell_below(s.z1)};
}

plumb_space plumb_space_turn(plumb_space s, int quarters)
{
    if (quarters & 2) {
        s = (plumb_space){-s.x1, -s.x0, s.y0, s.y1, -s.z1, -s.z0};
    }
    return quarters & 1 ? (plumb_space){s.z0, s.z1, s.y0, s.y1, -s.x1, -s.x0} : s;
}

bool plumb_bars_walker(plumb_piece_class piece_class, const plumb_space *box,
                       const plumb_space *room)
{
    if (box->y1 <= room->y0 + PLUMB_CELL_CM || box->y0 >= room->y0 + PLUMB_WALKER_HEIGHT_CM) {
        return false;
    }
    if (piece_class == PLUMB_PIECE_DECORATION) {
        return box->x1 - box->x0 > PLUMB_FLUSH_CM && box->z1 - box->z0 > PLUMB_FLUSH_CM;
    }
    return piece_class == PLUMB_PIECE_STAIR || piece_class == PLUMB_PIECE_FURNITURE ||
           (piece_class == PLUMB_PIECE_WALL && plumb_space_holds(room, box));
}

int plumb_well_storey(const plumb_building *building, const plumb_opening *opening)
{
    if (opening->kind != PLUMB_STAIRWAY || opening->rooms[1] == PLUMB_OUTDOORS) {
        return -1;
    }
    return plumb_greater(building->rooms.items[opening->rooms[0]].storey,
                         building->rooms.items[opening->rooms[1]].storey);
}

enum {
    OTHER_CELLS = PLUMB_WALKER_CM / PLUMB_CELL_CM - 1, // that the walker covers along a side
    WORD_BITS = 64,
};

plumb_places plumb_places_within(plumb_space s)
{
    return (plumb_places){cell_above(s.x0), cell_below(s.x1) - OTHER_CELLS, cell_above(s.z0),
                          cell_below(s.z1) - OTHER_CELLS};
}

plumb_places plumb_places_meeting(plumb_space s)
{
    return (plumb_places){cell_below(s.x0) - OTHER_CELLS, cell_above(s.x1),
                          cell_below(s.z0) - OTHER_CELLS, cell_above(s.z1)};
}

plumb_places plumb_places_in_both(plumb_places a, plumb_places b)
{
    const plumb_places both = {plumb_greater(a.x0, b.x0), plumb_lesser(a.x1, b.x1),
                               plumb_greater(a.z0, b.z0), plumb_lesser(a.z1, b.z1)};
    return both.x0 < both.x1 && both.z0 < both.z1 ? both : (plumb_places){0};
}

plumb_places plumb_places_to_use(plumb_space box, int quarters, plumb_reach reach)
{
    if (reach == PLUMB_REACH_AROUND) {
        return plumb_places_meeting(plumb_space_grow(box, PLUMB_ARM_CM, PLUMB_ARM_CM));
    }
    const plumb_space own = plumb_space_turn(box, -quarters);
    const int middle = (own.x0 + own.x1) / 2;
    const plumb_space front = {middle - 1, middle + 1, 0, 0, own.z1, own.z1 + PLUMB_CELL_CM};
    return plumb_places_meeting(plumb_space_turn(front, quarters));
}

static int rows_of(const plumb_grid *grid)
{
    return grid->bounds.z1 - grid->bounds.z0;
}

static size_t words_of(const plumb_grid *grid)
{
    return (size_t)rows_of(grid) * (size_t)grid->words;
}

plumb_grid plumb_grid_create(plumb_arena *arena, plumb_places bounds)
{
    plumb_grid grid = {.bounds = plumb_places_in_both(bounds, bounds)};
    grid.words = (grid.bounds.x1 - grid.bounds.x0 + WORD_BITS - 1) / WORD_BITS;
    grid.bits = PLUMB_NEW(arena, uint64_t, words_of(&grid) + 1);
    return grid;
}

void plumb_grid_copy(plumb_grid *to, const plumb_grid *from)
{
    memcpy(to->bits, from->bits, words_of(from) * sizeof(uint64_t));
}

// The part of `places` that is in the grid, counted from its corner.
static plumb_places local_part(const plumb_grid *grid, plumb_places places)
{
    const plumb_places b = grid->bounds;
    return plumb_places_in_both(
        (plumb_places){places.x0 - b.x0, places.x1 - b.x0, places.z0 - b.z0, places.z1 - b.z0},
        (plumb_places){0, b.x1 - b.x0, 0, b.z1 - b.z0});
}

static uint64_t mask_in_word(plumb_places local, int word)
{
    const int from = local.x0 - word * WORD_BITS, to = local.x1 - word * WORD_BITS;
    return (from > 0 ? ~0ULL << from : ~0ULL) & (to < WORD_BITS ? ~(~0ULL << to) : ~0ULL);
}

void plumb_grid_set(plumb_grid *grid, plumb_places places, bool value)
{
    const plumb_places p = local_part(grid, places);
    const int words = grid->words;
    for (int word = p.x0 / WORD_BITS; word * WORD_BITS < p.x1; word++) {
        const uint64_t mask = mask_in_word(p, word), set = value ? mask : 0;
        for (int z = p.z0; z < p.z1; z++) {
            grid->bits[z * words + word] = (grid->bits[z * words + word] & ~mask) | set;
        }
    }
}

bool plumb_grid_any(const plumb_grid *grid, plumb_places places)
{
    const plumb_places p = local_part(grid, places);
    for (int word = p.x0 / WORD_BITS; word * WORD_BITS < p.x1; word++) {
        const uint64_t mask = mask_in_word(p, word);
        for (int z = p.z0; z < p.z1; z++) {
            if (grid->bits[z * grid->words + word] & mask) {
                return true;
            }
        }
    }
    return false;
}

bool plumb_grid_nearest(const plumb_grid *grid, plumb_places places, plumb_places *out)
{
    const plumb_places p = local_part(grid, places);
    int least = INT_MAX;
    for (int word = p.x0 / WORD_BITS; word * WORD_BITS < p.x1; word++) {
        for (int row = p.z0; row < p.z1; row++) {
            uint64_t bits = grid->bits[row * grid->words + word] & mask_in_word(p, word);
            for (; bits; bits &= bits - 1) {
                const int x = grid->bounds.x0 + word * WORD_BITS + __builtin_ctzll(bits);
                const int z = grid->bounds.z0 + row;
                const int distance =
                    abs(2 * x + 1 - places.x0 - places.x1) + abs(2 * z + 1 - places.z0 - places.z1);
                if (distance < least) {
                    least = distance;
                    *out = (plumb_places){x, x + 1, z, z + 1};
                }
            }
        }
    }
    return least != INT_MAX;
}

// Each run of `open` that holds a bit of `seeds`: upwards by a carry, downwards by doubling.
static uint64_t runs_holding(uint64_t seeds, uint64_t open)
{
    uint64_t runs = (((open + seeds) ^ open) & open) | seeds;
    uint64_t through = open;
    for (int shift = 1; runs >> 1 & open & ~runs; shift *= 2) {
        runs |= runs >> shift & through;
        through &= through >> shift;
    }
    return runs;
}

static void spread_along_row(uint64_t *row, const uint64_t *open, int words)
{
    uint64_t carried = 0;
    for (int i = 0; i < words; i++) {
        row[i] = runs_holding(row[i] | (carried & open[i]), open[i]);
        carried = row[i] >> (WORD_BITS - 1);
    }
    for (int i = words - 2; i >= 0; i--) {
        row[i] = runs_holding(row[i] | (row[i + 1] << (WORD_BITS - 1) & open[i]), open[i]);
    }
}

// Carries what is reached from row to row, one way. Returns whether it added anything.
static bool sweep(plumb_grid *reached, const plumb_grid *open, int way, bool turning)
{
    const int words = open->words, rows = rows_of(open);
    bool grew = false;
    for (int i = 1; i < rows; i++) {
        const int first = (way > 0 ? i : rows - 1 - i) * words;
        uint64_t *row = reached->bits + first, added = 0;
        for (int word = 0; word < words; word++) {
            const uint64_t more = row[word - way * words] & open->bits[first + word] & ~row[word];
            row[word] |= more;
            added |= more;
        }
        if (added && turning) {
            spread_along_row(row, open->bits + first, words);
        }
        grew |= added != 0;
    }
    return grew;
}

void plumb_grid_flood(plumb_grid *reached, const plumb_grid *open)
{
    for (size_t i = 0; i < words_of(open); i++) {
        reached->bits[i] &= open->bits[i];
    }
    for (size_t first = 0; first < words_of(open); first += (size_t)open->words) {
        spread_along_row(reached->bits + first, open->bits + first, open->words);
    }
    sweep(reached, open, 1, true);
    for (int way = -1; sweep(reached, open, way, true);) {
        way = -way;
    }
}

bool plumb_grid_stride(plumb_grid *to, const plumb_grid *from, const plumb_grid *open,
                       plumb_grid *spare)
{
    plumb_grid_copy(spare, from);
    sweep(spare, open, 1, false);
    sweep(spare, open, -1, false);
    plumb_grid_copy(to, from);
    for (size_t first = 0; first < words_of(open); first += (size_t)open->words) {
        spread_along_row(to->bits + first, open->bits + first, open->words);
    }
    for (size_t i = 0; i < words_of(open); i++) {
        to->bits[i] |= spare->bits[i];
    }
    return memcmp(to->bits, from->bits, words_of(open) * sizeof(uint64_t)) != 0;
}
