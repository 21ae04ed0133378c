#include "film/scenes.h"
#include "plumbline/film.h"
#include "plumbline/generator.h"

static const char *with_tracks(const char *tracks)
{
    return format_text("{'size': [8, 8], 'time': 100, 'camera': {'position': [0, 0, 9]},"
                       " 'lights': [{'name': 'lamp', 'type': 'omni'}],"
                       " 'film': {'frames': 41, 'fps': 10, 'tracks': {%s}},"
                       " 'shots': {'late': {'frame': 15}}}",
                       tracks);
}

static const float *camera_at(const char *scene, const plumb_shot_options *options)
{
    return &load_shot(scene, options)->frame.camera.transform.columns[3].x;
}

static const char walk[] = "'camera.position': [[1, [0, 2, 4]], [3, [8, 2, 0]]]";

Test(tracks, blend_between_keys_and_rest_beyond_them)
{
    EXPECT_FLOATS(camera_at(with_tracks(walk), NULL), 0, 2, 4);
    EXPECT_FLOATS(camera_at(with_tracks(walk), AT_FRAME(15)), 2, 2, 3);
    EXPECT_FLOATS(camera_at(with_tracks(walk), &(plumb_shot_options){.shot = "late"}), 2, 2, 3);
    EXPECT_FLOATS(camera_at(with_tracks(walk), AT_FRAME(40)), 8, 2, 0);
}

Test(tracks, time_runs_at_the_fixed_step_from_the_scenes_own)
{
    EXPECT_FLOATS(&load_shot(with_tracks(""), AT_FRAME(25))->frame.time, 102.5);
}

Test(tracks, a_step_falls_on_the_frame_that_its_key_names)
{
    const char *scene = with_tracks("'camera.position.0': {'interpolation': 'step',"
                                    " 'keys': [[0, 1], [0.3, 2], [0.7, 3]]}");
    const int frames[] = {2, 3, 6, 7}, wanted[] = {1, 2, 2, 3};
    for (size_t i = 0; i < PLUMB_COUNT(frames); i++) {
        EXPECT_FLOATS(camera_at(scene, AT_FRAME(frames[i])), wanted[i]);
    }
}

Test(tracks, colours_blend_in_srgb)
{
    const char *scene =
        with_tracks("'lights.lamp.color': [[0, '#ff0000'], [2, {'color': [0, 0, 1]}]]");
    EXPECT_FLOATS(&load_shot(scene, AT_FRAME(10))->frame.lights[0].color, 0.2140411, 0, 0.2140411);
}

Test(tracks, smooth_is_smoothstep_between_two_keys)
{
    const char *scene =
        with_tracks("'camera.position.0': {'interpolation': 'smooth', 'keys': [[0, 0], [4, 1]]}");
    EXPECT_FLOATS(camera_at(scene, AT_FRAME(10)), 0.15625);
}

Test(tracks, smooth_meets_every_key_and_never_leaves_the_range_of_two)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        const int frames[] = {0, 3, 20, 24, 40};
        float values[5];
        const char *keys = "";
        for (int k = 0; k < 5; k++) {
            values[k] = (float)(plumb_hash(seed, k) % 50);
            keys = format_text("%s%s[%g, %g]", keys, k ? "," : "", frames[k] / 10.0, values[k]);
        }
        const char *scene = with_tracks(
            format_text("'camera.position.0': {'interpolation': 'smooth', 'keys': [%s]}", keys));
        for (int frame = 0, k = 0; frame < 40; frame++) {
            k += frame == frames[k + 1];
            const float x = *camera_at(scene, AT_FRAME(frame));
            cr_expect(frame == frames[k] ? x == values[k]
                                         : (x - values[k]) * (x - values[k + 1]) <= 0,
                      "seed %u, frame %d: %g", seed, frame, x);
        }
    }
}

