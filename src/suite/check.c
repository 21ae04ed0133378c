// The verdict on one rendered shot.
#include "base/lfs.h"
#include "plumbline/text.h"
#include "suite/provenance.h"
#include "suite/suite.h"

const char *plumb_verdict_name(plumb_verdict verdict)
{
    static const char *const names[] = {
        [PLUMB_VERDICT_ERROR] = "error",         [PLUMB_VERDICT_SAME] = "same",
        [PLUMB_VERDICT_CREATED] = "created",     [PLUMB_VERDICT_UPDATED] = "updated",
        [PLUMB_VERDICT_DIFFERENT] = "different", [PLUMB_VERDICT_WRONG_SIZE] = "wrong_size",
        [PLUMB_VERDICT_MISSING] = "missing",     [PLUMB_VERDICT_UNREADABLE] = "unreadable",
        [PLUMB_VERDICT_DRIFTED] = "drifted",     [PLUMB_VERDICT_CHECK_FAILED] = "check_failed",
        [PLUMB_VERDICT_ORPHANED] = "orphaned",   [PLUMB_VERDICT_NO_SHOTS] = "no_shots",
        [PLUMB_VERDICT_EXPLAINED] = "explained", [PLUMB_VERDICT_UNEXPLAINED] = "unexplained",
        [PLUMB_VERDICT_BIASED] = "biased",       [PLUMB_VERDICT_INCONCLUSIVE] = "inconclusive",
        [PLUMB_VERDICT_SKIPPED] = "skipped",     [PLUMB_VERDICT_STALE] = "stale",
    };
    return (unsigned)verdict < PLUMB_COUNT(names) ? names[verdict] : "unknown";
}

static plumb_verdict compare(const plumb_image *expected, const plumb_image *actual,
                             plumb_case *result, plumb_error *why)
{
    const plumb_difference found = result->difference = plumb_compare_images(expected, actual);
    if (found.sizes_differ) {
        plumb_error_set(why, "the frame is %dx%d and its golden %dx%d", actual->width,
                        actual->height, expected->width, expected->height);
        return PLUMB_VERDICT_WRONG_SIZE;
    }
    if (found.pixels == 0) {
        return PLUMB_VERDICT_SAME;
    }
    // Rounded up, so that the least change of a 16-bit golden does not read as none.
    const int whole = found.max < 65535.0 ? (int)found.max : 65535;
    const int levels = whole + (whole < found.max);
    plumb_error_set(why, "%zu of %d pixels differ, by up to %d level%s at (%d, %d)", found.pixels,
                    actual->width * actual->height, levels, plumb_plural(levels), found.worst_x,
                    found.worst_y);
    return PLUMB_VERDICT_DIFFERENT;
}

// *golden stays NULL if it cannot be read.
static plumb_verdict compare_with_golden(const plumb_image *frame, plumb_image **golden,
                                         plumb_case *result, plumb_error *why)
{
    const plumb_status status = plumb_image_load(result->golden_path, golden, why);
    if (status == PLUMB_ERROR_NOT_FOUND) {
        plumb_error_set(why, "the golden %s is missing", result->golden_path);
        return PLUMB_VERDICT_MISSING;
    }
    if (status != PLUMB_OK) {
        return status == PLUMB_ERROR_MEMORY ? PLUMB_VERDICT_ERROR : PLUMB_VERDICT_UNREADABLE;
    }
    return compare(*golden, frame, result, why);
}

void plumb_trial_compare(plumb_trial *trial)
{
    plumb_case *result = trial->result;
    result->blank = plumb_compare_is_blank(trial->frame);
    if (trial->original &&
        compare(trial->frame, trial->original, result, &trial->why) != PLUMB_VERDICT_SAME) {
        result->verdict = PLUMB_VERDICT_DRIFTED;
        plumb_error_prefix(&trial->why, "a C port has drifted from its .gdshader");
    } else {
        result->verdict = compare_with_golden(trial->frame, &trial->golden, result, &trial->why);
    }
}

