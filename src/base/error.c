#include "plumbline/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Messages quote users' text; a cut must not leave half of a UTF-8 character.
static void mark_if_cut(plumb_error *err, size_t wanted_length)
{
    if (wanted_length < sizeof err->message) {
        return;
    }
    size_t end = sizeof err->message - sizeof "...";
    while (end > 0 && ((unsigned char)err->message[end] & 0xc0) == 0x80) {
        end--;
    }
    memcpy(err->message + end, "...", sizeof "...");
}

void plumb_error_set(plumb_error *err, const char *format, ...)
{
    if (!err) {
        return;
    }
    plumb_error written;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(written.message, sizeof written.message, format, arguments);
    va_end(arguments);
    mark_if_cut(&written, (size_t)length);
    *err = written;
}

void plumb_error_prefix(plumb_error *err, const char *format, ...)
{
    if (!err) {
        return;
    }
    char place[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    plumb_error_set(err, "%s: %s", place, err->message);
}
