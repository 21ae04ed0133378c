// Building a shape from grids of vertices.
#ifndef PLUMB_SCENE_BUILDER_H
#define PLUMB_SCENE_BUILDER_H

#include "scene/built_in/built_in.h"

#define PLUMB_MAX_SEGMENTS 4096

// The fields of a plumb_param for a member of the struct `block`.
#define PLUMB_SHAPE_PARAM(block, member, kind, text, ...)                                          \
    .name = #member, .doc = (text), .type = (kind), .offset = offsetof(block, member),             \
    .initial = PLUMB_INITIAL(__VA_ARGS__)
#define PLUMB_SHAPE_LENGTH(block, member, text, ...)                                               \
    PLUMB_SHAPE_PARAM(block, member, PLUMB_PARAM_FLOAT, text, __VA_ARGS__), .low = 0, .high = 1e9, \
                                                                            .strict_range = true
#define PLUMB_SHAPE_COUNT(block, member, text, least, value)                                       \
    PLUMB_SHAPE_PARAM(block, member, PLUMB_PARAM_INT, text, value),                                \
        .low = (least), .high = PLUMB_MAX_SEGMENTS, .strict_range = true

// Makes a mesh with room for the vertices, and for two triangles at each, but with none yet.
plumb_status plumb_shape_begin(size_t vertex_count, plumb_mesh **out, plumb_error *err);

// Returns the new vertex's index.
uint32_t plumb_shape_vertex(plumb_mesh *mesh, plumb_vec3 position, plumb_vec3 normal,
                            plumb_vec3 tangent, plumb_vec2 uv);

void plumb_shape_triangle(plumb_mesh *mesh, uint32_t a, uint32_t b, uint32_t c);

// Fills the cell of a grid whose last corner is `corner`. The corner before it in its row is
// `step` vertices earlier, and the one in the row before `row_step` earlier.
void plumb_shape_cell(plumb_mesh *mesh, uint32_t corner, uint32_t step, uint32_t row_step);

#endif
