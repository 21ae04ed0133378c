// What an expression assigns to.
#ifndef PLUMB_GDSHADER_FRONT_WRITES_H
#define PLUMB_GDSHADER_FRONT_WRITES_H

#include "gdshader/front/tree.h"

// The expression left when every index, member and swizzle is taken off.
const gd_expr *plumb_gd_root(const gd_expr *expr);

static inline bool gd_writes_operand(const gd_expr *expr, int index)
{
    switch (expr->kind) {
    case GD_EXPR_ASSIGN:
        return index == 0;
    case GD_EXPR_UNARY:
        return expr->op >= GD_OP_PRE_INCREMENT;
    case GD_EXPR_INTRINSIC:
        return plumb_gd_intrinsic_writes(expr->intrinsic, index);
    case GD_EXPR_CALL:
        return expr->function->parameters[index]->direction != GD_IN;
    default:
        return false;
    }
}

#endif
