// Watching the pipeline at work, one pixel of one fragment at a time.
#ifndef PLUMB_RASTER_OBSERVER_H
#define PLUMB_RASTER_OBSERVER_H

#include "plumbline/mesh.h"
#include "plumbline/stages.h"

typedef struct plumb_sighting {
    int x, y;
    // The draw's index in the frame. The overlays are counted after the draws.
    int32_t part;
    uint32_t instance, primitive;
    plumb_topology topology; // as drawn: a material may turn any mesh into points
    const struct plumb_material *material;
    const plumb_batch *batch;
    bool transparent;  // it is drawn in the sorted phase, or is an overlay
    plumb_blend blend; // how it joins what is there

    // A bit for each sample. The covered ones that are in no other set were culled or discarded.
    uint8_t covered, failed_stencil, failed_depth, drawn;
    bool culled;

    const float *lane; // of a plumb_fragment; see PLUMB_SEEN
    size_t lane_stride;
} plumb_sighting;

// Where a field of the fragment is. Its components are lane_stride apart.
#define PLUMB_SEEN(sighting, field) plumb_seen_at(sighting, offsetof(plumb_fragment, field))

static inline const float *plumb_seen_at(const plumb_sighting *sighting, size_t offset)
{
    return sighting->lane + offset / sizeof(floatw) * sighting->lane_stride;
}

// For a mask or an integer.
static inline int32_t plumb_seen_word(const float *field)
{
    int32_t word = 0;
    memcpy(&word, field, sizeof word);
    return word;
}

static inline plumb_vec4 plumb_seen_vector(const plumb_sighting *sighting, const float *field,
                                           int components)
{
    const size_t stride = sighting->lane_stride;
    return (plumb_vec4){field[0], components > 1 ? field[stride] : 0,
                        components > 2 ? field[2 * stride] : 0,
                        components > 3 ? field[3 * stride] : 0};
}

// Called on any thread, but for each pixel on one at a time and in drawing order.
typedef void plumb_see(void *context, const plumb_sighting *sighting);

typedef struct plumb_observer {
    plumb_see *see;
    plumb_see *see_inputs; // optional: before fragment(), when only `covered` is known
    void *context;
    // No colour is wanted: there is no target and no overlay, and `result` holds what the lighting
    // model's `describe` gives.
    bool unlit;
    bool at_centers; // ignore MSAA
    // Only if `unlit`: a fragment may go unshaded if it is sure to be drawn and watches no value.
    bool reads_no_surface;
    // Fragments that are culled or hidden get shaded and seen too. The picture stays the same.
    bool sees_losers;
    // Optional, and only if `unlit`: 0 or 1 for each pixel of the frame. Where it is 0, a fragment
    // may go unshaded and unseen.
    const uint8_t *wanted;
} plumb_observer;

#endif
