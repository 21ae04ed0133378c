#include "gpu/gl/context.h"

#include "base/system.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define ADVICE                                                                                     \
    "; install your GPU's driver, or Mesa's software one (Debian: apt-get install libegl1 "        \
    "libegl-mesa0 libgl1-mesa-dri)"

enum {
    MAX_DEVICES = 16
};

#define ENTRY(name) {#name, offsetof(plumb_gl_context, name)},

static const struct {
    const char *name;
    size_t offset;
} functions[] = {PLUMB_GL_FUNCTIONS(ENTRY)};

static plumb_status load_functions(plumb_gl_context *api, plumb_error *err)
{
    void (*entry)(void) = NULL;
    plumb_error cause;
    if (plumb_library_function("libEGL.so.1", "eglGetProcAddress", &entry, &cause) != PLUMB_OK) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND, "no OpenGL driver: %s" ADVICE, cause.message);
    }
    PFNEGLGETPROCADDRESSPROC find = (PFNEGLGETPROCADDRESSPROC)entry;
    for (size_t i = 0; i < PLUMB_COUNT(functions); i++) {
        void (*const function)(void) = find(functions[i].name);
        if (!function) {
            return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                              "no OpenGL driver: EGL found none that has %s" ADVICE,
                              functions[i].name);
        }
        memcpy((char *)api + functions[i].offset, &function, sizeof function);
    }
    return PLUMB_OK;
}

// A display is shared by the whole process, so it is never terminated.
static bool try_display(plumb_gl_context *api, EGLenum platform, void *device)
{
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                  EGL_NONE};
    api->display = api->eglGetPlatformDisplayEXT(platform, device, NULL);
    if (api->display && api->eglInitialize(api->display, NULL, NULL) &&
        api->eglBindAPI(EGL_OPENGL_API)) {
        api->handle = api->eglCreateContext(api->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core);
    }
    return api->handle != EGL_NO_CONTEXT;
}

static bool try_gpus(plumb_gl_context *api)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    const char *software_only = plumb_environment_variable("LIBGL_ALWAYS_SOFTWARE");
    if ((software_only && strcmp(software_only, "0") != 0) ||
        !api->eglQueryDevicesEXT(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const char *extensions = api->eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        if (extensions && !strstr(extensions, "EGL_MESA_device_software") &&
            try_display(api, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

plumb_status plumb_gl_context_open(plumb_gl_context *out, plumb_error *err)
{
    PLUMB_TRY(load_functions(out, err));
    if (!try_gpus(out) && !try_display(out, EGL_PLATFORM_SURFACELESS_MESA, NULL)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                          "no OpenGL driver: EGL found none that offers OpenGL 4.5 without a "
                          "window" ADVICE);
    }
    return plumb_gl_context_make_current(out, err);
}

plumb_status plumb_gl_context_make_current(const plumb_gl_context *api, plumb_error *err)
{
    if (!api->eglMakeCurrent(api->display, EGL_NO_SURFACE, EGL_NO_SURFACE, api->handle)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_IO, "the OpenGL driver will not draw on this thread");
    }
    return PLUMB_OK;
}

void plumb_gl_context_close(const plumb_gl_context *api)
{
    if (api->handle) {
        api->eglMakeCurrent(api->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        api->eglDestroyContext(api->display, api->handle);
    }
}
