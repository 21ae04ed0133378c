#include "fixture.h"
#include "support/effort.h"

#include <glob.h>

Test(faults, a_message_names_the_place_and_the_cause)
{
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':3}]", "nodes[0].mesh: there is no meshes[3]"},
        {"'nodes':[{'mesh':-1}]", "nodes[0].mesh: expected a whole number"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale: expected 3 numbers"},
        {"'nodes':[{'scale':[1,1e39,1]}]", "nodes[0].scale[1]: expected a number"},
        {"'nodes':{}", "nodes: expected an array"},
        {"'nodes':[7]", "nodes[0]: expected an object"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "nodes[0]: its parents form a cycle"},
        {"'nodes':[{'children':[1,1]},{}]", "nodes[0].children[1]: nodes[1] already has a parent"},
        {"'nodes':[{}],'scenes':[{'nodes':[0,0]}]", "nodes[0]: it is in the scene twice"},
        {"'nodes':[{'mesh':0}],'meshes':[{}]", "meshes[0]: \"primitives\" is missing"},
        {"'nodes':[{'camera':0}],'cameras':[{'type':'perspective','perspective':{'yfov':60,"
         "'znear':1}}]",
         "cameras[0].perspective.yfov: expected an angle between 0 and pi"},
        {"\n'nodes':[,]", "line 2, column 10"},
    };
    const fixture f = with_triangle();
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_model_refusal(write_gltf(&f, cases[i][0]), PLUMB_ERROR_INPUT, cases[i][1]);
    }
}

Test(faults, a_primitive_is_checked_against_its_data)
{
    static const char *const cases[][2] = {
        {"{'indices':2,'attributes':{'POSITION':0}}", "indices: index 3 is past the primitive's 3"},
        {"{'indices':0,'attributes':{'POSITION':0}}",
         "has 3 components in each element; expected 1"},
        {"{'mode':1,'attributes':{'POSITION':0}}", "3 corners are not a multiple of 2"},
        {"{'mode':7,'attributes':{'POSITION':0}}", "primitives[0].mode: expected 0 to 6"},
        {"{'attributes':{'POSITION':0,'NORMAL':3}}", "NORMAL: its accessor has 1 elements"},
        {"{'mode':0,'attributes':{'POSITION':3}}", "element 0 is infinite or not a number"},
        {"{'attributes':{'POSITION':4}}",
         "accessors[4]: it ends at byte 36 of a buffer view of 24"},
        {"{'attributes':{'POSITION':5}}", "bufferViews[5].byteStride: expected from 12"},
    };
    fixture f = with_triangle();
    ADD_BYTES(&f, 1, 0, 1, 3);
    ADD_FLOATS(&f, 3, 0, NAN, 0);
    const float zeros[6] = {0};
    add_data(&f, zeros, sizeof zeros, "'componentType':5126,'count':3,'type':'VEC3'", "");
    add_data(&f, zeros, sizeof zeros, "'componentType':5126,'count':3,'type':'VEC3'",
             "'byteStride':4");
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_model_refusal(write_gltf(&f, one_primitive(cases[i][0])), PLUMB_ERROR_INPUT,
                             cases[i][1]);
    }
    f.accessors = "{'componentType':5126,'count':200000001,'type':'VEC3'}";
    expect_model_refusal(write_gltf(&f, one_primitive(TRIANGLE)), PLUMB_ERROR_LIMIT,
                         "accessors[0].count");
}

Test(faults, what_we_lack_is_refused_by_name)
{
    const fixture f = {0};
    expect_model_refusal(write_gltf(&f, "'extensionsRequired':['KHR_materials_unlit',"
                                        "'KHR_draco_mesh_compression']"),
                         PLUMB_ERROR_UNSUPPORTED, "KHR_draco_mesh_compression is not supported");
    expect_model_refusal(scratch_write_json("old.gltf", "{'asset':{'version':'1.0'}}"),
                         PLUMB_ERROR_UNSUPPORTED, "glTF 1.0");
    expect_model_refusal(
        scratch_write_json("lfs.glb", "version https://git-lfs.github.com/spec/v1\n"),
        PLUMB_ERROR_INPUT, "Git LFS");
}

static void expect_sound(const plumb_model *model)
{
    for (size_t p = 0; p < model->part_count; p++) {
        const plumb_mesh *mesh = model->parts[p].mesh;
        bool sound = mesh->index_count % mesh->topology == 0 && model->parts[p].material;
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            sound &= mesh->indices[i] < mesh->vertex_count;
        }
        cr_assert(sound);
    }
}

