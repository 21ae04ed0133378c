// Where bytes come from: URIs, buffers and buffer views.
#include "assets/gltf/reader.h"
#include "base/lfs.h"
#include "base/paths.h"
#include "plumbline/text.h"

#include <string.h>

#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

static plumb_bytes decode_base64(gltf_reader *reader, const gltf_value *uri, const char *text)
{
    static const char alphabet[] = UPPER_CASE LOWER_CASE DIGITS "+/";
    const size_t length = strspn(text, alphabet);
    if (text[length + strspn(text + length, "=")] != '\0' || length % 4 == 1) {
        GLTF_INVALID(uri, "the base64 data is damaged at character %zu", length);
        return (plumb_bytes){0};
    }
    unsigned char digits[256] = {0};
    for (unsigned char i = 0; alphabet[i]; i++) {
        digits[(unsigned char)alphabet[i]] = i;
    }
    plumb_bytes bytes = {GLTF_SCRATCH(reader, char, length / 4 * 3 + 3), 0};
    uint32_t bits = 0;
    for (size_t i = 0; bytes.data && i < length; i++) {
        bits = bits << 6 | digits[(unsigned char)text[i]];
        if (i % 4 != 0) {
            bytes.data[bytes.size++] = (char)(bits >> (6 - i % 4 * 2));
        }
    }
    return bytes;
}

// A % that starts no escape stays, as exporters that do not encode names leave it.
static plumb_bytes decode_percents(gltf_reader *reader, const char *text)
{
    plumb_bytes bytes = {GLTF_SCRATCH(reader, char, strlen(text) + 1), 0};
    for (; bytes.data && *text; text++) {
        const int escaped = plumb_percent_escape(text);
        if (escaped >= 0) {
            bytes.data[bytes.size++] = (char)escaped;
            text += 2;
        } else {
            bytes.data[bytes.size++] = *text;
        }
    }
    return bytes;
}

static plumb_bytes read_data_uri(gltf_reader *reader, const gltf_value *uri, const char *text)
{
    static const char marker[] = ";base64,";
    const char *found = strstr(text, marker);
    if (!found) {
        GLTF_INVALID(uri, "a data URI must be in base64");
        return (plumb_bytes){0};
    }
    return decode_base64(reader, uri, found + strlen(marker));
}

static plumb_bytes read_file_uri(gltf_reader *reader, const gltf_value *uri, const char *text)
{
    plumb_bytes file = {0};
    const plumb_bytes name = decode_percents(reader, text);
    if (!name.data || strlen(name.data) != name.size) {
        GLTF_INVALID(uri, "a file's name cannot hold a zero byte");
        return file;
    }
    const char *path =
        plumb_gltf_allocated(uri, plumb_path_beside(&reader->scratch, reader->path, name.data));
    plumb_error err;
    if (path) {
        plumb_gltf_check(uri, plumb_file_read(&reader->scratch, path, &file, &err), &err);
    }
    return file;
}

plumb_bytes plumb_gltf_read_uri(gltf_reader *reader, gltf_value uri)
{
    const char *text = plumb_gltf_string(uri, "");
    if (plumb_after_prefix(text, "data:")) {
        return read_data_uri(reader, &uri, text);
    }
    const size_t scheme_length = strspn(text, UPPER_CASE LOWER_CASE DIGITS "+-.");
    if (plumb_after_prefix(text + scheme_length, "://")) {
        plumb_gltf_fail(&uri, PLUMB_ERROR_UNSUPPORTED, "\"%s\" is neither a path nor a data URI",
                        text);
    }
    return plumb_gltf_failed(&uri) ? (plumb_bytes){0} : read_file_uri(reader, &uri, text);
}

static plumb_bytes load_buffer(gltf_reader *reader, gltf_value buffer)
{
    const uint32_t length = plumb_gltf_whole(plumb_gltf_required(buffer, "byteLength"), 0);
    const bool in_container = plumb_gltf_index(&buffer) == 0 && reader->binary_chunk.data &&
                              !plumb_gltf_member(buffer, "uri").json;
    const plumb_bytes bytes = in_container
                                  ? reader->binary_chunk
                                  : plumb_gltf_read_uri(reader, plumb_gltf_required(buffer, "uri"));
    if (plumb_is_lfs_pointer(bytes.data, bytes.size)) {
        GLTF_INVALID(&buffer, "its file is a Git LFS pointer; run `git lfs pull`");
    }
    if (bytes.size < length) {
        GLTF_INVALID(&buffer, "byteLength is %u, but its data has only %zu bytes", length,
                     bytes.size);
    }
    return (plumb_bytes){bytes.data, length};
}

plumb_bytes plumb_gltf_read_view(gltf_reader *reader, gltf_value view)
{
    const size_t offset = plumb_gltf_whole(plumb_gltf_member(view, "byteOffset"), 0);
    const size_t length = plumb_gltf_whole(plumb_gltf_required(view, "byteLength"), 0);
    const gltf_value buffer =
        plumb_gltf_lookup(reader, plumb_gltf_required(view, "buffer"), "buffers");
    if (!buffer.json) {
        return (plumb_bytes){0};
    }
    plumb_bytes *bytes = &reader->buffers[plumb_gltf_index(&buffer)];
    if (!bytes->data) {
        *bytes = load_buffer(reader, buffer);
    }
    if (offset + length > bytes->size) {
        GLTF_INVALID(&view, "it ends at byte %zu of a buffer of %zu", offset + length, bytes->size);
    }
    return plumb_gltf_failed(&view) ? (plumb_bytes){0}
                                    : (plumb_bytes){bytes->data + offset, length};
}
