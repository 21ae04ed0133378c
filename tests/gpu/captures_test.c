// No false alarm: every picture that Godot drew under tests/godot is explained.
#include "gpu/judging.h"
#include "support/effort.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

Test(captures, every_stored_capture_passes)
{
    plumb_error err;
    plumb_gpu_results *found = NULL;
    const plumb_gpu_options options = {.with = PLUMB_GPU_WITH_CAPTURES,
                                       .suite = {.shard = 1, .shard_count = SWEEP_THINNING}};
    cr_assert_eq(plumb_gpu_run(test_registry(), CAPTURES, &options, &found, &err), PLUMB_OK, "%s",
                 err.message);
    cr_expect_gt(found->results.count, 100 / SWEEP_THINNING);
    for (size_t i = 0; i < found->results.count; i++) {
        const plumb_case *result = &found->results.cases[i];
        // That scene is nothing but chaotic hashes.
        const bool unbounded = strcmp(result->name, "language/hashes") == 0;
        const bool right = unbounded ? result->verdict == PLUMB_VERDICT_INCONCLUSIVE
                                     : plumb_verdict_passes(result->verdict);
        cr_expect(right, "%s: %s", result->name, result->message);
    }
    plumb_gpu_results_destroy(found);
}
