// Calls of built-in functions, and those of the functions that work component by component.
#include "gdshader/lower/intrinsics.h"

#include "gdshader/trace/hooks.h"

#include <math.h>

// The functions that are one instruction. No entry is IR_COPY, which is zero.
static const ir_op single_ops[GD_FN_COUNT] = {
    [GD_FN_SIN] = IR_SIN,
    [GD_FN_COS] = IR_COS,
    [GD_FN_TAN] = IR_TAN,
    [GD_FN_ASIN] = IR_ASIN,
    [GD_FN_ACOS] = IR_ACOS,
    [GD_FN_ATAN2] = IR_ATAN2,
    [GD_FN_SINH] = IR_SINH,
    [GD_FN_COSH] = IR_COSH,
    [GD_FN_TANH] = IR_TANH,
    [GD_FN_ASINH] = IR_ASINH,
    [GD_FN_ACOSH] = IR_ACOSH,
    [GD_FN_ATANH] = IR_ATANH,
    [GD_FN_EXP] = IR_EXP,
    [GD_FN_LOG] = IR_LOG,
    [GD_FN_EXP2] = IR_EXP2,
    [GD_FN_LOG2] = IR_LOG2,
    [GD_FN_SQRT] = IR_SQRT,
    [GD_FN_FLOOR] = IR_FLOOR,
    [GD_FN_TRUNC] = IR_TRUNC,
    [GD_FN_ROUND] = IR_ROUND,
    [GD_FN_ROUND_EVEN] = IR_ROUND,
    [GD_FN_CEIL] = IR_CEIL,
    [GD_FN_FRACT] = IR_FRACT,
    [GD_FN_MOD] = IR_MOD,
    [GD_FN_SMOOTHSTEP] = IR_SMOOTHSTEP,
    [GD_FN_FMA] = IR_FMA,
    [GD_FN_NOT] = IR_NOT,
    [GD_FN_FLOAT_BITS_TO_INT] = IR_CANONICAL,
    [GD_FN_FLOAT_BITS_TO_UINT] = IR_CANONICAL,
    [GD_FN_DFDX] = IR_DFDX,
    [GD_FN_DFDX_FINE] = IR_DFDX,
    [GD_FN_DFDX_COARSE] = IR_DFDX_COARSE,
    [GD_FN_DFDY] = IR_DFDY,
    [GD_FN_DFDY_FINE] = IR_DFDY,
    [GD_FN_DFDY_COARSE] = IR_DFDY_COARSE,
};

static const gd_operator operators[GD_FN_COUNT] = {
    [GD_FN_LESS_THAN] = GD_OP_LESS,
    [GD_FN_GREATER_THAN] = GD_OP_GREATER,
    [GD_FN_LESS_THAN_EQUAL] = GD_OP_LESS_EQUAL,
    [GD_FN_GREATER_THAN_EQUAL] = GD_OP_GREATER_EQUAL,
    [GD_FN_EQUAL] = GD_OP_EQUAL,
    [GD_FN_NOT_EQUAL] = GD_OP_NOT_EQUAL,
    [GD_FN_MATRIX_COMP_MULT] = GD_OP_MUL,
};

// GPU compilers multiply out small constant powers, and shaders rely on that for negative bases.
static ir_value power(const intrinsic_call *call, ir_value x, ir_value y)
{
    ir_function *ir = call->ir;
    const bool known = call->expr->operands[1]->is_constant && ir_is_constant(ir, y);
    const float exponent = known ? (gd_scalar){.u = ir_at(ir, y)->immediate}.f : 0.0f;
    if (exponent == 1.0f) {
        return x;
    }
    if (exponent != 2.0f && exponent != 3.0f && exponent != 4.0f) {
        return OP(POW, x, y);
    }
    const ir_value square = OP(MUL, x, x);
    return exponent == 2.0f ? square : OP(MUL, square, exponent == 3.0f ? x : square);
}

static ir_value extreme(ir_function *ir, gd_base base, bool greatest, ir_value a, ir_value b)
{
    if (base == GD_FLOAT) {
        return greatest ? OP(MAX, a, b) : OP(MIN, a, b);
    }
    if (base == GD_INT) {
        return greatest ? OP(INT_GREATEST, a, b) : OP(INT_LEAST, a, b);
    }
    return OP(SELECT, OP(UINT_LESS, a, b), greatest ? b : a, greatest ? a : b);
}

