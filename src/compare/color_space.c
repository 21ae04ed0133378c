// The chunks by which a viewer may show a PNG's samples in other colours (PNG, section 11.3.2).
#include "compare/pair.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_OVERHEAD = 12, // its length, type and checksum
};

static uint32_t word_at(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool is_type(const uint8_t *chunk, const char *type)
{
    return memcmp(chunk + 4, type, 4) == 0;
}

// A chunk with no short form is told from others of its type by its checksum.
static void describe(const uint8_t *chunk, char *text, size_t room)
{
    const uint32_t length = word_at(chunk);
    const uint8_t *data = chunk + 8;
    if (is_type(chunk, "gAMA") && length == 4) {
        snprintf(text, room, "gAMA %" PRIu32 ".%05" PRIu32, word_at(data) / 100000,
                 word_at(data) % 100000);
    } else if (is_type(chunk, "sRGB")) {
        snprintf(text, room, "sRGB");
    } else if (is_type(chunk, "cICP") && length == 4) {
        snprintf(text, room, "cICP %d-%d-%d-%d", data[0], data[1], data[2], data[3]);
    } else if (is_type(chunk, "cHRM") || is_type(chunk, "iCCP")) {
        snprintf(text, room, "%.4s %08" PRIx32, (const char *)chunk + 4, word_at(data + length));
    }
}

plumb_color_space plumb_color_space_of(plumb_bytes file)
{
    static const char *const order[] = {"cICP", "iCCP", "sRGB", "gAMA", "cHRM"};
    char found[PLUMB_COUNT(order)][24] = {""};
    const bool is_png = file.size > SIGNATURE_SIZE && strncmp(file.data, "\x89PNG", 4) == 0;
    for (size_t at = SIGNATURE_SIZE; is_png && file.size - at >= CHUNK_OVERHEAD;) {
        const uint8_t *chunk = (const uint8_t *)file.data + at;
        if (word_at(chunk) > file.size - at - CHUNK_OVERHEAD) {
            break;
        }
        for (size_t i = 0; i < PLUMB_COUNT(order); i++) {
            if (is_type(chunk, order[i])) {
                describe(chunk, found[i], sizeof found[i]);
            }
        }
        at += CHUNK_OVERHEAD + (size_t)word_at(chunk);
    }
    plumb_color_space space = {""};
    for (size_t i = 0, used = 0; i < PLUMB_COUNT(order); i++, used = strlen(space.text)) {
        snprintf(space.text + used, sizeof space.text - used, "%s%.23s",
                 used && *found[i] ? ", " : "", found[i]);
    }
    return space;
}
