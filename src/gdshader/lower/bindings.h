// Where each built-in variable comes from and goes to.
#ifndef PLUMB_GDSHADER_LOWER_BINDINGS_H
#define PLUMB_GDSHADER_LOWER_BINDINGS_H

#include "gdshader/lower/lower.h"

typedef struct lower_binding {
    gd_builtin builtin;
    unsigned stages;
    // It starts as what is at `from`, or as `compute` says, or else as `initial`.
    ir_address from;
    void (*compute)(lowering *l, ir_value *out);
    float initial[4];
    ir_address to;
    // What mentioning it adds to the render state. Under `writes` it is always stored.
    uint32_t reads, writes;
    bool writes_only_if_assigned;
} lower_binding;

// NULL if the stage lacks the built-in, or Plumbline does.
const lower_binding *plumb_lower_find_binding(plumb_shader_kind kind, gd_stage stage,
                                              gd_builtin builtin);

// Adds the `reads` and `writes` that the shader's built-ins call for.
void plumb_lower_flag_bindings(const gd_shader *shader, plumb_render_state *state);

// The first slot of a built-in. One that is not supported is an error at the current place.
int plumb_lower_builtin_slot(lowering *l, gd_builtin builtin);

// Reads `count` components from any space.
void plumb_lower_load(ir_function *ir, ir_address address, int count, ir_value *out);

// The address of a field. Each lane type is PLUMB_LANES wide, so any width gives the same index.
#define LANES_OF(space, type, field) IR_ADDRESS(space, offsetof(type, field) / sizeof(floatw))
#define WORDS_OF(space, type, field) IR_ADDRESS(space, offsetof(type, field) / sizeof(uint32_t))
#define OF_VERTEX(field) LANES_OF(IR_RECORD, plumb_vertex, field)
#define OF_FRAGMENT(field) LANES_OF(IR_RECORD, plumb_fragment, field)
#define OF_SURFACE(field) LANES_OF(IR_RECORD, plumb_fragment, surface.field)
#define OF_SAMPLE(field) LANES_OF(IR_LIGHT_SAMPLE, plumb_light_sample, field)
#define OF_VIEW(field) WORDS_OF(IR_VIEW, plumb_view, field)
#define OF_PLACEMENT(field) WORDS_OF(IR_PLACEMENT, plumb_placement, field)
#define OF_SOURCE(field) WORDS_OF(IR_LIGHT_SOURCE, vm_light_source, field)

#endif
