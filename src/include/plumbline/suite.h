// Golden suites: every shot of every NAME.scene.json under a folder, each with NAME.golden.png or
// NAME.SHOT.golden.png beside it.
#ifndef PLUMBLINE_SUITE_H
#define PLUMBLINE_SUITE_H

#include "plumbline/attribution.h"
#include "plumbline/compare.h"
#include "plumbline/scene.h"
#include "plumbline/watch.h"

typedef enum plumb_suite_mode {
    PLUMB_SUITE_TEST,      // compare with the goldens, and write none
    PLUMB_SUITE_ORIGINALS, // the same, and hold each C port to its .gdshader
    PLUMB_SUITE_APPROVE,   // write each golden that is missing or differs
    PLUMB_SUITE_MIGRATE,   // write only those that differ for PLUMB_CHANGE_RENDERER
    PLUMB_SUITE_RECORD,    // change no pixel, but bring the records of those that pass up to date
} plumb_suite_mode;

typedef enum plumb_verdict {
    PLUMB_VERDICT_ERROR, // a scene that does not load or render, or a file that cannot be written
    PLUMB_VERDICT_SAME,
    PLUMB_VERDICT_CREATED,
    PLUMB_VERDICT_UPDATED,
    PLUMB_VERDICT_DIFFERENT,
    PLUMB_VERDICT_WRONG_SIZE,
    PLUMB_VERDICT_MISSING,
    PLUMB_VERDICT_UNREADABLE,
    PLUMB_VERDICT_DRIFTED,      // the originals draw other pixels than their ports
    PLUMB_VERDICT_CHECK_FAILED, // the same as its golden, but one of the scene's checks fails
    PLUMB_VERDICT_ORPHANED,     // a golden of no shot
    PLUMB_VERDICT_NO_SHOTS,     // the suite, a filter or the shard is empty
    // Against a GPU.
    PLUMB_VERDICT_EXPLAINED,    // pixels differ, but as a conforming GPU's may
    PLUMB_VERDICT_UNEXPLAINED,  // a pixel is outside its range
    PLUMB_VERDICT_BIASED,       // none is, but many lean one way
    PLUMB_VERDICT_INCONCLUSIVE, // the ranges are too wide to pass
    PLUMB_VERDICT_SKIPPED,      // the source cannot draw it; neither passed nor failed
    PLUMB_VERDICT_STALE,        // anywhere: a snapshot whose Godot project has changed
} plumb_verdict;

// The enumerator's last words in lower case, as "wrong_size".
const char *plumb_verdict_name(plumb_verdict verdict);

static inline bool plumb_verdict_passes(plumb_verdict verdict)
{
    return verdict == PLUMB_VERDICT_SAME || verdict == PLUMB_VERDICT_CREATED ||
           verdict == PLUMB_VERDICT_UPDATED || verdict == PLUMB_VERDICT_EXPLAINED;
}

// What changed since a golden was approved, by the record that it carries.
typedef enum plumb_change {
    PLUMB_CHANGE_NONE, // the shot passed, or has no golden to differ from
    PLUMB_CHANGE_UNRECORDED,
    PLUMB_CHANGE_RENDERER,
    PLUMB_CHANGE_NEWER_RENDERER, // a later release approved it
    PLUMB_CHANGE_INPUTS,
    PLUMB_CHANGE_BOTH,
    PLUMB_CHANGE_NEITHER,
} plumb_change;

// As plumb_verdict_name; NULL for PLUMB_CHANGE_NONE.
const char *plumb_change_name(plumb_change cause);

// Goes before a case's `switched_off`, wherever that is shown.
#define PLUMB_SWITCHED_OFF "not checked, since it was switched off at import: "
// And before its `disagreement`.
#define PLUMB_DISAGREEMENT "the snapshot did not match Godot's screenshot at import: "

// What became of one shot, or a fault of the suite itself. A string that does not apply is NULL.
typedef struct plumb_case {
    const char *name; // the golden's path within the suite, less ".golden.png"
    plumb_verdict verdict;
    const char *message; // why it failed, or what changed
    plumb_change cause;
    const char *cause_message;
    const char *failed_checks; // under any verdict
    const char *switched_off;  // in a snapshot of a Godot scene, and so not checked
    const char *scene_path, *shot, *golden_path;
    const char *actual_path, *diff_path; // the images that a failure left
    plumb_difference difference;
    const plumb_attribution *attribution; // in a test, of a DIFFERENT or DRIFTED shot; else NULL
    bool blank;                           // the frame has one colour
    bool approvable;                      // it failed, and approving the shot would mend that
    const char *approve_command;          // for a shell: it approves that shot and no other
    double seconds;
    const char *disagreement; // how a snapshot failed its comparison with Godot
} plumb_case;

typedef struct plumb_results {
    const plumb_case *cases; // the shots in the order of their names, then the suite's faults
    size_t count, failed;
    double seconds;
} plumb_results;

// Zeroed, these test every shot. No choice of shots hides a fault of the suite itself: a scene that
// does not parse, an orphaned golden, or two shots with one golden.
typedef struct plumb_suite_options {
    plumb_suite_mode mode;
    const char *const *filters; // globs, as in docs/commands.md; a shot must match one
    size_t filter_count;
    const char *shot;       // only shots of this name
    int shard, shard_count; // only the shard-th part, counted from 1
    // For the HTML report and the images of failures, which otherwise lie beside the goldens.
    const char *report_folder;
    // With PLUMB_SUITE_APPROVE: the folder of a test's report, whose pictures of failed shots are
    // taken in place of drawing any.
    const char *approve_from;
    const char *program; // in approve commands; NULL for "plumbline"
    plumb_watch *watch;
    const char *junit_path;
    plumb_context_options context;
    // Called after each shot, on any thread but on one at a time.
    void (*progress)(void *user, size_t done, size_t total);
    void *user;
    bool approves_anyway; // a snapshot with a `disagreement` gets a golden too
} plumb_suite_options;

// Runs the suite at `path`, a folder or one scene file. `options` may be NULL. PLUMB_OK says only
// that the run took place: the caller then owns *out, whose `failed` is 0 if all passed.
plumb_status plumb_suite_run(const plumb_registry *registry, const char *path,
                             const plumb_suite_options *options, plumb_results **out,
                             plumb_error *err);

// Writes a small suite into `folder`/shots, with a workflow that tests it, and approves it as
// plumb_suite_run would. If any of that is there already, it writes nothing.
plumb_status plumb_suite_start(const plumb_registry *registry, const char *folder,
                               plumb_results **out, plumb_error *err);

// The files that it writes beside the goldens, from `folder`. NULL past the last.
const char *plumb_starter_file(size_t index);

// Accepts NULL.
void plumb_results_destroy(plumb_results *results);

#endif
