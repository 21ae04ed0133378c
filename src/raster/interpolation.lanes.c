// From corners to fragment inputs, at pixel centres and with perspective.
#include "raster/group_planes.h"
#include "raster/queue.h"

// Four slots of one corner of each quad's triangle.
PLUMB_INLINE floatw corner_slots(const queued_group *group, int corner, int slot)
{
    floatq slots[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        slots[i] = load_quad(&group->triangles[i]->corners[corner]->slots[slot]);
    }
    return join_quadsw(slots);
}

// Working from differences keeps a value that all three corners share exact.
#define INTERPOLATE(k)                                                                             \
    (spread_wordw(first, k) + second * spread_wordw(to_second, k) +                                \
     third * spread_wordw(to_third, k))

PLUMB_INLINE void fill_slots(const queued_group *group, const plumb_layout *layout, floatw second,
                             floatw third, floatw *fields)
{
    for (int slot = 0; slot < layout->smooth_count; slot += 4) {
        const floatw first = corner_slots(group, 0, slot);
        const floatw to_second = corner_slots(group, 1, slot) - first;
        const floatw to_third = corner_slots(group, 2, slot) - first;
        const uint16_t *target = &layout->target[slot];
        fields[target[0]] = INTERPOLATE(0);
        fields[target[1]] = INTERPOLATE(1);
        fields[target[2]] = INTERPOLATE(2);
        fields[target[3]] = INTERPOLATE(3);
    }
    for (int slot = layout->smooth_count; slot < layout->count; slot += 4) {
        const floatw first = corner_slots(group, 0, slot);
        const uint16_t *target = &layout->target[slot];
        fields[target[0]] = spread_wordw(first, 0);
        fields[target[1]] = spread_wordw(first, 1);
        fields[target[2]] = spread_wordw(first, 2);
        fields[target[3]] = spread_wordw(first, 3);
    }
}

PLUMB_INLINE maskw front_facing(const queued_group *group)
{
    floatq facing[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        facing[i] = (floatq)((intq){0} + group->triangles[i]->front_facing);
    }
    return (maskw)join_quadsw(facing);
}

PLUMB_INLINE vec4w fragcoord(const tile *t, const queued_group *group, vec2w at, floatw inverse_w)
{
    plumb_point origins[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        origins[i] = quad_origin(group->quads[i]);
    }
    const vec2w in_tile = pixels_from(origins);
    return (vec4w){in_tile.x + ((float)t->box.left + 0.5f), in_tile.y + ((float)t->box.top + 0.5f),
                   group_planew(group, depth, at), inverse_w};
}

PLUMB_INLINE void interpolate(const tile *t, const queued_group *group, const plumb_layout *layout,
                              plumb_fragment *f)
{
    const vec2w at = group_offsets(group);
    const floatw inverse_w = group_planew(group, inverse_w, at);
    const floatw w = 1.0f / inverse_w;
    fill_slots(group, layout, group_planew(group, second, at) * w,
               group_planew(group, third, at) * w, (floatw *)f);
    if (layout->reads & PLUMB_READS_FRAGCOORD) {
        f->fragcoord = fragcoord(t, group, at, inverse_w);
    }
    f->covered = mask_from_bitsw(covered_lanes(group->covered));
    f->discarded = (maskw){0};
    f->front_facing = front_facing(group);
}

void PLUMB_KERNEL(plumb_tile_interpolate)(const tile *t, plumb_fragment *fragments)
{
    const plumb_item *item = t->queue.item;
    const plumb_layout *layout = item->layout;
    const int count = t->queue.count;
    for (int i = 0; i < count; i++) {
        interpolate(t, &t->queue.groups[i], layout, &fragments[i]);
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
