#include "raster/shadow_casters.h"

#include "raster/view.h"

#define MOVES_VERTICES                                                                             \
    (PLUMB_WRITES_VERTEX | PLUMB_WRITES_POSITION | PLUMB_WRITES_MODELVIEW |                        \
     PLUMB_WRITES_PROJECTION | PLUMB_WRITES_POINT_SIZE)
#define CUTS_FRAGMENTS                                                                             \
    (PLUMB_WRITES_DISCARD | PLUMB_WRITES_ALPHA_SCISSOR | PLUMB_WRITES_ALPHA_HASH |                 \
     PLUMB_WRITES_ALPHA_ANTIALIASING)

// Godot draws such a material's shadow with its default material, even if it writes DEPTH.
static bool is_plain(const plumb_render_state *state)
{
    const uint32_t modes =
        PLUMB_MODE_DEPTH_PREPASS_ALPHA | PLUMB_MODE_WORLD_VERTEX_COORDS | PLUMB_MODE_WIREFRAME;
    return !(state->writes & (MOVES_VERTICES | CUTS_FRAGMENTS | PLUMB_WRITES_Z_CLIP_SCALE)) &&
           !(state->modes & modes) && state->cull == PLUMB_CULL_BACK &&
           !plumb_stencil_is_used(&state->stencil);
}

static void reduce_to_depth(plumb_prepared *prepared)
{
    plumb_render_state *state = &prepared->state;
    if (is_plain(state)) {
        state->writes &= ~(uint32_t)PLUMB_WRITES_DEPTH;
        state->modes &= ~(uint32_t)PLUMB_MODE_SKIP_VERTEX_TRANSFORM;
    }
    state->writes &= ~(uint32_t)PLUMB_WRITES_Z_CLIP_SCALE;
    state->modes |= PLUMB_MODE_UNSHADED;
    state->stencil = (plumb_stencil){0};
    if (plumb_render_state_is_transparent(state) ||
        (state->writes & (CUTS_FRAGMENTS | PLUMB_WRITES_DEPTH))) {
        return;
    }
    // fragment() will not run, and vertex() matters only if it moves vertices.
    state->modes &= ~(uint32_t)PLUMB_MODE_SHADOW_TO_OPACITY;
    state->reads &= PLUMB_READS_CUSTOM | PLUMB_READS_POINT_COORD;
    state->smooth_varyings = state->flat_varyings = 0;
    prepared->skips_vertex |= !(state->writes & MOVES_VERTICES);
}

bool plumb_shadow_may_cast(const plumb_pass *pass, const plumb_draw *draw,
                           const plumb_render_state *state)
{
    if (draw->casting == PLUMB_CAST_OFF) {
        return false;
    }
    if ((state->writes & MOVES_VERTICES) || (state->modes & PLUMB_MODE_SKIP_VERTEX_TRANSFORM)) {
        return true;
    }
    return plumb_box_may_show(&pass->caster_projection, pass->view.pancaked,
                              plumb_vec3_sub(draw->sort_center, draw->sort_extent),
                              plumb_vec3_add(draw->sort_center, draw->sort_extent));
}

bool plumb_shadow_casters_of(const plumb_frame *frame, plumb_arena *arena, plumb_frame *out)
{
    plumb_material *materials = PLUMB_NEW(arena, plumb_material, frame->material_count);
    if (!materials) {
        return false;
    }
    for (size_t i = 0; i < frame->material_count; i++) {
        materials[i] = frame->materials[i];
        reduce_to_depth(&materials[i].prepared);
    }
    *out = (plumb_frame){.materials = materials,
                         .material_count = frame->material_count,
                         .draws = frame->draws,
                         .draw_count = frame->draw_count};
    return true;
}
