#include "judge/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void plumb_words_add(plumb_words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    words->failed = words->failed || length < 0 ||
                    !plumb_arena_reserve(words->arena, &words->text.items, &words->text.capacity,
                                         words->text.count + (size_t)length + 1, 1);
    if (!words->failed) {
        va_start(arguments, format);
        vsnprintf(words->text.items + words->text.count, (size_t)length + 1, format, arguments);
        va_end(arguments);
        words->text.count += (size_t)length;
    }
}

static void add_fence(plumb_words *words, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        plumb_words_add(words, "`");
    }
}

void plumb_words_add_name(plumb_words *words, const char *name)
{
    // CommonMark 6.1: only a run of backticks as long as the opening one ends a span.
    size_t longest = 0;
    for (size_t i = 0, run = 0; name[i]; i++) {
        run = name[i] == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    const char *padding = longest > 0 || !*name ? " " : "";
    add_fence(words, longest + 1);
    const size_t start = words->text.count;
    plumb_words_add(words, "%s%s%s", padding, name, padding);
    for (size_t i = start; i < words->text.count; i++) {
        if ((unsigned char)words->text.items[i] < ' ') {
            words->text.items[i] = ' ';
        }
    }
    add_fence(words, longest + 1);
}

const char *plumb_words_joint(size_t index, size_t count)
{
    if (index == 0) {
        return "";
    }
    return index + 1 == count ? " and " : ", ";
}

const char *plumb_words_text(const plumb_words *words)
{
    if (words->failed) {
        return NULL;
    }
    return words->text.items ? words->text.items : "";
}
