// The HTML report of a run: a folder whose index.html opens offline. docs/reports.md describes it.
#ifndef PLUMBLINE_REPORT_H
#define PLUMBLINE_REPORT_H

#include "plumbline/attribution.h"

// One thread uses it at a time. No call keeps an argument, and any text may be any bytes.
typedef struct plumb_report plumb_report;

typedef struct plumb_report_run {
    const char *command;    // as "test"
    const char *subject;    // the suite or scene
    int shard, shard_count; // 0 if the run is whole
} plumb_report_run;

// Makes the folder, and replaces any earlier report in it with one that says that the run did not
// finish. On PLUMB_OK the caller owns *out; otherwise it is NULL.
plumb_status plumb_report_open(const char *folder, const plumb_report_run *run, plumb_report **out,
                               plumb_error *err);

// In the page's order.
typedef enum plumb_report_outcome {
    PLUMB_REPORT_FAILED,
    PLUMB_REPORT_SKIPPED,
    PLUMB_REPORT_PASSED,
} plumb_report_outcome;

// An image in memory, or a PNG file; or neither. A file that is no readable PNG is left out.
typedef struct plumb_report_picture {
    const char *label;
    const plumb_image *image;
    const char *path;
} plumb_report_picture;

typedef struct plumb_report_list {
    const char *title;
    const char *const *lines;
    size_t count;
} plumb_report_list;

// All but the first three are optional.
typedef struct plumb_report_entry {
    const char *name;
    const char *verdict;
    plumb_report_outcome outcome;
    const char *message;
    const char *approve; // a shell command
    plumb_report_picture before, after;
    plumb_report_picture map; // the page makes a heat map itself; this is any other
    const plumb_attribution *attribution;
    const plumb_report_list *lists;
    size_t list_count;
    // With these, the page names the object under the cursor.
    plumb_context *context;
    const plumb_shot *shot;
} plumb_report_entry;

plumb_status plumb_report_add(plumb_report *report, const plumb_report_entry *entry,
                              plumb_error *err);

// A line about the whole run. One that is there already is not repeated.
plumb_status plumb_report_note(plumb_report *report, const char *text, plumb_error *err);

// Writes the page. `selection` stands for the shots that were dealt out, so that shards of
// different runs are not taken for one; it is unused if the run is whole.
plumb_status plumb_report_finish(plumb_report *report, uint32_t selection, plumb_error *err);

// Accepts NULL.
void plumb_report_destroy(plumb_report *report);

typedef struct plumb_merged {
    size_t passed, failed, skipped;
    struct plumb_merged_failure {
        const char *name, *message;
    } failures[]; // `failed` of them
} plumb_merged;

// Joins the reports of a run's shards into one in `folder`. A shard that is missing, unfinished,
// given twice or of another run is a failure in it. On PLUMB_OK the caller frees *out with free().
plumb_status plumb_report_merge(const char *const *shard_folders, size_t count, const char *folder,
                                plumb_merged **out, plumb_error *err);

#endif
