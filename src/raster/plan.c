#include "raster/plan.h"

#include "raster/observer.h"
#include "raster/shadow_casters.h"
#include "raster/view.h"

#include <math.h>
#include <stdlib.h>

// A draw's place in the order. One draw may be in two phases.
typedef struct turn {
    plumb_phase phase;
    int priority;
    float distance;
    size_t draw;
} turn;

static int compare_turns(const void *left, const void *right)
{
    const turn *a = left;
    const turn *b = right;
    if (a->phase != b->phase) {
        return a->phase < b->phase ? -1 : 1;
    }
    if (a->priority != b->priority) {
        return a->priority < b->priority ? -1 : 1;
    }
    if (a->distance != b->distance) {
        return a->distance > b->distance ? -1 : 1;
    }
    return (a->draw > b->draw) - (a->draw < b->draw);
}

// To the centre of the bounds, but to their nearest corner under an orthographic camera.
static float sort_distance(const plumb_view *view, const plumb_draw *draw)
{
    const plumb_vec3 center = plumb_mat4_point(&view->view_matrix, draw->sort_center);
    const plumb_vec4 back = view->inv_view_matrix.columns[2];
    const float reach = plumb_vec3_dot(draw->sort_extent,
                                       (plumb_vec3){fabsf(back.x), fabsf(back.y), fabsf(back.z)});
    const float distance = view->orthographic ? -center.z - reach : plumb_vec3_length(center);
    return isnan(distance) ? 0 : distance;
}

static bool shader_decides_coverage(const plumb_render_state *state)
{
    return (state->writes & (PLUMB_WRITES_DISCARD | PLUMB_WRITES_DEPTH |
                             PLUMB_WRITES_ALPHA_SCISSOR | PLUMB_WRITES_ALPHA_HASH)) ||
           (state->modes & (PLUMB_MODE_ALPHA_TO_COVERAGE | PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE |
                            PLUMB_MODE_SHADOW_TO_OPACITY));
}

static bool has_depth_prepass(const plumb_render_state *state)
{
    return ((state->modes & PLUMB_MODE_DEPTH_PREPASS_ALPHA) ||
            (state->writes & PLUMB_WRITES_ALPHA_ANTIALIASING)) &&
           state->depth_draw != PLUMB_DEPTH_DRAW_NEVER &&
           state->depth_test == PLUMB_DEPTH_TEST_DEFAULT;
}

// Writes up to two turns and returns how many.
static size_t turns_of_draw(const plumb_pass *pass, const plumb_frame *frame, size_t index,
                            turn *out)
{
    const plumb_draw *draw = &frame->draws[index];
    const plumb_material *material = &frame->materials[draw->material];
    const plumb_render_state *state = &material->prepared.state;
    if (pass->kind == PLUMB_PASS_SHADOW ? !plumb_shadow_may_cast(pass, draw, state)
                                        : draw->casting == PLUMB_CAST_SHADOWS_ONLY) {
        return 0;
    }
    const bool wanted = !pass->wanted_instances || pass->wanted_instances[index];
    if (pass->kind != PLUMB_PASS_CANVAS && !plumb_render_state_is_transparent(state)) {
        const bool in_order =
            shader_decides_coverage(state) || plumb_stencil_is_used(&state->stencil);
        *out = (turn){in_order ? PLUMB_PHASE_CUTOUT : PLUMB_PHASE_VISIBILITY, material->priority, 0,
                      index};
        return wanted;
    }
    size_t count = 0;
    if (has_depth_prepass(state)) {
        out[count++] = (turn){PLUMB_PHASE_DEPTH_ONLY, 0, 0, index};
    }
    if (wanted && !pass->opaque_only) {
        out[count++] = (turn){PLUMB_PHASE_BLENDED, material->priority,
                              sort_distance(&pass->view, draw), index};
    }
    return count;
}

static plumb_cull cull_of(const plumb_pass *pass, const plumb_render_state *state,
                          const plumb_draw *draw)
{
    if (pass->kind == PLUMB_PASS_SHADOW && draw->casting == PLUMB_CAST_DOUBLE_SIDED) {
        return PLUMB_CULL_DISABLED;
    }
    const plumb_mat3 basis = plumb_mat4_basis(&draw->transform);
    if (state->cull == PLUMB_CULL_DISABLED ||
        (plumb_mat3_determinant(&basis) < 0) == pass->mirrored) {
        return state->cull;
    }
    return state->cull == PLUMB_CULL_BACK ? PLUMB_CULL_FRONT : PLUMB_CULL_BACK;
}

static plumb_blend blend_of(const plumb_render_state *state)
{
    const uint32_t to_coverage =
        PLUMB_MODE_ALPHA_TO_COVERAGE | PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE;
    return (state->modes & to_coverage) ? PLUMB_BLEND_MIX : state->blend;
}

