// The light of real buildings, as scenes and commands give it.
#include "generator/generator.h"
#include "light/lighting.h"
#include "plumbline/json.h"
#include "plumbline/stats.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SCENE(name) PLUMB_SOURCE_DIR "/golden/light/" name ".scene.json"

static const plumb_world *world_of(const plumb_shot *shot)
{
    return plumb_shot_generated(shot, &plumb_world_generator);
}

static const plumb_light *light_named(const plumb_shot *shot, const char *name)
{
    for (size_t i = 0; i < shot->frame.light_count; i++) {
        const char *own = shot->frame.light_labels[i].name;
        if (own && strcmp(own, name) == 0) {
            return &shot->frame.lights[i];
        }
    }
    return NULL;
}

static plumb_summary measure(const plumb_shot *shot, const char *value, plumb_pixel_filter filter)
{
    const plumb_stats_query query = {
        .value = value, .filters = &filter, .filter_count = filter.key != NULL};
    plumb_stats *stats = NULL;
    plumb_error err;
    cr_assert_eq(plumb_shot_stats(test_context(), shot, &query, &stats, &err), PLUMB_OK, "%s",
                 err.message);
    const plumb_summary all = stats->all;
    plumb_stats_destroy(stats);
    return all;
}

static void expect_text(program_run run, int status, const char *wanted)
{
    cr_expect_eq(run.status, status, "%s%s", run.out, run.err);
    cr_expect(strstr(run.out, wanted), "no \"%s\" in %s", wanted, run.out);
}

Test(defaults, the_sun_casts_shadows_and_lamps_only_on_request)
{
    const char *scene = "{'buildings': [{}], 'camera': {'position': [3, 1.5, 2]}}";
    const plumb_shot *shot = load_shot(scene, NULL);
    cr_expect_eq(shot->frame.light_count, 5);
    cr_expect(light_named(shot, "sun")->shadow_settings);
    cr_expect_null(shot->frame.lights[1].shadow_settings);
    shot = load_shot(scene, WITH_SETS("clock=24", "interior_light.shadows=true"));
    cr_expect(light_named(shot, "moon")->shadow_settings && shot->frame.lights[1].shadow_settings);
}

Test(defaults, give_way_to_the_scenes_own_sun_and_environment)
{
    const plumb_shot *shot =
        load_shot("{'clock': 12, 'size': [4, 4], 'lights': [{'type': 'Directional'}],"
                  " 'environment': {'background': '#336699', 'tonemap': 'linear'}}",
                  NULL);
    cr_expect_eq(shot->frame.light_count, 1);
    cr_expect_arr_eq(render_shot(shot)->pixels, ((uint8_t[]){0x33, 0x66, 0x99}), 3);
    cr_expect(light_named(load_shot("{'clock': 12, 'lights': [{'type': 'omni'}]}", NULL), "sun"));
}

Test(defaults, bad_hours_and_rules_are_refused)
{
    expect_refusal("{'clock': 24.5}", NULL, "clock");
    expect_refusal("{'clock': 'noon'}", NULL, "clock");
    expect_refusal("{'clock': 12}", WITH_SETS("lights.0.energy=2"), "generated ones cannot be set");
    expect_refusal("{'interior_light': {'lamp_rang': 3}}", NULL, "did you mean \"lamp_range\"?");
    expect_refusal("{'interior_light': {'lights_in_world': 65}}", NULL, "lights_in_world");
}

Test(defaults, the_camera_holds_all_the_buildings_and_little_else)
{
    static const char *const changes[] = {"size=[96,54]", "size=[40,80]", "camera.fov=90",
                                          "camera.rotation=[-60,200,0]"};
    for (size_t i = 0; i < PLUMB_COUNT(changes); i++) {
        const plumb_shot *shot = load_shot(
            "{'size': [96, 54], 'ground': false, 'interior_light': {'lights_in_world': 0},"
            " 'lights': [{'type': 'directional'}], 'buildings': [{'kind': 'tower',"
            " 'position': [40, 0, 9]}, {'position': [28, 0, 3], 'yaw': 30}]}",
            WITH_SETS(changes[i]));
        plumb_ids *ids = NULL;
        cr_assert_eq(plumb_shot_ids(test_context(), shot, (plumb_region){0}, &ids, NULL), PLUMB_OK);
        const int width = ids->region.width, height = ids->region.height;
        float farthest = 0;
        for (int at = 0; at < width * height; at++) {
            const int row = at / width;
            const float x = fabsf((float)(2 * (at % width) + 1) / (float)width - 1);
            const float y = fabsf((float)(2 * row + 1) / (float)height - 1);
            farthest = ids->top[at].part < 0 ? farthest : fmaxf(farthest, fmaxf(x, y));
        }
        cr_expect(farthest > 0.6f && farthest < 0.93f, "%s: %g", changes[i], farthest);
        free(ids);
    }
}

