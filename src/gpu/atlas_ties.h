// Godot halves its atlas of decals on the GPU, where a mean that lies half-way may go either way.
#ifndef PLUMB_GPU_ATLAS_TIES_H
#define PLUMB_GPU_ATLAS_TIES_H

#include "views/views.h"

// As plumb_subject_render in 8 bits, with all those means rounded up, or down.
plumb_status plumb_render_with_ties(plumb_subject subject, const plumb_debug_view *view, bool up,
                                    plumb_image **out, plumb_error *err);

#endif
