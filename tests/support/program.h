// Runs commands as a user would, in the test's scratch folder. The results last as long as the
// test.
#ifndef PLUMB_TESTS_PROGRAM_H
#define PLUMB_TESTS_PROGRAM_H

#include "plumbline/status.h"

typedef struct program_run {
    int status;
    const char *out, *err;
} program_run;

// Runs a line in the shell. A command that dies of a signal ends the test.
program_run run_shell(const char *line);

// Runs plumbline with arguments that the shell splits.
program_run run_plumbline(const char *format, ...) PLUMB_PRINTF(1, 2);

// The run ends with `status`, and has `wanted` on stdout or stderr.
void expect_said(program_run run, int status, const char *wanted);

// Compiles a German locale, and makes it this process's.
void use_decimal_commas(void);

#endif
