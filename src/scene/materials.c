// From a scene's, a model's or a resource's description of a material to its parameter block.
#include "base/files.h"
#include "scene/binding.h"
#include "scene/imported.h"
#include "scene/keys.h"
#include "scene/lookup.h"

#include <string.h>

// A spec's values, with the scene's on top. Either may be absent.
typedef struct recipe {
    const plumb_node *node; // where failures are put
    const plumb_material_spec *spec;
    const plumb_node *params;
} recipe;

static bool is_resource(const char *name)
{
    return plumb_path_has_extension(name, ".tres");
}

static const plumb_shader *find_shader(plumb_loading *loading, const plumb_node *node,
                                       const char *name, const char *path, const char *text)
{
    const plumb_registry *registry = loading->assets->registry;
    const plumb_shader *shader = plumb_registry_find(registry, PLUMB_ENTRY_SHADER, name);
    if (shader) {
        return shader;
    }
    if (!strchr(name, '.')) {
        plumb_known known = {.suggestion.typed = name};
        plumb_registry_list(registry, PLUMB_ENTRY_SHADER, &known);
        plumb_node_unknown(node, "shader", &known);
    } else if (path) {
        plumb_node_check(node, plumb_assets_shader(loading->assets, path, text, NULL, &shader,
                                                   &node->source->cause));
    }
    return shader;
}

static void bind_spec(plumb_binding binding, const plumb_node *node,
                      const plumb_material_spec *spec)
{
    binding.coerces = spec->saved_by_godot;
    binding.skips_unknown |= spec->saved_by_godot;
    plumb_source source = {.path = spec->name ? spec->name : "its material"};
    const plumb_node params = {.source = &source, .json = spec->params};
    plumb_bind_values(&binding, &params, PLUMB_SCOPE_MATERIAL);
    for (size_t i = 0; i < spec->texture_count && plumb_node_ok(&params); i++) {
        plumb_bind_texture_spec(&binding, &params, &spec->textures[i]);
    }
    plumb_node_check(node, plumb_source_result(&source, &node->source->cause));
}

static void fill_block(plumb_loading *loading, const recipe *given, plumb_bound_material *material)
{
    material->params = plumb_node_need(
        given->node, plumb_arena_alloc(&loading->shot->arena, 1, material->shader->params_size));
    if (!material->params) {
        return;
    }
    plumb_binding binding = plumb_binding_for(loading, material, material->params);
    const json_t *materials = plumb_imported_section(loading->shot->document.written, "materials");
    binding.optional = json_object_get(
        json_object_get(material->name ? materials : NULL, material->name), "params");
    plumb_bind_defaults(&binding);
    if (given->spec) {
        bind_spec(binding, given->node, given->spec);
    }
    if (given->params) {
        plumb_bind_values(&binding, given->params, PLUMB_SCOPE_MATERIAL);
    }
    plumb_bind_globals(&binding, given->node, material->named_shader->path);
    plumb_bind_default_textures(&binding, given->node);
}

static void bind(plumb_loading *loading, const recipe *given, const plumb_shader *shader,
                 plumb_bound_material *material)
{
    if (!shader) {
        return;
    }
    material->named_shader = material->shader = shader;
    material->table = shader->params;
    fill_block(loading, given, material);
    if (loading->originals && !shader->path && plumb_node_ok(given->node)) {
        plumb_load_original(loading, given->node, material);
        if (plumb_node_ok(given->node)) {
            fill_block(loading, given, material);
        }
    }
}

static void bind_with_spec(plumb_loading *loading, const recipe *given,
                           plumb_bound_material *material)
{
    const plumb_material_spec *spec = given->spec;
    bind(loading, given,
         find_shader(loading, given->node, spec->shader, spec->shader, spec->shader_text),
         material);
    material->priority = spec->priority;
    if (spec->next_pass && plumb_node_ok(given->node)) {
        material->next_pass = plumb_load_material_spec(loading, given->node, spec->next_pass);
    }
}

// Makes an empty material, to be found in `cache`, if that is given, under the key.
static plumb_bound_material *start(plumb_loading *loading, const plumb_node *node, const char *name,
                                   plumb_cache *cache, const void *key, size_t key_size)
{
    plumb_bound_material *material =
        plumb_node_need(node, PLUMB_NEW(&loading->scratch, plumb_bound_material, 1));
    if (material && cache) {
        plumb_node_check(node,
                         plumb_cache_add(cache, key, key_size, material, &node->source->cause));
    }
    if (!material || !plumb_node_ok(node)) {
        return NULL;
    }
    material->name = name;
    return material;
}

// Godot draws such a surface with a plain shader, whose diffuse term is not the standard one's.
static void bind_no_material(plumb_loading *loading, const plumb_node *node,
                             plumb_bound_material *material)
{
    const plumb_material_spec spec = {
        .shader = "standard",
        .params = plumb_node_need(node, json_pack("{s[fff]sfsf}", "albedo", 0.6, 0.6, 0.6,
                                                  "roughness", 0.8, "metallic", 0.2)),
    };
    bind_with_spec(loading, &(recipe){.node = node, .spec = &spec}, material);
    material->lambert = true;
    json_decref(spec.params);
}

