// Saved houses.
#include "houses.h"
#include "kit/holes.h"
#include "pieces/design.h"
#include "plumbline/compare.h"
#include "plumbline/png_note.h"
#include "support/program.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define STORED_HOUSE PLUMB_SOURCE_DIR "/golden/pieces/version-1.house.png"
#define HUT PLUMB_SOURCE_DIR "/golden/pieces/hut.design.json"

static void expect_run(int status, const char *wanted, const char *arguments)
{
    const program_run run = run_plumbline("%s", arguments);
    cr_expect(run.status == status && strstr(status == 2 ? run.err : run.out, wanted), "%s: %s%s",
              arguments, run.out, run.err);
}

// The cutaway at dusk shows walls, holes, furniture, lamps and panes at once.
static void expect_same_pixels_again(const char *members)
{
    scratch_write("a.scene.json",
                  format_text("{\"size\": [160, 120], \"clock\": 18.6, \"camera\": {\"position\": "
                              "[9, 7, 11], \"look_at\": [0, 2, 0], \"fov\": 50}, "
                              "\"buildings\": [{\"peek\": 1, \"yaw\": 20, %s}]}",
                              members));
    expect_run(0, "pieces", "house save a.scene.json --size 32x24 -o saved.png");
    expect_run(0, "", "render a.scene.json -o before.png");
    expect_run(0, "",
               "render a.scene.json -o after.png "
               "--set 'buildings.0={\"design\": \"saved.png\", \"peek\": 1, \"yaw\": 20}'");
    expect_run(0, "the same", "diff before.png after.png");
}

Test(design, a_saved_house_loads_back_to_identical_pixels)
{
    expect_same_pixels_again("\"seed\": 4, \"colors\": {\"rug\": [null, \"#2080f0\"]}, "
                             "\"params\": {\"wear\": 0.3333}");
}

Test(design, so_do_a_tower_and_a_ruin)
{
    expect_same_pixels_again("\"kind\": \"tower\", \"seed\": 2, \"state\": \"declining\"");
    expect_same_pixels_again("\"kind\": \"works\", \"state\": \"decayed\", \"cover\": \"slate\"");
}

Test(design, every_seeded_building_obeys_the_rules_and_reads_back_as_it_was_written)
{
    for (int seed = 0; seed < 12; seed++) {
        const plumb_building *made = load_building(
            format_text("'kind': '%s', 'seed': %d, 'state': '%s'",
                        plumb_building_kind_names[seed % 3], seed, plumb_state_names[seed % 4]));
        char *first = NULL, *second = NULL;
        cr_assert(plumb_design_text(made->as_designed, &first, NULL) == PLUMB_OK);
        scratch_write("a.design.json", first);
        const plumb_building *read = load_building("'design': 'a.design.json'");
        cr_assert(plumb_design_text(read->as_designed, &second, NULL) == PLUMB_OK);
        cr_expect(strcmp(first, second) == 0, "seed %d", seed);
        free(first);
        free(second);
    }
}

Test(design, the_picture_is_what_render_makes_of_it_and_a_stripped_one_says_so)
{
    expect_run(0, "\"pieces\": 1", "house save " HUT " --size 80x60 -o hut.png --json");
    expect_run(0, "", "render hut.png --size 80x60 -o stripped.png");
    expect_run(0, "the same", "diff hut.png stripped.png");
    expect_run(2, "stripped.png: not a scene or a house: this picture carries no design",
               "render stripped.png -o out.png");
    expect_refusal("{'buildings': [{'design': 'stripped.png'}]}", NULL, "carries no design");
    expect_refusal("{'buildings': [{'design': 'absent.png'}]}", NULL, "absent.png: cannot read");
}

// As some editors do. The note follows the signature and IHDR, and IEND takes the last 12 bytes.
Test(design, a_note_that_was_moved_is_found_and_a_damaged_one_is_told_from_none)
{
    size_t size = 0;
    char *bytes = read_test_file(STORED_HOUSE, &size), *moved = malloc(size);
    const uint8_t *length = (const uint8_t *)bytes + 33;
    const size_t note = 12 + (size_t)(length[1] << 16 | length[2] << 8 | length[3]);
    cr_assert(memcmp(bytes + 37, "zTXt", 4) == 0);
    memcpy(moved, bytes, size);
    memcpy(moved + 33, bytes + 33 + note, size - 12 - 33 - note);
    memcpy(moved + size - 12 - note, bytes + 33, note);
    scratch_write_bytes("moved.png", moved, size);
    cr_expect(load_building("'design': 'moved.png'")->pieces.count > 300);
    bytes[200] ^= 1;
    expect_file_refusal(scratch_write_bytes("damaged.png", bytes, size), NULL, "CRC error");
    free(moved);
}

// Never replace this file. It was saved by the first release, and must open in every later one.
Test(design, a_house_of_version_1_opens_whole)
{
    char *stored = plumb_png_read_note(STORED_HOUSE, PLUMB_DESIGN_NOTE), *again = NULL;
    const plumb_building *house = load_building("'design': '" STORED_HOUSE "'");
    cr_assert(stored && plumb_design_text(house->as_designed, &again, NULL) == PLUMB_OK);
    cr_expect(house->pieces.count > 300 && house->sconces.count > 3 && house->storeys == 3);
    cr_expect(strcmp(stored, again) == 0);
    free(stored);
    free(again);
}

