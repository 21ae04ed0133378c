// Textures go to the driver as a game's do, with Godot's levels. It decodes and filters them.
#include "gdshader/layout.h"
#include "gdshader/loader.h"
#include "gpu/gl/state.h"
#include "image/texture_export.h"

#include <stdlib.h>

static const struct {
    GLenum stored, given;
} formats[] = {
    [PLUMB_RGBA8] = {GL_RGBA8, GL_UNSIGNED_BYTE},
    [PLUMB_RGBA16] = {GL_RGBA16, GL_UNSIGNED_SHORT},
    [PLUMB_RGBA_FLOAT] = {GL_RGBA32F, GL_FLOAT},
};

static GLuint allocate(const plumb_gl_context *api, const plumb_texture_summary *summary)
{
    static const GLenum targets[] = {
        [PLUMB_TEXTURE_2D] = GL_TEXTURE_2D,
        [PLUMB_TEXTURE_ARRAY] = GL_TEXTURE_2D_ARRAY,
        [PLUMB_TEXTURE_3D] = GL_TEXTURE_3D,
        [PLUMB_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
        [PLUMB_TEXTURE_CUBE_ARRAY] = GL_TEXTURE_CUBE_MAP_ARRAY,
    };
    const plumb_texture_size size = summary->size;
    const GLenum format = summary->srgb ? GL_SRGB8_ALPHA8 : formats[summary->format].stored;
    GLuint name = 0;
    api->glCreateTextures(targets[summary->kind], 1, &name);
    if (summary->kind == PLUMB_TEXTURE_2D || summary->kind == PLUMB_TEXTURE_CUBE) {
        api->glTextureStorage2D(name, size.levels, format, size.width, size.height);
    } else {
        api->glTextureStorage3D(name, size.levels, format, size.width, size.height, size.layers);
    }
    return name;
}

// Returns false if memory runs out.
static bool fill(const plumb_gl_context *api, GLuint name, const plumb_texture *texture,
                 const plumb_texture_summary *summary)
{
    const GLenum type = formats[summary->format].given;
    for (int level = 0; level < summary->size.levels; level++) {
        plumb_texture_size size;
        void *texels = plumb_texture_export_level(texture, level, &size);
        if (!texels) {
            return false;
        }
        if (summary->kind == PLUMB_TEXTURE_2D) {
            api->glTextureSubImage2D(name, level, 0, 0, size.width, size.height, GL_RGBA, type,
                                     texels);
        } else {
            api->glTextureSubImage3D(name, level, 0, 0, 0, size.width, size.height, size.layers,
                                     GL_RGBA, type, texels);
        }
        free(texels);
    }
    return true;
}

plumb_status plumb_gl_recall_texture(plumb_gl *gl, const void *key, size_t key_size, GLuint *out,
                                     plumb_error *err)
{
    GLuint *earlier = plumb_cache_find(&gl->earlier_textures, key, key_size);
    if (!earlier || !*earlier) {
        *out = plumb_gl_find(&gl->textures, key, key_size);
        return PLUMB_OK;
    }
    *out = *earlier;
    *earlier = 0;
    return plumb_gl_keep(&gl->textures, key, key_size, *out, err);
}

plumb_status plumb_gl_keep_texture(plumb_gl *gl, const void *key, size_t key_size, GLuint name,
                                   plumb_error *err)
{
    const plumb_status status = plumb_gl_check(&gl->api, "a texture", err);
    if (status != PLUMB_OK) {
        gl->api.glDeleteTextures(1, &name);
        return status;
    }
    return plumb_gl_keep(&gl->textures, key, key_size, name, err);
}

static plumb_status find_or_upload(plumb_gl *gl, const plumb_texture *texture, GLuint *out,
                                   plumb_error *err)
{
    const plumb_texture_summary summary = plumb_texture_summarize(texture);
    PLUMB_TRY(plumb_gl_recall_texture(gl, &summary, sizeof summary, out, err));
    if (*out) {
        return PLUMB_OK;
    }
    *out = allocate(&gl->api, &summary);
    if (!fill(&gl->api, *out, texture, &summary)) {
        gl->api.glDeleteTextures(1, out);
        return PLUMB_FAIL_MEMORY(err);
    }
    return plumb_gl_keep_texture(gl, &summary, sizeof summary, *out, err);
}

static GLuint create_sampler(const plumb_gl_context *api, const plumb_sampler_state *state)
{
    static const GLint filters[][2] = {
        [PLUMB_MIP_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [PLUMB_MIP_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [PLUMB_MIP_NONE] = {GL_LINEAR, GL_NEAREST},
    };
    static const GLint wraps[] = {[PLUMB_WRAP_REPEAT] = GL_REPEAT,
                                  [PLUMB_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [PLUMB_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    GLuint name = 0;
    api->glCreateSamplers(1, &name);
    api->glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[PLUMB_MIP_NONE][state->magnify]);
    api->glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[state->mip][state->minify]);
    for (size_t i = 0; i < PLUMB_COUNT(axes); i++) {
        api->glSamplerParameteri(name, axes[i], wraps[state->wrap[i]]);
    }
    if (state->anisotropy > 1) {
        api->glSamplerParameteri(name, GL_TEXTURE_MAX_ANISOTROPY, state->anisotropy);
    }
    return name;
}

plumb_status plumb_gl_bind_name(plumb_gl *gl, int unit, GLuint texture,
                                const plumb_sampler_state *state, plumb_error *err)
{
    GLuint sampler = plumb_gl_find(&gl->samplers, state, sizeof *state);
    if (!sampler) {
        sampler = create_sampler(&gl->api, state);
        PLUMB_TRY(plumb_gl_keep(&gl->samplers, state, sizeof *state, sampler, err));
    }
    gl->api.glBindTextureUnit(unit, texture);
    gl->api.glBindSampler(unit, sampler);
    return PLUMB_OK;
}

// `seen` spares reading a texture's content again while its address can stand for it.
static plumb_status bind(plumb_gl *gl, plumb_cache *seen, int unit, plumb_sampler sampler,
                         plumb_error *err)
{
    const uintptr_t key = (uintptr_t)sampler.texture;
    GLuint name = plumb_gl_find(seen, &key, sizeof key);
    if (!name) {
        PLUMB_TRY(find_or_upload(gl, sampler.texture, &name, err));
        PLUMB_TRY(plumb_gl_keep(seen, &key, sizeof key, name, err));
    }
    return plumb_gl_bind_name(gl, unit, name, &sampler.state, err);
}

static plumb_status bind_color(plumb_gl *gl, int unit, const vm_sampler *entry, plumb_error *err)
{
    plumb_vec4 color = {entry->color[0], entry->color[1], entry->color[2], entry->color[3]};
    const plumb_image *image = &(plumb_image){1, 1, PLUMB_RGBA_FLOAT, &color};
    plumb_texture *texture = NULL;
    GLuint name = 0;
    PLUMB_TRY(plumb_texture_create(&image, 1, &(plumb_texture_options){0}, &texture, err));
    const plumb_status status = find_or_upload(gl, texture, &name, err);
    plumb_texture_destroy(texture);
    return status == PLUMB_OK ? plumb_gl_bind_name(gl, unit, name, &entry->state, err) : status;
}

static plumb_status bind_entry(plumb_gl *gl, const plumb_view *view, const plumb_material *material,
                               int index, plumb_error *err)
{
    const vm_sampler *entry = &plumb_gd_layout_of(material->shader)->samplers[index];
    const plumb_sampler sampler = vm_find_sampler(entry, material->params, view);
    const int unit = FIRST_SAMPLER_UNIT + index;
    if (!sampler.texture) {
        return bind_color(gl, unit, entry, err);
    }
    return bind(gl, entry->source == VM_FROM_PARAMS ? &gl->material_textures : &gl->view_textures,
                unit, sampler, err);
}

plumb_status plumb_gl_bind_samplers(plumb_gl *gl, const plumb_view *view,
                                    const plumb_material *material, plumb_error *err)
{
    const gd_layout *layout = plumb_gd_layout_of(material->shader);
    for (int i = 0; material->shader->kind == PLUMB_SHADER_CANVAS_ITEM && i < GD_FIXED_SAMPLERS;
         i++) {
        PLUMB_TRY(bind_entry(gl, view, material, i, err));
    }
    for (size_t i = 0; i < layout->shader->uniform_count; i++) {
        const gd_variable *uniform = layout->shader->uniforms[i];
        const bool is_read = uniform->type.base == GD_SAMPLER && uniform->mentioned;
        for (int k = 0; is_read && k < gd_type_components(uniform->type); k++) {
            PLUMB_TRY(bind_entry(gl, view, material, layout->position[uniform->id] + k, err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_gl_bind_texture(plumb_gl *gl, int unit, plumb_sampler sampler, plumb_error *err)
{
    return bind(gl, &gl->material_textures, unit, sampler, err);
}
