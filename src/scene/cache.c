#include "scene/cache.h"

void *plumb_cache_find(const plumb_cache *cache, const void *key, size_t key_size)
{
    const json_t *position = json_object_getn(cache->positions, key, key_size);
    return position ? cache->made.items[json_integer_value(position)] : NULL;
}

plumb_status plumb_cache_add(plumb_cache *cache, const void *key, size_t key_size, void *item,
                             plumb_error *err)
{
    if (!cache->positions) {
        cache->positions = json_object();
    }
    const size_t index = cache->made.count;
    void **slot = PLUMB_APPEND(&cache->arena, &cache->made);
    if (slot && json_object_setn_new_nocheck(cache->positions, key, key_size,
                                             json_integer((json_int_t)index)) == 0) {
        *slot = item;
        return PLUMB_OK;
    }
    cache->made.count = index;
    if (cache->destroy) {
        cache->destroy(item);
    }
    return PLUMB_FAIL_MEMORY(err);
}

void plumb_cache_free(plumb_cache *cache)
{
    for (size_t i = 0; cache->destroy && i < cache->made.count; i++) {
        cache->destroy(cache->made.items[i]);
    }
    json_decref(cache->positions);
    plumb_arena_free(&cache->arena);
    *cache = (plumb_cache){.destroy = cache->destroy};
}
