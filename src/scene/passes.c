// Full-frame canvas_item passes.
#include "scene/binding.h"
#include "scene/keys.h"

static plumb_overlay load_pass(plumb_loading *loading, const plumb_node *node)
{
    plumb_overlay overlay = {0};
    const plumb_node *named = PLUMB_AT(node, "material");
    if (!plumb_read_object(node, plumb_pass_keys) || !plumb_node_require(named)) {
        return overlay;
    }
    plumb_read_string(PLUMB_AT(node, "name"), NULL);
    plumb_bound_material *material = plumb_load_material(loading, named);
    if (!material) {
        return overlay;
    }
    if (material->shader->kind != PLUMB_SHADER_CANVAS_ITEM || material->next_pass) {
        plumb_node_fail(named, PLUMB_ERROR_INPUT,
                        "a pass takes a material with a canvas_item shader and no next pass");
    }
    overlay.material = plumb_use_material(loading, NULL, material);
    const plumb_node *image = PLUMB_AT(node, "image");
    if (image->json) {
        overlay.texture =
            plumb_load_texture(loading, image, &(plumb_texture_options){.mipmaps = true});
    }
    return overlay;
}

void plumb_load_passes(plumb_loading *loading)
{
    const plumb_node *list = PLUMB_AT(loading->root, "passes");
    const size_t count = plumb_read_list(list);
    plumb_overlay *overlays =
        plumb_node_need(list, PLUMB_NEW(&loading->shot->arena, plumb_overlay, count));
    for (size_t i = 0; overlays && i < count && plumb_node_ok(list); i++) {
        overlays[i] = load_pass(loading, PLUMB_ITEM(list, i));
    }
    loading->shot->frame.overlays = overlays;
    loading->shot->frame.overlay_count = count;
}
