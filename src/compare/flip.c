// FLIP over a whole picture. Tiles out of reach of any difference cost only a comparison.
#include "compare/flip.h"

#include "base/float_mode.h"
#include "base/pool.h"
#include "plumbline/arena.h"
#include "plumbline/maths.h"

#include <string.h>

typedef struct tile_total {
    double sum, max;
    size_t count;
} tile_total;

typedef struct flip_run {
    const plumb_image *images[2];
    plumb_flip_options options;
    const plumb_flip_kernels *kernels;
    plumb_flip_filters filters;
    const float *to_linear[2]; // for each level of an integer image
    int columns;
    plumb_flip_tile *tiles; // for each thread
    tile_total *totals;     // for each tile
} flip_run;

static bool is_ignored(const flip_run *run, size_t pixel)
{
    return run->options.ignored && run->options.ignored[pixel];
}

static inline float linear_at(const plumb_image *image, const float *to_linear, size_t channel)
{
    if (image->format == PLUMB_RGBA8) {
        return to_linear[((const uint8_t *)image->pixels)[channel]];
    }
    if (image->format == PLUMB_RGBA16) {
        return to_linear[((const uint16_t *)image->pixels)[channel]];
    }
    const float value = ((const float *)image->pixels)[channel];
    const float floored = value > 0 ? value : 0;
    return floored < 1 ? floored : 1;
}

static void fetch(const flip_run *run, int side, plumb_region area, const plumb_flip_tile *tile)
{
    const int radius = run->filters.radius;
    const int width = run->images[0]->width, height = run->images[0]->height;
    for (int y = 0; y < area.height + 2 * radius; y++) {
        const size_t row = (size_t)plumb_clamp(area.y + y - radius, 0, height - 1) * width;
        for (int x = 0; x < PLUMB_FLIP_TILE_WIDTH + 2 * radius; x++) {
            const size_t pixel = row + plumb_clamp(area.x + x - radius, 0, width - 1);
            const int source = is_ignored(run, pixel) ? 0 : side;
            const plumb_image *image = run->images[source];
            const float *to_linear = run->to_linear[source];
            tile->rgb[0][y * tile->stride + x] = linear_at(image, to_linear, 4 * pixel);
            tile->rgb[1][y * tile->stride + x] = linear_at(image, to_linear, 4 * pixel + 1);
            tile->rgb[2][y * tile->stride + x] = linear_at(image, to_linear, 4 * pixel + 2);
        }
    }
}

static bool is_untouched(const flip_run *run, plumb_region area)
{
    const plumb_image *a = run->images[0], *b = run->images[1];
    const int radius = run->filters.radius;
    const int left = plumb_clamp(area.x - radius, 0, a->width);
    const int right = plumb_clamp(area.x + area.width + radius, 0, a->width);
    const int bottom = plumb_clamp(area.y + area.height + radius, 0, a->height);
    bool same = a->format == PLUMB_RGBA8 && b->format == PLUMB_RGBA8;
    for (int y = plumb_clamp(area.y - radius, 0, a->height); same && y < bottom; y++) {
        const size_t start = 4 * ((size_t)y * a->width + left);
        same = memcmp((const char *)a->pixels + start, (const char *)b->pixels + start,
                      4 * (size_t)(right - left)) == 0;
    }
    return same;
}

static tile_total collect(const flip_run *run, plumb_region area, const float *errors)
{
    tile_total total = {0};
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const size_t pixel = (size_t)(area.y + y) * run->images[0]->width + area.x + x;
            const bool counts = !is_ignored(run, pixel);
            const float error = errors && counts ? errors[y * PLUMB_FLIP_TILE_WIDTH + x] : 0;
            total.count += counts;
            total.sum += (double)error;
            total.max = (double)error > total.max ? (double)error : total.max;
            if (run->options.errors) {
                run->options.errors[pixel] = error;
            }
        }
    }
    return total;
}

static plumb_status run_tile(void *context, int worker, size_t index, plumb_error *err)
{
    (void)err;
    const flip_run *run = context;
    plumb_region area = {.x = (int)index % run->columns * PLUMB_FLIP_TILE_WIDTH,
                         .y = (int)index / run->columns * PLUMB_FLIP_TILE_HEIGHT};
    area.width = plumb_clamp(run->images[0]->width - area.x, 0, PLUMB_FLIP_TILE_WIDTH);
    area.height = plumb_clamp(run->images[0]->height - area.y, 0, PLUMB_FLIP_TILE_HEIGHT);
    if (is_untouched(run, area)) {
        run->totals[index] = collect(run, area, NULL);
        return PLUMB_OK;
    }
    plumb_flip_tile *tile = &run->tiles[worker];
    tile->rows = area.height;
    for (int side = 0; side < 2; side++) {
        fetch(run, side, area, tile);
        run->kernels->perceive(tile, side);
    }
    run->kernels->compare(tile);
    run->totals[index] = collect(run, area, tile->errors);
    return PLUMB_OK;
}

