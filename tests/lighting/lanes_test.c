// Lights are skipped for whole groups, so a quad's bits must not depend on its company.
#include "lighting/expect.h"
#include "support/isas.h"

#include <string.h>

enum {
    POINTS = 160,
    ROUNDS = 300,
};

typedef struct dice {
    uint32_t seed, next;
} dice;

static uint32_t roll(dice *d)
{
    return plumb_hash(d->seed, d->next++);
}

static float between(dice *d, float low, float high)
{
    return low + (high - low) * plumb_random(d->seed, d->next++);
}

static plumb_vec3 in_cube(dice *d, float half_size)
{
    plumb_vec3 v;
    v.x = between(d, -half_size, half_size);
    v.y = between(d, -half_size, half_size);
    v.z = between(d, -half_size, half_size);
    return v;
}

// A few numbers are ones that no sane shader writes.
static point random_point(dice *d, plumb_vec3 near)
{
    static const float wild[] = {0, -0.0f, 1, -2, 1e-30f, 1e30f, INFINITY, NAN};
    float numbers[sizeof(point) / sizeof(float)];
    for (size_t i = 0; i < PLUMB_COUNT(numbers); i++) {
        numbers[i] = roll(d) % 200 ? between(d, 0, 1) : wild[roll(d) % PLUMB_COUNT(wild)];
    }
    point at;
    memcpy(&at, numbers, sizeof at);
    at.vertex = plumb_vec3_add(at.vertex, near);
    at.normal.x -= 0.5f;
    return at;
}

static setup random_setup(dice *d)
{
    const uint32_t modes = PLUMB_MODE_AMBIENT_LIGHT_DISABLED | PLUMB_MODE_SHADOW_TO_OPACITY |
                           PLUMB_MODE_VERTEX_LIGHTING | PLUMB_MODE_SPECULAR_OCCLUSION_DISABLED;
    setup with = {.ambient = {0.1f, 0.2f, 0.3f}, .light_count = MAX_BENCH_LIGHTS};
    with.state.diffuse = roll(d) % 4;
    with.state.specular = roll(d) % 3;
    if (roll(d) % 2) {
        with.state.modes = modes & roll(d);
        with.state.modes &= roll(d);
        with.state.writes = roll(d);
        with.state.writes &= roll(d);
    }
    for (int i = 0; i < with.light_count; i++) {
        plumb_light *light = &with.lights[i];
        light->type = roll(d) % 8 ? PLUMB_LIGHT_OMNI + roll(d) % 2 : PLUMB_LIGHT_DIRECTIONAL;
        light->position = in_cube(d, 3);
        light->direction = plumb_vec3_normalize(in_cube(d, 1));
        light->color = in_cube(d, 2);
        light->specular = between(d, 0, 1);
        light->range = between(d, 1, 5);
        light->attenuation = (float)(roll(d) % 5) / 2;
        light->cos_angle = between(d, 0, 0.9f);
        light->angle_attenuation = (float)(1 + roll(d) % 3) / 2;
    }
    return with;
}

static bool same_bits(const setup *with, const outcome *a, const outcome *b)
{
    if (with->skips_discarded && a->discarded && b->discarded) {
        return true;
    }
    uint32_t bits[2][4];
    memcpy(bits[0], a, sizeof bits[0]);
    memcpy(bits[1], b, sizeof bits[1]);
    return memcmp(bits[0], bits[1], sizeof bits[0]) == 0 && a->discarded == b->discarded;
}

Test(lanes, a_quad_alone_gives_the_bits_that_it_gives_in_a_batch_of_any_width)
{
    static point points[POINTS];
    outcome alone[POINTS];
    outcome together[POINTS];
    for (uint32_t seed = 0; seed < ROUNDS; seed++) {
        dice d = {seed, 0};
        setup with = random_setup(&d);
        with.skips_discarded = seed % 2 == 0;
        for (int first = 0; first < POINTS; first += 4) {
            const plumb_vec3 near = in_cube(&d, 3);
            for (int i = first; i < first + 4; i++) {
                points[i] = random_point(&d, near);
            }
            bench_for(PLUMB_ISA_BASELINE)->run(&with, &points[first], 4, &alone[first]);
        }
        FOR_EACH_ISA(isa)
        {
            bench_for(isa)->run(&with, points, POINTS, together);
            int same = 0;
            while (same < POINTS && same_bits(&with, &alone[same], &together[same])) {
                same++;
            }
            cr_assert_eq(same, POINTS, "seed %u, %s, point %d", seed, plumb_isa_name(isa), same);
        }
    }
}
