// A triangle's walk over the groups of a tile.
#ifndef PLUMB_RASTER_WALK_H
#define PLUMB_RASTER_WALK_H

#include "raster/setup.h"

// One triangle of a group, for a walk over the tile's groups. Positions are pixels in the tile.
typedef struct walk {
    plumb_box box;
    int first_x, first_y; // of the first group
    int32_t step_x[3], step_y[3];
    int32_t start[PLUMB_MAX_SAMPLES][3];
    tile_plane depth;
    const plumb_latitude *depth_latitude;
} walk;

PLUMB_INLINE walk walk_of(const setups *group, int lane, int samples,
                          const plumb_latitude *depth_latitude)
{
    walk w;
    w.box = (plumb_box){group->box.left[lane], group->box.top[lane], group->box.right[lane],
                        group->box.bottom[lane]};
    w.first_x = w.box.left & -GROUP_WIDTH;
    w.first_y = w.box.top & -2;
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        w.step_x[i] = group->step_x[i][lane];
        w.step_y[i] = group->step_y[i][lane];
        PLUMB_UNROLL
        for (int sample = 0; sample < samples; sample++) {
            w.start[sample][i] = group->start[sample][i][lane];
        }
    }
    w.depth = plane_of(group, DEPTH_PLANE, lane);
    w.depth_latitude = depth_latitude;
    return w;
}

// Where a walk stands: one group's edge functions at the first sample, and its pixels.
typedef struct cursor {
    intw edges[3];
    intw to_right, to_bottom; // of the box, which counts as two more edges as it may be the frame's
    floatw x, y;              // from the anchor
    int group;
} cursor;

PLUMB_INLINE cursor first_group(const walk *w)
{
    cursor at = {
        .to_right = w->box.right - w->first_x - lane_xw(),
        .to_bottom = w->box.bottom - w->first_y - lane_yw(),
        .x = to_floatw(lane_xw() + (w->first_x - w->box.left)),
        .y = to_floatw(lane_yw() + (w->first_y - w->box.top)),
        .group = (int)((unsigned)w->first_y / 2 * TILE_GROUPS_ACROSS +
                       (unsigned)w->first_x / GROUP_WIDTH),
    };
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        at.edges[i] = w->start[0][i] + lane_xw() * w->step_x[i] + (-lane_yw() & w->step_y[i]);
    }
    return at;
}

PLUMB_INLINE void step_right(const walk *w, cursor *at)
{
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        at->edges[i] += w->step_x[i] * GROUP_WIDTH;
    }
    at->to_right -= GROUP_WIDTH;
    at->x += (float)GROUP_WIDTH;
    at->group++;
}

PLUMB_INLINE void step_down(const walk *w, cursor *at)
{
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        at->edges[i] += w->step_y[i] * 2;
    }
    at->to_bottom -= 2;
    at->y += 2.0f;
    at->group += TILE_GROUPS_ACROSS;
}

// Whether its box is made of whole groups, and the triangle covers every sample of it.
PLUMB_INLINE bool fills_box(const walk *w, int samples)
{
    const plumb_box box = w->box;
    bool fills = ((box.left | (box.right + 1)) & (GROUP_WIDTH - 1)) == 0 &&
                 ((box.top | (box.bottom + 1)) & 1) == 0;
    for (int i = 0; fills && i < 3; i++) {
        const int32_t worst_step = plumb_lesser(w->step_x[i], 0) * (box.right - box.left) +
                                   plumb_lesser(w->step_y[i], 0) * (box.bottom - box.top);
        for (int sample = 0; sample < samples; sample++) {
            fills &= w->start[sample][i] + worst_step >= 0;
        }
    }
    return fills;
}

PLUMB_INLINE maskw is_outside(const walk *w, const cursor *at, int sample)
{
    intw signs = at->to_right | at->to_bottom;
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        signs |= at->edges[i] + (w->start[sample][i] - w->start[0][i]);
    }
    return signs >> 31;
}

PLUMB_INLINE floatw depth_at(const walk *w, const cursor *at, int samples, int sample)
{
    floatw x = at->x;
    floatw y = at->y;
    if (samples > 1) {
        x += sample_offset(samples, sample).x;
        y += sample_offset(samples, sample).y;
    }
    return plane_atw(w->depth.at_anchor, w->depth.per_x, w->depth.per_y, x, y);
}

// ---- Patches, by which a large triangle passes over what it misses or what hides it.

