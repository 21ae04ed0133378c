// Reading a registry.
#ifndef PLUMB_SCENE_LOOKUP_H
#define PLUMB_SCENE_LOOKUP_H

#include "plumbline/node.h"
#include "plumbline/registry.h"

typedef enum plumb_entry_kind {
    PLUMB_ENTRY_SHADER,
    PLUMB_ENTRY_PICTURE,
    PLUMB_ENTRY_SHAPE,
    PLUMB_ENTRY_LOADER,
    PLUMB_ENTRY_COMMAND,
    PLUMB_ENTRY_GENERATOR, // once for each of its keys
    PLUMB_ENTRY_CUTTER,
    PLUMB_ENTRY_KIND_COUNT,
} plumb_entry_kind;

// What was added under `name`, or NULL.
const void *plumb_registry_find(const plumb_registry *registry, plumb_entry_kind kind,
                                const char *name);

// The one that was added `index`th of its kind, or NULL past the last.
const void *plumb_registry_at(const plumb_registry *registry, plumb_entry_kind kind, size_t index);

// Adds every name of that kind.
void plumb_registry_list(const plumb_registry *registry, plumb_entry_kind kind, plumb_known *known);

// Whether a plug-in added a picture, a shape or a scene key of this name.
bool plumb_registry_plugin_makes(const plumb_registry *registry, const char *name);

// The loader for the extension of `path`, or NULL.
const plumb_shader_loader *plumb_registry_loader_for(const plumb_registry *registry,
                                                     const char *path);

// NULL until one is set.
const plumb_lighting_model *plumb_registry_lighting(const plumb_registry *registry);

#endif
