// Decides whose marks count. A fragment's do if it is the opaque one at its pixel, or is blended
// over that one, or is discarded in front of it; and so do those of its primitive's vertices.
#include "hazards/flow.h"

#include "views/study.h"

#include <stdlib.h>

typedef struct follower {
    const plumb_traced_frame *traced;
    const plumb_ids *ids;
    float *depths; // of each pixel's opaque fragment, once the frame has been drawn
    bool knows_depths;
} follower;

static size_t lane_in_batch(const plumb_sighting *sighting)
{
    const size_t group_size = sizeof(plumb_fragment) / sizeof(floatw) * sighting->lane_stride;
    const size_t offset = (size_t)(sighting->lane - *plumb_traced_fragments(sighting->batch));
    return offset / group_size * sighting->lane_stride + offset % group_size;
}

static bool shows(const follower *self, const plumb_sighting *sighting)
{
    const size_t pixel = plumb_sighting_index(sighting, self->ids->region);
    const float depth = *PLUMB_SEEN(sighting, fragcoord.z);
    if (!sighting->drawn) {
        const bool is_overlay = !self->traced->parts[sighting->part].mesh;
        const bool in_front = self->knows_depths && (is_overlay || depth >= self->depths[pixel]);
        uint32_t discarded = 0;
        memcpy(&discarded, PLUMB_SEEN(sighting, discarded), sizeof discarded);
        return discarded && in_front && !sighting->culled;
    }
    const plumb_pixel_id *winner = &self->ids->opaque[pixel];
    if (winner->part == sighting->part && winner->instance == sighting->instance &&
        winner->triangle == sighting->primitive) {
        self->depths[pixel] = depth;
        return true;
    }
    return sighting->transparent;
}

static void show_vertices(const plumb_traced_part *part, const plumb_sighting *sighting)
{
    const plumb_mesh *mesh = part->mesh;
    const uint32_t *corners = &mesh->indices[(size_t)sighting->primitive * sighting->topology];
    for (unsigned i = 0; i < sighting->topology; i++) {
        const size_t vertex = (size_t)sighting->instance * mesh->vertex_count + corners[i];
        plumb_share_bits(&part->shown_vertices[vertex / 32], 1U << vertex % 32);
    }
}

static void see(void *context, const plumb_sighting *sighting)
{
    const follower *self = context;
    const plumb_traced_part *part = &self->traced->parts[sighting->part];
    if (!shows(self, sighting) || !part->shader) {
        return;
    }
    const size_t lane = lane_in_batch(sighting);
    for (gd_stage stage = GD_STAGE_FRAGMENT; stage < GD_STAGE_COUNT; stage++) {
        for (int word = 0; word < part->shader->trace.marks[stage].words; word++) {
            plumb_share_bits(&part->shader->marks[word],
                             plumb_traced_marks(sighting->batch, stage, word)[lane]);
        }
    }
    if (part->shown_vertices) {
        show_vertices(part, sighting);
    }
}

// Sets *again if some marks can be judged only once the frame has been drawn.
static plumb_status ready_parts(plumb_traced_frame *traced, bool *again, plumb_error *err)
{
    const uint32_t drops =
        PLUMB_WRITES_DISCARD | PLUMB_WRITES_ALPHA_SCISSOR | PLUMB_WRITES_ALPHA_HASH;
    const plumb_frame *frame = &traced->subject.frame;
    for (size_t i = 0; i < frame->material_count; i++) {
        plumb_traced_part *part = &traced->parts[i];
        *again |= part->shader && (part->shader->trace.state.writes & drops);
        if (!part->shader || !part->mesh || part->shader->trace.marks[GD_STAGE_VERTEX].words == 0) {
            continue;
        }
        const size_t instances = frame->draws[i].instances ? frame->draws[i].instance_count : 1;
        part->shown_vertices =
            PLUMB_NEW(&traced->arena, uint32_t, instances * part->mesh->vertex_count / 32 + 1);
        if (!part->shown_vertices) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *again = true;
    }
    return PLUMB_OK;
}

plumb_status plumb_follow_flow(plumb_traced_frame *traced, plumb_error *err)
{
    const plumb_subject *subject = &traced->subject;
    follower self = {.traced = traced};
    self.depths = PLUMB_NEW(&traced->arena, float, plumb_region_size(subject->frame.region));
    if (!self.depths) {
        return PLUMB_FAIL_MEMORY(err);
    }
    bool again = false;
    plumb_ids *ids = NULL;
    PLUMB_TRY(ready_parts(traced, &again, err));
    PLUMB_TRY(plumb_subject_ids(subject, &ids, err));
    self.ids = ids;
    const plumb_observer observer = {.see = see, .context = &self};
    plumb_status status = plumb_study(subject, NULL, PLUMB_READS_FRAGCOORD, &observer, err);
    if (status == PLUMB_OK && again) {
        self.knows_depths = true;
        status = plumb_study(subject, NULL, PLUMB_READS_FRAGCOORD, &observer, err);
    }
    free(ids);
    return status;
}
