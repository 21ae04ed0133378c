// Cubes whose texels hold their own direction, and in alpha their layer.
#include "plumbline/maths.h"
#include "texture/probe.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    SIDE = 16
};

static plumb_texture *cubes;

static void make_cubes(void)
{
    static plumb_vec4 pixels[12 * SIDE * SIDE];
    for (int i = 0; i < 12 * SIDE * SIDE; i++) {
        const int row = i / SIDE % SIDE;
        const int layer = i / (SIDE * SIDE);
        const float s = (float)(2 * (i % SIDE) + 1) / SIDE - 1;
        const float t = (float)(2 * row + 1) / SIDE - 1;
        const plumb_vec3 on_face[6] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                       {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
        const plumb_vec3 d = plumb_vec3_normalize(on_face[layer % 6]);
        pixels[i] = (plumb_vec4){d.x, d.y, d.z, (float)layer};
    }
    cubes =
        make_texture((plumb_texture_size){SIDE, SIDE, 12, 0}, PLUMB_RGBA_FLOAT, pixels,
                     (plumb_texture_options){.kind = PLUMB_TEXTURE_CUBE_ARRAY, .mipmaps = true});
}

static void destroy_cubes(void)
{
    plumb_texture_destroy(cubes);
}

TestSuite(cube, .init = make_cubes, .fini = destroy_cubes);

static probe_lane sample_towards(const float d[3], float cube, float lod)
{
    const plumb_sampler sampler = {cubes, {.wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_MIRROR}}};
    return probe_one(&sampler, CALL_EXPLICIT,
                     (probe_lane){.at = {d[0], d[1], d[2], cube}, .lod = lod});
}

Test(cube, a_lookup_finds_the_texels_in_its_direction)
{
    for (uint32_t i = 0; i < 2000; i++) {
        const float d[3] = {plumb_random(1, i) - 0.5f, plumb_random(2, i) - 0.5f,
                            plumb_random(3, i) - 0.5f};
        const float length = plumb_vec3_length((plumb_vec3){d[0], d[1], d[2]});
        const probe_lane found = sample_towards(d, 0, 0);
        for (int axis = 0; axis < 3; axis++) {
            // A quarter of the smallest texel's width.
            cr_assert_float_eq(found.out[axis], d[axis] / length, 0.015);
        }
    }
}

Test(cube, layers_run_through_the_faces_of_each_cube_in_turn)
{
    for (int layer = 0; layer < 12; layer++) {
        float d[3] = {0, 0, 0};
        d[layer % 6 / 2] = layer % 2 ? -3 : 3;
        cr_expect_eq(sample_towards(d, layer < 6 ? 0.4f : 7, 0).out[3], (float)layer);
    }
}

Test(cube, no_edge_or_corner_shows_at_any_level)
{
    for (uint32_t i = 0; i < 1500; i++) {
        float near[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            near[axis] = plumb_hash(axis, i) % 2 ? 1 : -1;
        }
        near[i % 3] *= i % 7 ? 1 - plumb_random(4, i) * plumb_random(5, i) : 1;
        float far[3] = {near[0], near[1], near[2]};
        near[(i + 1) % 3] *= 1.00001f;
        far[(i + 2) % 3] *= 1.00001f;
        const probe_lane one_side = sample_towards(near, 1, (float)(i % 5));
        const probe_lane other_side = sample_towards(far, 1, (float)(i % 5));
        for (int channel = 0; channel < 4; channel++) {
            cr_assert_float_eq(one_side.out[channel], other_side.out[channel], 2e-3);
        }
    }
}

Test(cube, the_level_of_detail_follows_the_step_across_the_face)
{
    // Face -X at distance 2. Its coordinate z / 2 moves by 0.25 for the step in z, and by
    // 1 * 0.5 / 2^2 for the step inwards: 0.375 of a half face, or 3 texels.
    probe lookups = {.call = CALL_QUERY_LOD,
                     .lanes = {{.at = {-2, 0, 1}}, {.at = {-1.5f, 0, 1.5f}}, {.at = {-2, 0, 1}}}};
    run_probe(&(plumb_sampler){.texture = cubes}, &lookups);
    cr_expect_float_eq(lookups.lanes[0].out[1], log2(3), 1e-5);
}
