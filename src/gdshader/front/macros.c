// Defines and expands macros. The order of replacements is Godot's, because it shows: in what ##
// joins, and where an argument holds the name of a later parameter.
#include "gdshader/front/preprocess.h"
#include "plumbline/text.h"

#include <string.h>

typedef struct expansion {
    gd_preprocessor *preprocessor;
    gd_place place;
} expansion;

typedef struct span {
    const char *start, *end;
} span;

static size_t span_length(span text)
{
    return (size_t)(text.end - text.start);
}

static span whole(const char *text)
{
    return (span){text, text + strlen(text)};
}

static span trimmed(span text)
{
    while (text.start < text.end && gd_is_space(*text.start)) {
        text.start++;
    }
    while (text.start < text.end && gd_is_space(text.end[-1])) {
        text.end--;
    }
    return text;
}

// The first run of letters, digits and underscores; empty at the end of the text.
static span next_word(const char *text)
{
    while (*text && !gd_is_word_char(*text)) {
        text++;
    }
    return (span){text, text + gd_word_length(text)};
}

gd_name *plumb_gd_directive_word(gd_context *context, const char **cursor)
{
    const char *start = gd_skip_spaces(*cursor);
    const size_t length = gd_word_length(start);
    if (length == 0 || gd_is_digit(*start) || !strchr(" \t\r(),;", start[length])) {
        return NULL;
    }
    *cursor = start + length;
    return plumb_gd_name(context, start, length);
}

static const char *read_parameters(gd_context *context, gd_macro *macro, const char *cursor)
{
    do {
        cursor++;
        const gd_name *parameter = plumb_gd_directive_word(context, &cursor);
        if (!parameter) {
            GD_FAIL(context, macro->place, "expected the name of a macro parameter");
        }
        if (macro->parameters.count == GD_MAX_MEMBERS) {
            GD_FAIL_LIMIT(context, macro->place, "a macro may have %d parameters", GD_MAX_MEMBERS);
        }
        GD_PUSH(context, &macro->parameters, parameter);
        cursor = gd_skip_spaces(cursor);
    } while (*cursor == ',');
    if (*cursor != ')') {
        GD_FAIL(context, macro->place, "expected ',' or ')' after a macro parameter");
    }
    return cursor + 1;
}

gd_macro *plumb_gd_define_macro(gd_preprocessor *preprocessor, const char *definition,
                                gd_place place)
{
    gd_context *context = preprocessor->context;
    gd_name *name = plumb_gd_directive_word(context, &definition);
    if (!name) {
        GD_FAIL(context, place, "expected a name and a space after #define");
    }
    if (name->macro) {
        GD_FAIL(context, place, "the macro '%s' is already defined, at %s:%d", name->text,
                name->macro->place.file, name->macro->place.line);
    }
    gd_macro *macro = GD_NEW(context, gd_macro, 1);
    macro->place = place;
    if (*definition == '(') {
        definition = read_parameters(context, macro, definition);
    }
    const span body = trimmed(whole(definition));
    if (span_length(body) >= 2 &&
        (strncmp(body.start, "##", 2) == 0 || strncmp(body.end - 2, "##", 2) == 0)) {
        GD_FAIL(context, place, "'##' needs something on each side");
    }
    macro->body = plumb_gd_copy(context, body.start, span_length(body));
    name->macro = macro;
    preprocessor->definitions++;
    return macro;
}

void plumb_gd_count_rewriting(gd_preprocessor *preprocessor, size_t bytes, gd_place place)
{
    if (bytes > GD_MAX_MACRO_BYTES - preprocessor->bytes_rewritten) {
        GD_FAIL_LIMIT(preprocessor->context, place,
                      "expanding the macros rewrites more than %d MiB of text",
                      GD_MAX_MACRO_BYTES >> 20);
    }
    preprocessor->bytes_rewritten += bytes;
}

static char *new_text(const expansion *job, size_t length)
{
    plumb_gd_count_rewriting(job->preprocessor, length + 1, job->place);
    return GD_NEW(job->preprocessor->context, char, length + 1);
}

static char *put(char *out, span text)
{
    memcpy(out, text.start, span_length(text));
    return out + span_length(text);
}

static bool is_name(span word, const gd_name *name)
{
    return span_length(word) == name->length && memcmp(word.start, name->text, name->length) == 0;
}

