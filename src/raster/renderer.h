// Draws frames. A renderer keeps its threads and memory between them; one thread uses it at a time.
#ifndef PLUMB_RASTER_RENDERER_H
#define PLUMB_RASTER_RENDERER_H

#include "plumbline/registry.h"
#include "raster/frame.h"

typedef struct plumb_renderer plumb_renderer;

// `threads` is 0 for one on each processor. An `isa` that is not available is an error.
plumb_status plumb_renderer_create(const plumb_lighting_model *model, plumb_isa isa, int threads,
                                   plumb_renderer **out, plumb_error *err);

struct plumb_pass;

// Something else that draws passes, such as a GPU. Each comes planned, with its lights in order.
typedef struct plumb_pass_delegate {
    plumb_status (*draw)(void *context, const struct plumb_pass *pass, plumb_error *err);
    void *context;
} plumb_pass_delegate;

// From now on the renderer only divides frames into passes.
void plumb_renderer_delegate(plumb_renderer *renderer, plumb_pass_delegate delegate);

// Accepts NULL.
void plumb_renderer_destroy(plumb_renderer *renderer);

// Whether some material's alpha or discard may follow the lights, directly or through the screen.
bool plumb_frame_light_may_decide_coverage(const plumb_frame *frame);

// Fills `target`, of the frame's size: an 8-bit image with the picture, or a float one with linear
// light. With an unlit observer it is NULL.
plumb_status plumb_renderer_draw(plumb_renderer *renderer, const plumb_frame *frame,
                                 plumb_image *target, plumb_error *err);

#endif
