// Finds places for the steps of a plan. An arrangement is worked out in a frame that is turned so
// that its wall is at low z.
#include "furniture/catalogue.h"
#include "furniture/plans.h"

#include <limits.h>

enum {
    MOST_NEEDED = 4,  // members that an arrangement needs
    MOST_WALKS = 12,  // that are tried for one copy, since a walk costs far more than a box
    FLOOR_TRIES = 48, // of places away from the walls
    MOST_COPIES = 24, // of an arrangement that is not in rows
    AISLE_CM = 100,
    LEG_ROOM_CM = 50,
    HANGING_GAP_CM = 6,  // beside whatever hangs
    PICTURE_GAP_CM = 35, // beside a picture that hangs alone
};

typedef struct frame {
    int quarters, x, z;
} frame;

typedef struct arranger {
    plumb_room_layout *layout;
    int32_t variant;
    uint32_t seed, draws;
    bool hasty;
    int met; // essential steps, up to the first that was not
    bool missed;
    plumb_space rooms[4], floors[4]; // in each frame: between the walls, and on the grid
    const plumb_room_step *step;
    size_t arrangement; // the index that its first item gets
    int walks_left;
    plumb_space focus; // the last essential arrangement's first piece
    int focus_quarters;
} arranger;

static int draw(arranger *a, int count)
{
    return (int)(plumb_hash(a->seed, a->draws++) % (uint32_t)count);
}

static bool hangs(const plumb_member *member)
{
    return member->model->traits & PLUMB_HANGS;
}

static plumb_space member_box(const plumb_member *member)
{
    const int width = member->width ? member->width : member->model->width;
    const int depth = member->depth ? member->depth : member->model->depth;
    const bool sideways = member->quarters & 1;
    return (plumb_space){member->x, member->x + (sideways ? depth : width),
                         0,         member->model->height,
                         member->z, member->z + (sideways ? width : depth)};
}

static plumb_space shifted(plumb_space s, int x, int y, int z)
{
    return (plumb_space){s.x0 + x, s.x1 + x, s.y0 + y, s.y1 + y, s.z0 + z, s.z1 + z};
}

static plumb_space space_in_front(const plumb_placed *item)
{
    if (item->model->reach != PLUMB_REACH_FRONT && !(item->model->traits & PLUMB_FACES_ROOM)) {
        return (plumb_space){0};
    }
    plumb_space front = plumb_space_turn(item->box, -item->quarters);
    front.z0 = front.z1;
    front.z1 += LEG_ROOM_CM;
    return plumb_space_turn(front, item->quarters);
}

// `carrier` is what an `on_top` member stands on.
static plumb_placed item_for(const arranger *a, const plumb_member *member, frame f,
                             const plumb_space *carrier)
{
    const plumb_space *room = &a->rooms[f.quarters];
    plumb_space box = member_box(member), claim;
    if (carrier) {
        const plumb_space below = plumb_space_turn(*carrier, -f.quarters);
        claim = box = shifted(box, below.x0, below.y1, below.z0);
    } else if (hangs(member)) {
        const int y = member->y < 0 ? room->y1 + member->y - box.y1 : room->y0 + member->y;
        box = shifted(box, f.x, y, room->z0);
        // It must not hide in the gap behind furniture, nor crowd its neighbours.
        const bool lone_picture =
            member->model == &plumb_model_picture && member == a->step->members;
        const int gap = lone_picture ? PICTURE_GAP_CM : HANGING_GAP_CM;
        claim = plumb_space_grow(box, box.z1 - box.z0 > PLUMB_FLUSH_CM ? 0 : gap, 0);
        claim.z1 = box.z1 > box.z0 + PLUMB_FLUSH_CM ? box.z1 : box.z0 + PLUMB_FLUSH_CM;
    } else {
        claim = box = shifted(box, f.x, room->y0, f.z);
    }
    const bool underfoot = !carrier && box.y1 < room->y0 + PLUMB_CELL_CM;
    plumb_placed item = {.model = member->model,
                         .box = plumb_space_turn(box, f.quarters),
                         .claim = plumb_space_turn(claim, f.quarters),
                         .underfoot = underfoot,
                         .spares_rugs = !underfoot,
                         .quarters = (f.quarters + member->quarters) % 4,
                         .arrangement = a->arrangement};
    const int margin = member == a->step->members ? a->step->margin : 0;
    item.front = margin ? plumb_space_grow(item.box, margin, margin) : space_in_front(&item);
    return item;
}

