#include "judge/words.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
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

void plumb_words_add_real(plumb_words *words, double number, int digits)
{
    json_t *real = json_real(number);
    char text[32];
    const size_t length =
        json_dumpb(real, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
    json_decref(real);
    words->failed = words->failed || length == 0;
    plumb_words_add(words, "%.*s", (int)length, text);
}

static void add_number(plumb_words *words, float number, int digits)
{
    if (!isfinite(number)) {
        plumb_words_add(words, "%s%s", number < 0 ? "-" : "", isnan(number) ? "nan" : "inf");
    } else if (fabsf(number) < 1e9f && number == floorf(number)) {
        plumb_words_add(words, "%d", (int)number);
    } else {
        plumb_words_add_real(words, (double)number, digits);
    }
}

static const char *word_numbers(plumb_arena *arena, const float *numbers, int count, int digits)
{
    plumb_words words = {.arena = arena};
    plumb_words_add(&words, "%s", count > 1 ? "(" : "");
    for (int i = 0; i < count; i++) {
        plumb_words_add(&words, "%s", i > 0 ? ", " : "");
        add_number(&words, numbers[i], digits);
    }
    plumb_words_add(&words, "%s", count > 1 ? ")" : "");
    return plumb_words_text(&words);
}

bool plumb_word_pair(plumb_arena *arena, const float *const numbers[2], const int counts[2],
                     const char *out[2])
{
    for (int digits = 4;; digits++) {
        out[0] = word_numbers(arena, numbers[0], counts[0], digits);
        out[1] = word_numbers(arena, numbers[1], counts[1], digits);
        if (!out[0] || !out[1] || strcmp(out[0], out[1]) != 0 || digits == FLT_DECIMAL_DIG) {
            return out[0] && out[1];
        }
    }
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
