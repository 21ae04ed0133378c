// Animated PNG, written one frame at a time.
#ifndef PLUMB_IMAGE_APNG_H
#define PLUMB_IMAGE_APNG_H

#include "base/files.h"
#include "plumbline/image.h"

#include <stdint.h>

// Start it with the first three members set. `fps` is from 0.01 to 1000.
typedef struct plumb_apng {
    plumb_file_sink *sink;
    int frame_count;
    double fps;
    int frames_written;
    uint32_t sequence; // of the next chunk that has one
} plumb_apng;

// Frames are opaque, 8-bit and of one size. `before` is the frame before, or NULL for the first.
// `whole` is the frame as plumb_png_encode gives it, or has no data. The last frame ends the file.
plumb_status plumb_apng_add(plumb_apng *apng, const plumb_image *frame, const plumb_image *before,
                            plumb_bytes whole, plumb_error *err);

#endif
