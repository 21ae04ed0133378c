// Where a shader's uniforms, varyings and named values live. All stages agree on it.
#ifndef PLUMB_GDSHADER_LAYOUT_H
#define PLUMB_GDSHADER_LAYOUT_H

#include "gdshader/front/tree.h"
#include "gdshader/vm/program.h"

// The samplers that every program has, before those of its uniforms.
enum {
    GD_SAMPLER_OF_CANVAS,
    GD_SAMPLER_OF_CANVAS_NORMAL,
    GD_SAMPLER_OF_CANVAS_SPECULAR,
    GD_FIXED_SAMPLERS,
};

#define GD_NOT_STORED (-1)

typedef struct gd_layout {
    const gd_shader *shader;
    plumb_render_state state;
    // By variable id: a uniform's first word in the parameter block, a sampler's first index, or
    // a varying's first component, which may be GD_NOT_STORED.
    int *position;

    plumb_param *params;
    size_t param_count, params_size;
    vm_sampler *samplers;
    size_t sampler_count;

    plumb_value *values;
    size_t value_count;
    plumb_value_origin *origins; // filled when the fragment stage is lowered with nothing watched
    // The index in `values`, or PLUMB_NO_VALUE, by variable id and by built-in.
    int *value_of_variable;
    int value_of_builtin[GD_VAR_COUNT];

    struct gd_trace *trace; // set only in a copy that is being traced
} gd_layout;

// Fills *out, whose `shader` is set and the rest zero, from the arena.
plumb_status plumb_gd_lay_out(plumb_arena *arena, gd_layout *out, plumb_error *err);

// Its parts, in params.c and values.c.
plumb_status plumb_gd_lay_out_params(plumb_arena *arena, gd_layout *layout, plumb_error *err);
plumb_status plumb_gd_lay_out_values(plumb_arena *arena, gd_layout *layout, plumb_error *err);

#endif
