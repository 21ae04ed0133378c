// Declarations, statements and functions. What GLSL leaves undefined starts as zero.
#include "gdshader/glsl/writer.h"

static void write_statements(const glsl_writer *w, const gd_stmt *stmt);

void plumb_glsl_note_variable(const glsl_writer *w, const gd_variable *variable)
{
    if (w->watched != PLUMB_NO_VALUE && w->layout->value_of_variable[variable->id] == w->watched) {
        plumb_glsl_note(
            w, &(gd_expr){.kind = GD_EXPR_VARIABLE, .type = variable->type, .variable = variable});
        fputs(";\n", w->out);
    }
}

void plumb_glsl_declarator(const glsl_writer *w, const gd_variable *variable)
{
    plumb_glsl_type(w, variable->type);
    fprintf(w->out, " gd_variable%d", variable->id);
}

void plumb_glsl_declaration(const glsl_writer *w, const gd_variable *variable)
{
    fputs(variable->is_const ? "const " : "", w->out);
    plumb_glsl_declarator(w, variable);
    fputs(" = ", w->out);
    if (variable->initial) {
        plumb_glsl_expr(w, variable->initial);
    } else {
        plumb_glsl_zero(w, variable->type);
    }
    fputs(";\n", w->out);
}

// `expr` may be NULL.
static void write_between(const glsl_writer *w, const char *before, const gd_expr *expr,
                          const char *after)
{
    fputs(before, w->out);
    if (expr) {
        plumb_glsl_expr(w, expr);
    }
    fputs(after, w->out);
}

static void write_block(const glsl_writer *w, const gd_stmt *first)
{
    fputs("{\n", w->out);
    write_statements(w, first);
    fputs("}\n", w->out);
}

// Names are unique, so the loop's variables may be declared before it.
static void write_for(const glsl_writer *w, const gd_stmt *stmt)
{
    write_statements(w, stmt->init);
    write_between(w, "for (; ", stmt->expr, "; ");
    write_between(w, "", stmt->step, ") ");
    write_block(w, stmt->body);
}

static void write_switch(const glsl_writer *w, const gd_stmt *stmt)
{
    write_between(w, "switch (", stmt->expr, ") {\n");
    for (const gd_stmt *one = stmt->body; one; one = one->next) {
        fputs(one->is_default ? "default" : "case ", w->out);
        if (!one->is_default) {
            plumb_glsl_literal(w, stmt->expr->type.base, one->label);
        }
        fputs(": ", w->out);
        write_block(w, one->body);
    }
    fputs("}\n", w->out);
}

static void write_statement(const glsl_writer *w, const gd_stmt *stmt)
{
    switch (stmt->kind) {
    case GD_STMT_EXPR:
        write_between(w, "", stmt->expr, ";\n");
        break;
    case GD_STMT_DECLARE:
        plumb_glsl_declaration(w, stmt->variable);
        if (stmt->variable->initial) {
            plumb_glsl_note_variable(w, stmt->variable);
        }
        break;
    case GD_STMT_BLOCK:
    case GD_STMT_CASE:
        write_block(w, stmt->body);
        break;
    case GD_STMT_IF:
        write_between(w, "if (", stmt->expr, ") ");
        write_block(w, stmt->body);
        if (stmt->otherwise) {
            fputs("else ", w->out);
            write_block(w, stmt->otherwise);
        }
        break;
    case GD_STMT_FOR:
        write_for(w, stmt);
        break;
    case GD_STMT_WHILE:
        write_between(w, "while (", stmt->expr, ") ");
        write_block(w, stmt->body);
        break;
    case GD_STMT_DO:
        fputs("do ", w->out);
        write_block(w, stmt->body);
        write_between(w, "while (", stmt->expr, ");\n");
        break;
    case GD_STMT_SWITCH:
        write_switch(w, stmt);
        break;
    case GD_STMT_BREAK:
        fputs("break;\n", w->out);
        break;
    case GD_STMT_CONTINUE:
        fputs("continue;\n", w->out);
        break;
    case GD_STMT_RETURN:
        write_between(w, "return ", stmt->expr, ";\n");
        break;
    case GD_STMT_DISCARD:
        fputs("discard;\n", w->out);
        break;
    }
}

static void write_statements(const glsl_writer *w, const gd_stmt *stmt)
{
    for (; stmt; stmt = stmt->next) {
        write_statement(w, stmt);
    }
}

static void write_signature(const glsl_writer *w, const gd_function *function)
{
    static const char *const directions[] = {
        [GD_IN] = "", [GD_OUT] = "out ", [GD_INOUT] = "inout "};
    plumb_glsl_type(w, function->result);
    fprintf(w->out, " gd_function%d(", function->id);
    for (int i = 0; i < function->parameter_count; i++) {
        fprintf(w->out, "%s%s", i > 0 ? ", " : "", directions[function->parameters[i]->direction]);
        plumb_glsl_declarator(w, function->parameters[i]);
    }
    fputs(")\n", w->out);
}

static void start_parameter(const glsl_writer *w, const gd_variable *parameter)
{
    if (parameter->direction != GD_OUT) {
        plumb_glsl_note_variable(w, parameter);
        return;
    }
    fprintf(w->out, "gd_variable%d = ", parameter->id);
    plumb_glsl_zero(w, parameter->type);
    fputs(";\n", w->out);
}

void plumb_glsl_function(const glsl_writer *w, const gd_function *function)
{
    write_signature(w, function);
    fputs("{\n", w->out);
    for (int i = 0; i < function->parameter_count; i++) {
        start_parameter(w, function->parameters[i]);
    }
    write_statements(w, function->body);
    if (function->result.base != GD_VOID) {
        fputs("return ", w->out);
        plumb_glsl_zero(w, function->result);
        fputs(";\n", w->out);
    }
    fputs("}\n", w->out);
}