static const char *substitute(const expansion *job, const char *body, const gd_name *parameter,
                              span argument)
{
    size_t length = strlen(body);
    for (span word = next_word(body); *word.start; word = next_word(word.end)) {
        length += is_name(word, parameter) ? span_length(argument) : 0;
    }
    char *result = new_text(job, length);
    char *out = result;
    for (span word = next_word(body); *body; body = word.end, word = next_word(body)) {
        out = put(out, (span){body, word.start});
        out = put(out, is_name(word, parameter) ? argument : word);
    }
    return result;
}

// Where the argument that starts here ends: at a comma, a closing bracket or the end of the line.
static const char *argument_end(const char *text)
{
    for (size_t depth = 0; *text && (depth > 0 || (*text != ',' && *text != ')')); text++) {
        depth += *text == '(';
        depth -= *text == ')';
    }
    return text;
}

// The macro's body with the arguments at *cursor put in. Moves the cursor past them.
static const char *apply_arguments(const expansion *job, const gd_name *name, const char **cursor)
{
    gd_context *context = job->preprocessor->context;
    const gd_macro *macro = name->macro;
    const char *body = macro->body;
    const char *at = gd_skip_spaces(*cursor);
    size_t count = 0;
    for (char separator = '('; *at == separator; separator = ',', count++) {
        const span written = {at + 1, argument_end(at + 1)};
        const span argument = trimmed(written);
        at = written.end;
        if (*at && span_length(argument) == 0) {
            GD_FAIL(context, job->place, "an argument of the macro '%s' is empty", name->text);
        }
        if (count < macro->parameters.count) {
            body = substitute(job, body, macro->parameters.items[count], argument);
        }
    }
    if (*at != ')' || count != macro->parameters.count) {
        GD_FAIL(context, job->place, "the macro '%s' takes %zu argument%s, on the same line",
                name->text, macro->parameters.count, plumb_plural(macro->parameters.count));
    }
    *cursor = at + 1;
    return body;
}

// Copies the body, dropping each ## and the spaces around it.
static char *put_joined(char *out, const char *body)
{
    for (const char *join = strstr(body, "##"); join; join = strstr(body, "##")) {
        out = put(out, trimmed((span){body, join}));
        body = gd_skip_spaces(join + 2);
    }
    return put(out, whole(body));
}

static const char *replace_use(const expansion *job, const char *text, const char *use,
                               const gd_name *name)
{
    const char *rest = use + name->length;
    const char *body =
        name->macro->parameters.count > 0 ? apply_arguments(job, name, &rest) : name->macro->body;
    char *result = new_text(job, strlen(text) + strlen(body) + 2);
    char *out = put(result, (span){text, use});
    *out++ = ' ';
    out = put_joined(out, body);
    *out++ = ' ';
    put(out, whole(rest));
    return result;
}

// Of the macros in the text, the one that follows `previous` in the alphabet, and its first use.
static const gd_name *next_macro(const gd_context *context, const char *text,
                                 const gd_name *previous, const char **use)
{
    const gd_name *next = NULL;
    for (span word = next_word(text); *word.start; word = next_word(word.end)) {
        const gd_name *name = plumb_gd_find_name(context, word.start, span_length(word));
        if (name && name->macro && (!previous || strcmp(name->text, previous->text) > 0) &&
            (!next || strcmp(name->text, next->text) < 0)) {
            next = name;
            *use = word.start;
        }
    }
    return next;
}

const char *plumb_gd_expand_macros(gd_preprocessor *preprocessor, const char *text, gd_place place)
{
    const expansion job = {preprocessor, place};
    gd_context *context = preprocessor->context;
    for (int pass = 1;; pass++) {
        const char *use = NULL;
        const gd_name *name = next_macro(context, text, NULL, &use);
        if (!name) {
            return text;
        }
        if (pass == GD_MAX_MACRO_PASSES) {
            GD_FAIL(context, place,
                    "the macro '%s' contains itself, or this line needs it %d times or more, "
                    "which Godot refuses",
                    name->text, GD_MAX_MACRO_PASSES);
        }
        for (; name; name = next_macro(context, text, name, &use)) {
            text = replace_use(&job, text, use, name);
        }
    }
}
