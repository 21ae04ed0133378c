// The paths of a furnished room: a tree of straight walks from its first entrance.
#include "furniture/catalogue.h"
#include "furniture/layout.h"

static void add_path(plumb_room_layout *layout, plumb_places from, plumb_places to)
{
    plumb_space box =
        plumb_space_around(plumb_layout_space_at(layout, from), plumb_layout_space_at(layout, to));
    box.y1 = box.y0 + plumb_model_path.height;
    plumb_layout_append(layout, &(plumb_placed){.model = &plumb_model_path, .box = box});
}

// The nearest place of `wanted` in a straight line through `open`, where there is one.
static plumb_places nearest_in_line(const plumb_grid *open, const plumb_grid *wanted,
                                    plumb_places from)
{
    static const int ways[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    unsigned going = 15;
    for (int distance = 1; going; distance++) {
        for (int i = 0; i < 4; i++) {
            const int x = from.x0 + distance * ways[i][0], z = from.z0 + distance * ways[i][1];
            if (!(going >> i & 1) || !plumb_grid_at(open, x, z)) {
                going &= ~(1U << i);
            } else if (plumb_grid_at(wanted, x, z)) {
                return (plumb_places){x, x + 1, z, z + 1};
            }
        }
    }
    return from;
}

// `strides[n]` holds what n straight walks reach, so the way back has the fewest turns. It ends
// where it meets a path, and `layout->reached` holds the places of those.
static void join_to_paths(plumb_room_layout *layout, const plumb_grid *strides, size_t stride_count,
                          plumb_places goal)
{
    plumb_grid *paths = &layout->reached;
    size_t stride = 0;
    plumb_places at = {0};
    while (stride < stride_count && !plumb_grid_any(&strides[stride], goal)) {
        stride++;
    }
    if (stride == stride_count || plumb_grid_any(paths, goal) ||
        !plumb_grid_nearest(&strides[stride], goal, &at)) {
        return;
    }
    for (bool joined = false; !joined;) {
        plumb_places next = nearest_in_line(&layout->open, paths, at);
        joined = next.x0 != at.x0 || next.z0 != at.z0;
        if (!joined) {
            next = nearest_in_line(&layout->open, &strides[--stride], at);
        }
        add_path(layout, at, next);
        at = next;
    }
}

static void mark_paths(plumb_room_layout *layout, size_t first)
{
    for (size_t i = first; i < layout->items.count; i++) {
        plumb_grid_set(&layout->reached, plumb_places_within(layout->items.items[i].box), true);
    }
}

void plumb_layout_add_paths(plumb_room_layout *layout)
{
    if (!plumb_grid_any(&layout->open, layout->start)) {
        return;
    }
    plumb_grid_set(&layout->reached, layout->open.bounds, false);
    plumb_grid_set(&layout->reached, layout->start, true);
    PLUMB_LIST(plumb_grid) strides = {0};
    for (bool grew = true; grew;) {
        const plumb_grid grid = plumb_grid_create(layout->arena, layout->open.bounds);
        plumb_grid *next = grid.bits ? PLUMB_APPEND(layout->arena, &strides) : NULL;
        if (!next) {
            layout->out_of_memory = true;
            return;
        }
        *next = grid;
        plumb_grid_set(next, layout->start, true);
        grew =
            strides.count == 1 || plumb_grid_stride(next, next - 1, &layout->open, &layout->trial);
    }
    const size_t entrances = layout->entrances.count, goals = entrances + layout->items.count;
    for (size_t i = 0; i < goals; i++) {
        const size_t first = layout->items.count;
        if (i < entrances) {
            const plumb_entrance *entrance = &layout->entrances.items[i];
            join_to_paths(layout, strides.items, strides.count, entrance->place);
            add_path(layout, entrance->place, entrance->beyond);
        } else if (!layout->items.items[i - entrances].gone) {
            join_to_paths(layout, strides.items, strides.count,
                          layout->items.items[i - entrances].goal);
        }
        mark_paths(layout, first);
    }
}
