#include "raster/setup.h"

#include "plumbline/latitude.h"

// An edge that is further away than this cannot reach the tile.
#define FAR_EDGE (1 << 30)

// The edge's function with the fill rule, divided by PLUMB_SUBPIXELS and rounded down. It is summed
// in parts that wrap around, which is exact unless the edge is far.
PLUMB_INLINE intw in_pixel_steps(edgew edge, pointw at)
{
    const int bits = PLUMB_SUBPIXEL_BITS;
    const int32_t low = PLUMB_SUBPIXELS - 1;
    const intw x = at.x - edge.from.x;
    const intw y = at.y - edge.from.y;
    const intw fractions =
        (edge.step_x & low) * (x & low) + (edge.step_y & low) * (y & low) + edge_biasw(edge);
    const uintw steps = (uintw)(edge.step_x >> bits) * (uintw)x +
                        (uintw)(edge.step_y >> bits) * (uintw)y +
                        (uintw)((edge.step_x & low) * (x >> bits) +
                                (edge.step_y & low) * (y >> bits) + (fractions >> bits));
    const floatw roughly =
        to_floatw(edge.step_x) * to_floatw(x) + to_floatw(edge.step_y) * to_floatw(y);
    return select_intw(absw(roughly) < (float)FAR_EDGE * PLUMB_SUBPIXELS, (intw)steps,
                       select_intw(roughly > 0.0f, FAR_EDGE, -FAR_EDGE));
}

PLUMB_INLINE intw abs_intw(intw x)
{
    return max_intw(x, -x);
}

PLUMB_INLINE void set_up_edges(const tile *t, const edgew edges[3], setups *out)
{
    const plumb_latitude *latitude = t->pass->view.latitude;
    const int32_t erosion = latitude && t->pass->kind != PLUMB_PASS_CANVAS ? latitude->erosion : 0;
    const pointw first = {((out->box.left & -GROUP_WIDTH) + t->box.left) * PLUMB_SUBPIXELS,
                          ((out->box.top & -2) + t->box.top) * PLUMB_SUBPIXELS};
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        out->step_x[i] = edges[i].step_x;
        out->step_y[i] = edges[i].step_y;
        const intw slope = abs_intw(edges[i].step_x) + abs_intw(edges[i].step_y);
        for (int sample = 0; sample < t->samples; sample++) {
            const plumb_point offset = plumb_sample_position(t->samples, sample);
            out->start[sample][i] =
                in_pixel_steps(edges[i], (pointw){first.x + offset.x, first.y + offset.y}) -
                (slope * erosion >> PLUMB_SUBPIXEL_BITS);
        }
    }
}

// The lanes in which some edge leaves out every sample of the box.
PLUMB_INLINE maskw is_beside_box(const setups *group, int samples)
{
    const intw width =
        (group->box.right - (group->box.left & -GROUP_WIDTH)) & (PLUMB_TILE_SIZE - 1);
    const intw height = (group->box.bottom - (group->box.top & -2)) & (PLUMB_TILE_SIZE - 1);
    intw signs = {0};
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        intw most = group->start[0][i];
        for (int sample = 1; sample < samples; sample++) {
            most = max_intw(most, group->start[sample][i]);
        }
        signs |= most + max_intw(group->step_x[i], (intw){0}) * width +
                 max_intw(group->step_y[i], (intw){0}) * height;
    }
    return signs < 0;
}

// A corner's weight in screen space: at the anchor, and its steps for each pixel.
typedef struct weight {
    doublew at_anchor, per_x, per_y;
} weight;

PLUMB_INLINE void weigh(edgew opposite, pointw anchor, const doublew *inverse_area, weight *out)
{
    const doublew per_pixel = *inverse_area * PLUMB_SUBPIXELS;
    // Adding zero leaves no sign on a zero.
    out->at_anchor = (edge_valuew(opposite, anchor) + 0.0) * *inverse_area;
    out->per_x = to_doublew(opposite.step_x) * per_pixel;
    out->per_y = to_doublew(opposite.step_y) * per_pixel;
}

PLUMB_INLINE void store_plane(floatw at_anchor, floatw per_x, floatw per_y, floatw out[4])
{
    floatw words[4] = {at_anchor, per_x, per_y, {0}};
    transpose_quadsw(words);
    PLUMB_UNROLL
    for (int i = 0; i < 4; i++) {
        out[i] = words[i];
    }
}

// In double precision and anchored nearby, so that a triangle far larger than the screen, or one
// that reaches to the horizon, keeps the precision of a small one.
PLUMB_INLINE void plane_through(const weight *b, const weight *c, floatw first, floatw second,
                                floatw third, floatw out[4])
{
    const doublew base = to_doublew(first);
    const doublew to_second = to_doublew(second) - base;
    const doublew to_third = to_doublew(third) - base;
    store_plane(narrowedw(base + b->at_anchor * to_second + c->at_anchor * to_third),
                narrowedw(b->per_x * to_second + c->per_x * to_third),
                narrowedw(b->per_y * to_second + c->per_y * to_third), out);
}

PLUMB_INLINE void weight_plane(const weight *own, floatw inverse_w, floatw out[4])
{
    const doublew scale = to_doublew(inverse_w);
    store_plane(narrowedw(own->at_anchor * scale), narrowedw(own->per_x * scale),
                narrowedw(own->per_y * scale), out);
}

void PLUMB_KERNEL(plumb_tile_set_up)(const tile *t, const triangle_group *triangles,
                                     bool for_shading, setups *out)
{
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        const plumb_binned *binned = triangles->binned[lane];
        PLUMB_UNROLL
        for (int i = 0; i < 3; i++) {
            out->corners[i][lane] = plumb_binned_corner(binned, i);
        }
    }
    const cornerw a = load_cornersw(out->corners[0]);
    const cornerw b = load_cornersw(out->corners[1]);
    const cornerw c = load_cornersw(out->corners[2]);
    const boxw box = pixels_ofw(bounds_ofw(a.at, b.at, c.at), t->samples, t->box);
    out->box = (boxw){box.left - t->box.left, box.top - t->box.top, box.right - t->box.left,
                      box.bottom - t->box.top};
    const edgew edges[3] = {edge_betweenw(b.at, c.at), edge_betweenw(c.at, a.at),
                            edge_betweenw(a.at, b.at)};
    set_up_edges(t, edges, out);
    out->in_tile = mask_bitsw(~(is_emptyw(box) | is_beside_box(out, t->samples)) &
                              (lane_indexw() < triangles->count));
    if (out->in_tile == 0) {
        return;
    }

    const pointw anchor = {box.left * PLUMB_SUBPIXELS + PLUMB_SUBPIXELS / 2,
                           box.top * PLUMB_SUBPIXELS + PLUMB_SUBPIXELS / 2};
    const doublew inverse_area = 1.0 / edge_valuew(edges[2], c.at);
    weight second;
    weight third;
    weigh(edges[1], anchor, &inverse_area, &second);
    weigh(edges[2], anchor, &inverse_area, &third);
    plane_through(&second, &third, a.depth, b.depth, c.depth, out->planes[DEPTH_PLANE]);
    if (for_shading) {
        plane_through(&second, &third, a.inverse_w, b.inverse_w, c.inverse_w,
                      out->planes[INVERSE_W_PLANE]);
        weight_plane(&second, b.inverse_w, out->planes[SECOND_PLANE]);
        weight_plane(&third, c.inverse_w, out->planes[THIRD_PLANE]);
    }
}
