// Declares variables and looks names up.
#include "gdshader/front/parser.h"

void plumb_gd_name_builtins(gd_parser *parser)
{
    const plumb_shader_kind kind = parser->shader->kind;
    for (gd_builtin builtin = 0; builtin < GD_VAR_COUNT; builtin++) {
        const char *text = plumb_gd_builtin_info(kind, builtin)->name;
        if (text) {
            gd_name *name = plumb_gd_name(parser->context, text, strlen(text));
            name->is_builtin = true;
            name->builtin = builtin;
        }
    }
    const gd_intrinsic end = kind == PLUMB_SHADER_SPATIAL ? GD_FN_TEXTURE_SDF : GD_FN_COUNT;
    for (gd_intrinsic intrinsic = 0; intrinsic < end; intrinsic++) {
        const char *text = plumb_gd_intrinsic_name(intrinsic);
        gd_name *name = plumb_gd_name(parser->context, text, strlen(text));
        name->is_intrinsic = true;
        name->intrinsic = intrinsic;
    }
}

void plumb_gd_open_scope(gd_parser *parser)
{
    parser->scope++;
}

void plumb_gd_close_scope(gd_parser *parser)
{
    while (parser->last_local && parser->last_local->scope == parser->scope) {
        parser->last_local->name->symbol = parser->last_local->hidden;
        parser->last_local = parser->last_local->earlier;
    }
    parser->scope--;
}

// The built-ins that exist before any frame does.
static bool is_constant_builtin(gd_builtin builtin)
{
    return builtin == GD_VAR_PI || builtin == GD_VAR_TAU || builtin == GD_VAR_E ||
           builtin == GD_VAR_OUTPUT_IS_SRGB || builtin == GD_VAR_CLIP_SPACE_FAR ||
           builtin == GD_VAR_IS_MULTIVIEW;
}

static bool is_visible_builtin(const gd_parser *parser, const gd_name *name)
{
    if (!name->is_builtin || !parser->routine) {
        return name->is_builtin && is_constant_builtin(name->builtin);
    }
    const gd_builtin_info *info = plumb_gd_builtin_info(parser->shader->kind, name->builtin);
    return (info->visible & parser->routine->stage) != 0;
}

static void check_name_is_free(gd_parser *parser, const gd_token *token, gd_storage storage)
{
    const gd_name *name = token->name;
    if (storage == GD_LOCAL ? is_visible_builtin(parser, name) : name->is_builtin) {
        GD_REJECT(parser, token->place, "'%s' is the name of a built-in", name->text);
    }
    const gd_symbol *other = name->symbol;
    if (other && (other->scope == 0 || other->scope == parser->scope)) {
        GD_REJECT(parser, token->place, "'%s' is already declared, at %s:%d", name->text,
                  other->variable.place.file, other->variable.place.line);
    }
    if (storage == GD_CONSTANT && name->type) {
        GD_REJECT(parser, token->place, "'%s' is already the name of a struct", name->text);
    }
    if ((storage == GD_UNIFORM || storage == GD_VARYING) && name->routine &&
        name->routine->stage == GD_IN_HELPER) {
        GD_REJECT(parser, token->place, "'%s' is already the name of a function", name->text);
    }
}

gd_symbol *plumb_gd_new_symbol(gd_parser *parser, const gd_token *name, gd_storage storage)
{
    check_name_is_free(parser, name, storage);
    gd_symbol *symbol = GD_NEW(parser->context, gd_symbol, 1);
    symbol->variable = (gd_variable){.name = name->text,
                                     .storage = storage,
                                     .id = parser->shader->variable_count++,
                                     .place = name->place};
    symbol->name = name->name;
    symbol->scope = parser->scope;
    GD_PUSH(parser->context, &parser->symbols, symbol);
    return symbol;
}

void plumb_gd_declare(gd_parser *parser, gd_symbol *symbol)
{
    symbol->hidden = symbol->name->symbol;
    symbol->name->symbol = symbol;
    if (symbol->scope > 0) {
        symbol->earlier = parser->last_local;
        parser->last_local = symbol;
    }
}

const char *plumb_gd_name_advice(gd_parser *parser, const char *typed, bool callable)
{
    plumb_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < parser->context->bucket_count; i++) {
        for (const gd_name *name = parser->context->buckets[i]; name; name = name->next) {
            if (callable ? name->is_intrinsic || name->routine || name->type
                         : name->symbol || name->macro || is_visible_builtin(parser, name)) {
                plumb_suggestion_consider(&suggestion, name->text);
            }
        }
    }
    return plumb_gd_advice(parser->context, &suggestion);
}

