#include "plumbline/compare.h"
#include "plumbline/inspect.h"
#include "plumbline/json.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HERE PLUMB_SOURCE_DIR "/tests/export"

static json_t *export_scene(const char *arguments)
{
    const program_run run = run_plumbline("export %s -o out.glb --json", arguments);
    cr_assert(run.status == 0, "%s", run.err);
    return json_loads(run.out, 0, NULL);
}

static json_t *exported_gltf(void)
{
    const char *bytes = read_test_file(scratch_path("out.glb"), NULL);
    json_t *gltf = json_loads(bytes + 20, JSON_DISABLE_EOF_CHECK, NULL);
    cr_assert(gltf);
    return gltf;
}

Test(export, standard_materials_and_awkward_transforms_give_the_same_picture_again)
{
    json_t *report = export_scene(HERE "/awkward.scene.json");
    cr_expect(json_array_size(json_object_get(report, "lost")) == 0);
    json_decref(report);
    scratch_copy("again.scene.json", HERE "/awkward.scene.json");
    run_plumbline("render again.scene.json -o before.png");
    run_plumbline("render again.scene.json -o after.png --set 'objects=[{\"mesh\":\"out.glb\"}]'");
    json_t *diff = json_loads(run_plumbline("diff before.png after.png --json").out, 0, NULL);
    cr_assert(json_object_get(diff, "max"));
    cr_expect(json_number_value(json_object_get(diff, "max")) <= 1);
    json_decref(diff);
}

Test(export, instances_share_their_mesh_and_keep_their_data)
{
    scratch_write("a.scene.json",
                  "{\"objects\": [{\"name\": \"posts\", \"mesh\": \"box\", \"instances\": ["
                  "{\"position\": [1, 2, 3], \"custom\": [4, 5, 6, 7]}, {}, {}]}]}");
    json_decref(export_scene("a.scene.json"));
    json_t *gltf = exported_gltf();
    const json_t *nodes = json_object_get(gltf, "nodes");
    cr_expect(json_array_size(json_object_get(gltf, "meshes")) == 1);
    cr_expect(json_array_size(json_object_get(json_array_get(nodes, 3), "children")) == 3);
    double z = 0, custom = 0, skipped = 0;
    json_unpack(json_array_get(nodes, 0), "{s[FFF] s{s[F]}}", "translation", &skipped, &skipped, &z,
                "extras", "custom", &custom);
    cr_expect(z == 3 && custom == 4);
    json_decref(gltf);
}

Test(export, another_shader_gives_each_face_its_colour_and_what_is_lost_is_told)
{
    scratch_write("a.gdshader", "shader_type spatial; varying float up;\n"
                                "void vertex() { up = NORMAL.y; }\n"
                                "void fragment() {\n"
                                "  ALBEDO = up > 0.5 ? vec3(0.75, 0, 0) : vec3(0, 0.25, 0.5);\n"
                                "  ROUGHNESS = 0.5; if (UV.x > 0.9) { discard; } }\n");
    scratch_write("a.scene.json", "{\"objects\": [{\"name\": \"crate\", \"mesh\": \"box\", "
                                  "\"material\": {\"shader\": \"a.gdshader\"}}]}");
    const program_run run = run_plumbline("export a.scene.json -o out.glb");
    cr_expect(strstr(run.out, "lost: crate: the holes that its shader cuts are closed"), "%s",
              run.out);
    json_t *gltf = exported_gltf();
    const json_t *materials = json_object_get(gltf, "materials");
    cr_assert(json_array_size(materials) == 2);
    static const double wanted[2][4] = {{0, 0.25, 0.5, 0.5}, {0.75, 0, 0, 0.5}};
    for (size_t i = 0; i < 2; i++) {
        double got[4] = {0};
        json_unpack(json_array_get(materials, i), "{s{s[FFF] sF}}", "pbrMetallicRoughness",
                    "baseColorFactor", got, got + 1, got + 2, "roughnessFactor", got + 3);
        for (int c = 0; c < 4; c++) {
            cr_expect(got[c] == wanted[i][c]);
        }
    }
    json_decref(gltf);
}

// ---- Buildings

enum {
    PIXELS = 200 * 150,
};

typedef struct seen {
    float role[PIXELS], worn[PIXELS];
    bool has[PIXELS], behind_glass[PIXELS];
} seen;

static seen *look_at(const plumb_shot *shot)
{
    seen *result = calloc(1, sizeof *result);
    plumb_field *role = field_of(shot, "role"), *worn = field_of(shot, "worn");
    for (int i = 0; i < PIXELS; i++) {
        result->has[i] = role->components[i] > 0;
        result->role[i] = role->values[i].x;
        result->worn[i] = worn->values[i].x;
        result->behind_glass[i] = strstr(plumb_shot_part(shot, role->parts[i]).object, "/pane");
    }
    free(role);
    free(worn);
    return result;
}

