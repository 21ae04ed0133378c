#include "raster/primitives.h"

#include "plumbline/latitude.h"
#include "raster/clip.h"
#include "raster/projection.h"

#include <math.h>

// The primitive that is being assembled.
typedef struct source {
    plumb_binner *binner;
    const plumb_corner_set *set;
    const plumb_layout *layout;
    uint32_t primitive;
} source;

// Corners that clipping or widening made.
typedef struct new_corners {
    plumb_corner_set *set;
    char *corners;
} new_corners;

static bool allocate_corners(const source *from, int count, new_corners *out)
{
    out->set = plumb_arena_alloc_lanes(&from->binner->worker->arena, 1,
                                       sizeof *out->set + count * from->layout->corner_size);
    if (!out->set) {
        from->binner->out_of_memory = true;
        return false;
    }
    out->corners = (char *)(out->set + 1);
    *out->set = (plumb_corner_set){from->set->item, out->corners, from->set->instance};
    return true;
}

static plumb_corner *new_corner(const source *from, const new_corners *made, int index)
{
    return (plumb_corner *)(made->corners + index * from->layout->corner_size);
}

static bool is_culled(const plumb_item *item, int64_t area)
{
    return item->cull == (area > 0 ? PLUMB_CULL_FRONT : PLUMB_CULL_BACK);
}

// Points and lines have no sides: they face the front and are never culled.
static inline void emit(const source *from, const plumb_corner_set *set, const uint32_t index[3],
                        bool has_sides)
{
    const plumb_corner *a = plumb_corner_at(set->corners, from->layout, index[0]);
    const plumb_corner *b = plumb_corner_at(set->corners, from->layout, index[1]);
    const plumb_corner *c = plumb_corner_at(set->corners, from->layout, index[2]);
    const int64_t area = plumb_double_area(a, b, c);
    if (area == 0 || (has_sides && is_culled(set->item, area))) {
        return;
    }
    const bool clockwise = area > 0;
    const plumb_binned triangle = {
        .set = set,
        .corners = {index[0], index[clockwise ? 1 : 2], index[clockwise ? 2 : 1]},
        .primitive = from->primitive & INT32_MAX,
        .front_facing = clockwise || !has_sides,
    };
    plumb_bin_triangle(from->binner, triangle, a, clockwise ? b : c, clockwise ? c : b);
}

static void emit_fan(const source *from, const new_corners *made, int count, bool has_sides)
{
    for (uint32_t i = 2; i < (uint32_t)count; i++) {
        emit(from, made->set, (const uint32_t[]){0, i - 1, i}, has_sides);
    }
}

// Returns how many corners are left.
static int clip(const source *from, const plumb_corner *const *corners, int count, new_corners *out)
{
    const plumb_vec2 viewport = from->binner->pass->view.viewport_size;
    plumb_clipped left;
    plumb_clip(corners, count, viewport, &left);
    if (left.count < count || !allocate_corners(from, left.count, out)) {
        return 0;
    }
    for (int i = 0; i < left.count; i++) {
        plumb_clip_make_corner(corners, count, &left.points[i], from->layout, viewport,
                               new_corner(from, out, i));
    }
    return left.count;
}

static plumb_corner *copy_moved(const source *from, const new_corners *made, int index,
                                const plumb_corner *original, plumb_point move)
{
    plumb_corner *corner = new_corner(from, made, index);
    memcpy(corner, original, from->layout->corner_size);
    corner->x += move.x;
    corner->y += move.y;
    return corner;
}

// A rectangle one pixel wide, as Vulkan's strict lines.
static void widen_line(const source *from, const plumb_corner *start, const plumb_corner *end)
{
    const double along_x = end->x - start->x;
    const double along_y = end->y - start->y;
    const double length = sqrt(along_x * along_x + along_y * along_y);
    new_corners made;
    if (length == 0 || !allocate_corners(from, 4, &made)) {
        return;
    }
    const plumb_latitude *latitude = from->binner->pass->view.latitude;
    plumb_latitude_meet(latitude, PLUMB_MET_LINES);
    const double width = latitude ? 1 - (double)latitude->line_thinning : 1;
    const double scale = 0.5 * width * PLUMB_SUBPIXELS / length;
    const plumb_point across = {(int32_t)rint(along_y * scale), (int32_t)rint(-along_x * scale)};
    for (int i = 0; i < 4; i++) {
        const bool at_end = i == 1 || i == 2;
        const int32_t side = i < 2 ? 1 : -1;
        const double slide =
            latitude ? (double)latitude->line_slides[at_end] * PLUMB_SUBPIXELS / length : 0;
        copy_moved(from, &made, i, at_end ? end : start,
                   (plumb_point){side * across.x + (int32_t)(along_x * slide),
                                 side * across.y + (int32_t)(along_y * slide)});
    }
    emit_fan(from, &made, 4, false);
}

