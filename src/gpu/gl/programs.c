// Puts programs together from our GLSL files, the lighting model's and a material's own code.
#include "gdshader/glsl/glsl.h"
#include "gdshader/loader.h"
#include "gpu/gl/state.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

extern const plumb_embedded_file plumb_gl_glsl_files[];

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

// A program's text is that of each of these stages in turn, each ending in a zero byte. The
// geometry stage may be empty.
static const GLenum stages[] = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER};

typedef struct program_text {
    FILE *out;
    char *bytes;
    size_t size;
} program_text;

static void write_files(FILE *out, const plumb_embedded_file *files, const char *const *names)
{
    for (; *names; names++) {
        const plumb_embedded_file *file = files;
        while (file->name && strcmp(file->name, *names) != 0) {
            file++;
        }
        assert(file->text);
        fputs(file->text, out);
    }
}

static plumb_status attach(const plumb_gl_context *api, GLuint program, GLenum stage,
                           const char *text, plumb_error *err)
{
    const GLuint shader = api->glCreateShader(stage);
    GLint compiled = GL_FALSE;
    char log[1024] = "";
    api->glShaderSource(shader, 1, &text, NULL);
    api->glCompileShader(shader);
    api->glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    api->glGetShaderInfoLog(shader, sizeof log, NULL, log);
    api->glAttachShader(program, shader);
    api->glDeleteShader(shader);
    return compiled
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the OpenGL driver cannot compile it: %s", log);
}

static plumb_status build(const plumb_gl_context *api, GLuint program, const char *text,
                          plumb_error *err)
{
    for (size_t i = 0; i < PLUMB_COUNT(stages); i++, text += strlen(text) + 1) {
        if (*text) {
            PLUMB_TRY(attach(api, program, stages[i], text, err));
        }
    }
    GLint linked = GL_FALSE;
    char log[1024] = "";
    api->glLinkProgram(program);
    api->glGetProgramiv(program, GL_LINK_STATUS, &linked);
    api->glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked ? PLUMB_OK
                  : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the OpenGL driver cannot link it: %s", log);
}

static plumb_status find_or_build(plumb_gl *gl, const program_text *text, GLuint *out,
                                  plumb_error *err)
{
    *out = plumb_gl_find(&gl->programs, text->bytes, text->size);
    if (*out) {
        return PLUMB_OK;
    }
    *out = gl->api.glCreateProgram();
    const plumb_status status = build(&gl->api, *out, text->bytes, err);
    if (status != PLUMB_OK) {
        gl->api.glDeleteProgram(*out);
        return status;
    }
    return plumb_gl_keep(&gl->programs, text->bytes, text->size, *out, err);
}

static plumb_status begin(program_text *text, plumb_error *err)
{
    *text = (program_text){0};
    text->out = open_memstream(&text->bytes, &text->size);
    return text->out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status finish(plumb_gl *gl, program_text *text, bool complete, GLuint *out,
                           plumb_error *err)
{
    complete &= !ferror(text->out);
    plumb_status status = fclose(text->out) == 0 && complete ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    if (status == PLUMB_OK && gl->editor.edit) {
        status = gl->editor.edit(gl->editor.context, &text->bytes, &text->size, err);
    }
    status = status ? status : find_or_build(gl, text, out, err);
    free(text->bytes);
    return status;
}

static void start_stage(FILE *out, const plumb_gl *gl, const plumb_pass *pass,
                        const plumb_item *item)
{
    plumb_gl_write_constants(out, gl);
    plumb_gl_write_item_constants(out, pass, item, plumb_gl_watched(gl, pass, item));
    write_files(out, plumb_gl_glsl_files, FILES("view.glsl", "environment.glsl", "carried.glsl"));
}

static bool write_stage(FILE *out, const plumb_gl *gl, const plumb_pass *pass,
                        const plumb_item *item, gd_stage stage)
{
    const plumb_material *material = item->material;
    const bool vertex = stage == GD_STAGE_VERTEX;
    start_stage(out, gl, pass, item);
    if (material->shader->kind == PLUMB_SHADER_CANVAS_ITEM) {
        write_files(out, plumb_gl_glsl_files,
                    FILES("canvas.glsl", vertex ? "canvas_vertex.glsl" : "canvas_fragment.glsl"));
    } else {
        write_files(out, plumb_gl_glsl_files, FILES("shadows.glsl", "decal_list.glsl"));
        write_files(
            out, plumb_gl_glsl_files,
            FILES("spatial.glsl", vertex ? "spatial_vertex.glsl" : "spatial_fragment.glsl"));
        write_files(out, gl->model->files, vertex ? gl->model->vertex : gl->model->fragment);
    }
    const int watched = plumb_gl_watched(gl, pass, item);
    const bool complete =
        plumb_gd_write_glsl(out, plumb_gd_layout_of(material->shader), stage, watched);
    fputc(0, out);
    return complete;
}

static plumb_status make_item_program(plumb_gl *gl, const plumb_pass *pass, const plumb_item *item,
                                      GLuint *out, plumb_error *err)
{
    program_text text;
    PLUMB_TRY(begin(&text, err));
    bool complete = write_stage(text.out, gl, pass, item, GD_STAGE_VERTEX);
    if (plumb_gl_is_widened(item)) {
        start_stage(text.out, gl, pass, item);
        write_files(text.out, plumb_gl_glsl_files, FILES("widen.glsl"));
    }
    fputc(0, text.out);
    complete &= write_stage(text.out, gl, pass, item, GD_STAGE_FRAGMENT);
    const plumb_status status = finish(gl, &text, complete, out, err);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "%s", item->material->shader->path);
    }
    return status;
}

plumb_status plumb_gl_use_item_program(plumb_gl *gl, const plumb_pass *pass, const plumb_item *item,
                                       GLuint *out, plumb_error *err)
{
    // A scene or a pass may overrule the shader's own state.
    const plumb_render_state *state = item->state;
    const intptr_t key[] = {(intptr_t)item->material->shader,
                            plumb_gl_watched(gl, pass, item),
                            pass->kind,
                            pass->decals != NULL,
                            item->phase,
                            item->topology,
                            state->modes,
                            state->writes,
                            state->cull,
                            state->diffuse,
                            state->specular};
    *out = plumb_gl_find(&gl->material_programs, key, sizeof key);
    if (!*out) {
        PLUMB_TRY(make_item_program(gl, pass, item, out, err));
        PLUMB_TRY(plumb_gl_keep(&gl->material_programs, key, sizeof key, *out, err));
    }
    gl->api.glUseProgram(*out);
    return PLUMB_OK;
}

plumb_status plumb_gl_use_cover_program(plumb_gl *gl, const plumb_pass *pass, const char *file,
                                        const char *const *model_files, GLuint *out,
                                        plumb_error *err)
{
    program_text text;
    PLUMB_TRY(begin(&text, err));
    plumb_gl_write_constants(text.out, gl);
    write_files(text.out, plumb_gl_glsl_files, FILES("cover.glsl"));
    fwrite("\0", 1, 2, text.out);
    plumb_gl_write_constants(text.out, gl);
    fprintf(text.out, "#define MULTISAMPLED %d\n", pass->view.samples > 1);
    write_files(text.out, plumb_gl_glsl_files, FILES("view.glsl", "environment.glsl", file));
    write_files(text.out, gl->model->files, model_files);
    fputc(0, text.out);
    PLUMB_TRY(finish(gl, &text, true, out, err));
    gl->api.glUseProgram(*out);
    plumb_gl_set_view(gl, *out, pass);
    return PLUMB_OK;
}
