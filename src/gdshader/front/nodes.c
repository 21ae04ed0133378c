// Builds expression nodes, and converts the literals that Godot converts.
#include "gdshader/front/parser.h"

gd_expr *plumb_gd_new_expr(gd_parser *parser, gd_expr_kind kind, gd_type type, gd_place place,
                           const gd_expr *const *operands, size_t count)
{
    gd_expr *expr = GD_NEW(parser->context, gd_expr, 1);
    *expr = (gd_expr){.kind = kind,
                      .type = type,
                      .place = place,
                      .id = parser->shader->expr_count++,
                      .operand_count = (int)count,
                      .height = 1,
                      .is_constant = true};
    const gd_expr **copies = count > 0 ? GD_NEW(parser->context, const gd_expr *, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        copies[i] = operands[i];
        expr->is_constant &= operands[i]->is_constant;
        expr->height = operands[i]->height < expr->height ? expr->height : operands[i]->height + 1;
    }
    expr->operands = copies;
    if (expr->height > GD_MAX_EXPR_HEIGHT) {
        GD_FAIL_LIMIT(parser->context, place, "the expression chains more than %d operations",
                      GD_MAX_EXPR_HEIGHT);
    }
    return expr;
}

const gd_expr *plumb_gd_literal(gd_parser *parser, gd_base base, gd_scalar value, gd_place place)
{
    gd_expr *expr =
        plumb_gd_new_expr(parser, GD_EXPR_LITERAL, gd_scalar_type(base), place, NULL, 0);
    expr->literal = value;
    expr->known = &expr->literal;
    expr->is_literal = true;
    return expr;
}

bool plumb_gd_converts(const gd_expr *value, gd_type type)
{
    if (gd_type_equal(value->type, type)) {
        return true;
    }
    return value->is_literal && gd_is_integer_scalar(value->type) &&
           (gd_is_scalar(type, GD_FLOAT) || (gd_is_integer_scalar(type) && value->known->i >= 0));
}

const gd_expr *plumb_gd_convert(gd_parser *parser, const gd_expr *value, gd_type type)
{
    if (gd_type_equal(value->type, type)) {
        return value;
    }
    gd_scalar converted = *value->known;
    if (type.base == GD_FLOAT) {
        converted.f = value->type.base == GD_INT ? (float)converted.i : (float)converted.u;
    }
    return plumb_gd_literal(parser, type.base, converted, value->place);
}

void plumb_gd_require_type(gd_parser *parser, const gd_expr *value, gd_type type, const char *what)
{
    if (!gd_type_equal(value->type, type)) {
        GD_REJECT(parser, value->place, "%s needs %s, not %s%s", what, GD_TYPE_NAME(type),
                  GD_TYPE_NAME(value->type),
                  plumb_gd_converts(value, type) ? "; Godot converts no number here" : "");
    }
}

const char *plumb_gd_list_types(gd_parser *parser, const gd_operands *values)
{
    const char *list = "";
    for (size_t i = 0; i < values->count; i++) {
        if (i == 16) {
            return GD_FORMAT(parser->context, "%s, ...", list);
        }
        list = GD_FORMAT(parser->context, "%s%s%s", list, i > 0 ? ", " : "",
                         GD_TYPE_NAME(values->items[i]->type));
    }
    return list;
}
