// Other programs, and folders for their files. Thread-safe.
#ifndef PLUMB_BASE_PROCESS_H
#define PLUMB_BASE_PROCESS_H

#include "base/files.h"

typedef struct plumb_process {
    const char *const *arguments; // ends at NULL; the first is a path, or a name on the PATH
    const char *const
        *settings; // "NAME=VALUE" defaults for its environment; ends at NULL; optional
    // Files for its standard streams. NULL is an empty input, or an output that is dropped. The two
    // outputs may name the same file.
    const char *input, *output, *errors;
} plumb_process;

// Runs a program with no shell, and waits. *exit_status is 128 plus the signal if one ended it. A
// program that does not exist is PLUMB_ERROR_NOT_FOUND.
plumb_status plumb_process_run(const plumb_process *process, int *exit_status, plumb_error *err);

void plumb_sleep(int milliseconds);

// Zeroed, there is none.
typedef struct plumb_temporary_folder {
    const char *path; // absolute
    int lock;         // an open file, which tells other runs that the folder is in use
} plumb_temporary_folder;

// Makes a private folder in the system's place for temporary files, and removes those that killed
// runs have left there.
plumb_status plumb_temporary_folder_create(plumb_arena *arena, plumb_temporary_folder *out,
                                           plumb_error *err);

// Removes that folder and all in it, without following links.
void plumb_temporary_folder_remove(plumb_temporary_folder folder);

#endif
