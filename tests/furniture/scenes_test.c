#include "furniture/catalogue.h"
#include "generator/generator.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>

typedef struct tally {
    int furniture, paths, drawn_paths;
} tally;

// Of the first building, which is at the origin, among `others` that stand far away.
static tally tally_of(const char *keys, int others, int camera_distance)
{
    const char *rest = "";
    for (int i = 0; i < others; i++) {
        rest = format_text("%s, {'position': [%d, 0, -900]}", rest, 20 * i);
    }
    const plumb_shot *shot =
        load_shot(format_text("{'format': 1, 'size': [8, 8], 'camera': {'position': [0, 2, %d]},"
                              " 'buildings': [{%s}%s]}",
                              camera_distance, keys, rest),
                  NULL);
    const plumb_world *world = plumb_shot_generated(shot, &plumb_world_generator);
    const plumb_building *building = world->buildings.items;
    tally counted = {0};
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        counted.furniture += piece->kind->piece_class == PLUMB_PIECE_FURNITURE;
        counted.paths += piece->kind == &plumb_model_path.kind;
        counted.drawn_paths += piece->kind == &plumb_model_path.kind && !piece->hidden;
    }
    return counted;
}

Test(scenes, among_many_buildings_only_the_near_and_the_asked_are_furnished)
{
    const int all = tally_of("", 7, 100).furniture;
    cr_expect_gt(all, 10);
    // A house is from 7 to 10 m deep, with its eaves.
    cr_expect_eq(tally_of("", 8, 18).furniture, all);
    cr_expect_eq(tally_of("", 8, 21).furniture, 0);
    cr_expect_eq(tally_of("'furniture': 'always'", 8, 100).furniture, all);
    cr_expect_eq(tally_of("'peek': {'storey': 0}", 8, 100).furniture, all);
    cr_expect_eq(tally_of("'furniture': 'never'", 0, 5).furniture, 0);
}

Test(scenes, paths_are_drawn_only_when_asked)
{
    const tally usual = tally_of("", 0, 20);
    cr_expect(usual.paths > 0 && usual.drawn_paths == 0);
    cr_expect_eq(tally_of("'paths': true", 0, 20).drawn_paths, usual.paths);
}

Test(scenes, a_wrong_exhibit_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"{}", "either \"piece\" or \"use\""},
        {"{'piece': 'bed', 'use': 'study'}", "either \"piece\" or \"use\""},
        {"{'piece': 'cuoch'}", "couch"},
        {"{'use': 'parlor'}", "parlour"},
        {"{'piece': 'bed', 'size': [2, 2]}", "only a room has a size"},
        {"{'use': 'study', 'size': [2, 1e9]}", "from 1 to 24"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(format_text("{'format': 1, 'showroom': [%s]}", cases[i][0]), NULL,
                       cases[i][1]);
    }
}
