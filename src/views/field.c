// A value at every pixel.
#include "base/float_mode.h"
#include "base/pages.h"
#include "views/built_in.h"
#include "views/study.h"

#include <math.h>
#include <stdlib.h>

typedef struct recorder {
    plumb_field *field;
    uint8_t *ranks;
    plumb_read_value *read;
    bool sees_clear;    // a surface whose alpha is 0 has its values all the same
    int32_t first_part; // those before it are ignored
    const plumb_observer *beside;
} recorder;

// A NaN's sign and payload depend on the processor.
static float canonical(float x)
{
    return isnan(x) ? NAN : x;
}

static void record(void *context, const plumb_sighting *sighting)
{
    const recorder *self = context;
    if (self->beside) {
        self->beside->see(self->beside->context, sighting);
    }
    if (!sighting->drawn || sighting->part < self->first_part ||
        !(self->sees_clear || plumb_sighting_shows(sighting))) {
        return;
    }
    plumb_field *field = self->field;
    const size_t index = plumb_sighting_index(sighting, field->region);
    plumb_vec4 value = {0};
    const int components = self->read(sighting, &value);
    // Glass that lacks the value would only hide what has it.
    if ((components > 0 || !sighting->transparent) &&
        plumb_sighting_leads(sighting, &self->ranks[index])) {
        field->values[index] = (plumb_vec4){canonical(value.x), canonical(value.y),
                                            canonical(value.z), canonical(value.w)};
        field->parts[index] = sighting->part;
        field->components[index] = (uint8_t)components;
    }
}

// Leaves a byte for each pixel after `components`, for the recorder's ranks.
plumb_field *plumb_field_create(plumb_region region)
{
    const size_t count = plumb_region_size(region);
    const size_t size = sizeof(plumb_field) + count * (sizeof(plumb_vec4) + sizeof(int32_t) + 2);
    plumb_field *field = plumb_pages_alloc(size);
    if (!field) {
        return NULL;
    }
    *field = (plumb_field){.region = region};
    field->values = memset(field + 1, 0, count * sizeof *field->values);
    field->parts = (int32_t *)(field->values + count);
    field->components = (uint8_t *)(field->parts + count);
    return field;
}

static void empty(plumb_field *field)
{
    const size_t count = plumb_region_size(field->region);
    memset(field->parts, 0xff, count * sizeof *field->parts); // PLUMB_NO_PART
    memset(field->components, 0, 2 * count);
}

static bool an_overlay_has(const plumb_frame *frame, const plumb_debug_view *view)
{
    for (size_t i = 0; !view->built_in && i < frame->overlay_count; i++) {
        const plumb_material *material = &frame->materials[frame->overlays[i].material];
        if (plumb_debug_view_watched(view, material) != PLUMB_NO_VALUE) {
            return true;
        }
    }
    return false;
}

static plumb_status fill(const plumb_subject *subject, const plumb_debug_view *view,
                         bool at_centers, const plumb_observer *beside, plumb_field *field,
                         plumb_error *err)
{
    empty(field);
    const plumb_built_in *kind = view->built_in ? view->built_in : plumb_own_value_style(1);
    recorder self = {.field = field,
                     .ranks = field->components + plumb_region_size(field->region),
                     .read = kind->measure ? plumb_read_part : kind->read,
                     .sees_clear = !view->built_in,
                     .beside = beside};
    const plumb_observer of_surfaces = {.see = record,
                                        .context = &self,
                                        .unlit = true,
                                        .at_centers = at_centers,
                                        .reads_no_surface = !view->built_in || kind->measure,
                                        .wanted = subject->wanted};
    const uint32_t reads = kind->reads | (beside ? PLUMB_READS_FRAGCOORD : 0);
    PLUMB_TRY(plumb_study(subject, view, reads, &of_surfaces, err));
    if (kind->measure) {
        return kind->measure(subject, view, field, err);
    }
    if (!an_overlay_has(&subject->frame, view)) {
        return PLUMB_OK;
    }
    self.first_part = (int32_t)subject->frame.draw_count;
    self.beside = NULL;
    return plumb_study(subject, view, 0, &(plumb_observer){.see = record, .context = &self}, err);
}

plumb_status plumb_subject_refill(const plumb_subject *subject, const plumb_debug_view *view,
                                  plumb_field *field, plumb_error *err)
{
    return fill(subject, view, false, NULL, field, err);
}

plumb_status plumb_study_field(const plumb_subject *subject, const plumb_debug_view *view,
                               bool at_centers, const plumb_observer *beside, plumb_field **out,
                               plumb_error *err)
{
    plumb_field *field = plumb_field_create(subject->frame.region);
    if (!field) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const fenv_t callers = plumb_float_mode_enter();
    const plumb_status status = fill(subject, view, at_centers, beside, field, err);
    plumb_float_mode_leave(&callers);
    if (status == PLUMB_OK) {
        *out = field;
    } else {
        free(field);
    }
    return status;
}

plumb_status plumb_subject_field(const plumb_subject *subject, const plumb_debug_view *view,
                                 bool at_centers, plumb_field **out, plumb_error *err)
{
    return plumb_study_field(subject, view, at_centers, NULL, out, err);
}