static const char *write_rich_glb(void)
{
    fixture f = with_triangle();
    ADD_BYTES(&f, 1, 2, 0, 1);
    ADD_BYTES(&f, 4, 0, 1, 0, 1, 1, 1, 0, 0, 1, 0, 0, 0);
    const float uvs[] = {0, 0, 1, 0, 0, 1};
    add_data(&f, uvs, sizeof uvs,
             "'componentType':5126,'count':3,'type':'VEC2','sparse':{'count':1,'indices':{"
             "'bufferView':2,'componentType':5121},'values':{'bufferView':0}}",
             "'byteStride':8");
    return write_glb(&f,
                     "'nodes':[{'mesh':0,'skin':0,'children':[1]},{'mesh':0,'extensions':{"
                     "'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}],"
                     "'skins':[{'joints':[0,1]}],'meshes':[{'weights':[1],'primitives':[{'mode':5,"
                     "'indices':2,'targets':[{'POSITION':1}],'attributes':{'POSITION':0,"
                     "'NORMAL':1,'JOINTS_0':3,'WEIGHTS_0':3,'TEXCOORD_0':4}}]}]");
}

Test(faults, a_damaged_file_is_refused_or_gives_sound_meshes)
{
    size_t size = 0;
    const char *whole = read_test_file(write_rich_glb(), &size);
    char *bytes = format_text("%*s", (int)size, "");
    int loaded = 0;
    for (uint32_t seed = 0; seed < 1500; seed++) {
        memcpy(bytes, whole, size);
        // Most changes to JSON's punctuation are syntax errors, so move on to a digit if one is
        // near.
        size_t at = plumb_hash(seed, 0) % size;
        const size_t gap = strcspn(whole + at, "0123456789");
        at += gap < 16 && at + gap < size ? gap : 0;
        bytes[at] = (char)(seed % 4 ? '0' + plumb_hash(seed, 1) % 10 : plumb_hash(seed, 1));
        plumb_model *model = NULL;
        if (plumb_model_load(scratch_write_bytes("bad.glb", bytes, size), &model, NULL) ==
            PLUMB_OK) {
            cr_assert_eq(plumb_model_add_tangents(model, NULL), PLUMB_OK);
            expect_sound(model);
            loaded++;
        }
        plumb_model_destroy(model);
    }
    cr_expect(loaded > 100 && loaded < 1400, "%d loaded", loaded);
    expect_model_refusal(scratch_write_bytes("cut.glb", whole, size - 1), PLUMB_ERROR_INPUT,
                         "cut short");
}

Test(samples, every_sample_model_loads)
{
    glob_t found;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): each test has a process to itself
    if (glob(PLUMB_SOURCE_DIR "/../shared/data/gltf/*/*.gl[bt]*", 0, NULL, &found) != 0) {
        cr_skip_test("the glTF sample models are absent");
    }
    cr_expect_eq(found.gl_pathc, 28);
    fixture f = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const plumb_model *model = load_file(&f, found.gl_pathv[i]);
        cr_expect_gt(model->part_count, 0, "%s", found.gl_pathv[i]);
        expect_sound(model);
    }
    finish(&f);
    globfree(&found);
}

// Were the first of them made, the fault would be its vertex that is not a number.
Test(faults, too_many_vertices_are_refused_before_any_is_made)
{
    fixture f = {0};
    ADD_FLOATS(&f, 3, 0, NAN, 0);
    f.accessors =
        format_text("%s,{'componentType':5126,'count':4194304,'type':'VEC3'}", f.accessors);
    const char *const meshes =
        "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}]},"
        "{'primitives':[{'mode':0,'attributes':{'POSITION':1},'targets':[{}]}]}]";
    // 32 poses of 2^22 vertices and as many indices are the limit, and the first mesh passes it.
    const char *posed = repeated(",{'mesh':1,'weights':[0]}", 32);
    expect_model_refusal(write_gltf(&f, format_text("%s,'nodes':[{'mesh':0}%s]", meshes, posed)),
                         PLUMB_ERROR_LIMIT, "268435456 vertices and indices");
    const char *shared = repeated(",{'mesh':1}", 32);
    expect_model_refusal(write_gltf(&f, format_text("%s,'nodes':[{'mesh':0}%s]", meshes, shared)),
                         PLUMB_ERROR_INPUT, "not a number");
}

// It fills 1 GiB, which a sanitizer would multiply.
Test(faults, sparse_accessors_have_a_limit_together, .disabled = SANITIZED)
{
    fixture f = {0};
    ADD_BYTES(&f, 1, 0, 0, 0, 0);
    ADD_FLOATS(&f, 3, 1, 2, 3);
    // Each is 48 MiB, so the 22nd passes 1 GiB.
    const char *primitives = "";
    for (int i = 0; i < 22; i++) {
        f.accessors = format_text(
            "%s,{'componentType':5126,'count':4194304,'type':'VEC3','sparse':{'count':1,"
            "'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':1}}}",
            f.accessors);
        primitives = format_text("%s%s{'mode':0,'indices':0,'attributes':{'POSITION':%d}}",
                                 primitives, i > 0 ? "," : "", 2 + i);
    }
    expect_model_refusal(write_gltf(&f, one_primitive(primitives)), PLUMB_ERROR_LIMIT,
                         "accessors[23].sparse: spread out");
}
