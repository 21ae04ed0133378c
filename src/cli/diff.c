#include "plumbline/diff.h"
#include "cli.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const plumb_option output = {.name = "--output",
                                    .alias = "-o",
                                    .value = "DIFF.png",
                                    .help = "draw where B differs from A; for folders, a folder"};
static const plumb_option tolerance = {
    .name = "--tolerance", .value = "LEVELS", .help = "pass pixels that differ by at most so much"};
static const plumb_option max_pixels = {
    .name = "--max-pixels", .value = "N|N%", .help = "pass if at most so many pixels differ"};
static const plumb_option mask = {.name = "--mask",
                                  .value = "MASK.png",
                                  .help = "ignore the pixels that are white in this image"};
static const plumb_option flip = {.name = "--flip",
                                  .help = "also give the mean FLIP error, from 0 to 1"};
static const plumb_option max_flip = {
    .name = "--max-flip", .value = "MEAN", .help = "pass if the mean FLIP error is at most this"};
static const plumb_option flip_output = {
    .name = "--flip-output", .value = "FLIP.png", .help = "draw FLIP's errors in grey"};
static const plumb_option ppd = {
    .name = "--ppd", .value = "N", .help = "FLIP's pixels in a degree of view (67.02)"};

typedef struct number_rule {
    const plumb_option *option;
    double low, high;
    const char *suffix, *expected;
} number_rule;

// Leaves *out alone if the option was not given.
static plumb_status read_number(const plumb_call *call, number_rule rule, double *out,
                                plumb_error *err)
{
    const char *text = plumb_call_value(call, rule.option);
    char *end = NULL;
    *out = text ? strtod(text, &end) : *out;
    if (text && (end == text || strcmp(end, rule.suffix) != 0 ||
                 !(*out >= rule.low && *out <= rule.high))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s %s: expected %s", rule.option->name, text,
                          rule.expected);
    }
    return PLUMB_OK;
}

static plumb_status read_budget(const plumb_call *call, plumb_diff_options *out, plumb_error *err)
{
    static const char expected[] = "a whole number of pixels, or a share like 0.5%";
    const char *text = plumb_call_value(call, &max_pixels);
    out->limits_pixels = text != NULL;
    if (text && strchr(text, '%')) {
        return read_number(call, (number_rule){&max_pixels, 0, 100, "%", expected},
                           &out->max_percent, err);
    }
    double count = 0;
    PLUMB_TRY(read_number(call, (number_rule){&max_pixels, 0, 1e9, "", expected}, &count, err));
    out->max_pixels = (size_t)count;
    return count == floor(count) ? PLUMB_OK
                                 : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s %s: expected %s",
                                              max_pixels.name, text, expected);
}

static plumb_status read_options(const plumb_call *call, plumb_diff_options *out, plumb_error *err)
{
    plumb_context_options context;
    PLUMB_TRY(plumb_call_context_options(call, &context, err));
    *out =
        (plumb_diff_options){.mask_path = plumb_call_value(call, &mask),
                             .flip = plumb_call_value(call, &flip) || plumb_call_value(call, &ppd),
                             .limits_flip = plumb_call_value(call, &max_flip) != NULL,
                             .diff_path = plumb_call_value(call, &output),
                             .flip_path = plumb_call_value(call, &flip_output),
                             .threads = context.threads,
                             .isa = context.isa};
    double density = 0;
    PLUMB_TRY(read_number(call, (number_rule){&tolerance, 0, 255, "", "levels from 0 to 255"},
                          &out->tolerance, err));
    PLUMB_TRY(read_number(call, (number_rule){&max_flip, 0, 1, "", "a number from 0 to 1"},
                          &out->max_flip, err));
    PLUMB_TRY(read_number(
        call,
        (number_rule){&ppd, PLUMB_FLIP_MIN_PPD, PLUMB_FLIP_MAX_PPD, "", "a number from 10 to 400"},
        &density, err));
    out->pixels_per_degree = (float)density;
    if (!plumb_diff_takes_folders(plumb_call_operand(call, 0), plumb_call_operand(call, 1))) {
        PLUMB_TRY(out->diff_path ? plumb_check_png_name(out->diff_path, err) : PLUMB_OK);
        PLUMB_TRY(out->flip_path ? plumb_check_png_name(out->flip_path, err) : PLUMB_OK);
    }
    return read_budget(call, out, err);
}

static bool was_compared(const plumb_diff_pair *pair)
{
    return pair->sizes[0][0] > 0;
}

static void print_difference(const plumb_diff_pair *pair)
{
    const plumb_difference *found = &pair->difference;
    if (pair->verdict == PLUMB_DIFF_SAME) {
        printf("the images are the same");
    } else {
        printf("%zu of %zu pixels differ%s, by up to %.4g level%s at (%d, %d)", found->pixels,
               (size_t)pair->sizes[0][0] * pair->sizes[0][1] - pair->masked,
               pair->tolerated ? " beyond the tolerance" : "", found->max,
               found->max == 1.0 ? "" : "s", found->worst_x, found->worst_y);
    }
    if (pair->tolerated) {
        printf("; %zu tolerated", pair->tolerated);
    }
    if (pair->masked) {
        printf("; %zu masked", pair->masked);
    }
    if (pair->has_flip) {
        printf("; FLIP %.6f", pair->flip.mean);
    }
    puts(pair->verdict == PLUMB_DIFF_WITHIN_LIMITS ? "; within the limits" : "");
}

