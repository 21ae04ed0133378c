#include "cli.h"

#include <stdio.h>
#include <sys/stat.h>

static const cli_option output = {
    .name = "--output", .alias = "-o", .value = "DIFF.png", .help = "draw where B differs from A"};

static void print(const plumb_image *a, const plumb_image *b, const plumb_difference *difference)
{
    if (difference->sizes_differ) {
        printf("the sizes differ: %dx%d and %dx%d\n", a->width, a->height, b->width, b->height);
    } else if (difference->pixels > 0) {
        printf("%zu of %d pixels differ, by up to %.4g level%s at (%d, %d)\n", difference->pixels,
               a->width * a->height, difference->max, difference->max == 1.0 ? "" : "s",
               difference->worst_x, difference->worst_y);
    } else {
        puts("the images are the same");
    }
}

static plumb_status report(cli_call *call, const plumb_image *a, const plumb_image *b,
                           plumb_error *err)
{
    const plumb_difference difference = plumb_compare_images(a, b);
    call->failed = difference.pixels > 0;
    if (cli_value(call, &output)) {
        PLUMB_TRY(plumb_compare_save(a, b, cli_value(call, &output), err));
    }
    if (!call->json) {
        print(a, b, &difference);
        return PLUMB_OK;
    }
    PLUMB_TRY(cli_json_merge(call->json, cli_json_difference(&difference), err));
    json_t *sizes = json_pack("{s[[ii][ii]]}", "sizes", a->width, a->height, b->width, b->height);
    return cli_json_merge(call->json, sizes, err);
}

static bool is_same_file(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static plumb_status check_output(const char *path, const char *const inputs[2], plumb_error *err)
{
    if (is_same_file(path, inputs[0]) || is_same_file(path, inputs[1])) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: the diff would replace an image that it compares", path);
    }
    return cli_check_png_name(path, err);
}

static plumb_status run(cli_call *call, plumb_error *err)
{
    const char *const paths[2] = {cli_operand(call, 0), cli_operand(call, 1)};
    if (cli_value(call, &output)) {
        PLUMB_TRY(check_output(cli_value(call, &output), paths, err));
    }
    plumb_image *images[2];
    PLUMB_TRY(plumb_compare_load(paths, images, err));
    const plumb_status status = report(call, images[0], images[1], err);
    plumb_image_destroy(images[0]);
    plumb_image_destroy(images[1]);
    return status;
}

const cli_command cli_diff = {
    .name = "diff",
    .operands = "A B",
    .operand_count = 2,
    .summary = "compare two images exactly",
    .details = "Compares two images exactly, alpha and all 16 bits included. Images of two sizes\n"
               "differ.",
    .options = (const cli_option *const[]){&output, NULL},
    .run = run,
};
