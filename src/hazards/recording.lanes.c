// The stages of a traced shader.
#include "hazards/traced.h"
#include "plumbline/stages.h"

static const plumb_shader_kernels *const machine = &PLUMB_KERNEL(plumb_vm_stages);

static int word_count(const plumb_batch *batch, gd_stage stage)
{
    const plumb_traced_part *part = batch->prepared->data;
    return part->shader->trace.marks[stage].words;
}

static void clear_marks(const plumb_batch *batch, gd_stage stage)
{
    memset(plumb_traced_marks(batch, stage, 0), 0,
           (size_t)word_count(batch, stage) * VM_LANE_REGISTER_BYTES);
}

// `counting` has a mask for each group, or is NULL if every lane counts.
static void gather_marks(const plumb_batch *batch, gd_stage stage, const maskw *counting)
{
    const plumb_traced_part *part = batch->prepared->data;
    for (int word = 0; word < word_count(batch, stage); word++) {
        const intw *groups = (const intw *)plumb_traced_marks(batch, stage, word);
        intw any = {0};
        for (int group = 0; group < batch->count; group++) {
            intw counted = groups[group];
            if (counting) {
                counted &= counting[group];
            }
            any |= counted;
        }
        for (int lane = 0; lane < PLUMB_LANES; lane++) {
            plumb_share_bits(&part->shader->marks[word], (uint32_t)any[lane]);
        }
    }
}

// Which pixels a shadow shows in is not known, so its pass counts only for code that asks about it.
// A decal's picture counts whole.
static bool counts_every_lane(const plumb_batch *batch)
{
    const plumb_traced_part *part = batch->prepared->data;
    const plumb_traced_shader *shader = part->shader;
    return shader->trace.purpose != GD_TRACE_FLOW || part->paints ||
           (batch->view->in_shadow_pass &&
            shader->layout->shader->mentioned[GD_VAR_IN_SHADOW_PASS]);
}

// As Godot 4.6 stores a coordinate in 16 bits, and reads it back.
static floatw compress(const plumb_uv_packing *packing, int set, int axis, floatw u)
{
    const float range = packing->range[axis];
    if (!packing->packs[set]) {
        return u;
    }
    return range == 0 ? floorw(u * 65535.0f) / 65535.0f
                      : (floorw((u / range + 0.5f) * 65535.0f) / 65535.0f - 0.5f) * range;
}

static void compress_uvs(const plumb_traced_part *part, plumb_vertex *vertex)
{
    floatw *out = &vertex->varyings[part->shader->trace.compressed_uvs];
    const floatw given[4] = {vertex->uv.x, vertex->uv.y, vertex->uv2.x, vertex->uv2.y};
    for (int i = 0; i < 4; i++) {
        out[i] = compress(&part->packing, i / 2, i % 2, given[i]);
    }
}

static maskw shown_lanes(const plumb_batch *batch, const plumb_vertex *vertex)
{
    const plumb_traced_part *part = batch->prepared->data;
    const size_t first = (size_t)batch->placement->instance_id * part->mesh->vertex_count;
    maskw shown = {0};
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        shown[lane] = -plumb_has_bit(part->shown_vertices, first + vertex->vertex_id[lane]);
    }
    return shown;
}

static plumb_status run_vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const plumb_traced_part *part = batch->prepared->data;
    const bool selective = part->shown_vertices && !counts_every_lane(batch);
    maskw shown[PLUMB_BATCH_GROUPS];
    for (int group = 0; group < batch->count; group++) {
        shown[group] = selective ? shown_lanes(batch, &vertices[group]) : (maskw){0};
        if (part->shader->trace.compressed_uvs != GD_NOT_STORED) {
            compress_uvs(part, &vertices[group]);
        }
    }
    clear_marks(batch, GD_STAGE_VERTEX);
    PLUMB_TRY(machine->vertex(batch, vertices));
    gather_marks(batch, GD_STAGE_VERTEX, selective ? shown : NULL);
    return PLUMB_OK;
}

static plumb_status run_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    *plumb_traced_fragments(batch) = (const float *)fragments;
    clear_marks(batch, GD_STAGE_FRAGMENT);
    clear_marks(batch, GD_STAGE_LIGHT);
    PLUMB_TRY(machine->fragment(batch, fragments));
    if (counts_every_lane(batch)) {
        gather_marks(batch, GD_STAGE_FRAGMENT, NULL);
    }
    return PLUMB_OK;
}

static plumb_status run_light(const plumb_batch *batch, const plumb_light_source *source,
                              plumb_fragment *fragments, plumb_light_sample *samples)
{
    PLUMB_TRY(machine->light(batch, source, fragments, samples));
    if (counts_every_lane(batch)) {
        gather_marks(batch, GD_STAGE_LIGHT, NULL);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_recording_stages) = {run_vertex, run_fragment,
                                                                   run_light};
