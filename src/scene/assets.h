// Everything read from a file or generated, made once and kept for later shots until there is
// too much of it.
#ifndef PLUMB_SCENE_ASSETS_H
#define PLUMB_SCENE_ASSETS_H

#include "assets/model.h"
#include "plumbline/scene.h"
#include "scene/cache.h"
#include "scene/drawn.h"
#include "scene/radiances.h"
#include "scene/reads.h"

// How far pictures and meshes may grow past those of one shot before they are all forgotten.
#define PLUMB_SPARE_ASSET_BYTES ((size_t)512 << 20)

typedef struct plumb_assets {
    const plumb_registry *registry;
    plumb_cache images, generated_images, textures, models, shapes, shaders, resources, projects;
    plumb_cache scenes;
    // If set, it gets the shapes that are new. A track can ask for another in every frame.
    plumb_cache *fleeting_shapes;
    plumb_drawings drawings;
    plumb_radiances radiances;
    plumb_reads reads;
    // If set, it goes before the path of each port's original, which then need not agree with the
    // port: it may be older or newer.
    const char *originals_root;
    plumb_arena keys; // emptied by each call
    size_t live_shots;
    size_t bytes;       // of pictures and meshes, roughly
    size_t first_bytes; // what the first shot to need any took
} plumb_assets;

void plumb_assets_init(plumb_assets *assets, const plumb_registry *registry);
void plumb_assets_free(plumb_assets *assets);

// Each shot calls the first before it loads, and the second when it goes.
void plumb_assets_hold(plumb_assets *assets);
void plumb_assets_let_go(plumb_assets *assets);

// The assets own all that these give. Shaders, scenes and globals last as long as they do, and the
// rest while any shot holds them.

plumb_status plumb_assets_image(plumb_assets *assets, const char *path, const plumb_image **out,
                                plumb_error *err);

plumb_status plumb_assets_picture(plumb_assets *assets, const plumb_picture *picture, int layer,
                                  const plumb_image **out, plumb_error *err);

// The layers must be the assets' own, since their addresses identify them.
plumb_status plumb_assets_texture(plumb_assets *assets, const plumb_image *const *layers,
                                  int layer_count, const plumb_texture_options *options,
                                  const plumb_texture **out, plumb_error *err);

plumb_status plumb_assets_default_texture(plumb_assets *assets, plumb_texture_default content,
                                          plumb_texture_kind kind, const plumb_texture **out,
                                          plumb_error *err);

plumb_status plumb_assets_model(plumb_assets *assets, const char *path, const plumb_model **out,
                                plumb_error *err);

// A .pmesh file.
plumb_status plumb_assets_mesh(plumb_assets *assets, const char *path, const plumb_mesh **out,
                               plumb_error *err);

plumb_status plumb_assets_shape(plumb_assets *assets, const plumb_shape *shape, const void *params,
                                const plumb_mesh **out, plumb_error *err);

// As plumb_shader_loader.load. Text written inside another file is Godot's shading language.
plumb_status plumb_assets_shader(plumb_assets *assets, const char *path, const char *text,
                                 const char *macros, const plumb_shader **out, plumb_error *err);

plumb_status plumb_assets_scene(plumb_assets *assets, const char *path, const plumb_scene **out,
                                plumb_error *err);

// A .tres file.
plumb_status plumb_assets_material(plumb_assets *assets, const char *path,
                                   const plumb_material_spec **out, plumb_error *err);

// The global uniforms of the Godot project that holds `file`; NULL if there is no project.
plumb_status plumb_assets_project_globals(plumb_assets *assets, const char *file, json_t **out,
                                          plumb_error *err);

#endif
