// Types, literals and expressions. Every operation stands in brackets.
#include "gdshader/front/writes.h"
#include "gdshader/glsl/writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *const operators[] = {
    [GD_OP_NONE] = "",
    [GD_OP_ADD] = "+",
    [GD_OP_SUB] = "-",
    [GD_OP_MUL] = "*",
    [GD_OP_DIV] = "/",
    [GD_OP_MOD] = "%",
    [GD_OP_SHIFT_LEFT] = "<<",
    [GD_OP_SHIFT_RIGHT] = ">>",
    [GD_OP_BIT_AND] = "&",
    [GD_OP_BIT_OR] = "|",
    [GD_OP_BIT_XOR] = "^",
    [GD_OP_EQUAL] = "==",
    [GD_OP_NOT_EQUAL] = "!=",
    [GD_OP_LESS] = "<",
    [GD_OP_LESS_EQUAL] = "<=",
    [GD_OP_GREATER] = ">",
    [GD_OP_GREATER_EQUAL] = ">=",
    [GD_OP_AND] = "&&",
    [GD_OP_OR] = "||",
    [GD_OP_NEGATE] = "-",
    [GD_OP_NOT] = "!",
    [GD_OP_BIT_NOT] = "~",
    [GD_OP_PRE_INCREMENT] = "++",
    [GD_OP_PRE_DECREMENT] = "--",
    [GD_OP_POST_INCREMENT] = "++",
    [GD_OP_POST_DECREMENT] = "--",
};

void plumb_glsl_type(const glsl_writer *w, gd_type type)
{
    if (type.base != GD_STRUCT) {
        type.shape = type.shape == GD_SAMPLER_EXTERNAL ? GD_SAMPLER_2D : type.shape;
        fputs(plumb_gd_type_name(type).text, w->out);
        return;
    }
    size_t index = 0;
    while (w->layout->shader->structs[index] != type.structure) {
        index++;
    }
    fprintf(w->out, "gd_struct%zu", index);
    if (type.array_length > 0) {
        fprintf(w->out, "[%d]", type.array_length);
    }
}

void plumb_glsl_zero(const glsl_writer *w, gd_type type)
{
    plumb_glsl_type(w, type);
    if (type.array_length == 0) {
        fputs(type.base == GD_STRUCT ? "_zero" : "(0)", w->out);
        return;
    }
    for (int i = 0; i < type.array_length; i++) {
        fputs(i == 0 ? "(" : ", ", w->out);
        plumb_glsl_zero(w, gd_element_type(type));
    }
    fputc(')', w->out);
}

// Nine digits tell any float apart. The locale's decimal point is left behind.
static void write_float(FILE *out, float value)
{
    char text[32];
    snprintf(text, sizeof text, "%.8e", (double)fabsf(value));
    const char *exponent = strchr(text, 'e');
    fprintf(out, "(%s%c.%s)", signbit(value) ? "-" : "", text[0], exponent - 8);
}

void plumb_glsl_literal(const glsl_writer *w, gd_base base, gd_scalar value)
{
    if (base != GD_FLOAT) {
        fprintf(w->out, "%s(%" PRIu32 "u)", plumb_gd_type_name(gd_scalar_type(base)).text, value.u);
    } else if (isfinite(value.f)) {
        write_float(w->out, value.f);
    } else {
        fprintf(w->out, "uintBitsToFloat(%" PRIu32 "u)", value.u);
    }
}

static void write_operands(const glsl_writer *w, const gd_expr *expr, const char *first,
                           const char *others)
{
    fputc('(', w->out);
    for (int i = 0; i < expr->operand_count; i++) {
        if (i > 0) {
            fputs(i == 1 ? first : others, w->out);
        }
        plumb_glsl_expr(w, expr->operands[i]);
    }
    fputc(')', w->out);
}

static void write_arguments(const glsl_writer *w, const gd_expr *expr)
{
    write_operands(w, expr, ", ", ", ");
}

static void write_unary(const glsl_writer *w, const gd_expr *expr)
{
    const bool after = expr->op >= GD_OP_POST_INCREMENT;
    fprintf(w->out, "(%s", after ? "" : operators[expr->op]);
    plumb_glsl_expr(w, expr->operands[0]);
    fprintf(w->out, "%s)", after ? operators[expr->op] : "");
}

static void write_binary(const glsl_writer *w, const gd_expr *expr)
{
    char sign[8];
    snprintf(sign, sizeof sign, " %s%s ", operators[expr->op],
             expr->kind == GD_EXPR_ASSIGN ? "=" : "");
    write_operands(w, expr, sign, NULL);
}

