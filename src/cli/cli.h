// The command line. A command is one file that defines a plumb_command, and one line in main.c.
#ifndef PLUMB_CLI_CLI_H
#define PLUMB_CLI_CLI_H

#include "plumbline/command.h"
#include "plumbline/compare.h"
#include "plumbline/stats.h"

extern const plumb_command cli_init, cli_import, cli_merge, cli_sheet, cli_film;
extern const plumb_command cli_render, cli_test, cli_approve, cli_diff, cli_judge, cli_gpu;
extern const plumb_command cli_lint, cli_coverage, cli_export;
extern const plumb_command cli_probe, cli_stats, cli_inspect;
extern const plumb_command cli_manual, cli_complete;

// arguments.c

// A word this many edits from a command or an option is taken for a slip of the hand.
#define CLI_TYPO_DISTANCE 2

extern const plumb_option cli_plugin, cli_json, cli_help, cli_version;

// Every command takes these. The list ends with NULL.
extern const plumb_option *const cli_common_options[];

// Reads the arguments after the command's name. Free the call whatever the status.
plumb_status cli_parse(plumb_call *call, int count, char **arguments, plumb_error *err);
void cli_call_free(plumb_call *call);

// Whether the call has an option such as --output.
bool cli_names_output(const plumb_call *call);

// help.c

extern const char cli_description[], cli_exit_statuses[];

// What follows `first` in the name of a command of two words, or NULL.
const char *cli_second_word(const plumb_command *command, const char *first);

// Lists the commands whose first word is `group`, or all if that is NULL.
void cli_print_overview(const plumb_registry *registry, const char *group);
void cli_print_help(const plumb_command *command);

// output.c

// NULL when memory runs out.
json_t *cli_json_difference(const plumb_difference *difference);

// Moves the members of `more` into `object`. Either may be NULL, for want of memory.
plumb_status cli_json_merge(json_t *object, json_t *more, plumb_error *err);

// Prints a check's result, or adds it to the JSON's `checks`. A failure fails the call.
plumb_status cli_report_check(plumb_call *call, const plumb_check_result *result, plumb_error *err);

// Says where the page of a report is. `folder` may be NULL.
void cli_print_report_place(const char *folder);

// A line on a terminal that counts shots, once a run has taken half a second.
typedef struct cli_progress {
    double next_draw;
    bool shown;
    const char *noun; // in place of "shots"
} cli_progress;

cli_progress cli_progress_start(void);
void cli_progress_update(void *progress, size_t done, size_t total);
void cli_progress_end(const cli_progress *progress);

#endif
