// Decals, and the pictures that materials paint for them. The defaults are Godot's.
#include "raster/decals.h"

#include "scene/binding.h"
#include "scene/keys.h"

#include <float.h>

enum {
    MAX_DECALS = 1 << 16,
    PAINTING_SIZE = 256,
    MAX_PAINTING_SIZE = 4096,
    MAX_PAINTED_TEXELS = 1 << 27,
};

typedef struct decal_loading {
    plumb_loading *loading;
    PLUMB_LIST(plumb_painting) paintings;
    plumb_cache numbers; // of those, by their content
    int64_t painted_texels;
} decal_loading;

// The channels that need each picture.
static const uint32_t needs[PLUMB_DECAL_SLOTS] = {
    [PLUMB_DECAL_ALBEDO] = PLUMB_ALL_CHANNELS & ~PLUMB_CHANNEL_EMISSION,
    [PLUMB_DECAL_NORMAL] = PLUMB_CHANNEL_NORMAL,
    [PLUMB_DECAL_ORM] = PLUMB_CHANNELS_ORM,
    [PLUMB_DECAL_EMISSION] = PLUMB_CHANNEL_EMISSION,
};

static uint32_t read_channels(const plumb_node *list)
{
    uint32_t channels = list->json ? 0 : PLUMB_ALL_CHANNELS;
    const size_t count = plumb_read_list(list);
    for (size_t i = 0; i < count && plumb_node_ok(list); i++) {
        channels |= 1U << plumb_read_choice(PLUMB_ITEM(list, i), plumb_channel_names, 0);
    }
    return channels;
}

static void check_painter(const plumb_node *node, const plumb_bound_material *material)
{
    if (material->shader->kind != PLUMB_SHADER_CANVAS_ITEM || material->next_pass) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT,
                        "a picture is painted by a material with a canvas_item shader and no next "
                        "pass");
        return;
    }
    const plumb_shader *shader = material->shader;
    plumb_prepared prepared = {0};
    if (!plumb_node_check(node, shader->prepare(shader, material->params, PLUMB_NO_VALUE, &prepared,
                                                &node->source->cause))) {
        return;
    }
    const plumb_blend blend = prepared.state.blend;
    if (blend == PLUMB_BLEND_ADD || blend == PLUMB_BLEND_SUB || blend == PLUMB_BLEND_MUL ||
        (prepared.state.reads & PLUMB_READS_SCREEN_TEXTURE)) {
        plumb_node_fail(node, PLUMB_ERROR_UNSUPPORTED,
                        "a picture is painted on nothing, so its shader cannot use blend_add, "
                        "blend_sub, blend_mul or the screen's texture");
    }
    if (shader->release) {
        shader->release(prepared.data);
    }
}

// Gives its number, counted from 1. Decals that ask for the same one share it.
static uint32_t use_painting(decal_loading *self, const plumb_node *node, plumb_painting painting)
{
    const uint32_t *known = plumb_cache_find(&self->numbers, &painting, sizeof painting);
    if (known) {
        return *known;
    }
    self->painted_texels += (int64_t)painting.width * painting.height;
    if (self->painted_texels > MAX_PAINTED_TEXELS) {
        plumb_node_fail(node, PLUMB_ERROR_LIMIT, "painted pictures come to more than %d texels",
                        MAX_PAINTED_TEXELS);
    }
    uint32_t *number = plumb_node_need(node, PLUMB_NEW(&self->loading->scratch, uint32_t, 1));
    plumb_painting *added =
        plumb_node_need(node, PLUMB_APPEND(&self->loading->shot->arena, &self->paintings));
    if (!number || !added) {
        return 0;
    }
    *added = painting;
    *number = (uint32_t)self->paintings.count;
    plumb_node_check(node, plumb_cache_add(&self->numbers, &painting, sizeof painting, number,
                                           &node->source->cause));
    return *number;
}

static uint32_t load_painting(decal_loading *self, const plumb_node *node, bool used)
{
    const plumb_node *named = PLUMB_AT(node, "material");
    const plumb_node *size = PLUMB_AT(node, "size");
    plumb_read_object(node, plumb_painting_keys);
    if (size->json && json_array_size(size->json) != 2) {
        plumb_node_expected(size, "[width, height]");
    }
    plumb_painting painting = {0};
    painting.width =
        (int)plumb_read_integer(PLUMB_ITEM(size, 0), 1, MAX_PAINTING_SIZE, PAINTING_SIZE);
    painting.height =
        (int)plumb_read_integer(PLUMB_ITEM(size, 1), 1, MAX_PAINTING_SIZE, PAINTING_SIZE);
    plumb_bound_material *material = plumb_load_material(self->loading, named);
    if (material) {
        check_painter(named, material);
    }
    if (!material || !used || !plumb_node_ok(node)) {
        return 0;
    }
    painting.material = plumb_use_material(self->loading, NULL, material);
    return use_painting(self, node, painting);
}

