// What stays the same across one batch of vertices or fragments.
#ifndef PLUMBLINE_BATCH_H
#define PLUMBLINE_BATCH_H

#include "plumbline/environment.h"
#include "plumbline/shader.h"

// The most lanes in a batch, at any lane width.
#define PLUMB_BATCH_LANES 128
// The most in a group, on any instruction set.
#define PLUMB_MOST_LANES 16

typedef enum plumb_light_type {
    PLUMB_LIGHT_DIRECTIONAL,
    PLUMB_LIGHT_OMNI,
    PLUMB_LIGHT_SPOT,
} plumb_light_type;

// In world space in a frame, in view space in a batch.
typedef struct plumb_light {
    plumb_light_type type;
    plumb_vec3 position;
    plumb_vec3 direction; // of unit length, the way the light travels
    plumb_vec3 color;     // linear colour times energy, without pi
    float specular;       // Godot's light_specular
    float range, attenuation;
    float cos_angle, angle_attenuation; // of a spot's half-angle
    // See shadow.h. Each is NULL without a shadow; the renderer sets the second, for a batch.
    const struct plumb_shadow_settings *shadow_settings;
    const struct plumb_shadow *shadow;
} plumb_light;

// One pass's camera and surroundings. The matrices are Godot's: depth runs from 1 at the near
// plane to 0 at the far one, and the projection negates y.
typedef struct plumb_view {
    plumb_mat4 view_matrix, inv_view_matrix, projection_matrix, inv_projection_matrix;
    plumb_mat4 main_cam_inv_view_matrix; // the picture's camera, in a shadow pass too
    int32_t in_shadow_pass;              // a lane of a mask
    bool pancaked; // what is nearer than the near plane is flattened onto it, not clipped
    bool orthographic;
    plumb_vec2 viewport_size;
    int samples; // 1 or 4
    float time;
    plumb_environment environment;
    // What was drawn before this pass, for the materials that say they read it.
    const plumb_texture *screen_texture, *depth_texture, *normal_roughness_texture;
    // A canvas_item shader's TEXTURE.
    plumb_sampler canvas_texture;
    const struct plumb_latitude *latitude; // see latitude.h
    // Among how many the pass's limit on steps in loops is shared.
    struct {
        double vertices, fragments;
        int lights;
    } loop_shares;
} plumb_view;

// Where the geometry stands. As in Godot, vertex() sees node * instance, while fragment() and
// light() see the node alone, with no instance's id or data.
typedef struct plumb_placement {
    plumb_mat4 model_matrix, modelview_matrix;
    plumb_mat3 model_normal_matrix, modelview_normal_matrix;
    plumb_vec4 instance_custom;
    int32_t instance_id;
} plumb_placement;

typedef struct plumb_batch {
    int count; // groups of PLUMB_LANES lanes in the array that comes with the batch
    const void *params;
    const plumb_prepared *prepared;
    const struct plumb_shader_kernels *kernels;
    const plumb_view *view;
    const plumb_placement *placement; // in fragment() and light(), only under PLUMB_READS_PLACEMENT
    // Every light that can reach the batch: directional ones in scene order, then omni, then spot,
    // each from the farthest to the nearest.
    const plumb_light *const *lights;
    struct plumb_shadow_reader *shadow_reader; // this thread's, if any light has a shadow
    int light_count;
    // See decal.h: every decal that can reach the batch, from the undermost to the topmost.
    int decal_count;
    const struct plumb_decal *const *decals;
    int watched; // the value being viewed, or PLUMB_NO_VALUE
    // Nothing but albedo, alpha, the alpha tests, fog and depth will be looked at.
    bool color_only;
    bool shows_discarded; // else nothing will look at the colour of a lane that is discarded
    // This thread's scratch space, aligned to 64 bytes. Unless `fresh` is set, it is as the
    // previous batch left it, and that batch had the same stage, material, view and placement.
    void *scratch;
    bool fresh;
    plumb_error *err; // for a stage that fails
} plumb_batch;

#endif
