// Everything that one picture depends on, with no file or name left to resolve.
#ifndef PLUMB_RASTER_FRAME_H
#define PLUMB_RASTER_FRAME_H

#include "plumbline/batch.h"
#include "plumbline/mesh.h"

typedef struct plumb_material plumb_material;

struct plumb_material {
    const char *name;
    const plumb_shader *shader;
    const void *params;
    plumb_prepared prepared; // from shader->prepare
    int watched;             // as given to shader->prepare
    int priority;            // Godot's render_priority
};

typedef struct plumb_instance {
    plumb_mat4 transform; // relative to the draw's
    plumb_vec4 color, custom;
} plumb_instance;

typedef struct plumb_draw {
    const char *name; // of the object
    const plumb_mesh *mesh;
    uint32_t material; // an index into the frame's materials
    plumb_mat4 transform;
    const plumb_instance *instances; // NULL for an ordinary mesh
    uint32_t instance_count;
    // Transparent draws are sorted by this box in the world, given by its centre and half its size:
    // the bounds of the whole node, with all its surfaces and instances.
    plumb_vec3 sort_center, sort_extent;
} plumb_draw;

typedef struct plumb_camera {
    plumb_mat4 transform; // orthonormal
    float fov_degrees;    // vertical
    float ortho_size;     // the height of the view if it is orthographic, else 0
    float near, far;
} plumb_camera;

// A canvas_item material drawn over the whole picture so far, after tonemapping.
typedef struct plumb_overlay {
    uint32_t material;
    const plumb_texture *texture; // its TEXTURE, not decoded from sRGB; NULL for the picture so far
} plumb_overlay;

typedef struct plumb_frame {
    int width, height;
    int samples; // 1 or 4
    float time;
    plumb_camera camera;
    plumb_environment environment;
    const plumb_light *lights;
    size_t light_count;
    const plumb_material *materials;
    size_t material_count;
    const plumb_draw *draws;
    size_t draw_count;
    const plumb_overlay *overlays;
    size_t overlay_count;
    // Draw each material's watched value as data, and black where there is none.
    bool shows_values;
} plumb_frame;

#endif
