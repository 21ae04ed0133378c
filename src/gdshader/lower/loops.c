// Loops. Rounds that certainly happen are unrolled while the code stays small; the rest repeat
// until no lane needs them.
#include "gdshader/lower/lower.h"

enum {
    UNROLLED_INSTRUCTIONS = 2048, // for a loop with all the loops in it
    UNROLLED_WORK = 32 * UNROLLED_INSTRUCTIONS,
    UNROLLED_ROUNDS = 64,
    LARGE_FUNCTION = IR_MAX_INSTRUCTIONS / 16, // in which nothing more is unrolled
    MUCH_WORK = IR_MAX_WORK / 16,
};

static void lower_round(lowering *l, const gd_stmt *loop)
{
    plumb_lower_block(l, loop->body);
    l->slots[SLOT_SKIPPING] = IR_ZERO;
    l->ir->place = &loop->place;
}

static bool may_unroll_more(const lowering *l)
{
    const ir_function *ir = l->ir;
    return ir->code.count < l->unroll_until_count && ir->code.count < LARGE_FUNCTION &&
           ir->work < l->unroll_until_work && ir->work < MUCH_WORK;
}

// Whether that was the whole loop.
static bool unroll(lowering *l, const gd_stmt *loop)
{
    const bool outermost = l->unroll_until_count == 0;
    if (outermost) {
        l->unroll_until_count = l->ir->code.count + UNROLLED_INSTRUCTIONS;
        l->unroll_until_work = l->ir->work + UNROLLED_WORK;
    }
    ir_value goes_on = plumb_lower_expr(l, loop->expr)[0];
    // Around a loop that repeats, unrolling saves little and would hide which loop is endless.
    const int repeating = l->repeating_loops;
    for (int round = 0; goes_on == IR_TRUE && round < UNROLLED_ROUNDS &&
                        l->repeating_loops == repeating && may_unroll_more(l);
         round++) {
        lower_round(l, loop);
        if (loop->step) {
            plumb_lower_expr(l, loop->step);
        }
        goes_on = plumb_lower_expr(l, loop->expr)[0];
    }
    if (outermost) {
        l->unroll_until_count = 0;
    }
    return goes_on == IR_ZERO;
}

// The loop's own variables, from `scope` on, are dead in a lane that has left it. They need no
// selects, so a counter stays the same in all lanes.
static ir_value lower_where(lowering *l, const gd_expr *expr, ir_value mask, int scope)
{
    if (!expr) {
        return IR_TRUE;
    }
    const lower_branch branch = plumb_lower_open_round(l, mask, scope);
    const ir_value value = plumb_lower_expr(l, expr)[0];
    plumb_lower_close(l, &branch);
    return value;
}

static ir_value lanes_in_need(const lowering *l)
{
    ir_function *ir = l->ir;
    return OP(AND, l->running, OP(NOT, l->slots[SLOT_DISCARDED]));
}

// Gives the lanes that take this round.
static ir_value lower_test(lowering *l, const gd_stmt *loop, int scope,
                           const lower_effects *effects, ir_value looping)
{
    ir_function *ir = l->ir;
    ir_value go = looping;
    if (loop->kind != GD_STMT_DO) {
        go = OP(AND, looping, lower_where(l, loop->expr, looping, scope));
    }
    ir->place = &loop->place;
    const ir_value needed = lanes_in_need(l);
    if (effects->discards) {
        go = OP(AND, go, OP(QUAD_ANY, needed));
    }
    return plumb_ir_add(ir, IR_LOOP_TEST, 0, (ir_value[]){go, needed});
}

// Gives the lanes that come to the next test.
static ir_value lower_repeated_round(lowering *l, const gd_stmt *loop, int scope,
                                     const lower_effects *effects, ir_value taking)
{
    ir_function *ir = l->ir;
    const int outer_broken = l->broken;
    const lower_branch branch = plumb_lower_open_round(l, taking, scope);
    l->broken = plumb_lower_push_slots(l, 1);
    lower_round(l, loop);
    ir_value staying =
        OP(NOT, OP(OR, l->slots[l->broken], effects->returns ? l->slots[l->returned] : IR_ZERO));
    l->slot_count = l->broken;
    l->broken = outer_broken;
    lower_where(l, loop->step, staying, scope);
    if (loop->kind == GD_STMT_DO) {
        staying = OP(AND, staying, lower_where(l, loop->expr, staying, scope));
    }
    plumb_lower_close(l, &branch);
    return OP(AND, taking, staying);
}

// All updates happen at once, so none may read another variable directly.
static void update_variables(const lowering *l, const ir_value *variables, const bool *writes)
{
    ir_function *ir = l->ir;
    for (int slot = 0; slot < l->slot_count; slot++) {
        if (writes[slot] && l->slots[slot] != variables[slot] &&
            ir_at(ir, l->slots[slot])->op == IR_VARIABLE) {
            l->slots[slot] = plumb_ir_add(ir, IR_COPY, 0, &l->slots[slot]);
        }
    }
    for (int slot = 0; slot < l->slot_count; slot++) {
        if (writes[slot]) {
            plumb_ir_add(ir, IR_UPDATE, 0, (ir_value[]){variables[slot], l->slots[slot]});
        }
    }
}

static void repeat(lowering *l, const gd_stmt *loop, int scope, const lower_effects *effects)
{
    ir_function *ir = l->ir;
    const int count = l->slot_count;
    l->repeating_loops++;
    for (int slot = 0; slot < count; slot++) {
        if (effects->writes[slot]) {
            l->slots[slot] = plumb_ir_add(ir, IR_VARIABLE, 0, &l->slots[slot]);
        }
    }
    const ir_value *variables = lower_copy_values(l, l->slots, count);
    const ir_value looping = plumb_ir_add(ir, IR_VARIABLE, 0, (ir_value[]){IR_TRUE});
    plumb_ir_add(ir, IR_LOOP, 0, NULL);
    const ir_value taking = lower_test(l, loop, scope, effects, looping);
    const ir_value *at_exit = lower_copy_values(l, l->slots, count);
    const ir_value staying = lower_repeated_round(l, loop, scope, effects, taking);
    update_variables(l, variables, effects->writes);
    plumb_ir_add(ir, IR_UPDATE, 0, (ir_value[]){looping, staying});
    plumb_ir_add(ir, IR_END_LOOP, 0, NULL);
    memcpy(l->slots, at_exit, count * sizeof *at_exit);
}

void plumb_lower_loop(lowering *l, const gd_stmt *loop, int scope)
{
    ir_function *ir = l->ir;
    const lower_effects effects = plumb_lower_effects_of_loop(l, loop);
    if (ir->optimise && loop->kind != GD_STMT_DO && loop->expr && !effects.breaks &&
        !effects.returns && !plumb_lower_has_effects(l, loop->expr) && unroll(l, loop)) {
        return;
    }
    ir->place = &loop->place;
    // How often a quad that has no need of the loop goes round depends on the rest of the batch.
    const lower_branch needing = plumb_lower_open_round(l, OP(QUAD_ANY, lanes_in_need(l)), scope);
    repeat(l, loop, scope, &effects);
    plumb_lower_close(l, &needing);
    if (effects.returns) {
        l->slots[SLOT_SKIPPING] = l->slots[l->returned];
    }
}
