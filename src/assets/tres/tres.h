// Godot's text resources: materials, and a project's global uniforms. Thread-safe.
#ifndef PLUMB_ASSETS_TRES_H
#define PLUMB_ASSETS_TRES_H

#include "assets/material_spec.h"

typedef struct plumb_tres plumb_tres;

// Reads a ShaderMaterial or a StandardMaterial3D, and all that it refers to but shader files and
// images. On PLUMB_OK the caller owns *out.
plumb_status plumb_tres_load(const char *path, plumb_tres **out, plumb_error *err);

const plumb_material_spec *plumb_tres_material(const plumb_tres *resource);

// Accepts NULL.
void plumb_tres_destroy(plumb_tres *resource);

// A global that cannot be read is an object with the reason under this key, so that it fails only
// the shaders that use it.
#define PLUMB_GLOBAL_REFUSAL "refusal"

// Reads [shader_globals] of a project.godot, as plumb_material_spec.params. On PLUMB_OK the caller
// owns *out.
plumb_status plumb_project_load_globals(const char *path, json_t **out, plumb_error *err);

#endif
