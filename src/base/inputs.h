// The files that a job under plumb_spare_inputs has read. Outside one, these do nothing.
#ifndef PLUMB_BASE_INPUTS_H
#define PLUMB_BASE_INPUTS_H

#include "plumbline/inputs.h"

typedef struct plumb_inputs plumb_inputs;

// This thread's, or NULL. Another thread that works for the same job adopts them.
plumb_inputs *plumb_inputs_of_thread(void);
void plumb_inputs_adopt(plumb_inputs *inputs);

plumb_status plumb_inputs_add(const char *path, plumb_error *err);

// For a file that the job has read, but that is its own output or an earlier run's.
void plumb_inputs_forget(const char *path);

// Fails if the file is one of them.
plumb_status plumb_inputs_check_output(const char *path, plumb_error *err);

#endif