// The model has the plain shader, which cuts no holes; so a hole that was lost would show as a
// role.
static void expect_same_roles_and_wear(const char *kind, const char *state, const char *wear,
                                       const char *camera)
{
    const char *scene = format_text("{'size': [200, 150], 'ground': false, 'camera': %s, "
                                    "'buildings': [{'kind': '%s', 'seed': 3, 'state': '%s'}]}",
                                    camera, kind, state);
    seen *before = look_at(load_shot(scene, NULL));
    const program_run run = run_plumbline("export test.scene.json -o %s.glb", kind);
    cr_assert(run.status == 0 && !strstr(run.out, "holes that"), "%s%s", run.out, run.err);
    seen *after = look_at(load_shot(
        format_text("{'size': [200, 150], 'camera': %s, 'objects': [{'mesh': '%s.glb', 'material': "
                    "{'shader': 'building', 'params': {'wear': %s, 'seed': 3, "
                    "'facade_spread': 0.75}}}]}",
                    camera, kind, wear),
        NULL));
    int compared = 0, differing = 0, worn = 0;
    for (int i = 0; i < PIXELS; i++) {
        if (before->has[i] && !after->behind_glass[i]) {
            compared++;
            worn += before->worn[i] > 0.5f;
            differing += !after->has[i] || before->role[i] != after->role[i] ||
                         fabsf(before->worn[i] - after->worn[i]) > 0.01f;
        }
    }
    cr_expect(compared > PIXELS / 4 && worn > compared / 10 && worn < compared);
    // A hole's edge was a test in each pixel, and is now a triangle's, snapped to 1/256 pixel.
    cr_expect(differing <= compared / 1000, "%s: %d of %d", kind, differing, compared);
    free(before);
    free(after);
}

Test(export, a_house_loads_back_with_its_roles_wear_and_holes)
{
    expect_same_roles_and_wear("house", "declining", "0.48",
                               "{'position': [1.5, 1.6, 2.5], 'look_at': [-3, 1.4, 1.5]}");
}

Test(export, a_works_loads_back_with_its_roles_wear_and_holes)
{
    expect_same_roles_and_wear("works", "decayed", "0.65",
                               "{'position': [9, 4, 14], 'look_at': [0, 3, 0], 'fov': 50}");
}

Test(export, the_ground_under_a_building_is_written_only_on_request)
{
    scratch_write("site.scene.json", "{\"buildings\": [{\"delivered\": 0.01}]}");
    const program_run bare = run_plumbline("export site.scene.json -o bare.glb");
    const program_run asked = run_plumbline("export site.scene.json -o all.glb --set ground=true");
    cr_expect(bare.status == 0 && strstr(bare.out, "only a backdrop"), "%s%s", bare.out, bare.err);
    cr_expect(asked.status == 0 && !strstr(asked.out, "backdrop"), "%s%s", asked.out, asked.err);
    cr_expect_not(strstr(run_plumbline("inspect bare.glb").out, "ground"));
    cr_expect(strstr(run_plumbline("inspect all.glb").out, "ground"));
}

Test(export, mistakes_are_named_and_write_nothing)
{
    scratch_write("empty.scene.json", "{}");
    program_run run = run_plumbline("export empty.scene.json -o out.glb");
    cr_expect(run.status == 2 && strstr(run.err, "empty.scene.json: there is no object"), "%s",
              run.err);
    run = run_plumbline("export empty.scene.json -o out.gltf");
    cr_expect(run.status == 2 && strstr(run.err, "-o OUT.glb"));
    cr_expect(!scratch_has("out.glb") && !scratch_has("out.gltf"));
}

static json_t *export_colored_by_custom(int count)
{
    scratch_write("c.gdshader", "shader_type spatial;\nvarying vec3 c;\n"
                                "void vertex() { c = INSTANCE_CUSTOM.rgb; }\n"
                                "void fragment() { ALBEDO = c; }\n");
    const char *instances = "{\"custom\": [0, 0, 1, 0]}";
    for (int i = 1; i < count; i++) {
        instances = format_text("%s, {\"custom\": [1, 0, 0, %d]}", instances, i);
    }
    scratch_write("a.scene.json",
                  format_text("{\"materials\": {\"m\": {\"shader\": \"c.gdshader\"}}, \"objects\": "
                              "[{\"mesh\": \"quad\", \"material\": \"m\", \"instances\": [%s]}]}",
                              instances));
    return export_scene("a.scene.json");
}

Test(export, instances_keep_the_colours_that_their_custom_data_gives)
{
    json_t *report = export_colored_by_custom(3);
    cr_expect(json_array_size(json_object_get(report, "lost")) == 0);
    json_decref(report);
    json_t *gltf = exported_gltf();
    double first[3] = {0}, second[3] = {0};
    cr_expect(json_unpack(gltf, "{s[{s{s[FFF]}} {s{s[FFF]}}!]}", "materials",
                          "pbrMetallicRoughness", "baseColorFactor", first, first + 1, first + 2,
                          "pbrMetallicRoughness", "baseColorFactor", second, second + 1,
                          second + 2) == 0);
    cr_expect(first[0] == 0 && first[2] == 1 && second[0] == 1 && second[2] == 0);
    json_decref(gltf);
}

Test(export, colours_past_those_that_are_sampled_are_said_to_be_lost)
{
    json_t *report = export_colored_by_custom(257);
    const json_t *loss = json_array_get(json_object_get(report, "lost"), 0);
    cr_expect(strstr(plumb_json_text_at(loss, "what"), "too many colours"));
    json_decref(report);
}
