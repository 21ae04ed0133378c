// What the geometry stage culls, puts off or reorders must never show.
#include "raster/bins.h"
#include "raster/frame_limits.h"
#include "raster/stage.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 150,
    HEIGHT = 90,
    COPIES = 260,
    LONG_MESH = 9000, // triangles; more than a chunk
};

static plumb_vec4 any_color(dice *d)
{
    return (plumb_vec4){roll(d, 0, 1), roll(d, 0, 1), roll(d, 0, 1), 1};
}

// Triangles with corners of their own. Every fourth repeats the one before it, to tie in depth.
static actor add_litter(stage *s, dice *d, uint32_t triangles, float spread, float size)
{
    const actor a = stage_add(s, PLUMB_TRIANGLES, 3 * triangles, 3 * triangles);
    place_in_world(a);
    plumb_vec3 center = {0};
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        if (i % 3 == 0) {
            center = (plumb_vec3){roll(d, -spread, spread), roll(d, -spread, spread),
                                  roll(d, -spread, spread)};
        }
        const plumb_vec3 reach = {roll(d, -size, size), roll(d, -size, size), roll(d, -size, size)};
        a.mesh->positions[i] =
            i / 3 % 4 == 3 ? a.mesh->positions[i - 3] : plumb_vec3_add(center, reach);
        a.mesh->colors[i] = any_color(d);
        a.mesh->uvs[i].x = roll(d, 0, 1);
    }
    return a;
}

static void cut_holes(actor a)
{
    a.state->writes |= PLUMB_WRITES_DISCARD;
    a.params->discard_below_u = 0.4f;
}

static void scatter_copies(plumb_instance *copies, dice *d)
{
    for (int i = 0; i < COPIES; i++) {
        const plumb_vec3 place = {roll(d, -12, 12), roll(d, -8, 8), roll(d, -14, 1)};
        copies[i] =
            (plumb_instance){plumb_mat4_from_euler(place, (plumb_vec3){0, roll(d, 0, 360), 0},
                                                   (plumb_vec3){1, 1, 1}),
                             any_color(d),
                             {0, 0, 0, 0}};
    }
}

static void expect_same_when_drawn_again(stage *s, uint32_t seed)
{
    const size_t size = (size_t)WIDTH * HEIGHT * sizeof(plumb_vec4);
    void *before = malloc(size);
    cr_assert_not_null(before);
    memcpy(before, s->picture->pixels, size);
    stage_draw(s);
    cr_expect(memcmp(before, s->picture->pixels, size) == 0, "seed %u", seed);
    cr_expect_gt(stage_total(s), 500);
    free(before);
}

// A traced material has every vertex shaded at once, and its triangles drawn in order.
Test(geometry, culling_and_reordering_change_no_bit)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        stage *s = stage_create(WIDTH, HEIGHT);
        s->frame.samples = seed % 2 ? 4 : 1;
        s->threads = 1 + (int)seed / 2;
        plumb_instance copies[COPIES];
        scatter_copies(copies, &(dice){seed + 100, 0});
        for (uint32_t i = 0; i < 4; i++) {
            // Each shape comes twice, in other colours, so that draws tie too.
            const actor a = add_litter(s, &(dice){2 * seed + i / 2, 0}, 20, 1, 0.4f);
            for (uint32_t vertex = 0; vertex < a.mesh->vertex_count; vertex++) {
                a.mesh->colors[vertex].y = (float)i;
            }
            a.draw->instances = copies;
            a.draw->instance_count = COPIES;
            a.state->cull = i < 2 ? PLUMB_CULL_BACK : PLUMB_CULL_DISABLED;
            if (i > 0) {
                cut_holes(a);
            }
        }
        stage_draw(s);
        for (int i = 0; i < 4; i++) {
            s->materials[i].traced = true;
        }
        expect_same_when_drawn_again(s, seed);
        stage_destroy(s);
    }
}

Test(geometry, where_a_mesh_stores_its_vertices_does_not_show)
{
    stage *s = stage_create(WIDTH, HEIGHT);
    const actor a = add_litter(s, &(dice){1, 0}, LONG_MESH, 8, 0.2f);
    stage_draw(s);
    // Swaps every other vertex with its like at the far end.
    plumb_mesh *mesh = a.mesh;
    for (uint32_t i = 0, j = mesh->vertex_count - 1; i < j; i += 2, j -= 2) {
        const plumb_vec3 position = mesh->positions[i];
        const plumb_vec4 color = mesh->colors[i];
        mesh->positions[i] = mesh->positions[j];
        mesh->colors[i] = mesh->colors[j];
        mesh->positions[j] = position;
        mesh->colors[j] = color;
        mesh->indices[i] = j;
        mesh->indices[j] = i;
    }
    expect_same_when_drawn_again(s, 1);
    stage_destroy(s);
}

