#include "pieces/peek.h"

#include "furniture/walker.h"
#include "kit/catalog.h"
#include "plumbline/json.h"

#include <math.h>

#define WALL_CLEARANCE 0.15f // keeps a path's volume out of the walls that it runs along or through
#define SAME_WALL 0.02f      // the widest gap within one
#define ON_WALL 0.2f         // the widest gap between a wall and what goes with it
#define LOW_FURNITURE 1.3f   // what is lower hides little of someone behind it
#define STUMP_HEIGHT 0.3125f

typedef enum part {
    STAYS,
    OVERHEAD,
    WALL,
    FIXTURE,  // it goes with a wall, if it is near one
    STANDING, // tall furniture
    ORNAMENT, // it goes with what it stands on or hangs from
} part;

typedef struct member {
    part part;
    plumb_extent box;
    bool along_x;
    size_t group; // a member of the same, and in the end the first
    bool leads;   // its box counts for its group
    bool hidden;  // of a group's first member
} member;

typedef struct peeker {
    plumb_building *building;
    int storey;
    float floor, wall_top;
    member *members; // beside the pieces
    PLUMB_LIST(size_t) on_storey;
    PLUMB_LIST(plumb_extent) volume;
} peeker;

// ---- In front

// Narrows `range` to the t for which start + t * slope is positive.
static void keep_positive(float start, float slope, float range[2])
{
    if (slope > 0) {
        range[0] = plumb_greater_float(range[0], -start / slope);
    } else if (slope < 0) {
        range[1] = plumb_lesser_float(range[1], -start / slope);
    } else if (start <= 0) {
        range[1] = -1;
    }
}

// The volume is swept towards the camera, shrinking to it unless the view is orthographic. On each
// axis, the times at which it overlaps the box are an interval.
bool plumb_stands_in_front(const plumb_extent *box, const plumb_extent *volume,
                           const plumb_viewpoint *view)
{
    const plumb_vec3 back = plumb_vec3_scale(view->forward, -1);
    const bool flat = view->orthographic;
    const plumb_vec3 low_step = flat ? back : plumb_vec3_sub(view->position, volume->low);
    const plumb_vec3 high_step = flat ? back : plumb_vec3_sub(view->position, volume->high);
    const plumb_vec3 below = plumb_vec3_sub(box->high, volume->low);
    const plumb_vec3 above = plumb_vec3_sub(volume->high, box->low);
    float range[2] = {0, flat ? INFINITY : 1};
    keep_positive(below.x, -low_step.x, range);
    keep_positive(below.y, -low_step.y, range);
    keep_positive(below.z, -low_step.z, range);
    keep_positive(above.x, high_step.x, range);
    keep_positive(above.y, high_step.y, range);
    keep_positive(above.z, high_step.z, range);
    return range[0] < range[1];
}

// Adds the part of a box that is in the room and clear of its walls, as high as someone walking.
static bool add_volume(peeker *self, const plumb_room *room, plumb_extent box)
{
    box.low =
        (plumb_vec3){plumb_greater_float(box.low.x, room->low.x + WALL_CLEARANCE), room->low.y,
                     plumb_greater_float(box.low.z, room->low.z + WALL_CLEARANCE)};
    box.high = (plumb_vec3){plumb_lesser_float(box.high.x, room->high.x - WALL_CLEARANCE),
                            room->low.y + PLUMB_WALKER_HEIGHT,
                            plumb_lesser_float(box.high.z, room->high.z - WALL_CLEARANCE)};
    if (box.low.x >= box.high.x || box.low.z >= box.high.z) {
        return false;
    }
    plumb_extent *added = PLUMB_APPEND(self->building->arena, &self->volume);
    self->building->out_of_memory |= !added;
    if (added) {
        *added = box;
    }
    return true;
}

// A room with no path counts as a whole.
static void find_volume(peeker *self)
{
    const plumb_building *building = self->building;
    for (size_t r = 0; r < building->rooms.count; r++) {
        const plumb_room *room = &building->rooms.items[r];
        bool has_path = false;
        for (size_t i = 0; i < self->on_storey.count && room->storey == self->storey; i++) {
            const size_t index = self->on_storey.items[i];
            if (building->pieces.items[index].kind->piece_class == PLUMB_PIECE_PATH) {
                has_path |= add_volume(self, room, self->members[index].box);
            }
        }
        if (room->storey == self->storey && !has_path) {
            add_volume(self, room, (plumb_extent){room->low, room->high});
        }
    }
}

// ---- Groups

