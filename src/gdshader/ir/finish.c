// The passes that need the whole function: rates, and the removal of what nothing needs.
#include "gdshader/ir/ir.h"

// The users of each value, as linked lists.
typedef struct use {
    ir_value user;
    const struct use *next;
} use;

static const use **list_rate_uses(ir_function *ir)
{
    const use **uses = IR_NEW(ir, const use *, ir->code.count);
    for (ir_value value = 0; value < ir->code.count; value++) {
        const ir_instruction *at = ir_at(ir, value);
        const ir_value user = at->op == IR_UPDATE ? at->args[0] : value;
        if (ir_at(ir, user)->rate != IR_PER_BATCH) {
            continue;
        }
        const int deciding = at->op == IR_LOOP_TEST ? 1 : ir_arity(at->op);
        for (int i = 0; i < deciding; i++) {
            use *added = IR_NEW(ir, use, 1);
            *added = (use){user, uses[at->args[i]]};
            uses[at->args[i]] = added;
        }
    }
    return uses;
}

// A loop's variable differs between lanes if any of its updates does, and so does all that uses it.
static void settle_rates(ir_function *ir)
{
    ir_value *pending = IR_NEW(ir, ir_value, ir->code.count);
    const use **uses = list_rate_uses(ir);
    size_t count = 0;
    for (ir_value value = 0; value < ir->code.count; value++) {
        if (ir_at(ir, value)->rate == IR_PER_LANE) {
            pending[count++] = value;
        }
    }
    while (count > 0) {
        for (const use *each = uses[pending[--count]]; each; each = each->next) {
            if (ir_at(ir, each->user)->rate != IR_PER_LANE) {
                ir_at(ir, each->user)->rate = IR_PER_LANE;
                pending[count++] = each->user;
            }
        }
    }
}

// While a loop runs whose test is the same in all lanes, that test is true.
static void drop_uniform_loop_masks(ir_function *ir)
{
    ir_value *replacement = IR_NEW(ir, ir_value, ir->code.count);
    for (ir_value value = 0; value < ir->code.count; value++) {
        ir_instruction *at = ir_at(ir, value);
        for (int i = 0; i < ir_arity(at->op); i++) {
            at->args[i] = replacement[at->args[i]];
        }
        replacement[value] = value;
        if (at->op == IR_LOOP_TEST && at->rate != IR_PER_LANE) {
            replacement[value] = IR_TRUE;
        } else if ((at->op == IR_SELECT && at->args[0] == IR_TRUE) ||
                   (at->op == IR_AND && (at->args[0] == IR_TRUE || at->args[1] == IR_TRUE))) {
            // A variable must still be copied, since its own update may come first.
            at->op = IR_COPY;
            at->args += at->args[0] == IR_TRUE;
            if (ir_at(ir, at->args[0])->op != IR_VARIABLE) {
                replacement[value] = at->args[0];
            }
        }
    }
}

typedef struct liveness {
    ir_function *ir;
    bool *needed;
    ir_value *update; // of each variable
    ir_value *pending;
} liveness;

static void mark_needed(const liveness *live, ir_value root)
{
    size_t count = 0;
    live->needed[root] = true;
    live->pending[count++] = root;
    while (count > 0) {
        const ir_value value = live->pending[--count];
        const ir_instruction *at = ir_at(live->ir, value);
        for (int i = 0; i <= ir_arity(at->op); i++) {
            const ir_value used = i < ir_arity(at->op) ? at->args[i] : live->update[value];
            if (!live->needed[used]) {
                live->needed[used] = true;
                live->pending[count++] = used;
            }
        }
    }
}

// Keeps the IFs that guard enough work to repay their test.
static void choose_short_cuts(const liveness *live)
{
    const ir_function *ir = live->ir;
    uint32_t *cost = IR_NEW(live->ir, uint32_t, ir->code.count);
    for (ir_value value = (ir_value)ir->code.count - 1; value > 0; value--) {
        const ir_instruction *at = ir_at(ir, value);
        if (at->op == IR_IF && cost[value] >= (at->rate == IR_PER_LANE ? 6 : 2)) {
            mark_needed(live, value);
        }
        const bool costs = live->needed[value] && at->rate == IR_PER_LANE;
        cost[at->region] += cost[value] + (costs ? ir_cost(at->op) : 0);
    }
}

static void remove_unneeded(ir_function *ir)
{
    const size_t count = ir->code.count;
    const liveness live = {ir, IR_NEW(ir, bool, count), IR_NEW(ir, ir_value, count),
                           IR_NEW(ir, ir_value, count)};
    for (ir_value value = 0; value < count; value++) {
        if (ir_at(ir, value)->op == IR_UPDATE) {
            live.update[ir_at(ir, value)->args[0]] = value;
        }
    }
    // A loop stays even if nothing uses it: whether it ends must not depend on that.
    for (ir_value value = 0; value < count; value++) {
        const ir_op op = ir_at(ir, value)->op;
        if (op == IR_OUTPUT || op == IR_STORE || op == IR_LOOP || op == IR_LOOP_TEST ||
            op == IR_END_LOOP || op == IR_SCATTER) {
            mark_needed(&live, value);
        }
    }
    choose_short_cuts(&live);
    for (ir_value value = 0; value < count; value++) {
        ir_instruction *at = ir_at(ir, value);
        if (!live.needed[at->op == IR_END_IF ? at->region : value]) {
            at->op = IR_NOTHING;
        }
    }
}

void plumb_ir_finish(ir_function *ir)
{
    if (!ir->optimise) {
        return;
    }
    plumb_ir_drop_zero_sums(ir);
    settle_rates(ir);
    drop_uniform_loop_masks(ir);
    remove_unneeded(ir);
    plumb_ir_fuse(ir);
}
