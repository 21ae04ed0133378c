// Godot's Environment: what is behind the scene, what lights it from all around, fog and tonemap.
#include "scene/environment.h"

#include "scene/keys.h"
#include "scene/lookup.h"

#include <float.h>
#include <string.h>

// In the order of their names in keys.c.
enum {
    BACKGROUND_COLOR,
    BACKGROUND_SKY,
};

enum {
    AMBIENT_BACKGROUND,
    AMBIENT_DISABLED,
    AMBIENT_COLOR,
    AMBIENT_SKY,
};

enum {
    REFLECTION_BACKGROUND,
    REFLECTION_DISABLED,
    REFLECTION_SKY,
};

// Godot's 0.3 is level 76.5, and its pictures have 76.
static const plumb_vec3 clear_grey = {76.0f / 255, 76.0f / 255, 76.0f / 255};

static void read_tonemap(const plumb_node *node, plumb_environment *environment)
{
    environment->tonemap = (plumb_tonemap)plumb_read_choice(
        PLUMB_AT(node, "tonemap"), plumb_tonemap_names, PLUMB_TONEMAP_LINEAR);
    environment->exposure = plumb_read_float(PLUMB_AT(node, "exposure"), 1);
    const float white = plumb_read_float(PLUMB_AT(node, "white"), 1);
    const float agx_white = plumb_read_float(PLUMB_AT(node, "agx_white"), 16.29f);
    environment->white = environment->tonemap == PLUMB_TONEMAP_AGX ? agx_white : white;
    environment->contrast = plumb_read_positive(PLUMB_AT(node, "agx_contrast"), 1.25f);
}

// An end of 0 is the far plane. Godot drags the beginning back to an end that comes before it.
static void read_fog_depths(const plumb_node *node, plumb_fog *fog)
{
    const float least_span = 0.001f;
    const float begin = plumb_read_float(PLUMB_AT(node, "depth_begin"), 10);
    const float end = plumb_read_between(PLUMB_AT(node, "depth_end"), 0, (double)FLT_MAX,
                                         begin > 100 ? begin : 100);
    fog->depth_end = end > 0 ? end : fog->far;
    fog->depth_begin = begin < end ? begin : end;
    if (fog->depth_begin > fog->depth_end - least_span) {
        fog->depth_begin = fog->depth_end - least_span;
    }
    fog->depth_curve = plumb_read_positive(PLUMB_AT(node, "depth_curve"), 1);
}

static plumb_fog read_fog(const plumb_node *node, const plumb_camera *camera)
{
    const bool given = plumb_read_object(node, plumb_fog_keys);
    plumb_fog fog = {.near = camera->near, .far = camera->far};
    fog.mode = (plumb_fog_mode)(PLUMB_FOG_EXPONENTIAL +
                                plumb_read_choice(PLUMB_AT(node, "mode"), plumb_fog_mode_names, 0));
    const plumb_vec3 color = plumb_read_brightened(PLUMB_AT(node, "light_color"),
                                                   (plumb_vec3){0.518f, 0.553f, 0.608f}, 1);
    fog.color = plumb_vec3_scale(color, plumb_read_float(PLUMB_AT(node, "light_energy"), 1));
    fog.density =
        plumb_read_float(PLUMB_AT(node, "density"), fog.mode == PLUMB_FOG_DEPTH ? 1 : 0.01f);
    fog.sun_scatter = plumb_read_float(PLUMB_AT(node, "sun_scatter"), 0);
    fog.aerial_perspective = plumb_read_between(PLUMB_AT(node, "aerial_perspective"), 0, 1, 0);
    fog.sky_affect = plumb_read_between(PLUMB_AT(node, "sky_affect"), 0, 1, 1);
    fog.height = plumb_read_float(PLUMB_AT(node, "height"), 0);
    fog.height_density = plumb_read_float(PLUMB_AT(node, "height_density"), 0);
    read_fog_depths(node, &fog);
    return plumb_read_bool(PLUMB_AT(node, "enabled"), given) ? fog : (plumb_fog){0};
}

// A choice whose value `sky_choice` needs the environment to have a sky.
static int read_source(const plumb_node *node, const char *const *names, int fallback,
                       int sky_choice)
{
    const int choice = plumb_read_choice(node, names, fallback);
    if (choice == sky_choice && !PLUMB_AT(node->parent, "sky")->json) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "the environment has no \"sky\"");
    }
    return choice;
}

static void read_indirect_light(const plumb_node *node, bool shows_sky,
                                plumb_environment *environment)
{
    const bool has_sky = PLUMB_AT(node, "sky")->json != NULL;
    const int ambient = read_source(PLUMB_AT(node, "ambient_source"), plumb_ambient_source_names,
                                    has_sky ? AMBIENT_BACKGROUND : AMBIENT_COLOR, AMBIENT_SKY);
    const int reflection =
        read_source(PLUMB_AT(node, "reflection_source"), plumb_reflection_source_names,
                    REFLECTION_BACKGROUND, REFLECTION_SKY);
    const float contribution =
        plumb_read_between(PLUMB_AT(node, "ambient_sky_contribution"), 0, 1, 1);
    const plumb_vec3 color = plumb_read_brightened(PLUMB_AT(node, "ambient"), (plumb_vec3){0}, 1);
    environment->ambient =
        plumb_vec3_scale(color, plumb_read_float(PLUMB_AT(node, "ambient_energy"), 0));
    if (ambient == AMBIENT_DISABLED) {
        environment->ambient = (plumb_vec3){0};
    } else if (ambient == AMBIENT_BACKGROUND && !shows_sky) {
        environment->ambient =
            plumb_vec3_scale(plumb_read_brightened(PLUMB_AT(node, "background"), clear_grey, 1),
                             environment->sky_light_energy);
    } else if (ambient != AMBIENT_COLOR) {
        environment->sky_contribution = contribution;
    }
    environment->reflects_sky =
        reflection == REFLECTION_SKY || (reflection == REFLECTION_BACKGROUND && shows_sky);
}

