// Telling whether content has changed. All is thread-safe.
#ifndef PLUMBLINE_DIGEST_H
#define PLUMBLINE_DIGEST_H

#include "plumbline/status.h"

#include <stddef.h>

// SHA-256, in lower-case hexadecimal.
typedef struct plumb_digest {
    char text[65];
} plumb_digest;

plumb_digest plumb_digest_bytes(const void *bytes, size_t size);

// A file with no zero byte counts as text, whose byte order mark and CRLF line ends are left out:
// Git changes those from one checkout to the next.
plumb_status plumb_digest_file(const char *path, plumb_digest *out, plumb_error *err);

// The same for a file's content, which must be followed by a zero byte, and is overwritten.
plumb_digest plumb_digest_content(char *data, size_t size);

#endif
