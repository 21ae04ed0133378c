// Operators and conversions, component by component.
#include "gdshader/lower/lower.h"
#include "gdshader/trace/hooks.h"

ir_value plumb_lower_convert(ir_function *ir, ir_value value, gd_base from, gd_base to)
{
    if (from == to) {
        return value;
    }
    if (to == GD_BOOL) {
        return plumb_lower_scalar_op(ir, GD_OP_NOT_EQUAL, from, value, IR_ZERO);
    }
    if (from == GD_BOOL) {
        return OP(SELECT, value, to == GD_FLOAT ? FLOAT(1.0f) : WORD(1), IR_ZERO);
    }
    if (to == GD_FLOAT) {
        return from == GD_INT ? OP(INT_TO_FLOAT, value) : OP(UINT_TO_FLOAT, value);
    }
    if (from == GD_FLOAT) {
        return to == GD_INT ? OP(FLOAT_TO_INT, value) : OP(FLOAT_TO_UINT, value);
    }
    return value;
}

// As SPIR-V's OpSMod, which Godot's % becomes, the result has the divisor's sign.
static ir_value remainder_of(ir_function *ir, gd_base base, ir_value a, ir_value b)
{
    const ir_value quotient = plumb_lower_scalar_op(ir, GD_OP_DIV, base, a, b);
    ir_value rest = OP(INT_SUB, a, OP(INT_MUL, quotient, b));
    if (base == GD_INT) {
        const ir_value signs_differ = OP(INT_LESS, OP(XOR, rest, b), IR_ZERO);
        const ir_value wraps = OP(AND, OP(NOT, OP(INT_EQUAL, rest, IR_ZERO)), signs_differ);
        rest = OP(INT_ADD, rest, OP(AND, wraps, b));
    }
    return OP(OR, rest, OP(INT_EQUAL, b, IR_ZERO));
}

static ir_value modulo(ir_function *ir, gd_base base, ir_value a, ir_value b)
{
    const uint32_t divisor = ir_at(ir, b)->immediate;
    if (ir->optimise && ir_is_constant(ir, b) && __builtin_popcount(divisor) == 1 &&
        divisor <= INT32_MAX) {
        return OP(AND, a, WORD(divisor - 1));
    }
    return remainder_of(ir, base, a, b);
}

ir_value plumb_lower_scalar_op(ir_function *ir, gd_operator op, gd_base base, ir_value a,
                               ir_value b)
{
    // For a float, an int and a uint.
    static const ir_op plain[][3] = {
        [GD_OP_ADD] = {IR_ADD, IR_INT_ADD, IR_INT_ADD},
        [GD_OP_SUB] = {IR_SUB, IR_INT_SUB, IR_INT_SUB},
        [GD_OP_MUL] = {IR_MUL, IR_INT_MUL, IR_INT_MUL},
        [GD_OP_DIV] = {IR_DIV, IR_INT_DIV, IR_UINT_DIV},
        [GD_OP_SHIFT_LEFT] = {IR_SHIFT_LEFT, IR_SHIFT_LEFT, IR_SHIFT_LEFT},
        [GD_OP_SHIFT_RIGHT] = {IR_INT_SHIFT_RIGHT, IR_INT_SHIFT_RIGHT, IR_UINT_SHIFT_RIGHT},
        [GD_OP_BIT_AND] = {IR_AND, IR_AND, IR_AND},
        [GD_OP_BIT_OR] = {IR_OR, IR_OR, IR_OR},
        [GD_OP_BIT_XOR] = {IR_XOR, IR_XOR, IR_XOR},
        [GD_OP_EQUAL] = {IR_EQUAL, IR_INT_EQUAL, IR_INT_EQUAL},
        [GD_OP_LESS] = {IR_LESS, IR_INT_LESS, IR_UINT_LESS},
    };
    switch (op) {
    case GD_OP_MOD:
        return modulo(ir, base, a, b);
    case GD_OP_NOT_EQUAL:
        return OP(NOT, plumb_lower_scalar_op(ir, GD_OP_EQUAL, base, a, b));
    case GD_OP_GREATER:
        return plumb_lower_scalar_op(ir, GD_OP_LESS, base, b, a);
    case GD_OP_GREATER_EQUAL:
        return plumb_lower_scalar_op(ir, GD_OP_LESS_EQUAL, base, b, a);
    case GD_OP_LESS_EQUAL:
        return base == GD_FLOAT ? OP(LESS_EQUAL, a, b)
                                : OP(NOT, plumb_lower_scalar_op(ir, GD_OP_LESS, base, b, a));
    default:
        return IR_EMIT(ir, plain[op][(base != GD_FLOAT) + (base == GD_UINT)], a, b);
    }
}

