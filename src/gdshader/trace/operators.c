// The hazards of operators and conversions.
#include "gdshader/trace/tracer.h"

#include <math.h>

void plumb_trace_non_finite(lowering *l, const ir_value *worst, ir_value *out, int count)
{
    ir_function *ir = l->ir;
    ir_value nan[MAX_INTRINSIC_COMPONENTS];
    ir_value infinite[MAX_INTRINSIC_COMPONENTS];
    for (int i = 0; i < count; i++) {
        const ir_value arises = OP(INT_LESS, worst[i], ABS(out[i]));
        infinite[i] = OP(AND, arises, OP(EQUAL, out[i], out[i]));
        nan[i] = OP(XOR, arises, infinite[i]);
    }
    plumb_trace_check(l, GD_HAZARD_NAN, nan, GD_FLOAT, out, count);
    plumb_trace_check(l, GD_HAZARD_INFINITY, infinite, GD_FLOAT, out, count);
}

static ir_value component_of(lower_operand operand, int index)
{
    return operand.values[operand.type.rows > 1 ? index : 0];
}

static ir_value grade_of_all(ir_function *ir, ir_value grade, lower_operand operand)
{
    for (int i = 0; i < gd_type_components(operand.type); i++) {
        grade = WORSE(grade, operand.values[i]);
    }
    return grade;
}

static void check_floats(lowering *l, lower_operand a, lower_operand b, ir_value *out, int count)
{
    ir_function *ir = l->ir;
    if (!plumb_trace_wants(l, GD_HAZARD_NAN) && !plumb_trace_wants(l, GD_HAZARD_INFINITY)) {
        return;
    }
    const bool mixes = a.type.columns > 1 || b.type.columns > 1;
    const ir_value of_all =
        mixes ? grade_of_all(ir, grade_of_all(ir, GREATEST_FINITE, a), b) : IR_ZERO;
    ir_value worst[MAX_INTRINSIC_COMPONENTS];
    for (int i = 0; i < count; i++) {
        worst[i] =
            mixes ? of_all : WORSE(WORSE(GREATEST_FINITE, component_of(a, i)), component_of(b, i));
    }
    plumb_trace_non_finite(l, worst, out, count);
}

static ir_value is_undefined(ir_function *ir, gd_operator op, gd_base base, ir_value a, ir_value b)
{
    if (op == GD_OP_SHIFT_LEFT || op == GD_OP_SHIFT_RIGHT) {
        return OP(UINT_LESS, WORD(31), b);
    }
    const ir_value by_zero = OP(INT_EQUAL, b, IR_ZERO);
    return op == GD_OP_MOD && base == GD_INT ? OP(OR, by_zero, OP(INT_LESS, OP(OR, a, b), IR_ZERO))
                                             : by_zero;
}

static void check_integers(lowering *l, gd_operator op, lower_operand a, lower_operand b,
                           ir_value *out, int count)
{
    const gd_hazard_kind kind = op <= GD_OP_MOD ? GD_HAZARD_BAD_DIVISION : GD_HAZARD_BAD_SHIFT;
    if (op < GD_OP_DIV || !plumb_trace_wants(l, kind)) {
        return;
    }
    ir_value where[4];
    for (int i = 0; i < count; i++) {
        where[i] = is_undefined(l->ir, op, a.type.base, component_of(a, i), component_of(b, i));
    }
    plumb_trace_check(l, kind, where, a.type.base, out, count);
}

static ir_value check_comparison(lowering *l, gd_operator op, ir_value a, ir_value b,
                                 ir_value result)
{
    if (!plumb_trace_wants(l, GD_HAZARD_UV_COMPRESSION)) {
        return result;
    }
    const ir_value twin =
        plumb_lower_scalar_op(l->ir, op, GD_FLOAT, plumb_trace_twin(l, TWIN_OF_UVS, a),
                              plumb_trace_twin(l, TWIN_OF_UVS, b));
    return plumb_trace_boundary(l, a, b, IR_EMIT(l->ir, IR_XOR, twin, result), result, twin);
}

void plumb_trace_binary(lowering *l, gd_operator op, lower_operand a, lower_operand b,
                        ir_value *out, int count)
{
    if (op >= GD_OP_EQUAL) {
        if (gd_type_equal(a.type, gd_scalar_type(GD_FLOAT))) {
            out[0] = check_comparison(l, op, a.values[0], b.values[0], out[0]);
        }
    } else if (a.type.base == GD_FLOAT) {
        check_floats(l, a, b, out, count);
    } else if (op <= GD_OP_SHIFT_RIGHT) {
        check_integers(l, op, a, b, out, count);
    }
}

// A NaN or an infinity is reported where it arose.
static ir_value does_not_fit(ir_function *ir, ir_value x, gd_base to)
{
    const ir_value low =
        to == GD_UINT ? OP(LESS_EQUAL, x, FLOAT(-1.0f)) : OP(LESS, x, FLOAT(-0x1p31f));
    const ir_value high = OP(LESS_EQUAL, FLOAT(to == GD_UINT ? 0x1p32f : 0x1p31f), x);
    return OP(AND, OP(OR, low, high), OP(LESS, ABS(x), FLOAT(INFINITY)));
}

ir_value plumb_trace_conversion(lowering *l, ir_value given, gd_base from, gd_base to,
                                ir_value result)
{
    if (from != GD_FLOAT || (to != GD_INT && to != GD_UINT)) {
        return result;
    }
    if (plumb_trace_wants(l, GD_HAZARD_BAD_CONVERSION)) {
        const ir_value where = does_not_fit(l->ir, given, to);
        plumb_trace_check(l, GD_HAZARD_BAD_CONVERSION, &where, to, &result, 1);
    }
    if (plumb_trace_wants(l, GD_HAZARD_SINE_HASH)) {
        const ir_value where = plumb_trace_sine_moves(l, given, ir_float(l->ir, 1.0f));
        plumb_trace_check(l, GD_HAZARD_SINE_HASH, &where, to, &result, 1);
    }
    return plumb_trace_rounding(l, to == GD_INT ? IR_FLOAT_TO_INT : IR_FLOAT_TO_UINT, given,
                                result);
}
