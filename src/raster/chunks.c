#include "raster/chunks.h"

#include "plumbline/lanes.h"
#include "raster/frame_limits.h"
#include "raster/primitives.h"
#include "raster/vertices.h"
#include "raster/view.h"

#include <string.h>

enum {
    MOST_INDICES = 3 * PLUMB_CHUNK_PRIMITIVES,
    REMEMBERED_IDS = 8192,
};

// Some of the vertices of a mesh or chunk.
typedef struct roster {
    uint32_t count;
    uint32_t ids[MOST_INDICES + PLUMB_MOST_LANES];
    uint32_t places[MOST_INDICES]; // in `ids`
} roster;

// Some of a mesh's primitives, and the vertices that they use.
typedef struct chunk {
    uint32_t first_primitive, primitive_count;
    const uint32_t *indices;
    uint32_t first_index; // the one that names the run's first vertex
    uint32_t instance;
    plumb_vertex_run run;
} chunk;

struct plumb_workshop {
    plumb_worker *worker;
    const plumb_vertex_kernels *kernels;
    plumb_placement placement;
    char *corners;                       // of a whole chunk
    size_t corner_capacity;              // in bytes
    uint64_t is_kept[MOST_INDICES / 64]; // zeroed, between uses
    uint16_t place_by_id[REMEMBERED_IDS];
    plumb_survivor survivors[PLUMB_CHUNK_PRIMITIVES + PLUMB_SURVIVOR_SLACK];
    roster scattered; // with a place for each of the chunk's indices
    roster kept;      // with a place for each kept vertex, by its number in the chunk
    plumb_binner binner;
};

plumb_workshop *plumb_workshop_create(const plumb_pass *pass, plumb_worker *worker,
                                      atomic_size_t *pass_bytes)
{
    static const plumb_vertex_kernels *const vertex_kernels[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_vertex_stage);
    static const plumb_sift_kernels *const sift_kernels[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_sift_stage);
    plumb_arena *arena = &worker->workshop;
    plumb_arena_reset(arena);
    // Not zeroed, so that a small frame touches little of it.
    plumb_workshop *shop = plumb_arena_alloc_lanes(arena, 1, sizeof *shop);
    worker->vertex_space = plumb_arena_alloc_lanes(arena, 1, vertex_kernels[pass->isa]->space_size);
    uint32_t *by_tile = PLUMB_NEW(arena, uint32_t, plumb_list_count(pass));
    if (!shop || !worker->vertex_space || !by_tile) {
        return NULL;
    }
    memset(shop, 0, offsetof(plumb_workshop, survivors));
    shop->worker = worker;
    shop->kernels = vertex_kernels[pass->isa];
    plumb_binner *binner = &shop->binner;
    memset(binner, 0, offsetof(plumb_binner, touched));
    binner->pass = pass;
    binner->sift = sift_kernels[pass->isa]->sift;
    binner->arena = &worker->arena;
    binner->pass_bytes = pass_bytes;
    binner->by_tile = by_tile;
    return shop;
}

static plumb_status check_binner(const plumb_binner *binner, plumb_error *err)
{
    if (binner->status == PLUMB_ERROR_LIMIT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT,
                          "the triangles in view of %s need more than the limit of %zu MiB; draw "
                          "fewer of them, or a smaller picture",
                          binner->pass->kind == PLUMB_PASS_SHADOW ? "a light" : "the camera",
                          PLUMB_MAX_GEOMETRY_BYTES >> 20);
    }
    return binner->status == PLUMB_OK ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

// Lists a vertex again only if its uses are far apart, like a GPU's vertex cache.
static void list_scattered(plumb_workshop *shop, const uint32_t *indices, uint32_t index_count)
{
    roster *list = &shop->scattered;
    uint32_t count = 0;
    for (uint32_t i = 0; i < index_count; i++) {
        // Only a hint, so it is never cleared.
        uint16_t *place = &shop->place_by_id[indices[i] % REMEMBERED_IDS];
        if (*place >= count || list->ids[*place] != indices[i]) {
            *place = (uint16_t)count;
            list->ids[count++] = indices[i];
        }
        list->places[i] = *place;
    }
    list->count = count;
}

// Most meshes keep a chunk's vertices together. Those of the others are listed.
static void find_vertices(plumb_workshop *shop, chunk *c)
{
    const plumb_item *item = c->run.item;
    const uint32_t index_count = c->primitive_count * item->topology;
    c->indices = item->draw->mesh->indices + (size_t)c->first_primitive * item->topology;
    uint32_t least = 0;
    uint32_t most = item->draw->mesh->vertex_count - 1;
    if (most >= index_count || plumb_chunks_in_instance(item) > 1) {
        least = most = c->indices[0];
        for (uint32_t i = 1; i < index_count; i++) {
            least = c->indices[i] < least ? c->indices[i] : least;
            most = c->indices[i] > most ? c->indices[i] : most;
        }
    }
    c->run.ids = NULL;
    c->run.first = c->first_index = least;
    c->run.count = most - least + 1;
    if (c->run.count <= index_count) {
        return;
    }
    list_scattered(shop, c->indices, index_count);
    c->indices = shop->scattered.places;
    c->run.ids = shop->scattered.ids;
    c->run.first = c->first_index = 0;
    c->run.count = shop->scattered.count;
}

