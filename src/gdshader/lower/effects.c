// Finds what a loop may change, before it is lowered.
#include "gdshader/front/writes.h"
#include "gdshader/lower/lower.h"

static void note_write(lowering *l, const gd_expr *target, lower_effects *effects)
{
    while (target->kind != GD_EXPR_VARIABLE && target->kind != GD_EXPR_BUILTIN) {
        target = target->operands[0];
    }
    const int first = target->kind == GD_EXPR_BUILTIN ? l->slot_of_builtin[target->builtin]
                                                      : l->slot_of_variable[target->variable->id];
    effects->writes_any = true;
    if (effects->writes && first != NO_SLOT) {
        const int count = gd_type_components(target->type);
        plumb_ir_spend(l->ir, count / 64);
        memset(effects->writes + first, true, count);
    }
}

// A function can change nothing but its arguments and whether the pixel is discarded.
static void scan_expr(lowering *l, const gd_expr *expr, lower_effects *effects)
{
    if (!expr) {
        return;
    }
    plumb_ir_spend(l->ir, 1);
    effects->discards |= expr->kind == GD_EXPR_CALL && expr->function->discards;
    for (int i = 0; i < expr->operand_count; i++) {
        if (gd_writes_operand(expr, i)) {
            note_write(l, expr->operands[i], effects);
        }
        scan_expr(l, expr->operands[i], effects);
    }
}

// `nested` says that a `break` belongs to an inner loop or switch.
static void scan_statements(lowering *l, const gd_stmt *stmt, bool nested, lower_effects *effects)
{
    for (; stmt; stmt = stmt->next) {
        plumb_ir_spend(l->ir, 1);
        effects->breaks |= stmt->kind == GD_STMT_BREAK && !nested;
        effects->returns |= stmt->kind == GD_STMT_RETURN;
        effects->discards |= stmt->kind == GD_STMT_DISCARD;
        if (stmt->kind == GD_STMT_DECLARE) {
            scan_expr(l, stmt->variable->initial, effects);
            l->slot_of_variable[stmt->variable->id] = NO_SLOT;
        }
        const bool catches = stmt->kind == GD_STMT_FOR || stmt->kind == GD_STMT_WHILE ||
                             stmt->kind == GD_STMT_DO || stmt->kind == GD_STMT_SWITCH;
        scan_statements(l, stmt->init, nested, effects);
        scan_expr(l, stmt->expr, effects);
        scan_expr(l, stmt->step, effects);
        scan_statements(l, stmt->body, nested || catches, effects);
        scan_statements(l, stmt->otherwise, nested, effects);
    }
}

lower_effects plumb_lower_effects_of_loop(lowering *l, const gd_stmt *loop)
{
    plumb_ir_spend(l->ir, l->slot_count / 8);
    lower_effects effects = {.writes = IR_NEW(l->ir, bool, l->slot_count)};
    scan_expr(l, loop->expr, &effects);
    scan_expr(l, loop->step, &effects);
    scan_statements(l, loop->body, false, &effects);
    effects.writes[SLOT_DISCARDED] = effects.discards;
    memset(effects.writes + SLOT_WATCHED, l->watched != PLUMB_NO_VALUE, FIXED_SLOTS - SLOT_WATCHED);
    memset(effects.writes + l->returned, effects.returns, 1 + l->result_size);
    return effects;
}

bool plumb_lower_has_effects(lowering *l, const gd_expr *expr)
{
    lower_effects effects = {0};
    scan_expr(l, expr, &effects);
    return effects.writes_any || effects.discards;
}
