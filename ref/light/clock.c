#include "light/clock.h"

#include "plumbline/json.h"

#include <math.h>

// In hours from noon, either way: the morning mirrors the evening.
#define DUSK_BEGINS 5.5f
#define SUNSET 6.5f
#define MOONRISE 7.5f

// The sines of the sun's height at noon, and of the least from which its afterglow comes.
#define NOON_HEIGHT 0.8f
#define LEAST_HEIGHT 0.14f

// How far it stands towards +z at noon and at sunset, when it still reaches a building's front.
#define NOON_FRONT 0.6f
#define SUNSET_FRONT 0.35f

// Haze hides the ground's edge. It begins and ends at these multiples of the shadows' reach.
#define HAZE_BEGINS 0.4
#define HAZE_ENDS 8.0

typedef struct moment {
    float from_noon;
    plumb_vec3 color;
    float energy, halo_degrees;
    plumb_vec3 zenith, horizon, ambient;
    float ambient_energy;
} moment;

// Godot's sky mixes a light's colour in, so a light that is dimmer than the sky must have no halo.
static const moment moments[] = {
    {0, PLUMB_RGB(0xfff6e8), 1.25f, 20, PLUMB_RGB(0x3a6cb8), PLUMB_RGB(0xb4cce4),
     PLUMB_RGB(0xdae2f4), 0.38f},
    {3.5f, PLUMB_RGB(0xffefd6), 1.25f, 20, PLUMB_RGB(0x3a6cb8), PLUMB_RGB(0xb8cce0),
     PLUMB_RGB(0xd8e0f4), 0.38f},
    {DUSK_BEGINS, PLUMB_RGB(0xffc88c), 1.35f, 30, PLUMB_RGB(0x3c64a4), PLUMB_RGB(0xe0c8a8),
     PLUMB_RGB(0xd4d8f0), 0.38f},
    {6.25f, PLUMB_RGB(0xffac70), 1, 40, PLUMB_RGB(0x30487e), PLUMB_RGB(0xe8a070),
     PLUMB_RGB(0xc8c8ec), 0.36f},
    {6.75f, PLUMB_RGB(0xffa884), 0.45f, 1, PLUMB_RGB(0x182c64), PLUMB_RGB(0xcc7c5c),
     PLUMB_RGB(0xb4bcec), 0.32f},
    {MOONRISE, PLUMB_RGB(0xc898b0), 0, 1, PLUMB_RGB(0x0c1840), PLUMB_RGB(0x3c4270),
     PLUMB_RGB(0xa4b0e4), 0.19f},
    {8.25f, PLUMB_RGB(0xa8c0ff), 0.2f, 8, PLUMB_RGB(0x080e22), PLUMB_RGB(0x1a2444),
     PLUMB_RGB(0xa4b0dc), 0.1f},
    {12, PLUMB_RGB(0xa8c0ff), 0.2f, 8, PLUMB_RGB(0x060a1a), PLUMB_RGB(0x141c38),
     PLUMB_RGB(0xa4b0dc), 0.1f},
};

float plumb_read_hour(const plumb_node *scene)
{
    return plumb_read_between(PLUMB_AT(scene, "clock"), 0, 24, PLUMB_DEFAULT_HOUR);
}

float plumb_darkness(float hour)
{
    const float along = (fabsf(hour - 12) - DUSK_BEGINS) / (MOONRISE - DUSK_BEGINS);
    if (along <= 0 || along >= 1) {
        return along <= 0 ? 0.0f : 1.0f;
    }
    return along * along * (3 - 2 * along);
}

// Along a half circle from +x over +z to -x, which takes as long as the day.
static plumb_vec3 towards_light(float hours_past_highest)
{
    const float angle = hours_past_highest / SUNSET * (0.5f * PLUMB_PI);
    const float up = plumb_cos(angle) * NOON_HEIGHT;
    const float front = plumb_mix(SUNSET_FRONT, NOON_FRONT, plumb_cos(angle));
    return plumb_vec3_normalize(
        (plumb_vec3){-plumb_sin(angle), up > LEAST_HEIGHT ? up : LEAST_HEIGHT, front});
}

