#include "suite/runs.h"
#include "support/flat_scene.h"

#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

static void make_suite(void)
{
    write_flat_scene("wall.scene.json", RED, NULL);
    write_flat_scene("room/wall.scene.json", BLUE, DAY_AND_NIGHT);
    write_flat_scene("room/door.scene.json", BLUE, NULL);
    approve_all();
}

static const char *filtered(const char *glob)
{
    return run_suite_at(scratch_folder(),
                        (plumb_suite_options){.filters = &glob, .filter_count = 1}, NULL);
}

static const char *shard(int index, int count)
{
    return run_suite_at(scratch_folder(),
                        (plumb_suite_options){.shard = index, .shard_count = count}, NULL);
}

Test(selection, a_filter_takes_shots_or_whole_scenes, .init = make_suite)
{
    cr_expect_str_eq(filtered("*.night"), "room/wall.night=same ");
    cr_expect_str_eq(filtered("d??r"), "room/door=same ");
    cr_expect_str_eq(filtered("door.scene.json"), "room/door=same ");
    cr_expect_str_eq(filtered("wall"), "room/wall.day=same room/wall.night=same wall=same ");
    cr_expect_str_eq(filtered("./wall"), "wall=same ");
    cr_expect_str_eq(filtered("room/*"), "room/door=same room/wall.day=same room/wall.night=same ");
}

Test(selection, a_request_that_no_shot_meets_fails, .init = make_suite)
{
    cr_expect_str_eq(filtered("wal"), "=no_shots ");
    cr_expect_str_eq(shard(5, 5), "=no_shots ");
    const char *const globs[] = {"door", "dor"};
    cr_expect_str_eq(run_suite_at(scratch_folder(),
                                  (plumb_suite_options){.filters = globs, .filter_count = 2}, NULL),
                     "room/door=same =no_shots ");
    cr_expect_str_eq(run_suite_at(scratch_folder(), (plumb_suite_options){.shot = "dusk"}, NULL),
                     "=no_shots ");
    cr_expect_str_eq(run_suite_at(scratch_path("empty/"), (plumb_suite_options){0}, NULL),
                     "=no_shots ");
}

Test(selection, shards_take_each_shot_once, .init = make_suite)
{
    const char *const names[] = {"room/door=", "room/wall.day=", "room/wall.night=", " wall="};
    for (int count = 1; count <= 4; count++) {
        const char *all = " ";
        for (int index = 1; index <= count; index++) {
            all = format_text("%s%s", all, shard(index, count));
        }
        cr_expect(strlen(all) == 1 + strlen(test_all()), "%s", all);
        for (size_t i = 0; i < PLUMB_COUNT(names); i++) {
            cr_expect(strstr(all, names[i]), "%s", all);
        }
    }
}

Test(selection, no_choice_of_shots_hides_an_orphan, .init = make_suite)
{
    scratch_copy("room/wall.dusk.golden.png", scratch_path("wall.golden.png"));
    cr_expect_str_eq(filtered("door"), "room/door=same room/wall.dusk=orphaned ");
    cr_expect_str_eq(shard(1, 4), "room/door=same room/wall.dusk=orphaned ");
    cr_expect_str_eq(shard(4, 4), "wall=same room/wall.dusk=orphaned ");
}

Test(selection, a_broken_scene_fails_but_orphans_none_of_its_goldens, .init = make_suite)
{
    scratch_write("room/wall.scene.json", "{");
    cr_expect_str_eq(test_all(), "room/door=same wall=same room/wall=error ");
    cr_expect_str_eq(filtered("door"), "room/door=same room/wall=error ");
}

Test(selection, a_scene_file_is_a_suite_of_its_own, .init = make_suite)
{
    scratch_write("room/broken.scene.json", "{");
    scratch_write("room/other.golden.png", "");
    scratch_write("room/wall.dusk.golden.png", "");
    cr_expect_str_eq(run_suite_at(scratch_path("room/wall.scene.json"),
                                  (plumb_suite_options){.shot = "day"}, NULL),
                     "wall.day=same wall.dusk=orphaned ");
}

Test(selection, two_shots_never_share_a_golden)
{
    write_flat_scene("a.scene.json", RED, "\"b\": {}, \"c\": {}");
    const char *rival = write_flat_scene("a.b.scene.json", RED, NULL);
    cr_expect_str_eq(approve_all(), "a.c=created a.b=error a.b=error ");
    cr_expect_str_eq(run_suite_at(rival, (plumb_suite_options){.mode = PLUMB_SUITE_APPROVE}, NULL),
                     "a.b=error ");
    cr_expect(!scratch_has("a.b.golden.png"));
}

Test(selection, names_that_differ_in_letter_case_alone_collide)
{
    write_flat_scene("Room/a.scene.json", RED, NULL);
    write_flat_scene("room/A.scene.json", RED, NULL);
    cr_expect_str_eq(approve_all(), "Room/a=error room/A=error ");
}

Test(selection, so_do_those_that_differ_in_any_script_or_in_how_an_accent_is_encoded)
{
    write_flat_scene("a.scene.json", RED, "\"\u042f\": {}, \"\u044f\": {}, \"\u044e\": {}");
    write_flat_scene("\u00e9.scene.json", RED, NULL);
    write_flat_scene("e\u0301.scene.json", RED, NULL);
    write_flat_scene("e.scene.json", RED, NULL);
    cr_expect_str_eq(approve_all(), "a.\u044e=created e=created a.\u042f=error a.\u044f=error "
                                    "e\u0301=error \u00e9=error ");
}

Test(selection, no_scene_or_golden_is_overlooked_for_its_spelling)
{
    write_flat_scene(".hidden/LOUD.SCENE.JSON", RED, NULL);
    scratch_write("OLD.GOLDEN.PNG", "");
    cr_assert(symlink("nothing", scratch_path("link.scene.json")) == 0);
    cr_expect_str_eq(test_all(), ".hidden/LOUD=missing link=error OLD=orphaned ");
}

Test(selection, a_shot_name_cannot_leave_its_folder)
{
    write_flat_scene("suite/a.scene.json", RED, "\"x/../../out\": {}");
    scratch_write("suite/a.x/file", "");
    cr_expect(strstr(approve_all(), "=error"));
    cr_expect(!scratch_has("out.golden.png"));
}
