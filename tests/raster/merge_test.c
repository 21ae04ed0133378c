// What survives of several surfaces: culling, depth, discard, stencil and blending.
#include "raster/stage.h"
#include "support/isas.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static plumb_vec4 red(float level, float alpha)
{
    return (plumb_vec4){level, 0, 0, alpha};
}

static actor add_glass(stage *s, float depth, plumb_vec4 color)
{
    const actor a = stage_add_sheet(s, depth, color);
    a.state->writes |= PLUMB_WRITES_ALPHA;
    return a;
}

static void draw_and_expect(stage *s, float level)
{
    stage_draw(s);
    expect_red_everywhere(s, level, 0);
}

Test(merge, clockwise_is_the_front_and_a_mirror_swaps_the_culled_side)
{
    stage *s = stage_create(8, 8);
    const actor a = stage_add_sheet(s, 0.5f, red(1, 1));
    a.params->shows = SHOW_FRONT_FACING;
    a.state->cull = PLUMB_CULL_BACK;
    draw_and_expect(s, 1);
    a.state->cull = PLUMB_CULL_FRONT;
    draw_and_expect(s, 0);
    a.draw->transform.columns[0].x = -1;
    draw_and_expect(s, 1);

    for (uint32_t i = 0; i < 6; i++) {
        a.mesh->indices[i] = 5 - i;
    }
    a.state->cull = PLUMB_CULL_BACK;
    draw_and_expect(s, 2);
    stage_destroy(s);
}

Test(merge, the_nearest_wins_and_only_it_is_shaded)
{
    static const float depths[] = {0.1f, 0.3f, 0.9f, 0.5f};
    atomic_long shaded = 0;
    stage *s = stage_create(70, 33);
    for (int i = 0; i < 4; i++) {
        stage_add_sheet(s, depths[i], red((float)i, 1)).params->shaded = &shaded;
    }
    draw_and_expect(s, 2);
    cr_expect_eq(shaded, 70 * 33);
    stage_destroy(s);
}

Test(merge, the_later_of_two_at_one_depth_wins)
{
    stage *s = stage_create(8, 8);
    stage_add_sheet(s, 0.5f, red(1, 1));
    stage_add_sheet(s, 0.5f, red(2, 1));
    draw_and_expect(s, 2);
    stage_destroy(s);
}

Test(merge, depth_is_tested_at_each_sample)
{
    stage *s = stage_create(8, 2);
    s->frame.samples = 4;
    stage_add_sheet(s, 4.25f / 8, red(0, 1));
    const actor slope = stage_add_sheet(s, 0, red(1, 1));
    for (int i = 0; i < 6; i++) {
        slope.mesh->positions[i].z = slope.mesh->uvs[i].x;
    }
    for (int late = 0; late < 2; late++) {
        slope.state->writes |= late ? PLUMB_WRITES_DISCARD : 0;
        stage_draw(s);
        // They cross a quarter into pixel 4, which leaves one sample on the left.
        cr_expect_eq(stage_pixel(s, 4, 0).x, 0.75f);
        cr_expect_eq(stage_total(s), 2 * 3.75);
    }
    stage_destroy(s);
}

Test(merge, a_discarded_fragment_writes_neither_colour_nor_depth)
{
    stage *s = stage_create(10, 2);
    const actor front = stage_add_sheet(s, 0.9f, red(1, 1));
    front.state->writes |= PLUMB_WRITES_DISCARD;
    front.params->discard_below_u = 0.3f;
    add_glass(s, 0.5f, red(10, 1));
    stage_draw(s);
    cr_expect_eq(stage_total(s), 2 * (3 * 10 + 7 * 1));
    stage_destroy(s);
}

Test(merge, a_shader_may_set_the_depth)
{
    stage *s = stage_create(8, 8);
    stage_add_sheet(s, 0.5f, red(1, 1));
    const actor moved = stage_add_sheet(s, 0.1f, red(2, 1));
    moved.state->writes |= PLUMB_WRITES_DEPTH;
    moved.params->depth = 0.6f;
    draw_and_expect(s, 2);
    moved.params->depth = 0.4f;
    draw_and_expect(s, 1);
    stage_destroy(s);
}

Test(merge, each_blend_mode_follows_its_formula)
{
    const float c = 0.5f;
    const float a = 0.25f;
    const float d = 0.75f;
    const float expected[] = {[PLUMB_BLEND_MIX] = a * c + (1 - a) * d,
                              [PLUMB_BLEND_ADD] = d + a * c,
                              [PLUMB_BLEND_SUB] = d - a * c,
                              [PLUMB_BLEND_MUL] = c * d,
                              [PLUMB_BLEND_PREMUL_ALPHA] = c + (1 - a) * d};
    stage *s = stage_create(9, 9);
    s->frame.environment.background.x = d;
    const actor glass = add_glass(s, 0.5f, red(c, a));
    for (plumb_blend blend = 0; blend < PLUMB_COUNT(expected); blend++) {
        glass.state->blend = blend;
        draw_and_expect(s, expected[blend]);
    }
    stage_destroy(s);
}

Test(merge, glass_is_drawn_by_priority_then_from_far_to_near)
{
    stage *s = stage_create(8, 8);
    const actor near = add_glass(s, 0.9f, red(1, 0.5f));
    const actor far = add_glass(s, 0.1f, red(0, 0.5f));
    near.draw->sort_center.z = -1;
    far.draw->sort_center.z = -2;
    draw_and_expect(s, 0.5f);
    far.material->priority = 1;
    draw_and_expect(s, 0.25f);
    near.state->depth_draw = PLUMB_DEPTH_DRAW_ALWAYS;
    draw_and_expect(s, 0.5f);
    stage_destroy(s);
}

