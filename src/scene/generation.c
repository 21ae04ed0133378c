// Running generators, and taking what they make into the expanded document.
#include "scene/binding.h"
#include "scene/keys.h"
#include "scene/lookup.h"

#include <string.h>

struct plumb_making {
    plumb_loading *loading;
    json_t *expanded;
    plumb_node earlier; // a copy of the scene that is moved from frame to frame
};

plumb_arena *plumb_making_arena(plumb_making *making)
{
    return &making->loading->shot->arena;
}

json_t *plumb_making_keep(plumb_making *making, json_t *json)
{
    json_t **kept = &making->loading->shot->generation.kept;
    *kept = *kept ? *kept : json_array();
    return plumb_node_need(making->loading->root, json_array_append_new(*kept, json) ? NULL : json);
}

const char *plumb_making_path(plumb_making *making, const plumb_node *node, const char *path)
{
    return plumb_load_path(making->loading, node, path);
}

// A section of the expanded document that is no longer shared with the overridden one, so that it
// can be added to. NULL after a failure.
static json_t *own_section(plumb_making *making, const char *key, bool is_list)
{
    const plumb_node *written = PLUMB_AT(making->loading->root, key);
    if (is_list) {
        plumb_read_list(written);
    } else {
        plumb_read_object(written, NULL);
    }
    if (!plumb_node_ok(written)) {
        return NULL;
    }
    json_t *section = json_object_get(making->expanded, key);
    if (section != written->json) {
        return section;
    }
    json_t *empty = is_list ? json_array() : json_object();
    section = written->json ? json_copy(written->json) : json_incref(empty);
    json_decref(empty);
    return plumb_node_need(written,
                           json_object_set_new(making->expanded, key, section) ? NULL : section);
}

static void need_success(const plumb_making *making, int jansson_result)
{
    if (jansson_result != 0) {
        plumb_node_need(making->loading->root, NULL);
    }
}

static const plumb_mesh *take_mesh(plumb_loading *loading, const plumb_bulk *bulk)
{
    const plumb_node *root = loading->root;
    plumb_shot *shot = loading->shot;
    const plumb_mesh *mesh = NULL;
    if (bulk->mesh) {
        plumb_mesh **owned =
            plumb_node_need(root, PLUMB_APPEND(&shot->arena, &shot->inline_meshes));
        if (owned) {
            mesh = *owned = bulk->mesh;
        } else {
            plumb_mesh_destroy(bulk->mesh);
        }
    } else if (bulk->shape && plumb_node_ok(root)) {
        plumb_node_check(root, plumb_assets_shape(loading->assets, bulk->shape, bulk->params, &mesh,
                                                  &root->source->cause));
    }
    return mesh;
}

void plumb_make_object(plumb_making *making, json_t *object, plumb_bulk bulk)
{
    plumb_shot *shot = making->loading->shot;
    const plumb_mesh *mesh = take_mesh(making->loading, &bulk);
    plumb_made_object *made = plumb_node_need(
        making->loading->root, PLUMB_APPEND(&shot->arena, &shot->generation.objects));
    if (made) {
        *made = (plumb_made_object){mesh, bulk.instances, bulk.instance_count};
    }
    need_success(making, json_array_append_new(own_section(making, "objects", true), object));
}

void plumb_make_light(plumb_making *making, json_t *light)
{
    need_success(making, json_array_append_new(own_section(making, "lights", true), light));
}

void plumb_make_backdrop(plumb_making *making, const char *name)
{
    making->loading->shot->generation.backdrop = name;
}

bool plumb_making_has_material(const plumb_making *making, const char *name)
{
    return json_object_get(json_object_get(making->expanded, "materials"), name) != NULL;
}

void plumb_make_material(plumb_making *making, const char *name, json_t *material)
{
    if (plumb_making_has_material(making, name)) {
        json_decref(material);
    } else {
        need_success(making,
                     json_object_set_new(own_section(making, "materials", false), name, material));
    }
}

void plumb_making_check_params(plumb_making *making, const plumb_shader *shader,
                               const plumb_node *params)
{
    plumb_loading *loading = making->loading;
    if (!plumb_read_object(params, NULL)) {
        return;
    }
    const plumb_binding binding = {
        .loading = loading,
        .table = shader->params,
        .count = shader->param_count,
        .block =
            plumb_node_need(params, plumb_arena_alloc(&loading->scratch, 1, shader->params_size)),
    };
    PLUMB_EACH_KEY (params, name) {
        const plumb_node *node = PLUMB_AT(params, name);
        const plumb_param *param = plumb_binding_find(&binding, node, PLUMB_SCOPE_MATERIAL);
        if (param && param->type != PLUMB_PARAM_SAMPLER) {
            plumb_bind_value(&binding, param, node);
        }
    }
}

