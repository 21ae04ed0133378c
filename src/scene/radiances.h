// The radiance maps of recent skies. Each is tens of megabytes and differs with every sun, so only
// those in use and a few more are kept.
#ifndef PLUMB_SCENE_RADIANCES_H
#define PLUMB_SCENE_RADIANCES_H

#include "plumbline/registry.h"

typedef struct plumb_held_radiance {
    plumb_radiance *radiance;
    _Atomic int holders;
} plumb_held_radiance;

// Zeroed, it is empty.
typedef struct plumb_radiances {
    plumb_held_radiance *recent[4]; // the latest first
} plumb_radiances;

// Skies are compared byte by byte. On PLUMB_OK the caller must let go of *out.
plumb_status plumb_radiance_hold(plumb_radiances *radiances, const plumb_lighting_model *model,
                                 const plumb_sky *sky, plumb_held_radiance **out, plumb_error *err);

// Accepts NULL.
void plumb_radiance_let_go(plumb_held_radiance *held);

void plumb_radiances_free(plumb_radiances *radiances);

#endif