// The shell of a tall room on a lower storey reaches it too.
static bool is_on_storey(const peeker *self, const plumb_piece *piece, const plumb_extent *box)
{
    const bool is_shell = piece->kind->piece_class <= PLUMB_PIECE_PANE;
    return piece->storey == self->storey ||
           (piece->storey < self->storey && is_shell && box->high.y > self->floor + STUMP_HEIGHT);
}

static part part_of(const peeker *self, const plumb_piece *piece, const plumb_extent *box)
{
    if (!is_on_storey(self, piece, box)) {
        return piece->storey > self->storey ? OVERHEAD : STAYS;
    }
    const bool on_top = self->storey + 1 == self->building->storeys;
    switch (piece->kind->piece_class) {
    case PLUMB_PIECE_WALL:
        return WALL;
    case PLUMB_PIECE_CEILING:
        return OVERHEAD;
    case PLUMB_PIECE_ROOF:
        if (piece->kind == &plumb_gable_piece || piece->kind == &plumb_gable_lining_piece) {
            return WALL;
        }
        return on_top || box->high.y >= self->wall_top ? OVERHEAD : FIXTURE;
    case PLUMB_PIECE_FITTING:
    case PLUMB_PIECE_PANE:
    case PLUMB_PIECE_SCONCE:
        return FIXTURE;
    case PLUMB_PIECE_FURNITURE:
    case PLUMB_PIECE_DECORATION:
        if (box->low.y > self->floor + SAME_WALL) {
            return ORNAMENT;
        }
        return box->high.y > self->floor + LOW_FURNITURE ? STANDING : STAYS;
    default:
        return STAYS;
    }
}

static size_t group_of(member *members, size_t index)
{
    while (members[index].group != index) {
        members[index].group = members[members[index].group].group;
        index = members[index].group;
    }
    return index;
}

static void join(member *members, size_t a, size_t b)
{
    const size_t first = group_of(members, a), second = group_of(members, b);
    members[first > second ? first : second].group = first > second ? second : first;
}

// The leaves and trim that stand on one line and touch are one wall.
static void group_walls(const peeker *self)
{
    for (size_t i = 0; i < self->on_storey.count; i++) {
        const member *a = &self->members[self->on_storey.items[i]];
        for (size_t j = 0; j < i && a->part == WALL; j++) {
            const member *b = &self->members[self->on_storey.items[j]];
            if (b->part == WALL && a->along_x == b->along_x &&
                plumb_extent_gap(&a->box, &b->box) <= SAME_WALL) {
                join(self->members, self->on_storey.items[i], self->on_storey.items[j]);
            }
        }
    }
}

static bool carries(const member *below, const member *above)
{
    const float x = 0.5f * (above->box.low.x + above->box.high.x);
    const float z = 0.5f * (above->box.low.z + above->box.high.z);
    const plumb_extent foot = {{x, above->box.low.y, z}, {x, above->box.low.y, z}};
    return below->box.low.y < foot.low.y && plumb_extent_gap(&below->box, &foot) <= SAME_WALL;
}

// What a piece stands on, or else the nearest wall, one that it lies along first; or itself.
static size_t find_holder(const peeker *self, size_t index)
{
    const member *held = &self->members[index];
    size_t holder = index;
    float least = 2 * ON_WALL;
    for (size_t i = 0; i < self->on_storey.count; i++) {
        const size_t other = self->on_storey.items[i];
        const member *near = &self->members[other];
        const bool is_furniture =
            self->building->pieces.items[other].kind->piece_class >= PLUMB_PIECE_FURNITURE;
        if (held->part == ORNAMENT && is_furniture && carries(near, held)) {
            return other;
        }
        const float gap = plumb_greater_float(plumb_extent_gap(&near->box, &held->box), 0);
        const float rank = gap + (near->along_x == held->along_x ? 0 : ON_WALL);
        if (near->part == WALL && gap < ON_WALL && rank < least) {
            holder = other;
            least = rank;
        }
    }
    return holder;
}

static void make_groups(const peeker *self)
{
    size_t overhead = SIZE_MAX;
    for (size_t i = 0; i < self->building->pieces.count; i++) {
        if (self->members[i].part == OVERHEAD) {
            overhead = overhead == SIZE_MAX ? i : overhead;
            self->members[i].group = overhead;
        }
    }
    group_walls(self);
    for (size_t i = 0; i < self->on_storey.count; i++) {
        const size_t index = self->on_storey.items[i];
        if (self->members[index].part >= FIXTURE) {
            const size_t holder = find_holder(self, index);
            self->members[index].leads = holder == index;
            join(self->members, index, holder);
        }
    }
}

