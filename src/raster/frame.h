// Everything that one picture depends on, with no file or name left to resolve.
#ifndef PLUMB_RASTER_FRAME_H
#define PLUMB_RASTER_FRAME_H

#include "plumbline/batch.h"
#include "plumbline/image.h"
#include "plumbline/mesh.h"

typedef struct plumb_material plumb_material;

struct plumb_material {
    const char *name;
    const plumb_shader *shader;
    const plumb_shader *named_shader; // the same, or the port whose original it is
    const void *params;
    plumb_prepared prepared; // from shader->prepare
    int watched;             // as given to shader->prepare
    int priority;            // Godot's render_priority
    bool lambert;            // in place of the diffuse term that its shader prepares
    bool traced;             // its stages keep records, so their work is never put off or reordered
};

static inline bool plumb_light_may_set_alpha(const plumb_render_state *state)
{
    return (state->writes & PLUMB_WRITES_LIGHT) || (state->modes & PLUMB_MODE_SHADOW_TO_OPACITY);
}

// Fills `prepared` anew, for other `params` or another `watched`. The caller releases it.
static inline plumb_status plumb_material_prepare(plumb_material *material, const void *params,
                                                  int watched, plumb_error *err)
{
    plumb_prepared prepared = {0};
    PLUMB_TRY(material->shader->prepare(material->shader, params, watched, &prepared, err));
    prepared.state.diffuse = material->lambert ? PLUMB_DIFFUSE_LAMBERT : prepared.state.diffuse;
    material->prepared = prepared;
    material->params = params;
    material->watched = watched;
    return PLUMB_OK;
}

typedef struct plumb_instance {
    plumb_mat4 transform; // relative to the draw's
    plumb_vec4 color, custom;
} plumb_instance;

// Godot's cast_shadow.
typedef enum plumb_casting {
    PLUMB_CAST_ON,
    PLUMB_CAST_OFF,
    PLUMB_CAST_DOUBLE_SIDED,
    PLUMB_CAST_SHADOWS_ONLY,
} plumb_casting;

typedef struct plumb_draw {
    const char *name; // of the object
    const plumb_mesh *mesh;
    uint32_t material; // an index into the frame's materials
    plumb_casting casting;
    uint32_t layers; // Godot's render layers, which decals choose among
    plumb_mat4 transform;
    const plumb_instance *instances; // NULL for an ordinary mesh
    uint32_t instance_count;
    // Transparent draws are sorted by this box in the world, given by its centre and half its size:
    // the bounds of the whole node, with all its surfaces and instances.
    plumb_vec3 sort_center, sort_extent;
} plumb_draw;

static inline uint32_t plumb_draw_copies(const plumb_draw *draw)
{
    return draw->instances ? draw->instance_count : 1;
}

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

// What the scene calls a light.
typedef struct plumb_light_label {
    const char *name; // or NULL
    size_t index;     // among all its lights, hidden ones too
} plumb_light_label;

// Moves every shadow's edge by as little as one GPU differs from another. Zero in a picture.
typedef struct plumb_shadow_nudge {
    plumb_vec2 casters; // in texels
    plumb_vec3 lookup;  // in texels, and in 16-bit steps of depth towards the light
} plumb_shadow_nudge;

typedef struct plumb_frame {
    int width, height;
    int samples; // 1 or 4
    float time;
    plumb_camera camera;
    plumb_environment environment;
    const plumb_light *lights;
    const plumb_light_label *light_labels;
    size_t light_count;
    // Those next to `lights` that are left out, but keep their room in the shadow atlases.
    size_t lights_before, lights_after;
    plumb_shadow_nudge shadow_nudge;
    const plumb_material *materials;
    size_t material_count;
    const plumb_draw *draws;
    size_t draw_count;
    const plumb_overlay *overlays;
    size_t overlay_count;
    // See decals.h. The renderer sets the last.
    const struct plumb_frame_decal *decals;
    size_t decal_count;
    const struct plumb_painting *paintings;
    size_t painting_count;
    struct plumb_painted_pictures *painted; // optional
    const struct plumb_decal_list *decals_in_view;
    plumb_region region; // the target's other pixels may be left undefined
    // Optional: for each draw, whether each of its instances is wanted, or NULL if none is. The
    // others may be left out of the picture, but not of its shadows or of what its materials read.
    bool *const *wanted_instances;
    // Optional: drawing may stop with PLUMB_ERROR_INPUT once its 8-bit picture differs from this.
    const plumb_image *expected;
    const struct plumb_observer *observer; // optional; it sees the region
    const struct plumb_latitude *latitude; // optional
} plumb_frame;

#endif