plumb_topology plumb_drawn_topology(const plumb_render_state *state, const plumb_mesh *mesh)
{
    const bool points =
        (state->writes & PLUMB_WRITES_POINT_SIZE) || (state->reads & PLUMB_READS_POINT_COORD);
    return points ? PLUMB_POINTS : mesh->topology;
}

static void choose_tests(const plumb_pass *pass, plumb_item *item)
{
    const plumb_render_state *state = item->state;
    const bool blended = item->phase == PLUMB_PHASE_BLENDED;
    const bool canvas = pass->kind == PLUMB_PASS_CANVAS;
    item->cull = canvas ? PLUMB_CULL_DISABLED : cull_of(pass, state, item->draw);
    item->blend = blended ? blend_of(state) : PLUMB_BLEND_DISABLED;
    item->depth_test = canvas ? PLUMB_DEPTH_TEST_DISABLED : state->depth_test;
    item->writes_depth = item->depth_test != PLUMB_DEPTH_TEST_DISABLED &&
                         (!blended || state->depth_draw == PLUMB_DEPTH_DRAW_ALWAYS);
    item->tests_late = item->phase == PLUMB_PHASE_DEPTH_ONLY ||
                       plumb_stencil_is_used(&state->stencil) ||
                       (state->writes & PLUMB_WRITES_DEPTH) ||
                       (item->writes_depth && shader_decides_coverage(state));
    item->tests_early = item->depth_test != PLUMB_DEPTH_TEST_DISABLED &&
                        !(state->writes & PLUMB_WRITES_DEPTH) && !state->stencil.write_depth_fail;
}

// Leaves every test until after shading, where an observer sees its outcome.
static void put_off_tests(plumb_item *item)
{
    if (item->phase == PLUMB_PHASE_VISIBILITY) {
        item->phase = PLUMB_PHASE_CUTOUT;
    }
    item->tests_early = false;
    item->tests_late = true;
    if (item->topology == PLUMB_TRIANGLES && !(item->state->modes & PLUMB_MODE_WIREFRAME)) {
        item->late_cull = item->cull;
        item->cull = PLUMB_CULL_DISABLED;
    }
}

static bool keeps_to_bounds(const plumb_render_state *state, plumb_topology topology)
{
    const uint32_t moves = PLUMB_WRITES_VERTEX | PLUMB_WRITES_POSITION | PLUMB_WRITES_MODELVIEW |
                           PLUMB_WRITES_PROJECTION | PLUMB_WRITES_Z_CLIP_SCALE;
    return topology == PLUMB_TRIANGLES && !(state->writes & moves) &&
           !(state->modes & (PLUMB_MODE_SKIP_VERTEX_TRANSFORM | PLUMB_MODE_WIREFRAME));
}

// As a material's next_pass does.
static bool repeats_last_draw(const plumb_frame *frame, const plumb_draw *draw)
{
    return draw > frame->draws && draw[-1].mesh == draw->mesh && draw[-1].name == draw->name &&
           draw[-1].instances == draw->instances;
}

static plumb_item item_of(plumb_pass *pass, const plumb_frame *frame, const plumb_layout *layouts,
                          const turn *when)
{
    const plumb_draw *draw = &frame->draws[when->draw];
    const plumb_material *material = &frame->materials[draw->material];
    const plumb_render_state *state = &material->prepared.state;
    plumb_item item = {
        .draw = draw,
        .material = material,
        .state = state,
        .kernels = material->shader->kernels[pass->isa],
        .layout = &layouts[draw->material],
        .phase = when->phase,
        .topology = pass->kind == PLUMB_PASS_CANVAS ? draw->mesh->topology
                                                    : plumb_drawn_topology(state, draw->mesh),
        .late_cull = PLUMB_CULL_DISABLED,
        // No observer is shown a prepass, so none can tell whether it matters.
        .wanted = pass->wanted_instances && when->phase != PLUMB_PHASE_DEPTH_ONLY
                      ? pass->wanted_instances[when->draw]
                      : NULL,
        .part = pass->first_part + (int32_t)when->draw,
        .follows_own_depth = when->phase == PLUMB_PHASE_BLENDED &&
                             (has_depth_prepass(state) || repeats_last_draw(frame, draw)),
        .batch_key = draw->material,
        .placement = plumb_placement_of_node(&pass->view, &draw->transform),
    };
    // A loop may be endless, and that error must not depend on what is culled.
    item.keeps_to_bounds =
        keeps_to_bounds(state, item.topology) && !material->prepared.loops_in_vertex;
    item.projects_first = item.keeps_to_bounds && !material->traced;
    // Decals are chosen for a whole batch, by its layers.
    const bool own_decals = pass->decals && draw->layers != 1;
    if ((item.layout->reads & PLUMB_READS_PLACEMENT) || own_decals ||
        when->phase == PLUMB_PHASE_DEPTH_ONLY) {
        item.batch_key = (uint32_t)pass->batch_key_count++;
    }
    choose_tests(pass, &item);
    if (pass->observer && pass->observer->sees_losers) {
        put_off_tests(&item);
    }
    return item;
}

