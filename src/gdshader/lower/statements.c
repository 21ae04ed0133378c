#include "gdshader/lower/lower.h"
#include "gdshader/trace/hooks.h"

void plumb_lower_descend(lowering *l, const gd_place *place)
{
    l->ir->place = place;
    plumb_ir_spend(l->ir, 1);
    if (++l->depth > LOWER_MAX_DEPTH) {
        plumb_ir_fail(l->ir, PLUMB_ERROR_LIMIT,
                      "calls, statements and expressions nest more than %d deep here",
                      LOWER_MAX_DEPTH);
    }
}

static void lower_if(lowering *l, const gd_stmt *stmt)
{
    const ir_value condition = plumb_lower_expr(l, stmt->expr)[0];
    if (ir_is_constant(l->ir, condition)) {
        plumb_lower_block(l, condition == IR_ZERO ? stmt->otherwise : stmt->body);
        return;
    }
    lower_branch branch = plumb_lower_open(l, condition);
    plumb_lower_block(l, stmt->body);
    l->ir->place = &stmt->place;
    if (stmt->otherwise) {
        plumb_lower_otherwise(l, &branch);
        plumb_lower_block(l, stmt->otherwise);
        l->ir->place = &stmt->place;
    }
    plumb_lower_close(l, &branch);
}

static ir_value matches_case(ir_function *ir, const gd_stmt *cases, const gd_stmt *one,
                             ir_value selector)
{
    if (!one->is_default) {
        return OP(INT_EQUAL, selector, WORD(one->label.u));
    }
    ir_value any = IR_ZERO;
    for (const gd_stmt *other = cases; other; other = other->next) {
        if (!other->is_default) {
            any = OP(OR, any, matches_case(ir, cases, other, selector));
        }
    }
    return OP(NOT, any);
}

// Gives the lanes that fall into the next case.
static ir_value lower_case(lowering *l, const gd_stmt *one, ir_value entering)
{
    ir_function *ir = l->ir;
    if (entering == IR_ZERO || !one->body) {
        return entering;
    }
    const lower_branch branch = plumb_lower_open(l, entering);
    l->slots[SLOT_SKIPPING] = IR_ZERO;
    l->broken = plumb_lower_push_slots(l, 1);
    plumb_lower_block(l, one->body);
    const ir_value jumped = l->slots[SLOT_SKIPPING];
    l->slots[SLOT_SKIPPING] = OP(SELECT, l->slots[l->broken], IR_ZERO, jumped);
    l->slot_count = l->broken;
    plumb_lower_close(l, &branch);
    return OP(AND, entering, OP(NOT, jumped));
}

static void lower_switch(lowering *l, const gd_stmt *stmt)
{
    ir_function *ir = l->ir;
    const ir_value selector = plumb_lower_expr(l, stmt->expr)[0];
    const int outer_broken = l->broken;
    ir_value falling = IR_ZERO;
    for (const gd_stmt *one = stmt->body; one; one = one->next) {
        ir->place = &one->place;
        falling = lower_case(l, one, OP(OR, falling, matches_case(ir, stmt->body, one, selector)));
    }
    l->broken = outer_broken;
}

static void lower_return(lowering *l, const gd_stmt *stmt)
{
    if (stmt->expr) {
        const ir_value *result = plumb_lower_expr(l, stmt->expr);
        memcpy(l->slots + l->returned + 1, result, l->result_size * sizeof *result);
    }
    l->slots[l->returned] = IR_TRUE;
    l->slots[SLOT_SKIPPING] = IR_TRUE;
}

static void lower_statement(lowering *l, const gd_stmt *stmt)
{
    switch (stmt->kind) {
    case GD_STMT_EXPR:
        plumb_lower_expr(l, stmt->expr);
        break;
    case GD_STMT_DECLARE: {
        const gd_expr *initial = stmt->variable->initial;
        plumb_lower_declare(l, stmt->variable, initial ? plumb_lower_expr(l, initial) : NULL);
        break;
    }
    case GD_STMT_BLOCK:
    case GD_STMT_CASE:
        plumb_lower_block(l, stmt->body);
        break;
    case GD_STMT_IF:
        lower_if(l, stmt);
        break;
    case GD_STMT_FOR:
    case GD_STMT_WHILE:
    case GD_STMT_DO: {
        const int scope = l->slot_count;
        for (const gd_stmt *init = stmt->init; init; init = init->next) {
            lower_statement(l, init);
        }
        plumb_lower_loop(l, stmt, scope);
        l->slot_count = scope;
        break;
    }
    case GD_STMT_SWITCH:
        lower_switch(l, stmt);
        break;
    case GD_STMT_BREAK:
        l->slots[l->broken] = IR_TRUE;
        l->slots[SLOT_SKIPPING] = IR_TRUE;
        break;
    case GD_STMT_CONTINUE:
        l->slots[SLOT_SKIPPING] = IR_TRUE;
        break;
    case GD_STMT_RETURN:
        lower_return(l, stmt);
        break;
    case GD_STMT_DISCARD:
        // The lane goes on as a helper, so that its quad keeps its derivatives.
        l->slots[SLOT_DISCARDED] = IR_TRUE;
        break;
    }
}

// The branch around the statements that follow a jump which only some lanes take.
typedef struct guard {
    lower_branch branch;
    const struct guard *outer;
} guard;

void plumb_lower_block(lowering *l, const gd_stmt *first)
{
    const int scope = l->slot_count;
    const guard *guards = NULL;
    for (const gd_stmt *stmt = first; stmt && l->slots[SLOT_SKIPPING] != IR_TRUE;
         stmt = stmt->next) {
        plumb_lower_descend(l, &stmt->place);
        if (l->slots[SLOT_SKIPPING] != IR_ZERO) {
            guard *added = IR_NEW(l->ir, guard, 1);
            *added = (guard){plumb_lower_open(l, IR_EMIT(l->ir, IR_NOT, l->slots[SLOT_SKIPPING])),
                             guards};
            added->branch.count = scope;
            guards = added;
            l->slots[SLOT_SKIPPING] = IR_ZERO;
        }
        if (l->tracing) {
            plumb_trace_statement(l, stmt);
        }
        lower_statement(l, stmt);
        lower_ascend(l);
    }
    for (; guards; guards = guards->outer) {
        plumb_lower_close(l, &guards->branch);
    }
    l->slot_count = scope;
}

ir_value *plumb_lower_body(lowering *l, const gd_function *function)
{
    const int outer_returned = l->returned;
    const int outer_size = l->result_size;
    l->result_size = function->result.base == GD_VOID ? 0 : gd_type_components(function->result);
    l->returned = plumb_lower_push_slots(l, 1 + l->result_size);
    plumb_lower_leave_unset(l, l->returned + 1, l->result_size);
    plumb_lower_block(l, function->body);
    ir_value *result = lower_copy_values(l, l->slots + l->returned + 1, l->result_size);
    l->slots[SLOT_SKIPPING] = IR_ZERO;
    l->slot_count = l->returned;
    l->returned = outer_returned;
    l->result_size = outer_size;
    return result;
}
