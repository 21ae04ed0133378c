// What the kit's meshes share.
#ifndef PLUMB_REF_KIT_MESHES_H
#define PLUMB_REF_KIT_MESHES_H

#include "building/kit.h"
#include "kit/catalog.h"

#include <math.h>

// How far from a corner its crevice fades out.
#define CREVICE_REACH 0.3125f
// Faces that a neighbour usually hides stand back by this, so that they never fight with it.
#define RECESS 0.00390625f
// An outside piece has this threshold all round its edge, so that any two pieces agree there.
#define EDGE_THRESHOLD 0.62f

// The part of a kind that the building shader draws.
#define PAINTED(paint, generate)                                                                   \
    {                                                                                              \
        &plumb_paints[PLUMB_PAINT_##paint].whole, generate                                         \
    }

// How many cells of about `step` fill `length`: from 1 to 64.
static inline int cells_in(float length, float step)
{
    return (int)plumb_clamp_float(floorf(length / step + 0.5f), 1, 64);
}

static inline float crevice_near(float distance)
{
    return plumb_greater_float(1 - distance / CREVICE_REACH, 0);
}

// As shadows overlap.
static inline float join_crevices(float a, float b)
{
    return 1 - (1 - a) * (1 - b);
}

// From 0 to 1. It depends on the place alone, so faces that meet agree.
static inline float grain_at(plumb_vec3 point)
{
    const uint32_t row =
        plumb_hash((uint32_t)(int32_t)floorf(point.x * 8), (uint32_t)(int32_t)floorf(point.y * 8));
    return plumb_random(row, (uint32_t)(int32_t)floorf(point.z * 8));
}

// An inside corner's threshold, which only `inside_mask: facade` reads.
static inline float inside_threshold(plumb_vec3 point)
{
    return 0.14f + 0.86f * grain_at(point);
}

static inline void add_bar(plumb_kit *kit, plumb_role role, plumb_vec3 low, plumb_vec3 high)
{
    plumb_kit_add_block(kit, (plumb_block){low, high, role, 0.15f, 0});
}

// The sides of a prism or a cone about an upright axis. A radius is measured to the middle of a
// side.
typedef struct plumb_taper {
    plumb_vec3 foot;
    float height, low_radius, high_radius;
    int sides;
    plumb_role role;
} plumb_taper;

void plumb_kit_add_taper(plumb_kit *kit, plumb_taper taper);

// Tapers joined end to end. Each point is a share of the form's half-width, and of its height.
plumb_status plumb_kit_lathe(const plumb_form *form, const plumb_vec2 *points, size_t count,
                             plumb_taper taper, plumb_mesh **out, plumb_error *err);

#endif
