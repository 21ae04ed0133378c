// Draws shots through headless EGL and OpenGL, on whatever driver the machine has.
#ifndef PLUMB_GPU_GL_GL_H
#define PLUMB_GPU_GL_GL_H

#include "plumbline/scene.h"

// An OpenGL context with the programs compiled so far. Only the thread that opened it may use it.
typedef struct plumb_gl plumb_gl;

typedef struct plumb_gl_driver {
    const char *vendor, *renderer, *version; // as the driver gives them
    bool software;
} plumb_gl_driver;

// Without a usable driver this fails with PLUMB_ERROR_NOT_FOUND and advice. `model` must outlive
// the result. On PLUMB_OK the caller owns *out; otherwise it is NULL.
plumb_status plumb_gl_open(const plumb_lighting_model *model, plumb_gl **out, plumb_error *err);

// The strings live as long as `gl`.
plumb_gl_driver plumb_gl_get_driver(const plumb_gl *gl);

// Draws a shot that was loaded with `originals`, and keeps no pointer into it.
// PLUMB_ERROR_UNSUPPORTED says that this shot cannot be drawn here, and why; later ones still can.
// On PLUMB_OK the caller owns *out, an opaque 8-bit image; otherwise it is NULL.
plumb_status plumb_gl_draw(plumb_gl *gl, const plumb_shot *shot, plumb_image **out,
                           plumb_error *err);

// Accepts NULL.
void plumb_gl_close(plumb_gl *gl);

#endif
