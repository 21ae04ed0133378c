// Identities that keep every bit of every number. x + 0 and x * 0 are not among them.
#include "gdshader/ir/ir.h"

enum {
    FLOAT_ONE = 0x3f800000
};

static bool is_word(const ir_function *ir, ir_value value, uint32_t bits)
{
    return ir_is_constant(ir, value) && ir_at(ir, value)->immediate == bits;
}

static bool gives(ir_value value, ir_value *out)
{
    *out = value;
    return true;
}

static bool are_opposite(const ir_function *ir, ir_value a, ir_value b)
{
    return (ir_at(ir, a)->op == IR_NOT && ir_at(ir, a)->args[0] == b) ||
           (ir_at(ir, b)->op == IR_NOT && ir_at(ir, b)->args[0] == a);
}

// For AND and OR, with the value that decides the result and the one that leaves it alone.
static bool simplify_logic(const ir_function *ir, const ir_value *args, ir_value decisive,
                           ir_value neutral, ir_value *out)
{
    if (args[0] == decisive || args[1] == decisive || are_opposite(ir, args[0], args[1])) {
        return gives(decisive, out);
    }
    if (args[0] == neutral || args[0] == args[1]) {
        return gives(args[1], out);
    }
    return args[1] == neutral && gives(args[0], out);
}

static bool simplify_nested_select(ir_function *ir, ir_value mask, ir_value yes, ir_value no,
                                   ir_value *out)
{
    const ir_value *first = ir_at(ir, yes)->op == IR_SELECT ? ir_at(ir, yes)->args : NULL;
    const ir_value *second = ir_at(ir, no)->op == IR_SELECT ? ir_at(ir, no)->args : NULL;
    if (first && first[0] == mask) {
        return gives(IR_EMIT(ir, IR_SELECT, mask, first[1], no), out);
    }
    if (second && second[0] == mask) {
        return gives(IR_EMIT(ir, IR_SELECT, mask, yes, second[2]), out);
    }
    // A variable that two nested branches leave alone needs one select.
    if (first && (first[1] == no || first[2] == no)) {
        const bool flipped = first[1] == no;
        const ir_value both =
            IR_EMIT(ir, IR_AND, mask, flipped ? IR_EMIT(ir, IR_NOT, first[0]) : first[0]);
        return gives(plumb_ir_add(ir, IR_SELECT, 0, (ir_value[]){both, first[flipped ? 2 : 1], no}),
                     out);
    }
    return false;
}

static bool simplify_select(ir_function *ir, ir_value mask, ir_value yes, ir_value no,
                            ir_value *out)
{
    if (yes == no) {
        return gives(yes, out);
    }
    if (ir_at(ir, mask)->op == IR_NOT) {
        return gives(IR_EMIT(ir, IR_SELECT, ir_at(ir, mask)->args[0], no, yes), out);
    }
    if (yes == IR_TRUE || yes == mask) {
        return gives(IR_EMIT(ir, IR_OR, mask, no), out);
    }
    if (no == IR_TRUE) {
        return gives(IR_EMIT(ir, IR_OR, IR_EMIT(ir, IR_NOT, mask), yes), out);
    }
    return simplify_nested_select(ir, mask, yes, no, out);
}

// Dividing by a power of two is multiplying by its exact reciprocal.
static bool simplify_division(ir_function *ir, ir_value x, ir_value divisor, ir_value *out)
{
    const gd_scalar number = {.u = ir_at(ir, divisor)->immediate};
    const uint32_t exponent = number.u >> 23 & 0xff;
    return ir_is_constant(ir, divisor) && (number.u & 0x7fffff) == 0 && exponent > 0 &&
           exponent < 254 && gives(IR_EMIT(ir, IR_MUL, x, ir_float(ir, 1.0f / number.f)), out);
}

static bool simplify_uint_division(ir_function *ir, ir_value x, ir_value divisor, ir_value *out)
{
    const uint32_t number = ir_at(ir, divisor)->immediate;
    return ir_is_constant(ir, divisor) && __builtin_popcount(number) == 1 &&
           gives(IR_EMIT(ir, IR_UINT_SHIFT_RIGHT, x, ir_word(ir, __builtin_ctz(number))), out);
}

// For an operation that gives one argument back when the other is `bits`.
static bool drop_neutral(const ir_function *ir, const ir_value *args, uint32_t bits, ir_value *out)
{
    return (is_word(ir, args[1], bits) && gives(args[0], out)) ||
           (is_word(ir, args[0], bits) && gives(args[1], out));
}

bool plumb_ir_simplify(ir_function *ir, ir_op op, const ir_value *args, ir_value *out)
{
    const ir_instruction *first = ir_at(ir, args[0]);
    switch (op) {
    case IR_SELECT:
        return simplify_select(ir, args[0], args[1], args[2], out);
    case IR_AND:
        return simplify_logic(ir, args, IR_ZERO, IR_TRUE, out);
    case IR_OR:
        return simplify_logic(ir, args, IR_TRUE, IR_ZERO, out);
    case IR_NOT:
        return first->op == IR_NOT && gives(first->args[0], out);
    case IR_QUAD_ANY:
        return (first->op == IR_QUAD_ANY || first->rate == IR_PER_MATERIAL) && gives(args[0], out);
    case IR_MUL:
        return drop_neutral(ir, args, FLOAT_ONE, out);
    case IR_INT_MUL:
        return drop_neutral(ir, args, 1, out);
    case IR_INT_ADD:
    case IR_XOR:
        return drop_neutral(ir, args, 0, out);
    case IR_SUB:
    case IR_INT_SUB:
        return args[1] == IR_ZERO && gives(args[0], out);
    case IR_DIV:
        return simplify_division(ir, args[0], args[1], out);
    case IR_UINT_DIV:
        return simplify_uint_division(ir, args[0], args[1], out);
    default:
        return false;
    }
}
