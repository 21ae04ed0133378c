// A caller may have changed the rounding mode or turned denormals off. Every public call that
// computes pixels runs between these two.
#ifndef PLUMB_BASE_FLOAT_MODE_H
#define PLUMB_BASE_FLOAT_MODE_H

#include <fenv.h>

// Rounds to nearest, keeps denormals and traps nothing. Returns the caller's mode.
static inline fenv_t plumb_float_mode_enter(void)
{
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    return callers;
}

static inline void plumb_float_mode_leave(const fenv_t *callers)
{
    fesetenv(callers);
}

#endif
