// Seeded random shaders on integers, with a plain interpreter that knows their answers.
#ifndef PLUMB_TESTS_RANDOM_PROGRAM_H
#define PLUMB_TESTS_RANDOM_PROGRAM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct random_program random_program;

// With `quad_effects` it also takes derivatives and discards, and has no known answer. Free it.
random_program *make_random_program(uint32_t seed, bool quad_effects);

// Its fragment() sets `r` from UV.x, a whole number.
const char *random_program_code(const random_program *program);
float random_program_answer(const random_program *program, int input);

#endif
