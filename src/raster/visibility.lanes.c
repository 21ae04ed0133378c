// Shades only the (triangle, quad) pairs that won a sample, gathered by material.
#include "raster/observer.h"
#include "raster/queue.h"

#define END_OF_BUCKET UINT16_MAX

typedef struct sorter {
    tile *tile;
    uint16_t part_count, bucket_count;
} sorter;

PLUMB_INLINE void add_part(sorter *s, int triangle, int quad, coverage covered, int groups)
{
    tile *t = s->tile;
    const uint16_t index = s->part_count++;
    t->parts[index] = (visible_part){(uint16_t)triangle, (uint16_t)quad, covered, END_OF_BUCKET,
                                     (uint16_t)groups};
    const uint32_t key = t->triangles[triangle].item->batch_key;
    if (t->bucket_by_key[key] == 0) {
        t->buckets[s->bucket_count++] = (visible_bucket){index, index, key};
        t->bucket_by_key[key] = s->bucket_count;
        return;
    }
    visible_bucket *bucket = &t->buckets[t->bucket_by_key[key] - 1];
    t->parts[bucket->last].next = index;
    bucket->last = index;
}

// One bit for each sample of each lane, laid out as a `coverage`.
PLUMB_INLINE uint64_t won_by(const tile *t, int group, int32_t triangle, int samples)
{
    uint64_t bits = 0;
    PLUMB_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        bits |= (uint64_t)mask_bitsw(t->winner[sample][group] == triangle) << (16 * sample);
    }
    return bits;
}

PLUMB_INLINE uint64_t all_samples(int samples)
{
    return PLUMB_ALL_LANES * (samples == 1 ? 1 : EACH_OF_FOUR);
}

PLUMB_INLINE void forget_winners(tile *t, int group, int samples)
{
    PLUMB_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        t->winner[sample][group] = splat_intw(NO_TRIANGLE);
    }
}

// With one sample, each lane finds its fellows in its quad with no branch, which counts among
// small triangles.
PLUMB_INLINE void sort_quads(sorter *s, int group)
{
    const intw winner = s->tile->winner[0][group];
    const intw own = splat_intw(1) << (lane_indexw() & 3);
#define FELLOW(...)                                                                                \
    ((winner == shuffle_quadsw(winner, winner, __VA_ARGS__)) &                                     \
     shuffle_quadsw(own, own, __VA_ARGS__))
    const intw fellows = own | FELLOW(1, 0, 3, 2) | FELLOW(2, 3, 0, 1) | FELLOW(3, 2, 1, 0);
#undef FELLOW
    uint32_t firsts = mask_bitsw(((fellows & (own - 1)) == 0) & (winner != NO_TRIANGLE));
    for (; firsts != 0; firsts &= firsts - 1) {
        const int lane = __builtin_ctz(firsts);
        add_part(s, winner[lane], group * PLUMB_QUADS + lane / 4,
                 coverage_from_bits((uint32_t)fellows[lane]), 0);
    }
}

PLUMB_INLINE void sort_group(sorter *s, int group, int samples)
{
    tile *t = s->tile;
    const uint64_t all = all_samples(samples);
    uint64_t left = all & ~won_by(t, group, NO_TRIANGLE, samples);
    if (samples == 1 && won_by(t, group, t->winner[0][group][0], 1) != all) {
        sort_quads(s, group);
        left = 0;
    }
    while (left != 0) {
        const int first = __builtin_ctzll(left);
        const int32_t triangle = t->winner[first / 16][group][first % 16];
        const coverage covered = coverage_from_bits(won_by(t, group, triangle, samples));
        left &= ~coverage_bits(covered);
        if (covers_every_quad(covered)) {
            add_part(s, triangle, group * PLUMB_QUADS, covered, 1);
            continue;
        }
        for (uint32_t lanes = covered_lanes(covered); lanes != 0;) {
            const int quad = __builtin_ctz(lanes) / 4;
            lanes &= ~(0xfU << (4 * quad));
            add_part(s, triangle, group * PLUMB_QUADS + quad, coverage_of_quad(covered, quad), 0);
        }
    }
    forget_winners(t, group, samples);
}

