#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

static const char scene[] =
    "{'camera': {'position': [0, 0, 2], 'look_at': [0, 0, 0]},\n"
    " 'materials': {'wall': 'standard', 'wall.001': {'shader': 'standard'}},\n"
    " 'objects': [{'name': 'a', 'mesh': 'box', 'material': 'wall', 'position': [0, 0, 0]},\n"
    "   {'name': 'a.b', 'mesh': 'box', 'material': 'wall.001'}],\n"
    " 'lights': [{'name': 'twin', 'type': 'omni'}, {'name': 'twin', 'type': 'omni'}],\n"
    " 'shots': {'late': {'time': 2, 'size': [8, 8]},\n"
    "   'wrong': {'lights.2.energy': 1},\n"
    "   'misspelt': {'camera.fv': 1}}}";

Test(overrides, the_shot_comes_first_then_each_set_then_the_size)
{
    plumb_shot_options *options = WITH_SETS("time=3", "time=4");
    options->shot = "late";
    const plumb_frame *frame = &load_shot(scene, options)->frame;
    cr_expect(frame->time == 4 && frame->width == 8);
    options->width = 5;
    options->height = 6;
    frame = &load_shot(scene, options)->frame;
    cr_expect(frame->width == 5 && frame->height == 6);
}

Test(overrides, paths_take_indices_names_and_names_with_dots)
{
    const plumb_shot *shot =
        load_shot(scene, WITH_SETS("objects.a.position.1=5", "objects.a.b.position=[1,2,3]",
                                   "lights.1.energy=7", "materials.wall.001.params.roughness=0.25",
                                   "environment.tonemap=aces"));
    EXPECT_FLOATS(&shot->frame.draws[0].transform.columns[3], 0, 5, 0);
    EXPECT_FLOATS(&shot->frame.draws[1].transform.columns[3], 1, 2, 3);
    EXPECT_FLOATS(&shot->frame.lights[1].color, 7);
    EXPECT_FLOATS(param_of(drawn_material(shot, 0), "roughness"), 1);
    EXPECT_FLOATS(param_of(drawn_material(shot, 1), "roughness"), 0.25);
    cr_expect_eq(shot->frame.environment.tonemap, PLUMB_TONEMAP_ACES);
}

Test(overrides, names_follow_renaming_and_removal)
{
    const plumb_shot *shot = load_shot(
        scene, WITH_SETS("objects.a.b.name=c", "objects.a=null", "objects.c.position=[1,2,3]"));
    cr_assert_eq(shot->frame.draw_count, 1);
    EXPECT_FLOATS(&shot->frame.draws[0].transform.columns[3], 1, 2, 3);
}

// Object N stands at x = N. Each is removed by its name or by its present index.
Test(overrides, any_order_of_removals_leaves_the_rest_by_their_names)
{
    enum {
        COUNT = 24,
        KEPT = 4
    };
    for (uint32_t seed = 0; seed < 20; seed++) {
        const char *objects = "", *sets[COUNT + KEPT];
        int left[COUNT];
        for (int i = 0; i < COUNT; i++) {
            objects = format_text("%s%s{'name': 'o%d', 'mesh': 'quad', 'position': [%d, 0, 0]}",
                                  objects, i ? ", " : "", i, i);
            left[i] = i;
        }
        size_t count = 0;
        for (uint32_t size = COUNT; size > KEPT; size--) {
            const uint32_t at = plumb_hash(seed, size) % size;
            sets[count++] = plumb_hash(seed + 100, size) % 2
                                ? format_text("objects.%u=null", at)
                                : format_text("objects.o%d=null", left[at]);
            memmove(left + at, left + at + 1, (size - at - 1) * sizeof *left);
        }
        for (int i = 0; i < KEPT; i++) {
            sets[count++] = format_text("objects.o%d.position.1=%d", left[i], left[i]);
        }
        const plumb_shot *shot = load_shot(format_text("{'objects': [%s]}", objects),
                                           &(plumb_shot_options){.sets = sets, .set_count = count});
        cr_assert_eq(shot->frame.draw_count, KEPT);
        for (int i = 0; i < KEPT; i++) {
            EXPECT_FLOATS(&shot->frame.draws[i].transform.columns[3], left[i], left[i]);
        }
    }
    expect_refusal(scene, WITH_SETS("objects.a=null", "objects.a=null"), "unknown item name");
}

Test(overrides, a_path_opens_up_a_short_form)
{
    const plumb_shot *shot = load_shot(
        scene, WITH_SETS("materials.wall.params.metallic=1", "objects.0.mesh.size=[2,4,6]"));
    EXPECT_FLOATS(param_of(drawn_material(shot, 0), "metallic"), 1);
    EXPECT_FLOATS(&shot->frame.draws[0].mesh->high, 1, 2, 3);
}

