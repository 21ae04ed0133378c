// The steps of a run: find the shots, select some, check each, report.
#ifndef PLUMB_SUITE_SUITE_H
#define PLUMB_SUITE_SUITE_H

#include "base/files.h"
#include "base/folders.h"
#include "plumbline/gpu.h"
#include "plumbline/json.h"
#include "plumbline/report.h"
#include "report/candidates.h"
#include "scene/scene_file.h"

#define PLUMB_GOLDEN_SUFFIX ".golden.png"

typedef struct plumb_suite_shot {
    const char *name;   // as plumb_case's
    const char *folded; // what it is to a file system that ignores case and how accents are encoded
    const char *scene_file; // within the suite
    const char *scene_name; // the same, less its suffix
    const char *shot;       // NULL in a scene that has no `shots`
    const plumb_scene *scene;
} plumb_suite_shot;

typedef struct plumb_suite {
    plumb_arena *arena;
    const char *path;
    const char *prefix; // turns a path within the suite into one that can be opened
    plumb_path_list files;
    PLUMB_LIST(plumb_scene *) scenes;
    PLUMB_LIST(plumb_suite_shot) shots; // in the order of their names
    PLUMB_LIST(plumb_case) faults;
    plumb_path_list leftovers; // images of failures whose shots are gone
    uint32_t selection; // a hash of the chosen shots' names, before they are dealt into shards
    plumb_report *report;
} plumb_suite;

// Checks the options, and readies the places of the reports.
plumb_status plumb_suite_prepare(plumb_suite *suite, const char *command,
                                 const plumb_suite_options *options, plumb_error *err);

typedef struct plumb_suite_reporting {
    const plumb_results *results; // the suite's shots come first
    const plumb_gpu_case *gpu;    // one for each case, or NULL
    plumb_context *context;
    plumb_shot_options changes;
} plumb_suite_reporting;

// Does nothing unless a report was asked for.
plumb_status plumb_suite_write_report(const plumb_suite *suite, const plumb_suite_reporting *from,
                                      plumb_error *err);

// NULL when memory runs out.
const char *plumb_suite_approve_command(plumb_arena *arena, const char *program,
                                        const plumb_registry *registry, const plumb_case *result);

uint32_t plumb_suite_hash_name(uint32_t hash, const char *name);

// NULL for NULL.
plumb_file_observer *plumb_watch_observer(plumb_watch *watch);

// Fills a suite that has `arena` and `path`. Close it whatever the status.
plumb_status plumb_suite_discover(plumb_suite *suite, plumb_error *err);
void plumb_suite_close(plumb_suite *suite);

// Adds each shot of the scene that `shot` describes.
plumb_status plumb_suite_add_shots(plumb_suite *suite, plumb_suite_shot shot, plumb_error *err);

// In place of discovery: one shot, which may be NULL, of any file that opens as a scene.
plumb_status plumb_suite_open_single(plumb_suite *suite, const char *named, plumb_error *err);

// Adds a fault, or fails for want of memory, as it does when `fault.message` is NULL.
plumb_status plumb_suite_add_fault(plumb_suite *suite, plumb_case fault, plumb_error *err);

// Keeps the shots that `options` asks for. A request that no shot meets becomes a fault.
plumb_status plumb_suite_select(plumb_suite *suite, const plumb_suite_options *options,
                                plumb_error *err);

// How the images of a failure end. A plain ".diff.png" could be someone's diffuse texture, and
// these are removed without asking.
typedef struct plumb_failure_suffixes {
    const char *actual, *diff;
} plumb_failure_suffixes;

static inline plumb_failure_suffixes plumb_suite_suffixes(plumb_suite_mode mode)
{
    return mode == PLUMB_SUITE_ORIGINALS
               ? (plumb_failure_suffixes){".drifted.actual.png", ".drifted.diff.png"}
               : (plumb_failure_suffixes){PLUMB_CANDIDATE_SUFFIX, ".failed.diff.png"};
}

// The other modes write goldens.
static inline bool plumb_suite_mode_tests(plumb_suite_mode mode)
{
    return mode == PLUMB_SUITE_TEST || mode == PLUMB_SUITE_ORIGINALS;
}

// One shot on its way to a verdict. It owns its images and its record.
typedef struct plumb_trial {
    plumb_suite_mode mode;
    bool approves_anyway;
    plumb_case *result;
    plumb_image *frame;
    plumb_image *original; // the frame as the originals draw it, or NULL
    plumb_image *golden;   // NULL if it cannot be read
    json_t *record;        // of what the frame was made from; NULL until it is explained
    plumb_error why, cause_words;
} plumb_trial;

// Gives the result the verdict of a test. Thread-safe.
void plumb_trial_compare(plumb_trial *trial);

// Makes the record, and for a frame that differs finds the cause, and in a test the attribution,
// which the results then own.
plumb_status plumb_trial_explain(plumb_trial *trial, plumb_context *context,
                                 const plumb_suite_shot *shot, json_t *digests, plumb_error *err);

// Writes the golden, or the images of a failure, at the paths that the result holds. Clears the
// path of an image that it did not write. Thread-safe.
void plumb_trial_settle(plumb_trial *trial);

void plumb_trial_end(plumb_trial *trial);

// Keeps the shots that a report has new pictures of. A picture of no shot becomes a fault.
plumb_status plumb_suite_keep_reported(plumb_suite *suite, const char *folder, plumb_error *err);

// Takes the trial's frame from a report, if it was drawn from the inputs that the shot has now.
plumb_status plumb_trial_take_reported(plumb_trial *trial, const char *folder,
                                       const plumb_shot *shot, json_t *digests, plumb_error *err);

// Fails unless the shot's scene is fresh, and then sets *verdict, if given, to STALE or ERROR.
plumb_status plumb_suite_check_sources(const plumb_suite_shot *shot, plumb_verdict *verdict,
                                       plumb_error *err);

// The same for the scenes that a loaded shot shows as textures.
plumb_status plumb_suite_check_shown_sources(const plumb_shot *shot, plumb_verdict *verdict,
                                             plumb_error *err);

plumb_status plumb_suite_note_snapshot(plumb_arena *arena, const plumb_suite_shot *shot,
                                       plumb_case *result, plumb_error *err);

// Runs the shot's checks, and leaves what failed in `failures`, which must start empty.
plumb_status plumb_suite_run_checks(plumb_context *context, const plumb_shot *shot,
                                    plumb_error *failures, plumb_error *err);

// After plumb_trial_settle: in a test, failed checks fail the shot, and approving cannot mend it.
void plumb_suite_enforce_checks(plumb_suite_mode mode, const plumb_error *failures,
                                plumb_case *result, plumb_error *why);

plumb_status plumb_suite_write_junit(const plumb_results *results, const char *suite_name,
                                     const char *path, plumb_error *err);

#endif