// A failure to write is added to the message and changes no verdict. The frame carries its record,
// so that the file can become the golden as it is.
static void leave_images(plumb_trial *trial, const char *actual_path, const char *diff_path)
{
    plumb_case *result = trial->result;
    const bool drifted = result->verdict == PLUMB_VERDICT_DRIFTED;
    const plumb_image *expected = drifted ? trial->frame : trial->golden;
    const plumb_image *actual = drifted ? trial->original : trial->frame;
    plumb_error trouble;
    bool written = plumb_folder_make_for(actual_path, &trouble) == PLUMB_OK &&
                   plumb_provenance_save(actual, trial->record, actual_path, &trouble) == PLUMB_OK;
    result->actual_path = written ? actual_path : NULL;
    if (written && expected) {
        written = plumb_compare_save(expected, actual, diff_path, &trouble) == PLUMB_OK;
        result->diff_path = written ? diff_path : NULL;
    }
    if (!written) {
        plumb_error_set(&trial->why, "%s (%s)", trial->why.message, trouble.message);
    }
}

static plumb_verdict approve(plumb_trial *trial)
{
    const plumb_case *result = trial->result;
    if (plumb_provenance_save(trial->frame, trial->record, result->golden_path, &trial->why) !=
        PLUMB_OK) {
        return PLUMB_VERDICT_ERROR;
    }
    if (result->verdict != PLUMB_VERDICT_MISSING) {
        return PLUMB_VERDICT_UPDATED;
    }
    trial->why.message[0] = '\0';
    return PLUMB_VERDICT_CREATED;
}

static void renew_record(plumb_trial *trial)
{
    json_t *recorded = plumb_provenance_read(trial->result->golden_path);
    if (!json_equal(recorded, trial->record)) {
        plumb_error_set(&trial->why, "its record alone");
        trial->result->verdict = approve(trial);
    }
    json_decref(recorded);
}

// Such a golden is whole, but elsewhere. Replacing it would accept a change that nobody has seen.
static bool is_unfetched(const plumb_case *result)
{
    plumb_arena arena = {0};
    plumb_bytes content;
    const bool unfetched =
        result->verdict == PLUMB_VERDICT_UNREADABLE &&
        plumb_file_read(&arena, result->golden_path, &content, NULL) == PLUMB_OK &&
        plumb_is_lfs_pointer(content.data, content.size);
    plumb_arena_free(&arena);
    return unfetched;
}

void plumb_trial_settle(plumb_trial *trial)
{
    plumb_case *result = trial->result;
    const char *actual_path = result->actual_path, *diff_path = result->diff_path;
    result->actual_path = result->diff_path = NULL;
    const bool approves =
        trial->mode == PLUMB_SUITE_APPROVE ||
        (trial->mode == PLUMB_SUITE_MIGRATE && result->cause == PLUMB_CHANGE_RENDERER);
    if (result->verdict == PLUMB_VERDICT_SAME && trial->mode == PLUMB_SUITE_RECORD) {
        renew_record(trial);
    } else if (result->verdict == PLUMB_VERDICT_SAME || result->verdict == PLUMB_VERDICT_ERROR ||
               is_unfetched(result)) {
        return;
    } else if (approves && result->disagreement && !trial->approves_anyway) {
        plumb_error_set(&trial->why, "not approved, since Godot drew something else. Mend that and "
                                     "import it again, or approve it with --anyway");
    } else if (approves) {
        result->verdict = approve(trial);
    } else {
        result->approvable = trial->mode != PLUMB_SUITE_ORIGINALS;
        leave_images(trial, actual_path, diff_path);
    }
}

void plumb_trial_end(plumb_trial *trial)
{
    plumb_image_destroy(trial->frame);
    plumb_image_destroy(trial->original);
    plumb_image_destroy(trial->golden);
    json_decref(trial->record);
}
