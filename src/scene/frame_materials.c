// The frame's materials: one for each bound material and distinct set of instance uniforms.
#include "scene/binding.h"

#include <string.h>

static uint32_t place(plumb_loading *loading, plumb_bound_material *material)
{
    plumb_shot *shot = loading->shot;
    if (material->in_frame) {
        return material->frame_index;
    }
    plumb_material *placed = PLUMB_APPEND(&shot->arena, &shot->materials);
    if (!placed) {
        plumb_node_need(loading->root, NULL);
        return 0;
    }
    *placed = (plumb_material){.name = material->name,
                               .shader = material->shader,
                               .named_shader = material->named_shader,
                               .params = material->params,
                               .watched = PLUMB_NO_VALUE,
                               .priority = material->priority,
                               .lambert = material->lambert};
    material->in_frame = true;
    material->frame_index = (uint32_t)(shot->materials.count - 1);
    return material->frame_index;
}

static plumb_bound_material *add_variant(plumb_loading *loading, const plumb_node *values,
                                         const plumb_bound_material *material, const void *block)
{
    const size_t size = material->shader->params_size;
    plumb_bound_material *variant = PLUMB_NEW(&loading->scratch, plumb_bound_material, 1);
    void *params = plumb_arena_alloc(&loading->shot->arena, 1, size);
    if (!variant || !params) {
        return plumb_node_need(values, NULL);
    }
    *variant = *material;
    variant->params = memcpy(params, block, size);
    variant->in_frame = false;
    return variant;
}

static plumb_bound_material *find_variant(plumb_loading *loading, const plumb_node *values,
                                          plumb_bound_material *material)
{
    // The key is the block with these values in it, then the material's address.
    const void *address = material;
    const size_t size = material->shader->params_size;
    const size_t key_size = size + sizeof address;
    if (!material->variant_key) {
        material->variant_key =
            plumb_node_need(values, PLUMB_NEW(&loading->scratch, char, key_size));
    }
    char *key = material->variant_key;
    if (!key) {
        return NULL;
    }
    memcpy(key, material->params, size);
    memcpy(key + size, &address, sizeof address);
    plumb_binding binding = plumb_binding_for(loading, material, key);
    binding.skips_unknown = true; // another of the object's materials may have them
    plumb_bind_values(&binding, values, PLUMB_SCOPE_INSTANCE);
    if (memcmp(key, material->params, size) == 0) {
        return material;
    }
    plumb_bound_material *variant = plumb_cache_find(&loading->material_variants, key, key_size);
    if (!variant) {
        variant = add_variant(loading, values, material, key);
        plumb_node_check(values, plumb_cache_add(&loading->material_variants, key, key_size,
                                                 variant, &values->source->cause));
    }
    return variant;
}

uint32_t plumb_use_material(plumb_loading *loading, const plumb_node *values,
                            plumb_bound_material *material)
{
    plumb_bound_material *chosen =
        values && values->json ? find_variant(loading, values, material) : material;
    return chosen ? place(loading, chosen) : 0;
}

static void prepare(plumb_loading *loading, size_t index)
{
    plumb_material *material = &loading->shot->materials.items[index];
    plumb_error *cause = &loading->root->source->cause;
    const plumb_status status =
        plumb_material_prepare(material, material->params, material->watched, cause);
    if (status != PLUMB_OK) {
        plumb_error_prefix(cause, "material \"%s\"", material->name);
        plumb_node_check(loading->root, status);
        return;
    }
    loading->shot->prepared_count++;
}

void plumb_prepare_materials(plumb_loading *loading)
{
    for (size_t i = 0; i < loading->shot->materials.count && plumb_node_ok(loading->root); i++) {
        prepare(loading, i);
    }
}
