// What happens to a shaded group: discards, the late depth and stencil tests, and blending.
#include "raster/group_planes.h"
#include "raster/queue.h"
#include "raster/tile_latitude.h"

// Godot's thresholds for the parts of a depth_prepass_alpha material that hide and that cast.
#define SOLID_ALPHA 0.99f
#define CASTING_ALPHA 0.1f

// A shaded group, or one of its quads moved to its place in the tile's group.
typedef struct shaded {
    int group;
    coverage covered;
    bool whole;
    vec4w color;
} shaded;

// Where a shaded group or quad came from.
typedef struct origin {
    group_fate *fate; // NULL without an observer
    int from_quad, to_quad;
    int32_t rank; // its triangle's
} origin;

// One quad, copied to all the others' places.
PLUMB_INLINE floatw repeat_quad(const floatw *x, int quad)
{
    floatq quads[PLUMB_QUADS];
    PLUMB_UNROLL
    for (int i = 0; i < PLUMB_QUADS; i++) {
        quads[i] = load_quad((const floatq *)x + quad);
    }
    return join_quadsw(quads);
}

// Where in a fragment its colour and alpha are.
PLUMB_INLINE size_t color_offset(const tile *t)
{
    _Static_assert(offsetof(plumb_surface, alpha) == sizeof(vec3w), "alpha follows albedo");
    return t->queue.shows_albedo ? offsetof(plumb_fragment, surface.albedo)
                                 : offsetof(plumb_fragment, result);
}

PLUMB_INLINE const floatw *color_at(const plumb_fragment *f, size_t offset)
{
    return (const floatw *)((const char *)f + offset);
}

PLUMB_INLINE shaded whole_group(const queued_group *group, coverage covered, const floatw color[4])
{
    return (shaded){
        group->quads[0] / PLUMB_QUADS, covered, true, {color[0], color[1], color[2], color[3]}};
}

PLUMB_INLINE shaded single_quad(const queued_group *group, coverage covered, const floatw color[4],
                                int quad)
{
    const int place = group->quads[quad] % PLUMB_QUADS;
    return (shaded){
        .group = group->quads[quad] / PLUMB_QUADS,
        .covered =
            coverage_from_bits(coverage_bits(coverage_of_quad(covered, quad)) << (4 * place)),
        .color = {repeat_quad(&color[0], quad), repeat_quad(&color[1], quad),
                  repeat_quad(&color[2], quad), repeat_quad(&color[3], quad)},
    };
}

PLUMB_INLINE floatw blend_channel(plumb_blend blend, floatw source, floatw alpha, floatw stored)
{
    switch (blend) {
    case PLUMB_BLEND_MIX:
        return source * alpha + stored * (1.0f - alpha);
    case PLUMB_BLEND_ADD:
        return stored + source * alpha;
    case PLUMB_BLEND_SUB:
        return stored - source * alpha;
    case PLUMB_BLEND_MUL:
        return source * stored;
    case PLUMB_BLEND_PREMUL_ALPHA:
        return source + stored * (1.0f - alpha);
    case PLUMB_BLEND_DISABLED:
        break;
    }
    return source;
}

PLUMB_INLINE void write_sample(tile *t, const shaded *from, plumb_blend blend, int sample,
                               plumb_half_rounding rounding)
{
    vec3w *stored = &t->color[sample][from->group];
    const vec3w blended = {blend_channel(blend, from->color.x, from->color.w, stored->x),
                           blend_channel(blend, from->color.y, from->color.w, stored->y),
                           blend_channel(blend, from->color.z, from->color.w, stored->z)};
    const uint32_t lanes = from->covered.lanes[sample];
    if (from->whole && lanes == PLUMB_ALL_LANES) {
        *stored = stored_color(rounding, blended);
    } else {
        *stored = select3w(mask_from_bitsw(lanes), stored_color(rounding, blended), *stored);
    }
}

PLUMB_INLINE void write_color(tile *t, shaded from, plumb_blend blend, int samples,
                              plumb_half_rounding rounding)
{
    PLUMB_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        write_sample(t, &from, blend, sample, rounding);
    }
}

PLUMB_INLINE coverage without_discarded(coverage covered, const plumb_fragment *f, int samples)
{
    const uint64_t each_sample = samples == 1 ? 1 : EACH_OF_FOUR;
    return coverage_from_bits(coverage_bits(covered) & ~(mask_bitsw(f->discarded) * each_sample));
}