static void write_part(const glsl_writer *w, const gd_expr *expr)
{
    plumb_glsl_expr(w, expr->operands[0]);
    if (expr->kind == GD_EXPR_MEMBER) {
        fprintf(w->out, ".at%d", expr->member->offset);
    } else if (expr->kind == GD_EXPR_SWIZZLE) {
        fputc('.', w->out);
        for (int i = 0; i < expr->type.rows; i++) {
            fputc("xyzw"[expr->swizzle[i]], w -> out);
        }
    } else {
        fputc('[', w->out);
        plumb_glsl_expr(w, expr->operands[1]);
        fputc(']', w->out);
    }
}

// Godot gives a few of these another type than GLSL does, as with bitCount of a uint.
static void write_intrinsic(const glsl_writer *w, const gd_expr *expr)
{
    if (expr->type.base != GD_VOID) {
        plumb_glsl_type(w, expr->type);
    }
    fprintf(w->out, "(%s", plumb_gd_intrinsic_name(expr->intrinsic));
    write_arguments(w, expr);
    fputc(')', w->out);
}

static void write_plain(const glsl_writer *w, const gd_expr *expr)
{
    switch (expr->kind) {
    case GD_EXPR_LITERAL:
        plumb_glsl_literal(w, expr->type.base, expr->literal);
        break;
    case GD_EXPR_VARIABLE:
        fprintf(w->out, "gd_variable%d", expr->variable->id);
        break;
    case GD_EXPR_BUILTIN:
        fputs(plumb_gd_builtin_info(w->layout->shader->kind, expr->builtin)->name, w->out);
        break;
    case GD_EXPR_UNARY:
        write_unary(w, expr);
        break;
    case GD_EXPR_BINARY:
    case GD_EXPR_ASSIGN:
        write_binary(w, expr);
        break;
    case GD_EXPR_SELECT:
        write_operands(w, expr, " ? ", " : ");
        break;
    case GD_EXPR_SEQUENCE:
        write_arguments(w, expr);
        break;
    case GD_EXPR_INDEX:
    case GD_EXPR_SWIZZLE:
    case GD_EXPR_MEMBER:
        write_part(w, expr);
        break;
    case GD_EXPR_CONSTRUCT:
        plumb_glsl_type(w, expr->type);
        write_arguments(w, expr);
        break;
    case GD_EXPR_INTRINSIC:
        write_intrinsic(w, expr);
        break;
    case GD_EXPR_CALL:
        fprintf(w->out, "gd_function%d", expr->function->id);
        write_arguments(w, expr);
        break;
    }
}

void plumb_glsl_note(const glsl_writer *w, const gd_expr *root)
{
    fprintf(w->out, "watched.%.*s = %s(", root->type.rows, "xyzw",
            plumb_gd_type_name(gd_vector_type(GD_FLOAT, root->type.rows)).text);
    write_plain(w, root);
    fputc(')', w->out);
}

// The variable or built-in that the expression itself assigns to, if that is the watched value.
static const gd_expr *watched_target(const glsl_writer *w, const gd_expr *expr)
{
    for (int i = 0; w->watched != PLUMB_NO_VALUE && i < expr->operand_count; i++) {
        if (!gd_writes_operand(expr, i)) {
            continue;
        }
        const gd_expr *root = plumb_gd_root(expr->operands[i]);
        const int value = root->kind == GD_EXPR_BUILTIN
                              ? w->layout->value_of_builtin[root->builtin]
                              : w->layout->value_of_variable[root->variable->id];
        if (value == w->watched) {
            return root;
        }
    }
    return NULL;
}

// The result waits in a global, which is safe because no shader recurses.
static void write_noted(const glsl_writer *w, const gd_expr *expr, const gd_expr *target)
{
    const bool has_result = expr->type.base != GD_VOID;
    fputc('(', w->out);
    if (has_result) {
        plumb_glsl_type(&(glsl_writer){.out = w->globals, .layout = w->layout}, expr->type);
        fprintf(w->globals, " gd_result%d;\n", expr->id);
        fprintf(w->out, "gd_result%d = ", expr->id);
    }
    write_plain(w, expr);
    fputs(", ", w->out);
    plumb_glsl_note(w, target);
    if (has_result) {
        fprintf(w->out, ", gd_result%d", expr->id);
    }
    fputc(')', w->out);
}

void plumb_glsl_expr(const glsl_writer *w, const gd_expr *expr)
{
    const gd_expr *target = watched_target(w, expr);
    if (target) {
        write_noted(w, expr, target);
    } else {
        write_plain(w, expr);
    }
}
