// Which samples of a tile a triangle covers, and whether they pass the early depth test.
#include "raster/queue.h"
#include "raster/tile_latitude.h"
#include "raster/walk.h"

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

// One triangle's bid for samples.
typedef struct contest {
    int samples;
    bool shaded_later;
    intw id;
    maskw won_any;
} contest;

PLUMB_INLINE void contest_group(tile *t, const walk *w, const cursor *at, void *context)
{
    contest *c = context;
    PLUMB_UNROLL
    for (int sample = 0; sample < c->samples; sample++) {
        floatw *stored = &t->depth[sample][at->group];
        intw *winner = &t->winner[sample][at->group];
        const floatw depth = depth_at(w, at, c->samples, sample);
        const maskw won =
            ~is_outside(w, at, sample) & (tested_depth(w->depth_latitude, depth) >= *stored);
        *stored = selectw(won, depth, *stored);
        if (c->shaded_later) {
            *winner = select_intw(won, c->id, *winner);
            c->won_any |= won;
        }
    }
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
        contest bid = {samples, shaded_later, splat_intw(t->triangle_count), {0}};
        visit_groups(t, &w, samples, !may_lean, contest_group, &bid);
        if (shaded_later) {
            describe_triangle(t, binned, &group, lane);
            t->triangle_count += anyw(bid.won_any);
        }
    }
}

void PLUMB_KERNEL(plumb_tile_add_visibility)(tile *t, const triangle_group *triangles)
{
    if (t->pass->view.latitude && t->samples > 1) {
        add_visibility(t, triangles, PLUMB_MAX_SAMPLES, true, true);
    } else if (t->pass->view.latitude) {
        add_visibility(t, triangles, 1, true, true);
    } else if (t->samples > 1) {
        add_visibility(t, triangles, PLUMB_MAX_SAMPLES, true, false);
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
    bool by_depth; // see visit_groups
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

// The coverage of a triangle's groups.
typedef struct covered_groups {
    int count;
    bool is_whole_box; // at one sample; the rest is then left unset
    uint16_t groups[TILE_GROUPS];
    coverage covered[TILE_GROUPS];
} covered_groups;

typedef struct search {
    early_tests tests;
    int count;
    covered_groups *found;
} search;

PLUMB_INLINE void search_group(tile *t, const walk *w, const cursor *at, void *context)
{
    search *s = context;
    const coverage covered = test_early(t, w, at, s->tests);
    s->found->groups[s->count] = (uint16_t)at->group;
    s->found->covered[s->count] = covered;
    s->count += coverage_bits(covered) != 0;
}

// A loop of its own with no call in it, so that the walk stays in registers.
PLUMB_INLINE void find_covered(tile *t, const walk *w, early_tests tests, covered_groups *out)
{
    search s = {tests, 0, out};
    if (tests.all_inside) {
        visit_box(t, w, search_group, &s);
    } else {
        visit_groups(t, w, tests.samples, tests.by_depth, search_group, &s);
    }
    out->count = s.count;
}

// Whether a triangle that fills its box passes the depth test all over it, as a veil does.
PLUMB_INLINE bool passes_everywhere(const tile *t, const walk *w, early_tests tests)
{
    cursor row = first_group(w);
    for (int y = w->box.top; y < w->box.bottom; y += 2, step_down(w, &row)) {
        maskw passed = splat_intw(-1);
        cursor at = row;
#pragma GCC unroll 4
        for (int left = (w->box.right + 1 - w->box.left) / GROUP_WIDTH; left > 0; left--) {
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
    out->is_whole_box = false;
    if (fills_box(&w, tests.samples)) {
        if (tests.samples == 1 && !tests.writes_depth && !leaning &&
            passes_everywhere(t, &w, tests)) {
            out->is_whole_box = true;
            return;
        }
        if (!tests.by_depth) {
            tests.all_inside = true;
            find_covered(t, &w, tests, out);
            return;
        }
    }
    find_covered(t, &w, tests, out);
}

static plumb_status queue_box(tile *t, const tile_triangle *triangle, const boxw *boxes, int lane)
{
    static const coverage all = {{PLUMB_ALL_LANES}};
    const int first = boxes->left[lane] / GROUP_WIDTH;
    const int across = (boxes->right[lane] + 1) / GROUP_WIDTH - first;
    queue_close_group(&t->queue);
    for (int row = boxes->top[lane] / 2; row <= boxes->bottom[lane] / 2; row++) {
        PLUMB_TRY(queue_add_groups(t, triangle, row * TILE_GROUPS_ACROSS + first, across, &all));
    }
    return PLUMB_OK;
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
    const bool by_depth = test == PLUMB_DEPTH_TEST_DEFAULT && item->phase != PLUMB_PHASE_BLENDED &&
                          !t->pass->view.latitude;
    covered_groups found;
    if (t->samples > 1) {
        walk_in_order(t, leaning, group, lane,
                      (early_tests){PLUMB_MAX_SAMPLES, test, writes_depth, by_depth, false},
                      &found);
    } else if (test == PLUMB_DEPTH_TEST_DEFAULT && !writes_depth && !leaning) {
        walk_in_order(t, NULL, group, lane,
                      (early_tests){1, PLUMB_DEPTH_TEST_DEFAULT, false, by_depth, false}, &found);
    } else {
        walk_in_order(t, leaning, group, lane,
                      (early_tests){1, test, writes_depth, by_depth, false}, &found);
    }
    if (!found.is_whole_box && found.count == 0) {
        return PLUMB_OK;
    }
    describe_triangle(t, binned, group, lane);
    t->triangles[t->triangle_count].rank = triangles->ranks[lane];
    PLUMB_TRY(
        PLUMB_KERNEL(plumb_tile_shade_corners)(t, &(uint16_t){(uint16_t)t->triangle_count}, 1));
    const tile_triangle *triangle = &t->triangles[t->triangle_count++];
    return found.is_whole_box ? queue_box(t, triangle, &group->box, lane)
                              : queue_covered(t, triangle, &found);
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
