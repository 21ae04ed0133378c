// Which samples a triangle covers, against the rules of Direct3D 11.3, section 3.4.
#include "raster/stage.h"
#include "support/isas.h"

#include <criterion/criterion.h>
#include <math.h>

static const plumb_vec4 white = {1, 1, 1, 1};

Test(coverage, a_centre_on_an_edge_belongs_to_the_top_or_left_one)
{
    stage *s = stage_create(8, 8);
    stage_add_rectangle(s, (plumb_vec2){1.5f, 2.5f}, (plumb_vec2){4.5f, 4.5f}, 0.5f, white);
    stage_draw(s);
    cr_expect_eq(stage_total(s), 6);
    cr_expect_eq(stage_pixel(s, 1, 2).x, 1);
    cr_expect_eq(stage_pixel(s, 3, 3).x, 1);
    stage_destroy(s);
}

Test(coverage, positions_snap_to_a_256th_of_a_pixel)
{
    const float shifts[] = {0.4f / 256, 0.6f / 256};
    for (int i = 0; i < 2; i++) {
        stage *s = stage_create(8, 8);
        stage_add_rectangle(s, (plumb_vec2){1.5f + shifts[i], 0}, (plumb_vec2){4, 1}, 0.5f, white);
        stage_draw(s);
        cr_expect_eq(stage_pixel(s, 1, 0).x, i == 0);
        stage_destroy(s);
    }
}

// The fill rule is the same as moving the sample a hair to the right and far less down. Doubles
// hold all of this exactly.
static bool covers(const plumb_vec3 corners[3], double x, double y)
{
    int positive = 0;
    int negative = 0;
    for (int i = 0; i < 3; i++) {
        const plumb_vec3 a = corners[i];
        const plumb_vec3 b = corners[(i + 1) % 3];
        double side = ((double)b.x - a.x) * (y - a.y) - ((double)b.y - a.y) * (x - a.x);
        side = side != 0 ? side : a.y - b.y;
        side = side != 0 ? side : b.x - a.x;
        positive += side > 0;
        negative += side < 0;
    }
    return positive == 3 || negative == 3;
}

static float covered_share(const plumb_vec3 corners[3], int x, int y, int samples)
{
    static const double four[4][2] = {
        {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    if (samples == 1) {
        return covers(corners, x + 0.5, y + 0.5);
    }
    float share = 0;
    for (int i = 0; i < 4; i++) {
        share += 0.25f * (float)covers(corners, x + four[i][0], y + four[i][1]);
    }
    return share;
}

// From specks to ones that fill the guard band, often with corners on the grid of samples.
static void roll_triangle(dice *d, plumb_vec3 corners[3])
{
    static const float reaches[] = {1.5f, 6, 90, 15000};
    static const float grids[] = {2, 8, 256};
    const float reach = reaches[d->seed % 4];
    const float grid = grids[d->seed % 3];
    for (int i = 0; i < 3; i++) {
        const float x = roll(d, -reach, reach);
        const float y = roll(d, -reach, reach);
        corners[i] = (plumb_vec3){64 + rintf(x * grid) / grid, 64 + rintf(y * grid) / grid, 0.5f};
    }
}

Test(coverage, random_triangles_cover_what_the_rule_says)
{
    FOR_EACH_ISA(isa)
    {
        for (uint32_t seed = 0; seed < 120; seed++) {
            plumb_vec3 corners[3];
            roll_triangle(&(dice){seed, 0}, corners);
            stage *s = stage_create(128, 128);
            s->isa = isa;
            s->frame.samples = seed % 5 < 2 ? 4 : 1;
            const actor a = stage_add_triangles(s, corners, 3);
            if (seed % 7 < 3) {
                count_coverage(a);
            }
            stage_draw(s);
            int wrong = 0;
            for (int i = 0; i < 128 * 128; i++) {
                wrong += stage_pixel(s, i, 0).x !=
                         covered_share(corners, i % 128, i / 128, s->frame.samples);
            }
            cr_assert_eq(wrong, 0, "seed %u, %s", seed, plumb_isa_name(isa));
            stage_destroy(s);
        }
    }
}

// A grid that overlaps the frame on all sides, shaken too little to fold.
static actor add_shaken_grid(stage *s, uint32_t cells, dice *d)
{
    const uint32_t side = cells + 1;
    const actor a = stage_add(s, PLUMB_TRIANGLES, side * side, 6 * cells * cells);
    const float step = ((float)s->frame.width + 2) / ((float)cells - 2);
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t row = i / side;
        const float x = (float)(i % side) - 1 + roll(d, -0.2f, 0.2f);
        const float y = (float)row - 1 + roll(d, -0.2f, 0.2f);
        a.mesh->positions[i] = (plumb_vec3){x * step - 1, y * step - 1, 0.5f};
    }
    for (uint32_t i = 0; i < cells * cells; i++) {
        const uint32_t at = i / cells * side + i % cells;
        const uint32_t two[6] = {at, at + 1, at + side + 1, at, at + side + 1, at + side};
        memcpy(&a.mesh->indices[6 * i], two, sizeof two);
    }
    return a;
}

// The finest grid is a large mesh, and puts more triangles in a tile than it holds at once.
Test(coverage, a_mesh_covers_each_sample_once)
{
    static const uint32_t cells[] = {4, 23, 70, 200};
    for (uint32_t seed = 0; seed < 16; seed++) {
        stage *s = stage_create(99, 77);
        s->threads = 3;
        s->frame.samples = seed & 4 ? 4 : 1;
        const actor a = add_shaken_grid(s, cells[seed % 4], &(dice){seed, 0});
        if (seed & 8) {
            count_coverage(a);
        }
        stage_draw(s);
        expect_red_everywhere(s, 1, seed);
        stage_destroy(s);
    }
}

// An octahedron around the camera: every ray leaves it once, and most of its faces are clipped.
Test(coverage, clipping_leaves_no_cracks_and_no_overlaps)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        dice d = {seed, 0};
        stage *s = stage_create(67, 41);
        s->frame.samples = seed % 2 ? 4 : 1;
        s->frame.camera.fov_degrees = seed % 3 ? 90 : 0.2f;
        const actor a = stage_add(s, PLUMB_TRIANGLES, 6, 24);
        for (uint32_t i = 0; i < 6; i++) {
            float tip[3] = {0};
            tip[i / 2] = (i % 2 ? -1.0f : 1.0f) * exp2f(roll(&d, 0, 11));
            a.mesh->positions[i] = (plumb_vec3){tip[0], tip[1], tip[2]};
        }
        for (uint32_t i = 0; i < 24; i++) {
            a.mesh->indices[i] = i % 3 * 2 + (i / 3 >> i % 3 & 1);
        }
        const float pitch = roll(&d, 0, 360);
        const float yaw = roll(&d, 0, 360);
        a.draw->transform = plumb_mat4_from_euler((plumb_vec3){0}, (plumb_vec3){pitch, yaw, 0},
                                                  (plumb_vec3){1, 1, 1});
        place_in_world(a);
        count_coverage(a);
        stage_draw(s);
        expect_red_everywhere(s, 1, seed);
        stage_destroy(s);
    }
}

