// Memory that is freed all at once.
#ifndef PLUMBLINE_ARENA_H
#define PLUMBLINE_ARENA_H

#include "plumbline/status.h"

#include <stdbool.h>
#include <stddef.h>

// Zeroed, an arena is empty and ready. One thread uses it at a time.
typedef struct plumb_arena {
    struct plumb_arena_block *used, *spare;
} plumb_arena;

// All of these return NULL when memory runs out or a size overflows.

// Zeroed, and aligned for any scalar type.
void *plumb_arena_alloc(plumb_arena *arena, size_t count, size_t size);
#define PLUMB_NEW(arena, type, count) ((type *)plumb_arena_alloc(arena, count, sizeof(type)))

// Not zeroed, and aligned for any lane type.
void *plumb_arena_alloc_lanes(plumb_arena *arena, size_t count, size_t size);

// The first `length` bytes of `text`, with a terminator.
char *plumb_arena_copy(plumb_arena *arena, const char *text, size_t length);
char *plumb_arena_format(plumb_arena *arena, const char *format, ...) PLUMB_PRINTF(2, 3);

// A growing array in an arena. Zeroed, it is empty.
#define PLUMB_LIST(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

// Appends a zeroed item to a PLUMB_LIST and gives its address. Earlier items may move.
#define PLUMB_APPEND(arena, list)                                                                  \
    (plumb_arena_reserve(arena, &(list)->items, &(list)->capacity, (list)->count + 1,              \
                         sizeof(__typeof__(*(list)->items)))                                       \
         ? &(list)->items[(list)->count++]                                                         \
         : NULL)

// Grows the array whose pointer is at `items_address` to hold `needed` items, zeroing new ones.
bool plumb_arena_reserve(plumb_arena *arena, void *items_address, size_t *capacity, size_t needed,
                         size_t item_size);

// How much it has handed out since it was last reset.
size_t plumb_arena_bytes(const plumb_arena *arena);

// Forgets every allocation but keeps the memory for reuse.
void plumb_arena_reset(plumb_arena *arena);

// Leaves the arena empty and ready.
void plumb_arena_free(plumb_arena *arena);

#endif
