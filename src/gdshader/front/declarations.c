// Types as written, variables, constants and structs.
#include "gdshader/front/parser.h"

bool plumb_gd_at_precision(const gd_parser *parser)
{
    return gd_at(parser, "lowp") || gd_at(parser, "mediump") || gd_at(parser, "highp");
}

gd_declared plumb_gd_parse_type(gd_parser *parser)
{
    gd_declared declared = {.precision = "", .place = parser->token.place};
    if (plumb_gd_at_precision(parser)) {
        declared.precision = plumb_gd_advance(parser).text;
    }
    if (gd_at_name(parser) && !gd_at_type(parser)) {
        GD_REJECT(parser, parser->token.place, "unknown type '%s'%s", parser->token.text,
                  plumb_gd_name_advice(parser, parser->token.text, true));
    }
    if (!gd_at_type(parser)) {
        plumb_gd_fail_expected(parser, "a type");
    }
    declared.type = *parser->token.name->type;
    plumb_gd_advance(parser);
    if (*declared.precision && (declared.type.base == GD_BOOL || declared.type.base == GD_STRUCT)) {
        GD_REJECT(parser, declared.place, "%s has no precision", GD_TYPE_NAME(declared.type));
    }
    plumb_gd_parse_array_size(parser, &declared);
    return declared;
}

gd_type plumb_gd_array_type(gd_parser *parser, gd_type element, size_t length, gd_place place)
{
    if (length > (size_t)(GD_MAX_COMPONENTS / gd_type_components(element))) {
        GD_FAIL_LIMIT(parser->context, place, "an array may hold %d scalars", GD_MAX_COMPONENTS);
    }
    element.array_length = (int)length;
    return element;
}

void plumb_gd_parse_array_size(gd_parser *parser, gd_declared *declared)
{
    while (gd_accept(parser, "[")) {
        const gd_place place = parser->previous;
        if (declared->is_unsized || declared->type.array_length > 0) {
            GD_REJECT(parser, place, "an array has only one dimension");
        }
        declared->is_unsized = gd_accept(parser, "]");
        if (declared->is_unsized) {
            continue;
        }
        const gd_expr *size = plumb_gd_parse_expression(parser);
        if (!size->known || !gd_is_integer_scalar(size->type) || size->known->i <= 0) {
            GD_REJECT(parser, place,
                      "an array's size must be a positive integer, from literals, constants and "
                      "operators alone");
        }
        declared->type = plumb_gd_array_type(parser, declared->type, size->known->u, place);
        plumb_gd_expect(parser, "]");
    }
}

static void check_storable(gd_parser *parser, const gd_declared *declared, bool may_be_sampler)
{
    if (declared->type.base == GD_VOID) {
        GD_REJECT(parser, declared->place, "only a function's result can be void");
    }
    if (declared->type.base == GD_SAMPLER && !may_be_sampler) {
        GD_REJECT(parser, declared->place, "only a uniform or a parameter can be a sampler");
    }
}

gd_type plumb_gd_complete_type(gd_parser *parser, const gd_declared *declared, bool may_be_sampler)
{
    check_storable(parser, declared, may_be_sampler);
    if (declared->is_unsized) {
        GD_REJECT(parser, declared->place, "this array needs a size");
    }
    return declared->type;
}

static const gd_expr *parse_array_initialiser(gd_parser *parser, const gd_declared *declared)
{
    const gd_place place = parser->token.place;
    if (gd_at(parser, "{")) {
        return plumb_gd_parse_constructor(parser);
    }
    if (parser->routine && gd_at_name(parser) && !gd_at_type(parser)) {
        return plumb_gd_parse_expression(parser);
    }
    const char *precision = plumb_gd_at_precision(parser) ? plumb_gd_advance(parser).text : "";
    const bool is_local_struct = parser->routine && gd_at_name(parser);
    if (declared->is_unsized || is_local_struct || !gd_at_type(parser) ||
        strcmp(precision, declared->precision) != 0) {
        GD_REJECT(parser, place, "Godot needs this array's values in braces: {a, b}");
    }
    return plumb_gd_parse_constructor(parser);
}

// What Godot takes as an argument when a constant is a call.
static bool is_simple_constant(const gd_expr *expr)
{
    if (expr->is_literal) {
        return true;
    }
    if (expr->kind == GD_EXPR_SWIZZLE || expr->kind == GD_EXPR_MEMBER ||
        expr->kind == GD_EXPR_CONSTRUCT) {
        return false;
    }
    for (int i = 0; i < expr->operand_count; i++) {
        if (!is_simple_constant(expr->operands[i])) {
            return false;
        }
    }
    return true;
}

