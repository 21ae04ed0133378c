#ifndef PLUMB_BASE_PAGES_H
#define PLUMB_BASE_PAGES_H

#include <stddef.h>

// malloc for a block that is about to be filled, aligned to 64 bytes. A large one is put on huge
// pages where the system has them, which saves most of the cost of first touching it. Release it
// with free.
void *plumb_pages_alloc(size_t size);

// A copy of machine code that can be run, by the System V calling convention, and not written. NULL
// if there is no code, or if the system does not allow that.
const char *plumb_pages_for_code(const void *code, size_t size);

// Accepts NULL.
void plumb_pages_free_code(const char *pages, size_t size);

#endif
