#include "compare/pair.h"

#include "base/folders.h"
#include "base/pool.h"
#include "compare/levels.h"

#include <math.h>
#include <stdlib.h>

typedef struct pair_run {
    const char *const *paths;
    const plumb_diff_options *options;
    plumb_diff_pair *result;
    plumb_image *images[2], *mask;
    uint8_t *ignored;
    float *errors;
} pair_run;

static plumb_status load_one(void *context, int worker, size_t index, plumb_error *err)
{
    (void)worker;
    pair_run *run = context;
    plumb_arena arena = {0};
    plumb_bytes file;
    plumb_status status = plumb_file_read(&arena, run->paths[index], &file, err);
    if (status == PLUMB_OK) {
        run->result->color_spaces[index] = plumb_color_space_of(file);
        status =
            plumb_image_decode(file.data, file.size, run->paths[index], &run->images[index], err);
    }
    plumb_arena_free(&arena);
    return status;
}

static plumb_status load_both(pair_run *run, plumb_error *err)
{
    plumb_pool *pool = NULL;
    PLUMB_TRY(plumb_pool_create(run->options->threads == 1 ? 1 : 2, &pool, err));
    const plumb_status status = plumb_pool_run(pool, 2, load_one, run, err);
    plumb_pool_destroy(pool);
    return status;
}

static size_t area_of(const plumb_image *image)
{
    return (size_t)image->width * image->height;
}

static plumb_status load_mask(pair_run *run, plumb_error *err)
{
    const char *path = run->options->mask_path;
    const plumb_image *a = run->images[0];
    PLUMB_TRY(plumb_image_load(path, &run->mask, err));
    if (run->mask->width != a->width || run->mask->height != a->height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: the mask is %dx%d, and %s is %dx%d", path,
                          run->mask->width, run->mask->height, run->paths[0], a->width, a->height);
    }
    run->ignored = malloc(area_of(a));
    if (!run->ignored) {
        return PLUMB_FAIL_MEMORY(err);
    }
    run->result->masked = plumb_compare_read_mask(run->mask, run->ignored);
    return run->result->masked < area_of(a)
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                            "%s: the mask hides every pixel; white is ignored and black compared",
                            path);
}

static plumb_status measure_flip(pair_run *run, plumb_error *err)
{
    const plumb_diff_options *options = run->options;
    if (options->flip_path && !(run->errors = malloc(area_of(run->images[0]) * sizeof(float)))) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_flip_options how = {.pixels_per_degree = options->pixels_per_degree,
                                    .ignored = run->ignored,
                                    .errors = run->errors,
                                    .threads = options->threads,
                                    .isa = options->isa};
    run->result->has_flip = true;
    return plumb_flip_images(run->images[0], run->images[1], &how, &run->result->flip, err);
}

// In 8-bit levels. Only a float image has any.
static double light_over_white(const plumb_image *image, size_t channel)
{
    const float value = image->format == PLUMB_RGBA_FLOAT ? ((float *)image->pixels)[channel] : 0;
    return value > 1 ? ((double)value - 1) * 255 : 0;
}

// FLIP sees neither alpha nor light over white.
static bool differs_unseen_by_flip(const pair_run *run, const plumb_tally *tally)
{
    const plumb_image *a = run->images[0], *b = run->images[1];
    const bool has_floats = a->format == PLUMB_RGBA_FLOAT || b->format == PLUMB_RGBA_FLOAT;
    bool differs = tally->in_alpha > 0;
    for (size_t i = 0; has_floats && !differs && i < 4 * area_of(a); i++) {
        differs = !(run->ignored && run->ignored[i / 4]) &&
                  fabs(light_over_white(a, i) - light_over_white(b, i)) > run->options->tolerance;
    }
    return differs;
}