Test(overrides, null_removes_and_one_aim_replaces_the_other)
{
    const plumb_frame *frame =
        &load_shot(scene, WITH_SETS("lights.0=null", "camera.rotation=[0,90,0]"))->frame;
    cr_expect_eq(frame->light_count, 1);
    EXPECT_FLOATS(&frame->camera.transform.columns[2], 1, 0, 0);
}

Test(overrides, a_path_that_means_nothing_is_refused)
{
    static const char *const cases[][2] = {
        {"tme=1", "tme (as overridden): unknown key \"tme\"; did you mean \"time\"?"},
        {"materials.wal.params.roughness=1", "unknown material \"wal\"; did you mean \"wall\"?"},
        {"materials.wall.params.roughnes=1", "did you mean \"roughness\"?"},
        {"objects.c.visible=false", "unknown item name \"c\""},
        {"objects.0.params.tint=1", "unknown instance uniform \"tint\""},
        {"lights.2.energy=1", "no item 2 in a list of 2"},
        {"lights.twin.energy=1", "2 items are named \"twin\""},
        {"globals.wind=1", "unknown global uniform \"wind\""},
        {"objects.0.name.x=1", "has no parts"},
        {"camera.fov=null", "unknown key to remove"},
        {"camera..fov=1", "a dot between"},
        {"camera.=1", "a dot between"},
        {"shots.late.time=1", "shots cannot be overridden"},
        {"time", "expected PATH=VALUE"},
        {"time=0,5", "expected a number, found \"0,5\""},
        {"size=[1,", "cannot set size=[1,: the value:1:"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(scene, WITH_SETS(cases[i][0]), cases[i][1]);
    }
    expect_refusal(scene, &(plumb_shot_options){.shot = "lat"}, "did you mean \"late\"?");
    expect_refusal(scene, &(plumb_shot_options){.shot = "wrong"},
                   ":7: shots.wrong.lights.2.energy:");
    expect_refusal(scene, &(plumb_shot_options){.shot = "misspelt"},
                   "camera.fv (as overridden for shot \"misspelt\")");
}

Test(overrides, one_shot_leaves_the_scene_as_it_was_for_the_next)
{
    plumb_scene *opened = NULL;
    cr_assert_eq(plumb_scene_parse("{\"camera\": {\"fov\": 30}, \"shots\": {\"z\": {\"camera\": "
                                   "{\"fov\": 50}}, \"a\": {}}}",
                                   "scene", &opened, NULL),
                 PLUMB_OK);
    cr_expect_str_eq(plumb_scene_shot_name(opened, 0), "z");
    const char *const widen[] = {"camera.fov=90"};
    const plumb_shot_options *const options[] = {
        &(plumb_shot_options){.sets = widen, .set_count = 1}, &(plumb_shot_options){.shot = "a"},
        &(plumb_shot_options){.shot = "z", .sets = widen, .set_count = 1},
        &(plumb_shot_options){.shot = "z"}};
    const float wanted[] = {90, 30, 90, 50};
    for (size_t i = 0; i < PLUMB_COUNT(options); i++) {
        plumb_shot *shot = NULL;
        cr_assert_eq(plumb_shot_load(test_context(), opened, options[i], &shot, NULL), PLUMB_OK);
        cr_expect_eq(shot->frame.camera.fov_degrees, wanted[i]);
        plumb_shot_destroy(shot);
    }
    plumb_scene_destroy(opened);
}

Test(overrides, a_view_is_a_values_name_or_number)
{
    const char *room =
        "{'objects': [{'mesh': 'room', 'material': {'shader': 'building'}}, {'mesh': 'box'}],"
        " 'shots': {'mask': {'view': 4}}}";
    const plumb_shot_options ways[] = {{.view = "worn"}, {.view = "4"}, {.shot = "mask"}};
    for (size_t i = 0; i < PLUMB_COUNT(ways); i++) {
        const plumb_shot *shot = load_shot(room, &ways[i]);
        const plumb_material *material = drawn_material(shot, 0);
        const int watched = plumb_debug_view_watched(&shot->view, material);
        cr_assert_neq(watched, PLUMB_NO_VALUE);
        cr_expect_str_eq(material->shader->values[watched].name, "worn");
        cr_expect_eq(plumb_debug_view_watched(&shot->view, drawn_material(shot, 1)),
                     PLUMB_NO_VALUE);
    }
    cr_expect_not(
        plumb_shot_has_view(load_shot(room, &(plumb_shot_options){.shot = "mask", .view = "0"})));
    expect_refusal(room, &(plumb_shot_options){.view = "warn"}, "worn or 4");
    expect_refusal(room, &(plumb_shot_options){.view = "99"},
                   "no shader in the picture has the view \"99\"");
}
