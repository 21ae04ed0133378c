#include "raster/shadow_pages.h"

#include "base/pages.h"
#include "raster/tiles.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(PLUMB_ATLAS_PAGE_SIZE == PLUMB_TILE_SIZE, "a page is drawn as one tile");

enum {
    EMPTY_PAGE = 0,
    // A texel is read along with the next and the two below them, which may lie past the page.
    PAGE_WORDS = PLUMB_ATLAS_PAGE_TEXELS + PLUMB_ATLAS_PAGE_SIZE + 16,
};

// Pages are stored in the order in which they are drawn, so little memory is ever touched.
typedef struct atlas_store {
    uint32_t *words;
    atomic_int filled; // words
    atomic_int offsets[PLUMB_ATLAS_PAGES];
    const plumb_shadow_map *maps[PLUMB_ATLAS_PAGES];
} atlas_store;

// One thread's. The thread is in the middle of a tile of the picture, so it needs a second worker.
typedef struct page_maker {
    plumb_shadow_reader reader; // first, since `load` is given it
    plumb_worker worker;
    plumb_shadow_pages *pages;
    int32_t spare[PLUMB_ATLAS_COUNT]; // room left by a page that another thread finished first
    plumb_status status;
    plumb_error error;
} page_maker;

struct plumb_shadow_pages {
    plumb_renderer *renderer;
    const plumb_tile_kernels *tiles;
    const plumb_shadow_kernels *kernels;
    int threads;
    atlas_store atlases[PLUMB_ATLAS_COUNT];
    page_maker makers[];
};

static int page_count(const plumb_shadow_map *map)
{
    return map->place.width * map->place.height / PLUMB_ATLAS_PAGE_TEXELS;
}

// The atlas's number for the map's page at `index`.
static int page_of(const plumb_shadow_map *map, int index)
{
    const int across = map->place.width / PLUMB_ATLAS_PAGE_SIZE;
    return (map->place.y / PLUMB_ATLAS_PAGE_SIZE + index / across) * PLUMB_ATLAS_PAGES_ACROSS +
           map->place.x / PLUMB_ATLAS_PAGE_SIZE + index % across;
}

static void take_from_rows(const plumb_pass *pass, plumb_point from, float *depths)
{
    for (int y = 0; y < PLUMB_ATLAS_PAGE_SIZE; y++) {
        const float *row = pass->shadow_depths + (size_t)(from.y + y) * pass->width + from.x;
        for (int x = 0; x < PLUMB_ATLAS_PAGE_SIZE; x += 2) {
            memcpy(&depths[y / 2 * 2 * PLUMB_ATLAS_PAGE_SIZE + 2 * x + y % 2 * 2], &row[x],
                   2 * sizeof(float));
        }
    }
}

// Returns NULL if the page is empty or cannot be drawn.
static const float *draw_page(page_maker *maker, const plumb_pass *pass, plumb_point from)
{
    const plumb_shadow_pages *pages = maker->pages;
    const int tile = from.y / PLUMB_TILE_SIZE * pass->tiles_across + from.x / PLUMB_TILE_SIZE;
    plumb_worker *worker = &maker->worker;
    if ((!pass->bins[tile] && !plumb_block_bins(pass, tile)) || maker->status != PLUMB_OK) {
        return NULL;
    }
    if (!worker->tile_space) {
        // Every map has the same materials, and so needs the same space.
        worker->scratch = plumb_arena_alloc_lanes(&worker->arena, 1, pass->scratch_size);
        if (!worker->scratch || !pages->tiles->equip(pass, &pages->renderer->srgb, worker)) {
            maker->status = PLUMB_FAIL_MEMORY(&maker->error);
            return NULL;
        }
    }
    const float *depths = NULL;
    maker->status = pages->tiles->draw_depths(worker, pass, tile, &depths, &maker->error);
    return maker->status == PLUMB_OK ? depths : NULL;
}

static int32_t store_page(page_maker *maker, plumb_atlas atlas, const float *depths)
{
    atlas_store *store = &maker->pages->atlases[atlas];
    const int32_t offset = maker->spare[atlas] != EMPTY_PAGE
                               ? maker->spare[atlas]
                               : atomic_fetch_add(&store->filled, PAGE_WORDS);
    maker->spare[atlas] = EMPTY_PAGE;
    maker->pages->kernels->store(atlas, depths, &store->words[offset]);
    return offset;
}

static int32_t make_page(page_maker *maker, const plumb_shadow_map *map, int page)
{
    const plumb_point from = {page % PLUMB_ATLAS_PAGES_ACROSS * PLUMB_TILE_SIZE - map->place.x,
                              page / PLUMB_ATLAS_PAGES_ACROSS * PLUMB_TILE_SIZE - map->place.y};
    alignas(64) float made[PLUMB_ATLAS_PAGE_TEXELS];
    const float *depths = made;
    if (map->paraboloid_side != 0) {
        maker->pages->kernels->unfold(&maker->reader, map, from, made);
    } else if (map->pass.shadow_depths) {
        take_from_rows(&map->pass, from, made);
    } else {
        depths = draw_page(maker, &map->pass, from);
    }
    return depths ? store_page(maker, map->atlas, depths) : EMPTY_PAGE;
}

