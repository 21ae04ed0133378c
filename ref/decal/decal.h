// The shader and the pictures of scorch marks and scratched paint.
#ifndef PLUMB_REF_DECAL_H
#define PLUMB_REF_DECAL_H

#include "plumbline/registry.h"

plumb_status plumb_register_decals(plumb_registry *registry, plumb_error *err);

// A step of that.
plumb_status plumb_register_decal_pictures(plumb_registry *registry, plumb_error *err);

#endif
