// How much geometry one frame may have. docs/limits.md states these.
#ifndef PLUMB_RASTER_FRAME_LIMITS_H
#define PLUMB_RASTER_FRAME_LIMITS_H

#include <stddef.h>
#include <stdint.h>

#define PLUMB_MAX_FRAME_INSTANCES (UINT64_C(1) << 24)
#define PLUMB_MAX_FRAME_PRIMITIVES (UINT64_C(1) << 30)

// Of corners and bins in one pass.
#define PLUMB_MAX_GEOMETRY_BYTES ((size_t)2 << 30)

#endif
