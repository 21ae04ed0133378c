#include "assets/tres/syntax.h"

#include "base/files.h"
#include "plumbline/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 64
};

#define DIGITS "0123456789"
#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

typedef struct parser {
    char *at; // strings are unescaped in place
    int line, depth;
    const char *problem; // the first; NULL while all is well
    int problem_line;
} parser;

static const char no_memory[] = "out of memory";

static json_t *stop(parser *p, const char *problem)
{
    if (!p->problem) {
        p->problem = problem;
        p->problem_line = p->line;
    }
    return NULL;
}

static void check_memory(parser *p, int failed)
{
    if (failed) {
        stop(p, no_memory);
    }
}

// Moves to the next character that is neither space nor comment, and gives it.
static char peek(parser *p)
{
    for (;; p->at++) {
        if (*p->at == ';') {
            p->at += strcspn(p->at, "\n");
        }
        if (!*p->at || !strchr(" \t\r\n", *p->at)) {
            return *p->at;
        }
        p->line += *p->at == '\n';
    }
}

static bool accept(parser *p, char wanted)
{
    const bool found = peek(p) == wanted;
    p->at += found;
    return found;
}

static char *write_utf8(char *out, unsigned long code)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[tail] | code >> (6 * tail));
    for (int i = tail - 1; i >= 0; i--) {
        *out++ = (char)(0x80 | (code >> (6 * i) & 0x3f));
    }
    return out;
}

// `p->at` is just past the backslash.
static char *unescape(parser *p, char *out)
{
    static const char letters[] = "btnfr", meanings[] = "\b\t\n\f\r";
    const char letter = *p->at++;
    if (letter != 'u' && letter != 'U') {
        const char *known = strchr(letters, letter);
        *out = (char)(known ? meanings[known - letters] : letter);
        return out + 1;
    }
    char digits[7] = {0};
    const size_t count = letter == 'u' ? 4 : 6;
    strncpy(digits, p->at, count);
    const unsigned long code = strtoul(digits, NULL, 16);
    if (strspn(digits, DIGITS "abcdefABCDEF") < count || code == 0 || code > 0x10ffff) {
        stop(p, "a string has a malformed \\u escape");
        return out;
    }
    p->at += count;
    return write_utf8(out, code);
}

static json_t *parse_string(parser *p)
{
    const int first_line = p->line;
    char *start = ++p->at, *out = start;
    while (*p->at != '"') {
        if (!*p->at) {
            p->line = first_line;
            return stop(p, "this string is never closed");
        }
        p->line += *p->at == '\n';
        const char next = *p->at++;
        if (next == '\\' && *p->at) {
            out = unescape(p, out);
        } else {
            *out++ = next;
        }
    }
    p->at++;
    return json_stringn_nocheck(start, (size_t)(out - start));
}

static json_t *make_call(const char *name, size_t length, json_t *args)
{
    return json_pack("{ss%so}", "call", name, length, "args", args);
}

