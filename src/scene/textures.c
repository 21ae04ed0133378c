// Texture parameters.
#include "scene/binding.h"
#include "scene/keys.h"
#include "scene/lookup.h"

#include <string.h>

enum {
    MAX_ANISOTROPY = 16,
    MAX_LAYERS = 2048,
};

typedef PLUMB_LIST(const plumb_image *) layer_list;

static const plumb_image **new_layer(plumb_loading *loading, const plumb_node *node,
                                     layer_list *layers)
{
    if (layers->count >= MAX_LAYERS) {
        plumb_node_fail(node, PLUMB_ERROR_LIMIT, "a texture has at most %d layers", MAX_LAYERS);
    }
    return plumb_node_ok(node) ? plumb_node_need(node, PLUMB_APPEND(&loading->scratch, layers))
                               : NULL;
}

static void fail_unknown_picture(const plumb_registry *registry, const plumb_node *node,
                                 const char *name)
{
    plumb_known known = {.suggestion.typed = name};
    plumb_registry_list(registry, PLUMB_ENTRY_PICTURE, &known);
    plumb_known_add(&known, PLUMB_PREVIOUS_FRAME);
    plumb_node_unknown(node, "picture", &known);
}

// A name with no dot or slash in it cannot be an image's path.
static void add_layers(plumb_loading *loading, const plumb_node *node, const char *name,
                       layer_list *layers)
{
    plumb_assets *assets = loading->assets;
    plumb_error *cause = &node->source->cause;
    const plumb_picture *picture = plumb_registry_find(assets->registry, PLUMB_ENTRY_PICTURE, name);
    if (picture) {
        for (int i = 0; i < picture->layer_count || i == 0; i++) {
            const plumb_image **layer = new_layer(loading, node, layers);
            if (layer) {
                plumb_node_check(node, plumb_assets_picture(assets, picture, i, layer, cause));
            }
        }
    } else if (strpbrk(name, "./")) {
        const char *path = plumb_load_path(loading, node, name);
        const plumb_image **layer = new_layer(loading, node, layers);
        if (layer) {
            plumb_node_check(node, plumb_assets_image(assets, path, layer, cause));
        }
    } else {
        fail_unknown_picture(assets->registry, node, name);
    }
}

static bool check_count(const plumb_node *node, size_t count, const plumb_texture_options *options)
{
    if (count == 0 || (options->kind == PLUMB_TEXTURE_2D && count > 1)) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "%zu layers do not make such a texture", count);
    }
    return plumb_node_ok(node);
}

// It goes with the shot, where the assets would keep one for every frame of a film.
static const plumb_texture *make_shots_texture(plumb_loading *loading, const plumb_node *node,
                                               const layer_list *layers,
                                               const plumb_texture_options *options)
{
    plumb_shot *shot = loading->shot;
    plumb_texture **texture =
        plumb_node_need(node, PLUMB_APPEND(&shot->arena, &shot->displays.textures));
    if (texture && check_count(node, layers->count, options)) {
        plumb_node_check(node, plumb_texture_create(layers->items, (int)layers->count, options,
                                                    texture, &node->source->cause));
    }
    return texture ? *texture : NULL;
}

static const plumb_texture *make_texture(plumb_loading *loading, const plumb_node *node,
                                         const plumb_image *const *layers, size_t count,
                                         const plumb_texture_options *options)
{
    const plumb_texture *texture = NULL;
    if (check_count(node, count, options)) {
        plumb_node_check(node, plumb_assets_texture(loading->assets, layers, (int)count, options,
                                                    &texture, &node->source->cause));
    }
    return texture;
}

// `other_keys` are those that a display may have beside its own.
static const plumb_texture *load_texture(plumb_loading *loading, const plumb_node *node,
                                         const plumb_texture_options *options,
                                         const char *const *other_keys)
{
    layer_list layers = {0};
    bool fleeting = false;
    const bool listed = json_is_array(node->json);
    for (size_t i = 0; i < (listed ? json_array_size(node->json) : 1) && plumb_node_ok(node); i++) {
        const plumb_node layer = listed ? plumb_node_item(node, i) : *node;
        if (plumb_is_display(layer.json)) {
            const plumb_image **added = new_layer(loading, &layer, &layers);
            if (added) {
                *added = plumb_load_display(loading, &layer, other_keys);
            }
            fleeting = true;
        } else if (json_is_string(layer.json)) {
            add_layers(loading, &layer, json_string_value(layer.json), &layers);
        } else {
            plumb_node_expected(
                &layer, "an image's path, a picture's name, {\"text\": ...} or {\"scene\": ...}");
        }
    }
    return fleeting ? make_shots_texture(loading, node, &layers, options)
                    : make_texture(loading, node, layers.items, layers.count, options);
}

const plumb_texture *plumb_load_texture(plumb_loading *loading, const plumb_node *node,
                                        const plumb_texture_options *options)
{
    return load_texture(loading, node, options, NULL);
}

