#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static const char *scene_of(const char *mesh)
{
    return format_text("{'objects': [{'mesh': %s}]}", mesh);
}

static void expect_vertex(const char *label, const plumb_mesh *mesh, const json_t *godots)
{
    const size_t i = (size_t)json_integer_value(json_array_get(godots, 0));
    const plumb_vec3 p = mesh->positions[i], n = mesh->normals[i];
    const plumb_vec4 t = mesh->tangents[i];
    const float ours[] = {
        p.x, p.y, p.z, n.x, n.y, n.z, t.x, t.y, t.z, t.w, mesh->uvs[i].x, mesh->uvs[i].y};
    for (size_t c = 0; c < PLUMB_COUNT(ours); c++) {
        // Godot hands back directions from 15- and 16-bit octahedral storage.
        const double tolerance = c >= 3 && c < 9 ? 2e-4 : 2e-6;
        const double wanted = json_number_value(json_array_get(godots, c + 1));
        cr_expect(fabs(ours[c] - wanted) < tolerance, "%s, vertex %zu, number %zu: %g, not %g",
                  label, i, c, ours[c], wanted);
    }
}

static void expect_mesh(const json_t *godots)
{
    char *settings = json_dumps(json_object_get(godots, "mesh"), 0);
    const plumb_mesh *mesh = load_shot(scene_of(settings), NULL)->frame.draws[0].mesh;
    uint32_t hash = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        hash = hash * 31 + mesh->indices[i];
    }
    cr_assert_eq(mesh->vertex_count, json_integer_value(json_object_get(godots, "vertex_count")),
                 "%s", settings);
    cr_expect_eq(mesh->index_count, json_integer_value(json_object_get(godots, "index_count")),
                 "%s", settings);
    cr_expect_eq(hash, json_integer_value(json_object_get(godots, "index_hash")), "%s", settings);
    const json_t *vertices = json_object_get(godots, "vertices");
    for (size_t i = 0; i < json_array_size(vertices); i++) {
        expect_vertex(settings, mesh, json_array_get(vertices, i));
    }
    free(settings);
}

Test(shapes, have_godots_own_arrays)
{
    json_t *cases = json_load_file(PLUMB_SOURCE_DIR "/tests/scene/godot/shapes.json", 0, NULL);
    cr_assert_gt(json_array_size(cases), 7);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        expect_mesh(json_array_get(cases, i));
    }
    json_decref(cases);
}

Test(shapes, without_a_material_are_godots_grey)
{
    const plumb_material *material = drawn_material(load_shot(scene_of("'box'"), NULL), 0);
    EXPECT_FLOATS(param_of(material, "albedo"), 0.6, 0.6, 0.6, 1);
    EXPECT_FLOATS(param_of(material, "roughness"), 0.8);
    EXPECT_FLOATS(param_of(material, "metallic"), 0.2);
    cr_expect_eq(material->prepared.state.diffuse, PLUMB_DIFFUSE_LAMBERT);
}

Test(shapes, can_be_written_in_the_scene)
{
    const plumb_mesh *mesh =
        load_shot(
            scene_of("{'topology': 'lines', 'positions': [[0, 0, 0], [1, 2, 3]], 'indices': [1, 0],"
                     " 'uv2s': [[0, 0], [0.5, 7]], 'colors': ['#ff8000', [0.5, 2, -1]]}"),
            NULL)
            ->frame.draws[0]
            .mesh;
    cr_expect(mesh->topology == PLUMB_LINES && mesh->indices[0] == 1 && !mesh->uvs &&
              !mesh->normals);
    EXPECT_FLOATS(&mesh->high, 1, 2, 3);
    EXPECT_FLOATS(&mesh->uv2s[1], 0.5, 7);
    EXPECT_FLOATS(mesh->colors, 1, 128.0 / 255, 0, 1, 127.0 / 255, 1, 0, 1);
}

Test(shapes, that_cannot_be_made_are_refused)
{
    static const char *const cases[][2] = {
        {"{'positions': [[0, 0, 0]]}", "1 items do not make triangles"},
        {"{'positions': [[0, 0, 0]], 'indices': [0, 0, 1]}",
         "indices.2: expected a whole number from 0 to 0"},
        {"{'positions': [[0, 0, 0]], 'topology': 'points', 'uvs': []}", "one for each position"},
        {"{'positions': [], 'indices': [0, 0, 0]}", "0 items"},
        {"{}", "\"positions\" is missing"},
        {"{'shape': 'sphere', 'rings': 0}", "from 1 to 4096"},
        {"{'shape': 'sphere', 'rings': 4096, 'radial_segments': 4096}", "past the limit"},
        {"{'shape': 'capsule', 'radius': 2}", "twice its radius"},
        {"{'shape': 'plane', 'orientation': 3}", "from 0 to 2"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(scene_of(cases[i][0]), NULL, cases[i][1]);
    }
}
