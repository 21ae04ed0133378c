#include "render.h"
#include "support/pixels.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define PLAIN_ROOM "\"tests/godot/truth/room.glb\""
#define CLOSED_ROOM "{\"shape\": \"room\", \"window\": false}"

// From the middle of a room, a quarter of the way round and with as much up and down.
static const char *scene_of(const char *mesh, const char *params, const char *look_at, int msaa)
{
    return format_text("{\"format\": 1, \"size\": [48, 48], \"msaa\": %d,"
                       "\"camera\": {\"position\": [0, 1.5, 0], \"look_at\": [%s], \"fov\": 90},"
                       "\"environment\": {\"ambient\": \"#ffffff\", \"ambient_energy\": 0.3},"
                       "\"lights\": [{\"type\": \"omni\", \"position\": [0.5, 2, -0.5]}],"
                       "\"materials\": {\"it\": {\"shader\": \"building\", \"params\": {%s}}},"
                       "\"objects\": [{\"mesh\": %s, \"material\": \"it\"}]}",
                       msaa, look_at, params, mesh);
}

static double mean_of(const char *text, const char *view)
{
    plumb_image *image = render_scene(text, (plumb_shot_options){.view = view});
    const double mean = mean_red(image);
    plumb_image_destroy(image);
    return mean;
}

static double mean_in_plain_room(const char *params, const char *view)
{
    return mean_of(scene_of(PLAIN_ROOM, params, "1, 1.5, -1", 1), view);
}

Test(scenes, any_mesh_with_roles_needs_only_wear)
{
    cr_expect_eq(mean_in_plain_room("", "worn"), 0);
    cr_expect_eq(mean_in_plain_room("\"wear\": 1", "worn"), 1);
    const double part = mean_in_plain_room("\"wear\": 0.3", "worn");
    cr_expect(part > 0.2 && part < 0.8);
    cr_expect_eq(mean_in_plain_room("\"wear\": 0.3", "4"), part);
    cr_expect_gt(mean_in_plain_room("", NULL), 1.3 * mean_in_plain_room("\"wear\": 1", NULL));
}

Test(scenes, a_room_is_chosen_by_name_or_number)
{
    cr_expect_eq(mean_in_plain_room("\"room\": \"works\"", "damp"), 1);
    cr_expect_eq(mean_in_plain_room("\"room\": 2", "damp"), 1);
    cr_expect_eq(mean_in_plain_room("\"room\": \"attic\"", "damp"), 0);
}

Test(scenes, the_debug_uniform_draws_the_mask_alone)
{
    const char *text = scene_of(PLAIN_ROOM, "\"wear\": 0.3, \"debug_view\": 4", "1, 1.5, -1", 1);
    plumb_image *drawn = render_scene(text, (plumb_shot_options){0});
    plumb_image *mask = render_scene(text, (plumb_shot_options){.view = "worn"});
    for (int i = 0; i < 48 * 48; i++) {
        const double linear = decode_srgb(red_at(drawn, i % 48, i / 48) / 255.0);
        cr_assert_float_eq(255 * linear, red_at(mask, i % 48, i / 48), 1.7);
    }
    plumb_image_destroy(drawn);
    plumb_image_destroy(mask);
}

// Over all six directions and 20 seeds.
static double share_worn(const char *wear)
{
    const char *const targets[] = {"1, 1.5, 0",  "-1, 1.5, 0", "0, 1.5, 1",
                                   "0, 1.5, -1", "0, 0, 0",    "0, 3, 0"};
    double sum = 0;
    for (int i = 0; i < 120; i++) {
        const char *params = format_text("\"wear\": %s, \"seed\": %d", wear, i / 6);
        sum += mean_of(scene_of(CLOSED_ROOM, params, targets[i % 6], 1), "worn");
    }
    return sum / 120;
}

Test(scenes, the_states_are_calibrated)
{
    const double declining = share_worn("0.48"), decayed = share_worn("0.65");
    cr_log_info("declining: %.3f worn; decayed: %.3f clean", declining, 1 - decayed);
    cr_expect_float_eq(declining, 0.74, 0.02);
    cr_expect_float_eq(1 - decayed, 0.04, 0.01);
}

// The goldens cover the defaults; this moves every number, so that none can go unported.
Test(scenes, the_original_gives_the_same_pixels_with_any_parameters)
{
    const char *const meshes[] = {PLAIN_ROOM, "\"room\"", "\"attic\"",
                                  "{\"shape\": \"roof\", \"size\": [3, 1, 3], \"rise\": 0.2}"};
    for (uint32_t i = 0; i < 32; i++) {
        const char *params =
            format_text("\"wear\": %g, \"dampness\": %g, \"wear_mid\": %g, \"wear_spread\": %g,"
                        "\"wear_soft\": %g, \"wear_crevice_weight\": %g, \"wear_declining\": %g,"
                        "\"wear_decayed\": %g, \"declining_stain\": %g, \"seed\": %d, \"room\": "
                        "%u, \"cover\": %u",
                        plumb_random(i, 0), 2 * plumb_random(i, 1) - 1, plumb_random(i, 2),
                        2 * plumb_random(i, 3), 0.01 + 0.2 * plumb_random(i, 4), plumb_random(i, 5),
                        0.4 * plumb_random(i, 6), 0.5 + 0.5 * plumb_random(i, 7),
                        plumb_random(i, 8), (int32_t)plumb_hash(i, 9), i / 4 % 4, i / 16);
        params = format_text("%s, \"inside_mask\": %u, \"cover_layout\": %u, \"facade_spread\": %g,"
                             "\"role_pictures\": [[%u, 1.5], [0, 0], [2, %g]],"
                             "\"role_paints\": [[%g, 0.2, 0.1], [0.3, %g, 0]]",
                             params, i % 5 / 4, i % 7 / 4, (float)(i % 3) * plumb_random(i, 10),
                             i % 8, plumb_random(i, 11), plumb_random(i, 12), plumb_random(i, 13));
        const char *text = scene_of(meshes[i % 4], params, "-1, 1.3, -1", i % 3 ? 1 : 4);
        plumb_image *port = render_scene(text, (plumb_shot_options){0});
        plumb_image *original = render_scene(text, (plumb_shot_options){.originals = true});
        cr_expect_eq(memcmp(port->pixels, original->pixels, (size_t)4 * 48 * 48), 0, "%s", text);
        plumb_image_destroy(port);
        plumb_image_destroy(original);
    }
}