// Two threads may make one page at once. They get the same depths, and neither waits.
static void load(plumb_shadow_reader *reader, plumb_atlas atlas, int page)
{
    page_maker *maker = (page_maker *)reader;
    atlas_store *store = &maker->pages->atlases[atlas];
    int offset = store->maps[page] ? atomic_load(&store->offsets[page]) : EMPTY_PAGE;
    if (offset == PLUMB_PAGE_MISSING) {
        const int32_t made = make_page(maker, store->maps[page], page);
        if (atomic_compare_exchange_strong(&store->offsets[page], &offset, made)) {
            offset = made;
        } else if (made != EMPTY_PAGE) {
            maker->spare[atlas] = made;
        }
    }
    reader->offsets[atlas][page] = offset;
}

plumb_status plumb_shadow_pages_create(plumb_renderer *renderer, plumb_shadow_pages **out,
                                       plumb_error *err)
{
    static const plumb_tile_kernels *const tiles[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_tile_stage);
    static const plumb_shadow_kernels *const kernels[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_shadow_stage);
    const int threads = plumb_pool_size(renderer->pool);
    const size_t size = sizeof **out + threads * sizeof(page_maker);
    plumb_shadow_pages *pages = aligned_alloc(alignof(plumb_shadow_pages), size);
    *out = pages;
    if (!pages) {
        return PLUMB_FAIL_MEMORY(err);
    }
    memset(pages, 0, size);
    pages->renderer = renderer;
    pages->tiles = tiles[renderer->isa];
    pages->kernels = kernels[renderer->isa];
    pages->threads = threads;
    return PLUMB_OK;
}

void plumb_shadow_pages_destroy(plumb_shadow_pages *pages)
{
    if (!pages) {
        return;
    }
    for (int i = 0; i < pages->threads; i++) {
        plumb_worker_free(&pages->makers[i].worker);
    }
    for (int atlas = 0; atlas < PLUMB_ATLAS_COUNT; atlas++) {
        free(pages->atlases[atlas].words);
    }
    free(pages);
}

static bool add_map(plumb_shadow_pages *pages, const plumb_shadow_map *map)
{
    atlas_store *store = &pages->atlases[map->atlas];
    if (!store->words) {
        const size_t page_bytes = PAGE_WORDS * sizeof(uint32_t);
        // The empty page, every other, and a spare for each thread.
        store->words = plumb_pages_alloc((1 + PLUMB_ATLAS_PAGES + pages->threads) * page_bytes);
        if (!store->words) {
            return false;
        }
        memset(store->words, 0, page_bytes);
    }
    for (int i = 0; i < page_count(map); i++) {
        store->maps[page_of(map, i)] = map;
        atomic_init(&store->offsets[page_of(map, i)], PLUMB_PAGE_MISSING);
    }
    return true;
}

static void reset_maker(plumb_shadow_pages *pages, page_maker *maker, plumb_vec3 nudge)
{
    for (int atlas = 0; atlas < PLUMB_ATLAS_COUNT; atlas++) {
        maker->reader.words[atlas] = pages->atlases[atlas].words;
        maker->spare[atlas] = EMPTY_PAGE;
    }
    memset(maker->reader.offsets, PLUMB_PAGE_MISSING, sizeof maker->reader.offsets);
    maker->reader.load = load;
    maker->reader.nudge = nudge;
    plumb_arena_reset(&maker->worker.arena);
    maker->worker.tile_space = NULL;
    maker->pages = pages;
    maker->status = PLUMB_OK;
}

plumb_status plumb_shadow_pages_reset(plumb_shadow_pages *pages, const plumb_shadow_layout *layout,
                                      plumb_error *err)
{
    for (plumb_atlas atlas = 0; atlas < PLUMB_ATLAS_COUNT; atlas++) {
        atlas_store *store = &pages->atlases[atlas];
        atomic_init(&store->filled, PAGE_WORDS);
        memset((void *)store->maps, 0, sizeof store->maps);
    }
    for (size_t i = 0; i < layout->maps.count; i++) {
        if (!add_map(pages, &layout->maps.items[i])) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    for (int i = 0; i < pages->threads; i++) {
        reset_maker(pages, &pages->makers[i], layout->frame->shadow_nudge.lookup);
        pages->renderer->workers[i].shadow_reader = &pages->makers[i].reader;
    }
    return PLUMB_OK;
}

plumb_status plumb_shadow_pages_check(const plumb_shadow_pages *pages, plumb_error *err)
{
    for (const page_maker *maker = pages->makers; maker < pages->makers + pages->threads; maker++) {
        if (maker->status != PLUMB_OK) {
            return PLUMB_FAIL(err, maker->status, "%s", maker->error.message);
        }
    }
    return PLUMB_OK;
}

typedef struct completion {
    plumb_shadow_pages *pages;
    const plumb_shadow_map *map;
} completion;

static plumb_status complete_page(void *context, int worker, size_t index, plumb_error *err)
{
    (void)err;
    const completion *work = context;
    load(&work->pages->makers[worker].reader, work->map->atlas, page_of(work->map, (int)index));
    return PLUMB_OK;
}

plumb_status plumb_shadow_pages_complete(plumb_shadow_pages *pages, const plumb_shadow_map *map,
                                         plumb_error *err)
{
    completion work = {pages, map};
    PLUMB_TRY(
        plumb_pool_run(pages->renderer->pool, (size_t)page_count(map), complete_page, &work, err));
    return plumb_shadow_pages_check(pages, err);
}
