// Machine code for the runs of cheap arithmetic in a stage. An interpreted step takes its arguments
// from memory and puts its result back; in a run they stay in the CPU's registers. The steps remain
// the definition: the code gives their bits, and a CPU without AVX2 runs them in its place.
#ifndef PLUMB_GDSHADER_NATIVE_RUNS_H
#define PLUMB_GDSHADER_NATIVE_RUNS_H

#include "gdshader/vm/program.h"

// What the assembler knows of a step that computes, or that reads or writes a field.
typedef struct native_step {
    size_t at;             // among the stage's words
    ir_value position;     // of its instruction
    ir_value needed_until; // the last position that reads its result
    const ir_value *args;
    bool is_copy; // into a loop variable
    bool is_jumped_to;
} native_step;

// Gives `stage` a second list of steps, in which each run starts with a NATIVE step, and appends
// the runs' code. That uses scratch space from `spare` to the offset that is returned.
size_t plumb_native_compile(ir_function *ir, const native_step *steps, size_t count,
                            size_t word_count, size_t spare, plumb_arena *arena, vm_stage *stage,
                            vm_code *code);

#endif
