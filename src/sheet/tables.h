// A shader's tables as Markdown.
#ifndef PLUMB_SHEET_TABLES_H
#define PLUMB_SHEET_TABLES_H

#include "base/files.h"
#include "judge/words.h"
#include "plumbline/inspect.h"

#include <string.h>

// Adds users' prose so that it stays text within a line, a heading or a table's cell.
void plumb_words_add_prose(plumb_words *page, const char *text);

plumb_status plumb_tabulate_params(plumb_words *page, const plumb_shader *shader, plumb_error *err);

// Leaves out those that are only uniforms.
void plumb_tabulate_values(plumb_words *page, const plumb_shader *shader,
                           const plumb_value_list *list);

void plumb_tabulate_built_ins(plumb_words *page);

#endif