// For items whose depth was settled before shading.
PLUMB_INLINE void merge_tested(tile *t, plumb_blend blend, int samples,
                               plumb_half_rounding rounding)
{
    const size_t offset = color_offset(t);
    const stretch *end = t->queue.stretches + t->queue.stretch_count;
    for (const stretch *run = t->queue.stretches; run < end; run++) {
        const queued_group *group = &t->queue.groups[run->first];
        const plumb_fragment *f = &t->fragments[run->first];
        if (!run->whole) {
            const coverage covered = without_discarded(group->covered, f, samples);
            PLUMB_UNROLL
            for (int quad = 0; quad < PLUMB_QUADS; quad++) {
                write_color(t, single_quad(group, covered, color_at(f, offset), quad), blend,
                            samples, rounding);
            }
            continue;
        }
        for (int left = run[1].first - run->first; left > 0; left--, group++, f++) {
            const coverage covered = without_discarded(group->covered, f, samples);
            write_color(t, whole_group(group, covered, color_at(f, offset)), blend, samples,
                        rounding);
        }
    }
}

static maskw passes_stencil_test(const plumb_stencil *stencil, intw stored)
{
    const intw reference = splat_intw(stencil->reference & 0xff);
    switch (stencil->compare) {
    case PLUMB_STENCIL_LESS:
        return reference < stored;
    case PLUMB_STENCIL_EQUAL:
        return reference == stored;
    case PLUMB_STENCIL_LESS_OR_EQUAL:
        return reference <= stored;
    case PLUMB_STENCIL_GREATER:
        return reference > stored;
    case PLUMB_STENCIL_NOT_EQUAL:
        return reference != stored;
    case PLUMB_STENCIL_GREATER_OR_EQUAL:
        return reference >= stored;
    case PLUMB_STENCIL_ALWAYS:
        break;
    }
    return splat_intw(-1);
}

// Returns the lanes of `covered` that pass the stencil test, and writes the stencil.
static maskw apply_stencil(tile *t, int sample, int group, maskw covered, maskw depth_passed)
{
    const plumb_stencil *stencil = &t->queue.item->state->stencil;
    if (!t->stencil_cleared) {
        memset(t->stencil, 0, t->samples * sizeof t->stencil[0]);
        t->stencil_cleared = true;
    }
    intw *stored = &t->stencil[sample][group];
    // Without `read`, Godot masks both sides of the comparison to zero.
    plumb_stencil compared = *stencil;
    compared.reference = stencil->read ? stencil->reference : 0;
    const maskw passed = covered & passes_stencil_test(&compared, *stored & -(int)stencil->read);
    const maskw written =
        (depth_passed & -(int)stencil->write) | (~depth_passed & -(int)stencil->write_depth_fail);
    *stored = select_intw(passed & written, stencil->reference & 0xff, *stored);
    return passed;
}

static void note_failures(origin source, coverage *failed, int sample, maskw lanes)
{
    failed->lanes[sample] |=
        (uint16_t)(mask_bitsw(lanes) >> (4 * source.to_quad) << (4 * source.from_quad));
}

PLUMB_INLINE void test_late(tile *t, shaded *from, origin source,
                            const floatw depths[PLUMB_MAX_SAMPLES])
{
    const plumb_item *item = t->queue.item;
    const plumb_stencil *stencil = &item->state->stencil;
    const bool uses_stencil = item->phase != PLUMB_PHASE_DEPTH_ONLY &&
                              (stencil->read || stencil->write || stencil->write_depth_fail);
    for (int sample = 0; sample < t->samples; sample++) {
        floatw *stored = &t->depth[sample][from->group];
        const maskw depth_passed = passes_depth_test(
            item->depth_test, tested_depth(depth_latitude(t, item), depths[sample]), *stored);
        const maskw covered = mask_from_bitsw(from->covered.lanes[sample]);
        maskw passed = covered;
        if (uses_stencil) {
            passed = apply_stencil(t, sample, from->group, passed, depth_passed);
        }
        if (source.fate) {
            note_failures(source, &source.fate->failed_stencil, sample, covered & ~passed);
            note_failures(source, &source.fate->failed_depth, sample, passed & ~depth_passed);
        }
        passed &= depth_passed;
        if (t->by_rank) {
            intw *winner = &t->winner[sample][from->group];
            passed &= (depths[sample] != *stored) | (source.rank < *winner);
            *winner = select_intw(passed, source.rank, *winner);
        }
        if (item->writes_depth) {
            *stored = selectw(passed, depths[sample], *stored);
        }
        from->covered.lanes[sample] = (uint16_t)mask_bitsw(passed);
    }
}

static void find_depths(const tile *t, const stretch *run, int index,
                        floatw depths[PLUMB_MAX_SAMPLES])
{
    const plumb_fragment *f = &t->fragments[index];
    const planew plane = spread_plane(triangle_wordsw(run, depth));
    const vec2w center = group_pixels(t, &t->queue.groups[index], anchors_of(run), false);
    for (int sample = 0; sample < t->samples; sample++) {
        const plumb_vec2 offset = sample_offset(t->samples, sample);
        const vec2w at = {center.x + offset.x, center.y + offset.y};
        depths[sample] = (t->queue.item->state->writes & PLUMB_WRITES_DEPTH)
                             ? saturatew(f->surface.depth)
                             : evaluate_plane(plane, at);
    }
}

