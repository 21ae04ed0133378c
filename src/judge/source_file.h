// A shader's text, line by line.
#ifndef PLUMB_JUDGE_SOURCE_FILE_H
#define PLUMB_JUDGE_SOURCE_FILE_H

#include "plumbline/arena.h"

typedef struct plumb_source_line {
    const char *text; // without the space around it
    const char *code; // without comments, or spaces that part no tokens
    bool watched, has_statement, runs;
} plumb_source_line;

typedef struct plumb_source_file {
    const char *path;
    PLUMB_LIST(plumb_source_line) lines;
    bool conditional; // it has #if, so each shot may compile other lines
    bool watched, traced;
} plumb_source_file;

plumb_status plumb_source_file_read(plumb_arena *arena, const char *path, plumb_source_file *out,
                                    plumb_error *err);

// Sets `changed` for each line of `after` whose code is outside a longest sequence that both have,
// and counts the same of `before` in *lost.
plumb_status plumb_source_file_diff(const plumb_source_file *before, const plumb_source_file *after,
                                    bool *changed, size_t *lost, plumb_error *err);

#endif
