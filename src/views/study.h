// Drawing a frame for an observer, with its materials readied to give a value.
#ifndef PLUMB_VIEWS_STUDY_H
#define PLUMB_VIEWS_STUDY_H

#include "raster/observer.h"
#include "views/views.h"

// `view` may be NULL. `reads` are inputs that every material then gets, wanted or not.
plumb_status plumb_study(const plumb_subject *subject, const plumb_debug_view *view, uint32_t reads,
                         const plumb_observer *observer, plumb_error *err);

// As plumb_subject_field. `beside` may be NULL; it is shown the same drawing, with depths, and must
// read no surface.
plumb_status plumb_study_field(const plumb_subject *subject, const plumb_debug_view *view,
                               bool at_centers, const plumb_observer *beside, plumb_field **out,
                               plumb_error *err);

// Whether a fragment that was drawn can have changed its pixel.
bool plumb_sighting_shows(const plumb_sighting *sighting);

static inline size_t plumb_sighting_index(const plumb_sighting *sighting, plumb_region region)
{
    return (size_t)(sighting->y - region.y) * (size_t)region.width +
           (size_t)(sighting->x - region.x);
}

// Whether a fragment that was drawn now speaks for its pixel: a transparent one always, an opaque
// one if it has the first sample that any has. `rank` is the pixel's, and starts as 0.
static inline bool plumb_sighting_leads(const plumb_sighting *sighting, uint8_t *rank)
{
    const uint8_t own = (uint8_t)(8 - __builtin_ctz(sighting->drawn));
    if (!sighting->transparent && own < *rank) {
        return false;
    }
    *rank = own;
    return true;
}

#endif
