// What Git leaves in place of a file whose content Git LFS has not fetched.
#ifndef PLUMB_BASE_LFS_H
#define PLUMB_BASE_LFS_H

#include <stdbool.h>
#include <string.h>

// A message. `expected` is a literal such as "an image".
#define PLUMB_LFS_POINTER_FOR(expected)                                                            \
    "this is a Git LFS pointer, not " expected "; run `git lfs pull`"

static inline bool plumb_is_lfs_pointer(const void *bytes, size_t size)
{
    static const char start[] = "version https://git-lfs";
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

#endif
