// Operands are evaluated from left to right.
#include "gdshader/lower/lower.h"
#include "gdshader/trace/hooks.h"

static const ir_value *one_value(const lowering *l, ir_value value)
{
    return lower_copy_values(l, &value, 1);
}

static lower_operand as_operand(const gd_expr *expr, const ir_value *values)
{
    const gd_variable *variable = expr->kind == GD_EXPR_VARIABLE ? expr->variable : NULL;
    const bool keeps_a_constant =
        variable && !variable->written && variable->initial && variable->initial->is_constant;
    return (lower_operand){expr->type, values,
                           expr->type.columns > 1 && (expr->is_constant || keeps_a_constant)};
}

static const ir_value *lower_increment(lowering *l, const gd_expr *expr)
{
    ir_function *ir = l->ir;
    const bool up = expr->op == GD_OP_PRE_INCREMENT || expr->op == GD_OP_POST_INCREMENT;
    const lower_place place = plumb_lower_place(l, expr->operands[0]);
    const ir_value *before = plumb_lower_read(l, &place);
    const ir_value one = expr->type.base == GD_FLOAT ? FLOAT(1.0f) : WORD(1);
    const ir_value *after = plumb_lower_binary(
        l, up ? GD_OP_ADD : GD_OP_SUB, as_operand(expr, before),
        (lower_operand){gd_scalar_type(expr->type.base), &one, false}, place.count);
    plumb_lower_write(l, &place, after);
    return expr->op >= GD_OP_POST_INCREMENT ? before : after;
}

static const ir_value *lower_unary(lowering *l, const gd_expr *expr)
{
    ir_function *ir = l->ir;
    const int count = gd_type_components(expr->type);
    const ir_value *operand = plumb_lower_expr(l, expr->operands[0]);
    ir_value *out = lower_new_values(l, count);
    for (int i = 0; i < count; i++) {
        if (expr->op != GD_OP_NEGATE) {
            out[i] = OP(NOT, operand[i]);
        } else {
            out[i] =
                expr->type.base == GD_FLOAT ? NEGATE(operand[i]) : OP(INT_SUB, IR_ZERO, operand[i]);
        }
    }
    return out;
}

static const ir_value *lower_logic(lowering *l, const gd_expr *expr)
{
    ir_function *ir = l->ir;
    const ir_value left = plumb_lower_expr(l, expr->operands[0])[0];
    const ir_value undecided = expr->op == GD_OP_AND ? left : OP(NOT, left);
    if (undecided == IR_ZERO) {
        return one_value(l, left);
    }
    const lower_branch branch = plumb_lower_open(l, undecided);
    const ir_value right = plumb_lower_expr(l, expr->operands[1])[0];
    plumb_lower_close(l, &branch);
    return one_value(l, expr->op == GD_OP_AND ? OP(AND, left, right) : OP(OR, left, right));
}

static const ir_value *lower_binary(lowering *l, const gd_expr *expr)
{
    const ir_value *a = plumb_lower_expr(l, expr->operands[0]);
    const ir_value *b = plumb_lower_expr(l, expr->operands[1]);
    return plumb_lower_binary(l, expr->op, as_operand(expr->operands[0], a),
                              as_operand(expr->operands[1], b), gd_type_components(expr->type));
}

static const ir_value *lower_assignment(lowering *l, const gd_expr *expr)
{
    const lower_place place = plumb_lower_place(l, expr->operands[0]);
    const ir_value *value = plumb_lower_expr(l, expr->operands[1]);
    if (expr->op != GD_OP_NONE) {
        value = plumb_lower_binary(l, expr->op,
                                   as_operand(expr->operands[0], plumb_lower_read(l, &place)),
                                   as_operand(expr->operands[1], value), place.count);
    }
    plumb_lower_write(l, &place, value);
    return value;
}

static const ir_value *lower_arm(lowering *l, const gd_expr *arm)
{
    if (l->tracing) {
        plumb_trace_arm(l, arm);
    }
    return plumb_lower_expr(l, arm);
}

static const ir_value *lower_choice(lowering *l, const gd_expr *expr)
{
    ir_function *ir = l->ir;
    const ir_value condition = plumb_lower_expr(l, expr->operands[0])[0];
    if (ir_is_constant(ir, condition)) {
        return lower_arm(l, expr->operands[condition == IR_ZERO ? 2 : 1]);
    }
    lower_branch branch = plumb_lower_open(l, condition);
    const ir_value *yes = lower_arm(l, expr->operands[1]);
    plumb_lower_otherwise(l, &branch);
    const ir_value *no = lower_arm(l, expr->operands[2]);
    plumb_lower_close(l, &branch);
    const int count = expr->type.base == GD_VOID ? 0 : gd_type_components(expr->type);
    ir_value *out = lower_new_values(l, count);
    for (int i = 0; i < count; i++) {
        out[i] = OP(SELECT, condition, yes[i], no[i]);
    }
    return out;
}

