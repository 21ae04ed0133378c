#ifndef PLUMB_SCENE_PLUGIN_H
#define PLUMB_SCENE_PLUGIN_H

#include "plumbline/registry.h"

// Checks the plug-in's version, loads it, and calls its plumb_plugin_register.
plumb_status plumb_plugin_run(const char *path, plumb_registry *registry, plumb_error *err);

#endif
