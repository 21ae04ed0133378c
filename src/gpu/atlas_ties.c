#include "gpu/atlas_ties.h"

#include "image/atlas_cell.h"
#include "raster/decals.h"
#include "scene/cache.h"

static void destroy_texture(void *texture)
{
    plumb_texture_destroy(texture);
}

static plumb_status replace(plumb_cache *copies, bool up, const plumb_texture **texture,
                            plumb_error *err)
{
    const void *key = *texture;
    plumb_texture *copy = key ? plumb_cache_find(copies, &key, sizeof key) : NULL;
    if (key && !copy) {
        PLUMB_TRY(plumb_texture_break_ties(*texture, up, &copy, err));
        PLUMB_TRY(plumb_cache_add(copies, &key, sizeof key, copy, err));
    }
    *texture = copy;
    return PLUMB_OK;
}

// Painted pictures become textures like the others, and a decal out of view is left with none.
static plumb_status replace_decals(plumb_subject *subject, plumb_decal_list *list,
                                   plumb_cache *copies, bool up, plumb_error *err)
{
    plumb_frame *frame = &subject->frame;
    PLUMB_TRY(plumb_decal_list_init(list, frame, err));
    PLUMB_TRY(plumb_decal_list_paint(list, subject->renderer, frame, err));
    plumb_frame_decal *decals = PLUMB_NEW(&list->arena, plumb_frame_decal, frame->decal_count + 1);
    if (!decals) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (const plumb_decal *seen = list->all; seen < list->all + list->count; seen++) {
        plumb_frame_decal *decal = &decals[seen->origin - frame->decals];
        *decal = *seen->origin;
        for (plumb_decal_slot slot = 0; slot < PLUMB_DECAL_SLOTS; slot++) {
            decal->paintings[slot] = 0;
            decal->look.textures[slot] = seen->textures[slot];
            PLUMB_TRY(replace(copies, up, &decal->look.textures[slot], err));
        }
    }
    frame->decals = decals;
    return PLUMB_OK;
}

plumb_status plumb_render_with_ties(plumb_subject subject, const plumb_debug_view *view, bool up,
                                    plumb_image **out, plumb_error *err)
{
    plumb_decal_list list = {0};
    plumb_cache copies = {.destroy = destroy_texture};
    plumb_status status = replace_decals(&subject, &list, &copies, up, err);
    if (status == PLUMB_OK) {
        status = plumb_subject_render(&subject, view, PLUMB_RGBA8, out, err);
    }
    plumb_cache_free(&copies);
    plumb_decal_list_release(&list);
    return status;
}