static json_t *parse_number(parser *p)
{
    char *start = p->at;
    const double number = plumb_parse_double(start, &p->at);
    if (p->at == start) {
        return stop(p, "expected a value");
    }
    if (!isfinite(number)) {
        return make_call("inf", strlen("inf"), json_array());
    }
    const bool whole = start + strspn(start, "-" DIGITS) == p->at && fabs(number) < 0x1p53;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *parse_value(parser *p);

// Colons separate too, as in a dictionary or an Object(...).
static json_t *parse_items(parser *p, char closer)
{
    json_t *items = json_array();
    check_memory(p, !items);
    while (!p->problem && !accept(p, closer)) {
        check_memory(p, json_array_append_new(items, parse_value(p)));
        if (!accept(p, ',') && !accept(p, ':') && peek(p) != closer) {
            stop(p, "expected a comma or a closing bracket");
        }
    }
    return items;
}

// Nothing that we read has keys other than strings.
static json_t *parse_dictionary(parser *p)
{
    json_t *items = parse_items(p, '}');
    json_t *entries = json_object();
    for (size_t i = 0; i + 1 < json_array_size(items); i += 2) {
        const char *key = json_string_value(json_array_get(items, i));
        check_memory(p, key && json_object_set_nocheck(entries, key, json_array_get(items, i + 1)));
    }
    json_decref(items);
    return json_pack("{so}", "entries", entries);
}

// Array[int]([1, 2]) is its contents.
static json_t *parse_typed_container(parser *p)
{
    json_decref(parse_items(p, ']'));
    json_t *args = accept(p, '(') ? parse_items(p, ')') : NULL;
    json_t *contents = json_incref(json_array_get(args, 0));
    json_decref(args);
    return contents ? contents : stop(p, "expected the contents of a typed array or dictionary");
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

static json_t *parse_word(parser *p)
{
    const char *word = p->at;
    const size_t length = strspn(word, WORD_LETTERS);
    p->at += length;
    if (is_word(word, length, "true") || is_word(word, length, "false")) {
        return json_boolean(word[0] == 't');
    }
    if (is_word(word, length, "null") || is_word(word, length, "nil")) {
        return json_null();
    }
    if (*p->at == '[') {
        p->at++;
        return parse_typed_container(p);
    }
    p->at += strspn(p->at, " \t");
    const bool called = *p->at == '(';
    p->at += called;
    return make_call(word, length, called ? parse_items(p, ')') : json_array());
}

static json_t *parse_any(parser *p)
{
    if (accept(p, '[')) {
        return parse_items(p, ']');
    }
    if (accept(p, '{')) {
        return parse_dictionary(p);
    }
    // A StringName or a NodePath.
    p->at += (*p->at == '&' || *p->at == '^') && p->at[1] == '"';
    if (*p->at == '"') {
        return parse_string(p);
    }
    return strspn(p->at, WORD_LETTERS) > 0 && !strchr(DIGITS, *p->at) ? parse_word(p)
                                                                      : parse_number(p);
}

static json_t *parse_value(parser *p)
{
    json_t *value = ++p->depth > MAX_DEPTH ? stop(p, "values are nested too deeply") : parse_any(p);
    p->depth--;
    return value;
}

// Reads KEY=VALUE into `values`, and its line into `lines` if that is given.
static void parse_assignment(parser *p, json_t *values, json_t *lines)
{
    json_t *key = NULL;
    if (*p->at == '"') {
        key = parse_string(p);
    } else {
        const size_t length = strcspn(p->at, "= \t\r\n");
        key = json_stringn_nocheck(p->at, length);
        p->at += length;
    }
    p->at += strspn(p->at, " \t");
    if (*p->at != '=' || json_string_length(key) == 0) {
        stop(p, key ? "expected NAME = VALUE" : no_memory);
    } else {
        p->at++;
        peek(p);
        const char *name = json_string_value(key);
        check_memory(p, lines && json_object_set_new_nocheck(lines, name, json_integer(p->line)));
        check_memory(p, json_object_set_new_nocheck(values, name, parse_value(p)));
    }
    json_decref(key);
}

static json_t *add_section(parser *p, json_t *sections, size_t tag_length)
{
    json_t *section = json_pack("{sosis{}s{}s{}}", "tag", json_stringn_nocheck(p->at, tag_length),
                                "line", p->line, "attributes", "values", "lines");
    p->at += tag_length;
    return json_array_append_new(sections, section) == 0 ? section : stop(p, no_memory);
}

static json_t *parse_header(parser *p, json_t *sections)
{
    json_t *section = add_section(p, sections, strcspn(p->at, "] \t\r\n"));
    while (!p->problem && !accept(p, ']')) {
        parse_assignment(p, json_object_get(section, "attributes"), NULL);
    }
    return section;
}

static void parse_sections(parser *p, json_t *sections)
{
    json_t *section = add_section(p, sections, 0);
    while (!p->problem && peek(p)) {
        if (accept(p, '[')) {
            section = parse_header(p, sections);
        } else {
            parse_assignment(p, json_object_get(section, "values"),
                             json_object_get(section, "lines"));
        }
    }
}

static plumb_status read_into(plumb_arena *arena, const char *path, json_t *sections,
                              plumb_error *err)
{
    plumb_bytes text;
    PLUMB_TRY(plumb_file_read_text(arena, path, &text, err));
    parser p = {.at = text.data, .line = 1};
    parse_sections(&p, sections);
    if (p.problem == no_memory) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return p.problem
               ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s:%d: %s", path, p.problem_line, p.problem)
               : PLUMB_OK;
}

plumb_status plumb_sections_read(const char *path, json_t **out, plumb_error *err)
{
    plumb_arena arena = {0};
    *out = json_array();
    const plumb_status status = read_into(&arena, path, *out, err);
    plumb_arena_free(&arena);
    if (status != PLUMB_OK) {
        json_decref(*out);
        *out = NULL;
    }
    return status;
}