static void read_sampler_state(const plumb_node *node, plumb_sampler_state *state)
{
    const plumb_node *filter = PLUMB_AT(node, "filter");
    if (filter->json) {
        state->magnify = (plumb_filter)plumb_read_choice(filter, plumb_filter_names, 0);
        state->minify = state->magnify;
    }
    state->mip = (plumb_mip_filter)plumb_read_choice(PLUMB_AT(node, "mip_filter"),
                                                     plumb_mip_filter_names, (int)state->mip);
    const plumb_node *wrap = PLUMB_AT(node, "wrap");
    if (json_array_size(wrap->json) > PLUMB_COUNT(state->wrap)) {
        plumb_node_expected(wrap, "one mode, or one for each axis");
    }
    for (size_t axis = 0; axis < PLUMB_COUNT(state->wrap); axis++) {
        const plumb_node mode = json_is_array(wrap->json) ? plumb_node_item(wrap, axis) : *wrap;
        state->wrap[axis] =
            (plumb_wrap)plumb_read_choice(&mode, plumb_wrap_names, (int)state->wrap[axis]);
    }
    state->anisotropy =
        (int)plumb_read_integer(PLUMB_AT(node, "anisotropy"), 1, MAX_ANISOTROPY, state->anisotropy);
}

static plumb_sampler *sampler_in(const plumb_binding *binding, const plumb_param *param,
                                 size_t element)
{
    return (plumb_sampler *)(void *)(binding->block + param->offset) + element;
}

static plumb_texture_options options_for(const plumb_binding *binding, const plumb_param *param,
                                         bool mipmaps)
{
    return (plumb_texture_options){.kind = param->texture_kind,
                                   .srgb = param->source_color && binding->linear,
                                   .mipmaps = mipmaps};
}

void plumb_bind_texture(const plumb_binding *binding, const plumb_param *param, size_t element,
                        const plumb_node *node)
{
    plumb_sampler *sampler = sampler_in(binding, param, element);
    sampler->state = param->sampler;
    plumb_node image = *node;
    const bool wrapped = json_is_object(node->json) && !plumb_is_display(node->json);
    if (wrapped) {
        image = plumb_node_member(node, "image");
        plumb_read_object(node, plumb_texture_keys);
        plumb_node_require(&image);
    }
    read_sampler_state(node, &sampler->state);
    plumb_texture_options options =
        options_for(binding, param, plumb_read_bool(PLUMB_AT(node, "mipmaps"), true));
    options.srgb = plumb_read_bool(PLUMB_AT(node, "srgb"), true) && options.srgb;
    const char *const *all_but_image = plumb_texture_keys + 1;
    const bool beside = json_is_object(node->json) && !wrapped;
    sampler->texture =
        load_texture(binding->loading, &image, &options, beside ? all_but_image : NULL);
}

void plumb_bind_texture_spec(const plumb_binding *binding, const plumb_node *params,
                             const plumb_texture_spec *spec)
{
    const plumb_node *node = PLUMB_AT(params, spec->param);
    const plumb_param *param = plumb_binding_find(binding, node, PLUMB_SCOPE_MATERIAL);
    if (!param || spec->element >= plumb_param_elements(param)) {
        return;
    }
    if (param->type != PLUMB_PARAM_SAMPLER || param->texture_kind != PLUMB_TEXTURE_2D) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "a 2D texture is given, but this is no sampler2D");
        return;
    }
    const plumb_texture_options options = options_for(binding, param, spec->mipmaps);
    plumb_sampler *sampler = sampler_in(binding, param, spec->element);
    sampler->state = spec->has_sampler ? spec->sampler : param->sampler;
    sampler->texture = make_texture(binding->loading, node, &spec->image, 1, &options);
}

static const plumb_texture *default_texture(const plumb_binding *binding, const plumb_param *param,
                                            const plumb_node *node)
{
    plumb_loading *loading = binding->loading;
    if (param->generated_default) {
        layer_list layers = {0};
        add_layers(loading, node, param->generated_default, &layers);
        const plumb_texture_options options = options_for(binding, param, true);
        return make_texture(loading, node, layers.items, layers.count, &options);
    }
    const plumb_texture *texture = NULL;
    plumb_node_check(node, plumb_assets_default_texture(loading->assets, param->texture_default,
                                                        param->texture_kind, &texture,
                                                        &node->source->cause));
    return texture;
}

void plumb_bind_default_textures(const plumb_binding *binding, const plumb_node *node)
{
    for (size_t p = 0; p < binding->count && plumb_node_ok(node); p++) {
        const plumb_param *param = &binding->table[p];
        for (size_t i = 0; param->type == PLUMB_PARAM_SAMPLER && i < plumb_param_elements(param);
             i++) {
            plumb_sampler *sampler = sampler_in(binding, param, i);
            if (!sampler->texture) {
                sampler->state = param->sampler;
                sampler->texture = default_texture(binding, param, node);
            }
        }
    }
}
