// What the handlers of steps share. For *.lanes.c files.
#ifndef PLUMB_GDSHADER_VM_MACHINE_H
#define PLUMB_GDSHADER_VM_MACHINE_H

#include "gdshader/vm/program.h"
#include "plumbline/lane_maths.h"
#include "plumbline/stages.h"

typedef struct vm_machine {
    char *scratch;
    int groups;
    const vm_program *program;
    const vm_stage *stage;
    const uint32_t *steps; // of the stage: its plain or its native ones
    const void *words[IR_SPACE_COUNT];
    // The array of each space that holds lanes, and the bytes in an element of it.
    floatw *records[IR_SPACE_COUNT];
    size_t record_size[IR_SPACE_COUNT];
    int32_t step_limit; // for each lane
    bool counts_lanes;  // and not only `batch_steps`
    uint32_t batch_steps;
    const vm_loop *endless;                         // set when the step limit stops the program
    bool scatters;                                  // set when SCATTER does
    const struct plumb_latitude *latitude;          // the view's
    plumb_reduced_angle angles[PLUMB_BATCH_GROUPS]; // of the last SIN or COS
} vm_machine;

// Runs one step and gives the next, or NULL at the end.
typedef const uint32_t *vm_handler(vm_machine *machine, const uint32_t *step);

#define VM_HANDLER(name)                                                                           \
    const uint32_t *PLUMB_KERNEL(plumb_vm_##name)(vm_machine * machine, const uint32_t *step)
#define VM_DECLARE_HANDLER(name, arity, cost) vm_handler PLUMB_KERNEL(plumb_vm_##name);

IR_MACHINE_OPS(VM_DECLARE_HANDLER)

// Each op's handler.
extern vm_handler *const PLUMB_KERNEL(plumb_vm_handlers)[];

// Runs steps to the end, for a machine that has a latitude.
void PLUMB_KERNEL(plumb_vm_run_within_latitude)(vm_machine *machine, const uint32_t *step);

// Walks over a register's groups; in a shared register, it stays on the only one.
typedef struct vm_cursor {
    char *at;
    size_t stride;
} vm_cursor;

PLUMB_INLINE vm_cursor vm_open(const vm_machine *machine, uint32_t word)
{
    return (vm_cursor){machine->scratch + (word & ~VM_PER_LANE),
                       (word & VM_PER_LANE) * sizeof(floatw)};
}

PLUMB_INLINE floatw vm_read(vm_cursor *cursor)
{
    const floatw lanes = *(const floatw *)cursor->at;
    cursor->at += cursor->stride;
    return lanes;
}

PLUMB_INLINE floatw *vm_result(const vm_machine *machine, uint32_t word)
{
    return (floatw *)vm_open(machine, word).at;
}

// How many groups a register holds.
PLUMB_INLINE int vm_groups(const vm_machine *machine, uint32_t word)
{
    return word & VM_PER_LANE ? machine->groups : 1;
}

// Sets all four lanes of each quad in which any is set.
PLUMB_INLINE maskw vm_quad_any(maskw mask)
{
    const maskw pairs = mask | shuffle_quadsw(mask, mask, 1, 0, 3, 2);
    return pairs | shuffle_quadsw(pairs, pairs, 2, 3, 0, 1);
}

#endif
