// A shot's frame with every loaded shader traced, and a material of its own for each part.
#ifndef PLUMB_HAZARDS_TRACED_H
#define PLUMB_HAZARDS_TRACED_H

#include "gdshader/trace/trace.h"
#include "views/views.h"

typedef struct plumb_traced_shader {
    const plumb_shader *loaded;
    const gd_layout *layout;
    bool is_original; // of a port
    gd_trace trace;
    plumb_shader shader; // `loaded` with the recording kernels
    uint32_t *marks;     // of all the lanes that count; threads add to it
} plumb_traced_shader;

// How Godot would store a mesh's UVs.
typedef struct plumb_uv_packing {
    bool packs[2];  // UV and UV2
    float range[2]; // along each axis, around 0; both are 0 if all UVs lie from 0 to 1
} plumb_uv_packing;

// What a part's plumb_prepared.data points at.
typedef struct plumb_traced_part {
    vm_program program;
    plumb_traced_shader *shader; // NULL for a port
    const plumb_mesh *mesh;      // NULL for an overlay
    bool paints;                 // a decal's picture; such parts follow the overlays
    plumb_uv_packing packing;
    // A bit for each vertex of each instance. Where it is set, only these vertices' marks count.
    uint32_t *shown_vertices;
} plumb_traced_part;

typedef struct plumb_traced_frame {
    plumb_arena arena;
    plumb_subject subject;
    PLUMB_LIST(plumb_traced_shader *) shaders;
    plumb_traced_part *parts;
} plumb_traced_frame;

// Each shader's trace starts as a copy of `wish`. Release *out whatever the status.
plumb_status plumb_trace_shot(plumb_context *context, const plumb_shot *shot, const gd_trace *wish,
                              plumb_traced_frame *out, plumb_error *err);
void plumb_traced_frame_release(plumb_traced_frame *traced);

// The kernels of traced shaders: they clear the marks, run the program and gather the marks. Those
// of a fragment under GD_TRACE_FLOW are left in the scratch space, for an observer.
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_recording_stages);

// Where the recording kernels leave the address of a batch's fragments.
static inline const float **plumb_traced_fragments(const plumb_batch *batch)
{
    const plumb_traced_part *part = batch->prepared->data;
    return (const float **)((char *)batch->scratch + part->program.scratch_size);
}

// A word of marks for each lane of the batch.
static inline uint32_t *plumb_traced_marks(const plumb_batch *batch, gd_stage stage, int word)
{
    const plumb_traced_part *part = batch->prepared->data;
    return (uint32_t *)((char *)batch->scratch + part->shader->trace.marks[stage].offset) +
           (size_t)word * PLUMB_BATCH_LANES;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the atomic operation writes it
static inline void plumb_share_bits(uint32_t *word, uint32_t bits)
{
    if (bits & ~__atomic_load_n(word, __ATOMIC_RELAXED)) {
        __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
    }
}

static inline bool plumb_has_bit(const uint32_t *words, size_t index)
{
    return __atomic_load_n(&words[index / 32], __ATOMIC_RELAXED) >> index % 32 & 1;
}

#endif