static ir_value sign_of(ir_function *ir, gd_base base, ir_value x)
{
    if (base == GD_INT) {
        return OP(INT_LEAST, OP(INT_GREATEST, x, WORD(-1)), WORD(1));
    }
    return OP(SELECT, OP(LESS, IR_ZERO, x), FLOAT(1.0f),
              OP(SELECT, OP(LESS, x, IR_ZERO), FLOAT(-1.0f), IR_ZERO));
}

// Two factors, so that each is a float whenever the result can be.
static ir_value scale_by_power_of_two(ir_function *ir, ir_value x, ir_value exponent)
{
    const ir_value held = OP(INT_LEAST, OP(INT_GREATEST, exponent, WORD(-252)), WORD(254));
    const ir_value half = OP(INT_SHIFT_RIGHT, held, WORD(1));
    const ir_value first = OP(SHIFT_LEFT, OP(INT_ADD, half, WORD(127)), WORD(23));
    const ir_value second =
        OP(SHIFT_LEFT, OP(INT_ADD, OP(INT_SUB, held, half), WORD(127)), WORD(23));
    return OP(MUL, OP(MUL, x, first), second);
}

// Zero, infinity and NaN come back unchanged, with an exponent of 0.
static ir_value split_exponent(ir_function *ir, ir_value x, ir_value *exponent)
{
    const ir_value size = ABS(x);
    const ir_value ordinary = OP(AND, OP(LESS, IR_ZERO, size), OP(LESS, size, FLOAT(INFINITY)));
    const ir_value denormal = OP(LESS, size, FLOAT(0x1p-126f));
    const ir_value normal = OP(SELECT, denormal, OP(MUL, x, FLOAT(0x1p24f)), x);
    const ir_value biased = OP(UINT_SHIFT_RIGHT, ABS(normal), WORD(23));
    *exponent = OP(AND, ordinary, OP(INT_SUB, biased, OP(SELECT, denormal, WORD(150), WORD(126))));
    return OP(SELECT, ordinary, OP(OR, OP(AND, normal, WORD(0x807fffffU)), FLOAT(0.5f)), x);
}

static ir_value common_function(const intrinsic_call *call, int component)
{
    ir_function *ir = call->ir;
    const gd_intrinsic function = call->expr->intrinsic;
    const gd_base base = call->type.base;
    const ir_value a = intrinsic_argument(call, 0, component);
    const ir_value b = intrinsic_argument(call, 1, component);
    const ir_value c = intrinsic_argument(call, 2, component);
    if (single_ops[function] != IR_COPY) {
        return IR_EMIT(ir, single_ops[function], a, b, c);
    }
    if (operators[function] != GD_OP_NONE) {
        return plumb_lower_scalar_op(ir, operators[function], base, a, b);
    }
    switch (function) {
    case GD_FN_RADIANS:
        return OP(MUL, a, FLOAT(PLUMB_PI / 180.0f));
    case GD_FN_DEGREES:
        return OP(MUL, a, FLOAT(180.0f / PLUMB_PI));
    case GD_FN_ATAN:
        return OP(ATAN2, a, FLOAT(1.0f));
    case GD_FN_POW:
        return power(call, a, b);
    case GD_FN_INVERSESQRT:
        return OP(DIV, FLOAT(1.0f), OP(SQRT, a));
    case GD_FN_ABS:
        return base == GD_FLOAT ? ABS(a) : OP(INT_GREATEST, a, OP(INT_SUB, IR_ZERO, a));
    case GD_FN_SIGN:
        return sign_of(ir, base, a);
    case GD_FN_MODF:
        call->args[1][component] = OP(TRUNC, a);
        return OP(SUB, a, call->args[1][component]);
    case GD_FN_MIN:
    case GD_FN_MAX:
        return extreme(ir, base, function == GD_FN_MAX, a, b);
    case GD_FN_CLAMP:
        return base == GD_FLOAT ? OP(CLAMP, a, b, c)
                                : extreme(ir, base, false, extreme(ir, base, true, a, b), c);
    case GD_FN_MIX:
        return call->expr->operands[2]->type.base == GD_BOOL
                   ? OP(SELECT, c, b, a)
                   : OP(ADD, OP(MUL, a, OP(SUB, FLOAT(1.0f), c)), OP(MUL, b, c));
    case GD_FN_STEP:
        return OP(SELECT, OP(LESS, b, a), IR_ZERO, FLOAT(1.0f));
    case GD_FN_ISNAN:
        return OP(NOT, OP(EQUAL, a, a));
    case GD_FN_ISINF:
        return OP(EQUAL, ABS(a), FLOAT(INFINITY));
    case GD_FN_INT_BITS_TO_FLOAT:
    case GD_FN_UINT_BITS_TO_FLOAT:
        return a;

    case GD_FN_LDEXP:
        return scale_by_power_of_two(ir, a, b);
    case GD_FN_FREXP:
        return split_exponent(ir, a, &call->args[1][component]);
    case GD_FN_FWIDTH:
    case GD_FN_FWIDTH_FINE:
        return OP(ADD, ABS(OP(DFDX, a)), ABS(OP(DFDY, a)));
    case GD_FN_FWIDTH_COARSE:
        return OP(ADD, ABS(OP(DFDX_COARSE, a)), ABS(OP(DFDY_COARSE, a)));
    default:
        return plumb_lower_integer_function(call, component);
    }
}

