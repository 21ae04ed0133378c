// The history of one pixel.
#ifndef PLUMBLINE_PROBE_H
#define PLUMBLINE_PROBE_H

#include "plumbline/inspect.h"

typedef enum plumb_fate {
    PLUMB_FATE_DRAWN,   // opaque, and the nearest in at least one sample
    PLUMB_FATE_BLENDED, // transparent, or one of `passes`
    PLUMB_FATE_CULLED,
    PLUMB_FATE_DISCARD, // by the shader or by an alpha test
    PLUMB_FATE_STENCIL,
    PLUMB_FATE_DEPTH, // behind another, whichever came first
} plumb_fate;

// The enumerator's last word in lower case.
const char *plumb_fate_name(plumb_fate fate);

typedef struct plumb_reading {
    const char *name;
    int components;
    plumb_vec4 value;
    const char *file; // with `line`, the last assignment that this pixel ran; or NULL
    int line;
} plumb_reading;

typedef struct plumb_readings {
    const plumb_reading *items;
    size_t count;
} plumb_readings;

typedef struct plumb_probed_fragment {
    plumb_pixel_id id;
    plumb_fate fate;
    bool is_pass, front_facing;
    uint8_t covered, shown; // a bit for each sample
    float depth;            // metres ahead of the camera
    plumb_vec4 color;       // linear, with alpha, before blending
    const char *blend;      // Godot's mode, as "mix"; NULL if it is opaque
    // Only if it shows: what fragment() was given, its values in order, and what it gave, with
    // decals laid on.
    plumb_readings inputs, values, outputs;
} plumb_probed_fragment;

typedef struct plumb_light_share {
    const char *name; // or NULL
    size_t index;     // in the scene's `lights`
    plumb_vec3 color;
} plumb_light_share;

typedef struct plumb_decal_share {
    const char *name; // or NULL
    size_t index;     // in the scene's `decals`
    float opacity;
} plumb_decal_share;

typedef struct plumb_probe {
    const plumb_probed_fragment *fragments; // in drawing order
    size_t fragment_count;
    // The `top` of plumb_ids. Where there is no surface, it is the last pass, or NULL.
    const plumb_probed_fragment *winner;
    const plumb_light_share *lights; // each visible one
    size_t light_count;
    const plumb_decal_share *decals; // those whose box holds the winner, from the undermost
    size_t decal_count;
    plumb_vec3 unlit;  // the pixel with no light: ambient light, emission and background
    plumb_vec3 linear; // before exposure and tonemapping
    uint8_t color[3];  // as plumb_shot_render gives it
} plumb_probe;

// `original` may be NULL, or the same shot loaded with `originals`, whose lines then stand for
// those of C ports. On PLUMB_OK the caller owns *out, which must not outlive either shot.
plumb_status plumb_shot_probe(plumb_context *context, const plumb_shot *shot,
                              const plumb_shot *original, int x, int y, plumb_probe **out,
                              plumb_error *err);

// Accepts NULL.
void plumb_probe_destroy(plumb_probe *probe);

#endif
