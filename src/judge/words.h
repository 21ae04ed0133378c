// Sentences, built in an arena.
#ifndef PLUMB_JUDGE_WORDS_H
#define PLUMB_JUDGE_WORDS_H

#include "plumbline/arena.h"
#include "plumbline/text.h"

// Start it as {.arena = ARENA}.
typedef struct plumb_words {
    plumb_arena *arena;
    PLUMB_LIST(char) text;
    bool failed;
} plumb_words;

void plumb_words_add(plumb_words *words, const char *format, ...) PLUMB_PRINTF(2, 3);

// Adds a user's name between backticks, as a code span that Markdown would keep as text. Control
// characters become spaces.
void plumb_words_add_name(plumb_words *words, const char *name);

// Adds a finite number, with a decimal point in any locale.
void plumb_words_add_real(plumb_words *words, double number, int digits);

// Words two sets of numbers with as few digits as tell them apart. False if memory runs out.
bool plumb_word_pair(plumb_arena *arena, const float *const numbers[2], const int counts[2],
                     const char *out[2]);

// What goes before the item at `index` in a list like "a, b and c".
const char *plumb_words_joint(size_t index, size_t count);

// NULL if memory ran out at any step.
const char *plumb_words_text(const plumb_words *words);

#endif
