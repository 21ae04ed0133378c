// The hazards of built-in functions.
#include "gdshader/lower/bindings.h"
#include "gdshader/trace/tracer.h"
#include "plumbline/stages.h"

// fract() or mod() is a hash if the allowed error of a sine moves it by this much of a period.
#define HASHING_PERIODS 0.25f

static ir_value argument(const intrinsic_call *call, int index, int component)
{
    return intrinsic_argument(call, index, component);
}

// ---- Where each kind arises, for one component

static ir_value base_is_negative(const intrinsic_call *call, int i)
{
    return IR_EMIT(call->ir, IR_LESS, argument(call, 0, i), IR_ZERO);
}

static ir_value power_of_zero(const intrinsic_call *call, int i)
{
    ir_function *ir = call->ir;
    return OP(AND, OP(EQUAL, argument(call, 0, i), IR_ZERO),
              OP(LESS_EQUAL, argument(call, 1, i), IR_ZERO));
}

// A vector whose squares underflow counts too.
static ir_value is_zero_vector(ir_function *ir, const ir_value *vector, int size)
{
    ir_value sum = IR_ZERO;
    for (int i = 0; i < size; i++) {
        sum = OP(ADD, sum, OP(MUL, vector[i], vector[i]));
    }
    return OP(EQUAL, sum, IR_ZERO);
}

static ir_value has_no_length(const intrinsic_call *call, int i)
{
    (void)i;
    return is_zero_vector(call->ir, call->args[0], call->type.rows);
}

static ir_value both_are_zero(const intrinsic_call *call, int i)
{
    ir_function *ir = call->ir;
    return OP(AND, OP(EQUAL, argument(call, 0, i), IR_ZERO),
              OP(EQUAL, argument(call, 1, i), IR_ZERO));
}

static ir_value edges_do_not_rise(const intrinsic_call *call, int i)
{
    return IR_EMIT(call->ir, IR_LESS_EQUAL, argument(call, 1, i), argument(call, 0, i));
}

static ir_value bounds_cross(const intrinsic_call *call, int i)
{
    return plumb_lower_scalar_op(call->ir, GD_OP_GREATER, call->type.base, argument(call, 1, i),
                                 argument(call, 2, i));
}

static ir_value field_leaves_word(const intrinsic_call *call, int i)
{
    ir_function *ir = call->ir;
    const ir_value offset = argument(call, call->expr->operand_count - 2, i);
    const ir_value bits = argument(call, call->expr->operand_count - 1, i);
    return OP(OR, OP(INT_LESS, OP(OR, offset, bits), IR_ZERO),
              OP(UINT_LESS, WORD(32), OP(INT_ADD, offset, bits)));
}

static ir_value texel_is_outside(const intrinsic_call *call, int i)
{
    (void)i;
    ir_function *ir = call->ir;
    const ir_value size = OP(TEXTURE_SIZE, call->args[0][0], IR_TRUE) + 1;
    const ir_value level = call->args[2][0];
    ir_value inside = OP(UINT_LESS, level, size + 3);
    for (int axis = 0; axis < call->expr->operands[1]->type.rows; axis++) {
        const bool shrinks = axis < 2 || call->type.shape == GD_SAMPLER_3D;
        const ir_value extent = OP(INT_SHIFT_RIGHT, size + axis, shrinks ? level : IR_ZERO);
        inside =
            OP(AND, inside, OP(UINT_LESS, call->args[1][axis], OP(INT_GREATEST, extent, WORD(1))));
    }
    return OP(NOT, inside);
}

static ir_value quad_is_split(const intrinsic_call *call, int i)
{
    (void)i;
    ir_function *ir = call->ir;
    const lowering *l = call->l;
    const ir_value present = OP(AND, l->running, OP(NOT, l->slots[SLOT_DISCARDED]));
    return l->stage == GD_STAGE_VERTEX ? IR_ZERO : OP(AND, present, OP(QUAD_ANY, OP(NOT, present)));
}

static ir_value wraps_a_sine(const intrinsic_call *call, int i)
{
    ir_function *ir = call->ir;
    const ir_value period = call->expr->intrinsic == GD_FN_MOD ? argument(call, 1, i) : FLOAT(1.0f);
    return plumb_trace_sine_moves(call->l, argument(call, 0, i),
                                  OP(MUL, ABS(period), FLOAT(HASHING_PERIODS)));
}

// A floor that stays within one step of its value is only an edge that slides.
static ir_value rounds_a_sine(const intrinsic_call *call, int i)
{
    return plumb_trace_sine_moves(call->l, argument(call, 0, i), ir_float(call->ir, 1.0f));
}

