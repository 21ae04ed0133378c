// What differs between two frames' decals, where the scene files need not show it.
#include "raster/decals.h"

#include "judge/hearing.h"
#include "scene/keys.h"
#include "scene/shot.h"

#include <string.h>

// A decal is known by its name or, if it has none, by its index.
static const char *path_of(plumb_hearing *hearing, const plumb_frame_decal *decal)
{
    return decal->name ? plumb_arena_format(&hearing->scratch, "decals.%s", decal->name)
                       : plumb_arena_format(&hearing->scratch, "decals.%zu", decal->index);
}

static const plumb_material *painter_of(const plumb_hearing *hearing, int side, uint32_t number)
{
    const plumb_frame *frame = &hearing->sides[side].shot->frame;
    return &frame->materials[frame->paintings[number - 1].material];
}

static plumb_status compare_picture(plumb_hearing *hearing, const plumb_frame_decal *const pair[2],
                                    plumb_decal_slot slot, const char *path, plumb_error *err)
{
    const uint32_t numbers[2] = {pair[0]->paintings[slot], pair[1]->paintings[slot]};
    const plumb_texture *before = pair[0]->look.textures[slot];
    const plumb_texture *after = pair[1]->look.textures[slot];
    bool differ = false;
    if (numbers[0] && numbers[1]) {
        const plumb_material *const painters[2] = {painter_of(hearing, PLUMB_BEFORE, numbers[0]),
                                                   painter_of(hearing, PLUMB_AFTER, numbers[1])};
        return plumb_hearing_compare_materials(hearing, painters, &differ, err);
    }
    // Only the scene file can add or remove a picture, and that is told already.
    if (before && after) {
        PLUMB_TRY(plumb_court_compare_textures(hearing->court, before, after, &differ, err));
    }
    if (!differ) {
        return PLUMB_OK;
    }
    const char *key =
        plumb_arena_format(&hearing->scratch, "%s.%s", path, plumb_decal_picture_keys[slot]);
    return plumb_hearing_add_hidden(hearing, key, key, NULL, "changed", err);
}

static plumb_status compare_namesakes(plumb_hearing *hearing, plumb_cache *earlier,
                                      plumb_error *err)
{
    for (int side = PLUMB_BEFORE; side <= PLUMB_AFTER; side++) {
        const plumb_frame *frame = &hearing->sides[side].shot->frame;
        for (const plumb_frame_decal *decal = frame->decals;
             decal < frame->decals + frame->decal_count; decal++) {
            const char *path = path_of(hearing, decal);
            if (!path) {
                return PLUMB_FAIL_MEMORY(err);
            }
            const plumb_frame_decal *const pair[2] = {plumb_cache_find(earlier, path, strlen(path)),
                                                      decal};
            if (side == PLUMB_BEFORE && !pair[0]) {
                PLUMB_TRY(plumb_cache_add(earlier, path, strlen(path), (void *)decal, err));
            }
            for (plumb_decal_slot slot = 0;
                 side == PLUMB_AFTER && pair[0] && slot < PLUMB_DECAL_SLOTS; slot++) {
                PLUMB_TRY(compare_picture(hearing, pair, slot, path, err));
            }
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_hearing_compare_decals(plumb_hearing *hearing, plumb_error *err)
{
    plumb_cache earlier = {0};
    const plumb_status status = compare_namesakes(hearing, &earlier, err);
    plumb_cache_free(&earlier);
    return status;
}
