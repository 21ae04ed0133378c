#include "raster/pipeline.h"

#include "base/float_mode.h"
#include "raster/geometry.h"
#include "raster/plan.h"
#include "raster/shadows.h"
#include "raster/tiles.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

plumb_status plumb_renderer_create(const plumb_lighting_model *model, plumb_isa isa, int threads,
                                   plumb_renderer **out, plumb_error *err)
{
    *out = NULL;
    if (!plumb_isa_available(isa)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "this processor lacks the instruction set %s; its best is %s",
                          plumb_isa_name(isa), plumb_isa_name(plumb_isa_best()));
    }
    if (!model) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "no lighting model is registered; call plumb_register_reference");
    }
    plumb_pool *pool = NULL;
    PLUMB_TRY(plumb_pool_create(threads, &pool, err));
    const size_t size = sizeof **out + plumb_pool_size(pool) * sizeof(plumb_worker);
    plumb_renderer *renderer = aligned_alloc(alignof(plumb_renderer), size);
    if (!renderer) {
        plumb_pool_destroy(pool);
        return PLUMB_FAIL_MEMORY(err);
    }
    memset(renderer, 0, size);
    renderer->isa = isa == PLUMB_ISA_BEST ? plumb_isa_best() : isa;
    renderer->model = model->kernels[renderer->isa];
    renderer->pool = pool;
    const fenv_t callers_mode = plumb_float_mode_enter();
    plumb_srgb_table_init(&renderer->srgb);
    plumb_float_mode_leave(&callers_mode);
    *out = renderer;
    return PLUMB_OK;
}

void plumb_renderer_delegate(plumb_renderer *renderer, plumb_pass_delegate delegate)
{
    renderer->delegate = delegate;
}

void plumb_renderer_destroy(plumb_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    for (int i = 0; i < plumb_pool_size(renderer->pool); i++) {
        plumb_worker_free(&renderer->workers[i]);
    }
    plumb_shadows_destroy(renderer->shadows);
    plumb_arena_free(&renderer->arena);
    plumb_pool_destroy(renderer->pool);
    free(renderer);
}

static const plumb_tile_kernels *tile_kernels(const plumb_renderer *renderer)
{
    static const plumb_tile_kernels *const kernels[PLUMB_ISA_COUNT] =
        PLUMB_KERNEL_TABLE(plumb_tile_stage);
    return kernels[renderer->isa];
}

static plumb_status draw_tile(void *context, int worker, size_t index, plumb_error *err)
{
    plumb_renderer *renderer = context;
    return tile_kernels(renderer)->draw(&renderer->workers[worker], (int)index, err);
}

static plumb_status equip_workers(plumb_renderer *renderer, const plumb_pass *pass,
                                  plumb_error *err)
{
    for (int i = 0; i < plumb_pool_size(renderer->pool); i++) {
        plumb_worker *worker = &renderer->workers[i];
        plumb_arena_reset(&worker->arena);
        worker->scratch = plumb_arena_alloc_lanes(&worker->arena, 1, pass->scratch_size);
        if (!worker->scratch || !tile_kernels(renderer)->equip(pass, &renderer->srgb, worker)) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_pipeline_run(plumb_renderer *renderer, const plumb_frame *frame, plumb_pass pass,
                                plumb_error *err)
{
    plumb_arena *arena = &renderer->arena;
    plumb_arena_reset(arena);
    pass.isa = renderer->isa;
    pass.model = renderer->model;
    pass.shadows = renderer->shadows;
    pass.width = frame->width;
    pass.height = frame->height;
    if (pass.kind != PLUMB_PASS_COLOR) {
        pass.view.environment.fog.mode = PLUMB_FOG_NONE;
    }
    if (pass.kind == PLUMB_PASS_COLOR || pass.kind == PLUMB_PASS_VALUES) {
        pass.decals = frame->decals_in_view;
    }
    PLUMB_TRY(plumb_light_list_init(&pass.lights, frame, &pass.view, arena, err));
    PLUMB_TRY(plumb_pass_plan(&pass, frame, arena, err));
    if (renderer->delegate.draw) {
        return renderer->delegate.draw(renderer->delegate.context, &pass, err);
    }
    PLUMB_TRY(equip_workers(renderer, &pass, err));
    PLUMB_TRY(plumb_pass_bin(&pass, renderer->pool, renderer->workers, arena, err));
    return plumb_pool_run(renderer->pool, (size_t)pass.tile_count, draw_tile, renderer, err);
}
