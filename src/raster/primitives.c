#include "raster/primitives.h"

#include "plumbline/latitude.h"
#include "raster/clip.h"
#include "raster/projection.h"

#include <math.h>
#include <string.h>

// Corners that clipping or widening made.
typedef struct new_corners {
    _Alignas(16) char bytes[PLUMB_MAX_CLIPPED_CORNERS * PLUMB_LARGEST_CORNER_SIZE];
} new_corners;

static plumb_corner *new_corner(const plumb_primitive *from, new_corners *made, int index)
{
    return (plumb_corner *)(made->bytes + index * from->item->layout->corner_size);
}

// Points and lines have no sides: they face the front and are never culled.
static void emit_fan(const plumb_primitive *from, const new_corners *made, int count,
                     bool has_sides)
{
    enum {
        MOST = PLUMB_MAX_CLIPPED_CORNERS - 2
    };
    static const uint32_t fan[3 * MOST] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5,  0, 5,  6,
                                           0, 6, 7, 0, 7, 8, 0, 8, 9, 0, 9, 10, 0, 10, 11};
    if (count < 3) {
        return;
    }
    plumb_binner *binner = from->binner;
    const size_t corner_size = from->item->layout->corner_size;
    const plumb_triangles triangles = {made->bytes, corner_size, fan, 0, (uint32_t)count - 2};
    plumb_survivor survivors[MOST + PLUMB_SURVIVOR_SLACK];
    const uint32_t left = binner->sift(
        binner->pass, &triangles, has_sides ? from->item->cull : PLUMB_CULL_DISABLED, survivors);
    plumb_corner_set *set = left > 0
                                ? plumb_binner_add_set(binner, from->item, from->instance,
                                                       from->index, (uint32_t)count, corner_size)
                                : NULL;
    if (!set) {
        return;
    }
    memcpy(set->corners, made->bytes, count * corner_size);
    for (const plumb_survivor *s = survivors; s < survivors + left; s++) {
        plumb_binned triangle = plumb_binned_of(set, s, &fan[3 * s->index]);
        triangle.primitive = 0;
        triangle.front_facing |= !has_sides;
        plumb_bin_triangle(binner, triangle, s);
    }
}

// Returns how many corners are left.
static int clip(const plumb_primitive *from, const plumb_corner *const *corners, int count,
                new_corners *out)
{
    const plumb_vec2 viewport = from->binner->pass->view.viewport_size;
    plumb_clipped left;
    plumb_clip(corners, count, viewport, &left);
    if (left.count < count) {
        return 0;
    }
    for (int i = 0; i < left.count; i++) {
        plumb_clip_make_corner(corners, count, &left.points[i], from->item->layout, viewport,
                               new_corner(from, out, i));
    }
    return left.count;
}

static plumb_corner *copy_moved(const plumb_primitive *from, new_corners *made, int index,
                                const plumb_corner *original, plumb_point move)
{
    plumb_corner *corner = new_corner(from, made, index);
    memcpy(corner, original, from->item->layout->corner_size);
    corner->x += move.x;
    corner->y += move.y;
    return corner;
}

// A rectangle one pixel wide, as Vulkan's strict lines.
static void widen_line(const plumb_primitive *from, const plumb_corner *start,
                       const plumb_corner *end)
{
    const double along_x = end->x - start->x;
    const double along_y = end->y - start->y;
    const double length = sqrt(along_x * along_x + along_y * along_y);
    new_corners made;
    if (length == 0) {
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

static void assemble_line(const plumb_primitive *from, const plumb_corner *const ends[2])
{
    new_corners made;
    if (!needs_clipping(ends[0]) && !needs_clipping(ends[1])) {
        widen_line(from, ends[0], ends[1]);
    } else if (clip(from, ends, 2, &made) == 2) {
        widen_line(from, new_corner(from, &made, 0), new_corner(from, &made, 1));
    }
}

static void assemble_point(const plumb_primitive *from, const plumb_corner *center)
{
    new_corners made;
    if (needs_clipping(center)) {
        return;
    }
    const int slot = from->item->layout->point_slot;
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

// Twice its area, positive if its corners run clockwise.
static int64_t double_area_of(const plumb_primitive *from, new_corners *polygon, int count)
{
    int64_t area = 0;
    for (int i = 0; i < count; i++) {
        const plumb_corner *a = new_corner(from, polygon, i);
        const plumb_corner *b = new_corner(from, polygon, (i + 1) % count);
        area += (int64_t)a->x * b->y - (int64_t)b->x * a->y;
    }
    return area;
}

static void outline(const plumb_primitive *from, new_corners *made, int count)
{
    const int64_t area = double_area_of(from, made, count);
    if (area == 0 || from->item->cull == (area > 0 ? PLUMB_CULL_FRONT : PLUMB_CULL_BACK)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        widen_line(from, new_corner(from, made, i), new_corner(from, made, (i + 1) % count));
    }
}

static void assemble_triangle(const plumb_primitive *from)
{
    new_corners made;
    const int count = clip(from, from->corners, 3, &made);
    if (from->item->state->modes & PLUMB_MODE_WIREFRAME) {
        outline(from, &made, count);
    } else {
        emit_fan(from, &made, count, true);
    }
}

void plumb_assemble(const plumb_primitive *primitive)
{
    switch (primitive->item->topology) {
    case PLUMB_POINTS:
        assemble_point(primitive, primitive->corners[0]);
        break;
    case PLUMB_LINES:
        assemble_line(primitive, primitive->corners);
        break;
    case PLUMB_TRIANGLES:
        assemble_triangle(primitive);
        break;
    }
}
