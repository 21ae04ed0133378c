#include "base/files.h"
#include "base/folders.h"
#include "plumbline/command.h"
#include "plumbline/export.h"
#include "plumbline/generator.h"
#include "plumbline/plugin.h"
#include "scene/built_in/built_in.h"
#include "scene/keys.h"
#include "scene/lookup.h"
#include "scene/plugin.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
    const char *name;
    const void *item;
    bool of_plugin;
} entry;

struct plumb_registry {
    plumb_arena arena;
    PLUMB_LIST(entry) entries[PLUMB_ENTRY_KIND_COUNT];
    const plumb_lighting_model *lighting;
    plumb_path_list plugins;
    bool loads_plugin;
};

static plumb_status add(plumb_registry *registry, plumb_entry_kind kind, const char *name,
                        const void *item, plumb_error *err)
{
    static const char *const nouns[] = {"shader",  "picture",   "shape", "shader loader",
                                        "command", "scene key", "cutter"};
    if (!name || !name[0]) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a %s needs a name", nouns[kind]);
    }
    if (plumb_registry_find(registry, kind, name)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a %s named \"%s\" is already registered",
                          nouns[kind], name);
    }
    entry *added = PLUMB_APPEND(&registry->arena, &registry->entries[kind]);
    if (!added) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *added = (entry){name, item, registry->loads_plugin};
    return PLUMB_OK;
}

static plumb_status add_built_ins(plumb_registry *registry, plumb_error *err)
{
    static const plumb_shape *const shapes[] = {
        &plumb_quad_shape,     &plumb_plane_shape,   &plumb_box_shape,   &plumb_sphere_shape,
        &plumb_cylinder_shape, &plumb_capsule_shape, &plumb_torus_shape,
    };
    for (size_t i = 0; i < PLUMB_COUNT(shapes); i++) {
        PLUMB_TRY(plumb_registry_add_shape(registry, shapes[i], err));
    }
    return plumb_registry_add_picture(registry, &plumb_test_card, err);
}

plumb_status plumb_registry_create(plumb_registry **out, plumb_error *err)
{
    *out = calloc(1, sizeof **out);
    const plumb_status status = *out ? add_built_ins(*out, err) : PLUMB_FAIL_MEMORY(err);
    if (status != PLUMB_OK) {
        plumb_registry_destroy(*out);
        *out = NULL;
    }
    return status;
}

void plumb_registry_destroy(plumb_registry *registry)
{
    if (registry) {
        plumb_arena_free(&registry->arena);
        free(registry);
    }
}

plumb_status plumb_registry_add_shader(plumb_registry *registry, const plumb_shader *shader,
                                       plumb_error *err)
{
    return add(registry, PLUMB_ENTRY_SHADER, shader->name, shader, err);
}

plumb_status plumb_registry_add_picture(plumb_registry *registry, const plumb_picture *picture,
                                        plumb_error *err)
{
    return add(registry, PLUMB_ENTRY_PICTURE, picture->name, picture, err);
}

plumb_status plumb_registry_add_shape(plumb_registry *registry, const plumb_shape *shape,
                                      plumb_error *err)
{
    return add(registry, PLUMB_ENTRY_SHAPE, shape->name, shape, err);
}

plumb_status plumb_registry_add_loader(plumb_registry *registry, const plumb_shader_loader *loader,
                                       plumb_error *err)
{
    return add(registry, PLUMB_ENTRY_LOADER, loader->extension, loader, err);
}

plumb_status plumb_registry_add_command(plumb_registry *registry, const plumb_command *command,
                                        plumb_error *err)
{
    return add(registry, PLUMB_ENTRY_COMMAND, command->name, command, err);
}

plumb_status plumb_registry_add_cutter(plumb_registry *registry, const plumb_cutter *cutter,
                                       plumb_error *err)
{
    return add(registry, PLUMB_ENTRY_CUTTER, cutter->shader, cutter, err);
}

plumb_status plumb_registry_add_generator(plumb_registry *registry,
                                          const plumb_generator *generator, plumb_error *err)
{
    for (const char *const *key = generator->keys; *key; key++) {
        if (plumb_is_listed(*key, plumb_scene_keys)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "\"%s\" is already a scene key", *key);
        }
        PLUMB_TRY(add(registry, PLUMB_ENTRY_GENERATOR, *key, generator, err));
    }
    return PLUMB_OK;
}

const void *plumb_registry_at(const plumb_registry *registry, plumb_entry_kind kind, size_t index)
{
    return index < registry->entries[kind].count ? registry->entries[kind].items[index].item : NULL;
}

const plumb_picture *plumb_registry_picture(const plumb_registry *registry, size_t index)
{
    return plumb_registry_at(registry, PLUMB_ENTRY_PICTURE, index);
}

const plumb_command *plumb_registry_command(const plumb_registry *registry, size_t index)
{
    return plumb_registry_at(registry, PLUMB_ENTRY_COMMAND, index);
}

plumb_status plumb_registry_load_plugin(plumb_registry *registry, const char *path,
                                        plumb_error *err)
{
    registry->loads_plugin = true;
    const plumb_status status = plumb_plugin_run(path, registry, err);
    registry->loads_plugin = false;
    PLUMB_TRY(status);
    return plumb_path_list_add(&registry->arena, &registry->plugins,
                               plumb_arena_format(&registry->arena, "%s", path), err);
}

const char *plumb_registry_plugin(const plumb_registry *registry, size_t index)
{
    return index < registry->plugins.count ? registry->plugins.items[index] : NULL;
}

bool plumb_registry_plugin_makes(const plumb_registry *registry, const char *name)
{
    static const plumb_entry_kind kinds[] = {PLUMB_ENTRY_PICTURE, PLUMB_ENTRY_SHAPE,
                                             PLUMB_ENTRY_GENERATOR};
    for (size_t k = 0; k < PLUMB_COUNT(kinds); k++) {
        for (size_t i = 0; i < registry->entries[kinds[k]].count; i++) {
            const entry *each = &registry->entries[kinds[k]].items[i];
            if (each->of_plugin && strcmp(each->name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

void plumb_registry_set_lighting(plumb_registry *registry, const plumb_lighting_model *model)
{
    registry->lighting = model;
}

const plumb_lighting_model *plumb_registry_lighting(const plumb_registry *registry)
{
    return registry->lighting;
}

const void *plumb_registry_find(const plumb_registry *registry, plumb_entry_kind kind,
                                const char *name)
{
    for (size_t i = 0; i < registry->entries[kind].count; i++) {
        if (strcmp(registry->entries[kind].items[i].name, name) == 0) {
            return registry->entries[kind].items[i].item;
        }
    }
    return NULL;
}

void plumb_registry_list(const plumb_registry *registry, plumb_entry_kind kind, plumb_known *known)
{
    for (size_t i = 0; i < registry->entries[kind].count; i++) {
        plumb_known_add(known, registry->entries[kind].items[i].name);
    }
}

const plumb_shader_loader *plumb_registry_loader_for(const plumb_registry *registry,
                                                     const char *path)
{
    for (size_t i = 0; i < registry->entries[PLUMB_ENTRY_LOADER].count; i++) {
        const entry *loader = &registry->entries[PLUMB_ENTRY_LOADER].items[i];
        if (plumb_path_has_extension(path, loader->name)) {
            return loader->item;
        }
    }
    return NULL;
}
