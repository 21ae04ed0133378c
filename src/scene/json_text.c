#include "scene/json_text.h"

#include "plumbline/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

// By the start of Jansson's message.
static const char *explain_token(const char *message)
{
    static const char quotes[] = "text goes between straight double quotes";
    static const char comma[] = "a comma is missing before this";
    static const char words[] = "write true, false and null in lower case";
    static const char *const causes[][2] = {
        {"invalid escape", "a backslash starts an escape; in a path, write /"},
        {"invalid token near '\''", quotes},
        {"invalid token near '“'", quotes},
        {"string or '}' expected near '\''", quotes},
        {"string or '}' expected near '“'", quotes},
        {"invalid token near '.'", "a number starts with a digit, as in 0.5"},
        {"invalid token near 'True'", words},
        {"invalid token near 'False'", words},
        {"invalid token near 'Vector'", "write a vector as a list, as in [0, 1, 2]"},
        {"invalid token near 'Color'", "write a colour as \"#rrggbb\", or as a list"},
        {"unable to decode byte", "this is not UTF-8; save the file as UTF-8 text"},
        {"premature end of input", "the text ends inside a string"},
        {"']' expected near '{'", comma},
        {"'}' expected near '\"", comma},
    };
    for (size_t i = 0; i < PLUMB_COUNT(causes); i++) {
        if (plumb_after_prefix(message, causes[i][0])) {
            return causes[i][1];
        }
    }
    return NULL;
}

// Jansson names the token that it stopped at, which for these slips is not the cause.
static const char *explain(const char *text, const json_error_t *error)
{
    const size_t length = strlen(text);
    if (strspn(text, spaces) == length) {
        return "this is empty";
    }
    if (strstr(error->text, "'NaN'") || strstr(error->text, "'Infinity'")) {
        return "a number must be finite";
    }
    if (strstr(error->text, "near '\xc2\xa0'")) {
        return "this is a no-break space; type a plain one";
    }
    if (strstr(error->text, "near '<'") && strstr(text, "\n<<<<<<< ")) {
        return "this is a merge conflict's marker";
    }
    const char *cause = explain_token(error->text);
    if (cause) {
        return cause;
    }
    if (error->position < 1 || (size_t)error->position > length) {
        return NULL;
    }
    size_t at = (size_t)error->position - 1;
    if (json_error_code(error) != json_error_invalid_syntax) {
        return NULL;
    }
    if (text[at] == '/' || text[at] == '#') {
        return "JSON has no comments; a scene may have a \"description\"";
    }
    if (text[at] != '}' && text[at] != ']') {
        return NULL;
    }
    while (at > 0 && strchr(spaces, text[at - 1])) {
        at--;
    }
    return at > 0 && text[at - 1] == ',' ? "a trailing comma comes before this bracket" : NULL;
}

plumb_status plumb_json_parse(const char *text, const char *path, json_t **out, plumb_error *err)
{
    json_error_t error;
    *out = json_loads(text, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (*out) {
        return PLUMB_OK;
    }
    // Jansson leaves most failures to allocate without words.
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const char *cause = explain(text, &error);
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s:%d:%d: %s", path, error.line, error.column,
                      cause ? cause : error.text);
}

// Parses one value and moves past it, and past the punctuation before the next.
static json_t *take_value(const char **cursor)
{
    json_error_t error;
    json_t *value = json_loads(*cursor, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    if (value) {
        *cursor += error.position;
        *cursor += strspn(*cursor, " \t\r\n:,");
    }
    return value;
}

const char *plumb_json_find(const char *container, const char *key, size_t index)
{
    const char *cursor = container + strspn(container, spaces);
    if (*cursor++ != (key ? '{' : '[')) {
        return NULL;
    }
    cursor += strspn(cursor, spaces);
    for (size_t i = 0; *cursor != '}' && *cursor != ']'; i++) {
        json_t *name = key ? take_value(&cursor) : NULL;
        const bool found = key ? name && strcmp(json_string_value(name), key) == 0 : i == index;
        json_decref(name);
        if (found) {
            return cursor;
        }
        json_t *skipped = take_value(&cursor);
        if (!skipped) {
            break;
        }
        json_decref(skipped);
    }
    return NULL;
}

bool plumb_json_resembles(const char *start, const json_t *value)
{
    if (json_is_object(value) || json_is_array(value)) {
        return start[strspn(start, spaces)] == (json_is_object(value) ? '{' : '[');
    }
    json_t *written = take_value(&start);
    const bool same = json_equal(written, value);
    json_decref(written);
    return same;
}

int plumb_json_line(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

plumb_quote plumb_json_quote(const json_t *value)
{
    plumb_quote quote = {0};
    const size_t length = json_dumpb(value, quote.text, sizeof quote.text - 1,
                                     JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    if (length > 0 && length < sizeof quote.text) {
        return quote;
    }
    if (json_is_array(value)) {
        snprintf(quote.text, sizeof quote.text, "a list of %zu items", json_array_size(value));
        return quote;
    }
    if (json_is_string(value)) {
        return (plumb_quote){"a long string"};
    }
    return value ? (plumb_quote){"an object"} : (plumb_quote){"nothing"};
}

plumb_quote plumb_number_quote(double number)
{
    const bool whole = number == floor(number) && fabs(number) < 1e15;
    json_t *value = whole ? json_integer((json_int_t)number) : json_real(number);
    const plumb_quote quote = plumb_json_quote(value);
    json_decref(value);
    return quote;
}