static void test_and_write(tile *t, shaded from, origin source,
                           const floatw depths[PLUMB_MAX_SAMPLES])
{
    const plumb_item *item = t->queue.item;
    const plumb_pass_kind kind = t->pass->kind;
    test_late(t, &from, source, depths);
    if ((item->phase != PLUMB_PHASE_DEPTH_ONLY && kind != PLUMB_PASS_SHADOW) ||
        kind == PLUMB_PASS_NORMALS || kind == PLUMB_PASS_ROUGHNESS) {
        for (int sample = 0; sample < t->samples; sample++) {
            write_sample(t, &from, item->blend, sample, half_rounding(t));
        }
    }
}

static void merge_untested(tile *t)
{
    const stretch *run = t->queue.stretches;
    for (int i = 0; i < t->queue.count; i++) {
        run += i == run[1].first;
        const queued_group *group = &t->queue.groups[i];
        const plumb_fragment *f = &t->fragments[i];
        const coverage covered = without_discarded(group->covered, f, PLUMB_MAX_SAMPLES);
        const floatw *color = color_at(f, color_offset(t));
        group_fate *fate = t->pass->observer ? &t->fates[i] : NULL;
        floatw depths[PLUMB_MAX_SAMPLES];
        find_depths(t, run, i, depths);
        if (run->whole) {
            test_and_write(t, whole_group(group, covered, color),
                           (origin){fate, 0, 0, run->triangles[0]->rank}, depths);
            continue;
        }
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            floatw moved[PLUMB_MAX_SAMPLES];
            for (int sample = 0; sample < t->samples; sample++) {
                moved[sample] = repeat_quad(&depths[sample], quad);
            }
            const origin source = {fate, quad, group->quads[quad] % PLUMB_QUADS,
                                   run->triangles[quad]->rank};
            test_and_write(t, single_quad(group, covered, color, quad), source, moved);
        }
    }
}

// Keeps the nearest whole number of samples to alpha's share of them.
static void alpha_to_coverage(tile *t, bool then_opaque)
{
    const plumb_latitude *latitude = t->pass->view.latitude;
    const float needed = latitude ? 0.5f - latitude->coverage_lean : 0.5f;
    plumb_latitude_meet(latitude, PLUMB_MET_ALPHA_COVERAGE);
    for (int i = 0; i < t->queue.count; i++) {
        floatw *alpha = &t->fragments[i].result.w;
        for (int sample = 0; sample < t->samples; sample++) {
            t->queue.groups[i].covered.lanes[sample] &=
                (uint16_t)mask_bitsw(*alpha * (float)t->samples > (float)sample + needed);
        }
        if (then_opaque) {
            *alpha = splatw(1.0f);
        }
    }
}

static void cover_by_alpha(tile *t)
{
    const plumb_item *item = t->queue.item;
    const uint32_t modes = item->state->modes;
    if (item->phase == PLUMB_PHASE_DEPTH_ONLY) {
        const float least = t->pass->kind == PLUMB_PASS_SHADOW ? CASTING_ALPHA : SOLID_ALPHA;
        for (plumb_fragment *f = t->fragments; f < t->fragments + t->queue.count; f++) {
            f->discarded |= f->result.w < least;
        }
    } else if (modes & (PLUMB_MODE_ALPHA_TO_COVERAGE | PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE)) {
        alpha_to_coverage(t, modes & PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE);
    }
}

void PLUMB_KERNEL(plumb_tile_merge)(tile *t)
{
    const plumb_item *item = t->queue.item;
    cover_by_alpha(t);
    if (item->tests_late) {
        merge_untested(t);
    } else if (half_rounding(t) != PLUMB_HALF_NEVER) {
        merge_tested(t, item->blend, plumb_lesser(t->samples, PLUMB_MAX_SAMPLES), half_rounding(t));
    } else if (t->samples > 1) {
        merge_tested(t, item->blend, PLUMB_MAX_SAMPLES, PLUMB_HALF_NEVER);
    } else if (item->blend == PLUMB_BLEND_DISABLED) {
        merge_tested(t, PLUMB_BLEND_DISABLED, 1, PLUMB_HALF_NEVER);
    } else if (item->blend == PLUMB_BLEND_MIX) {
        merge_tested(t, PLUMB_BLEND_MIX, 1, PLUMB_HALF_NEVER);
    } else {
        merge_tested(t, item->blend, 1, PLUMB_HALF_NEVER);
    }
}
