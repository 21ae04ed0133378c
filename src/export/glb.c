// The file: its lists, its one buffer, and the container round them.
#include "export/exporting.h"
#include "plumbline/digest.h"
#include "plumbline/files.h"

#include <stdlib.h>
#include <string.h>

// A GLB's lengths have 32 bits, and many readers take them as signed.
#define MAX_FILE_BYTES 0x7fff0000U

void plumb_export_set(plumb_exporting *self, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(object, key, value) != 0) {
        plumb_export_need(self, NULL);
    }
}

void plumb_export_use_extension(plumb_exporting *self, const char *name)
{
    plumb_export_add_once(self, "extensionsUsed", json_string(name));
}

void plumb_export_lose(plumb_exporting *self, const plumb_draw *draw, const char *what)
{
    if (!json_object_get(self->lost, draw->name)) {
        plumb_export_set(self, self->lost, draw->name, json_object());
    }
    plumb_export_set(self, json_object_get(self->lost, draw->name), what, json_null());
}

int plumb_export_add(plumb_exporting *self, const char *list, json_t *item)
{
    if (!json_object_get(self->gltf, list)) {
        plumb_export_set(self, self->gltf, list, json_array());
    }
    json_t *items = json_object_get(self->gltf, list);
    if (json_array_append_new(items, item) != 0) {
        plumb_export_need(self, NULL);
    }
    return (int)json_array_size(items) - 1;
}

int plumb_export_add_once(plumb_exporting *self, const char *list, json_t *item)
{
    json_t *labelled = json_pack("[so]", list, item);
    char *key = json_dumps(labelled, JSON_COMPACT);
    const json_t *known = key ? json_object_get(self->indices, key) : NULL;
    int index = (int)json_integer_value(known);
    if (plumb_export_need(self, key) && !known) {
        index = plumb_export_add(self, list, json_incref(item));
        plumb_export_set(self, self->indices, key, json_integer(index));
    }
    free(key);
    json_decref(labelled);
    return index;
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static bool fits(plumb_exporting *self, size_t size)
{
    if (size > MAX_FILE_BYTES && self->status == PLUMB_OK) {
        self->status = PLUMB_FAIL(self->err, PLUMB_ERROR_LIMIT, "a .glb file holds at most 2 GB");
    }
    return self->status == PLUMB_OK;
}

static void append_bytes(plumb_exporting *self, const void *bytes, size_t size)
{
    const size_t end = self->binary_size + padded(size);
    if (fits(self, end) && end > self->binary_capacity) {
        char *grown = realloc(self->binary, 2 * end);
        self->binary = grown ? grown : self->binary;
        self->binary_capacity = plumb_export_need(self, grown) ? 2 * end : 0;
    }
    if (self->status == PLUMB_OK) {
        memcpy(self->binary + self->binary_size, bytes, size);
        memset(self->binary + self->binary_size + size, 0, padded(size) - size);
        self->binary_size = end;
    }
}

int plumb_export_view(plumb_exporting *self, const void *bytes, size_t size, int target,
                      size_t stride)
{
    const char *key = plumb_arena_format(&self->scratch, "%d %zu %s", target, stride,
                                         plumb_digest_bytes(bytes, size).text);
    const json_t *known = plumb_export_need(self, key) ? json_object_get(self->indices, key) : NULL;
    if (known || self->status != PLUMB_OK) {
        return (int)json_integer_value(known);
    }
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)self->binary_size,
                             "byteLength", (json_int_t)size);
    if (target) {
        plumb_export_set(self, view, "target", json_integer(target));
    }
    if (stride) {
        plumb_export_set(self, view, "byteStride", json_integer((json_int_t)stride));
    }
    append_bytes(self, bytes, size);
    const int index = plumb_export_add(self, "bufferViews", view);
    plumb_export_set(self, self->indices, key, json_integer(index));
    return index;
}

// Like the vertices, these words are the machine's own: every supported one is little-endian.
static char *put_chunk(char *at, const char type[4], const void *bytes, size_t size, char padding)
{
    const uint32_t length = (uint32_t)padded(size);
    memcpy(at, &length, 4);
    memcpy(at + 4, type, 4);
    memcpy(at + 8, bytes, size);
    memset(at + 8 + size, padding, length - size);
    return at + 8 + length;
}

void plumb_export_write(plumb_exporting *self, const char *path)
{
    plumb_export_add(self, "buffers",
                     json_pack("{sI}", "byteLength", (json_int_t)self->binary_size));
    char *text = json_dumps(self->gltf, JSON_COMPACT | JSON_REAL_PRECISION(9));
    const size_t size = text ? 12 + 8 + padded(strlen(text)) + 8 + self->binary_size : 0;
    char *file = plumb_export_need(self, text) && fits(self, size) ? malloc(size) : NULL;
    if (plumb_export_need(self, file)) {
        const uint32_t header[] = {0x46546c67, 2, (uint32_t)size};
        memcpy(file, header, sizeof header);
        char *next = put_chunk(file + sizeof header, "JSON", text, strlen(text), ' ');
        put_chunk(next, "BIN", self->binary, self->binary_size, 0);
        plumb_export_check(self, plumb_file_write(path, file, size, self->err));
    }
    free(file);
    free(text);
}
