// Function definitions, the stages among them.
#include "gdshader/front/parser.h"

static const gd_variable *parse_parameter(gd_parser *parser)
{
    const bool is_const = gd_accept(parser, "const");
    gd_direction direction = GD_IN;
    if (gd_accept(parser, "out")) {
        direction = GD_OUT;
    } else if (gd_accept(parser, "inout")) {
        direction = GD_INOUT;
    } else {
        gd_accept(parser, "in");
    }
    gd_declared declared = plumb_gd_parse_type(parser);
    if (direction != GD_IN && (is_const || declared.type.base == GD_SAMPLER)) {
        GD_REJECT(parser, declared.place, "a %s parameter cannot be out or inout",
                  is_const ? "const" : "sampler");
    }
    const gd_token name = plumb_gd_expect_name(parser);
    plumb_gd_parse_array_size(parser, &declared);
    gd_symbol *symbol = plumb_gd_new_symbol(parser, &name, GD_PARAMETER);
    symbol->variable.type = plumb_gd_complete_type(parser, &declared, true);
    symbol->variable.is_const = is_const;
    symbol->variable.direction = direction;
    plumb_gd_declare(parser, symbol);
    return &symbol->variable;
}

static void parse_parameters(gd_parser *parser, gd_function *function)
{
    gd_variables parameters = {0};
    plumb_gd_expect(parser, "(");
    while (!gd_at(parser, ")")) {
        if (parameters.count == GD_MAX_MEMBERS) {
            GD_FAIL_LIMIT(parser->context, function->place, "a function may have %d parameters",
                          GD_MAX_MEMBERS);
        }
        const gd_variable *parameter = parse_parameter(parser);
        GD_PUSH(parser->context, &parameters, parameter);
        if (!gd_accept(parser, ",")) {
            break;
        }
    }
    plumb_gd_expect(parser, ")");
    function->parameters = parameters.items;
    function->parameter_count = (int)parameters.count;
}

static bool take_same_types(const gd_function *a, const gd_function *b)
{
    bool same = a->parameter_count == b->parameter_count;
    for (int i = 0; same && i < a->parameter_count; i++) {
        same = gd_type_equal(a->parameters[i]->type, b->parameters[i]->type);
    }
    return same;
}

static void add_overload(gd_parser *parser, gd_name *name, gd_routine *routine)
{
    const gd_function *function = &routine->function;
    int count = 1;
    for (const gd_routine *other = name->routine; other; other = other->overload, count++) {
        if (take_same_types(&other->function, function)) {
            GD_REJECT(parser, function->place, "%s() is already defined, at %s:%d", name->text,
                      other->function.place.file, other->function.place.line);
        }
    }
    if (count > GD_MAX_OVERLOADS) {
        GD_FAIL_LIMIT(parser->context, function->place, "a function may have %d overloads",
                      GD_MAX_OVERLOADS);
    }
    routine->overload = name->routine;
    name->routine = routine;
}

static void assign_stage(gd_parser *parser, gd_routine *routine)
{
    static const char *const names[GD_STAGE_COUNT] = {"vertex", "fragment", "light"};
    gd_function *function = &routine->function;
    routine->stage = GD_IN_HELPER;
    for (gd_stage stage = 0; stage < GD_STAGE_COUNT; stage++) {
        if (strcmp(function->name, names[stage]) != 0) {
            continue;
        }
        if (function->parameter_count > 0 || function->result.base != GD_VOID) {
            GD_REJECT(parser, function->place, "expected 'void %s()'", function->name);
        }
        routine->stage = function->stages = 1u << stage;
        parser->shader->stages[stage] = function;
    }
}

static void check_function_name(gd_parser *parser, const gd_token *token)
{
    const gd_name *name = token->name;
    if (name->is_builtin || name->is_intrinsic) {
        GD_REJECT(parser, token->place, "'%s' is the name of a built-in", name->text);
    }
    if (name->symbol || name->type) {
        GD_REJECT(parser, token->place, "'%s' is already declared", name->text);
    }
}

void plumb_gd_parse_function(gd_parser *parser, const gd_declared *result)
{
    const gd_token name = plumb_gd_expect_name(parser);
    check_function_name(parser, &name);
    gd_routine *routine = GD_NEW(parser->context, gd_routine, 1);
    gd_function *function = &routine->function;
    *function = (gd_function){.name = name.text,
                              .result = gd_is_scalar(result->type, GD_VOID)
                                            ? result->type
                                            : plumb_gd_complete_type(parser, result, false),
                              .place = name.place,
                              .id = (int)parser->routines.count};
    GD_PUSH(parser->context, &parser->routines, routine);

    plumb_gd_open_scope(parser);
    parse_parameters(parser, function);
    assign_stage(parser, routine);
    add_overload(parser, name.name, routine);
    if (gd_at(parser, ";")) {
        GD_REJECT(parser, name.place, "Godot has no prototypes; define %s() above its first use",
                  name.text);
    }
    plumb_gd_expect(parser, "{");
    gd_statements body = {0};
    parser->routine = routine;
    plumb_gd_parse_statements(parser, &body, false);
    parser->routine = NULL;
    plumb_gd_close_scope(parser);
    function->body = body.first;
    if (function->result.base != GD_VOID && !routine->returns) {
        GD_REJECT(parser, name.place, "%s() never returns its %s", name.text,
                  GD_TYPE_NAME(function->result));
    }
}