static void plan_materials(plumb_pass *pass, const plumb_frame *frame, plumb_layout *layouts)
{
    const bool wants_normals = pass->kind == PLUMB_PASS_NORMALS ||
                               pass->kind == PLUMB_PASS_ROUGHNESS ||
                               pass->kind == PLUMB_PASS_VALUES;
    pass->scratch_size = 0;
    for (size_t i = 0; i < frame->material_count; i++) {
        const plumb_prepared *prepared = &frame->materials[i].prepared;
        const bool shaded = !(prepared->state.modes & PLUMB_MODE_UNSHADED);
        plumb_render_state state = prepared->state;
        if (pass->view.environment.fog.mode != PLUMB_FOG_NONE) {
            state.reads |= PLUMB_READS_VERTEX;
        }
        if (pass->decals) {
            state.reads |= PLUMB_READS_VERTEX | PLUMB_READS_NORMAL;
        }
        plumb_layout_init(&layouts[i], &state,
                          pass->kind != PLUMB_PASS_CANVAS && (shaded || wants_normals),
                          pass->lights.have_shadows);
        if (prepared->scratch_size > pass->scratch_size) {
            pass->scratch_size = prepared->scratch_size;
        }
    }
    // To find chaos, a shader runs twice side by side.
    pass->scratch_size *= pass->view.latitude ? 2 : 1;
}

static plumb_box box_of(const plumb_pass *pass, plumb_region region)
{
    if (region.width == 0) {
        return (plumb_box){0, 0, pass->width - 1, pass->height - 1};
    }
    return (plumb_box){region.x, region.y, region.x + region.width - 1,
                       region.y + region.height - 1};
}

static bool has_directional_shadow(const plumb_frame *frame)
{
    for (size_t i = 0; i < frame->light_count; i++) {
        if (frame->lights[i].type == PLUMB_LIGHT_DIRECTIONAL && frame->lights[i].shadow_settings) {
            return true;
        }
    }
    return false;
}

// Refuses what we lack, where it would change the picture.
static plumb_status check_draw(const plumb_frame *frame, const plumb_draw *draw, plumb_error *err)
{
    const plumb_material *material = &frame->materials[draw->material];
    if (draw->mesh->skinned && (material->prepared.state.reads & PLUMB_READS_BONES)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s: BONE_INDICES and BONE_WEIGHTS are not supported on a skinned mesh",
                          material->shader->name);
    }
    if ((material->prepared.state.modes & PLUMB_MODE_DEBUG_SHADOW_SPLITS) &&
        has_directional_shadow(frame)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s: debug_shadow_splits is not supported under a directional shadow",
                          material->shader->name);
    }
    return PLUMB_OK;
}

static bool allows_any_order(const plumb_pass *pass)
{
    bool allows = !pass->observer && !pass->view.latitude;
    for (const plumb_item *item = pass->items; allows && item < pass->items + pass->item_count;
         item++) {
        allows = !item->material->traced && !(item->phase == PLUMB_PHASE_CUTOUT &&
                                              plumb_stencil_is_used(&item->state->stencil));
    }
    return allows;
}

plumb_status plumb_pass_plan(plumb_pass *pass, const plumb_frame *frame, plumb_arena *arena,
                             plumb_error *err)
{
    plumb_layout *layouts = PLUMB_NEW(arena, plumb_layout, frame->material_count);
    turn *turns = plumb_arena_alloc_lanes(arena, 2 * frame->draw_count, sizeof *turns);
    if (!layouts || !turns) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plan_materials(pass, frame, layouts);
    size_t count = 0;
    for (size_t i = 0; i < frame->draw_count; i++) {
        PLUMB_TRY(check_draw(frame, &frame->draws[i], err));
        count += turns_of_draw(pass, frame, i, &turns[count]);
    }
    qsort(turns, count, sizeof *turns, compare_turns);

    plumb_item *items = plumb_arena_alloc_lanes(arena, count, sizeof *items);
    if (!items) {
        return PLUMB_FAIL_MEMORY(err);
    }
    pass->batch_key_count = frame->material_count;
    for (size_t i = 0; i < count; i++) {
        items[i] = item_of(pass, frame, layouts, &turns[i]);
    }
    pass->box = box_of(pass, pass->region);
    pass->observed_box = box_of(pass, frame->region);
    pass->items = items;
    pass->item_count = count;
    pass->any_order = allows_any_order(pass);
    pass->tiles_across = (pass->width + PLUMB_TILE_SIZE - 1) / PLUMB_TILE_SIZE;
    pass->tile_count =
        pass->tiles_across * ((pass->height + PLUMB_TILE_SIZE - 1) / PLUMB_TILE_SIZE);
    return PLUMB_OK;
}
