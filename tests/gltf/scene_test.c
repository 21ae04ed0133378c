#include "fixture.h"

#include <stdio.h>

Test(scene, transforms_compose_from_the_root_and_meshes_are_shared)
{
    fixture f = with_triangle();
    const plumb_model *model =
        load(&f, "'scene':1,'scenes':[{'nodes':[3]},{'nodes':[2]}]," TRIANGLE_MESH ",'nodes':["
                 "{'name':'leaf','mesh':0,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1]},{'mesh':0},"
                 "{'children':[0,1],'translation':[0,0,5],'rotation':[0,0,1,1],'scale':[2,3,1]},"
                 "{'mesh':0}]");
    cr_assert_eq(model->part_count, 2);
    cr_expect_str_eq(model->parts[0].name, "leaf");
    cr_expect_str_eq(model->parts[1].name, "node1");
    cr_expect_eq(model->parts[0].mesh, model->parts[1].mesh);
    EXPECT_FLOATS(&model->parts[0].transform, 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 1, 0, 0, 2, 5, 1);
    finish(&f);
}

Test(scene, a_chain_of_any_depth_loads)
{
    enum {
        DEPTH = 30000
    };
    char *chain = format_text("%*s", DEPTH * 50, "");
    int length = 0;
    for (int i = 1; i <= DEPTH; i++) {
        length += sprintf(chain + length, "{'children':[%d],'translation':[1,0,0]},", i);
    }
    fixture f = with_triangle();
    const plumb_model *model =
        load(&f, format_text(TRIANGLE_MESH ",'nodes':[%s{'mesh':0}]", chain));
    cr_expect_eq(model->parts[0].transform.columns[3].x, DEPTH);
    finish(&f);
}

Test(scene, a_hidden_node_hides_its_children)
{
    fixture f = with_triangle();
    const plumb_model *model =
        load(&f, TRIANGLE_MESH ",'nodes':[{'children':[1],'extensions':{'KHR_node_visibility':"
                               "{'visible':false}}},{'mesh':0},{'mesh':0}]");
    cr_assert_eq(model->part_count, 1);
    cr_expect_eq(model->parts[0].node, 2);
    finish(&f);
}