// ---- Designs that a user writes

// The hut with one piece of text changed, as a scene.
static const char *edited_hut(const char *from, const char *to)
{
    const char *text = read_test_file(HUT, NULL), *at = strstr(text, from);
    cr_assert(at, "%s", from);
    static int edits;
    return scratch_write(format_text("hut%d.design.json", edits++),
                         format_text("%.*s%s%s", (int)(at - text), text, to, at + strlen(from)));
}

Test(design, a_window_that_is_moved_anywhere_takes_its_hole_along)
{
    const plumb_shot *shot =
        load_shot_file(edited_hut("[0.75, 0.875, 1.5625]", "[0.9, 1, 1.5625]"), NULL);
    const plumb_world *world = plumb_shot_generated(shot, &plumb_world_generator);
    const plumb_piece *front = &world->buildings.items->pieces.items[1];
    plumb_hole holes[PLUMB_MOST_HOLES];
    cr_assert(front->kind == &plumb_facade_piece && plumb_piece_holes(front, holes) == 2);
    cr_expect_float_eq(holes[1].low.x, 0.4f, 0.002f);
    cr_expect(holes[1].low.y == 1 && holes[1].high.y == 2.25f);
}

Test(design, what_is_off_its_grid_or_out_of_reach_is_refused_by_line)
{
    expect_file_refusal(edited_hut("[0, 0, 1.59375]", "[0, 0, 1.65]"), NULL,
                        "design.json:14: pieces.1: this facade is off the grid: its back is at z = "
                        "1556 mm, and the nearest line of its 125 mm grid is at 1500 mm");
    expect_file_refusal(edited_hut("[1.2, 0, -1.1]", "[1.17, 0, -1.1]"), NULL,
                        "this dresser is off the grid: an edge is at x = 670 mm");
    expect_file_refusal(edited_hut("[1.2, 0, -1.1]", "[1.2, 0, -1.1], \"yaw\": 10"), NULL,
                        "only a decoration takes a yaw");
    expect_file_refusal(edited_hut("[1.2, 0, -1.1]", "[1.2, 0, -1.1], \"yaw\": 180"), NULL,
                        "nobody can reach this dresser: its front needs a clear way");
    expect_file_refusal(edited_hut("\"doorway\"", "\"window\""), NULL, "nobody can reach");
}

Test(design, other_mistakes_are_named)
{
    static const char *const edits[][3] = {
        {"\"house\": 1", "\"house\": 2, \"new\": 1", "needs a later Plumbline"},
        {"\"house\": 1,", "", "house"},
        {"\"dresser\"", "\"dreser\"", "\"dresser\""},
        {"\"red_brick\"", "\"red_brick_cut\"", "\"red_brick\""},
        {"\"room\": 0", "\"room\": 1", "pieces.0.room"},
        {"-1.1], \"room\": 0", "-1.1]", "it needs \"room\": 0"},
        {"\"rooms\": [0]", "\"rooms\": [0, 7]", "openings.0.rooms.1"},
        {"[4, 0.125, 3]", "[4000, 0.125, 3]", "pieces.0.size.0"},
        {"\"house\": 1", "\"house\": 1, \"params\": {\"patterns\": \"a.png\"}", "names no file"},
        {"\"house\": 1", "\"house\": 1, \"params\": {\"waer\": 1}", "design.json:2: params.waer"},
        {"\"house\": 1", "\"house\": 1,,", "design.json:2"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(edits); i++) {
        expect_file_refusal(edited_hut(edits[i][0], edits[i][1]), NULL, edits[i][2]);
    }
    expect_refusal("{'buildings': [{'design': '" HUT "', 'kind': 'tower'}]}", NULL, "its own kind");
    scratch_write("two.scene.json", "{\"buildings\": [{}, {\"name\": \"mill\"}]}");
    expect_run(2, "--building: house0, mill", "house save two.scene.json -o a.png");
    expect_run(2, "-o OUT.png", "house save two.scene.json -o two.scene.json");
}

// Each number in turn becomes an awkward one. The design loads or is refused, and nothing crashes.
Test(design, awkward_numbers_are_safe)
{
    static const char *const awkward[] = {"0", "-1", "64", "1e-30", "2147483647", "0.001", "null"};
    const char *text = read_test_file(HUT, NULL);
    int loaded = 0, refused = 0;
    for (const char *at = text; (at = strpbrk(at, "0123456789")); at += strspn(at, "0123456789.")) {
        const char *number = awkward[plumb_hash(1, (uint32_t)(at - text)) % PLUMB_COUNT(awkward)];
        plumb_scene *scene = NULL;
        plumb_shot *shot = NULL;
        const char *whole =
            format_text("{\"buildings\": [{\"peek\": 0, \"design\": %.*s%s%s}]}", (int)(at - text),
                        text, number, at + strspn(at, "0123456789."));
        const bool fine = plumb_scene_parse(whole, "a.json", &scene, NULL) == PLUMB_OK &&
                          plumb_shot_load(test_context(), scene, NULL, &shot, NULL) == PLUMB_OK;
        *(fine ? &loaded : &refused) += 1;
        plumb_shot_destroy(shot);
        plumb_scene_destroy(scene);
    }
    cr_expect(loaded > 20 && refused > 20, "%d and %d", loaded, refused);
}