static const char *stage_list(unsigned stages)
{
    static const char *const lists[] = {
        "",
        "vertex()",
        "fragment()",
        "vertex() and fragment()",
        "light()",
        "vertex() and light()",
        "fragment() and light()",
        "vertex(), fragment() and light()",
    };
    return stages & GD_IN_HELPER ? "functions" : lists[stages];
}

static _Noreturn void fail_unknown(gd_parser *parser, const gd_token *token)
{
    static const char *const removed[][2] = {
        {"SCREEN_TEXTURE", "hint_screen_texture"},
        {"DEPTH_TEXTURE", "hint_depth_texture"},
        {"NORMAL_ROUGHNESS_TEXTURE", "hint_normal_roughness_texture"},
    };
    const gd_name *name = token->name;
    for (size_t i = 0; i < PLUMB_COUNT(removed); i++) {
        if (gd_is(token, removed[i][0])) {
            GD_REJECT(parser, token->place,
                      "Godot 4 has no %s; declare 'uniform sampler2D %s : %s;'", name->text,
                      name->text, removed[i][1]);
        }
    }
    if (name->is_builtin) {
        GD_REJECT(parser, token->place, "%s exists only in %s", name->text,
                  stage_list(plumb_gd_builtin_info(parser->shader->kind, name->builtin)->visible));
    }
    if (name->routine || name->is_intrinsic || name->type) {
        GD_REJECT(parser, token->place, "'%s' is a %s, not a variable", name->text,
                  name->type ? "struct" : "function");
    }
    GD_REJECT(parser, token->place, "unknown name '%s'%s", name->text,
              plumb_gd_name_advice(parser, name->text, false));
}

static gd_expr *mention_builtin(gd_parser *parser, const gd_token *token)
{
    static const gd_scalar values[] = {{3.14159265359f}, {6.28318530718f}, {2.71828182846f}};
    const plumb_shader_kind kind = parser->shader->kind;
    const gd_builtin builtin = token->name->builtin;
    if (parser->in_constant && parser->routine &&
        (plumb_gd_builtin_info(kind, builtin)->writable & parser->routine->stage)) {
        GD_REJECT(parser, token->place, "a constant cannot depend on %s", token->text);
    }
    gd_expr *expr = plumb_gd_new_expr(parser, GD_EXPR_BUILTIN, plumb_gd_builtin_type(kind, builtin),
                                      token->place, NULL, 0);
    expr->builtin = builtin;
    expr->is_constant = is_constant_builtin(builtin);
    // In a canvas_item shader, Godot's parser does not know these values.
    if (kind == PLUMB_SHADER_SPATIAL && builtin >= GD_VAR_PI && builtin <= GD_VAR_E) {
        expr->known = &values[builtin - GD_VAR_PI];
    }
    return expr;
}

static gd_expr *mention_variable(gd_parser *parser, const gd_token *token)
{
    const gd_variable *variable = &token->name->symbol->variable;
    if ((parser->in_constant || !parser->routine) && !variable->is_const) {
        GD_REJECT(parser, token->place, "a constant cannot depend on '%s', which is not const",
                  token->text);
    }
    if (token->name->is_builtin) {
        plumb_gd_reject_if_used(parser, token->place,
                                "Godot takes the local '%s' for the built-in; rename it",
                                token->text);
    }
    gd_expr *expr =
        plumb_gd_new_expr(parser, GD_EXPR_VARIABLE, variable->type, token->place, NULL, 0);
    expr->variable = variable;
    const gd_expr *value = variable->is_const ? variable->initial : NULL;
    expr->is_constant = value && value->is_constant;
    // Godot loses the value of a constant that merely repeats another.
    if (value && value->kind != GD_EXPR_VARIABLE && value->kind != GD_EXPR_BUILTIN) {
        expr->known = value->known;
    }
    gd_routine *routine = parser->routine;
    if (variable->storage == GD_VARYING && routine && !routine->first_varying &&
        !routine->fragment_only) {
        routine->first_varying = expr;
    }
    return expr;
}

const gd_expr *plumb_gd_mention(gd_parser *parser, const gd_token *name)
{
    if (!name->name->symbol && !is_visible_builtin(parser, name->name)) {
        fail_unknown(parser, name);
    }
    if (parser->after_length) {
        GD_REJECT(parser, name->place,
                  "Godot cannot read '%s' after length(); put the array's length() in brackets",
                  name->text);
    }
    gd_expr *expr =
        name->name->symbol ? mention_variable(parser, name) : mention_builtin(parser, name);
    GD_PUSH(parser->context, &parser->uses, ((gd_use){expr, NULL, parser->routine}));
    return expr;
}
