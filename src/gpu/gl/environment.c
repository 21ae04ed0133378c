// The uniforms and textures that environment.glsl declares.
#include "gpu/gl/state.h"
#include "image/texture_export.h"

#include <string.h>

enum {
    MAP_COUNT = PLUMB_RADIANCE_LAYERS * PLUMB_RADIANCE_LEVELS
};

#define SET(record, field) PLUMB_GL_SET(gl, program, #record "." #field, (record)->field)
#define SET_INT(record, field)                                                                     \
    plumb_gl_set_int(gl, program, #record "." #field, (int)(record)->field)

static void set_fog(const plumb_gl *gl, GLuint program, const plumb_fog *fog)
{
    SET_INT(fog, mode);
    SET(fog, color);
    SET(fog, density);
    SET(fog, sun_scatter);
    SET(fog, aerial_perspective);
    SET(fog, sky_affect);
    SET(fog, height);
    SET(fog, height_density);
    SET(fog, depth_curve);
    SET(fog, depth_begin);
    SET(fog, depth_end);
    SET(fog, near);
    SET(fog, far);
}

static plumb_radiance_map map_at(const plumb_radiance *radiance, int index)
{
    return radiance->maps[index / PLUMB_RADIANCE_LEVELS][index % PLUMB_RADIANCE_LEVELS];
}

// Gives each map's top row and size in the atlas. A map that is listed again keeps its place.
static void place_maps(const plumb_radiance *radiance, plumb_vec2 places[MAP_COUNT])
{
    int top = 0;
    for (int i = 0; i < MAP_COUNT; i++) {
        const plumb_radiance_map map = map_at(radiance, i);
        const bool again = i > 0 && map.first == map_at(radiance, i - 1).first;
        places[i] = again ? places[i - 1] : (plumb_vec2){(float)top, (float)map.size};
        top += again ? 0 : map.size;
    }
}

void plumb_gl_set_environment(const plumb_gl *gl, GLuint program,
                              const plumb_environment *environment)
{
    SET(environment, background);
    SET(environment, ambient);
    SET_INT(environment, tonemap);
    SET(environment, exposure);
    SET(environment, white);
    SET(environment, contrast);
    SET(environment, backdrop_extent);
    SET(environment, view_to_sky);
    SET(environment, sky_light_energy);
    SET(environment, sky_contribution);
    SET_INT(environment, reflects_sky);
    set_fog(gl, program, &environment->fog);
    if (environment->radiance) {
        const float border = PLUMB_RADIANCE_BORDER;
        plumb_vec2 places[MAP_COUNT];
        place_maps(environment->radiance, places);
        PLUMB_GL_SET(gl, program, "radiance_border", border);
        gl->api.glUniform2fv(gl->api.glGetUniformLocation(program, "radiance_maps"), MAP_COUNT,
                             (const GLfloat *)places);
    }
}

static void set_sky(const plumb_gl *gl, GLuint program, const plumb_sky *sky)
{
    SET_INT(sky, kind);
    plumb_gl_set_int(gl, program, "sky.has_image", sky->image.texture != NULL);
    SET(sky, energy);
    SET(sky, top);
    SET(sky, horizon);
    SET(sky, ground_horizon);
    SET(sky, ground_bottom);
    SET(sky, cover_color);
    SET(sky, sky_exponent);
    SET(sky, ground_exponent);
    SET(sky, sun_exponent);
    SET(sky, sun_cosine);
    SET(sky, debanding);
    SET_INT(sky, sun_count);
    for (int i = 0; i < sky->sun_count; i++) {
        char name[40];
        snprintf(name, sizeof name, "sky.suns[%d].towards", i);
        PLUMB_GL_SET(gl, program, name, sky->suns[i].towards);
        snprintf(name, sizeof name, "sky.suns[%d].color", i);
        PLUMB_GL_SET(gl, program, name, sky->suns[i].color);
    }
}

// The triangle lies at a depth of 0, so it passes only where nothing has been drawn.
plumb_status plumb_gl_draw_backdrop(plumb_gl *gl, const plumb_pass *pass, plumb_error *err)
{
    const plumb_sky *sky = &pass->view.environment.backdrop;
    if (pass->kind != PLUMB_PASS_COLOR || !pass->view.environment.has_backdrop) {
        return PLUMB_OK;
    }
    GLuint program = 0;
    PLUMB_TRY(
        plumb_gl_use_cover_program(gl, pass, "backdrop.glsl", gl->model->backdrop, &program, err));
    set_sky(gl, program, sky);
    if (sky->image.texture) {
        PLUMB_TRY(plumb_gl_bind_texture(gl, SKY_IMAGE_UNIT, sky->image, err));
    }
    plumb_gl_reset_tests(&gl->api);
    gl->api.glEnable(GL_DEPTH_TEST);
    gl->api.glDepthFunc(GL_GEQUAL);
    gl->api.glDrawArrays(GL_TRIANGLES, 0, 3);
    return PLUMB_OK;
}

static GLuint upload_radiance(const plumb_gl_context *api, plumb_radiance *radiance)
{
    plumb_vec2 places[MAP_COUNT];
    place_maps(radiance, places);
    const plumb_vec2 last = places[MAP_COUNT - 1];
    GLuint name = 0;
    api->glCreateTextures(GL_TEXTURE_2D, 1, &name);
    api->glTextureStorage2D(name, 1, GL_RGBA32F, map_at(radiance, 0).size, (int)(last.x + last.y));
    radiance->complete(radiance);
    for (int i = 0; i < MAP_COUNT; i++) {
        const plumb_radiance_map map = map_at(radiance, i);
        api->glTextureSubImage2D(name, 0, 0, (int)places[i].x, map.size, map.size, GL_RGBA,
                                 GL_FLOAT, radiance->texels + map.first);
    }
    return name;
}

plumb_status plumb_gl_bind_radiance(plumb_gl *gl, plumb_radiance *radiance, plumb_error *err)
{
    // The image is known by its content, not its address.
    struct {
        plumb_sky sky;
        plumb_texture_summary image;
    } key;
    memset(&key, 0, sizeof key);
    memcpy(&key.sky, &radiance->sky, sizeof key.sky);
    if (key.sky.image.texture) {
        key.image = plumb_texture_summarize(key.sky.image.texture);
        key.sky.image.texture = NULL;
    }
    GLuint name = 0;
    PLUMB_TRY(plumb_gl_recall_texture(gl, &key, sizeof key, &name, err));
    if (!name) {
        name = upload_radiance(&gl->api, radiance);
        PLUMB_TRY(plumb_gl_keep_texture(gl, &key, sizeof key, name, err));
    }
    return plumb_gl_bind_name(gl, RADIANCE_UNIT, name, &PLUMB_GL_BILINEAR, err);
}
