// Shapes turned about the Y axis.
#include "scene/built_in/builder.h"

// The sine (x) and cosine (y) of `step` parts in `steps` of a turn, exact at each quarter so that
// seams and poles close.
static plumb_vec2 turn(int32_t step, int32_t steps)
{
    static const plumb_vec2 quarters[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    if (4 * step % steps == 0) {
        return quarters[4 * step / steps % 4];
    }
    const float angle = 2 * PLUMB_PI * ((float)step / (float)steps);
    return (plumb_vec2){plumb_sin(angle), plumb_cos(angle)};
}

static float fraction(int32_t step, int32_t steps)
{
    return (float)step / (float)steps;
}

// A point of the outline that is turned; x is the distance from the axis.
typedef struct outline_point {
    plumb_vec2 position, normal;
    float v;
} outline_point;

// `heading` is the direction (x, z) away from the axis.
static uint32_t add_turned_vertex(plumb_mesh *mesh, const outline_point *point, plumb_vec2 heading,
                                  float u)
{
    const plumb_vec2 p = point->position, n = point->normal;
    return plumb_shape_vertex(
        mesh, (plumb_vec3){heading.x * p.x, p.y, heading.y * p.x},
        plumb_vec3_normalize((plumb_vec3){heading.x * n.x, n.y, heading.y * n.x}),
        (plumb_vec3){heading.y, 0, -heading.x}, (plumb_vec2){u, point->v});
}

// `seam_z` is 1 or -1: the side where u is 0.
static void add_ring(plumb_mesh *mesh, const outline_point *point, int32_t segments, float seam_z,
                     bool joined)
{
    for (int32_t i = 0; i <= segments; i++) {
        const plumb_vec2 around = turn(i, segments);
        const plumb_vec2 heading = {seam_z * around.x, seam_z * around.y};
        const uint32_t corner = add_turned_vertex(mesh, point, heading, fraction(i, segments));
        if (joined && i) {
            plumb_shape_cell(mesh, corner, 1, segments + 1);
        }
    }
}

typedef struct round_params {
    float radius, height;
    int32_t radial_segments, rings;
    int32_t is_hemisphere;
} round_params;

static plumb_status generate_sphere(const void *block, plumb_mesh **out, plumb_error *err)
{
    const round_params *params = block;
    const int32_t bands = params->rings + 1;
    const float reach = params->is_hemisphere ? params->height : 0.5f * params->height;
    PLUMB_TRY(plumb_shape_begin((size_t)(bands + 1) * (params->radial_segments + 1), out, err));
    for (int32_t ring = 0; ring <= bands; ring++) {
        const plumb_vec2 unit = turn(ring, 2 * bands);
        outline_point point = {{unit.x * params->radius, unit.y * reach},
                               {unit.x * reach, unit.y * params->radius},
                               fraction(ring, bands)};
        if (params->is_hemisphere && unit.y < 0) {
            point.position.y = 0;
            point.normal = (plumb_vec2){0, -1};
        }
        add_ring(*out, &point, params->radial_segments, 1, ring > 0);
    }
    plumb_mesh_update_bounds(*out);
    return PLUMB_OK;
}

static const plumb_param sphere_table[] = {
    {PLUMB_SHAPE_LENGTH(round_params, radius, "Radius at the equator.", 0.5)},
    {PLUMB_SHAPE_LENGTH(round_params, height, "Full height.", 1)},
    {PLUMB_SHAPE_COUNT(round_params, radial_segments, "Segments around the axis.", 4, 64)},
    {PLUMB_SHAPE_COUNT(round_params, rings, "Rings between the poles.", 1, 32)},
    {PLUMB_SHAPE_PARAM(round_params, is_hemisphere, PLUMB_PARAM_BOOL, "A dome on a disc.", 0)},
};

const plumb_shape plumb_sphere_shape = {"sphere",
                                        "Godot's SphereMesh.",
                                        sphere_table,
                                        PLUMB_COUNT(sphere_table),
                                        sizeof(round_params),
                                        generate_sphere};

// The sections are the top dome, the side and the bottom dome.
static outline_point capsule_outline(const round_params *params, int section, int32_t ring)
{
    const int32_t bands = params->rings + 1;
    const float along = fraction(ring, bands);
    const float shoulder = 0.5f * params->height - params->radius;
    const int32_t steps_from_pole[] = {ring, bands, bands + ring};
    const float centers[] = {shoulder, shoulder * (1 - 2 * along), -shoulder};
    const plumb_vec2 unit = turn(steps_from_pole[section], 4 * bands);
    return (outline_point){{unit.x * params->radius, unit.y * params->radius + centers[section]},
                           unit,
                           ((float)section + along) / 3};
}

static plumb_status generate_capsule(const void *block, plumb_mesh **out, plumb_error *err)
{
    const round_params *params = block;
    if (params->height < 2 * params->radius) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "a capsule's height is at least twice its radius");
    }
    PLUMB_TRY(plumb_shape_begin((size_t)3 * (params->rings + 2) * (params->radial_segments + 1),
                                out, err));
    for (int section = 0; section < 3; section++) {
        for (int32_t ring = 0; ring <= params->rings + 1; ring++) {
            const outline_point point = capsule_outline(params, section, ring);
            add_ring(*out, &point, params->radial_segments, -1, ring > 0);
        }
    }
    plumb_mesh_update_bounds(*out);
    return PLUMB_OK;
}

