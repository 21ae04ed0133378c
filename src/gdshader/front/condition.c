// Evaluates #if. Godot hands the condition to GDScript's expression evaluator, so the precedence
// is GDScript's, a truth value is no number, and an undefined name is an error.
#include "gdshader/front/preprocess.h"

#include <stdlib.h>
#include <string.h>

typedef enum value_kind {
    TRUTH,
    WHOLE,
    REAL
} value_kind;

typedef struct value {
    value_kind kind;
    int64_t whole; // also a truth
    double real;
} value;

typedef struct condition {
    gd_context *context;
    gd_place place;
    const char *cursor;
    int depth;
} condition;

typedef struct infix {
    const char *text;
    gd_operator op;
    int precedence;
} infix;

enum {
    NOT_PRECEDENCE = 3,
    SIGN_PRECEDENCE = 11
};

// Longer spellings come first.
static const infix infixes[] = {
    {"||", GD_OP_OR, 1},         {"or", GD_OP_OR, 1},
    {"&&", GD_OP_AND, 2},        {"and", GD_OP_AND, 2},
    {"==", GD_OP_EQUAL, 4},      {"!=", GD_OP_NOT_EQUAL, 4},
    {"<=", GD_OP_LESS_EQUAL, 4}, {">=", GD_OP_GREATER_EQUAL, 4},
    {"<<", GD_OP_SHIFT_LEFT, 8}, {">>", GD_OP_SHIFT_RIGHT, 8},
    {"<", GD_OP_LESS, 4},        {">", GD_OP_GREATER, 4},
    {"|", GD_OP_BIT_OR, 5},      {"^", GD_OP_BIT_XOR, 6},
    {"&", GD_OP_BIT_AND, 7},     {"+", GD_OP_ADD, 9},
    {"-", GD_OP_SUB, 9},         {"*", GD_OP_MUL, 10},
    {"/", GD_OP_DIV, 10},        {"%", GD_OP_MOD, 10},
};

static value truth(bool is_true)
{
    return (value){TRUTH, is_true, is_true};
}

static value whole(uint64_t bits)
{
    return (value){WHOLE, (int64_t)bits, (double)(int64_t)bits};
}

static value real(double number)
{
    return (value){.kind = REAL, .real = number};
}

static bool is_next(condition *reader, const char *text)
{
    reader->cursor = gd_skip_spaces(reader->cursor);
    const size_t length = strlen(text);
    return strncmp(reader->cursor, text, length) == 0 &&
           (!gd_is_word_char(*text) || !gd_is_word_char(reader->cursor[length]));
}

static bool take(condition *reader, const char *text)
{
    const bool found = is_next(reader, text);
    reader->cursor += found ? strlen(text) : 0;
    return found;
}

static _Noreturn void fail_operands(const condition *reader, const char *op)
{
    GD_FAIL(reader->context, reader->place, "'%s' cannot take these values in a condition", op);
}

static value compare(gd_operator op, double a, double b)
{
    switch (op) {
    case GD_OP_EQUAL:
        return truth(a == b);
    case GD_OP_NOT_EQUAL:
        return truth(a != b);
    case GD_OP_LESS:
        return truth(a < b);
    case GD_OP_LESS_EQUAL:
        return truth(a <= b);
    case GD_OP_GREATER:
        return truth(a > b);
    default:
        return truth(a >= b);
    }
}

static value apply_real(const condition *reader, const infix *op, double a, double b)
{
    switch (op->op) {
    case GD_OP_ADD:
        return real(a + b);
    case GD_OP_SUB:
        return real(a - b);
    case GD_OP_MUL:
        return real(a * b);
    case GD_OP_DIV:
        return real(a / b);
    default:
        fail_operands(reader, op->text);
    }
}

static value apply_whole(const condition *reader, const infix *op, int64_t a, int64_t b)
{
    switch (op->op) {
    case GD_OP_ADD:
        return whole((uint64_t)a + (uint64_t)b);
    case GD_OP_SUB:
        return whole((uint64_t)a - (uint64_t)b);
    case GD_OP_MUL:
        return whole((uint64_t)a * (uint64_t)b);
    case GD_OP_BIT_AND:
        return whole(a & b);
    case GD_OP_BIT_OR:
        return whole(a | b);
    case GD_OP_BIT_XOR:
        return whole(a ^ b);
    case GD_OP_DIV:
    case GD_OP_MOD:
        if (b == 0 || (b == -1 && a == INT64_MIN)) {
            fail_operands(reader, op->text);
        }
        return whole(op->op == GD_OP_DIV ? a / b : a % b);
    default:
        if (a < 0 || b < 0 || b > 63) {
            fail_operands(reader, op->text);
        }
        return whole(op->op == GD_OP_SHIFT_LEFT ? (uint64_t)a << b : (uint64_t)a >> b);
    }
}

