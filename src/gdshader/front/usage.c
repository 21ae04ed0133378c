// Who may assign to what, and which stage reaches which function, variable and built-in.
#include "gdshader/front/parser.h"

#include <stdarg.h>
#include <stdio.h>

void plumb_gd_reject_if_used(gd_parser *parser, gd_place place, const char *format, ...)
{
    gd_routine *routine = parser->routine;
    if (routine && routine->flaw) {
        return;
    }
    plumb_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof(cause.message), format, arguments);
    va_end(arguments);
    if (!routine || routine->stage != GD_IN_HELPER) {
        GD_REJECT(parser, place, "%s", cause.message);
    }
    routine->flaw = plumb_gd_copy(parser->context, cause.message, strlen(cause.message));
    routine->flaw_place = place;
}

static bool is_access(const gd_expr *expr)
{
    return expr->kind == GD_EXPR_INDEX || expr->kind == GD_EXPR_MEMBER ||
           expr->kind == GD_EXPR_SWIZZLE;
}

const gd_expr *plumb_gd_root(const gd_expr *expr)
{
    while (is_access(expr)) {
        expr = expr->operands[0];
    }
    return expr;
}

static void check_swizzles_are_distinct(gd_parser *parser, const gd_expr *target)
{
    for (; is_access(target); target = target->operands[0]) {
        unsigned seen = 0;
        for (int i = 0; target->kind == GD_EXPR_SWIZZLE && i < target->type.rows; i++) {
            if (seen >> target->swizzle[i] & 1) {
                GD_REJECT(parser, target->place, "cannot assign to the same component twice");
            }
            seen |= 1u << target->swizzle[i];
        }
    }
}

static void check_varying_write(gd_parser *parser, const gd_symbol *varying, gd_place place)
{
    const unsigned stage = parser->routine->stage;
    const char *name = varying->variable.name;
    if (!(stage & (GD_IN_VERTEX | GD_IN_FRAGMENT))) {
        GD_REJECT(parser, place, "only vertex() or fragment() may assign to the varying '%s'",
                  name);
    }
    if (varying->assigned_in & ~stage) {
        GD_REJECT(parser, place, "the varying '%s' is assigned in both vertex() and fragment()",
                  name);
    }
    if (stage == GD_IN_VERTEX && varying->variable.type.base == GD_BOOL) {
        GD_REJECT(parser, place, "only fragment() may assign to the boolean varying '%s'", name);
    }
}

static void assign_to_variable(gd_parser *parser, const gd_expr *root)
{
    const gd_variable *variable = root->variable;
    gd_symbol *symbol = parser->symbols.items[variable->id];
    if (variable->is_const || variable->storage == GD_UNIFORM ||
        variable->type.base == GD_SAMPLER) {
        GD_REJECT(parser, root->place, "cannot assign to the %s '%s'",
                  variable->is_const ? "constant" : "uniform", variable->name);
    }
    if (variable->storage == GD_VARYING) {
        check_varying_write(parser, symbol, root->place);
    }
    symbol->assigned_in |= parser->routine->stage;
}

void plumb_gd_assign_to(gd_parser *parser, const gd_expr *target)
{
    const gd_expr *root = plumb_gd_root(target);
    if (!parser->routine || (root->kind != GD_EXPR_VARIABLE && root->kind != GD_EXPR_BUILTIN)) {
        GD_REJECT(parser, target->place, "only a variable can be assigned to");
    }
    check_swizzles_are_distinct(parser, target);
    if (root->kind == GD_EXPR_VARIABLE) {
        assign_to_variable(parser, root);
    } else {
        const gd_builtin_info *info = plumb_gd_builtin_info(parser->shader->kind, root->builtin);
        if (!(info->writable & parser->routine->stage)) {
            GD_REJECT(parser, root->place, "%s is read-only in %s()", info->name,
                      parser->routine->function.name);
        }
    }
    GD_PUSH(parser->context, &parser->uses, ((gd_use){NULL, root, parser->routine}));
}

void plumb_gd_note_fragment_only(gd_parser *parser, gd_place place, const char *what)
{
    gd_routine *routine = parser->routine;

    if (!routine->fragment_only) {
        routine->fragment_only = what;
        routine->fragment_only_place = place;
    }
}

static void check_first_varying(gd_parser *parser, const gd_routine *routine)
{
    const gd_expr *first = routine->first_varying;
    if (first && parser->symbols.items[first->variable->id]->assigned_in != GD_IN_VERTEX) {
        GD_REJECT(parser, first->place,
                  "Godot needs vertex() to assign to the whole of '%s' before this use of it",
                  first->variable->name);
    }
}

static void check_callee_of_vertex(gd_parser *parser, gd_routine *callee)
{
    if (callee->checked_for_vertex) {
        return;
    }
    callee->checked_for_vertex = true;
    check_first_varying(parser, callee);
    for (size_t i = 0; i < callee->callees.count; i++) {
        check_callee_of_vertex(parser, callee->callees.items[i]);
    }
}

// At each call in vertex(), Godot looks at the first varying of every function involved.
void plumb_gd_check_call_from_vertex(gd_parser *parser, gd_routine *callee)
{
    check_first_varying(parser, parser->routine);
    if (callee) {
        check_callee_of_vertex(parser, callee);
    }
}

