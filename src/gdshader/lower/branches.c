#include "gdshader/lower/lower.h"

static void enter(lowering *l, const lower_branch *branch)
{
    ir_function *ir = l->ir;
    const ir_value taking = OP(AND, branch->outer_quads, branch->condition);
    l->running = OP(AND, branch->outer_running, branch->condition);
    l->quads = OP(QUAD_ANY, taking);
    if (branch->skippable) {
        plumb_ir_add(ir, IR_IF, 0, &taking);
    }
}

static void leave(lowering *l, const lower_branch *branch)
{
    if (branch->skippable) {
        plumb_ir_add(l->ir, IR_END_IF, 0, NULL);
    }
    l->running = branch->outer_running;
    l->quads = branch->outer_quads;
}

static lower_branch open_branch(lowering *l, ir_value condition, int count, bool skippable)
{
    const lower_branch branch = {
        condition, l->running, l->quads, lower_copy_values(l, l->slots, count), count, skippable};
    enter(l, &branch);
    return branch;
}

lower_branch plumb_lower_open(lowering *l, ir_value condition)
{
    return open_branch(l, condition, l->slot_count,
                       l->ir->optimise && !ir_is_constant(l->ir, condition));
}

lower_branch plumb_lower_open_round(lowering *l, ir_value condition, int count)
{
    return open_branch(l, condition, count, false);
}

void plumb_lower_otherwise(lowering *l, lower_branch *branch)
{
    leave(l, branch);
    for (int slot = 0; slot < branch->count; slot++) {
        const ir_value taken = l->slots[slot];
        l->slots[slot] = branch->other[slot];
        branch->other[slot] = taken;
    }
    branch->condition = IR_EMIT(l->ir, IR_NOT, branch->condition);
    enter(l, branch);
}

void plumb_lower_close(lowering *l, const lower_branch *branch)
{
    leave(l, branch);
    for (int slot = 0; slot < branch->count; slot++) {
        if (l->slots[slot] != branch->other[slot]) {
            l->slots[slot] =
                IR_EMIT(l->ir, IR_SELECT, branch->condition, l->slots[slot], branch->other[slot]);
        }
    }
}
