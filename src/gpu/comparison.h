// The two halves of plumb_gpu_compare, for a caller that needs the loaded shot in between.
#ifndef PLUMB_GPU_COMPARISON_H
#define PLUMB_GPU_COMPARISON_H

#include "plumbline/gpu.h"

typedef struct plumb_gpu_shots {
    plumb_shot *ports;     // as the goldens are drawn
    plumb_shot *originals; // as a GPU draws it
} plumb_gpu_shots;

// Free the shots whatever the status.
plumb_status plumb_gpu_shots_load(plumb_context *context, const plumb_scene *scene,
                                  plumb_shot_options options, plumb_gpu_shots *out,
                                  plumb_error *err);
void plumb_gpu_shots_free(plumb_gpu_shots *shots);

plumb_status plumb_gpu_compare_shots(plumb_context *context, const plumb_gpu_shots *shots,
                                     const plumb_image *picture, plumb_gpu_comparison **out,
                                     plumb_error *err);

#endif
