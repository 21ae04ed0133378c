// Loading a glTF file from start to end, and freeing the result.
#include "assets/gltf/reader.h"

#include <stdlib.h>
#include <string.h>

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing", "GODOT_single_root",
    "KHR_lights_punctual",     "KHR_materials_emissive_strength",
    "KHR_materials_unlit",     "KHR_mesh_quantization",
    "KHR_node_visibility",     "KHR_texture_transform",
};

const char *plumb_gltf_name(gltf_reader *reader, gltf_value item, const char *kind)
{
    plumb_arena *arena = &reader->model->arena;
    const char *name = plumb_gltf_string(plumb_gltf_member(item, "name"), "");
    return plumb_gltf_allocated(
        &item, name[0] ? plumb_arena_copy(arena, name, strlen(name))
                       : plumb_arena_format(arena, "%s%zu", kind, plumb_gltf_index(&item)));
}

static void check_version(gltf_value root)
{
    const gltf_value version = plumb_gltf_required(plumb_gltf_required(root, "asset"), "version");
    const char *text = plumb_gltf_string(version, "");
    if (strncmp(text, "2.", 2) != 0) {
        plumb_gltf_fail(&version, PLUMB_ERROR_UNSUPPORTED, "glTF %s is not supported, only 2.0",
                        text);
    }
}

static bool is_supported(const char *extension)
{
    bool found = false;
    for (size_t i = 0; i < PLUMB_COUNT(supported_extensions); i++) {
        found |= strcmp(extension, supported_extensions[i]) == 0;
    }
    return found;
}

static void check_extensions(gltf_value root)
{
    const gltf_value required = plumb_gltf_member(root, "extensionsRequired");
    for (size_t i = 0; i < plumb_gltf_length(required); i++) {
        const char *name = plumb_gltf_string(plumb_gltf_item(required, i), "");
        if (!is_supported(name)) {
            plumb_gltf_fail(&required, PLUMB_ERROR_UNSUPPORTED,
                            "%s is not supported; export the model without it", name);
        }
    }
}

static size_t room_for(const gltf_reader *reader, const char *list)
{
    return plumb_gltf_length(plumb_gltf_member(reader->root, list)) + 1;
}

static void allocate_tables(gltf_reader *reader)
{
    reader->buffers = GLTF_SCRATCH(reader, plumb_bytes, room_for(reader, "buffers"));
    reader->accessors = GLTF_SCRATCH(reader, gltf_accessor, room_for(reader, "accessors"));
    reader->materials = GLTF_SCRATCH(reader, gltf_material, room_for(reader, "materials"));
    reader->meshes = GLTF_SCRATCH(reader, gltf_shared_mesh, room_for(reader, "meshes"));
    reader->nodes = GLTF_SCRATCH(reader, gltf_node, room_for(reader, "nodes"));
    gltf_model *model = reader->model;
    model->images = GLTF_KEPT(reader, plumb_image *, room_for(reader, "images"));
    model->image_count = model->images ? room_for(reader, "images") : 0;
    model->material_params = plumb_gltf_allocated(&reader->root, json_array());
}

static plumb_status read_model(gltf_reader *reader, plumb_error *err)
{
    plumb_bytes file;
    PLUMB_TRY(plumb_file_read(&reader->scratch, reader->path, &file, err));
    plumb_gltf_open(reader, file);
    check_version(reader->root);
    check_extensions(reader->root);
    allocate_tables(reader);
    plumb_gltf_read_scene(reader);
    plumb_gltf_decode_images(reader);
    const gltf_outcome *outcome = reader->root.outcome;
    if (outcome->status != PLUMB_OK) {
        return PLUMB_FAIL(err, outcome->status, "%s: %s", reader->path, outcome->error.message);
    }
    gltf_model *model = reader->model;
    model->public = (plumb_model){
        .parts = model->parts.items,
        .part_count = model->parts.count,
        .lights = model->lights.items,
        .light_count = model->lights.count,
        .cameras = model->cameras.items,
        .camera_count = model->cameras.count,
    };
    return PLUMB_OK;
}

plumb_status plumb_model_load(const char *path, plumb_model **out, plumb_error *err)
{
    *out = NULL;
    gltf_model *model = calloc(1, sizeof *model);
    if (!model) {
        return PLUMB_FAIL_MEMORY(err);
    }
    gltf_outcome outcome = {0};
    gltf_reader reader = {.path = path, .root.outcome = &outcome, .model = model};
    const plumb_status status = read_model(&reader, err);
    json_decref(reader.root.json);
    plumb_arena_free(&reader.scratch);
    if (status != PLUMB_OK) {
        plumb_model_destroy(&model->public);
        return status;
    }
    *out = &model->public;
    return PLUMB_OK;
}

plumb_status plumb_model_add_tangents(plumb_model *model, plumb_error *err)
{
    gltf_model *whole = (gltf_model *)model;
    for (size_t i = 0; i < whole->meshes.count; i++) {
        PLUMB_TRY(plumb_gltf_make_tangents(&whole->meshes.items[i], false, err));
    }
    return PLUMB_OK;
}

void plumb_model_destroy(plumb_model *model)
{
    gltf_model *whole = (gltf_model *)model;
    if (!whole) {
        return;
    }
    for (size_t i = 0; i < whole->meshes.count; i++) {
        const gltf_mesh *entry = &whole->meshes.items[i];
        if (entry->pending_tangents) {
            entry->mesh->tangents = entry->pending_tangents;
        }
        plumb_mesh_destroy(entry->mesh);
    }
    for (size_t i = 0; i < whole->image_count; i++) {
        plumb_image_destroy(whole->images[i]);
    }
    json_decref(whole->material_params);
    plumb_arena_free(&whole->arena);
    free(whole);
}
