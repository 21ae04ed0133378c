// The verdict on a finding, and the same in words.
#include "gpu/findings.h"
#include "plumbline/text.h"

#define APPEND(text, format, ...) plumb_error_set(text, "%s" format, (text)->message, __VA_ARGS__)

static void describe_unexplained(const plumb_gpu_finding *finding, plumb_error *text)
{
    size_t left = finding->classes[PLUMB_GPU_UNEXPLAINED];
    const plumb_region bounds = finding->bounds;
    plumb_error_set(
        text,
        "%zu unexplained pixel%s in %dx%d at (%d, %d), up to %d level%s out of range at "
        "(%d, %d):",
        left, plumb_plural(left), bounds.width, bounds.height, bounds.x, bounds.y, finding->worst,
        plumb_plural(finding->worst), finding->worst_x, finding->worst_y);
    for (size_t i = 0; i < finding->place_count; i++) {
        const plumb_gpu_place *place = &finding->places[i];
        APPEND(text, "%s %zu on ", i > 0 ? "," : "", place->pixels);
        if (place->is_background) {
            APPEND(text, "%s", "the background");
        } else {
            APPEND(text, "object \"%s\" (material \"%s\")", place->object, place->material);
        }
        left -= place->pixels;
    }
    if (left > 0) {
        APPEND(text, ", %zu elsewhere", left);
    }
}

static void describe_explained(const plumb_gpu_finding *finding, plumb_error *text)
{
    plumb_error_set(text, "%zu pixel%s within range", finding->explained,
                    finding->explained == 1 ? " differs" : "s differ");
    const char *separator = ": ";
    for (plumb_gpu_class kind = PLUMB_GPU_PRECISION; kind < PLUMB_GPU_UNEXPLAINED; kind++) {
        if (finding->classes[kind] > 0) {
            APPEND(text, "%s%s %zu", separator, plumb_gpu_class_name(kind), finding->classes[kind]);
            separator = ", ";
        }
    }
}

static plumb_verdict judge(const plumb_gpu_finding *finding, plumb_error *text)
{
    if (finding->classes[PLUMB_GPU_UNEXPLAINED] > 0) {
        describe_unexplained(finding, text);
        return PLUMB_VERDICT_UNEXPLAINED;
    }
    if (*finding->bias) {
        plumb_error_set(text, "a systematic bias hides inside the ranges: %s", finding->bias);
        return PLUMB_VERDICT_BIASED;
    }
    if (finding->excused > finding->drawn / 2) {
        plumb_error_set(
            text,
            "refused: over half of the drawn pixels have a range wider than %d levels, "
            "so a fault would not show; look for a chaotic hash, coplanar surfaces or shadow acne",
            PLUMB_GPU_WIDE_LEVELS);
        return PLUMB_VERDICT_INCONCLUSIVE;
    }
    if (finding->explained > 0) {
        describe_explained(finding, text);
        return PLUMB_VERDICT_EXPLAINED;
    }
    plumb_error_set(text, "no pixel differs");
    return PLUMB_VERDICT_SAME;
}

void plumb_gpu_conclude(plumb_gpu_comparison *comparison)
{
    const plumb_gpu_finding *finding = &comparison->finding;
    plumb_error *text = &comparison->message;
    comparison->verdict = judge(finding, text);
    if (finding->slip_name) {
        APPEND(text, "; %s", finding->slip);
    }
    // Rounded up, so that some does not read as none.
    const size_t tenths =
        finding->drawn > 0 ? (finding->excused * 1000 + finding->drawn - 1) / finding->drawn : 0;
    APPEND(text, "; %zu.%zu%% of the drawn pixels excused", tenths / 10, tenths % 10);
}
