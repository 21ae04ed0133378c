// Stands in for the back end in a build without OpenGL's headers.
#include "gpu/gl/gl.h"

static plumb_status refuse(plumb_error *err)
{
    return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                      "this build has no OpenGL back end; install the EGL and OpenGL headers "
                      "(Debian: libegl-dev, libgl-dev) and build again with PLUMB_GL on");
}

plumb_status plumb_gl_open(const plumb_lighting_model *model, plumb_gl **out, plumb_error *err)
{
    (void)model;
    *out = NULL;
    return refuse(err);
}

plumb_gl_driver plumb_gl_get_driver(const plumb_gl *gl)
{
    (void)gl;
    return (plumb_gl_driver){"", "", "", false};
}

plumb_status plumb_gl_draw(plumb_gl *gl, const plumb_shot *shot, plumb_image **out,
                           plumb_error *err)
{
    (void)gl;
    (void)shot;
    *out = NULL;
    return refuse(err);
}

void plumb_gl_close(plumb_gl *gl)
{
    (void)gl;
}
