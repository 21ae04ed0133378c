// The command line. A command is one file that defines a cli_command, and one line in main.c.
#ifndef PLUMB_CLI_CLI_H
#define PLUMB_CLI_CLI_H

#include "plumbline/compare.h"
#include "plumbline/json.h"
#include "plumbline/scene.h"

typedef struct cli_option {
    const char *name;  // with its dashes
    const char *alias; // a short form, or NULL
    const char *value; // what the help calls its value; NULL if it takes none
    const char *help;
    bool repeats;
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *operands; // for the help
    size_t operand_count;
    size_t optional_operands; // how many of the last may be left out
    bool last_operand_repeats;
    const char *summary, *details;
    const cli_option *const *options; // ends with NULL, as does `refused`
    const cli_option *const *refused; // options of other commands, with a reason not to be here
    const char *refusal;
    // An error ends the program with status 2.
    plumb_status (*run)(cli_call *call, plumb_error *err);
} cli_command;

struct cli_call {
    const char *program; // as the user typed it
    const cli_command *command;
    const plumb_registry *registry;
    // The arguments, with those of one option together and in order. An operand's option is NULL.
    const cli_option **options;
    const char **values;
    size_t count;
    json_t *json; // under --json, the object to fill in place of printing; otherwise NULL
    bool failed;  // a command sets it for status 1
};

extern const cli_command cli_merge, cli_sheet;
extern const cli_command cli_render, cli_test, cli_approve, cli_diff, cli_judge, cli_gpu;
extern const cli_command cli_lint, cli_coverage;
extern const cli_command cli_probe, cli_stats, cli_inspect;

// arguments.c

// Every command takes these.
extern const cli_option cli_json, cli_help;

// Reads the arguments after the command's name. Free the call whatever the status.
plumb_status cli_parse(cli_call *call, int count, char **arguments, plumb_error *err);
void cli_call_free(cli_call *call);

// All the values of an option, or the operands for NULL.
const char *const *cli_values(const cli_call *call, const cli_option *option, size_t *count);
const char *cli_operand(const cli_call *call, size_t index);

// NULL if the option was not given. One that takes no value has an empty one.
const char *cli_value(const cli_call *call, const cli_option *option);

// Reads a value that is `count` whole numbers from 1 to `max` with `separator` between them.
// Leaves `out` alone if the option was not given.
plumb_status cli_numbers(const cli_call *call, const cli_option *option, char separator, int max,
                         int count, int *out, plumb_error *err);

// help.c

void cli_print_overview(const cli_command *const *commands);
void cli_print_help(const cli_command *command);

// scene_options.c

extern const cli_option cli_shot, cli_view, cli_size, cli_set, cli_threads, cli_isa;
extern const cli_option cli_originals;
#define CLI_SHOT_OPTIONS &cli_shot, &cli_view, &cli_size, &cli_set
#define CLI_CONTEXT_OPTIONS &cli_threads, &cli_isa

plumb_status cli_context_options(const cli_call *call, plumb_context_options *out,
                                 plumb_error *err);

plumb_status cli_shot_options(const cli_call *call, plumb_shot_options *out, plumb_error *err);

typedef struct cli_loaded_shot {
    plumb_scene *scene;
    plumb_context *context;
    plumb_shot_options options;
    plumb_shot *shot;
} cli_loaded_shot;

// Loads the shot that those options ask of the scene at `path`. Unload it whatever the status.
plumb_status cli_load_shot(const cli_call *call, const char *path, bool originals,
                           cli_loaded_shot *out, plumb_error *err);
void cli_unload_shot(cli_loaded_shot *loaded);

// output.c

// NULL when memory runs out.
json_t *cli_json_difference(const plumb_difference *difference);

// Moves the members of `more` into `object`. Either may be NULL, for want of memory.
plumb_status cli_json_merge(json_t *object, json_t *more, plumb_error *err);

// Says where the page of a report is. `folder` may be NULL.
void cli_print_report_place(const char *folder);

// Refuses a name that promises another format than PNG.
plumb_status cli_check_png_name(const char *path, plumb_error *err);

// A line on a terminal that counts shots, once a run has taken half a second.
typedef struct cli_progress {
    double next_draw;
    bool shown;
} cli_progress;

cli_progress cli_progress_start(void);
void cli_progress_update(void *progress, size_t done, size_t total);
void cli_progress_end(const cli_progress *progress);

#endif
