// The shapes that are seen from the street, with a wear threshold at each corner.
#include "building/shapes.h"

#include <math.h>

// Per-corner thresholds need small triangles: on long ones the mask draws straight bands.
#define CELL_METRES 0.35f
#define ROOF_THICKNESS 0.14f

// The ridge runs along x. A facade and a roof with the same parameters fit together.
typedef struct shell_params {
    plumb_vec3 size;
    float rise, overhang;
    int32_t seed;
} shell_params;

// An even count, so that there is a cut at the ridge.
static plumb_cuts small_cells(float low, float high)
{
    return plumb_cuts_even(low, high, 2 * (int)ceilf((high - low) / (2.0f * CELL_METRES)));
}

// From -1 to 1, in patches of a couple of metres.
static float weathering(uint32_t seed, plumb_vec3 point)
{
    enum {
        WAVES = 5
    };
    float sum = 0.0f;
    for (uint32_t i = 0; i < 4 * WAVES; i += 4) {
        const plumb_vec3 heading = {plumb_random(seed, i) - 0.5f, plumb_random(seed, i + 1) - 0.5f,
                                    plumb_random(seed, i + 2) - 0.5f};
        const float phase = 2.0f * PLUMB_PI * plumb_random(seed, i + 3);
        sum += plumb_sin(7.0f * plumb_vec3_dot(heading, point) + phase);
    }
    return sum / WAVES;
}

// From 0.1 to 1, and lowest near the ground. It depends on the place alone, so faces that meet
// agree along their edge and an end face shows no sliver.
static plumb_corner outside_corner(const shell_params *shell, plumb_vec3 point)
{
    uint32_t place = plumb_hash(shell->seed, (uint32_t)(int32_t)floorf(point.x * 4.0f));
    place = plumb_hash(place, (uint32_t)(int32_t)floorf(point.y * 4.0f));
    const float jitter = plumb_random(place, (uint32_t)(int32_t)floorf(point.z * 4.0f)) - 0.5f;
    const float splash = point.y < 1.0f ? 1.0f - point.y : 0.0f;
    const float threshold =
        0.6f + 0.35f * weathering(shell->seed, point) + 0.2f * jitter - 0.3f * splash;
    const float floored = threshold > 0.1f ? threshold : 0.1f;
    return (plumb_corner){point, 0.0f, floored < 1.0f ? floored : 1.0f};
}

// How far the roof's underside is above the eaves.
static float roof_height(const shell_params *shell, float z)
{
    return shell->rise * (1.0f - fabsf(z) / (0.5f * shell->size.z));
}

// ---- Facade

static plumb_role facade_role(const plumb_kit_box *box, plumb_side side, plumb_vec3 centre)
{
    (void)box;
    (void)centre;
    return side == PLUMB_SIDE_BOTTOM || side == PLUMB_SIDE_TOP ? PLUMB_OPENING : PLUMB_ROLE_NONE;
}

static plumb_corner facade_corner(const plumb_kit_box *box, plumb_side side, plumb_vec3 point)
{
    (void)side;
    const shell_params *shell = box->context;
    point.y += roof_height(shell, point.z) * (point.y / shell->size.y);
    return outside_corner(shell, point);
}

static plumb_status generate_facade(const void *params, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = ((const shell_params *)params)->size;
    const plumb_kit_box box = {
        .x = small_cells(-0.5f * size.x, 0.5f * size.x),
        .y = small_cells(0.0f, size.y),
        .z = small_cells(-0.5f * size.z, 0.5f * size.z),
        .context = params,
        .role_at = facade_role,
        .corner_at = facade_corner,
    };
    plumb_kit kit = {0};
    plumb_kit_add_box(&kit, &box);
    return plumb_kit_finish(&kit, out, err);
}

// ---- Roof

static plumb_role roof_role(const plumb_kit_box *box, plumb_side side, plumb_vec3 centre)
{
    (void)box;
    (void)centre;
    if (side == PLUMB_SIDE_TOP) {
        return PLUMB_ROLE_COVER;
    }
    return side == PLUMB_SIDE_BOTTOM ? PLUMB_ROLE_SLOPE : PLUMB_ROLE_NONE;
}

static plumb_corner roof_corner(const plumb_kit_box *box, plumb_side side, plumb_vec3 point)
{
    (void)side;
    point.y += roof_height(box->context, point.z);
    return outside_corner(box->context, point);
}

static plumb_status generate_roof(const void *params, plumb_mesh **out, plumb_error *err)
{
    const shell_params *shell = params;
    const float x = 0.5f * shell->size.x + shell->overhang;
    const float z = 0.5f * shell->size.z + shell->overhang;
    const plumb_kit_box box = {
        .x = small_cells(-x, x),
        .y = plumb_cuts_even(shell->size.y, shell->size.y + ROOF_THICKNESS, 1),
        .z = small_cells(-z, z),
        .context = shell,
        .role_at = roof_role,
        .corner_at = roof_corner,
    };
    plumb_kit kit = {0};
    plumb_kit_add_box(&kit, &box);
    return plumb_kit_finish(&kit, out, err);
}

// The largest roof has 126 cells a side, within PLUMB_KIT_MOST_CUTS.
static const plumb_param shell_table[] = {
    PLUMB_SHAPE_PARAM(shell_params, size, 3, 1, 40, "length, height to the eaves and depth", 7, 3,
                      5),
    PLUMB_SHAPE_PARAM(shell_params, rise, 1, 0, 20, "from the eaves up to the ridge", 2),
    PLUMB_SHAPE_PARAM(shell_params, overhang, 1, 0, 2, "of the roof past the walls", 0.3),
    {.name = "seed",
     .doc = "chooses the thresholds",
     .type = PLUMB_PARAM_INT,
     .offset = offsetof(shell_params, seed)},
};

const plumb_shape plumb_facade_shape = PLUMB_SHAPE(
    "facade", shell_params, shell_table, generate_facade, "Four outside walls, two of them gabled");
const plumb_shape plumb_roof_shape = PLUMB_SHAPE("roof", shell_params, shell_table, generate_roof,
                                                 "The roof of a facade with the same parameters");
