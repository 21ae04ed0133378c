// The instruction set. Every value is one 32-bit word in each lane; a bool is all ones or zero.
// No operation can fail or trap, so any may run on lanes that do not need it.
#ifndef PLUMB_GDSHADER_IR_OPS_H
#define PLUMB_GDSHADER_IR_OPS_H

#include <stdbool.h>

// Each entry is X(name, arguments, cost). The cost is in steps, an addition being one.

// clang-format off

// Functions of their arguments alone. vm/arithmetic.lanes.c defines them.
#define IR_ARITHMETIC_OPS(X) \
    X(COPY, 1, 1) X(SELECT, 3, 1) \
    X(ADD, 2, 1) X(SUB, 2, 1) X(MUL, 2, 1) X(DIV, 2, 3) X(MOD, 2, 4) X(SQRT, 1, 4) \
    X(FMA, 3, 4) X(MIN, 2, 1) X(MAX, 2, 1) X(CLAMP, 3, 1) X(SMOOTHSTEP, 3, 4) \
    X(FLOOR, 1, 1) X(CEIL, 1, 1) X(TRUNC, 1, 1) X(ROUND, 1, 1) X(FRACT, 1, 1) \
    X(SIN, 1, 16) X(COS, 1, 16) X(TAN, 1, 20) X(ASIN, 1, 20) X(ACOS, 1, 20) X(ATAN2, 2, 16) \
    X(SINH, 1, 20) X(COSH, 1, 16) X(TANH, 1, 40) X(ASINH, 1, 40) X(ACOSH, 1, 40) X(ATANH, 1, 20) \
    X(POW, 2, 20) X(EXP, 1, 10) X(EXP2, 1, 10) X(LOG, 1, 10) X(LOG2, 1, 10) \
    X(LESS, 2, 1) X(LESS_EQUAL, 2, 1) X(EQUAL, 2, 1) \
    X(INT_ADD, 2, 1) X(INT_SUB, 2, 1) X(INT_MUL, 2, 1) X(INT_DIV, 2, 12) X(UINT_DIV, 2, 40) \
    X(INT_LEAST, 2, 1) X(INT_GREATEST, 2, 1) X(INT_LESS, 2, 1) X(UINT_LESS, 2, 1) X(INT_EQUAL, 2, 1) \
    X(AND, 2, 1) X(OR, 2, 1) X(XOR, 2, 1) X(NOT, 1, 1) \
    X(SHIFT_LEFT, 2, 1) X(INT_SHIFT_RIGHT, 2, 1) X(UINT_SHIFT_RIGHT, 2, 1) \
    X(INT_TO_FLOAT, 1, 1) X(UINT_TO_FLOAT, 1, 3) X(FLOAT_TO_INT, 1, 3) X(FLOAT_TO_UINT, 1, 6) \
    X(CANONICAL, 1, 1) X(QUAD_ANY, 1, 1) \
    X(DFDX, 1, 1) X(DFDY, 1, 1) X(DFDX_COARSE, 1, 1) X(DFDY_COARSE, 1, 1) \
    /* Made by fusion alone. Each part rounds as it would by itself. */ \
    X(MUL_ADD, 3, 2) X(MUL_SUB, 3, 2) X(MUL_SUB_FROM, 3, 2) X(MUL_MUL, 3, 2) X(ADD_ADD, 3, 2) \
    X(ADD_MUL, 3, 2) X(SUB_MUL, 3, 2) X(DOT2, 4, 3) X(DOT3, 6, 4) X(CROSS, 4, 3) \
    X(SUB_MUL_ADD, 4, 3) X(MUL_FLOOR, 2, 2) X(AND_SUB, 3, 2) \
    X(DOT2_SQRT, 4, 6) X(DOT3_SQRT, 6, 7) X(MUL_ADD_SQRT, 3, 6) \
    X(SUB_DIV, 3, 4) X(ADD_MUL_FRACT, 3, 3) \
    X(MUL_FRACT, 2, 2) X(SELECT_LESS, 4, 2) X(AND_NOT, 2, 1)