static plumb_diff_verdict decide(const pair_run *run, const plumb_tally *tally)
{
    const plumb_diff_options *limits = run->options;
    const size_t pixels = tally->difference.pixels;
    if (tally->difference.sizes_differ) {
        return PLUMB_DIFF_WRONG_SIZE;
    }
    if (pixels + tally->tolerated == 0) {
        return PLUMB_DIFF_SAME;
    }
    bool within = pixels == 0 || (limits->limits_flip && !differs_unseen_by_flip(run, tally));
    if (limits->limits_pixels) {
        const size_t compared = area_of(run->images[0]) - run->result->masked;
        within = limits->max_percent > 0
                     ? 100.0 * (double)pixels / (double)compared <= limits->max_percent
                     : pixels <= limits->max_pixels;
    }
    within = within && (!limits->limits_flip || run->result->flip.mean <= limits->max_flip);
    return within ? PLUMB_DIFF_WITHIN_LIMITS : PLUMB_DIFF_DIFFERENT;
}

static plumb_status draw_errors(const pair_run *run, plumb_image **out, plumb_error *err)
{
    const plumb_image *a = run->images[0];
    PLUMB_TRY(plumb_image_create(a->width, a->height, PLUMB_RGBA8, out, err));
    uint8_t *pixel = (*out)->pixels;
    for (size_t i = 0; i < area_of(a); i++, pixel += 4) {
        const float level = run->errors[i] * 255.0f + 0.5f;
        pixel[0] = pixel[1] = pixel[2] = level < 255.0f ? (uint8_t)level : 255;
        pixel[3] = 255;
    }
    return PLUMB_OK;
}

// Takes the drawing.
static plumb_status save(const pair_run *run, plumb_image *drawing, const char *path,
                         plumb_error *err)
{
    plumb_status status = run->result->name ? plumb_folder_make_for(path, err) : PLUMB_OK;
    status = status == PLUMB_OK ? plumb_image_save_png(drawing, path, err) : status;
    plumb_image_destroy(drawing);
    return status;
}

static plumb_status save_pictures(const pair_run *run, const plumb_leniency *leniency,
                                  plumb_error *err)
{
    plumb_image *drawing = NULL;
    if (run->options->diff_path) {
        PLUMB_TRY(
            plumb_compare_draw_leniently(run->images[0], run->images[1], leniency, &drawing, err));
        PLUMB_TRY(save(run, drawing, run->options->diff_path, err));
    }
    if (run->errors) {
        PLUMB_TRY(draw_errors(run, &drawing, err));
        PLUMB_TRY(save(run, drawing, run->options->flip_path, err));
    }
    return PLUMB_OK;
}

static plumb_status compare(pair_run *run, plumb_error *err)
{
    const plumb_diff_options *options = run->options;
    plumb_diff_pair *result = run->result;
    PLUMB_TRY(load_both(run, err));
    for (int i = 0; i < 2; i++) {
        result->sizes[i][0] = run->images[i]->width;
        result->sizes[i][1] = run->images[i]->height;
    }
    if (result->sizes[0][0] == result->sizes[1][0] && result->sizes[0][1] == result->sizes[1][1]) {
        PLUMB_TRY(options->mask_path ? load_mask(run, err) : PLUMB_OK);
        if (options->flip || options->limits_flip || options->flip_path) {
            PLUMB_TRY(measure_flip(run, err));
        }
    }
    const plumb_leniency leniency = {options->tolerance, run->ignored};
    const plumb_tally tally = plumb_compare_leniently(run->images[0], run->images[1], &leniency);
    result->difference = tally.difference;
    result->tolerated = tally.tolerated;
    result->verdict = decide(run, &tally);
    return result->name && plumb_diff_verdict_passes(result->verdict)
               ? PLUMB_OK
               : save_pictures(run, &leniency, err);
}

plumb_status plumb_diff_files(const char *const paths[2], const plumb_diff_options *options,
                              plumb_diff_pair *out, plumb_error *err)
{
    pair_run run = {.paths = paths, .options = options, .result = out};
    const plumb_status status = compare(&run, err);
    plumb_image_destroy(run.images[0]);
    plumb_image_destroy(run.images[1]);
    plumb_image_destroy(run.mask);
    free(run.ignored);
    free(run.errors);
    return status;
}
