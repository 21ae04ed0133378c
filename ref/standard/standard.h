// The shader `standard`: Godot's StandardMaterial3D, with glTF's UV set and transform on each map.
#ifndef PLUMB_REF_STANDARD_H
#define PLUMB_REF_STANDARD_H

#include "plumbline/registry.h"

plumb_status plumb_register_standard(plumb_registry *registry, plumb_error *err);

extern const plumb_shader plumb_standard_shader;

#endif
