// A frame's ids, values and debug views, all gathered by observing the pipeline.
#ifndef PLUMB_VIEWS_VIEWS_H
#define PLUMB_VIEWS_VIEWS_H

#include "plumbline/arena.h"
#include "plumbline/inspect.h"
#include "raster/renderer.h"

// A frame whose region is set, and the renderer that draws it.
typedef struct plumb_subject {
    plumb_renderer *renderer;
    plumb_frame frame;
    const uint8_t *wanted; // as an observer's; a field may then lack the other pixels
} plumb_subject;

// The same with only `count` of its lights.
static inline plumb_subject plumb_subject_lit_by(const plumb_subject *subject, size_t first,
                                                 size_t count)
{
    plumb_subject lit = *subject;
    lit.frame.lights += first;
    lit.frame.light_labels += first;
    lit.frame.lights_before += first;
    lit.frame.lights_after += lit.frame.light_count - first - count;
    lit.frame.light_count = count;
    return lit;
}

// A value, found in one frame.
typedef struct plumb_debug_view {
    const struct plumb_built_in *built_in; // NULL for a shader's value, which has one of the next
    const char *name;
    int number;
    const plumb_shader *shader; // if set, no other has the value
    size_t light;               // an index in the frame, for one light alone
} plumb_debug_view;

static inline bool plumb_debug_view_is_set(const plumb_debug_view *view)
{
    return view->built_in || view->name || view->number;
}

// *out points into `key`. The status is PLUMB_ERROR_NOT_FOUND if nothing has such a value.
plumb_status plumb_debug_view_find(const plumb_frame *frame, const char *key, plumb_debug_view *out,
                                   plumb_error *err);

// What the material must watch to give the value: an index, PLUMB_MIP_VALUE or PLUMB_NO_VALUE.
int plumb_debug_view_watched(const plumb_debug_view *view, const plumb_material *material);

plumb_status plumb_debug_view_legend(const plumb_frame *frame, const plumb_debug_view *view,
                                     plumb_legend **out, plumb_error *err);

// Whether a built-in view hides a shader's value of this name.
bool plumb_is_built_in_name(const char *name);

// Goes before such a name to ask for the shader's value.
#define PLUMB_OWN_VALUE_PREFIX "value:"

// The material of a draw or an overlay.
const plumb_material *plumb_frame_part_material(const plumb_frame *frame, int32_t part);
const char *plumb_frame_object_name(const plumb_frame *frame, int32_t part);
plumb_part plumb_frame_part(const plumb_frame *frame, int32_t part);

// These are plumb_shot_ids, plumb_shot_field and plumb_shot_render_region. A zeroed view is none.
plumb_status plumb_subject_ids(const plumb_subject *subject, plumb_ids **out, plumb_error *err);
plumb_status plumb_subject_field(const plumb_subject *subject, const plumb_debug_view *view,
                                 bool at_centers, plumb_field **out, plumb_error *err);
plumb_status plumb_subject_render(const plumb_subject *subject, const plumb_debug_view *view,
                                  plumb_pixel_format format, plumb_image **out, plumb_error *err);

// For many fields in turn, in one piece of memory, which the caller frees; NULL if there is none.
// A pixel with no components keeps its earlier value. Refill in the default floating-point mode.
plumb_field *plumb_field_create(plumb_region region);
plumb_status plumb_subject_refill(const plumb_subject *subject, const plumb_debug_view *view,
                                  plumb_field *field, plumb_error *err);

// Sets a field's values to one light's share: the float picture with it alone, less *dark, the one
// with no light. That is drawn if it is NULL, and is the caller's to destroy.
plumb_status plumb_subject_light_share(const plumb_subject *subject, size_t light,
                                       plumb_image **dark, plumb_field *field, plumb_error *err);

// Fills an 8-bit or a float image of the size of the frame's region.
plumb_status plumb_subject_draw(const plumb_subject *subject, const plumb_debug_view *view,
                                plumb_image *image, plumb_error *err);

// What one drawing tells. The caller frees the first three, whatever the status.
typedef struct plumb_scan {
    plumb_ids *ids;
    float *depths;      // of each pixel's opaque surface, or infinity
    plumb_field *field; // NULL without a view
    bool **instances;   // as a frame's wanted_instances: those that the marked pixels need
} plumb_scan;

// `view` is a shader's value, or NULL. `marked` has a byte for each pixel of the region.
plumb_status plumb_subject_scan(const plumb_subject *subject, const plumb_debug_view *view,
                                const uint8_t *marked, plumb_arena *arena, plumb_scan *out,
                                plumb_error *err);

// A cleared flag for each instance of each draw. NULL when memory runs out.
bool **plumb_instance_flags_create(const plumb_frame *frame, plumb_arena *arena);

// Makes them a frame's wanted_instances.
void plumb_instance_flags_prune(const plumb_frame *frame, bool **flags);

static inline size_t plumb_region_size(plumb_region region)
{
    return (size_t)region.width * (size_t)region.height;
}

#endif
