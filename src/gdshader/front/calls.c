// Calls of built-in functions and of the user's.
#include "gdshader/front/parser.h"
#include "plumbline/text.h"

static bool is_array_element(const gd_expr *expr)
{
    return expr->kind == GD_EXPR_INDEX && expr->operands[0]->type.array_length > 0;
}

// The variable or built-in that an argument is, or is an element of; else the argument itself.
static const gd_expr *named_part(const gd_expr *argument)
{
    return is_array_element(argument) ? argument->operands[0] : argument;
}

static bool is_stored_as(const gd_expr *expr, gd_storage storage)
{
    return expr->kind == GD_EXPR_VARIABLE && expr->variable->storage == storage;
}

static void pass_for_writing(gd_parser *parser, const gd_expr *argument)
{
    if (argument->kind == GD_EXPR_INDEX && !is_array_element(argument)) {
        GD_REJECT(parser, argument->place,
                  "Godot takes no indexed vector or matrix as an out argument; use a variable");
    }
    plumb_gd_assign_to(parser, argument);
}

static void check_intrinsic_outputs(gd_parser *parser, const gd_expr *call)
{
    const char *name = plumb_gd_intrinsic_name(call->intrinsic);
    for (int i = 0; i < call->operand_count; i++) {
        const bool writes = plumb_gd_intrinsic_writes(call->intrinsic, i);
        // Godot takes ldexp's exponent for an output too.
        if (!writes && (call->intrinsic != GD_FN_LDEXP || i != 1)) {
            continue;
        }
        const gd_expr *root = plumb_gd_root(call->operands[i]);
        const bool is_local = is_stored_as(root, GD_LOCAL) || is_stored_as(root, GD_PARAMETER);
        if (is_local ? root->variable->is_const : root->kind != GD_EXPR_BUILTIN || !writes) {
            GD_REJECT(parser, call->place, "argument %d of %s() must be a local variable", i + 1,
                      name);
        }
        if (writes) {
            pass_for_writing(parser, call->operands[i]);
        }
    }
}

static bool needs_derivatives(const gd_expr *call)
{
    const gd_intrinsic intrinsic = call->intrinsic;
    if (intrinsic == GD_FN_TEXTURE || intrinsic == GD_FN_TEXTURE_PROJ) {
        return call->operand_count == 3;
    }
    return (intrinsic >= GD_FN_DFDX && intrinsic <= GD_FN_FWIDTH_FINE) ||
           intrinsic == GD_FN_TEXTURE_QUERY_LOD;
}

// Whether Godot's GLSL compiler can work the function out, as a constant at file level needs.
static bool is_folded(gd_intrinsic intrinsic)
{
    return intrinsic < GD_FN_SINH || (intrinsic >= GD_FN_POW && intrinsic <= GD_FN_ISINF) ||
           (intrinsic >= GD_FN_LENGTH && intrinsic <= GD_FN_FACEFORWARD) ||
           intrinsic == GD_FN_OUTER_PRODUCT ||
           (intrinsic >= GD_FN_LESS_THAN && intrinsic <= GD_FN_NOT);
}

static const gd_expr *call_intrinsic(gd_parser *parser, const gd_token *name,
                                     gd_operands *arguments)
{
    gd_intrinsic intrinsic = name->name->intrinsic;
    if (intrinsic == GD_FN_ATAN2 && arguments->count == 1) {
        intrinsic = GD_FN_ATAN;
    }
    if (!parser->routine && !is_folded(intrinsic)) {
        GD_REJECT(parser, name->place, "Godot cannot compile %s() outside a function", name->text);
    }
    gd_type result;
    if (!plumb_gd_resolve_intrinsic(parser, intrinsic, arguments, &result)) {
        GD_REJECT(parser, name->place, "Godot has no %s(%s)", name->text,
                  plumb_gd_list_types(parser, arguments));
    }
    gd_expr *call = plumb_gd_new_expr(parser, GD_EXPR_INTRINSIC, result, name->place,
                                      arguments->items, arguments->count);
    call->intrinsic = intrinsic;
    check_intrinsic_outputs(parser, call);
    if (intrinsic == GD_FN_TEXTURE_GATHER && arguments->count == 3 &&
        (!arguments->items[2]->known || arguments->items[2]->known->u > 3)) {
        GD_REJECT(parser, name->place, "textureGather's channel must be a constant from 0 to 3");
    }
    if (needs_derivatives(call) || intrinsic >= GD_FN_TEXTURE_SDF) {
        const bool is_biased = call->operand_count == 3;
        plumb_gd_note_fragment_only(parser, name->place, is_biased ? "a texture bias" : name->text);
        call->is_constant = false;
    }
    return call;
}