// The patches of the box that no edge leaves out and, if `by_depth`, that may not hide the
// triangle.
PLUMB_INLINE uint64_t patches_of(const tile *t, const walk *w, int samples, bool by_depth)
{
    const int last = PATCH_SIZE - 1;
    int32_t most[3]; // each edge's function at the best sample of a patch at the first group
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        most[i] = w->start[0][i];
        PLUMB_UNROLL
        for (int sample = 1; sample < samples; sample++) {
            most[i] = plumb_greater(most[i], w->start[sample][i]);
        }
        most[i] += (plumb_greater(w->step_x[i], 0) + plumb_greater(w->step_y[i], 0)) * last;
    }
    // Rounding keeps order, so no depth in a patch is greater than the plane's at its best corner.
    const float best_x =
        (w->depth.per_x > 0 ? (float)PATCH_SIZE : 0.0f) - 0.5f - (float)w->box.left;
    const float best_y = (w->depth.per_y > 0 ? (float)PATCH_SIZE : 0.0f) - 0.5f - (float)w->box.top;
    uint64_t patches = 0;
    const int end = (w->box.bottom / PATCH_SIZE + 1) * PATCHES_ACROSS;
    for (int first = w->box.top / PATCH_SIZE * PATCHES_ACROSS & -PLUMB_LANES; first < end;
         first += PLUMB_LANES) {
        const intw x = ((lane_indexw() + first) & (PATCHES_ACROSS - 1)) * PATCH_SIZE;
        const intw y = ((lane_indexw() + first) & -PATCHES_ACROSS) * (PATCH_SIZE / PATCHES_ACROSS);
        intw signs = (x + last - w->box.left) | (w->box.right - x) | (y + last - w->box.top) |
                     (w->box.bottom - y);
        PLUMB_UNROLL
        for (int i = 0; i < 3; i++) {
            signs |= most[i] + (x - w->first_x) * w->step_x[i] + (y - w->first_y) * w->step_y[i];
        }
        if (by_depth) {
            signs |=
                plane_atw(w->depth.at_anchor, w->depth.per_x, w->depth.per_y, to_floatw(x) + best_x,
                          to_floatw(y) + best_y) < loadw(&t->farthest[first]);
        }
        patches |= (uint64_t)mask_bitsw(signs >= 0) << first;
    }
    return patches;
}

// How a triangle is best walked.
typedef struct route {
    bool by_patches; // else over its whole box
    uint64_t patches;
} route;

PLUMB_INLINE route route_of(const tile *t, const walk *w, int samples, bool by_depth)
{
    const int pixels = ((w->box.right | (GROUP_WIDTH - 1)) + 1 - w->first_x) *
                       ((w->box.bottom | 1) + 1 - w->first_y);
    const int least_worth_testing = 96; // samples
    if (pixels * samples < least_worth_testing) {
        return (route){false, 0};
    }
    const uint64_t patches = patches_of(t, w, samples, by_depth);
    // Patches are worth some extra pixels, since they bring `farthest` up to date.
    return (route){2 * __builtin_popcountll(patches) * PATCH_SIZE * PATCH_SIZE <= 3 * pixels,
                   patches};
}

// `first` is the walk's first group.
PLUMB_INLINE cursor first_of_patch(const walk *w, cursor first, int patch)
{
    const int x = patch % PATCHES_ACROSS * PATCH_SIZE - w->first_x;
    const int y = patch / PATCHES_ACROSS * PATCH_SIZE - w->first_y;
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        first.edges[i] += x * w->step_x[i] + y * w->step_y[i];
    }
    first.to_right -= x;
    first.to_bottom -= y;
    first.x += (float)x;
    first.y += (float)y;
    first.group += y / 2 * TILE_GROUPS_ACROSS + x / GROUP_WIDTH;
    return first;
}

PLUMB_INLINE floatw farthest_in_group(const tile *t, int group, int samples, floatw so_far)
{
    PLUMB_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        so_far = minw(t->depth[sample][group], so_far);
    }
    return so_far;
}

PLUMB_INLINE void note_farthest(tile *t, int patch, floatw depths)
{
    depths = minw(depths, shuffle_quadsw(depths, depths, 2, 3, 0, 1));
    depths = minw(depths, shuffle_quadsw(depths, depths, 1, 0, 3, 2));
    float least = depths[0];
    PLUMB_UNROLL
    for (int lane = 4; lane < PLUMB_LANES; lane += 4) {
        least = depths[lane] < least ? depths[lane] : least;
    }
    t->farthest[patch] = least;
}

// Called for each group, and inlined.
typedef void visitor(tile *t, const walk *w, const cursor *at, void *context);

PLUMB_INLINE void visit_box(tile *t, const walk *w, visitor *visit, void *context)
{
    cursor row = first_group(w);
    for (int y = w->first_y; y <= w->box.bottom; y += 2, step_down(w, &row)) {
        cursor at = row;
        for (int x = w->first_x; x <= w->box.right; x += GROUP_WIDTH, step_right(w, &at)) {
            visit(t, w, &at, context);
        }
    }
}

// Visits every group in which the triangle may cover a sample. With `by_depth`, for which no depth
// in the tile may ever have fallen, it passes over some in which it fails the usual depth test.
PLUMB_INLINE void visit_groups(tile *t, const walk *w, int samples, bool by_depth, visitor *visit,
                               void *context)
{
    const route way = route_of(t, w, samples, by_depth);
    if (!way.by_patches) {
        visit_box(t, w, visit, context);
        return;
    }
    const cursor first = first_group(w);
    for (uint64_t left = way.patches; left != 0; left &= left - 1) {
        const int patch = __builtin_ctzll(left);
        floatw farthest = splatw(1.0f);
        cursor row = first_of_patch(w, first, patch);
        for (int y = 0; y < PATCH_SIZE; y += 2, step_down(w, &row)) {
            cursor at = row;
            PLUMB_UNROLL
            for (int x = 0; x < PATCH_SIZE; x += GROUP_WIDTH) {
                visit(t, w, &at, context);
                farthest = farthest_in_group(t, at.group, samples, farthest);
                step_right(w, &at);
            }
        }
        note_farthest(t, patch, farthest);
    }
}

#endif
