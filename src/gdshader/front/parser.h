// The parser's state and the steps that its files share. It checks types as it goes.
//
// Godot refuses a shader in two places: in its own parser, and later in the GLSL compiler, which
// sees only the functions that a stage reaches. GD_REJECT stands for the first and
// plumb_gd_reject_if_used() for the second.
#ifndef PLUMB_GDSHADER_FRONT_PARSER_H
#define PLUMB_GDSHADER_FRONT_PARSER_H

#include "gdshader/front/lexer.h"
#include "gdshader/front/writes.h"

#include <string.h>

typedef struct gd_symbol gd_symbol;
typedef struct gd_routine gd_routine;
typedef PLUMB_LIST(const gd_expr *) gd_operands;
typedef PLUMB_LIST(const gd_variable *) gd_variables;

// A variable, with what only the parser needs to know of it.
struct gd_symbol {
    gd_variable variable;
    gd_name *name;
    gd_symbol *hidden;    // what the name meant before
    gd_symbol *earlier;   // the local declared before it
    int scope;            // 0 at file level
    unsigned assigned_in; // GD_IN_* of the functions that assign to it
    // For a sampler parameter: the first uniform or built-in given for it, and the parameters that
    // it is passed on to.
    const gd_expr *sampler;
    PLUMB_LIST(gd_symbol *) passed_to;
};

// Likewise a function.
struct gd_routine {
    gd_function function;
    gd_routine *overload; // the one before it
    unsigned stage;       // one GD_IN_* bit
    PLUMB_LIST(gd_routine *) callees;
    int call_depth;
    bool returns;
    const char *flaw; // why Godot could not compile it
    gd_place flaw_place;
    const char *fragment_only; // the first thing in it that vertex() cannot do
    gd_place fragment_only_place;
    const gd_expr *first_varying; // if it comes before any such thing
    bool checked_for_vertex;
};

// A place where a variable or a built-in is named, or assigned to.
typedef struct gd_use {
    gd_expr *mention;
    const gd_expr *target;
    const gd_routine *routine;
} gd_use;

// Where a statement stands.
typedef struct gd_flow {
    bool can_break, can_continue, in_case;
} gd_flow;

typedef struct gd_parser {
    gd_context *context;
    gd_lexer lexer;
    gd_token token;    // the next one
    gd_place previous; // of the one before
    gd_shader *shader;

    PLUMB_LIST(gd_symbol *) symbols;   // by gd_variable.id
    PLUMB_LIST(gd_routine *) routines; // by gd_function.id
    PLUMB_LIST(gd_use) uses;
    PLUMB_LIST(const gd_struct *) structs;
    PLUMB_LIST(gd_mode) modes;
    gd_variables constants, uniforms, varyings;

    gd_routine *routine; // NULL at file level
    gd_symbol *last_local;
    int scope, depth;
    gd_flow flow;
    bool left_braces_open; // see plumb_gd_parse_statements()
    bool in_constant, in_uniform_default, after_length;
    // Godot works out no values in a variable's initialiser, until a bracket in it closes.
    bool skips_folding;

    const char *group;
    int instance_uniforms;
    const char *chosen_modes[8]; // for each group of modes that exclude each other
    bool has_stencil_reference;
} gd_parser;

#define GD_REJECT(parser, place, ...) GD_FAIL((parser)->context, place, __VA_ARGS__)
#define GD_TYPE_NAME(type) (plumb_gd_type_name(type).text)

// tokens.c

gd_token plumb_gd_advance(gd_parser *parser);
gd_token plumb_gd_peek(const gd_parser *parser); // the token after the next
_Noreturn void plumb_gd_fail_expected(gd_parser *parser, const char *wanted);
void plumb_gd_expect(gd_parser *parser, const char *text);
gd_token plumb_gd_expect_name(gd_parser *parser);
// Counts one level against GD_MAX_NESTING; the caller takes it off parser->depth again.
void plumb_gd_descend(gd_parser *parser);

