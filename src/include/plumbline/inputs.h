// Keeping a job's outputs from replacing its inputs.
#ifndef PLUMBLINE_INPUTS_H
#define PLUMBLINE_INPUTS_H

#include "plumbline/status.h"

// Runs `job`, and gives its status. Meanwhile, for this thread and the library's threads that work
// for it, it is an error to write a file that the job has read through the library, by any name.
plumb_status plumb_spare_inputs(plumb_status (*job)(void *user, plumb_error *err), void *user,
                                plumb_error *err);

#endif
