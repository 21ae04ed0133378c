#include "plumbline/arena.h"

#include "base/pages.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LANE_ALIGNMENT = 64,
    FIRST_BLOCK_BYTES = 16 << 10,
    LARGEST_SHARED_BLOCK_BYTES = 4 << 20,
};

typedef struct plumb_arena_block {
    struct plumb_arena_block *next;
    size_t capacity, filled;
    alignas(LANE_ALIGNMENT) char bytes[];
} block;

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

static void free_blocks(block *list)
{
    while (list) {
        block *next = list->next;
        free(list);
        list = next;
    }
}

// Spare blocks that are passed over are freed, so that reuse cannot pile up memory.
static block *take_spare(plumb_arena *arena, size_t bytes)
{
    while (arena->spare) {
        block *spare = arena->spare;
        arena->spare = spare->next;
        if (spare->capacity >= bytes) {
            return spare;
        }
        free(spare);
    }
    return NULL;
}

static block *new_block(const plumb_arena *arena, size_t bytes)
{
    size_t capacity = arena->used ? 2 * arena->used->capacity : FIRST_BLOCK_BYTES;
    capacity = capacity < LARGEST_SHARED_BLOCK_BYTES ? capacity : LARGEST_SHARED_BLOCK_BYTES;
    capacity = round_up(bytes > capacity ? bytes : capacity, LANE_ALIGNMENT);
    block *fresh = plumb_pages_alloc(sizeof(block) + capacity);
    if (fresh) {
        fresh->capacity = capacity;
    }
    return fresh;
}

static void *allocate(plumb_arena *arena, size_t count, size_t size, size_t alignment)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4) {
        return NULL;
    }
    block *current = arena->used;
    if (!current || round_up(current->filled, alignment) + bytes > current->capacity) {
        current = take_spare(arena, bytes);
        current = current ? current : new_block(arena, bytes);
        if (!current) {
            return NULL;
        }
        current->filled = 0;
        current->next = arena->used;
        arena->used = current;
    }
    const size_t start = round_up(current->filled, alignment);
    current->filled = start + bytes;
    return current->bytes + start;
}

void *plumb_arena_alloc(plumb_arena *arena, size_t count, size_t size)
{
    void *memory = allocate(arena, count, size, alignof(max_align_t));
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *plumb_arena_alloc_lanes(plumb_arena *arena, size_t count, size_t size)
{
    return allocate(arena, count, size, LANE_ALIGNMENT);
}

char *plumb_arena_copy(plumb_arena *arena, const char *text, size_t length)
{
    char *copy = PLUMB_NEW(arena, char, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *plumb_arena_format(plumb_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = PLUMB_NEW(arena, char, size);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

bool plumb_arena_reserve(plumb_arena *arena, void *items_address, size_t *capacity, size_t needed,
                         size_t item_size)
{
    if (needed <= *capacity) {
        return true;
    }
    const size_t doubled = *capacity < 2 ? 4 : 2 * *capacity;
    const size_t grown_capacity = needed > doubled ? needed : doubled;
    void *grown = plumb_arena_alloc(arena, grown_capacity, item_size);
    if (!grown) {
        return false;
    }
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    if (items) {
        memcpy(grown, items, *capacity * item_size);
    }
    memcpy(items_address, &grown, sizeof grown);
    *capacity = grown_capacity;
    return true;
}

size_t plumb_arena_bytes(const plumb_arena *arena)
{
    size_t bytes = 0;
    for (const block *used = arena->used; used; used = used->next) {
        bytes += used->filled;
    }
    return bytes;
}

void plumb_arena_reset(plumb_arena *arena)
{
    while (arena->used) {
        block *freed = arena->used;
        arena->used = freed->next;
        freed->next = arena->spare;
        arena->spare = freed;
    }
}

void plumb_arena_free(plumb_arena *arena)
{
    free_blocks(arena->used);
    free_blocks(arena->spare);
    *arena = (plumb_arena){0};
}