static ir_value all_equal(ir_function *ir, gd_type type, const ir_value *a, const ir_value *b)
{
    const int count = gd_type_components(type);
    ir_value equal = IR_TRUE;
    for (int at = 0; at < count && type.base != GD_STRUCT; at++) {
        equal = OP(AND, equal, plumb_lower_scalar_op(ir, GD_OP_EQUAL, type.base, a[at], b[at]));
    }
    for (int at = 0; at < count && type.base == GD_STRUCT; at += type.structure->components) {
        for (int i = 0; i < type.structure->member_count; i++) {
            const gd_member *member = &type.structure->members[i];
            equal =
                OP(AND, equal,
                   all_equal(ir, member->type, a + at + member->offset, b + at + member->offset));
        }
    }
    return equal;
}

// One entry of a product of matrices, in the order of lane_vectors.h.
static ir_value sum_forwards(ir_function *ir, const ir_value *row, int stride,
                             const ir_value *column, int size)
{
    ir_value sum = OP(MUL, row[0], column[0]);
    for (int k = 1; k < size; k++) {
        sum = OP(ADD, sum, OP(MUL, row[k * stride], column[k]));
    }
    return sum;
}

// The same as Godot computes it, for constant matrices: hashes magnify its last bit.
static ir_value sum_fused(ir_function *ir, const ir_value *row, int stride, const ir_value *column,
                          int size)
{
    ir_value sum = OP(MUL, row[(size - 1) * stride], column[size - 1]);
    for (int k = size - 2; k >= 0; k--) {
        sum = OP(FMA, row[k * stride], column[k], sum);
    }
    return sum;
}

// A vector on the left is one row, and on the right one column.
static void multiply_matrices(ir_function *ir, lower_operand a, lower_operand b, ir_value *out)
{
    const int rows = a.type.columns > 1 ? a.type.rows : 1;
    const bool fused = a.is_constant_matrix || b.is_constant_matrix;
    for (int i = 0; i < rows * b.type.columns; i++) {
        out[i] = (fused ? sum_fused : sum_forwards)(ir, a.values + i % rows, rows,
                                                    b.values + i / rows * b.type.rows, b.type.rows);
    }
}

const ir_value *plumb_lower_binary(lowering *l, gd_operator op, lower_operand a, lower_operand b,
                                   int count)
{
    ir_function *ir = l->ir;
    ir_value *out = lower_new_values(l, count);
    if (op == GD_OP_EQUAL || op == GD_OP_NOT_EQUAL) {
        const ir_value equal = all_equal(ir, a.type, a.values, b.values);
        out[0] = op == GD_OP_EQUAL ? equal : OP(NOT, equal);
    } else if (op == GD_OP_MUL && a.type.rows > 1 && b.type.rows > 1 &&
               a.type.columns * b.type.columns > 1) {
        multiply_matrices(ir, a, b, out);
    } else {
        for (int i = 0; i < count; i++) {
            out[i] = plumb_lower_scalar_op(ir, op, a.type.base, a.values[a.type.rows > 1 ? i : 0],
                                           b.values[b.type.rows > 1 ? i : 0]);
        }
    }
    if (l->tracing) {
        plumb_trace_binary(l, op, a, b, out, count);
    }
    return out;
}
