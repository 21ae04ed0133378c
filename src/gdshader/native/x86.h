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
} x86_op;

#define X86_NO_HOME UINT32_MAX

// The home that is a field of the stage's record.
#define X86_IN_RECORD 2U
#define X86_FIELD(index) ((index)*X86_VECTOR_BYTES | X86_IN_RECORD)
#define X86_VECTOR_BYTES 32U

// Values are numbered from 1. One with no operands is read from its home when it is needed.
typedef struct x86_value {
    x86_op op;
    uint32_t args[3];
    uint32_t home; // a register of the interpreter, which is its own for as long as it is read
    bool outlives_run;
} x86_value;

// Appends a vm_run that computes the values in order.
void plumb_x86_encode(ir_function *ir, const x86_value *values, size_t count, plumb_arena *arena,
                      vm_code *code);

#endif
