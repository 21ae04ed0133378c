// Runs the building shader's kernels on one point, for answers finer than a picture's 8 bits.
#ifndef PLUMB_TESTS_BUILDING_POINT_H
#define PLUMB_TESTS_BUILDING_POINT_H

#include "building/building.h"

typedef struct point {
    plumb_vec3 position; // in the piece
    plumb_vec3 normal;
    plumb_vec2 uv2;
    plumb_vec3 piece_at; // in the world
    float overshoot;     // added to UV2.y after vertex(), as MSAA does past a face's edge
} point;

// A point of a face that looks along +z.
point point_with(plumb_role role, float crevice, plumb_vec3 position);

// Somewhere within 20 m of the origin.
plumb_vec3 random_position(uint32_t index);

// The shader's defaults. Layer n of the pictures is flat, with these bytes.
plumb_building_params default_params(void);
#define DAMP_BYTE(layer) (40 + 10 * (layer))
#define CLEAN_BYTE(layer) (170 + 10 * (layer))

plumb_vec4 vector_at(const plumb_building_params *params, point at, int value);
float value_at(const plumb_building_params *params, point at, int value);

#endif
