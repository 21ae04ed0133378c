// Shapes made of rectangles.
#include "scene/built_in/builder.h"

// A rectangle's directions: the grid's rows run along `across` and follow each other `down`.
typedef struct face {
    plumb_vec3 normal, across, down;
    plumb_vec2 uv_origin;
} face;

static plumb_vec3 point_on(const face *side, plumb_vec3 center, plumb_vec2 size, plumb_vec2 at)
{
    const plumb_vec3 across = plumb_vec3_scale(side->across, size.x * (at.x - 0.5f));
    const plumb_vec3 down = plumb_vec3_scale(side->down, size.y * (at.y - 0.5f));
    return plumb_vec3_add(plumb_vec3_add(across, down), center);
}

typedef struct plane_params {
    plumb_vec2 size;
    int32_t subdivide_width, subdivide_depth;
    plumb_vec3 center_offset;
    int32_t orientation;
} plane_params;

static plumb_status generate_plane(const void *block, plumb_mesh **out, plumb_error *err)
{
    static const face faces[] = {
        {.normal = {1, 0, 0}, .across = {0, 0, 1}, .down = {0, 1, 0}},
        {.normal = {0, 1, 0}, .across = {-1, 0, 0}, .down = {0, 0, -1}},
        {.normal = {0, 0, 1}, .across = {-1, 0, 0}, .down = {0, 1, 0}},
    };
    const plane_params *params = block;
    const face *side = &faces[params->orientation];
    const uint32_t columns = params->subdivide_width + 1, rows = params->subdivide_depth + 1;
    PLUMB_TRY(plumb_shape_begin((size_t)(columns + 1) * (rows + 1), out, err));
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            const plumb_vec2 at = {(float)column / (float)columns, (float)row / (float)rows};
            const uint32_t corner = plumb_shape_vertex(
                *out, point_on(side, params->center_offset, params->size, at), side->normal,
                plumb_vec3_scale(side->across, -1), (plumb_vec2){1 - at.x, 1 - at.y});
            if (row && column) {
                plumb_shape_cell(*out, corner, 1, columns + 1);
            }
        }
    }
    plumb_mesh_update_bounds(*out);
    return PLUMB_OK;
}

static const plumb_choice axes[] = {{"x", 0}, {"y", 1}, {"z", 2}, {0}};

#define PLANE_PARAMS(side, axis)                                                                   \
    {PLUMB_SHAPE_LENGTH(plane_params, size, "Width and depth.", side, side), .rows = 2},           \
        {PLUMB_SHAPE_COUNT(plane_params, subdivide_width, "Cuts across the width.", 0, 0)},        \
        {PLUMB_SHAPE_COUNT(plane_params, subdivide_depth, "Cuts across the depth.", 0, 0)},        \
        {PLUMB_SHAPE_PARAM(plane_params, center_offset, PLUMB_PARAM_FLOAT, "Its centre.", 0, 0,    \
                           0),                                                                     \
         .rows = 3},                                                                               \
        {PLUMB_SHAPE_PARAM(plane_params, orientation, PLUMB_PARAM_INT, "The axis that it faces.",  \
                           axis),                                                                  \
         .choices = axes, .high = 2, .strict_range = true},

static const plumb_param quad_table[] = {PLANE_PARAMS(1, 2)};
static const plumb_param plane_table[] = {PLANE_PARAMS(2, 1)};

const plumb_shape plumb_quad_shape = {
    "quad",        "Godot's QuadMesh.", quad_table, PLUMB_COUNT(quad_table), sizeof(plane_params),
    generate_plane};
const plumb_shape plumb_plane_shape = {"plane",
                                       "Godot's PlaneMesh.",
                                       plane_table,
                                       PLUMB_COUNT(plane_table),
                                       sizeof(plane_params),
                                       generate_plane};

typedef struct box_params {
    plumb_vec3 size;
    int32_t subdivide_width, subdivide_height, subdivide_depth;
} box_params;

// Opposite faces, whose vertices alternate. Each takes a cell of a 3 by 2 atlas.
typedef struct face_pair {
    face sides[2];
    plumb_vec2 size;
    float distance;
    uint32_t columns, rows;
} face_pair;

static void add_face_pair(plumb_mesh *mesh, const face_pair *pair)
{
    for (uint32_t row = 0; row <= pair->rows; row++) {
        for (uint32_t i = 0; i < 2 * (pair->columns + 1); i++) {
            const face *side = &pair->sides[i % 2];
            const uint32_t column = i / 2;
            const plumb_vec2 at = {(float)column / (float)pair->columns,
                                   (float)row / (float)pair->rows};
            const plumb_vec3 center = plumb_vec3_scale(side->normal, 0.5f * pair->distance);
            const plumb_vec2 uv = {(side->uv_origin.x + at.x) / 3, (side->uv_origin.y + at.y) / 2};
            const uint32_t corner = plumb_shape_vertex(mesh, point_on(side, center, pair->size, at),
                                                       side->normal, side->across, uv);
            if (row && column) {
                plumb_shape_cell(mesh, corner, 2, 2 * (pair->columns + 1));
            }
        }
    }
}

static plumb_status generate_box(const void *block, plumb_mesh **out, plumb_error *err)
{
    static const face front = {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}, {0, 0}};
    static const face back = {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}, {2, 0}};
    static const face right = {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}, {1, 0}};
    static const face left = {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 1}};
    static const face top = {{0, 1, 0}, {-1, 0, 0}, {0, 0, -1}, {1, 1}};
    static const face bottom = {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}, {2, 1}};
    const box_params *params = block;
    const plumb_vec3 size = params->size;
    const uint32_t wide = params->subdivide_width + 1, high = params->subdivide_height + 1;
    const uint32_t deep = params->subdivide_depth + 1;
    const face_pair pairs[] = {
        {{front, back}, {size.x, size.y}, size.z, wide, high},
        {{right, left}, {size.z, size.y}, size.x, deep, high},
        {{top, bottom}, {size.x, size.z}, size.y, wide, deep},
    };
    size_t vertex_count = 0;
    for (size_t i = 0; i < PLUMB_COUNT(pairs); i++) {
        vertex_count += (size_t)2 * (pairs[i].columns + 1) * (pairs[i].rows + 1);
    }
    PLUMB_TRY(plumb_shape_begin(vertex_count, out, err));
    for (size_t i = 0; i < PLUMB_COUNT(pairs); i++) {
        add_face_pair(*out, &pairs[i]);
    }
    plumb_mesh_update_bounds(*out);
    return PLUMB_OK;
}

static const plumb_param box_table[] = {
    {PLUMB_SHAPE_LENGTH(box_params, size, "Width, height and depth.", 1, 1, 1), .rows = 3},
    {PLUMB_SHAPE_COUNT(box_params, subdivide_width, "Cuts across the width.", 0, 0)},
    {PLUMB_SHAPE_COUNT(box_params, subdivide_height, "Cuts across the height.", 0, 0)},
    {PLUMB_SHAPE_COUNT(box_params, subdivide_depth, "Cuts across the depth.", 0, 0)},
};

const plumb_shape plumb_box_shape = {
    "box", "Godot's BoxMesh.", box_table, PLUMB_COUNT(box_table), sizeof(box_params), generate_box};
