#ifndef STRIPES_H
#define STRIPES_H

#include "plumbline/shader.h"

typedef struct stripes_params {
    float count;
} stripes_params;

enum {
    STRIPES_VALUE_STRIPE
};

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, stripes_kernels);

#endif
