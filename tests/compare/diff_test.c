#include "cli/expect.h"
#include "compare/levels.h"
#include "plumbline/image.h"
#include "plumbline/maths.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    SIDE = 10
};

// A grey picture whose first `count` pixels have `level` in one channel.
static void write_image(const char *name, int count, int channel, int level)
{
    uint8_t pixels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        memcpy(pixels[i], (uint8_t[]){100, 100, 100, 255}, 4);
        pixels[i][channel] = i < count ? (uint8_t)level : pixels[i][channel];
    }
    cr_assert(plumb_image_save_png(&(plumb_image){SIDE, SIDE, PLUMB_RGBA8, pixels},
                                   scratch_path(name), NULL) == PLUMB_OK);
}

static void write_pair(void)
{
    write_image("a.png", 0, 0, 0);
    write_image("b.png", 7, 1, 103);
}

Test(limits, a_tolerance_passes_just_so_many_levels, .init = write_pair)
{
    expect_json(run_plumbline("diff a.png b.png --tolerance 2.9 --json"), 1,
                "'verdict': 'different', 'pixels': 7");
    expect_json(run_plumbline("diff a.png b.png --tolerance 3 --json -o d.png"), 0,
                "'verdict': 'within_limits', 'pixels': 0, 'tolerated': 7, 'max': 3");
    expect_output(run_plumbline("diff a.png a.png -o none.png"), 0, "the same");
    expect_output(run_plumbline("diff d.png none.png"), 0, "the same");
}

Test(limits, a_tolerance_is_in_8_bit_levels_at_any_depth)
{
    for (int start = 0; start < 60000; start += 9973) {
        uint16_t a[] = {(uint16_t)start, 0, 0, 65535}, b[] = {(uint16_t)(start + 257), 0, 0, 65535};
        plumb_image_save_png(&(plumb_image){1, 1, PLUMB_RGBA16, a}, scratch_path("a.png"), NULL);
        plumb_image_save_png(&(plumb_image){1, 1, PLUMB_RGBA16, b}, scratch_path("b.png"), NULL);
        expect_output(run_plumbline("diff a.png b.png --tolerance 1"), 0, "1 tolerated");
        expect_output(run_plumbline("diff a.png b.png --tolerance 0.999"), 1, "1 of 1");
    }
}

Test(limits, counts_and_the_worst_pixel_match_plain_arithmetic_at_any_width)
{
    enum {
        ROWS = 5,
        MOST_COLUMNS = 23
    };
    for (int width = 1; width <= MOST_COLUMNS; width++) {
        uint8_t a[ROWS * MOST_COLUMNS][4], b[ROWS * MOST_COLUMNS][4];
        const int tolerance = width * 11 % 200;
        int beyond = 0, tolerated = 0, most = 0, worst = 0;
        for (int i = 0; i < ROWS * width; i++) {
            int distance = 0;
            for (int c = 0; c < 4; c++) {
                const uint32_t bits = plumb_hash(width, 4 * i + c);
                a[i][c] = (uint8_t)bits;
                b[i][c] = (uint8_t)(bits >> 16 & 3 ? bits : bits >> 8);
                distance = abs(a[i][c] - b[i][c]) > distance ? abs(a[i][c] - b[i][c]) : distance;
            }
            beyond += distance > tolerance;
            tolerated += distance > 0 && distance <= tolerance;
            worst = distance > most ? i : worst;
            most = distance > most ? distance : most;
        }
        const plumb_tally tally = plumb_compare_leniently(
            &(plumb_image){width, ROWS, PLUMB_RGBA8, a},
            &(plumb_image){width, ROWS, PLUMB_RGBA8, b}, &(plumb_leniency){.tolerance = tolerance});
        cr_expect_eq(tally.difference.pixels, (size_t)beyond, "width %d", width);
        cr_expect_eq(tally.tolerated, (size_t)tolerated, "width %d", width);
        cr_expect_eq((int)tally.difference.max, most, "width %d", width);
        cr_expect_eq(tally.difference.worst_y * width + tally.difference.worst_x, worst);
    }
}

Test(limits, a_budget_is_a_number_or_a_share, .init = write_pair)
{
    expect_output(run_plumbline("diff a.png b.png --max-pixels 7"), 0, "within the limits");
    expect_output(run_plumbline("diff a.png b.png --max-pixels 6"), 1, "7 of 100 pixels");
    expect_output(run_plumbline("diff a.png b.png --max-pixels 7%%"), 0, "within the limits");
    expect_output(run_plumbline("diff a.png b.png --max-pixels 6.9%%"), 1, "7 of 100 pixels");
}

Test(limits, no_limit_passes_another_size, .init = write_pair)
{
    write_flat_scene("s.scene.json", RED, NULL);
    run_plumbline("render s.scene.json -o small.png");
    expect_output(
        run_plumbline("diff a.png small.png --tolerance 255 --max-pixels 100%% --max-flip 1"), 1,
        "the sizes differ");
}

Test(limits, a_mask_hides_its_white_pixels, .init = write_pair)
{
    write_image("five.png", 5, 0, 255);
    write_image("seven.png", 7, 0, 255);
    write_image("all.png", 100, 0, 255);
    expect_json(run_plumbline("diff a.png b.png --mask five.png --json"), 1,
                "'pixels': 2, 'masked': 5, 'worst': [5, 0]");
    expect_json(run_plumbline("diff a.png b.png --mask seven.png --flip --json"), 0,
                "'pixels': 0, 'flip': 0.0");
    expect_refusal(run_plumbline("diff a.png b.png --mask all.png"), "hides every pixel");
    write_flat_scene("s.scene.json", RED, NULL);
    run_plumbline("render s.scene.json -o small.png");
    expect_refusal(run_plumbline("diff a.png b.png --mask small.png"), "the mask is 8x4");
    expect_refusal(run_plumbline("diff a.png b.png --mask five.png -o five.png"), "would replace");
}

