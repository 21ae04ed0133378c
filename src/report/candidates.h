// The pictures in a test's report that could become goldens.
#ifndef PLUMB_REPORT_CANDIDATES_H
#define PLUMB_REPORT_CANDIDATES_H

#include "base/folders.h"
#include "plumbline/json.h"

#define PLUMB_CANDIDATE_SUFFIX ".failed.actual.png"

// NULL when memory runs out.
const char *plumb_candidate_path(plumb_arena *arena, const char *folder, const char *name);

// The names of their shots, sorted.
plumb_status plumb_report_candidates(plumb_arena *arena, const char *folder, plumb_path_list *out,
                                     plumb_error *err);

// Copies the picture of a report's shot, if it has one, into another report.
plumb_status plumb_candidate_copy(plumb_arena *arena, const json_t *shot, const char *from,
                                  const char *to, plumb_error *err);

#endif