static bool is_between(gd_intrinsic function, gd_intrinsic first, gd_intrinsic last)
{
    return function >= first && function <= last;
}

static void compute(const intrinsic_call *call)
{
    const gd_intrinsic function = call->expr->intrinsic;
    if (function >= GD_FN_TEXTURE_SDF) {
        plumb_ir_fail(call->ir, PLUMB_ERROR_UNSUPPORTED,
                      "%s() is not supported: there is no 2D distance field",
                      plumb_gd_intrinsic_name(function));
    }
    if (is_between(function, GD_FN_DFDX, GD_FN_FWIDTH_FINE) && call->l->stage == GD_STAGE_VERTEX) {
        return; // vertices have no neighbours, so the result stays zero
    }
    if (is_between(function, GD_FN_TEXTURE_SIZE, GD_FN_TEXTURE_QUERY_LEVELS)) {
        plumb_lower_texture_function(call);
    } else if (is_between(function, GD_FN_PACK_HALF_2X16, GD_FN_UNPACK_SNORM_4X8)) {
        plumb_lower_packing_function(call);
    } else if (is_between(function, GD_FN_LENGTH, GD_FN_FACEFORWARD) ||
               is_between(function, GD_FN_OUTER_PRODUCT, GD_FN_INVERSE) ||
               is_between(function, GD_FN_ANY, GD_FN_ALL)) {
        plumb_lower_geometric_function(call);
    } else {
        const gd_type shape = call->expr->type.base == GD_VOID ? call->type : call->expr->type;
        for (int i = 0; i < gd_type_components(shape); i++) {
            call->out[i] = common_function(call, i);
        }
    }
}

const ir_value *plumb_lower_intrinsic(lowering *l, const gd_expr *expr)
{
    ir_value(*args)[MAX_INTRINSIC_COMPONENTS] = plumb_ir_need(
        l->ir, plumb_arena_alloc(l->ir->arena, MAX_INTRINSIC_ARGUMENTS, sizeof *args));
    const intrinsic_call call = {.l = l,
                                 .ir = l->ir,
                                 .expr = expr,
                                 .type = expr->operands[0]->type,
                                 .args = args,
                                 .out = lower_new_values(l, MAX_INTRINSIC_COMPONENTS)};
    lower_place *places = IR_NEW(l->ir, lower_place, expr->operand_count);
    for (int i = 0; i < expr->operand_count; i++) {
        const int count = gd_type_components(expr->operands[i]->type);
        if (plumb_gd_intrinsic_writes(expr->intrinsic, i)) {
            places[i] = plumb_lower_place(l, expr->operands[i]);
        } else {
            memcpy(args[i], plumb_lower_expr(l, expr->operands[i]), count * sizeof(ir_value));
        }
    }
    compute(&call);
    if (l->tracing) {
        plumb_trace_intrinsic(&call);
    }
    for (int i = 0; i < expr->operand_count; i++) {
        if (places[i].root) {
            plumb_lower_write(l, &places[i], call.args[i]);
        }
    }
    return call.out;
}
