// .pmesh files: one surface's arrays, exactly as a shader gets them. docs/godot.md has the layout.
#ifndef PLUMB_ASSETS_MESH_FILE_H
#define PLUMB_ASSETS_MESH_FILE_H

#include "plumbline/mesh.h"

#define PLUMB_MESH_FILE_EXTENSION ".pmesh"

// On PLUMB_OK the caller owns *out; otherwise it is NULL. Thread-safe.
plumb_status plumb_mesh_file_load(const char *path, plumb_mesh **out, plumb_error *err);

#endif