Test(inspect, shows_the_plan_and_lists_its_lights)
{
    const char *arguments = "inspect " SCENE("walk") " --set buildings.0.position=[0,0,0.5]";
    json_t *all = json_loads(run_plumbline("%s --json", arguments).out, 0, NULL);
    const json_t *building = json_array_get(json_object_get(all, "buildings"), 0);
    const json_t *rooms = json_object_get(building, "rooms");
    const json_t *stair = json_object_get(json_array_get(rooms, 0), "light");
    const json_t *room = json_object_get(json_array_get(rooms, 1), "light");
    const json_t *first_lamp = json_array_get(json_object_get(all, "lights"), 1);
    cr_expect_str_eq(plumb_json_text_at(room, "at_night"), "sconce");
    cr_expect_str_eq(plumb_json_text_at(stair, "lender"), plumb_json_text_at(room, "name"));
    cr_expect_str_eq(plumb_json_text_at(first_lamp, "name"), "tower0/stair0");
    cr_expect(
        json_equal(json_object_get(first_lamp, "position"), json_object_get(stair, "position")));
    cr_expect_float_eq(json_number_value(json_object_get(first_lamp, "energy")), 0.48, 1e-6);
    json_decref(all);
    expect_text(run_plumbline("%s", arguments), 0, "at_night \"borrowed\", lender \"tower0/");
}

Test(glow, stands_in_for_the_lamps_past_the_budget_but_not_by_day_or_in_a_dead_house)
{
    const char *scene = "{'size': [96, 54], 'clock': 0, 'interior_light': {'lights_in_world': 0},"
                        " 'lights': [{'type': 'directional', 'energy': 0}], 'buildings': [{}]}";
    static const char *const changes[] = {"clock=0", "clock=12", "buildings.0.state=dead"};
    const plumb_pixel_filter panes = {"material", (const char *const[]){"pane"}, 1, {0, 0}};
    for (size_t i = 0; i < PLUMB_COUNT(changes); i++) {
        const plumb_shot *shot = load_shot(scene, WITH_SETS(changes[i]));
        cr_expect_eq(measure(shot, "brightness", panes).of[0].mean > 0.5f, i == 0, "%s",
                     changes[i]);
        const plumb_building *house = &world_of(shot)->buildings.items[0];
        const plumb_finish *glass = house->pieces.items[house->sconces.items[0].piece].finish;
        cr_expect_eq(glass && strcmp(glass->name, "lit_lamp_glass") == 0, i == 0, "%s", changes[i]);
    }
}

Test(glow, gives_way_to_a_scenes_own_pane_of_any_shader)
{
    const plumb_shot *shot =
        load_shot("{'size': [96, 54], 'buildings': [{'furniture': 'never'}], 'lights': [{'type':"
                  " 'directional'}], 'environment': {'tonemap': 'linear', 'background': '#000000'},"
                  " 'materials': {'pane': {'shader': 'standard', 'params': {'unshaded': true}}}}",
                  NULL);
    const plumb_pixel_filter panes = {"material", (const char *const[]){"pane"}, 1, {0, 0}};
    const plumb_summary seen = measure(shot, "brightness", panes);
    cr_expect(seen.pixels > 0 && seen.of[0].min > 0.999f);
}

// A low sun lights patches of a room, and one that stands overhead lights none of it.
Test(sun, comes_in_by_the_windows_only)
{
    const char *scene = "{'size': [96, 54], 'buildings': [{'kind': 'tower'}], 'clock': 16,"
                        " 'camera': {'position': [-1.1, 5.3, 2.9], 'rotation': [-20, 0, 0]}}";
    const plumb_pixel_filter sunlit = {"light:sun", NULL, 0, {1e-4f, INFINITY}};
    const size_t low = measure(load_shot(scene, NULL), "role", sunlit).pixels;
    cr_expect(low > 20 && low < 96 * 54 / 8, "%zu pixels", low);
    const plumb_shot *overhead = load_shot(
        scene, WITH_SETS("lights=[{\"name\": \"sun\", \"type\": \"directional\", \"shadow\": true,"
                         " \"rotation\": [-90, 0, 0]}]"));
    cr_expect_eq(measure(overhead, "role", sunlit).pixels, 0);
}

