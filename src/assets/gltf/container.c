// The file itself: JSON text, or the GLB container around it.
#include "assets/gltf/reader.h"
#include "base/lfs.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF data is read in place");

typedef struct glb_header {
    char magic[4];
    uint32_t version, length;
} glb_header;

typedef struct chunk_header {
    uint32_t length;
    char type[4];
} chunk_header;

static bool starts_with(plumb_bytes bytes, const char *prefix)
{
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

static plumb_bytes after(plumb_bytes bytes, size_t count)
{
    return (plumb_bytes){bytes.data + count, bytes.size - count};
}

// Takes the next chunk from `rest`. The result is empty unless the chunk is of the given type.
static plumb_bytes take_chunk(const gltf_reader *reader, plumb_bytes *rest, const char type[4])
{
    chunk_header header = {0};
    if (rest->size < sizeof header) {
        return (plumb_bytes){0};
    }
    memcpy(&header, rest->data, sizeof header);
    *rest = after(*rest, sizeof header);
    if (header.length > rest->size) {
        GLTF_INVALID(&reader->root, "a chunk of %u bytes runs past the end of the file",
                     header.length);
        return (plumb_bytes){0};
    }
    const plumb_bytes chunk = {rest->data, header.length};
    *rest = after(*rest, header.length);
    return memcmp(header.type, type, sizeof header.type) == 0 ? chunk : (plumb_bytes){0};
}

// Returns the JSON chunk.
static plumb_bytes split_glb(gltf_reader *reader, plumb_bytes file)
{
    glb_header header = {0};
    memcpy(&header, file.data, file.size < sizeof header ? file.size : sizeof header);
    if (header.length < sizeof header || header.length > file.size) {
        GLTF_INVALID(&reader->root,
                     "the file is cut short: it has %zu bytes, and its header says %u", file.size,
                     header.length);
        return (plumb_bytes){0};
    }
    if (header.version != 2) {
        plumb_gltf_fail(&reader->root, PLUMB_ERROR_UNSUPPORTED,
                        "GLB version %u is not supported, only 2", header.version);
    }
    plumb_bytes rest = after((plumb_bytes){file.data, header.length}, sizeof header);
    const plumb_bytes text = take_chunk(reader, &rest, "JSON");
    if (!text.data) {
        GLTF_INVALID(&reader->root, "the first chunk is not JSON");
    }
    reader->binary_chunk = take_chunk(reader, &rest, "BIN");
    return text;
}

static void parse_json(gltf_reader *reader, plumb_bytes text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (starts_with(text, byte_order_mark)) {
        text = after(text, strlen(byte_order_mark));
    }
    // Some exporters pad the JSON chunk with zeros in place of spaces.
    while (text.size > 0 && text.data[text.size - 1] == '\0') {
        text.size--;
    }
    json_error_t error;
    reader->root.json = json_loadb(text.data, text.size, JSON_DECODE_INT_AS_REAL, &error);
    if (!reader->root.json && !error.text[0]) {
        plumb_gltf_fail(&reader->root, PLUMB_ERROR_MEMORY, "out of memory");
    } else if (!reader->root.json) {
        GLTF_INVALID(&reader->root, "not glTF: line %d, column %d: %s", error.line, error.column,
                     error.text);
    }
}

void plumb_gltf_open(gltf_reader *reader, plumb_bytes file)
{
    if (plumb_is_lfs_pointer(file.data, file.size)) {
        GLTF_INVALID(&reader->root, PLUMB_LFS_POINTER_FOR("a model"));
    }
    const plumb_bytes text = starts_with(file, "glTF") ? split_glb(reader, file) : file;
    if (!plumb_gltf_failed(&reader->root)) {
        parse_json(reader, text);
    }
}
