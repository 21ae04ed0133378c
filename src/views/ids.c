// Who drew each pixel.
#include "base/pages.h"
#include "views/built_in.h"
#include "views/study.h"

#include <math.h>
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
    plumb_scan scan; // of which only `ids` need be there
    uint8_t *ranks;
    const uint8_t *marked;
} recorder;

static void record(void *context, const plumb_sighting *sighting)
{
    const recorder *self = context;
    plumb_ids *ids = self->scan.ids;
    const size_t index = plumb_sighting_index(sighting, ids->region);
    if (self->marked && self->marked[index]) {
        bool *flag = &self->scan.instances[sighting->part][sighting->instance];
        if (!__atomic_load_n(flag, __ATOMIC_RELAXED)) {
            __atomic_store_n(flag, true, __ATOMIC_RELAXED);
        }
    }
    if (!sighting->drawn || !plumb_sighting_shows(sighting) ||
        !plumb_sighting_leads(sighting, &self->ranks[index])) {
        return;
    }
    const plumb_pixel_id id = {sighting->part, sighting->instance, sighting->primitive};
    ids->top[index] = id;
    if (sighting->transparent) {
        return;
    }
    ids->opaque[index] = id;
    if (self->scan.depths) {
        plumb_vec4 depth;
        plumb_read_depth(sighting, &depth);
        self->scan.depths[index] = depth.x;
    }
}

static bool start_recording(recorder *self, plumb_region region)
{
    const size_t count = plumb_region_size(region);
    plumb_ids *ids = plumb_pages_alloc(sizeof *ids + count * (2 * sizeof(plumb_pixel_id) + 1));
    if (!ids) {
        return false;
    }
    plumb_pixel_id *layers = (plumb_pixel_id *)(ids + 1);
    *ids = (plumb_ids){.region = region, .top = layers, .opaque = layers + count};
    for (size_t i = 0; i < 2 * count; i++) {
        layers[i] = (plumb_pixel_id){.part = PLUMB_NO_PART};
    }
    self->scan.ids = ids;
    self->ranks = memset(layers + 2 * count, 0, count);
    return true;
}

static plumb_observer observer_of(recorder *self)
{
    return (plumb_observer){
        .see = record, .context = self, .unlit = true, .reads_no_surface = true};
}

plumb_status plumb_subject_ids(const plumb_subject *subject, plumb_ids **out, plumb_error *err)
{
    recorder self = {0};
    if (!start_recording(&self, subject->frame.region)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_observer observer = observer_of(&self);
    const plumb_status status = plumb_study(subject, NULL, 0, &observer, err);
    if (status == PLUMB_OK) {
        *out = self.scan.ids;
    } else {
        free(self.scan.ids);
    }
    return status;
}

bool **plumb_instance_flags_create(const plumb_frame *frame, plumb_arena *arena)
{
    bool **flags = PLUMB_NEW(arena, bool *, frame->draw_count);
    for (size_t i = 0; flags && i < frame->draw_count; i++) {
        flags[i] = PLUMB_NEW(arena, bool, plumb_draw_copies(&frame->draws[i]));
        flags = flags[i] ? flags : NULL;
    }
    return flags;
}

void plumb_instance_flags_prune(const plumb_frame *frame, bool **flags)
{
    for (size_t i = 0; i < frame->draw_count; i++) {
        flags[i] = memchr(flags[i], true, plumb_draw_copies(&frame->draws[i])) ? flags[i] : NULL;
    }
}

plumb_status plumb_subject_scan(const plumb_subject *subject, const plumb_debug_view *view,
                                const uint8_t *marked, plumb_arena *arena, plumb_scan *out,
                                plumb_error *err)
{
    const plumb_frame *frame = &subject->frame;
    const size_t count = plumb_region_size(frame->region);
    recorder self = {.scan = {.depths = plumb_pages_alloc(count * sizeof(float)),
                              .instances = plumb_instance_flags_create(frame, arena)},
                     .marked = marked};
    const bool started = start_recording(&self, frame->region);
    *out = self.scan;
    if (!started || !out->depths || !out->instances) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < count; i++) {
        out->depths[i] = INFINITY;
    }
    const plumb_observer observer = observer_of(&self);
    PLUMB_TRY(view ? plumb_study_field(subject, view, false, &observer, &out->field, err)
                   : plumb_study(subject, NULL, PLUMB_READS_FRAGCOORD, &observer, err));
    plumb_instance_flags_prune(frame, out->instances);
    return PLUMB_OK;
}