// From a scalar on the diagonal, or from the corner of another matrix over the identity.
static void construct_matrix(ir_function *ir, int size, gd_type from, const ir_value *given,
                             ir_value *out)
{
    const ir_value diagonal =
        from.columns > 1 ? FLOAT(1.0f) : plumb_lower_convert(ir, given[0], from.base, GD_FLOAT);
    for (int column = 0; column < size; column++) {
        for (int row = 0; row < size; row++) {
            ir_value *entry = &out[column * size + row];
            *entry = row == column ? diagonal : IR_ZERO;
            if (from.columns > 1 && column < from.columns && row < from.rows) {
                *entry = given[column * from.rows + row];
            }
        }
    }
}

static ir_value convert(lowering *l, ir_value given, gd_base from, gd_base to)
{
    const ir_value result = plumb_lower_convert(l->ir, given, from, to);
    return l->tracing ? plumb_trace_conversion(l, given, from, to, result) : result;
}

static const ir_value *lower_constructor(lowering *l, const gd_expr *expr)
{
    const gd_type type = expr->type;
    const bool aggregate = type.base == GD_STRUCT || type.array_length > 0;
    const int count = gd_type_components(type);
    ir_value *out = lower_new_values(l, count);
    int filled = 0;
    for (int k = 0; k < expr->operand_count; k++) {
        const gd_type from = expr->operands[k]->type;
        const ir_value *given = plumb_lower_expr(l, expr->operands[k]);
        if (!aggregate && type.columns > 1 && expr->operand_count == 1 &&
            from.rows == from.columns) {
            construct_matrix(l->ir, type.rows, from, given, out);
            return out;
        }
        for (int i = 0; i < gd_type_components(from) && filled < count; i++) {
            out[filled++] = aggregate ? given[i] : convert(l, given[i], from.base, type.base);
        }
    }
    while (filled < count) {
        out[filled++] = out[0];
    }
    return out;
}

typedef struct argument {
    const ir_value *value; // NULL for `out`
    lower_place place;     // for `out` and `inout`
} argument;

static const ir_value *lower_call(lowering *l, const gd_expr *expr)
{
    const gd_variable *const *parameters = expr->function->parameters;
    argument *arguments = IR_NEW(l->ir, argument, expr->operand_count + 1);
    for (int i = 0; i < expr->operand_count; i++) {
        if (parameters[i]->direction == GD_IN) {
            arguments[i].value = plumb_lower_expr(l, expr->operands[i]);
            continue;
        }
        arguments[i].place = plumb_lower_place(l, expr->operands[i]);
        if (parameters[i]->direction == GD_INOUT) {
            arguments[i].value = plumb_lower_read(l, &arguments[i].place);
        }
    }
    const int scope = l->slot_count;
    for (int i = 0; i < expr->operand_count; i++) {
        plumb_lower_declare(l, parameters[i], arguments[i].value);
    }
    ir_value *result = plumb_lower_body(l, expr->function);
    l->ir->place = &expr->place;
    if (l->tracing) {
        plumb_trace_use(l, expr->type, result);
    }
    for (int i = 0; i < expr->operand_count; i++) {
        if (parameters[i]->direction != GD_IN) {
            plumb_lower_write(l, &arguments[i].place, plumb_lower_content(l, parameters[i]));
        }
    }
    l->slot_count = scope;
    return result;
}

static const ir_value *lower_by_kind(lowering *l, const gd_expr *expr)
{
    switch (expr->kind) {
    case GD_EXPR_LITERAL:
        return one_value(
            l, ir_word(l->ir, expr->type.base == GD_BOOL ? 0 - expr->literal.u : expr->literal.u));
    case GD_EXPR_UNARY:
        return expr->op >= GD_OP_PRE_INCREMENT ? lower_increment(l, expr) : lower_unary(l, expr);
    case GD_EXPR_BINARY:
        return expr->op == GD_OP_AND || expr->op == GD_OP_OR ? lower_logic(l, expr)
                                                             : lower_binary(l, expr);
    case GD_EXPR_ASSIGN:
        return lower_assignment(l, expr);
    case GD_EXPR_SELECT:
        return lower_choice(l, expr);
    case GD_EXPR_SEQUENCE:
        for (int i = 0; i < expr->operand_count - 1; i++) {
            plumb_lower_expr(l, expr->operands[i]);
        }
        return plumb_lower_expr(l, expr->operands[expr->operand_count - 1]);
    case GD_EXPR_CONSTRUCT:
        return lower_constructor(l, expr);
    case GD_EXPR_INTRINSIC:
        return plumb_lower_intrinsic(l, expr);
    case GD_EXPR_CALL:
        return lower_call(l, expr);
    default: {
        const lower_place place = plumb_lower_place(l, expr);
        return plumb_lower_read(l, &place);
    }
    }
}

const ir_value *plumb_lower_expr(lowering *l, const gd_expr *expr)
{
    const gd_place *outer = l->ir->place;
    plumb_lower_descend(l, &expr->place);
    const ir_value *values = lower_by_kind(l, expr);
    lower_ascend(l);
    l->ir->place = outer;
    return values;
}