// Godot reads the projection's scales alone, so an orthographic camera's size acts as a lens.
static void aim_backdrop(const plumb_node *sky, const plumb_frame *frame,
                         plumb_environment *environment)
{
    const plumb_camera *camera = &frame->camera;
    const float custom_fov = plumb_read_between(PLUMB_AT(sky, "custom_fov"), 0, 179, 0);
    const float fov = custom_fov > 0 ? custom_fov : camera->fov_degrees;
    const float height = camera->ortho_size > 0 && custom_fov == 0
                             ? camera->ortho_size / 2
                             : plumb_tan(plumb_radians(fov / 2));
    environment->backdrop_extent =
        (plumb_vec2){height * (float)frame->width / (float)frame->height, height};
    const plumb_vec3 none = {0};
    const plumb_mat4 turn = plumb_mat4_from_euler(
        none, plumb_read_vec3(PLUMB_AT(sky, "rotation"), none), (plumb_vec3){1, 1, 1});
    const plumb_mat4 back = plumb_mat4_inverse(&turn);
    const plumb_mat4 view_to_sky = plumb_mat4_mul(&back, &camera->transform);
    environment->view_to_sky = plumb_mat4_basis(&view_to_sky);
}

static void find_suns(const plumb_frame *frame, plumb_sky *sky)
{
    for (size_t i = 0; i < frame->light_count && sky->sun_count < PLUMB_MAX_SUNS; i++) {
        const plumb_light *light = &frame->lights[i];
        if (light->type == PLUMB_LIGHT_DIRECTIONAL) {
            sky->suns[sky->sun_count++] =
                (plumb_sun){plumb_vec3_scale(light->direction, -1), light->color};
        }
    }
}

// Under fog, Godot draws a flat background as a sky, and on the way decodes its colour from sRGB
// and applies its energy a second time each.
static void load_backdrop(const plumb_frame *frame, const plumb_sky *sky, bool shows_sky,
                          plumb_environment *environment)
{
    environment->has_backdrop = shows_sky || environment->fog.mode != PLUMB_FOG_NONE;
    if (shows_sky) {
        environment->backdrop = *sky;
        environment->background = (plumb_vec3){0};
    } else {
        const plumb_vec3 color = plumb_decode_color(environment->background);
        environment->backdrop = (plumb_sky){.top = color, .energy = environment->sky_light_energy};
    }
    environment->backdrop.sun_count = 0;
    find_suns(frame, &environment->backdrop);
}

static void load_radiance(plumb_loading *loading, const plumb_node *node, const plumb_sky *sky)
{
    plumb_shot *shot = loading->shot;
    plumb_environment *environment = &shot->frame.environment;
    const plumb_node *sky_node = PLUMB_AT(node, "sky");
    const bool lights = environment->sky_contribution > 0 || environment->reflects_sky;
    if (sky_node->json && !lights && environment->fog.aerial_perspective > 0) {
        plumb_node_fail(PLUMB_AT(PLUMB_AT(node, "fog"), "aerial_perspective"),
                        PLUMB_ERROR_UNSUPPORTED,
                        "this needs a sky that gives ambient or reflected light; Godot reads any "
                        "other sky in no defined direction");
    }
    plumb_assets *assets = loading->assets;
    if (lights && plumb_node_ok(node) &&
        plumb_node_check(sky_node,
                         plumb_radiance_hold(&assets->radiances,
                                             plumb_registry_lighting(assets->registry), sky,
                                             &shot->radiance, &node->source->cause))) {
        environment->radiance = shot->radiance->radiance;
    }
}

void plumb_load_environment(plumb_loading *loading, const plumb_node *node)
{
    plumb_frame *frame = &loading->shot->frame;
    plumb_environment *environment = &frame->environment;
    const plumb_node *sky_node = PLUMB_AT(node, "sky");
    plumb_read_object(node, plumb_environment_keys);
    const bool shows_sky =
        read_source(PLUMB_AT(node, "background_mode"), plumb_background_mode_names,
                    sky_node->json ? BACKGROUND_SKY : BACKGROUND_COLOR,
                    BACKGROUND_SKY) == BACKGROUND_SKY;
    const float energy =
        plumb_read_between(PLUMB_AT(node, "background_energy"), 0, (double)FLT_MAX, 1);
    environment->sky_light_energy = energy;
    environment->background =
        plumb_read_brightened(PLUMB_AT(node, "background"), clear_grey, energy);
    environment->fog = read_fog(PLUMB_AT(node, "fog"), &frame->camera);
    read_tonemap(node, environment);
    read_indirect_light(node, shows_sky, environment);

    plumb_sky sky;
    memset(&sky, 0, sizeof sky); // its bytes are the key to its radiance
    sky.energy = energy;
    if (sky_node->json) {
        plumb_load_sky(loading, sky_node, &sky);
    }
    if (sky.kind == PLUMB_SKY_PROCEDURAL) {
        find_suns(frame, &sky);
    }
    aim_backdrop(sky_node, frame, environment);
    load_backdrop(frame, &sky, shows_sky, environment);
    load_radiance(loading, node, &sky);
}
