// Objects, as draws.
#include "raster/decals.h"
#include "scene/binding.h"
#include "scene/bounds.h"
#include "scene/imported.h"
#include "scene/keys.h"
#include "scene/shadows.h"

enum {
    MAX_DRAWS = 1 << 22,
    MAX_COMPOSED_INSTANCES = 1 << 22,
};

typedef struct object {
    const plumb_node *node;
    const char *name; // NULL to name each draw after its part
    const plumb_model *model;
    bool is_file;
    plumb_casting casting;
    uint32_t layers;
    plumb_bound_material *material; // NULL to keep the model's own
    plumb_mat4 transform;
    const plumb_instance *instances; // NULL unless it is a batch
    size_t instance_count;
} object;

static plumb_instance read_instance(const plumb_node *node)
{
    plumb_read_object(node, plumb_instance_keys);
    plumb_instance instance = {.transform = plumb_read_transform(node)};
    instance.color = plumb_read_color(PLUMB_AT(node, "color"), false, (plumb_vec4){1, 1, 1, 1});
    instance.custom = plumb_read_color(PLUMB_AT(node, "custom"), false, (plumb_vec4){0});
    return instance;
}

static void load_instances(plumb_loading *loading, const plumb_node *list, object *self)
{
    if (!list->json) {
        return;
    }
    self->instance_count = plumb_read_list(list);
    plumb_instance *instances = plumb_node_need(
        list, PLUMB_NEW(&loading->shot->arena, plumb_instance, self->instance_count));
    for (size_t i = 0; instances && i < self->instance_count && plumb_node_ok(list); i++) {
        instances[i] = read_instance(PLUMB_ITEM(list, i));
    }
    self->instances = instances;
}

static void place_instances(plumb_loading *loading, const plumb_made_object *made, object *self)
{
    plumb_instance *instances = plumb_node_need(
        self->node, PLUMB_NEW(&loading->shot->arena, plumb_instance, made->instance_count));
    for (size_t i = 0; instances && i < made->instance_count; i++) {
        const plumb_pose *at = &made->instances[i];
        instances[i] = (plumb_instance){
            plumb_mat4_from_euler(at->position, at->rotation, at->scale), at->color, at->custom};
    }
    self->instances = instances;
    self->instance_count = made->instance_count;
}

static bool is_identity(const plumb_mat4 *m)
{
    for (int c = 0; c < 4; c++) {
        const plumb_vec4 v = m->columns[c];
        if (v.x != (float)(c == 0) || v.y != (float)(c == 1) || v.z != (float)(c == 2) ||
            v.w != (float)(c == 3)) {
            return false;
        }
    }
    return true;
}

// Only a draw's own transform turns its faces over, so a part's mirroring is moved there.
static plumb_mat4 mirror_of(const plumb_model_part *part)
{
    const plumb_mat3 basis = plumb_mat4_basis(&part->transform);
    plumb_mat4 mirror = plumb_mat4_identity();
    mirror.columns[0].x = plumb_mat3_determinant(&basis) < 0 ? -1 : 1;
    return mirror;
}

// Each of the object's instances holds the whole model, so it goes before the part's transform.
static void compose_instances(plumb_loading *loading, const object *self,
                              const plumb_model_part *part, plumb_draw *draw)
{
    const size_t each = part->instances ? part->instance_count : 1;
    const size_t count = self->instance_count * each;
    loading->composed_instances += count;
    if (loading->composed_instances > MAX_COMPOSED_INSTANCES) {
        plumb_node_fail(self->node, PLUMB_ERROR_LIMIT,
                        "instances of models' nodes come to more than %d", MAX_COMPOSED_INSTANCES);
        return;
    }
    plumb_instance *composed =
        plumb_node_need(self->node, PLUMB_NEW(&loading->shot->arena, plumb_instance, count));
    const plumb_mat4 mirror = mirror_of(part);
    for (size_t i = 0; composed && i < count; i++) {
        composed[i] = self->instances[i / each];
        const plumb_mat4 outer = plumb_mat4_mul(&mirror, &composed[i].transform);
        const plumb_mat4 placed = plumb_mat4_mul(&outer, &part->transform);
        composed[i].transform = part->instances
                                    ? plumb_mat4_mul(&placed, &part->instances[i % each].transform)
                                    : placed;
    }
    draw->transform = plumb_mat4_mul(&self->transform, &mirror);
    draw->instances = composed;
    draw->instance_count = (uint32_t)count;
}