plumb_bound_material *plumb_load_material_spec(plumb_loading *loading, const plumb_node *node,
                                               const plumb_material_spec *spec)
{
    const void *key = spec;
    plumb_bound_material *material = plumb_cache_find(&loading->spec_materials, &key, sizeof key);
    if (material) {
        return material;
    }
    const char *name = spec && spec->name ? spec->name : "default";
    material = start(loading, node, name, &loading->spec_materials, &key, sizeof key);
    if (material && spec) {
        bind_with_spec(loading, &(recipe){.node = node, .spec = spec}, material);
    } else if (material) {
        bind_no_material(loading, node, material);
    }
    return plumb_node_ok(node) ? material : NULL;
}

static void bind_shader_and_params(plumb_loading *loading, const plumb_node *shader,
                                   const plumb_node *params, plumb_bound_material *material)
{
    const char *name = plumb_read_string(shader, NULL);
    const char *path = name ? plumb_load_path(loading, shader, name) : NULL;
    recipe given = {.node = shader, .params = params};
    if (!path) {
        return;
    }
    if (!is_resource(name)) {
        bind(loading, &given, find_shader(loading, shader, name, path, NULL), material);
    } else if (plumb_node_check(shader, plumb_assets_material(loading->assets, path, &given.spec,
                                                              &shader->source->cause))) {
        bind_with_spec(loading, &given, material);
    }
}

static void load_next_pass(plumb_loading *loading, const plumb_node *node,
                           plumb_bound_material *material)
{
    loading->pass_depth++;
    if (loading->pass_depth < PLUMB_MAX_PASSES) {
        material->next_pass = plumb_load_material(loading, node);
    }
    int passes = 0;
    for (const plumb_bound_material *pass = material; pass && passes <= PLUMB_MAX_PASSES;
         pass = pass->next_pass) {
        passes++;
    }
    if (passes > PLUMB_MAX_PASSES || loading->pass_depth >= PLUMB_MAX_PASSES) {
        plumb_node_fail(node, PLUMB_ERROR_LIMIT,
                        "these passes form a loop, or a chain of more than %d", PLUMB_MAX_PASSES);
    }
    loading->pass_depth--;
}

// A string is short for {"shader": STRING}.
static void bind_definition(plumb_loading *loading, const plumb_node *node,
                            plumb_bound_material *material)
{
    if (json_is_string(node->json)) {
        bind_shader_and_params(loading, node, NULL, material);
        return;
    }
    const plumb_node *shader = PLUMB_AT(node, "shader");
    if (!plumb_read_object(node, plumb_material_keys) || !plumb_node_require(shader)) {
        return;
    }
    bind_shader_and_params(loading, shader, PLUMB_AT(node, "params"), material);
    material->priority =
        (int)plumb_read_integer(PLUMB_AT(node, "render_priority"), PLUMB_MIN_PRIORITY,
                                PLUMB_MAX_PRIORITY, material->priority);
    const plumb_node *next_pass = PLUMB_AT(node, "next_pass");
    if (next_pass->json && plumb_node_ok(node)) {
        load_next_pass(loading, next_pass, material);
    }
}

static plumb_bound_material *load_named(plumb_loading *loading, const plumb_node *node,
                                        const char *name)
{
    plumb_bound_material *material =
        plumb_cache_find(&loading->named_materials, name, strlen(name));
    if (material) {
        return material;
    }
    const plumb_node *materials = PLUMB_AT(loading->root, "materials");
    const plumb_node *definition = PLUMB_AT(materials, name);
    if (!definition->json && plumb_path_has_extension(name, ".gdshader")) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "a shader is not a material; write {\"shader\": \"%s\"}", name);
    } else if (!definition->json && !is_resource(name)) {
        plumb_known known = {.suggestion.typed = name};
        PLUMB_EACH_KEY (materials, key) {
            plumb_known_add(&known, key);
        }
        plumb_node_unknown(node, "material", &known);
    }
    material = start(loading, node, name, &loading->named_materials, name, strlen(name));
    if (material) {
        bind_definition(loading, definition->json ? definition : node, material);
    }
    return material;
}

plumb_bound_material *plumb_load_material(plumb_loading *loading, const plumb_node *node)
{
    plumb_bound_material *material = NULL;
    if (json_is_string(node->json)) {
        material = load_named(loading, node, json_string_value(node->json));
    } else {
        const char *shader = json_string_value(json_object_get(node->json, "shader"));
        material = start(loading, node, shader, NULL, NULL, 0);
        if (material) {
            bind_definition(loading, node, material);
        }
    }
    return plumb_node_ok(node) ? material : NULL;
}

void plumb_load_materials(plumb_loading *loading)
{
    const plumb_node *materials = PLUMB_AT(loading->root, "materials");
    plumb_read_object(materials, NULL);
    PLUMB_EACH_KEY (materials, name) {
        load_named(loading, materials, name);
    }
}
