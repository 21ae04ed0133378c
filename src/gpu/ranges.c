// Draws a shot's variants, and keeps their envelope by cause.
#include "gpu/ranges.h"

#include "gpu/atlas_ties.h"
#include "raster/shadows.h"
#include "scene/context.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

static plumb_status keep_only_suns(plumb_frame *frame, plumb_arena *arena, plumb_error *err)
{
    plumb_light *suns = PLUMB_NEW(arena, plumb_light, frame->light_count + 1);
    if (!suns) {
        return PLUMB_FAIL_MEMORY(err);
    }
    size_t count = 0;
    for (size_t i = 0; i < frame->light_count; i++) {
        if (frame->lights[i].type == PLUMB_LIGHT_DIRECTIONAL) {
            suns[count++] = frame->lights[i];
        }
    }
    frame->lights = suns;
    frame->light_count = count;
    return PLUMB_OK;
}

static void confine_to_lost_clusters(const plumb_ranges *ranges, plumb_levels *drawn)
{
    const int columns = ranges->width - plumb_loses_last_cluster(ranges->width);
    const int rows = ranges->height - plumb_loses_last_cluster(ranges->height);
    for (size_t row = 0; row < (size_t)rows; row++) {
        const size_t first = row * (size_t)ranges->width;
        memcpy(drawn + first, ranges->reference + first, (size_t)columns * sizeof *drawn);
    }
}

static plumb_status draw(plumb_ranges *ranges, const plumb_variant *variant, plumb_levels *out,
                         plumb_error *err)
{
    const plumb_shot *shot = ranges->shot;
    plumb_subject subject;
    PLUMB_TRY(plumb_shot_subject(ranges->context, shot, (plumb_region){0}, &subject, err));
    plumb_latitude latitude = variant->latitude;
    subject.frame.shadow_nudge = variant->shadow_nudge;
    if (variant->cause == PLUMB_CAUSE_CLUSTERS && !plumb_shot_has_view(shot)) {
        PLUMB_TRY(keep_only_suns(&subject.frame, &ranges->arena, err));
        subject.frame.decal_count = 0;
    }
    plumb_variant_fit(&latitude, &subject.frame);
    plumb_sampling_latitude sampling =
        latitude.sampling ? *latitude.sampling : (plumb_sampling_latitude){0};
    sampling.anisotropic_filter = ranges->anisotropic_filter;
    if (latitude.sampling || sampling.anisotropic_filter != PLUMB_ANISOTROPIC_TAPS) {
        latitude.sampling = &sampling;
    }
    latitude.levels = out;
    latitude.met = &ranges->met;
    subject.frame.latitude = &latitude;
    plumb_radiance *unabridged = NULL;
    if (variant->cause == PLUMB_CAUSE_ABRIDGING) {
        const plumb_radiance *abridged = subject.frame.environment.radiance;
        PLUMB_TRY(abridged->unabridge(abridged, &unabridged, err));
        subject.frame.environment.radiance = unabridged;
    }
    plumb_image *picture = NULL;
    const plumb_status status =
        variant->cause == PLUMB_CAUSE_ATLAS_TIES
            ? plumb_render_with_ties(subject, &shot->view, variant->ties_go_up, &picture, err)
            : plumb_subject_render(&subject, &shot->view, PLUMB_RGBA8, &picture, err);
    if (unabridged) {
        unabridged->destroy(unabridged);
    }
    PLUMB_TRY(plumb_shot_blame(shot, status, err));
    // A debug view is coloured outside the pipeline.
    for (size_t i = 0; plumb_shot_has_view(shot) && i < ranges->pixel_count; i++) {
        out[i] = levels_of_pixel(picture, i);
    }
    plumb_image_destroy(picture);
    return PLUMB_OK;
}

static plumb_status keep_drift(plumb_ranges *ranges, plumb_error *err)
{
    plumb_levels *drift =
        plumb_arena_alloc_lanes(&ranges->arena, ranges->pixel_count, sizeof *drift);
    plumb_levels **slot = drift ? PLUMB_APPEND(&ranges->arena, &ranges->drifts) : NULL;
    if (!slot) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < ranges->pixel_count; i++) {
        drift[i] = ranges->variant[i] - ranges->reference[i];
    }
    *slot = drift;
    return PLUMB_OK;
}

