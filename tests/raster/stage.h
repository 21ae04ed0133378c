// A small set on which the rasterizer's tests draw, with a shader that shows one input as it is.
#ifndef PLUMB_TESTS_RASTER_STAGE_H
#define PLUMB_TESTS_RASTER_STAGE_H

#include "plumbline/registry.h"
#include "raster/frame.h"

#include <stdatomic.h>

typedef enum shown_input {
    SHOW_COLOR,
    SHOW_UV,
    SHOW_UV_DERIVATIVES, // du/dx, dv/dy
    SHOW_FLAT_COLOR,
    SHOW_FRAGCOORD,
    SHOW_FRONT_FACING,
    SHOW_POINT_COORD,
    SHOW_ORIGINS, // the model matrix's x in vertex(), the same in fragment(), the instance's id
} shown_input;

typedef struct probe_params {
    shown_input shows;
    bool in_pixels;               // positions are (x, y, depth) on the screen
    float discard_below_u;        // under PLUMB_WRITES_DISCARD
    float depth;                  // under PLUMB_WRITES_DEPTH
    atomic_long *shaded;          // counts covered lanes, if set
    atomic_long *vertices_shaded; // counts lanes, if set
    float lift;                   // added to each vertex's y
} probe_params;

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, probe_kernels);

enum {
    STAGE_CAPACITY = 16
};

typedef struct stage {
    plumb_frame frame;
    plumb_isa isa;
    int threads;
    plumb_draw draws[STAGE_CAPACITY];
    plumb_material materials[STAGE_CAPACITY];
    probe_params params[STAGE_CAPACITY];
    plumb_image *picture; // linear floats
} stage;

// A black frame, seen from the origin along -Z with a field of 90 degrees.
stage *stage_create(int width, int height);
void stage_destroy(stage *s);

// One draw with its own unshaded, two-sided material, which the test may then change.
typedef struct actor {
    plumb_mesh *mesh; // with white colours, zero UVs and indices 0, 1, 2...
    plumb_draw *draw;
    plumb_material *material;
    plumb_render_state *state;
    probe_params *params;
} actor;

actor stage_add(stage *s, plumb_topology topology, uint32_t vertex_count, uint32_t index_count);

// Triangles from `count` positions in pixels.
actor stage_add_triangles(stage *s, const plumb_vec3 *corners, uint32_t count);

// A clockwise rectangle in pixels, with UVs from 0 to 1.
actor stage_add_rectangle(stage *s, plumb_vec2 low, plumb_vec2 high, float depth, plumb_vec4 color);

// The same over the whole frame.
actor stage_add_sheet(stage *s, float depth, plumb_vec4 color);

// Makes an actor add up how often it covers each sample.
void count_coverage(actor a);

// Takes an actor's positions as they are in the world.
void place_in_world(actor a);

plumb_status stage_try_draw(stage *s, plumb_error *err);
// Fails the test if that fails.
void stage_draw(stage *s);
plumb_vec4 stage_pixel(const stage *s, int x, int y);

// The sum of the red channel.
double stage_total(const stage *s);

// Fails the test unless red is `expected` in every pixel.
void expect_red_everywhere(const stage *s, float expected, uint32_t seed);

// A seeded stream of numbers.
typedef struct dice {
    uint32_t seed, rolls;
} dice;

float roll(dice *d, float low, float high);

#endif