static bool arguments_fit(const gd_function *function, const gd_operands *arguments,
                          bool converting)
{
    if ((size_t)function->parameter_count != arguments->count) {
        return false;
    }
    for (size_t i = 0; i < arguments->count; i++) {
        const gd_type wanted = function->parameters[i]->type;
        if (converting ? !plumb_gd_converts(arguments->items[i], wanted)
                       : !gd_type_equal(arguments->items[i]->type, wanted)) {
            return false;
        }
    }
    return true;
}

static _Noreturn void fail_arguments(gd_parser *parser, const gd_token *name,
                                     const gd_operands *arguments)
{
    const gd_routine *routine = name->name->routine;
    const gd_function *function = &routine->function;
    if (routine->overload) {
        GD_REJECT(parser, name->place, "no overload of '%s' takes (%s)", name->text,
                  plumb_gd_list_types(parser, arguments));
    }
    for (int i = 0;
         (size_t)function->parameter_count == arguments->count && i < function->parameter_count;
         i++) {
        if (!plumb_gd_converts(arguments->items[i], function->parameters[i]->type)) {
            plumb_gd_require_type(
                parser, arguments->items[i], function->parameters[i]->type,
                GD_FORMAT(parser->context, "argument %d of %s()", i + 1, name->text));
        }
    }
    GD_REJECT(parser, name->place, "%s() takes %d argument%s, not %zu", name->text,
              function->parameter_count, plumb_plural(function->parameter_count), arguments->count);
}

// Literals convert only for a function that has no overload yet.
static gd_routine *find_overload(gd_parser *parser, const gd_token *name,
                                 const gd_operands *arguments)
{
    gd_routine *latest = name->name->routine;
    for (gd_routine *routine = latest; routine; routine = routine->overload) {
        if (arguments_fit(&routine->function, arguments, !latest->overload)) {
            return routine;
        }
    }
    fail_arguments(parser, name, arguments);
}

static gd_content frame_content(const gd_uniform *uniform)
{
    return uniform->content >= GD_CONTENT_SCREEN ? uniform->content : GD_CONTENT_ANY;
}

static bool are_sampled_alike(const gd_expr *a, const gd_expr *b)
{
    if (a->kind == GD_EXPR_BUILTIN || b->kind == GD_EXPR_BUILTIN) {
        return a->kind == b->kind && a->builtin == b->builtin;
    }
    const gd_uniform *first = &a->variable->uniform, *second = &b->variable->uniform;
    return first->filter == second->filter && first->repeat == second->repeat &&
           frame_content(first) == frame_content(second);
}

// Godot compiles a sampler's filter and repeat into the function that it is passed to.
static void bind_sampler(gd_parser *parser, gd_symbol *parameter, const gd_expr *sampler)
{
    if (parameter->sampler && !are_sampled_alike(parameter->sampler, sampler)) {
        GD_REJECT(parser, sampler->place,
                  "every sampler passed as '%s' must have the same hints, but the one at %s:%d "
                  "differs from this one",
                  parameter->variable.name, parameter->sampler->place.file,
                  parameter->sampler->place.line);
    }
    if (!parameter->sampler) {
        parameter->sampler = sampler;
        for (size_t i = 0; i < parameter->passed_to.count; i++) {
            bind_sampler(parser, parameter->passed_to.items[i], sampler);
        }
    }
}

static bool is_read_only_global(const gd_parser *parser, const gd_expr *expr)
{
    if (expr->kind == GD_EXPR_BUILTIN) {
        const gd_builtin_info *info = plumb_gd_builtin_info(parser->shader->kind, expr->builtin);
        return !(info->writable & parser->routine->stage);
    }
    return is_stored_as(expr, GD_CONSTANT) || is_stored_as(expr, GD_UNIFORM);
}