static bool make_tile(plumb_arena *arena, const plumb_flip_filters *filters, plumb_flip_tile *tile)
{
    const int rows = PLUMB_FLIP_TILE_HEIGHT + 2 * filters->radius;
    const int stride = (PLUMB_FLIP_TILE_WIDTH + 2 * filters->radius + 15) / 16 * 16;
    *tile = (plumb_flip_tile){.filters = filters, .stride = stride};
    const struct {
        float **planes;
        int floats;
    } needs[] = {
        {&tile->rgb[0], rows * stride},
        {&tile->rgb[1], rows * stride},
        {&tile->rgb[2], rows * stride},
        {&tile->along_x, rows * PLUMB_FLIP_TILE_WIDTH},
        {&tile->filtered, PLUMB_FLIP_FILTERED * PLUMB_FLIP_TILE_SIZE},
        {&tile->perceived[0], PLUMB_FLIP_PERCEIVED * PLUMB_FLIP_TILE_SIZE},
        {&tile->perceived[1], PLUMB_FLIP_PERCEIVED * PLUMB_FLIP_TILE_SIZE},
        {&tile->errors, PLUMB_FLIP_TILE_SIZE},
    };
    for (size_t i = 0; i < PLUMB_COUNT(needs); i++) {
        *needs[i].planes = plumb_arena_alloc_lanes(arena, (size_t)needs[i].floats, sizeof(float));
        if (!*needs[i].planes) {
            return false;
        }
        memset(*needs[i].planes, 0, (size_t)needs[i].floats * sizeof(float));
    }
    return true;
}

static const float *make_decoder(plumb_arena *arena, const plumb_image *image)
{
    const int top = image->format == PLUMB_RGBA16 ? UINT16_MAX : UINT8_MAX;
    float *table = PLUMB_NEW(arena, float, (size_t)top + 1);
    for (int level = 0; table && level <= top; level++) {
        table[level] = plumb_srgb_to_linear((float)level / (float)top);
    }
    return table;
}

static plumb_status run_tiles(flip_run *run, plumb_arena *arena, plumb_pool *pool, plumb_flip *out,
                              plumb_error *err)
{
    const plumb_image *a = run->images[0];
    run->columns = (a->width + PLUMB_FLIP_TILE_WIDTH - 1) / PLUMB_FLIP_TILE_WIDTH;
    const size_t count =
        (size_t)run->columns * ((a->height + PLUMB_FLIP_TILE_HEIGHT - 1) / PLUMB_FLIP_TILE_HEIGHT);
    plumb_flip_filters_make(run->options.pixels_per_degree, &run->filters);
    run->to_linear[0] = make_decoder(arena, a);
    run->to_linear[1] = make_decoder(arena, run->images[1]);
    run->totals = PLUMB_NEW(arena, tile_total, count);
    run->tiles = PLUMB_NEW(arena, plumb_flip_tile, (size_t)plumb_pool_size(pool));
    bool whole = run->to_linear[0] && run->to_linear[1] && run->totals && run->tiles;
    for (int i = 0; whole && i < plumb_pool_size(pool); i++) {
        whole = make_tile(arena, &run->filters, &run->tiles[i]);
    }
    PLUMB_TRY(whole ? plumb_pool_run(pool, count, run_tile, run, err) : PLUMB_FAIL_MEMORY(err));
    tile_total all = {0};
    for (const tile_total *total = run->totals; total < run->totals + count; total++) {
        all = (tile_total){all.sum + total->sum, total->max > all.max ? total->max : all.max,
                           all.count + total->count};
    }
    *out = (plumb_flip){all.count ? all.sum / (double)all.count : 0, all.max};
    return PLUMB_OK;
}

static plumb_status settle_options(flip_run *run, plumb_error *err)
{
    static const plumb_flip_kernels *const kernels[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_flip);
    float *ppd = &run->options.pixels_per_degree;
    *ppd = *ppd == 0 ? PLUMB_FLIP_DEFAULT_PPD : *ppd;
    if (!(*ppd >= PLUMB_FLIP_MIN_PPD && *ppd <= PLUMB_FLIP_MAX_PPD)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "FLIP takes %d to %d pixels per degree",
                          PLUMB_FLIP_MIN_PPD, PLUMB_FLIP_MAX_PPD);
    }
    const plumb_isa isa = run->options.isa == PLUMB_ISA_BEST ? plumb_isa_best() : run->options.isa;
    if (!plumb_isa_available(isa)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "this machine does not run %s",
                          plumb_isa_name(isa));
    }
    run->kernels = kernels[isa];
    return PLUMB_OK;
}

plumb_status plumb_flip_images(const plumb_image *a, const plumb_image *b,
                               const plumb_flip_options *options, plumb_flip *out, plumb_error *err)
{
    if (a->width != b->width || a->height != b->height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "FLIP needs one size, not %dx%d and %dx%d",
                          a->width, a->height, b->width, b->height);
    }
    flip_run run = {.images = {a, b}, .options = options ? *options : (plumb_flip_options){0}};
    PLUMB_TRY(settle_options(&run, err));
    plumb_pool *pool = NULL;
    PLUMB_TRY(plumb_pool_create(run.options.threads, &pool, err));
    plumb_arena arena = {0};
    const fenv_t callers = plumb_float_mode_enter();
    const plumb_status status = run_tiles(&run, &arena, pool, out, err);
    plumb_float_mode_leave(&callers);
    plumb_arena_free(&arena);
    plumb_pool_destroy(pool);
    return status;
}
