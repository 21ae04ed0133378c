// The uniform blocks of lights and of their shadows, and the textures that lighting reads.
#include "gpu/gl/state.h"
#include "plumbline/shadow.h"

#include <stdlib.h>

_Static_assert(sizeof(plumb_shadow) == PLUMB_MAX_SPLITS * 80 + 32, "as shadows.glsl's Shadow");

// What most drivers allow. Those that allow more would only compile for longer.
#define MAX_BLOCK_BYTES 65536

void plumb_gl_create_light_buffers(plumb_gl *gl)
{
    GLint bytes = 0;
    gl->api.glGetIntegerv(GL_MAX_UNIFORM_BLOCK_SIZE, &bytes);
    bytes = bytes < MAX_BLOCK_BYTES ? bytes : MAX_BLOCK_BYTES;
    gl->max_lights = bytes / (int)sizeof(plumb_gl_light);
    gl->max_shadows = bytes / (int)sizeof(plumb_shadow);
    gl->api.glCreateBuffers(1, &gl->light_buffer);
    gl->api.glCreateBuffers(1, &gl->shadow_buffer);
    plumb_gl_create_decal_buffer(gl, bytes);
}

static plumb_gl_light pack_light(const plumb_light *light, int shadow)
{
    return (plumb_gl_light){
        .position = light->position,
        .range = light->range,
        .direction = light->direction,
        .attenuation = light->attenuation,
        .color = light->color,
        .specular = light->specular,
        .cos_angle = light->cos_angle,
        .angle_attenuation = light->angle_attenuation,
        .type = (int32_t)light->type,
        .shadow = shadow,
    };
}

static plumb_status check_counts(const plumb_gl *gl, const plumb_light_list *lights,
                                 plumb_error *err)
{
    int shadows = 0;
    for (int i = 0; i < lights->count; i++) {
        shadows += lights->all[i]->shadow != NULL;
    }
    if (lights->count > gl->max_lights || shadows > gl->max_shadows) {
        return PLUMB_FAIL(
            err, PLUMB_ERROR_UNSUPPORTED,
            "the shot has %d lights and %d shadows; this OpenGL driver takes %d and %d",
            lights->count, shadows, gl->max_lights, gl->max_shadows);
    }
    return PLUMB_OK;
}

static void upload_block(const plumb_gl_context *api, GLuint binding, GLuint buffer,
                         const void *data, size_t size)
{
    api->glNamedBufferData(buffer, (GLsizeiptr)size, data, GL_STREAM_DRAW);
    api->glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
}

static plumb_status upload_lights(plumb_gl *gl, const plumb_light_list *list, plumb_error *err)
{
    PLUMB_TRY(check_counts(gl, list, err));
    plumb_gl_light *lights = calloc((size_t)gl->max_lights, sizeof *lights);
    plumb_shadow *shadows = calloc((size_t)gl->max_shadows, sizeof *shadows);
    const bool allocated = lights && shadows;
    for (int i = 0, shadow_count = 0; allocated && i < list->count; i++) {
        const plumb_light *light = list->all[i];
        lights[i] = pack_light(light, light->shadow ? shadow_count : -1);
        if (light->shadow) {
            shadows[shadow_count++] = *light->shadow;
        }
    }
    if (allocated) {
        upload_block(&gl->api, LIGHTS_BINDING, gl->light_buffer, lights,
                     gl->max_lights * sizeof *lights);
        upload_block(&gl->api, SHADOWS_BINDING, gl->shadow_buffer, shadows,
                     gl->max_shadows * sizeof *shadows);
    }
    free(lights);
    free(shadows);
    return allocated ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_gl_bind_lighting(plumb_gl *gl, const plumb_pass *pass, plumb_error *err)
{
    PLUMB_TRY(upload_lights(gl, &pass->lights, err));
    if (pass->kind != PLUMB_PASS_COLOR) {
        return PLUMB_OK;
    }
    if (pass->decals) {
        PLUMB_TRY(plumb_gl_bind_decals(gl, pass->decals, err));
    }
    if (pass->view.environment.radiance) {
        PLUMB_TRY(plumb_gl_bind_radiance(gl, pass->view.environment.radiance, err));
    }
    if (pass->lights.have_shadows) {
        PLUMB_TRY(plumb_gl_bind_atlases(gl, pass, err));
    }
    return plumb_gl_bind_texture(gl, MODEL_TABLE_UNIT,
                                 (plumb_sampler){gl->model_table, PLUMB_GL_BILINEAR}, err);
}