static value apply(const condition *reader, const infix *op, value a, value b)
{
    if (op->op == GD_OP_AND || op->op == GD_OP_OR) {
        return truth(op->op == GD_OP_AND ? a.real != 0 && b.real != 0 : a.real != 0 || b.real != 0);
    }
    if (op->op >= GD_OP_EQUAL && (a.kind == TRUTH) == (b.kind == TRUTH)) {
        return compare(op->op, a.real, b.real);
    }
    if (a.kind == TRUTH || b.kind == TRUTH) {
        fail_operands(reader, op->text);
    }
    return a.kind == WHOLE && b.kind == WHOLE ? apply_whole(reader, op, a.whole, b.whole)
                                              : apply_real(reader, op, a.real, b.real);
}

static value read_number(condition *reader)
{
    const char *start = reader->cursor;
    const bool is_hex = start[0] == '0' && (start[1] == 'x' || start[1] == 'X');
    char *end = NULL;
    value number = whole(strtoull(start, &end, is_hex ? 16 : 10));
    if (!is_hex && (*end == '.' || *end == 'e' || *end == 'E')) {
        number = real(plumb_parse_double(start, &end));
    }
    reader->cursor = end;
    return number;
}

static value read_expression(condition *reader, int lowest);

static value read_negated(condition *reader)
{
    const value operand = read_expression(reader, SIGN_PRECEDENCE);
    if (operand.kind == TRUTH) {
        fail_operands(reader, "-");
    }
    return operand.kind == REAL ? real(-operand.real) : whole(0 - (uint64_t)operand.whole);
}

static value read_operand(condition *reader)
{
    if (take(reader, "(")) {
        const value inner = read_expression(reader, 0);
        if (!take(reader, ")")) {
            GD_FAIL(reader->context, reader->place, "expected ')' in the condition");
        }
        return inner;
    }
    if (take(reader, "!") || take(reader, "not")) {
        return truth(read_expression(reader, NOT_PRECEDENCE).real == 0);
    }
    if (take(reader, "-")) {
        return read_negated(reader);
    }
    const bool is_true = take(reader, "true");
    if (is_true || take(reader, "false")) {
        return truth(is_true);
    }
    if (gd_is_digit(reader->cursor[*reader->cursor == '.'])) {
        return read_number(reader);
    }
    const int length = (int)gd_word_length(reader->cursor);
    if (length > 0) {
        GD_FAIL(reader->context, reader->place,
                "'%.*s' is not a macro; in a condition Godot does not take it for 0", length,
                reader->cursor);
    }
    GD_FAIL(reader->context, reader->place, "expected a value in the condition");
}

static const infix *next_infix(condition *reader)
{
    for (size_t i = 0; i < PLUMB_COUNT(infixes); i++) {
        if (is_next(reader, infixes[i].text)) {
            return &infixes[i];
        }
    }
    return NULL;
}

static value read_expression(condition *reader, int lowest)
{
    if (++reader->depth > GD_MAX_NESTING) {
        GD_FAIL_LIMIT(reader->context, reader->place, "the condition nests more than %d deep",
                      GD_MAX_NESTING);
    }
    value left = read_operand(reader);
    for (const infix *op = next_infix(reader); op && op->precedence >= lowest;
         op = next_infix(reader)) {
        take(reader, op->text);
        left = apply(reader, op, left, read_expression(reader, op->precedence + 1));
    }
    reader->depth--;
    return left;
}

// Reads what follows "defined".
static bool read_defined(condition *reader, bool is_first)
{
    const bool bracketed = take(reader, "(");
    const char *word = gd_skip_spaces(reader->cursor);
    const size_t length = gd_word_length(word);
    reader->cursor = word + length;
    // Godot garbles a condition that ends in a second "defined" without brackets.
    const bool is_garbled = !is_first && !*gd_skip_spaces(reader->cursor);
    if (length == 0 || (bracketed ? !take(reader, ")") : is_garbled)) {
        GD_FAIL(reader->context, reader->place, "expected 'defined(NAME)'");
    }
    if (!strchr("&|", reader->cursor[strspn(reader->cursor, " \t\r)")])) {
        GD_FAIL(reader->context, reader->place, "only '&&' or '||' may follow 'defined(NAME)'");
    }
    const gd_name *name = plumb_gd_find_name(reader->context, word, length);
    return name && name->macro;
}

static const char *resolve_defined(condition *reader)
{
    char *result = GD_NEW(reader->context, char, strlen(reader->cursor) + 1);
    int count = 0;
    for (char *out = result; *reader->cursor;) {
        const size_t length = gd_word_length(reader->cursor);
        if (length > 0 && take(reader, "defined")) {
            out = stpcpy(out, read_defined(reader, count++ == 0) ? "true " : "false ");
            continue;
        }
        for (size_t i = 0; i == 0 || i < length; i++) {
            *out++ = *reader->cursor++;
        }
    }
    return result;
}

bool plumb_gd_condition(gd_preprocessor *preprocessor, const char *text, gd_place place)
{
    condition reader = {preprocessor->context, place, text, 0};
    reader.cursor = plumb_gd_expand_macros(preprocessor, resolve_defined(&reader), place);
    const value result = read_expression(&reader, 0);
    // Godot stops at a word that is no operator, such as the u of 1u, and ignores the rest.
    if (*reader.cursor && !gd_is_word_char(*reader.cursor) && !strchr(",(", *reader.cursor)) {
        GD_FAIL(reader.context, place, "unexpected '%.20s' in the condition", reader.cursor);
    }
    return result.real != 0;
}
