#include "inspect/selection.h"

#include "plumbline/text.h"

#include <stdlib.h>
#include <string.h>

plumb_status plumb_measure(const plumb_subject *subject, const char *key, plumb_field **out,
                           plumb_error *err)
{
    plumb_debug_view view;
    PLUMB_TRY(plumb_debug_view_find(&subject->frame, key, &view, err));
    return plumb_subject_field(subject, &view, true, out, err);
}

const char *plumb_part_name(const plumb_frame *frame, int32_t part, const char *key)
{
    const plumb_part names = plumb_frame_part(frame, part);
    return strcmp(key, "object") == 0 ? names.object : names.material;
}

static int32_t part_count(const plumb_frame *frame)
{
    return (int32_t)(frame->draw_count + frame->overlay_count);
}

static plumb_status fail_unknown_name(const plumb_frame *frame, const char *key, const char *name,
                                      plumb_error *err)
{
    plumb_known known = {.suggestion.typed = name};
    const char *last = "";
    for (int32_t part = 0; part < part_count(frame); part++) {
        const char *own = plumb_part_name(frame, part, key);
        if (strcmp(own, last) != 0) {
            plumb_known_add(&known, own);
        }
        last = own;
    }
    plumb_known_describe(&known, key, err);
    return PLUMB_ERROR_NOT_FOUND;
}

// `chosen` is by part, and has room for PLUMB_NO_PART before it.
static plumb_status choose_parts(const plumb_frame *frame, const plumb_pixel_filter *filter,
                                 bool *chosen, plumb_error *err)
{
    for (size_t i = 0; i < filter->name_count; i++) {
        bool found = false;
        for (int32_t part = PLUMB_NO_PART; part < part_count(frame); part++) {
            if (strcmp(plumb_part_name(frame, part, filter->key), filter->names[i]) == 0) {
                found = chosen[part] = true;
            }
        }
        if (!found) {
            return fail_unknown_name(frame, filter->key, filter->names[i], err);
        }
    }
    return PLUMB_OK;
}

static plumb_status filter_by_name(const plumb_frame *frame, const plumb_pixel_filter *filter,
                                   plumb_field *field, plumb_error *err)
{
    bool *room = calloc((size_t)part_count(frame) + 1, sizeof *room);
    if (!room) {
        return PLUMB_FAIL_MEMORY(err);
    }
    bool *chosen = room - PLUMB_NO_PART;
    const plumb_status status = choose_parts(frame, filter, chosen, err);
    for (size_t i = 0; i < plumb_region_size(field->region); i++) {
        field->components[i] = chosen[field->parts[i]] ? field->components[i] : 0;
    }
    free(room);
    return status;
}

static bool is_within(const plumb_field *field, size_t index, plumb_interval range)
{
    float value[4];
    memcpy(value, &field->values[index], sizeof value);
    bool within = field->components[index] > 0;
    for (int i = 0; i < field->components[index]; i++) {
        within = within && plumb_interval_holds(range, value[i]);
    }
    return within;
}

plumb_status plumb_apply_filter(const plumb_subject *subject, const plumb_pixel_filter *filter,
                                plumb_field *field, plumb_error *err)
{
    if (plumb_key_has_names(filter->key)) {
        return filter_by_name(&subject->frame, filter, field, err);
    }
    plumb_field *other = NULL;
    PLUMB_TRY(plumb_measure(subject, filter->key, &other, err));
    for (size_t i = 0; i < plumb_region_size(field->region); i++) {
        field->components[i] = is_within(other, i, filter->range) ? field->components[i] : 0;
    }
    free(other);
    return PLUMB_OK;
}
