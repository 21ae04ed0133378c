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
    group_fate *fate;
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

PLUMB_INLINE vec3w blended(const shaded *from, plumb_blend blend, plumb_half_rounding rounding,
                           vec3w stored)
{
    const vec4w color = from->color;
    return stored_color(rounding, (vec3w){blend_channel(blend, color.x, color.w, stored.x),
                                          blend_channel(blend, color.y, color.w, stored.y),
                                          blend_channel(blend, color.z, color.w, stored.z)});
}

PLUMB_INLINE void write_color(tile *t, shaded from, plumb_blend blend, int samples,
                              plumb_half_rounding rounding)
{
    PLUMB_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        vec3w *stored = &t->color[sample][from.group];
        const vec3w color = blended(&from, blend, rounding, *stored);
        const uint32_t lanes = from.covered.lanes[sample];
        if (from.whole && lanes == PLUMB_ALL_LANES) {
            *stored = color;
        } else {
            *stored = select3w(mask_from_bitsw(lanes), color, *stored);
        }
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

// What a batch's late tests involve.
typedef struct late_tests {
    int samples;
    bool uses_stencil, is_observed, writes_color;
    const plumb_latitude *depth_latitude;
    plumb_half_rounding rounding;
    plumb_blend blend;
} late_tests;

PLUMB_INLINE void test_and_write(tile *t, late_tests tests, shaded from, origin source,
                                 const floatw depths[PLUMB_MAX_SAMPLES])
{
    const plumb_item *item = t->queue.item;
    for (int sample = 0; sample < tests.samples; sample++) {
        floatw *stored = &t->depth[sample][from.group];
        const maskw depth_passed = passes_depth_test(
            item->depth_test, tested_depth(tests.depth_latitude, depths[sample]), *stored);
        const maskw covered = mask_from_bitsw(from.covered.lanes[sample]);
        maskw passed = covered;
        if (tests.uses_stencil) {
            passed = apply_stencil(t, sample, from.group, passed, depth_passed);
        }
        if (tests.is_observed) {
            note_failures(source, &source.fate->failed_stencil, sample, covered & ~passed);
            note_failures(source, &source.fate->failed_depth, sample, passed & ~depth_passed);
        }
        passed &= depth_passed;
        if (t->by_rank) {
            intw *winner = &t->winner[sample][from.group];
            passed &= (depths[sample] != *stored) | (source.rank < *winner);
            *winner = select_intw(passed, source.rank, *winner);
        }
        if (item->writes_depth) {
            *stored = selectw(passed, depths[sample], *stored);
        }
        if (tests.writes_color) {
            vec3w *color = &t->color[sample][from.group];
            *color = select3w(passed, blended(&from, tests.blend, tests.rounding, *color), *color);
        }
    }
}

PLUMB_INLINE void find_depths(const tile *t, int samples, const stretch *run, int index,
                              floatw depths[PLUMB_MAX_SAMPLES])
{
    const plumb_fragment *f = &t->fragments[index];
    const planew plane = spread_plane(triangle_wordsw(run, depth));
    const vec2w center = group_pixels(t, &t->queue.groups[index], anchors_of(run), false);
    for (int sample = 0; sample < samples; sample++) {
        const plumb_vec2 offset = sample_offset(samples, sample);
        const vec2w at = {center.x + offset.x, center.y + offset.y};
        depths[sample] = (t->queue.item->state->writes & PLUMB_WRITES_DEPTH)
                             ? saturatew(f->surface.depth)
                             : evaluate_plane(plane, at);
    }
}

PLUMB_INLINE void merge_after(tile *t, late_tests tests)
{
    const stretch *run = t->queue.stretches;
    for (int i = 0; i < t->queue.count; i++) {
        run += i == run[1].first;
        const queued_group *group = &t->queue.groups[i];
        const plumb_fragment *f = &t->fragments[i];
        const coverage covered = without_discarded(group->covered, f, PLUMB_MAX_SAMPLES);
        if (coverage_bits(covered) == 0) {
            continue;
        }
        const floatw *color = color_at(f, color_offset(t));
        floatw depths[PLUMB_MAX_SAMPLES];
        find_depths(t, tests.samples, run, i, depths);
        if (run->whole) {
            test_and_write(t, tests, whole_group(group, covered, color),
                           (origin){&t->fates[i], 0, 0, run->triangles[0]->rank}, depths);
            continue;
        }
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            floatw moved[PLUMB_MAX_SAMPLES];
            for (int sample = 0; sample < tests.samples; sample++) {
                moved[sample] = repeat_quad(&depths[sample], quad);
            }
            const origin source = {&t->fates[i], quad, group->quads[quad] % PLUMB_QUADS,
                                   run->triangles[quad]->rank};
            test_and_write(t, tests, single_quad(group, covered, color, quad), source, moved);
        }
    }
}

static void merge_untested(tile *t)
{
    const plumb_item *item = t->queue.item;
    const plumb_pass_kind kind = t->pass->kind;
    const bool depth_only = item->phase == PLUMB_PHASE_DEPTH_ONLY;
    const late_tests tests = {
        .samples = plumb_lesser(t->samples, PLUMB_MAX_SAMPLES),
        .uses_stencil = !depth_only && plumb_stencil_is_used(&item->state->stencil),
        .is_observed = t->pass->observer,
        .writes_color = (!depth_only && kind != PLUMB_PASS_SHADOW) || kind == PLUMB_PASS_NORMALS ||
                        kind == PLUMB_PASS_ROUGHNESS,
        .depth_latitude = depth_latitude(t, item),
        .rounding = half_rounding(t),
        .blend = item->blend,
    };
    if (tests.samples == 1 && !tests.uses_stencil && !tests.is_observed &&
        !t->pass->view.latitude && tests.blend == PLUMB_BLEND_DISABLED) {
        merge_after(t, (late_tests){.samples = 1,
                                    .writes_color = tests.writes_color,
                                    .rounding = PLUMB_HALF_NEVER,
                                    .blend = PLUMB_BLEND_DISABLED});
    } else {
        merge_after(t, tests);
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
