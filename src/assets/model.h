// A glTF file's default scene, flattened.
#ifndef PLUMB_ASSETS_MODEL_H
#define PLUMB_ASSETS_MODEL_H

#include "assets/material_spec.h"
#include "raster/frame.h"

// One primitive of one node. The parts of a node are adjacent.
typedef struct plumb_model_part {
    const char *name; // the node's
    size_t node;
    const plumb_mesh *mesh;
    const plumb_material_spec *material; // for the shader `standard`
    plumb_mat4 transform;                // node to model
    const plumb_instance *instances;     // NULL unless the node is instanced
    uint32_t instance_count;
} plumb_model_part;

typedef struct plumb_model {
    const plumb_model_part *parts;
    size_t part_count;
    const plumb_light *lights; // in model space
    size_t light_count;
    const plumb_camera *cameras; // in model space, in the order of the nodes
    size_t camera_count;
} plumb_model;

// Reads a .gltf or .glb file. On PLUMB_OK the caller owns *out. Thread-safe.
plumb_status plumb_model_load(const char *path, plumb_model **out, plumb_error *err);

// Tangents are slow to make, so loading makes missing ones only for the file's own normal maps.
// This makes the rest: call it before drawing with any other material that may read them. It
// changes the meshes the first time, so no other thread may be using the model.
plumb_status plumb_model_add_tangents(plumb_model *model, plumb_error *err);

// Frees the model and all that it points to. Accepts NULL.
void plumb_model_destroy(plumb_model *model);

#endif