Test(scene, mirrored_and_stretched_instances_become_parts)
{
    fixture f = with_triangle();
    ADD_FLOATS(&f, 3, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
    ADD_FLOATS(&f, 3, 2, 2, 2, -1, -1, -1, 1, 5, 1, 1, 1, 1);
    const plumb_model *model =
        load(&f, TRIANGLE_MESH
             ",'nodes':[{'mesh':0,'translation':[10,0,0],'extensions':{"
             "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':2,'SCALE':3}}}}]");
    cr_assert_eq(model->part_count, 3);
    EXPECT_FLOATS(&model->parts[0].transform.columns[2], 0, 0, -1, 0, 12, 0, 0, 1);
    EXPECT_FLOATS(&model->parts[1].transform.columns[2], 0, 0, 1, 0, 13, 0, 0, 1);
    cr_assert_eq(model->parts[2].instance_count, 2);
    EXPECT_FLOATS(&model->parts[2].instances[0].transform.columns[2], 0, 0, 2, 0, 1, 0, 0, 1);
    EXPECT_FLOATS(&model->parts[2].instances[1].color, 1, 1, 1, 1);
    finish(&f);
}

Test(scene, cameras_lose_their_scale)
{
    fixture f = {0};
    const plumb_model *model = load(
        &f, "'nodes':[{'camera':0,'scale':[2,3,4],'translation':[1,2,3]},{'camera':1}],'cameras':["
            "{'type':'perspective','perspective':{'yfov':0.5235988,'znear':0.01}},"
            "{'type':'orthographic','orthographic':{'xmag':9,'ymag':1.5,'znear':0,'zfar':7}}]");
    cr_assert_eq(model->camera_count, 2);
    EXPECT_FLOATS(&model->cameras[0].transform, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1);
    EXPECT_FLOATS(&model->cameras[0].fov_degrees, 30, 0, 0.01f, 4000);
    EXPECT_FLOATS(&model->cameras[1].ortho_size, 3, 0, 7);
    finish(&f);
}

#define LIGHT(index) "'extensions':{'KHR_lights_punctual':{'light':" #index "}}"

Test(scene, a_lights_intensity_is_its_energy)
{
    fixture f = {0};
    const plumb_model *model = load(
        &f,
        "'nodes':[{'rotation':[-1,0,0,1],'scale':[3,3,3]," LIGHT(
            0) "},{'translation':[1,2,3]," LIGHT(1) "},{" LIGHT(2) "}],'extensions':{'KHR_lights_"
                                                                   "punctual':{'lights':["
                                                                   "{'type':'directional'},{'type':"
                                                                   "'point','intensity':8,'color':["
                                                                   "1,0.5,0]},"
                                                                   "{'type':'spot','range':6,'spot'"
                                                                   ":{'innerConeAngle':0.5,'"
                                                                   "outerConeAngle':1}}]}}");
    cr_assert_eq(model->light_count, 3);
    const plumb_light *lights = model->lights;
    cr_expect(lights[0].type == PLUMB_LIGHT_DIRECTIONAL && lights[1].type == PLUMB_LIGHT_OMNI &&
              lights[2].type == PLUMB_LIGHT_SPOT);
    EXPECT_FLOATS(&lights[0].direction, 0, -1, 0);
    EXPECT_FLOATS(&lights[1].position, 1, 2, 3);
    EXPECT_FLOATS(&lights[1].color, 8, 4, 0);
    EXPECT_FLOATS(&lights[1].range, 4096, 2);
    EXPECT_FLOATS(&lights[2].range, 6, 2, cosf(1), 0.3f);
    finish(&f);
}

static const char *with_buffer(const char *prefix, const char *uri)
{
    return scratch_write_json(
        "uri.gltf",
        format_text("%s{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':4}],"
                    "'bufferViews':[{'buffer':0,'byteLength':4}],'accessors':[{"
                    "'bufferView':0.0,'componentType':5121,'count':1,'type':'VEC3'}],%s}",
                    prefix, uri, one_primitive("{'mode':0,'attributes':{'POSITION':0}}")));
}

Test(scene, buffers_come_from_names_as_users_write_them)
{
    static const char *const uris[] = {
        "data:application/octet-stream;base64,AQL/AA==",
        "data:application/gltf-buffer;base64,AQL/AA",
        "a%20folder/100%25%20%e2%9D%A4.bin",
        "a folder/100% \\u2764.bin",
    };
    scratch_write_bytes("a folder/100% \xe2\x9d\xa4.bin", "\1\2\377", 4);
    fixture f = {0};
    for (size_t i = 0; i < PLUMB_COUNT(uris); i++) {
        const plumb_model *model = load_file(&f, with_buffer(i % 2 ? "\xef\xbb\xbf" : "", uris[i]));
        EXPECT_FLOATS(model->parts[0].mesh->positions, 1, 2, 255);
    }
    finish(&f);
}

Test(scene, a_bad_buffer_is_explained)
{
    expect_model_refusal(with_buffer("", "gone.bin"), PLUMB_ERROR_NOT_FOUND, "buffers[0].uri: ");
    expect_model_refusal(with_buffer("", "data:;base64,AQ*A"), PLUMB_ERROR_INPUT,
                         "damaged at character 2");
    expect_model_refusal(with_buffer("", "data:;base64,AQL/"), PLUMB_ERROR_INPUT,
                         "has only 3 bytes");
    expect_model_refusal(with_buffer("", "res://a.bin"), PLUMB_ERROR_UNSUPPORTED, "neither a path");
    expect_model_refusal(with_buffer("", "a%00.bin"), PLUMB_ERROR_INPUT, "zero byte");
    scratch_write("lfs.bin", "version https://git-lfs.github.com/spec/v1\n");
    expect_model_refusal(with_buffer("", "lfs.bin"), PLUMB_ERROR_INPUT, "Git LFS");
}
