// A run as AVX2 instructions on any number of values, and their encoding on sixteen registers.
#ifndef PLUMB_GDSHADER_NATIVE_X86_H
#define PLUMB_GDSHADER_NATIVE_X86_H

#include "gdshader/vm/program.h"

typedef struct x86_op {
    uint8_t map;    // 1 to 3, for the prefixes 0F, 0F 38 and 0F 3A
    uint8_t prefix; // 1 for 66
    uint8_t opcode;
    uint8_t operands; // the third is a mask
    bool has_immediate;
    uint8_t immediate;
    bool commutes;
    uint8_t slowness; // the cycles that it takes, beyond an addition's
} x86_op;

// A home is an offset in bytes, plus one of these. With none it is a shared register of the
// interpreter.
enum {
    X86_IN_LANES = VM_PER_LANE,
    X86_IN_RECORD,
    X86_IN_LIGHT_SAMPLE,
    X86_HOME_KINDS = 3, // as a mask
    X86_VECTOR_BYTES = 32,
};

// Values are numbered from 1. One with no operands is read from its home when it is needed.
typedef struct x86_value {
    x86_op op;
    uint32_t args[3];
    uint32_t home;
    bool is_store;     // it writes its argument to its home, and has no result
    uint32_t replaces; // the value that is read from that home, or 0
} x86_value;

typedef PLUMB_LIST(x86_value) x86_values;

// The values that have operands, in an order that keeps the CPU busy. The list ends with 0.
uint32_t *plumb_x86_schedule(ir_function *ir, const x86_value *values, size_t count);

// Appends a vm_run that computes the first values once, and then the others for each group. It
// takes scratch space from *spare on.
void plumb_x86_encode(ir_function *ir, const x86_values *once, const x86_values *each,
                      size_t *spare, plumb_arena *arena, vm_code *code);

#endif
