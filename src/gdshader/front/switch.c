// The switch statement, whose cases end where Godot takes them to end.
#include "gdshader/front/parser.h"

static gd_scalar parse_label(gd_parser *parser, gd_type type)
{
    const bool negated = gd_accept(parser, "-");
    const gd_token token = plumb_gd_advance(parser);
    const gd_expr *label = NULL;
    if (token.kind == GD_TOKEN_NUMBER) {
        label = plumb_gd_literal(parser, token.base, token.value, token.place);
    } else if (token.name && token.name->role == GD_ROLE_FREE) {
        label = plumb_gd_mention(parser, &token);
    }
    if (!label || !label->known || !gd_at(parser, ":")) {
        GD_REJECT(parser, token.place, "a case needs a literal or a constant's name, then ':'");
    }
    plumb_gd_require_type(parser, label, type, "the case");
    // Godot heeds the sign only before an int literal.
    const bool is_negative = negated && token.kind == GD_TOKEN_NUMBER && token.base == GD_INT;
    return (gd_scalar){.u = is_negative ? 0 - label->known->u : label->known->u};
}

static void check_is_new(gd_parser *parser, const gd_stmt *earlier, const gd_stmt *added)
{
    for (int count = 1; earlier; earlier = earlier->next, count++) {
        if (earlier->is_default == added->is_default && earlier->label.u == added->label.u) {
            GD_REJECT(parser, added->place, "the switch already has this case, on line %d",
                      earlier->place.line);
        }
        if (count == GD_MAX_CASES) {
            GD_FAIL_LIMIT(parser->context, added->place, "a switch may have %d cases",
                          GD_MAX_CASES);
        }
    }
}

static gd_ending parse_case(gd_parser *parser, gd_type type, gd_statements *cases)
{
    gd_stmt *stmt = plumb_gd_new_stmt(parser, GD_STMT_CASE, parser->token.place);
    stmt->is_default = gd_accept(parser, "default");
    if (!stmt->is_default) {
        plumb_gd_expect(parser, "case");
        stmt->label = parse_label(parser, type);
    }
    plumb_gd_expect(parser, ":");
    check_is_new(parser, cases->first, stmt);
    plumb_gd_append(cases, stmt);

    gd_statements body = {0};
    parser->left_braces_open = false;
    plumb_gd_open_scope(parser);
    const gd_ending ending = plumb_gd_parse_statements(parser, &body, !stmt->is_default);
    plumb_gd_close_scope(parser);
    stmt->body = body.first;
    return ending;
}

// Godot takes whatever follows the last case for the switch's closing brace.
static void parse_end(gd_parser *parser, gd_ending ending, const gd_stmt *last_case)
{
    if (ending == GD_ENDS_AT_BRACE && !parser->left_braces_open) {
        if (!gd_accept(parser, ";")) {
            GD_REJECT(parser, last_case->place,
                      "Godot needs the last case to end in 'break' or 'return'");
        }
    } else if (!gd_accept(parser, "}")) {
        GD_REJECT(parser, parser->token.place,
                  "Godot ends a case at its first 'break' or 'return', even one in braces, so "
                  "nothing may follow; 'if (c) break;' without braces works");
    }
}

void plumb_gd_parse_switch(gd_parser *parser, gd_stmt *stmt)
{
    plumb_gd_expect(parser, "(");
    stmt->expr = plumb_gd_parse_expression(parser);
    if (!gd_is_integer_scalar(stmt->expr->type)) {
        GD_REJECT(parser, stmt->place, "a switch needs an int or a uint, not %s",
                  GD_TYPE_NAME(stmt->expr->type));
    }
    plumb_gd_expect(parser, ")");
    plumb_gd_expect(parser, "{");

    const gd_flow outer = parser->flow;
    const bool outer_left_braces_open = parser->left_braces_open;
    parser->flow = (gd_flow){.can_break = true, .in_case = true};
    gd_statements cases = {0};
    gd_ending ending;
    do {
        ending = parse_case(parser, stmt->expr->type, &cases);
    } while (gd_at(parser, "case") || gd_at(parser, "default"));
    parse_end(parser, ending, cases.last);
    stmt->body = cases.first;
    parser->flow = outer;
    parser->left_braces_open = outer_left_braces_open;
}
