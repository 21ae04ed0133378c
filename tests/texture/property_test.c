// Seeded textures, samplers and lookups. run_probe also holds every instruction set to one result.
#include "plumbline/maths.h"
#include "texture/probe.h"
#include "texture/spec.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <string.h>

// Rounded positions and weights, for texels that differ by up to 1: see docs/textures.md.
#define FILTER_ERROR 6e-4
#define TEXEL_ERROR (0.51 / 65535)

static uint32_t draws;

static int random_below(int count)
{
    return (int)(plumb_hash(11, draws++) % (uint32_t)count);
}

static float random_between(float low, float high)
{
    return low + (high - low) * plumb_random(11, draws++);
}

static spec_texture spec;

static void draw_shape(plumb_texture_kind kind)
{
    spec.options.kind = kind;
    spec.options.srgb = random_below(2);
    spec.options.mipmaps = random_below(4);
    spec.format = (plumb_pixel_format)random_below(3);
    int *size = spec.levels[0].size;
    size[0] = 1 + random_below(SPEC_MAX_SIDE);
    size[1] = 1 + random_below(SPEC_MAX_SIDE);
    size[2] = kind == PLUMB_TEXTURE_2D ? 1 : 1 + random_below(SPEC_MAX_LAYERS);
    if (kind >= PLUMB_TEXTURE_CUBE) {
        size[1] = size[0];
        size[2] = 6;
    }
}

// Makes `spec` and its twin, with texels that repeat after `period` values.
static plumb_texture *draw_texture(plumb_texture_kind kind, int period)
{
    static uint8_t bytes[SPEC_MAX_VALUES];
    static uint16_t words[SPEC_MAX_VALUES];
    static float floats[SPEC_MAX_VALUES];
    draw_shape(kind);
    const uint32_t seed = draws++;
    const int *size = spec.levels[0].size;
    for (int i = 0; i < 4 * size[0] * size[1] * size[2]; i++) {
        words[i] = (uint16_t)plumb_hash(seed, (uint32_t)(i % period));
        bytes[i] = (uint8_t)words[i];
        floats[i] = (float)words[i] / 65537 - 0.25f;
        spec.levels[0].stored[i] = (double[]){bytes[i], words[i], floats[i]}[spec.format];
    }
    spec_build_levels(&spec);
    const void *const pixels[] = {bytes, words, floats};
    return make_texture((plumb_texture_size){size[0], size[1], size[2], 0}, spec.format,
                        pixels[spec.format], spec.options);
}

static plumb_sampler_state draw_state(void)
{
    plumb_sampler_state state;
    state.magnify = (plumb_filter)(random_below(3) == 0);
    state.minify = (plumb_filter)(random_below(3) == 0);
    state.mip = (plumb_mip_filter)(random_below(4) % 3);
    for (int axis = 0; axis < 3; axis++) {
        state.wrap[axis] = (plumb_wrap)random_below(3);
    }
    state.anisotropy = random_below(3) ? 0 : random_below(17);
    return state;
}

// Each quad has a place and a scale of its own.
static probe draw_probe(probe_call call)
{
    probe lookups = {.call = call, .channel = random_below(4)};
    float scale = 0;
    for (int i = 0; i < PROBE_LANES; i++) {
        probe_lane *lane = &lookups.lanes[i];
        scale = i % 4 ? scale : plumb_exp2(random_between(-7, 1));
        lane->lod = random_between(-2, 5);
        for (int axis = 0; axis < 3; axis++) {
            lane->at[axis] = i % 4 ? lookups.lanes[i & ~3].at[axis] + random_between(-scale, scale)
                                   : random_between(-2, 4);
            lane->dx[axis] = random_between(-scale, scale);
            lane->dy[axis] = random_between(-scale, scale);
        }
    }
    return lookups;
}

