// A headless OpenGL 4.5 context. EGL is loaded when the first is opened, so that the program needs
// no driver to start, and pays nothing for one.
#ifndef PLUMB_GPU_GL_CONTEXT_H
#define PLUMB_GPU_GL_CONTEXT_H

#include "plumbline/status.h"

#define EGL_NO_X11
#define EGL_EGLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

// clang-format off
#define PLUMB_GL_FUNCTIONS(X)                                                                      \
    X(eglBindAPI) X(eglCreateContext) X(eglDestroyContext) X(eglGetPlatformDisplayEXT)             \
    X(eglInitialize) X(eglMakeCurrent) X(eglQueryDeviceStringEXT) X(eglQueryDevicesEXT)            \
    X(glAttachShader) X(glBindBufferBase) X(glBindFramebuffer) X(glBindSampler)                    \
    X(glBindTextureUnit) X(glBindVertexArray) X(glBindVertexBuffer) X(glBlendEquation)             \
    X(glBlendFunc) X(glClearBufferfi) X(glClearBufferfv)               \
    X(glClipControl) X(glColorMask) X(glCompileShader) X(glCreateBuffers) X(glCreateFramebuffers)  \
    X(glCreateProgram) X(glCreateSamplers) X(glCreateShader) X(glCreateTextures)                   \
    X(glCreateVertexArrays) X(glCullFace) X(glDeleteBuffers) X(glDeleteProgram) X(glDeleteShader)  \
    X(glDeleteTextures) X(glDepthFunc) X(glDepthMask) X(glDisable) X(glDisableVertexAttribArray)   \
    X(glDrawArrays) X(glDrawElementsInstanced) X(glEnable) X(glEnableVertexAttribArray)            \
    X(glFinish) X(glFramebufferTexture) X(glGetError) X(glGetIntegerv) X(glGetProgramInfoLog)      \
    X(glGetProgramiv) X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString)                        \
    X(glGetUniformLocation) X(glHint) X(glLinkProgram) X(glNamedBufferData) X(glProvokingVertex)   \
    X(glReadPixels) X(glSamplerParameteri) X(glShaderSource) X(glStencilFunc) X(glStencilOp)       \
    X(glTextureStorage2D) X(glTextureStorage2DMultisample) X(glTextureStorage3D)                   \
    X(glTextureSubImage2D) X(glTextureSubImage3D) X(glUniform1fv) X(glUniform1i) X(glUniform2fv)   \
    X(glUniform3fv) X(glUniform4fv) X(glUniformMatrix3fv) X(glUniformMatrix4fv) X(glUseProgram)    \
    X(glVertexArrayElementBuffer) X(glVertexAttrib4fv) X(glVertexAttribFormat)                     \
    X(glVertexBindingDivisor) X(glViewport) X(glClearTexImage) X(glTextureParameteri)              \
    X(glCopyNamedBufferSubData) X(glBlitNamedFramebuffer) X(glNamedFramebufferTexture)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name
#define PLUMB_GL_MEMBER(name) __typeof__(name) *name;

typedef struct plumb_gl_context {
    PLUMB_GL_FUNCTIONS(PLUMB_GL_MEMBER)
    EGLDisplay display;
    EGLContext handle;
} plumb_gl_context;

// Fills *out, which starts zeroed, and makes it current. A GPU is preferred to a software driver.
plumb_status plumb_gl_context_open(plumb_gl_context *out, plumb_error *err);

plumb_status plumb_gl_context_make_current(const plumb_gl_context *api, plumb_error *err);

// Frees all that was made in it. Accepts one that failed to open.
void plumb_gl_context_close(const plumb_gl_context *api);

#endif
