// From corners to fragment inputs, at pixel centres and with perspective.
#include "raster/group_planes.h"
#include "raster/queue.h"

// The shares of a triangle's second and third corners.
typedef struct weights {
    floatw second, third;
} weights;

// Four slots of one corner of each quad's triangle.
PLUMB_INLINE floatw corner_slots(const stretch *run, int corner, int slot)
{
    floatq slots[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        slots[i] = load_quad(&run->triangles[i]->corners[corner]->slots[slot]);
    }
    return join_quadsw(slots);
}

PLUMB_INLINE void spread_words(floatw words, floatw out[4])
{
    out[0] = spread_wordw(words, 0);
    out[1] = spread_wordw(words, 1);
    out[2] = spread_wordw(words, 2);
    out[3] = spread_wordw(words, 3);
}

// Working from differences keeps a value that all three corners share exact.
PLUMB_INLINE void fill_smooth(const stretch *run, int slot, const uint16_t targets[4],
                              const weights *shares, plumb_fragment *fragments, int count)
{
    const floatw words = corner_slots(run, 0, slot);
    floatw first[4];
    floatw to_second[4];
    floatw to_third[4];
    spread_words(words, first);
    spread_words(corner_slots(run, 1, slot) - words, to_second);
    spread_words(corner_slots(run, 2, slot) - words, to_third);
    const size_t target[4] = {targets[0], targets[1], targets[2], targets[3]};
    for (int i = 0; i < count; i++) {
        const weights share = shares[i];
        PLUMB_UNROLL
        for (int k = 0; k < 4; k++) {
            ((floatw *)&fragments[i])[target[k]] =
                first[k] + share.second * to_second[k] + share.third * to_third[k];
        }
    }
}

PLUMB_INLINE void fill_flat(const stretch *run, int slot, const uint16_t targets[4],
                            plumb_fragment *fragments, int count)
{
    floatw first[4];
    spread_words(corner_slots(run, 0, slot), first);
    for (int i = 0; i < count; i++) {
        PLUMB_UNROLL
        for (int k = 0; k < 4; k++) {
            ((floatw *)&fragments[i])[targets[k]] = first[k];
        }
    }
}

typedef enum stretch_shape {
    ONE_GROUP,
    WHOLE_GROUPS,
    FACING_SCREEN, // whole groups that share one w, as a sprite's do
} stretch_shape;

PLUMB_INLINE void find_weights(tile *t, const stretch *run, int count, stretch_shape shape,
                               weights *shares)
{
    const bool whole = shape != ONE_GROUP;
    const vec2w anchors = anchors_of(run);
    const floatw placing = triangle_wordsw(run, anchor_x);
    const maskw front_facing = (maskw)spread_wordw(placing, 2);
    const planew inverse_w = spread_plane(triangle_wordsw(run, inverse_w));
    const planew second = spread_plane(triangle_wordsw(run, second));
    const planew third = spread_plane(triangle_wordsw(run, third));
    const queued_group *groups = &t->queue.groups[run->first];
    plumb_fragment *fragments = &t->fragments[run->first];
    const floatw w_at_anchor = 1.0f / inverse_w.at_anchor;
    for (int i = 0; i < count; i++) {
        const vec2w at = group_pixels(t, &groups[i], anchors, whole);
        floatw w = w_at_anchor;
        if (shape != FACING_SCREEN) {
            w = 1.0f / evaluate_plane(inverse_w, at);
        }
        shares[i] = (weights){evaluate_plane(second, at) * w, evaluate_plane(third, at) * w};
        if (whole && groups[i].covered.lanes[0] == PLUMB_ALL_LANES) {
            fragments[i].covered = splat_intw(-1);
        } else {
            fragments[i].covered = mask_from_bitsw(covered_lanes(groups[i].covered));
        }
        fragments[i].discarded = (maskw){0};
        fragments[i].front_facing = front_facing;
    }
}

PLUMB_INLINE void interpolate(tile *t, const stretch *run, const plumb_layout *layout, int count,
                              stretch_shape shape)
{
    weights shares[PLUMB_BATCH_GROUPS];
    plumb_fragment *fragments = &t->fragments[run->first];
    find_weights(t, run, count, shape, shares);
    for (int slot = 0; slot < layout->smooth_count; slot += 4) {
        fill_smooth(run, slot, &layout->target[slot], shares, fragments, count);
    }
    for (int slot = layout->smooth_count; slot < layout->count; slot += 4) {
        fill_flat(run, slot, &layout->target[slot], fragments, count);
    }
}

static void fill_fragcoord(tile *t, const stretch *run)
{
    const vec2w anchors = anchors_of(run);
    const planew depth = spread_plane(triangle_wordsw(run, depth));
    const planew inverse_w = spread_plane(triangle_wordsw(run, inverse_w));
    const vec2w anchor_centers = {anchors.x + ((float)t->box.left + 0.5f),
                                  anchors.y + ((float)t->box.top + 0.5f)};
    for (int i = run->first; i < run[1].first; i++) {
        const vec2w at = group_pixels(t, &t->queue.groups[i], anchors, false);
        t->fragments[i].fragcoord =
            (vec4w){anchor_centers.x + at.x, anchor_centers.y + at.y, evaluate_plane(depth, at),
                    evaluate_plane(inverse_w, at)};
    }
}

void PLUMB_KERNEL(plumb_tile_interpolate)(tile *t)
{
    const plumb_item *item = t->queue.item;
    const plumb_layout *layout = item->layout;
    plumb_fragment *fragments = t->fragments;
    const int count = t->queue.count;
    const stretch *end = t->queue.stretches + t->queue.stretch_count;
    for (const stretch *run = t->queue.stretches; run < end; run++) {
        const int length = run[1].first - run->first;
        const tile_plane *inverse_w = &run->triangles[0]->inverse_w;
        if (length == 1) {
            interpolate(t, run, layout, 1, ONE_GROUP);
        } else if (inverse_w->per_x == 0 && inverse_w->per_y == 0) {
            interpolate(t, run, layout, length, FACING_SCREEN);
        } else {
            interpolate(t, run, layout, length, WHOLE_GROUPS);
        }
        if (layout->reads & PLUMB_READS_FRAGCOORD) {
            fill_fragcoord(t, run);
        }
    }
    if (layout->reads & PLUMB_READS_VERTEX) {
        for (plumb_fragment *f = fragments; f < fragments + count; f++) {
            f->view = negate3w(normalize3w(f->vertex));
        }
    }
    if ((layout->reads & PLUMB_READS_NORMAL) && item->state->cull != PLUMB_CULL_BACK) {
        for (plumb_fragment *f = fragments; f < fragments + count; f++) {
            f->normal = select3w(f->front_facing, f->normal, negate3w(f->normal));
        }
    }
}
