// What must hold at any pixel of any scene, tried at seeded places in scenes of many kinds.
#include "plumbline/probe.h"
#include "support/isas.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 150,
    HEIGHT = 90
};

static const char *const scenes[] = {
    "golden/views/built_in",
    "golden/building/parlour",
    "golden/standard/transparency",
    "golden/gltf/modes",
};

static const plumb_shot *load(size_t index, bool msaa)
{
    const plumb_shot_options options = {.width = WIDTH,
                                        .height = HEIGHT,
                                        .sets = (const char *const[]){msaa ? "msaa=4" : "msaa=1"},
                                        .set_count = 1};
    return load_shot_file(format_text(PLUMB_SOURCE_DIR "/%s.scene.json", scenes[index]), &options);
}

static plumb_region random_region(uint32_t seed)
{
    const int x = (int)(plumb_hash(seed, 0) % WIDTH);
    const int y = (int)(plumb_hash(seed, 1) % HEIGHT);
    return (plumb_region){x, y, 1 + (int)(plumb_hash(seed, 2) % (WIDTH - x)),
                          1 + (int)(plumb_hash(seed, 3) % (HEIGHT - y))};
}

static bool is_cut_from(const void *part, const void *whole, plumb_region region, size_t size)
{
    bool same = true;
    for (size_t y = 0; y < (size_t)region.height; y++) {
        same = same && memcmp((const char *)part + y * region.width * size,
                              (const char *)whole + ((region.y + y) * WIDTH + region.x) * size,
                              region.width * size) == 0;
    }
    return same;
}

static plumb_field *field_in(plumb_context *context, const plumb_shot *shot, const char *key,
                             plumb_region region)
{
    plumb_field *field = NULL;
    const plumb_field_options options = {.region = region};
    cr_assert_eq(plumb_shot_field(context, shot, key, &options, &field, NULL), PLUMB_OK);
    return field;
}

static void expect_region_of_field(plumb_context *context, const plumb_shot *shot, const char *key,
                                   plumb_region region)
{
    plumb_field *whole = field_in(test_context(), shot, key, (plumb_region){0});
    plumb_field *part = field_in(context, shot, key, region);
    cr_expect(is_cut_from(part->values, whole->values, region, sizeof *part->values) &&
                  is_cut_from(part->parts, whole->parts, region, sizeof *part->parts) &&
                  is_cut_from(part->components, whole->components, region, 1),
              "%s of %s", key, shot->path);
    free(whole);
    free(part);
}

Test(properties, a_region_has_the_bits_of_the_whole_on_any_threads_and_lanes)
{
    static const char *const keys[] = {"normal", "uv", "overdraw", "linear", "brightness", "alpha"};
    uint32_t seed = 0;
    FOR_EACH_ISA(isa)
    {
        plumb_context *other = NULL;
        const plumb_context_options options = {.threads = 1 + (int)isa, .isa = isa};
        cr_assert_eq(plumb_context_create(test_registry(), &options, &other, NULL), PLUMB_OK);
        for (size_t i = 0; i < PLUMB_COUNT(scenes); i++) {
            const plumb_shot *shot = load(i, (i + isa) % 2);
            for (size_t k = 0; k < PLUMB_COUNT(keys); k++) {
                expect_region_of_field(other, shot, keys[k], random_region(seed++));
            }
        }
        plumb_context_destroy(other);
    }
}

static void expect_shares_add_up(const plumb_probe *probe)
{
    plumb_vec3 sum = probe->unlit;
    for (size_t i = 0; i < probe->light_count; i++) {
        sum = plumb_vec3_add(sum, probe->lights[i].color);
    }
    const float error = plumb_vec3_length(plumb_vec3_sub(sum, probe->linear));
    cr_expect_leq(error, 1e-5f * (1 + plumb_vec3_length(sum)));
}

static float blended(const char *mode, plumb_vec4 layer, float red)
{
    if (!mode) {
        return layer.x;
    }
    const float share = layer.x * layer.w;
    const struct {
        const char *mode;
        float result;
    } modes[] = {
        {"mix", share + red * (1 - layer.w)},
        {"add", red + share},
        {"sub", red - share},
        {"mul", red * layer.x},
        {"premul_alpha", layer.x + red * (1 - layer.w)},
    };
    for (size_t i = 0; i < PLUMB_COUNT(modes); i++) {
        if (strcmp(mode, modes[i].mode) == 0) {
            return modes[i].result;
        }
    }
    return NAN;
}

// With one sample, the colours that the probe saw must blend to the picture's.
static void expect_layers_add_up(const plumb_probe *probe, float background)
{
    float red = background;
    for (size_t i = 0; i < probe->fragment_count; i++) {
        const plumb_probed_fragment *seen = &probe->fragments[i];
        red = seen->shown ? blended(seen->blend, seen->color, red) : red;
    }
    cr_expect_leq(fabsf(red - probe->linear.x), 1e-6f);
}

static void expect_probe_agrees(const plumb_shot *shot, const uint8_t *pixels, const plumb_ids *ids,
                                plumb_region at)
{
    plumb_probe *probe = NULL;
    cr_assert_eq(plumb_shot_probe(test_context(), shot, NULL, at.x, at.y, &probe, NULL), PLUMB_OK);
    const size_t index = (size_t)at.y * WIDTH + at.x;
    const plumb_pixel_id id =
        probe->winner ? probe->winner->id : (plumb_pixel_id){.part = PLUMB_NO_PART};
    cr_expect_arr_eq(probe->color, pixels + 4 * index, 3);
    cr_expect_arr_eq(&id, &ids->top[index], sizeof id, "%s at %d, %d", shot->path, at.x, at.y);
    expect_shares_add_up(probe);
    if (shot->frame.samples == 1) {
        expect_layers_add_up(probe, shot->frame.environment.background.x);
    }
    plumb_probe_destroy(probe);
}

Test(properties, a_probe_agrees_with_the_picture_and_the_ids)
{
    for (uint32_t i = 0; i < 2 * PLUMB_COUNT(scenes); i++) {
        const plumb_shot *shot = load(i / 2, i % 2);
        const uint8_t *pixels = render_shot(shot)->pixels;
        plumb_ids *ids = NULL;
        cr_assert_eq(plumb_shot_ids(test_context(), shot, (plumb_region){0}, &ids, NULL), PLUMB_OK);
        for (uint32_t k = 0; k < 40; k++) {
            expect_probe_agrees(shot, pixels, ids, random_region(100 * i + k));
        }
        free(ids);
    }
}