// `nudge` moves the level of detail and the coordinates a little.
static double expected(const plumb_sampler_state *state, const probe *lookups, int i, int channel,
                       double nudge)
{
    const probe_lane *lane = &lookups->lanes[i];
    const probe_lane *quad = &lookups->lanes[i & ~3];
    const bool given = lookups->call == CALL_GRADIENTS;
    double at[3];
    double steps[2][3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = lane->at[axis] + 1e-6 * nudge;
        steps[0][axis] = given ? lane->dx[axis] : quad[1].at[axis] - quad[0].at[axis];
        steps[1][axis] = given ? lane->dy[axis] : quad[2].at[axis] - quad[0].at[axis];
    }
    if (lookups->call == CALL_EXPLICIT) {
        return spec_sample_lod(&spec, state, at, lane->lod + 1e-4 * nudge, channel);
    }
    const double bias = (lookups->call == CALL_BIASED ? lane->lod : 0) + 1e-4 * nudge;
    return spec_sample_grad(&spec, state, at, (const double(*)[3])steps, bias, channel);
}

static void expect_specified(const plumb_sampler_state *state, const probe *lookups, int i)
{
    const int channel = i % 4;
    const double got = lookups->lanes[i].out[channel];
    // A nearest filter jumps, and on the brink either side is right.
    const double before = expected(state, lookups, i, channel, -1);
    const double after = expected(state, lookups, i, channel, 1);
    if (!(fabs(got - before) <= FILTER_ERROR || fabs(got - after) <= FILTER_ERROR)) {
        cr_assert_fail("draw %u, call %d: %f, not %f", draws, lookups->call, got, after);
    }
}

Test(properties, filtering_follows_the_specification)
{
    for (int trial = 0; trial < 1500; trial++) {
        plumb_texture *texture = draw_texture((plumb_texture_kind)(trial % 3), SPEC_MAX_VALUES);
        cr_assert_eq(plumb_texture_get_size(texture).levels, spec.level_count);
        for (probe_call call = CALL_IMPLICIT; call <= CALL_GRADIENTS; call++) {
            const plumb_sampler sampler = {texture, draw_state()};
            probe lookups = draw_probe(call);
            run_probe(&sampler, &lookups);
            for (int i = 0; i < PROBE_LANES; i++) {
                expect_specified(&sampler.state, &lookups, i);
            }
        }
        plumb_texture_destroy(texture);
    }
}

