#include "maths/kernels.h"

#include "plumbline/lane_maths.h"

#define AS_CASE(name)                                                                              \
    case FN_##name:                                                                                \
        return name##w(a);

static floatw evaluate(function fn, floatw a, floatw b)
{
    switch (fn) {
        UNARY_FUNCTIONS(AS_CASE)
    case FN_pow:
        return poww(a, b);
    case FN_atan2:
        return atan2w(a, b);
    case FN_min:
        return minw(a, b);
    default:
        return maxw(a, b);
    }
}

static void apply(function fn, const float *a, const float *b, int count, float *out)
{
    for (int i = 0; i < count; i += PLUMB_LANES) {
        if (fn == FN_to_int) {
            storew(out + i, (floatw)to_intw(loadw(a + i)));
        } else {
            storew(out + i, canonicalw(evaluate(fn, loadw(a + i), loadw(b + i))));
        }
    }
}

const maths_kernels PLUMB_KERNEL(maths_under_test) = {apply};
