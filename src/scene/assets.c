#include "scene/assets.h"

#include "assets/mesh_file.h"
#include "assets/tres/tres.h"
#include "base/files.h"
#include "image/texture_layout.h"
#include "scene/lookup.h"

#include <string.h>

enum {
    DEFAULT_TEXTURE_SIZE = 4, // as in Godot, where textureSize shows it
    CUBE_FACES = 6,
    USUAL_VERTEX_BYTES = 64,
};

static void destroy_image(void *image)
{
    plumb_image_destroy(image);
}

static void destroy_texture(void *texture)
{
    plumb_texture_destroy(texture);
}

static void destroy_model(void *model)
{
    plumb_model_destroy(model);
}

static void destroy_mesh(void *mesh)
{
    plumb_mesh_destroy(mesh);
}

static void destroy_shader(void *item)
{
    plumb_shader *shader = item;
    shader->destroy(shader);
}

static void destroy_resource(void *resource)
{
    plumb_tres_destroy(resource);
}

static void destroy_scene(void *scene)
{
    plumb_scene_destroy(scene);
}

static void destroy_json(void *json)
{
    json_decref(json);
}

void plumb_assets_init(plumb_assets *assets, const plumb_registry *registry)
{
    *assets = (plumb_assets){
        .registry = registry,
        .images.destroy = destroy_image,
        .generated_images.destroy = destroy_image,
        .textures.destroy = destroy_texture,
        .models.destroy = destroy_model,
        .shapes.destroy = destroy_mesh,
        .shaders.destroy = destroy_shader,
        .resources.destroy = destroy_resource,
        .scenes.destroy = destroy_scene,
        .projects.destroy = destroy_json,
    };
}

// All go together, since textures and radiances know their sources by address.
static void forget_bulk(plumb_assets *assets)
{
    plumb_drawings_free(&assets->drawings);
    plumb_radiances_free(&assets->radiances);
    plumb_cache *caches[] = {&assets->images, &assets->generated_images, &assets->textures,
                             &assets->models, &assets->shapes,           &assets->resources};
    for (size_t i = 0; i < PLUMB_COUNT(caches); i++) {
        plumb_cache_free(caches[i]);
    }
    assets->bytes = assets->first_bytes = 0;
}

void plumb_assets_free(plumb_assets *assets)
{
    forget_bulk(assets);
    plumb_cache_free(&assets->shaders);
    plumb_cache_free(&assets->projects);
    plumb_cache_free(&assets->scenes);
    plumb_reads_free(&assets->reads);
    plumb_arena_free(&assets->keys);
}

// The first shot's bytes do not count, so that the shots of one huge scene share its assets.
void plumb_assets_hold(plumb_assets *assets)
{
    if (assets->live_shots++ == 0 &&
        assets->bytes - assets->first_bytes > PLUMB_SPARE_ASSET_BYTES) {
        forget_bulk(assets);
    }
}

void plumb_assets_let_go(plumb_assets *assets)
{
    if (--assets->live_shots == 0 && assets->first_bytes == 0) {
        assets->first_bytes = assets->bytes;
    }
}

static size_t bytes_of_mesh(const plumb_mesh *mesh)
{
    return (size_t)mesh->vertex_count * USUAL_VERTEX_BYTES +
           mesh->index_count * sizeof *mesh->indices;
}

// Whatever owns the images, nearly all of them become textures, so they are counted here.
static size_t bytes_of_texture(const plumb_texture *texture, const plumb_image *layer,
                               int layer_count)
{
    const size_t texels = (size_t)layer->width * layer->height * texture_texel_bytes(texture);
    const size_t source = texture_source_row_bytes(layer) * layer->height;
    return (source + texels + (texture->size.levels > 1 ? texels / 3 : 0)) * layer_count;
}

// One cache entry, which may not have been made yet.
typedef struct slot {
    plumb_cache *cache;
    const void *key; // NULL if memory ran out
    size_t key_size;
    void *item;
    plumb_reads *reads; // if it is made from files
    size_t mark;
} slot;

static slot find(plumb_cache *cache, const void *key, size_t key_size)
{
    void *item = key ? plumb_cache_find(cache, key, key_size) : NULL;
    return (slot){.cache = cache, .key = key, .key_size = key_size, .item = item};
}

