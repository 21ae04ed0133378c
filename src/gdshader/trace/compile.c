// A traced shader's layout: the shader's own, with room for the twins of its varyings.
#include "gdshader/loader.h"
#include "gdshader/trace/trace.h"

enum {
    UV_COMPONENTS = 4
};

static bool follows_uvs(const gd_shader *shader, const gd_trace *trace)
{
    return trace->purpose != GD_TRACE_FLOW && shader->kind == PLUMB_SHADER_SPATIAL &&
           (shader->mentioned[GD_VAR_UV] || shader->mentioned[GD_VAR_UV2]);
}

static int stored_components(const gd_layout *layout)
{
    int count = 0;
    for (size_t i = 0; i < layout->shader->varying_count; i++) {
        const gd_variable *varying = layout->shader->varyings[i];
        count +=
            layout->position[varying->id] == GD_NOT_STORED ? 0 : gd_type_components(varying->type);
    }
    return count;
}

// The order becomes: smooth varyings, compressed UVs, smooth twins, flat varyings, flat twins, and
// those for light().
static void make_room_for_twins(gd_layout *layout, gd_trace *trace)
{
    const int smooth = layout->state.smooth_varyings;
    const int flat = layout->state.flat_varyings;
    const int spare = PLUMB_MAX_VARYINGS - stored_components(layout) - UV_COMPONENTS;
    if (spare < 0) {
        return;
    }
    trace->compressed_uvs = smooth;
    trace->twins_varyings = smooth + flat <= spare;
    const int more_smooth = UV_COMPONENTS + (trace->twins_varyings ? smooth : 0);
    const int more_flat = trace->twins_varyings ? flat : 0;
    for (size_t i = 0; i < layout->shader->varying_count; i++) {
        int *position = &layout->position[layout->shader->varyings[i]->id];
        *position +=
            (*position >= smooth ? more_smooth : 0) + (*position >= smooth + flat ? more_flat : 0);
    }
    layout->state.smooth_varyings += more_smooth;
    layout->state.flat_varyings += more_flat;
}

plumb_status plumb_gd_trace(const gd_layout *layout, gd_trace *trace, plumb_error *err)
{
    const int variables = layout->shader->variable_count + 1;
    gd_layout own = *layout;
    own.trace = trace;
    own.position = PLUMB_NEW(trace->arena, int, variables);
    own.origins = PLUMB_NEW(trace->arena, plumb_value_origin, layout->value_count + 1);
    if (!own.position || !own.origins) {
        return PLUMB_FAIL_MEMORY(err);
    }
    memcpy(own.position, layout->position, variables * sizeof *own.position);
    trace->compressed_uvs = GD_NOT_STORED;
    if (follows_uvs(layout->shader, trace)) {
        make_room_for_twins(&own, trace);
    }
    trace->state = own.state;
    PLUMB_TRY(plumb_gd_compile(&own, PLUMB_NO_VALUE, true, trace->arena, &trace->program,
                               &trace->code, err));
    for (gd_stage stage = 0; stage < GD_STAGE_COUNT; stage++) {
        trace->marks[stage].offset += trace->program.stages[stage].locals;
    }
    return PLUMB_OK;
}
