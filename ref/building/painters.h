// What each picture looks like, as a function of place and noise.
#ifndef PLUMB_REF_BUILDING_PAINTERS_H
#define PLUMB_REF_BUILDING_PAINTERS_H

#include "building/pictures.h"
#include "plumbline/lane_vectors.h"

enum {
    PLUMB_PICTURE_SIZE = 256,
};

// Neighbouring texels of one row. The noises tile, and run from -0.5 to 0.5.
typedef struct plumb_spot {
    floatw x, y; // in texels, y downwards
    floatw broad, medium, fine, speck;
    floatw grain, streak; // drawn out along x, and along y
} plumb_spot;

// Shades as sRGB values from 0 to 1.
typedef struct plumb_forms {
    floatw clean, damp;
} plumb_forms;

// From -0.5 to 0.5, for each whole number.
PLUMB_INLINE floatw plumb_scatter(floatw number)
{
    uintw h = (uintw)to_int_in_rangew(number + 1.0f) * 0x9e3779b1U;
    h = (h ^ (h >> 15)) * 0x85ebca6bU;
    return to_floatw((intw)(h >> 16)) * 0x1p-16f - 0.5f;
}

extern plumb_forms (*const plumb_painters[PLUMB_PICTURE_COUNT])(const plumb_spot *spot);

#endif
