#include "plumbline/digest.h"

#include "base/files.h"

#include <sha2.h>
#include <string.h>

plumb_digest plumb_digest_bytes(const void *bytes, size_t size)
{
    plumb_digest digest;
    SHA256Data(bytes, size, digest.text);
    return digest;
}

static plumb_bytes plain_text(plumb_bytes text)
{
    const size_t start = strncmp(text.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    size_t kept = 0;
    for (size_t i = start; i < text.size; i++) {
        if (text.data[i] != '\r' || text.data[i + 1] != '\n') {
            text.data[kept++] = text.data[i];
        }
    }
    return (plumb_bytes){text.data, kept};
}

plumb_digest plumb_digest_content(char *data, size_t size)
{
    const plumb_bytes bytes = {data, size};
    return plumb_digest_bytes(data, memchr(data, 0, size) ? size : plain_text(bytes).size);
}

plumb_status plumb_digest_file(const char *path, plumb_digest *out, plumb_error *err)
{
    plumb_arena arena = {0};
    plumb_bytes bytes;
    const plumb_status status = plumb_file_read(&arena, path, &bytes, err);
    if (status == PLUMB_OK) {
        *out = plumb_digest_content(bytes.data, bytes.size);
    }
    plumb_arena_free(&arena);
    return status;
}