Test(properties, gather_gives_the_four_texels_of_the_bilinear_patch)
{
    static const int order[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (int trial = 0; trial < 200; trial++) {
        plumb_texture *texture = draw_texture((plumb_texture_kind)(trial % 2), SPEC_MAX_VALUES);
        const plumb_sampler sampler = {texture, draw_state()};
        probe lookups = draw_probe(CALL_GATHER);
        run_probe(&sampler, &lookups);
        for (int i = 0; i < 4 * PROBE_LANES; i++) {
            const probe_lane *lane = &lookups.lanes[i / 4];
            int at[3] = {0, 0, (int)nearbyintf(lane->at[2])};
            for (int axis = 0; axis < 2; axis++) {
                const double position = (double)lane->at[axis] * spec.levels[0].size[axis] - 0.5;
                at[axis] = (int)floor(nearbyint(position * 4096) / 4096) + order[i % 4][axis];
            }
            cr_assert_float_eq(lane->out[i % 4],
                               spec_texel(&spec, &sampler.state, 0, at, lookups.channel),
                               TEXEL_ERROR);
        }
        plumb_texture_destroy(texture);
    }
}

static void expect_fetched(const probe_lane *lane)
{
    const int at[3] = {(int)lane->at[0], (int)lane->at[1],
                       spec.options.kind == PLUMB_TEXTURE_2D ? 0 : (int)lane->at[2]};
    const int level = (int)lane->at[3];
    bool inside = level >= 0 && level < spec.level_count;
    for (int axis = 0; inside && axis < 3; axis++) {
        inside = at[axis] >= 0 && at[axis] < spec.levels[level].size[axis];
    }
    for (int channel = 0; channel < 4; channel++) {
        const double want =
            inside ? spec_texel(&spec, &(plumb_sampler_state){0}, level, at, channel) : 0;
        cr_assert_float_eq(lane->out[channel], want, TEXEL_ERROR);
    }
}

Test(properties, fetch_gives_a_levels_texel_or_zero_outside_it)
{
    for (int trial = 0; trial < 300; trial++) {
        plumb_texture *texture = draw_texture((plumb_texture_kind)(trial % 3), SPEC_MAX_VALUES);
        probe lookups = {.call = CALL_FETCH};
        for (int i = 0; i < 4 * PROBE_LANES; i++) {
            lookups.lanes[i / 4].at[i % 4] = (float)(random_below(i % 4 < 2 ? 10 : 5) - 1);
        }
        run_probe(&(plumb_sampler){.texture = texture}, &lookups);
        for (int i = 0; i < PROBE_LANES; i++) {
            expect_fetched(&lookups.lanes[i]);
        }
        plumb_texture_destroy(texture);
    }
}

static void spoil(probe *lookups)
{
    static const float wild[] = {NAN,   -NAN,    INFINITY, -INFINITY,     FLT_MAX,
                                 -3e9f, 0x1p24f, -1e-9f,   -FLT_TRUE_MIN, -0.0f,
                                 0,     1,       -1};
    for (int i = 0; i < 24; i++) {
        probe_lane *lane = &lookups->lanes[random_below(PROBE_LANES)];
        float *const fields[] = {&lane->at[0], &lane->at[1], &lane->at[2], &lane->at[3],
                                 &lane->lod,   &lane->dx[0], &lane->dy[1]};
        float *field = fields[random_below(PLUMB_COUNT(fields))];
        *field = wild[random_below(PLUMB_COUNT(wild))];
    }
}

Test(properties, one_colour_filters_to_exactly_itself_at_any_coordinate)
{
    for (int trial = 0; trial < 500; trial++) {
        plumb_texture *texture = draw_texture((plumb_texture_kind)(trial % 5), 4);
        const plumb_sampler sampler = {texture, draw_state()};
        const probe_lane colour = probe_one(&sampler, CALL_FETCH, (probe_lane){0});
        probe lookups = draw_probe((probe_call)random_below(CALL_MANY + 1));
        spoil(&lookups);
        run_probe(&sampler, &lookups);
        for (int i = 0; i < 4 * PROBE_LANES; i++) {
            cr_assert_eq(lookups.lanes[i / 4].out[i % 4], colour.out[i % 4], "trial %d", trial);
        }
        plumb_texture_destroy(texture);
    }
}

Test(properties, sampling_many_groups_gives_the_same_bits_as_one_at_a_time)
{
    for (int trial = 0; trial < 200; trial++) {
        plumb_texture *texture = draw_texture((plumb_texture_kind)(trial % 4), SPEC_MAX_VALUES);
        const plumb_sampler sampler = {texture, draw_state()};
        probe singly = draw_probe(CALL_IMPLICIT);
        probe together = singly;
        together.call = CALL_MANY;
        together.copy = trial / 4;
        run_probe(&sampler, &singly);
        run_probe(&sampler, &together);
        cr_assert_arr_eq(singly.lanes, together.lanes, sizeof singly.lanes);
        plumb_texture_destroy(texture);
    }
}

// Stored pictures depend on these bits.
Test(properties, every_call_gives_the_pinned_bits_even_at_wild_coordinates)
{
    uint32_t hash = 0;
    for (int trial = 0; trial < 2000; trial++) {
        plumb_texture *texture = draw_texture((plumb_texture_kind)(trial % 5), SPEC_MAX_VALUES);
        const plumb_sampler sampler = {texture, draw_state()};
        probe lookups = draw_probe((probe_call)(trial % CALL_COUNT));
        spoil(&lookups);
        run_probe(&sampler, &lookups);
        for (int i = 0; i < 4 * PROBE_LANES; i++) {
            const float value = lookups.lanes[i / 4].out[i % 4];
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            hash = plumb_hash(hash, isnan(value) ? 1 : bits);
        }
        plumb_texture_destroy(texture);
    }
    cr_expect_eq(hash, 0x2cebd28bU, "the hash is %#x", hash);
}
