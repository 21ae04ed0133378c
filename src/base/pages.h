#ifndef PLUMB_BASE_PAGES_H
#define PLUMB_BASE_PAGES_H

#include <stddef.h>

// malloc for a block that is about to be filled, aligned to 64 bytes. A large one is put on huge
// pages where the system has them, which saves most of the cost of first touching it. Release it
// with free.
void *plumb_pages_alloc(size_t size);

#endif
