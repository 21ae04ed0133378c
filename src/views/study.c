#include "views/study.h"

#include <stdlib.h>

bool plumb_sighting_shows(const plumb_sighting *sighting)
{
    const plumb_blend blend = sighting->blend;
    const bool scaled_by_alpha =
        blend == PLUMB_BLEND_MIX || blend == PLUMB_BLEND_ADD || blend == PLUMB_BLEND_SUB;
    return !scaled_by_alpha || *PLUMB_SEEN(sighting, result.w) != 0;
}

static plumb_status watch(plumb_material *material, int watched, plumb_error *err)
{
    const plumb_status status = plumb_material_prepare(material, material->params, watched, err);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "material \"%s\"", material->name);
    }
    return status;
}

static plumb_status draw(const plumb_subject *subject, const plumb_frame *frame, plumb_error *err)
{
    plumb_image *target = NULL;
    if (!frame->observer->unlit) {
        PLUMB_TRY(plumb_image_create(frame->width, frame->height, PLUMB_RGBA8, &target, err));
    }
    const plumb_status status = plumb_renderer_draw(subject->renderer, frame, target, err);
    plumb_image_destroy(target);
    return status;
}

plumb_status plumb_study(const plumb_subject *subject, const plumb_debug_view *view, uint32_t reads,
                         const plumb_observer *observer, plumb_error *err)
{
    plumb_frame frame = subject->frame;
    plumb_material *materials = calloc(frame.material_count + 1, sizeof *materials);
    if (!materials) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_status status = PLUMB_OK;
    size_t count = 0;
    for (; status == PLUMB_OK && count < frame.material_count; count++) {
        plumb_material *material = &materials[count];
        *material = frame.materials[count];
        const int watched = view ? plumb_debug_view_watched(view, material) : PLUMB_NO_VALUE;
        status = watched == PLUMB_NO_VALUE ? PLUMB_OK : watch(material, watched, err);
        material->prepared.state.reads |= reads;
    }
    frame.materials = materials;
    frame.observer = observer;
    if (status == PLUMB_OK) {
        status = draw(subject, &frame, err);
    }
    for (const plumb_material *material = materials; material < materials + count; material++) {
        if (material->watched != PLUMB_NO_VALUE && material->shader->release) {
            material->shader->release(material->prepared.data);
        }
    }
    free(materials);
    return status;
}