void plumb_make_defaults(plumb_making *making, const char *section, json_t *members)
{
    need_success(making,
                 json_object_update_missing_new(own_section(making, section, false), members));
}

void plumb_make_section(plumb_making *making, const char *section, json_t *value)
{
    need_success(making, json_object_set_new(making->expanded, section, value));
}

plumb_timeline plumb_making_timeline(const plumb_making *making)
{
    const plumb_film film = making->loading->shot->film;
    return (plumb_timeline){film.frame, film.frame_count ? (float)(1 / film.fps) : 0};
}

const plumb_node *plumb_making_scene_at(plumb_making *making, int frame)
{
    const plumb_node *root = making->loading->root;
    const plumb_shot *shot = making->loading->shot;
    if (frame == shot->film.frame || shot->film.frame_count == 0) {
        return root;
    }
    if (!making->earlier.json) {
        making->earlier = *root;
        making->earlier.json = plumb_node_need(root, plumb_film_copy(shot->draft.unmoved));
    }
    plumb_film_move(&making->earlier, frame);
    return &making->earlier;
}

// Removes the generator's keys from the expanded document, and tells whether it had any.
static bool claim_keys(const plumb_generator *generator, json_t *expanded)
{
    bool found = false;
    for (const char *const *key = generator->keys; *key; key++) {
        found |= json_object_del(expanded, *key) == 0;
    }
    return found;
}

static void check_keys(const plumb_loading *loading)
{
    const plumb_registry *registry = loading->assets->registry;
    const char *path = loading->shot->path;
    const bool previews_material =
        plumb_path_has_extension(path, ".gdshader") || plumb_path_has_extension(path, ".tres");
    PLUMB_EACH_KEY (loading->root, key) {
        plumb_known known = {.suggestion.typed = key};
        if (!plumb_is_listed(key, plumb_scene_keys) &&
            !plumb_registry_find(registry, PLUMB_ENTRY_GENERATOR, key)) {
            if (previews_material) {
                plumb_node_fail(PLUMB_AT(loading->root, key), PLUMB_ERROR_INPUT,
                                "a scene has no such key; a uniform of this name is set as "
                                "materials.preview.params.%s",
                                key);
                return;
            }
            for (const char *const *own = plumb_scene_keys; *own; own++) {
                plumb_known_add(&known, *own);
            }
            plumb_registry_list(registry, PLUMB_ENTRY_GENERATOR, &known);
            plumb_node_unknown(PLUMB_AT(loading->root, key), "key", &known);
        }
    }
}

void plumb_run_generators(plumb_loading *loading)
{
    const plumb_node *root = loading->root;
    plumb_shot *shot = loading->shot;
    check_keys(loading);
    shot->document.expanded = plumb_node_need(root, json_copy(root->json));
    shot->generation.written_objects = json_array_size(json_object_get(root->json, "objects"));
    plumb_making making = {.loading = loading, .expanded = shot->document.expanded};
    for (size_t i = 0; plumb_node_ok(root); i++) {
        const plumb_generator *generator =
            plumb_registry_at(loading->assets->registry, PLUMB_ENTRY_GENERATOR, i);
        if (!generator) {
            break;
        }
        plumb_generator_run *run =
            claim_keys(generator, making.expanded)
                ? plumb_node_need(root, PLUMB_APPEND(&shot->arena, &shot->generation.runs))
                : NULL;
        if (run) {
            *run = (plumb_generator_run){generator, generator->generate(&making, root)};
        }
    }
    json_decref(making.earlier.json);
}

plumb_made_object plumb_generation_object(const plumb_generation *generation, size_t index)
{
    return index < generation->written_objects
               ? (plumb_made_object){0}
               : generation->objects.items[index - generation->written_objects];
}

bool plumb_generation_describe(const plumb_generation *generation, json_t *description)
{
    for (size_t i = 0; i < generation->runs.count; i++) {
        const plumb_generator_run *run = &generation->runs.items[i];
        if (run->generator->describe &&
            json_object_update_new(description, run->generator->describe(run->result)) != 0) {
            return false;
        }
    }
    return true;
}

const void *plumb_shot_generated(const plumb_shot *shot, const plumb_generator *generator)
{
    for (size_t i = 0; i < shot->generation.runs.count; i++) {
        if (shot->generation.runs.items[i].generator == generator) {
            return shot->generation.runs.items[i].result;
        }
    }
    return NULL;
}