static const struct rule {
    gd_intrinsic first, last;
    gd_hazard_kind kind;
    ir_value (*arises)(const intrinsic_call *call, int component);
} rules[] = {
    {GD_FN_POW, GD_FN_POW, GD_HAZARD_POW_NEGATIVE, base_is_negative},
    {GD_FN_POW, GD_FN_POW, GD_HAZARD_POW_ZERO, power_of_zero},
    {GD_FN_NORMALIZE, GD_FN_NORMALIZE, GD_HAZARD_NORMALIZE_ZERO, has_no_length},
    {GD_FN_ATAN2, GD_FN_ATAN2, GD_HAZARD_ATAN_ZERO, both_are_zero},
    {GD_FN_SMOOTHSTEP, GD_FN_SMOOTHSTEP, GD_HAZARD_SMOOTHSTEP_REVERSED, edges_do_not_rise},
    {GD_FN_CLAMP, GD_FN_CLAMP, GD_HAZARD_CLAMP_REVERSED, bounds_cross},
    {GD_FN_BITFIELD_EXTRACT, GD_FN_BITFIELD_INSERT, GD_HAZARD_BAD_SHIFT, field_leaves_word},
    {GD_FN_TEXEL_FETCH, GD_FN_TEXEL_FETCH, GD_HAZARD_BAD_INDEX, texel_is_outside},
    {GD_FN_DFDX, GD_FN_FWIDTH_FINE, GD_HAZARD_DIVERGENT_DERIVATIVE, quad_is_split},
    {GD_FN_TEXTURE_QUERY_LOD, GD_FN_TEXTURE_QUERY_LOD, GD_HAZARD_DIVERGENT_DERIVATIVE,
     quad_is_split},
    {GD_FN_FLOOR, GD_FN_CEIL, GD_HAZARD_SINE_HASH, rounds_a_sine},
    {GD_FN_FRACT, GD_FN_MOD, GD_HAZARD_SINE_HASH, wraps_a_sine},
};

// ---- Textures

// Only the level of detail is undefined, so a texture with one level is safe.
static void check_level_of_detail(const intrinsic_call *call)
{
    static const gd_expr level = {.type = {.base = GD_FLOAT, .rows = 1, .columns = 1}};
    const gd_hazard_kind kind = GD_HAZARD_DIVERGENT_DERIVATIVE;
    const ir_value where = quad_is_split(call, 0);
    plumb_trace_mark(call->l, kind, where);
    if (plumb_trace_trial(call->l, kind) < 0) {
        return;
    }
    gd_expr expr = *call->expr;
    expr.intrinsic = expr.intrinsic == GD_FN_TEXTURE ? GD_FN_TEXTURE_LOD : GD_FN_TEXTURE_PROJ_LOD;
    expr.operands = (const gd_expr *[]){expr.operands[0], expr.operands[1], &level};
    expr.operand_count = 3;
    ir_value texel[IR_TEXTURE_RESULTS];
    intrinsic_call again = *call;
    again.expr = &expr;
    again.out = texel;
    again.args[2][0] = plumb_trace_substitute(call->l, kind, IR_TRUE, GD_FLOAT, IR_ZERO);
    plumb_lower_texture_function(&again);
    for (int i = 0; i < IR_TEXTURE_RESULTS; i++) {
        call->out[i] = IR_EMIT(call->ir, IR_SELECT, where, texel[i], call->out[i]);
    }
}

// ---- Jumps that the compression of UVs may move

static ir_value check_wrapping(const intrinsic_call *call, int i)
{
    ir_function *ir = call->ir;
    const ir_value x = argument(call, 0, i);
    const ir_value period = call->expr->intrinsic == GD_FN_MOD ? argument(call, 1, i) : FLOAT(1.0f);
    const ir_value twin = plumb_trace_twin(call->l, TWIN_OF_UVS, call->out[i]);
    const ir_value jumps =
        OP(LESS, OP(MUL, ABS(period), FLOAT(0.5f)), ABS(OP(SUB, twin, call->out[i])));
    return plumb_trace_boundary(call->l, x, IR_ZERO, jumps, call->out[i], twin);
}

static ir_value check_step(const intrinsic_call *call, int i)
{
    ir_function *ir = call->ir;
    const ir_value edge = argument(call, 0, i);
    const ir_value x = argument(call, 1, i);
    const ir_value below = OP(LESS, plumb_trace_twin(call->l, TWIN_OF_UVS, x),
                              plumb_trace_twin(call->l, TWIN_OF_UVS, edge));
    return plumb_trace_boundary(call->l, x, edge, OP(XOR, below, OP(LESS, x, edge)), call->out[i],
                                OP(SELECT, below, IR_ZERO, FLOAT(1.0f)));
}

