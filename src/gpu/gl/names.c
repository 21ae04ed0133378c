// Caches of the names of OpenGL objects.
#include "gpu/gl/state.h"

GLuint plumb_gl_find(const plumb_cache *cache, const void *key, size_t key_size)
{
    const GLuint *name = plumb_cache_find(cache, key, key_size);
    return name ? *name : 0;
}

plumb_status plumb_gl_keep(plumb_cache *cache, const void *key, size_t key_size, GLuint name,
                           plumb_error *err)
{
    GLuint *kept = PLUMB_NEW(&cache->arena, GLuint, 1);
    if (!kept) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *kept = name;
    return plumb_cache_add(cache, key, key_size, kept, err);
}

void plumb_gl_delete_all(plumb_cache *cache, void (*destroy)(GLsizei, const GLuint *))
{
    for (size_t i = 0; i < cache->made.count; i++) {
        destroy(1, cache->made.items[i]);
    }
    plumb_cache_free(cache);
}
