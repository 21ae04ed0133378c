// Which samples of a tile a triangle covers, and whether they pass the early depth test.
#include "raster/queue.h"
#include "raster/tile_latitude.h"

#include <stdlib.h>

// A triangle made ready for a walk over its groups. Positions are pixels in the tile.
typedef struct walk {
    tile_triangle *triangle;
    plumb_edge edges[3]; // each opposite the corner of its index
    plumb_box box;
    tile_plane depth;
    plumb_point anchor_center; // in the frame's sub-pixels
    double inverse_area;
    int first_x, first_y; // of the first group
    // The edge functions there, in whole pixels' steps, so that they fit in 32 bits.
    int32_t start[PLUMB_MAX_SAMPLES][3];
    const plumb_latitude *depth_latitude;
} walk;

// An edge that is further away than this cannot reach the tile.
#define FAR_EDGE (1 << 30)

PLUMB_INLINE int32_t in_pixel_steps(int64_t edge_value)
{
    const int64_t steps = edge_value >> PLUMB_SUBPIXEL_BITS;
    const int64_t capped = steps < FAR_EDGE ? steps : FAR_EDGE;
    return (int32_t)(capped > -FAR_EDGE ? capped : -FAR_EDGE);
}

// A corner's weight in screen space: at the anchor, and its steps for each pixel.
typedef struct weight {
    double at_anchor, per_x, per_y;
} weight;

PLUMB_INLINE weight weight_of(const walk *w, int corner)
{
    const plumb_edge edge = w->edges[corner];
    const double per_pixel = w->inverse_area * PLUMB_SUBPIXELS;
    return (weight){(double)plumb_edge_value(edge, w->anchor_center) * w->inverse_area,
                    edge.step_x * per_pixel, edge.step_y * per_pixel};
}

// In double precision and anchored nearby, so that a triangle far larger than the screen, or one
// that reaches to the horizon, keeps the precision of a small one.
PLUMB_INLINE tile_plane plane_through(const walk *w, float first, float second, float third)
{
    const weight b = weight_of(w, 1);
    const weight c = weight_of(w, 2);
    const double to_second = (double)second - (double)first;
    const double to_third = (double)third - (double)first;
    return (tile_plane){(float)((double)first + b.at_anchor * to_second + c.at_anchor * to_third),
                        (float)(b.per_x * to_second + c.per_x * to_third),
                        (float)(b.per_y * to_second + c.per_y * to_third), 0};
}

PLUMB_INLINE tile_plane weight_plane(const walk *w, int corner)
{
    const weight own = weight_of(w, corner);
    const double inverse_w = (double)w->triangle->corners[corner]->inverse_w;
    return (tile_plane){(float)(own.at_anchor * inverse_w), (float)(own.per_x * inverse_w),
                        (float)(own.per_y * inverse_w), 0};
}

PLUMB_INLINE void erode(walk *w, int samples, int subpixels)
{
    for (int i = 0; i < 3; i++) {
        const int32_t slope = abs(w->edges[i].step_x) + abs(w->edges[i].step_y);
        for (int sample = 0; sample < samples; sample++) {
            w->start[sample][i] -= slope * subpixels >> PLUMB_SUBPIXEL_BITS;
        }
    }
}

// Sets up what coverage and depth need, in the tile's next free triangle. Returns false if the
// triangle's bounds miss the tile's samples.
PLUMB_INLINE bool begin_walk(tile *t, const plumb_binned *binned, int samples, walk *w)
{
    const plumb_corner_set *set = binned->set;
    const plumb_corner *a = plumb_corner_at(set->corners, set->item->layout, binned->corners[0]);
    const plumb_corner *b = plumb_corner_at(set->corners, set->item->layout, binned->corners[1]);
    const plumb_corner *c = plumb_corner_at(set->corners, set->item->layout, binned->corners[2]);
    const plumb_box box = plumb_triangle_box(a, b, c, samples, t->box);
    if (plumb_box_is_empty(box)) {
        return false;
    }
    w->box = (plumb_box){box.left - t->box.left, box.top - t->box.top, box.right - t->box.left,
                         box.bottom - t->box.top};
    w->first_x = w->box.left & -GROUP_WIDTH;
    w->first_y = w->box.top & -2;
    w->edges[0] = plumb_edge_between(b, c);
    w->edges[1] = plumb_edge_between(c, a);
    w->edges[2] = plumb_edge_between(a, b);
    PLUMB_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        const plumb_point offset = plumb_sample_position(samples, sample);
        const plumb_point at = {(t->box.left + w->first_x) * PLUMB_SUBPIXELS + offset.x,
                                (t->box.top + w->first_y) * PLUMB_SUBPIXELS + offset.y};
        PLUMB_UNROLL
        for (int i = 0; i < 3; i++) {
            w->start[sample][i] = in_pixel_steps(plumb_edge_test(w->edges[i], at));
        }
    }
    w->depth_latitude = depth_latitude(t, set->item);
    if (t->pass->view.latitude && t->pass->kind != PLUMB_PASS_CANVAS) {
        erode(w, samples, t->pass->view.latitude->erosion);
    }
    w->anchor_center = (plumb_point){box.left * PLUMB_SUBPIXELS + PLUMB_SUBPIXELS / 2,
                                     box.top * PLUMB_SUBPIXELS + PLUMB_SUBPIXELS / 2};
    w->inverse_area = 1.0 / (double)plumb_double_area(a, b, c);

    tile_triangle *triangle = &t->triangles[t->triangle_count];
    w->triangle = triangle;
    triangle->corners[0] = a;
    triangle->corners[1] = b;
    triangle->corners[2] = c;
    w->depth = plane_through(w, a->depth, b->depth, c->depth);
    return true;
}

