// A table from byte strings to the things made for them.
#ifndef PLUMB_SCENE_CACHE_H
#define PLUMB_SCENE_CACHE_H

#include "plumbline/arena.h"

#include <jansson.h>

// Zeroed, a cache is empty and owns nothing that is put in it.
typedef struct plumb_cache {
    void (*destroy)(void *item); // if set, the cache owns its items
    json_t *positions;           // Jansson's hash table, from key to index
    plumb_arena arena;
    PLUMB_LIST(void *) made;
} plumb_cache;

// NULL if nothing was added under the key.
void *plumb_cache_find(const plumb_cache *cache, const void *key, size_t key_size);

// An owned item is destroyed at once if this fails.
plumb_status plumb_cache_add(plumb_cache *cache, const void *key, size_t key_size, void *item,
                             plumb_error *err);

void plumb_cache_free(plumb_cache *cache);

#endif
