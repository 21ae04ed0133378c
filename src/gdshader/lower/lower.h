// Turns one stage of a checked shader into instructions.
//
// Variables are slots that hold SSA values. Every lane runs both sides of a branch, on its own copy
// of the slots, and selects join the copies. A jump sets flags, and what follows it is a branch.
#ifndef PLUMB_GDSHADER_LOWER_LOWER_H
#define PLUMB_GDSHADER_LOWER_LOWER_H

#include "gdshader/layout.h"

// Adds the stage to a function that has just begun. `watched` is a value's index or PLUMB_NO_VALUE.
void plumb_lower_stage(ir_function *ir, const gd_layout *layout, gd_stage stage, int watched);

// ---- The rest is shared by the files of this folder.

enum {
    LOWER_MAX_SLOTS = 1 << 17,
    LOWER_MAX_DEPTH = 1024, // of expressions, statements and calls within each other
};

enum {
    SLOT_SKIPPING, // a break, continue or return is under way
    SLOT_DISCARDED,
    SLOT_WATCHED, // four floats
    SLOT_WATCHED_PLACE = SLOT_WATCHED + 4,
    FIXED_SLOTS,
    NO_SLOT = -1,
};

// A variable in IR_LOCALS, which lives as long as a slot that stands for it.
typedef struct lower_local {
    int slot, end;
} lower_local;

typedef struct lowering {
    ir_function *ir;
    const gd_layout *layout;
    gd_stage stage;
    int watched;
    int notes;              // how many assignments to values there have been
    struct tracer *tracing; // NULL unless the layout has a trace

    ir_value *slots; // a stack, in the order of declaration
    int slot_count;
    int *slot_of_variable;  // NO_SLOT for one that is in memory
    int *local_of_variable; // then its index in IR_LOCALS
    PLUMB_LIST(lower_local) locals;
    int slot_of_builtin[GD_VAR_COUNT];
    ir_value **constants;    // by variable id, once evaluated
    const gd_place *scatter; // the last mention of SSS_STRENGTH

    ir_value running; // the lanes that really are here
    // The quads whose values matter. In them, the other lanes compute along, for derivatives.
    ir_value quads;
    int returned; // the slot that says so for the current function, whose result follows it
    int result_size;
    int broken; // the slot that says so for the innermost loop or switch
    int depth;
    int repeating_loops;                          // so far
    size_t unroll_until_count, unroll_until_work; // 0 outside unrolled loops
} lowering;

static inline ir_value *lower_new_values(const lowering *l, int count)
{
    plumb_ir_spend(l->ir, 1 + count / 2);
    return IR_NEW(l->ir, ir_value, count + 1);
}

static inline ir_value *lower_copy_values(const lowering *l, const ir_value *values, int count)
{
    return memcpy(lower_new_values(l, count), values, count * sizeof *values);
}

// Bracket each step of the recursion.
void plumb_lower_descend(lowering *l, const gd_place *place);

static inline void lower_ascend(lowering *l)
{
    l->depth--;
}

// ---- Variables (variables.c) and their parts (places.c)

// Gives the first of `count` new slots, which hold zero.
int plumb_lower_push_slots(lowering *l, int count);

// Readies slots that hold zero for a value that has yet to be assigned.
void plumb_lower_leave_unset(lowering *l, int first, int count);

// Gives a variable its slots, with `initial` or else zero.
void plumb_lower_declare(lowering *l, const gd_variable *variable, const ir_value *initial);

// Records an assignment to a value, with the new content if it is the watched one. `place` is NULL
// for what a value holds as the stage begins.
void plumb_lower_note(lowering *l, int value, const gd_place *place, gd_type type,
                      const ir_value *content);

// A PLUMB_PLACE, or PLUMB_NO_PLACE.
int32_t plumb_lower_place_word(const lowering *l, const gd_place *place);

// An index that is only known at run time, already clamped.
typedef struct lower_index {
    ir_value value;
    int count, stride;
    const struct lower_index *next;
} lower_index;

// A part of a variable or of a computed value, with its indices evaluated.
typedef struct lower_place {
    const gd_expr *root;
    gd_type type;
    ir_value *whole; // NULL for a uniform, and for a variable in memory
    int offset, count;
    const lower_index *indices;
    ir_value strays; // while tracing: the lanes in which an index had to be clamped
    bool swizzled;
    uint8_t swizzle[4];
} lower_place;

lower_place plumb_lower_place(lowering *l, const gd_expr *expr);
const ir_value *plumb_lower_read(lowering *l, const lower_place *place);
void plumb_lower_write(lowering *l, const lower_place *place, const ir_value *values);

// All components of a variable.
const ir_value *plumb_lower_content(lowering *l, const gd_variable *variable);

// ---- Expressions (expressions.c, operators.c)

// The components of the expression's value.
const ir_value *plumb_lower_expr(lowering *l, const gd_expr *expr);

ir_value plumb_lower_convert(ir_function *ir, ir_value value, gd_base from, gd_base to);

// An arithmetic, bitwise or comparing operator on two scalars.
ir_value plumb_lower_scalar_op(ir_function *ir, gd_operator op, gd_base base, ir_value a,
                               ir_value b);

typedef struct lower_operand {
    gd_type type;
    const ir_value *values;
    bool is_constant_matrix; // as the user wrote it, whatever folds
} lower_operand;

// The same on whole values, giving `count` components.
const ir_value *plumb_lower_binary(lowering *l, gd_operator op, lower_operand a, lower_operand b,
                                   int count);

// A call of a built-in function (intrinsics.c).
const ir_value *plumb_lower_intrinsic(lowering *l, const gd_expr *expr);

// ---- Control flow (branches.c, statements.c, loops.c)

typedef struct lower_branch {
    ir_value condition, outer_running, outer_quads;
    ir_value *other; // the slots of the lanes that do not take it
    int count;
    bool skippable;
} lower_branch;

// Until the branch closes, changes to the slots hold only where `condition` does.
lower_branch plumb_lower_open(lowering *l, ir_value condition);

// The same for only the first `count` slots, and never skipped, so that the others stay valid.
lower_branch plumb_lower_open_round(lowering *l, ir_value condition, int count);

// Goes on to the `else` of an open branch.
void plumb_lower_otherwise(lowering *l, lower_branch *branch);
void plumb_lower_close(lowering *l, const lower_branch *branch);

// A list of statements, in a scope of its own.
void plumb_lower_block(lowering *l, const gd_stmt *first);

// A loop whose `init` has run, and has declared the slots from `scope` on.
void plumb_lower_loop(lowering *l, const gd_stmt *loop, int scope);

// Runs a function whose parameters are declared, and gives its result.
ir_value *plumb_lower_body(lowering *l, const gd_function *function);

// What running some code may do (effects.c).
typedef struct lower_effects {
    bool *writes; // for each slot that existed before it
    bool writes_any, breaks, returns, discards;
} lower_effects;

lower_effects plumb_lower_effects_of_loop(lowering *l, const gd_stmt *loop);
bool plumb_lower_has_effects(lowering *l, const gd_expr *expr);

// ---- Shorthand, where an ir_function is at hand as `ir`

#define OP(name, ...) IR_EMIT(ir, IR_##name, __VA_ARGS__)
#define FLOAT(number) ir_float(ir, number)
#define WORD(bits) ir_word(ir, (uint32_t)(bits))
#define NEGATE(x) OP(XOR, x, WORD(0x80000000U))
#define ABS(x) OP(AND, x, WORD(0x7fffffffU))

#endif
