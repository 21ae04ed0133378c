// How a C port serves the `mip` view.
#ifndef PLUMBLINE_MIP_NOTE_H
#define PLUMBLINE_MIP_NOTE_H

#include "plumbline/sampling.h"
#include "plumbline/stages.h"

// Call it beside each texture() of the original, with the coordinates of each group of the batch.
// The first texture that has mipmaps counts.
PLUMB_INLINE void plumb_note_mip_levels(const plumb_batch *batch, plumb_fragment *fragments,
                                        const plumb_sampler *sampler, const vec4w *at)
{
    if (batch->watched != PLUMB_MIP_VALUE || plumb_texture_get_size(sampler->texture).levels == 1) {
        return;
    }
    for (int i = 0; i < batch->count && !anyw(fragments[i].value_place != 0); i++) {
        vec2w level;
        PLUMB_KERNEL(plumb_sample_query_lod)(sampler, &at[i], &level);
        PLUMB_NOTE(batch, &fragments[i], PLUMB_MIP_VALUE, level.x);
    }
}

#endif
