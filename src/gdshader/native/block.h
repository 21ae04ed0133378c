// Straight code in the making: ops as AVX2 instructions, between reads and writes of homes.
#ifndef PLUMB_GDSHADER_NATIVE_BLOCK_H
#define PLUMB_GDSHADER_NATIVE_BLOCK_H

#include "gdshader/native/x86.h"

// What the block has done with one home. Each is a value, or 0.
typedef struct native_slot {
    size_t use; // the rest is left over unless this is the block's own
    uint32_t at_start, now, store;
} native_slot;

typedef struct native_block {
    ir_function *ir;
    size_t use; // how many times it has been started
    x86_values values;
    PLUMB_LIST(native_slot) slots[X86_HOME_KINDS + 1];
} native_block;

void plumb_block_start(native_block *b);

bool plumb_block_can_compute(ir_op op);

// With `second_is_number`, the second argument is not NaN.
uint32_t plumb_block_compute(native_block *b, ir_op op, const uint32_t *args,
                             bool second_is_number);

uint32_t plumb_block_read(native_block *b, uint32_t home);

// Only the last value that must outlive the block is stored.
void plumb_block_write(native_block *b, uint32_t home, uint32_t value, bool outlives);

// What has been read from `home` so far is to come from `instead`. Returns whether there was any.
bool plumb_block_redirect(native_block *b, uint32_t home, uint32_t instead);

#endif
