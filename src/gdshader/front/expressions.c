// The grammar of expressions.
#include "gdshader/front/parser.h"

#include <math.h>

// Godot writes a literal into its GLSL with 14 decimal places. Only tiny ones lose bits by that.
static float as_written_to_glsl(float value)
{
    if (value >= 1e-3f) {
        return value;
    }
    return (float)((double)(int64_t)((double)value * 1e14 + 0.5) / 1e14);
}

static const gd_expr *parse_number(gd_parser *parser)
{
    gd_token number = plumb_gd_advance(parser);
    if (number.base == GD_FLOAT && !parser->in_uniform_default) {
        if (isinf(number.value.f)) {
            plumb_gd_reject_if_used(parser, number.place, "%.40s is too large for a float",
                                    number.text);
        }
        number.value.f = as_written_to_glsl(number.value.f);
    }
    return plumb_gd_literal(parser, number.base, number.value, number.place);
}

static const gd_expr *parse_named(gd_parser *parser)
{
    const gd_token next = plumb_gd_peek(parser);
    if (gd_is(&next, "(")) {
        return gd_at_type(parser) ? plumb_gd_parse_constructor(parser)
                                  : plumb_gd_parse_call(parser);
    }
    const gd_token name = plumb_gd_advance(parser);
    return plumb_gd_mention(parser, &name);
}

static const gd_expr *parse_primary(gd_parser *parser)
{
    const gd_place place = parser->token.place;
    if (parser->token.kind == GD_TOKEN_NUMBER) {
        return parse_number(parser);
    }
    if (gd_at_name(parser)) {
        return parse_named(parser);
    }
    if (gd_at_type(parser) || gd_at(parser, "{")) {
        return plumb_gd_parse_constructor(parser);
    }
    if (gd_accept(parser, "(")) {
        const gd_expr *inner = plumb_gd_parse_expression(parser);
        plumb_gd_expect(parser, ")");
        return inner;
    }
    const bool is_true = gd_accept(parser, "true");
    if (!is_true && !gd_accept(parser, "false")) {
        plumb_gd_fail_expected(parser, "a value");
    }
    return plumb_gd_literal(parser, GD_BOOL, (gd_scalar){.u = is_true}, place);
}

// Takes the next token if it is an operator in that range, and gives GD_OP_NONE if not.
static gd_operator accept_operator(gd_parser *parser, gd_operator first, gd_operator last)
{
    for (gd_operator op = first; op <= last; op++) {
        if (gd_accept(parser, plumb_gd_operator_text(op))) {
            return op;
        }
    }
    return GD_OP_NONE;
}

static const gd_expr *parse_postfix(gd_parser *parser)
{
    for (const gd_expr *expr = parse_primary(parser);;) {
        const gd_operator op = accept_operator(parser, GD_OP_POST_INCREMENT, GD_OP_POST_DECREMENT);
        if (op != GD_OP_NONE) {
            expr = plumb_gd_unary(parser, op, expr, parser->previous);
        } else if (gd_accept(parser, ".")) {
            expr = plumb_gd_parse_member(parser, expr);
        } else if (gd_accept(parser, "[")) {
            expr = plumb_gd_parse_index(parser, expr);
        } else {
            return expr;
        }
    }
}

static const gd_expr *parse_unary(gd_parser *parser)
{
    while (gd_accept(parser, "+")) {
    }
    const gd_place place = parser->token.place;
    const gd_operator op = accept_operator(parser, GD_OP_NEGATE, GD_OP_PRE_DECREMENT);
    if (op == GD_OP_NONE) {
        return parse_postfix(parser);
    }
    plumb_gd_descend(parser);
    const gd_expr *operand = parse_unary(parser);
    parser->depth--;
    return plumb_gd_unary(
        parser, op, op == GD_OP_NEGATE ? operand : plumb_gd_settle_operand(parser, operand), place);
}

// The binary operator that the next token is, or that it is with a '=' after it.
static gd_operator next_operator(const gd_parser *parser, bool assigning)
{
    const char *text = parser->token.text;
    const gd_operator last = assigning ? GD_OP_BIT_XOR : GD_OP_OR;
    for (gd_operator op = GD_OP_ADD; op <= last; op++) {
        const char *spelling = plumb_gd_operator_text(op);
        if (*text == *spelling && strncmp(text, spelling, strlen(spelling)) == 0 &&
            strcmp(text + strlen(spelling), assigning ? "=" : "") == 0) {
            return op;
        }
    }
    return GD_OP_NONE;
}

