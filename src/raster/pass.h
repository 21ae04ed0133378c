// One run of the pipeline over a list of draws: plan, then geometry, then tiles.
#ifndef PLUMB_RASTER_PASS_H
#define PLUMB_RASTER_PASS_H

#include "plumbline/arena.h"
#include "raster/edges.h"
#include "raster/frame.h"
#include "raster/layout.h"
#include "raster/lights.h"

// Interpolation is anchored in each tile, so this size is part of what defines a pixel.
#define PLUMB_TILE_SIZE 64

typedef enum plumb_pass_kind {
    PLUMB_PASS_COLOR,     // lit, in linear light
    PLUMB_PASS_VALUES,    // unlit and with no target, for an observer
    PLUMB_PASS_NORMALS,   // the colour of the normal-roughness texture
    PLUMB_PASS_ROUGHNESS, // its alpha
    PLUMB_PASS_CANVAS,    // a canvas_item shader over the target's pixels
    PLUMB_PASS_SHADOW,    // depth alone, as a light sees it; see shadows.h
} plumb_pass_kind;

// In drawing order.
typedef enum plumb_phase {
    PLUMB_PHASE_DEPTH_ONLY, // the solid parts of a depth_prepass_alpha material
    PLUMB_PHASE_VISIBILITY, // depth is known without shading, so only what shows is shaded
    PLUMB_PHASE_CUTOUT,     // opaque, but its shader may discard or write depth
    PLUMB_PHASE_BLENDED,
} plumb_phase;

// A draw, with all that follows from its material and transform.
typedef struct plumb_item {
    const plumb_draw *draw;
    const plumb_material *material;
    const plumb_render_state *state;
    const struct plumb_shader_kernels *kernels;
    const plumb_layout *layout;
    plumb_phase phase;
    plumb_topology topology;
    plumb_cull cull;      // with a mirrored node's sides swapped
    plumb_cull late_cull; // in its place when an observer wants to see what is culled
    plumb_blend blend;
    plumb_depth_test depth_test;
    bool writes_depth;
    bool tests_late;        // depth and stencil are settled after shading
    bool tests_early;       // what fails the depth test can be dropped before shading
    bool follows_own_depth; // from a depth prepass, or from its material's earlier pass
    bool keeps_to_bounds;   // nothing is drawn outside its mesh's bounds
    bool projects_first;    // only the vertices of triangles that may show are shaded
    const bool *wanted;     // by instance, or NULL if all are
    int32_t part;           // what an observer calls the draw
    uint32_t batch_key;     // items with one key may share a batch
    plumb_placement placement;
} plumb_item;

typedef struct plumb_pass {
    plumb_pass_kind kind;
    bool opaque_only;
    bool keeps_alpha; // a canvas pass stores COLOR.a too
    bool mirrored;    // the projection turns faces over
    plumb_isa isa;
    const struct plumb_model_kernels *model;
    plumb_view view;
    plumb_mat4 caster_projection; // from the world; a shadow pass draws only the nodes it shows
    plumb_light_list lights;
    const struct plumb_decal_list *decals; // NULL if none can show in such a pass
    int width, height;
    // An 8-bit target gets the finished picture. A float one gets linear values as they are.
    plumb_image *target;
    plumb_image *depth_target;           // float, or NULL
    float *shadow_depths;                // where a delegate puts a shadow pass, top row first
    const struct plumb_shadows *shadows; // the maps, if lights.have_shadows

    plumb_region region;                   // the part of the targets that is wanted
    bool *const *wanted_instances;         // the frame's, or NULL
    const plumb_image *expected;           // likewise
    const struct plumb_observer *observer; // or NULL
    int32_t first_part;                    // what it calls the first draw

    // The plan.
    plumb_box box, observed_box;
    const plumb_item *items;
    size_t item_count, batch_key_count;
    size_t scratch_size;
    bool any_order; // nothing but ties of depth can tell in which order opaque surfaces are drawn
    int tiles_across, tile_count;

    // What the geometry stage leaves for each tile: a list in drawing order.
    // With `has_blocks`, lists for the blocks follow. They take the triangles that span many tiles.
    struct plumb_bin **bins;
    bool has_blocks;
    bool late_varyings; // opaque triangles may be binned without theirs
} plumb_pass;

// A block is a square of this many tiles a side. Few of a shadow map's tiles are ever drawn, so it
// is not worth listing a large triangle in each.
#define PLUMB_BLOCK_TILES 4

// For a block's column and row. Its rows are as long as those of the tiles.
static inline int plumb_list_of_block(const plumb_pass *pass, int x, int y)
{
    return pass->tile_count + y * pass->tiles_across + x;
}

static inline int plumb_list_count(const plumb_pass *pass)
{
    return pass->has_blocks
               ? plumb_list_of_block(pass, 0,
                                     pass->tile_count / pass->tiles_across / PLUMB_BLOCK_TILES + 1)
               : pass->tile_count;
}

// The triangles of the tile's block, or NULL.
static inline const struct plumb_bin *plumb_block_bins(const plumb_pass *pass, int tile)
{
    return pass->has_blocks
               ? pass->bins[plumb_list_of_block(pass, tile % pass->tiles_across / PLUMB_BLOCK_TILES,
                                                tile / pass->tiles_across / PLUMB_BLOCK_TILES)]
               : NULL;
}

// One thread's memory during a pass.
typedef struct plumb_worker {
    _Alignas(64) plumb_arena arena;  // aligned, so that no two workers share a cache line
    plumb_arena workshop;            // what the geometry stage needs only while it runs
    plumb_arena late_corners;        // those that a tile has shaded
    void *scratch;                   // the shaders'
    void *vertex_space, *tile_space; // the kernels'
    struct plumb_shadow_reader *shadow_reader;
} plumb_worker;

static inline void plumb_worker_free(plumb_worker *worker)
{
    plumb_arena_free(&worker->arena);
    plumb_arena_free(&worker->workshop);
    plumb_arena_free(&worker->late_corners);
}

// What its colours start as.
static inline plumb_vec3 plumb_background_of(const plumb_pass *pass)
{
    if (pass->kind == PLUMB_PASS_NORMALS) {
        // Godot clears to zero, which it reads back as the unit vector along (-1, -1, -1).
        const float encoded = 0.21132487f;
        return (plumb_vec3){encoded, encoded, encoded};
    }
    return pass->kind == PLUMB_PASS_COLOR ? pass->view.environment.background : (plumb_vec3){0};
}

// What every batch of this item starts from.
static inline plumb_batch plumb_batch_of(const plumb_pass *pass, const plumb_item *item,
                                         const plumb_worker *worker, plumb_error *err)
{
    return (plumb_batch){
        .params = item->material->params,
        .prepared = &item->material->prepared,
        .kernels = item->kernels,
        .view = &pass->view,
        .placement = &item->placement,
        .lights = pass->lights.all,
        .shadow_reader = worker->shadow_reader,
        .light_count = pass->lights.count,
        .watched = item->material->watched,
        .color_only = pass->kind == PLUMB_PASS_COLOR && (item->state->modes & PLUMB_MODE_UNSHADED),
        .shows_discarded = pass->observer,
        .scratch = worker->scratch,
        .fresh = true,
        .err = err,
    };
}

#endif