// The folder is resolved but the file's own name is not: the files that a linked one refers to are
// found beside the link.
static slot find_file(plumb_assets *assets, plumb_cache *cache, const char *path,
                      const char *macros, const char *text)
{
    plumb_arena *keys = &assets->keys;
    plumb_arena_reset(keys);
    const char *folder = plumb_path_beside(keys, path, ".");
    const char *resolved = folder ? plumb_path_absolute(keys, folder) : NULL;
    const char *slash = strrchr(path, '/');
    const char *key = plumb_arena_format(keys, "%s/%s\n%s\n%d%s", resolved ? resolved : "",
                                         resolved && slash ? slash + 1 : path, macros ? macros : "",
                                         text != NULL, text ? text : "");
    slot entry = find(cache, key, key ? strlen(key) : 0);
    entry.reads = &assets->reads;
    entry.mark = plumb_reads_mark(entry.reads);
    plumb_reads_repeat(entry.reads, entry.item);
    return entry;
}

static slot find_pair(plumb_assets *assets, plumb_cache *cache, const void *first,
                      size_t first_size, const void *second, size_t second_size)
{
    plumb_arena_reset(&assets->keys);
    char *key = PLUMB_NEW(&assets->keys, char, first_size + second_size);
    if (key) {
        memcpy(key, first, first_size);
        memcpy(key + first_size, second, second_size);
    }
    return find(cache, key, first_size + second_size);
}

static plumb_status fill(slot *entry, void *item, plumb_error *err)
{
    if (!entry->key) {
        entry->cache->destroy(item);
        return PLUMB_FAIL_MEMORY(err);
    }
    entry->item = item;
    if (entry->reads) {
        plumb_reads_remember(entry->reads, item, entry->mark);
    }
    return plumb_cache_add(entry->cache, entry->key, entry->key_size, item, err);
}

