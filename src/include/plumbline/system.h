// What code outside the library's base needs of the operating system. Thread-safe.
#ifndef PLUMBLINE_SYSTEM_H
#define PLUMBLINE_SYSTEM_H

#include "plumbline/arena.h"

#include <stdbool.h>

// A mutex, with a condition to wait on. It is not recursive.
typedef struct plumb_lock plumb_lock;

// On PLUMB_OK the caller owns *out.
plumb_status plumb_lock_create(plumb_lock **out, plumb_error *err);

// Accepts NULL.
void plumb_lock_destroy(plumb_lock *lock);

void plumb_lock_take(plumb_lock *lock);
void plumb_lock_release(plumb_lock *lock);

// Lets go of the lock until plumb_lock_wake_all is called, or for less long: call it in a loop.
void plumb_lock_wait(plumb_lock *lock);
void plumb_lock_wake_all(plumb_lock *lock);

// Seconds since some fixed moment, for timing. No pixel may depend on it.
double plumb_clock_seconds(void);

bool plumb_standard_error_is_terminal(void);

// The text as one word of a shell's command, quoted if it needs that. NULL if memory runs out.
const char *plumb_shell_word(plumb_arena *arena, const char *text);

#endif