static void expect_light_in_every_room(const char *scene)
{
    const size_t count = world_of(load_shot(scene, NULL))->buildings.items[0].rooms.count;
    for (size_t i = 0; i < count; i++) {
        const plumb_room room = world_of(load_shot(scene, NULL))->buildings.items[0].rooms.items[i];
        const plumb_vec3 middle = plumb_room_middle(&room);
        const char *place = format_text("camera.position=[%g,%g,%g]", middle.x, room.low.y + 2.2,
                                        room.high.z - 0.5);
        const plumb_pixel_filter insides = {"role", NULL, 0, {1, 7}};
        const plumb_summary seen =
            measure(load_shot(scene, WITH_SETS(place)), "brightness", insides);
        cr_expect(seen.of[0].min > 2 / 255.0f && seen.of[0].mean > 10 / 255.0f,
                  "%s, room %zu: %g and %g", scene, i, seen.of[0].min, seen.of[0].mean);
        // The ambient light alone passes that in most rooms, so the room's own must show too.
        const plumb_shot *shot = load_shot(scene, WITH_SETS(place));
        const char *own = format_text("light:%s/%s%zu", world_of(shot)->buildings.items[0].name,
                                      plumb_room_use_names[room.use], i);
        cr_expect(measure(shot, own, insides).of[0].max > 0, "%s: %s", scene, own);
    }
}

// With no moon outside, which is the worst case and spares its shadows.
Test(night, leaves_no_room_of_a_house_or_a_works_black)
{
    for (int i = 0; i < 4; i++) {
        expect_light_in_every_room(format_text(
            "{'size': [32, 18], 'clock': 0, 'lights': [{'type': 'directional', 'energy': 0}],"
            " 'buildings': [{'kind': '%s', 'state': '%s', 'seed': %d}]}",
            i % 2 ? "works" : "house", i < 2 ? "decayed" : "dead", i));
    }
}

#define LONG_WALK                                                                                  \
    "{'buildings': [{'kind': 'tower'}], 'clock': 0, 'film': {'frames': 90, 'fps': 16, 'tracks':"   \
    " {'camera.position': [[0, [2, 1.5, 2]], [1.5, [2, 4.5, -2]], [2.5, [-2, 4.5, 0]],"            \
    " [3.5, [2, 4.5, 2]], [5.5, [2, 10.5, -2]]]}}}"

Test(replay, each_frame_of_a_walk_drawn_alone_follows_the_one_before)
{
    float last[8] = {0}, greatest = 0;
    int fading = 0;
    for (int frame = 0; frame < 90; frame++) {
        const plumb_shot *shot = load_shot(LONG_WALK, WITH_SETS(format_text("frame=%d", frame)));
        const plumb_building *tower = &world_of(shot)->buildings.items[0];
        cr_assert(shot->frame.light_count <= 1 + 4 && tower->rooms.count == 8);
        for (int i = 0; i < 8; i++) {
            const plumb_room_use use = tower->rooms.items[i].use;
            const plumb_light *light =
                light_named(shot, format_text("tower0/%s%d", plumb_room_use_names[use], i));
            const float level =
                light ? light->color.x / (use == PLUMB_USE_STAIR ? 0.48f : 1.6f) : 0;
            greatest = frame ? fmaxf(greatest, fabsf(level - last[i])) : 0;
            fading += level > 0.01f && level < 0.99f;
            last[i] = level;
        }
    }
    cr_expect_float_eq(greatest, 0.25, 1e-4, "a sixteenth of a second is a quarter of a fade");
    cr_expect_gt(fading, 15);
}

// That they pass as they stand is for the suite of goldens to show.
Test(checks, can_fail)
{
    expect_text(
        run_plumbline("stats " SCENE("walk") " --checks --set interior_light.fade_seconds=0"), 1,
        "no light pops");
    static const char *const faults[] = {"--shot peak --set interior_light.lights_in_world=0",
                                         "--shot dead --set interior_light.moonlight=0",
                                         "--shot peak --set environment.ambient_energy=0"};
    for (size_t i = 0; i < PLUMB_COUNT(faults); i++) {
        expect_text(run_plumbline("stats " SCENE("never_black") " --checks --set film.frames=6 %s",
                                  faults[i]),
                    1, "never_black");
    }
}

static void expect_caught(const char *scene, const char *change, const char *check,
                          const char *verdict)
{
    const program_run checked = run_plumbline("stats %s --checks %s", scene, change);
    expect_text(checked, 1, format_text("FAIL %s", check));
    expect_text(run_plumbline("judge %s --size 96x54 %s", scene, change), 1, verdict);
}

Test(faults, the_orange_wash)
{
    expect_caught(SCENE("rooms") " --shot night", "--set interior_light.lamp_attenuation=0",
                  "dark corners",
                  "because `light:house0/parlour1` moved when `interior_light.lamp_attenuation`");
}

Test(faults, light_from_nowhere)
{
    expect_caught(SCENE("rooms") " --shot stair", "--set interior_light.borrowed_share=1",
                  "a stair is dim",
                  "because `light:tower0/stair6` moved when `interior_light.borrowed_share`");
}

Test(faults, panes_that_glow_indoors)
{
    expect_caught(SCENE("rooms") " --shot stair",
                  "--set materials.pane=../../tests/light/batch_facing.gdshader", "no pane glows",
                  "all on `tower0/pane`, because `outside` moved when `materials.pane`");
}
