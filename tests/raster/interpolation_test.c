// What a fragment is given, against the geometry of the ray through its pixel.
#include "raster/stage.h"

#include <criterion/criterion.h>
#include <math.h>

// A floor one metre below the camera, reaching behind it, whose UV is its x and z.
static actor add_floor(stage *s, float reach)
{
    const plumb_vec3 corners[3] = {{-reach, -1, 10}, {0, -1, -reach}, {reach, -1, 10}};
    const actor a = stage_add_triangles(s, corners, 3);
    for (int i = 0; i < 3; i++) {
        a.mesh->uvs[i] = (plumb_vec2){corners[i].x, corners[i].z};
    }
    place_in_world(a);
    return a;
}

// The distance along -Z at which row y of a square frame meets that floor.
static double floor_distance(int y, int size)
{
    return 0.5 * size / (y + 0.5 - 0.5 * size);
}

Test(interpolation, varyings_are_perspective_correct_up_to_the_horizon)
{
    stage *s = stage_create(200, 200);
    add_floor(s, 2000).params->shows = SHOW_UV;
    stage_draw(s);
    double worst_pixels = 0;
    for (int y = 101; y < 200; y++) {
        for (int x = 0; x < 200; x++) {
            const plumb_vec4 uv = stage_pixel(s, x, y);
            worst_pixels = fmax(worst_pixels, fabs(100 + 100 * uv.x / -uv.y - (x + 0.5)));
            worst_pixels = fmax(worst_pixels, fabs(100 + 100 / -uv.y - (y + 0.5)));
        }
    }
    cr_expect_lt(worst_pixels, 0.05);
    stage_destroy(s);
}

Test(interpolation, depth_is_reversed_and_fragcoord_starts_top_left)
{
    stage *s = stage_create(200, 200);
    add_floor(s, 2000).params->shows = SHOW_FRAGCOORD;
    stage_draw(s);
    const double d = floor_distance(170, 200);
    cr_expect_eq(stage_pixel(s, 131, 170).x, 131.5f);
    cr_expect_eq(stage_pixel(s, 131, 170).y, 170.5f);
    cr_expect_float_eq(stage_pixel(s, 131, 170).z, 0.05 * (4000 - d) / (d * (4000 - 0.05)), 3e-6);
    stage_destroy(s);
}

Test(interpolation, a_value_that_all_corners_share_arrives_exactly)
{
    stage *s = stage_create(100, 100);
    const actor a = add_floor(s, 2000);
    for (int i = 0; i < 3; i++) {
        a.mesh->colors[i].x = 3.7f;
    }
    stage_draw(s);
    cr_expect_eq(stage_total(s), 5000 * (double)3.7f);
    stage_destroy(s);
}

Test(interpolation, a_flat_varying_is_the_first_corners_even_if_clipped_away)
{
    stage *s = stage_create(40, 40);
    const actor a = add_floor(s, 2000);
    a.params->shows = SHOW_FLAT_COLOR;
    a.mesh->colors[0].x = 7;
    for (int winding = 0; winding < 2; winding++) {
        a.mesh->indices[1] = 1 + winding;
        a.mesh->indices[2] = 2 - winding;
        stage_draw(s);
        cr_expect_eq(stage_total(s), 7 * 800);
    }
    stage_destroy(s);
}

Test(interpolation, a_lone_pixel_gets_derivatives_from_its_helpers)
{
    stage *s = stage_create(16, 16);
    stage_add_rectangle(s, (plumb_vec2){5.25f, 6}, (plumb_vec2){5.75f, 7}, 0.5f, (plumb_vec4){0})
        .params->shows = SHOW_UV_DERIVATIVES;
    stage_draw(s);
    cr_expect_eq(stage_pixel(s, 5, 6).x, 2);
    cr_expect_eq(stage_pixel(s, 5, 6).y, 1);
    cr_expect_eq(stage_total(s), 2);
    stage_destroy(s);
}

Test(interpolation, derivatives_span_aligned_quads)
{
    stage *s = stage_create(64, 64);
    add_floor(s, 2000).params->shows = SHOW_UV_DERIVATIVES;
    stage_draw(s);
    const double step = floor_distance(40, 64) - floor_distance(41, 64);
    cr_expect_float_eq(stage_pixel(s, 9, 40).y, step, 2e-3);
    cr_expect_float_eq(stage_pixel(s, 9, 41).y, step, 2e-3);
    cr_expect_float_eq(stage_pixel(s, 9, 41).x, floor_distance(41, 64) / 32, 2e-3);
    stage_destroy(s);
}

Test(interpolation, multisampling_shades_at_the_centre_even_if_it_is_uncovered)
{
    stage *s = stage_create(4, 4);
    s->frame.samples = 4;
    stage_add_rectangle(s, (plumb_vec2){0, 0}, (plumb_vec2){0.25f, 4}, 0.5f, (plumb_vec4){0})
        .params->shows = SHOW_UV;
    stage_draw(s);
    // One sample of four is covered, and u reaches 2 at the centre.
    cr_expect_eq(stage_pixel(s, 0, 0).x, 0.5f);
    stage_destroy(s);
}

Test(interpolation, an_orthographic_camera_ignores_distance)
{
    for (int distance = 1; distance < 1000; distance *= 9) {
        stage *s = stage_create(80, 40);
        s->frame.camera.ortho_size = 4;
        place_in_world(stage_add_rectangle(s, (plumb_vec2){0, 0}, (plumb_vec2){3, 1},
                                           (float)-distance, (plumb_vec4){1, 1, 1, 1}));
        stage_draw(s);
        cr_expect_eq(stage_total(s), 30 * 10);
        cr_expect_eq(stage_pixel(s, 69, 10).x, 1);
        stage_destroy(s);
    }
}

Test(interpolation, vertex_sees_the_instance_and_fragment_the_node)
{
    stage *s = stage_create(80, 40);
    s->frame.camera.ortho_size = 4;
    const actor a = stage_add_rectangle(s, (plumb_vec2){0, 0}, (plumb_vec2){1, 1}, -1,
                                        (plumb_vec4){1, 1, 1, 1});
    place_in_world(a);
    plumb_instance instances[3];
    for (int i = 0; i < 3; i++) {
        instances[i] = (plumb_instance){.transform = plumb_mat4_identity(),
                                        .color = {0.25f * (float)i, 1, 1, 1}};
        instances[i].transform.columns[3].x = 2 * (float)i;
    }
    a.draw->instances = instances;
    a.draw->instance_count = 3;
    a.draw->transform.columns[3].x = -3;
    stage_draw(s);
    cr_expect_eq(stage_total(s), 100 * (0 + 0.25 + 0.5));

    a.params->shows = SHOW_ORIGINS;
    a.state->reads |= PLUMB_READS_PLACEMENT;
    stage_draw(s);
    const plumb_vec4 third = stage_pixel(s, 55, 15);
    cr_expect(third.x == 1 && third.y == -3 && third.z == 2);
    stage_destroy(s);
}
