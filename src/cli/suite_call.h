// What the commands that run a suite share.
#ifndef PLUMB_CLI_SUITE_CALL_H
#define PLUMB_CLI_SUITE_CALL_H

#include "cli.h"
#include "plumbline/suite.h"

extern const plumb_option cli_filter, cli_shard, cli_junit;

// The options that would make a frame differ from its scene file, and why they are refused.
extern const plumb_option *const cli_changes[];
extern const char cli_changes_refusal[];

// Adds the filters, the shot, the shard, the JUnit file and the context's options.
plumb_status cli_suite_options(const plumb_call *call, plumb_suite_options *options,
                               plumb_error *err);

// Adds those to `options`, runs the suite that the call names, and under --json adds its cases. On
// PLUMB_OK the caller owns *out.
plumb_status cli_run_suite(const plumb_call *call, plumb_suite_options options, plumb_results **out,
                           plumb_error *err);

void cli_print_snapshot_notes(const plumb_case *result);

#endif
