// x + 0 is x, but that it turns -0 into 0. Noise adds offsets such as vec2(1, 0) to a cell and then
// hashes it, which hides that sign. Without those sums, the corners share much of their work.
#include "gdshader/ir/ir.h"

static bool is_nonzero_constant(const ir_function *ir, ir_value value)
{
    return ir_is_constant(ir, value) && (ir_at(ir, value)->immediate & INT32_MAX) != 0;
}

// Whether it matters which zero an argument is, given whether that matters of the result.
static bool shows_sign(const ir_function *ir, const ir_instruction *at, bool in_result)
{
    switch (at->op) {
    case IR_FRACT:
    case IR_COS:
    case IR_LESS:
    case IR_LESS_EQUAL:
    case IR_EQUAL:
        return false;
    case IR_ADD:
    case IR_SUB:
        return in_result && !is_nonzero_constant(ir, at->args[0]) &&
               !is_nonzero_constant(ir, at->args[1]);
    case IR_MUL:
    case IR_FLOOR:
    case IR_SIN:
        return in_result;
    default:
        return true;
    }
}

void plumb_ir_drop_zero_sums(ir_function *ir)
{
    bool *sign_shows = IR_NEW(ir, bool, ir->code.count);
    ir_value *replacement = IR_NEW(ir, ir_value, ir->code.count);
    bool any_dropped = false;
    for (ir_value value = (ir_value)ir->code.count - 1; value > 0; value--) {
        const ir_instruction *at = ir_at(ir, value);
        const bool shows = shows_sign(ir, at, sign_shows[value]);
        for (int i = 0; i < ir_arity(at->op); i++) {
            sign_shows[at->args[i]] |= shows;
        }
        const bool is_dropped = at->op == IR_ADD && at->args[0] == IR_ZERO && !sign_shows[value];
        replacement[value] = is_dropped ? at->args[1] : value;
        any_dropped |= is_dropped;
    }
    if (any_dropped) {
        plumb_ir_replace(ir, replacement);
    }
}
