#include "fixture.h"

static const char *indices_of(const plumb_mesh *mesh)
{
    const char *text = "";
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        text =
            format_text("%s%s%u", text, i && i % mesh->topology == 0 ? " " : "", mesh->indices[i]);
    }
    return text;
}

Test(geometry, every_mode_becomes_a_list_wound_clockwise)
{
    static const char *const expected[] = {
        "0 1 2 3 4 5", "01 23 45",        "01 12 23 34 45 50", "01 12 23 34 45",
        "021 354",     "021 123 243 345", "102 203 304 405",
    };
    fixture f = {0};
    ADD_FLOATS(&f, 3, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 5, 0, 0, 6);
    for (int mode = 0; mode < 7; mode++) {
        const plumb_mesh *mesh =
            load_mesh(&f, format_text("{'mode':%d,'attributes':{'POSITION':0,'NORMAL':0}}", mode));
        cr_expect_str_eq(indices_of(mesh), expected[mode]);
    }
    finish(&f);
}

Test(geometry, indices_of_each_width_keep_only_the_vertices_that_they_use)
{
    fixture f = {0};
    ADD_FLOATS(&f, 3, 9, 9, 9, 1, 0, 0, 9, 9, 9, 3, 0, 0, 4, 1, 0);
    ADD_BYTES(&f, 1, 4, 1, 3);
    ADD_ARRAY(&f, uint16_t, 5123, 1, 4, 1, 3);
    ADD_ARRAY(&f, uint32_t, 5125, 1, 4, 1, 3);
    for (int i = 1; i <= 3; i++) {
        const plumb_mesh *mesh =
            load_mesh(&f, format_text("{'indices':%d,'attributes':{'POSITION':0,'NORMAL':0}}", i));
        cr_expect_str_eq(indices_of(mesh), "210");
        cr_expect_eq(mesh->vertex_count, 3);
        EXPECT_FLOATS(mesh->positions, 1, 0, 0, 3, 0, 0, 4, 1, 0);
        EXPECT_FLOATS(&mesh->high, 4, 1, 0);
    }
    finish(&f);
}

Test(geometry, triangles_without_normals_are_flat)
{
    fixture f = {0};
    ADD_FLOATS(&f, 3, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2);
    ADD_BYTES(&f, 1, 0, 1, 2, 0, 3, 1);
    const plumb_mesh *mesh = load_mesh(&f, "{'indices':1,'attributes':{'POSITION':0}}");
    EXPECT_FLOATS(mesh->normals, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0);
    finish(&f);
}

Test(geometry, integers_are_scaled_only_when_normalized)
{
    static const struct {
        int component;
        double whole[2], normalized[2];
    } cases[] = {
        {5120, {0, -128}, {0, -1}},
        {5121, {0, 128}, {0, 128 / 255.0f}},
        {5122, {-32768, 16384}, {-1, 16384 / 32767.0f}},
        {5123, {32768, 16384}, {32768 / 65535.0f, 16384 / 65535.0f}},
    };
    static const uint8_t bytes[12] = {[8] = 0, 0x80, 0, 0x40};
    for (size_t i = 0; i < 2 * PLUMB_COUNT(cases); i++) {
        fixture f = with_triangle();
        add_data(&f, bytes, sizeof bytes,
                 format_text("'componentType':%d,'normalized':%s,'count':3,'type':'VEC2'",
                             cases[i / 2].component, i % 2 ? "true" : "false"),
                 "'byteStride':4");
        const plumb_mesh *mesh =
            load_mesh(&f, "{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}}");
        expect_floats(format_text("case %zu", i), &mesh->uvs[2],
                      i % 2 ? cases[i / 2].normalized : cases[i / 2].whole, 2);
        finish(&f);
    }
}

Test(geometry, sparse_values_replace_stored_ones_or_zeros)
{
    fixture f = {0};
    ADD_BYTES(&f, 1, 2);
    ADD_FLOATS(&f, 3, 7, 8, 9);
    const char *sparse =
        "'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,"
        "'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':1}}";
    const float interleaved[] = {-1, 1, 2, 3, -1, 4, 5, 6, -1, 0, 0, 0};
    add_data(&f, interleaved, sizeof interleaved, format_text("'byteOffset':4,%s", sparse),
             "'byteStride':16");
    f.accessors = format_text("%s,{%s}", f.accessors, sparse);
    EXPECT_FLOATS(load_mesh(&f, "{'mode':0,'attributes':{'POSITION':2}}")->positions, 1, 2, 3, 4, 5,
                  6, 7, 8, 9);
    EXPECT_FLOATS(load_mesh(&f, "{'mode':0,'attributes':{'POSITION':3}}")->positions, 0, 0, 0, 0, 0,
                  0, 7, 8, 9);
    finish(&f);
}