static plumb_draw place_part(plumb_loading *loading, const object *self,
                             const plumb_model_part *part)
{
    plumb_draw draw = {
        .name = self->name ? self->name : part->name,
        .mesh = part->mesh,
        .casting = self->casting,
        .layers = self->layers,
        .transform = plumb_mat4_mul(&self->transform, &part->transform),
        .instances = self->instances ? self->instances : part->instances,
        .instance_count = self->instances ? (uint32_t)self->instance_count : part->instance_count,
    };
    if (self->instances && (part->instances || !is_identity(&part->transform))) {
        compose_instances(loading, self, part, &draw);
    }
    return draw;
}

static plumb_bound_material *material_of(plumb_loading *loading, const object *self, size_t part)
{
    return self->material ? self->material
                          : plumb_load_material_spec(loading, PLUMB_AT(self->node, "mesh"),
                                                     self->model->parts[part].material);
}

static void note_model_use(plumb_loading *loading, const object *self, uint32_t material)
{
    plumb_model_use *use =
        plumb_node_need(self->node, PLUMB_APPEND(&loading->scratch, &loading->model_uses));
    if (use) {
        *use = (plumb_model_use){self->model, material};
    }
}

static void add_passes(plumb_loading *loading, const object *self, plumb_bound_material *material,
                       plumb_draw draw)
{
    plumb_shot *shot = loading->shot;
    for (; material && plumb_node_ok(self->node); material = material->next_pass) {
        if (material->shader->kind != PLUMB_SHADER_SPATIAL) {
            plumb_node_fail(PLUMB_AT(self->node, "material"), PLUMB_ERROR_INPUT,
                            "\"%s\" has a canvas_item shader, which belongs in \"passes\"",
                            material->name);
        } else if (shot->draws.count >= MAX_DRAWS) {
            plumb_node_fail(self->node, PLUMB_ERROR_LIMIT, "a scene has at most %d surfaces",
                            MAX_DRAWS);
        }
        draw.material = plumb_use_material(loading, PLUMB_AT(self->node, "params"), material);
        plumb_draw *added = plumb_node_need(self->node, PLUMB_APPEND(&shot->arena, &shot->draws));
        if (added) {
            *added = draw;
        }
        if (!draw.mesh->tangents && self->is_file) {
            note_model_use(loading, self, draw.material);
        }
    }
}

// Adds the parts of the node that starts at `first`, and returns the part after them.
static size_t add_node(plumb_loading *loading, const object *self, size_t first)
{
    const plumb_model *model = self->model;
    plumb_shot *shot = loading->shot;
    const size_t first_draw = shot->draws.count;
    plumb_bounds bounds = {0};
    size_t part = first;
    for (; part < model->part_count && model->parts[part].node == model->parts[first].node;
         part++) {
        const plumb_draw draw = place_part(loading, self, &model->parts[part]);
        if (plumb_node_ok(self->node) && (!draw.instances || draw.instance_count)) {
            plumb_bounds_add_mesh(&bounds, draw.mesh, draw.instances, draw.instance_count);
            add_passes(loading, self, material_of(loading, self, part), draw);
        }
    }
    for (size_t i = first_draw; i < shot->draws.count; i++) {
        plumb_draw *draw = &shot->draws.items[i];
        plumb_bounds world = {0};
        plumb_bounds_add_box(&world, &bounds, &draw->transform);
        draw->sort_center = plumb_bounds_center(&world);
        draw->sort_extent = plumb_bounds_extent(&world);
    }
    return part;
}

