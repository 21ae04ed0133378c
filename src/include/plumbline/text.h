// Text helpers that ignore the locale. Thread-safe.
#ifndef PLUMBLINE_TEXT_H
#define PLUMBLINE_TEXT_H

#include "plumbline/status.h"

#include <stdbool.h>
#include <stddef.h>

// strtod, always with a decimal point.
double plumb_parse_double(const char *text, char **end);

// The rest of `text`, or NULL if it does not start with `prefix`.
const char *plumb_after_prefix(const char *text, const char *prefix);

// These three fold ASCII letters alone.
char plumb_lower_case(char c);
int plumb_compare_names(const char *a, const char *b);

static inline bool plumb_same_name(const char *a, const char *b)
{
    return plumb_compare_names(a, b) == 0;
}

// The ending of a regular English noun.
static inline const char *plumb_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

// Finds the known name that a mistyped one most likely meant. Start it as {.typed = NAME}.
typedef struct plumb_suggestion {
    const char *typed;
    const char *nearest; // NULL until a name is considered
    size_t distance;     // edits between the two
} plumb_suggestion;

// Keeps `known` if it is nearer than all before it.
void plumb_suggestion_consider(plumb_suggestion *suggestion, const char *known);

// The names that a mistyped one might have meant. Start it as {.suggestion.typed = NAME}.
typedef struct plumb_known {
    plumb_suggestion suggestion;
    char list[800];
} plumb_known;

void plumb_known_add(plumb_known *known, const char *name);

// Words "unknown NOUN ...", with the nearest name and all the others.
void plumb_known_describe(const plumb_known *known, const char *noun, plumb_error *err);

#endif
