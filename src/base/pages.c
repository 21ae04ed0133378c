// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise
#define _DEFAULT_SOURCE

#include "base/pages.h"

#include <stdlib.h>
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
