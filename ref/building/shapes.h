// Shapes whose faces carry roles, crevices and thresholds.
#ifndef PLUMB_REF_BUILDING_SHAPES_H
#define PLUMB_REF_BUILDING_SHAPES_H

#include "building/kit.h"
#include "plumbline/registry.h"

extern const plumb_shape plumb_room_shape, plumb_attic_shape;
extern const plumb_shape plumb_facade_shape, plumb_roof_shape;
extern const plumb_shape plumb_window_frame_shape;

// A parameter of `count` floats, which must lie from `least` to `most`.
#define PLUMB_SHAPE_PARAM(block, field, count, least, most, text, ...)                             \
    {                                                                                              \
        .name = #field, .doc = (text), .offset = offsetof(block, field), .rows = (count),          \
        .initial = PLUMB_INITIAL(__VA_ARGS__), .low = (least), .high = (most),                     \
        .strict_range = true                                                                       \
    }

#define PLUMB_SHAPE(shape_name, block, table, generator, text)                                     \
    {                                                                                              \
        .name = (shape_name), .doc = (text), .params = (table), .param_count = PLUMB_COUNT(table), \
        .params_size = sizeof(block), .generate = (generator)                                      \
    }

// Adds a casing, a sill and glazing bars that face +z, for an opening in a wall whose face is at
// the z of `low`.
void plumb_kit_add_window_frame(plumb_kit *kit, plumb_vec3 low, plumb_vec2 size);

#endif