static void check_constant(gd_parser *parser, const gd_expr *value)
{
    if (value->kind == GD_EXPR_INTRINSIC && !is_simple_constant(value)) {
        GD_REJECT(parser, value->place,
                  "in a constant, Godot lets %s() take no swizzle, and constructors only of "
                  "literals; give the argument a constant of its own",
                  plumb_gd_intrinsic_name(value->intrinsic));
    }
    const bool lists_elements = value->kind == GD_EXPR_CONSTRUCT && value->type.array_length > 0;
    for (int i = 0; lists_elements && i < value->operand_count; i++) {
        if (value->operands[i]->kind == GD_EXPR_INTRINSIC) {
            GD_REJECT(parser, value->operands[i]->place,
                      "in Godot, an element of a constant array cannot be a call");
        }
    }
}

static void parse_initialiser(gd_parser *parser, gd_variable *variable, const gd_declared *declared)
{
    const bool is_array = declared->is_unsized || declared->type.array_length > 0;
    parser->in_constant = variable->is_const;
    parser->skips_folding = !variable->is_const && !is_array;
    const gd_expr *value =
        is_array ? parse_array_initialiser(parser, declared) : plumb_gd_parse_expression(parser);
    parser->in_constant = parser->skips_folding = false;

    variable->type = declared->type;
    if (declared->is_unsized) {
        variable->type.array_length = value->type.array_length;
    }
    plumb_gd_require_type(parser, value, variable->type,
                          GD_FORMAT(parser->context, "'%s'", variable->name));
    if (variable->is_const) {
        check_constant(parser, value);
    }
    variable->initial = value;
}

static const gd_variable *parse_variable(gd_parser *parser, gd_declared declared, bool is_const)
{
    const gd_token name = plumb_gd_expect_name(parser);
    gd_symbol *symbol =
        plumb_gd_new_symbol(parser, &name, parser->routine ? GD_LOCAL : GD_CONSTANT);
    gd_variable *variable = &symbol->variable;
    variable->is_const = is_const;
    plumb_gd_parse_array_size(parser, &declared);
    if (gd_accept(parser, "=")) {
        parse_initialiser(parser, variable, &declared);
    } else if (is_const) {
        GD_REJECT(parser, name.place, "the constant '%s' needs a value", name.text);
    } else {
        variable->type = plumb_gd_complete_type(parser, &declared, false);
    }
    plumb_gd_declare(parser, symbol);
    return variable;
}

void plumb_gd_parse_variables(gd_parser *parser, gd_declared declared, bool is_const,
                              gd_statements *list)
{
    check_storable(parser, &declared, false);
    do {
        const gd_variable *variable = parse_variable(parser, declared, is_const);
        if (list) {
            gd_stmt *stmt = plumb_gd_new_stmt(parser, GD_STMT_DECLARE, variable->place);
            stmt->variable = variable;
            plumb_gd_append(list, stmt);
        } else {
            GD_PUSH(parser->context, &parser->constants, variable);
        }
    } while (gd_accept(parser, ","));
    plumb_gd_expect(parser, ";");
}

typedef PLUMB_LIST(gd_member) member_list;

static void parse_member(gd_parser *parser, gd_declared declared, gd_struct *structure,
                         member_list *members)
{
    const gd_token name = plumb_gd_expect_name(parser);
    for (size_t i = 0; i < members->count; i++) {
        if (members->items[i].name == name.text) {
            GD_REJECT(parser, name.place, "%s already has a member '%s'", structure->name,
                      name.text);
        }
    }
    plumb_gd_parse_array_size(parser, &declared);
    const gd_member member = {name.text, plumb_gd_complete_type(parser, &declared, false),
                              structure->components, name.place};
    structure->components += gd_type_components(member.type);
    if (members->count == GD_MAX_MEMBERS || structure->components > GD_MAX_COMPONENTS) {
        GD_FAIL_LIMIT(parser->context, name.place, "a struct may have %d members and %d scalars",
                      GD_MAX_MEMBERS, GD_MAX_COMPONENTS);
    }
    GD_PUSH(parser->context, members, member);
}

void plumb_gd_parse_struct(gd_parser *parser)
{
    const gd_token name = plumb_gd_expect_name(parser);
    if (name.name->type || (name.name->symbol && name.name->symbol->variable.is_const)) {
        GD_REJECT(parser, name.place, "'%s' is already declared", name.text);
    }
    gd_struct *structure = GD_NEW(parser->context, gd_struct, 1);
    *structure = (gd_struct){.name = name.text, .place = name.place};
    member_list members = {0};
    plumb_gd_expect(parser, "{");
    do {
        const gd_declared declared = plumb_gd_parse_type(parser);
        do {
            parse_member(parser, declared, structure, &members);
        } while (gd_accept(parser, ","));
        plumb_gd_expect(parser, ";");
    } while (!gd_accept(parser, "}"));
    plumb_gd_expect(parser, ";");
    structure->members = members.items;
    structure->member_count = (int)members.count;

    gd_type *type = GD_NEW(parser->context, gd_type, 1);
    *type = gd_scalar_type(GD_STRUCT);
    type->structure = structure;
    name.name->type = type;
    GD_PUSH(parser->context, &parser->structs, structure);
}
