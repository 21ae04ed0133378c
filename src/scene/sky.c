// Godot's ProceduralSkyMaterial and PanoramaSkyMaterial, with their defaults.
#include "scene/binding.h"
#include "scene/environment.h"
#include "scene/keys.h"

#include <float.h>
#include <string.h>

plumb_vec3 plumb_decode_color(plumb_vec3 color)
{
    return (plumb_vec3){plumb_srgb_to_linear(color.x), plumb_srgb_to_linear(color.y),
                        plumb_srgb_to_linear(color.z)};
}

plumb_vec3 plumb_read_brightened(const plumb_node *node, plumb_vec3 fallback, float energy)
{
    const plumb_vec3 color = node->json
                                 ? plumb_vec4_xyz(plumb_read_color(node, true, (plumb_vec4){0}))
                                 : plumb_decode_color(fallback);
    if (energy == 1) {
        return color;
    }
    const plumb_vec3 encoded = {plumb_linear_to_srgb(color.x), plumb_linear_to_srgb(color.y),
                                plumb_linear_to_srgb(color.z)};
    return plumb_decode_color(plumb_vec3_scale(encoded, energy));
}

static float read_energy(const plumb_node *node, const char *key)
{
    return plumb_read_between(PLUMB_AT(node, key), 0, (double)FLT_MAX, 1);
}

static plumb_sampler load_image(plumb_loading *loading, const plumb_node *node, plumb_filter filter)
{
    const plumb_texture *texture =
        plumb_load_texture(loading, node, &(plumb_texture_options){.srgb = true});
    // A sky's light is kept under its texture's address, which a display's does not outlast.
    if (loading->shot->displays.list.count > 0) {
        plumb_node_fail(node, PLUMB_ERROR_UNSUPPORTED, "a sky takes an image, not text or a scene");
    }
    return (plumb_sampler){
        .texture = texture,
        .state = {.magnify = filter, .minify = filter, .mip = PLUMB_MIP_NONE},
    };
}

static void load_cover(plumb_loading *loading, const plumb_node *node, float energy, plumb_sky *sky)
{
    const plumb_vec4 modulate =
        plumb_read_color(PLUMB_AT(node, "sky_cover_modulate"), true, (plumb_vec4){1, 1, 1, 1});
    const plumb_node *cover = PLUMB_AT(node, "sky_cover");
    if (cover->json) {
        sky->image = load_image(loading, cover, PLUMB_FILTER_LINEAR);
        sky->cover_color = plumb_vec3_scale(plumb_vec4_xyz(modulate), modulate.w * energy);
    }
}

static void load_procedural(plumb_loading *loading, const plumb_node *node, plumb_sky *sky)
{
    const plumb_vec3 haze = {0.6463f, 0.6558f, 0.6708f};
    const float above = read_energy(node, "sky_energy_multiplier");
    const float below = read_energy(node, "ground_energy_multiplier");
    sky->kind = PLUMB_SKY_PROCEDURAL;
    sky->top = plumb_read_brightened(PLUMB_AT(node, "sky_top_color"),
                                     (plumb_vec3){0.385f, 0.454f, 0.55f}, above);
    sky->horizon = plumb_read_brightened(PLUMB_AT(node, "sky_horizon_color"), haze, above);
    sky->ground_horizon =
        plumb_read_brightened(PLUMB_AT(node, "ground_horizon_color"), haze, below);
    sky->ground_bottom = plumb_read_brightened(PLUMB_AT(node, "ground_bottom_color"),
                                               (plumb_vec3){0.2f, 0.169f, 0.133f}, below);
    sky->sky_exponent = 0.6f / plumb_read_positive(PLUMB_AT(node, "sky_curve"), 0.15f);
    sky->ground_exponent = 0.6f / plumb_read_positive(PLUMB_AT(node, "ground_curve"), 0.02f);
    sky->sun_exponent =
        1.6f / plumb_pow(plumb_read_positive(PLUMB_AT(node, "sun_curve"), 0.15f), 1.4f);
    sky->sun_cosine =
        plumb_cos(plumb_radians(plumb_read_between(PLUMB_AT(node, "sun_angle_max"), 0, 360, 30)));
    sky->debanding = plumb_read_bool(PLUMB_AT(node, "use_debanding"), true) ? 1.0f / 255 : 0;
    load_cover(loading, node, above, sky);
}

static void load_panorama(plumb_loading *loading, const plumb_node *node, plumb_sky *sky)
{
    const bool smooth = plumb_read_bool(PLUMB_AT(node, "filter"), true);
    sky->kind = PLUMB_SKY_PANORAMA;
    sky->image = load_image(loading, PLUMB_AT(node, "panorama"),
                            smooth ? PLUMB_FILTER_LINEAR : PLUMB_FILTER_NEAREST);
}

// A key of the other kind of sky would do nothing.
static void check_kind(const plumb_node *node, bool panorama)
{
    static const char *const panorama_keys[] = {"panorama", "filter", NULL};
    static const char *const shared_keys[] = {"rotation", "custom_fov", "energy_multiplier", NULL};
    PLUMB_EACH_KEY (node, key) {
        if (!plumb_is_listed(key, shared_keys) && plumb_is_listed(key, panorama_keys) != panorama) {
            plumb_node_fail(PLUMB_AT(node, key), PLUMB_ERROR_INPUT, "this is for a sky %s \"%s\"",
                            panorama ? "without a" : "with a", "panorama");
        }
    }
}

void plumb_load_sky(plumb_loading *loading, const plumb_node *node, plumb_sky *sky)
{
    const bool panorama = PLUMB_AT(node, "panorama")->json != NULL;
    plumb_read_object(node, plumb_sky_keys);
    check_kind(node, panorama);
    sky->energy *= read_energy(node, "energy_multiplier");
    if (panorama) {
        load_panorama(loading, node, sky);
    } else {
        load_procedural(loading, node, sky);
    }
}