static ir_value check_jump(const intrinsic_call *call, int i)
{
    const ir_value x = argument(call, 0, i);
    switch (call->expr->intrinsic) {
    case GD_FN_FLOOR:
        return plumb_trace_rounding(call->l, IR_FLOOR, x, call->out[i]);
    case GD_FN_CEIL:
        return plumb_trace_rounding(call->l, IR_CEIL, x, call->out[i]);
    case GD_FN_TRUNC:
        return plumb_trace_rounding(call->l, IR_TRUNC, x, call->out[i]);
    case GD_FN_ROUND:
    case GD_FN_ROUND_EVEN:
        return plumb_trace_rounding(call->l, IR_ROUND, x, call->out[i]);
    case GD_FN_MODF:
        call->args[1][i] = plumb_trace_rounding(call->l, IR_TRUNC, x, call->args[1][i]);
        return call->out[i];
    case GD_FN_FRACT:
    case GD_FN_MOD:
        return check_wrapping(call, i);
    case GD_FN_STEP:
        return check_step(call, i);
    default:
        return call->out[i];
    }
}

// ---- The whole call

static ir_value grade_of_arguments(const intrinsic_call *call, int component)
{
    ir_function *ir = call->ir;
    const gd_intrinsic function = call->expr->intrinsic;
    const bool mixes = function >= GD_FN_LENGTH;
    ir_value grade = GREATEST_FINITE;
    for (int k = 0; k < call->expr->operand_count; k++) {
        const gd_type type = call->expr->operands[k]->type;
        for (int i = 0; type.base == GD_FLOAT && i < (mixes ? gd_type_components(type) : 1); i++) {
            grade = WORSE(grade, mixes ? call->args[k][i] : argument(call, k, component));
        }
    }
    return grade;
}

// A texture or a derivative may pass on what arose in another pixel.
static bool may_overflow(const intrinsic_call *call)
{
    const gd_intrinsic function = call->expr->intrinsic;
    return call->expr->type.base == GD_FLOAT &&
           (function < GD_FN_TEXTURE_SIZE || function > GD_FN_FWIDTH_FINE) &&
           (plumb_trace_wants(call->l, GD_HAZARD_NAN) ||
            plumb_trace_wants(call->l, GD_HAZARD_INFINITY));
}

// Sets `worst` to a NaN's grade where a rule applies, so that the hazard is not reported twice.
static void apply_rule(const intrinsic_call *call, const struct rule *rule, ir_value *worst,
                       int count)
{
    ir_function *ir = call->ir;
    ir_value where[MAX_INTRINSIC_COMPONENTS];
    for (int i = 0; i < count; i++) {
        where[i] = rule->arises(call, i);
        worst[i] = OP(SELECT, where[i], WORD(INT32_MAX), worst[i]);
    }
    plumb_trace_check(call->l, rule->kind, where, call->expr->type.base, call->out, count);
}

void plumb_trace_intrinsic(const intrinsic_call *call)
{
    const gd_intrinsic function = call->expr->intrinsic;
    if (call->l->tracing->trace->purpose == GD_TRACE_FLOW || call->expr->type.base == GD_VOID) {
        return;
    }
    if (function == GD_FN_TEXTURE || function == GD_FN_TEXTURE_PROJ) {
        check_level_of_detail(call);
        return;
    }
    const int count = gd_type_components(call->expr->type);
    const bool overflows = may_overflow(call);
    ir_value worst[MAX_INTRINSIC_COMPONENTS] = {0};
    for (int i = 0; i < count; i++) {
        if (plumb_trace_wants(call->l, GD_HAZARD_UV_COMPRESSION)) {
            call->out[i] = check_jump(call, i);
        }
        worst[i] = overflows ? grade_of_arguments(call, i) : IR_ZERO;
    }
    for (const struct rule *rule = rules; rule < rules + PLUMB_COUNT(rules); rule++) {
        if (function >= rule->first && function <= rule->last) {
            apply_rule(call, rule, worst, count);
        }
    }
    if (overflows) {
        plumb_trace_non_finite(call->l, worst, call->out, count);
    }
}

void plumb_trace_final_normal(lowering *l)
{
    ir_function *ir = l->ir;
    ir_value *normal = l->slots + l->slot_of_builtin[GD_VAR_NORMAL];
    const ir_value zero = is_zero_vector(ir, normal, 3);
    ir->place = l->tracing->normal_place;
    plumb_trace_check(l, GD_HAZARD_NORMALIZE_ZERO, (ir_value[]){zero, zero, zero}, GD_FLOAT, normal,
                      3);
    for (int i = 0; i < 3; i++) {
        plumb_ir_add(ir, IR_OUTPUT, OF_FRAGMENT(normal) + i, &normal[i]);
    }
}