// Adds what shading needs, and keeps the triangle.
PLUMB_INLINE void keep_triangle(tile *t, const plumb_binned *binned, const walk *w)
{
    tile_triangle *triangle = w->triangle;
    const plumb_corner *const *corners = triangle->corners;
    triangle->depth = w->depth;
    triangle->inverse_w =
        plane_through(w, corners[0]->inverse_w, corners[1]->inverse_w, corners[2]->inverse_w);
    triangle->second = weight_plane(w, 1);
    triangle->third = weight_plane(w, 2);
    triangle->item = binned->set->item;
    triangle->anchor_x = (float)w->box.left;
    triangle->anchor_y = (float)w->box.top;
    triangle->front_facing = -(int32_t)binned->front_facing;
    t->sources[t->triangle_count++] = binned;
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
        at.edges[i] =
            w->start[0][i] + lane_xw() * w->edges[i].step_x + (-lane_yw() & w->edges[i].step_y);
    }
    return at;
}

PLUMB_INLINE void step_right(const walk *w, cursor *at)
{
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        at->edges[i] += w->edges[i].step_x * GROUP_WIDTH;
    }
    at->to_right -= GROUP_WIDTH;
    at->x += (float)GROUP_WIDTH;
    at->group++;
}

PLUMB_INLINE void step_down(const walk *w, cursor *at)
{
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        at->edges[i] += w->edges[i].step_y * 2;
    }
    at->to_bottom -= 2;
    at->y += 2.0f;
    at->group += TILE_GROUPS_ACROSS;
}