static bool needs_clipping(const plumb_corner *corner)
{
    return corner->x == PLUMB_NEEDS_CLIPPING;
}

static void assemble_line(const source *from, const plumb_corner *const ends[2])
{
    new_corners made;
    if (!needs_clipping(ends[0]) && !needs_clipping(ends[1])) {
        widen_line(from, ends[0], ends[1]);
    } else if (clip(from, ends, 2, &made) == 2) {
        widen_line(from, new_corner(from, &made, 0), new_corner(from, &made, 1));
    }
}

static void assemble_point(const source *from, const plumb_corner *center)
{
    new_corners made;
    if (needs_clipping(center) || !allocate_corners(from, 4, &made)) {
        return;
    }
    const int slot = from->layout->point_slot;
    float size = slot != PLUMB_NO_SLOT && center->slots[slot] > 1 ? center->slots[slot] : 1;
    size = size < PLUMB_MAX_POINT_SIZE ? size : PLUMB_MAX_POINT_SIZE;
    const int32_t half = (int32_t)rintf(size * 0.5f * PLUMB_SUBPIXELS);
    for (int i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2;
        const bool bottom = i >= 2;
        plumb_corner *corner = copy_moved(
            from, &made, i, center, (plumb_point){right ? half : -half, bottom ? half : -half});
        if (slot != PLUMB_NO_SLOT) {
            corner->slots[slot] = right;
            corner->slots[slot + 1] = bottom;
        }
    }
    emit_fan(from, &made, 4, false);
}

static void outline(const source *from, const new_corners *made, int count)
{
    int64_t area = 0;
    for (int i = 2; i < count; i++) {
        area += plumb_double_area(new_corner(from, made, 0), new_corner(from, made, i - 1),
                                  new_corner(from, made, i));
    }
    for (int i = 0; i < count && area != 0 && !is_culled(from->set->item, area); i++) {
        widen_line(from, new_corner(from, made, i), new_corner(from, made, (i + 1) % count));
    }
}

static void assemble_unusual_triangle(const source *from, const plumb_corner *const corners[3],
                                      bool wireframe)
{
    new_corners made;
    const int count = clip(from, corners, 3, &made);
    if (wireframe) {
        outline(from, &made, count);
    } else {
        emit_fan(from, &made, count, true);
    }
}

void plumb_assemble(plumb_binner *binner, const plumb_corner_set *set, uint32_t first,
                    uint32_t count)
{
    const plumb_item *item = set->item;
    const plumb_topology topology = item->topology;
    const bool wireframe = item->state->modes & PLUMB_MODE_WIREFRAME;
    source from = {binner, set, item->layout, first};
    for (; from.primitive < first + count; from.primitive++) {
        const uint32_t *index = &item->draw->mesh->indices[from.primitive * topology];
        const plumb_corner *corners[3] = {plumb_corner_at(set->corners, from.layout, index[0])};
        if (topology == PLUMB_POINTS) {
            assemble_point(&from, corners[0]);
            continue;
        }
        corners[1] = plumb_corner_at(set->corners, from.layout, index[1]);
        if (topology == PLUMB_LINES) {
            assemble_line(&from, corners);
            continue;
        }
        corners[2] = plumb_corner_at(set->corners, from.layout, index[2]);
        if (wireframe || needs_clipping(corners[0]) || needs_clipping(corners[1]) ||
            needs_clipping(corners[2])) {
            assemble_unusual_triangle(&from, corners, wireframe);
        } else {
            emit(&from, set, index, true);
        }
    }
}
