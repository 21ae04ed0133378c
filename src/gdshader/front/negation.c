// Godot 4.6 loses a minus sign in two places, and its pictures show it. When it writes GLSL, it
// leaves out a minus before text that starts with one. And a negated literal that is a whole branch
// of ?: is negated twice, which the first habit undoes only for scalars.
#include "gdshader/front/parser.h"

static bool is_negation(const gd_expr *expr)
{
    return expr->kind == GD_EXPR_UNARY && expr->op == GD_OP_NEGATE && !expr->is_literal;
}

static bool is_written_with_minus(const gd_expr *expr)
{
    expr = plumb_gd_root(expr);
    if (expr->kind == GD_EXPR_LITERAL) {
        return expr->type.base != GD_UINT && expr->literal.i < 0;
    }
    return is_negation(expr) || (expr->kind == GD_EXPR_UNARY && expr->op == GD_OP_PRE_DECREMENT);
}

const gd_expr *plumb_gd_settle_operand(gd_parser *parser, const gd_expr *operand)
{
    if (!is_negation(operand)) {
        return operand;
    }
    const gd_expr *inner = plumb_gd_settle_operand(parser, operand->operands[0]);
    return is_written_with_minus(inner) ? inner : operand;
}

static const gd_scalar *negated_components(gd_parser *parser, const gd_expr *literal)
{
    gd_scalar *result = GD_NEW(parser->context, gd_scalar, literal->type.rows);
    for (int i = 0; i < literal->type.rows; i++) {
        if (literal->type.base == GD_FLOAT) {
            result[i].f = -literal->known[i].f;
        } else {
            result[i].u = 0 - literal->known[i].u;
        }
    }
    return result;
}

// The literal that a chain of negations amounts to, or NULL if it ends in something else.
static const gd_expr *as_literal(gd_parser *parser, const gd_expr *expr)
{
    if (!is_negation(expr)) {
        return expr->is_literal ? expr : NULL;
    }
    const gd_expr *inner = as_literal(parser, expr->operands[0]);
    if (!inner) {
        return NULL;
    }
    const gd_scalar *components = negated_components(parser, inner);
    if (expr->type.rows == 1) {
        return plumb_gd_literal(parser, expr->type.base, *components, expr->place);
    }
    gd_expr *vector = plumb_gd_new_expr(parser, GD_EXPR_UNARY, expr->type, expr->place, &inner, 1);
    vector->op = GD_OP_NEGATE;
    vector->known = components;
    vector->is_literal = true;
    return vector;
}

const gd_expr *plumb_gd_settle_whole(gd_parser *parser, const gd_expr *whole)
{
    const gd_expr *literal = as_literal(parser, whole);
    return literal ? literal : plumb_gd_settle_operand(parser, whole);
}

const gd_expr *plumb_gd_settle_branch(gd_parser *parser, const gd_expr *branch)
{
    const gd_expr *literal = is_negation(branch) ? as_literal(parser, branch) : NULL;
    return plumb_gd_settle_operand(
        parser, literal ? plumb_gd_unary(parser, GD_OP_NEGATE, literal, branch->place) : branch);
}
