#include "gpu/godot/portable.h"

#include "assets/mesh_file.h"
#include "base/built_in.h"
#include "plumbline/files.h"
#include "plumbline/json.h"
#include "scene/keys.h"
#include "scene/lookup.h"
#include "scene/shot.h"

#include <string.h>

// Takes `value`, which may be NULL after a failed allocation.
static plumb_status put(json_t *object, const char *key, json_t *value, plumb_error *err)
{
    return json_object_set_new(object, key, value) == 0 ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status write_layer(plumb_porter *porter, const plumb_picture *picture, int layer,
                                json_t *paths, plumb_error *err)
{
    json_t *path = json_sprintf("%s/picture-%zu-%d.png", porter->folder,
                                json_object_size(porter->pictures), layer);
    if (json_array_append_new(paths, path) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_image *image = NULL;
    PLUMB_TRY(picture->generate(layer, &image, err));
    const plumb_status status = plumb_image_save_png(image, json_string_value(path), err);
    plumb_image_destroy(image);
    return status;
}

// Sets *files to what stands for a picture of that name, or to NULL if none is registered.
static plumb_status files_of(plumb_porter *porter, const char *name, json_t **files,
                             plumb_error *err)
{
    const plumb_picture *picture = plumb_registry_find(porter->registry, PLUMB_ENTRY_PICTURE, name);
    *files = json_object_get(porter->pictures, name);
    if (!picture || *files) {
        return PLUMB_OK;
    }
    json_t *paths = json_array();
    plumb_status status = PLUMB_OK;
    for (int layer = 0; layer < picture->layer_count && status == PLUMB_OK; layer++) {
        status = write_layer(porter, picture, layer, paths, err);
    }
    if (status == PLUMB_OK) {
        *files = picture->layer_count == 1 ? json_array_get(paths, 0) : paths;
        status = put(porter->pictures, name, json_incref(*files), err);
    }
    json_decref(paths);
    return status;
}

static plumb_status port_pictures(plumb_porter *porter, json_t *value, plumb_error *err);

// As files_of for a string; anything else is searched for pictures.
static plumb_status replacement_of(plumb_porter *porter, json_t *value, json_t **files,
                                   plumb_error *err)
{
    *files = NULL;
    return json_is_string(value) ? files_of(porter, json_string_value(value), files, err)
                                 : port_pictures(porter, value, err);
}

// Replaces pictures' names anywhere inside `value`.
static plumb_status port_pictures(plumb_porter *porter, json_t *value, plumb_error *err)
{
    json_t *files = NULL;
    for (size_t i = 0; i < json_array_size(value); i++) {
        PLUMB_TRY(replacement_of(porter, json_array_get(value, i), &files, err));
        if (files) {
            json_array_set(value, i, files);
        }
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        PLUMB_TRY(replacement_of(porter, json_object_iter_value(at), &files, err));
        if (files) {
            json_object_iter_set(value, at, files);
        }
    }
    return PLUMB_OK;
}

static plumb_status use_original(const plumb_shader *port, json_t *material, plumb_error *err)
{
    if (!port->original || port->original_macros) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "the shader \"%s\" has no single .gdshader for Godot to run", port->name);
    }
    PLUMB_TRY(put(material, "shader", json_string(port->original), err));
    if (!json_is_object(json_object_get(material, "params"))) {
        PLUMB_TRY(put(material, "params", json_object(), err));
    }
    json_t *params = json_object_get(material, "params");
    for (const plumb_param *param = port->params; param < port->params + port->param_count;
         param++) {
        const json_t *given = json_object_get(params, param->name);
        if (param->generated_default && (!given || json_is_null(given))) {
            PLUMB_TRY(put(params, param->name, json_string(param->generated_default), err));
        }
    }
    return PLUMB_OK;
}

// The material under `key`, unless that is only a name.
static plumb_status port_material(plumb_porter *porter, json_t *parent, const char *key,
                                  plumb_error *err)
{
    json_t *material = json_object_get(parent, key);
    const char *name = json_string_value(json_object_get(material, "shader"));
    if (!name) {
        return PLUMB_OK;
    }
    const plumb_shader *port = plumb_registry_find(porter->registry, PLUMB_ENTRY_SHADER, name);
    // Godot has the real thing.
    if (port && strcmp(name, "standard") != 0) {
        PLUMB_TRY(use_original(port, material, err));
    }
    const char *file = json_string_value(json_object_get(material, "shader"));
    if (plumb_path_is_built_in(file)) {
        PLUMB_TRY(put(material, "shader", json_sprintf("%s%s", porter->folder, file), err));
    }
    PLUMB_TRY(port_pictures(porter, json_object_get(material, "params"), err));
    return port_material(porter, material, "next_pass", err);
}