static void pass_argument(gd_parser *parser, const gd_expr *argument, const gd_variable *parameter)
{
    const gd_expr *named = named_part(argument);
    if (parameter->is_const && is_read_only_global(parser, named)) {
        GD_REJECT(parser, argument->place,
                  "Godot passes no uniform, global constant or read-only built-in for the const "
                  "parameter '%s'",
                  parameter->name);
    }
    if (parameter->direction != GD_IN) {
        if (is_stored_as(named, GD_VARYING) &&
            !parser->symbols.items[named->variable->id]->assigned_in) {
            GD_REJECT(parser, argument->place,
                      "assign to the varying '%s' before passing it as an out argument",
                      named->variable->name);
        }
        pass_for_writing(parser, argument);
    }
    if (parameter->type.base == GD_SAMPLER) {
        gd_symbol *receiver = parser->symbols.items[parameter->id];
        if (is_stored_as(named, GD_PARAMETER)) {
            GD_PUSH(parser->context, &parser->symbols.items[named->variable->id]->passed_to,
                    receiver);
        } else {
            bind_sampler(parser, receiver, named);
        }
    }
}

static void record_call(gd_parser *parser, gd_routine *callee, gd_place place)
{
    gd_routine *caller = parser->routine;
    if (callee == caller || callee->stage != GD_IN_HELPER) {
        GD_REJECT(parser, place, "%s() cannot %s", callee->function.name,
                  callee == caller ? "call itself" : "be called");
    }
    if (callee->call_depth == GD_MAX_NESTING) {
        GD_FAIL_LIMIT(parser->context, place, "calls nest more than %d deep", GD_MAX_NESTING);
    }
    if (caller->call_depth <= callee->call_depth) {
        caller->call_depth = callee->call_depth + 1;
    }
    caller->function.discards |= callee->function.discards;
    GD_PUSH(parser->context, &caller->callees, callee);
}

static const gd_expr *call_function(gd_parser *parser, const gd_token *name, gd_operands *arguments)
{
    if (!parser->routine || parser->in_constant) {
        GD_REJECT(parser, name->place, "a constant cannot call %s()", name->text);
    }
    if (name->name->symbol && name->name->symbol->variable.storage == GD_PARAMETER) {
        plumb_gd_reject_if_used(parser, name->place, "the parameter '%s' hides the function",
                                name->text);
    }
    gd_routine *callee = find_overload(parser, name, arguments);
    const gd_function *function = &callee->function;
    record_call(parser, callee, name->place);
    for (size_t i = 0; i < arguments->count; i++) {
        const gd_variable *parameter = function->parameters[i];
        arguments->items[i] = plumb_gd_convert(parser, arguments->items[i], parameter->type);
        pass_argument(parser, arguments->items[i], parameter);
    }
    gd_expr *call = plumb_gd_new_expr(parser, GD_EXPR_CALL, function->result, name->place,
                                      arguments->items, arguments->count);
    call->function = function;
    call->is_constant = false;
    return call;
}

const gd_expr *plumb_gd_parse_call(gd_parser *parser)
{
    const gd_token name = plumb_gd_advance(parser);
    const gd_symbol *variable = name.name->symbol;
    if (variable && variable->variable.storage == GD_LOCAL) {
        GD_REJECT(parser, name.place, "'%s' is a variable here, not a function", name.text);
    }
    if (!name.name->is_intrinsic && !name.name->routine) {
        const char *advice = plumb_gd_name_advice(parser, name.text, true);
        GD_REJECT(parser, name.place, "unknown function '%s'%s", name.text,
                  *advice ? advice : "; a function must be defined above its first use");
    }
    plumb_gd_expect(parser, "(");
    gd_operands arguments = plumb_gd_parse_list(parser, ")");
    const gd_expr *call = name.name->is_intrinsic ? call_intrinsic(parser, &name, &arguments)
                                                  : call_function(parser, &name, &arguments);
    if (parser->routine && parser->routine->stage == GD_IN_VERTEX) {
        plumb_gd_check_call_from_vertex(
            parser, call->kind == GD_EXPR_CALL ? parser->routines.items[call->function->id] : NULL);
    }
    return call;
}