// Pieces of one model match throughout a room, unless the model varies.
static int32_t variant_for(arranger *a, const plumb_furniture_model *model)
{
    int32_t own = PLUMB_STYLE_A | PLUMB_STYLE_B | PLUMB_STYLE_C | PLUMB_STYLE_WATER;
    uint32_t luck = a->seed;
    for (const char *letter = model->kind.name; *letter; letter++) {
        luck = luck * 31 + (uint32_t)*letter;
    }
    if (model->traits & PLUMB_VARIES) {
        own |= PLUMB_STYLE_ACCENT;
        luck += a->draws++;
    }
    return (a->variant & ~own) | (int32_t)(plumb_hash(luck, 0) & own);
}

static bool add_items(arranger *a, plumb_placed *items, size_t count, size_t leader)
{
    const size_t first = a->layout->items.count;
    for (size_t i = 0; i < count; i++) {
        if (items[i].model->reach != PLUMB_REACH_NONE) {
            items[i].goal =
                plumb_places_to_use(items[i].box, items[i].quarters, items[i].model->reach);
        }
        items[i].leader = leader;
    }
    if (!plumb_layout_add(a->layout, items, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        a->layout->items.items[first + i].variant = variant_for(a, items[i].model);
    }
    return true;
}

static size_t needed_members(const plumb_room_step *step)
{
    size_t count = 0;
    while (count < step->member_count && count < MOST_NEEDED && !step->members[count].chance) {
        count++;
    }
    return count;
}

static void add_optional_members(arranger *a, frame f, size_t leader)
{
    size_t carrier = leader;
    bool carried = true;
    for (size_t i = needed_members(a->step); i < a->step->member_count; i++) {
        const plumb_member *member = &a->step->members[i];
        const size_t index = a->layout->items.count;
        bool added = false;
        if (plumb_era_suits(member->era, a->variant) && draw(a, 100) < member->chance &&
            (carried || !member->on_top)) {
            plumb_placed item = item_for(
                a, member, f, member->on_top ? &a->layout->items.items[carrier].box : NULL);
            added = plumb_layout_has_room(a->layout, &item) &&
                    add_items(a, &item, 1, member->on_top ? carrier : index);
        }
        if (!member->on_top && !hangs(member)) {
            carrier = index;
            carried = added;
        }
    }
}

static bool try_frame(arranger *a, frame f)
{
    const size_t count = needed_members(a->step), leader = a->layout->items.count;
    a->arrangement = leader;
    plumb_placed items[MOST_NEEDED];
    for (size_t i = 0; i < count; i++) {
        const plumb_member *member = &a->step->members[i];
        items[i] = item_for(a, member, f, i > 0 && member->on_top ? &items[0].box : NULL);
        items[i].essential = a->step->essential;
        if (!plumb_layout_has_room(a->layout, &items[i])) {
            return false;
        }
    }
    if (count == 0 || !add_items(a, items, count, leader)) {
        a->walks_left--;
        return false;
    }
    if (a->step->essential) {
        a->focus = items[0].box;
        a->focus_quarters = f.quarters;
    }
    add_optional_members(a, f, leader);
    return true;
}

// The origins in a frame at which the needed members are between the walls, ends included.
static plumb_space origins_in(const arranger *a, int quarters)
{
    const plumb_member *members = a->step->members;
    plumb_space all = member_box(members);
    for (size_t i = 1; i < needed_members(a->step); i++) {
        all = plumb_space_around(all, member_box(&members[i]));
    }
    const plumb_space floor = members->model->kind.piece_class == PLUMB_PIECE_DECORATION
                                  ? plumb_space_grow(a->rooms[quarters], -7, -7)
                                  : a->floors[quarters];
    return (plumb_space){floor.x0 - all.x0, floor.x1 - all.x1, 0, 0,
                         floor.z0 - all.z0, floor.z1 - all.z1};
}

// Tries along a wall, outwards from the origin `x`, and at most `range` from it.
static bool try_wall(arranger *a, int quarters, int x, int range)
{
    const plumb_space origins = origins_in(a, quarters);
    const int cell = PLUMB_CELL_CM;
    x = origins.x0 + (x - origins.x0) / cell * cell;
    for (int i = 0, distance = 0; distance <= range && a->walks_left > 0; i++) {
        distance = (i + 1) / 2 * cell;
        const int at = i % 2 ? x + distance : x - distance, walks = a->walks_left;
        if (x - distance < origins.x0 && x + distance > origins.x1) {
            break;
        }
        if (at >= origins.x0 && at <= origins.x1 &&
            try_frame(a, (frame){quarters, at, origins.z0})) {
            return true;
        }
        i += walks == a->walks_left ? 0 : 4; // what bars the way here would a step further
    }
    return false;
}

static bool try_corners(arranger *a)
{
    const int first = draw(a, 8);
    for (int i = 0; i < 8; i++) {
        const int corner = (first + 3 * i) % 8;
        const plumb_space origins = origins_in(a, corner / 2);
        if (try_wall(a, corner / 2, corner % 2 ? origins.x1 : origins.x0, 0)) {
            return true;
        }
    }
    return false;
}

// A long wall is likelier to come first.
static int draw_wall(arranger *a)
{
    const int width = a->rooms[0].x1 - a->rooms[0].x0, depth = a->rooms[0].z1 - a->rooms[0].z0;
    const int side = draw(a, width + depth + 1) >= width;
    return side + 2 * draw(a, 2);
}

static bool try_walls(arranger *a, plumb_position_rule spot, int range)
{
    const int first = draw_wall(a);
    for (int i = 0; i < 4; i++) {
        const int quarters = (first + i) % 4;
        const plumb_space origins = origins_in(a, quarters);
        const int span = origins.x1 - origins.x0;
        if (span < 0) {
            continue;
        }
        int along = spot == PLUMB_MID_WALL ? span / 2 : draw(a, span + 1);
        along = spot == PLUMB_IN_CORNER ? along % 2 * span : along;
        if (try_wall(a, quarters, origins.x0 + along, range)) {
            return true;
        }
    }
    return false;
}

// Tries a wall, outwards from where the first member is in line with `target`.
static bool try_in_line(arranger *a, int quarters, plumb_space target, int range)
{
    const plumb_space seen = plumb_space_turn(target, -quarters);
    const int middle = (seen.x0 + seen.x1 - member_box(a->step->members).x1) / 2;
    return try_wall(a, quarters, middle, range);
}

static bool try_beside_doors(arranger *a)
{
    for (size_t i = 0; i < 4 * a->layout->entrances.count; i++) {
        const plumb_entrance *door = &a->layout->entrances.items[i / 4];
        const int quarters = (int)(i % 4);
        const plumb_space hole = plumb_space_turn(door->hole, -quarters);
        if (door->has_door && hole.z1 <= a->rooms[quarters].z0 + 1 &&
            try_in_line(a, quarters, door->hole, hole.x1 - hole.x0 + PLUMB_ARM_CM)) {
            return true;
        }
    }
    return false;
}

static int long_way(const arranger *a)
{
    return a->rooms[0].x1 - a->rooms[0].x0 < a->rooms[0].z1 - a->rooms[0].z0;
}

// From 0 to `span` in whole cells, and at most `spread` from half way.
static int draw_near_middle(arranger *a, int span, int spread)
{
    const int range = 2 * spread < span ? 2 * spread : span;
    return ((span - range) / 2 + draw(a, range + 1)) / PLUMB_CELL_CM * PLUMB_CELL_CM;
}

static bool try_floor(arranger *a, bool central)
{
    for (int i = 0; i < FLOOR_TRIES && a->walks_left > 0; i++) {
        const int quarters = central ? (long_way(a) + (i % 4 == 3)) : draw(a, 4);
        const plumb_space o = origins_in(a, quarters);
        const int spread = central ? i * (5 + i / 4) : INT_MAX / 2;
        if (o.x1 < o.x0 || o.z1 < o.z0) {
            continue;
        }
        const int x = o.x0 + draw_near_middle(a, o.x1 - o.x0, spread);
        const int z = o.z0 + draw_near_middle(a, o.z1 - o.z0, spread);
        if (try_frame(a, (frame){quarters, x, z})) {
            return true;
        }
    }
    return false;
}

// Rows that have a gap stand free, facing one way. Others face each other across every second
// aisle, starting from a wall.
static int fill_rows(arranger *a, int most)
{
    const plumb_space size = member_box(a->step->members);
    const int way = (long_way(a) + 2 * draw(a, 2)) % 4, gap = a->step->gap;
    const plumb_space floor = plumb_space_grow(a->floors[way], -gap, -gap);
    int placed = 0;
    for (int z = floor.z0 + gap / 20 * 10, row = 0; z + size.z1 <= floor.z1; row++) {
        const bool facing_back = gap == 0 && row % 2 == 1;
        for (int x = floor.x0; x + size.x1 <= floor.x1 && placed < most;) {
            const bool fits =
                try_frame(a, facing_back ? (frame){(way + 2) % 4, -x - size.x1, -z - size.z1}
                                         : (frame){way, x, z});
            placed += fits;
            x += fits ? size.x1 + gap : 3 * PLUMB_CELL_CM;
        }
        z += size.z1 + (facing_back ? 0 : AISLE_CM + gap);
    }
    return placed;
}

static bool place_one(arranger *a)
{
    const plumb_position_rule spot = a->step->spot;
    a->walks_left = a->step->essential ? 3 * MOST_WALKS : MOST_WALKS;
    switch (spot) {
    case PLUMB_MID_WALL:
        return try_walls(a, spot, 50) || try_walls(a, spot, INT_MAX);
    case PLUMB_IN_CORNER:
        return try_corners(a) || try_walls(a, spot, INT_MAX);
    case PLUMB_OPPOSITE:
        return try_in_line(a, (a->focus_quarters + 2) % 4, a->focus, 120) ||
               try_walls(a, PLUMB_MID_WALL, INT_MAX);
    case PLUMB_ALONGSIDE:
        return try_in_line(a, a->focus_quarters, a->focus, INT_MAX);
    case PLUMB_BESIDE_DOOR:
        return try_beside_doors(a);
    case PLUMB_MID_FLOOR:
    case PLUMB_ON_FLOOR:
        return try_floor(a, spot == PLUMB_MID_FLOOR);
    default:
        return try_walls(a, spot, INT_MAX);
    }
}

static bool room_has(const plumb_room_layout *layout, const plumb_furniture_model *model)
{
    bool found = false;
    for (size_t i = 0; i < layout->items.count && !found; i++) {
        found = layout->items.items[i].model == model;
    }
    return found;
}

// Returns whether it placed what the step needs.
static bool take_step(arranger *a, const plumb_room_step *step)
{
    if (step->unless_there && room_has(a->layout, step->unless_there)) {
        return true;
    }
    const plumb_space *room = &a->layout->room;
    const int area = (room->x1 - room->x0) / 10 * ((room->z1 - room->z0) / 10) / 100;
    if (area < step->least_area || (step->chance && draw(a, 100) >= step->chance)) {
        return false;
    }
    const int needed = step->copies ? step->copies : 1;
    const int most = needed + (step->per_area ? area / step->per_area : 0);
    a->step = step;
    int placed = step->spot == PLUMB_IN_ROWS ? fill_rows(a, most) : 0;
    while (step->spot != PLUMB_IN_ROWS && placed < most && placed < MOST_COPIES && place_one(a)) {
        placed++;
    }
    return placed >= needed;
}

static void follow(arranger *a, const plumb_room_step *step)
{
    while ((step->members || step->plan) && !(a->missed && a->hasty)) {
        if (step->plan) {
            follow(a, step++->plan);
            continue;
        }
        bool done = false, essential = false;
        do {
            if (!done && plumb_era_suits(step->era, a->variant)) {
                done = take_step(a, step);
                essential = step->essential;
            }
        } while ((++step)->otherwise);
        a->missed |= essential && !done;
        a->met += essential && !a->missed;
    }
}

int plumb_arrange(plumb_room_layout *layout, const plumb_room_step *plan, int32_t room_variant,
                  uint32_t seed, bool hasty)
{
    arranger a = {.layout = layout, .variant = room_variant, .seed = seed, .hasty = hasty};
    for (int quarters = 0; quarters < 4; quarters++) {
        a.rooms[quarters] = plumb_space_turn(layout->room, -quarters);
        a.floors[quarters] = plumb_space_on_grid(a.rooms[quarters]);
    }
    follow(&a, plan);
    return a.missed ? a.met : INT_MAX;
}