static const plumb_param capsule_table[] = {
    {PLUMB_SHAPE_LENGTH(round_params, radius, "Radius.", 0.5)},
    {PLUMB_SHAPE_LENGTH(round_params, height, "Full height, with the domes.", 2)},
    {PLUMB_SHAPE_COUNT(round_params, radial_segments, "Segments around the axis.", 4, 64)},
    {PLUMB_SHAPE_COUNT(round_params, rings, "Rings within each dome and the side.", 0, 8)},
};

const plumb_shape plumb_capsule_shape = {"capsule",
                                         "Godot's CapsuleMesh.",
                                         capsule_table,
                                         PLUMB_COUNT(capsule_table),
                                         sizeof(round_params),
                                         generate_capsule};

typedef struct cylinder_params {
    float top_radius, bottom_radius, height;
    int32_t radial_segments, rings;
    int32_t cap_top, cap_bottom;
} cylinder_params;

// `side` is 1 for the top and -1 for the bottom. The caps share the lower half of the texture.
static void add_cap(plumb_mesh *mesh, const cylinder_params *params, float radius, float side)
{
    const float y = side * 0.5f * params->height;
    const plumb_vec3 normal = {0, side, 0}, tangent = {1, 0, 0};
    const plumb_vec2 middle = {0.5f - 0.25f * side, 0.75f};
    const uint32_t center =
        plumb_shape_vertex(mesh, (plumb_vec3){0, y, 0}, normal, tangent, middle);
    for (int32_t i = 0; i <= params->radial_segments; i++) {
        const plumb_vec2 around = turn(i, params->radial_segments);
        const plumb_vec2 uv = {middle.x + 0.25f * around.x, middle.y + 0.25f * side * around.y};
        const uint32_t rim = plumb_shape_vertex(
            mesh, (plumb_vec3){around.x * radius, y, around.y * radius}, normal, tangent, uv);
        if (i) {
            plumb_shape_triangle(mesh, center, side > 0 ? rim : rim - 1, side > 0 ? rim - 1 : rim);
        }
    }
}

static plumb_status generate_cylinder(const void *block, plumb_mesh **out, plumb_error *err)
{
    const cylinder_params *params = block;
    const int32_t bands = params->rings + 1;
    const float flare = params->bottom_radius - params->top_radius;
    PLUMB_TRY(plumb_shape_begin((size_t)(bands + 3) * (params->radial_segments + 2), out, err));
    for (int32_t ring = 0; ring <= bands; ring++) {
        const float along = fraction(ring, bands);
        const outline_point point = {
            {params->top_radius + flare * along, params->height * (0.5f - along)},
            {params->height, flare},
            0.5f * along};
        add_ring(*out, &point, params->radial_segments, 1, ring > 0);
    }
    if (params->cap_top && params->top_radius > 0) {
        add_cap(*out, params, params->top_radius, 1);
    }
    if (params->cap_bottom && params->bottom_radius > 0) {
        add_cap(*out, params, params->bottom_radius, -1);
    }
    plumb_mesh_update_bounds(*out);
    return PLUMB_OK;
}

