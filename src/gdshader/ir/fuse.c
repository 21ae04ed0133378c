// Joins an instruction with the only one that uses it, to save a pass over a register.
#include "gdshader/ir/ir.h"

// Earlier rows win. Swapping the sides of a sum or a product changes no bit.
static const ir_fusion fusions[] = {
    {IR_ADD, 1, IR_MUL, IR_MUL_ADD},
    {IR_ADD, 0, IR_MUL, IR_MUL_ADD},
    {IR_ADD, 1, IR_SUB_MUL, IR_SUB_MUL_ADD},
    {IR_ADD, 0, IR_SUB_MUL, IR_SUB_MUL_ADD},
    {IR_ADD, 0, IR_ADD, IR_ADD_ADD},
    {IR_ADD, 1, IR_ADD, IR_ADD_ADD},
    {IR_SUB, 1, IR_MUL, IR_MUL_SUB_FROM},
    {IR_SUB, 0, IR_MUL, IR_MUL_SUB},
    {IR_SUB, 0, IR_AND, IR_AND_SUB},
    {IR_MUL, 0, IR_MUL, IR_MUL_MUL},
    {IR_MUL, 1, IR_MUL, IR_MUL_MUL},
    {IR_MUL, 0, IR_ADD, IR_ADD_MUL},
    {IR_MUL, 1, IR_ADD, IR_ADD_MUL},
    {IR_MUL, 0, IR_SUB, IR_SUB_MUL},
    {IR_MUL, 1, IR_SUB, IR_SUB_MUL},
    {IR_MUL_ADD, 2, IR_MUL, IR_DOT2},
    {IR_MUL_ADD, 2, IR_DOT2, IR_DOT3},
    {IR_MUL_SUB_FROM, 2, IR_MUL, IR_CROSS},
    {IR_FRACT, 0, IR_MUL, IR_MUL_FRACT},
    {IR_FLOOR, 0, IR_MUL, IR_MUL_FLOOR},
    {IR_FRACT, 0, IR_ADD_MUL, IR_ADD_MUL_FRACT},
    {IR_SQRT, 0, IR_DOT2, IR_DOT2_SQRT},
    {IR_SQRT, 0, IR_DOT3, IR_DOT3_SQRT},
    {IR_SQRT, 0, IR_MUL_ADD, IR_MUL_ADD_SQRT},
    {IR_DIV, 0, IR_SUB, IR_SUB_DIV},
    {IR_SELECT, 0, IR_LESS, IR_SELECT_LESS},
    {IR_AND, 0, IR_NOT, IR_AND_NOT},
    {IR_AND, 1, IR_NOT, IR_AND_NOT},
};

const ir_fusion *plumb_ir_fusion_of(ir_op fused)
{
    for (const ir_fusion *rule = fusions; rule < fusions + PLUMB_COUNT(fusions); rule++) {
        if (rule->fused == fused) {
            return rule;
        }
    }
    return NULL;
}

static void apply(ir_function *ir, const ir_fusion *rule, ir_instruction *outer,
                  ir_instruction *inner)
{
    ir_value *args = IR_NEW(ir, ir_value, ir_arity(rule->fused));
    int count = ir_arity(inner->op);
    memcpy(args, inner->args, count * sizeof *args);
    for (int i = 0; i < ir_arity(outer->op); i++) {
        if (i != rule->argument) {
            args[count++] = outer->args[i];
        }
    }
    outer->op = rule->fused;
    outer->args = args;
    inner->op = IR_NOTHING;
}

static bool fuse_once(ir_function *ir, ir_instruction *outer, const uint32_t *use_counts)
{
    for (const ir_fusion *rule = fusions; rule < fusions + PLUMB_COUNT(fusions); rule++) {
        if (rule->outer != outer->op || use_counts[outer->args[rule->argument]] != 1) {
            continue;
        }
        ir_instruction *inner = ir_at(ir, outer->args[rule->argument]);
        if (inner->op == rule->inner && inner->rate == outer->rate &&
            inner->region == outer->region) {
            apply(ir, rule, outer, inner);
            return true;
        }
    }
    return false;
}

// The machine is quickest when the argument that all lanes share comes second.
static void order_arguments(const ir_function *ir, const ir_instruction *at)
{
    if (ir_commutes(at->op) && ir_at(ir, at->args[0])->rate < ir_at(ir, at->args[1])->rate) {
        const ir_value first = at->args[0];
        at->args[0] = at->args[1];
        at->args[1] = first;
    }
}

void plumb_ir_fuse(ir_function *ir)
{
    uint32_t *use_counts = IR_NEW(ir, uint32_t, ir->code.count);
    for (ir_value value = 0; value < ir->code.count; value++) {
        const ir_instruction *at = ir_at(ir, value);
        for (int i = 0; i < ir_arity(at->op); i++) {
            use_counts[at->args[i]]++;
        }
    }
    for (ir_value value = 0; value < ir->code.count; value++) {
        order_arguments(ir, ir_at(ir, value));
        while (fuse_once(ir, ir_at(ir, value), use_counts)) {
        }
    }
}