static plumb_status port_materials(plumb_porter *porter, json_t *materials, plumb_error *err)
{
    for (void *at = json_object_iter(materials); at; at = json_object_iter_next(materials, at)) {
        json_t *value = json_object_iter_value(at);
        if (json_is_string(value) &&
            json_object_iter_set_new(materials, at, json_pack("{sO}", "shader", value)) != 0) {
            return PLUMB_FAIL_MEMORY(err);
        }
        PLUMB_TRY(port_material(porter, materials, json_object_iter_key(at), err));
    }
    return PLUMB_OK;
}

static plumb_status put_vectors(json_t *arrays, const char *key, const void *vectors, size_t width,
                                size_t count, plumb_error *err)
{
    if (!vectors) {
        return PLUMB_OK;
    }
    json_t *list = json_array();
    PLUMB_TRY(put(arrays, key, list, err));
    for (size_t i = 0; i < count; i++) {
        json_t *vector = json_array();
        bool failed = json_array_append_new(list, vector) != 0;
        for (size_t k = 0; k < width && !failed; k++) {
            const float number = ((const float *)vectors)[i * width + k];
            failed = json_array_append_new(vector, json_real((double)number)) != 0;
        }
        if (failed) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

static plumb_status write_arrays(const plumb_mesh *mesh, json_t *arrays, plumb_error *err)
{
    if (mesh->custom[0] || mesh->custom[1] || mesh->custom[2] || mesh->custom[3]) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "a generated mesh with CUSTOM arrays cannot be sent to Godot");
    }
    const size_t count = mesh->vertex_count;
    PLUMB_TRY(put(arrays, "topology",
                  json_string(plumb_topology_names[mesh->topology - PLUMB_POINTS]), err));
    PLUMB_TRY(put_vectors(arrays, "positions", mesh->positions, 3, count, err));
    PLUMB_TRY(put_vectors(arrays, "normals", mesh->normals, 3, count, err));
    PLUMB_TRY(put_vectors(arrays, "tangents", mesh->tangents, 4, count, err));
    PLUMB_TRY(put_vectors(arrays, "colors", mesh->colors, 4, count, err));
    PLUMB_TRY(put_vectors(arrays, "uvs", mesh->uvs, 2, count, err));
    PLUMB_TRY(put_vectors(arrays, "uv2s", mesh->uv2s, 2, count, err));
    json_t *indices = json_array();
    PLUMB_TRY(put(arrays, "indices", indices, err));
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (json_array_append_new(indices, json_integer(mesh->indices[i])) != 0) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

static json_t *poses_to_json(plumb_made_object made)
{
    json_t *list = json_array();
    for (size_t i = 0; i < made.instance_count; i++) {
        const plumb_pose *at = &made.instances[i];
        list = plumb_json_append(
            list,
            json_pack("{so so so so so}", "position", plumb_json_vec3(at->position), "rotation",
                      plumb_json_vec3(at->rotation), "scale", plumb_json_vec3(at->scale), "color",
                      plumb_json_vec4(at->color), "custom", plumb_json_vec4(at->custom)));
    }
    return list;
}

// The built-in shapes are Godot's primitive meshes.
static bool is_generated_shape(const plumb_registry *registry, const json_t *mesh)
{
    static const char *const primitives[] = {"quad",     "plane",   "box",  "sphere",
                                             "cylinder", "capsule", "torus"};
    const char *name =
        json_string_value(json_is_object(mesh) ? json_object_get(mesh, "shape") : mesh);
    for (size_t i = 0; name && i < PLUMB_COUNT(primitives); i++) {
        if (strcmp(name, primitives[i]) == 0) {
            return false;
        }
    }
    return name && (plumb_registry_find(registry, PLUMB_ENTRY_SHAPE, name) ||
                    plumb_path_has_extension(name, PLUMB_MESH_FILE_EXTENSION));
}

static plumb_status port_decals(plumb_porter *porter, const json_t *decals, plumb_error *err)
{
    for (size_t i = 0; i < json_array_size(decals); i++) {
        json_t *decal = json_array_get(decals, i);
        for (const char *const *key = plumb_decal_picture_keys; *key; key++) {
            json_t *picture = json_object_get(decal, *key);
            json_t *files = NULL;
            PLUMB_TRY(json_object_get(picture, "material")
                          ? port_material(porter, picture, "material", err)
                          : replacement_of(porter, picture, &files, err));
            PLUMB_TRY(files ? put(decal, *key, json_incref(files), err) : PLUMB_OK);
        }
    }
    return PLUMB_OK;
}

// Godot gets the reference's pixels as a file. A display's sampler keys stay beside it.
static plumb_status port_display(plumb_porter *porter, const plumb_display *display, json_t *scene,
                                 plumb_error *err)
{
    const size_t steps = json_array_size(display->place);
    json_t *parent = plumb_place_follow(scene, display->place, steps - 1);
    const json_t *source = plumb_place_follow(scene, display->place, steps);
    const json_t *last = json_array_get(display->place, steps - 1);
    if (!plumb_is_display(source)) {
        return PLUMB_OK; // it was loaded twice, and is a file already
    }
    json_t *value = json_sprintf("%s/display-%zu.png", porter->folder, porter->display_count++);
    const plumb_status status =
        value ? plumb_image_save_png(display->drawing->image, json_string_value(value), err)
              : PLUMB_FAIL_MEMORY(err);
    bool failed = false;
    for (const char *const *key = plumb_texture_keys; *key; key++) {
        if (json_object_get(source, *key)) {
            value = json_is_object(value) ? value : json_pack("{so}", "image", value);
            failed |= json_object_set(value, *key, json_object_get(source, *key)) != 0;
        }
    }
    failed |= (json_is_string(last)
                   ? json_object_set_new(parent, json_string_value(last), value)
                   : json_array_set_new(parent, (size_t)json_integer_value(last), value)) != 0;
    return failed ? PLUMB_FAIL_MEMORY(err) : status;
}

// Godot draws one moment, whose tracks have been applied.
static plumb_status port_moment(plumb_porter *porter, const plumb_shot *shot, json_t *scene,
                                plumb_error *err)
{
    json_object_del(scene, "frame");
    if (json_object_del(scene, "film") == 0) {
        PLUMB_TRY(put(scene, "time", json_real((double)shot->frame.time), err));
    }
    for (size_t i = 0; i < shot->displays.list.count; i++) {
        PLUMB_TRY(port_display(porter, &shot->displays.list.items[i], scene, err));
    }
    return PLUMB_OK;
}

static plumb_status port_scene(plumb_porter *porter, const plumb_shot *shot, json_t *scene,
                               plumb_error *err)
{
    json_object_del(scene, "shots");
    json_object_del(scene, "checks");
    json_object_del(scene, "view");
    json_object_del(scene, "imported");
    PLUMB_TRY(port_moment(porter, shot, scene, err));
    PLUMB_TRY(port_materials(porter, json_object_get(scene, "materials"), err));
    PLUMB_TRY(port_pictures(porter, json_object_get(scene, "globals"), err));
    PLUMB_TRY(
        port_pictures(porter, json_object_get(json_object_get(scene, "environment"), "sky"), err));
    const json_t *objects = json_object_get(scene, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object = json_array_get(objects, i);
        PLUMB_TRY(port_material(porter, object, "material", err));
        const plumb_made_object made = plumb_generation_object(&shot->generation, i);
        PLUMB_TRY(made.instances ? put(object, "instances", poses_to_json(made), err) : PLUMB_OK);
        if (made.mesh || is_generated_shape(porter->registry, json_object_get(object, "mesh"))) {
            json_t *arrays = json_object();
            PLUMB_TRY(put(object, "mesh", arrays, err));
            PLUMB_TRY(write_arrays(shot->object_meshes[i], arrays, err));
        }
    }
    PLUMB_TRY(port_decals(porter, json_object_get(scene, "decals"), err));
    const json_t *passes = json_object_get(scene, "passes");
    for (size_t i = 0; i < json_array_size(passes); i++) {
        json_t *pass = json_array_get(passes, i);
        json_t *files = NULL;
        PLUMB_TRY(port_material(porter, pass, "material", err));
        PLUMB_TRY(replacement_of(porter, json_object_get(pass, "image"), &files, err));
        PLUMB_TRY(files ? put(pass, "image", json_incref(files), err) : PLUMB_OK);
    }
    return PLUMB_OK;
}

plumb_status plumb_portable_scene(plumb_porter *porter, const plumb_shot *shot, json_t **out,
                                  plumb_error *err)
{
    *out = NULL;
    if (plumb_debug_view_is_set(&shot->view)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "Godot has no such debug view");
    }
    json_t *scene = json_deep_copy(shot->document.expanded);
    const plumb_status status =
        scene ? port_scene(porter, shot, scene, err) : PLUMB_FAIL_MEMORY(err);
    if (status == PLUMB_OK) {
        *out = scene;
    } else {
        json_decref(scene);
    }
    return status;
}
