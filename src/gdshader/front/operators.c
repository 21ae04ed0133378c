// The types that operators take and give, and the values that Godot's parser works out for them.
#include "gdshader/front/parser.h"

const char *plumb_gd_operator_text(gd_operator op)
{
    static const char *const texts[] = {
        "",  "+",  "-", "*",  "/",  "%",  "<<", ">>", "&", "|",  "^",  "==", "!=",
        "<", "<=", ">", ">=", "&&", "||", "-",  "!",  "~", "++", "--", "++", "--",
    };
    return texts[op];
}

static bool is_integer(gd_type type)
{
    return (type.base == GD_INT || type.base == GD_UINT) && type.array_length == 0;
}

static bool is_number(gd_type type)
{
    return is_integer(type) || (type.base == GD_FLOAT && type.array_length == 0);
}

// Whether an operator with `a` on its left gives a's type.
static bool keeps_left_type(gd_operator op, gd_type a, gd_type b)
{
    if (!(op <= GD_OP_DIV ? is_number(a) : is_integer(a))) {
        return false;
    }
    return gd_type_equal(a, b) || gd_is_scalar(b, a.base) ||
           (op == GD_OP_MUL && a.base == GD_FLOAT && a.rows > 1 &&
            gd_type_equal(b, gd_matrix_type(a.rows)));
}

// GD_VOID if the operator does not take these.
static gd_type binary_type(gd_operator op, gd_type a, gd_type b)
{
    const gd_type none = gd_scalar_type(GD_VOID), truth = gd_scalar_type(GD_BOOL);
    const bool same = gd_type_equal(a, b);
    switch (op) {
    case GD_OP_EQUAL:
    case GD_OP_NOT_EQUAL:
        return same && a.array_length == 0 && a.base != GD_VOID && a.base != GD_SAMPLER ? truth
                                                                                        : none;
    case GD_OP_LESS:
    case GD_OP_LESS_EQUAL:
    case GD_OP_GREATER:
    case GD_OP_GREATER_EQUAL:
        return same && is_number(a) && a.rows == 1 ? truth : none;
    case GD_OP_AND:
    case GD_OP_OR:
        return same && gd_is_scalar(a, GD_BOOL) ? truth : none;
    case GD_OP_BIT_AND:
    case GD_OP_BIT_OR:
    case GD_OP_BIT_XOR:
        return same && is_integer(a) ? a : none;
    default:
        if (keeps_left_type(op, a, b)) {
            return a;
        }
        return op <= GD_OP_DIV && keeps_left_type(op, b, a) ? b : none;
    }
}

static _Noreturn void fail_operands(gd_parser *parser, gd_operator op, const char *suffix,
                                    const gd_expr *a, const gd_expr *b, gd_place place)
{
    const bool mixed = is_number(a->type) && is_number(b->type) && a->type.base != b->type.base;
    GD_REJECT(parser, place, "'%s%s' cannot take %s and %s%s", plumb_gd_operator_text(op), suffix,
              GD_TYPE_NAME(a->type), GD_TYPE_NAME(b->type),
              mixed ? "; Godot converts no number here (a float is 2.0, a uint 2u)" : "");
}

static float fold_floats(gd_operator op, float a, float b)
{
    switch (op) {
    case GD_OP_ADD:
        return a + b;
    case GD_OP_SUB:
        return a - b;
    case GD_OP_MUL:
        return a * b;
    default:
        return a / b;
    }
}

// In 64 bits nothing overflows but a product, whose low bits are right all the same.
static uint32_t fold_integers(gd_operator op, int64_t a, int64_t b)
{
    switch (op) {
    case GD_OP_ADD:
        return (uint32_t)(a + b);
    case GD_OP_SUB:
        return (uint32_t)(a - b);
    case GD_OP_MUL:
        return (uint32_t)a * (uint32_t)b;
    case GD_OP_DIV:
        return (uint32_t)(a / b);
    case GD_OP_MOD:
        return (uint32_t)(a % b);
    case GD_OP_SHIFT_LEFT:
        return (uint32_t)a << (b & 31);
    case GD_OP_SHIFT_RIGHT:
        return (uint32_t)(a >> (b & 31));
    case GD_OP_BIT_AND:
        return (uint32_t)(a & b);
    case GD_OP_BIT_OR:
        return (uint32_t)(a | b);
    default:
        return (uint32_t)(a ^ b);
    }
}

static int64_t known_integer(const gd_expr *expr)
{
    return expr->type.base == GD_INT ? (int64_t)expr->known->i : (int64_t)expr->known->u;
}