// ---- Hiding

static void survey(peeker *self)
{
    plumb_building *building = self->building;
    self->floor = (float)self->storey * building->storey_height;
    self->wall_top = self->floor + building->storey_height;
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        const plumb_extent box = plumb_extent_of(piece);
        const part role = piece->hidden ? STAYS : part_of(self, piece, &box);
        const bool along_x = fabsf(plumb_turn((plumb_vec3){1, 0, 0}, piece->yaw).x) > 0.7f;
        self->members[i] = (member){role, box, along_x, i, .leads = role != STAYS};
        if (is_on_storey(self, piece, &box)) {
            size_t *added = PLUMB_APPEND(building->arena, &self->on_storey);
            building->out_of_memory |= !added;
            if (added) {
                *added = i;
            }
        }
    }
}

static bool is_in_the_way(const peeker *self, const plumb_extent *box, const plumb_viewpoint *view)
{
    bool in_front = false;
    for (size_t i = 0; i < self->volume.count && !in_front; i++) {
        in_front = plumb_stands_in_front(box, &self->volume.items[i], view);
    }
    return in_front;
}

// A wall leaves its stump, which still shows the plan, and a plinth stays as it is.
static void take_away(const peeker *self, plumb_piece *piece, const member *cut)
{
    const float room = self->floor + STUMP_HEIGHT - piece->position.y;
    const bool is_leaf = piece->kind == &plumb_lining_piece || piece->kind == &plumb_facade_piece;
    if (cut->part == WALL && room > 0 && (is_leaf || piece->form.size.y <= room)) {
        piece->form.size.y = plumb_lesser_float(piece->form.size.y, room);
    } else {
        piece->hidden = true;
    }
    if (piece->kind->piece_class == PLUMB_PIECE_FLOOR && piece->room != PLUMB_OUTDOORS) {
        self->building->rooms.items[piece->room].unbuilt = true;
    }
}

plumb_peeking plumb_peek(plumb_building *building, int storey, bool grouped, plumb_viewpoint view)
{
    const size_t count = building->pieces.count;
    peeker self = {building, storey, .members = PLUMB_NEW(building->arena, member, count)};
    plumb_peeking result = {.storey = storey};
    if (!self.members) {
        building->out_of_memory = true;
        return result;
    }
    view.position = plumb_building_from_world(building, view.position);
    view.forward = plumb_turn(view.forward, -building->yaw);
    survey(&self);
    find_volume(&self);
    if (grouped) {
        make_groups(&self);
    }
    for (size_t i = 0; i < count; i++) {
        const member *each = &self.members[i];
        member *first = &self.members[group_of(self.members, i)];
        result.groups += first == each && each->part != STAYS;
        if (each->leads && !first->hidden && is_in_the_way(&self, &each->box, &view)) {
            first->hidden = true;
            result.hidden_groups++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (self.members[group_of(self.members, i)].hidden) {
            take_away(&self, &building->pieces.items[i], &self.members[i]);
            result.hidden_pieces++;
        }
    }
    return result;
}

void plumb_peek_as_asked(const plumb_node *peek, bool on_street, plumb_building *building,
                         plumb_viewpoint view)
{
    if (!peek->json) {
        return;
    }
    const bool long_form = json_is_object(peek->json);
    if (long_form) {
        plumb_read_object(peek, (const char *const[]){"storey", "groups", NULL});
    }
    const plumb_node storey_node = long_form ? plumb_node_member(peek, "storey") : *peek;
    const int last = on_street ? INT32_MAX : building->storeys - 1;
    const int storey = (int)plumb_read_integer(&storey_node, 0, last, 0);
    const bool grouped = !long_form || plumb_read_bool(PLUMB_AT(peek, "groups"), true);
    plumb_peeking *result = plumb_node_need(peek, PLUMB_NEW(building->arena, plumb_peeking, 1));
    if (plumb_node_ok(peek) && storey < building->storeys) {
        *result = plumb_peek(building, storey, grouped, view);
        building->peeking = result;
    }
}

json_t *plumb_describe_peeking(const plumb_building *building, json_t *description)
{
    const plumb_peeking *peeking = building->peeking;
    return !peeking ? description
                    : plumb_json_set(description, "peek",
                                     json_pack("{si sI sI sI}", "storey", peeking->storey, "groups",
                                               (json_int_t)peeking->groups, "hidden_groups",
                                               (json_int_t)peeking->hidden_groups, "hidden_pieces",
                                               (json_int_t)peeking->hidden_pieces));
}
