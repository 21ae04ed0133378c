// Judging pictures in a test. A failure ends the test; results last until the next call.
#ifndef PLUMB_TESTS_GPU_JUDGING_H
#define PLUMB_TESTS_GPU_JUDGING_H

#include "plumbline/gpu.h"
#include "support/pixels.h"

#include <stdint.h>

#define CAPTURES PLUMB_SOURCE_DIR "/tests/godot"

// `options` may be NULL.
const plumb_gpu_comparison *judge_picture(const char *scene_path, const plumb_shot_options *options,
                                          const plumb_image *picture);

// A copy that the test may change.
plumb_image *editable_picture(const plumb_image *picture);

#endif