Test(limits, flip_is_a_limit_only_when_asked_and_never_hides_alpha, .init = write_pair)
{
    write_image("clear.png", 1, 3, 0);
    expect_output(run_plumbline("diff a.png b.png --flip --flip-output f.png"), 1, "; FLIP 0.0");
    cr_expect(scratch_has("f.png"));
    expect_output(run_plumbline("diff a.png b.png --max-flip 0.1"), 0, "within the limits");
    expect_output(run_plumbline("diff a.png b.png --max-flip 0.0001"), 1, "FLIP");
    expect_output(run_plumbline("diff a.png b.png --max-flip 0.1 --max-pixels 3"), 1, "FLIP");
    expect_output(run_plumbline("diff a.png clear.png --max-flip 0.1"), 1, "FLIP 0.000000");
}

static void write_light(const char *name, float first, float second)
{
    float pixels[] = {first, first, first, 1, second, second, second, 1};
    cr_assert(plumb_image_save_hdr(&(plumb_image){2, 1, PLUMB_RGBA_FLOAT, pixels},
                                   scratch_path(name), NULL) == PLUMB_OK);
}

Test(limits, flip_never_hides_light_over_white)
{
    write_light("a.hdr", 2, 0.5f);
    write_light("brighter.hdr", 4, 0.5f);
    write_light("greyer.hdr", 2, 0.25f);
    expect_output(run_plumbline("diff a.hdr brighter.hdr --max-flip 1"), 1, "FLIP 0.000000");
    expect_output(run_plumbline("diff a.hdr greyer.hdr --max-flip 1"), 0, "within the limits");
    expect_output(run_plumbline("diff a.hdr brighter.hdr --max-flip 1 --max-pixels 1"), 0,
                  "within the limits");
}

Test(limits, a_limit_that_is_no_number_is_refused, .init = write_pair)
{
    static const char *const options[] = {
        "--tolerance nan",   "--tolerance=-1", "--tolerance 1,5", "--max-pixels 0.5",
        "--max-pixels 101%", "--max-flip 2",   "--ppd 0"};
    for (size_t i = 0; i < PLUMB_COUNT(options); i++) {
        expect_refusal(run_plumbline("diff a.png b.png %s", options[i]), "expected");
    }
}

Test(color_space, chunks_are_reported_and_not_applied, .init = write_pair)
{
    enum {
        HEADER_END = 33
    };
    // Gamma 1, with its checksum.
    static const char chunk[] = "\0\0\0\4gAMA\0\1\x86\xa0\x31\xe8\x96\x5f";
    size_t size = 0;
    const char *plain = read_test_file(scratch_path("a.png"), &size);
    char tagged[1024];
    cr_assert(size + sizeof chunk < sizeof tagged);
    memcpy(tagged, plain, HEADER_END);
    memcpy(tagged + HEADER_END, chunk, sizeof chunk - 1);
    memcpy(tagged + HEADER_END + sizeof chunk - 1, plain + HEADER_END, size - HEADER_END);
    scratch_write_bytes("tagged.png", tagged, size + sizeof chunk - 1);
    expect_output(run_plumbline("diff a.png tagged.png"), 0, "none in A, and gAMA 1.00000 in B");
    expect_json(run_plumbline("diff tagged.png a.png --json"), 0,
                "'pixels': 0, 'color_spaces': ['gAMA 1.00000', null]");
}

static void write_folders(void)
{
    write_image("a/same.png", 0, 0, 0);
    write_image("b/same.png", 0, 0, 0);
    write_image("a/deep/changed.png", 0, 0, 0);
    write_image("b/deep/changed.png", 3, 0, 90);
    scratch_write("a/notes.txt", "no image");
}

Test(folders, images_are_matched_by_name, .init = write_folders)
{
    write_image("a/gone.png", 0, 0, 0);
    write_image("b/new.png", 0, 0, 0);
    expect_json(
        run_plumbline("diff a b --json -o out"), 1,
        "'pixels': 3, 'max': 10, 'passed': 1, 'failed': 3, 'images': ["
        "{'name': 'deep/changed.png', 'pixels': 3}, {'name': 'gone.png', 'verdict': 'only_in_a'},"
        "{'name': 'new.png', 'verdict': 'only_in_b'}, {'name': 'same.png', 'verdict': 'same'}]");
    cr_expect(scratch_has("out/deep/changed.png.diff.png") &&
              !scratch_has("out/same.png.diff.png"));
    expect_output(run_plumbline("diff a b/ --tolerance 10 -o out"), 1,
                  "FAIL new.png: it is only in b/\n2 passed, 2 failed");
    cr_expect(!scratch_has("out/deep/changed.png.diff.png"));
}

Test(folders, each_image_may_have_its_own_mask, .init = write_folders)
{
    write_image("masks/deep/changed.png", 3, 0, 255);
    expect_output(run_plumbline("diff a b --mask masks"), 0, "2 passed, 0 failed");
}

Test(folders, what_cannot_be_compared_never_passes, .init = write_folders)
{
    expect_refusal(run_plumbline("diff a b -o b/diffs"), "would lie in a folder");
    expect_refusal(run_plumbline("diff a b/same.png"), "b/same.png");
    scratch_path("empty/x");
    expect_refusal(run_plumbline("diff empty empty"), "no image");
    scratch_write("b/same.png", "cut");
    const program_run run = run_plumbline("diff a b");
    expect_refusal(run, "b/same.png");
    cr_expect(strstr(run.out, "FAIL deep/changed.png"));
}
