// Plug-ins: shared libraries that add to a registry. CMake's plumb_add_plugin builds one; see
// docs/extending.md.
#ifndef PLUMBLINE_PLUGIN_H
#define PLUMBLINE_PLUGIN_H

#include "plumbline/registry.h"

// Each plug-in defines this.
__attribute__((visibility("default"))) plumb_status plumb_plugin_register(plumb_registry *registry,
                                                                          plumb_error *err);

// Loads the plug-in at `path`, for as long as the process lives, and lets it register. One that was
// built against another Plumbline is refused before any of its code runs. The program must be
// linked with Plumbline::host, for the plug-in to find the library in it.
plumb_status plumb_registry_load_plugin(plumb_registry *registry, const char *path,
                                        plumb_error *err);

// The path that the `index`th plug-in was loaded by, or NULL past the last.
const char *plumb_registry_plugin(const plumb_registry *registry, size_t index);

#endif