static void print_pair(const plumb_call *call, const plumb_diff_pair *pair)
{
    const plumb_color_space *spaces = pair->color_spaces;
    const bool spaces_differ = strcmp(spaces[0].text, spaces[1].text) != 0;
    if (pair->name && plumb_diff_verdict_passes(pair->verdict) && !spaces_differ) {
        return;
    }
    if (pair->name) {
        printf("%s %s: ", plumb_diff_verdict_passes(pair->verdict) ? "PASS" : "FAIL", pair->name);
    }
    if (pair->message) {
        puts(pair->message);
    } else if (!was_compared(pair)) {
        printf("it is only in %s\n",
               plumb_call_operand(call, pair->verdict == PLUMB_DIFF_ONLY_IN_B));
    } else if (pair->verdict == PLUMB_DIFF_WRONG_SIZE) {
        printf("the sizes differ: %dx%d and %dx%d\n", pair->sizes[0][0], pair->sizes[0][1],
               pair->sizes[1][0], pair->sizes[1][1]);
    } else {
        print_difference(pair);
    }
    if (spaces_differ) {
        printf("  the colour-space chunks differ, and were not applied: %s in A, and %s in B\n",
               *spaces[0].text ? spaces[0].text : "none",
               *spaces[1].text ? spaces[1].text : "none");
    } else if (*spaces[0].text) {
        printf("  both have colour-space chunks, which were not applied: %s\n", spaces[0].text);
    }
}

static json_t *space_to_json(const plumb_color_space *space)
{
    return plumb_json_text(*space->text ? space->text : NULL);
}

static plumb_status add_pair(json_t *object, const plumb_diff_pair *pair, plumb_error *err)
{
    PLUMB_TRY(cli_json_merge(
        object, json_pack("{ss}", "verdict", plumb_diff_verdict_name(pair->verdict)), err));
    if (!was_compared(pair)) {
        return cli_json_merge(object, json_pack("{so}", "message", plumb_json_text(pair->message)),
                              err);
    }
    PLUMB_TRY(cli_json_merge(object, cli_json_difference(&pair->difference), err));
    json_t *rest =
        json_pack("{sI sI s[[ii][ii]] s[oo]}", "tolerated", (json_int_t)pair->tolerated, "masked",
                  (json_int_t)pair->masked, "sizes", pair->sizes[0][0], pair->sizes[0][1],
                  pair->sizes[1][0], pair->sizes[1][1], "color_spaces",
                  space_to_json(&pair->color_spaces[0]), space_to_json(&pair->color_spaces[1]));
    PLUMB_TRY(cli_json_merge(object, rest, err));
    return pair->has_flip
               ? cli_json_merge(
                     object,
                     json_pack("{sf sf}", "flip", pair->flip.mean, "flip_max", pair->flip.max), err)
               : PLUMB_OK;
}

static plumb_status add_folders(json_t *object, const plumb_diff_results *all, plumb_error *err)
{
    size_t pixels = 0;
    double max = 0;
    for (size_t i = 0; i < all->count; i++) {
        pixels += all->pairs[i].difference.pixels;
        max = all->pairs[i].difference.max > max ? all->pairs[i].difference.max : max;
    }
    PLUMB_TRY(cli_json_merge(
        object, cli_json_difference(&(plumb_difference){.pixels = pixels, .max = max}), err));
    json_object_del(object, "worst");
    PLUMB_TRY(
        cli_json_merge(object,
                       json_pack("{sI sI s[]}", "passed", (json_int_t)(all->count - all->failed),
                                 "failed", (json_int_t)all->failed, "images"),
                       err));
    for (size_t i = 0; i < all->count; i++) {
        json_t *own = json_pack("{so}", "name", plumb_json_text(all->pairs[i].name));
        PLUMB_TRY(json_array_append_new(json_object_get(object, "images"), own) == 0
                      ? add_pair(own, &all->pairs[i], err)
                      : PLUMB_FAIL_MEMORY(err));
    }
    return PLUMB_OK;
}

// An image that could not be compared makes the status 2, once the others have been told.
static plumb_status tell(plumb_call *call, const plumb_diff_results *all, plumb_error *err)
{
    const bool folders = all->pairs[0].name != NULL;
    call->failed = all->failed > 0;
    if (call->json) {
        PLUMB_TRY(folders ? add_folders(call->json, all, err)
                          : add_pair(call->json, all->pairs, err));
    }
    const char *trouble = NULL;
    for (size_t i = 0; i < all->count; i++) {
        trouble = trouble ? trouble : all->pairs[i].message;
        if (!call->json) {
            print_pair(call, &all->pairs[i]);
        }
    }
    if (folders && !call->json) {
        printf("%zu passed, %zu failed\n", all->count - all->failed, all->failed);
    }
    return trouble ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s", trouble) : PLUMB_OK;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    plumb_diff_options options;
    PLUMB_TRY(read_options(call, &options, err));
    plumb_diff_results *results = NULL;
    PLUMB_TRY(plumb_diff_run(plumb_call_operand(call, 0), plumb_call_operand(call, 1), &options,
                             &results, err));
    const plumb_status status = tell(call, results, err);
    plumb_diff_results_destroy(results);
    return status;
}

const plumb_command cli_diff = {
    .name = "diff",
    .operands = "A B",
    .operand_count = 2,
    .summary = "compare two images, or two folders of them",
    .details =
        "Compares two images exactly, alpha and all 16 bits included, unless limits are given.\n"
        "Images of two sizes always differ. Colour-space chunks are reported, never applied.\n"
        "In two folders, images are matched by name, and one without a partner fails.",
    .options =
        (const plumb_option *const[]){&output, &tolerance, &max_pixels, &mask, &flip, &max_flip,
                                      &flip_output, &ppd, PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
