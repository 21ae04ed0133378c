#include "environment/looking.h"
#include "godot/radiance.h"

#define BALL_UNDER_SKY                                                                             \
    "{'size': [70, 70], 'camera': {'position': [0, 0, 1.2]}, 'environment': {'sky': {},"           \
    " 'fog': {'density': 0.2, 'aerial_perspective': 0.5}, 'tonemap': 'agx'},"                      \
    " 'lights': [{'type': 'directional', 'look_at': [1, -1, 1]}], 'objects': [{'name': 'ball',"    \
    " 'mesh': 'sphere', 'material': {'shader': 'standard', 'params': {'metallic': 0.5}}}]}"

static unsigned baked_layers(const plumb_shot *shot)
{
    return ((const radiance_store *)shot->frame.environment.radiance)->baked;
}

Test(radiance, only_the_layers_that_are_read_are_baked_and_later_shots_share_them)
{
    const plumb_shot *shot = load_shot(BALL_UNDER_SKY, WITH_SETS("environment.fog.enabled=false"));
    cr_expect_eq(baked_layers(shot), 0);
    render_shot(shot);
    cr_expect_eq(baked_layers(shot), 1 << 7 | 1);
    cr_expect_eq(baked_layers(load_shot(BALL_UNDER_SKY, WITH_SETS("lights.0.energy=2"))), 0);
    cr_expect_eq(
        baked_layers(load_shot(BALL_UNDER_SKY, WITH_SETS("environment.sky.rotation=[0,9,0]"))),
        1 << 7 | 1);
    cr_expect_null(load_shot("{'environment': {'fog': {}}}", NULL)->frame.environment.radiance);
}

Test(radiance, old_skies_are_dropped)
{
    render_shot(load_shot(BALL_UNDER_SKY, NULL));
    for (int energy = 2; energy < 10; energy++) {
        load_shot(BALL_UNDER_SKY, WITH_SETS(format_text("lights.0.energy=%d", energy)));
    }
    cr_expect_eq(baked_layers(load_shot(BALL_UNDER_SKY, NULL)), 0);
}

// The mean of N.L over GGX's mirrored directions, each weighted by N.L, by the midpoint rule.
static double mean_height(double alpha)
{
    const int steps = 100000;
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps;
        const double height = fmax(2 * (1 - share) / (1 + (alpha * alpha - 1) * share) - 1, 0);
        sum += height * height;
        weights += height;
    }
    return sum / weights;
}

Test(radiance, each_filter_is_as_wide_as_its_lobe)
{
    for (int layer = 1; layer < PLUMB_RADIANCE_LAYERS; layer++) {
        radiance_filter filter;
        plumb_godot_radiance_filter(layer, 0.5f, &filter);
        double height = 0;
        for (int i = 0; i < filter.count; i++) {
            height += filter.taps[i].weight * filter.taps[i].direction.z;
        }
        EXPECT_WITHIN(height, mean_height(pow(layer / 7.0, 4)), 0.01);
    }
}

static plumb_image *render_afresh(plumb_isa isa, int threads)
{
    const plumb_context_options options = {.isa = isa, .threads = threads};
    plumb_context *context = NULL;
    plumb_scene *scene = NULL;
    plumb_image *image = NULL;
    plumb_error err;
    cr_assert(!plumb_context_create(test_registry(), &options, &context, &err) &&
                  !plumb_scene_open(scratch_path("test.scene.json"), &scene, &err) &&
                  !plumb_scene_render(context, scene,
                                      WITH_SETS("objects.ball.material.params.roughness=0.05"),
                                      &image, &err),
              "%s", err.message);
    plumb_scene_destroy(scene);
    plumb_context_destroy(context);
    return image;
}

Test(radiance, threads_and_lane_width_never_change_a_pixel)
{
    load_shot(BALL_UNDER_SKY, NULL);
    plumb_image *first = render_afresh(PLUMB_ISA_BASELINE, 1);
    for (plumb_isa isa = PLUMB_ISA_BASELINE; isa < PLUMB_ISA_COUNT; isa++) {
        if (plumb_isa_available(isa)) {
            plumb_image *other = render_afresh(isa, 4);
            cr_expect_arr_eq(other->pixels, first->pixels, (size_t)70 * 70 * 4);
            plumb_image_destroy(other);
        }
    }
    plumb_image_destroy(first);
}
