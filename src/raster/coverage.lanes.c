// Which samples of a tile a triangle covers, and whether they pass the early depth test.
#include "raster/queue.h"
#include "raster/setup.h"
#include "raster/tile_latitude.h"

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

// Writes what shading needs to the tile's next free triangle, which stays free.
PLUMB_INLINE void describe_triangle(tile *t, const plumb_binned *binned, const setups *group,
                                    int lane)
{
    tile_triangle *triangle = &t->triangles[t->triangle_count];
    triangle->depth = plane_of(group, DEPTH_PLANE, lane);
    triangle->inverse_w = plane_of(group, INVERSE_W_PLANE, lane);
    triangle->second = plane_of(group, SECOND_PLANE, lane);
    triangle->third = plane_of(group, THIRD_PLANE, lane);
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        triangle->corners[i] = group->corners[i][lane];
    }
    triangle->item = binned->set->item;
    triangle->anchor_x = (float)group->box.left[lane];
    triangle->anchor_y = (float)group->box.top[lane];
    triangle->front_facing = -(int32_t)binned->front_facing;
    t->sources[t->triangle_count] = binned;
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

// Whether the triangle covers every sample of the whole tile.
PLUMB_INLINE bool fills_tile(const walk *w, int samples)
{
    const int last = PLUMB_TILE_SIZE - 1;
    bool fills = w->box.right - w->box.left == last && w->box.bottom - w->box.top == last;
    for (int i = 0; fills && i < 3; i++) {
        const int32_t worst_step =
            (plumb_lesser(w->step_x[i], 0) + plumb_lesser(w->step_y[i], 0)) * last;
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

// Returns whether the triangle won any sample.
PLUMB_INLINE bool contest(tile *t, const walk *w, int samples, bool shaded_later)
{
    const intw id = splat_intw(t->triangle_count);
    maskw won_any = {0};
    cursor row = first_group(w);
    for (int y = w->first_y; y <= w->box.bottom; y += 2, step_down(w, &row)) {
        cursor at = row;
        for (int x = w->first_x; x <= w->box.right; x += GROUP_WIDTH, step_right(w, &at)) {
            PLUMB_UNROLL
            for (int sample = 0; sample < samples; sample++) {
                floatw *stored = &t->depth[sample][at.group];
                intw *winner = &t->winner[sample][at.group];
                const floatw depth = depth_at(w, &at, samples, sample);
                const maskw won = ~is_outside(w, &at, sample) &
                                  (tested_depth(w->depth_latitude, depth) >= *stored);
                *stored = selectw(won, depth, *stored);
                if (shaded_later) {
                    *winner = select_intw(won, id, *winner);
                    won_any |= won;
                }
            }
        }
    }
    return anyw(won_any);
}

PLUMB_INLINE void add_visibility(tile *t, const triangle_group *triangles, int samples,
                                 bool shaded_later, bool may_lean)
{
    setups group;
    PLUMB_KERNEL(plumb_tile_set_up)(t, triangles, shaded_later, &group);
    for (uint32_t left = group.in_tile; left != 0; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        const plumb_binned *binned = triangles->binned[lane];
        const walk w =
            walk_of(&group, lane, samples, may_lean ? depth_latitude(t, binned->set->item) : NULL);
        const bool won = contest(t, &w, samples, shaded_later);
        if (shaded_later) {
            describe_triangle(t, binned, &group, lane);
            t->triangle_count += won;
        }
    }
}

void PLUMB_KERNEL(plumb_tile_add_visibility)(tile *t, const triangle_group *triangles)
{
    if (t->samples > 1) {
        add_visibility(t, triangles, PLUMB_MAX_SAMPLES, true, true);
    } else if (t->pass->view.latitude) {
        add_visibility(t, triangles, 1, true, true);
    } else {
        add_visibility(t, triangles, 1, true, false);
    }
}

void PLUMB_KERNEL(plumb_tile_add_depth)(tile *t, const triangle_group *triangles)
{
    add_visibility(t, triangles, 1, false, false);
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
    bool is_whole_tile; // at one sample; the lists are then left empty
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

// Whether a triangle that fills the tile passes the depth test all over it, as a veil does.
PLUMB_INLINE bool passes_everywhere(const tile *t, const walk *w, early_tests tests)
{
    cursor row = first_group(w);
    for (int y = 0; y < PLUMB_TILE_SIZE; y += 2, step_down(w, &row)) {
        maskw passed = splat_intw(-1);
        cursor at = row;
        PLUMB_UNROLL
        for (int x = 0; x < TILE_GROUPS_ACROSS; x++) {
            passed &=
                passes_depth_test(tests.depth_test, depth_at(w, &at, 1, 0), t->depth[0][at.group]);
            step_right(w, &at);
        }
        if (!allw(passed)) {
            return false;
        }
    }
    return true;
}

PLUMB_INLINE void walk_in_order(tile *t, const plumb_latitude *leaning, const setups *group,
                                int lane, early_tests tests, covered_groups *out)
{
    const walk w = walk_of(group, lane, tests.samples, leaning);
    out->is_whole_tile = false;
    if (fills_tile(&w, tests.samples)) {
        if (tests.samples == 1 && !tests.writes_depth && !leaning &&
            passes_everywhere(t, &w, tests)) {
            out->is_whole_tile = true;
            out->count = TILE_GROUPS;
            return;
        }
        tests.all_inside = true;
        find_covered(t, &w, tests, out);
    } else {
        find_covered(t, &w, tests, out);
    }
}

static plumb_status queue_whole_tile(tile *t, const tile_triangle *triangle)
{
    static const coverage all = {{PLUMB_ALL_LANES}};
    queue_close_group(&t->queue);
    return queue_add_groups(t, triangle, 0, TILE_GROUPS, &all);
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
            set_whole_group(&queue->groups[count++], found->groups[i], &found->covered[i]);
            i++;
        } while (i < total && count < PLUMB_BATCH_GROUPS && covers_every_quad(found->covered[i]));
        queue->count = count;
    }
    return PLUMB_OK;
}

static plumb_status add_in_order(tile *t, const triangle_group *triangles, const setups *group,
                                 int lane)
{
    const plumb_binned *binned = triangles->binned[lane];
    const plumb_item *item = binned->set->item;
    const plumb_depth_test test = item->tests_early ? item->depth_test : PLUMB_DEPTH_TEST_DISABLED;
    const bool writes_depth = item->writes_depth && !item->tests_late;
    // What waits may still write depth, so it goes first.
    PLUMB_TRY(queue_use(t, item));
    const plumb_latitude *leaning = depth_latitude(t, item);
    covered_groups found;
    if (t->samples > 1) {
        walk_in_order(t, leaning, group, lane,
                      (early_tests){PLUMB_MAX_SAMPLES, test, writes_depth, false}, &found);
    } else if (test == PLUMB_DEPTH_TEST_DEFAULT && !writes_depth && !leaning) {
        walk_in_order(t, NULL, group, lane,
                      (early_tests){1, PLUMB_DEPTH_TEST_DEFAULT, false, false}, &found);
    } else {
        walk_in_order(t, leaning, group, lane, (early_tests){1, test, writes_depth, false}, &found);
    }
    if (found.count == 0) {
        return PLUMB_OK;
    }
    describe_triangle(t, binned, group, lane);
    t->triangles[t->triangle_count].rank = triangles->ranks[lane];
    PLUMB_TRY(
        PLUMB_KERNEL(plumb_tile_shade_corners)(t, &(uint16_t){(uint16_t)t->triangle_count}, 1));
    const tile_triangle *triangle = &t->triangles[t->triangle_count++];
    return found.is_whole_tile ? queue_whole_tile(t, triangle) : queue_covered(t, triangle, &found);
}

plumb_status PLUMB_KERNEL(plumb_tile_add_in_order)(tile *t, const triangle_group *triangles)
{
    setups group;
    PLUMB_KERNEL(plumb_tile_set_up)(t, triangles, true, &group);
    for (uint32_t left = group.in_tile; left != 0; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        PLUMB_TRY(add_in_order(t, triangles, &group, lane));
    }
    return PLUMB_OK;
}
