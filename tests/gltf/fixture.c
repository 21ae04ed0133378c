#include "fixture.h"

void add_data(fixture *f, const void *data, size_t size, const char *accessor, const char *view)
{
    cr_assert_leq(f->size + size, sizeof f->bytes);
    memcpy(f->bytes + f->size, data, size);
    f->views = format_text("%s%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s%s}",
                           f->count ? f->views : "", f->count ? "," : "", f->size, size,
                           view[0] ? "," : "", view);
    f->accessors = format_text("%s%s{'bufferView':%d,%s}", f->count ? f->accessors : "",
                               f->count ? "," : "", f->count, accessor);
    f->size += (size + 3) / 4 * 4;
    f->count++;
}

void add_typed(fixture *f, const void *data, size_t size, int component, size_t count, int width)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    add_data(
        f, data, size,
        format_text("'componentType':%d,'count':%zu,'type':'%s'", component, count, types[width]),
        "");
}

fixture with_triangle(void)
{
    fixture f = {0};
    ADD_FLOATS(&f, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    ADD_FLOATS(&f, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    return f;
}

const char *one_primitive(const char *primitive)
{
    return format_text("'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}]", primitive);
}

static const char *document(const fixture *f, const char *uri, const char *members)
{
    return with_double_quotes(
        format_text("{'asset':{'version':'2.0'},'buffers':[{%s'byteLength':%zu}],"
                    "'bufferViews':[%s],'accessors':[%s],%s}",
                    uri, f->size, f->count ? f->views : "", f->count ? f->accessors : "", members));
}

const char *write_gltf(const fixture *f, const char *members)
{
    scratch_write_bytes("data.bin", f->bytes, f->size);
    return scratch_write("model.gltf", document(f, "'uri':'data.bin',", members));
}

const char *write_glb(const fixture *f, const char *members)
{
    const char *json = document(f, "", members);
    const uint32_t json_size = (uint32_t)(strlen(json) + 3) / 4 * 4;
    const uint32_t size = 28 + json_size + (uint32_t)f->size;
    const uint32_t head[] = {0x46546c67, 2, size, json_size, 0x4e4f534a};
    const uint32_t binary_head[] = {(uint32_t)f->size, 0x004e4942};
    char *file = format_text("%20s%-*s%*s", "", (int)json_size, json, 8 + (int)f->size, "");
    memcpy(file, head, sizeof head);
    memcpy(file + 20 + json_size, binary_head, sizeof binary_head);
    memcpy(file + 28 + json_size, f->bytes, f->size);
    return scratch_write_bytes("model.glb", file, size);
}

const plumb_model *load_file(fixture *f, const char *path)
{
    finish(f);
    plumb_error err;
    cr_assert_eq(plumb_model_load(path, &f->model, &err), PLUMB_OK, "%s", err.message);
    return f->model;
}

const plumb_model *load(fixture *f, const char *members)
{
    return load_file(f, write_gltf(f, members));
}

const plumb_mesh *load_mesh(fixture *f, const char *primitive)
{
    const plumb_model *model = load(f, one_primitive(primitive));
    cr_assert_eq(model->part_count, 1);
    return model->parts[0].mesh;
}

void finish(fixture *f)
{
    plumb_model_destroy(f->model);
    f->model = NULL;
}

void expect_model_refusal(const char *path, plumb_status status, const char *words)
{
    plumb_model *model = NULL;
    plumb_error err = {0};
    cr_expect_eq(plumb_model_load(path, &model, &err), status, "%s: %s", words, err.message);
    cr_expect_null(model);
    cr_expect(strstr(err.message, path) && strstr(err.message, words), "\"%s\" lacks \"%s\"",
              err.message, words);
}