// The immediate of each of these, but for CONSTANT's bits, is an ir_address.
#define IR_MEMORY_OPS(X) \
    X(CONSTANT, 0, 1) \
    X(UNIFORM, 0, 1) \
    X(GATHER, 2, 8) /* a word's index from the address, and the greatest index */ \
    X(LOAD, 2, 8)   /* the same, in each lane's own IR_LOCALS */ \
    X(INPUT, 0, 1) \
    X(STORE, 4, 8) /* as LOAD, then a mask and the value */ \
    X(OUTPUT, 1, 1)

// Each takes a sampler's index and a mask of the quads that need the result, which comes in the
// four IR_RESULT instructions that follow it.
#define IR_TEXTURE_OPS(X) \
    X(SAMPLE, 13, 60)      /* then the fields of a plumb_lookup; the immediate is its mode */ \
    X(SAMPLE_FOUR, 6, 60)  /* textureGather; then four coordinates; the immediate is a channel */ \
    X(QUERY_LOD, 6, 20)    /* then four coordinates */ \
    X(FETCH, 6, 30)        /* then x, y, layer and level */ \
    X(TEXTURE_SIZE, 2, 4)  /* gives the fields of a plumb_texture_size */

// IF is only a short cut: what lies before its END_IF may be skipped if no lane of its mask is set,
// and selects must then ignore those results. A loop is
//
//     VARIABLE(first)... LOOP ... LOOP_TEST(go, needed) ... UPDATE(variable, next)... END_LOOP
//
// It ends at the test once no lane has both masks. Until then the test gives `go` in the quads
// that have such a lane, or in all quads if `go` is the same for the whole batch.
//
// SCATTER stands for subsurface scattering, which we lack: it fails the run if any lane is set.
// NATIVE is no instruction, but a step that stands for a run of others: see native/runs.h.
#define IR_FLOW_OPS(X) \
    X(IF, 1, 1) X(LOOP, 0, 1) X(LOOP_TEST, 2, 4) X(END_LOOP, 0, 1) \
    X(SCATTER, 1, 1) X(NATIVE, 0, 0) X(STOP, 0, 0)

// The ops that the machine has a handler for.
#define IR_MACHINE_OPS(X) IR_ARITHMETIC_OPS(X) IR_MEMORY_OPS(X) IR_TEXTURE_OPS(X) IR_FLOW_OPS(X)

// These become copies, or nothing.
#define IR_ALL_OPS(X) \
    IR_MACHINE_OPS(X) \
    X(END_IF, 0, 0) X(VARIABLE, 1, 1) X(UPDATE, 2, 1) X(RESULT, 1, 0) X(NOTHING, 0, 0)

// clang-format on

#define IR_OP_NAME(name, arity, cost) IR_##name,
#define IR_OP_FACTS(name, arity, cost) IR_ARITY_##name = (arity), IR_COST_##name = (cost),
#define IR_OP_ARITY(name, arity, cost) arity,
#define IR_OP_COST(name, arity, cost) cost,

typedef enum ir_op {
    IR_ALL_OPS(IR_OP_NAME)
} ir_op;

enum {
    IR_ALL_OPS(IR_OP_FACTS)
};

enum {
    IR_MAX_ARITHMETIC_ARITY = IR_ARITY_DOT3,
    IR_TEXTURE_RESULTS = 4,
};

static inline int ir_arity(ir_op op)
{
    static const unsigned char arities[] = {IR_ALL_OPS(IR_OP_ARITY)};
    return arities[op];
}

static inline unsigned ir_cost(ir_op op)
{
    static const unsigned char costs[] = {IR_ALL_OPS(IR_OP_COST)};
    return costs[op];
}

static inline bool ir_is_arithmetic(ir_op op)
{
    return op < IR_CONSTANT;
}

// Whether swapping its two arguments changes no bit of a number.
static inline bool ir_commutes(ir_op op)
{
    return op == IR_ADD || op == IR_MUL || op == IR_EQUAL || op == IR_INT_ADD || op == IR_INT_MUL ||
           op == IR_INT_EQUAL || op == IR_AND || op == IR_OR || op == IR_XOR;
}

static inline bool ir_is_texture(ir_op op)
{
    return op >= IR_SAMPLE && op <= IR_TEXTURE_SIZE;
}

#endif
