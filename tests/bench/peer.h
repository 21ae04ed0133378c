// The OpenGL back end as a programmer would tune it for one scene. It records a frame once, and
// then only issues the draws. docs/performance.md lists what it is given.
#ifndef PLUMB_BENCH_PEER_H
#define PLUMB_BENCH_PEER_H

#include "gpu/gl/state.h"

enum {
    PEER_MOST_LIGHTS = 64,
};

// Where colours are drawn and blended. Each frame ends in an 8-bit sRGB target.
typedef enum peer_target {
    PEER_SRGB8, // that one itself
    PEER_HALF,
    PEER_FLOAT,
    PEER_TARGET_COUNT,
} peer_target;

typedef struct peer_tactic {
    peer_target target;
    bool prepass; // of depth, else from front to back
} peer_tactic;

// It belongs to one pass, whose view it keeps. Mesa is slow to look up a uniform by name.
typedef struct peer_program {
    GLuint name;
    GLint model, normal, modelview, modelview_normal, has_tangents, layers;
} peer_program;

// The instances of a draw that are in view and within reach of the same lights.
typedef struct peer_batch {
    plumb_item item;
    uint64_t lights; // a bit for each of the pass's
    float distance;  // of the nearest
    size_t order;
    GLuint vertex_array, light_buffer;
    const peer_program *program, *depth_program;
} peer_batch;

typedef struct peer_pass {
    plumb_pass pass;
    PLUMB_LIST(peer_batch) batches; // the opaque ones from front to back, then the blended
    size_t opaque_count;
} peer_pass;

// Zeroed but for `gl`, it is ready.
typedef struct peer {
    plumb_gl *gl;
    const plumb_frame *frame;
    plumb_arena arena;
    PLUMB_LIST(peer_pass) shadow_maps;
    peer_pass picture;
    plumb_cache programs, light_buffers;
    peer_tactic tactic;
    GLuint color, depth, finished, blit_framebuffer, backdrop_program, resolve_program;
} peer;

// Takes the place of the shot before. `shot` was loaded with `originals`, and must outlive its use.
plumb_status peer_record(peer *self, const plumb_shot *shot, plumb_error *err);

// Whether it draws the recorded picture, and might be the quickest way.
bool peer_may_use(const peer *self, peer_tactic tactic);

plumb_status peer_use(peer *self, peer_tactic tactic, plumb_error *err);

// Draws the shadow maps and the picture, and waits for them.
plumb_status peer_draw(peer *self, plumb_error *err);

// Fills an 8-bit image with the last picture.
void peer_read(const peer *self, plumb_image *image);

void peer_release(peer *self);

// peer_batches.c: culls, groups, sorts and uploads the items of `planned`.
plumb_status peer_make_batches(peer *self, const plumb_pass *planned, peer_pass *out,
                               plumb_error *err);

// peer_programs.c: each compiles a program for the tactic in use, or finds it.
plumb_status peer_batch_program(peer *self, const plumb_pass *pass, const peer_batch *batch,
                                bool depth_only, const peer_program **out, plumb_error *err);
plumb_status peer_cover_programs(peer *self, plumb_error *err);

#endif