plumb_status plumb_assets_image(plumb_assets *assets, const char *path, const plumb_image **out,
                                plumb_error *err)
{
    slot entry = find_file(assets, &assets->images, path, NULL, NULL);
    if (!entry.item) {
        plumb_image *image = NULL;
        PLUMB_TRY(plumb_image_load(path, &image, err));
        PLUMB_TRY(fill(&entry, image, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_picture(plumb_assets *assets, const plumb_picture *picture, int layer,
                                  const plumb_image **out, plumb_error *err)
{
    slot entry = find_pair(assets, &assets->generated_images, &layer, sizeof layer, picture->name,
                           strlen(picture->name));
    if (!entry.item) {
        plumb_image *image = NULL;
        PLUMB_TRY(picture->generate(layer, &image, err));
        PLUMB_TRY(fill(&entry, image, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_texture(plumb_assets *assets, const plumb_image *const *layers,
                                  int layer_count, const plumb_texture_options *options,
                                  const plumb_texture **out, plumb_error *err)
{
    const int how[] = {(int)options->kind, options->srgb, options->mipmaps, options->atlas_cell};
    slot entry = find_pair(assets, &assets->textures, how, sizeof how, layers,
                           (size_t)layer_count * sizeof(void *));
    if (!entry.item) {
        plumb_texture *texture = NULL;
        PLUMB_TRY(plumb_texture_create(layers, layer_count, options, &texture, err));
        assets->bytes += bytes_of_texture(texture, layers[0], layer_count);
        PLUMB_TRY(fill(&entry, texture, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

static plumb_status default_image(plumb_assets *assets, plumb_texture_default content,
                                  const plumb_image **out, plumb_error *err)
{
    static const uint8_t texels[][4] = {
        [PLUMB_DEFAULT_WHITE] = {255, 255, 255, 255},
        [PLUMB_DEFAULT_BLACK] = {0, 0, 0, 255},
        [PLUMB_DEFAULT_TRANSPARENT] = {0, 0, 0, 0},
        [PLUMB_DEFAULT_NORMAL] = {128, 128, 255, 255},
        [PLUMB_DEFAULT_ANISOTROPY] = {255, 128, 255, 255},
    };
    slot entry = find(&assets->generated_images, texels[content], sizeof texels[content]);
    if (!entry.item) {
        plumb_image *image = NULL;
        PLUMB_TRY(plumb_image_create(DEFAULT_TEXTURE_SIZE, DEFAULT_TEXTURE_SIZE, PLUMB_RGBA8,
                                     &image, err));
        for (int i = 0; i < DEFAULT_TEXTURE_SIZE * DEFAULT_TEXTURE_SIZE; i++) {
            memcpy((uint8_t *)image->pixels + 4 * i, texels[content], 4);
        }
        PLUMB_TRY(fill(&entry, image, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_default_texture(plumb_assets *assets, plumb_texture_default content,
                                          plumb_texture_kind kind, const plumb_texture **out,
                                          plumb_error *err)
{
    static const int layer_counts[] = {
        [PLUMB_TEXTURE_2D] = 1,
        [PLUMB_TEXTURE_ARRAY] = 1,
        [PLUMB_TEXTURE_3D] = DEFAULT_TEXTURE_SIZE,
        [PLUMB_TEXTURE_CUBE] = CUBE_FACES,
        [PLUMB_TEXTURE_CUBE_ARRAY] = CUBE_FACES,
    };
    const plumb_image *image = NULL;
    PLUMB_TRY(default_image(assets, content, &image, err));
    const plumb_image *layers[CUBE_FACES] = {image, image, image, image, image, image};
    return plumb_assets_texture(assets, layers, layer_counts[kind],
                                &(plumb_texture_options){.kind = kind}, out, err);
}

plumb_status plumb_assets_model(plumb_assets *assets, const char *path, const plumb_model **out,
                                plumb_error *err)
{
    slot entry = find_file(assets, &assets->models, path, NULL, NULL);
    if (!entry.item) {
        plumb_model *model = NULL;
        PLUMB_TRY(plumb_model_load(path, &model, err));
        for (size_t i = 0; i < model->part_count; i++) {
            assets->bytes += bytes_of_mesh(model->parts[i].mesh);
        }
        PLUMB_TRY(fill(&entry, model, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_mesh(plumb_assets *assets, const char *path, const plumb_mesh **out,
                               plumb_error *err)
{
    slot entry = find_file(assets, &assets->shapes, path, NULL, NULL);
    if (!entry.item) {
        plumb_mesh *mesh = NULL;
        PLUMB_TRY(plumb_mesh_file_load(path, &mesh, err));
        assets->bytes += bytes_of_mesh(mesh);
        PLUMB_TRY(fill(&entry, mesh, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_shape(plumb_assets *assets, const plumb_shape *shape, const void *params,
                                const plumb_mesh **out, plumb_error *err)
{
    slot entry = find_pair(assets, &assets->shapes, shape->name, strlen(shape->name) + 1, params,
                           shape->params_size);
    if (!entry.item && assets->fleeting_shapes) {
        assets->fleeting_shapes->destroy = destroy_mesh;
        entry = find(assets->fleeting_shapes, entry.key, entry.key_size);
    }
    if (!entry.item) {
        plumb_mesh *mesh = NULL;
        PLUMB_TRY(shape->generate(params, &mesh, err));
        assets->bytes += entry.cache == &assets->shapes ? bytes_of_mesh(mesh) : 0;
        PLUMB_TRY(fill(&entry, mesh, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_shader(plumb_assets *assets, const char *path, const char *text,
                                 const char *macros, const plumb_shader **out, plumb_error *err)
{
    slot entry = find_file(assets, &assets->shaders, path, macros, text);
    if (!entry.item) {
        const plumb_shader_loader *loader =
            plumb_registry_loader_for(assets->registry, text ? "inline.gdshader" : path);
        if (!loader) {
            return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                              "%s: no loader is registered for this kind of shader", path);
        }
        plumb_shader *shader = NULL;
        PLUMB_TRY(loader->load(path, text, macros, &shader, err));
        PLUMB_TRY(fill(&entry, shader, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_scene(plumb_assets *assets, const char *path, const plumb_scene **out,
                                plumb_error *err)
{
    slot entry = find_file(assets, &assets->scenes, path, NULL, NULL);
    if (!entry.item) {
        plumb_scene *scene = NULL;
        PLUMB_TRY(plumb_scene_open(path, &scene, err));
        PLUMB_TRY(fill(&entry, scene, err));
    }
    *out = entry.item;
    return PLUMB_OK;
}

plumb_status plumb_assets_material(plumb_assets *assets, const char *path,
                                   const plumb_material_spec **out, plumb_error *err)
{
    slot entry = find_file(assets, &assets->resources, path, NULL, NULL);
    if (!entry.item) {
        plumb_tres *resource = NULL;
        PLUMB_TRY(plumb_tres_load(path, &resource, err));
        PLUMB_TRY(fill(&entry, resource, err));
    }
    *out = plumb_tres_material(entry.item);
    return PLUMB_OK;
}

// A file outside any project is remembered as JSON null.
plumb_status plumb_assets_project_globals(plumb_assets *assets, const char *file, json_t **out,
                                          plumb_error *err)
{
    slot entry = find_file(assets, &assets->projects, file, NULL, NULL);
    if (!entry.item) {
        const char *project = NULL;
        json_t *globals = json_null();
        PLUMB_TRY(plumb_path_find_project(&assets->keys, file, &project, err));
        if (project) {
            PLUMB_TRY(plumb_project_load_globals(project, &globals, err));
        }
        PLUMB_TRY(fill(&entry, globals, err));
    }
    json_t *found = entry.item;
    *out = json_is_object(found) ? found : NULL;
    return PLUMB_OK;
}