static plumb_status add_variant(plumb_ranges *ranges, const plumb_variant *variant,
                                plumb_error *err)
{
    const size_t count = ranges->pixel_count;
    const plumb_levels *drawn = ranges->variant, *reference = ranges->reference;
    PLUMB_TRY(draw(ranges, variant, ranges->variant, err));
    if (variant->cause == PLUMB_CAUSE_CLUSTERS) {
        confine_to_lost_clusters(ranges, ranges->variant);
    }
    if (memcmp(drawn, reference, count * sizeof *drawn) == 0) {
        return PLUMB_OK;
    }
    plumb_spread *spreads = ranges->by_cause[variant->cause];
    spreads = spreads ? spreads : PLUMB_NEW(&ranges->arena, plumb_spread, count);
    if (!spreads) {
        return PLUMB_FAIL_MEMORY(err);
    }
    ranges->by_cause[variant->cause] = spreads;
    for (size_t i = 0; i < count; i++) {
        const plumb_levels moved = drawn[i] - reference[i];
        spreads[i] = spread_max(spreads[i], (plumb_spread){-moved, moved});
    }
    const bool drifts = variant->cause == PLUMB_CAUSE_FOOTPRINTS ||
                        variant->cause == PLUMB_CAUSE_DERIVATIVES ||
                        variant->cause == PLUMB_CAUSE_RADIANCE;
    return drifts && !variant->rare ? keep_drift(ranges, err) : PLUMB_OK;
}

static plumb_status add_variants(plumb_ranges *ranges, bool rare, plumb_error *err)
{
    for (size_t i = 0; plumb_variant_at(i); i++) {
        const plumb_variant *variant = plumb_variant_at(i);
        if (variant->rare == rare && (ranges->met & variant->needs) == variant->needs) {
            PLUMB_TRY(add_variant(ranges, variant, err));
        }
    }
    if (rare) {
        plumb_ranges_open_edges(ranges);
        plumb_ranges_widen_shadows(ranges);
        PLUMB_TRY(plumb_ranges_find_bleeding(ranges, err));
    }
    PLUMB_TRY(plumb_ranges_pool_chaos(ranges, err));
    plumb_ranges_add_up(ranges);
    return PLUMB_OK;
}

static uint64_t distance_between(const plumb_levels *levels, const plumb_image *picture)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        const plumb_levels difference = levels[i] - levels_of_pixel(picture, i);
        sum += (uint64_t)levels_greatest(levels_max(difference, -difference));
    }
    return sum;
}

static plumb_status draw_reference(plumb_ranges *ranges, const plumb_image *picture,
                                   plumb_error *err)
{
    const plumb_variant none = {.latitude.sampling = &(plumb_sampling_latitude){0}};
    PLUMB_TRY(draw(ranges, &none, ranges->reference, err));
    if (!(ranges->met & PLUMB_MET_ANISOTROPY)) {
        return PLUMB_OK;
    }
    plumb_anisotropic_filter nearest = PLUMB_ANISOTROPIC_TAPS;
    while (++ranges->anisotropic_filter < PLUMB_ANISOTROPIC_FILTER_COUNT) {
        PLUMB_TRY(draw(ranges, &none, ranges->variant, err));
        if (distance_between(ranges->variant, picture) <
            distance_between(ranges->reference, picture)) {
            memcpy(ranges->reference, ranges->variant, ranges->pixel_count * sizeof(plumb_levels));
            nearest = ranges->anisotropic_filter;
        }
    }
    ranges->anisotropic_filter = nearest;
    return PLUMB_OK;
}

static unsigned met_in_frame(const plumb_frame *frame)
{
    const bool lost =
        plumb_loses_last_cluster(frame->width) || plumb_loses_last_cluster(frame->height);
    return (frame->overlay_count > 0 ? PLUMB_MET_OVERLAYS : 0) |
           (plumb_frame_has_shadows(frame) ? PLUMB_MET_SHADOWS : 0) |
           (frame->decal_count > 0 ? PLUMB_MET_DECALS : 0) | (lost ? PLUMB_MET_LOST_CLUSTERS : 0);
}

plumb_status plumb_ranges_find(plumb_ranges *ranges, plumb_context *context, const plumb_shot *shot,
                               const plumb_image *picture, plumb_error *err)
{
    const plumb_frame *frame = &shot->frame;
    const size_t count = (size_t)frame->width * (size_t)frame->height;
    *ranges = (plumb_ranges){.context = context,
                             .shot = shot,
                             .width = frame->width,
                             .height = frame->height,
                             .pixel_count = count,
                             .met = met_in_frame(frame)};
    ranges->reference = plumb_arena_alloc_lanes(&ranges->arena, count, sizeof(plumb_levels));
    ranges->variant = plumb_arena_alloc_lanes(&ranges->arena, count, sizeof(plumb_levels));
    ranges->total = plumb_arena_alloc_lanes(&ranges->arena, count, sizeof(plumb_spread));
    if (!ranges->reference || !ranges->variant || !ranges->total) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_shot_ids(context, shot, (plumb_region){0}, &ranges->ids, err));
    PLUMB_TRY(draw_reference(ranges, picture, err));
    return add_variants(ranges, false, err);
}

plumb_status plumb_ranges_complete(plumb_ranges *ranges, plumb_error *err)
{
    return add_variants(ranges, true, err);
}

void plumb_ranges_free(plumb_ranges *ranges)
{
    free(ranges->ids);
    plumb_arena_free(&ranges->arena);
}
