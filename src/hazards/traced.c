#include "hazards/traced.h"

#include "gdshader/loader.h"
#include "raster/decals.h"
#include "scene/context.h"
#include "scene/shot.h"

#include <math.h>

enum {
    ROOM_FOR_FRAGMENTS = 64
};

// Godot compresses what it imports. Its own shapes, which have no UV2, are never imported.
static bool is_imported(const plumb_shot *shot, const plumb_mesh *mesh)
{
    bool is_shape = false;
    const size_t objects = json_array_size(json_object_get(shot->document.expanded, "objects"));
    for (size_t i = 0; !mesh->uv2s && !is_shape && i < objects; i++) {
        is_shape = shot->object_meshes[i] == mesh;
    }
    for (size_t i = 0; is_shape && i < shot->inline_meshes.count; i++) {
        is_shape = shot->inline_meshes.items[i] != mesh;
    }
    return !is_shape;
}

static plumb_uv_packing packing_of(const plumb_mesh *mesh)
{
    const plumb_vec2 *const sets[2] = {mesh->uvs, mesh->uv2s};
    plumb_uv_packing packing = {.packs = {sets[0] != NULL, sets[1] != NULL}};
    bool all_in_unit = true;
    for (int set = 0; set < 2; set++) {
        for (uint32_t i = 0; sets[set] && i < mesh->vertex_count; i++) {
            const float uv[2] = {sets[set][i].x, sets[set][i].y};
            for (int axis = 0; axis < 2; axis++) {
                const float range = 2 * fabsf(uv[axis]);
                packing.range[axis] = range > packing.range[axis] ? range : packing.range[axis];
                all_in_unit &= uv[axis] >= 0 && uv[axis] <= 1;
            }
        }
    }
    if (all_in_unit) {
        packing.range[0] = packing.range[1] = 0;
    }
    return packing;
}

static plumb_status add_shader(plumb_traced_frame *traced, const plumb_material *material,
                               const gd_trace *wish, plumb_traced_shader **out, plumb_error *err)
{
    plumb_traced_shader *added = PLUMB_NEW(&traced->arena, plumb_traced_shader, 1);
    plumb_traced_shader **entry = PLUMB_APPEND(&traced->arena, &traced->shaders);
    if (!added || !entry) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *added = (plumb_traced_shader){
        .loaded = material->shader,
        .layout = plumb_gd_layout_of(material->shader),
        .is_original = material->shader != material->named_shader,
        .trace = *wish,
        .shader = {.name = material->shader->name,
                   .kind = material->shader->kind,
                   .kernels = PLUMB_KERNEL_TABLE(plumb_recording_stages)},
    };
    added->trace.arena = &traced->arena;
    *out = *entry = added;
    PLUMB_TRY(plumb_gd_trace(added->layout, &added->trace, err));
    const gd_shader *tree = added->layout->shader;
    const size_t marks = added->trace.sites.count + (size_t)tree->stmt_count + tree->expr_count;
    added->marks = PLUMB_NEW(&traced->arena, uint32_t, marks / 32 + 1);
    return added->marks ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status find_shader(plumb_traced_frame *traced, const plumb_material *material,
                                const gd_trace *wish, plumb_traced_shader **out, plumb_error *err)
{
    for (size_t i = 0; i < traced->shaders.count; i++) {
        if (traced->shaders.items[i]->loaded == material->shader) {
            *out = traced->shaders.items[i];
            return PLUMB_OK;
        }
    }
    return add_shader(traced, material, wish, out, err);
}

static void use_trace(const plumb_shot *shot, plumb_traced_part *part, plumb_material *material)
{
    const gd_trace *trace = &part->shader->trace;
    const bool follows_uvs = trace->compressed_uvs != GD_NOT_STORED;
    part->program = trace->program;
    if (follows_uvs && part->mesh && is_imported(shot, part->mesh)) {
        part->packing = packing_of(part->mesh);
    }
    material->shader = &part->shader->shader;
    material->watched = PLUMB_NO_VALUE;
    material->traced = true;
    plumb_prepared *prepared = &material->prepared;
    prepared->data = part;
    prepared->scratch_size = trace->program.scratch_size + ROOM_FOR_FRAGMENTS;
    prepared->skips_vertex = trace->program.stages[GD_STAGE_VERTEX].does_nothing && !follows_uvs;
    prepared->state.smooth_varyings = trace->state.smooth_varyings;
    prepared->state.flat_varyings = trace->state.flat_varyings;
}

static void *copy_of(plumb_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = plumb_arena_alloc(arena, count + 1, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

plumb_status plumb_trace_shot(plumb_context *context, const plumb_shot *shot, const gd_trace *wish,
                              plumb_traced_frame *out, plumb_error *err)
{
    *out = (plumb_traced_frame){0};
    PLUMB_TRY(plumb_shot_subject(context, shot, (plumb_region){0}, &out->subject, err));
    plumb_frame *frame = &out->subject.frame;
    const size_t part_count = plumb_shot_part_count(shot);
    const size_t count = part_count + frame->painting_count;
    plumb_material *materials = PLUMB_NEW(&out->arena, plumb_material, count + 1);
    plumb_draw *draws = copy_of(&out->arena, frame->draws, frame->draw_count, sizeof *draws);
    plumb_overlay *overlays =
        copy_of(&out->arena, frame->overlays, frame->overlay_count, sizeof *overlays);
    plumb_painting *paintings =
        copy_of(&out->arena, frame->paintings, frame->painting_count, sizeof *paintings);
    out->parts = PLUMB_NEW(&out->arena, plumb_traced_part, count + 1);
    if (!materials || !draws || !overlays || !paintings || !out->parts) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *material = NULL;
        if (i < frame->draw_count) {
            material = &draws[i].material;
            out->parts[i].mesh = draws[i].mesh;
        } else if (i < part_count) {
            material = &overlays[i - frame->draw_count].material;
        } else {
            material = &paintings[i - part_count].material;
            out->parts[i].paints = true;
        }
        materials[i] = frame->materials[*material];
        *material = i;
        if (plumb_gd_layout_of(materials[i].shader)) {
            PLUMB_TRY(find_shader(out, &materials[i], wish, &out->parts[i].shader, err));
            use_trace(shot, &out->parts[i], &materials[i]);
        }
    }
    frame->materials = materials;
    frame->material_count = count;
    frame->draws = draws;
    frame->overlays = overlays;
    frame->paintings = paintings;
    return PLUMB_OK;
}

void plumb_traced_frame_release(plumb_traced_frame *traced)
{
    for (size_t i = 0; i < traced->shaders.count; i++) {
        const plumb_traced_shader *shader = traced->shaders.items[i];
        if (shader) {
            plumb_gd_release(&shader->trace.program, &shader->trace.code);
        }
    }
    plumb_arena_free(&traced->arena);
}