// Groups in a row that one triangle won outright make one part, unless an observer picks among
// them.
PLUMB_INLINE void sort_tile(sorter *s, int samples)
{
    tile *t = s->tile;
    const uint64_t all = all_samples(samples);
    const bool joins = !t->pass->observer;
    for (int group = 0; group < TILE_GROUPS;) {
        const int32_t triangle = t->winner[0][group][0];
        const int first = group;
        for (; joins && group < TILE_GROUPS && won_by(t, group, triangle, samples) == all;
             group++) {
            forget_winners(t, group, samples);
        }
        if (group == first) {
            sort_group(s, group++, samples);
        } else if (triangle != NO_TRIANGLE) {
            add_part(s, triangle, first * PLUMB_QUADS, coverage_from_bits(all), group - first);
        }
    }
}

static bool is_wanted(const tile *t, const uint8_t *wanted, const visible_part *part)
{
    const int quads = part->groups > 0 ? part->groups * PLUMB_QUADS : 1;
    for (int lane = 0; lane < 4 * quads; lane++) {
        const int quad = part->quad + lane / 4;
        const int x = t->box.left + 2 * (quad % TILE_QUADS_ACROSS) + lane % 2;
        const int y = t->box.top + 2 * (quad / TILE_QUADS_ACROSS) + lane / 2 % 2;
        if (x < t->pass->width && y < t->pass->height && wanted[(size_t)y * t->pass->width + x]) {
            return true;
        }
    }
    return false;
}

static plumb_status shade_bucket(tile *t, const visible_bucket *bucket)
{
    const uint8_t *wanted = t->pass->observer ? t->pass->observer->wanted : NULL;
    PLUMB_TRY(queue_use(t, t->triangles[t->parts[bucket->first].triangle].item));
    for (int i = bucket->first; i != END_OF_BUCKET; i = t->parts[i].next) {
        const visible_part *part = &t->parts[i];
        const tile_triangle *triangle = &t->triangles[part->triangle];
        if (wanted && !is_wanted(t, wanted, part)) {
            continue;
        }
        if (part->groups > 0) {
            PLUMB_TRY(queue_add_groups(t, triangle, part->quad / PLUMB_QUADS, part->groups,
                                       &part->covered));
        } else {
            PLUMB_TRY(queue_add_quad(t, triangle, part->quad, part->covered));
        }
    }
    return PLUMB_OK;
}

static plumb_status shade_winning_corners(tile *t, int part_count)
{
    bool has_won[TILE_TRIANGLES];
    memset(has_won, 0, t->triangle_count);
    for (int i = 0; i < part_count; i++) {
        has_won[t->parts[i].triangle] = true;
    }
    uint16_t winners[TILE_TRIANGLES];
    int count = 0;
    for (int i = 0; i < t->triangle_count; i++) {
        winners[count] = (uint16_t)i;
        count += has_won[i];
    }
    return PLUMB_KERNEL(plumb_tile_shade_corners)(t, winners, count);
}

plumb_status PLUMB_KERNEL(plumb_tile_shade_visible)(tile *t)
{
    sorter s = {.tile = t};
    if (t->samples == 1) {
        sort_tile(&s, 1);
    } else {
        sort_tile(&s, PLUMB_MAX_SAMPLES);
    }
    if (t->pass->late_varyings) {
        PLUMB_TRY(shade_winning_corners(t, s.part_count));
    }
    for (int i = 0; i < s.bucket_count; i++) {
        t->bucket_by_key[t->buckets[i].batch_key] = 0;
        PLUMB_TRY(shade_bucket(t, &t->buckets[i]));
    }
    return PLUMB_OK;
}