Test(geometry, what_a_nearer_cutout_hides_is_not_shaded)
{
    stage *s = stage_create(WIDTH, HEIGHT);
    atomic_long hidden = 0;
    stage_add_sheet(s, 0.2f, (plumb_vec4){2, 0, 0, 1}).params->shaded = &hidden;
    const actor farther = stage_add_sheet(s, 0.4f, (plumb_vec4){3, 0, 0, 1});
    farther.params->shaded = &hidden;
    farther.state->writes |= PLUMB_WRITES_DISCARD;
    stage_add_sheet(s, 0.6f, (plumb_vec4){1, 0, 0, 1}).state->writes |= PLUMB_WRITES_DISCARD;
    stage_draw(s);
    expect_red_everywhere(s, 1, 0);
    cr_expect_eq(hidden, 0);
    stage_destroy(s);
}

Test(geometry, hidden_triangles_have_no_vertex_shaded)
{
    stage *s = stage_create(WIDTH, HEIGHT);
    atomic_long vertices = 0;
    const actor a = add_litter(s, &(dice){1, 0}, 2 * LONG_MESH, 8, 0.3f);
    a.draw->transform.columns[3].z = -12;
    a.params->vertices_shaded = &vertices;
    stage_draw(s);
    cr_expect_gt(vertices, 0);
    vertices = 0;
    stage_add_sheet(s, 0.9f, (plumb_vec4){1, 0, 0, 1});
    stage_draw(s);
    cr_expect_eq(vertices, 0);
    stage_destroy(s);
}

Test(geometry, a_port_that_moves_vertices_must_say_so)
{
    stage *s = stage_create(WIDTH, HEIGHT);
    const actor a = add_litter(s, &(dice){1, 0}, 20, 3, 2);
    a.params->lift = 0.5f;
    plumb_error err;
    cr_expect_eq(stage_try_draw(s, &err), PLUMB_ERROR_INPUT);
    cr_expect_not_null(strstr(err.message, "PLUMB_WRITES_VERTEX"));
    a.state->writes |= PLUMB_WRITES_VERTEX;
    stage_draw(s);
    stage_destroy(s);
}

Test(geometry, thousands_of_huge_and_non_finite_triangles_leave_the_last_sound_one)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e-40f};
    stage *s = stage_create(70, 8);
    dice d = {1, 0};
    const actor a = stage_add(s, PLUMB_TRIANGLES, 3 * LONG_MESH, 3 * LONG_MESH);
    place_in_world(a);
    for (uint32_t i = 0; i < 3 * LONG_MESH; i++) {
        const float size = i / 3 % 2 ? 1e7f : 300;
        plumb_vec3 *corner = &a.mesh->positions[i];
        *corner = (plumb_vec3){i % 3 == 1 ? size : -size, i % 3 == 2 ? 3 * size : -size / 2, -2};
        corner->x *= 2;
        // A third have a wild coordinate. Those that can be drawn are of the same colour.
        if (i / 3 % 3 == 1) {
            *(i % 2 ? &corner->x : &corner->z) = wild[(int)roll(&d, 0, 5.99f)];
        }
    }
    stage_draw(s);
    expect_red_everywhere(s, 1, d.seed);
    stage_destroy(s);
}

Test(geometry, too_many_instances_or_triangles_are_refused_before_any_is_read)
{
    stage *s = stage_create(WIDTH, HEIGHT);
    const actor a = stage_add(s, PLUMB_TRIANGLES, 3, 3 * 1024);
    plumb_error err;
    a.draw->name = "gravel";
    a.draw->instances = &(plumb_instance){0};
    a.draw->instance_count = PLUMB_MAX_FRAME_INSTANCES + 1;
    cr_expect_eq(stage_try_draw(s, &err), PLUMB_ERROR_LIMIT);
    cr_expect_str_eq(err.message, "object \"gravel\" takes the frame to 16777217 instances, past "
                                  "the limit of 16777216");
    a.draw->instance_count = PLUMB_MAX_FRAME_PRIMITIVES / 1024 + 1;
    cr_expect_eq(stage_try_draw(s, &err), PLUMB_ERROR_LIMIT);
    cr_expect_not_null(strstr(err.message, "1073742848 triangles"));
    stage_destroy(s);
}

Test(geometry, nothing_is_kept_past_the_limit_of_memory)
{
    const size_t mebibyte = (size_t)1 << 20;
    plumb_arena arena = {0};
    atomic_size_t taken = PLUMB_MAX_GEOMETRY_BYTES - 3 * mebibyte;
    plumb_binner *binner = PLUMB_NEW(&arena, plumb_binner, 1);
    cr_assert_not_null(binner);
    binner->arena = &arena;
    binner->pass_bytes = &taken;
    cr_expect_not_null(plumb_binner_add_set(binner, NULL, 0, 0, 2, mebibyte));
    cr_expect_null(plumb_binner_add_set(binner, NULL, 0, 0, 2, mebibyte));
    cr_expect_eq(binner->status, PLUMB_ERROR_LIMIT);
    plumb_arena_free(&arena);
}
