// Before against after: which pixels changed, on what, and why.
#ifndef PLUMBLINE_JUDGE_H
#define PLUMBLINE_JUDGE_H

#include "plumbline/attribution.h"
#include "plumbline/compare.h"

typedef enum plumb_outcome {
    PLUMB_OUTCOME_ERROR, // a side does not load or render
    PLUMB_OUTCOME_SAME,
    PLUMB_OUTCOME_CHANGED,
    PLUMB_OUTCOME_RESIZED,
    PLUMB_OUTCOME_ADDED,
    PLUMB_OUTCOME_REMOVED,
    PLUMB_OUTCOME_COUNT,
} plumb_outcome;

// The enumerator's last word in lower case.
const char *plumb_outcome_name(plumb_outcome outcome);

// A shader's value that differs at some changed pixels, on an object that has it on both sides.
typedef struct plumb_moved_value {
    const char *name;
    const char *file; // with `line`, its last assignment in a .gdshader; else NULL
    int line;
    bool is_parameter; // a uniform, which the shader is given rather than computes
    size_t pixels;
    int x, y;                   // where it moved most
    const char *before, *after; // what it is there
    const char *summary;        // all this as one line
} plumb_moved_value;

// Something that the two sides were given differently.
typedef struct plumb_changed_input {
    const char *path;           // as --set takes it, or a shader's file
    const char *before, *after; // short forms of the two; both NULL if there are none
    const char *summary;        // as "lights.0.energy went from 1 to 2"
} plumb_changed_input;

// A string that does not apply is NULL.
typedef struct plumb_judged_shot {
    const char *name; // as plumb_case's
    plumb_outcome outcome;
    const char *headline; // one plain sentence; of an error, its message
    plumb_difference difference;
    const plumb_attribution *attribution; // for CHANGED alone
    const plumb_moved_value *values;      // in the order in which their shaders compute them
    size_t value_count;
    const plumb_changed_input *inputs;
    size_t input_count;
} plumb_judged_shot;

// A line of a shader that is new or changed, and that no shot runs.
typedef struct plumb_unrun_line {
    const char *file, *text;
    int line;
} plumb_unrun_line;

typedef struct plumb_judgement {
    const plumb_judged_shot *shots; // in the order of their names, then scenes that do not parse
    size_t count;
    size_t outcomes[PLUMB_OUTCOME_COUNT]; // how many shots have each
    const char *summary;                  // those counts in words
    const plumb_unrun_line *unrun_lines;
    size_t unrun_count;
    const char *const *notes; // what could not be taken from the revision, or held against it
    size_t note_count;
} plumb_judgement;

// Zeroed, these judge every shot as it is written.
typedef struct plumb_judge_options {
    // `shot` chooses among the shots, `sets` apply to after alone, and the rest to both sides.
    plumb_shot_options shots;
    const char *const *filters; // as in plumb_suite_options
    size_t filter_count;
    const char *revision;      // takes before, and all that it reads, from this Git revision
    const char *markdown_path; // for a summary to post on a pull request
    const char *report_folder; // for an HTML report
    plumb_context_options context;
    void (*progress)(void *user, size_t done, size_t total);
    void *user;
} plumb_judge_options;

// `before` and `after` are two folders of scenes or two scenes, and may be one path. `options` may
// be NULL. PLUMB_OK says only that the run took place: the caller then owns *out, and nothing
// changed if all its shots are PLUMB_OUTCOME_SAME. A run that finds no shot is an error.
plumb_status plumb_judge_run(const plumb_registry *registry, const char *before, const char *after,
                             const plumb_judge_options *options, plumb_judgement **out,
                             plumb_error *err);

// Accepts NULL.
void plumb_judgement_destroy(plumb_judgement *judgement);

#endif
