#ifndef PLUMB_TESTS_CLI_EXPECT_H
#define PLUMB_TESTS_CLI_EXPECT_H

#include "support/flat_scene.h"
#include "support/program.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

// The run ends with `status`, prints `text`, and keeps stderr empty.
static inline void expect_output(program_run run, int status, const char *text)
{
    cr_expect(run.status == status && strstr(run.out, text) && !*run.err,
              "wanted %d and \"%s\", got %d:\n%s%s", status, text, run.status, run.out, run.err);
}

// The run ends with 2, and with one line on stderr that holds `text`.
static inline void expect_refusal(program_run run, const char *text)
{
    cr_expect(run.status == 2 && strstr(run.err, text) &&
                  strchr(run.err, '\n') == run.err + strlen(run.err) - 1,
              "wanted \"%s\", got %d:\n%s%s", text, run.status, run.out, run.err);
}

// Whether all that `expected` has is in `actual`, whose objects may have more members.
static inline bool json_holds(json_t *actual, json_t *expected)
{
    const char *key = NULL;
    json_t *item = NULL;
    size_t index = 0;
    bool holds = json_array_size(actual) == json_array_size(expected);
    json_object_foreach(expected, key, item)
    {
        holds = holds && json_holds(json_object_get(actual, key), item);
    }
    json_array_foreach(expected, index, item)
    {
        holds = holds && json_holds(json_array_get(actual, index), item);
    }
    return json_is_object(expected) || json_is_array(expected) ? actual && holds
                                                               : json_equal(actual, expected);
}

// Stdout is one JSON object that holds `members`, in which ' stands for ".
static inline void expect_json(program_run run, int status, const char *members)
{
    const char *text = with_double_quotes(format_text("{%s}", members));
    json_t *expected = json_loads(text, 0, NULL), *actual = json_loads(run.out, 0, NULL);
    cr_expect(run.status == status && expected && json_holds(actual, expected),
              "wanted %d and %s, got %d:\n%s%s", status, text, run.status, run.out, run.err);
    json_decref(expected);
    json_decref(actual);
}

#endif
