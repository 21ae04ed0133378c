#include "bench/peer.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>

// OpenGL's own state is global, so the names of its objects are too.
static GLuint framebuffers[PEER_TARGET_COUNT], renderbuffers[PEER_TARGET_COUNT + 1], buffers[3];
static GLsizei index_count;

plumb_status peer_start(const plumb_lighting_model *model, int threads, plumb_gl **out,
                        plumb_error *err)
{
    char text[16];
    snprintf(text, sizeof text, "%d", threads);
    setenv("LP_NUM_THREADS", text, 1); // NOLINT(concurrency-mt-unsafe): no other thread reads it
    PLUMB_TRY(plumb_gl_open(model, out, err));
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    GLuint vertex_array = 0;
    GLuint texture = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGenBuffers(PLUMB_COUNT(buffers), buffers);
    glGenFramebuffers(PLUMB_COUNT(framebuffers), framebuffers);
    glGenRenderbuffers(PLUMB_COUNT(renderbuffers), renderbuffers);
    return PLUMB_OK;
}

static void attach_shader(GLuint program, GLenum stage, const char *body)
{
    const char *parts[] = {"#version 330 core\n", body};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

// The projection negates y, so that rows come back from the top, as ours do.
static bool use_program(const bench_scene *scene, float aspect)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER,
                  "layout(location = 0) in vec3 position; layout(location = 1) in vec4 given;"
                  "uniform mat4 projection; out vec4 varied;"
                  "void main() { varied = given; gl_Position = projection * vec4(position, 1); }");
    attach_shader(program, GL_FRAGMENT_SHADER,
                  scene->textured
                      ? "uniform sampler2D map; in vec4 varied; out vec4 color;"
                        "void main() { color = vec4(texture(map, varied.xy).rgb, 1); }"
                      : "in vec4 varied; out vec4 color; void main() { color = varied; }");
    glLinkProgram(program);
    glUseProgram(program);
    const float scale = 1 / plumb_tan(plumb_radians(BENCH_FOV_DEGREES / 2));
    const float projection[4][4] = {{scale / aspect}, {0, -scale}, {0, 0, -1, -1}, {0, 0, -0.1f}};
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, projection[0]);
    return glGetError() == GL_NO_ERROR;
}

static void upload_attribute(GLuint location, GLint floats, const void *data, uint32_t count)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffers[location]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(float) * floats * count), data,
                 GL_STATIC_DRAW);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

static plumb_status upload_mesh(const bench_scene *scene, plumb_error *err)
{
    plumb_mesh *mesh = NULL;
    PLUMB_TRY(scene->shape.generate(NULL, &mesh, err));
    upload_attribute(0, 3, mesh->positions, mesh->vertex_count);
    if (scene->textured) {
        upload_attribute(1, 2, mesh->uvs, mesh->vertex_count);
    } else {
        upload_attribute(1, 4, mesh->colors, mesh->vertex_count);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[2]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * mesh->index_count),
                 mesh->indices, GL_STATIC_DRAW);
    index_count = (GLsizei)mesh->index_count;
    plumb_mesh_destroy(mesh);
    return PLUMB_OK;
}

static plumb_status upload_texture(plumb_error *err)
{
    plumb_image *image = NULL;
    PLUMB_TRY(bench_picture.generate(0, &image, err));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    // Godot's mip levels average the stored bytes.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_DECODE_EXT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    plumb_image_destroy(image);
    return PLUMB_OK;
}

static void make_targets(int width, int height)
{
    const GLenum formats[] = {GL_SRGB8_ALPHA8, GL_RGBA16F, GL_DEPTH_COMPONENT32F};
    for (size_t i = 0; i < PLUMB_COUNT(renderbuffers); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], width, height);
    }
    for (int i = 0; i < PEER_TARGET_COUNT; i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderbuffers[i]);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  renderbuffers[PEER_TARGET_COUNT]);
    }
    glViewport(0, 0, width, height);
}

plumb_status peer_load(const bench_scene *scene, int width, int height, plumb_error *err)
{
    PLUMB_TRY(upload_mesh(scene, err));
    PLUMB_TRY(upload_texture(err));
    make_targets(width, height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    (scene->blended ? glEnable : glDisable)(GL_BLEND);
    if (!use_program(scene, (float)width / (float)height)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "%s: OpenGL refused the scene",
                          scene->shape.name);
    }
    return PLUMB_OK;
}

void peer_draw(peer_target target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[target]);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDepthMask(!glIsEnabled(GL_BLEND));
    glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, NULL);
    glFinish();
}

void peer_read(plumb_image *image)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[PEER_SRGB8]);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
}
