#include "building/shapes.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

// The shape with its defaults, except for `size` if that is given.
static plumb_status try_shape(const plumb_shape *shape, const plumb_vec3 *size, plumb_mesh **out,
                              plumb_error *err)
{
    float block[16] = {0};
    for (const plumb_param *p = shape->params; p < shape->params + shape->param_count; p++) {
        float *field = block + p->offset / sizeof(float);
        for (int i = 0; p->type == PLUMB_PARAM_FLOAT && i < p->rows; i++) {
            field[i] = (float)p->initial[i];
        }
        if (p->type == PLUMB_PARAM_BOOL) {
            memcpy(field, &(int32_t){(int32_t)p->initial[0]}, sizeof(int32_t));
        }
        if (size && strcmp(p->name, "size") == 0) {
            memcpy(field, size, sizeof *size);
        }
    }
    return shape->generate(block, out, err);
}

static plumb_mesh *make(const plumb_shape *shape, const plumb_vec3 *size)
{
    plumb_mesh *mesh = NULL;
    cr_assert_eq(try_shape(shape, size, &mesh, NULL), PLUMB_OK);
    return mesh;
}

static int role_at(const plumb_mesh *mesh, uint32_t vertex)
{
    return (int)floorf(mesh->uv2s[vertex].y * 0.9999f);
}

// Also checks that each triangle has one role, and runs clockwise round its normal.
static void expect_areas(const plumb_shape *shape, const double expected[PLUMB_ROLE_COUNT])
{
    plumb_mesh *mesh = make(shape, NULL);
    double areas[PLUMB_ROLE_COUNT] = {0};
    for (const uint32_t *t = mesh->indices; t < mesh->indices + mesh->index_count; t += 3) {
        const int role = role_at(mesh, t[0]);
        cr_assert(role == role_at(mesh, t[1]) && role == role_at(mesh, t[2]));
        const plumb_vec3 *p = mesh->positions;
        const plumb_vec3 twice =
            plumb_vec3_cross(plumb_vec3_sub(p[t[2]], p[t[0]]), plumb_vec3_sub(p[t[1]], p[t[0]]));
        areas[role] += plumb_vec3_dot(twice, mesh->normals[t[0]]) / 2;
    }
    for (plumb_role role = 0; role < PLUMB_ROLE_COUNT; role++) {
        if (role != PLUMB_ROLE_FRAME) {
            cr_expect_float_eq(areas[role], expected[role], 1e-3, "role %d: %g", role, areas[role]);
        }
    }
    plumb_mesh_destroy(mesh);
}

Test(shapes, a_room_has_the_areas_of_its_plan)
{
    const double window = 1 * 1.3, door = 2 * (1 * 2 + 0.045 * 2 + 0.045 * 1);
    expect_areas(&plumb_room_shape,
                 (double[PLUMB_ROLE_COUNT]){[PLUMB_ROLE_LINING] = 18 * 2 - window,
                                            [PLUMB_ROLE_WAINSCOT] = 18 + door,
                                            [PLUMB_ROLE_CEILING] = 20,
                                            [PLUMB_ROLE_FLOOR] = 20});
}

Test(shapes, an_attic_has_the_areas_of_its_plan)
{
    expect_areas(&plumb_attic_shape,
                 (double[PLUMB_ROLE_COUNT]){[PLUMB_ROLE_LINING] = 2 * 6 * 0.9,
                                            [PLUMB_ROLE_FLOOR] = 30,
                                            [PLUMB_ROLE_GABLE] = 2 * (5 * 0.9 + 2.5 * 2.1),
                                            [PLUMB_ROLE_SLOPE] = 2 * 6 * hypot(2.5, 2.1)});
}

Test(shapes, a_facade_and_its_roof_have_the_areas_of_their_plan)
{
    expect_areas(&plumb_facade_shape, (double[PLUMB_ROLE_COUNT]){24 * 3 + 2 * 2.5 * 2});
    const double slopes = 2 * 7.6 * hypot(2.8, 2.8 * 0.8);
    expect_areas(&plumb_roof_shape,
                 (double[PLUMB_ROLE_COUNT]){[PLUMB_ROLE_NONE] = 2 * (7.6 + 5.6) * 0.14,
                                            [PLUMB_ROLE_SLOPE] = slopes,
                                            [PLUMB_ROLE_COVER] = slopes});
}

Test(shapes, a_ceiling_faces_down_and_its_crevice_is_full_at_the_walls_alone)
{
    plumb_mesh *mesh = make(&plumb_room_shape, NULL);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (role_at(mesh, i) == PLUMB_ROLE_CEILING) {
            const plumb_vec3 p = mesh->positions[i];
            const bool at_a_wall = fabsf(p.x) == 2.5f || fabsf(p.z) == 2;
            cr_expect_float_eq(mesh->uv2s[i].y, at_a_wall ? 3.998 : 3.002, 1e-5);
            cr_expect_float_eq(mesh->normals[i].y, -1, 1e-6);
        }
    }
    plumb_mesh_destroy(mesh);
}

Test(shapes, faces_that_share_a_corner_share_its_threshold)
{
    plumb_mesh *mesh = make(&plumb_roof_shape, &(plumb_vec3){2, 2, 2});
    int shared = 0, disagreeing = 0, different = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const bool same_threshold = mesh->uv2s[i].x == mesh->uv2s[j].x;
            const bool same_place =
                plumb_vec3_length(plumb_vec3_sub(mesh->positions[i], mesh->positions[j])) < 1e-4f;
            shared += same_place && role_at(mesh, i) != role_at(mesh, j);
            disagreeing += same_place && !same_threshold;
            different += !same_threshold;
        }
    }
    cr_expect(shared > 0 && different > 0 && disagreeing == 0);
    plumb_mesh_destroy(mesh);
}

Test(shapes, the_largest_roof_is_whole)
{
    plumb_mesh *mesh = make(&plumb_roof_shape, &(plumb_vec3){40, 40, 1});
    cr_expect(mesh->low.x == -20.3f && mesh->high.x == 20.3f);
    plumb_mesh_destroy(mesh);
}

Test(shapes, a_room_too_small_for_its_openings_is_refused)
{
    plumb_mesh *mesh = NULL;
    plumb_error err;
    cr_assert_eq(try_shape(&plumb_room_shape, &(plumb_vec3){5, 2, 4}, &mesh, &err),
                 PLUMB_ERROR_INPUT);
    cr_expect_not_null(strstr(err.message, "2.7 m"));
}
