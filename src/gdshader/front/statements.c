// The grammar of statements.
#include "gdshader/front/parser.h"

static void parse_statement(gd_parser *parser, gd_statements *list);

gd_stmt *plumb_gd_new_stmt(gd_parser *parser, gd_stmt_kind kind, gd_place place)
{
    gd_stmt *stmt = GD_NEW(parser->context, gd_stmt, 1);
    *stmt = (gd_stmt){.kind = kind, .place = place, .id = parser->shader->stmt_count++};
    return stmt;
}

void plumb_gd_append(gd_statements *list, gd_stmt *stmt)
{
    *(list->last ? &list->last->next : &list->first) = stmt;
    list->last = stmt;
}

// The one statement that an if or a loop governs.
static const gd_stmt *parse_governed(gd_parser *parser, bool is_loop)
{
    const gd_flow outer = parser->flow;
    parser->flow.can_break |= is_loop;
    parser->flow.can_continue |= is_loop;
    gd_statements list = {0};
    plumb_gd_open_scope(parser);
    parse_statement(parser, &list);
    plumb_gd_close_scope(parser);
    parser->flow = outer;
    return list.first;
}

static const gd_expr *parse_condition(gd_parser *parser)
{
    const gd_expr *condition = plumb_gd_parse_expression(parser);
    plumb_gd_require_type(parser, condition, gd_scalar_type(GD_BOOL), "the condition");
    return condition;
}

static const gd_expr *parse_while_condition(gd_parser *parser)
{
    plumb_gd_expect(parser, "(");
    const gd_expr *condition = plumb_gd_parse_expression(parser);
    plumb_gd_expect(parser, ")");
    if (!gd_is_scalar(condition->type, GD_BOOL)) {
        plumb_gd_reject_if_used(parser, condition->place, "the condition needs bool, not %s",
                                GD_TYPE_NAME(condition->type));
    }
    return condition;
}

static void parse_block(gd_parser *parser, gd_stmt *stmt)
{
    gd_statements list = {0};
    plumb_gd_open_scope(parser);
    parser->left_braces_open |= plumb_gd_parse_statements(parser, &list, false) == GD_ENDS_AT_JUMP;
    plumb_gd_close_scope(parser);
    stmt->body = list.first;
}

static void parse_if(gd_parser *parser, gd_stmt *stmt)
{
    plumb_gd_expect(parser, "(");
    stmt->expr = parse_condition(parser);
    plumb_gd_expect(parser, ")");
    stmt->body = parse_governed(parser, false);
    if (gd_accept(parser, "else")) {
        stmt->otherwise = parse_governed(parser, false);
    }
}

static void parse_while(gd_parser *parser, gd_stmt *stmt)
{
    stmt->expr = parse_while_condition(parser);
    stmt->body = parse_governed(parser, true);
}

static void parse_do(gd_parser *parser, gd_stmt *stmt)
{
    stmt->body = parse_governed(parser, true);
    plumb_gd_expect(parser, "while");
    stmt->expr = parse_while_condition(parser);
    plumb_gd_expect(parser, ";");
}

static bool at_declaration(const gd_parser *parser)
{
    return gd_at_type(parser) || gd_at(parser, "const") || plumb_gd_at_precision(parser);
}

static void parse_declaration(gd_parser *parser, gd_statements *list)
{
    const bool is_const = gd_accept(parser, "const");
    plumb_gd_parse_variables(parser, plumb_gd_parse_type(parser), is_const, list);
}

// The second or third part of a for's header, with its end; NULL if it is empty.
static const gd_expr *parse_header_part(gd_parser *parser, const char *end)
{
    const gd_operands parts = plumb_gd_parse_list(parser, end);
    for (size_t i = 0; i < parts.count && *end == ';'; i++) {
        plumb_gd_require_type(parser, parts.items[i], gd_scalar_type(GD_BOOL), "the condition");
    }
    if (parts.count <= 1) {
        return parts.count == 1 ? parts.items[0] : NULL;
    }
    return plumb_gd_new_expr(parser, GD_EXPR_SEQUENCE, parts.items[parts.count - 1]->type,
                             parts.items[0]->place, parts.items, parts.count);
}

static void parse_for(gd_parser *parser, gd_stmt *stmt)
{
    plumb_gd_expect(parser, "(");
    plumb_gd_open_scope(parser);
    if (at_declaration(parser)) {
        gd_statements init = {0};
        parse_declaration(parser, &init);
        stmt->init = init.first;
    } else if (!gd_accept(parser, ";")) {
        GD_REJECT(parser, stmt->place, "in Godot, 'for' starts with a declaration or with ';'");
    }
    stmt->expr = parse_header_part(parser, ";");
    stmt->step = parse_header_part(parser, ")");
    stmt->body = parse_governed(parser, true);
    plumb_gd_close_scope(parser);
}

