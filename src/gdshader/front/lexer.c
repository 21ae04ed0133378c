#include "gdshader/front/lexer.h"

#include <string.h>

static const char keywords[] =
    "true false flat smooth lowp mediump highp uniform group_uniforms varying const struct "
    "shader_type render_mode stencil_mode instance global if else for while do switch case default "
    "break continue return discard in out inout";

// Longer spellings come first.
static const char symbols[][4] = {
    "(",  ")",  ",",  ";",  ".",  "{",  "}",  "[",  "]",  "?",  ":",  "~",  "<<=", ">>=", "==",
    "!=", "<=", ">=", "<<", ">>", "&&", "||", "++", "--", "+=", "-=", "*=", "/=",  "%=",  "&=",
    "|=", "^=", "=",  "*",  "+",  "-",  "/",  "<",  ">",  "!",  "%",  "&",  "|",   "^",
};

static void reserve_type(gd_context *context, gd_type type)
{
    const gd_type_text text = plumb_gd_type_name(type);
    gd_name *name = plumb_gd_name(context, text.text, strlen(text.text));
    gd_type *stored = GD_NEW(context, gd_type, 1);
    *stored = type;
    name->role = GD_ROLE_TYPE;
    name->type = stored;
}

static void reserve_types(gd_context *context)
{
    reserve_type(context, gd_scalar_type(GD_VOID));
    for (gd_base base = GD_BOOL; base <= GD_FLOAT; base++) {
        for (int rows = 1; rows <= 4; rows++) {
            reserve_type(context, gd_vector_type(base, rows));
        }
    }
    for (int size = 2; size <= 4; size++) {
        reserve_type(context, gd_matrix_type(size));
    }
    gd_type sampler = gd_scalar_type(GD_SAMPLER);
    for (sampler.shape = GD_SAMPLER_2D; sampler.shape <= GD_SAMPLER_EXTERNAL; sampler.shape++) {
        sampler.texel = sampler.shape <= GD_SAMPLER_3D ? GD_INT : GD_FLOAT;
        for (; sampler.texel <= GD_FLOAT; sampler.texel++) {
            reserve_type(context, sampler);
        }
    }
}

gd_lexer plumb_gd_start_lexer(const gd_preprocessor *preprocessor)
{
    gd_context *context = preprocessor->context;
    for (const char *word = keywords; *word; word = gd_skip_spaces(word + gd_word_length(word))) {
        plumb_gd_name(context, word, gd_word_length(word))->role = GD_ROLE_KEYWORD;
    }
    reserve_types(context);
    return (gd_lexer){.context = context,
                      .lines = preprocessor->lines.items,
                      .line_count = preprocessor->lines.count,
                      .cursor = "",
                      .has_directives = preprocessor->has_directives,
                      .place = {preprocessor->files.items[0], 1}};
}

static const char *skip_digits(const char *text)
{
    return text + strspn(text, "0123456789");
}

static bool is_letter(char c, char lower_case)
{
    return (c | 0x20) == lower_case;
}

// Where the digits of a decimal number end, or NULL if its exponent is malformed.
static const char *scan_decimal(const char *text, bool *is_float)
{
    text = skip_digits(text);
    *is_float = *text == '.';
    text = *is_float ? skip_digits(text + 1) : text;
    if (!is_letter(*text, 'e')) {
        return text;
    }
    *is_float = true;
    const bool has_sign = text[1] == '+' || text[1] == '-';
    const char *digits = text + 1 + has_sign;
    text = skip_digits(digits);
    // Godot takes a sign after an unsigned exponent for part of the number.
    return text == digits || (!has_sign && (*text == '+' || *text == '-')) ? NULL : text;
}

// Godot casts from a double; these are the results on x86-64 for a number out of range.
static gd_scalar integer_value(double number, gd_base base)
{
    if (base == GD_INT) {
        return (gd_scalar){.i = number <= INT32_MAX ? (int32_t)number : INT32_MIN};
    }
    return (gd_scalar){.u = number < 0x1p63 ? (uint32_t)(int64_t)number : 0};
}

