#include "raster/shadows.h"

#include "base/pages.h"
#include "plumbline/shadow_texels.h"
#include "raster/geometry.h"
#include "raster/plan.h"
#include "raster/shadow_casters.h"
#include "raster/shadow_pages.h"
#include "raster/view.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// When the maps that wait hold more geometry than this, they are drawn in full to free it.
#define MOST_WAITING_BYTES ((size_t)96 << 20)

struct plumb_shadows {
    plumb_renderer *renderer;
    plumb_shadow_pages *pages;
    plumb_shadow_layout layout;
    plumb_arena arena; // the frame's
    plumb_arena plans; // those of the maps that wait
    int threads;
    size_t drawn_whole;     // the first maps
    plumb_worker workers[]; // which hold their bins
};

bool plumb_frame_has_shadows(const plumb_frame *frame)
{
    for (size_t i = 0; i < frame->light_count; i++) {
        if (frame->lights[i].shadow_settings) {
            return true;
        }
    }
    return false;
}

plumb_shadow_settings plumb_default_shadow(plumb_light_type type)
{
    return (plumb_shadow_settings){.bias = type == PLUMB_LIGHT_SPOT ? 0.03f : 0.1f,
                                   .normal_bias = type == PLUMB_LIGHT_DIRECTIONAL ? 2 : 1,
                                   .blur = 1,
                                   .opacity = 1,
                                   .angle_degrees = 45,
                                   .max_distance = 100,
                                   .splits = PLUMB_MAX_SPLITS};
}

static plumb_status create(plumb_renderer *renderer, plumb_error *err)
{
    const int threads = plumb_pool_size(renderer->pool);
    const size_t size = sizeof(plumb_shadows) + threads * sizeof(plumb_worker);
    plumb_shadow_pages *pages = NULL;
    PLUMB_TRY(plumb_shadow_pages_create(renderer, &pages, err));
    plumb_shadows *shadows = aligned_alloc(alignof(plumb_shadows), size);
    if (!shadows) {
        plumb_shadow_pages_destroy(pages);
        return PLUMB_FAIL_MEMORY(err);
    }
    memset(shadows, 0, size);
    shadows->renderer = renderer;
    shadows->pages = pages;
    shadows->threads = threads;
    renderer->shadows = shadows;
    return PLUMB_OK;
}

void plumb_shadows_destroy(plumb_shadows *shadows)
{
    if (!shadows) {
        return;
    }
    for (int i = 0; i < shadows->threads; i++) {
        plumb_worker_free(&shadows->workers[i]);
    }
    plumb_arena_free(&shadows->arena);
    plumb_arena_free(&shadows->plans);
    plumb_shadow_pages_destroy(shadows->pages);
    free(shadows);
}

static bool lay_out(plumb_shadows *shadows, const plumb_frame *frame)
{
    plumb_arena_reset(&shadows->arena);
    plumb_shadow_layout *layout = &shadows->layout;
    const size_t count = frame->lights_before + frame->light_count + frame->lights_after;
    *layout = (plumb_shadow_layout){
        .frame = frame,
        .view = plumb_view_of_frame(frame),
        .arena = &shadows->arena,
        .lights = PLUMB_NEW(&shadows->arena, plumb_light, count),
        .light_count = count,
    };
    if (!layout->lights) {
        return false;
    }
    memcpy(layout->lights, frame->lights - frame->lights_before, count * sizeof(plumb_light));
    return plumb_shadow_layout_add_suns(layout) && plumb_shadow_layout_add_lamps(layout);
}

static void forget_geometry(plumb_shadows *shadows)
{
    plumb_arena_reset(&shadows->plans);
    for (int i = 0; i < shadows->threads; i++) {
        plumb_arena_reset(&shadows->workers[i].arena);
        shadows->workers[i].scratch = NULL;
    }
}

static size_t waiting_bytes(const plumb_shadows *shadows)
{
    size_t bytes = plumb_arena_bytes(&shadows->plans);
    for (int i = 0; i < shadows->threads; i++) {
        bytes += plumb_arena_bytes(&shadows->workers[i].arena);
    }
    return bytes;
}

