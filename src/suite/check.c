// The verdict on one rendered shot.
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
        [PLUMB_VERDICT_SKIPPED] = "skipped",
    };
    return (unsigned)verdict < PLUMB_COUNT(names) ? names[verdict] : "unknown";
}

bool plumb_verdict_passes(plumb_verdict verdict)
{
    return verdict == PLUMB_VERDICT_SAME || verdict == PLUMB_VERDICT_CREATED ||
           verdict == PLUMB_VERDICT_UPDATED || verdict == PLUMB_VERDICT_EXPLAINED;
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
                    actual->width * actual->height, levels, levels == 1 ? "" : "s", found.worst_x,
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

// `expected` may be NULL. A failure to write is added to the message and changes no verdict.
static void leave_images(const plumb_image *expected, const plumb_image *actual,
                         const char *actual_path, const char *diff_path, plumb_case *result,
                         plumb_error *why)
{
    plumb_error trouble;
    bool written = plumb_folder_make_for(actual_path, &trouble) == PLUMB_OK &&
                   plumb_image_save_png(actual, actual_path, &trouble) == PLUMB_OK;
    result->actual_path = written ? actual_path : NULL;
    if (written && expected) {
        written = plumb_compare_save(expected, actual, diff_path, &trouble) == PLUMB_OK;
        result->diff_path = written ? diff_path : NULL;
    }
    if (!written) {
        plumb_error_set(why, "%s (%s)", why->message, trouble.message);
    }
}

static plumb_verdict approve(const plumb_image *frame, const plumb_case *result, plumb_error *why)
{
    if (plumb_image_save_png(frame, result->golden_path, why) != PLUMB_OK) {
        return PLUMB_VERDICT_ERROR;
    }
    if (result->verdict != PLUMB_VERDICT_MISSING) {
        return PLUMB_VERDICT_UPDATED;
    }
    why->message[0] = '\0';
    return PLUMB_VERDICT_CREATED;
}

void plumb_suite_check(plumb_suite_mode mode, const plumb_image *frame, const plumb_image *original,
                       plumb_case *result, plumb_error *why)
{
    const char *actual_path = result->actual_path, *diff_path = result->diff_path;
    result->actual_path = result->diff_path = NULL;
    result->blank = plumb_compare_is_blank(frame);
    if (original && compare(frame, original, result, why) != PLUMB_VERDICT_SAME) {
        result->verdict = PLUMB_VERDICT_DRIFTED;
        plumb_error_prefix(why, "a C port has drifted from its .gdshader");
        leave_images(frame, original, actual_path, diff_path, result, why);
        return;
    }
    plumb_image *golden = NULL;
    result->verdict = compare_with_golden(frame, &golden, result, why);
    if (result->verdict != PLUMB_VERDICT_SAME && result->verdict != PLUMB_VERDICT_ERROR) {
        if (mode == PLUMB_SUITE_APPROVE) {
            result->verdict = approve(frame, result, why);
        } else {
            result->approvable = mode == PLUMB_SUITE_TEST;
            leave_images(golden, frame, actual_path, diff_path, result, why);
        }
    }
    plumb_image_destroy(golden);
}