static void read_number(gd_lexer *lexer, gd_token *token)
{
    const char *start = lexer->cursor;
    const char *end = NULL;
    bool is_float = false;
    if (start[0] == '0' && is_letter(start[1], 'x')) {
        const size_t digits = strspn(start + 2, "0123456789abcdefABCDEF");
        end = digits >= 1 && digits <= 8 ? start + 2 + digits : NULL;
    } else {
        end = scan_decimal(start, &is_float);
    }
    const bool has_suffix = end && is_letter(*end, is_float ? 'f' : 'u');
    if (!end || gd_is_word_char(end[has_suffix])) {
        const int length = (int)strcspn(start, " \t,;()*/");
        GD_FAIL(lexer->context, lexer->place, "Godot does not read '%.*s' as a number",
                length < 40 ? length : 40, start);
    }
    lexer->cursor = end + has_suffix;
    token->kind = GD_TOKEN_NUMBER;
    token->text = plumb_gd_copy(lexer->context, start, (size_t)(lexer->cursor - start));
    const double number = plumb_parse_double(token->text, NULL);
    if (is_float) {
        token->base = GD_FLOAT;
        token->value.f = (float)number;
    } else {
        token->base = has_suffix ? GD_UINT : GD_INT;
        token->value = integer_value(number, token->base);
    }
}

static void read_string(gd_lexer *lexer, gd_token *token)
{
    const char *start = lexer->cursor;
    const char *end = start + 1;
    for (; *end != '"'; end += *end == '\\' ? 2 : 1) {
        if (!*end) {
            GD_FAIL(lexer->context, lexer->place, "the string does not end on its line");
        }
        if (*end == '\\' && end[1] != '"' && end[1] != '\\') {
            GD_FAIL(lexer->context, lexer->place, "a string has no escapes but \\\" and \\\\");
        }
        if (*end == '#' && lexer->has_directives) {
            GD_FAIL(lexer->context, lexer->place, "Godot's preprocessor allows no '#' in a string");
        }
    }
    char *out = GD_NEW(lexer->context, char, (size_t)(end - start));
    token->content = out;
    for (const char *in = start + 1; in < end; in++) {
        in += *in == '\\';
        *out++ = *in;
    }
    lexer->cursor = end + 1;
    token->kind = GD_TOKEN_STRING;
    token->text = plumb_gd_copy(lexer->context, start, (size_t)(lexer->cursor - start));
}

static void read_word(gd_lexer *lexer, gd_token *token)
{
    const size_t length = gd_word_length(lexer->cursor);
    if (length > GD_MAX_NAME_LENGTH) {
        GD_FAIL_LIMIT(lexer->context, lexer->place, "a name may have %d characters",
                      GD_MAX_NAME_LENGTH);
    }
    token->kind = GD_TOKEN_WORD;
    token->name = plumb_gd_name(lexer->context, lexer->cursor, length);
    token->text = token->name->text;
    lexer->cursor += length;
}

static void read_symbol(gd_lexer *lexer, gd_token *token)
{
    const char c = *lexer->cursor;
    for (size_t i = 0; i < PLUMB_COUNT(symbols); i++) {
        if (c == symbols[i][0] && strncmp(lexer->cursor, symbols[i], strlen(symbols[i])) == 0) {
            token->kind = GD_TOKEN_SYMBOL;
            token->text = symbols[i];
            lexer->cursor += strlen(symbols[i]);
            return;
        }
    }
    if (c > ' ' && c <= '~') {
        GD_FAIL(lexer->context, lexer->place, "unexpected '%c'", c);
    }
    GD_FAIL(lexer->context, lexer->place,
            "unexpected byte 0x%02X: outside comments and strings, only printable ASCII is allowed "
            "(is it a no-break space or a typographic sign?)",
            (unsigned char)c);
}

gd_token plumb_gd_next_token(gd_lexer *lexer)
{
    lexer->cursor = gd_skip_spaces(lexer->cursor);
    while (!*lexer->cursor && lexer->lines_read < lexer->line_count) {
        const gd_line *line = &lexer->lines[lexer->lines_read++];
        lexer->cursor = gd_skip_spaces(line->text);
        lexer->place = line->place;
    }
    gd_token token = {.kind = GD_TOKEN_END, .place = lexer->place, .text = ""};
    const char c = *lexer->cursor;
    if (gd_is_digit(lexer->cursor[c == '.'])) {
        read_number(lexer, &token);
    } else if (gd_is_word_char(c)) {
        read_word(lexer, &token);
    } else if (c == '"') {
        read_string(lexer, &token);
    } else if (c) {
        read_symbol(lexer, &token);
    }
    return token;
}
