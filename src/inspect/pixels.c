// A shot's ids, fields and legends.
#include "scene/context.h"
#include "scene/shot.h"

bool plumb_shot_has_view(const plumb_shot *shot)
{
    return plumb_debug_view_is_set(&shot->view);
}

size_t plumb_shot_part_count(const plumb_shot *shot)
{
    return shot->frame.draw_count + shot->frame.overlay_count;
}

plumb_part plumb_shot_part(const plumb_shot *shot, int32_t index)
{
    return plumb_frame_part(&shot->frame, index);
}

plumb_status plumb_shot_ids(plumb_context *context, const plumb_shot *shot, plumb_region region,
                            plumb_ids **out, plumb_error *err)
{
    *out = NULL;
    plumb_subject subject;
    PLUMB_TRY(
        plumb_shot_blame(shot, plumb_shot_subject(context, shot, region, &subject, err), err));
    return plumb_shot_blame(shot, plumb_subject_ids(&subject, out, err), err);
}

plumb_status plumb_shot_field(plumb_context *context, const plumb_shot *shot, const char *key,
                              const plumb_field_options *options, plumb_field **out,
                              plumb_error *err)
{
    *out = NULL;
    const plumb_field_options chosen = options ? *options : (plumb_field_options){0};
    plumb_subject subject;
    plumb_debug_view view;
    PLUMB_TRY(plumb_shot_blame(
        shot, plumb_shot_subject(context, shot, chosen.region, &subject, err), err));
    PLUMB_TRY(plumb_shot_blame(shot, plumb_debug_view_find(&shot->frame, key, &view, err), err));
    return plumb_shot_blame(shot, plumb_subject_field(&subject, &view, chosen.at_centers, out, err),
                            err);
}

plumb_status plumb_shot_legend(const plumb_shot *shot, const char *key, plumb_legend **out,
                               plumb_error *err)
{
    *out = NULL;
    plumb_debug_view view;
    PLUMB_TRY(plumb_shot_blame(shot, plumb_debug_view_find(&shot->frame, key, &view, err), err));
    return plumb_debug_view_legend(&shot->frame, &view, out, err);
}
