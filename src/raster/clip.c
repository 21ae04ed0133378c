#include "raster/clip.h"

#include "raster/projection.h"

#include <math.h>

enum {
    PLANE_COUNT = 6,
    W = 3,
};

// Inside where w_factor * w + sign * position[axis] >= 0.
typedef struct plane {
    int axis;
    double sign, w_factor;
} plane;

static double distance_inside(plane side, const plumb_clip_point *point)
{
    return side.w_factor * point->position[W] + side.sign * point->position[side.axis];
}

// Always from the inner point to the outer, so that the way an edge is walked does not show.
static plumb_clip_point cut(plane side, const plumb_clip_point *inner,
                            const plumb_clip_point *outer)
{
    const double inside = distance_inside(side, inner);
    const double outside = distance_inside(side, outer);
    // Two weights, since 1 - t would lose all of a far larger end's small share.
    const double of_outer = inside / (inside - outside);
    const double of_inner = outside / (outside - inside);
    plumb_clip_point point = {0};
    for (int i = 0; i < 4; i++) {
        point.position[i] = of_inner * inner->position[i] + of_outer * outer->position[i];
    }
    for (int i = 0; i < 2; i++) {
        point.share[i] = of_inner * inner->share[i] + of_outer * outer->share[i];
    }
    point.position[side.axis] = -side.sign * side.w_factor * point.position[W];
    return point;
}

static void keep(plumb_clipped *polygon, plumb_clip_point point)
{
    if (polygon->count < PLUMB_MAX_CLIPPED_CORNERS) {
        polygon->points[polygon->count++] = point;
    }
}

// Sutherland and Hodgman's step. A line is a polygon that is not closed.
static void clip_to_plane(plane side, bool closed, plumb_clipped *polygon)
{
    bool inside[PLUMB_MAX_CLIPPED_CORNERS] = {false};
    int inside_count = 0;
    for (int i = 0; i < polygon->count; i++) {
        inside[i] = distance_inside(side, &polygon->points[i]) >= 0;
        inside_count += inside[i];
    }
    if (inside_count == polygon->count || inside_count == 0) {
        polygon->count = inside_count;
        return;
    }
    const plumb_clipped before = *polygon;
    polygon->count = 0;
    for (int i = 0; i < before.count; i++) {
        const int next = (i + 1) % before.count;
        if (inside[i]) {
            keep(polygon, before.points[i]);
        }
        if (inside[i] != inside[next] && (closed || next > i)) {
            keep(polygon, cut(side, &before.points[inside[i] ? i : next],
                              &before.points[inside[i] ? next : i]));
        }
    }
}

void plumb_clip(const plumb_corner *const *corners, int count, plumb_vec2 viewport,
                plumb_clipped *out)
{
    out->count = 0;
    for (int i = 0; i < count; i++) {
        out->points[i] = (plumb_clip_point){.share = {i == 1, i == 2}, .original = corners[i]};
        for (int axis = 0; axis < 4; axis++) {
            if (!isfinite(corners[i]->clip[axis])) {
                return;
            }
            out->points[i].position[axis] = (double)corners[i]->clip[axis];
        }
    }
    out->count = count;
    const plumb_vec2 guard = plumb_guard_band(viewport);
    const plane planes[PLANE_COUNT] = {
        {2, -1, 1},
        {2, 1, 0},
        {0, 1, (double)guard.x},
        {0, -1, (double)guard.x},
        {1, 1, (double)guard.y},
        {1, -1, (double)guard.y},
    };
    for (int i = 0; i < PLANE_COUNT && out->count > 0; i++) {
        clip_to_plane(planes[i], count == 3, out);
    }
    for (int i = 0; i < out->count; i++) {
        const double w = out->points[i].position[W];
        if (!(w >= (double)PLUMB_LEAST_W && w <= (double)PLUMB_GREATEST_W)) {
            out->count = 0;
        }
    }
}

void plumb_clip_make_corner(const plumb_corner *const *corners, int count,
                            const plumb_clip_point *point, const plumb_layout *layout,
                            plumb_vec2 viewport, plumb_corner *out)
{
    for (int axis = 0; axis < 4; axis++) {
        out->clip[axis] = (float)point->position[axis];
    }
    floatw projected[4];
    plumb_projectw(splat4w((plumb_vec4){out->clip[0], out->clip[1], out->clip[2], out->clip[3]}),
                   viewport, projected);
    out->x = ((intw)projected[0])[0];
    out->y = ((intw)projected[1])[0];
    out->depth = projected[2][0];
    out->inverse_w = projected[3][0];

    // Flat slots stay those of the first corner.
    memcpy(out->slots, corners[0]->slots, layout->count * sizeof(float));
    if (point->original) {
        memcpy(out->slots, point->original->slots, layout->smooth_count * sizeof(float));
        return;
    }
    for (int slot = 0; slot < layout->smooth_count; slot++) {
        const double first = (double)corners[0]->slots[slot];
        double value = first;
        for (int i = 1; i < count; i++) {
            value += point->share[i - 1] * ((double)corners[i]->slots[slot] - first);
        }
        out->slots[slot] = (float)value;
    }
}
