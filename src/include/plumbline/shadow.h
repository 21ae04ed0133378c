// Shadow maps, laid out as in Godot: suns share one atlas, and omni and spot lights another.
#ifndef PLUMBLINE_SHADOW_H
#define PLUMBLINE_SHADOW_H

#include "plumbline/maths.h"

enum {
    PLUMB_ATLAS_SIZE = 4096,
    PLUMB_ATLAS_PAGE_SIZE = 64,
    PLUMB_ATLAS_PAGES_ACROSS = PLUMB_ATLAS_SIZE / PLUMB_ATLAS_PAGE_SIZE,
    PLUMB_ATLAS_PAGES = PLUMB_ATLAS_PAGES_ACROSS * PLUMB_ATLAS_PAGES_ACROSS,
    PLUMB_ATLAS_PAGE_TEXELS = PLUMB_ATLAS_PAGE_SIZE * PLUMB_ATLAS_PAGE_SIZE,
    PLUMB_ATLAS_NEAREST = 65535, // the 16-bit depth at the light; 0 is the farthest
    PLUMB_MAX_SPLITS = 4,
};

typedef enum plumb_atlas {
    PLUMB_ATLAS_SUNS,
    PLUMB_ATLAS_LAMPS,
    PLUMB_ATLAS_CUBES, // float depths, from which omni lights' paraboloids are made
    PLUMB_ATLAS_COUNT,
} plumb_atlas;

// What a scene says of a light's shadow.
typedef struct plumb_shadow_settings {
    plumb_mat4 transform; // the light's, since a map's texels follow its axes
    float bias, normal_bias, blur, opacity;
    float angle_degrees; // a spot's half-angle, below 90
    float max_distance;  // of a sun's shadows from the camera; 0 for the far plane
    int splits;          // a sun's: 1, 2 or 4
} plumb_shadow_settings;

// One of a sun's maps, or the only one of another light.
typedef struct plumb_shadow_split {
    // From view space to the atlas: x and y in texels, depth from 0 to 1, all times w. For an omni
    // light, to the light's own space.
    plumb_mat4 matrix;
    float end; // the depth in view up to which it serves
    float bias, normal_bias;
    float radius; // of the filter, in texels
} plumb_shadow_split;

// How to look a light's shadow up in one frame.
typedef struct plumb_shadow {
    plumb_shadow_split splits[PLUMB_MAX_SPLITS];
    int split_count;
    float opacity;
    float fade_start; // the depth in view from which a sun's shadow fades out
    // An omni light's paraboloids, about -Z and +Z: their size and top left corners in the atlas.
    float size;
    plumb_vec2 corners[2];
} plumb_shadow;

// A page's offset before anyone has asked for it. A page with nothing on it is at offset 0.
#define PLUMB_PAGE_MISSING (-1)

// One thread's way into the atlases, whose pages are drawn when they are first asked for. Read it
// through shadow_texels.h. A page has a word for each texel, in rows. In a 16-bit atlas, the word's
// low half is that texel, and its high half the one below it, if that is on the page.
typedef struct plumb_shadow_reader {
    const uint32_t *words[PLUMB_ATLAS_COUNT];
    int32_t offsets[PLUMB_ATLAS_COUNT][PLUMB_ATLAS_PAGES]; // in words
    // Sets a missing page's offset. If drawing fails, the page is empty and the frame fails later.
    void (*load)(struct plumb_shadow_reader *reader, plumb_atlas atlas, int page);
    plumb_vec3 nudge; // to add to every lookup, in texels and 16-bit steps of depth
} plumb_shadow_reader;

#endif