Test(geometry, colours_are_cut_to_bytes_and_further_uvs_fill_custom)
{
    fixture f = with_triangle();
    ADD_FLOATS(&f, 3, 0.5f, 2, -1, 0.999f, 0.2f, 0, 0, 0, 0);
    ADD_FLOATS(&f, 2, 1, 2, 0, 0, 0, 0);
    ADD_FLOATS(&f, 2, 3, 4, 0, 0, 0, 0);
    const plumb_mesh *mesh =
        load_mesh(&f, "{'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2,"
                      "'TEXCOORD_1':4,'TEXCOORD_2':3,'TEXCOORD_3':4,'TEXCOORD_4':3}}");
    EXPECT_FLOATS(mesh->colors, 127 / 255.0f, 1, 0, 1, 254 / 255.0f, 51 / 255.0f, 0, 1);
    EXPECT_FLOATS(mesh->uv2s, 3, 4);
    EXPECT_FLOATS(mesh->custom[0], 1, 2, 3, 4);
    EXPECT_FLOATS(mesh->custom[1], 1, 2, 0, 1);
    cr_expect(!mesh->uvs && !mesh->custom[2]);
    finish(&f);
}

static const plumb_vec4 *tangents_for(fixture *f, const char *primitive)
{
    const plumb_mesh *mesh = load_mesh(f, primitive);
    cr_expect_null(mesh->tangents);
    cr_assert_eq(plumb_model_add_tangents(f->model, NULL), PLUMB_OK);
    return mesh->tangents;
}

Test(geometry, tangents_follow_u_and_binormals_point_up_the_picture)
{
    fixture f = with_triangle();
    ADD_FLOATS(&f, 2, 0, 1, 1, 1, 0, 0); // upright
    ADD_FLOATS(&f, 2, 1, 1, 0, 1, 1, 0); // mirrored
    ADD_FLOATS(&f, 2, 0, 0, 0, 1, 1, 0); // turned a quarter
    EXPECT_FLOATS(tangents_for(&f, "{'attributes':{'POSITION':0,'TEXCOORD_0':2}}"), 1, 0, 0, 1);
    EXPECT_FLOATS(tangents_for(&f, "{'attributes':{'POSITION':0,'TEXCOORD_0':3}}"), -1, 0, 0, -1);
    EXPECT_FLOATS(tangents_for(&f, "{'attributes':{'POSITION':0,'TEXCOORD_0':4}}"), 0, 1, 0, 1);
    EXPECT_FLOATS(tangents_for(&f, TRIANGLE), 0, -1, 0, 1);
    finish(&f);
}

Test(geometry, alike_vertices_share_a_tangent_weighted_by_angle)
{
    // At the origin, a corner of 90 degrees with u along +x meets one of 45 with u along (1, 1).
    fixture f = {0};
    ADD_FLOATS(&f, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -1, 1, 0);
    ADD_FLOATS(&f, 2, 0, 0, 1, 0, 0, -1, 0, 0, 0, -1, -1, -2);
    const plumb_vec4 *tangents = tangents_for(&f, "{'attributes':{'POSITION':0,'TEXCOORD_0':1}}");
    const float x = 2 + sqrtf(0.5f);
    const float y = sqrtf(0.5f);
    EXPECT_FLOATS(&tangents[0], x / hypotf(x, y), y / hypotf(x, y), 0, 1);
    EXPECT_FLOATS(&tangents[3], x / hypotf(x, y), y / hypotf(x, y), 0, 1);
    finish(&f);
}

Test(geometry, morph_weights_come_from_the_node_else_the_mesh)
{
    fixture f = with_triangle();
    const plumb_model *model =
        load(&f, "'nodes':[{'mesh':0,'weights':[0,2]},{'mesh':0}],'meshes':[{'weights':[0.5,1],"
                 "'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},"
                 "'targets':[{'POSITION':1},{'POSITION':0,'NORMAL':0}]}]}]");
    EXPECT_FLOATS(&model->parts[0].mesh->positions[1], 3, 0, 0);
    EXPECT_FLOATS(&model->parts[1].mesh->positions[1], 2, 0, 0.5f);
    EXPECT_FLOATS(&model->parts[1].mesh->normals[1], sqrtf(0.5f), 0, sqrtf(0.5f));
    finish(&f);
}

Test(geometry, joints_alone_place_a_skinned_mesh)
{
    fixture f = with_triangle();
    ADD_BYTES(&f, 4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 9, 9);
    ADD_FLOATS(&f, 4, 1, 0, 0, 0, 1, 0, 0, 0, 0.25f, 0.25f, 0, 0);
    ADD_FLOATS(&f, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
    const plumb_model *model =
        load(&f, "'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{'translation':[0,0,4],"
                 "'children':[2]},{'rotation':[0,1,0,0]}],'skins':[{'joints':[1,2],"
                 "'inverseBindMatrices':4}],'meshes':[{'primitives':[{'attributes':"
                 "{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'WEIGHTS_0':3}}]}]");
    const plumb_model_part *part = model->parts;
    plumb_vec3 placed[3];
    for (int i = 0; i < 3; i++) {
        placed[i] = plumb_mat4_point(&part->transform, part->mesh->positions[i]);
    }
    EXPECT_FLOATS(placed, 0, 0, 4, 0, 0, 4, 0.5f, 1, 4);
    EXPECT_FLOATS(part->mesh->normals, 0, 0, 1, 0, 0, -1);
    cr_expect(part->mesh->skinned);
    finish(&f);
}
