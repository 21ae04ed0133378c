// What the port of any canvas_item shader does alike.
#ifndef PLUMB_REF_GODOT_CANVAS_H
#define PLUMB_REF_GODOT_CANVAS_H

#include "plumbline/stages.h"

static inline plumb_render_state plumb_canvas_state(plumb_blend blend)
{
    return (plumb_render_state){.blend = blend,
                                .cull = PLUMB_CULL_DISABLED,
                                .depth_draw = PLUMB_DEPTH_DRAW_NEVER,
                                .depth_test = PLUMB_DEPTH_TEST_DISABLED,
                                .modes = PLUMB_MODE_UNSHADED | PLUMB_MODE_FOG_DISABLED,
                                .reads = PLUMB_READS_UV,
                                .writes = PLUMB_WRITES_POSITION | PLUMB_WRITES_ALPHA};
}

static inline plumb_status plumb_canvas_vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const plumb_vec2 size = batch->view->viewport_size;
    for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
        v->position = (vec4w){v->vertex.x / size.x * 2.0f - 1.0f,
                              v->vertex.y / size.y * 2.0f - 1.0f, splatw(0.5f), splatw(1.0f)};
    }
    return PLUMB_OK;
}

#endif
