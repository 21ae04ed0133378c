// Runs the suite in the scratch folder, and tells each case as "name=verdict ".
#ifndef PLUMB_TESTS_SUITE_RUNS_H
#define PLUMB_TESTS_SUITE_RUNS_H

#include "plumbline/suite.h"

// `extra` is one more shader to register, or NULL.
const char *run_suite_at(const char *path, plumb_suite_options options, const plumb_shader *extra);

const char *test_all(void);
const char *approve_all(void);

#endif