static bool make_room_for_corners(plumb_workshop *shop, size_t count, size_t corner_size)
{
    const size_t bytes = (count + PLUMB_MOST_LANES) * corner_size;
    if (bytes > shop->corner_capacity) {
        shop->corners = plumb_arena_alloc_lanes(&shop->worker->workshop, 2, bytes);
        shop->corner_capacity = shop->corners ? 2 * bytes : 0;
    }
    return shop->corners != NULL;
}

// Returns false if the instance is out of sight.
static bool place(plumb_workshop *shop, chunk *c)
{
    const plumb_item *item = c->run.item;
    const plumb_view *view = &shop->binner.pass->view;
    plumb_vertex_run_place(&c->run, view, c->instance, &shop->placement);
    return !item->keeps_to_bounds ||
           plumb_view_may_show(view, &c->run.placement->modelview_matrix, item->draw->mesh);
}

static plumb_status shade(plumb_workshop *shop, const chunk *c, const plumb_vertex_run *run,
                          void *corners, plumb_error *err)
{
    const plumb_pass *pass = shop->binner.pass;
    plumb_vertex_run_place_normals(run, &pass->view, c->instance, &shop->placement);
    return shop->kernels->shade(pass, shop->worker, run, corners, err);
}

static void assemble(plumb_workshop *shop, const chunk *c, uint32_t primitive, const void *corners,
                     const uint32_t *indices, uint32_t first_index)
{
    const plumb_item *item = c->run.item;
    plumb_primitive whole = {&shop->binner, item, c->instance, c->first_primitive + primitive, {0}};
    for (uint32_t i = 0; i < item->topology; i++) {
        whole.corners[i] =
            plumb_corner_at(corners, item->layout->corner_size, indices[i] - first_index);
    }
    plumb_assemble(&whole);
}

// The triangles of a chunk that may show.
typedef struct survivors {
    const plumb_survivor *first, *end;
    bool keep_all_corners; // else those in the workshop's `kept`
} survivors;

static void list_kept_corners(plumb_workshop *shop, const chunk *c, const survivors *left)
{
    for (const plumb_survivor *s = left->first; s < left->end; s++) {
        PLUMB_UNROLL
        for (int i = 0; i < 3; i++) {
            const uint32_t vertex = c->indices[3 * s->index + i] - c->first_index;
            shop->is_kept[vertex / 64] |= UINT64_C(1) << vertex % 64;
        }
    }
    roster *kept = &shop->kept;
    uint32_t count = 0;
    for (uint32_t first = 0; first < c->run.count; first += 64) {
        for (uint64_t bits = shop->is_kept[first / 64]; bits != 0; bits &= bits - 1) {
            const uint32_t vertex = first + __builtin_ctzll(bits);
            kept->places[vertex] = count;
            kept->ids[count++] = vertex;
        }
        shop->is_kept[first / 64] = 0;
    }
    kept->count = count;
}

// Whether the kept corners need more, now, than they were sifted from. Varyings can wait for a tile
// unless the triangles are sure to be shaded, or share their corners so much that it would be
// waste.
static bool needs_shading(const plumb_pass *pass, const plumb_item *item, const survivors *left)
{
    const bool can_wait =
        pass->late_varyings && item->phase != PLUMB_PHASE_BLENDED && !left->keep_all_corners;
    bool needs = item->layout->count > 0 && !can_wait;
    for (const plumb_survivor *s = left->first; !needs && s < left->end; s++) {
        needs = s->needs_clipping;
    }
    return needs && item->projects_first;
}

static plumb_status shade_kept(plumb_workshop *shop, const chunk *c, const survivors *left,
                               plumb_corner_set *set, plumb_error *err)
{
    plumb_vertex_run run = c->run;
    if (!left->keep_all_corners) {
        uint32_t *ids = shop->kept.ids;
        run.ids = ids;
        run.count = shop->kept.count;
        for (uint32_t i = 0; i < run.count; i++) {
            ids[i] = c->run.ids ? c->run.ids[ids[i]] : c->run.first + ids[i];
        }
    }
    return shade(shop, c, &run, set->corners, err);
}