// A picture that no channel needs is still read, so that no mistake in it goes unseen.
static void load_picture(decal_loading *self, const plumb_node *node, plumb_decal_slot slot,
                         bool visible, plumb_frame_decal *decal)
{
    const bool used = visible && (decal->look.channels & needs[slot]);
    if (json_object_get(node->json, "material")) {
        decal->paintings[slot] = load_painting(self, node, used);
    } else if (node->json && !json_is_null(node->json)) {
        const plumb_texture_options options = {.srgb = plumb_decal_slot_is_color(slot),
                                               .atlas_cell = true};
        const plumb_texture *texture = plumb_load_texture(self->loading, node, &options);
        decal->look.textures[slot] = used ? texture : NULL;
    }
}

static float read_exponent(const plumb_node *node)
{
    return plumb_read_between(node, 0, (double)FLT_MAX, 0.3f);
}

static plumb_decal read_look(const plumb_node *node)
{
    plumb_decal look = {.channels = read_channels(PLUMB_AT(node, "channels"))};
    look.modulate = plumb_read_color(PLUMB_AT(node, "modulate"), true, (plumb_vec4){1, 1, 1, 1});
    look.albedo_mix = plumb_read_between(PLUMB_AT(node, "albedo_mix"), 0, 1, 1);
    look.emission_energy = plumb_read_float(PLUMB_AT(node, "emission_energy"), 1);
    look.upper_fade = read_exponent(PLUMB_AT(node, "upper_fade"));
    look.lower_fade = read_exponent(PLUMB_AT(node, "lower_fade"));
    look.normal_fade = plumb_read_between(PLUMB_AT(node, "normal_fade"), 0, 0.999, 0);
    look.cull_mask =
        (uint32_t)plumb_read_integer(PLUMB_AT(node, "cull_mask"), 0, UINT32_MAX, PLUMB_ALL_LAYERS);
    return look;
}

static void read_box(const plumb_node *node, plumb_frame_decal *decal)
{
    const plumb_node *size = PLUMB_AT(node, "size");
    decal->transform = plumb_read_transform(node);
    decal->size = plumb_read_vec3(size, (plumb_vec3){2, 2, 2});
    if (decal->size.x <= 0 || decal->size.y <= 0 || decal->size.z <= 0) {
        plumb_node_fail(size, PLUMB_ERROR_INPUT,
                        "a decal's box must be more than 0 along each axis");
    }
    decal->fades_with_distance = plumb_read_bool(PLUMB_AT(node, "distance_fade_enabled"), false);
    decal->fade_begin = plumb_read_float(PLUMB_AT(node, "distance_fade_begin"), 40);
    decal->fade_length =
        plumb_read_between(PLUMB_AT(node, "distance_fade_length"), 0, (double)FLT_MAX, 10);
    decal->sorting_offset = plumb_read_float(PLUMB_AT(node, "sorting_offset"), 0);
}

// Returns whether it is visible.
static bool load_decal(decal_loading *self, const plumb_node *node, plumb_frame_decal *decal)
{
    plumb_read_object(node, plumb_decal_keys);
    *decal = (plumb_frame_decal){.name = plumb_read_string(PLUMB_AT(node, "name"), NULL),
                                 .index = node->index};
    read_box(node, decal);
    decal->look = read_look(node);
    const bool visible = plumb_read_bool(PLUMB_AT(node, "visible"), true);
    for (plumb_decal_slot slot = 0; slot < PLUMB_DECAL_SLOTS && plumb_node_ok(node); slot++) {
        load_picture(self, PLUMB_AT(node, plumb_decal_picture_keys[slot]), slot, visible, decal);
    }
    return visible;
}

void plumb_load_decals(plumb_loading *loading)
{
    const plumb_node *list = PLUMB_AT(loading->root, "decals");
    const size_t count = plumb_read_list(list);
    if (count > MAX_DECALS) {
        plumb_node_fail(list, PLUMB_ERROR_LIMIT, "a scene has at most %d decals", MAX_DECALS);
        return;
    }
    plumb_frame *frame = &loading->shot->frame;
    decal_loading self = {.loading = loading};
    plumb_frame_decal *decals =
        plumb_node_need(list, PLUMB_NEW(&loading->shot->arena, plumb_frame_decal, count));
    for (size_t i = 0; decals && i < count && plumb_node_ok(list); i++) {
        const bool visible = load_decal(&self, PLUMB_ITEM(list, i), &decals[frame->decal_count]);
        frame->decal_count += visible;
    }
    frame->decals = decals;
    frame->paintings = self.paintings.items;
    frame->painting_count = self.paintings.count;
    plumb_cache_free(&self.numbers);
}
