// The hazards of variables: reading what was never assigned, and indices outside their arrays.
#include "gdshader/trace/tracer.h"

// A signalling NaN, which no float operation gives. Selects, loops and memory carry it unchanged.
#define UNSET_WORD 0xffa5d3c7U

static gd_base base_of_component(gd_type type, int component)
{
    if (type.base != GD_STRUCT) {
        return type.base;
    }
    const int within = component % type.structure->components;
    const gd_member *member = type.structure->members + type.structure->member_count - 1;
    while (member->offset > within) {
        member--;
    }
    return base_of_component(member->type, within - member->offset);
}

ir_value plumb_trace_unset(lowering *l)
{
    return l->tracing->trace->purpose == GD_TRACE_FLOW ? IR_ZERO : ir_word(l->ir, UNSET_WORD);
}

void plumb_trace_use(lowering *l, gd_type type, ir_value *values)
{
    ir_function *ir = l->ir;
    if (l->tracing->trace->purpose == GD_TRACE_FLOW || type.base == GD_VOID) {
        return;
    }
    ir_value anywhere = IR_ZERO;
    for (int i = 0; i < gd_type_components(type); i++) {
        const ir_value unset = OP(INT_EQUAL, values[i], WORD(UNSET_WORD));
        anywhere = OP(OR, anywhere, unset);
        values[i] =
            plumb_trace_substitute(l, GD_HAZARD_UNINITIALISED, unset, base_of_component(type, i),
                                   OP(SELECT, unset, IR_ZERO, values[i]));
    }
    plumb_trace_mark(l, GD_HAZARD_UNINITIALISED, anywhere);
}

static bool may_be_unset(const gd_expr *root)
{
    const gd_variable *variable = root->kind == GD_EXPR_VARIABLE ? root->variable : NULL;
    return variable && ((variable->storage == GD_LOCAL && !variable->initial) ||
                        (variable->storage == GD_PARAMETER && variable->direction == GD_OUT) ||
                        variable->storage == GD_VARYING);
}

static void spoil(lowering *l, ir_value where, gd_type type, ir_value *values)
{
    for (int i = 0; i < gd_type_components(type); i++) {
        values[i] = plumb_trace_substitute(l, GD_HAZARD_BAD_INDEX, where,
                                           base_of_component(type, i), values[i]);
    }
}

// A sampler's value is its index in a table, which it must stay within.
static ir_value another_sampler(lowering *l, const lower_place *place, ir_value own)
{
    ir_function *ir = l->ir;
    const int trial = plumb_trace_trial(l, GD_HAZARD_BAD_INDEX);
    const gd_variable *array = place->root->kind == GD_EXPR_VARIABLE ? place->root->variable : NULL;
    if (trial < 0 || !array || array->storage != GD_UNIFORM) {
        return own;
    }
    const int other = l->layout->position[array->id] + trial % array->type.array_length;
    return OP(SELECT, place->strays, WORD(other), own);
}

void plumb_trace_read(lowering *l, const lower_place *place, ir_value *values)
{
    if (may_be_unset(place->root)) {
        plumb_trace_use(l, place->type, values);
    }
    if (place->strays == IR_ZERO) {
        return;
    }
    plumb_trace_mark(l, GD_HAZARD_BAD_INDEX, place->strays);
    if (place->type.base == GD_SAMPLER) {
        values[0] = another_sampler(l, place, values[0]);
    } else {
        spoil(l, place->strays, place->type, values);
    }
}

// A stray write may land anywhere in its variable.
const ir_value *plumb_trace_write(lowering *l, const lower_place *place, const ir_value *values)
{
    if (place->root->kind == GD_EXPR_BUILTIN && place->root->builtin == GD_VAR_NORMAL &&
        l->stage == GD_STAGE_FRAGMENT && l->layout->shader->kind == PLUMB_SHADER_SPATIAL) {
        l->tracing->normal_place = &place->root->place;
    }
    if (place->strays == IR_ZERO) {
        return values;
    }
    plumb_trace_mark(l, GD_HAZARD_BAD_INDEX, place->strays);
    if (place->whole) {
        spoil(l, place->strays, place->root->type, place->whole);
    }
    ir_value *written = lower_copy_values(l, values, place->count);
    spoil(l, place->strays, place->type, written);
    return written;
}