static inline bool gd_is(const gd_token *token, const char *text)
{
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

static inline bool gd_at(const gd_parser *parser, const char *text)
{
    return gd_is(&parser->token, text);
}

static inline bool gd_accept(gd_parser *parser, const char *text)
{
    const bool found = gd_at(parser, text);
    if (found) {
        plumb_gd_advance(parser);
    }
    return found;
}

static inline bool gd_at_name(const gd_parser *parser)
{
    return parser->token.name && parser->token.name->role == GD_ROLE_FREE;
}

static inline bool gd_at_type(const gd_parser *parser)
{
    return parser->token.name && parser->token.name->type;
}

static inline bool gd_is_scalar(gd_type type, gd_base base)
{
    return gd_type_equal(type, gd_scalar_type(base));
}

static inline bool gd_is_integer_scalar(gd_type type)
{
    return gd_is_scalar(type, GD_INT) || gd_is_scalar(type, GD_UINT);
}

// scope.c

void plumb_gd_name_builtins(gd_parser *parser);
void plumb_gd_open_scope(gd_parser *parser);
void plumb_gd_close_scope(gd_parser *parser);
// Rejects a name that is taken. The new variable is not yet visible.
gd_symbol *plumb_gd_new_symbol(gd_parser *parser, const gd_token *name, gd_storage storage);
void plumb_gd_declare(gd_parser *parser, gd_symbol *symbol);
const gd_expr *plumb_gd_mention(gd_parser *parser, const gd_token *name);
// Suggests among variables, or among functions and types.
const char *plumb_gd_name_advice(gd_parser *parser, const char *typed, bool callable);

// usage.c

void plumb_gd_reject_if_used(gd_parser *parser, gd_place place, const char *format, ...)
    PLUMB_PRINTF(3, 4);
// Rejects what cannot be assigned to, and records the write.
void plumb_gd_assign_to(gd_parser *parser, const gd_expr *target);
void plumb_gd_note_fragment_only(gd_parser *parser, gd_place place, const char *what);
void plumb_gd_check_call_from_vertex(gd_parser *parser, gd_routine *callee);
// After the last declaration: works out which stage uses what, and checks what depends on that.
void plumb_gd_finish_usage(gd_parser *parser);

// nodes.c

gd_expr *plumb_gd_new_expr(gd_parser *parser, gd_expr_kind kind, gd_type type, gd_place place,
                           const gd_expr *const *operands, size_t count);
const gd_expr *plumb_gd_literal(gd_parser *parser, gd_base base, gd_scalar value, gd_place place);
// Whether the value has that type, or is an integer literal that Godot converts to it.
bool plumb_gd_converts(const gd_expr *value, gd_type type);
const gd_expr *plumb_gd_convert(gd_parser *parser, const gd_expr *value, gd_type type);
// `what` completes "... needs TYPE".
void plumb_gd_require_type(gd_parser *parser, const gd_expr *value, gd_type type, const char *what);
// Such as "vec3, float".
const char *plumb_gd_list_types(gd_parser *parser, const gd_operands *values);

// operators.c

const char *plumb_gd_operator_text(gd_operator op);
const gd_expr *plumb_gd_unary(gd_parser *parser, gd_operator op, const gd_expr *a, gd_place place);
const gd_expr *plumb_gd_binary(gd_parser *parser, gd_operator op, const gd_expr *a,
                               const gd_expr *b, gd_place place);
const gd_expr *plumb_gd_assignment(gd_parser *parser, gd_operator op, const gd_expr *target,
                                   const gd_expr *value, gd_place place);
const gd_expr *plumb_gd_select(gd_parser *parser, const gd_expr *condition, const gd_expr *a,
                               const gd_expr *b);

// negation.c

// What Godot makes of the minus signs before an operand, a whole expression and a branch of ?:.
const gd_expr *plumb_gd_settle_operand(gd_parser *parser, const gd_expr *operand);
const gd_expr *plumb_gd_settle_whole(gd_parser *parser, const gd_expr *whole);
const gd_expr *plumb_gd_settle_branch(gd_parser *parser, const gd_expr *branch);

// expressions.c, access.c, constructors.c, calls.c and intrinsics.c

const gd_expr *plumb_gd_parse_expression(gd_parser *parser);
// A list of expressions, from after its opening bracket to after `close`.
gd_operands plumb_gd_parse_list(gd_parser *parser, const char *close);
// These two start after the '[' or the '.'.
const gd_expr *plumb_gd_parse_index(gd_parser *parser, const gd_expr *owner);
const gd_expr *plumb_gd_parse_member(gd_parser *parser, const gd_expr *owner);
// Starts at a type or a '{'.
const gd_expr *plumb_gd_parse_constructor(gd_parser *parser);
const gd_expr *plumb_gd_parse_call(gd_parser *parser);
// Finds the overload, and converts the arguments to it.
bool plumb_gd_resolve_intrinsic(gd_parser *parser, gd_intrinsic intrinsic, gd_operands *arguments,
                                gd_type *result);

// statements.c and switch.c

gd_stmt *plumb_gd_new_stmt(gd_parser *parser, gd_stmt_kind kind, gd_place place);

typedef struct gd_statements {
    const gd_stmt *first;
    gd_stmt *last;
} gd_statements;

void plumb_gd_append(gd_statements *list, gd_stmt *stmt);

typedef enum gd_ending {
    GD_ENDS_AT_BRACE, // which has been read
    GD_ENDS_AT_JUMP,
    GD_ENDS_AT_LABEL,
} gd_ending;

// Reads statements up to a '}', or up to a label if `until_label`. Anywhere inside a case, Godot
// also ends the list at a `break` or `return`, and leaves the '}' to the list around it.
gd_ending plumb_gd_parse_statements(gd_parser *parser, gd_statements *list, bool until_label);
void plumb_gd_parse_switch(gd_parser *parser, gd_stmt *stmt);

// declarations.c

// The start of a declaration: [precision] TYPE, and perhaps an array size.
typedef struct gd_declared {
    gd_type type;
    bool is_unsized;       // an array whose initialiser gives its length
    const char *precision; // "" if none
    gd_place place;
} gd_declared;

bool plumb_gd_at_precision(const gd_parser *parser);
gd_declared plumb_gd_parse_type(gd_parser *parser);
// Reads "[N]" or "[]" if it is there.
void plumb_gd_parse_array_size(gd_parser *parser, gd_declared *declared);
gd_type plumb_gd_array_type(gd_parser *parser, gd_type element, size_t length, gd_place place);
// The type of something that has no initialiser. Rejects void, and samplers unless allowed.
gd_type plumb_gd_complete_type(gd_parser *parser, const gd_declared *declared, bool may_be_sampler);
// From the first name to after the ';'. Locals are appended to `list`.
void plumb_gd_parse_variables(gd_parser *parser, gd_declared declared, bool is_const,
                              gd_statements *list);
void plumb_gd_parse_struct(gd_parser *parser);

// functions.c, uniforms.c and modes.c: each starts after the words that introduce it.

void plumb_gd_parse_function(gd_parser *parser, const gd_declared *result);
void plumb_gd_reserve_hints(gd_context *context);
void plumb_gd_parse_uniform(gd_parser *parser, plumb_param_scope scope);
void plumb_gd_parse_uniform_group(gd_parser *parser);
void plumb_gd_parse_varying(gd_parser *parser);
void plumb_gd_parse_render_modes(gd_parser *parser);
void plumb_gd_parse_stencil_modes(gd_parser *parser);

#endif
