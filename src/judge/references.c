#include "judge/references.h"

#include "base/paths.h"

#include <jansson.h>
#include <stdint.h>
#include <string.h>

enum {
    MAX_PATH_BYTES = 4096,
    GLB_JSON_SIZE_AT = 12,
    GLB_JSON_AT = 20,
};

static char *unescape_json(plumb_arena *arena, const char *quoted, size_t length)
{
    json_t *string = json_loadb(quoted, length + 2, JSON_DECODE_ANY, NULL);
    char *text = string ? plumb_arena_format(arena, "%s", json_string_value(string))
                        : plumb_arena_copy(arena, quoted + 1, length);
    json_decref(string);
    return text;
}

// As in a glTF file's URI, or in an include with Windows's slashes or inside another string.
static char *unescape_more(plumb_arena *arena, const char *text)
{
    char *plain = PLUMB_NEW(arena, char, strlen(text) + 1);
    for (char *to = plain; to && *text; text++) {
        const int escaped = plumb_percent_escape(text);
        if (escaped >= 0) {
            *to++ = (char)escaped;
            text += 2;
        } else if (*text != '\\') {
            *to++ = *text;
        } else if (text[1]) {
            *to++ = '/';
        }
    }
    return plain;
}

static bool add(plumb_arena *arena, plumb_references *out, plumb_reference reference)
{
    plumb_reference *slot = reference.path ? PLUMB_APPEND(arena, out) : NULL;
    if (slot) {
        *slot = reference;
    }
    return slot != NULL;
}

static bool add_string(plumb_arena *arena, const char *text, size_t offset, size_t length,
                       plumb_references *out)
{
    const char *start = text + offset;
    plumb_reference reference = {plumb_arena_copy(arena, start, length), offset, length};
    const char *written = reference.path;
    if (!add(arena, out, reference)) {
        return false;
    }
    if (!strpbrk(written, "\\%")) {
        return true;
    }
    const char *unescaped = unescape_json(arena, start - 1, length);
    return unescaped && add(arena, out, (plumb_reference){unescaped, offset, length}) &&
           add(arena, out, (plumb_reference){unescape_more(arena, unescaped), offset, length}) &&
           add(arena, out, (plumb_reference){unescape_more(arena, written), offset, length});
}

plumb_status plumb_find_references(plumb_arena *arena, plumb_bytes content, plumb_references *out,
                                   plumb_error *err)
{
    *out = (plumb_references){0};
    size_t at = 0, end = content.size;
    if (content.size > GLB_JSON_AT && strncmp(content.data, "glTF", 4) == 0) {
        const uint8_t *size = (const uint8_t *)content.data + GLB_JSON_SIZE_AT;
        at = GLB_JSON_AT;
        end = at + (size[0] | (size_t)size[1] << 8 | (size_t)size[2] << 16 | (size_t)size[3] << 24);
    } else if (strlen(content.data) < content.size) {
        return PLUMB_OK;
    }
    // What lies between two strings is tried too, so a stray quote in a comment hides nothing.
    for (at += strcspn(content.data + at, "\""); at < end && content.data[at] == '"';) {
        const char *start = content.data + at + 1;
        const size_t length = strcspn(start, "\"");
        if (length > 0 && length < MAX_PATH_BYTES && start[length] &&
            !memchr(start, '\n', length) && !add_string(arena, content.data, at + 1, length, out)) {
            return PLUMB_FAIL_MEMORY(err);
        }
        at += length + 1;
    }
    return PLUMB_OK;
}