Test(coverage, the_near_and_far_planes_cut_a_floor_where_arithmetic_says)
{
    stage *s = stage_create(64, 64);
    s->frame.camera.near = 2;
    s->frame.camera.far = 8;
    place_in_world(
        stage_add_triangles(s, (plumb_vec3[]){{-900, -1, 9}, {0, -1, -900}, {900, -1, 9}}, 3));
    stage_draw(s);
    // A point at distance d is 32 / d pixels below the middle.
    for (int y = 0; y < 64; y++) {
        cr_expect_eq(stage_pixel(s, 5, y).x, y >= 32 + 4 && y < 32 + 16, "row %d", y);
    }
    stage_destroy(s);
}

Test(coverage, a_huge_triangle_fills_the_frame)
{
    for (int power = 4; power <= 36; power += 4) {
        const float far = powf(10, (float)power);
        stage *s = stage_create(70, 70);
        count_coverage(stage_add_triangles(
            s, (plumb_vec3[]){{-far, -far, 0.5f}, {far, -far / 3, 0.5f}, {0, far, 0.5f}}, 3));
        stage_draw(s);
        expect_red_everywhere(s, 1, (uint32_t)power);
        stage_destroy(s);
    }
}

Test(coverage, degenerate_and_non_finite_triangles_draw_nothing)
{
    const plumb_vec3 corners[] = {
        {0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f},
        {4.5f, 4.5f, 0.5f}, {7.5f, 7.5f, 0.5f}, {0, 0, 0.5f},       {8, 0, 0.5f},
        {NAN, 8, 0.5f},     {0, 0, 0.5f},       {8, 0, 0.5f},       {0, INFINITY, 0.5f},
        {0, 0, NAN},        {8, 0, 0.5f},       {0, 8, 0.5f},
    };
    stage *s = stage_create(8, 8);
    stage_add_triangles(s, corners, PLUMB_COUNT(corners));
    stage_draw(s);
    expect_red_everywhere(s, 0, 0);
    stage_destroy(s);
}

Test(coverage, the_widest_frame_is_covered_to_its_ends)
{
    stage *s = stage_create(PLUMB_MAX_IMAGE_SIZE, 3);
    count_coverage(
        stage_add_rectangle(s, (plumb_vec2){-1e6f, -1e6f}, (plumb_vec2){1e6f, 1e6f}, 0.5f, white));
    stage_draw(s);
    expect_red_everywhere(s, 1, 0);
    stage_destroy(s);
}

Test(coverage, a_point_is_a_square_of_its_size)
{
    stage *s = stage_create(16, 16);
    const actor a = stage_add(s, PLUMB_POINTS, 1, 1);
    a.mesh->positions[0] = (plumb_vec3){8, 8, 0.5f};
    stage_draw(s);
    cr_expect_eq(stage_total(s), 1);

    a.state->writes |= PLUMB_WRITES_POINT_SIZE;
    a.mesh->uvs[0].x = 4;
    stage_draw(s);
    cr_expect_eq(stage_total(s), 16);

    a.params->shows = SHOW_POINT_COORD;
    stage_draw(s);
    cr_expect_eq(stage_pixel(s, 6, 9).x, 0.125f);
    cr_expect_eq(stage_pixel(s, 6, 9).y, 0.875f);
    stage_destroy(s);
}

Test(coverage, a_line_is_one_pixel_wide_and_survives_clipping)
{
    stage *s = stage_create(128, 128);
    s->frame.samples = 4;
    const actor a = stage_add(s, PLUMB_LINES, 2, 2);
    a.state->cull = PLUMB_CULL_FRONT;
    a.mesh->positions[0] = (plumb_vec3){10, 10, 0.5f};
    a.mesh->positions[1] = (plumb_vec3){70.3f, 89.8f, 0.5f};
    stage_draw(s);
    cr_expect_float_eq(stage_total(s), 100, 1.5);

    // Half of this one is nearer than the near plane.
    a.mesh->positions[0] = (plumb_vec3){10, 5.5f, 0.5f};
    a.mesh->positions[1] = (plumb_vec3){110, 5.5f, 1.5f};
    stage_draw(s);
    cr_expect_eq(stage_total(s), 50);
    stage_destroy(s);
}
