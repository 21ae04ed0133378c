// The code of the port. A floatw holds 4, 8 or 16 pixels, by the instruction set.
#include "stripes.h"
#include "plumbline/stages.h"

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const stripes_params *p = batch->params;
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        const floatw stripe = stepw(0.5f, fractw(f->uv.x * p->count));
        f->surface.albedo = (vec3w){stripe, stripe, stripe};
        PLUMB_NOTE(batch, f, STRIPES_VALUE_STRIPE, stripe);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(stripes_kernels) = {.fragment = fragment};
