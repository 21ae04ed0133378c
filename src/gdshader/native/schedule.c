// A CPU looks only a few dozen instructions ahead, and a shader's text finishes one chain of
// operations before it starts the next. Weaving nearby chains together gives it more to overlap.
#include "gdshader/native/x86.h"

enum {
    // Looking further needs more registers than it gains.
    LOOKAHEAD = 64,
    // Time is counted in instructions.
    TURNS_IN_A_CYCLE = 4,
    ADDITION_CYCLES = 3,
};

#define NOT_YET UINT32_MAX

static uint32_t earliest_turn(const x86_value *value, const uint32_t *done_by, uint32_t now)
{
    for (int i = 0; i < value->op.operands; i++) {
        now = done_by[value->args[i]] > now ? done_by[value->args[i]] : now;
    }
    return now;
}

// Moves the first of the next few values that can start soonest to the front, again and again.
static void weave(ir_function *ir, const x86_value *values, size_t value_count, uint32_t *order,
                  uint32_t count)
{
    uint32_t *done_by = IR_NEW(ir, uint32_t, value_count);
    for (uint32_t turn = 0; turn < count; turn++) {
        done_by[order[turn]] = NOT_YET;
    }
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t best = turn;
        uint32_t soonest = NOT_YET;
        for (uint32_t i = turn; i < count && i < turn + LOOKAHEAD && soonest > turn; i++) {
            const uint32_t start = earliest_turn(&values[order[i]], done_by, turn);
            best = start < soonest ? i : best;
            soonest = start < soonest ? start : soonest;
        }
        const uint32_t value = order[best];
        memmove(&order[turn + 1], &order[turn], (best - turn) * sizeof *order);
        order[turn] = value;
        done_by[value] = soonest + TURNS_IN_A_CYCLE * (ADDITION_CYCLES + values[value].op.slowness);
    }
}

// Each store goes as soon as its argument is known, and what it replaces has been read.
static uint32_t *with_stores(ir_function *ir, const x86_value *values, size_t value_count,
                             const uint32_t *order, uint32_t count)
{
    uint32_t *settled_in = IR_NEW(ir, uint32_t, value_count); // a turn
    for (uint32_t turn = 0; turn < count; turn++) {
        const x86_value *value = &values[order[turn]];
        settled_in[order[turn]] = turn;
        for (int i = 0; i < value->op.operands; i++) {
            if (values[value->args[i]].op.operands == 0) {
                settled_in[value->args[i]] = turn;
            }
        }
    }
    uint32_t *first_store = IR_NEW(ir, uint32_t, count + 1); // after each turn
    uint32_t *next_store = IR_NEW(ir, uint32_t, value_count);
    for (uint32_t value = 1; value < value_count; value++) {
        if (values[value].is_store) {
            const int turn = plumb_greater((int)settled_in[values[value].args[0]],
                                           (int)settled_in[values[value].replaces]);
            next_store[value] = first_store[turn];
            first_store[turn] = value;
        }
    }
    uint32_t *all = IR_NEW(ir, uint32_t, value_count);
    for (uint32_t turn = 0, length = 0; turn < count; turn++) {
        all[length++] = order[turn];
        for (uint32_t store = first_store[turn]; store != 0; store = next_store[store]) {
            all[length++] = store;
        }
    }
    return all;
}

uint32_t *plumb_x86_schedule(ir_function *ir, const x86_value *values, size_t count)
{
    uint32_t *order = IR_NEW(ir, uint32_t, count);
    uint32_t computed = 0;
    for (uint32_t value = 1; value < count; value++) {
        if (values[value].op.operands > 0 && !values[value].is_store) {
            order[computed++] = value;
        }
    }
    weave(ir, values, count, order, computed);
    return with_stores(ir, values, count, order, computed);
}