static void copy_kept(const plumb_workshop *shop, const chunk *c, const survivors *left,
                      plumb_corner_set *set)
{
    const size_t size = set->corner_size;
    if (left->keep_all_corners) {
        memcpy(set->corners, shop->corners, c->run.count * size);
        return;
    }
    for (uint32_t i = 0; i < shop->kept.count; i++) {
        char *to = set->corners + i * size;
        const char *from = shop->corners + shop->kept.ids[i] * size;
        memcpy(to, from, PLUMB_PROJECTED_SIZE);
        if (size > PLUMB_PROJECTED_SIZE) {
            memcpy(to, from, size);
        }
    }
}

static void bin_survivors(plumb_workshop *shop, const chunk *c, const survivors *left,
                          const plumb_corner_set *set)
{
    for (const plumb_survivor *s = left->first; s < left->end; s++) {
        uint32_t corners[3];
        PLUMB_UNROLL
        for (int i = 0; i < 3; i++) {
            const uint32_t vertex = c->indices[3 * s->index + i] - c->first_index;
            corners[i] = left->keep_all_corners ? vertex : shop->kept.places[vertex];
        }
        if (s->needs_clipping) {
            assemble(shop, c, s->index, set->corners,
                     (uint32_t[]){corners[0], corners[1], corners[2]}, 0);
        } else {
            plumb_bin_triangle(&shop->binner, plumb_binned_of(set, s, corners), s);
        }
    }
}

static plumb_status bin_triangles(plumb_workshop *shop, const chunk *c, size_t sifted_size,
                                  plumb_error *err)
{
    const plumb_item *item = c->run.item;
    plumb_binner *binner = &shop->binner;
    const plumb_triangles triangles = {shop->corners, sifted_size, c->indices, c->first_index,
                                       c->primitive_count};
    const uint32_t count = binner->sift(binner->pass, &triangles, item->cull, shop->survivors);
    if (count == 0) {
        return PLUMB_OK;
    }
    const survivors left = {shop->survivors, shop->survivors + count,
                            3 * count >= 2 * c->run.count};
    if (!left.keep_all_corners) {
        list_kept_corners(shop, c, &left);
    }
    const bool shades = needs_shading(binner->pass, item, &left);
    plumb_corner_set *set =
        plumb_binner_add_set(binner, item, c->instance, c->first_primitive,
                             left.keep_all_corners ? c->run.count : shop->kept.count,
                             shades ? item->layout->corner_size : sifted_size);
    if (!set) {
        return check_binner(binner, err);
    }
    if (shades) {
        PLUMB_TRY(shade_kept(shop, c, &left, set, err));
    } else {
        copy_kept(shop, c, &left, set);
    }
    bin_survivors(shop, c, &left, set);
    return PLUMB_OK;
}

static plumb_status bin_chunk(plumb_workshop *shop, const chunk *c, plumb_error *err)
{
    const plumb_item *item = c->run.item;
    const size_t size = item->projects_first ? PLUMB_PROJECTED_SIZE : item->layout->corner_size;
    if (!make_room_for_corners(shop, c->run.count, size)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (item->projects_first) {
        shop->kernels->project(&shop->binner.pass->view, &c->run, shop->corners);
    } else {
        PLUMB_TRY(shade(shop, c, &c->run, shop->corners, err));
    }
    if (item->topology == PLUMB_TRIANGLES && !(item->state->modes & PLUMB_MODE_WIREFRAME)) {
        return bin_triangles(shop, c, size, err);
    }
    for (uint32_t i = 0; i < c->primitive_count; i++) {
        assemble(shop, c, i, shop->corners, &c->indices[i * item->topology], c->first_index);
    }
    return PLUMB_OK;
}

plumb_status plumb_workshop_bin(plumb_workshop *shop, const plumb_item *item, size_t first,
                                size_t count, plumb_error *err)
{
    const uint32_t per_instance = plumb_chunks_in_instance(item);
    const uint32_t primitives = plumb_primitive_count(item);
    if (item->phase != shop->binner.phase) {
        plumb_binner_shelve(&shop->binner);
        shop->binner.phase = item->phase;
    }
    chunk c = {.run = {.item = item}};
    for (size_t i = first; i < first + count; i++) {
        c.instance = (uint32_t)(i / per_instance);
        if ((item->wanted && !item->wanted[c.instance]) || !place(shop, &c)) {
            continue;
        }
        if (!c.indices || per_instance > 1) {
            c.first_primitive = (uint32_t)(i % per_instance) * PLUMB_CHUNK_PRIMITIVES;
            c.primitive_count = (uint32_t)plumb_lesser((int32_t)(primitives - c.first_primitive),
                                                       PLUMB_CHUNK_PRIMITIVES);
            find_vertices(shop, &c);
        }
        PLUMB_TRY(bin_chunk(shop, &c, err));
    }
    return check_binner(&shop->binner, err);
}

plumb_status plumb_workshop_finish(plumb_workshop *shop, plumb_shelf **out, plumb_error *err)
{
    plumb_binner_shelve(&shop->binner);
    *out = shop->binner.newest;
    shop->binner.newest = NULL;
    return check_binner(&shop->binner, err);
}
