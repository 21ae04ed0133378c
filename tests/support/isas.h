#ifndef PLUMB_TESTS_ISAS_H
#define PLUMB_TESTS_ISAS_H

#include "plumbline/isa.h"

// The next instruction set after `isa` that runs here, or PLUMB_ISA_COUNT.
plumb_isa next_available_isa(plumb_isa isa);

#define FOR_EACH_ISA(isa)                                                                          \
    for (plumb_isa isa = PLUMB_ISA_BASELINE; (isa) < PLUMB_ISA_COUNT;                              \
         (isa) = next_available_isa(isa))

#endif