static const plumb_param cylinder_table[] = {
    {PLUMB_SHAPE_LENGTH(cylinder_params, top_radius, "Radius at the top.", 0.5)},
    {PLUMB_SHAPE_LENGTH(cylinder_params, bottom_radius, "Radius at the bottom.", 0.5)},
    {PLUMB_SHAPE_LENGTH(cylinder_params, height, "Full height.", 2)},
    {PLUMB_SHAPE_COUNT(cylinder_params, radial_segments, "Segments around the axis.", 4, 64)},
    {PLUMB_SHAPE_COUNT(cylinder_params, rings, "Rings between the ends.", 0, 4)},
    {PLUMB_SHAPE_PARAM(cylinder_params, cap_top, PLUMB_PARAM_BOOL, "Close the top.", 1)},
    {PLUMB_SHAPE_PARAM(cylinder_params, cap_bottom, PLUMB_PARAM_BOOL, "Close the bottom.", 1)},
};

const plumb_shape plumb_cylinder_shape = {"cylinder",
                                          "Godot's CylinderMesh.",
                                          cylinder_table,
                                          PLUMB_COUNT(cylinder_table),
                                          sizeof(cylinder_params),
                                          generate_cylinder};

typedef struct torus_params {
    float inner_radius, outer_radius;
    int32_t rings, ring_segments;
} torus_params;

static void add_torus_slice(plumb_mesh *mesh, const torus_params *params, int32_t ring)
{
    const float tube = 0.5f * (params->outer_radius - params->inner_radius);
    const plumb_vec2 around = turn(ring, params->rings);
    for (int32_t i = 0; i <= params->ring_segments; i++) {
        const plumb_vec2 unit = turn(i, params->ring_segments);
        const outline_point point = {{params->inner_radius + tube - unit.y * tube, unit.x * tube},
                                     {-unit.y, unit.x},
                                     fraction(i, params->ring_segments)};
        const uint32_t corner = add_turned_vertex(mesh, &point, (plumb_vec2){-around.x, -around.y},
                                                  fraction(ring, params->rings));
        if (ring && i) {
            const uint32_t before = corner - (params->ring_segments + 1);
            plumb_shape_triangle(mesh, corner - 1, before, before - 1);
            plumb_shape_triangle(mesh, corner - 1, corner, before);
        }
    }
}

static plumb_status generate_torus(const void *block, plumb_mesh **out, plumb_error *err)
{
    const torus_params *params = block;
    if (params->inner_radius >= params->outer_radius) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "a torus's inner_radius must be below its outer_radius");
    }
    PLUMB_TRY(
        plumb_shape_begin((size_t)(params->rings + 1) * (params->ring_segments + 1), out, err));
    for (int32_t ring = 0; ring <= params->rings; ring++) {
        add_torus_slice(*out, params, ring);
    }
    plumb_mesh_update_bounds(*out);
    return PLUMB_OK;
}

static const plumb_param torus_table[] = {
    {PLUMB_SHAPE_LENGTH(torus_params, inner_radius, "Radius of the hole.", 0.5)},
    {PLUMB_SHAPE_LENGTH(torus_params, outer_radius, "Radius of the whole.", 1)},
    {PLUMB_SHAPE_COUNT(torus_params, rings, "Slices around the axis.", 3, 64)},
    {PLUMB_SHAPE_COUNT(torus_params, ring_segments, "Segments around the tube.", 3, 32)},
};

const plumb_shape plumb_torus_shape = {"torus",
                                       "Godot's TorusMesh.",
                                       torus_table,
                                       PLUMB_COUNT(torus_table),
                                       sizeof(torus_params),
                                       generate_torus};
