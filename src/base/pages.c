// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise
#define _DEFAULT_SOURCE

#include "base/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    CACHE_LINE_BYTES = 64,
    HUGE_PAGE_BYTES = 2 << 20,
};

void *plumb_pages_alloc(size_t size)
{
    void *block = NULL;
    if (posix_memalign(&block, size < HUGE_PAGE_BYTES ? CACHE_LINE_BYTES : HUGE_PAGE_BYTES, size)) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE_BYTES) {
        madvise(block, size, MADV_HUGEPAGE);
    }
#endif
    return block;
}

const char *plumb_pages_for_code(const void *code, size_t size)
{
    void *pages = size
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : MAP_FAILED;
    if (pages == MAP_FAILED) {
        return NULL;
    }
    memcpy(pages, code, size);
    if (mprotect(pages, size, PROT_READ | PROT_EXEC) != 0) {
        munmap(pages, size);
        return NULL;
    }
    return pages;
}

void plumb_pages_free_code(const char *pages, size_t size)
{
    if (pages) {
        munmap((void *)pages, size);
    }
}