static void parse_break(gd_parser *parser, gd_stmt *stmt)
{
    if (!parser->flow.can_break) {
        GD_REJECT(parser, stmt->place, "'break' is outside any loop or switch");
    }
    plumb_gd_expect(parser, ";");
}

static void parse_continue(gd_parser *parser, gd_stmt *stmt)
{
    if (!parser->flow.can_continue) {
        GD_REJECT(parser, stmt->place, "%s",
                  parser->flow.in_case ? "Godot allows no 'continue' out of a switch"
                                       : "'continue' is outside any loop");
    }
    plumb_gd_expect(parser, ";");
}

static void parse_return(gd_parser *parser, gd_stmt *stmt)
{
    const gd_function *function = &parser->routine->function;
    if (parser->routine->stage != GD_IN_HELPER) {
        GD_REJECT(parser, stmt->place, "Godot allows no 'return' in %s()", function->name);
    }
    if (gd_at(parser, ";") != (function->result.base == GD_VOID)) {
        GD_REJECT(parser, stmt->place, "%s() returns %s", function->name,
                  GD_TYPE_NAME(function->result));
    }
    if (!gd_at(parser, ";")) {
        stmt->expr = plumb_gd_parse_expression(parser);
        plumb_gd_require_type(parser, stmt->expr, function->result, "'return'");
    }
    plumb_gd_expect(parser, ";");
    parser->routine->returns = true;
}

static void parse_discard(gd_parser *parser, gd_stmt *stmt)
{
    plumb_gd_note_fragment_only(parser, stmt->place, "discard");
    parser->routine->function.discards = true;
    plumb_gd_expect(parser, ";");
}

static const struct {
    const char *start;
    gd_stmt_kind kind;
    void (*parse)(gd_parser *parser, gd_stmt *stmt);
} forms[] = {
    {"{", GD_STMT_BLOCK, parse_block},
    {"if", GD_STMT_IF, parse_if},
    {"for", GD_STMT_FOR, parse_for},
    {"while", GD_STMT_WHILE, parse_while},
    {"do", GD_STMT_DO, parse_do},
    {"switch", GD_STMT_SWITCH, plumb_gd_parse_switch},
    {"break", GD_STMT_BREAK, parse_break},
    {"continue", GD_STMT_CONTINUE, parse_continue},
    {"return", GD_STMT_RETURN, parse_return},
    {"discard", GD_STMT_DISCARD, parse_discard},
};

static bool at_label(const gd_parser *parser)
{
    return gd_at(parser, "case") || gd_at(parser, "default");
}

static void parse_expression_statement(gd_parser *parser, gd_statements *list)
{
    if (at_label(parser)) {
        GD_REJECT(
            parser, parser->token.place,
            "'%s' must be directly in a switch, and 'default' must end in 'break' or 'return'",
            parser->token.text);
    }
    // Two names in a row are a declaration whose type is mistyped.
    if (gd_at_name(parser) && !parser->token.name->symbol && !parser->token.name->is_builtin &&
        plumb_gd_peek(parser).name) {
        plumb_gd_parse_type(parser);
    }
    gd_stmt *stmt = plumb_gd_new_stmt(parser, GD_STMT_EXPR, parser->token.place);
    stmt->expr = plumb_gd_parse_expression(parser);
    plumb_gd_expect(parser, ";");
    plumb_gd_append(list, stmt);
}

static void parse_statement(gd_parser *parser, gd_statements *list)
{
    for (size_t i = 0; i < PLUMB_COUNT(forms); i++) {
        if (gd_accept(parser, forms[i].start)) {
            gd_stmt *stmt = plumb_gd_new_stmt(parser, forms[i].kind, parser->previous);
            plumb_gd_descend(parser);
            forms[i].parse(parser, stmt);
            parser->depth--;
            plumb_gd_append(list, stmt);
            return;
        }
    }
    if (at_declaration(parser)) {
        parse_declaration(parser, list);
    } else if (!gd_accept(parser, ";")) {
        parse_expression_statement(parser, list);
    }
}

gd_ending plumb_gd_parse_statements(gd_parser *parser, gd_statements *list, bool until_label)
{
    while (!gd_accept(parser, "}")) {
        if (parser->token.kind == GD_TOKEN_END) {
            plumb_gd_fail_expected(parser, "'}'");
        }
        if (until_label && at_label(parser)) {
            return GD_ENDS_AT_LABEL;
        }
        const bool jumps = gd_at(parser, "break") || gd_at(parser, "return");
        parse_statement(parser, list);
        if (jumps && parser->flow.in_case) {
            return GD_ENDS_AT_JUMP;
        }
    }
    return GD_ENDS_AT_BRACE;
}
