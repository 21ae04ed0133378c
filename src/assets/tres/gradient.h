// Godot's Gradient: colours along a line.
#ifndef PLUMB_ASSETS_TRES_GRADIENT_H
#define PLUMB_ASSETS_TRES_GRADIENT_H

#include "assets/tres/resource.h"

typedef struct plumb_rgba {
    float channels[4];
} plumb_rgba;

typedef struct plumb_gradient_stop {
    float offset;
    size_t order; // in the file
    plumb_rgba color;
    plumb_rgba mixable; // the colour in the space where it is interpolated
} plumb_gradient_stop;

typedef struct plumb_gradient {
    plumb_gradient_stop *stops; // by rising offset, in the arena of the resource's owner
    size_t count;
    int mode, space;
} plumb_gradient;

plumb_status plumb_gradient_read(const plumb_resource *resource, plumb_gradient *out,
                                 plumb_error *err);

plumb_rgba plumb_gradient_sample(const plumb_gradient *gradient, float offset);

#endif