Test(tracks, an_override_holds_what_a_track_would_move)
{
    EXPECT_FLOATS(camera_at(with_tracks(walk), WITH_SETS("frame=15", "camera.position=[5,6,7]")), 5,
                  6, 7);
    EXPECT_FLOATS(camera_at(with_tracks(walk), WITH_SETS("frame=15", "camera.position.1=6")), 2, 6,
                  3);
}

Test(tracks, an_override_holds_it_under_another_name_too)
{
    const char *scene = with_tracks("'lights.lamp.energy': [[0, 1], [4, 5]],"
                                    " 'camera.look_at': [[0, [1, 0, 9]]]");
    const plumb_shot *shot =
        load_shot(scene, WITH_SETS("frame=20", "lights.0.energy=7", "camera.rotation=[0,0,0]"));
    EXPECT_FLOATS(&shot->frame.lights[0].color, 7);
    EXPECT_FLOATS(&shot->frame.camera.transform.columns[2], 0, 0, 1);
}

Test(tracks, a_printed_frame_loads_as_the_same_frame)
{
    char *text = NULL;
    const plumb_shot *shot =
        load_shot(with_tracks(walk), WITH_SETS("frame=15", "camera.position.1=6"));
    cr_assert_eq(plumb_shot_to_json(shot, &text, NULL), PLUMB_OK);
    EXPECT_FLOATS(camera_at(text, NULL), 2, 6, 3);
    EXPECT_FLOATS(&load_shot(text, NULL)->frame.time, 101.5);
    free(text);
}

Test(tracks, mistakes_are_refused_whichever_frame_is_drawn)
{
    static const char *const cases[][2] = {
        {"'camera.fov': []", "one or more"},
        {"'camera.fov': [[0, 1], [0, 2]]", "film.tracks.camera.fov.1: a key must come later"},
        {"'camera.fov': [[0, 1], [9, null]]", "other than null"},
        {"'camera.fov': [[0, 1], 5]", "[seconds, value]"},
        {"'camera.position': [[0, [1, 2, 3]], [9, [1, 2]]]", "another form"},
        {"'camera.fov': {'keys': [[0, 1]], 'interpolation': 'smoth'}", "smooth"},
        {"'lights.lump.energy': [[0, 1]]", "lamp"},
        {"'camera.fvo': [[0, 1]]", "fov"},
        {"'size.0': [[0, 1]]", "cannot move \"size\""},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(with_tracks(cases[i][0]), NULL, cases[i][1]);
    }
    expect_refusal(with_tracks(""), AT_FRAME(41), "from 0 to 40");
    expect_refusal("{'frame': 2}", NULL, "no \"film\"");
    expect_refusal("{'film': {'fps': 2}}", NULL, "\"frames\" is missing");
    expect_refusal("{'film': {'frames': 100001}}", NULL, "to 100000");
}

static void *sum_up_travel(plumb_making *making, const plumb_node *scene)
{
    (void)scene;
    float *sums = PLUMB_NEW(plumb_making_arena(making), float, 2);
    const plumb_timeline timeline = plumb_making_timeline(making);
    for (int frame = 0; frame <= timeline.frame; frame++) {
        sums[0] += plumb_read_viewpoint(plumb_making_scene_at(making, frame)).position.x;
        sums[1] += timeline.step;
    }
    return sums;
}

Test(tracks, a_generator_can_replay_earlier_frames)
{
    static const char *const keys[] = {"travel", NULL};
    static const plumb_generator travel = {.keys = keys, .generate = sum_up_travel};
    cr_assert_eq(plumb_registry_add_generator(test_registry(), &travel, NULL), PLUMB_OK);
    const plumb_shot *shot = load_shot(with_tracks(walk), WITH_SETS("frame=13", "travel=true"));
    EXPECT_FLOATS(plumb_shot_generated(shot, &travel), 0.4 + 0.8 + 1.2, 1.4);
    EXPECT_FLOATS(&shot->frame.camera.transform.columns[3], 1.2);
}
