#include "decal/scorch.h"
#include "raster/canvas.h"
#include "scene/context.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum {
    SEEDS = 1000,
    SIDE = 24,
    TEXELS = SIDE * SIDE,
};

#define SCENE                                                                                      \
    "{'format': 1, 'size': [64, 64], 'materials': {'mark': 'scorch'},"                             \
    " 'passes': [{'material': 'mark'}]}"

typedef struct mark {
    uint8_t alphas[TEXELS];
} mark;

static mark paint(const plumb_subject *subject, float seed)
{
    plumb_material material = subject->frame.materials[0];
    plumb_scorch_params params = *(const plumb_scorch_params *)material.params;
    params.seed = seed;
    material.params = &params;
    uint8_t texels[TEXELS][4];
    plumb_image image = {SIDE, SIDE, PLUMB_RGBA8, texels};
    cr_assert_eq(plumb_canvas_paint(subject->renderer, &subject->frame, &material, &image, NULL),
                 PLUMB_OK);
    mark painted;
    for (int i = 0; i < TEXELS; i++) {
        painted.alphas[i] = texels[i][3];
    }
    return painted;
}

// From the middle, where the picture's edge is 1.
static double radius_of(int texel, int side)
{
    const int row = texel / side;
    return hypot((texel % side + 0.5) / side * 2 - 1, (row + 0.5) / side * 2 - 1);
}

static bool has_dark_middle_and_clear_rim(const mark *painted)
{
    bool sound = true;
    for (int i = 0; i < TEXELS; i++) {
        const double radius = radius_of(i, SIDE);
        sound &= radius < 0.95 || painted->alphas[i] == 0;
        sound &= radius > 0.1 || painted->alphas[i] > 128;
    }
    return sound;
}

// By an eighth of the whole range somewhere, which anyone would see.
static bool differ_visibly(const mark *a, const mark *b)
{
    for (int i = TEXELS / 3; i < TEXELS; i++) {
        if (abs(a->alphas[i] - b->alphas[i]) >= 32) {
            return true;
        }
    }
    return false;
}

static void check_seeds(float step)
{
    static mark marks[SEEDS];
    plumb_subject subject;
    cr_assert_eq(plumb_shot_subject(test_context(), load_shot(SCENE, NULL), (plumb_region){0},
                                    &subject, NULL),
                 PLUMB_OK);
    int unsound = 0, alike = 0;
    for (int i = 0; i < SEEDS; i++) {
        marks[i] = paint(&subject, (float)i * step);
        unsound += !has_dark_middle_and_clear_rim(&marks[i]);
        for (int earlier = 0; earlier < i; earlier++) {
            alike += !differ_visibly(&marks[i], &marks[earlier]);
        }
    }
    cr_expect_eq(unsound, 0, "%d marks", unsound);
    cr_expect_eq(alike, 0, "%d pairs", alike);
}

Test(scorch, a_thousand_whole_seeds_differ_and_fade_to_nothing_at_the_rim)
{
    check_seeds(1);
}

Test(scorch, so_do_a_thousand_seeds_between_0_and_1)
{
    check_seeds(1.0f / SEEDS);
}

Test(scorch, the_seed_picks_the_texel_at_u_seed_and_v_seed_times_a_constant)
{
    plumb_field *first =
        field_of(load_shot(SCENE, WITH_SETS("materials.mark={\"shader\":\"scorch\",\"params\":"
                                            "{\"seed\":0.3}}")),
                 "first");
    // 0.3 * 256 is 76.8, and fract(0.3 * 5.618034) * 256 is 175.5.
    const uint32_t texel = 175 * 256 + 76;
    cr_expect_float_eq(first->values[0].x, plumb_random(1, texel), 0.5 / 255);
    cr_expect_float_eq(first->values[0].y, plumb_random(2, texel), 0.5 / 255);
    cr_expect_float_eq(first->values[0].z, plumb_random(3, texel), 0.5 / 255);
    free(first);
}

Test(scorch, the_rim_is_a_smooth_step_of_the_radius)
{
    plumb_field *rim = field_of(load_shot(SCENE, NULL), "rim");
    double worst = 0;
    for (int i = 0; i < 64 * 64; i++) {
        const double t = fmin(fmax((radius_of(i, 64) - 0.5) / 0.45, 0), 1);
        worst = fmax(worst, fabs(rim->values[i].x - (1 - t * t * (3 - 2 * t))));
    }
    cr_expect_lt(worst, 1e-5);
    free(rim);
}

// What radiates changes far more around a circle than along a ray.
Test(scorch, smudges_radiate_from_the_middle)
{
    enum {
        WIDE = 256,
        REACH = 64,
        STEP = 3
    };
    plumb_field *field = field_of(load_shot(SCENE, WITH_SETS("size=[256,256]")), "smudges");
    double around = 0, along = 0;
    for (int degrees = 0; degrees < 360; degrees++) {
        const double c = cos(degrees * 0.0174533), s = sin(degrees * 0.0174533);
        const int x = (int)(WIDE / 2.0 + REACH * c), y = (int)(WIDE / 2.0 + REACH * s);
        const int dx = (int)lround(STEP * c), dy = (int)lround(STEP * s);
        const double here = field->values[y * WIDE + x].x;
        along += fabs(field->values[(y + dy) * WIDE + x + dx].x - here);
        around += fabs(field->values[(y + dx) * WIDE + x - dy].x - here);
    }
    cr_expect_gt(around, 2 * along, "%g and %g", around, along);
    free(field);
}