static void check_compiles(gd_parser *parser, const gd_routine *routine)
{
    const char *name = routine->function.name;
    const gd_symbol *namesake = plumb_gd_name(parser->context, name, strlen(name))->symbol;
    if (namesake && routine->stage == GD_IN_HELPER) {
        GD_REJECT(parser, namesake->variable.place, "'%s' is already the name of a function", name);
    }
    if (routine->flaw) {
        GD_REJECT(parser, routine->flaw_place, "%s", routine->flaw);
    }
    if ((routine->function.stages & GD_IN_VERTEX) && routine->fragment_only) {
        GD_REJECT(parser, routine->fragment_only_place,
                  "%s cannot be used in vertex(), or in a function that it calls",
                  routine->fragment_only);
    }
}

// Callers come after their callees, so one pass backwards reaches everything.
static void spread_stages(gd_parser *parser)
{
    for (size_t i = parser->routines.count; i-- > 0;) {
        const gd_routine *routine = parser->routines.items[i];
        const unsigned stages = routine->function.stages;
        for (size_t k = 0; k < routine->callees.count; k++) {
            routine->callees.items[k]->function.stages |= stages;
        }
        if (stages) {
            check_compiles(parser, routine);
        }
    }
}

// Godot's compiler looks for a uniform first. So where a uniform is declared below a function, the
// function's variable of that name reads the uniform.
static void redirect_to_later_uniform(gd_parser *parser, gd_expr *mention)
{
    const gd_symbol *local = parser->symbols.items[mention->variable->id];
    const gd_symbol *global = local->name->symbol;
    if (!global || global == local || global->variable.storage != GD_UNIFORM ||
        global->variable.type.base == GD_SAMPLER) {
        return;
    }
    if (local->assigned_in || !gd_type_equal(global->variable.type, mention->type)) {
        GD_REJECT(parser, mention->place,
                  "Godot takes this '%s' for the uniform declared at %s:%d; rename one of them",
                  local->variable.name, global->variable.place.file, global->variable.place.line);
    }
    mention->variable = &global->variable;
    mention->is_constant = false;
}

static void record_use(gd_parser *parser, const gd_use *use, unsigned stages)
{
    const gd_expr *expr = use->mention ? use->mention : use->target;
    if (expr->kind == GD_EXPR_BUILTIN) {
        (use->mention ? parser->shader->mentioned : parser->shader->written)[expr->builtin] |=
            stages;
        return;
    }
    if (use->mention) {
        redirect_to_later_uniform(parser, use->mention);
    }
    gd_symbol *symbol = parser->symbols.items[expr->variable->id];
    gd_variable *variable = &symbol->variable;
    *(use->mention ? &variable->mentioned : &variable->written) |= stages;
    if (variable->storage != GD_VARYING) {
        return;
    }
    if (symbol->assigned_in == GD_IN_FRAGMENT && (stages & GD_IN_VERTEX)) {
        GD_REJECT(parser, expr->place, "vertex() cannot read '%s', which fragment() assigns",
                  variable->name);
    }
    if (variable->type.base == GD_BOOL && !variable->written) {
        GD_REJECT(parser, expr->place, "fragment() must first assign to the boolean varying '%s'",
                  variable->name);
    }
}

static void check_varyings(gd_parser *parser)
{
    const int most = parser->shader->kind == PLUMB_SHADER_SPATIAL ? GD_MAX_SPATIAL_VARYINGS
                                                                  : GD_MAX_CANVAS_VARYINGS;
    int slots = 0;
    for (size_t i = 0; i < parser->varyings.count; i++) {
        const gd_variable *varying = parser->varyings.items[i];
        const gd_type type = varying->type;
        if ((type.base == GD_INT || type.base == GD_UINT) && !varying->flat &&
            varying->written != GD_IN_FRAGMENT) {
            GD_REJECT(parser, varying->place, "the integer varying '%s' must be 'flat'",
                      varying->name);
        }
        slots += gd_type_components(type) / type.rows;
        if (slots > most) {
            GD_REJECT(parser, varying->place,
                      "too many varyings: Godot has room for %d scalars, vectors or matrix columns",
                      most);
        }
    }
}

// Godot draws a material in the transparent pass if any function, called or not, names a screen
// or depth texture.
static void record_idle_use(gd_parser *parser, const gd_expr *mention)
{
    if (mention->kind == GD_EXPR_VARIABLE &&
        mention->variable->uniform.content >= GD_CONTENT_SCREEN) {
        parser->symbols.items[mention->variable->id]->variable.mentioned |= GD_IN_HELPER;
    }
}

static void record_uses(gd_parser *parser, bool writes)
{
    for (size_t i = 0; i < parser->uses.count; i++) {
        const gd_use *use = &parser->uses.items[i];
        if (!use->routine || (use->target != NULL) != writes) {
            continue;
        }
        if (use->routine->function.stages) {
            record_use(parser, use, use->routine->function.stages);
        } else if (use->mention) {
            record_idle_use(parser, use->mention);
        }
    }
}

void plumb_gd_finish_usage(gd_parser *parser)
{
    spread_stages(parser);
    // Writes go first, since what a varying allows depends on who writes it.
    record_uses(parser, true);
    record_uses(parser, false);
    check_varyings(parser);
}
