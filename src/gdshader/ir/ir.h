// One stage of a shader, inlined and scalarised, in SSA form.
#ifndef PLUMB_GDSHADER_IR_IR_H
#define PLUMB_GDSHADER_IR_IR_H

#include "gdshader/front/types.h"
#include "gdshader/ir/ops.h"
#include "plumbline/arena.h"

#include <setjmp.h>
#include <string.h>

// docs/limits.md states these.
enum {
    IR_MAX_INSTRUCTIONS = 1 << 18,
    IR_MAX_WORK = 1 << 23, // also counts what folds away, so that compiling always ends soon
    IR_TRACED_ROOM = 8,    // times both of those
};

// The index of the instruction that gives it.
typedef uint32_t ir_value;

enum {
    IR_ZERO, // 0, 0.0 and false
    IR_TRUE,
};

// How often a value can change.
typedef enum ir_rate {
    IR_PER_MATERIAL, // computed ahead of the rest, and only for a fresh batch
    IR_PER_BATCH,    // the same in every lane
    IR_PER_LANE,
} ir_rate;

typedef enum ir_space {
    IR_NOWHERE,
    // These hold lanes.
    IR_RECORD, // the plumb_vertex or plumb_fragment
    IR_LIGHT_SAMPLE,
    IR_LOCALS, // large arrays
    // These hold words.
    IR_PARAMS,
    IR_VIEW,
    IR_PLACEMENT,
    IR_TABLES,
    IR_LIGHT_SOURCE, // a vm_light_source
    IR_SPACE_COUNT,
} ir_space;

// A space, and an index of a component in it. Adding to an address adds to the index.
typedef uint32_t ir_address;

#define IR_ADDRESS(space, index) ((ir_address)(space) << 28 | (ir_address)(index))
#define IR_ADDRESS_SPACE(address) ((ir_space)((address) >> 28))
#define IR_ADDRESS_INDEX(address) ((address)&0x0fffffffU)

typedef struct ir_instruction {
    ir_op op;
    ir_rate rate;
    uint32_t immediate;
    uint32_t region; // the innermost IF or LOOP around it, or 0
    ir_value *args;
    const gd_place *place;
    bool closed; // of an IF or LOOP: its end has been added
} ir_instruction;

// A run of constants in IR_TABLES.
typedef struct ir_table {
    size_t start, count;
} ir_table;

// Whatever fails sets the status and the message, and jumps: all memory is in arenas.
typedef struct ir_failure {
    jmp_buf jump;
    plumb_status status;
    plumb_error *err;
} ir_failure;

typedef struct ir_function {
    plumb_arena *arena;
    ir_failure *failure;
    bool optimise; // without it, constants are folded and nothing else is done
    bool traced;   // its checks need more room than a shader has

    PLUMB_LIST(ir_instruction) code;
    PLUMB_LIST(uint32_t) table_words;
    PLUMB_LIST(ir_table) tables;
    int local_count; // components in IR_LOCALS

    // While it is being built.
    const gd_place *place;
    uint32_t region;
    size_t work;
    ir_value *known; // a hash table of the pure instructions
    size_t known_capacity;
} ir_function;

// ---- Building (build.c)

// Readies a function whose first three fields and `place` are set, and the rest zero.
void plumb_ir_begin(ir_function *ir);

// Jumps with `status`, and with the message after the current place.
_Noreturn void plumb_ir_fail(ir_function *ir, plumb_status status, const char *format, ...)
    PLUMB_PRINTF(3, 4);

// Jumps if an allocation has failed, and else returns it.
void *plumb_ir_need(ir_function *ir, void *allocation);
#define IR_NEW(ir, type, count) ((type *)plumb_ir_need(ir, PLUMB_NEW((ir)->arena, type, count)))
#define IR_APPEND(ir, list)                                                                        \
    ((__typeof__((list)->items))plumb_ir_need(ir, PLUMB_APPEND((ir)->arena, list)))

void plumb_ir_spend(ir_function *ir, size_t work);

// The value of a pure operation: a constant, an earlier value or a new instruction.
ir_value plumb_ir_pure(ir_function *ir, ir_op op, uint32_t immediate, const ir_value *args);

// Always adds an instruction. IF and LOOP open a region, and their ends close it.
ir_value plumb_ir_add(ir_function *ir, ir_op op, uint32_t immediate, const ir_value *args);

// Puts replacement[value], which is that value or an earlier one, in the place of each. What has
// become alike is then shared.
void plumb_ir_replace(ir_function *ir, ir_value *replacement);

bool plumb_ir_are_constant(ir_function *ir, const ir_value *values, int count);

// The address of a table of these values, which must all be constants.
ir_address plumb_ir_table(ir_function *ir, const ir_value *constants, size_t count);

#define IR_EMIT(ir, op, ...) plumb_ir_pure(ir, op, 0, (const ir_value[]){__VA_ARGS__})

static inline ir_instruction *ir_at(const ir_function *ir, ir_value value)
{
    return &ir->code.items[value];
}

static inline bool ir_is_constant(const ir_function *ir, ir_value value)
{
    return ir_at(ir, value)->op == IR_CONSTANT;
}

static inline ir_value ir_word(ir_function *ir, uint32_t bits)
{
    return plumb_ir_pure(ir, IR_CONSTANT, bits, NULL);
}

static inline ir_value ir_float(ir_function *ir, float number)
{
    return ir_word(ir, (gd_scalar){.f = number}.u);
}

// ---- Passes

// Rewrites an arithmetic operation as something simpler with the same bits, if it knows how.
bool plumb_ir_simplify(ir_function *ir, ir_op op, const ir_value *args, ir_value *out);

// Unless `optimise` is off, settles the rate of every value, turns what is not needed into
// IR_NOTHING and fuses instructions.
void plumb_ir_finish(ir_function *ir);

// The first and the last step of plumb_ir_finish.
void plumb_ir_drop_zero_sums(ir_function *ir);
void plumb_ir_fuse(ir_function *ir);

// The fused instruction takes the inner one's arguments, then the others of the outer one.
typedef struct ir_fusion {
    ir_op outer;
    int argument;
    ir_op inner, fused;
} ir_fusion;

// NULL for an op that fusion does not make.
const ir_fusion *plumb_ir_fusion_of(ir_op fused);

#endif
