// Who drew each pixel.
#include "base/pages.h"
#include "views/study.h"

#include <stdlib.h>

const plumb_material *plumb_frame_part_material(const plumb_frame *frame, int32_t part)
{
    const size_t index = (size_t)part;
    return &frame->materials[index < frame->draw_count
                                 ? frame->draws[index].material
                                 : frame->overlays[index - frame->draw_count].material];
}

static const char background[] = "(background)";

const char *plumb_frame_object_name(const plumb_frame *frame, int32_t part)
{
    if (part == PLUMB_NO_PART) {
        return background;
    }
    return (size_t)part < frame->draw_count ? frame->draws[part].name
                                            : plumb_frame_part_material(frame, part)->name;
}

plumb_part plumb_frame_part(const plumb_frame *frame, int32_t part)
{
    if (part == PLUMB_NO_PART) {
        return (plumb_part){background, background, background, false};
    }
    const plumb_material *material = plumb_frame_part_material(frame, part);
    const bool is_overlay = (size_t)part >= frame->draw_count;
    return (plumb_part){
        .object = plumb_frame_object_name(frame, part),
        .material = material->name,
        .shader = material->named_shader->name,
        .transparent = is_overlay || plumb_render_state_is_transparent(&material->prepared.state),
    };
}

typedef struct recorder {
    plumb_ids *ids;
    uint8_t *ranks;
} recorder;

static void record(void *context, const plumb_sighting *sighting)
{
    const recorder *self = context;
    const size_t index = plumb_sighting_index(sighting, self->ids->region);
    if (!sighting->drawn || !plumb_sighting_shows(sighting) ||
        !plumb_sighting_leads(sighting, &self->ranks[index])) {
        return;
    }
    const plumb_pixel_id id = {sighting->part, sighting->instance, sighting->primitive};
    self->ids->top[index] = id;
    if (!sighting->transparent) {
        self->ids->opaque[index] = id;
    }
}

plumb_status plumb_subject_ids(const plumb_subject *subject, plumb_ids **out, plumb_error *err)
{
    const size_t count = plumb_region_size(subject->frame.region);
    const size_t size = sizeof(plumb_ids) + count * (2 * sizeof(plumb_pixel_id) + 1);
    plumb_ids *ids = plumb_pages_alloc(size);
    if (!ids) {
        return PLUMB_FAIL_MEMORY(err);
    }
    memset(ids, 0, size);
    ids->region = subject->frame.region;
    ids->top = (plumb_pixel_id *)(ids + 1);
    ids->opaque = ids->top + count;
    for (size_t i = 0; i < count; i++) {
        ids->top[i].part = ids->opaque[i].part = PLUMB_NO_PART;
    }
    recorder self = {ids, (uint8_t *)(ids->opaque + count)};
    const plumb_observer observer = {.see = record, .context = &self, .unlit = true};
    const plumb_status status = plumb_study(subject, NULL, 0, &observer, err);
    if (status == PLUMB_OK) {
        *out = ids;
    } else {
        free(ids);
    }
    return status;
}