// Whether the triangle covers every sample of the whole tile.
PLUMB_INLINE bool fills_tile(const walk *w, int samples)
{
    const int last = PLUMB_TILE_SIZE - 1;
    bool fills = w->box.right - w->box.left == last && w->box.bottom - w->box.top == last;
    for (int i = 0; fills && i < 3; i++) {
        const int32_t worst_step =
            (plumb_lesser(w->edges[i].step_x, 0) + plumb_lesser(w->edges[i].step_y, 0)) * last;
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

PLUMB_INLINE void add_visibility(tile *t, const plumb_binned *binned, int samples,
                                 bool shaded_later)
{
    walk w;
    if (!begin_walk(t, binned, samples, &w)) {
        return;
    }
    const intw id = splat_intw(t->triangle_count);
    maskw won_any = {0};
    cursor row = first_group(&w);
    for (int y = w.first_y; y <= w.box.bottom; y += 2, step_down(&w, &row)) {
        cursor at = row;
        for (int x = w.first_x; x <= w.box.right; x += GROUP_WIDTH, step_right(&w, &at)) {
            PLUMB_UNROLL
            for (int sample = 0; sample < samples; sample++) {
                floatw *stored = &t->depth[sample][at.group];
                intw *winner = &t->winner[sample][at.group];
                const floatw depth = depth_at(&w, &at, samples, sample);
                const maskw won = ~is_outside(&w, &at, sample) &
                                  (tested_depth(w.depth_latitude, depth) >= *stored);
                *stored = selectw(won, depth, *stored);
                if (shaded_later) {
                    *winner = select_intw(won, id, *winner);
                    won_any |= won;
                }
            }
        }
    }
    if (anyw(won_any)) {
        keep_triangle(t, binned, &w);
    }
}

void PLUMB_KERNEL(plumb_tile_add_visibility)(tile *t, const plumb_binned *binned)
{
    if (t->samples == 1) {
        add_visibility(t, binned, 1, true);
    } else {
        add_visibility(t, binned, PLUMB_MAX_SAMPLES, true);
    }
}

void PLUMB_KERNEL(plumb_tile_add_depth)(tile *t, const plumb_binned *binned)
{
    add_visibility(t, binned, 1, false);
}

// What happens before shading.
typedef struct early_tests {
    int samples;
    plumb_depth_test depth_test;
    bool writes_depth;
    bool all_inside;
} early_tests;

PLUMB_INLINE coverage test_early(tile *t, const walk *w, const cursor *at, early_tests tests)
{
    uint64_t bits = 0;
    PLUMB_UNROLL
    for (int sample = 0; sample < tests.samples; sample++) {
        floatw *stored = &t->depth[sample][at->group];
        const floatw depth = depth_at(w, at, tests.samples, sample);
        maskw passed =
            passes_depth_test(tests.depth_test, tested_depth(w->depth_latitude, depth), *stored);
        if (!tests.all_inside) {
            passed &= ~is_outside(w, at, sample);
        }
        if (tests.writes_depth) {
            *stored = selectw(passed, depth, *stored);
        }
        bits |= (uint64_t)mask_bitsw(passed) << (16 * sample);
    }
    return coverage_from_bits(bits);
}

static plumb_status queue_quads(tile *t, const tile_triangle *triangle, int group, coverage covered)
{
    for (int quad = 0; quad < PLUMB_QUADS; quad++) {
        const coverage own = coverage_of_quad(covered, quad);
        if (coverage_bits(own) != 0) {
            PLUMB_TRY(queue_add_quad(t, triangle, group * PLUMB_QUADS + quad, own));
        }
    }
    return PLUMB_OK;
}

// The coverage of a triangle's groups, in rows.
typedef struct covered_groups {
    int count;
    uint16_t groups[TILE_GROUPS];
    coverage covered[TILE_GROUPS];
} covered_groups;

// A loop of its own with no call in it, so that the walk stays in registers.
PLUMB_INLINE void find_covered(tile *t, const walk *w, early_tests tests, covered_groups *out)
{
    int count = 0;
    cursor row = first_group(w);
    for (int y = w->first_y; y <= w->box.bottom; y += 2, step_down(w, &row)) {
        cursor at = row;
        for (int x = w->first_x; x <= w->box.right; x += GROUP_WIDTH, step_right(w, &at)) {
            const coverage covered = test_early(t, w, &at, tests);
            out->groups[count] = (uint16_t)at.group;
            out->covered[count] = covered;
            count += coverage_bits(covered) != 0;
        }
    }
    out->count = count;
}

PLUMB_INLINE void walk_in_order(tile *t, const plumb_binned *binned, early_tests tests,
                                covered_groups *out)
{
    walk w;
    out->count = 0;
    if (begin_walk(t, binned, tests.samples, &w)) {
        if (fills_tile(&w, tests.samples)) {
            tests.all_inside = true;
            find_covered(t, &w, tests, out);
        } else {
            find_covered(t, &w, tests, out);
        }
        if (out->count > 0) {
            keep_triangle(t, binned, &w);
        }
    }
}

static plumb_status queue_covered(tile *t, const tile_triangle *triangle,
                                  const covered_groups *found)
{
    shade_queue *queue = &t->queue;
    const int total = found->count;
    for (int i = 0; i < total;) {
        if (!covers_every_quad(found->covered[i])) {
            PLUMB_TRY(queue_quads(t, triangle, found->groups[i], found->covered[i]));
            i++;
            continue;
        }
        queue_close_group(queue);
        PLUMB_TRY(queue_stretch(t, triangle));
        int count = queue->count;
        do {
            queue->groups[count++] = whole_group_at(found->groups[i], found->covered[i]);
            i++;
        } while (i < total && count < PLUMB_BATCH_GROUPS && covers_every_quad(found->covered[i]));
        queue->count = count;
    }
    return PLUMB_OK;
}

plumb_status PLUMB_KERNEL(plumb_tile_add_in_order)(tile *t, const plumb_binned *binned)
{
    const plumb_item *item = binned->set->item;
    const plumb_depth_test test = item->tests_early ? item->depth_test : PLUMB_DEPTH_TEST_DISABLED;
    const bool writes_depth = item->writes_depth && !item->tests_late;
    // What waits may still write depth, so it goes first.
    PLUMB_TRY(queue_use(t, item));
    const tile_triangle *triangle = &t->triangles[t->triangle_count];
    covered_groups found;
    if (t->samples > 1) {
        walk_in_order(t, binned, (early_tests){PLUMB_MAX_SAMPLES, test, writes_depth, false},
                      &found);
    } else if (test == PLUMB_DEPTH_TEST_DEFAULT && !writes_depth) {
        walk_in_order(t, binned, (early_tests){1, PLUMB_DEPTH_TEST_DEFAULT, false, false}, &found);
    } else {
        walk_in_order(t, binned, (early_tests){1, test, writes_depth, false}, &found);
    }
    return queue_covered(t, triangle, &found);
}