static const gd_scalar *fold_binary(gd_parser *parser, const gd_expr *expr)
{
    const gd_expr *a = expr->operands[0], *b = expr->operands[1];
    if (!a->known || !b->known || !is_number(expr->type) || expr->type.rows > 1) {
        return NULL;
    }
    const bool divides = expr->op == GD_OP_DIV || expr->op == GD_OP_MOD;
    if (divides && is_integer(b->type) && b->known->u == 0) {
        if (!parser->skips_folding) {
            GD_REJECT(parser, expr->place, "division by zero");
        }
        return NULL;
    }
    gd_scalar *result = GD_NEW(parser->context, gd_scalar, 1);
    if (expr->type.base == GD_FLOAT) {
        result->f = fold_floats(expr->op, a->known->f, b->known->f);
    } else {
        result->u = fold_integers(expr->op, known_integer(a), known_integer(b));
    }
    return result;
}

static void check_is_no_assignment(gd_parser *parser, const gd_expr *operand)
{
    if (plumb_gd_root(operand)->kind == GD_EXPR_ASSIGN) {
        plumb_gd_reject_if_used(parser, operand->place,
                                "Godot drops the brackets around an assignment inside an "
                                "expression; make it a statement of its own");
    }
}

static bool unary_takes(gd_operator op, gd_type type)
{
    if (op == GD_OP_NOT) {
        return gd_is_scalar(type, GD_BOOL);
    }
    return op == GD_OP_BIT_NOT ? is_integer(type) : is_number(type) && type.columns == 1;
}

const gd_expr *plumb_gd_unary(gd_parser *parser, gd_operator op, const gd_expr *a, gd_place place)
{
    if (!unary_takes(op, a->type)) {
        GD_REJECT(parser, place, "'%s' cannot take %s", plumb_gd_operator_text(op),
                  GD_TYPE_NAME(a->type));
    }
    if (op >= GD_OP_PRE_INCREMENT) {
        plumb_gd_assign_to(parser, a);
    }
    check_is_no_assignment(parser, a);
    gd_expr *expr = plumb_gd_new_expr(parser, GD_EXPR_UNARY, a->type, place, &a, 1);
    expr->op = op;
    return expr;
}

const gd_expr *plumb_gd_binary(gd_parser *parser, gd_operator op, const gd_expr *a,
                               const gd_expr *b, gd_place place)
{
    const gd_type type = binary_type(op, a->type, b->type);
    if (type.base == GD_VOID) {
        fail_operands(parser, op, "", a, b, place);
    }
    if (a->type.base == GD_STRUCT && !parser->skips_folding) {
        GD_REJECT(parser, place, "comparing structs here crashes Godot 4.6; compare their members");
    }
    check_is_no_assignment(parser, a);
    check_is_no_assignment(parser, b);
    gd_expr *expr =
        plumb_gd_new_expr(parser, GD_EXPR_BINARY, type, place, (const gd_expr *[]){a, b}, 2);
    expr->op = op;
    expr->known = fold_binary(parser, expr);
    return expr;
}

const gd_expr *plumb_gd_assignment(gd_parser *parser, gd_operator op, const gd_expr *target,
                                   const gd_expr *value, gd_place place)
{
    if (op == GD_OP_NONE) {
        plumb_gd_require_type(parser, value, target->type, "the assignment");
    } else if (!keeps_left_type(op, target->type, value->type)) {
        fail_operands(parser, op, "=", target, value, place);
    }
    plumb_gd_assign_to(parser, target);
    gd_expr *expr = plumb_gd_new_expr(parser, GD_EXPR_ASSIGN, target->type, place,
                                      (const gd_expr *[]){target, value}, 2);
    expr->op = op;
    return expr;
}

const gd_expr *plumb_gd_select(gd_parser *parser, const gd_expr *condition, const gd_expr *a,
                               const gd_expr *b)
{
    plumb_gd_require_type(parser, condition, gd_scalar_type(GD_BOOL), "the condition");
    check_is_no_assignment(parser, condition);
    if (!gd_type_equal(a->type, b->type) || a->type.base == GD_SAMPLER) {
        GD_REJECT(parser, a->place, "'?:' cannot choose between %s and %s", GD_TYPE_NAME(a->type),
                  GD_TYPE_NAME(b->type));
    }
    return plumb_gd_new_expr(parser, GD_EXPR_SELECT, a->type, condition->place,
                             (const gd_expr *[]){condition, a, b}, 3);
}
