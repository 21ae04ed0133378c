// The port of facade.gdshader.
#ifndef PLUMB_REF_CITY_FACADE_H
#define PLUMB_REF_CITY_FACADE_H

#include "plumbline/maths.h"
#include "plumbline/shader.h"

extern const plumb_shader plumb_facade_shader;

typedef struct plumb_facade_params {
    plumb_vec3 glass_color, glow_color;
    float glow_energy;
} plumb_facade_params;

enum {
    PLUMB_FACADE_GLASS,
    PLUMB_FACADE_GLOW,
    PLUMB_FACADE_VALUE_COUNT,
};

// Where each varying starts.
enum {
    PLUMB_FACADE_CELL = 0,
    PLUMB_FACADE_WALL = 2, // the first flat one
    PLUMB_FACADE_LAMPS = 5,
    PLUMB_FACADE_PHASE,
    PLUMB_FACADE_VARYINGS,
};

// The shader's curtain(), for a window that is near enough to be a piece.
static inline float plumb_curtain(float column, float row, float phase)
{
    const int number = (int)(column * 37 + row * 101 + phase) % 256;
    const float open = (float)(number * number * 97 % 1024) / 1024;
    return (open >= 0.4375f ? open : 0) + 0.015625f;
}

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_facade_kernels);

#endif
