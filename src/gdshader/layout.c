// A shader's render state and the places of its varyings.
#include "gdshader/layout.h"
#include "gdshader/lower/bindings.h"

#include <assert.h>

typedef enum varying_class {
    VARYING_SMOOTH,
    VARYING_FLAT,
    VARYING_FOR_LIGHT,
    VARYING_UNSHARED, // no other stage reads what is written, if anything is
} varying_class;

static varying_class class_of(const gd_variable *varying)
{
    if ((varying->written & GD_IN_VERTEX) &&
        (varying->mentioned & (GD_IN_FRAGMENT | GD_IN_LIGHT))) {
        return varying->flat || varying->type.base != GD_FLOAT ? VARYING_FLAT : VARYING_SMOOTH;
    }
    const bool for_light =
        (varying->written & GD_IN_FRAGMENT) && (varying->mentioned & GD_IN_LIGHT);
    return for_light ? VARYING_FOR_LIGHT : VARYING_UNSHARED;
}

static void lay_out_varyings(gd_layout *layout)
{
    const gd_shader *shader = layout->shader;
    int ends[VARYING_UNSHARED + 1];
    int used = 0;
    for (varying_class each = VARYING_SMOOTH; each <= VARYING_UNSHARED; each++) {
        for (size_t i = 0; i < shader->varying_count; i++) {
            const gd_variable *varying = shader->varyings[i];
            if (class_of(varying) != each) {
                continue;
            }
            layout->position[varying->id] = each == VARYING_UNSHARED ? GD_NOT_STORED : used;
            used += each == VARYING_UNSHARED ? 0 : gd_type_components(varying->type);
        }
        ends[each] = used;
    }
    layout->state.smooth_varyings = ends[VARYING_SMOOTH];
    layout->state.flat_varyings = ends[VARYING_FLAT] - ends[VARYING_SMOOTH];
    assert(used <= PLUMB_MAX_VARYINGS); // the parser holds a shader to Godot's lower limit
}

static plumb_status refuse_missing_modes(const gd_shader *shader, plumb_error *err)
{
    for (size_t i = 0; i < shader->mode_count; i++) {
        const gd_mode *mode = &shader->modes[i];
        if (strcmp(mode->name, "light_only") == 0) {
            return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                              "%s:%d: the render mode %s is not supported", mode->place.file,
                              mode->place.line, mode->name);
        }
    }
    return PLUMB_OK;
}

static void choose_canvas_state(plumb_render_state *state)
{
    state->cull = PLUMB_CULL_DISABLED;
    state->depth_draw = PLUMB_DEPTH_DRAW_NEVER;
    state->depth_test = PLUMB_DEPTH_TEST_DISABLED;
    state->modes |= PLUMB_MODE_UNSHADED | PLUMB_MODE_FOG_DISABLED;
    state->reads |= PLUMB_READS_UV | PLUMB_READS_COLOR;
    state->writes |= PLUMB_WRITES_POSITION | PLUMB_WRITES_ALPHA;
}

static void choose_state(const gd_shader *shader, plumb_render_state *state)
{
    *state = shader->state;
    plumb_lower_flag_bindings(shader, state);
    for (gd_stage stage = GD_STAGE_FRAGMENT; stage < GD_STAGE_COUNT; stage++) {
        if (shader->stages[stage] && shader->stages[stage]->discards) {
            state->writes |= PLUMB_WRITES_DISCARD;
        }
    }
    if (shader->kind == PLUMB_SHADER_CANVAS_ITEM) {
        choose_canvas_state(state);
    } else if (shader->stages[GD_STAGE_LIGHT]) {
        state->writes |= PLUMB_WRITES_LIGHT;
    }
}

plumb_status plumb_gd_lay_out(plumb_arena *arena, gd_layout *out, plumb_error *err)
{
    out->position = PLUMB_NEW(arena, int, out->shader->variable_count + 1);
    if (!out->position) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(refuse_missing_modes(out->shader, err));
    choose_state(out->shader, &out->state);
    lay_out_varyings(out);
    PLUMB_TRY(plumb_gd_lay_out_params(arena, out, err));
    return plumb_gd_lay_out_values(arena, out, err);
}