static plumb_status bin_map(plumb_shadows *shadows, plumb_pass *pass, plumb_error *err)
{
    for (int i = 0; i < shadows->threads; i++) {
        plumb_worker *worker = &shadows->workers[i];
        if (!worker->scratch) {
            worker->scratch = plumb_arena_alloc_lanes(&worker->arena, 1, pass->scratch_size);
        }
        if (!worker->scratch) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return plumb_pass_bin(pass, shadows->renderer->pool, shadows->workers, &shadows->plans, err);
}

static plumb_status delegate_map(plumb_shadows *shadows, plumb_shadow_map *map, plumb_error *err)
{
    const plumb_pass_delegate *delegate = &shadows->renderer->delegate;
    plumb_pass *pass = &map->pass;
    pass->shadow_depths = plumb_pages_alloc((size_t)pass->width * pass->height * sizeof(float));
    plumb_status status =
        pass->shadow_depths ? delegate->draw(delegate->context, pass, err) : PLUMB_FAIL_MEMORY(err);
    if (status == PLUMB_OK) {
        status = plumb_shadow_pages_complete(shadows->pages, map, err);
    }
    free(pass->shadow_depths);
    pass->shadow_depths = NULL;
    return status;
}

static plumb_status start_map(plumb_shadows *shadows, const plumb_frame *casters,
                              plumb_shadow_map *map, plumb_error *err)
{
    const plumb_renderer *renderer = shadows->renderer;
    if (map->paraboloid_side != 0) {
        return renderer->delegate.draw ? plumb_shadow_pages_complete(shadows->pages, map, err)
                                       : PLUMB_OK;
    }
    map->pass.isa = renderer->isa;
    map->pass.model = renderer->model;
    PLUMB_TRY(plumb_pass_plan(&map->pass, casters, &shadows->plans, err));
    return renderer->delegate.draw ? delegate_map(shadows, map, err)
                                   : bin_map(shadows, &map->pass, err);
}

static plumb_status start_maps(plumb_shadows *shadows, const plumb_frame *casters, plumb_error *err)
{
    plumb_shadow_map *maps = shadows->layout.maps.items;
    shadows->drawn_whole = 0;
    forget_geometry(shadows);
    for (size_t i = 0; i < shadows->layout.maps.count; i++) {
        if (waiting_bytes(shadows) > MOST_WAITING_BYTES) {
            for (; shadows->drawn_whole < i; shadows->drawn_whole++) {
                PLUMB_TRY(
                    plumb_shadow_pages_complete(shadows->pages, &maps[shadows->drawn_whole], err));
            }
            forget_geometry(shadows);
        }
        PLUMB_TRY(start_map(shadows, casters, &maps[i], err));
    }
    return PLUMB_OK;
}

plumb_status plumb_shadows_begin(plumb_renderer *renderer, plumb_frame *frame, plumb_error *err)
{
    if (!renderer->shadows) {
        PLUMB_TRY(create(renderer, err));
    }
    plumb_shadows *shadows = renderer->shadows;
    plumb_frame casters;
    if (!lay_out(shadows, frame) || !plumb_shadow_casters_of(frame, &shadows->arena, &casters)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_shadow_pages_reset(shadows->pages, &shadows->layout, err));
    frame->lights = shadows->layout.lights + frame->lights_before;
    return start_maps(shadows, &casters, err);
}

size_t plumb_shadows_drawn_whole(const plumb_shadows *shadows)
{
    return shadows->drawn_whole;
}

plumb_status plumb_shadows_end(const plumb_shadows *shadows, plumb_error *err)
{
    return plumb_shadow_pages_check(shadows->pages, err);
}

static void copy_map(plumb_shadow_reader *reader, const plumb_shadow_map *map, uint16_t *out)
{
    const plumb_region place = map->place;
    for (int y = place.y; y < place.y + place.height; y++) {
        for (int left = place.x; left < place.x + place.width; left += PLUMB_ATLAS_PAGE_SIZE) {
            const uint32_t *row = plumb_texel_word(reader, map->atlas, left, y);
            for (int x = 0; x < PLUMB_ATLAS_PAGE_SIZE; x++) {
                *out++ = (uint16_t)row[x];
            }
        }
    }
}

bool plumb_shadows_copy_map(const plumb_shadows *shadows, plumb_atlas atlas, size_t index,
                            plumb_region *place, uint16_t *out)
{
    for (size_t i = 0; i < shadows->layout.maps.count; i++) {
        const plumb_shadow_map *map = &shadows->layout.maps.items[i];
        if (map->atlas == atlas && index-- == 0) {
            *place = map->place;
            copy_map(shadows->renderer->workers[0].shadow_reader, map, out);
            return true;
        }
    }
    return false;
}
