// The same scenes through headless EGL and plain OpenGL, on whatever driver EGL finds.
#ifndef PLUMB_BENCH_PEER_H
#define PLUMB_BENCH_PEER_H

#include "bench/scenes.h"
#include "gpu/gl/gl.h"

// Takes over the context of a new back end, which the caller closes and must not draw with.
plumb_status peer_start(const plumb_lighting_model *model, int threads, plumb_gl **out,
                        plumb_error *err);

// The targets in which OpenGL can blend in linear light.
typedef enum peer_target {
    PEER_SRGB8,
    PEER_HALF_FLOAT,
    PEER_TARGET_COUNT,
} peer_target;

// Uploads a scene to static buffers, in place of the one before.
plumb_status peer_load(const bench_scene *scene, int width, int height, plumb_error *err);

// Draws it and waits, with no readback.
void peer_draw(peer_target target);

// Fills an 8-bit image from the sRGB target.
void peer_read(plumb_image *image);

#endif