static int precedence(gd_operator op)
{
    static const int levels[] = {
        [GD_OP_OR] = 1,          [GD_OP_AND] = 2,           [GD_OP_BIT_OR] = 3,
        [GD_OP_BIT_XOR] = 4,     [GD_OP_BIT_AND] = 5,       [GD_OP_EQUAL] = 6,
        [GD_OP_NOT_EQUAL] = 6,   [GD_OP_LESS] = 7,          [GD_OP_LESS_EQUAL] = 7,
        [GD_OP_GREATER] = 7,     [GD_OP_GREATER_EQUAL] = 7, [GD_OP_SHIFT_LEFT] = 8,
        [GD_OP_SHIFT_RIGHT] = 8, [GD_OP_ADD] = 9,           [GD_OP_SUB] = 9,
        [GD_OP_MUL] = 10,        [GD_OP_DIV] = 10,          [GD_OP_MOD] = 10,
    };
    return levels[op];
}

static const gd_expr *parse_binary(gd_parser *parser, int lowest)
{
    const bool length_came_earlier = parser->after_length;
    const gd_expr *left = parse_unary(parser);
    const bool starts_with_length = parser->after_length && !length_came_earlier;
    for (int count = 0;; count++) {
        const gd_operator op = next_operator(parser, false);
        if (precedence(op) < lowest) {
            return left;
        }
        const gd_place place = plumb_gd_advance(parser).place;
        if (starts_with_length && count > 0) {
            plumb_gd_reject_if_used(parser, place,
                                    "Godot cannot compile two operators after length(); put the "
                                    "array's length() in brackets");
        }
        const gd_expr *right = parse_binary(parser, precedence(op) + 1);
        left = plumb_gd_binary(parser, op, plumb_gd_settle_operand(parser, left),
                               plumb_gd_settle_operand(parser, right), place);
    }
}

static const gd_expr *parse_unsettled(gd_parser *parser);

static const gd_expr *parse_assignment(gd_parser *parser, const gd_expr *target, gd_operator op)
{
    const gd_place place = plumb_gd_advance(parser).place;
    // Godot counts a varying as assigned from here on, unless a swizzle picks a part of it.
    const gd_expr *whole = target->kind == GD_EXPR_INDEX ? target->operands[0] : target;
    if (whole->kind == GD_EXPR_VARIABLE && whole->variable->storage == GD_VARYING) {
        plumb_gd_assign_to(parser, target);
    }
    // Only here, and for a struct's member, does Godot read a constructor of an array of structs.
    const bool constructs_array = target->type.array_length > 0 && gd_at_type(parser);
    const gd_expr *value = constructs_array
                               ? plumb_gd_parse_constructor(parser)
                               : plumb_gd_settle_operand(parser, parse_unsettled(parser));
    return plumb_gd_assignment(parser, op, target, value, place);
}

static const gd_expr *parse_branches(gd_parser *parser, const gd_expr *condition)
{
    const gd_expr *a = plumb_gd_settle_branch(parser, parse_unsettled(parser));
    plumb_gd_expect(parser, ":");
    const gd_expr *b = plumb_gd_settle_branch(parser, parse_unsettled(parser));
    return plumb_gd_select(parser, condition, a, b);
}

// Minus signs at its start are left for the caller to settle.
static const gd_expr *parse_unsettled(gd_parser *parser)
{
    plumb_gd_descend(parser);
    const bool after_length = parser->after_length;
    const gd_expr *expr = parse_binary(parser, 1);
    const gd_operator op = next_operator(parser, true);
    if (gd_accept(parser, "?")) {
        expr = parse_branches(parser, expr);
    } else if (op != GD_OP_NONE || gd_at(parser, "=")) {
        expr = parse_assignment(parser, expr, op);
    }
    parser->after_length = after_length;
    parser->skips_folding = false;
    parser->depth--;
    return expr;
}

const gd_expr *plumb_gd_parse_expression(gd_parser *parser)
{
    return plumb_gd_settle_whole(parser, parse_unsettled(parser));
}

gd_operands plumb_gd_parse_list(gd_parser *parser, const char *close)
{
    gd_operands values = {0};
    if (gd_accept(parser, close)) {
        return values;
    }
    do {
        const gd_expr *value = plumb_gd_parse_expression(parser);
        GD_PUSH(parser->context, &values, value);
    } while (gd_accept(parser, ","));
    plumb_gd_expect(parser, close);
    return values;
}
