// Parts of a value: elements, columns, components, members, and an array's length.
#include "gdshader/front/parser.h"

static void check_index_range(gd_parser *parser, const gd_expr *index, gd_type owner, int count)
{
    if (!index->known || index->known->u < (uint32_t)count) {
        return;
    }
    const char *cause = GD_FORMAT(parser->context, "index %d is outside %s, which has 0 to %d",
                                  index->known->i, GD_TYPE_NAME(owner), count - 1);
    if (index->is_literal) {
        GD_REJECT(parser, index->place, "%s", cause);
    }
    plumb_gd_reject_if_used(parser, index->place, "%s", cause);
}

const gd_expr *plumb_gd_parse_index(gd_parser *parser, const gd_expr *owner)
{
    const gd_place place = parser->previous;
    const gd_type whole = owner->type;
    if (whole.array_length == 0 && whole.rows == 1) {
        GD_REJECT(parser, place, "%s cannot be indexed", GD_TYPE_NAME(whole));
    }
    const gd_expr *index = plumb_gd_parse_expression(parser);
    plumb_gd_expect(parser, "]");
    if (!gd_is_integer_scalar(index->type)) {
        GD_REJECT(parser, place, "an index is an int or a uint, not %s", GD_TYPE_NAME(index->type));
    }
    check_index_range(parser, index, whole,
                      whole.array_length > 0 ? whole.array_length : whole.rows);
    const gd_type part = whole.array_length > 0
                             ? gd_element_type(whole)
                             : gd_vector_type(whole.base, whole.columns > 1 ? whole.rows : 1);
    return plumb_gd_new_expr(parser, GD_EXPR_INDEX, part, place, (const gd_expr *[]){owner, index},
                             2);
}

static const gd_expr *array_length(gd_parser *parser, const gd_expr *array, const gd_token *name)
{
    if (!gd_is(name, "length")) {
        GD_REJECT(parser, name->place, "an array has only length(), not '%s'", name->text);
    }
    plumb_gd_expect(parser, "(");
    plumb_gd_expect(parser, ")");
    // Godot reads all that follows as part of the call, and finds no variables there.
    parser->after_length = true;
    gd_expr *length =
        plumb_gd_new_expr(parser, GD_EXPR_LITERAL, gd_scalar_type(GD_INT), name->place, NULL, 0);
    length->literal.i = array->type.array_length;
    return length;
}

static const gd_expr *struct_member(gd_parser *parser, const gd_expr *owner, const gd_token *name)
{
    const gd_struct *structure = owner->type.structure;
    for (int i = 0; i < structure->member_count; i++) {
        const gd_member *member = &structure->members[i];
        // Both are the text of a gd_name, which exists once.
        if (member->name == name->text) {
            gd_expr *expr =
                plumb_gd_new_expr(parser, GD_EXPR_MEMBER, member->type, name->place, &owner, 1);
            expr->member = member;
            return expr;
        }
    }
    plumb_suggestion suggestion = {.typed = name->text};
    for (int i = 0; i < structure->member_count; i++) {
        plumb_suggestion_consider(&suggestion, structure->members[i].name);
    }
    GD_REJECT(parser, name->place, "%s has no member '%s'%s", structure->name, name->text,
              plumb_gd_advice(parser->context, &suggestion));
}

static bool read_swizzle(const char *letters, const char *set, int rows, uint8_t out[4])
{
    for (int i = 0; letters[i]; i++) {
        const char *found = memchr(set, letters[i], (size_t)rows);
        if (!found || i == 4) {
            return false;
        }
        out[i] = (uint8_t)(found - set);
    }
    return true;
}

static const gd_expr *swizzle(gd_parser *parser, const gd_expr *owner, const gd_token *name)
{
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    const gd_type whole = owner->type;
    gd_expr *expr = plumb_gd_new_expr(parser, GD_EXPR_SWIZZLE,
                                      gd_vector_type(whole.base, (int)name->name->length),
                                      name->place, &owner, 1);
    for (size_t i = 0; i < PLUMB_COUNT(sets) && whole.rows > 1 && whole.columns == 1; i++) {
        if (read_swizzle(name->text, sets[i], whole.rows, expr->swizzle)) {
            return expr;
        }
    }
    GD_REJECT(parser, name->place, "%s has no '.%s'", GD_TYPE_NAME(whole), name->text);
}

const gd_expr *plumb_gd_parse_member(gd_parser *parser, const gd_expr *owner)
{
    const gd_token name = plumb_gd_expect_name(parser);
    if (owner->type.array_length > 0) {
        return array_length(parser, owner, &name);
    }
    return owner->type.base == GD_STRUCT ? struct_member(parser, owner, &name)
                                         : swizzle(parser, owner, &name);
}
