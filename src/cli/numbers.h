// What `probe` and `stats` share: numbers and vectors, read and printed.
#ifndef PLUMB_CLI_NUMBERS_H
#define PLUMB_CLI_NUMBERS_H

#include "cli.h"

// Reads `count` whole numbers from 0, with commas between them.
bool cli_read_whole_numbers(const char *text, int count, int *out);

// One number, or a list of several. JSON has no NaN or infinity, so those are "nan", "inf", "-inf".
json_t *cli_json_vector(const void *floats, int count);

typedef struct cli_vector_text {
    char text[80];
} cli_vector_text;

cli_vector_text cli_format_vector(const void *floats, int count);

#endif
