#include "plumbline/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double plumb_parse_double(const char *text, char **end)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t callers = uselocale(plain);
    const double number = strtod(text, end);
    uselocale(callers);
    if (plain) {
        freelocale(plain);
    }
    return number;
}

const char *plumb_after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

char plumb_lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

int plumb_compare_names(const char *a, const char *b)
{
    while (*a && plumb_lower_case(*a) == plumb_lower_case(*b)) {
        a++;
        b++;
    }
    return (unsigned char)plumb_lower_case(*a) - (unsigned char)plumb_lower_case(*b);
}

// Longer names are compared by their beginnings.
enum {
    LONGEST_NAME = 64
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours each count as one edit.
static size_t edit_distance(const char *a, const char *b)
{
    const size_t a_length = strnlen(a, LONGEST_NAME);
    const size_t b_length = strnlen(b, LONGEST_NAME);
    unsigned char edits[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = smaller(best, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = smaller(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = (unsigned char)best;
        }
    }
    return edits[a_length][b_length];
}

void plumb_suggestion_consider(plumb_suggestion *suggestion, const char *known)
{
    const size_t distance = edit_distance(suggestion->typed, known);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}

void plumb_known_add(plumb_known *known, const char *name)
{
    static const char more[] = ", ...";
    plumb_suggestion_consider(&known->suggestion, name);
    const size_t used = strlen(known->list);
    if (strstr(known->list, more)) {
        return;
    }
    if (used + strlen(name) + 2 * sizeof more < sizeof known->list) {
        snprintf(known->list + used, sizeof known->list - used, "%s%s", used ? ", " : "", name);
    } else {
        memcpy(known->list + used, more, sizeof more);
    }
}

void plumb_known_describe(const plumb_known *known, const char *noun, plumb_error *err)
{
    const plumb_suggestion *meant = &known->suggestion;
    // A name that has less than half in common with what was typed would only mislead.
    if (meant->nearest && 2 * meant->distance > strlen(meant->typed) &&
        2 * meant->distance > strlen(meant->nearest)) {
        plumb_error_set(err, "unknown %s \"%s\" (known: %s)", noun, meant->typed, known->list);
    } else if (meant->nearest) {
        plumb_error_set(err, "unknown %s \"%s\"; did you mean \"%s\"? (known: %s)", noun,
                        meant->typed, meant->nearest, known->list);
    } else {
        plumb_error_set(err, "unknown %s \"%s\"; there are none", noun, meant->typed);
    }
}