// The name must be an instance uniform of one of the object's materials.
static void check_instance_uniform(plumb_loading *loading, const object *self,
                                   const plumb_node *value)
{
    const json_t *objects = plumb_imported_section(loading->shot->document.written, "objects");
    plumb_binding names = {
        .loading = loading,
        .optional = json_object_get(json_array_get(objects, self->node->index), "params")};
    for (size_t part = 0; part < self->model->part_count; part++) {
        for (const plumb_bound_material *pass = material_of(loading, self, part); pass;
             pass = pass->next_pass) {
            const plumb_shader *shader = pass->named_shader;
            const plumb_param *param =
                plumb_param_find(shader->params, shader->param_count, value->key);
            if (param && param->scope == PLUMB_SCOPE_INSTANCE) {
                return;
            }
            if (param || !names.table) {
                names.table = shader->params;
                names.count = shader->param_count;
            }
        }
    }
    plumb_binding_find(&names, value, PLUMB_SCOPE_INSTANCE);
}

// Whether a scene has put its own material, which may lack a generator's instance uniforms, on one
// of that generator's objects.
static bool is_repainted(const plumb_loading *loading, plumb_made_object made,
                         const plumb_node *material)
{
    const json_t *written = json_object_get(loading->shot->document.overridden, "materials");
    return made.mesh && json_is_string(material->json) &&
           json_object_get(written, json_string_value(material->json));
}

static void load_object(plumb_loading *loading, const plumb_node *node, plumb_made_object made,
                        const plumb_mesh **own_mesh)
{
    const plumb_node *mesh = PLUMB_AT(node, "mesh");
    const plumb_node *material = PLUMB_AT(node, "material");
    const plumb_node *params = PLUMB_AT(node, "params");
    if (!plumb_read_object(node, plumb_object_keys) || (!made.mesh && !plumb_node_require(mesh))) {
        return;
    }
    object self = {.node = node, .name = plumb_read_string(PLUMB_AT(node, "name"), NULL)};
    self.transform = plumb_read_transform(node);
    self.casting = plumb_read_casting(node);
    self.layers = (uint32_t)plumb_read_integer(PLUMB_AT(node, "layers"), 1, PLUMB_ALL_LAYERS, 1);
    self.material = material->json ? plumb_load_material(loading, material) : NULL;
    if (made.instances) {
        place_instances(loading, &made, &self);
    } else {
        load_instances(loading, PLUMB_AT(node, "instances"), &self);
    }
    self.model = made.mesh ? plumb_model_of_mesh(loading, node, "mesh", made.mesh)
                           : plumb_load_mesh(loading, mesh);
    if (!self.model) {
        return;
    }
    self.is_file = json_is_string(mesh->json) && plumb_is_model_path(json_string_value(mesh->json));
    *own_mesh = self.is_file ? NULL : self.model->parts[0].mesh;
    plumb_read_object(params, NULL);
    if (!is_repainted(loading, made, material)) {
        PLUMB_EACH_KEY (params, name) {
            check_instance_uniform(loading, &self, PLUMB_AT(params, name));
        }
    }
    const bool visible = plumb_read_bool(PLUMB_AT(node, "visible"), true);
    for (size_t part = 0; visible && part < self.model->part_count && plumb_node_ok(node);) {
        part = add_node(loading, &self, part);
    }
}

void plumb_load_objects(plumb_loading *loading)
{
    const plumb_node *list = PLUMB_AT(loading->root, "objects");
    const size_t count = plumb_read_list(list);
    const plumb_mesh **meshes =
        plumb_node_need(list, PLUMB_NEW(&loading->shot->arena, const plumb_mesh *, count));
    loading->shot->object_meshes = meshes;
    for (size_t i = 0; meshes && i < count && plumb_node_ok(list); i++) {
        load_object(loading, PLUMB_ITEM(list, i),
                    plumb_generation_object(&loading->shot->generation, i), &meshes[i]);
    }
}