plumb_heavens plumb_heavens_at(float hour)
{
    const float from_noon = fabsf(hour - 12);
    const moment *to = &moments[1];
    while (to->from_noon < from_noon) {
        to++;
    }
    const moment *from = to - 1;
    const float share = (from_noon - from->from_noon) / (to->from_noon - from->from_noon);
    const bool is_moon = from_noon > MOONRISE;
    const float past_midnight = hour > 12 ? hour - 24 : hour;
    return (plumb_heavens){
        .is_moon = is_moon,
        .towards = towards_light(is_moon ? past_midnight : hour - 12),
        .color = plumb_mix_vec3(from->color, to->color, share),
        .energy = plumb_mix(from->energy, to->energy, share),
        .halo_degrees = plumb_mix(from->halo_degrees, to->halo_degrees, share),
        .zenith = plumb_mix_vec3(from->zenith, to->zenith, share),
        .horizon = plumb_mix_vec3(from->horizon, to->horizon, share),
        .ambient = plumb_mix_vec3(from->ambient, to->ambient, share),
        .ambient_energy = plumb_mix(from->ambient_energy, to->ambient_energy, share),
    };
}

json_t *plumb_json_hex(plumb_vec3 color)
{
    const plumb_vec3 levels = plumb_vec3_scale(color, 255);
    return json_sprintf("#%02x%02x%02x", (unsigned)roundf(levels.x), (unsigned)roundf(levels.y),
                        (unsigned)roundf(levels.z));
}

static bool has_own_sun(const plumb_node *scene)
{
    const plumb_node *lights = PLUMB_AT(scene, "lights");
    bool found = false;
    for (size_t i = 0; i < json_array_size(lights->json) && !found; i++) {
        found =
            plumb_read_choice(PLUMB_AT(PLUMB_ITEM(lights, i), "type"),
                              (const char *const[]){"directional", "omni", "spot", NULL}, 1) == 0;
    }
    return found;
}

static json_t *sky_of(const plumb_heavens *heavens)
{
    return json_pack("{so so so so sf sf sb}", "sky_top_color", plumb_json_hex(heavens->zenith),
                     "sky_horizon_color", plumb_json_hex(heavens->horizon), "ground_horizon_color",
                     plumb_json_hex(heavens->horizon), "ground_bottom_color",
                     plumb_json_hex(plumb_vec3_scale(heavens->horizon, 0.45f)), "sky_curve", 0.07,
                     "sun_angle_max", (double)heavens->halo_degrees, "use_debanding", false);
}

static json_t *haze_of(const plumb_heavens *heavens, float shadow_distance)
{
    return json_pack("{ss sf sf sf so sf}", "mode", "depth", "depth_begin",
                     HAZE_BEGINS * (double)shadow_distance, "depth_end",
                     HAZE_ENDS * (double)shadow_distance, "depth_curve", 0.7, "light_color",
                     plumb_json_hex(heavens->horizon), "sky_affect", 0.0);
}

static void make_environment(plumb_making *making, const plumb_node *own,
                             const plumb_heavens *heavens, float shadow_distance)
{
    plumb_make_defaults(making, "environment",
                        json_pack("{so sf}", "ambient", plumb_json_hex(heavens->ambient),
                                  "ambient_energy", (double)heavens->ambient_energy));
    if (!PLUMB_AT(own, "tonemap")->json) {
        plumb_make_defaults(making, "environment",
                            json_pack("{ss sf}", "tonemap", "filmic", "white", 4.0));
    }
    // Nothing shades a room from a sky's light, so this sky is only a backdrop.
    if (!PLUMB_AT(own, "sky")->json && !PLUMB_AT(own, "background")->json) {
        plumb_make_defaults(making, "environment",
                            json_pack("{so so ss ss}", "sky", sky_of(heavens), "fog",
                                      haze_of(heavens, shadow_distance), "ambient_source", "color",
                                      "reflection_source", "disabled"));
    }
}

void plumb_make_heavens(plumb_making *making, const plumb_node *scene, float hour,
                        float shadow_distance)
{
    const plumb_heavens heavens = plumb_heavens_at(hour);
    make_environment(making, PLUMB_AT(scene, "environment"), &heavens, shadow_distance);
    if (!has_own_sun(scene)) {
        plumb_make_light(
            making,
            json_pack("{ss ss so so sf sb sf}", "name", heavens.is_moon ? "moon" : "sun", "type",
                      "directional", "look_at",
                      plumb_json_vec3(plumb_vec3_scale(heavens.towards, -1)), "color",
                      plumb_json_hex(heavens.color), "energy", (double)heavens.energy, "shadow",
                      true, "directional_shadow_max_distance", (double)shadow_distance));
    }
}
