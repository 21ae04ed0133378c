// A report's folder holds the page, the run as JSON, and a script with each shot's pictures.
#ifndef PLUMB_REPORT_REPORT_H
#define PLUMB_REPORT_REPORT_H

#include "base/files.h"
#include "plumbline/json.h"
#include "plumbline/report.h"

#define PLUMB_REPORT_FORMAT 1
#define PLUMB_REPORT_PAGE "index.html"
#define PLUMB_REPORT_DATA "plumbline-report.json"
#define PLUMB_REPORT_PICTURES "report-pictures"

// A pictures script is these two around a JSON object.
#define PLUMB_PICTURES_OPENING "deliverPictures("
#define PLUMB_PICTURES_CLOSING ");\n"

enum {
    PLUMB_REPORT_OUTCOMES = PLUMB_REPORT_PASSED + 1
};

struct plumb_report {
    plumb_arena arena;
    const char *folder;
    json_t *run;                          // the Run of page/1-data.js, less its shots
    json_t *shots[PLUMB_REPORT_OUTCOMES]; // each a list of that file's Shot
    size_t picture_count;
};

extern const char *const plumb_outcome_names[PLUMB_REPORT_OUTCOMES];

// NULL when memory runs out.
const char *plumb_pictures_path(plumb_arena *arena, const char *folder, size_t number);

// The run that a report's folder holds, with a list of `shots`. On PLUMB_OK the caller owns *out.
plumb_status plumb_report_read(plumb_arena *arena, const char *folder, json_t **out,
                               plumb_error *err);

// Stores a pictures script, and gives `shot` its number.
plumb_status plumb_report_keep_pictures(plumb_report *report, json_t *shot, const char *script,
                                        size_t size, plumb_error *err);

// pictures.c: sets *out to the JSON of an entry's pictures, or to NULL if it has none.
plumb_status plumb_pictures_to_json(const plumb_report_entry *entry, json_t **out,
                                    plumb_error *err);

// entry.c: the Shot of page/1-data.js, with no pictures yet; NULL when memory runs out.
json_t *plumb_entry_to_json(const plumb_report_entry *entry);

// page.c
plumb_status plumb_page_check_replaceable(plumb_arena *arena, const char *path, plumb_error *err);
plumb_status plumb_page_write(const json_t *run, const char *folder, const char *path,
                              plumb_error *err);

#endif