Test(merge, the_depth_test_can_be_disabled_or_inverted)
{
    stage *s = stage_create(8, 8);
    stage_add_sheet(s, 0.5f, red(1, 1));
    const actor behind = add_glass(s, 0.1f, red(2, 1));
    draw_and_expect(s, 1);
    behind.state->depth_test = PLUMB_DEPTH_TEST_DISABLED;
    draw_and_expect(s, 2);
    add_glass(s, 0.9f, red(3, 1)).state->depth_test = PLUMB_DEPTH_TEST_INVERTED;
    behind.state->depth_test = PLUMB_DEPTH_TEST_INVERTED;
    draw_and_expect(s, 2);
    stage_destroy(s);
}

Test(merge, the_stencil_masks_later_draws)
{
    stage *s = stage_create(70, 4);
    stage_add_rectangle(s, (plumb_vec2){0, 0}, (plumb_vec2){5, 4}, 0.1f, red(0, 1)).state->stencil =
        (plumb_stencil){.write = true, .reference = 3};
    const actor reader = add_glass(s, 0.5f, red(1, 1));
    reader.state->stencil =
        (plumb_stencil){.read = true, .compare = PLUMB_STENCIL_EQUAL, .reference = 3};
    stage_draw(s);
    cr_expect_eq(stage_total(s), 5 * 4);
    reader.state->stencil.compare = PLUMB_STENCIL_GREATER;
    stage_draw(s);
    cr_expect_eq(stage_total(s), 65 * 4);
    stage_destroy(s);
}

static actor add_soup(stage *s, uint32_t triangles, float alpha, dice *d)
{
    const actor a = stage_add(s, PLUMB_TRIANGLES, 3 * triangles, 3 * triangles);
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        const float reach = i % 30 < 3 ? 60 : 5;
        const plumb_vec3 from = i % 3 ? a.mesh->positions[i - i % 3] : (plumb_vec3){50, 40, 0};
        const float spread = i % 3 ? reach : 50;
        a.mesh->positions[i].x = from.x + roll(d, -spread, spread);
        a.mesh->positions[i].y = from.y + roll(d, -spread, spread);
        a.mesh->positions[i].z = roll(d, -0.1f, 1.1f);
        a.mesh->colors[i] = red(roll(d, 0, 1), alpha);
        a.mesh->uvs[i].x = roll(d, 0, 1);
    }
    return a;
}

static plumb_vec4 *copy_of_picture(const stage *s, size_t *size)
{
    *size = (size_t)s->frame.width * s->frame.height * sizeof(plumb_vec4);
    plumb_vec4 *copy = malloc(*size);
    cr_assert_not_null(copy);
    return memcpy(copy, s->picture->pixels, *size);
}

// Batches mix the quads of many triangles; none may overtake another.
Test(merge, the_triangles_of_one_draw_blend_in_order)
{
    enum {
        TRIANGLES = 150
    };
    stage *s = stage_create(100, 80);
    const actor a = add_soup(s, TRIANGLES, 0.5f, &(dice){1, 0});
    a.state->writes |= PLUMB_WRITES_ALPHA;
    s->frame.environment.background.y = 1;
    static float expected[100 * 80];
    a.mesh->index_count = 3;
    for (uint32_t i = 0; i < 3 * TRIANGLES; i += 3) {
        memcpy(a.mesh->indices, (uint32_t[]){i, i + 1, i + 2}, 3 * sizeof(uint32_t));
        stage_draw(s);
        for (int p = 0; p < 100 * 80; p++) {
            expected[p] = stage_pixel(s, p, 0).x + expected[p] * stage_pixel(s, p, 0).y;
        }
    }
    memcpy(a.mesh->indices, (uint32_t[]){0, 1, 2}, 3 * sizeof(uint32_t));
    a.mesh->index_count = 3 * TRIANGLES;
    FOR_EACH_ISA(isa)
    {
        s->isa = isa;
        stage_draw(s);
        int wrong = 0;
        for (int p = 0; p < 100 * 80; p++) {
            wrong += stage_pixel(s, p, 0).x != expected[p];
        }
        cr_expect_eq(wrong, 0, "%s", plumb_isa_name(isa));
    }
    stage_destroy(s);
}

Test(merge, resolving_visibility_first_changes_nothing)
{
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = stage_create(100, 80);
        s->frame.samples = samples;
        const actor a = add_soup(s, 2000, 1, &(dice){2, 0});
        stage_draw(s);
        size_t size = 0;
        plumb_vec4 *first = copy_of_picture(s, &size);
        a.state->writes |= PLUMB_WRITES_DISCARD;
        a.params->discard_below_u = -1e30f;
        stage_draw(s);
        cr_expect_gt(stage_total(s), 1000);
        cr_expect_arr_eq(s->picture->pixels, first, size);
        free(first);
        stage_destroy(s);
    }
}

Test(merge, threads_and_lane_width_change_no_bit_of_the_linear_picture)
{
    stage *s = stage_create(101, 83);
    s->frame.samples = 4;
    dice d = {3, 0};
    add_soup(s, 9000, 1, &d);
    const actor cutout = add_soup(s, 3000, 1, &d);
    cutout.state->writes |= PLUMB_WRITES_DISCARD;
    cutout.params->discard_below_u = 0.5f;
    add_soup(s, 3000, 0.3f, &d).state->writes |= PLUMB_WRITES_ALPHA;
    stage_draw(s);
    size_t size = 0;
    plumb_vec4 *first = copy_of_picture(s, &size);
    FOR_EACH_ISA(isa)
    {
        s->isa = isa;
        s->threads += 2;
        stage_draw(s);
        cr_expect_arr_eq(s->picture->pixels, first, size, "%s", plumb_isa_name(isa));
    }
    free(first);
    stage_destroy(s);
}
