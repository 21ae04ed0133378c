// A compiled shader: for each stage, steps that work on registers as wide as a whole batch. It is
// the same for every instruction set, and read-only, so threads share it.
#ifndef PLUMB_GDSHADER_VM_PROGRAM_H
#define PLUMB_GDSHADER_VM_PROGRAM_H

#include "gdshader/front/builtins.h"
#include "gdshader/ir/ir.h"
#include "plumbline/batch.h"

// The most steps that one vertex, pixel or light may take inside loops.
#define VM_STEP_LIMIT 50000000
// The most for one stage in a whole pass. Each run gets an equal share: a running total would
// depend on how lanes are batched, and would refuse a frame only once the time was spent.
#define VM_FRAME_STEP_LIMIT 4e13

enum {
    VM_LANE_REGISTER_BYTES = PLUMB_BATCH_LANES * 4,
    VM_SHARED_REGISTER_BYTES = 64, // one group at the greatest width, for a value that lanes share
};

// A step is these words: its op, its immediate, the registers of its results, and those of its
// arguments. A register is its offset in the scratch space, plus VM_PER_LANE if it is a wide one.
enum {
    VM_OP,
    // For arithmetic into a wide register, its shape: a bit for each argument that is wide too. For
    // IF, the words to skip. For the ops of a loop, its index. For NATIVE, where its code is;
    // the next word is the number of words to skip.
    VM_IMMEDIATE,
    VM_REGISTERS,
};

#define VM_PER_LANE 1U
// In place of the shape of a SIN or COS: the last of either had the same argument.
#define VM_SAME_ANGLE 2U

typedef struct vm_loop {
    size_t top, end; // where the steps after its LOOP and its END_LOOP are
    uint32_t cost;   // of one round, without the loops inside it
    int outer;       // the loop around it, or -1
    gd_place place;
} vm_loop;

typedef struct vm_stage {
    const uint32_t *steps;        // the work for a fresh batch, then the body; each ends in STOP
    const uint32_t *native_steps; // the same, with NATIVE over the first step of each run
    size_t body;
    bool does_nothing;
    const uint32_t *tables;
    const vm_loop *loops;
    size_t loop_count;
    size_t locals;    // where the scratch space has IR_LOCALS
    size_t counters;  // and each lane's steps: so far, then as each loop began
    gd_place scatter; // of its SCATTER, if it has one
} vm_stage;

typedef enum vm_texture_source {
    VM_FROM_PARAMS,
    VM_FROM_SCREEN,
    VM_FROM_DEPTH,
    VM_FROM_NORMAL_ROUGHNESS,
    VM_FROM_CANVAS,
    VM_FROM_COLOR, // one texel
} vm_texture_source;

typedef struct vm_sampler {
    vm_texture_source source;
    size_t offset;             // in the parameter block
    plumb_sampler_state state; // for a texture of the view
    float color[4];            // where there is no texture
} vm_sampler;

// Its texture is NULL where `color` stands in.
static inline plumb_sampler vm_find_sampler(const vm_sampler *entry, const void *params,
                                            const plumb_view *view)
{
    switch (entry->source) {
    case VM_FROM_PARAMS:
        return *(const plumb_sampler *)((const char *)params + entry->offset);
    case VM_FROM_SCREEN:
        return (plumb_sampler){view->screen_texture, entry->state};
    case VM_FROM_DEPTH:
        return (plumb_sampler){view->depth_texture, entry->state};
    case VM_FROM_NORMAL_ROUGHNESS:
        return (plumb_sampler){view->normal_roughness_texture, entry->state};
    case VM_FROM_CANVAS:
        return view->canvas_texture;
    default:
        return (plumb_sampler){0};
    }
}

// A run's machine code. It works on the groups from `scratch` to `end`, and on as many records.
typedef void vm_run(char *scratch, const char *end, void *records, size_t record_size,
                    void *light_samples, size_t light_sample_size);
typedef PLUMB_LIST(uint8_t) vm_code;

typedef struct vm_program {
    vm_stage stages[GD_STAGE_COUNT];
    const vm_sampler *samplers;
    size_t sampler_count;
    size_t scratch_size;
    const char *machine_code; // NULL if the stages' native steps are not to be run
} vm_program;

// A plumb_light_source, in words.
typedef struct vm_light_source {
    plumb_vec3 light_color;
    float specular_amount;
    uint32_t light_is_directional;
} vm_light_source;

// Gives registers to a finished function, from the end of the scratch space so far, and writes its
// steps into `arena`. With `code`, it writes native steps too, and appends their machine code.
void plumb_vm_assemble(ir_function *ir, plumb_arena *arena, vm_stage *out, size_t *scratch_size,
                       vm_code *code);

typedef struct vm_kernels {
    // One arithmetic op on one lane.
    uint32_t (*evaluate)(ir_op op, const uint32_t args[IR_MAX_ARITHMETIC_ARITY]);
} vm_kernels;

PLUMB_DECLARE_KERNELS(vm_kernels, plumb_vm_kernels);

// The stages of every loaded shader. plumb_prepared.data must point at a vm_program.
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_vm_stages);

#endif
